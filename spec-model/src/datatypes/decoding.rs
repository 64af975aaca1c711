//! Section 5.1.13: the call that made a datatype.

use crate::machine::args::*;
use crate::machine::{Flow, Machine, Object, Result};
use crate::procedures::{Direction, Type};
use crate::program::address;
use crate::program::allowed::Allowed;
use crate::standard::constants::{self, COMBINER_NAMED, COMBINER_VALUE_INDEX};
use crate::standard::rules;
use crate::typemaps::{Datatype, Origin, Recipe};
use std::borrow::Cow;
use std::rc::Rc;

/// The current call as the origin of a datatype. `numbers` has the values of each of its integer
/// parameters, in order.
pub(super) fn origin(
    m: &Machine,
    combiner: i64,
    numbers: &[&[i64]],
    datatypes: Vec<Rc<Datatype>>,
) -> Origin {
    let mut origin = Origin {
        combiner,
        datatypes,
        ..Origin::default()
    };
    let inputs = m
        .procedure()
        .params
        .iter()
        .filter(|param| param.direction == Direction::In);
    let integers = inputs.filter(|param| !matches!(param.ty, Type::Handle(_)));
    for (param, values) in integers.zip(numbers) {
        let array = match param.ty {
            Type::Aint => &mut origin.addresses,
            Type::Count => &mut origin.large_counts,
            _ => &mut origin.integers,
        };
        array.extend(*values);
    }
    origin
}

fn origin_of<'d>(m: &mut Machine, datatype: &'d Datatype) -> Cow<'d, Origin> {
    m.cite(rules::TYPE_DECODE);
    match (&datatype.origin, &datatype.recipe) {
        (Some(origin), _) => Cow::Borrowed(origin),
        (None, &Recipe::Pair(value, index)) if datatype.named().is_none() => Cow::Owned(Origin {
            combiner: COMBINER_VALUE_INDEX,
            datatypes: vec![m.basic(value), m.basic(index)],
            ..Origin::default()
        }),
        (None, _) => Cow::Owned(Origin {
            combiner: COMBINER_NAMED,
            ..Origin::default()
        }),
    }
}

/// Has the call fail if it is a plain form, and the datatype has large counts.
fn is_too_narrow(m: &mut Machine, origin: &Origin) -> bool {
    let fails = !m.procedure().large && !origin.large_counts.is_empty();
    if fails {
        m.fail_with(&["MPI_ERR_TYPE"]);
    }
    fails
}

fn envelope(m: &mut Machine, datatype: DatatypeArg) -> Result<Flow> {
    let datatype = m.datatype(datatype)?;
    let origin = origin_of(m, &datatype);
    if is_too_narrow(m, &origin) {
        return Ok(Flow::done());
    }
    let mut lengths = vec![origin.integers.len(), origin.addresses.len()];
    lengths.extend(m.procedure().large.then_some(origin.large_counts.len()));
    lengths.push(origin.datatypes.len());
    let mut values: Vec<_> = lengths.into_iter().map(Allowed::index).collect();
    values.push(Allowed::Int(origin.combiner));
    Ok(Flow::values(values))
}

/// 5.1.13: the constructor, and how many integers, addresses and datatypes it was given.
pub(crate) fn type_get_envelope(m: &mut Machine, a: MPI_Type_get_envelope) -> Result<Flow> {
    envelope(m, a.datatype)
}

/// 5.1.13: the same, with the number of large counts.
pub(crate) fn type_get_envelope_c(m: &mut Machine, a: MPI_Type_get_envelope_c) -> Result<Flow> {
    envelope(m, a.datatype)
}

/// The length of an output array, which has to hold `needed` entries.
fn room(m: &Machine, most: Int, needed: usize) -> Result<usize> {
    let len = m.length(most)?;
    m.require(len >= needed, rules::TYPE_CONTENTS, || {
        format!("{} is {len}, and the datatype has {needed}", most.name)
    })?;
    Ok(len)
}

/// `lengths` are those of the arrays of integers, addresses and, if there is one, large counts.
fn contents(
    m: &mut Machine,
    datatype: DatatypeArg,
    lengths: &[Int],
    max_datatypes: Int,
    handles: News,
) -> Result<Flow> {
    let datatype = m.datatype(datatype)?;
    let origin = origin_of(m, &datatype);
    m.require(
        origin.combiner != COMBINER_NAMED,
        rules::TYPE_CONTENTS,
        || "the datatype is a named one",
    )?;
    if is_too_narrow(m, &origin) {
        return Ok(Flow::done());
    }
    // In an array of plain numbers, a record cannot tell a library's value of a name or an address.
    let entry = |&value: &i64| {
        if constants::is_named(value) || value.saturating_abs() >= address::REACH {
            m.leaves_open(Allowed::Any, Allowed::Int(value))
        } else {
            Allowed::Int(value)
        }
    };
    let mut values = Vec::new();
    let arrays = [&origin.integers, &origin.addresses, &origin.large_counts];
    for (array, &most) in arrays.into_iter().zip(lengths) {
        let mut entries: Vec<_> = array.iter().map(entry).collect();
        entries.resize(
            room(m, most, array.len())?,
            m.leaves_open(Allowed::Any, Allowed::Unchanged),
        );
        values.push(Allowed::List(entries));
    }
    room(m, max_datatypes, origin.datatypes.len())?;
    for (place, old) in origin.datatypes.iter().enumerate() {
        let Some(new) = handles.get(place) else {
            return m.refuse(rules::TYPE_CONTENTS, "the array of datatypes is too short");
        };
        // A derived one may or may not be committed, so a program cannot count on it.
        m.put(
            new,
            Object::Datatype {
                datatype: old.clone(),
                committed: old.is_predefined(),
            },
        );
    }
    Ok(Flow::values(values))
}

/// 5.1.13: the arguments of the constructor, each kind in the order of the parameters.
pub(crate) fn type_get_contents(m: &mut Machine, a: MPI_Type_get_contents) -> Result<Flow> {
    let lengths = [a.max_integers, a.max_addresses];
    contents(m, a.datatype, &lengths, a.max_datatypes, a.datatypes)
}

/// 5.1.13: the same, with the large counts.
pub(crate) fn type_get_contents_c(m: &mut Machine, a: MPI_Type_get_contents_c) -> Result<Flow> {
    let lengths = [a.max_integers, a.max_addresses, a.max_large_counts];
    contents(m, a.datatype, &lengths, a.max_datatypes, a.datatypes)
}
