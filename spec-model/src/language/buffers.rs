//! Declaring buffers, and reading and storing their elements.

use super::ast::{Expr, Name, Term};
use super::interpreter::Scope;
use super::operators::shifted;
use super::value::{Value, too_long};
use crate::machine::args::DatatypeArg;
use crate::machine::{Object, Result, Stop, Touch};
use crate::program::{Buffer, FILLER, Handle, Store, address};
use crate::settings::{growth, limits};
use crate::standard::constants::Kind;
use crate::standard::platform::{Basic, Class};
use crate::typemaps::{Datatype, Recipe};
use crate::values::bytes::Bytes;
use crate::values::data::Data;
use crate::values::number::Number;
use std::rc::Rc;

impl Scope<'_, '_> {
    fn buffer(&self, buffer: u32) -> &Buffer {
        &self.rank.program.buffers[buffer as usize]
    }

    fn element_type(&mut self, expr: &Expr) -> Result<Rc<Datatype>> {
        let datatype = match self.eval(expr)? {
            Value::Handle(Handle::Slot(slot), Kind::Datatype) => match self.m.object(slot) {
                Object::Datatype { datatype, .. } => Ok(datatype.clone()),
                _ => Stop::input("the datatype has been freed"),
            },
            Value::Handle(handle @ Handle::Named(named), Kind::Datatype)
                if named != crate::standard::constants::Named::Null(Kind::Datatype) =>
            {
                self.m.datatype(DatatypeArg::new("the type", handle))
            }
            other => other.is_not("a C type or a datatype"),
        };
        self.at(expr, datatype)
    }

    pub(super) fn declare(
        &mut self,
        element: &Expr,
        name: Name,
        len: Option<&Expr>,
        value: Option<&Expr>,
    ) -> Result<()> {
        let datatype = self.element_type(element)?;
        let platform = self.m.platform();
        if datatype.runs_of(1, 0) > limits::RUNS
            || self.rank.program.buffers.len() == limits::BUFFERS
        {
            return Stop::input(format!(
                "a rank can have {} buffers, and an element {} separate blocks",
                limits::BUFFERS,
                limits::RUNS
            ));
        }
        let layout = datatype.layout(platform);
        // With a length, the value can wait until there is a buffer to fill.
        let given = value
            .filter(|_| len.is_none())
            .map(|value| self.contents(value))
            .transpose()?;
        let count = match (len, &given) {
            (Some(len), _) => self.integer(len)?,
            (None, Some(list @ (Value::List(_) | Value::Text(_)))) => {
                self.leaves(list, true)?
                    .len()
                    .div_ceil(layout.scalars().max(1) as usize) as i128
            }
            _ => return Stop::input("give the buffer a length, or a list of values"),
        };
        // A library may copy a pair as the C struct that it is.
        let span = if let Recipe::Pair(..) = datatype.recipe {
            Some((0, layout.extent))
        } else {
            datatype.span
        };
        let (low, high) = span.filter(|_| count > 0).map_or((0, 0), |(low, high)| {
            let last = (count - 1)
                .saturating_mul(layout.extent.into())
                .clamp(-1 << 100, 1 << 100);
            (
                i128::from(low) + last.min(0),
                i128::from(high) + last.max(0),
            )
        });
        let limit = i128::from(limits::BUFFER_BYTES);
        if !(0..=limit).contains(&count) || high - low > limit || low.abs() > limit {
            let message = format!(
                "a buffer has from 0 bytes to {} GiB, and this one {count} elements of {} bytes",
                limit >> 30,
                layout.extent.abs()
            );
            return self.at(len.unwrap_or(element), Stop::input(message));
        }
        let initial = Bytes::repeat(&[FILLER], (high - low) as u64);
        let mut buffer = Buffer {
            name,
            element: layout,
            count: count as u64,
            first_byte: low as i64,
            initial,
        };
        if let Some((bytes, steps)) = value.and_then(|value| self.filled(&buffer, value)) {
            self.work(steps)?;
            buffer.initial = bytes.into();
        } else if let Some(expr) = value {
            let given = given.map_or_else(|| self.contents(expr), Ok)?;
            let pieces = self.encode(&buffer, 0..buffer.count, &given);
            for (at, bytes) in self.at(expr, pieces)? {
                buffer.initial.write(at, &bytes, 0..bytes.len());
                self.m.require_room(2 * buffer.initial.grown())?;
            }
        }
        self.m
            .spend(2 * buffer.initial.weight() + 32 * buffer.element.runs.len() as u64)?;
        let ranks = self.m.processes.len();
        self.m.process().memory.declare(&buffer, platform, ranks);
        self.rank.variables[name as usize] =
            Some(Value::Buffer(self.rank.program.buffers.len() as u32));
        growth::push(&mut self.rank.program.buffers, buffer, ranks);
        Ok(())
    }

