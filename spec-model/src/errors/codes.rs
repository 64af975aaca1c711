//! Sections 9.3.5, 9.4 and 9.5.1: error classes, codes and strings. All of these calls are local.

use crate::machine::args::*;
use crate::machine::{Chapter, Flow, Machine, Result, Stop};
use crate::program::Earlier;
use crate::program::allowed::{Allowed, start_of};
use crate::standard::constants::{self, ERR_LASTCODE, ERROR_CODES, SUCCESS};
use crate::standard::rules;
use foldhash::HashMap;
use std::any::Any;
use std::collections::BTreeMap;

/// The model's numbers for added classes and codes start here, above `MPI_ERR_LASTCODE` of the ABI.
const FIRST_CODE: i64 = 1 << 16;
/// `MPI_MAX_ERROR_STRING` of the ABI.
const LONGEST_STRING: usize = 512;
/// The standard sets no least value for that constant, so scenarios keep to this.
const LONGEST_IN_A_SCENARIO: usize = 127;

/// The chapter. It keeps the classes and codes that each rank has added.
pub(crate) struct Codes;

impl Chapter for Codes {
    fn state(&self) -> Box<dyn Any> {
        Box::new(HashMap::<usize, Added>::default())
    }
}

#[derive(Default)]
struct Added {
    codes: BTreeMap<i64, Code>,
    /// How many there have been.
    count: i64,
}

#[derive(Clone)]
struct Code {
    /// Its own number, if it is a class.
    class: i64,
    /// The output that gave it.
    origin: Earlier,
    string: Option<String>,
}

fn added<'m>(m: &'m mut Machine) -> &'m mut Added {
    let all: &mut HashMap<usize, Added> = m.states.get_mut();
    all.entry(m.rank).or_default()
}

fn is_predefined(code: i64) -> bool {
    code == SUCCESS || ERROR_CODES.contains(&code)
}

/// The value of `MPI_LASTUSEDCODE`.
pub(crate) fn last_class(m: &mut Machine) -> i64 {
    let mut codes = added(m).codes.iter();
    let last = codes.rfind(|(number, code)| code.class == **number);
    last.map_or(ERR_LASTCODE, |(number, _)| *number)
}

/// A code that is not predefined.
fn known(m: &mut Machine, arg: Int) -> Result<Code> {
    match added(m).codes.get(&arg.value) {
        Some(code) => Ok(code.clone()),
        None => m.refuse(
            rules::ERROR_CLASS,
            format!("{} is no error code, or has been removed", arg.name),
        ),
    }
}

/// A class or a code that the program has added.
fn own(m: &mut Machine, arg: Int) -> Result<Code> {
    m.cite(rules::ERROR_ADDED);
    match added(m).codes.get(&arg.value) {
        Some(code) => Ok(code.clone()),
        None => m.refuse(
            rules::ERROR_ADDED,
            format!(
                "{} has not been added by the program, or has been removed",
                arg.name
            ),
        ),
    }
}

/// 9.3.5: a text for a code: the one that was added, an empty one if none was, and for a
/// predefined code any.
pub(crate) fn error_string(m: &mut Machine, a: MPI_Error_string) -> Result<Flow> {
    m.cite(rules::ERROR_CLASS);
    Ok(Flow::values(match a.errorcode.value {
        SUCCESS => m.open_string("MPI_SUCCESS"),
        code if is_predefined(code) => m.open_string(&constants::spell(code)),
        _ => {
            m.cite(rules::ERROR_ADDED);
            let string = known(m, a.errorcode)?.string.unwrap_or_default();
            // The caller's buffer has to hold the NUL too.
            Allowed::string(start_of(&string, LONGEST_STRING - 1))
        }
    }))
}

/// 9.4: the class of a code.
pub(crate) fn error_class(m: &mut Machine, a: MPI_Error_class) -> Result<Flow> {
    m.cite(rules::ERROR_CLASS);
    let mut class = a.errorcode.value;
    if !is_predefined(class) {
        class = known(m, a.errorcode)?.class;
    }
    let origin = added(m).codes.get(&class).map(|class| class.origin);
    let allowed = match origin {
        None => Allowed::Int(class),
        // Only the standard's own classes are said to map onto themselves.
        Some(_) if class == a.errorcode.value => Allowed::Any,
        Some(origin) => Allowed::AsChosen(origin, class),
    };
    Ok(Flow::values([m.leaves_open(allowed, Allowed::Int(class))]))
}

