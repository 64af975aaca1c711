//! Which error handler an error in a call raises (9.3, 14.7).

use super::{Machine, Object};
use crate::procedures::{Direction, Fact, Type};
use crate::program::{Call, Handle};
use crate::settings::growth;
use crate::standard::constants::{Callback, Kind, Named};
use crate::standard::edition::Edition;
use crate::standard::rules;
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

/// The handler of a communicator or a file.
#[derive(Clone)]
struct Attachment {
    kind: Kind,
    object: Handle,
    handler: Handler,
    /// It has been inherited where only advice to users says so (9.3.1).
    is_advised: bool,
}

/// How a handle leads to an attachment. An object shares it with its requests and messages.
#[derive(Clone)]
enum Entry {
    Own(Attachment),
    Shared(Rc<RefCell<Attachment>>),
}

/// The handlers of a process.
pub(crate) struct Handlers {
    /// Those of [`PREDEFINED`].
    predefined: [Entry; 3],
    by_slot: Vec<Option<Entry>>,
}

const WORLD: Handle = Handle::Named(Named::World);
const SELF: Handle = Handle::Named(Named::CommSelf);
const NO_FILE: Handle = Handle::Named(Named::Null(Kind::File));
const PREDEFINED: [Handle; 3] = [WORLD, SELF, NO_FILE];
const FATAL: Handler = Handler::Predefined(Named::ErrorsAreFatal);

/// The handles of a call that have to do with error handlers.
#[derive(Default)]
pub(super) struct Concerned {
    /// The handler that it is passed for its errors, and for the communicator that it makes.
    passed: Option<Handler>,
    /// The first that it is given of those which lead to a handler.
    given: Option<Handle>,
    /// The object and the request that it puts out.
    made: [Option<(Kind, u32)>; 2],
}

impl Attachment {
    fn new(kind: Kind, object: Handle, handler: Handler) -> Attachment {
        Attachment {
            kind,
            object,
            handler,
            is_advised: false,
        }
    }
}

impl Entry {
    fn get(&self) -> Attachment {
        match self {
            Entry::Own(own) => own.clone(),
            Entry::Shared(shared) => shared.borrow().clone(),
        }
    }

    fn change(&mut self, how: impl FnOnce(&mut Attachment)) {
        match self {
            Entry::Own(own) => how(own),
            Entry::Shared(shared) => how(&mut shared.borrow_mut()),
        }
    }

    /// Another entry, which sees all later changes of this one.
    fn share(&mut self) -> Entry {
        if let Entry::Own(own) = self {
            *self = Entry::Shared(Rc::new(RefCell::new(own.clone())));
        }
        self.clone()
    }
}

impl Default for Handlers {
    fn default() -> Self {
        let returns = Handler::Predefined(Named::ErrorsReturn);
        let predefined = [
            Attachment::new(Kind::Comm, WORLD, FATAL),
            Attachment::new(Kind::Comm, SELF, FATAL),
            Attachment::new(Kind::File, NO_FILE, returns),
        ];
        Handlers {
            predefined: predefined.map(Entry::Own),
            by_slot: Vec::new(),
        }
    }
}

impl Handlers {
    fn attachment(&self, handle: Handle) -> Option<Attachment> {
        let entry = match handle {
            Handle::Slot(slot) => self.by_slot.get(slot as usize)?.as_ref()?,
            named => &self.predefined[PREDEFINED.iter().position(|&it| it == named)?],
        };
        Some(entry.get())
    }

    fn entry(&mut self, handle: Handle) -> &mut Entry {
        let entry = match handle {
            Handle::Slot(slot) => self.by_slot[slot as usize].as_mut(),
            named => (PREDEFINED.iter().position(|&it| it == named))
                .map(|place| &mut self.predefined[place]),
        };
        entry.expect("the handle is valid")
    }

    /// The handler of a communicator, a file or `MPI_FILE_NULL`.
    pub fn of(&self, object: Handle) -> Handler {
        self.attachment(object)
            .expect("the handle is valid")
            .handler
    }

    pub fn set(&mut self, object: Handle, handler: Handler) {
        self.entry(object).change(|attachment| {
            attachment.handler = handler;
            attachment.is_advised = false;
        });
    }

