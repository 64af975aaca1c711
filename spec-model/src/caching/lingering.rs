//! Section 7.7.4: when the attributes of a datatype go, if other datatypes are made of it.

use super::attributes::delete_all;
use super::state::cache;
use crate::machine::{Machine, Object, Result};
use crate::program::Handle;
use crate::standard::readings;
use crate::typemaps::Datatype;
use std::collections::HashSet;
use std::rc::Rc;

/// Whether a datatype that the process has, besides that of `freed`, is made of `part`.
fn is_in_use(m: &Machine, part: &Rc<Datatype>, freed: Handle) -> bool {
    let others = (0..)
        .zip(m.objects())
        .filter(|&(slot, _)| Handle::Slot(slot) != freed);
    let mut wholes: Vec<&Rc<Datatype>> = Vec::new();
    for (_, object) in others {
        if let Object::Datatype { datatype, .. } = object {
            wholes.push(datatype);
        }
    }
    let mut seen = HashSet::new();
    while let Some(whole) = wholes.pop() {
        if Rc::ptr_eq(whole, part) {
            return true;
        }
        if seen.insert(Rc::as_ptr(whole)) {
            wholes.extend(whole.origin.iter().flat_map(|origin| &origin.datatypes));
        }
    }
    false
}

/// Deletes the attributes that go when a handle to a datatype is freed. A live run uses handles
/// again, so there none linger.
pub(crate) fn delete_of_type(m: &mut Machine, freed: Handle, datatype: Rc<Datatype>) -> Result<()> {
    let has_attributes = !cache(m).attributes(freed).is_empty();
    if has_attributes
        && !m.is_live()
        && is_in_use(m, &datatype, freed)
        && m.reads_as(readings::TYPE_ATTRIBUTES_LINGER)
    {
        cache(m).lingering.push((freed, datatype));
        return Ok(());
    }
    delete_all(m, freed)?;
    for (handle, part) in std::mem::take(&mut cache(m).lingering) {
        if is_in_use(m, &part, freed) {
            cache(m).lingering.push((handle, part));
        } else {
            delete_all(m, handle)?;
        }
    }
    Ok(())
}
