//! The model's answer for one scenario at one size, as plain data: `--json` prints it as it is,
//! and [`page`] sets it for people.

pub(crate) mod brief;
pub(crate) mod changes;
mod headline;
pub(crate) mod libraries;
pub(crate) mod page;
pub(crate) mod program;
mod ranks;
pub(crate) mod sameness;
mod table;
mod waits;
pub(crate) mod witness;

use crate::standard::cite;
use headline::Headline;
use mpiref_reports::document::{Cited, Timeline};
use mpiref_spec_model::program::{CallRef, Program};
use mpiref_spec_model::{
    Analysis, Deadlock, FileRace, InputError, NamedValue, Scenario, Settings, Standing, Verdict,
    Violation, analyze, analyze_with_outcomes, told_ranks,
};
pub(crate) use ranks::{ranges, spell};
use serde::Serialize;
pub(crate) use waits::Operation;

/// Trying other readings takes an analysis each.
const RANKS_FOR_READINGS: u32 = 64;

#[derive(Serialize)]
pub(crate) struct Answer {
    pub scenario: String,
    pub title: String,
    pub ranks: u32,
    /// `correct`, `erroneous`, `may-deadlock`, `undecided` if exploration hit its bound first, or
    /// `undefined` if it breaks a dropped rule for which the text has no meaning.
    pub verdict: &'static str,
    /// The answer to what the scenario asks, if it has expectations.
    pub headline: Option<Headline>,
    pub summary: String,
    pub executions: usize,
    pub exhaustive: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub violation: Option<Breach>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub deadlock: Option<Cycle>,
    /// The ranks whose results are given, as ranges: all, unless there are very many.
    pub results_at: Vec<[u32; 2]>,
    /// What every allowed outcome has.
    pub results: Vec<Value>,
    /// The rest of each outcome, if there are several.
    pub outcomes: Vec<Vec<Value>>,
    pub races: Vec<Race>,
    pub synchronization: Vec<Operation>,
    pub questions: Vec<waits::Question>,
    pub other_readings: Vec<OtherReading>,
    pub expectations: Vec<Expectation>,
    /// Every expectation holds, and the verdict is "correct" or expected.
    pub as_expected: bool,
    pub rules: Vec<Cited>,
    pub libraries: Vec<libraries::Behavior>,
    #[serde(skip)]
    pub source: String,
}

#[derive(Clone, Serialize)]
pub(crate) struct Call {
    pub rank: u32,
    /// That of a C program. Without debugging information it names a function, and the line is 0.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    pub line: u32,
    pub procedure: &'static str,
    /// As an expectation names it, such as `a[1]`, if it has a label.
    pub label: Option<String>,
    /// How often the rank has made the call of this statement before.
    pub round: u32,
}

#[derive(Serialize)]
pub(crate) struct Breach {
    pub rule: &'static str,
    pub message: String,
    /// The statement at fault, then any that it clashes with.
    pub places: Vec<Place>,
    #[serde(skip)]
    pub excerpt: String,
}

#[derive(Serialize)]
pub(crate) struct Place {
    pub rank: u32,
    pub line: u32,
    pub call: Option<String>,
}

#[derive(Serialize)]
pub(crate) struct Cycle {
    /// False if the last call waits for a rank that has finished.
    pub cycle: bool,
    pub chain: Vec<Stuck>,
    pub witness: Timeline,
}

#[derive(Serialize)]
pub(crate) struct Stuck {
    pub call: Call,
    pub waits_for: u32,
    pub needs: Option<Call>,
    pub rule: &'static str,
}

#[derive(Serialize)]
pub(crate) struct Value {
    /// Absent for a file at the end.
    pub call: Option<Call>,
    pub name: String,
    pub value: String,
}

#[derive(Serialize)]
pub(crate) struct Race {
    pub file: String,
    pub calls: [Call; 2],
    /// The first and the last of the first bytes that both touch.
    pub bytes: Option<[u64; 2]>,
    pub rule: &'static str,
    pub remedy: &'static str,
    pub witness: Timeline,
}

#[derive(Serialize)]
pub(crate) struct OtherReading {
    pub reading: &'static str,
    pub proposal: bool,
    pub changes: Vec<String>,
    /// The first of them, without the names of labels.
    #[serde(skip)]
    pub gist: String,
}

#[derive(Serialize)]
pub(crate) struct Expectation {
    pub line: u32,
    pub text: String,
    /// `holds`, `fails`, `undecided` or `not-reached`.
    pub standing: &'static str,
    pub because: Option<String>,
}

/// `line 3`, or `ring.c:3`.
fn place(file: Option<&str>, line: u32) -> String {
    match (file, line) {
        (None, _) => format!("line {line}"),
        (Some(""), _) => "a call long before".into(),
        (Some(file), 0) => file.into(),
        (Some(file), _) => format!("{file}:{line}"),
    }
}

/// What is left to say of a call that breaks a rule which has been dropped.
fn undefined(rule: &str, message: &str) -> String {
    format!("Without {rule} it is not erroneous, but nothing says what happens when {message}.")
}

