//! Section 7.4.4: the hints of a communicator.

use crate::machine::args::*;
use crate::machine::{Flow, Joining, Machine, Result, STRICT_ORDER};
use crate::program::Arg;
use crate::program::allowed::Allowed;
use crate::standard::rules;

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
    m.comm(a.comm)?;
    Ok(Flow::values([Allowed::Any]))
}
