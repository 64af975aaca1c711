//! Running the functions that copy and delete an attribute (7.7.2).

use super::state::{Attribute, cache};
use crate::machine::{Machine, Passed, Result, Stop, Upcall};
use crate::program::{Handle, address};
use crate::standard::constants::{Callback, SUCCESS};
use crate::standard::rules;

fn failed<T>(m: &Machine, function: &str) -> Result<T> {
    m.refuse(
        rules::ATTRIBUTE_CALLBACK,
        format!("the {function} function of an attribute returns an error"),
    )
}

/// The value that a duplicate of the object gets, if any.
pub(super) fn copy(m: &mut Machine, object: Handle, attribute: Attribute) -> Result<Option<i64>> {
    m.cite(rules::ATTRIBUTE_COPY);
    let key = cache(m).keys[&attribute.keyval];
    match key.copy {
        _ if m.is_erased(rules::ATTRIBUTE_COPY) => Ok(None),
        Callback::NullCopy(_) => Ok(None),
        Callback::DupCopy(_) => Ok(Some(attribute.value)),
        Callback::CopyNext(_) => Ok(Some(attribute.value + 1)),
        Callback::Foreign(function) => {
            let args = vec![
                Passed::Handle(key.kind, object),
                Passed::Word(attribute.keyval),
                Passed::Word(key.extra_state),
                Passed::Word(attribute.value),
                Passed::WordAt(0),
                Passed::IntAt(0),
            ];
            let reply = m.call_back(Upcall { function, args })?;
            match reply.left[..] {
                [value, flag] if reply.code == SUCCESS => Ok((flag != 0).then_some(value)),
                _ => failed(m, "copy"),
            }
        }
        _ => failed(m, "copy"),
    }
}

/// Runs the delete function, and takes the attribute off its object.
pub(super) fn delete(m: &mut Machine, object: Handle, attribute: Attribute) -> Result<()> {
    m.cite(rules::ATTRIBUTE_DELETE);
    let key = cache(m).keys[&attribute.keyval];
    let value = attribute.value as i32;
    match key.delete {
        Callback::NullDelete(_) => {}
        Callback::DeleteDigit(_) | Callback::DeleteSum(_)
            if key.extra_state != 0 && address::split(attribute.value).is_some() =>
        {
            return Stop::input(format!(
                "`{}` takes attributes that are integers, not addresses",
                key.delete.name()
            ));
        }
        Callback::DeleteDigit(_) => m.change_int(key.extra_state, |old| {
            old.wrapping_mul(10).wrapping_add(value)
        })?,
        Callback::DeleteSum(_) => m.add_to_int(key.extra_state, value)?,
        Callback::Foreign(function) => {
            let args = vec![
                Passed::Handle(key.kind, object),
                Passed::Word(attribute.keyval),
                Passed::Word(attribute.value),
                Passed::Word(key.extra_state),
            ];
            if m.call_back(Upcall { function, args })?.code != SUCCESS {
                return failed(m, "delete");
            }
        }
        _ => return failed(m, "delete"),
    }
    cache(m).detach(object, attribute.keyval);
    Ok(())
}
