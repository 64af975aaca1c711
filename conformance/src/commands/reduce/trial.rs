//! Tries the candidates of a reduction: first on the model, then on the library.

use crate::interrupt;
use crate::target::{Case, POLICY, Ruling, Symptom, Target};
use anyhow::Result;
use mpiref_scenarios::reduce::{self, Failure, Trial};
use mpiref_spec_model::{Scenario, Settings, Symptom as Departure, Verdict, analyze};
use std::slice;
use std::sync::Arc;
use std::time::Instant;

/// What a library does with a case in a new launch, with the whole timeout and the control.
pub(super) fn confirmed(target: &mut Target, case: &Case) -> Result<Ruling> {
    target.forget();
    let tries = if case.may_race() && !case.is_heavy() {
        POLICY.race_tries
    } else {
        1
    };
    for _ in 1..tries {
        let ruling = target.check(slice::from_ref(case))?.remove(0);
        if ruling.is_finding() {
            return Ok(ruling);
        }
    }
    Ok(target.check(slice::from_ref(case))?.remove(0))
}

/// What a smaller program has to keep of a failure.
#[derive(Clone, Copy)]
struct Likeness {
    symptom: Option<Symptom>,
    /// The procedure at fault, whatever its form.
    procedure: Option<&'static str>,
}

impl Likeness {
    fn of(ruling: &Ruling) -> Likeness {
        Likeness {
            symptom: ruling.symptom,
            procedure: ruling.call.map(|at| ruling.case.responsible(at).base),
        }
    }

    fn fits(self, ruling: &Ruling) -> bool {
        let other = Likeness::of(ruling);
        let Some((one, two)) = self.symptom.zip(other.symptom) else {
            return false;
        };
        // A hang or a stray message shows in whatever call comes next, and damage may show later.
        let is_placed = |it| !matches!(it, Symptom::Hang | Symptom::SpoilsCommunicator);
        let has_moved = is_placed(one) && is_placed(two) && self.procedure != other.procedure;
        ruling.is_finding() && one.is_alike(two) && !has_moved
    }
}

fn failure_of(ruling: &Ruling) -> Failure {
    let must_wait = ruling.symptom == Some(Symptom::Judged(Departure::LeftEarly));
    Failure {
        call: ruling.call,
        held: ruling.hold().map(|hold| (hold.held, must_wait)),
    }
}

pub(super) struct Candidates<'a> {
    target: &'a mut Target,
    settings: Settings,
    likeness: Likeness,
    /// The races in files that a candidate may have: no more than the least that has failed.
    races: usize,
    /// How often each is run, for a failure that comes and goes.
    repeats: usize,
    deadline: Instant,
    /// The first error, after which nothing is run.
    error: Option<anyhow::Error>,
}

impl<'a> Candidates<'a> {
    pub(super) fn new(target: &'a mut Target, failed: &Ruling, deadline: Instant) -> Self {
        Candidates {
            settings: target.settings(),
            target,
            likeness: Likeness::of(failed),
            races: failed.case.analysis.races.len(),
            repeats: if failed.result.is_intermittent() {
                POLICY.shrinking_tries
            } else {
                1
            },
            deadline,
            error: None,
        }
    }

    /// The least program that is confirmed to fail as this one has.
    pub(super) fn least(mut self, failed: Ruling) -> Result<Ruling> {
        let title = match self.likeness.procedure {
            Some(procedure) => format!("{procedure} on {}", self.target.library.label()),
            None => format!("A failure of {}", self.target.library.label()),
        };
        let platform = self.settings.platform;
        let start = failure_of(&failed);
        let mut texts = reduce::reduce(&failed.case.analysis, start, &title, &platform, &mut self);
        interrupt::check()?;
        if let Some(error) = self.error.take() {
            return Err(error);
        }
        self.races = failed.case.analysis.races.len();
        // The search takes a quick look at its word. Where that has misled it, go back ever further.
        let mut step = 1;
        while let Some(text) = texts.last() {
            if let Some(case) = self.case(text) {
                let ruling = confirmed(self.target, &case)?;
                if self.likeness.fits(&ruling) && !ruling.result.needs_predecessors() {
                    return Ok(ruling);
                }
            }
            texts.truncate(texts.len().saturating_sub(step));
            step *= 2;
        }
        Ok(failed)
    }

    /// The case of a text, if that is a correct program under every choice of a library.
    fn case(&self, text: &str) -> Option<Case> {
        let scenario = Scenario::parse("reduced.mpi", text).ok()?;
        let analysis = analyze(&scenario, *scenario.sizes.first()?, &self.settings).ok()?;
        let is_correct = matches!(analysis.verdict, Verdict::Correct)
            && analysis.exhaustive
            && analysis.races.len() <= self.races
            && analysis.expectations_hold();
        is_correct.then(|| {
            let holds = analysis.holds();
            Case::new("reduced.mpi".into(), Arc::new(scenario), analysis, holds).thorough()
        })
    }
}

impl Trial for Candidates<'_> {
    fn is_correct(&mut self, text: &str) -> bool {
        self.case(text).is_some()
    }

    fn failure(&mut self, text: &str) -> Option<Failure> {
        let case = self.case(text)?;
        let rulings = (self.target).screen_until_broken(&vec![case.clone(); self.repeats]);
        let rulings = rulings.map_err(|error| self.error = Some(error)).ok()?;
        // A failure may have damaged its launch.
        if rulings.iter().any(Ruling::is_suspect) {
            self.target.forget();
        }
        let ruling = rulings.iter().find(|it| self.likeness.fits(it))?;
        self.races = case.analysis.races.len();
        Some(failure_of(ruling))
    }

    fn is_over(&self) -> bool {
        self.error.is_some() || interrupt::check().is_err() || Instant::now() > self.deadline
    }
}
