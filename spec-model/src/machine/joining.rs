//! Collective calls that move no buffer, such as those that make a communicator.

use super::args::Int;
use super::{Done, Machine, Needs, Part, Result, Seat};
use crate::program::Arg;
use crate::standard::constants;
use crate::standard::rules::Rule;

/// The part of a process in a collective call that moves no buffer.
pub(crate) struct Joining<T> {
    pub(super) data: T,
    same: Vec<Same>,
    /// Further values may follow those of `same`, and this process gives none of them.
    omits_rest: bool,
    needs: fn(&T, &Machine, Seat) -> Needs,
    waits: bool,
    is_fleeting: bool,
    check: fn(&T, &Machine, Seat) -> Result<()>,
    finish: fn(&T, &mut Machine, Seat) -> Result<Done>,
}

struct Same {
    name: &'static str,
    value: Arg,
    rule: &'static Rule,
}

impl<T> Joining<T> {
    pub fn new(data: T, finish: fn(&T, &mut Machine, Seat) -> Result<Done>) -> Self {
        Joining {
            data,
            same: Vec::new(),
            omits_rest: false,
            needs: |_, _, _| Needs::Nobody,
            waits: true,
            is_fleeting: false,
            check: |_, _, _| Ok(()),
            finish,
        }
    }

    /// A value that has to be the same throughout the local group.
    pub fn same(mut self, rule: &'static Rule, name: &'static str, value: Arg) -> Self {
        self.same.push(Same { name, value, rule });
        self
    }

    /// It gives none of the values that others may add to those so far.
    pub fn omitting_rest(self) -> Self {
        Joining {
            omits_rest: true,
            ..self
        }
    }

    /// The value at a place among those that have to be the same, if it has a say in that.
    fn value(&self, place: usize) -> Option<&Arg> {
        let given = self.same.get(place).map(|same| &same.value);
        given.or(self.omits_rest.then_some(&Arg::Null))
    }

    pub fn same_int(self, rule: &'static Rule, arg: Int) -> Self {
        self.same(rule, arg.name, Arg::Int(arg.value))
    }

    /// The same for a flag, of which only true and false count.
    pub fn same_flag(self, rule: &'static Rule, arg: Int) -> Self {
        self.same(rule, arg.name, Arg::Int(arg.is_true().into()))
    }

    /// Whose arguments the result needs. Without this, nobody's.
    pub fn needs(self, needs: fn(&T, &Machine, Seat) -> Needs) -> Self {
        Joining { needs, ..self }
    }

    /// Only the model needs those arguments before it goes on; a library could do without.
    pub fn without_waiting(self) -> Self {
        Joining {
            waits: false,
            ..self
        }
    }

    /// See [`Part::is_fleeting`].
    pub fn fleeting(self) -> Self {
        Joining {
            is_fleeting: true,
            ..self
        }
    }

    pub fn check(self, check: fn(&T, &Machine, Seat) -> Result<()>) -> Self {
        Joining { check, ..self }
    }
}

impl Joining<()> {
    /// A collective call that does nothing but match.
    pub fn idle() -> Self {
        Joining::new((), |_, _, _| Ok(Done::default()))
    }
}

impl<T: 'static> Part for Joining<T> {
    fn agree(&self, m: &Machine, seat: Seat, other: Seat) -> Result<()> {
        let Some(theirs) = m
            .part::<Self>(other)
            .filter(|_| m.comms.side(seat.comm) == m.comms.side(other.comm))
        else {
            return Ok(());
        };
        let calls = [m.call_of(seat), m.call_of(other)];
        let spell = |value: &Arg| match value {
            Arg::Int(value) => constants::spell(*value),
            Arg::Ints(values) => format!(
                "[{}]",
                values
                    .iter()
                    .map(|&v| constants::spell(v))
                    .collect::<Vec<_>>()
                    .join(", ")
            ),
            Arg::Text(text) => format!("{text:?}"),
            Arg::Info(hints) => {
                let hints: Vec<_> = hints
                    .iter()
                    .map(|(key, value)| format!("{key:?}: {value:?}"))
                    .collect();
                format!("{{{}}}", hints.join(", "))
            }
            _ => "not given".into(),
        };
        let named = self
            .same
            .iter()
            .chain(theirs.same.iter().skip(self.same.len()));
        for (place, Same { name, rule, .. }) in named.enumerate() {
            let Some((mine, theirs)) = self.value(place).zip(theirs.value(place)) else {
                break;
            };
            m.require_at(mine == theirs, &calls, rule, || {
                let [mine, theirs] = [mine, theirs].map(spell);
                format!(
                    "{name} is {mine} here, but {theirs} at rank {}",
                    calls[1].rank
                )
            })?;
        }
        Ok(())
    }

    fn check(&self, m: &Machine, seat: Seat) -> Result<()> {
        (self.check)(&self.data, m, seat)
    }

    fn needs(&self, m: &Machine, seat: Seat) -> Needs {
        (self.needs)(&self.data, m, seat)
    }

    fn waits(&self, m: &mut Machine, seat: Seat) -> Needs {
        if self.waits {
            Part::needs(self, m, seat)
        } else {
            Needs::Nobody
        }
    }

    fn finish(&self, m: &mut Machine, seat: Seat) -> Result<Done> {
        (self.finish)(&self.data, m, seat)
    }

    fn is_fleeting(&self) -> bool {
        self.is_fleeting
    }
}