    fn push_scalar(&self, basic: Basic, value: &Value, data: &mut Data) -> Result<()> {
        let platform = self.m.platform();
        let number = match value.number() {
            Some(number @ (Number::Int(_) | Number::Float(_))) if basic.class() == Class::Float => {
                number
            }
            Some(Number::Int(value)) if basic.twin() == Basic::Bool => {
                Number::Int((value != 0).into())
            }
            // As in C, a negative value goes into an unsigned type, and the other way round.
            Some(Number::Int(value)) if platform.has_room_for(basic, value) => Number::Int(value),
            _ => return value.is_not(&format!("a value that fits in {}", basic.c_type())),
        };
        platform.push(basic, number, data);
        Ok(())
    }

    /// The bytes for some elements, by their offsets. One number stands for all of their values.
    fn encode(
        &mut self,
        buffer: &Buffer,
        elements: std::ops::Range<u64>,
        value: &Value,
    ) -> Result<Vec<(u64, Bytes)>> {
        let platform = self.m.platform();
        let count = elements.end - elements.start;
        let each = buffer.element.scalars();
        let leaves = self.leaves(value, true)?;
        let fills = value.number().is_some();
        if !fills && Some(leaves.len() as u64) != count.checked_mul(each) {
            return Stop::input(format!(
                "there is room for {} values, and {} are given",
                count.saturating_mul(each),
                leaves.len()
            ));
        }
        let mut data = Data::default();
        if let [run] = buffer.element.runs[..]
            && run.bytes(platform).count() as i64 == buffer.element.extent
            && fills
        {
            self.push_scalar(run.basic.component().unwrap_or(run.basic), value, &mut data)?;
            let pattern = data.bytes.to_vec();
            return Ok(vec![(
                elements.start * buffer.element.extent as u64,
                Bytes::repeat(&pattern, count * buffer.element.extent as u64),
            )]);
        }
        if count.saturating_mul(each) > limits::LIST as u64 {
            return too_long();
        }
        self.work(count * each)?;
        let mut pieces = Vec::new();
        let mut start = 0;
        for ((at, basic), leaf) in elements
            .flat_map(|index| buffer.scalars(index, platform))
            .zip(leaves.iter().cycle())
        {
            if at != start + data.len() {
                pieces.push((
                    std::mem::replace(&mut start, at),
                    std::mem::take(&mut data).bytes,
                ));
            }
            self.push_scalar(basic, leaf, &mut data)?;
        }
        pieces.push((start, data.bytes));
        pieces.retain(|(_, bytes)| !bytes.is_empty());
        Ok(pieces)
    }

    pub(super) fn store(&mut self, buffer: u32, index: Option<&Expr>, value: &Value) -> Result<()> {
        let Buffer {
            name,
            ref element,
            count,
            first_byte,
            ..
        } = *self.buffer(buffer);
        let shape = Buffer {
            name,
            element: element.clone(),
            count,
            first_byte,
            initial: Bytes::default(),
        };
        let elements = index
            .map(|index| self.position(index, count))
            .transpose()?
            .map_or(0..count, |index| index..index + 1);
        let pieces = self.encode(&shape, elements, value)?;
        self.store_bytes(buffer, pieces)
    }

    /// Stores a whole buffer without holes by the shortcut of `columns`, if that applies.
    pub(super) fn refill(&mut self, buffer: u32, value: &Expr) -> Option<Result<()>> {
        let shape = self.buffer(buffer);
        let platform = self.m.platform();
        let is_solid = matches!(shape.element.runs[..], [run] if run.bytes(platform) == (0..shape.element.extent));
        let (bytes, steps) = self.filled(shape, value).filter(|_| is_solid)?;
        Some(
            self.work(steps)
                .and_then(|()| self.store_bytes(buffer, vec![(0, bytes.into())])),
        )
    }

