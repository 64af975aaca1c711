//! Which error handler an error in a call raises (9.3, 14.7).

use super::{Machine, Object};
use crate::procedures::{Direction, Fact, Type};
use crate::program::{Call, Handle};
use crate::standard::constants::{Callback, Kind, Named};
use crate::standard::edition::Edition;
use crate::standard::rules;
use foldhash::HashMap;
use std::cell::{Cell, RefCell};
use std::rc::Rc;

#[derive(Clone)]
pub(crate) enum Handler {
    Predefined(Named),
    Own(Rc<OwnHandler>),
}

impl Handler {
    /// Whether it ends the program.
    pub fn is_fatal(&self) -> bool {
        matches!(
            self,
            Handler::Predefined(Named::ErrorsAreFatal | Named::ErrorsAbort)
        )
    }
}

/// A handler that the program has created.
pub(crate) struct OwnHandler {
    /// That of the objects which it is for.
    pub kind: Kind,
    pub function: Callback,
    /// The slot of its latest handle, which may have been freed.
    pub home: Cell<u32>,
}

/// A handler, and the communicator or file that it is raised on.
pub(crate) struct Raised {
    pub handler: Handler,
    pub kind: Kind,
    /// Null if the object has been freed.
    pub object: Handle,
}

/// The handler of a communicator or a file. Its requests and messages share this with it.
struct Attachment {
    kind: Kind,
    object: Cell<Handle>,
    handler: RefCell<Handler>,
    /// It has been inherited where only advice to users says so (9.3.1).
    is_advised: Cell<bool>,
}

/// The handlers of a process.
pub(crate) struct Handlers {
    world: Rc<Attachment>,
    comm_self: Rc<Attachment>,
    /// That of `MPI_FILE_NULL`.
    files: Rc<Attachment>,
    by_slot: HashMap<u32, Rc<Attachment>>,
}

/// The handles of a call that have to do with error handlers.
#[derive(Default)]
pub(super) struct Concerned {
    /// The handler that it is passed for its errors, and for the communicator that it makes.
    passed: Option<Rc<Attachment>>,
    /// The first that it is given of those which lead to a handler.
    given: Option<Handle>,
    /// The object and the request that it puts out.
    made: [Option<(Kind, u32)>; 2],
}

fn attachment(kind: Kind, object: Handle, handler: Handler) -> Rc<Attachment> {
    Rc::new(Attachment {
        kind,
        object: Cell::new(object),
        handler: RefCell::new(handler),
        is_advised: Cell::new(false),
    })
}

fn fatal(kind: Kind, slot: u32) -> Rc<Attachment> {
    let handler = Handler::Predefined(Named::ErrorsAreFatal);
    attachment(kind, Handle::Slot(slot), handler)
}

impl Default for Handlers {
    fn default() -> Self {
        let predefined = |object: Named, handler| {
            attachment(
                object.kind(),
                Handle::Named(object),
                Handler::Predefined(handler),
            )
        };
        Handlers {
            world: predefined(Named::World, Named::ErrorsAreFatal),
            comm_self: predefined(Named::CommSelf, Named::ErrorsAreFatal),
            files: predefined(Named::Null(Kind::File), Named::ErrorsReturn),
            by_slot: HashMap::default(),
        }
    }
}

impl Handlers {
    fn attachment(&self, handle: Handle) -> Option<&Rc<Attachment>> {
        match handle {
            Handle::Named(Named::World) => Some(&self.world),
            Handle::Named(Named::CommSelf) => Some(&self.comm_self),
            Handle::Named(Named::Null(Kind::File)) => Some(&self.files),
            Handle::Named(_) => None,
            Handle::Slot(slot) => self.by_slot.get(&slot),
        }
    }

    /// The handler of a communicator, a file or `MPI_FILE_NULL`.
    pub fn of(&self, object: Handle) -> Handler {
        let attachment = self.attachment(object).expect("the handle is valid");
        attachment.handler.borrow().clone()
    }

    pub fn set(&self, object: Handle, handler: Handler) {
        let attachment = self.attachment(object).expect("the handle is valid");
        attachment.handler.replace(handler);
        attachment.is_advised.set(false);
    }

    /// Whether nothing but advice to users says which handler an object has.
    pub fn is_advised(&self, object: Handle) -> bool {
        self.attachment(object)
            .is_some_and(|attachment| attachment.is_advised.get())
    }

