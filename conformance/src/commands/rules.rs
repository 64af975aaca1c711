//! `mpiref rules`.

use super::Status;
use super::run::selection::{self, Sizes, Source};
use crate::output;
use crate::standard::cite;
use crate::target::rule_ref;
use anyhow::{Result, ensure};
use mpiref_reports::document::{Block, Cited, Document};
use mpiref_reports::{RuleRef, RunFile, Verdict};
use mpiref_spec_model::procedures::Procedure;
use mpiref_spec_model::{Settings, analyze, rules};
use rayon::prelude::*;
use serde::Serialize;
use serde_json::json;
use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

/// List the rules and the procedures, with the scenarios that cover each
#[derive(clap::Args)]
#[command(after_help = "Examples:
  mpiref rules                        everything
  mpiref rules 6                      chapter 6
  mpiref rules reduce-scatter         some rules, with their scenarios
  mpiref rules MPI_Alltoallw          one procedure
  mpiref rules --run out/run.json     what ran on your libraries")]
pub(super) struct Args {
    /// A chapter or a section, the start of a rule's id, or a procedure
    filter: Option<String>,
    /// Count the libraries of this run file, instead of the releases of the published matrix
    #[arg(long, value_name = "RUN.json")]
    run: Vec<PathBuf>,
}

#[derive(Serialize)]
struct RuleEntry {
    #[serde(flatten)]
    rule: RuleRef,
    since: String,
    /// What `ask --without` assumes.
    without: Option<&'static str>,
    scenarios: Vec<String>,
}

#[derive(Serialize)]
struct ProcedureEntry {
    name: &'static str,
    signature: String,
    section: &'static str,
    since: String,
    proposal: bool,
    /// The correct ones, which `mpiref run` runs.
    scenarios: Vec<String>,
    /// How many libraries have been judged on one of them.
    libraries: usize,
}

/// The ids of the rules and the names of the procedures that a scenario covers.
fn covered(source: &Source) -> Result<(String, BTreeSet<&'static str>)> {
    let scenario = source.parse()?;
    let mut names = BTreeSet::new();
    for ranks in source.sizes(
        &scenario,
        &Sizes {
            ranks: None,
            max_ranks: None,
        },
    ) {
        let analysis = analyze(&scenario, ranks, &Settings::default())?;
        names.extend(analysis.rules.iter().map(|rule| rule.id));
        if matches!(analysis.verdict, mpiref_spec_model::Verdict::Correct) {
            names.extend(
                analysis
                    .program
                    .procedures()
                    .into_iter()
                    .map(|procedure| &*procedure.name),
            );
        }
    }
    Ok((scenario.name.clone(), names))
}

fn libraries(paths: &[PathBuf]) -> Result<BTreeMap<String, usize>> {
    let published = mpiref_reports::PUBLISHED_PROCEDURES
        .lines()
        .filter_map(|line| line.split_once(' '))
        .filter(|_| paths.is_empty());
    let mut counts: BTreeMap<_, _> = published
        .filter_map(|(name, count)| Some((name.to_string(), count.parse().ok()?)))
        .collect();
    for path in paths {
        let run = RunFile::read(path)?;
        for library in &run.libraries {
            let judged = library.results.iter().filter(|(_, result)| {
                !matches!(result.verdict, Verdict::Unsupported | Verdict::Inconclusive)
            });
            let names: BTreeSet<&String> = judged
                .filter_map(|(id, _)| run.scenarios.get(id))
                .flat_map(|scenario| &scenario.procedures)
                .collect();
            for name in names.into_iter() {
                *counts.entry(name.clone()).or_default() += 1;
            }
        }
    }
    Ok(counts)
}