/// A file without its folders, which would make a witness too wide.
fn base_name(file: &str) -> &str {
    file.rsplit('/').next().unwrap_or(file)
}

/// What knows the calls of an execution.
pub(crate) trait Calls {
    fn call(&self, at: CallRef) -> Call;
}

impl Calls for Program {
    fn call(&self, at: CallRef) -> Call {
        Call::of(self, at)
    }
}

impl Call {
    pub(crate) fn of(program: &Program, at: CallRef) -> Call {
        let call = program.call(at);
        let site = program.site(at);
        let label = site.label.as_ref().map(|label| {
            let is_alone = program
                .sites
                .iter()
                .filter(|other| other.label == site.label)
                .count()
                == 1;
            if is_alone && call.round > 0 {
                return format!("{label}[{}]", call.round);
            }
            let calls = program.ranks[at.rank as usize].calls.iter().zip(0..);
            let same: Vec<u32> = calls
                .filter(|(other, _)| program.sites[other.site as usize].label == site.label)
                .map(|(_, index)| index)
                .collect();
            if same.len() > 1 {
                format!(
                    "{label}[{}]",
                    same.partition_point(|&index| index < at.index)
                )
            } else {
                label.clone()
            }
        });
        Call {
            file: None,
            round: call.round,
            rank: at.rank,
            line: site.line,
            procedure: &call.procedure().name,
            label,
        }
    }

    /// `MPI_Bcast (a)` or `MPI_Bcast (line 3)`.
    pub(crate) fn name(&self) -> String {
        format!(
            "{} ({})",
            self.procedure,
            self.label
                .clone()
                .unwrap_or_else(|| place(self.file.as_deref().map(base_name), self.line))
        )
    }

    /// `a@2` or `MPI_Bcast (line 3) at rank 2`.
    pub(crate) fn at_rank(&self) -> String {
        self.label.as_ref().map_or_else(
            || format!("{} at rank {}", self.name(), self.rank),
            |label| format!("{label}@{}", self.rank),
        )
    }
}

fn breach(scenario: &Scenario, program: &Program, violation: &Violation) -> Breach {
    let describe = |place: &mpiref_spec_model::Place| place.call.map(|call| program.describe(call));
    let remark = |place: &mpiref_spec_model::Place| {
        format!(
            "rank {}{}",
            place.rank,
            describe(place).map_or(String::new(), |call| format!(": {call}"))
        )
    };
    let remarks: Vec<_> = violation
        .places
        .iter()
        .map(|place| (*place, remark(place)))
        .collect();
    Breach {
        rule: violation.rule.id,
        message: violation.message.clone(),
        places: violation
            .places
            .iter()
            .map(|place| Place {
                rank: place.rank,
                line: place.line,
                call: describe(place),
            })
            .collect(),
        excerpt: scenario.excerpt(&violation.message, &remarks),
    }
}

fn cycle(calls: &impl Calls, deadlock: &Deadlock) -> Cycle {
    let stuck = |blocked: &mpiref_spec_model::Blocked| Stuck {
        call: calls.call(blocked.call),
        waits_for: blocked.waits_for,
        needs: blocked.needs.map(|call| calls.call(call)),
        rule: blocked.rule.id,
    };
    Cycle {
        cycle: deadlock.cycle,
        chain: deadlock.chain.iter().map(stuck).collect(),
        witness: witness::deadlock(calls, deadlock),
    }
}

fn race(calls: &impl Calls, race: &FileRace) -> Race {
    Race {
        file: race.file.clone(),
        calls: race.calls.map(|call| calls.call(call)),
        bytes: race
            .bytes
            .as_ref()
            .map(|bytes| [bytes.start, bytes.end - 1]),
        rule: race.rule.id,
        remedy: race.remedy,
        witness: witness::race(calls, race),
    }
}

fn expectation(checked: &mpiref_spec_model::Checked) -> Expectation {
    let (standing, because) = match &checked.standing {
        Standing::Holds => ("holds", None),
        Standing::Fails(why) => ("fails", Some(why.clone())),
        Standing::Undecided => ("undecided", None),
        Standing::NotReached => ("not-reached", None),
    };
    Expectation {
        line: checked.line,
        text: checked.text.clone(),
        standing,
        because,
    }
}

fn other_readings(
    scenario: &Scenario,
    settings: &Settings,
    analysis: &Analysis,
) -> Vec<OtherReading> {
    let ranks = analysis.program.ranks.len() as u32;
    let rivals = analysis
        .consulted
        .iter()
        .filter(|_| ranks <= RANKS_FOR_READINGS && analysis.exhaustive)
        .flat_map(|reading| {
            let default = reading
                .rivals()
                .take(usize::from(settings.readings.contains(reading)));
            default.chain((!settings.readings.contains(reading)).then_some(reading))
        });
    let other = |reading: &'static mpiref_spec_model::Reading| {
        let theirs = Settings {
            readings: settings.readings.with(reading),
            ..settings.clone()
        };
        let changes = changes::between(
            (analysis, settings),
            (&analyze(scenario, ranks, &theirs).ok()?, &theirs),
        );
        Some(OtherReading {
            reading: reading.name,
            proposal: reading.proposal,
            gist: changes.first()?.gist.clone(),
            changes: changes.into_iter().map(|change| change.text).collect(),
        })
    };
    rivals.filter_map(other).collect()
}

