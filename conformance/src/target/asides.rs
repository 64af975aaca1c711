//! The reports of tools that are no program's: those of `MPI_Init`, of `MPI_Finalize`, of the
//! worker's own calls, and of leaks. Each is told once, and counts against nothing.

use super::reports::{self, RUNTIME_ERROR};
use super::turns::UNPOISONED;
use crate::output;
use mpiref_worker::protocol::{self, Report, Tool};
use std::collections::HashMap;
use std::fs;
use std::path::Path;
use std::sync::{Arc, Mutex};

const LEAKS: &str = "ERROR: LeakSanitizer";

/// By headline. Clones share them.
#[derive(Clone, Default)]
pub(super) struct Asides(Arc<Mutex<HashMap<String, Option<Report>>>>);

impl Asides {
    fn tell(&self, headline: String, report: Option<&Report>, text: &str) {
        let mut told = self.0.lock().expect(UNPOISONED);
        if told.insert(headline.clone(), report.cloned()).is_none() {
            let text = reports::without_dump(text);
            let note = format!("note: outside the calls of any program, {headline}\n{text}");
            output::note(note.trim_end());
        }
    }

    /// Gives all that a launch has had so far.
    pub(super) fn take_in(&self, dir: &Path) -> Vec<Report> {
        let bytes = fs::read(protocol::asides_file(dir)).unwrap_or_default();
        let (mut all, mut rest) = (Vec::new(), &bytes[..]);
        while let Ok((report, after)) = postcard::take_from_bytes::<Report>(rest) {
            self.tell(reports::headline(&report), Some(&report), &report.text);
            all.push(report);
            rest = after;
        }
        all
    }

    /// From the last output of a launch, if the user has asked for leaks.
    pub(super) fn take_leaks(&self, output: &str) {
        if let Some(start) = output.find(LEAKS) {
            let end = output[start..].find("SUMMARY: ");
            let text = &output[start..end.map_or(output.len(), |end| start + end)];
            self.tell("LeakSanitizer has found leaks".into(), None, text);
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.lock().expect(UNPOISONED).is_empty()
    }

    /// The first line of a program's output that reports an error which is none of these.
    pub(super) fn other_report_in(&self, output: &str) -> Option<String> {
        let told = self.0.lock().expect(UNPOISONED);
        let known = || told.values().flatten();
        let report = |line: &str| {
            if let Some((start, _)) = line.split_once(RUNTIME_ERROR) {
                let place = start.rsplit(' ').next().unwrap_or(start);
                let is_new =
                    known().all(|it| !it.text.contains(&format!("{place}{RUNTIME_ERROR}")));
                return is_new.then(|| line.trim().to_owned());
            }
            if let Some((_, summary)) = line.split_once("SUMMARY: AddressSanitizer: ") {
                let headline = format!("AddressSanitizer: {summary}");
                let is_new = !told.contains_key(&headline) && !summary.contains(" leaked in ");
                return is_new.then_some(headline);
            }
            // Nothing tells valgrind's errors apart, so none counts if any program has some.
            let (_, error) = reports::of_valgrind(line)?;
            reports::valgrind_kind(error)?;
            known()
                .all(|it| it.tool != Tool::Valgrind)
                .then(|| format!("valgrind: {error}"))
        };
        output.lines().find_map(report)
    }
}
