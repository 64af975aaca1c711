//! Reads from the report of a failure which one thing a program has to look at.

use crate::request::{Failure, Request};
use mpiref_spec_model::Symptom;
use mpiref_spec_model::platform::{Basic, Platform};
use mpiref_spec_model::program::{Buffer, CallRef};

pub(crate) struct Focus {
    pub wrong: Wrong,
    /// The call whose operation went wrong, which a later call may complete.
    pub call: Option<CallRef>,
    /// As the report spells them.
    pub allowed: String,
    pub actual: String,
    /// A sanitizer or valgrind has found it, and is surest to see it again in blocks of the heap.
    pub is_reported_by_tool: bool,
}

pub(crate) enum Wrong {
    Crash,
    Hang,
    /// The return code.
    Code,
    /// The output at this position.
    Output {
        position: usize,
    },
    /// A value in the buffers with this index into the program's names.
    Value {
        name: u32,
        spot: Spot,
    },
    /// A byte of a file, or else its size.
    File {
        name: String,
        byte: Option<u64>,
    },
}

/// A place in a buffer.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Spot {
    /// One real number of an element.
    Scalar { element: u64, index: u64 },
    /// In a hole, or past the end.
    Byte(u64),
}

impl Focus {
    /// `None` for what shows only under a hold, in other programs or in the closing collectives.
    pub(crate) fn new(request: &Request, failure: &Failure) -> Option<Focus> {
        let report = failure.result.failure.as_ref()?;
        if !request.holds.is_empty() || report.needs_predecessors {
            return None;
        }
        let program = &request.analysis.program;
        let element = report.element.as_deref().unwrap_or_default();
        let wrong = match failure.symptom {
            None if failure.result.verdict == mpiref_reports::Verdict::Crash => Wrong::Crash,
            None if failure.is_timeout && !failure.afterwards => Wrong::Hang,
            Some(Symptom::Error | Symptom::MissingError) => Wrong::Code,
            Some(Symptom::WrongOutput) => Wrong::Output {
                position: program.call(failure.call?).procedure().position(element)?,
            },
            Some(Symptom::WrongValue | Symptom::StrayWrite) => {
                let (name, spot) = in_buffer(element)?;
                let name = program.names.iter().position(|it| it == name)? as u32;
                Wrong::Value { name, spot }
            }
            Some(Symptom::WrongFile) => request.files.iter().find_map(|name| {
                let rest = element.strip_prefix(&format!("file({name:?})"))?;
                Some(Wrong::File {
                    name: name.clone(),
                    byte: indices(rest)?.first().copied(),
                })
            })?,
            _ => return None,
        };
        Some(Focus {
            wrong,
            call: failure.call,
            allowed: report.allowed.clone().unwrap_or_default(),
            actual: report.actual.clone().unwrap_or_default(),
            is_reported_by_tool: report.sanitizer.is_some(),
        })
    }
}

/// The numbers of `[3][0]`.
fn indices(text: &str) -> Option<Vec<u64>> {
    let index = |part: &str| part.strip_prefix('[')?.parse().ok();
    text.split_terminator(']').map(index).collect()
}

/// The buffer and the place of `recv[3]`, `recv[3][0]` or `byte 4 of recv, in a hole`.
fn in_buffer(text: &str) -> Option<(&str, Spot)> {
    if let Some(rest) = text.strip_prefix("byte ") {
        let (byte, rest) = rest.split_once(" of ")?;
        return Some((rest.split_once(',')?.0, Spot::Byte(byte.parse().ok()?)));
    }
    let (name, rest) = text.split_at(text.find('[')?);
    let (element, index) = match indices(rest)?[..] {
        [element] => (element, 0),
        [element, index] => (element, index),
        _ => return None,
    };
    Some((name, Spot::Scalar { element, index }))
}

impl Spot {
    /// Its first byte in a buffer, and its type unless it is a mere byte.
    pub(crate) fn locate(
        self,
        buffer: &Buffer,
        platform: &Platform,
    ) -> Option<(u64, Option<Basic>)> {
        let (element, mut index) = match self {
            Spot::Byte(byte) => return Some((byte, None)),
            Spot::Scalar { element, index } => (element, index),
        };
        let origin = element as i64 * buffer.element.extent - buffer.first_byte;
        for run in &buffer.element.runs {
            let real = run.basic.component().unwrap_or(run.basic);
            let size = platform.size(real);
            let count = run.count * platform.size(run.basic) / size;
            if index < count {
                let start = u64::try_from(origin + run.offset).ok()?;
                return Some((start + index * size, Some(real)));
            }
            index -= count;
        }
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_way_to_name_a_place_is_read() {
        let scalar = |element, index| Spot::Scalar { element, index };
        assert_eq!(in_buffer("recv[3]"), Some(("recv", scalar(3, 0))));
        assert_eq!(in_buffer("x[1361][1]"), Some(("x", scalar(1361, 1))));
        let hole = in_buffer("byte 4 of y, in a hole");
        assert_eq!(hole, Some(("y", Spot::Byte(4))));
        assert_eq!(in_buffer("byte -1 of y, which has 4 bytes"), None);
    }
}
