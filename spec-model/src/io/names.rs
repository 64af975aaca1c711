//! File names: which are allowed, and whether their creation and deletion are ordered with their
//! other uses (14.2.1, 14.2.3).

use crate::constants::MODE_UNIQUE_OPEN;
use crate::machine::{Machine, Result, Stop};
use crate::program::CallRef;
use crate::rules;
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

pub(super) fn review(m: &Machine, clocks: &Clocks) -> Result<()> {
    let events = &m.files.name_events;
    let all_before = |first: &[CallRef], second: &[CallRef]| {
        first
            .iter()
            .all(|&a| second.iter().all(|&b| clocks.precedes(a, b)))
    };
    let closes = |open: usize| {
        let handles = m.files.handles.iter().filter(|handle| handle.open == open);
        let closes: Vec<_> = handles
            .filter_map(|handle| handle.syncs.last().copied())
            .collect();
        closes
            .iter()
            .all(|&call| m.procedure_at(call).base == "MPI_File_close")
            .then_some(closes)
    };
    for (index, later) in events.iter().enumerate() {
        for earlier in events[..index]
            .iter()
            .filter(|earlier| earlier.name == later.name)
        {
            let calls = [later.calls[0], earlier.calls[0]];
            let is_unique = |event: &NameEvent| {
                event
                    .open
                    .is_some_and(|open| m.files.opens[open].has(MODE_UNIQUE_OPEN))
            };
            let closed_first =
                |open| closes(open).is_some_and(|closes| all_before(&closes, &later.calls));
            let deletes_itself = later.action == Action::Delete && later.open == earlier.open;
            if let Some(open) = earlier
                .open
                .filter(|_| earlier.action != Action::Delete && !deletes_itself)
            {
                if later.action == Action::Delete {
                    m.require_at(
                        closed_first(open),
                        &calls,
                        rules::FILE_NAME_RACE,
                        || "the file is deleted while it may still be open",
                    )?;
                } else if later.open.is_some() && (is_unique(earlier) || is_unique(later)) {
                    m.require_at(
                        closed_first(open),
                        &calls,
                        rules::FILE_UNIQUE,
                        || "the file is opened while it may still be open",
                    )?;
                }
                if later.action == Action::Delete {
                    continue;
                }
            }
            let ordered = match (earlier.action, later.action) {
                _ if deletes_itself && later.open.is_some() => true,
                _ if earlier.context.is_some() && earlier.context == later.context => true,
                (Action::Look { .. }, Action::Look { .. })
                | (Action::Create { exclusive: false }, Action::Look { lenient: true }) => true,
                // The file is there as soon as the open has returned anywhere.
                (Action::Create { .. }, _) => later
                    .calls
                    .iter()
                    .all(|&b| earlier.calls.iter().any(|&a| clocks.precedes(a, b))),
                _ => all_before(&earlier.calls, &later.calls),
            };
            m.require_at(ordered, &calls, rules::FILE_NAME_RACE, || {
                format!(
                    "whether {:?} exists here depends on which call comes first",
                    later.name
                )
            })?;
        }
    }
    Ok(())
}
