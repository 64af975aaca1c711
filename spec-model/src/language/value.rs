//! What an expression gives.

use crate::machine::{Lease, Machine, Result, Stop};
use crate::program::allowed::Allowed;
use crate::program::observation::UNTOUCHED;
use crate::program::{Arg, Earlier, Handle};
use crate::settings::limits;
use crate::standard::constants::{self, Kind};
use crate::standard::rules::Rule;
use crate::values::data::Data;
use crate::values::number::Number;
use std::fmt;
use std::rc::Rc;

#[derive(Clone)]
pub(crate) enum Value {
    /// Also one that the standard does not fix, or fixes only so far.
    Number(Number),
    /// Read from a `float`, so it equals whatever rounds to it.
    Single(f32),
    /// A number that the library picked for this output, by this rule. It can be passed on.
    Chosen(Earlier, &'static Rule),
    /// A named integer or an access mode.
    Code(i64),
    Text(std::sync::Arc<str>),
    List(Rc<List>),
    Handle(Handle, Kind),
    Buffer(u32),
    Address(i64),
    /// Such as `NULL`, `MPI_IN_PLACE` and an info.
    Special(Rc<Arg>),
    File(std::sync::Arc<Data>),
}

pub(crate) struct List {
    pub items: Vec<Value>,
    /// The buffer that it was read from, which it still stands for as an argument.
    pub origin: Option<u32>,
    /// Entries at any depth, at most.
    weight: usize,
    depth: usize,
    _memory: Lease,
}

impl List {
    fn count_in(&mut self, item: &Value) -> Result<()> {
        let (weight, depth) = if let Value::List(inner) = item {
            (inner.weight, inner.depth + 1)
        } else {
            (0, 0)
        };
        (self.weight, self.depth) = (self.weight + weight, self.depth.max(depth));
        if self.weight > limits::LIST || self.depth > limits::NESTING {
            return too_long();
        }
        Ok(())
    }

    /// Entries at any depth, at most.
    pub fn weight(&self) -> usize {
        self.weight
    }

    /// Counts the memory of a list that is about to get `len` entries.
    pub fn lease(m: &Machine, len: usize) -> Result<Lease> {
        m.lease((size_of::<List>() + len * size_of::<Value>()) as u64)
    }

    pub fn copy(&self, m: &Machine) -> Result<List> {
        Ok(List {
            _memory: List::lease(m, self.items.len())?,
            items: self.items.clone(),
            ..*self
        })
    }

    pub fn set(&mut self, index: usize, item: Value) -> Result<()> {
        if let Value::List(old) = &self.items[index] {
            self.weight -= old.weight;
        }
        self.count_in(&item)?;
        (self.items[index], self.origin) = (item, None);
        Ok(())
    }
}

pub(super) fn too_long<T>() -> Result<T> {
    Stop::input(format!(
        "a list can have at most {} entries, nested at most {} deep",
        limits::LIST,
        limits::NESTING
    ))
}

impl Value {
    pub fn int(value: impl Into<i128>) -> Value {
        Value::Number(Number::Int(value.into()))
    }

    pub fn open(rule: &'static Rule) -> Value {
        Value::Number(Number::Unspecified(rule))
    }

    /// An integer of the program, which may be the code of a name.
    pub fn coded(value: i64) -> Value {
        if constants::is_named(value) {
            Value::Code(value)
        } else {
            Value::int(value)
        }
    }

    pub fn list(m: &Machine, items: Vec<Value>, origin: Option<u32>) -> Result<Value> {
        let mut list = List {
            items: Vec::new(),
            origin,
            weight: items.len(),
            depth: 0,
            _memory: List::lease(m, items.capacity())?,
        };
        for item in &items {
            list.count_in(item)?;
        }
        list.items = items;
        Ok(Value::List(Rc::new(list)))
    }

