//! What changed between two runs.

mod classify;
mod pairing;
mod text;

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use classify::Past;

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
    /// Why a new run without regressions still does not show that nothing got worse.
    #[serde(skip_serializing_if = "Option::is_none")]
    doubt: Option<String>,
    notes: Vec<String>,
    libraries: Vec<LibraryDiff<'a>>,
    #[serde(skip)]
    new: &'a RunFile,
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
    kind: Category,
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
    #[serde(rename = "probe", skip_serializing_if = "Option::is_none")]
    hold: Option<HoldChange<'a>>,
}

#[derive(Debug, Serialize)]
struct HoldChange<'a> {
    old: &'a HeldCall,
    new: &'a HeldCall,
}

/// In the order of the report.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
enum Category {
    Regression,
    MaybeLucky,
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
            let old = old.command.name();
            let new = new.command.name();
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
        let regressions = libraries
            .iter()
            .map(|library| library.count(Category::Regression))
            .sum();
        if regressions == 0 && libraries.iter().all(|library| library.compared == 0) {
            return Err(Error::new("nothing was judged in both runs"));
        }
        Ok(Self {
            mpiref_diff: 1,
            command: new.command,
            regressions,
            doubt: new.doubt(),
            notes,
            libraries,
            new,
        })
    }

    /// Whether anything got worse.
    pub fn is_red(&self) -> bool {
        self.regressions > 0
    }
}

impl LibraryDiff<'_> {
    fn count(&self, kind: Category) -> usize {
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

/// The changes found so far, by category and cause.
#[derive(Default)]
struct Groups<'a>(BTreeMap<(Category, String), Group<'a>>);

impl<'a> Groups<'a> {
    /// `shown` is the result that the group shows, if this is its first change.
    fn add(
        &mut self,
        kind: Category,
        cause: String,
        change: Change<'a>,
        side: Side<'a>,
        shown: &'a ScenarioResult,
    ) {
        let is_explained = shown.verdict.is_finding() || kind == Category::Regression;
        let group = self.0.entry((kind, cause.clone()));
        let group = group.or_insert_with(|| Group {
            kind,
            cause,
            changes: Vec::new(),
            command: side.library.library.command_for(change.scenario, shown),
            example: (is_explained && change.hold.is_none()).then_some(shown),
        });
        group.changes.push(change);
    }
}

fn compare<'a>(old: Side<'a>, new: Side<'a>) -> LibraryDiff<'a> {
    let olds = old.run.keyed(old.library);
    let news = new.run.keyed(new.library);
    let past = Past::new(old, new);
    let mut groups = Groups::default();
    let mut compared = 0;
    for key in olds.keys().chain(news.keys()).collect::<BTreeSet<_>>() {
        let Some(&(id, latest)) = news.get(key).or(olds.get(key)) else {
            continue;
        };
        let was = olds.get(key).map(|row| row.1);
        let is = news.get(key).map(|row| row.1);
        let side = if is.is_some() { new } else { old };
        let change = |hold| Change {
            scenario: id,
            old: was.map(|result| result.verdict),
            new: is.map(|result| result.verdict),
            hold,
        };
        let source = |side: Side| side.run.source(id).replace('\r', "");
        let rewritten = source(old) != source(new);
        let category = match new.run.command {
            Command::Run => past.classify_scenario(id, was, is, rewritten),
            Command::Fuzz => past.classify_cause(key, was, is),
        };
        if let Some(category) = category {
            let failure = is.into_iter().chain(was).find(|it| it.verdict.is_finding());
            let cause = match failure {
                Some(failure) => failure.cause(),
                None if category == Category::Regression => "no longer supported".into(),
                None => "passed before".into(),
            };
            let shown = failure.unwrap_or(latest);
            groups.add(category, cause, change(None), side, shown);
        }
        if let (Some(was), Some(is), false) = (was, is, rewritten) {
            compared += u64::from(was.verdict.is_judged() && is.verdict.is_judged());
            let procedure = new.run.scenarios.get(id).and_then(|s| s.procedures.first());
            for hold in changed_holds(was, is) {
                let subject = procedure.unwrap_or(&hold.new.call);
                let cause = format!("{subject}: {}", hold.direction());
                let change = change(Some(hold));
                groups.add(Category::Synchronization, cause, change, side, is);
            }
        }
    }
    if new.run.command == Command::Fuzz {
        let judged = |side: Side| side.run.counts(side.library).judged();
        compared = judged(old).min(judged(new));
    }
    let mut groups: Vec<_> = groups.0.into_values().collect();
    groups.sort_by_key(|group| (group.kind, std::cmp::Reverse(group.changes.len())));
    LibraryDiff {
        old: old.library.library.label(),
        new: new.library.library.label(),
        compared,
        groups,
    }
}

fn changed_holds<'a>(
    was: &'a ScenarioResult,
    is: &'a ScenarioResult,
) -> impl Iterator<Item = HoldChange<'a>> {
    let before: BTreeMap<_, _> = was
        .synchronization
        .iter()
        .map(|held| ((&held.call, held.rank), held))
        .collect();
    is.synchronization.iter().filter_map(move |new| {
        let old = *before.get(&(&new.call, new.rank))?;
        (old.left_early != new.left_early).then_some(HoldChange { old, new })
    })
}

impl HoldChange<'_> {
    fn direction(&self) -> &'static str {
        if self.new.left_early.is_subset(&self.old.left_early) {
            "a rank is no longer seen leaving early"
        } else {
            "a rank now leaves early"
        }
    }
}
