//! Whether any library could implement a line of a change. The scenarios that call its procedure
//! decide that.

use super::{Line, both_forms};
use anyhow::{Result, bail, ensure};
use mpiref_spec_model::procedures::{Form, Procedure};
use mpiref_spec_model::program::CallRef;
use mpiref_spec_model::{Analysis, Reason, Scenario, Settings, Verdict, Wait, analyze, rules};

/// The scenarios that name a procedure, each at a size with several ranks, and the shortest first.
fn callers(procedure: &'static Procedure) -> impl Iterator<Item = (Scenario, u32)> {
    let calls: Vec<_> = both_forms(procedure)
        .map(|it| format!("{}(", it.name))
        .collect();
    let mut entries = [mpiref_scenarios::suite(), mpiref_scenarios::systematic()].concat();
    entries.retain(|it| !it.opt_in && calls.iter().any(|call| it.text.contains(call)));
    entries.sort_by_key(|entry| entry.text.len());
    entries.into_iter().take(TRIED).filter_map(|entry| {
        let scenario = Scenario::parse(&entry.id, &entry.text).ok()?;
        let sizes = scenario.sizes.iter().copied();
        let ranks = sizes.filter(|&it| it > 1).min()?;
        Some((scenario, ranks))
    })
}

/// How many scenarios, and how many calls of each rank in one, are looked at.
const TRIED: usize = 200;
const CALLS: u32 = 12;

/// A call of the procedure that no library can leave before another rank has entered one.
fn forced_wait(analysis: &Analysis, procedure: &'static Procedure) -> Option<Reason> {
    let program = &analysis.program;
    let all = (0..).zip(&program.ranks).flat_map(|(rank, own)| {
        (0..CALLS.min(own.calls.len() as u32)).map(move |index| CallRef { rank, index })
    });
    let is_named =
        |call: CallRef| both_forms(procedure).any(|it| it.id == program.call(call).procedure().id);
    let all: Vec<_> = all.collect();
    let own: Vec<_> = all.iter().copied().filter(|&it| is_named(it)).collect();
    let table = analysis.table(&own, &all);
    let pairs = all.iter().zip(&table).flat_map(|(&other, waits)| {
        let musts = own
            .iter()
            .zip(waits)
            .filter(|(_, wait)| **wait == Wait::Must);
        musts.map(move |(&call, _)| (call, other))
    });
    pairs
        .filter(|(call, other)| call.rank != other.rank)
        .flat_map(|(call, other)| analysis.reasons(call, other, Wait::Must))
        .find(|step| is_named(step.call) && step.call.rank != step.after.rank)
}

fn require_local(procedure: &'static Procedure, settings: &Settings) -> Result<()> {
    let name = &procedure.name;
    // A scenario repeats a poll until it succeeds. Each single one is local already.
    if procedure.polled().is_some() {
        return Ok(());
    }
    let [before, only_this] = [false, true].map(|is_local| {
        let mut settings = Settings {
            local: Vec::new(),
            ..settings.clone()
        };
        if is_local {
            Line::Local(procedure).apply(&mut settings);
        }
        settings
    });
    let mut needy = None;
    for (scenario, ranks) in callers(procedure) {
        let correct = |it: &Analysis| matches!(it.verdict, Verdict::Correct);
        let Some(analysis) = analyze(&scenario, ranks, &before).ok().filter(correct) else {
            continue;
        };
        let id = format!("{}@{ranks}", scenario.name);
        if let Some(Reason { call, after, rule }) = forced_wait(&analysis, procedure) {
            bail!(
                "no library could make {name} local. In {id}, rank {} cannot leave it before rank {} has entered {}. {} ({}, §{})",
                call.rank,
                after.rank,
                analysis.program.call(after).procedure().name,
                rule.text,
                rule.id,
                rule.section
            );
        }
        if needy.is_none() && analyze(&scenario, ranks, &only_this).is_err() {
            needy = Some(id);
        }
    }
    if let Some(id) = needy {
        bail!(
            "no library could make {name} local. In {id}, its result depends on what other ranks pass to their calls."
        );
    }
    Ok(())
}

fn require_partners(procedure: &'static Procedure, settings: &Settings) -> Result<()> {
    let mut only_this = Settings {
        synchronizing: Vec::new(),
        ..settings.clone()
    };
    Line::Synchronizes(procedure).apply(&mut only_this);
    let takes_effect = |(scenario, ranks)| {
        let analysis = analyze(&scenario, ranks, &only_this);
        analysis.is_ok_and(|it| it.rules.contains(&rules::PROPOSED_SYNCHRONIZES))
    };
    let advice = match procedure.form {
        Form::End => "; name the call that begins the operation",
        _ => "",
    };
    ensure!(
        callers(procedure).any(takes_effect),
        "{} starts no collective operation and is no plain send, so it has no partners to wait for{advice}",
        procedure.name
    );
    Ok(())
}

/// `settings` are those of the whole change.
pub(super) fn require(line: Line, settings: &Settings) -> Result<()> {
    match line {
        Line::Local(procedure) | Line::Synchronizes(procedure)
            if procedure.live_only().is_some() =>
        {
            bail!("the model cannot change how {} waits", procedure.name)
        }
        Line::Local(procedure) => require_local(procedure, settings),
        Line::Synchronizes(procedure) => require_partners(procedure, settings),
        Line::Reads(_) | Line::Drops(_) => Ok(()),
    }
}
