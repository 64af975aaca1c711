//! The checks that go with an integer or an array being significant (2.3).

use super::args::{HandleTo, HandlesTo, Int, Ints};
use super::{Machine, Result, Stop, Want};
use crate::procedures::Type;
use crate::program::allowed::Allowed;
use crate::standard::{constants, rules};

impl Machine<'_> {
    fn require_value(&self, holds: bool, name: &'static str, value: i64) -> Result<()> {
        if holds {
            return Ok(());
        }
        self.refuse_argument(
            name,
            rules::CALL_ARGUMENT,
            format!("{name} cannot be {}", constants::spell(value)),
        )
    }

    /// An integer that is no name.
    pub fn number(&self, Int { name, value }: Int) -> Result<i64> {
        self.require_value(!constants::is_named(value), name, value)?;
        Ok(value)
    }

    /// An integer that is not negative.
    pub fn natural(&self, Int { name, value }: Int) -> Result<u64> {
        self.require_value(value >= 0, name, value)?;
        Ok(value as u64)
    }

    /// The length of an array.
    pub fn length(&self, arg: Int) -> Result<usize> {
        Ok(self.natural(arg)? as usize)
    }

    /// An integer from 0 to below `bound`.
    pub fn index(&self, Int { name, value }: Int, bound: usize) -> Result<usize> {
        if !(0..bound as i64).contains(&value) {
            let message = format!(
                "{name} is {}, and has to be from 0 to {}",
                constants::spell(value),
                bound as i64 - 1
            );
            return self.refuse_argument(name, rules::CALL_ARGUMENT, message);
        }
        Ok(value as usize)
    }

    fn prefix<'v, T>(&self, name: &'static str, values: &'v [T], len: usize) -> Result<&'v [T]> {
        match values.get(..len) {
            Some(prefix) => Ok(prefix),
            None if self
                .host
                .is_some_and(|host| host.array(self.rank, name, len).is_some()) =>
            {
                Err(Box::new(Stop::Wants(Want::Array { name, len })))
            }
            None if self.is_live() => self.refuse(
                rules::CALL_ARGUMENT,
                format!("{name} is no array, and the call reads {len} entries"),
            ),
            None => self.refuse(
                rules::CALL_ARGUMENT,
                format!(
                    "{name} has {} entries, and the call reads {len}",
                    values.len()
                ),
            ),
        }
    }

    /// The first `len` entries of an array, names included.
    pub fn ints<'v>(&self, array: Ints<'v>, len: usize) -> Result<&'v [i64]> {
        self.prefix(array.name, array.values, len)
    }

    pub fn numbers<'v>(&self, array: Ints<'v>, len: usize) -> Result<&'v [i64]> {
        let values = self.ints(array, len)?;
        for &value in values {
            self.number(Int {
                name: array.name,
                value,
            })?;
        }
        Ok(values)
    }

    pub fn naturals(&self, array: Ints, len: usize) -> Result<Vec<u64>> {
        let values = self.ints(array, len)?.iter();
        values
            .map(|&value| {
                self.natural(Int {
                    name: array.name,
                    value,
                })
            })
            .collect()
    }

    pub fn handles<K>(&self, array: HandlesTo<K>, len: usize) -> Result<Vec<HandleTo<K>>> {
        let handles = self.prefix(array.name, array.handles, len)?.iter();
        Ok(handles
            .map(|&handle| HandleTo::new(array.name, handle))
            .collect())
    }

    /// A count as the current procedure can give it: `MPI_UNDEFINED` if its type is too narrow.
    pub fn count_result(&self, count: u64) -> Allowed {
        let mut outputs = self
            .procedure()
            .params
            .iter()
            .filter(|param| param.is_recorded());
        if outputs.any(|param| param.ty == Type::Count) || count <= i32::MAX as u64 {
            Allowed::Int(count as i64)
        } else {
            Allowed::Int(constants::UNDEFINED)
        }
    }
}
