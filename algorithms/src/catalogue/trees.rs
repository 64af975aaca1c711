//! Broadcast and barrier, in log(size) steps.

use crate::{Process, Stuck};

pub(super) const BCAST: &str = "ranks 3
int recv[2] = [rank, 10 * rank]
a: MPI_Bcast(recv, 2, MPI_INT, size - 1, MPI_COMM_WORLD)";

pub(super) const BARRIER: &str = "ranks 3
a: MPI_Barrier(MPI_COMM_WORLD)";

/// Counted from the root, a rank's parent is the rank without its lowest binary digit.
pub(super) fn binomial(p: &mut Process, _: &[i32], data: &mut [i32]) -> Result<(), Stuck> {
    let root = p.argument("root")[0];
    let size = p.size();
    let place = (p.rank() + size - root) % size;
    let lowest = if place == 0 {
        size.next_power_of_two()
    } else {
        1 << place.trailing_zeros()
    };
    if place > 0 {
        data.copy_from_slice(&p.recv((place - lowest + root) % size)?);
    }
    for child in (0..lowest.ilog2())
        .rev()
        .map(|power| place + (1 << power))
        .filter(|&child| child < size)
    {
        p.send((child + root) % size, data);
    }
    Ok(())
}

pub(super) fn dissemination<const ROUNDS_UP: bool>(
    p: &mut Process,
    _: &[i32],
    _: &mut [i32],
) -> Result<(), Stuck> {
    let rank = p.rank();
    let size = p.size();
    let covered = if ROUNDS_UP {
        size.next_power_of_two()
    } else {
        size
    };
    for power in 0..covered.ilog2() {
        let distance = 1 << power;
        p.signal((rank + distance) % size);
        p.wait((rank + size - distance) % size)?;
    }
    Ok(())
}
