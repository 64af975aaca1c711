//! What a change of wording does to a real program.

use crate::answer::program::Shown;
use crate::commands::exploring::{self, Limits};
use crate::target::{Fate, Subject, Target};
use crate::wording::Wording;
use anyhow::{Result, bail};
use mpiref_reference::Exploration;
use mpiref_reports::count;
use mpiref_reports::document::{Block, Document};
use mpiref_spec_model::Settings;
use serde::Serialize;
use std::ffi::OsString;
use std::path::Path;

#[derive(Serialize)]
pub(super) struct Side {
    verdict: &'static str,
    summary: String,
    exhaustive: bool,
    executions: usize,
    /// How many different outputs those gave.
    outputs: usize,
    #[serde(skip)]
    rules: Vec<&'static str>,
}

#[derive(Serialize)]
pub(super) struct Tried {
    program: String,
    ranks: u32,
    pub changes: bool,
    old: Side,
    new: Side,
    libraries: Vec<Fate>,
    /// Those that fail it, though it is correct under the new wording and was not under the old.
    pub broken: Vec<String>,
}

fn side(exploration: &Exploration, shown: Shown) -> Result<Side> {
    if let Some(obstacle) = shown.obstacle.as_ref().filter(|_| !shown.has_fault()) {
        bail!("{obstacle}");
    }
    let executions = count(exploration.executions, "execution");
    let (verdict, summary) = match (shown.has_fault(), exploration.exhaustive) {
        (true, _) => (shown.verdict, shown.summary),
        (false, true) => ("correct", "Correct.".into()),
        (false, false) => (
            "undecided",
            format!("Nothing is wrong in the {executions} explored."),
        ),
    };
    Ok(Side {
        verdict,
        summary,
        exhaustive: exploration.exhaustive,
        executions: exploration.executions,
        outputs: exploration.outputs,
        rules: shown.violations.iter().map(|it| it.rule).collect(),
    })
}

impl Side {
    fn has_fault(&self) -> bool {
        !matches!(self.verdict, "correct" | "undecided")
    }

    /// What a program prints may hold times or addresses, so that is not compared.
    fn differs_from(&self, other: &Side) -> bool {
        (self.has_fault() || other.has_fault())
            && (self.verdict, &self.rules) != (other.verdict, &other.rules)
    }
}

pub(super) fn try_out(
    source: Option<&Path>,
    words: &[OsString],
    ranks: u32,
    sides: [&Wording; 2],
    limits: Limits,
    targets: &[Target],
) -> Result<Tried> {
    let explore = |wording: &Wording| {
        let settings = wording.settings(Settings::default());
        let (exploration, shown) = exploring::explore(source, words, ranks, &settings, limits)?;
        side(&exploration, shown).map(|side| (side, exploration.shortest))
    };
    let ((old, _), (new, takes)) = (explore(sides[0])?, explore(sides[1])?);
    let subject = Subject {
        source,
        words,
        ranks,
        takes,
    };
    let changes = old.differs_from(&new);
    let run = |target: &Target| target.run_program(&subject);
    let libraries: Vec<Fate> = targets
        .iter()
        .filter(|_| changes)
        .map(run)
        .collect::<Result<_>>()?;
    let is_broken =
        |it: &&Fate| new.verdict == "correct" && matches!(it.ending, "hung" | "crashed");
    let name = source
        .map(|it| it.as_os_str())
        .or(words.first().map(|it| &**it));
    Ok(Tried {
        program: name.unwrap_or_default().to_string_lossy().into(),
        ranks,
        changes,
        broken: libraries
            .iter()
            .filter(is_broken)
            .map(|it| it.library.clone())
            .collect(),
        old,
        new,
        libraries,
    })
}

pub(super) fn describe(page: &mut Document, tried: &Tried, [old, new]: [&Wording; 2]) {
    let title = format!("{} ({})", tried.program, count(tried.ranks, "rank"));
    page.push(Block::Heading(2, title));
    let mut lines = match tried.changes {
        true => vec![
            format!("Under {}: {}", old.name, tried.old.summary),
            format!("Under {}: {}", new.name, tried.new.summary),
        ],
        false => vec![format!("Under both: {}", tried.new.summary)],
    };
    let fates = tried.libraries.iter();
    lines.extend(fates.map(|it| format!("{}: {} {}", it.library, it.ending, it.seen)));
    page.push(Block::List(lines));
}