impl Answer {
    pub(crate) fn new(
        scenario: &Scenario,
        ranks: u32,
        settings: &Settings,
    ) -> Result<Answer, InputError> {
        let (analysis, found) = analyze_with_outcomes(scenario, ranks, settings)?;
        let program = &analysis.program;
        let is_legal = !matches!(analysis.verdict, Verdict::Erroneous(_));
        let is_decided = analysis.exhaustive || analysis.is_correct_in_any_order;
        let told = told_ranks(ranks).into_iter().flatten();
        let values = |facts: Vec<NamedValue>| {
            let mut values: Vec<_> = facts
                .into_iter()
                .map(|NamedValue { call, name, value }| Value {
                    call: call.map(|call| Call::of(program, call)),
                    name,
                    value,
                })
                .collect();
            values.sort_by_key(|value| value.call.as_ref().map_or(u32::MAX, |call| call.line));
            values
        };
        let mut answer = Answer {
            scenario: scenario.name.clone(),
            title: scenario.title.clone(),
            ranks,
            verdict: match analysis.verdict {
                Verdict::Correct if is_decided => "correct",
                Verdict::Correct => "undecided",
                Verdict::Erroneous(_) if analysis.is_undefined => "undefined",
                Verdict::Erroneous(_) => "erroneous",
                Verdict::MayDeadlock(_) => "may-deadlock",
            },
            headline: Headline::of(&analysis),
            summary: String::new(),
            executions: analysis.executions,
            exhaustive: analysis.exhaustive,
            violation: if let Verdict::Erroneous(violation) = &analysis.verdict {
                Some(breach(scenario, program, violation))
            } else {
                None
            },
            deadlock: if let Verdict::MayDeadlock(deadlock) = &analysis.verdict {
                Some(cycle(program, deadlock))
            } else {
                None
            },
            results_at: ranges(told),
            results: values(found.certain),
            outcomes: found.alternatives.into_iter().map(values).collect(),
            races: analysis
                .races
                .iter()
                .filter(|_| is_legal)
                .map(|found| race(program, found))
                .collect(),
            synchronization: waits::operations(&analysis),
            questions: waits::questions(&analysis),
            other_readings: other_readings(scenario, settings, &analysis),
            expectations: analysis.expectations.iter().map(expectation).collect(),
            as_expected: analysis.expectations_hold(),
            rules: analysis.rules.iter().map(|rule| cite(rule)).collect(),
            libraries: Vec::new(),
            source: scenario.text.clone(),
        };
        answer.summary = answer.summarize();
        Ok(answer)
    }

    /// What comes first: the answer to what it asks or, if it asks nothing, its summary.
    pub(crate) fn lead(&self) -> &str {
        self.headline.as_ref().map_or(&self.summary, |it| &it.text)
    }

    fn summarize(&self) -> String {
        let mut sentences = vec![match (&self.violation, &self.deadlock) {
            (Some(breach), _) if self.verdict == "undefined" => {
                undefined(breach.rule, &breach.message)
            }
            (Some(breach), _) => format!(
                "Erroneous: {} ({}, {}).",
                breach.message, breach.rule, self.rules[0].rule.section
            ),
            (_, Some(_)) => "Every call is legal, but the program may deadlock.".into(),
            _ if self.exhaustive => "Correct.".into(),
            _ if self.verdict == "correct" => {
                "Correct, in whichever order a library matches and completes things.".into()
            }
            _ => format!(
                "Undecided. Nothing is wrong in the {} executions explored, but a library has more choices than that; --max-executions sets the bound.",
                self.executions
            ),
        }];
        let failed = self
            .expectations
            .iter()
            .filter(|expectation| expectation.standing == "fails")
            .count();
        sentences.extend(self.races.iter().map(|race| {
            format!(
                "Two accesses race, so the data of {:?} is unspecified.",
                race.file
            )
        }));
        if self.outcomes.len() > 1 {
            sentences.push(format!(
                "It has {}{} allowed outcomes.",
                if self.exhaustive { "" } else { "at least " },
                self.outcomes.len()
            ));
        }
        let labelled: Vec<_> = self
            .synchronization
            .iter()
            .filter(|operation| operation.is_labelled)
            .collect();
        match (&labelled[..], &self.synchronization[..]) {
            ([], [only]) => sentences.push(only.summary.clone()),
            _ => sentences.extend(
                labelled
                    .iter()
                    .take(2)
                    .map(|operation| operation.summary.clone()),
            ),
        }
        if failed > 0 {
            sentences.push(format!(
                "{failed} of {} expectations {} not hold.",
                self.expectations.len(),
                if failed == 1 { "does" } else { "do" }
            ));
        }
        sentences.join(" ")
    }
}
