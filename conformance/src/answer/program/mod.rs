//! What one execution of a real program has shown, as plain data. It has the fields of a scenario's
//! answer where those mean the same.

pub(crate) mod page;
mod sources;

use super::{Call, Calls, Cycle, Race, cycle, race, ranges, spell};
use crate::standard::cite;
use mpiref_reference::Sites;
use mpiref_reports::document::Cited;
use mpiref_spec_model::live::{self, End, Ending, Report};
use mpiref_spec_model::procedures::{Fact, ProcedureId};
use mpiref_spec_model::program::CallRef;
use mpiref_spec_model::{Place, Rule, Settings, Violation, rules};
use nix::sys::signal::Signal;
use serde::Serialize;
use sources::{Line, Sources};
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::path::Path;
use std::{env, fs};

#[derive(Serialize)]
pub(crate) struct Shown {
    /// `correct`, `erroneous`, `undefined`, `may-deadlock`, `race`, `fails` or `undecided`.
    pub verdict: &'static str,
    pub summary: String,
    /// The first of `violations`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub violation: Option<Breach>,
    /// There are several if the program has got error classes and gone on.
    pub violations: Vec<Breach>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub deadlock: Option<Cycle>,
    pub races: Vec<Race>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub failure: Option<String>,
    /// Why the execution could not be taken to its end.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub obstacle: Option<String>,
    /// What the library chose on the way to a fault.
    pub choices: Vec<Choice>,
    pub leaks: Vec<Leak>,
    /// The source lines that the rest names.
    pub lines: Vec<Line>,
    pub rules: Vec<Cited>,
}

#[derive(Clone, Serialize)]
pub(crate) struct Breach {
    pub rule: &'static str,
    pub section: &'static str,
    pub message: String,
    /// The statement at fault, then any that it clashes with.
    pub places: Vec<Statement>,
}

#[derive(Clone, Serialize)]
pub(crate) struct Statement {
    pub rank: u32,
    pub file: String,
    pub line: u32,
    /// Absent for a statement that is no call.
    pub call: Option<&'static str>,
    /// The text of the line.
    pub source: Option<String>,
}

#[derive(Serialize)]
pub(crate) struct Choice {
    pub rule: &'static str,
    pub what: String,
}

#[derive(Serialize)]
pub(crate) struct Leak {
    pub kind: &'static str,
    pub call: Call,
    pub ranks: String,
    pub count: u64,
}

/// Gives places their lines, and remembers which those were.
struct Names<'a> {
    report: &'a Report,
    sources: RefCell<Sources<'a>>,
}

