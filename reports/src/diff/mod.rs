//! What changed between two runs.

mod pairing;
mod text;

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use crate::detail::Row;
use crate::file::Error;
use crate::result::{HeldCall, ScenarioResult, Verdict};
use crate::run::{Command, LibraryRun, RunFile};

/// The changes from one run to another. Prints as terminal text.
#[derive(Debug, Serialize)]
pub struct Diff<'a> {
    /// The version of this JSON form.
    mpiref_diff: u32,
    command: Command,
    regressions: usize,
    notes: Vec<String>,
    libraries: Vec<LibraryDiff<'a>>,
}

#[derive(Debug, Serialize)]
struct LibraryDiff<'a> {
    old: String,
    new: String,
    /// The scenarios that both runs judged. For `fuzz`, the programs of the smaller run.
    compared: u64,
    groups: Vec<Group<'a>>,
}

/// Changes of one kind with one cause.
#[derive(Debug, Serialize)]
struct Group<'a> {
    kind: Kind,
    cause: String,
    changes: Vec<Change<'a>>,
    /// Runs the first of the changes again.
    command: Option<String>,
    /// The failure of the first of the changes.
    #[serde(skip_serializing_if = "Option::is_none")]
    example: Option<&'a ScenarioResult>,
}

#[derive(Debug, Serialize)]
struct Change<'a> {
    scenario: &'a str,
    old: Option<Verdict>,
    new: Option<Verdict>,
    #[serde(skip_serializing_if = "Option::is_none")]
    probe: Option<Probe<'a>>,
}

#[derive(Debug, Serialize)]
struct Probe<'a> {
    old: &'a HeldCall,
    new: &'a HeldCall,
}

/// In the order of the report.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
enum Kind {
    Regression,
    Fix,
    Synchronization,
    Changed,
    Added,
    NotSeen,
    NotJudged,
    NotRun,
}

impl<'a> Diff<'a> {
    /// Compares each library of `new` with its counterpart in `old`.
    pub fn new(old: &'a RunFile, new: &'a RunFile) -> Result<Self, Error> {
        if old.command != new.command {
            let (old, new) = (old.command.name(), new.command.name());
            return Err(Error::new(format!(
                "the old file is from `{old}` and the new one from `{new}`; they have nothing in common"
            )));
        }
        let (pairs, mut notes) = pairing::pair(old, new)?;
        for (which, run) in [("Old", old), ("New", new)] {
            notes.extend(
                run.caveats()
                    .iter()
                    .map(|caveat| format!("{which}: {caveat}")),
            );
        }
        if old.suite != new.suite {
            notes.push(format!(
                "The runs are by mpiref {} and {}.",
                old.suite, new.suite
            ));
        }
        let compare = |(a, b)| {
            compare(
                Side {
                    run: old,
                    library: a,
                },
                Side {
                    run: new,
                    library: b,
                },
            )
        };
        let libraries: Vec<_> = pairs.into_iter().map(compare).collect();
        if libraries.iter().all(|library| library.compared == 0) {
            return Err(Error::new("nothing was judged in both runs"));
        }
        let regressions = libraries
            .iter()
            .map(|library| library.count(Kind::Regression))
            .sum();
        Ok(Self {
            mpiref_diff: 1,
            command: new.command,
            regressions,
            notes,
            libraries,
        })
    }

    /// Whether anything got worse.
    pub fn is_red(&self) -> bool {
        self.regressions > 0
    }
}

impl LibraryDiff<'_> {
    fn count(&self, kind: Kind) -> usize {
        self.groups
            .iter()
            .filter(|group| group.kind == kind)
            .map(|group| group.changes.len())
            .sum()
    }
}

#[derive(Clone, Copy)]
struct Side<'a> {
    run: &'a RunFile,
    library: &'a LibraryRun,
}

