//! Sections 3.7 and 3.9: completing, starting and freeing requests.
//!
//! A test procedure has the meaning of its wait procedure. Whether it is repeated until it succeeds,
//! or made once and may find nothing, is up to the call.

use super::transfer;
use crate::machine::args::*;
use crate::machine::{Entry, Flow, Machine, Object, Request, Result, Status, Waiting};
use crate::procedures::Until;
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

fn list(m: &Machine, count: Int, requests: HandlesTo<kind::Request>) -> Result<Vec<RequestArg>> {
    m.handles(requests, m.length(count)?)
}

fn waiting(m: &mut Machine, requests: &[RequestArg], until: Until) -> Result<Waiting> {
    let mut entries = Vec::new();
    let mut seen = HashSet::new();
    for &arg in requests {
        if let Some(slot) = arg.slot() {
            m.watch_request(slot);
        }
        let entry = match request(m, arg) {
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
            !is_active || seen.insert(entry.request),
            rules::CALL_ALIAS,
            || "one active request is in the list twice",
        )?;
        m.cite_if(!is_active, rules::REQUEST_COMPLETE);
        entries.push(entry);
    }
    m.mention(rules::SYNC_PROGRESS);
    Ok(Waiting { until, entries })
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

fn start_each(m: &mut Machine, requests: &[RequestArg]) -> Result<Flow> {
    m.mention(rules::SYNC_LOCAL);
    for &arg in requests {
        let Some((
            slot,
            Request {
                persistent: Some(operation),
                active: None,
            },
        )) = request(m, arg)
        else {
            return m.refuse(
                rules::REQUEST_START,
                "the request is null, active or not persistent",
            );
        };
        m.require_objects(slot)?;
        // Each operation is to remember its own rules only.
        m.process().notes.rules.clear();
        let active = Some(operation.clone().start(m)?);
        m.set(
            slot,
            Object::Request(Request {
                persistent: Some(operation),
                active,
            }),
        );
    }
    m.cite(rules::REQUEST_START);
    Ok(Flow::done())
}

/// 3.9: starts the operation of an inactive persistent request. The call is local.
pub(crate) fn start(m: &mut Machine, a: MPI_Start) -> Result<Flow> {
    start_each(m, &[a.request])
}

/// 3.9: starts each of the requests.
pub(crate) fn startall(m: &mut Machine, a: MPI_Startall) -> Result<Flow> {
    start_each(m, &list(m, a.count, a.requests)?)
}

/// 3.7.3: nulls the handle. An active send or receive goes on without it.
pub(crate) fn request_free(m: &mut Machine, a: MPI_Request_free) -> Result<Flow> {
    if let Some(activity) = request(m, a.request).and_then(|(_, request)| request.active) {
        let goes_on = transfer::orphan(m, activity);
        m.require(
            goes_on,
            rules::REQUEST_FREE_ACTIVE,
            || "the request is active",
        )?;
    }
    m.free(a.request)?;
    Ok(Flow::done())
}
