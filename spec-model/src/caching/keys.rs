//! Sections 7.7.2 and 7.7.4: creating and freeing keys.

use super::predefined;
use super::state::{Key, cache};
use crate::machine::args::*;
use crate::machine::{Flow, Machine, Result, Stop};
use crate::program::allowed::Allowed;
use crate::standard::constants::{self, Callback, KEYVAL_INVALID, Kind};
use crate::standard::rules;

/// The model's numbers for keys start here, above those of the predefined keys in the ABI.
const FIRST_KEY: i64 = 1 << 20;

/// A key of the program's for objects of this kind.
pub(super) fn key(m: &mut Machine, keyval: Int, kind: Kind) -> Result<Key> {
    let Int { name, value } = keyval;
    if predefined::is_key(value) && kind == Kind::Comm {
        return m.refuse(
            rules::ATTRIBUTE_PREDEFINED,
            format!(
                "{} is predefined, and can only be read",
                constants::spell(value)
            ),
        );
    }
    match cache(m).keys.get(&value).copied() {
        Some(key) if key.kind == kind => Ok(key),
        Some(key) => m.refuse(
            rules::ATTRIBUTE_KEY,
            format!("{name} is a key for an {}", key.kind.c_type()),
        ),
        None => m.refuse(
            rules::ATTRIBUTE_KEY,
            format!(
                "{name} is no key for an {}, or has been freed",
                kind.c_type()
            ),
        ),
    }
}

fn create(
    m: &mut Machine,
    kind: Kind,
    [copy, delete]: [Callback; 2],
    extra_state: Int,
) -> Result<Flow> {
    m.cite(rules::ATTRIBUTE_KEY);
    let cache = cache(m);
    let keyval = FIRST_KEY + cache.created;
    cache.created += 1;
    cache.keys.insert(
        keyval,
        Key {
            kind,
            copy,
            delete,
            extra_state: extra_state.value,
            is_freed: false,
            uses: 0,
        },
    );
    Ok(Flow::values([m.chosen(keyval)]))
}

fn free(m: &mut Machine, keyval: Int, kind: Kind) -> Result<Flow> {
    m.cite(rules::ATTRIBUTE_KEY);
    // A key that is in use still exists after it has been freed, and a live program may free it again.
    if key(m, keyval, kind)?.is_freed && !m.is_live() {
        return Stop::input(
            "the standard does not say whether a key that is still in use can be freed twice",
        );
    }
    cache(m).change_key(keyval.value, |key| key.is_freed = true);
    Ok(Flow::values([Allowed::Int(KEYVAL_INVALID)]))
}

/// 7.7.2: a key for attributes of communicators, with the functions that copy and delete them.
pub(crate) fn comm_create_keyval(m: &mut Machine, a: MPI_Comm_create_keyval) -> Result<Flow> {
    create(
        m,
        Kind::Comm,
        [a.comm_copy_attr_fn, a.comm_delete_attr_fn],
        a.extra_state,
    )
}

/// 7.7.4: the same for datatypes.
pub(crate) fn type_create_keyval(m: &mut Machine, a: MPI_Type_create_keyval) -> Result<Flow> {
    create(
        m,
        Kind::Datatype,
        [a.type_copy_attr_fn, a.type_delete_attr_fn],
        a.extra_state,
    )
}

/// 16.1: the old name of `MPI_Comm_create_keyval`.
pub(crate) fn keyval_create(m: &mut Machine, a: MPI_Keyval_create) -> Result<Flow> {
    create(m, Kind::Comm, [a.copy_fn, a.delete_fn], a.extra_state)
}

/// 7.7.2: gives `MPI_KEYVAL_INVALID`. The attributes that have the key stay.
pub(crate) fn comm_free_keyval(m: &mut Machine, a: MPI_Comm_free_keyval) -> Result<Flow> {
    free(m, a.comm_keyval, Kind::Comm)
}

/// 7.7.4: the same for datatypes.
pub(crate) fn type_free_keyval(m: &mut Machine, a: MPI_Type_free_keyval) -> Result<Flow> {
    free(m, a.type_keyval, Kind::Datatype)
}

/// 16.1: the old name of `MPI_Comm_free_keyval`.
pub(crate) fn keyval_free(m: &mut Machine, a: MPI_Keyval_free) -> Result<Flow> {
    free(m, a.keyval, Kind::Comm)
}
