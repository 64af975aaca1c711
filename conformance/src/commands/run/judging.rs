//! Takes the cases of a run to their verdicts: share by share, and those side by side.

use super::Args;
use super::shares::{self, Share};
use crate::commands::record::Record;
use crate::recorded::{Foresight, Witness};
use crate::target::{self, Case, POLICY, Ruling, Target};
use crate::{interrupt, output};
use anyhow::Result;
use indicatif::ProgressBar;
use mpiref_reports::{Library, LibraryRun, Verdict};
use std::collections::{HashMap, HashSet};
use std::slice;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard};

/// Results are kept after this many cases, and confirmed after this many findings.
const STRIDE: usize = 256;
const FINDINGS: usize = 256;

/// A library under one setting, with its cases.
pub(super) struct Pass {
    target: Target,
    cases: Vec<Case>,
    /// Its place among the libraries of the record.
    pub index: usize,
    foresight: Foresight,
    /// Under a forced setting, which cases fail with the defaults too.
    fails_by_default: Option<HashMap<String, bool>>,
    needs_reproducers: bool,
    open: Mutex<Open>,
    /// How many ordinary shares have not had their first pass.
    unscreened: AtomicUsize,
}

/// The failures that are not in the record yet. Together they take fewer launches to settle.
#[derive(Default)]
struct Open {
    mild: Vec<Ruling>,
    retried: Vec<Ruling>,
    /// Cases that had seemed to pass, and have made others fail.
    culprits: Vec<Ruling>,
}

impl Pass {
    /// Adds the library to the record. `defaults` is the place of the same without a forced setting.
    pub(super) fn new(
        target: Target,
        cases: Vec<Case>,
        record: &mut Record,
        defaults: Option<usize>,
    ) -> Pass {
        let libraries = &mut record.run.libraries;
        let fails_by_default = defaults.map(|defaults| {
            let fails = |case: &Case| libraries[defaults].results[&case.id].verdict.is_finding();
            cases.iter().map(|it| (it.id.clone(), fails(it))).collect()
        });
        libraries.push(LibraryRun::new(target.library.clone()));
        let witness = match &record.baseline {
            _ if record.updates_baseline() || !target.takes_shortcuts() => Witness::Nothing,
            Some(it) => Witness::Baseline(it.listed(&target.library, &record.run).into()),
            None => Witness::Findings,
        };
        Pass {
            index: record.run.libraries.len() - 1,
            foresight: Foresight::new(&target.library, &cases, witness),
            unscreened: AtomicUsize::new(0),
            target,
            cases,
            fails_by_default,
            needs_reproducers: record.keeps_reproducers,
            open: Mutex::default(),
        }
    }

    pub(super) fn len(&self) -> usize {
        self.cases.len()
    }

    fn open(&self) -> MutexGuard<'_, Open> {
        self.open.lock().expect("no thread panics with the lock")
    }

    /// Runs a case first in a launch, if only its predecessors keep its failure from being known.
    /// That is quicker than confirming it.
    fn know_alone(&self, target: &mut Target, ruling: &mut Ruling) -> Result<()> {
        if self.foresight.would_know_alone(ruling) {
            target.forget();
            let mut alone = target.screen(slice::from_ref(&ruling.case))?.remove(0);
            alone.is_known = self.foresight.knows(&alone);
            if alone.is_known {
                *ruling = alone;
            }
        }
        Ok(())
    }

    fn keep(&self, record: &Mutex<&mut Record>, as_run: &Library, all: Vec<Ruling>) -> Result<()> {
        let finish = |Ruling { case, result, .. }: Ruling| {
            let mut result = result;
            // The systematic set has hundreds of holds that would all show the same.
            if result.verdict.is_finding() || !case.is_systematic() {
                result.witness_svg = crate::answer::witness::picture(&case.analysis);
            }
            if let (true, Some(fails)) = (result.verdict.is_finding(), &self.fails_by_default) {
                result.failure.get_or_insert_default().with_defaults = fails.get(&case.id).copied();
            }
            (case.id.clone(), result)
        };
        let results: Vec<_> = all.into_iter().map(finish).collect();
        let mut record = record.lock().expect("no thread panics with the lock");
        let entry = &mut record.run.libraries[self.index];
        let environment = as_run.settings.environment.clone();
        entry.library.settings.environment.extend(environment);
        entry.results.extend(results);
        record.checkpoint()
    }

    /// Gives more launches to the failures that have never passed, but whose cause is known or has
    /// come and gone in another scenario. One pass shows such a failure to be a flicker.
    fn look_closer(&self, record: &mut Record) -> Result<()> {
        let mut ids = record.possible_flickers(self.index);
        let library = &record.run.libraries[self.index];
        let flickering: HashSet<_> = (record.run.findings(library))
            .filter(|(_, result)| result.is_intermittent())
            .map(|(_, result)| result.cause())
            .collect();
        for (id, result) in record.run.findings(library) {
            let is_new = !ids.iter().any(|listed| listed == id);
            if is_new && !result.is_intermittent() && flickering.contains(&result.cause()) {
                ids.push(id.into());
            }
        }
        ids.truncate(POLICY.closer_looks);
        let results = record.run.libraries[self.index].results.iter_mut();
        // A failure with a command of its own shows only under other settings than the target's.
        let wanted = results.filter(|(id, result)| ids.contains(id) && result.command.is_none());
        self.target.side_by_side(wanted.collect(), |(id, result)| {
            if let Some(case) = self.cases.iter().find(|case| case.id == *id) {
                result.tries.add_all(&self.target.look_closer(case)?);
            }
            Ok(())
        })
    }
}

