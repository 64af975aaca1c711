//! The settings of MPICH and its relatives.

use super::{Forced, Role, SEGMENT, Tuning, forms_of, is_collective};
use mpiref_spec_model::procedures::Procedure;
use mpiref_worker::protocol::Variable;

const TWO_NODES: (&str, &str) = ("MPIR_CVAR_ODD_EVEN_CLIQUES", "1");
/// With this, the library itself sees to each algorithm's preconditions.
const FALLBACK: (&str, &str) = ("MPIR_CVAR_COLLECTIVE_FALLBACK", "silent");

/// Ways to lay one host out as several nodes.
const NODES: [&[(&str, &str)]; 4] = [
    &[TWO_NODES],
    &[("MPIR_CVAR_NUM_CLIQUES", "3")],
    &[
        ("MPIR_CVAR_CLIQUES_BY_BLOCK", "1"),
        ("MPIR_CVAR_NUM_CLIQUES", "2"),
    ],
    &[("MPIR_CVAR_NOLOCAL", "1")],
];

const TREE: &[Tuning] = &[
    &[
        ("TREE_KVAL", "3"),
        ("TREE_TYPE", "knomial_1"),
        ("TREE_BUFFER_PER_CHILD", "1"),
    ],
    &[
        ("TREE_TYPE", "knomial_2"),
        ("TREE_PIPELINE_CHUNK_SIZE", SEGMENT),
    ],
];
const RECEXCH: &[Tuning] = &[&[("RECEXCH_KVAL", "3"), ("RECEXCH_SINGLE_PHASE_RECV", "1")]];
const BRUCKS: &[Tuning] = &[&[("BRUCKS_KVAL", "3"), ("BRUCKS_BUFFER_PER_NBR", "1")]];

/// The parameters that an algorithm reads, as `src/mpi/coll/coll_algorithms.txt` lists them. Each
/// variable's name starts with that of the collective.
fn tunings(collective: &str, algorithm: &str) -> &'static [Tuning] {
    let algorithm = algorithm.trim_start_matches("gentran_");
    match (collective, algorithm.trim_start_matches("tsp_")) {
        ("BCAST", "tree") => &[
            &[("TREE_KVAL", "3"), ("TREE_TYPE", "knomial_1")],
            &[("TREE_TYPE", "knomial_2")],
        ],
        (_, "tree" | "pipelined_tree") => TREE,
        ("IBCAST" | "IREDUCE", "ring") => &[&[("RING_CHUNK_SIZE", SEGMENT)]],
        (_, "k_dissemination") => &[&[("DISSEM_KVAL", "3")]],
        (_, "k_brucks") | ("IALLGATHER" | "IALLGATHERV" | "IALLTOALL", "brucks") => BRUCKS,
        (_, "scatterv_recexch_allgatherv") => {
            &[&[("SCATTERV_KVAL", "3"), ("ALLGATHERV_RECEXCH_KVAL", "3")]]
        }
        (_, "scatterv_ring_allgatherv") => &[&[("SCATTERV_KVAL", "3")]],
        (_, "recursive_multiplying") => &[&[("RECURSIVE_MULTIPLYING_KVAL", "3")]],
        (
            _,
            "recexch"
            | "recexch_doubling"
            | "recexch_halving"
            | "recexch_single_buffer"
            | "recexch_multiple_buffer"
            | "recexch_reduce_scatter_recexch_allgatherv"
            | "k_reduce_scatter_allgather",
        ) => RECEXCH,
        ("IALLTOALL" | "IALLTOALLV", "scattered") => &[&[
            ("SCATTERED_BATCH_SIZE", "1"),
            ("SCATTERED_OUTSTANDING_TASKS", "2"),
        ]],
        ("BCAST" | "REDUCE", "release_gather") => &[&[
            ("INTRANODE_TREE_KVAL", "2"),
            ("INTRANODE_TREE_TYPE", "knomial_1"),
        ]],
        _ => &[],
    }
}

