//! Sections 3.2.5, 3.8.4 and 5.1.11: what a status says.

use crate::machine::args::*;
use crate::machine::{Flow, Machine, Result, Status};
use crate::program::allowed::Allowed;
use crate::standard::constants::UNDEFINED;
use crate::standard::{readings, rules};
use crate::typemaps::{Datatype, Signature, elements_in};

fn status(m: &mut Machine, arg: StatusArg) -> Result<Status> {
    let status = m.status(arg)?;
    if let Some(rule) = status.rule {
        m.cite(rule);
    }
    Ok(status)
}

/// What `count` makes of the bytes of a status, if they are defined in terms of the datatype.
fn counted(
    m: &Machine,
    status: &Status,
    datatype: &Datatype,
    count: impl FnOnce(u64) -> Allowed,
) -> Allowed {
    let Some(bytes) = status.bytes else {
        return Allowed::Any;
    };
    let copies = |of| {
        let of: &Datatype = of;
        Signature {
            count: bytes.div_ceil(of.size.max(1)),
            of,
        }
    };
    let asked = copies(datatype);
    let used = status.datatype.as_deref().map_or(asked, copies);
    match count(bytes) {
        Allowed::Int(ours) if asked.is_packed() && !used.is_packed() && ours > 0 => m.chosen(ours),
        ours if used.agrees_with(asked) => ours,
        ours => m.leaves_open(Allowed::Any, ours),
    }
}

fn whole_copies(m: &mut Machine, status: &Status, datatype: &Datatype) -> Allowed {
    m.cite(rules::STATUS_COUNT);
    counted(m, status, datatype, |bytes| match bytes {
        0 => Allowed::Int(0),
        _ if bytes.checked_rem(datatype.size) == Some(0) => m.count_result(bytes / datatype.size),
        _ => Allowed::Int(UNDEFINED),
    })
}

/// 3.2.5: the number of whole copies of the datatype that were transferred, or `MPI_UNDEFINED` if
/// part of one is left over.
pub(crate) fn get_count(m: &mut Machine, a: MPI_Get_count) -> Result<Flow> {
    let datatype = m.datatype(a.datatype)?;
    m.cite(rules::STATUS_COUNT);
    let status = status(m, a.status)?;
    Ok(Flow::values([whole_copies(m, &status, &datatype)]))
}

fn elements(m: &mut Machine, arg: StatusArg, datatype: DatatypeArg) -> Result<Flow> {
    m.cite(rules::STATUS_ELEMENTS);
    let datatype = m.datatype(datatype)?;
    let status = status(m, arg)?;
    if datatype.has_pairs && m.reads_as(readings::PAIR_ONE_ELEMENT) {
        // This reading does not say how pairs count inside a derived type.
        let count = if datatype.is_predefined() {
            whole_copies(m, &status, &datatype)
        } else {
            Allowed::Any
        };
        return Ok(Flow::values([count]));
    }
    let count = |bytes| match elements_in(&datatype, bytes, m.platform()) {
        Some(elements) => m.count_result(elements),
        None => m.leaves_open(Allowed::Any, Allowed::Int(UNDEFINED)),
    };
    Ok(Flow::values([counted(m, &status, &datatype, count)]))
}

/// 5.1.11: the number of basic elements that were transferred.
pub(crate) fn get_elements(m: &mut Machine, a: MPI_Get_elements) -> Result<Flow> {
    elements(m, a.status, a.datatype)
}

/// 16.4: the same, as an `MPI_Count`.
pub(crate) fn get_elements_x(m: &mut Machine, a: MPI_Get_elements_x) -> Result<Flow> {
    elements(m, a.status, a.datatype)
}

fn field(m: &mut Machine, arg: StatusArg, of: fn(Status) -> Option<i64>) -> Result<Flow> {
    m.cite(rules::STATUS_FIELDS);
    let value = of(status(m, arg)?);
    Ok(Flow::values([value.map_or(Allowed::Any, Allowed::Int)]))
}

/// 3.2.5: the field `MPI_SOURCE`.
pub(crate) fn status_get_source(m: &mut Machine, a: MPI_Status_get_source) -> Result<Flow> {
    field(m, a.status, |status| status.source)
}

/// 3.2.5: the field `MPI_TAG`.
pub(crate) fn status_get_tag(m: &mut Machine, a: MPI_Status_get_tag) -> Result<Flow> {
    field(m, a.status, |status| status.tag)
}

/// 3.2.5: the field `MPI_ERROR`.
pub(crate) fn status_get_error(m: &mut Machine, a: MPI_Status_get_error) -> Result<Flow> {
    field(m, a.status, |status| status.error)
}

/// 3.8.4: whether the operation was cancelled.
pub(crate) fn test_cancelled(m: &mut Machine, a: MPI_Test_cancelled) -> Result<Flow> {
    m.cite(rules::CANCEL);
    let cancelled = status(m, a.status)?.cancelled;
    Ok(Flow::values(
        [cancelled.map_or(Allowed::Any, Allowed::flag)],
    ))
}
