//! `mpiref compare`.

mod impact;
mod mutants;
mod pair;
mod programs;
mod search;

use super::Status;
use super::exploring::{self, Limits};
use super::format::Format;
use super::run::selection::{self, Sizes, Source};
use crate::answer::changes::{self, Change};
use crate::wording::{self, Assumed, Line, Wording};
use crate::{interrupt, output, target};
use anyhow::{Context, Result, ensure};
use impact::{Impact, impact};
use mpiref_reports::count;
use mpiref_reports::document::{Block, Document};
use mpiref_spec_model::program::CallRef;
use mpiref_spec_model::{Analysis, Scenario, Settings, analyze, readings};
use programs::Tried;
use rayon::prelude::*;
use search::Search;
use serde::Serialize;
use serde_json::json;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

/// What a change of wording would change and whom it would break, or whether two scenarios are the same
#[derive(clap::Args)]
#[command(after_help = "Examples:
  mpiref compare                                       list the readings and proposals
  mpiref compare remark-18-rule data-flow-only
  mpiref compare default free.change --mpi openmpi --mpi mpich
  mpiref compare default free.change --search          the smallest program that it changes
  mpiref compare default free.change app.c --ranks 4   a C program
  mpiref compare default free.change -- ./app input    one that is built for `reference`
  mpiref compare a.mpi b.mpi                           the same results, and the same waits?

Exit status 1 means that a library conforms under the first wording and not under the second, or that
two scenarios differ.")]
pub(super) struct Args {
    /// The wording that holds today: `default`, a reading or a .change file. Or a scenario
    #[arg(requires = "new")]
    old: Option<String>,
    /// The wording that would replace it. Or another scenario
    new: Option<String>,
    /// C files, and files, directories or ids of scenarios [default: the written suite and the questions]
    paths: Vec<String>,
    /// The arguments of the C programs or, without one, a program with its arguments
    #[arg(last = true, value_name = "ARG", requires = "new")]
    words: Vec<OsString>,
    /// The number of ranks [default: each that a scenario names; 2 for a program]
    #[arg(long, value_name = "N", value_parser = selection::rank_count())]
    ranks: Option<u32>,
    /// Generate programs, to find the smallest that the two wordings judge differently
    #[arg(long, requires = "new")]
    search: bool,
    /// How long to search at most
    #[arg(long, value_name = "TIME", default_value = "20s", value_parser = target::duration, requires = "search")]
    time: Duration,
    #[arg(long, value_name = "N", default_value_t = 0, requires = "search")]
    seed: u64,
    /// Write the program that the search finds to this file
    #[arg(long, value_name = "FILE", requires = "search")]
    out: Option<PathBuf>,
    /// Compare two scenarios under this reading or change; may be repeated
    #[arg(long, value_name = "NAME")]
    reading: Vec<String>,
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    #[command(flatten)]
    libraries: target::Options,
}

/// A scenario whose answer changes, at the smallest size at which it does.
#[derive(Serialize)]
struct Changed {
    id: String,
    title: String,
    changes: Vec<String>,
    #[serde(skip)]
    scenario: Arc<Scenario>,
    #[serde(skip)]
    ranks: u32,
    #[serde(skip)]
    held: Vec<CallRef>,
}

/// The analysis under the first wording, and what the second changes of it.
fn difference(
    scenario: &Scenario,
    ranks: u32,
    sides: [&Wording; 2],
) -> Result<(Analysis, Vec<Change>)> {
    let [old, new] = sides.map(|side| side.settings(Settings::default()));
    let before = analyze(scenario, ranks, &old)?;
    let procedures = before.program.procedures();
    let matters = |line: &Line| match *line {
        Line::Reads(reading) => reading.rivals().any(|it| before.consulted.contains(it)),
        Line::Local(named) | Line::Synchronizes(named) => {
            procedures.iter().any(|it| it.base == named.base)
        }
        Line::Drops(_) => true,
    };
    if !sides.iter().flat_map(|side| &side.lines).any(matters) {
        return Ok((before, Vec::new()));
    }
    let found = match analyze(scenario, ranks, &new) {
        Ok(after) => changes::between((&before, &old), (&after, &new)),
        Err(_) => vec![Change::plain(
            "the program uses a value that is no longer fixed".into(),
        )],
    };
    Ok((before, found))
}

fn changed(source: &Source, ranks: Option<u32>, sides: [&Wording; 2]) -> Result<Option<Changed>> {
    let scenario = source.parse()?;
    let wanted = Sizes {
        ranks,
        max_ranks: None,
    };
    let mut sizes = source.sizes(&scenario, &wanted);
    sizes.sort_unstable();
    for ranks in sizes {
        let (_, found) = difference(&scenario, ranks, sides)?;
        if !found.is_empty() {
            return Ok(Some(Changed {
                id: format!("{}@{ranks}", scenario.name),
                title: scenario.title.clone(),
                held: found.iter().filter_map(|change| change.held).collect(),
                changes: found.into_iter().map(|change| change.text).collect(),
                scenario,
                ranks,
            }));
        }
    }
    Ok(None)
}