    /// Whether nothing but advice to users says which handler an object has.
    pub fn is_advised(&self, object: Handle) -> bool {
        self.attachment(object)
            .is_some_and(|attachment| attachment.is_advised)
    }

    /// The handle in a slot has been freed.
    pub(super) fn forget(&mut self, slot: u32) {
        if let Some(mut entry) = self.by_slot.get_mut(slot as usize).and_then(Option::take) {
            entry.change(|attachment| {
                if attachment.object == Handle::Slot(slot) {
                    attachment.object = Handle::Named(Named::Null(attachment.kind));
                }
            });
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
    /// The handle that leads to the handler of the current call, unless that is passed one.
    fn raised_on(&self) -> Option<Handle> {
        let process = &self.processes[self.rank];
        let Concerned { passed, given, .. } = &process.current.concerned;
        let kind = given.and_then(|given| Some(process.handlers.attachment(given)?.kind));
        match kind {
            _ if passed.is_some() => None,
            Some(Kind::File) => *given,
            _ if self.procedure().is_io() => Some(NO_FILE),
            Some(_) => *given,
            // Until MPI 4.0, errors that belong to no object were those of `MPI_COMM_WORLD`.
            None if self.settings.edition < Edition(4, 0) => Some(WORLD),
            None => Some(SELF),
        }
    }

    /// Where an error in the current call is raised.
    fn attachment(&self) -> Attachment {
        let process = &self.processes[self.rank];
        let null = Handle::Named(Named::Null(Kind::Comm));
        let found = match self.raised_on() {
            Some(handle) => process.handlers.attachment(handle),
            None => (process.current.concerned.passed.clone())
                .map(|passed| Attachment::new(Kind::Comm, null, passed)),
        };
        found.expect("every call has a handler")
    }

    /// The current call has no communicator, and is passed the handler of the one that it makes.
    pub fn use_handler(&mut self, handler: Handler) {
        self.process().current.concerned.passed = Some(handler);
    }

    /// The handler that an error in the current call raises.
    pub fn error_handler(&self) -> Raised {
        let Attachment {
            handler,
            kind,
            object,
            ..
        } = self.attachment();
        Raised {
            handler,
            kind,
            object,
        }
    }

    /// Does what [`Callback::MarkComm`] or [`Callback::MarkFile`] does.
    pub fn mark(&mut self, raised: &Raised) {
        if self.is_erased(rules::HANDLER_RAISED) {
            return;
        }
        let (comm, name) = match (raised.kind, raised.object) {
            (Kind::File, Handle::Named(_)) => (SELF, "raised on no file"),
            (Kind::File, _) => (SELF, "raised on a file"),
            (_, comm) => (comm, "raised"),
        };
        self.process().names.insert(comm, name.into());
    }

    /// A new communicator gets its parent's handler and a new file the default one. Errors of a
    /// request or a message are those of the object that it comes from.
    pub(super) fn pass_on_handler(&mut self) {
        for (kind, slot) in self.process().current.concerned.made.into_iter().flatten() {
            let own = |handler| Attachment::new(kind, Handle::Slot(slot), handler);
            let entry = match (kind, self.object(slot)) {
                (_, Object::Null) => continue,
                (Kind::Comm, _) if self.is_erased(rules::HANDLER_INHERITED) => {
                    Entry::Own(own(FATAL))
                }
                (Kind::File, _) if self.is_erased(rules::HANDLER_FILE) => Entry::Own(own(FATAL)),
                (Kind::Comm | Kind::File, _) => {
                    let parent = self.attachment();
                    let procedure = self.procedure();
                    let is_stated = kind == Kind::File
                        || self.processes[self.rank].current.concerned.passed.is_some()
                        || procedure.is(Fact::Duplicates)
                        || procedure.is(Fact::ConnectsGroups);
                    Entry::Own(Attachment {
                        is_advised: parent.is_advised || !is_stated,
                        ..own(parent.handler)
                    })
                }
                _ => match self.raised_on() {
                    Some(parent) => self.process().handlers.entry(parent).share(),
                    None => Entry::Own(self.attachment()),
                },
            };
            let ranks = self.processes.len();
            let by_slot = &mut self.process().handlers.by_slot;
            growth::put(by_slot, slot as usize, Some(entry), None, ranks);
        }
    }
}
