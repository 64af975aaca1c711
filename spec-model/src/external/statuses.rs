//! Section 13.3: filling in a status.

use crate::machine::args::*;
use crate::machine::{Flow, Machine, Object, Result, Status};
use crate::standard::{readings, rules};
use crate::typemaps::bytes_of;

fn change(m: &mut Machine, arg: StatusArg, change: impl FnOnce(&mut Status)) -> Result<Flow> {
    m.cite(rules::STATUS_SET);
    let mut status = m.status(arg)?;
    change(&mut status);
    status.rule = Some(rules::STATUS_SET);
    if let Some(slot) = arg.slot() {
        m.set(slot, Object::Status(Box::new(status)));
    }
    Ok(Flow::done())
}

fn set_elements(
    m: &mut Machine,
    status: StatusArg,
    datatype: DatatypeArg,
    count: Int,
) -> Result<Flow> {
    let count = m.natural(count)?;
    let datatype = m.datatype(datatype)?;
    let is_open = datatype.has_pairs && m.reads_as(readings::PAIR_ONE_ELEMENT);
    let bytes = bytes_of(&datatype, count, m.platform());
    let Some(bytes) = bytes.filter(|&bytes| i64::try_from(bytes).is_ok()) else {
        return m.refuse(
            rules::STATUS_SET,
            format!("no buffer of the datatype has {count} elements"),
        );
    };
    change(m, status, |status| {
        status.bytes = (!is_open).then_some(bytes);
        status.datatype = Some(datatype);
    })
}

/// 13.3: makes the status count this many basic elements of the datatype.
pub(crate) fn status_set_elements(m: &mut Machine, a: MPI_Status_set_elements) -> Result<Flow> {
    set_elements(m, a.status, a.datatype, a.count)
}

/// 16.4: the same, from an `MPI_Count`.
pub(crate) fn status_set_elements_x(m: &mut Machine, a: MPI_Status_set_elements_x) -> Result<Flow> {
    set_elements(m, a.status, a.datatype, a.count)
}

/// 13.3: sets what `MPI_Test_cancelled` gives.
pub(crate) fn status_set_cancelled(m: &mut Machine, a: MPI_Status_set_cancelled) -> Result<Flow> {
    change(m, a.status, |status| {
        status.cancelled = Some(a.flag.is_true())
    })
}

/// 13.3: sets the field `MPI_SOURCE`.
pub(crate) fn status_set_source(m: &mut Machine, a: MPI_Status_set_source) -> Result<Flow> {
    change(m, a.status, |status| status.source = Some(a.source.value))
}

/// 13.3: sets the field `MPI_TAG`.
pub(crate) fn status_set_tag(m: &mut Machine, a: MPI_Status_set_tag) -> Result<Flow> {
    change(m, a.status, |status| status.tag = Some(a.tag.value))
}

/// 13.3: sets the field `MPI_ERROR`.
pub(crate) fn status_set_error(m: &mut Machine, a: MPI_Status_set_error) -> Result<Flow> {
    change(m, a.status, |status| status.error = Some(a.err.value))
}