fn list() -> Document {
    let mut page = Document::default();
    for rivals in readings::all().chunk_by(|a, b| a.point == b.point) {
        let thread = rivals[0]
            .thread
            .map_or(String::new(), |thread| format!(", Forum issue {thread}"));
        page.push(Block::Heading(
            3,
            format!("On {} (§{}{thread})", rivals[0].point, rivals[0].section),
        ));
        page.push(Block::List(
            rivals
                .iter()
                .map(|reading| {
                    format!(
                        "{} ({}): {}",
                        reading.name,
                        wording::kind(reading),
                        reading.text
                    )
                })
                .collect(),
        ));
    }
    page
}

/// What has been found of two wordings.
struct Comparison<'a> {
    sides: [&'a Wording; 2],
    scenarios: usize,
    changed: Vec<Changed>,
    programs: Vec<Tried>,
    impacts: Vec<Impact>,
    search: Option<Search>,
}

impl Comparison<'_> {
    /// The libraries that would become nonconforming.
    fn broken(&self) -> Vec<&str> {
        let by_scenarios = self.impacts.iter().filter(|it| !it.broken.is_empty());
        let by_programs = self.programs.iter().flat_map(|it| &it.broken);
        let mut names = Vec::new();
        for name in by_scenarios.map(|it| &it.library).chain(by_programs) {
            if !names.contains(&&**name) {
                names.push(&**name);
            }
        }
        names
    }

    fn lead(&self) -> String {
        let mut parts = Vec::new();
        if self.scenarios > 0 {
            parts.push(format!(
                "{} of {} scenarios",
                self.changed.len(),
                self.scenarios
            ));
        }
        if !self.programs.is_empty() {
            let changed = self.programs.iter().filter(|it| it.changes).count();
            parts.push(format!(
                "{changed} of {}",
                count(self.programs.len(), "program")
            ));
        }
        let effect = match &self.broken()[..] {
            _ if self.impacts.is_empty() => String::new(),
            [] => " No library was seen to become nonconforming.".into(),
            names => format!(" It would make nonconforming: {}.", names.join(", ")),
        };
        format!("The answer changes in {}.{effect}", parts.join(" and "))
    }
}

fn introduction(wording: &Wording) -> String {
    let name = &wording.name;
    match wording.reading() {
        Some(it) => format!(
            "{name} ({}, §{}): {}",
            wording::kind(it),
            it.section,
            it.text
        ),
        None if wording.lines.is_empty() => {
            format!("{name}: the text as it stands, in its default readings.")
        }
        None => format!("{name}. {}", wording.assumptions().join(" ")),
    }
}

fn document(comparison: &Comparison) -> Document {
    let Comparison {
        sides: [old, new],
        changed,
        impacts,
        ..
    } = comparison;
    let mut page = Document(vec![Block::Heading(
        1,
        format!("From {} to {}", old.name, new.name),
    )]);
    if let Some(search) = &comparison.search {
        search.describe(&mut page, new);
        if impacts.is_empty() && comparison.programs.is_empty() {
            return page;
        }
    }
    page.push(Block::Lead(comparison.lead()));
    page.push(Block::List(comparison.sides.map(introduction).into()));
    for tried in &comparison.programs {
        programs::describe(&mut page, tried, comparison.sides);
    }
    if !changed.is_empty() {
        let rows = changed.iter().flat_map(|changed| {
            changed
                .changes
                .iter()
                .zip(std::iter::once(&*changed.id).chain(std::iter::repeat("")))
        });
        page.push(Block::Heading(2, "Scenarios".into()));
        page.push(Block::Table(
            vec!["scenario".into(), format!("under {}", new.name)],
            rows.map(|(change, id)| vec![id.into(), change.clone()])
                .collect(),
        ));
    }
    for impact in impacts.iter().filter(|_| comparison.scenarios > 0) {
        page.push(Block::Heading(2, impact.library.clone()));
        page.push(Block::Paragraph(format!(
            "It ran {} of them, and would be nonconforming in {}.",
            impact.judged,
            impact.broken.len()
        )));
        for (evidence, heading) in [
            (&impact.broken, "would be nonconforming in"),
            (&impact.mended, "would no longer be nonconforming in"),
        ] {
            let rows: Vec<_> = evidence
                .iter()
                .map(|evidence| vec![evidence.id.clone(), evidence.seen.clone()])
                .collect();
            page.0.extend(
                (!rows.is_empty()).then(|| Block::Table(vec![heading.into(), "seen".into()], rows)),
            );
        }
    }
    page
}

