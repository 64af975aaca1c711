//! What a program leaves on predefined objects and on the process. The next program of the launch
//! must not find it.

use crate::abi::Abi;
use crate::ffi::{Shim, Word};
use mpiref_spec_model::constants::{Kind, Named};
use mpiref_spec_model::procedures::{Fact, Lasting, Procedure, Type};
use mpiref_spec_model::program::RankProgram;
use std::ffi::CString;

pub(crate) struct Traces {
    /// The program looks at error handlers, so the worker sets none of its own.
    pub has_handlers: bool,
    /// Objects with the names that they had.
    names: Vec<(Kind, Word, CString)>,
    /// Objects with their keys.
    attributes: Vec<(Kind, Word, Word)>,
    /// The communicators that have a buffer. The null handle stands for the process.
    buffers: Vec<Word>,
}

impl Traces {
    pub(crate) fn start(shim: &Shim, abi: &Abi, program: &RankProgram) -> Traces {
        let mut calls = program.calls.iter();
        let has_handlers = calls.any(|call| call.procedure().is(Fact::UsesHandler));
        let mut names = Vec::new();
        if has_handlers {
            shim.lend_handlers();
            // The built-in handlers name these.
            for comm in [Named::World, Named::CommSelf].map(|comm| abi.handle(comm)) {
                names.push((Kind::Comm, comm, shim.name(Kind::Comm, comm)));
            }
        }
        Traces {
            has_handlers,
            names,
            attributes: Vec::new(),
            buffers: Vec::new(),
        }
    }

    /// Looks at a call that is about to be made.
    pub(crate) fn note(&mut self, shim: &Shim, abi: &Abi, procedure: &Procedure, words: &[Word]) {
        let Some(lasting) = procedure.lasting() else {
            return;
        };
        let (kind, object) = match procedure.params[0].ty {
            Type::Handle(kind) => (kind, words[0]),
            _ => (Kind::Comm, abi.handle(Named::Null(Kind::Comm))),
        };
        if abi.predefined(kind, object).is_none() {
            return;
        }
        match lasting {
            Lasting::Name => self.names.push((kind, object, shim.name(kind, object))),
            Lasting::Attribute | Lasting::NoAttribute => {
                let attribute = (kind, object, words[1]);
                self.attributes.retain(|other| *other != attribute);
                self.attributes
                    .extend((lasting == Lasting::Attribute).then_some(attribute));
            }
            Lasting::Buffer => self.buffers.push(object),
            Lasting::NoBuffer => self.buffers.retain(|other| *other != object),
        }
    }

    pub(crate) fn remove(&self, shim: &Shim) {
        if self.has_handlers {
            shim.reclaim_handlers();
        }
        for (kind, object, name) in self.names.iter().rev() {
            shim.set_name(*kind, *object, name);
        }
        for &(kind, object, key) in &self.attributes {
            shim.delete_attribute(kind, object, key);
        }
        for &comm in &self.buffers {
            shim.detach_buffer(comm);
        }
    }
}
