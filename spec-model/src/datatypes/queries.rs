//! Sections 5.1.5 to 5.1.8: the size and the bounds of a datatype.

use crate::machine::args::*;
use crate::machine::{Flow, Machine, Result};
use crate::program::address;
use crate::program::allowed::Allowed;
use crate::standard::rules;

/// 5.1.5: the bytes of all entries together, or `MPI_UNDEFINED` if the output cannot hold that.
pub(crate) fn type_size(m: &mut Machine, a: MPI_Type_size) -> Result<Flow> {
    m.cite(rules::TYPE_SIZE);
    let size = m.datatype(a.datatype)?.size;
    Ok(Flow::values([m.count_result(size)]))
}

/// A bound or a distance, unless it depends on where variables lie in memory.
fn distance(bytes: i64) -> Allowed {
    if bytes.abs() < address::REACH {
        Allowed::Int(bytes)
    } else {
        Allowed::Any
    }
}

/// 5.1.7: the lower bound and the extent, as section 5.1.6 defines them.
pub(crate) fn type_get_extent(m: &mut Machine, a: MPI_Type_get_extent) -> Result<Flow> {
    m.cite(rules::TYPE_EXTENT);
    let datatype = m.datatype(a.datatype)?;
    // The formula takes a minimum over the entries, so without any it gives no bound.
    let lb = if datatype.markers.or(datatype.span).is_some() {
        distance(datatype.lb())
    } else {
        Allowed::Any
    };
    Ok(Flow::values([lb, distance(datatype.extent())]))
}

/// 5.1.8: the same of the entries alone, without markers and without rounding.
pub(crate) fn type_get_true_extent(m: &mut Machine, a: MPI_Type_get_true_extent) -> Result<Flow> {
    m.cite(rules::TYPE_TRUE_EXTENT);
    Ok(Flow::values(match m.datatype(a.datatype)?.span {
        Some((low, high)) => [distance(low), distance(high - low)],
        None => [Allowed::Any, Allowed::Any],
    }))
}
