//! Alltoall with one element in each block, and alltoallv.

use crate::{Process, Stuck};

pub(super) const ALLTOALL: &str = "ranks 3
int send[size] = [10 * rank + j for j in 0..size]
int recv[size] = -1
a: MPI_Alltoall(send, 1, MPI_INT, recv, 1, MPI_INT, MPI_COMM_WORLD)";

/// The first and the last rank exchange nothing.
pub(super) const SPARSE: &str = "ranks 3
counts = [min(rank, j) > 0 || max(rank, j) < size - 1 for j in 0..size]
displs = [j for j in 0..size]
int send[size] = [10 * rank + j for j in 0..size]
int recv[size] = -1
a: MPI_Alltoallv(send, counts, displs, MPI_INT, recv, counts, displs, MPI_INT, MPI_COMM_WORLD)";

pub(super) fn linear(p: &mut Process, send: &[i32], recv: &mut [i32]) -> Result<(), Stuck> {
    for to in 0..p.size() {
        p.send(to, &send[to..=to]);
    }
    for (from, block) in recv.iter_mut().enumerate() {
        *block = p.recv(from)?[0];
    }
    Ok(())
}

pub(super) fn receive_first(p: &mut Process, send: &[i32], recv: &mut [i32]) -> Result<(), Stuck> {
    recv[p.rank()] = send[p.rank()];
    for distance in 1..p.size() {
        let to = (p.rank() + distance) % p.size();
        let from = (p.rank() + p.size() - distance) % p.size();
        recv[from] = p.recv(from)?[0];
        p.send(to, &send[to..=to]);
    }
    Ok(())
}

pub(super) fn pairwise(p: &mut Process, send: &[i32], recv: &mut [i32]) -> Result<(), Stuck> {
    recv[p.rank()] = send[p.rank()];
    for distance in 1..p.size() {
        let to = (p.rank() + distance) % p.size();
        let from = (p.rank() + p.size() - distance) % p.size();
        p.send(to, &send[to..=to]);
        recv[from] = p.recv(from)?[0];
    }
    Ok(())
}

/// Block `k` of the rotated buffer has to travel `k` ranks, one binary digit at a time.
pub(super) fn bruck<const REVERSES: bool>(
    p: &mut Process,
    send: &[i32],
    recv: &mut [i32],
) -> Result<(), Stuck> {
    let rank = p.rank();
    let size = p.size();
    let mut blocks: Vec<i32> = (0..size).map(|k| send[(rank + k) % size]).collect();
    for digit in (0..)
        .map(|power| 1 << power)
        .take_while(|&digit| digit < size)
    {
        let moving: Vec<usize> = (0..size).filter(|k| k & digit != 0).collect();
        p.send(
            (rank + digit) % size,
            &moving.iter().map(|&k| blocks[k]).collect::<Vec<_>>(),
        );
        let arrived = p.recv((rank + size - digit) % size)?;
        for (k, block) in moving.into_iter().zip(arrived) {
            blocks[k] = block;
        }
    }
    for (k, block) in blocks.into_iter().enumerate() {
        let origin = if REVERSES { rank + size - k } else { rank + k };
        recv[origin % size] = block;
    }
    Ok(())
}

pub(super) fn skip_empty(p: &mut Process, send: &[i32], recv: &mut [i32]) -> Result<(), Stuck> {
    let blocks = |counts, displs| {
        p.argument(displs)
            .into_iter()
            .zip(p.argument(counts))
            .map(|(start, count)| start..start + count)
    };
    let sent = blocks("sendcounts", "sdispls");
    let received = blocks("recvcounts", "rdispls");
    for (to, block) in sent.enumerate().filter(|(_, block)| !block.is_empty()) {
        p.send(to, &send[block]);
    }
    for (from, block) in received.enumerate().filter(|(_, block)| !block.is_empty()) {
        recv[block].copy_from_slice(&p.recv(from)?);
    }
    Ok(())
}
