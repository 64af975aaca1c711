//! The built-in algorithms. Each broken one is a correct one with a slip that people make.

mod allreduce;
mod alltoall;
mod trees;

use crate::{Algorithm, Run};

const fn algorithm(
    name: &'static str,
    about: &'static str,
    scenario: &'static str,
    run: Run,
) -> Algorithm {
    Algorithm {
        name,
        about,
        scenario,
        run,
    }
}

/// Those that the model has to accept.
pub fn correct() -> Vec<Algorithm> {
    vec![
        algorithm(
            "alltoall-linear",
            "Sends everything, then receives everything",
            alltoall::ALLTOALL,
            alltoall::linear,
        ),
        algorithm(
            "alltoall-pairwise",
            "One exchange at a time, at growing distances",
            alltoall::ALLTOALL,
            alltoall::pairwise,
        ),
        algorithm(
            "alltoall-bruck",
            "Forwards blocks in log(size) steps",
            alltoall::ALLTOALL,
            alltoall::bruck::<true>,
        ),
        algorithm(
            "alltoallv-skip-empty",
            "Linear, with no message for an empty block",
            alltoall::SPARSE,
            alltoall::skip_empty,
        ),
        algorithm(
            "bcast-binomial",
            "A binomial tree from the last rank",
            trees::BCAST,
            trees::binomial,
        ),
        algorithm(
            "allreduce-doubling",
            "Recursive doubling, with a noncommutative operation",
            allreduce::ORDERED,
            allreduce::doubling::<true>,
        ),
        algorithm(
            "barrier-dissemination",
            "Signals at distances 1, 2, 4 and so on",
            trees::BARRIER,
            trees::dissemination::<true>,
        ),
        algorithm(
            "allreduce-onesided",
            "Puts and flags, started twice, with two slots in turn",
            allreduce::PERSISTENT,
            allreduce::one_sided::<2>,
        ),
    ]
}

/// Those that the model has to reject, at 3 ranks if not at 2.
pub fn broken() -> Vec<Algorithm> {
    vec![
        algorithm(
            "allreduce-onesided-unsafe",
            "The second round reuses the slot of the first",
            allreduce::PERSISTENT,
            allreduce::one_sided::<1>,
        ),
        algorithm(
            "allreduce-doubling-unordered",
            "Always takes its own value as the left operand",
            allreduce::ORDERED,
            allreduce::doubling::<false>,
        ),
        algorithm(
            "alltoall-bruck-unreversed",
            "Rotates the blocks the wrong way at the end",
            alltoall::ALLTOALL,
            alltoall::bruck::<false>,
        ),
        algorithm(
            "alltoall-receive-first",
            "Receives before it sends",
            alltoall::ALLTOALL,
            alltoall::receive_first,
        ),
        algorithm(
            "barrier-dissemination-short",
            "Rounds the number of steps down",
            trees::BARRIER,
            trees::dissemination::<false>,
        ),
    ]
}
