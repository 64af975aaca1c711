//! `mpiref ask`.

mod book;
mod program;

use super::Status;
use super::format::Format;
use super::run::selection::{self, Sizes};
use crate::answer::brief::{self, Brief};
use crate::answer::{Answer, libraries, page};
use crate::wording::{self, Assumed};
use crate::{output, target};
use anyhow::{Result, ensure};
use mpiref_reports::count;
use mpiref_reports::document::{Block, Document};
use mpiref_scenarios::Question;
use mpiref_spec_model::edition::Edition;
use mpiref_spec_model::{Rule, Settings, limits};
use serde::Serialize;
use serde_json::{Value, json};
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
  mpiref ask mine.mpi --reading free.change     under a change of your own
  mpiref ask alltoall --brief --format markdown   for a GitHub thread")]
pub(super) struct Args {
    /// A .c or .mpi file, the name of a question, or the id of a built-in scenario
    scenario: Option<String>,
    /// The arguments of the C program or, without one, a program with its arguments
    #[arg(last = true, value_name = "ARG")]
    words: Vec<OsString>,
    /// The number of ranks [default: each that the scenario names; 2 for a program]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=i64::from(limits::ASKED_RANKS)))]
    ranks: Option<u32>,
    /// Read a disputed point this way, or assume a proposal or the change in a file; may be repeated
    #[arg(long, value_name = "NAME")]
    reading: Vec<String>,
    /// The edition of the standard
    #[arg(long, value_name = "EDITION", default_value_t = Edition::LATEST)]
    standard: Edition,
    /// Ask what would follow if this rule were dropped; may be repeated
    #[arg(long, value_name = "RULE", value_parser = wording::droppable)]
    without: Vec<&'static Rule>,
    /// The most executions to explore where a library has choices [default: 6000; for a program, within 10 s]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    max_executions: Option<u32>,
    /// At most 40 lines: the answer, the deciding rule, one witness, and what libraries do
    #[arg(long)]
    brief: bool,
    /// `svg` gives the witnesses alone
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    #[command(flatten)]
    libraries: target::Options,
}

impl Args {
    fn settings(&self, assumed: &Assumed) -> Settings {
        Settings {
            edition: self.standard,
            max_executions: self
                .max_executions
                .map_or(limits::EXECUTIONS, |most| most as usize),
            ..assumed.settings()
        }
    }

    /// What departs from the standard as it stands.
    fn assumptions(&self, assumed: &Assumed) -> Vec<String> {
        let edition = (self.standard != Edition::LATEST).then(|| {
            format!(
                "Under MPI {}; section numbers are those of MPI {}.",
                self.standard,
                Edition::LATEST
            )
        });
        edition.into_iter().chain(assumed.sentences()).collect()
    }

    /// What `--json` prints.
    fn data(
        &self,
        assumed: &Assumed,
        question: Option<&Question>,
        answers: &[impl Serialize],
    ) -> Value {
        let settings = assumed.settings();
        let readings: Vec<_> = settings.readings.iter().map(|it| it.name).collect();
        let without: Vec<_> = settings.without.iter().map(|rule| rule.id).collect();
        json!({
            "standard": self.standard.to_string(), "readings": readings, "without": without,
            "changes": assumed.changes(), "question": question.map(book::entry), "answers": answers,
        })
    }
}

/// The answers to one command, and how they are set.
struct Page<'a> {
    args: &'a Args,
    question: Option<&'a Question>,
    answers: &'a [Answer],
    assumptions: Vec<String>,
    is_file: bool,
}

fn heading(answer: &Answer) -> String {
    format!("{} ({})", answer.title, count(answer.ranks, "rank"))
}

impl Page<'_> {
    /// The answer of each part, after its question unless that is the title.
    fn leads(&self) -> Vec<String> {
        let lead = |(number, answer): (usize, &Answer)| match (self.question, self.answers.len()) {
            (None, 1) => answer.lead().into(),
            (Some(_), 1) => format!("{} {}", answer.title, answer.lead()),
            (Some(_), _) => format!("({number}) {} {}", answer.title, answer.lead()),
            (None, _) => format!("({number}) {}. {}", heading(answer), answer.lead()),
        };
        (1..).zip(self.answers).map(lead).collect()
    }

    fn brief(&self) -> Brief {
        let title = match (self.question, self.answers) {
            (Some(question), _) => Block::Heading(1, question.title.into()),
            (None, [only]) => Block::Heading(2, heading(only)),
            (None, _) => Block::Heading(2, self.args.scenario.clone().unwrap_or_default()),
        };
        Brief {
            assumptions: self.assumptions.clone(),
            has_parts: !self.args.brief,
            ..Brief::new(title, self.answers, self.leads())
        }
    }

    fn part(&self, index: usize) -> Block {
        let answer = &self.answers[index];
        let mut part = Document::default();
        page::body(&mut part, answer, &self.assumptions);
        let next = self.answers.get(index + 1);
        let is_last_size = next.is_none_or(|next| next.scenario != answer.scenario);
        match self.args.format {
            Format::Text if is_last_size && !self.is_file => part.0.extend([
                Block::Heading(3, format!("Scenario {}", answer.scenario)),
                Block::Listing(answer.source.clone()),
            ]),
            Format::Markdown | Format::Html if is_last_size => {
                part.push(Block::Folded("The scenario".into(), answer.source.clone()))
            }
            _ => {}
        }
        Block::Part(brief::anchor(index), heading(answer), part)
    }

    fn document(&self) -> Document {
        let mut page = match (self.args.format, self.question) {
            (Format::Svg, _) => Document::default(),
            _ if self.args.brief => return self.brief().fitted(),
            (Format::Markdown, _) => self.brief().fitted(),
            (_, Some(question)) => Document(vec![
                Block::Heading(1, question.title.into()),
                Block::Contents((0..).map(brief::anchor).zip(self.leads()).collect()),
            ]),
            (_, None) => Document::default(),
        };
        if let Some(question) = self.question {
            book::sources(&mut page, question);
        }
        page.0
            .extend((0..self.answers.len()).map(|it| self.part(it)));
        page.0.extend(page::rules(self.answers));
        page
    }
}

pub(super) fn run(args: Args, json: bool) -> Result<Status> {
    let assumed = Assumed::new(&args.reading, &args.without)?;
    let settings = args.settings(&assumed);
    let source = args
        .scenario
        .as_deref()
        .map(Path::new)
        .filter(|path| mpiref_reference::is_source(path));
    if source.is_some() || args.scenario.is_none() && !args.words.is_empty() {
        return program::run(&args, source, &assumed, json);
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
    let page = Page {
        args: &args,
        question: question.as_ref(),
        answers: &answers,
        assumptions: args.assumptions(&assumed),
        is_file: sources.iter().any(|source| source.is_file),
    };
    if json {
        output::print_json(&args.data(&assumed, page.question, &answers))?;
    } else {
        args.format.print(&page.document())?;
    }
    // A built-in scenario's expectations speak of the standard as it stands.
    let asks_what_if = !page.assumptions.is_empty() && !page.is_file;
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
