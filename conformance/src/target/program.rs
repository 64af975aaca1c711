//! A user's own program on a real library.

use super::Target;
use super::standalone::{Ending, Standalone};
use anyhow::Result;
use mpiref_reference::{Mirror, is_cxx};
use serde::Serialize;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

/// What a launcher may take to start and end a job, besides the program's own time.
const LAUNCH: Duration = Duration::from_secs(5);

pub(crate) struct Subject<'a> {
    /// Without one, the first word is a program of the standard ABI.
    pub source: Option<&'a Path>,
    pub words: &'a [OsString],
    pub ranks: u32,
    /// How long one execution took on `reference`.
    pub takes: Duration,
}

/// What a library did with a program.
#[derive(Serialize)]
pub(crate) struct Fate {
    pub library: String,
    /// `finished`, `wrong exit`, `hung`, `crashed` or `not run`.
    pub ending: &'static str,
    pub seen: String,
}

/// Whether a launcher says that a signal has ended a rank. Open MPI's then exits with 128 and the
/// signal, and Hydra with the signal alone, so only their words tell it from a rank's own status.
fn signal_in(output: &str) -> Option<&str> {
    let marks = ["exited on signal", "EXIT STRING:", "KILLED BY SIGNAL"];
    let is_report =
        |line: &&str| marks.iter().any(|mark| line.contains(mark)) && !line.contains("Hangup");
    output.lines().find(is_report).map(str::trim)
}

impl Target {
    /// The program to start and what it needs set, or why it cannot run.
    fn program_for(
        &self,
        subject: &Subject,
        dir: &Path,
    ) -> std::result::Result<(PathBuf, Option<PathBuf>), String> {
        let Some(source) = subject.source else {
            let folder = self.setup.installation.abi_folder();
            let folder = folder.ok_or("it lacks the standard ABI; give the source instead")?;
            return Ok((PathBuf::from(&subject.words[0]), Some(folder)));
        };
        let program = dir
            .join(source.file_stem().unwrap_or_default())
            .with_extension("out");
        let compiler = &self.setup.compiler;
        let flags: Vec<_> = self.setup.build.flags.iter().map(String::as_str).collect();
        let compiled = if is_cxx(source) {
            compiler.for_cxx().compile(&flags, source, &program)
        } else {
            compiler.compile(&flags, source, &program)
        };
        match compiled {
            Ok(()) => Ok((program, None)),
            Err(error) => {
                let said = format!("{error:#}");
                let cause = said
                    .lines()
                    .find(|line| line.contains("error:") || line.contains("undefined"));
                Err(format!("it does not compile: {}", cause.unwrap_or(&said)))
            }
        }
    }

    pub(crate) fn run_program(&self, subject: &Subject) -> Result<Fate> {
        let fate = |ending, seen| Fate {
            library: self.library.label(),
            ending,
            seen,
        };
        let directory = self.setup.directory()?;
        let dir = directory.path();
        let (program, abi) = match self.program_for(subject, dir) {
            Ok(found) => found,
            Err(why) => return Ok(fate("not run", why)),
        };
        // A launch of our own shows that the library starts here, and under which settings.
        let start = Instant::now();
        drop(self.launch(subject.ranks)?);
        let limit = self.setup.timeout + LAUNCH.max(3 * start.elapsed()) + 10 * subject.takes;
        if self.setup.is_watched() {
            // It has also shown what a tool reports of any program.
            self.setup.await_leaving();
        }
        let search = |folder: PathBuf| ("LD_LIBRARY_PATH".into(), folder.display().to_string());
        let mirror = Mirror::new()?;
        let Ending { status, output, .. } = self.run_standalone(Standalone {
            program: &program,
            arguments: &subject.words[usize::from(subject.source.is_none())..],
            ranks: subject.ranks,
            environment: abi.map(search).into_iter().collect(),
            is_foreign: subject.source.is_none(),
            dir,
            working_dir: &mirror.directory,
            limit,
        })?;
        if let Some(report) = self
            .setup
            .asides
            .other_report_in(&output)
            .filter(|_| self.setup.is_watched())
        {
            return Ok(fate("crashed", report));
        }
        Ok(match (status, signal_in(&output)) {
            (None, _) => fate("hung", format!("no end within {} s", limit.as_secs())),
            (Some(status), _) if status.success() => fate("finished", "exit status 0".into()),
            (Some(_), Some(report)) => fate("crashed", report.into()),
            (Some(status), None) => match status.code() {
                Some(code) => fate("wrong exit", format!("exit status {code}")),
                None => fate("crashed", format!("the launcher has ended with {status}")),
            },
        })
    }
}
