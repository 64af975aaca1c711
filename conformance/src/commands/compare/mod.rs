//! `mpiref compare`.

mod impact;

use super::Status;
use super::run::selection::{self, Sizes, Source};
use super::wording::{self, Format};
use crate::answer::changes;
use crate::output;
use crate::target;
use anyhow::{Result, ensure};
use impact::{Impact, impact};
use mpiref_reports::document::{Block, Document};
use mpiref_spec_model::program::CallRef;
use mpiref_spec_model::{Reading, Scenario, Settings, analyze, readings};
use rayon::prelude::*;
use serde::Serialize;
use serde_json::json;
use std::sync::Arc;

/// What a change of wording would change, and which libraries it would make nonconforming
#[derive(clap::Args)]
#[command(after_help = "Examples:
  mpiref compare                                       list the readings and proposals
  mpiref compare remark-18-rule data-flow-only
  mpiref compare remark-18-rule always-synchronize --mpi openmpi --mpi mpich

Exit status 1 means that a library conforms under the first and not under the second.")]
pub(super) struct Args {
    /// The reading that holds today
    #[arg(value_name = "READING", value_parser = wording::reading, requires = "new")]
    old: Option<&'static Reading>,
    /// The reading or proposal that would replace it
    #[arg(value_name = "READING", value_parser = wording::reading)]
    new: Option<&'static Reading>,
    /// Files, directories or ids of scenarios [default: the written suite and the questions]
    paths: Vec<String>,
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

fn under(reading: &Reading, base: Settings) -> Settings {
    Settings {
        readings: base.readings.with(reading),
        ..base
    }
}

fn changed(source: &Source, sides: [&'static Reading; 2]) -> Result<Option<Changed>> {
    let scenario = source.parse()?;
    let [old, new] = sides.map(|reading| under(reading, Settings::default()));
    let mut sizes = source.sizes(
        &scenario,
        &Sizes {
            ranks: None,
            max_ranks: None,
        },
    );
    sizes.sort_unstable();
    for ranks in sizes {
        let before = analyze(&scenario, ranks, &old)?;
        if !sides
            .iter()
            .any(|reading| before.consulted.contains(reading))
        {
            continue;
        }
        let found = match analyze(&scenario, ranks, &new) {
            Ok(after) => changes::between((&before, &old), (&after, &new)),
            Err(_) => vec![changes::Change {
                text: "the program uses a value that is no longer fixed".into(),
                held: None,
            }],
        };
        if !found.is_empty() {
            let id = format!("{}@{ranks}", scenario.name);
            let title = scenario.title.clone();
            let held = found.iter().filter_map(|change| change.held).collect();
            return Ok(Some(Changed {
                id,
                title,
                changes: found.into_iter().map(|change| change.text).collect(),
                scenario,
                ranks,
                held,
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

fn document(
    [old, new]: [&Reading; 2],
    changed: &[Changed],
    total: usize,
    impacts: &[Impact],
) -> Document {
    let mut page = Document(vec![Block::Heading(
        1,
        format!("From {} to {}", old.name, new.name),
    )]);
    let names: Vec<_> = impacts
        .iter()
        .filter(|impact| !impact.broken.is_empty())
        .map(|impact| &*impact.library)
        .collect();
    let effect = match names[..] {
        _ if impacts.is_empty() => String::new(),
        [] => " No library was seen to become nonconforming.".into(),
        _ => format!(" It would make nonconforming: {}.", names.join(", ")),
    };
    page.push(Block::Lead(format!(
        "The answer changes in {} of {total} scenarios.{effect}",
        changed.len()
    )));
    page.push(Block::List(
        [old, new]
            .map(|reading| {
                format!(
                    "{} ({}, §{}): {}",
                    reading.name,
                    wording::kind(reading),
                    reading.section,
                    reading.text
                )
            })
            .into(),
    ));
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
    for impact in impacts {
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

pub(super) fn run(args: Args, json: bool) -> Result<Status> {
    let Some(sides) = args.old.zip(args.new).map(<[_; 2]>::from) else {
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
    let rivals: Vec<_> = sides[1]
        .rivals()
        .filter(|rival| *rival != sides[1])
        .map(|rival| rival.name)
        .collect();
    ensure!(
        sides[0].point == sides[1].point,
        "{} and {} are about different points; compare the second with {}",
        sides[0].name,
        sides[1].name,
        rivals.join(" or ")
    );
    let sources = if args.paths.is_empty() {
        selection::written()
    } else {
        selection::find_all(&args.paths)?
    };
    let found = sources
        .par_iter()
        .map(|source| changed(source, sides))
        .collect::<Result<Vec<_>>>()?;
    let changed: Vec<Changed> = found.into_iter().flatten().collect();
    let targets = if args.libraries.mpi.is_empty() {
        Vec::new()
    } else {
        args.libraries.open()?
    };
    let impacts = targets
        .into_iter()
        .map(|target| impact(target, &changed, sides))
        .collect::<Result<Vec<_>>>()?;
    if json {
        let [old, new] = sides.map(wording::entry);
        output::print_json(
            &json!({ "old": old, "new": new, "scenarios": sources.len(), "changed": changed, "libraries": impacts }),
        )?;
    } else {
        args.format
            .print(&document(sides, &changed, sources.len(), &impacts))?;
    }
    Ok(if impacts.iter().all(|impact| impact.broken.is_empty()) {
        Status::Clean
    } else {
        Status::Finding
    })
}
