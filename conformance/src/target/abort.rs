//! Which rank aborted a job. The launcher kills that rank with all the others, so only the
//! library's message tells.

/// The lowest rank of `MPI_COMM_WORLD` that `output` says has aborted.
pub(super) fn rank(output: &str) -> Option<u32> {
    let named = output
        .lines()
        .filter_map(|line| mpich(line).or(open_mpi(line)));
    named.filter_map(|number| number.parse().ok()).min()
}

/// From `MPID_Abort`, where a node is a rank of the world.
fn mpich(line: &str) -> Option<&str> {
    let (_, rest) = line.split_once("Abort(")?.1.split_once(") on node ")?;
    rest.split([' ', ':']).next()
}

/// From `help-mpi-api.txt`, which gives the rank in the communicator of the call.
fn open_mpi(line: &str) -> Option<&str> {
    line.strip_prefix("MPI_ABORT was invoked on rank ")?
        .strip_suffix(" in communicator MPI_COMM_WORLD")
}

#[cfg(test)]
mod tests {
    use super::rank;

    #[test]
    fn only_a_rank_of_the_world_is_taken() {
        let two = "Abort(1) on node 12 (rank 0 in comm 8): no\nAbort(1) on node 3: no";
        assert_eq!(rank(two), Some(3));
        let open_mpi = "MPI_ABORT was invoked on rank 2 in communicator";
        assert_eq!(rank(&format!("--\n{open_mpi} MPI_COMM_WORLD\n")), Some(2));
        assert_eq!(rank(&format!("{open_mpi} MPI_COMM_SELF")), None);
        assert_eq!(rank("Abort(1): no"), None);
    }
}
