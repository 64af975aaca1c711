//! Section 3.9: starting persistent requests.

use super::mail::Envelope;
use super::requests::{list, request};
use super::transfer::Plan;
use crate::machine::args::*;
use crate::machine::{Flow, Machine, Object, Request, Restart, Result};
use crate::standard::constants::{ANY_SOURCE, ANY_TAG, PROC_NULL};
use crate::standard::rules;
use std::any::Any;
use std::collections::HashSet;
use std::rc::Rc;

/// An inactive request's slot and operation.
type Inactive = (u32, Rc<dyn Restart>);

/// Whether the order in which two operations start can change what matches what (3.5).
fn are_rivals(m: &mut Machine, first: &Inactive, second: &Inactive) -> bool {
    let [first, second] = [first, second].map(|(_, it)| (&**it as &dyn Any).downcast_ref::<Plan>());
    let (Some(first), Some(second)) = (first, second) else {
        return false;
    };
    let meet = |a: Envelope, b: Envelope| {
        let peers = [a.peer, b.peer];
        a.comm == b.comm
            && !peers.contains(&PROC_NULL)
            && (a.peer == b.peer || peers.contains(&ANY_SOURCE))
    };
    if let (Some((_, a)), Some((_, b))) = (&first.send, &second.send)
        && meet(*a, *b)
    {
        let state = m.p2p_mut();
        state.learned.has_tagged_rivals |= a.tag != b.tag;
        return a.tag == b.tag || state.foresight.has_any_tag || state.learned.has_any_tag;
    }
    let (Some((_, a)), Some((_, b))) = (&first.receive, &second.receive) else {
        return false;
    };
    meet(*a, *b) && (a.tag == b.tag || [a.tag, b.tag].contains(&ANY_TAG))
}

/// The place of the request that starts next: the first, or one that it is bound to by rivalries.
fn next_to_start(m: &mut Machine, left: &[Inactive]) -> usize {
    let mut bound = vec![0];
    let mut others: Vec<usize> = (1..left.len()).collect();
    let mut searched = 0;
    while let Some(&place) = bound.get(searched) {
        bound.extend(others.extract_if(.., |other| are_rivals(m, &left[place], &left[*other])));
        searched += 1;
    }
    if bound.len() == 1 {
        return 0;
    }
    m.mention(rules::REQUEST_START_ORDER);
    bound[m.chooser.choose(bound.len())]
}

fn start_each(m: &mut Machine, requests: &[RequestArg]) -> Result<Flow> {
    m.mention(rules::SYNC_LOCAL);
    let mut left: Vec<Inactive> = Vec::new();
    let mut seen = HashSet::new();
    for &arg in requests {
        let inactive = request(m, arg).and_then(|(slot, request)| {
            let is_inactive = request.active.is_none() && seen.insert(slot);
            Some((slot, request.persistent.filter(|_| is_inactive)?))
        });
        let Some(inactive) = inactive else {
            return m.refuse(
                rules::REQUEST_START,
                "the request is null, active or not persistent",
            );
        };
        m.require_objects(inactive.0)?;
        left.push(inactive);
    }
    while !left.is_empty() {
        let (slot, operation) = left.remove(next_to_start(m, &left));
        // Each operation is to remember its own rules only.
        m.process().notes.rules.clear();
        let started = Request {
            active: Some(operation.clone().start(m)?),
            persistent: Some(operation),
        };
        m.set(slot, Object::Request(started));
    }
    m.cite(rules::REQUEST_START);
    Ok(Flow::done())
}

/// 3.9: starts the operation of an inactive persistent request. The call is local.
pub(crate) fn start(m: &mut Machine, a: MPI_Start) -> Result<Flow> {
    start_each(m, &[a.request])
}

/// 3.9: starts each of the requests, in any order.
pub(crate) fn startall(m: &mut Machine, a: MPI_Startall) -> Result<Flow> {
    start_each(m, &list(m, a.count, a.requests)?)
}
