//! Requests (3.7.1, 3.9): handles to operations that a later call completes.

use super::{ActivityId, Flow, Footprint, Machine, Object, Result};
use crate::procedures::Form;
use crate::program::CallRef;
use crate::standard::{readings, rules};
use smallvec::SmallVec;
use std::any::Any;
use std::rc::Rc;

/// A persistent request's operation.
pub(crate) trait Restart: Any {
    fn start(self: Rc<Self>, m: &mut Machine) -> Result<ActivityId>;
}

#[derive(Clone)]
pub(crate) struct Request {
    pub persistent: Option<Rc<dyn Restart>>,
    pub active: Option<ActivityId>,
}

/// Where a request came from.
pub(super) struct Origin {
    pub call: CallRef,
    /// Those of its operation.
    buffers: Vec<u32>,
    /// If it is persistent, the slots of its datatypes and of its operation.
    objects: Vec<u32>,
}

impl Machine<'_> {
    /// Has a real run record these buffers when the current call returns.
    pub fn watch(&mut self, buffers: &[u32]) {
        let watch = &mut self.process().notes.watch;
        for &buffer in buffers {
            if let Err(place) = watch.binary_search(&buffer) {
                watch.insert(place, buffer);
            }
        }
    }

    /// Watches the buffers of the request that a slot holds or has held.
    pub fn watch_request(&mut self, slot: u32) {
        if let Some(origin) = self.process().origins.get(&slot) {
            let buffers = origin.buffers.clone();
            self.watch(&buffers);
        }
    }

    fn put_request(&mut self, request: Request, buffers: &[u32]) {
        let call = self.here();
        let current = &mut self.process().current;
        let slot = current.request.expect("the procedure puts out a request");
        let mut objects = std::mem::take(&mut current.handles);
        objects.retain(|&slot| {
            request.persistent.is_some()
                && matches!(self.object(slot), Object::Datatype { .. } | Object::Op(_))
        });
        self.set(slot, Object::Request(request));
        self.lend_arrays(slot);
        let buffers = buffers.into();
        self.process().origins.insert(
            slot,
            Origin {
                call,
                buffers,
                objects,
            },
        );
    }

    /// Puts out the request of an operation on these buffers that has started.
    pub fn put_active(&mut self, activity: ActivityId, buffers: &[u32]) {
        self.put_request(
            Request {
                persistent: None,
                active: Some(activity),
            },
            buffers,
        );
    }

    /// Puts out an inactive request for an operation on these buffers.
    pub fn put_persistent(&mut self, operation: impl Restart, buffers: &[u32]) {
        let persistent: Rc<dyn Restart> = Rc::new(operation);
        self.put_request(
            Request {
                persistent: Some(persistent),
                active: None,
            },
            buffers,
        );
    }

    /// Under one reading, a persistent request cannot be started once its datatypes or its
    /// operation have been freed.
    pub fn require_objects(&self, request: u32) -> Result<()> {
        let mut slots = self.processes[self.rank].origins[&request].objects.iter();
        let is_freed = slots.any(|&slot| matches!(self.object(slot), Object::Null));
        self.require(
            !(is_freed && self.reads_as(readings::INACTIVE_NEEDS_OBJECTS)),
            rules::HANDLE_VALID,
            || "a datatype or the operation of the request has been freed",
        )
    }

    /// Ends a call that has started an operation. A blocking one waits for it, and a nonblocking
    /// one puts out a request. The operation has its memory until it completes.
    pub fn launch(&mut self, activity: ActivityId, memory: Option<Rc<Footprint>>) -> Result<Flow> {
        let mut buffers = SmallVec::new();
        if let Some(footprint) = memory {
            buffers = SmallVec::<[u32; 4]>::from_slice(&footprint.buffers);
            let rule = if self.procedure().is_io() {
                rules::FILE_BUFFER_IN_FLIGHT
            } else {
                rules::BUFFER_IN_FLIGHT
            };
            self.claim(activity, footprint, rule)?;
        }
        if self.form() == Form::Nonblocking {
            self.mention(rules::SYNC_LOCAL);
            if self.is_erased(rules::SYNC_LOCAL) {
                self.may_wait(activity);
            }
            self.put_active(activity, &buffers);
            return Ok(Flow::done());
        }
        self.watch(&buffers);
        Ok(Flow::blocking([activity]))
    }
}