/// The limits at which an algorithm changes its ways or chooses another, lowered to where a few
/// elements and ranks pass them. Any value is valid. Their names start with `MPIR_CVAR_` alone.
fn thresholds(collective: &str, algorithm: &str) -> Tuning {
    let algorithm = algorithm.trim_start_matches("sched_");
    match (
        collective.strip_prefix('I').unwrap_or(collective),
        algorithm,
    ) {
        ("BCAST", "smp") => &[
            ("BCAST_MIN_PROCS", "2"),
            ("BCAST_SHORT_MSG_SIZE", "24"),
            ("BCAST_LONG_MSG_SIZE", "200"),
        ],
        ("ALLGATHERV", "ring") => &[("ALLGATHERV_PIPELINE_MSG_SIZE", SEGMENT)],
        ("GATHERV", "linear" | "tsp_linear") => &[("GATHERV_INTER_SSEND_MIN_PROCS", "2")],
        (
            "ALLTOALL" | "ALLTOALLV" | "ALLTOALLW",
            "scattered" | "blocked" | "tsp_blocked" | "permuted_sendrecv",
        ) => &[("ALLTOALL_THROTTLE", "2")],
        _ => &[],
    }
}

/// The values that a description lists as `name - meaning`. Before 4.1 its lines run together.
fn listed_values(description: &str) -> Vec<&str> {
    const LINE_ENDS: [&str; 9] = [
        "\n",
        ")",
        "algorithm",
        "Algorithm",
        "Tree",
        "Ring",
        "Allgather",
        "collectives",
        "primitives",
    ];
    /// No line ends in a word that is known before these. The one that ends in `algorithms` is
    /// followed by a name of the first kind.
    const NAME_STARTS: [&str; 4] = ["sched_", "tsp_", "gentran_", "mpir"];
    fn last_name(before: &str) -> &str {
        let word = before.trim_end().rsplit(' ').next().unwrap_or_default();
        let starts = NAME_STARTS.iter().filter_map(|start| word.find(start));
        let ends = LINE_ENDS
            .iter()
            .filter_map(|end| Some(word.rfind(end)? + end.len()));
        &word[starts.min().or(ends.max()).unwrap_or(0)..]
    }
    let mut pieces: Vec<_> = description.split(" - ").collect();
    pieces.pop();
    pieces.into_iter().map(last_name).collect()
}

/// The numbers that start the lines of a description, but for the 0 that chooses nothing.
fn listed_numbers(description: &str) -> impl Iterator<Item = char> {
    let is_listed = |digit: &char| description.contains(&format!("{digit} "));
    ('1'..='9').take_while(is_listed)
}

fn label(name: &str, value: &str) -> String {
    format!("{}={value}", name.trim_start_matches("MPIR_CVAR_"))
}

fn has(variables: &[Variable], name: &str) -> bool {
    variables.iter().any(|variable| variable.name == name)
}

/// `middle` is such as `BCAST_INTRA` or `BCAST_POSIX_INTRA`.
fn algorithms(variables: &[Variable], variable: &Variable, middle: &str) -> Vec<Forced> {
    let Some((collective, kind)) = middle.rsplit_once('_') else {
        return Vec::new();
    };
    let in_device = collective.strip_suffix("_POSIX");
    // The device hands these two to the network module, which never looks at the variable.
    if let Some("IBCAST" | "IREDUCE") = in_device {
        return Vec::new();
    }
    let collective = in_device.unwrap_or(collective);
    // The rest choose nothing, or need a GPU.
    let is_algorithm =
        |value: &&str| !["auto", "sched_auto", "mpir", "ccl", "ipc_read"].contains(value);
    let mut all = Vec::new();
    for value in listed_values(&variable.description)
        .into_iter()
        .filter(is_algorithm)
    {
        let mut environment = vec![(&*variable.name, value), FALLBACK];
        environment.push(match in_device {
            // Otherwise the first calls on each communicator fall back.
            Some(_) => ("MPIR_CVAR_POSIX_NUM_COLLS_THRESHOLD", "0"),
            None => ("MPIR_CVAR_DEVICE_COLLECTIVES", "none"),
        });
        // A scan goes by nodes only if those have consecutive ranks.
        let nodes = NODES[if collective.ends_with("SCAN") { 2 } else { 0 }];
        environment.extend(nodes.iter().filter(|_| value.contains("smp")));
        let name = label(&variable.name, value);
        let mut forced = Forced::new(name, &environment, forms_of(collective));
        if in_device.is_some() {
            forced.role = Role::Apart;
        } else if value.contains("smp") {
            forced.role = Role::InLayout(label(nodes[0].0, nodes[0].1));
        }
        forced.needs.inter_communicator = kind == "INTER";
        // Its source asks for these, which the fallback does not see to.
        forced.needs.equal_counts = value.ends_with("noncommutative");
        forced.needs.power_of_two = (collective, value) == ("REDUCE_SCATTER", "noncommutative");
        let parameter = |end: &str| {
            Some(format!("MPIR_CVAR_{collective}_{end}")).filter(|name| has(variables, name))
        };
        if !value.starts_with("sched_") {
            let tunings = tunings(collective, value).iter();
            all.extend(tunings.filter_map(|tuning| forced.tuned(tuning, parameter)));
        }
        let threshold =
            |end: &str| Some(format!("MPIR_CVAR_{end}")).filter(|name| has(variables, name));
        all.extend(
            forced
                .tuned(thresholds(collective, value), threshold)
                .filter(|_| kind == "INTRA"),
        );
        all.push(forced);
    }
    all
}

