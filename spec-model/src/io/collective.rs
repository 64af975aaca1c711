//! What the collective calls on a file share that move no buffer. Each has its effect as soon as a
//! process enters it, and may then wait for the group.

use crate::machine::args::Hints;
use crate::machine::{Flow, Joining, Machine, Result, Seat};
use crate::program::Arg;
use crate::standard::rules;

/// The reserved hints that section 14.2.8.1 marks SAME.
const SAME_HINTS: [&str; 13] = [
    "collective_buffering",
    "cb_block_size",
    "cb_buffer_size",
    "cb_nodes",
    "chunked",
    "chunked_item",
    "chunked_size",
    "file_perm",
    "io_node_list",
    "nb_proc",
    "num_io_nodes",
    "striping_factor",
    "striping_unit",
];

/// Such a hint has one value at all processes of a call, or none gives it.
pub(super) fn with_same_hints(mut part: Joining<()>, hints: Hints) -> Joining<()> {
    if hints.is_empty() {
        return part.omitting_rest();
    }
    for name in SAME_HINTS {
        // Blanks around a number, a truth value or the entries of a list mean nothing (chapter 10).
        let value = match hints.iter().rfind(|(key, _)| key == name) {
            Some((_, value)) => Arg::Text(
                value
                    .split(',')
                    .map(str::trim)
                    .collect::<Vec<_>>()
                    .join(","),
            ),
            None => Arg::Null,
        };
        part = part.same(rules::FILE_SAME_HINTS, name, value);
    }
    part
}

/// Enters the next collective call on a handle.
pub(super) fn join(m: &mut Machine, handle: usize, part: Joining<()>) -> Result<Seat> {
    m.enter(m.files().handles[handle].comm, part.fleeting())
}

/// Lets the call wait for the group.
pub(super) fn leave(m: &mut Machine, seat: Seat) -> Result<Flow> {
    m.mention(rules::SYNC_MAY);
    Ok(Flow::blocking([m.begin_seat(seat, rules::SYNC_MAY)]))
}
