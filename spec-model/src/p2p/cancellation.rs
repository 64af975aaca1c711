//! Section 3.8.4: either the cancellation succeeds or the communication does.
//!
//! `MPI_Cancel` only marks the operation. Its cancellation is then one more way in which the
//! library can go on, beside the matches. Left out: cancelling `MPI_Imrecv`, which always fails.

use super::mail::{Fate, Serial};
use super::matching;
use super::requests::request;
use super::state::Marked;
use super::transfer::{Mode, Transfer};
use crate::external;
use crate::machine::args::*;
use crate::machine::{ActivityId, Completed, Flow, Machine, Result, Way};
use crate::standard::{readings, rules};
use crate::sync::graph::Race;

/// 3.8.4: marks a send or a receive for cancellation. From then on, waiting for it is local.
pub(crate) fn cancel(m: &mut Machine, a: MPI_Cancel) -> Result<Flow> {
    m.cite(rules::CANCEL);
    let Some((_, request)) = request(m, a.request) else {
        return m.invalid(a.request.name);
    };
    let Some(activity) = request.active else {
        return m.refuse(rules::CANCEL_WHAT, "the request is inactive");
    };
    if let Some(flow) = external::cancel(m, activity)? {
        return Ok(flow);
    }
    let completed = m.work::<Completed>(activity);
    let transfer = match &completed {
        Some(completed) => completed.work::<Transfer>(),
        None => m.work::<Transfer>(activity),
    };
    match transfer {
        Some(transfer) if transfer.is_exchange => m.refuse(
            rules::CANCEL_WHAT,
            "the request is that of a send-receive operation",
        ),
        Some(transfer) => {
            if completed.is_none() && !transfer.is_marked.replace(true) {
                mark(m, activity, &transfer);
            }
            Ok(Flow::done())
        }
        // The standard does not say when an access to a file can be cancelled, so it never is.
        None if m.procedure_at(m.start_of(activity)).is_io() => Ok(Flow::done()),
        None => m.refuse(
            rules::CANCEL_WHAT,
            "the request is not that of a plain send or receive",
        ),
    }
}

fn mark(m: &mut Machine, activity: ActivityId, transfer: &Transfer) {
    if !m.is_live() {
        let start = m.start_of(activity);
        m.p2p_mut().learned.cancelled.insert(start);
    }
    let entry = m.entry();
    let node = if let Some(message) = &transfer.message {
        let may_be_too_late =
            transfer.mode != Mode::Synchronous && m.reads_as(readings::CANCEL_MAY_BE_TOO_LATE);
        if message.fate.get() == Fate::Pending {
            if may_be_too_late && m.chooser.choose(2) == 1 {
                transfer.is_buffered.set(true);
                m.enable(activity);
                return;
            }
            message.is_contested.set(true);
            let state = m.p2p_mut();
            state.mail.cast_doubt(message);
            let marked = Marked::Message(message.clone());
            state.marked.insert(message.serial, (marked, entry));
        }
        message.matched
    } else if let Some(receive) = &transfer.receive {
        if receive.message.get().is_none() {
            let state = m.p2p_mut();
            state.mail.doubt(receive);
            let marked = Marked::Receive(receive.clone());
            state.marked.insert(receive.serial, (marked, entry));
        }
        receive.matched
    } else {
        return;
    };

    m.graph.races.push(Race {
        node,
        posted: entry,
        ways: [(entry, None)].into(),
    });
}

/// The cancellations that can succeed now.
pub(super) fn ways(m: &Machine) -> impl Iterator<Item = Way> {
    m.p2p().marked.iter().filter_map(|(&serial, (marked, _))| {
        let comm = match marked {
            Marked::Message(message) if message.is_being_probed.get() => return None,
            Marked::Message(message) => message.to,
            Marked::Receive(receive) => receive.envelope.comm,
        };
        Some(Way {
            rank: Some(m.comms.members(comm.context)[comm.member] as usize),
            subject: serial,
            object: serial,
            unordered: false,
        })
    })
}

pub(super) fn succeed(m: &mut Machine, serial: Serial) -> Result<()> {
    let state = m.p2p_mut();
    let (marked, at) = state.marked.remove(&serial).expect("the way is open");
    let (comm, matched) = match marked {
        Marked::Message(message) => {
            state.mail.remove_message(&message);
            message.fate.set(Fate::Cancelled);
            message.data.take();
            (message.to, message.matched)
        }
        Marked::Receive(receive) => {
            state.mail.remove_receive(&receive);
            receive.is_cancelled.set(true);
            (receive.envelope.comm, receive.matched)
        }
    };
    m.graph.arrive(at, matched);
    matching::match_all_sure(m, comm)
}
