//! Section 13.2: generalized requests, whose operations the program carries out itself.

use crate::machine::args::*;
use crate::machine::{
    ActivityId, Done, Flow, Machine, Object, Passed, Request, Result, Status, Upcall, Urge, Work,
};
use crate::standard::constants::{Callback, SUCCESS};
use crate::standard::platform::Basic;
use crate::standard::rules;
use std::cell::Cell;
use std::rc::Rc;

struct Generalized {
    query: Callback,
    free: Callback,
    cancel: Callback,
    state: i64,
    is_complete: Cell<bool>,
    /// `MPI_Request_free` has been called for it.
    is_freed: Cell<bool>,
}

impl Generalized {
    /// Runs one of its functions on the extra state and one more argument, and gives the status
    /// that it has filled. An error of the function is that of the current call.
    fn run(
        &self,
        m: &mut Machine,
        function: Callback,
        more: Option<Passed>,
    ) -> Result<Option<Status>> {
        m.cite(rules::GENERALIZED_CALLBACKS);
        let counter = match function {
            Callback::Foreign(function) => {
                let args = [Passed::Word(self.state)].into_iter().chain(more).collect();
                let reply = m.call_now(&Upcall { function, args })?;
                if reply.code != SUCCESS {
                    m.fail_with_code(reply.code);
                }
                return Ok(reply.status);
            }
            Callback::CountQuery => 0,
            Callback::CountFree => 1,
            _ => 2,
        };
        if self.state != 0 {
            let size = m.platform().size(Basic::Int) as i64;
            m.add_to_int(self.state + counter * size, 1)?;
        }
        Ok(Some(Status {
            source: Some(7),
            tag: Some(8),
            bytes: Some(3),
            datatype: Some(m.basic(Basic::Byte)),
            cancelled: Some(false),
            ..Status::default()
        }))
    }
}

impl Work for Generalized {
    fn is_ready(&self, _: &Machine, _: Urge) -> bool {
        self.is_complete.get()
    }

    fn is_complete(&self, _: &Machine) -> bool {
        self.is_complete.get()
    }

    fn finish(&self, m: &mut Machine) -> Result<Done> {
        let status = self.run(m, self.query, Some(Passed::Status))?;
        Ok(Done::with(Status {
            error: None,
            ..status.unwrap_or_default()
        }))
    }

    fn retire(&self, m: &mut Machine) -> Result<()> {
        self.run(m, self.free, None).map(drop)
    }
}

/// 13.2: a request for an operation that the program is to declare complete.
pub(crate) fn grequest_start(m: &mut Machine, a: MPI_Grequest_start) -> Result<Flow> {
    m.cite(rules::GENERALIZED);
    let functions = [a.query_fn, a.free_fn, a.cancel_fn];
    m.require(
        !functions.contains(&Callback::Foreign(0)),
        rules::CALL_ARGUMENT,
        || "one of the functions is NULL",
    )?;
    let generalized = Generalized {
        query: a.query_fn,
        free: a.free_fn,
        cancel: a.cancel_fn,
        state: a.extra_state.value,
        is_complete: Cell::new(false),
        is_freed: Cell::new(false),
    };
    let activity = m.begin(generalized, Vec::new());
    m.put_active(activity, &[]);
    Ok(Flow::done())
}

fn generalized(m: &Machine, request: &Request) -> Option<Rc<Generalized>> {
    m.work(request.active?)
}

/// 13.2: declares the operation complete. If its request has been freed, that takes effect now.
pub(crate) fn grequest_complete(m: &mut Machine, a: MPI_Grequest_complete) -> Result<Flow> {
    m.cite(rules::GENERALIZED);
    let Some(Object::Request(request)) = m.object_of(a.request) else {
        return m.invalid(a.request.name);
    };
    let Some(work) = generalized(m, request).filter(|work| !work.is_complete.get()) else {
        return m.refuse(
            rules::GENERALIZED,
            "the request is not a generalized one, or is complete already",
        );
    };
    work.is_complete.set(true);
    if work.is_freed.get() {
        work.retire(m)?;
        m.free(a.request)?;
    }
    Ok(Flow::done())
}

/// Whether a request is a generalized one that lives on only to be declared complete.
pub(crate) fn is_freed(m: &Machine, request: &Request) -> bool {
    generalized(m, request).is_some_and(|work| work.is_freed.get())
}

/// `MPI_Request_free`, if the operation is that of a generalized request.
pub(crate) fn free(
    m: &mut Machine,
    request: RequestArg,
    activity: ActivityId,
) -> Result<Option<Flow>> {
    let Some(work) = m.work::<Generalized>(activity) else {
        return Ok(None);
    };
    if work.is_freed.replace(true) {
        return m.invalid(request.name);
    }
    if work.is_complete.get() {
        work.retire(m)?;
    }
    // A live program completes it through a copy of the handle. A scenario has no copies.
    if work.is_complete.get() || !m.is_live() {
        m.free(request)?;
    }
    Ok(Some(Flow::done()))
}

/// `MPI_Cancel`, if the operation is that of a generalized request.
pub(crate) fn cancel(m: &mut Machine, activity: ActivityId) -> Result<Option<Flow>> {
    let Some(work) = m.work::<Generalized>(activity) else {
        return Ok(None);
    };
    let is_complete = Passed::Word(work.is_complete.get().into());
    work.run(m, work.cancel, Some(is_complete))?;
    Ok(Some(Flow::done()))
}