fn require_one_point([old, new]: [&Wording; 2]) -> Result<()> {
    let Some((old, new)) = old.reading().zip(new.reading()) else {
        return Ok(());
    };
    let rivals = new.rivals().filter(|rival| *rival != new);
    ensure!(
        old.point == new.point,
        "{} and {} are about different points; compare the second with {}",
        old.name,
        new.name,
        Vec::from_iter(rivals.map(|rival| rival.name)).join(" or ")
    );
    Ok(())
}

fn compare<'a>(args: &Args, sides: [&'a Wording; 2]) -> Result<Comparison<'a>> {
    let is_c = |path: &String| mpiref_reference::is_source(Path::new(path));
    let (c_files, paths): (Vec<_>, Vec<_>) = args.paths.iter().cloned().partition(is_c);
    let mut programs: Vec<_> = c_files.iter().map(|it| Some(Path::new(it))).collect();
    programs.extend((c_files.is_empty() && !args.words.is_empty()).then_some(None));
    let (sources, ranks) = if paths.is_empty() && programs.is_empty() {
        // Many of these are written for their own sizes only.
        (selection::written(), None)
    } else {
        (selection::find_all(&paths)?, args.ranks)
    };
    let found = sources.par_iter().map(|it| changed(it, ranks, sides));
    let changed = found.collect::<Result<Vec<_>>>()?;
    let changed: Vec<Changed> = changed.into_iter().flatten().collect();
    let targets = if args.libraries.mpi.is_empty() {
        Vec::new()
    } else {
        args.libraries.open()?
    };
    let try_out = |source| {
        interrupt::catch();
        let limits = Limits {
            timeout: args.libraries.timeout,
            is_timed: true,
        };
        let ranks = args.ranks.unwrap_or(exploring::RANKS);
        programs::try_out(source, &args.words, ranks, sides, limits, &targets)
    };
    let programs = programs.into_iter().map(try_out).collect::<Result<_>>()?;
    let search = || search::search(sides, &changed, sources.len(), args.seed, args.time);
    Ok(Comparison {
        sides,
        scenarios: sources.len(),
        programs,
        search: args.search.then(search),
        impacts: (targets.into_iter().map(|it| impact(it, &changed, sides)))
            .collect::<Result<_>>()?,
        changed,
    })
}

/// A scenario, if the word names one and no wording.
fn scenario(word: &str) -> Result<Option<Source>> {
    let ending = Path::new(word).extension().unwrap_or_default();
    if ending.eq_ignore_ascii_case("mpi") {
        return selection::find_one(word, "compare").map(Some);
    }
    let is_id = readings::named(word).is_none() && !Path::new(word).exists() && word != "default";
    Ok(is_id
        .then(|| selection::find_one(word, "compare").ok())
        .flatten())
}

pub(super) fn run(args: Args, json: bool) -> Result<Status> {
    let Some((old, new)) = args.old.as_deref().zip(args.new.as_deref()) else {
        let entries: Vec<_> = readings::all()
            .iter()
            .map(|reading| wording::entry(reading))
            .collect();
        return if json {
            output::print_json(&json!({ "readings": entries }))
        } else {
            args.format.print(&list())
        }
        .map(|()| Status::Clean);
    };
    if let Some(first) = scenario(old)? {
        let second =
            scenario(new)?.with_context(|| format!("{old} is a scenario, and {new} is none"))?;
        ensure!(
            args.paths.is_empty()
                && args.words.is_empty()
                && !args.search
                && args.libraries.mpi.is_empty(),
            "two scenarios are compared on the model alone, with no further paths, --search or --mpi"
        );
        let settings = Assumed::new(&args.reading, &[])?.settings();
        return pair::run([first, second], args.ranks, &settings, args.format, json);
    }
    ensure!(
        args.reading.is_empty(),
        "--reading is for two scenarios; put a `reading` line into a change instead"
    );
    let is_program = [old, new]
        .iter()
        .any(|it| mpiref_reference::is_source(Path::new(it)));
    ensure!(
        !is_program,
        "a C file goes after two wordings. To compare two programs, record each with `mpiref exec --record`"
    );
    let sides = [&Wording::named(old)?, &Wording::named(new)?];
    require_one_point(sides)?;
    let comparison = compare(&args, sides)?;
    let smallest = comparison
        .search
        .as_ref()
        .and_then(|it| it.smallest.as_ref());
    if let Some((path, found)) = args.out.as_ref().zip(smallest) {
        mpiref_reports::write_atomically(path, found.source.as_bytes())?;
    }
    if json {
        let [old, new] = sides.map(Wording::entry);
        output::print_json(&json!({
            "old": old, "new": new, "scenarios": comparison.scenarios, "changed": comparison.changed,
            "programs": comparison.programs, "search": comparison.search, "libraries": comparison.impacts,
        }))?;
    } else {
        args.format.print(&document(&comparison))?;
    }
    Ok(if comparison.broken().is_empty() {
        Status::Clean
    } else {
        Status::Finding
    })
}
