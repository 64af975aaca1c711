//! Sections 7.4.1 and 7.6.1: what a process can ask of a communicator on its own.

use super::groups::likeness;
use crate::machine::args::*;
use crate::machine::{Flow, Machine, Result};
use crate::program::allowed::Allowed;
use crate::standard::constants::{CONGRUENT, IDENT, SIMILAR, UNEQUAL};
use crate::standard::rules;

/// 7.4.1: the size of the local group.
pub(crate) fn comm_size(m: &mut Machine, a: MPI_Comm_size) -> Result<Flow> {
    m.cite(rules::COMM_QUERY);
    let comm = m.comm(a.comm)?;
    Ok(Flow::values([Allowed::index(m.comms.group(comm).len())]))
}

/// 7.4.1: the caller's rank in the local group.
pub(crate) fn comm_rank(m: &mut Machine, a: MPI_Comm_rank) -> Result<Flow> {
    m.cite(rules::COMM_QUERY);
    let comm = m.comm(a.comm)?;
    Ok(Flow::values([Allowed::index(m.comms.rank(comm))]))
}

/// 7.4.1: identical if they are one communicator, congruent if their groups are identical, similar
/// if those differ only in order. The remote groups count too (7.6.1).
pub(crate) fn comm_compare(m: &mut Machine, a: MPI_Comm_compare) -> Result<Flow> {
    m.cite(rules::COMM_QUERY);
    let first = m.comm(a.comm1)?;
    let second = m.comm(a.comm2)?;
    let local = likeness(m.comms.group(first), m.comms.group(second));
    let remote = likeness(m.comms.remote(first), m.comms.remote(second));
    let result = match (local, remote) {
        _ if first.context == second.context => IDENT,
        (IDENT, IDENT) => CONGRUENT,
        (UNEQUAL, _) | (_, UNEQUAL) => UNEQUAL,
        _ => SIMILAR,
    };
    Ok(Flow::values([Allowed::Int(result)]))
}

/// 7.3.2: the local group.
pub(crate) fn comm_group(m: &mut Machine, a: MPI_Comm_group) -> Result<Flow> {
    m.cite(rules::COMM_QUERY);
    let comm = m.comm(a.comm)?;
    m.put_group(a.group, m.comms.group(comm).to_vec())?;
    Ok(Flow::done())
}

/// 7.6.1: whether it is an inter-communicator.
pub(crate) fn comm_test_inter(m: &mut Machine, a: MPI_Comm_test_inter) -> Result<Flow> {
    m.cite(rules::COMM_QUERY);
    let comm = m.comm(a.comm)?;
    Ok(Flow::values([Allowed::flag(m.comms.is_inter(comm))]))
}

/// 7.6.1: the size of an inter-communicator's remote group.
pub(crate) fn comm_remote_size(m: &mut Machine, a: MPI_Comm_remote_size) -> Result<Flow> {
    m.cite(rules::COMM_QUERY);
    let comm = m.inter_comm(a.comm)?;
    Ok(Flow::values([Allowed::index(m.comms.remote(comm).len())]))
}

/// 7.6.1: an inter-communicator's remote group.
pub(crate) fn comm_remote_group(m: &mut Machine, a: MPI_Comm_remote_group) -> Result<Flow> {
    m.cite(rules::COMM_QUERY);
    let comm = m.inter_comm(a.comm)?;
    m.put_group(a.group, m.comms.remote(comm).to_vec())?;
    Ok(Flow::done())
}
