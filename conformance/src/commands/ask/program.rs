//! `mpiref ask` for a real program.

use super::super::{Status, exec, wording};
use super::Args;
use crate::answer::program::{Shown, page};
use crate::target::{Fate, Subject};
use crate::{interrupt, library, output};
use anyhow::Result;
use mpiref_reference::{Bound, Build, Compiled, Exploration, Program, Timing};
use mpiref_reports::count;
use mpiref_reports::document::{Block, Document};
use mpiref_spec_model::{Settings, readings};
use serde::Serialize;
use serde_json::json;
use std::ffi::OsString;
use std::path::Path;
use std::time::Duration;

const RANKS: u32 = 2;
/// No further execution starts after this long, unless `--max-executions` is given.
const EXPLORING: Duration = Duration::from_secs(10);
/// How long an execution may go without a call, unless `--timeout` says otherwise. It may take
/// several times that in all.
const SILENCE: Duration = Duration::from_secs(15);
const WHOLE: u32 = 2;
/// The last lines of the program's output that a page shows.
const OUTPUT: usize = 30;

#[derive(Serialize)]
struct Answer {
    scenario: String,
    ranks: u32,
    #[serde(flatten)]
    shown: Shown,
    executions: usize,
    exhaustive: bool,
    /// The command that gives the execution which is shown.
    replay: String,
    /// What that has printed.
    output: String,
    /// How many different outputs the executions gave, whatever the order of their lines.
    outputs: usize,
    /// One of them ran with AddressSanitizer.
    sanitized: bool,
    /// The other readings of points that the execution has touched, if it is erroneous.
    readings_to_try: Vec<&'static str>,
    libraries: Vec<Fate>,
}

fn explore(
    args: &Args,
    source: Option<&Path>,
    ranks: u32,
    settings: &Settings,
) -> Result<(Exploration, Shown)> {
    let prefix = library::reference()?;
    let silence = args.libraries.timeout.unwrap_or(SILENCE);
    let timing = Timing {
        turn: Duration::from_millis(250),
        patience: Duration::from_secs(5),
        silence: Some(silence),
        whole: Some(WHOLE * silence),
        is_interrupted: || interrupt::check().is_err(),
    };
    let program = |first: OsString, rest: &[OsString]| Program {
        words: [&[first], rest].concat(),
        ranks: ranks as usize,
        prefix: &prefix,
        settings,
        timing: &timing,
        is_recorded: false,
    };
    let bound = Bound {
        executions: settings.max_executions,
        time: args.max_executions.is_none().then_some(EXPLORING),
    };
    let compiled = source
        .map(|source| Compiled::new(&prefix, source))
        .transpose()?;
    let (watched, sanitized) = match &compiled {
        Some(compiled) => {
            let (watched, sanitized) = rayon::join(
                || compiled.build(Build::Watched),
                || compiled.build(Build::Sanitized),
            );
            let sanitized = sanitized.ok().map(|path| program(path.into(), &args.words));
            (program(watched?.into(), &args.words), sanitized)
        }
        None => (
            program(
                mpiref_reference::locate(&args.words[0])?.into(),
                &args.words[1..],
            ),
            None,
        ),
    };
    let mut exploration = mpiref_reference::explore(&watched, sanitized.as_ref(), &bound)?;
    // The programs that have the source lines go with `compiled`.
    let shown = Shown::new(
        &exploration.shown.report,
        &mut exploration.sites,
        exploration.shown.plan.deviations.is_none(),
    );
    Ok((exploration, shown))
}

impl Answer {
    /// Says what it means that the executions have shown no fault.
    fn conclude(&mut self) {
        if !self.shown.summary.is_empty() {
            return;
        }
        let executions = count(self.executions, "execution");
        self.shown.summary = if self.exhaustive {
            format!(
                "Correct. Nothing is wrong in {executions}, which cover every choice that a library has."
            )
        } else {
            self.shown.verdict = "undecided";
            format!(
                "Nothing is wrong in the {executions} explored, but a library has more choices than that; --max-executions raises the bound."
            )
        };
    }