fn document(
    rules: &[RuleEntry],
    procedures: &[ProcedureEntry],
    in_full: bool,
    where_from: &str,
) -> Document {
    let mut page = Document::default();
    let some = |ids: &[String]| match ids {
        [] => "no scenario".into(),
        [first, rest @ ..] if !in_full && !rest.is_empty() => {
            format!("{first} and {} more", rest.len())
        }
        _ => ids.join(", "),
    };
    if !rules.is_empty() {
        let described = rules.iter().map(|entry| {
            let without = entry
                .without
                .map_or(String::new(), |text| format!(" Without it: {text}"));
            let sentence = format!(
                "{} Since MPI {}.{without} Covered by {}.",
                entry.rule.sentence,
                entry.since,
                some(&entry.scenarios)
            );
            let rule = RuleRef {
                sentence,
                ..entry.rule.clone()
            };
            let quotes = Vec::new();
            Cited { rule, quotes }
        });
        page.0.extend([
            Block::Heading(2, "Rules".into()),
            Block::Rules(described.collect()),
        ]);
    }
    let cited = rules
        .iter()
        .filter_map(|entry| rules::named(&entry.rule.id));
    let cited = cited.filter(|_| in_full).map(cite);
    let quoted: Vec<_> = cited.filter(|it| !it.quotes.is_empty()).collect();
    if !quoted.is_empty() {
        let heading = Block::Heading(2, "In the standard's words".into());
        page.0.extend([heading, Block::Rules(quoted)]);
    }
    if !procedures.is_empty() {
        let row = |entry: &ProcedureEntry| {
            let since = if entry.proposal {
                "proposal"
            } else {
                &entry.since
            };
            vec![
                entry.name.into(),
                entry.section.into(),
                since.into(),
                entry.scenarios.len().to_string(),
                entry.libraries.to_string(),
                entry.scenarios.first().cloned().unwrap_or_default(),
            ]
        };
        let head = [
            "procedure",
            "section",
            "since",
            "scenarios",
            "ran on",
            "such as",
        ]
        .map(String::from)
        .into();
        page.0.extend([
            Block::Heading(2, "Procedures".into()),
            Block::Table(head, procedures.iter().map(row).collect()),
        ]);
        page.push(Block::Paragraph(format!(
            "\"ran on\" counts the {where_from} that were judged on a scenario with the procedure."
        )));
    }
    if let (true, [first, ..]) = (in_full, procedures) {
        page.0.extend([
            Block::Listing(first.signature.clone()),
            Block::Paragraph(format!("Covered by {}.", some(&first.scenarios))),
        ]);
    }
    page
}

pub(super) fn run(args: Args, json: bool) -> Result<Status> {
    let filter = args.filter.as_deref().unwrap_or_default();
    let in_section = |section: &str| {
        filter.is_empty()
            || section
                .strip_prefix(filter)
                .is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
    };
    let named = Procedure::named(filter).or_else(|| Procedure::named(&format!("MPI_{filter}")));
    let wanted_rules: Vec<_> = rules::all()
        .iter()
        .filter(|rule| {
            in_section(rule.section) || rule.id.starts_with(&filter.to_ascii_lowercase())
        })
        .collect();
    let is_named = |procedure: &Procedure| {
        named.is_some_and(|named| named.id == procedure.id || named.name == procedure.base)
    };
    let wanted_procedures: Vec<_> = Procedure::all()
        .iter()
        .filter(|procedure| in_section(procedure.section) || is_named(procedure))
        .collect();
    ensure!(
        named.is_some() || !mpiref_spec_model::standard_has(filter),
        "MPI has {filter}, but the model has no such procedure"
    );
    ensure!(
        wanted_rules.len() + wanted_procedures.len() > 0,
        "{filter} is no section, rule or procedure that the model knows"
    );
    let counts = libraries(&args.run)?;
    let coverage = selection::default_set(true)
        .par_iter()
        .map(covered)
        .collect::<Result<Vec<_>>>()?;
    let scenarios = |name: &str| {
        coverage
            .iter()
            .filter(|(_, names)| names.contains(name))
            .map(|(id, _)| id.clone())
            .collect()
    };
    let rule = |rule: &&mpiref_spec_model::Rule| RuleEntry {
        rule: rule_ref(rule),
        since: rule.since.to_string(),
        without: rule.if_dropped,
        scenarios: scenarios(rule.id),
    };
    let procedure = |procedure: &'static Procedure| ProcedureEntry {
        name: &procedure.name,
        signature: procedure.signature(),
        section: procedure.section,
        since: procedure.since.to_string(),
        proposal: procedure.is_proposal(),
        scenarios: scenarios(&procedure.name),
        libraries: counts.get(&procedure.name).copied().unwrap_or(0),
    };
    let (rules, procedures): (Vec<_>, Vec<_>) = (
        wanted_rules.into_iter().map(rule).collect(),
        wanted_procedures.into_iter().map(procedure).collect(),
    );
    if json {
        output::print_json(&json!({ "rules": rules, "procedures": procedures }))?;
    } else {
        let where_from = if args.run.is_empty() {
            "releases of the published matrix"
        } else {
            "libraries of the run files"
        };
        output::print(
            document(
                &rules,
                &procedures,
                filter.starts_with(char::is_alphabetic),
                where_from,
            )
            .text(),
        )?;
    }
    Ok(Status::Clean)
}
