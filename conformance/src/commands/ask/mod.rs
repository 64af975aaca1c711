//! `mpiref ask`.

mod book;
mod program;

use super::Status;
use super::run::selection::{self, Sizes};
use super::wording::{self, Format};
use crate::answer::{Answer, libraries, page};
use crate::{output, target};
use anyhow::{Result, ensure};
use mpiref_reports::count;
use mpiref_reports::document::{Block, Document};
use mpiref_scenarios::Question;
use mpiref_spec_model::edition::Edition;
use mpiref_spec_model::{Reading, Rule, Settings, limits};
use serde_json::json;
use std::ffi::OsString;
use std::path::Path;

/// What the standard says of a C program or a scenario: correct or not, results, who waits for whom, and why
#[derive(clap::Args)]
#[command(after_help = "Examples:
  mpiref ask                                    list the questions
  mpiref ask ring.c --ranks 4 --mpi openmpi     a C program, and what a library does with it
  mpiref ask --ranks 4 -- python app.py         a program that is built for `reference`
  mpiref ask alltoall                           answer a question
  mpiref ask mine.mpi --ranks 8                 a scenario of your own
  mpiref ask alltoallv-zero-count --mpi mpich   and what a library does
  mpiref ask alltoall --reading always-synchronize
  mpiref ask alltoall --format markdown         for a GitHub thread")]
pub(super) struct Args {
    /// A .c or .mpi file, the name of a question, or the id of a built-in scenario
    scenario: Option<String>,
    /// The arguments of the C program or, without one, a program with its arguments
    #[arg(last = true, value_name = "ARG")]
    words: Vec<OsString>,
    /// The number of ranks [default: each that the scenario names; 2 for a program]
    #[arg(long, value_name = "N", value_parser = selection::rank_count())]
    ranks: Option<u32>,
    /// Read a disputed point this way, or assume a proposal; may be repeated
    #[arg(long, value_name = "NAME", value_parser = wording::reading)]
    reading: Vec<&'static Reading>,
    /// The edition of the standard
    #[arg(long, value_name = "EDITION", default_value_t = Edition::LATEST)]
    standard: Edition,
    /// Ask what would follow if this rule were dropped; may be repeated
    #[arg(long, value_name = "RULE", value_parser = wording::droppable)]
    without: Vec<&'static Rule>,
    /// The most executions to explore where a library has choices [default: 6000; for a program, within 10 s]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    max_executions: Option<u32>,
    /// `svg` gives the witnesses alone
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    #[command(flatten)]
    libraries: target::Options,
}

impl Args {
    fn settings(&self) -> Result<Settings> {
        let readings = wording::select(&self.reading)?;
        Ok(Settings {
            readings,
            edition: self.standard,
            without: self.without.clone(),
            max_executions: self
                .max_executions
                .map_or(limits::EXECUTIONS, |most| most as usize),
            ..Settings::default()
        })
    }

    /// What departs from the standard as it stands.
    fn assumptions(&self) -> Vec<String> {
        let edition = (self.standard != Edition::LATEST).then(|| {
            format!(
                "Under MPI {}; section numbers are those of MPI {}.",
                self.standard,
                Edition::LATEST
            )
        });
        let readings = self.reading.iter().map(|reading| {
            format!(
                "Under the {} {}: {}",
                wording::kind(reading),
                reading.name,
                reading.text
            )
        });
        let dropped = self.without.iter().map(|rule| {
            format!(
                "Without the rule {}: {}",
                rule.id,
                rule.if_dropped.unwrap_or_default()
            )
        });
        edition.into_iter().chain(readings).chain(dropped).collect()
    }
}

fn heading(answer: &Answer) -> String {
    format!("{} ({})", answer.title, count(answer.ranks, "rank"))
}