/// Adds a code of a class, or else a class. It is the call's last parameter.
fn add(m: &mut Machine, class: Option<i64>) -> Result<Flow> {
    m.cite(rules::ERROR_ADDED);
    let origin = Earlier {
        call: m.here().index,
        param: m.procedure().params.len() as u32 - 1,
    };
    let added = added(m);
    let number = FIRST_CODE + added.count;
    added.count += 1;
    added.codes.insert(
        number,
        Code {
            class: class.unwrap_or(number),
            origin,
            string: None,
        },
    );
    Ok(Flow::values([m.chosen(number)]))
}

/// 9.5.1: a new class, whose number the library picks.
pub(crate) fn add_error_class(m: &mut Machine, _: MPI_Add_error_class) -> Result<Flow> {
    add(m, None)
}

fn require_class(m: &mut Machine, arg: Int) -> Result<Code> {
    let code = own(m, arg)?;
    m.require(code.class == arg.value, rules::ERROR_ADDED, || {
        format!("{} is a code, and no class", arg.name)
    })?;
    Ok(code)
}

/// 9.5.1: a new code of a class, which may be predefined.
pub(crate) fn add_error_code(m: &mut Machine, a: MPI_Add_error_code) -> Result<Flow> {
    if !is_predefined(a.errorclass.value) {
        require_class(m, a.errorclass)?;
    }
    add(m, Some(a.errorclass.value))
}

/// 9.5.1: removes a class that has no codes left.
pub(crate) fn remove_error_class(m: &mut Machine, a: MPI_Remove_error_class) -> Result<Flow> {
    require_class(m, a.errorclass)?;
    let class = a.errorclass.value;
    let has_codes = added(m)
        .codes
        .range(class + 1..)
        .any(|(_, code)| code.class == class);
    m.require(
        !has_codes,
        rules::ERROR_ADDED,
        || "a code of the class has not been removed",
    )?;
    added(m).codes.remove(&class);
    Ok(Flow::done())
}

/// 9.5.1: removes a code that has no string.
pub(crate) fn remove_error_code(m: &mut Machine, a: MPI_Remove_error_code) -> Result<Flow> {
    let code = own(m, a.errorcode)?;
    m.require(
        code.class != a.errorcode.value,
        rules::ERROR_ADDED,
        || "errorcode was added as a class",
    )?;
    m.require(
        code.string.is_none(),
        rules::ERROR_ADDED,
        || "the string of the code has not been removed",
    )?;
    added(m).codes.remove(&a.errorcode.value);
    Ok(Flow::done())
}

/// 9.5.1: gives an added class or code a string, in place of any that it had.
pub(crate) fn add_error_string(m: &mut Machine, a: MPI_Add_error_string) -> Result<Flow> {
    let code = own(m, a.errorcode)?;
    if !m.is_live() && a.string.len() > LONGEST_IN_A_SCENARIO {
        return Stop::input(format!(
            "an error string of a scenario has at most {LONGEST_IN_A_SCENARIO} bytes"
        ));
    }
    m.require(
        a.string.len() <= LONGEST_STRING,
        rules::ERROR_ADDED,
        || "string is longer than MPI_MAX_ERROR_STRING",
    )?;
    let string = Some(a.string.into());
    added(m)
        .codes
        .insert(a.errorcode.value, Code { string, ..code });
    Ok(Flow::done())
}

/// 9.5.1: removes the string that was added.
pub(crate) fn remove_error_string(m: &mut Machine, a: MPI_Remove_error_string) -> Result<Flow> {
    let code = own(m, a.errorcode)?;
    m.require(
        code.string.is_some(),
        rules::ERROR_ADDED,
        || "errorcode has no string",
    )?;
    added(m).codes.insert(
        a.errorcode.value,
        Code {
            string: None,
            ..code
        },
    );
    Ok(Flow::done())
}