/// The ways to join the network's collective to that of shared memory. Each needs several nodes
/// with consecutive ranks, but for the one that is shared memory alone.
fn compositions(variable: &Variable, collective: &str) -> Vec<Forced> {
    let composition = |number: char| {
        let number = number.to_string();
        let mut environment = vec![(&*variable.name, &*number), FALLBACK];
        if (collective, &*number) != ("ALLREDUCE", "3") {
            environment.extend(NODES[2]);
        }
        let name = label(&variable.name, &number);
        Forced {
            role: Role::Apart,
            ..Forced::new(name, &environment, forms_of(collective))
        }
    };
    listed_numbers(&variable.description)
        .map(composition)
        .collect()
}

pub(super) fn settings(variables: &[Variable]) -> Vec<Forced> {
    let mut all = Vec::new();
    for set in NODES {
        if set.iter().all(|(name, _)| has(variables, name)) {
            all.push(Forced {
                role: Role::Layout,
                ..Forced::new(label(set[0].0, set[0].1), set, is_collective)
            });
        }
    }
    // A group agrees on its communicator by an allreduce of its own, which is otherwise short.
    let short = ("MPIR_CVAR_ALLREDUCE_SHORT_MSG_SIZE", "24");
    if has(variables, short.0) {
        let by_group = |it: &Procedure| it.name == "MPI_Comm_create_group";
        all.push(Forced::new(label(short.0, short.1), &[short], by_group));
    }
    if !has(variables, FALLBACK.0) {
        return all;
    }
    for variable in variables {
        let rest = variable.name.trim_start_matches("MPIR_CVAR_");
        if let Some(middle) = rest.strip_suffix("_ALGORITHM") {
            all.extend(algorithms(variables, variable, middle));
        } else if let Some(collective) = rest.strip_suffix("_COMPOSITION") {
            all.extend(compositions(variable, collective));
        }
    }
    all
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_values_with_or_without_line_ends() {
        let lines = [
            "Pick an algorithm",
            "auto - Ours (or a file's)",
            "nb   - The other algorithm",
            "smp - Two levels, with sched-based algorithms",
            "tsp_ring - A Ring",
            "mpir - The other collectives",
            "release_gather - Shared memory",
        ];
        for separator in ["\n", ""] {
            assert_eq!(
                listed_values(&lines.join(separator)),
                ["auto", "nb", "smp", "tsp_ring", "mpir", "release_gather"]
            );
        }
    }

    #[test]
    fn finds_the_numbers_of_compositions() {
        let lines = [
            "Pick one",
            "0 Ours",
            "1 Both, from rank 0 on",
            "2 The network",
        ];
        for separator in ["\n", ""] {
            let numbers: String = listed_numbers(&lines.join(separator)).collect();
            assert_eq!(numbers, "12");
        }
    }
}
