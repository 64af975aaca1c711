//! `mpiref standard examples`.

use crate::commands::Status;
use crate::commands::exploring::{self, Limits};
use crate::commands::format::Format;
use crate::{interrupt, output, progress};
use anyhow::{Context, Result, anyhow, ensure};
use mpiref_reports::document::{Block, Document};
use mpiref_reports::{count, write_atomically};
use mpiref_spec_model::Settings;
use mpiref_standard::{Completions, Example, Ledger, Text};
use serde::Serialize;
use serde_json::json;
use std::path::{Path, PathBuf};
use std::{env, fs};

/// Enough for the orders that the examples speak of.
const EXECUTIONS: usize = 24;

/// Complete the C examples of chapters 4, 6, 8 and 14 to programs, and run them on `reference`
#[derive(clap::Args)]
#[command(after_help = "Exit status 1 means that an example does not do what its text says.")]
pub(super) struct Args {
    /// Another edition or a draft [default: the copy that has been added]
    path: Option<PathBuf>,
    /// Only the examples whose names start so, such as 6.14
    #[arg(long, value_name = "NAME")]
    only: Option<String>,
    /// Keep the programs in this directory
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

#[derive(Serialize)]
struct Tried {
    name: String,
    ranks: u32,
    /// The verdict that its text gives it, and the model's.
    says: String,
    verdict: &'static str,
    summary: String,
    agrees: bool,
}

#[derive(Serialize)]
struct Skipped<'a> {
    section: &'a str,
    hash: &'a str,
    reason: &'a str,
}

/// `MPIREF_COMPLETIONS` names a file to use instead of the built-in one.
fn completions() -> Result<Completions> {
    let Some(path) = env::var_os("MPIREF_COMPLETIONS").map(PathBuf::from) else {
        return Ok(Completions::built_in());
    };
    let text = fs::read_to_string(&path);
    let text = text.with_context(|| format!("cannot read {}", path.display()))?;
    Completions::parse(&text).map_err(|error| anyhow!("{}: {error}", path.display()))
}

fn try_out(example: &Example, program: &str, folder: &Path) -> Result<Tried> {
    let source = folder.join(format!("{}.c", example.name));
    write_atomically(&source, program.as_bytes())?;
    let settings = Settings {
        max_executions: EXECUTIONS,
        ..Settings::default()
    };
    let limits = Limits {
        timeout: None,
        is_timed: false,
    };
    let explored = exploring::explore(Some(&source), &[], example.ranks, &settings, limits);
    interrupt::check()?;
    let (verdict, summary) = match explored {
        Ok((_, shown)) => (shown.verdict, shown.summary),
        Err(error) => ("does-not-run", format!("{error:#}")),
    };
    Ok(Tried {
        name: example.name.clone(),
        ranks: example.ranks,
        says: example.says.clone(),
        verdict,
        summary: summary.replace(&format!("{}/", folder.display()), ""),
        agrees: verdict == example.says,
    })
}

/// The listings of the chapters that are part of no program.
fn skipped<'a>(text: &'a Text, completions: &'a Completions) -> Vec<Skipped<'a>> {
    let mut skipped = Vec::new();
    for section in &text.sections {
        for listing in &section.listings {
            if Ledger::CHAPTERS.contains(&section.chapter()) && !completions.uses(text, listing) {
                skipped.push(Skipped {
                    section: &section.number,
                    hash: &listing.hash,
                    reason: completions.why_not(listing),
                });
            }
        }
    }
    skipped
}

fn document(tried: &[Tried], skipped: &[Skipped]) -> Document {
    let doubtful: Vec<_> = tried.iter().filter(|it| !it.agrees).collect();
    let mut page = Document(vec![
        Block::Heading(1, "The standard's examples on reference".into()),
        Block::Lead(format!(
            "Of {}, {} do not do what their text says.",
            count(tried.len(), "program"),
            doubtful.len()
        )),
    ]);
    if !doubtful.is_empty() {
        let line = |it: &&Tried| {
            let Tried { name, says, .. } = it;
            format!(
                "{name}. By its text: {says}. The model: {}. {}",
                it.verdict, it.summary
            )
        };
        page.push(Block::Heading(2, "Candidates for errata".into()));
        page.push(Block::List(doubtful.iter().map(line).collect()));
    }
    let row = |it: &Tried| {
        let cells = [&it.name, &it.ranks.to_string(), &it.says, it.verdict];
        cells.map(String::from).into()
    };
    page.push(Block::Heading(2, "Programs".into()));
    page.push(Block::Table(
        ["example", "ranks", "its text", "the model"]
            .map(String::from)
            .into(),
        tried.iter().map(row).collect(),
    ));
    if !skipped.is_empty() {
        let alike = skipped.chunk_by(|a, b| (a.section, a.reason) == (b.section, b.reason));
        let row = |it: &[Skipped]| {
            let cells = [it[0].section, &it.len().to_string(), it[0].reason];
            cells.map(String::from).into()
        };
        page.push(Block::Heading(2, "Listings that are not run".into()));
        page.push(Block::Table(
            ["section", "listings", "why"].map(String::from).into(),
            alike.map(row).collect(),
        ));
    }
    page
}

pub(super) fn run(args: Args, json: bool) -> Result<Status> {
    let text = super::text(args.path.as_deref())?;
    let completions = completions()?;
    let only = args.only.as_deref().unwrap_or_default();
    let programs: Vec<_> = (completions.examples.iter())
        .filter(|it| it.name.starts_with(only))
        .filter_map(|it| Some((it, it.program(&text)?)))
        .collect();
    ensure!(
        !programs.is_empty(),
        "the text has no example that mpiref can complete{}",
        args.only
            .iter()
            .map(|it| format!(" under {it}"))
            .collect::<String>()
    );
    interrupt::catch();
    let scratch = tempfile::tempdir()?;
    let folder = args.out.as_deref().unwrap_or(scratch.path());
    let bar = progress::bar(programs.len() as u64, "examples".to_owned());
    let mut tried = Vec::new();
    for (example, program) in &programs {
        tried.push(try_out(example, program, folder)?);
        bar.inc(1);
    }
    bar.finish_and_clear();
    let mut skipped = skipped(&text, &completions);
    skipped.retain(|it| it.section.starts_with(only));
    if json {
        output::print_json(&json!({ "examples": tried, "skipped": skipped }))?;
    } else {
        args.format.print(&document(&tried, &skipped))?;
    }
    Ok(if tried.iter().all(|it| it.agrees) {
        Status::Clean
    } else {
        Status::Finding
    })
}
