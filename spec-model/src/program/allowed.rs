//! What the standard allows a call to put out.

use crate::program::observation::{Object, Output, Status, UNTOUCHED};
use crate::program::{Address, Earlier};
use crate::standard::constants;
use crate::values::data::Data;
use std::fmt;

/// The allowed values of one output parameter.
#[derive(Clone, Debug, PartialEq)]
pub enum Allowed {
    Any,
    Int(i64),
    OneOf(Vec<i64>),
    Text(String),
    Object(Object),
    Status {
        source: Option<i64>,
        tag: Option<i64>,
    },
    List(Vec<Allowed>),
    /// The call leaves the variable as it was.
    Unchanged,
    /// This number or a greater one.
    AtLeast(i64),
    /// A number that the library picks, and that later calls may be given. The model goes on with
    /// this one.
    Chosen(i64),
    /// What the library has picked for an earlier output, and the model's number for that.
    AsChosen(Earlier, i64),
    Address(Address),
    /// A pointer to an `int`. An observation has that `int`.
    PointerTo(Box<Allowed>),
}

/// One way for a call to end.
#[derive(Clone, Debug, PartialEq)]
pub struct Outcome {
    /// The call fails, with one of these classes or, if there are none, with any.
    pub error: Option<Vec<&'static str>>,
    /// One for each recorded parameter.
    pub outputs: Vec<Allowed>,
    /// The buffers of `Instruments::watch`.
    pub buffers: Vec<Data>,
}

/// As many whole characters of a string as fit into some bytes.
pub(crate) fn start_of(text: &str, bytes: usize) -> &str {
    let end = (0..=bytes.min(text.len())).rfind(|&end| text.is_char_boundary(end));
    &text[..end.unwrap_or(0)]
}

impl Allowed {
    pub(crate) fn index(value: usize) -> Allowed {
        Allowed::Int(value as i64)
    }

    pub(crate) fn known(value: Option<u64>) -> Allowed {
        value.map_or(Allowed::Any, |value| Allowed::Int(value as i64))
    }

    /// A string and its length.
    pub(crate) fn string(text: &str) -> [Allowed; 2] {
        [Allowed::Text(text.into()), Allowed::index(text.len())]
    }

    pub(crate) fn flag(value: bool) -> Allowed {
        Allowed::Int(value.into())
    }

    /// An output array of `len` entries that starts with `values`; nothing is said of the rest.
    pub(crate) fn array(values: impl IntoIterator<Item = i64>, len: usize) -> Allowed {
        let entries = values
            .into_iter()
            .map(Allowed::Int)
            .chain(std::iter::repeat(Allowed::Any));
        Allowed::List(entries.take(len).collect())
    }

    /// One of the allowed values, for whoever has to make up an observation.
    pub fn instance(&self) -> Output {
        let status = |allowed: &Allowed| match *allowed {
            Allowed::Status { source, tag } => Some(Status {
                source: source.unwrap_or(0),
                tag: tag.unwrap_or(0),
            }),
            _ => None,
        };
        let object = |allowed: &Allowed| match allowed {
            Allowed::Object(object) => Some(object.clone()),
            _ => None,
        };
        let int = |allowed: &Allowed| match allowed {
            Allowed::Int(value)
            | Allowed::AtLeast(value)
            | Allowed::Chosen(value)
            | Allowed::AsChosen(_, value) => *value,
            Allowed::Unchanged => UNTOUCHED,
            Allowed::OneOf(values) => values[0],
            _ => 0,
        };
        let blank = Status { source: 0, tag: 0 };
        match self {
            Allowed::Any
            | Allowed::Int(_)
            | Allowed::OneOf(_)
            | Allowed::Unchanged
            | Allowed::AtLeast(_)
            | Allowed::Chosen(_)
            | Allowed::AsChosen(..) => Output::Int(int(self)),
            Allowed::Address(address) => Output::Address(*address),
            Allowed::PointerTo(value) => value.instance(),
            Allowed::Text(text) => Output::Text(text.clone()),
            Allowed::Object(object) => Output::Handle(object.clone()),
            Allowed::Status { .. } => Output::Status(status(self).unwrap_or(blank)),
            Allowed::List(items) if items.iter().any(|item| status(item).is_some()) => {
                Output::Statuses(
                    items
                        .iter()
                        .map(|item| status(item).unwrap_or(blank))
                        .collect(),
                )
            }
            Allowed::List(items) if items.iter().any(|item| object(item).is_some()) => {
                Output::Handles(
                    items
                        .iter()
                        .map(|item| object(item).unwrap_or(Object::Other))
                        .collect(),
                )
            }
            Allowed::List(items) => Output::Ints(items.iter().map(int).collect()),
        }
    }