    fn store_bytes(&mut self, buffer: u32, pieces: Vec<(u64, Bytes)>) -> Result<()> {
        for (at, bytes) in pieces {
            let start = address::of(buffer, at as i64);
            self.m.require_access(
                start..start + bytes.len() as i64,
                Touch::Write,
                self.rank.line,
            )?;
            let data = &mut self.m.process().memory.buffers[buffer as usize].data;
            let before = data.held();
            data.store(at, &bytes, 0..bytes.len());
            let grown = data.held().saturating_sub(before);
            self.m.keep(grown)?;
            self.m.spend(size_of::<Store>() as u64 + bytes.weight())?;
            self.rank.stores.push(Store { buffer, at, bytes });
        }
        Ok(())
    }

    /// A number, or a list of them for a complex, pair or derived type.
    pub(super) fn element(&mut self, buffer: u32, index: u64) -> Result<Value> {
        let platform = self.m.platform();
        let each = self.buffer(buffer).element.scalars();
        if each > limits::LIST as u64 {
            return too_long();
        }
        self.work(each)?;
        let mut scalars = self
            .buffer(buffer)
            .scalars(index, platform)
            .map(|(at, basic)| {
                let start = address::of(buffer, at as i64);
                match self
                    .m
                    .require_access(
                        start..start + platform.size(basic) as i64,
                        if self.observing {
                            Touch::Look
                        } else {
                            Touch::Read
                        },
                        self.rank.line,
                    )
                    .map_err(|stop| *stop)
                {
                    Err(Stop::Erroneous(violation)) if self.observing => {
                        return Ok(Value::open(violation.rule));
                    }
                    result => result?,
                }
                Ok(
                    match platform.read(
                        basic,
                        &self.m.processes[self.m.rank].memory.buffers[buffer as usize].data,
                        at,
                    ) {
                        Number::Float(value) if basic.twin() == Basic::Float => {
                            Value::Single(value as f32)
                        }
                        number => Value::Number(number),
                    },
                )
            });
        match (each, scalars.next()) {
            (1, Some(only)) => only,
            (_, first) => Value::list(
                self.m,
                first.into_iter().chain(scalars).collect::<Result<_>>()?,
                None,
            ),
        }
    }

    /// A buffer or a file as a list; any other value as it is.
    pub(super) fn unfold(&mut self, value: Value) -> Result<Value> {
        match value {
            Value::Buffer(buffer)
                if self
                    .buffer(buffer)
                    .count
                    .saturating_mul(self.buffer(buffer).element.scalars().max(1))
                    <= limits::LIST as u64 =>
            {
                let count = self.buffer(buffer).count;
                let mut items = Vec::with_capacity(count as usize);
                for index in 0..count {
                    items.push(self.element(buffer, index)?);
                }
                Value::list(self.m, items, Some(buffer))
            }
            Value::File(data) if data.len() <= limits::LIST as u64 => Value::list(
                self.m,
                (0..data.len())
                    .map(|at| Value::Number(self.m.platform().read(Basic::Byte, &data, at)))
                    .collect(),
                None,
            ),
            Value::Buffer(_) | Value::File(_) => too_long(),
            other => Ok(other),
        }
    }

    /// The address that a value stands for as a buffer argument.
    pub(super) fn pointer(&self, value: &Value) -> Option<i64> {
        let buffer = match value {
            Value::Address(at) => return Some(*at),
            Value::Buffer(buffer) => *buffer,
            Value::List(list) => list.origin?,
            _ => return None,
        };
        Some(address::of(buffer, -self.buffer(buffer).first_byte))
    }

    /// `&x` or `&x[k]`.
    pub(super) fn address(&mut self, operand: &Expr) -> Result<Value> {
        let (whole, index) = if let Term::Index(parts) = &operand.term {
            (&parts[0], self.integer(&parts[1])?)
        } else {
            (operand, 0)
        };
        let value = self.eval(whole)?;
        let Some((at, (buffer, _))) = self
            .pointer(&value)
            .and_then(|at| Some((at, address::split(at)?)))
        else {
            return value.is_not("a buffer after `&`");
        };
        shifted(
            at,
            index
                .saturating_mul(self.buffer(buffer).element.extent.into())
                .clamp(-1 << 100, 1 << 100),
        )
    }
}
