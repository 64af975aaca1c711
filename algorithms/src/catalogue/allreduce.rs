//! Allreduce, by messages and by one-sided access.

use crate::{Process, Stuck};

pub(super) const ORDERED: &str = "ranks 3
op = MPI_Op_create(digits, 0)
int send[1] = rank + 1
int recv[1]
a: MPI_Allreduce(send, recv, 1, MPI_INT, op, MPI_COMM_WORLD)";

pub(super) const PERSISTENT: &str = "ranks 3
int send[1]
int recv[1]
request = MPI_Allreduce_init(send, recv, 1, MPI_INT, MPI_SUM, MPI_COMM_WORLD, MPI_INFO_NULL)
for round in 0..2 {
    send[0] = (rank + 1) * (round == 0 ? 1 : 100)
    a: MPI_Start(request)
    MPI_Wait(request)
}";

/// Ranks beyond a power of two first fold into their neighbors, which keeps the order of ranks.
pub(super) fn doubling<const KEEPS_ORDER: bool>(
    p: &mut Process,
    send: &[i32],
    recv: &mut [i32],
) -> Result<(), Stuck> {
    let rank = p.rank();
    let power = 1 << p.size().ilog2();
    let spare = p.size() - power;
    let mut value = send.to_vec();
    if rank < 2 * spare && rank.is_multiple_of(2) {
        p.send(rank + 1, send);
        recv.copy_from_slice(&p.recv(rank + 1)?);
        return Ok(());
    }
    if rank < 2 * spare {
        let lower = p.recv(rank - 1)?;
        value = p.combine(&lower, &value);
    }
    let place = if rank < 2 * spare {
        rank / 2
    } else {
        rank - spare
    };
    for other in (0..power.ilog2()).map(|digit| place ^ (1 << digit)) {
        let partner = if other < spare {
            2 * other + 1
        } else {
            other + spare
        };
        p.send(partner, &value);
        let theirs = p.recv(partner)?;
        value = if KEEPS_ORDER && partner < rank {
            p.combine(&theirs, &value)
        } else {
            p.combine(&value, &theirs)
        };
    }
    if rank < 2 * spare {
        p.send(rank - 1, &value);
    }
    recv.copy_from_slice(&value);
    Ok(())
}

/// Finishing a round shows that all have started it, and not that they have read their windows.
/// So the next round needs another slot; by the one after it, the first is free again.
pub(super) fn one_sided<const SLOTS: usize>(
    p: &mut Process,
    send: &[i32],
    recv: &mut [i32],
) -> Result<(), Stuck> {
    let rank = p.rank();
    let slot = p.round() % SLOTS;
    let others = (0..p.size()).filter(|&other| other != rank);
    for other in others.clone() {
        p.put(other, slot, send);
        p.signal(other);
    }
    let mut total = send.to_vec();
    for other in others {
        p.wait(other)?;
        let theirs = p.read(other, slot);
        total = p.combine(&total, &theirs);
    }
    recv.copy_from_slice(&total);
    Ok(())
}
