//! Sections 5.1.5 to 5.1.8: addresses, and the size and the bounds of a datatype.

use crate::machine::args::*;
use crate::machine::{Flow, Machine, Result};
use crate::program::address;
use crate::program::allowed::Allowed;
use crate::standard::rules;

/// 5.1.5: the address of a location.
pub(crate) fn get_address(m: &mut Machine, a: MPI_Get_address) -> Result<Flow> {
    m.cite(rules::TYPE_ADDRESS);
    match a.location.address() {
        Some(address) => Ok(Flow::values([Allowed::Int(address)])),
        None => m.refuse(rules::IN_PLACE_WHERE, "location cannot be MPI_IN_PLACE"),
    }
}

fn size(m: &mut Machine, datatype: DatatypeArg) -> Result<Flow> {
    m.cite(rules::TYPE_SIZE);
    let size = m.datatype(datatype)?.size;
    Ok(Flow::values([m.count_result(size)]))
}

/// 5.1.5: the bytes of all entries together, or `MPI_UNDEFINED` if the output cannot hold that.
pub(crate) fn type_size(m: &mut Machine, a: MPI_Type_size) -> Result<Flow> {
    size(m, a.datatype)
}

/// 16.4: the same, as an `MPI_Count`.
pub(crate) fn type_size_x(m: &mut Machine, a: MPI_Type_size_x) -> Result<Flow> {
    size(m, a.datatype)
}

/// A bound or a distance. It is open if `is_defined` is false, or if it depends on where variables
/// lie in memory.
fn distance(m: &Machine, bytes: i64, is_defined: bool) -> Allowed {
    if is_defined && bytes.abs() < address::REACH {
        Allowed::Int(bytes)
    } else {
        m.leaves_open(Allowed::Any, Allowed::Int(bytes))
    }
}

fn extent(m: &mut Machine, datatype: DatatypeArg) -> Result<Flow> {
    m.cite(rules::TYPE_EXTENT);
    let datatype = m.datatype(datatype)?;
    // The formula takes a minimum over the entries, so without any it gives no bound.
    let has_bounds = datatype.markers.or(datatype.span).is_some();
    Ok(Flow::values([
        distance(m, datatype.lb(), has_bounds),
        distance(m, datatype.extent(), true),
    ]))
}

/// 5.1.7: the lower bound and the extent, as section 5.1.6 defines them.
pub(crate) fn type_get_extent(m: &mut Machine, a: MPI_Type_get_extent) -> Result<Flow> {
    extent(m, a.datatype)
}

/// 16.4: the same, each as an `MPI_Count`.
pub(crate) fn type_get_extent_x(m: &mut Machine, a: MPI_Type_get_extent_x) -> Result<Flow> {
    extent(m, a.datatype)
}

fn true_extent(m: &mut Machine, datatype: DatatypeArg) -> Result<Flow> {
    m.cite(rules::TYPE_TRUE_EXTENT);
    let span = m.datatype(datatype)?.span;
    let (low, high) = span.unwrap_or_default();
    Ok(Flow::values(
        [low, high - low].map(|bytes| distance(m, bytes, span.is_some())),
    ))
}

/// 5.1.8: the bounds of the entries alone, without markers and without rounding.
pub(crate) fn type_get_true_extent(m: &mut Machine, a: MPI_Type_get_true_extent) -> Result<Flow> {
    true_extent(m, a.datatype)
}

/// 16.4: the same, each as an `MPI_Count`.
pub(crate) fn type_get_true_extent_x(
    m: &mut Machine,
    a: MPI_Type_get_true_extent_x,
) -> Result<Flow> {
    true_extent(m, a.datatype)
}
