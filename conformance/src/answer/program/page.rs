//! Sets what an execution of a real program has shown, for people.

use super::{Breach, Leak, Shown};
use crate::answer::brief::Brief;
use crate::answer::page::{abridge, deadlock, race, strings};
use mpiref_reports::document::{Block, Document};

/// How many of each kind a page shows. `--json` has all.
const VIOLATIONS: usize = 12;
const LINES: usize = 24;
const LEAKS: usize = 12;

fn places(breach: &Breach) -> Block {
    let mut lines = Vec::new();
    for place in &breach.places {
        let what = place.call.map_or("its own code".into(), String::from);
        lines.push(format!("{}: rank {}, {what}", place.place(), place.rank));
        lines.extend(place.source.iter().map(|source| format!("    {source}")));
    }
    Block::Listing(lines.join("\n"))
}

pub(crate) fn warning(leak: &Leak) -> String {
    let (plural, verb) = if leak.count == 1 {
        ("", "is")
    } else {
        ("s", "are")
    };
    let ranks = if leak.ranks.parse::<u32>().is_ok() {
        "rank"
    } else {
        "ranks"
    };
    format!(
        "{} {} handle{plural} from {} {verb} leaked, never freed at {ranks} {}",
        leak.count,
        leak.kind,
        leak.call.name(),
        leak.ranks
    )
}

pub(crate) fn leaks(page: &mut Document, shown: &Shown) {
    if shown.leaks.is_empty() {
        return;
    }
    let mut lines: Vec<_> = shown
        .leaks
        .iter()
        .take(LEAKS)
        .map(|leak| format!("warning: {}", warning(leak)))
        .collect();
    lines.extend(
        (shown.leaks.len() > LEAKS).then(|| format!("and {} more", shown.leaks.len() - LEAKS)),
    );
    page.push(Block::Heading(3, "Leaked handles".into()));
    page.push(Block::List(lines));
}

/// What stands between the summary and the command that replays it.
pub(crate) fn faults(page: &mut Document, shown: &Shown) {
    page.0.extend(shown.violation.iter().map(places));
    if shown.violations.len() > 1 {
        page.push(Block::Heading(
            3,
            "Other erroneous calls, which returned an error".into(),
        ));
        for breach in shown.violations[1..].iter().take(VIOLATIONS) {
            let Breach {
                message,
                rule,
                section,
                ..
            } = breach;
            page.push(Block::Paragraph(format!("{message} ({rule}, {section})")));
            page.push(places(breach));
        }
        let more = shown.violations.len().saturating_sub(VIOLATIONS + 1);
        page.0
            .extend((more > 0).then(|| Block::Paragraph(format!("And {more} more."))));
    }
    if let Some(cycle) = &shown.deadlock {
        deadlock(page, cycle);
    }
    for found in &shown.races {
        race(page, found);
    }
    if !shown.choices.is_empty() {
        page.push(Block::Heading(
            3,
            "What the library chose, as any may".into(),
        ));
        let line = |choice: &super::Choice| format!("{} ({}).", choice.what, choice.rule);
        page.push(Block::List(shown.choices.iter().map(line).collect()));
    }
    let in_breaches = shown.violations.iter().flat_map(|breach| &breach.places);
    let is_new = |line: &&super::Line| {
        !in_breaches
            .clone()
            .any(|place| (&place.file, place.line) == (&line.file, line.line))
    };
    let row = |line: &super::Line| {
        vec![
            format!("{}:{}", line.file, line.line),
            line.source.clone().unwrap_or_default(),
        ]
    };
    let rows: Vec<_> = shown.lines.iter().filter(is_new).map(row).collect();
    if !rows.is_empty() {
        page.push(Block::Heading(3, "The lines".into()));
        page.push(Block::Table(
            strings(["place", "source"]),
            abridge(rows, LINES, 0),
        ));
    }
}

pub(crate) fn rules(page: &mut Document, shown: &Shown) {
    if !shown.rules.is_empty() {
        page.push(Block::Heading(2, "Rules".into()));
        page.push(Block::Rules(shown.rules.clone()));
    }
}

/// The rule and the witness of its first fault.
pub(crate) fn brief(shown: &Shown) -> Brief {
    let mut brief = Brief::default();
    let mut deciding = shown.choices.first().map(|choice| choice.rule);
    if let Some(breach) = &shown.violation {
        deciding = Some(breach.rule);
        brief.evidence = Some(places(breach));
    } else if let Some(cycle) = &shown.deadlock {
        deciding = cycle.chain.first().map(|stuck| stuck.rule);
        brief.witness = Some(cycle.witness.clone());
    } else if let Some(race) = shown.races.first() {
        deciding = Some(race.rule);
        brief.witness = Some(race.witness.clone());
    } else if let Some(choice) = shown.choices.first() {
        let chosen = format!("The library chose, as any may: {}.", choice.what);
        brief.evidence = Some(Block::Paragraph(chosen));
    }
    let mut rules = shown.rules.iter();
    brief.rule = rules.find(|it| Some(&*it.rule.id) == deciding).cloned();
    brief
}
