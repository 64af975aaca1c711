//! Section 7.8: the names of communicators and datatypes.

use crate::machine::args::*;
use crate::machine::{Flow, Machine, Result};
use crate::program::Handle;
use crate::program::allowed::{Allowed, start_of};
use crate::standard::constants::Named;
use crate::standard::edition::Edition;
use crate::standard::platform::Basic;
use crate::standard::rules;

/// Every library keeps a name of this many bytes whole.
const SURELY_KEPT: usize = 63;
/// `MPI_MAX_OBJECT_NAME` of the ABI, less the NUL.
const KEPT: usize = 127;

/// Null handles have had names since MPI 4.1.
fn is_named_null(m: &Machine, handle: Handle) -> bool {
    matches!(handle, Handle::Named(Named::Null(_))) && m.settings.edition >= Edition(4, 1)
}

/// The names of which a library gives one. A live run gets the first.
fn spellings(m: &mut Machine, object: Handle) -> Vec<String> {
    let names = match (m.process().names.get(&object), object) {
        // Blanks at the end mean nothing, so they may come back or not.
        (Some(name), _) => vec![name.trim_end_matches(' '), name],
        (None, Handle::Named(Named::Basic(Basic::LongLong))) => {
            vec!["MPI_LONG_LONG_INT", "MPI_LONG_LONG"]
        }
        (None, Handle::Named(Named::Basic(Basic::FloatComplex))) => {
            vec!["MPI_C_COMPLEX", "MPI_C_FLOAT_COMPLEX"]
        }
        (None, Handle::Named(named)) => vec![named.name()],
        (None, Handle::Slot(_)) => vec![""],
    };
    let mut names: Vec<String> = names.into_iter().map(String::from).collect();
    names.dedup();
    names
}

fn get(m: &mut Machine, object: Handle) -> Result<Flow> {
    m.cite(rules::OBJECT_NAME);
    let names = spellings(m, object);
    if m.is_live() {
        let name = &names[0];
        return Ok(Flow::values(Allowed::string(start_of(name, KEPT))));
    }
    if names.iter().any(|name| name.len() > SURELY_KEPT) {
        return Ok(Flow::values([Allowed::Any, Allowed::AtLeast(0)]));
    }
    let options: Vec<_> = names.iter().cloned().map(Allowed::Text).collect();
    Ok(Flow::values(Allowed::string(&names[m.pick(&options)?])))
}

fn set(m: &mut Machine, object: Handle, name: &str) -> Result<Flow> {
    m.cite(rules::OBJECT_NAME);
    m.process().names.insert(object, name.into());
    Ok(Flow::done())
}

/// 7.8: names a communicator, at this process only.
pub(crate) fn comm_set_name(m: &mut Machine, a: MPI_Comm_set_name) -> Result<Flow> {
    m.comm(a.comm)?;
    set(m, a.comm.handle, a.comm_name)
}

/// 7.8: the name, cut to the length that the library keeps, and its length.
pub(crate) fn comm_get_name(m: &mut Machine, a: MPI_Comm_get_name) -> Result<Flow> {
    if !is_named_null(m, a.comm.handle) {
        m.comm(a.comm)?;
    }
    get(m, a.comm.handle)
}

/// 7.8: names a datatype, which may be predefined.
pub(crate) fn type_set_name(m: &mut Machine, a: MPI_Type_set_name) -> Result<Flow> {
    m.datatype(a.datatype)?;
    set(m, m.identity(a.datatype), a.type_name)
}

/// 7.8: `MPI_Comm_get_name` for a datatype.
pub(crate) fn type_get_name(m: &mut Machine, a: MPI_Type_get_name) -> Result<Flow> {
    if !is_named_null(m, a.datatype.handle) {
        m.datatype(a.datatype)?;
    }
    get(m, m.identity(a.datatype))
}