fn compare<'a>(old: Side<'a>, new: Side<'a>) -> LibraryDiff<'a> {
    let (olds, news) = (old.run.keyed(old.library), new.run.keyed(new.library));
    let mut groups = BTreeMap::<(Kind, String), Group>::new();
    let mut compared = 0;
    for key in olds.keys().chain(news.keys()).collect::<BTreeSet<_>>() {
        let (before, after) = (olds.get(key).copied(), news.get(key).copied());
        let Some((id, latest)) = after.or(before) else {
            continue;
        };
        let (was, is) = (before.map(|row| row.1), after.map(|row| row.1));
        let failure = is
            .into_iter()
            .chain(was)
            .find(|result| result.verdict.is_finding());
        let mut record = |kind, cause: String, probe: Option<Probe<'a>>| {
            let group = groups
                .entry((kind, cause.clone()))
                .or_insert_with(|| Group {
                    kind,
                    cause,
                    changes: Vec::new(),
                    command: if after.is_some() { new } else { old }
                        .library
                        .library
                        .command_for(id, latest),
                    example: failure.filter(|_| probe.is_none()),
                });
            let (old, new) = (was.map(|r| r.verdict), is.map(|r| r.verdict));
            group.changes.push(Change {
                scenario: id,
                old,
                new,
                probe,
            });
        };
        let source = |side: Side<'a>| {
            side.run
                .scenarios
                .get(id)
                .map(|s| s.source.replace('\r', ""))
        };
        let rewritten = source(old) != source(new);
        let kind = match new.run.command {
            Command::Run => classify_scenario(was, is, rewritten),
            Command::Fuzz => classify_cause(key, old.library, before, after),
        };
        if let Some(kind) = kind {
            let cause = failure.map_or_else(|| "passed before".into(), ScenarioResult::cause);
            record(kind, cause, None);
        }
        if let (Some(was), Some(is), false) = (was, is, rewritten) {
            compared += u64::from(was.verdict.is_judged() && is.verdict.is_judged());
            let procedure = new.run.scenarios.get(id).and_then(|s| s.procedures.first());
            for probe in changed_probes(was, is) {
                let cause = format!(
                    "{}: {}",
                    procedure.unwrap_or(&probe.new.call),
                    probe.direction()
                );
                record(Kind::Synchronization, cause, Some(probe));
            }
        }
    }
    if new.run.command == Command::Fuzz {
        compared = old
            .run
            .counts(old.library)
            .judged()
            .min(new.run.counts(new.library).judged());
    }
    let mut groups: Vec<_> = groups.into_values().collect();
    groups.sort_by_key(|group| (group.kind, std::cmp::Reverse(group.changes.len())));
    LibraryDiff {
        old: old.library.library.label(),
        new: new.library.library.label(),
        compared,
        groups,
    }
}

/// A scenario whose text changed is another scenario: it shows neither a regression nor a fix.
fn classify_scenario(
    was: Option<&ScenarioResult>,
    is: Option<&ScenarioResult>,
    rewritten: bool,
) -> Option<Kind> {
    let was = was.filter(|was| was.verdict.is_judged());
    let Some(is) = is else {
        return was.map(|_| Kind::NotRun);
    };
    let Some(was) = was else {
        return is.verdict.is_finding().then_some(Kind::Added);
    };
    match (was.verdict.is_finding(), is.verdict.is_finding()) {
        _ if was.verdict == is.verdict => None,
        (false, true) if rewritten => Some(Kind::Added),
        (false, true) => Some(Kind::Regression),
        (true, false) if is.verdict == Verdict::Pass && (rewritten || was.is_intermittent()) => {
            Some(Kind::NotSeen)
        }
        (true, false) if is.verdict == Verdict::Pass => Some(Kind::Fix),
        _ if is.verdict.is_judged() => Some(Kind::Changed),
        _ => Some(Kind::NotJudged),
    }
}

/// Generated programs differ from run to run, so a cause that is gone is not proved fixed.
fn classify_cause(
    cause: &str,
    old: &LibraryRun,
    before: Option<Row>,
    after: Option<Row>,
) -> Option<Kind> {
    let was_known = old
        .fuzz
        .as_ref()
        .is_some_and(|fuzz| fuzz.steered_around.contains(cause));
    match (before, after) {
        (None, _) if !was_known => Some(Kind::Regression),
        (_, None) => Some(Kind::NotSeen),
        _ => None,
    }
}

fn changed_probes<'a>(
    was: &'a ScenarioResult,
    is: &'a ScenarioResult,
) -> impl Iterator<Item = Probe<'a>> {
    let before: BTreeMap<_, _> = was
        .synchronization
        .iter()
        .map(|held| ((&held.call, held.rank), held))
        .collect();
    is.synchronization.iter().filter_map(move |new| {
        let old = *before.get(&(&new.call, new.rank))?;
        (old.left_early != new.left_early).then_some(Probe { old, new })
    })
}

impl Probe<'_> {
    fn direction(&self) -> &'static str {
        if self.new.left_early.is_subset(&self.old.left_early) {
            "a rank is no longer seen leaving early"
        } else {
            "a rank now leaves early"
        }
    }
}