impl Args {
    /// Puts the results of some passes of one library in the record.
    pub(super) fn judge(
        &self,
        passes: &[Pass],
        bar: &ProgressBar,
        record: &mut Record,
    ) -> Result<()> {
        let Some(first) = passes.first() else {
            return Ok(());
        };
        let shares = passes.iter().flat_map(|pass| {
            let shares = shares::divide(&pass.target, &pass.cases, &pass.foresight);
            let ordinary = shares.iter().filter(|it| it.is_ordinary());
            pass.unscreened.store(ordinary.count(), Relaxed);
            shares.into_iter().map(move |share| (pass, share))
        });
        let (heavy, light): (Vec<_>, Vec<_>) = shares.partition(|(_, share)| share.is_heavy());
        let refused = Mutex::new(HashSet::new());
        let refused = || refused.lock().expect("no thread panics with the lock");
        let shared = Mutex::new(&mut *record);
        // A sweep goes on without a setting that the library refuses.
        let unless_refused = |pass: &Pass, work: &dyn Fn() -> Result<()>| {
            if refused().contains(&pass.index) {
                return Ok(());
            }
            match work() {
                Err(error) if pass.fails_by_default.is_some() && target::is_unstartable(&error) => {
                    let is_first = refused().insert(pass.index);
                    target::unless_unstartable(if is_first { Err(error) } else { Ok(()) })
                }
                done => done,
            }
        };
        let serve = |(pass, share): (&Pass, Share)| {
            unless_refused(pass, &|| self.judge_share(pass, &share, bar, &shared))
        };
        first.target.side_by_side(light, serve)?;
        heavy.into_iter().try_for_each(serve)?;
        bar.set_message("confirming");
        first.target.side_by_side(passes.iter().collect(), |pass| {
            unless_refused(pass, &|| self.settle(pass, bar, &shared))
        })?;
        passes.iter().try_for_each(|pass| pass.look_closer(record))
    }

    fn judge_share(
        &self,
        pass: &Pass,
        share: &Share,
        bar: &ProgressBar,
        record: &Mutex<&mut Record>,
    ) -> Result<()> {
        let mut target = pass.target.for_share(share.is_apart);
        let mut costly = Vec::new();
        for chunk in share.cases.chunks(STRIDE) {
            let mut settled = Vec::new();
            for mut ruling in self.screen(&mut target, chunk)? {
                ruling.is_known = pass.foresight.knows(&ruling);
                if share.is_apart && !ruling.is_known && self.repeat == 1 {
                    pass.know_alone(&mut target, &mut ruling)?;
                }
                if target.is_mild(&ruling) {
                    pass.open().mild.push(ruling);
                } else if ruling.is_suspect() {
                    costly.push(ruling);
                } else {
                    settled.push(ruling);
                }
            }
            bar.inc(settled.len() as u64);
            pass.keep(record, &target.library, settled)?;
        }
        target.rest();
        // Most failures that need further launches are known before the shares apart are through.
        let is_last = share.is_ordinary() && pass.unscreened.fetch_sub(1, Relaxed) == 1;
        let is_due = {
            let open = pass.open();
            is_last || open.mild.len() + open.retried.len() >= FINDINGS
        };
        // A hang is waited out here, while other shares run and the failures so far are settled.
        let mut retry = || {
            let culprits = target.retry(&mut costly)?;
            let mut open = pass.open();
            open.retried.append(&mut costly);
            open.culprits.extend(culprits);
            Ok(())
        };
        let mut settle = || self.settle(pass, bar, record);
        let mut tasks: Vec<&mut (dyn FnMut() -> Result<()> + Send)> = vec![&mut retry];
        if is_due {
            tasks.push(&mut settle);
        }
        pass.target.side_by_side(tasks, |task| task())
    }