impl Names<'_> {
    fn named(&self, rank: u32, procedure: ProcedureId, site: u32) -> Call {
        let mut sources = self.sources.borrow_mut();
        // No witness shows such a call.
        let line = if procedure.get().is(Fact::Incidental) {
            sources.look_up(site)
        } else {
            sources.line(site)
        };
        Call {
            rank,
            file: Some(line.file),
            line: line.line,
            procedure: &procedure.get().name,
            label: None,
            round: 0,
        }
    }

    fn statement(&self, place: &Place) -> Statement {
        let made = place.call.and_then(|call| self.report.calls.get(&call));
        let line = self.sources.borrow_mut().line(place.line);
        Statement {
            rank: place.rank,
            file: line.file,
            line: line.line,
            call: made.map(|(procedure, _)| &*procedure.get().name),
            source: line.source,
        }
    }

    fn breach(&self, violation: &Violation) -> Breach {
        Breach {
            rule: violation.rule.id,
            section: violation.rule.section,
            message: violation.message.clone(),
            places: violation
                .places
                .iter()
                .map(|it| self.statement(it))
                .collect(),
        }
    }

    fn after(&self, place: &Option<Place>) -> String {
        match place {
            Some(place) => format!("after {}", self.statement(place).name()),
            None => "before any MPI call".into(),
        }
    }

    fn failure(&self) -> Option<String> {
        Some(match &self.report.end {
            End::Failed {
                rank,
                ending,
                after,
            } => {
                let how = match *ending {
                    Ending::Exit(status) => format!("exits with status {status}"),
                    Ending::Signal(number) => match Signal::try_from(number) {
                        Ok(signal) => format!("is ended by {signal}"),
                        Err(_) => format!("is ended by signal {number}"),
                    },
                };
                format!("Rank {rank} {how} {}.", self.after(after))
            }
            End::Aborted { place, code, class } => {
                let call = self.statement(place).name();
                match class {
                    Some(class) => format!(
                        "Rank {} gets {class} from {call}, and its error handler aborts.",
                        place.rank
                    ),
                    None => format!("Rank {} aborts in {call}, with code {code}.", place.rank),
                }
            }
            _ => return None,
        })
    }

    fn obstacle(&self) -> Option<String> {
        Some(match &self.report.end {
            End::Unmodelled { name, place } => {
                let Statement { file, line, .. } = self.statement(place);
                let at = super::place(Some(&file), line);
                format!(
                    "Rank {} calls {name} ({at}), which is outside the model.",
                    place.rank
                )
            }
            End::Timeout { busy } => {
                let state = match busy.first() {
                    Some((rank, after)) => {
                        format!("rank {rank} stays in its own code {}", self.after(after))
                    }
                    None => format!("it goes on calling MPI after {} calls", self.report.count),
                };
                format!(
                    "The program has not ended within the time limit: {state}. It may loop for ever; --timeout gives it longer."
                )
            }
            End::Broken { message, place } => {
                let at = place.map(|place| {
                    format!(
                        " in {} at rank {}",
                        self.statement(&place).name(),
                        place.rank
                    )
                });
                format!("The run cannot go on{}: {message}.", at.unwrap_or_default())
            }
            _ => return None,
        })
    }

    fn choice(&self, choice: &live::Choice) -> Choice {
        let mut calls = choice
            .calls
            .iter()
            .map(|&(rank, procedure, site)| self.named(rank, procedure, site).at_rank());
        let words: Vec<_> = calls
            .next()
            .into_iter()
            .chain([choice.what.clone()])
            .chain(calls)
            .collect();
        Choice {
            rule: choice.rule.id,
            what: words.join(" "),
        }
    }

    fn leaks(&self) -> Vec<Leak> {
        let mut by_site: BTreeMap<_, Vec<&live::Leak>> = BTreeMap::new();
        for leak in &self.report.leaks {
            by_site
                .entry((leak.site, leak.kind.c_type()))
                .or_default()
                .push(leak);
        }
        let leak = |alike: Vec<&live::Leak>| {
            let mut ranks: Vec<_> = alike.iter().map(|leak| leak.rank).collect();
            ranks.sort_unstable();
            Leak {
                kind: alike[0].kind.c_type(),
                call: self.named(ranks[0], alike[0].procedure, alike[0].site),
                ranks: spell(&ranges(ranks)),
                count: alike.iter().map(|leak| leak.count).sum(),
            }
        };
        by_site.into_values().map(leak).collect()
    }
}

impl Calls for Names<'_> {
    fn call(&self, at: CallRef) -> Call {
        match self.report.calls.get(&at) {
            Some(&(procedure, site)) => self.named(at.rank, procedure, site),
            None => Call {
                rank: at.rank,
                file: Some(String::new()),
                line: 0,
                procedure: "MPI",
                label: None,
                round: 0,
            },
        }
    }
}

impl Statement {
    fn place(&self) -> String {
        super::place(Some(&self.file), self.line)
    }

    fn name(&self) -> String {
        match self.call {
            Some(call) => format!("{call} ({})", self.place()),
            None => self.place(),
        }
    }
}

