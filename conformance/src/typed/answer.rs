//! Asking the model about a typed program, and running it.

use super::program::size_of_basic;
use super::{Call, Element, Program, View};
use anyhow::Context;
use mpiref_reports::RunFile;
use mpiref_spec_model::program::CallRef;
use mpiref_spec_model::{
    Analysis, Data, Loose, Scenario, Settings, Verdict, Wait, analyze, expected,
};
use std::ffi::OsStr;
use std::{fmt, process};

/// Why a program has no answer, or could not be run.
#[derive(Clone, Debug)]
pub struct Error {
    message: String,
    rule: Option<&'static str>,
}

impl Error {
    fn new(message: impl fmt::Display) -> Error {
        Error {
            message: format!("{message:#}"),
            rule: None,
        }
    }

    /// The id of the rule that the program breaks, if it is erroneous.
    pub fn rule(&self) -> Option<&'static str> {
        self.rule
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}

/// What the standard says of a correct program. Its methods panic for a rank or a view that is
/// not the program's.
#[derive(Debug)]
pub struct Answer {
    analysis: Analysis,
    /// By rank and buffer, at the end.
    memory: Vec<Vec<Data>>,
}

/// What a real library did with a program.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Run {
    /// As `mpiref run` spells it: `pass`, `fail`, `crash` and so on.
    pub verdict: &'static str,
    /// What went wrong; empty for a pass.
    pub message: String,
}

impl Program {
    pub fn ask(&self) -> Result<Answer, Error> {
        self.fault
            .as_ref()
            .map_or(Ok(()), |fault| Err(Error::new(fault)))?;
        let scenario = Scenario::parse("program", &self.to_string()).map_err(Error::new)?;
        let settings = Settings::default();
        let analysis = analyze(&scenario, self.ranks, &settings).map_err(Error::new)?;
        if let Verdict::Erroneous(violation) = &analysis.verdict {
            let message = format!(
                "{} ({}, section {})",
                violation.message, violation.rule.id, violation.rule.section
            );
            return Err(Error {
                message,
                rule: Some(violation.rule.id),
            });
        }
        let allowed = expected(&analysis, &settings).map_err(Error::new)?;
        let mut memory = Vec::new();
        for (rank, calls) in allowed.calls.into_iter().enumerate() {
            let buffers = analysis.program.ranks[rank].buffers.iter();
            let mut buffers: Vec<Data> = buffers
                .map(|buffer| buffer.initial.clone().into())
                .collect();
            for (instruments, outcomes) in analysis.instrumentation.ranks[rank].iter().zip(calls) {
                // These calls leave a library no choice, so the first outcome is that of the default readings.
                let Some((outcome, _)) = outcomes.into_iter().next() else {
                    continue;
                };
                for (&buffer, data) in instruments.watch.iter().zip(outcome.buffers) {
                    buffers[buffer as usize] = data;
                }
            }
            memory.push(buffers);
        }
        Ok(Answer { memory, analysis })
    }

    /// Runs the program on a real library and judges it. `mpiref` is the installed command, which
    /// the ranks run too; `library` is what its `--mpi` takes.
    pub fn run(&self, mpiref: impl AsRef<OsStr>, library: &str) -> Result<Run, Error> {
        self.ask()?;
        let run = || -> anyhow::Result<Run> {
            let file = tempfile::Builder::new().suffix(".mpi").tempfile()?;
            std::fs::write(&file, self.to_string())?;
            let output = process::Command::new(&mpiref)
                .args(["run", "--json", &format!("--mpi={library}")])
                .arg(file.path())
                .output();
            let output =
                output.with_context(|| format!("cannot start {}", mpiref.as_ref().display()))?;
            let run = RunFile::parse(&String::from_utf8_lossy(&output.stdout), file.path()).ok();
            let result = run.and_then(|run| {
                run.libraries
                    .into_iter()
                    .next()?
                    .results
                    .into_values()
                    .next()
            });
            let result = result
                .with_context(|| String::from_utf8_lossy(&output.stderr).trim().to_string())?;
            Ok(Run {
                verdict: result.verdict.name(),
                message: result
                    .failure
                    .map_or(String::new(), |failure| failure.message),
            })
        };
        run().map_err(Error::new)
    }
}

