//! Chapter 10: info objects. All of these calls are local.

use crate::machine::args::*;
use crate::machine::{Flow, Info, Machine, Object, Result, Stop};
use crate::program::allowed::{Allowed, start_of};
use crate::standard::rules;
use std::rc::Rc;

/// No library takes a longer key, and the ABI takes this one.
const LONGEST_KEY: usize = 255;
/// Every library takes a key of this length.
const PORTABLE_KEY: usize = 32;
/// `MPI_MAX_INFO_VAL` of the ABI.
const LONGEST_VALUE: usize = 1024;
/// The standard sets no least value for that constant, so scenarios keep to this.
const PORTABLE_VALUE: usize = 255;

/// Refuses a scenario's string that only some libraries take.
fn require_portable(m: &Machine, what: &str, text: &str, longest: usize) -> Result<()> {
    if !m.is_live() && text.len() > longest {
        return Stop::input(format!(
            "it depends on the library whether a {what} of more than {longest} bytes is too long"
        ));
    }
    Ok(())
}

fn change(m: &mut Machine, arg: InfoArg, change: impl FnOnce(&mut Info)) -> Result<Flow> {
    let mut info = m.info(arg)?;
    let Some(slot) = arg.slot() else {
        return Stop::input(
            "the standard does not say what changing MPI_INFO_ENV does; change a duplicate",
        );
    };
    // The pairs are copied only if a duplicate shares them.
    m.set(slot, Object::Null);
    change(Rc::make_mut(&mut info));
    m.set(slot, Object::Info(info));
    Ok(Flow::done())
}

fn fail(m: &mut Machine, class: &'static str) -> Result<Flow> {
    m.cite(rules::INFO_ERRORS);
    m.fail_with(&[class]);
    Ok(Flow::done())
}

/// 10: an info object without keys.
pub(crate) fn info_create(m: &mut Machine, a: MPI_Info_create) -> Result<Flow> {
    m.cite(rules::INFO_PAIRS);
    m.put_info(a.info, Info::default());
    Ok(Flow::done())
}

/// 10: an info object like `MPI_INFO_ENV`.
pub(crate) fn info_create_env(m: &mut Machine, a: MPI_Info_create_env) -> Result<Flow> {
    m.cite(rules::INFO_ENV);
    if m.natural(a.argc)? > 0 && !m.is_live() {
        return Stop::input("a scenario has no arguments, so argc is 0");
    }
    m.put_info(a.info, m.environment_info());
    Ok(Flow::done())
}

/// 10: adds a key, or gives it another value. One that is too long raises an error.
pub(crate) fn info_set(m: &mut Machine, a: MPI_Info_set) -> Result<Flow> {
    m.info(a.info)?;
    if a.key.len() > LONGEST_KEY {
        return fail(m, "MPI_ERR_INFO_KEY");
    }
    require_portable(m, "key", a.key, PORTABLE_KEY)?;
    require_portable(m, "value", a.value, PORTABLE_VALUE)?;
    if a.value.len() > LONGEST_VALUE {
        return fail(m, "MPI_ERR_INFO_VALUE");
    }
    m.cite(rules::INFO_PAIRS);
    change(m, a.info, |info| info.set(a.key, a.value))
}

/// 10: removes a key. One that is missing raises an error.
pub(crate) fn info_delete(m: &mut Machine, a: MPI_Info_delete) -> Result<Flow> {
    match look_up(m, a.info, a.key)? {
        Found::Value(_) => change(m, a.info, |info| info.delete(a.key)),
        Found::Missing => fail(m, "MPI_ERR_INFO_NOKEY"),
        Found::Open => Stop::input("it depends on the library whether the info has this key"),
    }
}

enum Found {
    Value(String),
    Missing,
    /// It depends on the library.
    Open,
}

fn look_up(m: &mut Machine, info: InfoArg, key: &str) -> Result<Found> {
    let info = m.info(info)?;
    if key.len() > LONGEST_KEY + 1 {
        return m.refuse(rules::INFO_ERRORS, "key is longer than MPI_MAX_INFO_KEY");
    }
    require_portable(m, "key", key, PORTABLE_KEY)?;
    m.cite(rules::INFO_PAIRS);
    if !info.is_certain_of(key) {
        return Ok(Found::Open);
    }
    Ok(info
        .get(key)
        .map_or(Found::Missing, |value| Found::Value(value.into())))
}

impl Found {
    fn flag(&self) -> Allowed {
        match self {
            Found::Value(_) => Allowed::flag(true),
            Found::Missing => Allowed::flag(false),
            Found::Open => Allowed::OneOf(vec![0, 1]),
        }
    }