/// Those that a fault rests on.
fn cited(report: &Report, has_choices: bool) -> Vec<Cited> {
    let mut cited: Vec<&Rule> = report.violations.iter().map(|it| it.rule).collect();
    if let Some(deadlock) = &report.deadlock {
        cited.push(rules::DEADLOCK);
        cited.extend(deadlock.chain.iter().map(|blocked| blocked.rule));
    }
    for race in &report.races {
        cited.extend([race.rule, rules::CONSISTENT_RACE]);
    }
    cited.extend(
        report
            .choices
            .iter()
            .filter(|_| has_choices)
            .map(|it| it.rule),
    );
    let all = rules::all().iter().filter(|rule| cited.contains(rule));
    all.map(|rule| cite(rule)).collect()
}

impl Shown {
    /// `is_random` says that the library has chosen by a seed.
    pub(crate) fn new(
        report: &Report,
        sites: &mut Sites,
        settings: &Settings,
        is_random: bool,
    ) -> Shown {
        let names = Names {
            report,
            sources: RefCell::new(Sources::new(sites)),
        };
        // What the run has ended at comes first.
        let mut violations: Vec<_> = report
            .violations
            .iter()
            .map(|it| names.breach(it))
            .collect();
        if matches!(report.end, End::Refused) && !violations.is_empty() {
            violations.rotate_right(1);
        }
        let mut shown = Shown {
            verdict: "correct",
            summary: String::new(),
            violation: violations.first().cloned(),
            violations,
            deadlock: report.deadlock.as_ref().map(|it| cycle(&names, it)),
            races: report.races.iter().map(|it| race(&names, it)).collect(),
            failure: names.failure(),
            obstacle: names.obstacle(),
            choices: Vec::new(),
            leaks: Vec::new(),
            lines: Vec::new(),
            rules: Vec::new(),
        };
        let here = env::current_dir()
            .and_then(fs::canonicalize)
            .unwrap_or_default();
        for race in &mut shown.races {
            if let Ok(short) = Path::new(&race.file).strip_prefix(&here) {
                let short = short.display().to_string();
                race.witness.caption = race.witness.caption.replace(&race.file, &short);
                race.file = short;
            }
        }
        shown.judge(report, settings);
        // A rule that is broken says what is wrong. A rank that fails does not.
        let shows_choices =
            shown.failure.is_some() || shown.has_fault() && report.deviates && !is_random;
        if shows_choices {
            shown.choices = report.choices.iter().map(|it| names.choice(it)).collect();
        }
        shown.lines = names.sources.borrow().named();
        shown.leaks = names.leaks();
        shown.rules = cited(report, shows_choices);
        shown
    }

    fn judge(&mut self, report: &Report, settings: &Settings) {
        let mut sentences = Vec::new();
        let mut verdicts = Vec::new();
        if let Some(Breach {
            rule,
            section,
            message,
            ..
        }) = &self.violation
        {
            if settings.without.iter().any(|it| it.id == *rule) {
                verdicts.push("undefined");
                sentences.push(super::undefined(rule, message));
            } else {
                verdicts.push("erroneous");
                sentences.push(format!("Erroneous: {message} ({rule}, {section})."));
            }
        }
        if self.deadlock.is_some() {
            verdicts.push("may-deadlock");
            sentences.push(if self.violation.is_some() {
                "The program may also deadlock.".into()
            } else {
                "Every call is legal, but the program may deadlock.".into()
            });
        }
        if report.spins {
            sentences.push("A rank has polled for seconds while nothing could change, which counts as waiting.".into());
        }
        for race in &self.races {
            verdicts.push("race");
            sentences.push(format!(
                "Two accesses race, so the data of {:?} is unspecified.",
                race.file
            ));
        }
        if let Some(failure) = &self.failure {
            verdicts.push("fails");
            sentences.push(format!(
                "The program fails in an execution that the standard allows. {failure}"
            ));
        }
        if let Some(obstacle) = &self.obstacle {
            verdicts.push("undecided");
            sentences.push(obstacle.clone());
        }
        self.verdict = verdicts.first().unwrap_or(&"correct");
        self.summary = sentences.join(" ");
    }

    pub(crate) fn has_fault(&self) -> bool {
        !matches!(self.verdict, "correct" | "undecided")
    }
}