impl Answer {
    /// For each element of a view: the bytes of one allowed value, and its numbers that are open.
    fn elements<T: Element>(
        &self,
        view: View<T>,
        rank: u32,
    ) -> impl Iterator<Item = (Vec<u8>, Vec<(usize, Loose)>)> {
        let data = &self.memory[rank as usize][view.buffer];
        let datatype = T::datatype();
        let first_byte =
            self.analysis.program.ranks[rank as usize].buffers[view.buffer].first_byte as usize;
        let open: Vec<_> = data.loose().collect();
        (0..view.len).map(move |index| {
            let mut bytes = vec![0; size_of::<T>()];
            let mut loose = Vec::new();
            for (offset, size) in datatype.runs.iter().flat_map(|&(at, basic, count)| {
                (0..count).map(move |k| (at + k * size_of_basic(basic), size_of_basic(basic)))
            }) {
                let at = (view.position(index) * size_of::<T>() + offset - first_byte) as u64;
                data.bytes.read(at, &mut bytes[offset..offset + size]);
                let covering = open
                    .get(open.partition_point(|(range, _)| range.end <= at))
                    .filter(|(range, _)| range.contains(&at));
                loose.extend(covering.map(|(_, kind)| (offset, **kind)));
            }
            (bytes, loose)
        })
    }

    /// What a view holds at a rank when the program ends, if only one result is allowed.
    pub fn values<T: Element>(&self, view: View<T>, rank: u32) -> Option<Vec<T>> {
        let is_fixed = |(_, loose): &(usize, Loose)| matches!(loose, Loose::Within { low, high, .. } if low == high);
        self.elements(view, rank)
            .map(|(bytes, loose)| loose.iter().all(is_fixed).then(|| T::read(&bytes)))
            .collect()
    }

    /// Whether a view may hold these values at a rank when the program ends. This allows for
    /// rounding in any order, and for what the standard leaves unspecified.
    pub fn allows<T: Element>(&self, view: View<T>, rank: u32, actual: &[T]) -> bool {
        let runs = T::datatype().runs;
        /// An item's bytes, and the places in it that the standard leaves open.
        type Allowed = (Vec<u8>, Vec<(usize, Loose)>);
        let admits = |((mut allowed, loose), item): (Allowed, &T)| {
            let mut seen = vec![0; size_of::<T>()];
            item.write(&mut seen);
            let in_range = loose.into_iter().all(|(at, loose)| {
                let size = runs
                    .iter()
                    .rfind(|run| run.0 <= at)
                    .map_or(0, |run| size_of_basic(run.1));
                allowed[at..at + size].copy_from_slice(&seen[at..at + size]);
                match loose {
                    Loose::Within { low, high, .. } => (low..=high).contains(&if size == 4 {
                        f32::read(&seen[at..]).into()
                    } else {
                        f64::read(&seen[at..])
                    }),
                    Loose::Nonzero => seen[at..at + size].iter().any(|&byte| byte != 0),
                    Loose::Unspecified(_) | Loose::Padding | Loose::Packed(_) => true,
                }
            });
            in_range && allowed == seen
        };
        actual.len() == view.len && self.elements(view, rank).zip(actual).all(admits)
    }

    /// Whether a call at one rank cannot return before a call at another has been entered.
    pub fn must_wait(&self, call: (Call, u32), other: (Call, u32)) -> bool {
        let program = &self.analysis.program;
        let find = |(Call(number), rank): (Call, u32)| {
            let calls = program.ranks[rank as usize].calls.iter().zip(0..);
            let mut labelled =
                calls.filter(|(call, _)| program.sites[call.site as usize].label.is_some());
            CallRef {
                rank,
                index: labelled
                    .nth(number)
                    .expect("the call is one of the program's")
                    .1,
            }
        };
        self.analysis.wait(find(call), find(other)) == Wait::Must
    }
}
