//! Section 7.4.4: the hints of a communicator.

use crate::machine::args::*;
use crate::machine::{Flow, Joining, Machine, Result, STRICT_ORDER};
use crate::program::Arg;
use crate::standard::rules;

/// The hints that are true or false, and false unless they are given.
const ASSERTIONS: [&str; 5] = [
    "mpi_assert_no_any_tag",
    "mpi_assert_no_any_source",
    "mpi_assert_exact_length",
    "mpi_assert_allow_overtaking",
    STRICT_ORDER,
];

/// Whether some hints promise a strict order of persistent collectives.
pub(super) fn promises_order(hints: Hints) -> bool {
    let last = hints.iter().rfind(|(key, _)| key == STRICT_ORDER);
    last.is_some_and(|(_, value)| value.trim() == "true")
}

/// That order is promised by a whole group, or by none of it.
pub(super) fn promising_alike<T>(part: Joining<T>, promises: bool) -> Joining<T> {
    part.same(
        rules::COMM_ASSERTION,
        STRICT_ORDER,
        Arg::Text(promises.to_string()),
    )
}

/// 7.4.4: changes the hints that `info` names, and keeps the others. The call is collective.
pub(crate) fn comm_set_info(m: &mut Machine, a: MPI_Comm_set_info) -> Result<Flow> {
    m.cite(rules::COMM_INFO);
    let comm = m.comm(a.comm)?;
    m.comms.set_hints(comm, a.info);
    let promises = m.comms.asserts(comm, STRICT_ORDER);
    m.collective(comm, promising_alike(Joining::idle(), promises))
}

/// 7.4.4: the hints that the library uses. It may have ignored any, and added its own.
pub(crate) fn comm_get_info(m: &mut Machine, a: MPI_Comm_get_info) -> Result<Flow> {
    m.cite(rules::COMM_INFO);
    let comm = m.comm(a.comm)?;
    let mut ours = vec![("mpi_memory_alloc_kinds".into(), "mpi,system".into())];
    for key in ASSERTIONS {
        ours.push((key.into(), m.comms.asserts(comm, key).to_string()));
    }
    m.put_info(a.info_used, m.open_info(&ours));
    Ok(Flow::done())
}