    /// What a string with room for so many bytes before its NUL gets.
    fn cut(&self, m: &mut Machine, room: usize) -> Allowed {
        m.cite(rules::INFO_TRUNCATED);
        match self {
            Found::Value(value) => {
                let end = start_of(value, room).len();
                let start = Allowed::Text(value[..end].into());
                // Text cannot hold a part of a character.
                if end == room.min(value.len()) {
                    start
                } else {
                    m.leaves_open(Allowed::Any, start)
                }
            }
            Found::Missing => Allowed::Unchanged,
            Found::Open => Allowed::Any,
        }
    }
}

/// 10: the value of a key, cut to `buflen` bytes with its NUL, and the room that all of it needs.
/// With a `buflen` of 0 nothing is stored.
pub(crate) fn info_get_string(m: &mut Machine, a: MPI_Info_get_string) -> Result<Flow> {
    let found = look_up(m, a.info, a.key)?;
    let value = match m.length(a.buflen)? {
        0 => Allowed::Unchanged,
        room => found.cut(m, room - 1),
    };
    let needed = match &found {
        Found::Value(value) => Allowed::index(value.len() + 1),
        _ => m.leaves_open(Allowed::Any, Allowed::Int(a.buflen.value)),
    };
    Ok(Flow::values([needed, value, found.flag()]))
}

/// 16.3: the value of a key, cut to `valuelen` bytes before its NUL.
pub(crate) fn info_get(m: &mut Machine, a: MPI_Info_get) -> Result<Flow> {
    let found = look_up(m, a.info, a.key)?;
    let room = m.length(a.valuelen)?;
    Ok(Flow::values([found.cut(m, room), found.flag()]))
}

/// 16.3: the length of a key's value, without the NUL.
pub(crate) fn info_get_valuelen(m: &mut Machine, a: MPI_Info_get_valuelen) -> Result<Flow> {
    let found = look_up(m, a.info, a.key)?;
    let length = match &found {
        Found::Value(value) => Allowed::index(value.len()),
        Found::Missing => Allowed::Unchanged,
        Found::Open => Allowed::Any,
    };
    Ok(Flow::values([length, found.flag()]))
}

/// How many keys an info surely has.
fn sure_keys(info: &Info) -> usize {
    info.pairs
        .iter()
        .filter(|(key, _)| info.is_certain_of(key))
        .count()
}

/// 10: the number of its keys.
pub(crate) fn info_get_nkeys(m: &mut Machine, a: MPI_Info_get_nkeys) -> Result<Flow> {
    m.cite(rules::INFO_PAIRS);
    let info = m.info(a.info)?;
    Ok(Flow::values([match info.certain {
        Some(_) => Allowed::AtLeast(sure_keys(&info) as i64),
        None => Allowed::index(info.pairs.len()),
    }]))
}

/// 10: the key with a number. A live run numbers the keys in the order in which they came.
pub(crate) fn info_get_nthkey(m: &mut Machine, a: MPI_Info_get_nthkey) -> Result<Flow> {
    m.cite(rules::INFO_ORDER);
    let info = m.info(a.info)?;
    if info.certain.is_some() {
        if m.length(a.n)? >= sure_keys(&info) {
            return Stop::input("it depends on the library whether the info has so many keys");
        }
        return Ok(Flow::values([Allowed::Any]));
    }
    let n = m.index(a.n, info.pairs.len())?;
    if m.is_live() {
        return Ok(Flow::values([Allowed::Text(info.pairs[n].0.clone())]));
    }
    if let Some((_, key)) = info
        .numbered
        .borrow()
        .iter()
        .find(|(number, _)| *number == n)
    {
        return Ok(Flow::values([Allowed::Text(key.clone())]));
    }
    let mut left: Vec<&String> = info.pairs.iter().map(|(key, _)| key).collect();
    left.retain(|key| {
        info.numbered
            .borrow()
            .iter()
            .all(|(_, given)| given != *key)
    });
    let options: Vec<_> = left.iter().map(|&key| Allowed::Text(key.clone())).collect();
    let picked = m.pick(&options)?;
    info.numbered.borrow_mut().push((n, left[picked].clone()));
    Ok(Flow::values([options[picked].clone()]))
}

/// 10: a new object with the same pairs in the same order.
pub(crate) fn info_dup(m: &mut Machine, a: MPI_Info_dup) -> Result<Flow> {
    m.cite(rules::INFO_PAIRS);
    m.put(a.newinfo, Object::Info(m.info(a.info)?));
    Ok(Flow::done())
}

/// 10: nulls the handle. Calls have read their infos by the time they return.
pub(crate) fn info_free(m: &mut Machine, a: MPI_Info_free) -> Result<Flow> {
    m.free(a.info)?;
    Ok(Flow::done())
}
