//! Random programs in which every call is legal, and every send has a receive. Only a
//! cancellation can leave a message over.

use super::program::{Collective, Program, Start, Step};
use proptest::bool::weighted;
use proptest::collection::vec;
use proptest::prelude::*;

pub const RANKS: usize = 3;

/// Steps that belong together, each with its rank.
pub type Event = Vec<(usize, Step)>;

/// Each end is nonblocking with the chance `nonblocking`. Half of the messages go to rank 0, so
/// that wildcards have a choice.
pub fn message(nonblocking: f64) -> impl Strategy<Value = Event> {
    let receiver = prop_oneof![Just(0), 0..RANKS];
    let envelope = (receiver, 1..RANKS, 0..2u8);
    let send = (weighted(0.25), weighted(nonblocking));
    let receive = (weighted(0.6), weighted(0.5), weighted(nonblocking));
    (envelope, send, receive).prop_map(|(envelope, send, receive)| {
        let (to, distance, tag) = envelope;
        let (synchronous, send_is_nonblocking) = send;
        let (any_source, any_tag, receive_is_nonblocking) = receive;
        let from = (to + distance) % RANKS;
        let send = Step::Send {
            to,
            tag,
            synchronous,
            blocking: !send_is_nonblocking,
        };
        let receive = Step::Receive {
            from: (!any_source).then_some(from),
            tag: (!any_tag).then_some(tag),
            blocking: !receive_is_nonblocking,
        };
        vec![(from, send), (to, receive)]
    })
}

/// A message whose receive has a probe before it, or is a matched one.
pub fn probed_message() -> impl Strategy<Value = Event> {
    (message(0.4), any::<bool>()).prop_map(|(event, matching)| {
        let [send, (to, receive @ Step::Receive { from, tag, .. })] = event[..] else {
            unreachable!("a message is a send and a receive");
        };
        let probe = Step::Probe {
            from,
            tag,
            matching,
        };
        let receive = if matching {
            Step::MatchedReceive
        } else {
            receive
        };
        vec![send, (to, probe), (to, receive)]
    })
}

/// A message whose two ends are both cancelled.
pub fn cancelled_message() -> impl Strategy<Value = Event> {
    message(1.0).prop_map(|event| {
        let cancelled = |(rank, step)| [(rank, step), (rank, Step::Cancel)];
        event.into_iter().flat_map(cancelled).collect()
    })
}

pub fn wait() -> impl Strategy<Value = Event> {
    let rank = prop_oneof![Just(0), 0..RANKS];
    let step = prop_oneof![4 => Just(Step::WaitAny), 1 => Just(Step::WaitAll)];
    (rank, step).prop_map(|wait| vec![wait])
}

pub fn collective() -> impl Strategy<Value = Event> {
    let kind = prop_oneof![
        1 => Just(Collective::Barrier),
        2 => (0..RANKS).prop_map(|root| Collective::Bcast { root }),
        2 => (0..RANKS).prop_map(|root| Collective::Reduce { root }),
    ];
    kind.prop_map(|kind| {
        (0..RANKS)
            .map(|rank| (rank, Step::Collective(kind)))
            .collect()
    })
}

pub fn access() -> impl Strategy<Value = Event> {
    let start = prop_oneof![
        Just(Start::SharedPointer),
        (0..4usize).prop_map(Start::Offset)
    ];
    (0..RANKS, weighted(0.6), start).prop_map(|(rank, writes, start)| {
        vec![(
            rank,
            if writes {
                Step::Write(start)
            } else {
                Step::Read(start)
            },
        )]
    })
}

/// Up to `most` events in one order, after which a few neighboring steps of a rank change places.
pub fn program(event: impl Strategy<Value = Event>, most: usize) -> impl Strategy<Value = Program> {
    let swaps = vec((0..RANKS, 0..5usize), 0..3);
    (vec(event, 2..=most), swaps).prop_map(|(events, swaps)| {
        let mut ranks = vec![Vec::new(); RANKS];
        for (rank, step) in events.into_iter().flatten() {
            ranks[rank].push(step);
        }
        for (rank, index) in swaps {
            // All ranks have to keep their collectives in one order.
            match ranks[rank].get(index..index + 2) {
                None | Some([Step::Collective(_), Step::Collective(_)]) => {}
                Some(_) => ranks[rank].swap(index, index + 1),
            }
        }
        Program {
            ranks: ranks.into_iter().map(with_sound_waits).collect(),
        }
    })
}

/// Drops the waits that have nothing to wait for, and completes what is left at the end.
fn with_sound_waits(steps: Vec<Step>) -> Vec<Step> {
    let mut kept = Vec::new();
    let mut active = 0;
    let mut probed = 0;
    for step in steps.into_iter().chain([Step::WaitAll]) {
        match step {
            Step::WaitAny | Step::WaitAll | Step::Cancel if active == 0 => continue,
            Step::MatchedReceive if probed == 0 => continue,
            Step::MatchedReceive => probed -= 1,
            Step::Probe { matching: true, .. } => probed += 1,
            Step::WaitAny => active -= 1,
            Step::WaitAll => active = 0,
            _ if step.makes_request() => active += 1,
            _ => {}
        }
        kept.push(step);
    }
    kept.extend([Step::MatchedReceive].repeat(probed));
    kept
}
