//! What there is to reduce: a scenario, or the calls that a real program makes on `reference`. A
//! program that is at fault itself gets no further.

use super::Args;
use super::selection::{self, Sizes};
use crate::answer::program::{Shown, page};
use crate::answer::{self, Answer};
use crate::target::{Case, Subject, Target};
use crate::{interrupt, library};
use anyhow::{Context, Result, anyhow, bail, ensure};
use mpiref_reference::{Build, Compiled, Program, Sites, Timing};
use mpiref_reports::document::{Block, Document};
use mpiref_spec_model::{Scenario, Settings, analyze};
use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

const RANKS: u32 = 2;
/// How long a program may go without a call, unless `--timeout` says otherwise, and how many times
/// that it may take in all.
const SILENCE: Duration = Duration::from_secs(60);
const WHOLE: u32 = 5;

pub(super) struct Input {
    /// One for each size.
    pub cases: Vec<Case>,
    /// The answer of the model, if accesses to a file race. Such a program is still correct, so a
    /// crash in it is the library's.
    race: Option<String>,
    application: Option<Application>,
}

struct Application {
    source: Option<PathBuf>,
    /// The arguments of the source or, without one, the program and its arguments.
    words: Vec<OsString>,
    ranks: u32,
    takes: Duration,
}

fn at_fault(answer: &str) -> anyhow::Error {
    anyhow!("the program itself is at fault.\n\n{answer}")
}

fn answer_to(case: &Case, settings: &Settings) -> Result<String> {
    let answers = [Answer::new(&case.scenario, case.ranks(), settings)?];
    let mut text = Document::default();
    answer::page::body(&mut text, &answers[0], &[]);
    text.0.extend(answer::page::rules(&answers));
    Ok(text.text())
}

fn answer_of(shown: &Shown) -> String {
    let mut text = Document::default();
    text.push(Block::Lead(shown.summary.clone()));
    page::faults(&mut text, shown);
    page::rules(&mut text, shown);
    text.text()
}

impl Input {
    pub(super) fn read(args: &Args, settings: &Settings) -> Result<Input> {
        let path = args.input.as_ref().map(PathBuf::from);
        match &args.input {
            Some(name) if !path.as_deref().is_some_and(mpiref_reference::is_source) => {
                ensure!(
                    args.words.is_empty(),
                    "only a C program takes arguments; a program that is built already goes after `--`"
                );
                Input::scenario(name, args.ranks, settings)
            }
            _ => Input::application(args, path, settings),
        }
    }

    fn scenario(name: &str, ranks: Option<u32>, settings: &Settings) -> Result<Input> {
        let source = selection::find_one(name, "reduce")?;
        let scenario = source.parse()?;
        let wanted = Sizes {
            ranks,
            max_ranks: None,
        };
        let mut input = Input {
            cases: Vec::new(),
            race: None,
            application: None,
        };
        for ranks in source.sizes(&scenario, &wanted) {
            let case = source.case(&scenario, ranks, settings)?;
            if !case.is_correct() {
                return Err(at_fault(&answer_to(&case, settings)?));
            }
            if !case.analysis.races.is_empty() {
                input.race = Some(answer_to(&case, settings)?);
            }
            input.cases.push(case);
        }
        Ok(input)
    }

    fn application(args: &Args, source: Option<PathBuf>, settings: &Settings) -> Result<Input> {
        let prefix = library::reference()?;
        let compiled = source.as_ref().map(|it| Compiled::new(&prefix, it));
        let compiled = compiled.transpose()?;
        let mut words = args.words.clone();
        match &compiled {
            Some(compiled) => words.insert(0, compiled.build(Build::Watched)?.into()),
            None => words[0] = mpiref_reference::locate(&words[0])?.into(),
        }
        let silence = args.libraries.timeout.unwrap_or_default().max(SILENCE);
        let ranks = args.ranks.unwrap_or(RANKS);
        let program = Program {
            words,
            ranks: ranks as usize,
            prefix: &prefix,
            settings: &Settings::default(),
            timing: &Timing {
                turn: Duration::from_millis(250),
                patience: Duration::from_secs(5),
                silence: Some(silence),
                whole: Some(WHOLE * silence),
                is_interrupted: || interrupt::check().is_err(),
            },
            is_recorded: true,
        };
        let mut sites = Sites::default();
        let start = Instant::now();
        let execution = mpiref_reference::rehearse(&program, &mut sites)?;
        let takes = start.elapsed();
        interrupt::check()?;
        ensure!(
            execution.has_called,
            "the program ends without calling MPI on `reference`; was it built with the mpicc of `mpiref libs add reference`?"
        );
        let shown = Shown::new(&execution.report, &mut sites, program.settings, false);
        if shown.violation.is_some() || shown.deadlock.is_some() || shown.failure.is_some() {
            return Err(at_fault(&answer_of(&shown)));
        }
        if let Some(obstacle) = &shown.obstacle {
            bail!("{obstacle}");
        }
        let recording = execution.recording.context("no call was recorded")?;
        let text = recording.scenario("The calls of the program", &program.settings.platform);
        let case = recorded(&text.map_err(anyhow::Error::msg)?, ranks, settings);
        Ok(Input {
            cases: vec![case.context("the program's calls cannot be replayed")?],
            race: (!shown.races.is_empty()).then(|| answer_of(&shown)),
            application: Some(Application {
                words: match source {
                    Some(_) => args.words.clone(),
                    None => program.words,
                },
                source,
                ranks,
                takes,
            }),
        })
    }

    /// The library has passed the calls. That clears it only if nothing else explains a failure that
    /// the user has seen.
    pub(super) fn require_innocence(&self, target: &Target) -> Result<()> {
        if let Some(answer) = &self.race {
            return Err(at_fault(answer));
        }
        let Some(application) = &self.application else {
            return Ok(());
        };
        let fate = target.run_program(&Subject {
            source: application.source.as_deref(),
            words: &application.words,
            ranks: application.ranks,
            takes: application.takes,
        })?;
        ensure!(
            matches!(fate.ending, "finished" | "not run"),
            "it cannot be decided. {} passes the recorded calls, but the program itself does not finish there ({}: {}). A recording has one order of the library's choices, and no callback of the program's; `mpiref ask` tries the other orders",
            fate.library,
            fate.ending,
            fate.seen
        );
        Ok(())
    }
}

fn recorded(text: &str, ranks: u32, settings: &Settings) -> Result<Case> {
    let scenario = Arc::new(Scenario::parse("recorded.mpi", text)?);
    let analysis = analyze(&scenario, ranks, settings)?;
    let case = Case::new("recorded.mpi".into(), scenario, analysis, Vec::new()).thorough();
    if !case.is_correct() {
        bail!("{}", answer_to(&case, settings)?);
    }
    Ok(case)
}