    /// The handle in a slot has been freed.
    pub(super) fn forget(&mut self, slot: u32) {
        if let Some(attachment) = self.by_slot.remove(&slot)
            && attachment.object.get() == Handle::Slot(slot)
        {
            attachment
                .object
                .set(Handle::Named(Named::Null(attachment.kind)));
        }
    }

    /// From now on, errors raise the initial handler (11.2.2).
    pub fn finalize(&mut self) {
        *self = Handlers::default();
    }
}

impl Concerned {
    pub fn of(call: &Call) -> Concerned {
        let mut found = Concerned::default();
        for (param, arg) in call.procedure().params.iter().zip(&call.args) {
            let Type::Handle(kind @ (Kind::Comm | Kind::File | Kind::Request | Kind::Message)) =
                param.ty
            else {
                continue;
            };
            let mut handles = arg.handles().iter().copied();
            if param.direction != Direction::Out {
                let valid = handles.find(|handle| *handle != Handle::Named(Named::Null(kind)));
                found.given = found.given.or(valid);
            } else if let Some(Handle::Slot(slot)) = handles.next() {
                found.made[usize::from(kind == Kind::Request)] = Some((kind, slot));
            }
        }
        found
    }
}

impl Machine<'_> {
    /// Where an error in the current call is raised.
    fn attachment(&self) -> &Rc<Attachment> {
        let process = &self.processes[self.rank];
        let handlers = &process.handlers;
        let Concerned { passed, given, .. } = &process.current.concerned;
        let own = passed
            .as_ref()
            .or(given.and_then(|given| handlers.attachment(given)));
        match own {
            Some(own) if own.kind == Kind::File => own,
            _ if self.procedure().is_io() => &handlers.files,
            Some(own) => own,
            // Until MPI 4.0, errors that belong to no object were those of `MPI_COMM_WORLD`.
            None if self.settings.edition < Edition(4, 0) => &handlers.world,
            None => &handlers.comm_self,
        }
    }

    /// The current call has no communicator, and is passed the handler of the one that it makes.
    pub fn use_handler(&mut self, handler: Handler) {
        let null = Handle::Named(Named::Null(Kind::Comm));
        self.process().current.concerned.passed = Some(attachment(Kind::Comm, null, handler));
    }

    /// The handler that an error in the current call raises.
    pub fn error_handler(&self) -> Raised {
        let attachment = self.attachment();
        Raised {
            handler: attachment.handler.borrow().clone(),
            kind: attachment.kind,
            object: attachment.object.get(),
        }
    }

    /// Does what [`Callback::MarkComm`] or [`Callback::MarkFile`] does.
    pub fn mark(&mut self, raised: &Raised) {
        if self.is_erased(rules::HANDLER_RAISED) {
            return;
        }
        let comm_self = Handle::Named(Named::CommSelf);
        let (comm, name) = match (raised.kind, raised.object) {
            (Kind::File, Handle::Named(_)) => (comm_self, "raised on no file"),
            (Kind::File, _) => (comm_self, "raised on a file"),
            (_, comm) => (comm, "raised"),
        };
        self.process().names.insert(comm, name.into());
    }

    /// A new communicator gets its parent's handler and a new file the default one. Errors of a
    /// request or a message are those of the object that it comes from.
    pub(super) fn pass_on_handler(&mut self) {
        for (kind, slot) in self.process().current.concerned.made.into_iter().flatten() {
            let parent = self.attachment();
            let own = match (kind, self.object(slot)) {
                (_, Object::Null) => continue,
                (Kind::Comm, _) if self.is_erased(rules::HANDLER_INHERITED) => fatal(kind, slot),
                (Kind::File, _) if self.is_erased(rules::HANDLER_FILE) => fatal(kind, slot),
                (Kind::Comm | Kind::File, _) => {
                    let own = attachment(kind, Handle::Slot(slot), parent.handler.borrow().clone());
                    let procedure = self.procedure();
                    let is_stated = kind == Kind::File
                        || self.processes[self.rank].current.concerned.passed.is_some()
                        || procedure.is(Fact::Duplicates)
                        || procedure.is(Fact::ConnectsGroups);
                    own.is_advised.set(parent.is_advised.get() || !is_stated);
                    own
                }
                _ => parent.clone(),
            };
            self.process().handlers.by_slot.insert(slot, own);
        }
    }
}
