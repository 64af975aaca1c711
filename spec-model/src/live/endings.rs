//! How a live execution has ended, and what a look back over it shows.

use super::host::Live;
use super::{End, Ending, Leak, Lost, Report};
use crate::io;
use crate::machine::{Machine, Object, Place, Result, Stop, Violation};
use crate::program::CallRef;
use crate::standard::{abi, rules};
use crate::sync::deadlock;

/// The call that a rank is in, or made last.
fn latest(m: &Machine, rank: usize) -> Option<Place> {
    let call = m.latest_call(rank);
    m.made(call).map(|_| m.place(call))
}

pub(super) fn failure(m: &Machine, rank: usize, ending: Ending) -> End {
    End::Failed {
        rank: rank as u32,
        ending,
        after: latest(m, rank),
    }
}

/// Notes the handles that the current rank has not freed.
pub(super) fn note_leaks(m: &Machine, live: &Live, report: &mut Report) {
    let first = report.leaks.len();
    for (slot, made) in live.own(m.rank).handles.all() {
        if matches!(m.object(slot), Object::Datatype { datatype, .. } if datatype.is_predefined()) {
            continue;
        }
        let is_like = |leak: &&mut Leak| (leak.site, leak.kind) == (made.site, made.kind);
        match report.leaks[first..].iter_mut().find(is_like) {
            Some(leak) => leak.count += 1,
            None => report.leaks.push(Leak {
                kind: made.kind,
                procedure: made.procedure,
                site: made.site,
                rank: m.rank as u32,
                count: 1,
            }),
        }
    }
}

/// A rank has died while it copied what an argument points to.
fn wild_pointer(m: &Machine, live: &Live, rank: usize, report: &mut Report) -> Violation {
    let mut place = latest(m, rank);
    // The machine has not seen a call whose arguments were still being read.
    if let Some((procedure, line)) = live.own(rank).arriving {
        let index = place
            .and_then(|it| it.call)
            .map_or(0, |call| call.index + 1);
        let call = CallRef {
            rank: rank as u32,
            index,
        };
        report.calls.insert(call, (procedure, line));
        place = Some(Place {
            rank: call.rank,
            line,
            call: Some(call),
        });
    }
    Violation {
        rule: rules::BUFFER_BOUNDS,
        message: "a buffer or a pointer of the call reaches outside the program's variables".into(),
        places: place.into_iter().collect(),
        param: None,
    }
}

fn lost(m: &Machine, live: &Live, lost: Lost, report: &mut Report) -> End {
    match lost {
        Lost::Rank {
            rank,
            in_copy: true,
            ..
        } => {
            let violation = wild_pointer(m, live, rank, report);
            report.violations.push(violation);
            report.is_wild = true;
            End::Refused
        }
        Lost::Rank { rank, ending, .. } => failure(m, rank, ending),
        Lost::Timeout { busy } => End::Timeout {
            busy: busy
                .into_iter()
                .map(|rank| (rank as u32, latest(m, rank)))
                .collect(),
        },
        Lost::Broken(message) => End::Broken {
            message,
            place: None,
        },
    }
}

/// No rank can move any more.
fn conclude(m: &mut Machine, report: &mut Report) -> Result<()> {
    let now = m.deadlock_now();
    m.conclude()?;
    if now.is_some() && matches!(report.end, End::Finished) {
        report.end = End::Stuck;
    }
    let found = m.graph.is_whole().then(|| deadlock::find(&m.graph));
    // Ranks that poll are stuck where they stand, whatever came before.
    let found = found.flatten().filter(|_| !report.spins);
    report.deadlock = found.or(now).or(report.deadlock.take());
    if m.is_dropped(rules::DEADLOCK) && m.have_all_finished() {
        report.deadlock = None;
    }
    report.races = io::review(m)?.races;
    Ok(())
}

pub(super) fn report(
    m: &mut Machine,
    live: &Live,
    mut report: Report,
    ended: Result<()>,
) -> Report {
    if let Err(stop) = ended.and_then(|()| conclude(m, &mut report)) {
        let place = latest(m, m.rank);
        let end = match (*stop, place) {
            (Stop::Erroneous(violation), _) => {
                report.violations.push(violation);
                Some(End::Refused)
            }
            (Stop::Redundant, _) => Some(End::Redundant),
            (Stop::Aborted(code), Some(place)) => Some(End::Aborted {
                place,
                code: abi::integer(code),
                class: None,
            }),
            (Stop::Unsupported(name), Some(place)) => Some(End::Unmodelled { name, place }),
            (Stop::Input(message), place) => Some(End::Broken { message, place }),
            // Without a cause here, the report has its end already.
            (Stop::Lost, _) => live
                .lost
                .take()
                .map(|cause| lost(m, live, cause, &mut report)),
            (other, place) => Some(End::Broken {
                message: format!("internal error of mpiref: {other:?}"),
                place,
            }),
        };
        if let Some(end) = end {
            report.end = end;
        }
        // A race may be why the program has failed.
        if matches!(report.end, End::Failed { .. } | End::Aborted { .. }) {
            report.races = io::review(m).map_or(Vec::new(), |learned| learned.races);
        }
    }
    report.has_gaps |= !m.graph.is_whole();
    if matches!(report.end, End::Refused) {
        report.disputed = m.consulted();
    }
    report.name_calls(m);
    report
}