    /// Takes the open failures of a pass through what is left to do for them.
    fn settle(&self, pass: &Pass, bar: &ProgressBar, record: &Mutex<&mut Record>) -> Result<()> {
        let Open {
            mut mild,
            retried,
            mut culprits,
        } = std::mem::take(&mut *pass.open());
        let mut target = pass.target.twin();
        // A launch has told by now what the library needs in order to start.
        target.note_confinement();
        let place: HashMap<_, _> = pass.cases.iter().map(|it| &it.id).zip(0..).collect();
        mild.sort_by_key(|it| place[&it.case.id]);
        culprits.extend(target.retry(&mut mild)?);
        bar.inc((mild.len() + retried.len()) as u64);
        let mut all: Vec<_> = [mild, retried, culprits].into_iter().flatten().collect();
        target.cross_check(&mut all)?;
        if pass.needs_reproducers {
            self.document(&target, &mut all)?;
        }
        pass.keep(record, &target.library, all)
    }

    /// Each case's first suspect, or else its first ruling, with the counts of all.
    fn screen(&self, target: &mut Target, cases: &[Case]) -> Result<Vec<Ruling>> {
        let mut rulings = target.screen(cases)?;
        for round in 1.. {
            let is_due = |ruling: &&mut Ruling| {
                round < self.repeat as usize
                    || ruling.result.verdict == Verdict::Pass && round < self.patience(&ruling.case)
            };
            let due: Vec<_> = rulings.iter_mut().filter(is_due).collect();
            if due.is_empty() {
                break;
            }
            let cases: Vec<_> = due.iter().map(|ruling| ruling.case.clone()).collect();
            for (ruling, again) in due.into_iter().zip(target.screen(&cases)?) {
                let mut tries = ruling.tries();
                tries.add(again.result.verdict, 1);
                if again.is_suspect() && !ruling.is_suspect() {
                    *ruling = again;
                }
                ruling.result.tries = tries;
            }
        }
        Ok(rulings)
    }

    /// How often a case is run while it passes. A baseline has to look harder than the runs that
    /// are held to it, or a rare failure that it missed will turn one of them red.
    fn patience(&self, case: &Case) -> usize {
        if case.is_heavy() {
            1
        } else if !self.record.update_baseline {
            if case.may_race() {
                POLICY.race_tries
            } else {
                1
            }
        } else if case.asks_for_ordering() {
            POLICY.baseline_tries_of_ordering
        } else if case.may_race() || case.id.starts_with("findings/") {
            POLICY.baseline_tries_of_races
        } else {
            POLICY.baseline_tries
        }
    }

    /// Gives each finding its reproducer.
    fn document(&self, target: &Target, rulings: &mut [Ruling]) -> Result<()> {
        let findings: Vec<_> = rulings.iter_mut().filter(|it| it.is_finding()).collect();
        target.side_by_side(findings, |ruling| {
            let made = if self.check_reproducers {
                target.tried_reproducer(ruling)
            } else {
                target.reproducer(ruling).map(|source| (source, true))
            };
            interrupt::check()?;
            let id = &ruling.case.id;
            match made {
                Ok((source, is_trusted)) => {
                    if !is_trusted {
                        let library = target.library.label();
                        output::note(format_args!(
                            "warning: the reproducer of {id} does not fail on {library}"
                        ));
                    }
                    ruling.result.reproducer = Some(source);
                }
                Err(error) => output::note(format_args!("warning: {id}: {error:#}")),
            }
            Ok(())
        })
    }
}
