//! What a process can know of a file only by hearing of the counts that others have passed to
//! ordered accesses (14.4.4.2). An ordered access itself may return without having heard. A later
//! call whose result depends on those counts must wait for them.

use crate::machine::{Machine, Seat};
use crate::standard::rules;

/// The ordered accesses on which the state of a handle rests.
#[derive(Clone, Copy, Default)]
pub(super) struct Hearsay {
    /// That on which the place of the shared pointer in the file rests.
    pub pointer: Option<Seat>,
    /// That on which the displacement of the view rests.
    pub displacement: Option<Seat>,
    /// The process's latest ordered write, with the byte at which the lowest rank's part began.
    pub write: Option<(Seat, u64)>,
}

/// The result of the current call depends on the counts of all in an ordered access.
pub(super) fn wait_for_counts(m: &mut Machine, ordered: Option<Seat>) {
    if let Some(seat) = ordered.filter(|seat| m.comms.group(seat.comm).len() > 1) {
        m.must_wait(m.everyone(seat), rules::POINTER_ORDERED);
    }
}

/// It depends on those of the lower ranks.
pub(super) fn wait_for_lower_counts(m: &mut Machine, seat: Seat) {
    m.must_wait_for_lower(seat, rules::POINTER_ORDERED);
}
