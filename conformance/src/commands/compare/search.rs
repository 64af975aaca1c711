//! Looking for the smallest program that two wordings judge differently.

use super::mutants::mutants;
use super::{Changed, difference};
use crate::interrupt;
use crate::wording::{Line, Wording};
use mpiref_reports::count;
use mpiref_reports::document::{Block, Document};
use mpiref_scenarios::generate::Generator;
use mpiref_scenarios::reduce::{self, Failure, Trial};
use mpiref_spec_model::program::Program;
use mpiref_spec_model::{Scenario, Settings, Verdict, analyze};
use rayon::prelude::*;
use serde::Serialize;
use std::time::{Duration, Instant};

const TITLE: &str = "A program that the two wordings judge differently";
/// The sizes of generated programs, in turn.
const SIZES: [u32; 6] = [2, 1, 2, 3, 2, 4];
/// Once this many programs differ, no more are generated. So many of the smallest are reduced.
const ENOUGH: usize = 40;
const REDUCED: usize = 6;
/// How many generated programs are judged between two looks at the time, each with its mutants.
const BATCH: usize = 32;

#[derive(Serialize)]
pub(super) struct Found {
    ranks: u32,
    calls: usize,
    changes: Vec<String>,
    pub source: String,
}

#[derive(Serialize)]
pub(super) struct Search {
    written: usize,
    generated: usize,
    seconds: f64,
    differing: usize,
    pub smallest: Option<Found>,
}

fn calls(program: &Program) -> usize {
    program.ranks.iter().map(|rank| rank.calls.len()).sum()
}

struct Judge<'a> {
    sides: [&'a Wording; 2],
    deadline: Instant,
}

impl Judge<'_> {
    /// At the scenario's first size.
    fn found(&self, text: &str) -> Option<Found> {
        let scenario = Scenario::parse("found", text).ok()?;
        self.found_at(&scenario, *scenario.sizes.first()?)
    }

    fn found_at(&self, scenario: &Scenario, ranks: u32) -> Option<Found> {
        let (analysis, changes) = difference(scenario, ranks, self.sides).ok()?;
        (!changes.is_empty()).then(|| Found {
            ranks,
            calls: calls(&analysis.program),
            changes: changes.into_iter().map(|change| change.text).collect(),
            source: scenario.text.clone(),
        })
    }

    /// The reducer edits the calls of a whole program, so it starts from a wording that has them all.
    fn reduced(&self, found: Found) -> Found {
        let Ok(scenario) = Scenario::parse("found", &found.source) else {
            return found;
        };
        let analyses = self.sides.iter().filter_map(|side| {
            analyze(&scenario, found.ranks, &side.settings(Settings::default())).ok()
        });
        let whole =
            analyses.max_by_key(|it| (matches!(it.verdict, Verdict::Correct), calls(&it.program)));
        let Some(whole) = whole else { return found };
        let failure = Failure {
            call: None,
            held: None,
        };
        let platform = Settings::default().platform;
        let texts = reduce::reduce(&whole, failure, TITLE, &platform, &mut &*self);
        let least = texts.last().and_then(|text| self.found(text));
        least
            .filter(|it| it.size() <= found.size())
            .unwrap_or(found)
    }
}

impl Trial for &Judge<'_> {
    fn is_correct(&mut self, text: &str) -> bool {
        self.found(text).is_some()
    }

    fn failure(&mut self, text: &str) -> Option<Failure> {
        self.found(text).map(|_| Failure {
            call: None,
            held: None,
        })
    }

    fn is_over(&self) -> bool {
        Instant::now() > self.deadline || interrupt::check().is_err()
    }
}

impl Found {
    fn size(&self) -> (usize, u32) {
        (self.calls, self.ranks)
    }
}

/// `known` are those of the `written` scenarios that differ.
pub(super) fn search(
    sides: [&Wording; 2],
    known: &[Changed],
    written: usize,
    seed: u64,
    time: Duration,
) -> Search {
    let start = Instant::now();
    // The last quarter of the time is kept for reducing.
    let mut judge = Judge {
        sides,
        deadline: start + time * 3 / 4,
    };
    let named = sides
        .iter()
        .flat_map(|it| &it.lines)
        .filter_map(|line| match *line {
            Line::Local(procedure) | Line::Synchronizes(procedure) => Some(procedure),
            Line::Reads(_) | Line::Drops(_) => None,
        });
    let named: Vec<_> = named.collect();
    let of_known = |it: &Changed| judge.found_at(&it.scenario, it.ranks);
    let mut found: Vec<_> = known.iter().filter_map(of_known).collect();
    let mut generated = 0;
    for number in 0.. {
        if (&judge).is_over() || found.len() >= known.len() + ENOUGH {
            break;
        }
        let generator = Generator {
            seed,
            only: None,
            ranks: Some(SIZES[(number / 2) as usize % SIZES.len()]),
            procedures: if number % 2 == 0 {
                named.clone()
            } else {
                Vec::new()
            },
        };
        let plain = generator
            .recipes(number)
            .take(BATCH)
            .map(|it| it.print().text);
        let texts: Vec<_> = plain
            .flat_map(|text| mutants(text, seed ^ number))
            .collect();
        let in_time = texts.par_iter().filter(|_| !(&judge).is_over());
        let judged: Vec<_> = in_time.map(|text| judge.found(text)).collect();
        generated += judged.len();
        found.extend(judged.into_iter().flatten());
    }
    let differing = found.len();
    found.sort_by_key(Found::size);
    found.truncate(REDUCED);
    judge.deadline = (start + time).max(Instant::now() + time / 4);
    let reduced: Vec<_> = found.into_par_iter().map(|it| judge.reduced(it)).collect();
    Search {
        written,
        generated,
        seconds: start.elapsed().as_secs_f64(),
        differing,
        smallest: reduced
            .into_iter()
            .min_by_key(|it| (it.size(), it.source.len())),
    }
}

impl Search {
    pub(super) fn describe(&self, page: &mut Document, new: &Wording) {
        let looked = format!(
            "{} written and {} generated programs of up to 4 ranks, in {:.0} s",
            self.written, self.generated, self.seconds
        );
        let Some(found) = &self.smallest else {
            page.push(Block::Lead(format!(
                "No difference in {looked}. That is no proof."
            )));
            return;
        };
        page.push(Block::Lead(format!(
            "The smallest program found that they judge differently has {} on {}.",
            count(found.calls, "call"),
            count(found.ranks, "rank")
        )));
        page.push(Block::Listing(found.source.clone()));
        page.push(Block::Paragraph(format!("Under {}:", new.name)));
        page.push(Block::List(found.changes.clone()));
        page.push(Block::Paragraph(format!(
            "{} differed of {looked}.",
            self.differing
        )));
    }
}
