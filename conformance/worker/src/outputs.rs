//! Reads what a call put out.
#![allow(unsafe_code)]

use crate::abi::read_word;
use crate::ffi::Word;
use crate::rank::{Held, Rank};

use mpiref_spec_model::constants::{self, ANY_SOURCE, Kind, Named, PROC_NULL};
use mpiref_spec_model::observation::{Comm, Object, Output, UNTOUCHED};
use mpiref_spec_model::procedures::{Direction, Fact, Form, Names, Param, Procedure, Type};
use mpiref_spec_model::program::{Arg, Call, FILLER, Handle};

impl Rank<'_> {
    /// `first` is the call's first array.
    pub(crate) fn outputs(&mut self, call: &Call, first: usize) -> Vec<Output> {
        let params = call.procedure().params.iter().enumerate();
        let recorded = params.filter(|(_, param)| param.is_recorded());
        let output = |(position, param)| match self.array_of(first, position) {
            Some(array) if self.abi.is_fortran && call.procedure().places() == Some(position) => {
                from_zero(self.output(call, param, &call.args[position], array))
            }
            Some(array) => self.output(call, param, &call.args[position], array),
            // MPI_UNWEIGHTED or NULL stood for the array.
            None => Output::Ints(Vec::new()),
        };
        recorded.map(output).collect()
    }

    /// Even a call that fails may have completed a request or closed a file.
    pub(crate) fn keep_changed_handles(&mut self, call: &Call, first: usize) {
        for (position, param) in call.procedure().params.iter().enumerate() {
            if let (Direction::InOut, Type::Handle(kind)) = (param.direction, param.ty)
                && let Some(array) = self.array_of(first, position)
            {
                self.objects(call, param, kind, &call.args[position], array);
            }
        }
    }

    fn output(&mut self, call: &Call, param: &Param, arg: &Arg, array: usize) -> Output {
        let memory = &self.arrays[array];
        match param.ty {
            Type::Handle(Kind::Status) => {
                for (handle, status) in arg.handles().iter().zip(memory.entries()) {
                    if let Handle::Slot(slot) = handle {
                        self.slots[*slot as usize] = Held::Status(status.into());
                    }
                }
                if param.array {
                    Output::Statuses(memory.entries().map(|s| self.abi.status(s)).collect())
                } else {
                    Output::Status(self.abi.status(memory.bytes()))
                }
            }
            Type::Handle(kind) => {
                let mut objects = self.objects(call, param, kind, arg, array);
                if param.array {
                    Output::Handles(objects)
                } else {
                    Output::Handle(objects.pop().unwrap_or(Object::Other))
                }
            }
            Type::Text if memory.bytes().iter().all(|&byte| byte == FILLER) => {
                Output::Int(UNTOUCHED)
            }
            Type::Text => {
                let text = if self.abi.is_fortran {
                    without_padding(memory.bytes())
                } else {
                    let mut parts = memory.bytes().split(|&byte| byte == 0);
                    parts.next().unwrap_or_default()
                };
                let text = String::from_utf8_lossy(text);
                Output::Text(
                    text.strip_suffix(&self.suffix(param, &text))
                        .unwrap_or(&text)
                        .into(),
                )
            }
            _ if param.is_attribute() && call.names_predefined_key() => {
                let pointer = read_word(memory.bytes());
                // The flag follows the value.
                let is_set = read_word(self.arrays[array + 1].bytes()) != 0;
                let value = match pointer {
                    _ if !is_set => return Output::Int(UNTOUCHED),
                    // Fortran gets the integer itself (19.3.7).
                    value if self.abi.is_fortran => value,
                    UNTOUCHED | 0 => return Output::Int(UNTOUCHED),
                    // SAFETY: the key is predefined, and the library says that it has a value.
                    _ => unsafe { self.shim.int_at(pointer) },
                };
                Output::Int(self.abi.code(value, Names::Codes(&[ANY_SOURCE, PROC_NULL])))
            }
            _ if param.holds_address() => {
                let word = read_word(memory.bytes());
                match self.buffers.address(word) {
                    Some(address) => Output::Address(address),
                    None => Output::Int(self.abi.code(word, param.names)),
                }
            }
            _ => {
                let code = |bytes| self.abi.code(read_word(bytes), param.names);
                if param.array {
                    Output::Ints(memory.entries().map(code).collect())
                } else {
                    Output::Int(code(memory.bytes()))
                }
            }
        }
    }

    /// Describes the handles in an array, and stores them in their slots.
    fn objects(
        &mut self,
        call: &Call,
        param: &Param,
        kind: Kind,
        arg: &Arg,
        array: usize,
    ) -> Vec<Object> {
        let procedure = call.procedure();
        let is_promised = kind == Kind::Comm && procedure.form == Form::Nonblocking;
        let entries = self.arrays[array].entries().map(read_word);
        let mut objects = Vec::with_capacity(1);
        for (handle, word) in arg.handles().iter().zip(entries) {
            let object = if is_promised {
                Object::Other
            } else {
                self.object(procedure, param, kind, word)
            };
            // What a library may lack is something predefined, even if it has no name.
            let is_predefined = matches!(object, Object::Named(_))
                || procedure.is(Fact::Optional)
                || procedure.is(Fact::GivesPredefined)
                || kind == Kind::Group && word == self.abi.handle(Named::GroupEmpty);
            if let Handle::Slot(slot) = *handle {
                self.slots[slot as usize] = match (is_promised, is_predefined) {
                    (true, _) => Held::Promised(array),
                    (_, true) => Held::Borrowed(word),
                    _ => Held::Owned(word),
                };
            }
            objects.push(object);
        }
        objects
    }

    fn object(&self, procedure: &Procedure, param: &Param, kind: Kind, handle: Word) -> Object {
        if handle == self.abi.handle(Named::Null(kind)) {
            return Object::Named(Named::Null(kind));
        }
        let is_new = param.direction == Direction::Out;
        match kind {
            Kind::Datatype | Kind::Message | Kind::Errhandler => self
                .abi
                .predefined(kind, handle)
                .map_or(Object::Other, Object::Named),
            Kind::Group if is_new => Object::Group(self.shim.group_members(handle)),
            Kind::Comm if is_new => {
                if !self.traces.has_handlers {
                    self.shim.comm_return_errors(handle);
                }
                let rank = self.shim.comm_rank(handle);
                let [sources, destinations] = if procedure.is(Fact::ShowsNeighbors) {
                    (self.shim.neighbors(self.lender, handle))
                        .expect("a few megabytes can be mapped")
                } else {
                    Default::default()
                };
                Object::Comm(Comm {
                    rank,
                    group: self.shim.comm_members(handle, false).into(),
                    remote: self.shim.comm_members(handle, true),
                    sources,
                    destinations,
                })
            }
            _ => Object::Other,
        }
    }
}

/// Places in a list of requests as the model counts them, which is as C does.
fn from_zero(places: Output) -> Output {
    let shift = |place: i64| match place {
        _ if place == UNTOUCHED || constants::is_named(place) => place,
        _ => place - 1,
    };
    match places {
        Output::Int(place) => Output::Int(shift(place)),
        Output::Ints(places) => Output::Ints(places.into_iter().map(shift).collect()),
        other => other,
    }
}

/// A string of Fortran, without its blanks and the room that the library did not use.
fn without_padding(room: &[u8]) -> &[u8] {
    let end = |bytes: &[u8], pad| {
        bytes
            .iter()
            .rposition(|&it| it != pad)
            .map_or(0, |it| it + 1)
    };
    let used = &room[..end(room, FILLER)];
    &used[..end(used, b' ')]
}
