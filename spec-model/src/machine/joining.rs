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
    needs: fn(&T, &Machine, Seat) -> Needs,
    waits: bool,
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
            needs: |_, _, _| Needs::Nobody,
            waits: true,
            check: |_, _, _| Ok(()),
            finish,
        }
    }

    /// A value that has to be the same throughout the local group.
    pub fn same(mut self, rule: &'static Rule, name: &'static str, value: Arg) -> Self {
        self.same.push(Same { name, value, rule });
        self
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
        for (mine, theirs) in self.same.iter().zip(&theirs.same) {
            m.require_at(mine.value == theirs.value, &calls, mine.rule, || {
                format!(
                    "{} is {} here, but {} at rank {}",
                    mine.name,
                    spell(&mine.value),
                    spell(&theirs.value),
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
}
