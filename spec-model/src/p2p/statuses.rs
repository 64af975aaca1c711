//! Sections 3.2.5 and 5.1.11: how much a status counts.

use crate::machine::args::*;
use crate::machine::{Flow, Machine, Object, Result};
use crate::program::allowed::Allowed;
use crate::standard::constants::UNDEFINED;
use crate::standard::{readings, rules};
use crate::typemaps::{Datatype, Signature, elements_in};

/// The bytes that a status counts, if they are defined in terms of the given datatype.
fn transferred(m: &mut Machine, status: StatusArg, datatype: &Datatype) -> Option<u64> {
    let Object::Status(status) = m.object_of(status)?.clone() else {
        return None;
    };
    if let Some(rule) = status.rule {
        m.cite(rule);
    }
    let bytes = status.bytes?;
    let copies = |of| {
        let of: &Datatype = of;
        Signature {
            count: bytes.div_ceil(of.size.max(1)),
            of,
        }
    };
    let used = status.datatype.as_deref();
    used.is_none_or(|used| copies(used).agrees_with(copies(datatype)))
        .then_some(bytes)
}

fn whole_copies(m: &mut Machine, status: StatusArg, datatype: &Datatype) -> Allowed {
    m.cite(rules::STATUS_COUNT);
    match transferred(m, status, datatype) {
        None => Allowed::Any,
        Some(0) => Allowed::Int(0),
        Some(bytes) if bytes.checked_rem(datatype.size) == Some(0) => {
            m.count_result(bytes / datatype.size)
        }
        Some(_) => Allowed::Int(UNDEFINED),
    }
}

/// 3.2.5: the number of whole copies of the datatype that were transferred, or `MPI_UNDEFINED` if
/// part of one is left over.
pub(crate) fn get_count(m: &mut Machine, a: MPI_Get_count) -> Result<Flow> {
    let datatype = m.datatype(a.datatype)?;
    Ok(Flow::values([whole_copies(m, a.status, &datatype)]))
}

/// 5.1.11: the number of basic elements that were transferred.
pub(crate) fn get_elements(m: &mut Machine, a: MPI_Get_elements) -> Result<Flow> {
    m.cite(rules::STATUS_ELEMENTS);
    let datatype = m.datatype(a.datatype)?;
    if datatype.has_pairs && m.reads_as(readings::PAIR_ONE_ELEMENT) {
        // This reading does not say how pairs count inside a derived type.
        let count = if datatype.is_predefined() {
            whole_copies(m, a.status, &datatype)
        } else {
            Allowed::Any
        };
        return Ok(Flow::values([count]));
    }
    let bytes = transferred(m, a.status, &datatype);
    let elements = bytes.and_then(|bytes| elements_in(&datatype, bytes, m.platform()));
    Ok(Flow::values([elements.map_or(Allowed::Any, |elements| {
        m.count_result(elements)
    })]))
}
