//! Checks an algorithm of your own: `cargo run -p mpiref-algorithms --example ring_allgather`.

use mpiref_algorithms::{Algorithm, Process, Search, Stuck, explore};

/// In each step, every rank passes on the block that it got last.
fn ring(p: &mut Process, send: &[i32], recv: &mut [i32]) -> Result<(), Stuck> {
    let rank = p.rank();
    let size = p.size();
    recv[rank] = send[0];
    for step in 0..size - 1 {
        let block = (rank + size - step) % size;
        p.send((rank + 1) % size, &[recv[block]]);
        recv[(block + size - 1) % size] = p.recv((rank + size - 1) % size)?[0];
    }
    Ok(())
}

const RING: Algorithm = Algorithm {
    name: "allgather-ring",
    about: "Passes blocks round a ring",
    scenario: "ranks 3
        int send[1] = 10 + rank
        int recv[size]
        a: MPI_Allgather(send, 1, MPI_INT, recv, 1, MPI_INT, MPI_COMM_WORLD)",
    run: ring,
};

fn main() -> Result<(), String> {
    for (ranks, search) in [
        (3, Search::Exhaustive),
        (
            8,
            Search::Sampled {
                seed: 1,
                schedules: 200,
            },
        ),
    ] {
        let report = explore(&RING, ranks, search)?;
        if let Some(fault) = report.fault {
            return Err(fault.message);
        }
        println!(
            "{ranks} ranks, {} executions: rank 0 always waited for {:?}",
            report.executions, report.rounds[0][0].always_waited
        );
    }
    Ok(())
}

#[test]
fn the_ring_is_an_allgather() {
    main().unwrap();
}