fn document(
    args: &Args,
    question: Option<&Question>,
    answers: &[Answer],
    is_file: bool,
) -> Document {
    let mut page = Document::default();
    if let Some(question) = question {
        page.push(Block::Heading(1, question.title.into()));
        page.push(Block::List(
            answers
                .iter()
                .map(|answer| format!("{} {}", answer.title, answer.gist()))
                .collect(),
        ));
        book::sources(&mut page, question);
    }
    for (index, answer) in answers.iter().enumerate() {
        page.push(Block::Heading(2, heading(answer)));
        let lead = page.0.len();
        page::body(&mut page, answer);
        page.0.splice(
            lead + 1..lead + 1,
            args.assumptions().into_iter().map(Block::Paragraph),
        );
        let is_last_size = answers
            .get(index + 1)
            .is_none_or(|next| next.scenario != answer.scenario);
        match args.format {
            Format::Text if is_last_size && !is_file => page.0.extend([
                Block::Heading(3, format!("Scenario {}", answer.scenario)),
                Block::Listing(answer.source.clone()),
            ]),
            Format::Markdown | Format::Html if is_last_size => {
                page.push(Block::Folded("The scenario".into(), answer.source.clone()))
            }
            _ => {}
        }
    }
    page::rules(&mut page, answers);
    page
}

pub(super) fn run(args: Args, json: bool) -> Result<Status> {
    let settings = args.settings()?;
    let source = args
        .scenario
        .as_deref()
        .map(Path::new)
        .filter(|path| mpiref_reference::is_source(path));
    if source.is_some() || args.scenario.is_none() && !args.words.is_empty() {
        return program::run(&args, source, &settings, json);
    }
    ensure!(
        args.words.is_empty(),
        "only a C program takes arguments; a program that is built already goes after `--`"
    );
    let Some(wanted) = &args.scenario else {
        return book::print(args.format, json).map(|()| Status::Clean);
    };
    let is_file = Path::new(wanted).is_file();
    let question = mpiref_scenarios::questions()
        .into_iter()
        .find(|question| !is_file && question.name.eq_ignore_ascii_case(wanted));
    let id = question.as_ref().map_or_else(
        || wanted.clone(),
        |question| format!("questions/{}", question.name),
    );
    let sources = selection::find(&id, &mut None).map_err(|error| book::suggest(wanted, error))?;
    let mut answers = Vec::new();
    let mut scenarios = Vec::new();
    for source in &sources {
        let scenario = source.parse()?;
        for ranks in source.sizes(
            &scenario,
            &Sizes {
                ranks: args.ranks,
                max_ranks: None,
            },
        ) {
            answers.push(Answer::new(&scenario, ranks, &settings)?);
            scenarios.push(scenario.clone());
        }
    }
    for mut target in if args.libraries.mpi.is_empty() {
        Vec::new()
    } else {
        args.libraries.open()?
    } {
        for (answer, scenario) in answers.iter_mut().zip(&scenarios) {
            answer
                .libraries
                .push(libraries::observe(&mut target, scenario, answer.ranks)?);
        }
    }
    if json {
        let readings: Vec<_> = settings
            .readings
            .iter()
            .map(|reading| reading.name)
            .collect();
        let without: Vec<_> = settings.without.iter().map(|rule| rule.id).collect();
        let standard = settings.edition.to_string();
        let question = question.as_ref().map(book::entry);
        output::print_json(
            &json!({ "standard": standard, "readings": readings, "without": without, "question": question, "answers": answers }),
        )?;
    } else {
        args.format.print(&document(
            &args,
            question.as_ref(),
            &answers,
            sources.iter().any(|source| source.is_file),
        ))?;
    }
    // A built-in scenario's expectations speak of the standard as it stands.
    let asks_what_if =
        !args.assumptions().is_empty() && !sources.iter().any(|source| source.is_file);
    let is_clean = |answer: &Answer| {
        (answer.as_expected || asks_what_if)
            && !answer.libraries.iter().any(libraries::Behavior::is_finding)
    };
    Ok(if answers.iter().all(is_clean) {
        Status::Clean
    } else {
        Status::Finding
    })
}
