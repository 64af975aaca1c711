//! Section 3.7: completing and freeing requests.
//!
//! A test procedure has the meaning of its wait procedure. Whether it is repeated until it succeeds,
//! or made once and may find nothing, is up to the call.

use super::transfer;
use crate::external;
use crate::machine::args::*;
use crate::machine::{Completed, Entry, Flow, Machine, Object, Request, Result, Status, Waiting};
use crate::procedures::{Fact, Until};
use crate::program::allowed::Allowed;
use crate::standard::constants::{ANY_SOURCE, UNDEFINED};
use crate::standard::rules;
use std::collections::HashSet;

/// The slot and the request that a handle names, unless it is null.
pub(crate) fn request(m: &Machine, arg: RequestArg) -> Option<(u32, Request)> {
    let slot = arg.slot()?;
    match m.object(slot) {
        Object::Request(request) => Some((slot, request.clone())),
        _ => None,
    }
}

pub(super) fn list(
    m: &Machine,
    count: Int,
    requests: HandlesTo<kind::Request>,
) -> Result<Vec<RequestArg>> {
    m.handles(requests, m.length(count)?)
}

fn waiting(m: &mut Machine, requests: &[RequestArg], until: Until) -> Result<Waiting> {
    let keeps_requests = m.procedure().is(Fact::KeepsRequests);
    m.cite_if(keeps_requests, rules::REQUEST_GET_STATUS);
    let mut entries = Vec::new();
    let mut seen = HashSet::new();
    for &arg in requests {
        if let Some(slot) = arg.slot() {
            m.watch_request(slot);
        }
        let entry = match request(m, arg) {
            Some((_, request)) if external::is_freed(m, &request) => return m.invalid(arg.name),
            Some((slot, request)) => Entry {
                activity: request.active,
                request: Some(slot),
            },
            None => Entry {
                activity: None,
                request: None,
            },
        };
        let is_active = entry.activity.is_some();
        m.require(
            !is_active || keeps_requests || seen.insert(entry.request),
            rules::CALL_ALIAS,
            || "one active request is in the list twice",
        )?;
        m.cite_if(!is_active, rules::REQUEST_COMPLETE);
        entries.push(entry);
    }
    m.mention(rules::SYNC_PROGRESS);
    Ok(Waiting {
        until,
        entries: entries.into(),
    })
}

fn all(m: &mut Machine, requests: &[RequestArg]) -> Result<Flow> {
    Ok(Flow::Await(waiting(m, requests, Until::All)?))
}

/// With no active request in the list, the call returns at once and gives `MPI_UNDEFINED`.
fn any_or_some(m: &mut Machine, requests: &[RequestArg], until: Until) -> Result<Flow> {
    let waiting = waiting(m, requests, until)?;
    m.mention(rules::REQUEST_ANY);
    if waiting.activities().next().is_some() {
        return Ok(Flow::Await(waiting));
    }
    m.cite(rules::REQUEST_ANY);
    if until == Until::Some {
        return Ok(Flow::values([
            Allowed::Int(UNDEFINED),
            Allowed::array([], requests.len()),
        ]));
    }
    m.put_status(0, Status::empty(ANY_SOURCE));
    Ok(Flow::values([Allowed::Int(UNDEFINED)]))
}

/// 3.7.3: returns when the operation is complete. A null or inactive request gives an empty status.
pub(crate) fn wait(m: &mut Machine, a: MPI_Wait) -> Result<Flow> {
    all(m, &[a.request])
}

/// 3.7.3: completes the request like `MPI_Wait` if its operation is complete, and says so.
pub(crate) fn test(m: &mut Machine, a: MPI_Test) -> Result<Flow> {
    all(m, &[a.request])
}

/// 3.7.5: returns when all operations are complete, each status at the place of its request.
pub(crate) fn waitall(m: &mut Machine, a: MPI_Waitall) -> Result<Flow> {
    all(m, &list(m, a.count, a.requests)?)
}

/// 3.7.5: completes all requests if all operations are complete, and otherwise none.
pub(crate) fn testall(m: &mut Machine, a: MPI_Testall) -> Result<Flow> {
    all(m, &list(m, a.count, a.requests)?)
}

/// 3.7.5: completes any one of the active requests that can complete, and gives its place.
pub(crate) fn waitany(m: &mut Machine, a: MPI_Waitany) -> Result<Flow> {
    any_or_some(m, &list(m, a.count, a.requests)?, Until::Any)
}

/// 3.7.5: like `MPI_Waitany` if some operation is complete, and says so.
pub(crate) fn testany(m: &mut Machine, a: MPI_Testany) -> Result<Flow> {
    any_or_some(m, &list(m, a.count, a.requests)?, Until::Any)
}

/// 3.7.5: completes at least one of the active requests, and gives their number and places.
pub(crate) fn waitsome(m: &mut Machine, a: MPI_Waitsome) -> Result<Flow> {
    any_or_some(m, &list(m, a.count, a.requests)?, Until::Some)
}

/// 3.7.5: like `MPI_Waitsome`, but the number may be 0.
pub(crate) fn testsome(m: &mut Machine, a: MPI_Testsome) -> Result<Flow> {
    any_or_some(m, &list(m, a.count, a.requests)?, Until::Some)
}

/// 3.7.6: like `MPI_Test`, but the request stays active.
pub(crate) fn request_get_status(m: &mut Machine, a: MPI_Request_get_status) -> Result<Flow> {
    all(m, &[a.request])
}

/// 3.7.6: like `MPI_Testany`, but the request stays active.
pub(crate) fn request_get_status_any(
    m: &mut Machine,
    a: MPI_Request_get_status_any,
) -> Result<Flow> {
    any_or_some(m, &list(m, a.count, a.requests)?, Until::Any)
}

/// 3.7.6: like `MPI_Testall`, but the requests stay active.
pub(crate) fn request_get_status_all(
    m: &mut Machine,
    a: MPI_Request_get_status_all,
) -> Result<Flow> {
    all(m, &list(m, a.count, a.requests)?)
}

/// 3.7.6: like `MPI_Testsome`, but the requests stay active.
pub(crate) fn request_get_status_some(
    m: &mut Machine,
    a: MPI_Request_get_status_some,
) -> Result<Flow> {
    any_or_some(m, &list(m, a.count, a.requests)?, Until::Some)
}

/// 3.7.3: nulls the handle. An active send or receive goes on without it.
pub(crate) fn request_free(m: &mut Machine, a: MPI_Request_free) -> Result<Flow> {
    if let Some(activity) = request(m, a.request).and_then(|(_, request)| request.active) {
        if let Some(flow) = external::free(m, a.request, activity)? {
            return Ok(flow);
        }
        let may_go = m.work::<Completed>(activity).is_some() || transfer::orphan(m, activity);
        m.require(
            may_go,
            rules::REQUEST_FREE_ACTIVE,
            || "the request is active",
        )?;
    }
    m.free(a.request)?;
    Ok(Flow::done())
}