    /// An output that is no handle. `rule` is why it is open, if it is.
    pub fn of(m: &Machine, allowed: &Allowed, rule: &'static Rule) -> Result<Value> {
        Ok(match allowed {
            Allowed::Int(value) if *value != UNTOUCHED => Value::coded(*value),
            Allowed::AtLeast(least) => Value::Number(Number::Within(*least as f64, f64::INFINITY)),
            Allowed::AsChosen(earlier, _) => Value::Chosen(*earlier, rule),
            Allowed::Address(address) => Value::Address(address.code()),
            Allowed::PointerTo(value) => Value::of(m, value, rule)?,
            Allowed::Text(text) => Value::Text(text.as_str().into()),
            Allowed::List(items) => {
                let values = items.iter().map(|item| Value::of(m, item, rule));
                Value::list(m, values.collect::<Result<_>>()?, None)?
            }
            _ => Value::open(rule),
        })
    }

    pub fn number(&self) -> Option<Number> {
        match *self {
            Value::Number(Number::Within(low, high)) if low == high => Some(Number::Float(low)),
            Value::Number(number) => Some(number),
            Value::Chosen(_, rule) => Some(Number::Unspecified(rule)),
            Value::Single(value) => Some(Number::Float(value.into())),
            _ => None,
        }
    }

    /// Visits the entries at any depth, or the value itself if it is no list.
    pub fn for_each_leaf(&self, visit: &mut impl FnMut(&Value)) {
        match self {
            Value::List(list) => {
                for item in list.items.iter() {
                    item.for_each_leaf(visit);
                }
            }
            leaf => visit(leaf),
        }
    }

    /// The error for a value of the wrong sort.
    pub fn is_not<T>(&self, wanted: &str) -> Result<T> {
        let found = match self {
            Value::Number(Number::Nonzero | Number::Within(..) | Number::Unspecified(_)) => {
                return Stop::input(format!(
                    "the standard does not fix this value ({self}), so only `expect` can use it"
                ));
            }
            Value::Chosen(..) => {
                return Stop::input(
                    "the library picks this number, so only `expect` can use it, or a call as a whole argument",
                );
            }
            Value::Number(_)
            | Value::Single(_)
            | Value::Code(_)
            | Value::Special(_)
            | Value::Handle(Handle::Named(_), _) => self.to_string(),
            Value::Text(_) => "a string".into(),
            Value::List(_) => "a list".into(),
            Value::Handle(_, kind) => format!("an {}", kind.c_type()),
            Value::Buffer(_) => "a buffer".into(),
            Value::Address(_) => "an address".into(),
            Value::File(_) => "a file".into(),
        };
        Stop::input(format!("expected {wanted}, found {found}"))
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        const SHOWN: usize = 24;
        match self {
            Value::Number(number) => write!(f, "{number}"),
            Value::Single(value) => write!(f, "{value:?}"),
            Value::Chosen(_, rule) => write!(f, "{}", Number::Unspecified(rule)),
            Value::Code(code) => write!(f, "{}", constants::spell(*code)),
            Value::Text(text) => write!(f, "{text:?}"),
            Value::List(list) => {
                let shown: Vec<_> = list
                    .items
                    .iter()
                    .take(SHOWN)
                    .map(Value::to_string)
                    .collect();
                write!(
                    f,
                    "[{}{}]",
                    shown.join(", "),
                    if list.items.len() > SHOWN {
                        ", ..."
                    } else {
                        ""
                    }
                )
            }
            Value::Handle(Handle::Named(named), _) => write!(f, "{}", named.name()),
            Value::Handle(_, kind) => write!(f, "an {}", kind.c_type()),
            Value::Special(arg) => f.write_str(match **arg {
                Arg::Null => "NULL",
                Arg::InPlace => "MPI_IN_PLACE",
                Arg::Bottom => "MPI_BOTTOM",
                Arg::Info(_) => "an info",
                Arg::Callback(callback) => callback.name(),
                _ => "a constant for weights",
            }),
            Value::Buffer(_) | Value::Address(_) => write!(f, "an address"),
            Value::File(data) => write!(f, "a file of {} bytes", data.len()),
        }
    }
}
