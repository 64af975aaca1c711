//! A call as a scenario would write it.

use super::{Arg, CallRef, Earlier, Handle, Program, RankProgram, address};
use crate::standard::constants;
use crate::standard::platform::{Basic, Class, Platform};
use crate::values::bytes::Bytes;
use crate::values::number::Number;

/// A string, without the control characters that the language cannot write.
pub fn spell_text(text: &str) -> String {
    let plain: String = text.chars().filter(|c| !c.is_control()).collect();
    format!("\"{}\"", plain.replace('\\', "\\\\").replace('"', "\\\""))
}

pub fn spell_hints(hints: &[(String, String)]) -> String {
    let pair =
        |(key, value): &(String, String)| format!("{}: {}", spell_text(key), spell_text(value));
    let pairs: Vec<_> = hints.iter().map(pair).collect();
    format!("{{{}}}", pairs.join(", "))
}

impl Basic {
    /// Whether the language can say each of its finite values.
    pub fn has_literals(self) -> bool {
        self.is_c() && self.is_integer() || matches!(self, Basic::Float | Basic::Double)
    }
}

impl Platform {
    /// The value at a byte, of a type that has literals. It is 0 for one that is not finite.
    pub fn literal(&self, basic: Basic, bytes: &Bytes, at: u64) -> String {
        match self.decode(basic, self.read_raw(basic, bytes, at)) {
            Number::Int(value) => value.to_string(),
            Number::Float(value) if value.is_finite() && basic == Basic::Float => {
                format!("{:?}", value as f32)
            }
            Number::Float(value) if value.is_finite() => format!("{value:?}"),
            _ if basic.class() == Class::Float => "0.0".into(),
            _ => "0".into(),
        }
    }
}

impl Program {
    /// A call with the values of its input arguments, in the scenario language.
    pub fn describe(&self, at: CallRef) -> String {
        let rank = &self.ranks[at.rank as usize];
        let call = self.call(at);
        let inputs = call
            .procedure()
            .params
            .iter()
            .zip(&call.args)
            .filter(|(p, _)| p.is_input());
        let args: Vec<_> = inputs.map(|(_, arg)| self.spell(rank, arg)).collect();
        format!("{}({})", call.procedure().name, args.join(", "))
    }

    fn spell(&self, rank: &RankProgram, arg: &Arg) -> String {
        const SHOWN: usize = 12;
        fn list(items: impl ExactSizeIterator<Item = String>) -> String {
            let more = if items.len() > SHOWN { ", ..." } else { "" };
            format!(
                "[{}{more}]",
                items.take(SHOWN).collect::<Vec<_>>().join(", ")
            )
        }
        let handle = |handle: &Handle| match *handle {
            Handle::Named(named) => named.name().into(),
            Handle::Slot(slot) => match rank.slots[slot as usize].name {
                Some(name) => self.names[name as usize].clone(),
                None => "_".to_string(),
            },
        };
        let int = |&value: &i64| {
            self.spell_address(rank, value)
                .unwrap_or_else(|| constants::spell(value))
        };
        match arg {
            Arg::Int(value) => int(value),
            Arg::Earlier(Earlier { call, param }) => {
                let procedure = rank.calls[*call as usize].procedure();
                format!(
                    "{} of {}",
                    procedure.params[*param as usize].name, procedure.name
                )
            }
            Arg::Address(address) => int(&address.code()),
            Arg::Displacements(all) => list(all.codes().iter().map(int)),
            Arg::Ints(values) => list(values.iter().map(int)),
            Arg::InPlace => "MPI_IN_PLACE".into(),
            Arg::Bottom => "MPI_BOTTOM".into(),
            Arg::Null => "NULL".into(),
            Arg::Unweighted => "MPI_UNWEIGHTED".into(),
            Arg::WeightsEmpty => "MPI_WEIGHTS_EMPTY".into(),
            Arg::Handle(one) => handle(one),
            Arg::Handles(many) => list(many.iter().map(handle)),
            Arg::Info(hints) => spell_hints(hints),
            Arg::Text(text) => spell_text(text),
            Arg::Callback(callback) => callback.name().into(),
            Arg::Out | Arg::OutInts(_) => "_".into(),
        }
    }

    fn spell_address(&self, rank: &RankProgram, value: i64) -> Option<String> {
        let (buffer, offset) = address::split(value)?;
        let buffer = rank.buffers.get(buffer as usize)?;
        let name = &self.names[buffer.name as usize];
        let offset = offset + buffer.first_byte;
        Some(match offset.checked_rem(buffer.element.extent) {
            _ if offset == 0 => name.clone(),
            Some(0) => format!("&{name}[{}]", offset / buffer.element.extent),
            _ => format!("{name} + {offset} bytes"),
        })
    }
}
