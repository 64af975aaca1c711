//! Sections 7.7.2 and 7.7.4: setting, getting and deleting attributes, and what duplicating and
//! freeing an object do to them. All of that is local.

use super::keys::key;
use super::state::{Attribute, cache};
use super::{callbacks, predefined};
use crate::machine::args::*;
use crate::machine::{Flow, Machine, Result};
use crate::program::Handle;
use crate::program::allowed::Allowed;
use crate::standard::constants::{Callback, Kind};
use crate::standard::rules;

/// A valid object that can have attributes.
#[derive(Clone, Copy)]
struct Holder(Kind, Handle);

fn comm(m: &mut Machine, arg: CommArg) -> Result<Holder> {
    m.comm(arg)?;
    Ok(Holder(Kind::Comm, arg.handle))
}

fn datatype(m: &mut Machine, arg: DatatypeArg) -> Result<Holder> {
    m.datatype(arg)?;
    Ok(Holder(Kind::Datatype, m.identity(arg)))
}

/// The attributes for a duplicate of an object.
pub(crate) struct Copies(Vec<Attribute>);

impl Copies {
    /// Runs the copy functions.
    pub fn of(m: &mut Machine, object: Handle) -> Result<Copies> {
        let mut copies = Vec::new();
        for attribute in cache(m).attributes(object).to_vec() {
            if let Some(value) = callbacks::copy(m, object, attribute)? {
                copies.push(Attribute { value, ..attribute });
            }
        }
        Ok(Copies(copies))
    }

    pub fn attach(self, m: &mut Machine, duplicate: New) {
        for attribute in self.0 {
            cache(m).attach(duplicate.handle(), attribute);
        }
    }
}

/// Deletes all attributes of an object, the latest first. That order is required only of
/// `MPI_COMM_SELF` in `MPI_Finalize` (11.2.4).
pub(crate) fn delete_all(m: &mut Machine, object: Handle) -> Result<()> {
    loop {
        let all = cache(m).attributes(object);
        let mut left = all.len();
        if left == 0 {
            return Ok(());
        }
        // Only one built-in function shows the order.
        if !m.is_live() && left > 1 && shows_order(m, object) {
            left -= m.chooser.choose(left);
        }
        let attribute = cache(m).attributes(object)[left - 1];
        callbacks::delete(m, object, attribute)?;
    }
}

fn shows_order(m: &mut Machine, object: Handle) -> bool {
    let cache = cache(m);
    let mut all = cache.attributes(object).iter();
    all.any(|attribute| {
        matches!(
            cache.keys[&attribute.keyval].delete,
            Callback::DeleteDigit(_)
        )
    })
}

fn set(m: &mut Machine, Holder(kind, object): Holder, keyval: Int, value: Int) -> Result<Flow> {
    m.cite(rules::ATTRIBUTE);
    key(m, keyval, kind)?;
    if let Some(old) = cache(m).find(object, keyval.value) {
        callbacks::delete(m, object, old)?;
    }
    cache(m).attach(
        object,
        Attribute {
            keyval: keyval.value,
            value: value.value,
        },
    );
    Ok(Flow::done())
}

fn get(m: &mut Machine, Holder(kind, object): Holder, keyval: Int) -> Result<Flow> {
    if kind == Kind::Comm && predefined::is_key(keyval.value) {
        return Ok(predefined::get(m, object, keyval.value));
    }
    m.cite(rules::ATTRIBUTE);
    key(m, keyval, kind)?;
    let found = cache(m).find(object, keyval.value);
    let value = match found {
        Some(attribute) => Allowed::Int(attribute.value),
        None => m.leaves_open(Allowed::Any, Allowed::Unchanged),
    };
    Ok(Flow::values([value, Allowed::flag(found.is_some())]))
}

/// The text does not say that an attribute has to be there to be deleted.
fn delete(m: &mut Machine, Holder(kind, object): Holder, keyval: Int) -> Result<Flow> {
    m.cite(rules::ATTRIBUTE);
    key(m, keyval, kind)?;
    if let Some(old) = cache(m).find(object, keyval.value) {
        callbacks::delete(m, object, old)?;
    }
    Ok(Flow::done())
}

/// 7.7.2: stores a value under a key. One that was there is deleted first.
pub(crate) fn comm_set_attr(m: &mut Machine, a: MPI_Comm_set_attr) -> Result<Flow> {
    let holder = comm(m, a.comm)?;
    set(m, holder, a.comm_keyval, a.attribute_val)
}

/// 7.7.2: the value under a key, and whether there is one.
pub(crate) fn comm_get_attr(m: &mut Machine, a: MPI_Comm_get_attr) -> Result<Flow> {
    let holder = comm(m, a.comm)?;
    get(m, holder, a.comm_keyval)
}

/// 7.7.2: removes the value under a key, and runs the delete function on it.
pub(crate) fn comm_delete_attr(m: &mut Machine, a: MPI_Comm_delete_attr) -> Result<Flow> {
    let holder = comm(m, a.comm)?;
    delete(m, holder, a.comm_keyval)
}

/// 7.7.4: `MPI_Comm_set_attr` for a datatype.
pub(crate) fn type_set_attr(m: &mut Machine, a: MPI_Type_set_attr) -> Result<Flow> {
    let holder = datatype(m, a.datatype)?;
    set(m, holder, a.type_keyval, a.attribute_val)
}

/// 7.7.4: `MPI_Comm_get_attr` for a datatype.
pub(crate) fn type_get_attr(m: &mut Machine, a: MPI_Type_get_attr) -> Result<Flow> {
    let holder = datatype(m, a.datatype)?;
    get(m, holder, a.type_keyval)
}

/// 7.7.4: `MPI_Comm_delete_attr` for a datatype.
pub(crate) fn type_delete_attr(m: &mut Machine, a: MPI_Type_delete_attr) -> Result<Flow> {
    let holder = datatype(m, a.datatype)?;
    delete(m, holder, a.type_keyval)
}

/// 16.1: the old name of `MPI_Comm_set_attr`.
pub(crate) fn attr_put(m: &mut Machine, a: MPI_Attr_put) -> Result<Flow> {
    let holder = comm(m, a.comm)?;
    set(m, holder, a.keyval, a.attribute_val)
}

/// 16.1: the old name of `MPI_Comm_get_attr`.
pub(crate) fn attr_get(m: &mut Machine, a: MPI_Attr_get) -> Result<Flow> {
    let holder = comm(m, a.comm)?;
    get(m, holder, a.keyval)
}

/// 16.1: the old name of `MPI_Comm_delete_attr`.
pub(crate) fn attr_delete(m: &mut Machine, a: MPI_Attr_delete) -> Result<Flow> {
    let holder = comm(m, a.comm)?;
    delete(m, holder, a.keyval)
}