    fn output(&self, page: &mut Document) {
        let lines: Vec<_> = self.output.lines().collect();
        if lines.is_empty() {
            return;
        }
        // A sanitizer's report starts with what matters, and ends with a dump.
        let report = lines
            .iter()
            .position(|line| line.contains("ERROR: AddressSanitizer"));
        let start = report.unwrap_or(lines.len().saturating_sub(OUTPUT));
        let shown = lines[start..]
            .iter()
            .take(OUTPUT)
            .take_while(|line| !line.starts_with("Shadow bytes"));
        page.push(Block::Heading(3, "What it printed".into()));
        page.push(Block::Listing(
            shown.copied().collect::<Vec<_>>().join("\n"),
        ));
        if self.outputs > 1 && !self.shown.has_fault() {
            page.push(Block::Paragraph(format!(
                "The executions printed {} different outputs, whatever the order of the lines.",
                self.outputs
            )));
        }
    }

    fn document(&self, args: &Args) -> Document {
        let mut text = Document::default();
        let heading = format!("{} ({})", self.scenario, count(self.ranks, "rank"));
        text.push(Block::Heading(2, heading));
        text.push(Block::Lead(self.shown.summary.clone()));
        text.0
            .extend(args.assumptions().into_iter().map(Block::Paragraph));
        page::faults(&mut text, &self.shown);
        if !self.readings_to_try.is_empty() {
            text.push(Block::Paragraph(format!(
                "The call touches a point on which the text can be read in several ways. Try --reading {}.",
                self.readings_to_try.join(" or --reading ")
            )));
        }
        self.output(&mut text);
        if self.shown.has_fault() {
            text.push(Block::Heading(3, "To replay it".into()));
            text.push(Block::Listing(self.replay.clone()));
        }
        page::leaks(&mut text, &self.shown);
        if !self.libraries.is_empty() {
            let row =
                |fate: &Fate| vec![fate.library.clone(), fate.ending.into(), fate.seen.clone()];
            text.push(Block::Heading(3, "Real libraries".into()));
            text.push(Block::Table(
                ["library", "verdict", "seen"].map(String::from).into(),
                self.libraries.iter().map(row).collect(),
            ));
        }
        page::rules(&mut text, &self.shown);
        text
    }
}

pub(super) fn run(
    args: &Args,
    source: Option<&Path>,
    settings: &Settings,
    json: bool,
) -> Result<Status> {
    interrupt::catch();
    let ranks = args.ranks.unwrap_or(RANKS);
    let targets = if args.libraries.mpi.is_empty() {
        Vec::new()
    } else {
        args.libraries.open()?
    };
    let (exploration, shown) = explore(args, source, ranks, settings)?;
    let words: Vec<OsString> = source
        .map(Into::into)
        .into_iter()
        .chain(args.words.clone())
        .collect();
    let subject = Subject {
        source,
        words: &args.words,
        ranks,
        takes: if shown.obstacle.is_some() {
            Duration::ZERO
        } else {
            exploration.shortest
        },
    };
    let tried = exploration.shown;
    let others = readings::all().iter().filter(|it| {
        tried.report.disputed.contains(it) && !it.proposal && !settings.readings.contains(it)
    });
    let mut answer = Answer {
        scenario: match source {
            Some(source) => source.display().to_string(),
            None => words
                .iter()
                .map(|word| word.to_string_lossy())
                .collect::<Vec<_>>()
                .join(" "),
        },
        ranks,
        shown,
        executions: exploration.executions,
        exhaustive: exploration.exhaustive,
        replay: exec::replay(ranks, &tried.plan, tried.build, settings, &words),
        outputs: exploration.outputs,
        sanitized: exploration.was_sanitized,
        readings_to_try: others.map(|reading| reading.name).collect(),
        output: tried.output,
        libraries: targets
            .iter()
            .map(|target| target.run_program(&subject))
            .collect::<Result<_>>()?,
    };
    answer.conclude();
    if json {
        let readings: Vec<_> = settings
            .readings
            .iter()
            .map(|reading| reading.name)
            .collect();
        let without: Vec<_> = settings.without.iter().map(|rule| rule.id).collect();
        let standard = settings.edition.to_string();
        output::print_json(
            &json!({ "standard": standard, "readings": readings, "without": without, "question": null, "answers": [answer] }),
        )?;
    } else {
        wording::Format::print(args.format, &answer.document(args))?;
    }
    exec::status(&answer.shown)
}
