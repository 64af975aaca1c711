//! From what the model gives for a call to the memory of a C program, by the procedure's row.

use super::arguments::UNWEIGHTED;
use super::frames::{Frame, ZERO_PAGE, width};
use super::host::Live;
use super::statuses;
use crate::machine::{Machine, Object, Result, Returned};
use crate::procedures::{Direction, Fact, Param, Type};
use crate::program::allowed::Allowed;
use crate::program::{Arg, Handle};
use crate::standard::constants::{Kind, Named};
use crate::standard::{abi, rules};
use std::ops::Range;

/// What an integer is where the standard does not say.
pub(super) const JUNK: i64 = 0x5A5A_5A5A;

/// What is to be stored in the process.
#[derive(Default)]
struct Stores {
    runs: Vec<Range<i64>>,
    bytes: Vec<u8>,
}

struct Writer<'a, 'l, 'm> {
    live: &'a Live<'l>,
    m: &'a mut Machine<'m>,
    stores: Stores,
}

impl Writer<'_, '_, '_> {
    fn store(&mut self, param: &Param, at: i64, bytes: &[u8]) -> Result<()> {
        self.m
            .require(!ZERO_PAGE.contains(&at), rules::CALL_ARGUMENT, || {
                format!(
                    "{} is NULL, and the call has something to put there",
                    param.name
                )
            })?;
        let end = at.saturating_add(bytes.len() as i64);
        match self.stores.runs.last_mut() {
            Some(last) if last.end == at => last.end = end,
            _ => self.stores.runs.push(at..end),
        }
        self.stores.bytes.extend(bytes);
        Ok(())
    }

    fn store_integer(&mut self, param: &Param, at: i64, value: i64) -> Result<()> {
        self.store(param, at, &value.to_le_bytes()[..width(param) as usize])
    }

    fn value(&mut self, param: &Param, at: i64, value: &Allowed) -> Result<()> {
        let integer = match value {
            Allowed::Unchanged => return Ok(()),
            // An array or a string may end where the standard stops saying what it holds.
            Allowed::Any if param.array || param.ty == Type::Text => return Ok(()),
            Allowed::List(_) if at == *UNWEIGHTED => return Ok(()),
            Allowed::List(entries) => {
                for (index, entry) in (0..).zip(entries) {
                    self.value(param, at + index * width(param), entry)?;
                }
                return Ok(());
            }
            Allowed::Text(text) => return self.store(param, at, &[text.as_bytes(), &[0]].concat()),
            Allowed::PointerTo(value) => self.live.constant(self.m.rank, number(value))?,
            _ => number(value),
        };
        self.store_integer(param, at, integer)
    }

    fn status(&mut self, param: &Param, at: i64, slot: u32) -> Result<()> {
        let Object::Status(status) = self.m.object(slot) else {
            return Ok(());
        };
        let cell = statuses::encode(status);
        if status.error.is_some() {
            return self.store(param, at, &cell);
        }
        let Range { start, end } = statuses::ERROR;
        self.store(param, at, &cell[..start])?;
        self.store(param, at + end as i64, &cell[end..])
    }

    /// What the program's variable holds after the call, if that differs from what it held.
    fn new_handle(
        &self,
        frame: &Frame,
        param: &Param,
        kind: Kind,
        handle: Handle,
    ) -> Option<Handle> {
        let null = Handle::Named(Named::Null(kind));
        match handle {
            Handle::Slot(slot) if matches!(self.m.object(slot), Object::Null) => {
                // Past the entries that a call has for it, an array may end.
                (!param.array || param.direction != Direction::Out).then_some(null)
            }
            Handle::Slot(slot) if param.direction == Direction::Out => {
                Some(self.m.existing(slot).unwrap_or(handle))
            }
            Handle::Slot(_) if kind == Kind::Errhandler || frame.procedure().is(Fact::Frees) => {
                Some(null)
            }
            Handle::Slot(_) => None,
            Handle::Named(_) => {
                (frame.procedure().is(Fact::Frees) || kind == Kind::Message).then_some(null)
            }
        }
    }

    fn handles(&mut self, frame: &Frame, position: usize, kind: Kind) -> Result<()> {
        let param = &frame.procedure().params[position];
        let start = frame.words[position];
        for (index, &handle) in (0..).zip(frame.call.args[position].handles()) {
            if let (Kind::Status, Handle::Slot(slot)) = (kind, handle) {
                self.status(param, start + index * statuses::BYTES, slot)?;
            } else if let Some(new) = self.new_handle(frame, param, kind, handle) {
                let word = self.live.own(self.m.rank).handles.word(new);
                self.store_integer(param, start + index * width(param), word)?;
            }
        }
        Ok(())
    }
}

/// One of the allowed values of an integer.
fn number(value: &Allowed) -> i64 {
    match *value {
        Allowed::Int(value)
        | Allowed::AtLeast(value)
        | Allowed::Chosen(value)
        | Allowed::AsChosen(_, value) => abi::integer(value),
        Allowed::OneOf(ref values) => abi::integer(values[0]),
        Allowed::Address(address) => address.code(),
        _ => JUNK,
    }
}

/// Stores the outputs of a call that has returned.
pub(super) fn write(
    live: &Live,
    m: &mut Machine,
    frame: &Frame,
    returned: &Returned,
) -> Result<()> {
    let procedure = frame.procedure();
    let mut writer = Writer {
        live,
        m,
        stores: Stores::default(),
    };
    let mut values = returned.values.iter();
    for (position, param) in procedure.params.iter().enumerate() {
        let at = frame.words[position];
        match param.ty {
            _ if !param.is_recorded() => {}
            Type::Handle(kind) => writer.handles(frame, position, kind)?,
            _ if procedure.is_success_flag(position) => {
                writer.store_integer(param, at, (!returned.missed).into())?
            }
            _ => writer.value(param, at, values.next().unwrap_or(&Allowed::Unchanged))?,
        }
    }
    let Stores { runs, bytes } = writer.stores;
    live.store(m.rank, &runs, &bytes)
}

/// Gives back the slots of a call that hold nothing that the program has a handle to.
pub(super) fn tidy(live: &Live, m: &mut Machine, frame: &Frame) {
    for (param, arg) in frame.procedure().params.iter().zip(&frame.call.args) {
        let is_status = param.ty == Type::Handle(Kind::Status);
        // `MPI_Grequest_complete` may end a request that it is given by value.
        let is_request = param.ty == Type::Handle(Kind::Request);
        let changes = is_status || is_request || param.direction != Direction::In;
        let handles = if changes { Arg::handles(arg) } else { &[] };
        for &handle in handles {
            let Handle::Slot(slot) = handle else { continue };
            let is_borrowed = param.direction == Direction::Out && m.existing(slot).is_some();
            if is_status || is_borrowed || matches!(m.object(slot), Object::Null) {
                m.set(slot, Object::Null);
                live.own(m.rank).handles.give_back(slot);
            }
        }
    }
}
