//! File names: which are allowed, and whether their creation and deletion are ordered with their
//! other uses (14.2.1, 14.2.3).

use super::state::Handle;
use crate::machine::{Machine, Result, Stop};
use crate::procedures::Fact;
use crate::program::CallRef;
use crate::standard::constants::MODE_UNIQUE_OPEN;
use crate::standard::rules;
use crate::sync::clocks::Clocks;
use std::rc::Rc;

const NAME_BYTES: usize = 200;

/// A name has to stay inside the scenario's directory, and libraries read a prefix before a colon
/// as the name of a file system.
pub(crate) fn check_name(name: &str) -> Result<()> {
    let plain = name
        .chars()
        .all(|c| c.is_alphanumeric() || " ._-+".contains(c));
    if !plain
        || name.trim() != name
        || name.is_empty()
        || name.starts_with('.')
        || name.len() > NAME_BYTES
    {
        return Stop::input(format!(
            "{name:?} is no plain file name: use up to {NAME_BYTES} letters, digits, spaces and `._-+`, with no dot in front"
        ));
    }
    Ok(())
}

/// The one name of the file that the current rank calls so.
pub(super) fn resolve(m: &Machine, name: &str) -> Result<Rc<str>> {
    match m.host {
        Some(host) => Ok(host.file_name(m.rank, name)?.into()),
        None => check_name(name).map(|()| name.into()),
    }
}

/// A call, or the calls of a collective, whose outcome depends on whether a file exists.
pub(super) struct NameEvent {
    pub name: Rc<str>,
    pub calls: Vec<CallRef>,
    pub action: Action,
    /// For an open, the communicator's context.
    pub context: Option<usize>,
    /// For an open that succeeds, its index.
    pub open: Option<usize>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Action {
    /// An open that leaves the name as it is. It is `lenient` if it would create a missing file.
    Look {
        lenient: bool,
    },
    Create {
        exclusive: bool,
    },
    Delete,
}

/// A call of `second` that may be entered before some call of `first` has returned, and that call.
fn unordered(clocks: &Clocks, first: &[CallRef], second: &[CallRef]) -> Option<[CallRef; 2]> {
    if clocks.are_all_ordered(first, second) {
        return None;
    }
    second.iter().find_map(|&later| {
        let earlier = first
            .iter()
            .find(|&&earlier| !clocks.precedes(earlier, later))?;
        Some([later, *earlier])
    })
}

/// A call of `later` that may come while the file is open, and the open at a rank that may not have closed it.
fn while_open(
    m: &Machine,
    clocks: &Clocks,
    open: usize,
    later: &NameEvent,
) -> Option<[CallRef; 2]> {
    let handles = || m.files().handles.iter().filter(|it| it.open == open);
    let close_of = |handle: &Handle| {
        let last = handle.syncs.last().copied();
        last.filter(|&call| m.procedure_at(call).is(Fact::Frees))
    };
    let closes: Option<Vec<CallRef>> = handles().map(close_of).collect();
    if closes.is_some_and(|closes| clocks.are_all_ordered(&closes, &later.calls)) {
        return None;
    }
    for handle in handles() {
        let close = close_of(handle);
        let mut calls = later.calls.iter();
        if let Some(&call) =
            calls.find(|&&call| !close.is_some_and(|close| clocks.precedes(close, call)))
        {
            return Some([call, handle.syncs[0]]);
        }
    }
    None
}

/// Two calls whose order decides whether the file exists for `later`, if nothing orders them.
fn contest(clocks: &Clocks, earlier: &NameEvent, later: &NameEvent) -> Option<[CallRef; 2]> {
    match (earlier.action, later.action) {
        _ if earlier.context.is_some() && earlier.context == later.context => None,
        (Action::Look { .. }, Action::Look { .. })
        | (Action::Create { exclusive: false }, Action::Look { lenient: true }) => None,
        // The file is there as soon as the open has returned anywhere.
        (Action::Create { .. }, _) => {
            let is_early = |call: &&CallRef| {
                !earlier
                    .calls
                    .iter()
                    .any(|&open| clocks.precedes(open, **call))
            };
            let call = *later.calls.iter().find(is_early)?;
            let elsewhere = earlier.calls.iter().find(|open| open.rank != call.rank);
            Some([call, *elsewhere.unwrap_or(&earlier.calls[0])])
        }
        _ => unordered(clocks, &earlier.calls, &later.calls),
    }
}

fn review_pair(m: &Machine, clocks: &Clocks, earlier: &NameEvent, later: &NameEvent) -> Result<()> {
    let deletes = later.action == Action::Delete;
    if deletes && later.open.is_some() && later.open == earlier.open {
        // The close of an open with `MPI_MODE_DELETE_ON_CLOSE`.
        return Ok(());
    }
    if let Some(open) = earlier.open.filter(|_| earlier.action != Action::Delete) {
        if deletes {
            return match while_open(m, clocks, open, later) {
                Some(calls) => m.refuse_at(
                    &calls,
                    rules::FILE_NAME_RACE,
                    "the file is deleted while it may still be open",
                ),
                None => Ok(()),
            };
        }
        let is_unique = |open: usize| m.files().opens[open].has(MODE_UNIQUE_OPEN);
        if later
            .open
            .is_some_and(|second| is_unique(open) || is_unique(second))
            && !m.is_dropped(rules::FILE_UNIQUE)
            && let Some(calls) = while_open(m, clocks, open, later)
        {
            return m.refuse_at(
                &calls,
                rules::FILE_UNIQUE,
                "the file is opened while it may still be open",
            );
        }
    }
    match contest(clocks, earlier, later) {
        Some(calls) => m.refuse_at(
            &calls,
            rules::FILE_NAME_RACE,
            format!(
                "whether {:?} exists here depends on which call comes first",
                later.name
            ),
        ),
        None => Ok(()),
    }
}

pub(super) fn review(m: &Machine, clocks: &Clocks) -> Result<()> {
    let events = &m.files().name_events;
    for (index, later) in events.iter().enumerate() {
        for earlier in events[..index]
            .iter()
            .filter(|earlier| earlier.name == later.name)
        {
            review_pair(m, clocks, earlier, later)?;
        }
    }
    Ok(())
}