    /// [`Allowed::AsChosen`] admits nothing; the judge puts the library's number in its place.
    pub(crate) fn admits(&self, output: &Output) -> bool {
        fn all<T: Clone>(allowed: &[Allowed], seen: &[T], wrap: fn(T) -> Output) -> bool {
            allowed.len() == seen.len()
                && allowed
                    .iter()
                    .zip(seen)
                    .all(|(a, s)| a.admits(&wrap(s.clone())))
        }
        match (self, output) {
            (Allowed::Any, _) => true,
            (Allowed::Unchanged, Output::Int(seen)) => *seen == UNTOUCHED,
            (Allowed::AtLeast(least), Output::Int(seen)) => seen >= least,
            (Allowed::Chosen(_), Output::Int(seen)) => {
                *seen != UNTOUCHED && !constants::is_named(*seen)
            }
            (Allowed::Address(address), Output::Address(seen)) => address == seen,
            (Allowed::PointerTo(value), seen) => value.admits(seen),
            (Allowed::Int(value), Output::Int(seen)) => value == seen,
            (Allowed::OneOf(values), Output::Int(seen)) => values.contains(seen),
            (Allowed::Text(text), Output::Text(seen)) => text == seen,
            (Allowed::Object(object), Output::Handle(seen)) => object == seen,
            (Allowed::Status { source, tag }, Output::Status(seen)) => {
                source.is_none_or(|s| s == seen.source) && tag.is_none_or(|t| t == seen.tag)
            }
            (Allowed::List(allowed), Output::Ints(seen)) => all(allowed, seen, Output::Int),
            (Allowed::List(allowed), Output::Handles(seen)) => all(allowed, seen, Output::Handle),
            (Allowed::List(allowed), Output::Statuses(seen)) => all(allowed, seen, Output::Status),
            _ => false,
        }
    }
}

/// The one value that was seen, so that it prints as allowed values do.
impl From<&Output> for Allowed {
    fn from(output: &Output) -> Allowed {
        let status = |seen: &Status| Allowed::Status {
            source: Some(seen.source),
            tag: Some(seen.tag),
        };
        match output {
            Output::Int(value) => Allowed::Int(*value),
            Output::Ints(values) => Allowed::array(values.iter().copied(), values.len()),
            Output::Text(text) => Allowed::Text(text.clone()),
            Output::Address(address) => Allowed::Address(*address),
            Output::Handle(object) => Allowed::Object(object.clone()),
            Output::Handles(objects) => {
                Allowed::List(objects.iter().cloned().map(Allowed::Object).collect())
            }
            Output::Status(seen) => status(seen),
            Output::Statuses(seen) => Allowed::List(seen.iter().map(status).collect()),
        }
    }
}

/// A group as a list, of which a long one shows its start.
fn members(group: &[u32]) -> String {
    const WHOLE: usize = 256;
    const START: usize = 8;
    if group.len() <= WHOLE {
        return format!("{group:?}");
    }
    let start: Vec<_> = group[..START].iter().map(u32::to_string).collect();
    format!("[{}, ... {} in all]", start.join(", "), group.len())
}

impl fmt::Display for Allowed {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let int = |value: i64| match value {
            UNTOUCHED => "(not set)".into(),
            _ => constants::spell(value),
        };
        let field = |value: &Option<i64>| value.map_or("any".into(), int);
        match self {
            Allowed::Any => write!(f, "any"),
            Allowed::Unchanged => write!(f, "{}", int(UNTOUCHED)),
            Allowed::AtLeast(least) => write!(f, "{least} or more"),
            Allowed::Chosen(_) => write!(f, "a number of the library's choice"),
            Allowed::AsChosen(earlier, _) => write!(
                f,
                "the number that call {} of the rank put out",
                earlier.call + 1
            ),
            Allowed::Address(Address { buffer, offset }) => write!(
                f,
                "the address of byte {offset} of buffer {} of the rank",
                buffer + 1
            ),
            Allowed::PointerTo(value) => write!(f, "a pointer to {value}"),
            Allowed::Int(value) => write!(f, "{}", int(*value)),
            Allowed::OneOf(values) => write!(
                f,
                "{}",
                values
                    .iter()
                    .map(|&v| int(v))
                    .collect::<Vec<_>>()
                    .join(" or ")
            ),
            Allowed::Text(text) => write!(f, "{text:?}"),
            Allowed::Object(Object::Named(named)) => write!(f, "{}", named.name()),
            Allowed::Object(Object::Comm(comm))
                if comm.sources.len() + comm.destinations.len() > 0 =>
            {
                let rank = comm.rank;
                let group = members(&comm.group);
                let sources = &comm.sources;
                let destinations = &comm.destinations;
                write!(
                    f,
                    "rank {rank} of world ranks {group}, with (neighbor, weight) {sources:?} in and {destinations:?} out"
                )
            }
            Allowed::Object(Object::Comm(comm)) if comm.remote.is_empty() => {
                write!(
                    f,
                    "rank {} of world ranks {}",
                    comm.rank,
                    members(&comm.group)
                )
            }
            Allowed::Object(Object::Comm(comm)) => {
                write!(
                    f,
                    "rank {} of world ranks {}, with the remote group {}",
                    comm.rank,
                    members(&comm.group),
                    members(&comm.remote)
                )
            }
            Allowed::Object(Object::Group(members)) => {
                write!(f, "the group of world ranks {members:?}")
            }
            Allowed::Object(Object::Other) => write!(f, "a handle that is not null"),
            Allowed::Status { source, tag } => {
                write!(f, "(source {}, tag {})", field(source), field(tag))
            }
            Allowed::List(items) => write!(
                f,
                "[{}]",
                items
                    .iter()
                    .map(Allowed::to_string)
                    .collect::<Vec<_>>()
                    .join(", ")
            ),
        }
    }
}
