//! The check of one value in a buffer.

use super::Writer;
use super::cells::read;
use super::check::{Check, Conversion, Wanted};
use super::focus::Spot;
use crate::memory::{double, value_size};
use crate::syntax::{Code, c};
use mpiref_spec_model::platform::Basic;
use mpiref_spec_model::program::CallRef;
use mpiref_spec_model::{Data, Loose};

impl Writer<'_> {
    /// After a call that records a buffer of this name, if the value is settled by then.
    pub(super) fn check_value(&self, at: CallRef, name: u32, spot: Spot) -> Option<Check> {
        let buffers = &self.program.ranks[at.rank as usize].buffers;
        let watch = &self.analysis.instrumentation.of(at).watch;
        let watched = watch
            .iter()
            .position(|&it| buffers[it as usize].name == name)?;
        let buffer = &buffers[watch[watched] as usize];
        let array = self.buffers.array(at.rank, watch[watched])?;
        let (byte, scalar) = spot.locate(buffer, self.platform)?;
        let (entry, member) = array.cells.at(byte, self.platform)?;
        let size = self.platform.size(member.basic);
        if byte >= buffer.initial.len() || scalar.is_some_and(|it| self.platform.size(it) != size) {
            return None;
        }
        let outcomes = &self.expected.calls[at.rank as usize][at.index as usize];
        let all = outcomes.iter().map(|(it, _)| it.buffers.get(watched));
        let start = entry * array.cells.extent + member.offset;
        let label = format!("{}[{entry}]{}", array.name, member.selector);
        // Whether characters have a sign is up to the compiler.
        let cast = match member.basic {
            Basic::Char => "(unsigned char)",
            Basic::Wchar => "(unsigned)",
            _ => "",
        };
        Some(Check {
            before: Code::new(),
            subject: c![cast, &label],
            label,
            conversion: Conversion::of(member.basic, self.platform),
            wanted: self.wanted(&all.collect::<Option<Vec<_>>>()?, member.basic, start)?,
        })
    }

    /// What the value at `start` may be, if the memory is as one of `all`.
    pub(super) fn wanted(&self, all: &[&Data], basic: Basic, start: u64) -> Option<Wanted> {
        let end = start + value_size(basic, self.platform);
        let loose = |data: &Data| {
            let mut ranges = data.loose();
            let found = ranges.find(|(range, _)| range.start < end && start < range.end);
            found.map(|(_, loose)| *loose)
        };
        let first = loose(all.first()?);
        if all.iter().any(|data| loose(data) != first) {
            return None;
        }
        match first {
            None => {
                let values = all
                    .iter()
                    .map(|it| read(basic, &it.bytes, start, self.platform));
                let is_comparable = values.clone().all(|value| value.text() != "NAN");
                Wanted::one_of(values, &self.focus.actual).filter(|_| is_comparable)
            }
            Some(Loose::Nonzero) => Some(Wanted::Nonzero),
            Some(Loose::Within { low, high, .. }) => {
                Some(Wanted::Within(double(low), double(high)))
            }
            Some(_) => None,
        }
    }
}
