//! Ranks that do the same thing at different times.
//!
//! A rank that waits for its turn is blocked in a receive, so it drives whatever is pending while
//! the others are ahead of it. And a call that has to be local hangs the program if it is not.

use super::script::{Script, say};
use crate::generate::features::{self, Turns};

/// No step uses these tags.
const TURN_TAG: u32 = 999;
pub(super) const UNUSED_TAG: u32 = 998;

/// The active ranks in the order of their turns, or none if the step takes no turns.
pub(super) fn order(s: &mut Script) -> Vec<usize> {
    let has_several = s.active_ranks().nth(1).is_some();
    let turns = s.pick_if(|_: Turns| has_several);
    if turns == Turns::None {
        return Vec::new();
    }
    let mut order: Vec<_> = s.active_ranks().collect();
    match turns {
        Turns::Down => order.reverse(),
        Turns::Shuffled => s.shuffle(36, &mut order),
        _ => {}
    }
    order
}

/// Writes statements that are local, in turns if the step asks for that.
pub(super) fn in_turns<T>(s: &mut Script, body: impl FnOnce(&mut Script) -> T) -> T {
    let order = order(s);
    // What came with the turn may take a library several polls to act on.
    let lingers = order.last().filter(|_| s.has(features::POLLS)).copied();
    relay(s, &order, |s| {
        s.only(|rank| Some(rank) == lingers, poll);
        body(s)
    })
}

/// Each rank of `order` begins `body` when the one before it has finished.
pub(super) fn relay<T>(s: &mut Script, order: &[usize], body: impl FnOnce(&mut Script) -> T) -> T {
    let hand_over = |s: &mut Script, procedure: &str, distance: isize| {
        let other = |rank: usize| {
            let place = order.iter().position(|&member| member == rank)?;
            order.get(place.checked_add_signed(distance)?).copied()
        };
        s.only(
            |rank| other(rank).is_some(),
            |s| {
                let peer = s.each(|rank| other(rank).unwrap_or(rank));
                say!(
                    s,
                    "{procedure}(NULL, 0, MPI_INT, {peer}, {TURN_TAG}, MPI_COMM_WORLD)"
                );
            },
        );
    };
    hand_over(s, "MPI_Recv", -1);
    let result = body(s);
    hand_over(s, "MPI_Send", 1);
    result
}

/// Drives the library, and finds nothing.
pub(super) fn poll(s: &mut Script) {
    say!(
        s,
        "for k in 0..3 {{ once MPI_Iprobe(0, {UNUSED_TAG}, MPI_COMM_WORLD) }}"
    );
}
