//! `mpiref explore`.

use super::Status;
use super::format::Format;
use crate::answer::{ranges, spell};
use crate::output;
use crate::standard::cite;
use anyhow::{Context, Result, anyhow};
use mpiref_algorithms::{
    Algorithm, EXHAUSTIVE_RANKS, Fault, MOST_RANKS, Report, Search, Step, Waiting, broken, correct,
    explore,
};
use mpiref_reports::document::{Block, Document, Event, Phase, Timeline};
use mpiref_spec_model::rules;
use serde_json::{Value, json};

/// Check a collective algorithm against the model, under many interleavings
#[derive(clap::Args)]
#[command(after_help = "Examples:
  mpiref explore                              list the algorithms
  mpiref explore alltoall-bruck               is it an alltoall, and who waits for whom?
  mpiref explore allreduce-onesided-unsafe    a broken one, with the schedule that shows it

Up to 3 ranks, loom tries every interleaving. From 4 to 8, shuttle tries seeded random ones.")]
pub(super) struct Args {
    algorithm: Option<String>,
    /// The number of ranks [default: each from 2 to 8]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=i64::from(MOST_RANKS)))]
    ranks: Option<u32>,
    /// For the random schedules
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// How many random schedules to try at each size
    #[arg(long, value_name = "N", default_value_t = 500, value_parser = clap::value_parser!(u32).range(1..))]
    schedules: u32,
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

struct Trial {
    ranks: u32,
    search: Search,
    report: Report,
}

fn timeline(fault: &Fault) -> Timeline {
    let event = |event: &mpiref_algorithms::Event| {
        let (phase, what, after) = match &event.step {
            Step::Start(round) => (Phase::Enters, format!("operation {}", round + 1), None),
            Step::Finish(round) => (Phase::Returns, format!("operation {}", round + 1), None),
            Step::Act(words, from) => (Phase::Does, words.clone(), *from),
            Step::Stuck(other) => (Phase::Stuck, format!("a wait for {other}"), Some(*other)),
            _ => (Phase::Does, "panics".into(), None),
        };
        Event {
            rank: event.rank,
            phase,
            what,
            after: after.into_iter().collect(),
            marked: false,
        }
    };
    Timeline {
        caption: "The schedule that shows it:".into(),
        events: fault.schedule.iter().map(event).collect(),
    }
}

fn waiting(page: &mut Document, trial: &Trial) {
    let seen = if trial.search == Search::Exhaustive {
        "always waited for"
    } else {
        "never seen to leave before"
    };
    for (round, ranks) in trial.report.rounds.iter().enumerate() {
        let operation = if trial.report.rounds.len() > 1 {
            format!(", operation {}", round + 1)
        } else {
            String::new()
        };
        let row = |(rank, waiting): (usize, &Waiting)| {
            let sets = [&waiting.must, &waiting.always_waited, &waiting.left_before]
                .map(|set| spell(&ranges(set.iter().copied())));
            [vec![rank.to_string()], sets.into()].concat()
        };
        page.push(Block::Heading(
            3,
            format!("Who waited for whom at {} ranks{operation}", trial.ranks),
        ));
        page.push(Block::Table(
            ["rank", "must wait for", seen, "could leave before"]
                .map(String::from)
                .into(),
            ranks.iter().enumerate().map(row).collect(),
        ));
    }
}

fn document(algorithm: &Algorithm, trials: &[Trial]) -> Document {
    let mut page = Document(vec![Block::Heading(
        1,
        format!("{}: {}", algorithm.name, algorithm.about),
    )]);
    let fault = trials
        .iter()
        .find_map(|trial| Some((trial.ranks, trial.report.fault.as_ref()?)));
    let waits_more = trials
        .iter()
        .flat_map(|trial| trial.report.rounds.iter().flatten())
        .any(|waiting| waiting.must != waiting.always_waited);
    page.push(Block::Lead(match fault {
        Some((ranks, fault)) => format!("The model rejects it at {ranks} ranks. {}", fault.message),
        None if waits_more => "The model accepts every execution. Some ranks always waited for more than they must.".into(),
        None => "The model accepts every execution. Each rank waited for those that it must, and could leave before all others.".into(),
    }));
    let row = |trial: &Trial| {
        let how = if let Search::Sampled { seed, .. } = trial.search {
            format!("shuttle, seed {seed}")
        } else {
            "loom, exhaustive".into()
        };
        vec![
            trial.ranks.to_string(),
            how,
            trial.report.executions.to_string(),
            if trial.report.fault.is_some() {
                "the last is rejected"
            } else {
                "accepted"
            }
            .into(),
        ]
    };
    page.push(Block::Table(
        ["ranks", "search", "executions", "verdict"]
            .map(String::from)
            .into(),
        trials.iter().map(row).collect(),
    ));
    match fault {
        Some((_, fault)) => {
            page.push(Block::Timeline(timeline(fault)));
            page.push(Block::Rules(
                fault
                    .rules
                    .iter()
                    .filter_map(|id| rules::named(id))
                    .map(cite)
                    .collect(),
            ));
        }
        None => {
            for trial in trials {
                if trials.len() == 1 || [EXHAUSTIVE_RANKS, MOST_RANKS].contains(&trial.ranks) {
                    waiting(&mut page, trial);
                }
            }
        }
    }
    page
}

fn entry(trial: &Trial) -> Value {
    let waiting = |waiting: &Waiting| json!({ "must": waiting.must, "always_waited": waiting.always_waited, "left_before": waiting.left_before });
    let report = &trial.report;
    json!({
        "ranks": trial.ranks, "exhaustive": trial.search == Search::Exhaustive, "executions": report.executions,
        "operations": report.rounds.iter().map(|ranks| ranks.iter().map(waiting).collect()).collect::<Vec<Value>>(),
        "fault": report.fault.as_ref().map(|fault| json!({ "message": fault.message, "rules": fault.rules, "schedule": timeline(fault).events })),
    })
}

fn list(format: Format, json: bool) -> Result<()> {
    let groups = [
        ("Algorithms", correct(), false),
        ("Broken on purpose", broken(), true),
    ];
    if json {
        let entries = groups.iter().flat_map(|(_, all, broken)| {
            all.iter()
                .map(move |one| json!({ "name": one.name, "about": one.about, "broken": broken }))
        });
        return output::print_json(&json!({ "algorithms": entries.collect::<Vec<_>>() }));
    }
    let table = |all: Vec<Algorithm>| {
        Block::Table(
            vec![String::new(); 2],
            all.iter()
                .map(|one| vec![one.name.into(), one.about.into()])
                .collect(),
        )
    };
    format.print(&Document(
        groups
            .into_iter()
            .flat_map(|(heading, all, _)| [Block::Heading(3, heading.into()), table(all)])
            .collect(),
    ))
}

pub(super) fn run(args: Args, json: bool) -> Result<Status> {
    let Some(name) = &args.algorithm else {
        return list(args.format, json).map(|()| Status::Clean);
    };
    let found = correct()
        .into_iter()
        .chain(broken())
        .find(|algorithm| algorithm.name.eq_ignore_ascii_case(name));
    let algorithm = found
        .with_context(|| format!("there is no algorithm {name}; `mpiref explore` lists them"))?;
    let mut trials: Vec<Trial> = Vec::new();
    for ranks in args.ranks.map_or(2..=MOST_RANKS, |ranks| ranks..=ranks) {
        let search = if ranks <= EXHAUSTIVE_RANKS {
            Search::Exhaustive
        } else {
            Search::Sampled {
                seed: args.seed,
                schedules: args.schedules as usize,
            }
        };
        if trials.iter().all(|trial| trial.report.fault.is_none()) {
            trials.push(Trial {
                ranks,
                search,
                report: explore(&algorithm, ranks, search).map_err(|why| anyhow!(why))?,
            });
        }
    }
    if json {
        output::print_json(
            &json!({ "algorithm": algorithm.name, "trials": trials.iter().map(entry).collect::<Vec<_>>() }),
        )?;
    } else {
        args.format.print(&document(&algorithm, &trials))?;
    }
    Ok(if trials.iter().all(|trial| trial.report.fault.is_none()) {
        Status::Clean
    } else {
        Status::Finding
    })
}
