//! The control: a failure counts against a library only if its program passes on `reference`. The
//! worker, the shim and the machine are the same there, so what goes wrong in both is not the library's.

use super::turns::UNPOISONED;
use super::{Case, Options, Ruling, Target};
use crate::library::{self, Family, REFERENCE};
use anyhow::{Context, Result};
use mpiref_reports::Verdict;
use mpiref_spec_model::{Settings, analyze};

/// What the user's environment may have for the library under test.
const CLEARED: [&str; 2] = ["LD_PRELOAD", "LD_LIBRARY_PATH"];

fn open() -> Result<Target> {
    let options = Options {
        env: CLEARED.map(|name| (name.into(), String::new())).into(),
        ..Options::default()
    };
    Target::open(&library::resolve(REFERENCE)?, &options)
}

/// The same case for a library with other C types.
fn refit(case: &Case, settings: &Settings) -> Result<Case> {
    let analysis = analyze(&case.scenario, case.ranks(), settings)?;
    let holds = (case.holds.iter().map(|hold| analysis.hold(hold.held))).collect();
    Ok(Case::new(
        case.id.clone(),
        case.scenario.clone(),
        analysis,
        holds,
    ))
}

impl Target {
    /// Runs each confirmed failure on `reference`, and takes back those that go wrong there too.
    pub(super) fn control<'a>(
        &self,
        rulings: impl IntoIterator<Item = &'a mut Ruling>,
    ) -> Result<()> {
        let failures: Vec<_> = rulings.into_iter().filter(|it| it.is_finding()).collect();
        let is_itself = self.setup.identity.family == Family::Reference;
        if failures.is_empty() || is_itself || self.is_hypothetical {
            return Ok(());
        }
        let mut control = self.setup.control.lock().expect(UNPOISONED);
        let control = match &mut *control {
            Some(control) => control,
            None => control.insert(open().context("cannot use `reference`, the control")?),
        };
        let settings = control.settings();
        let fitted = |ruling: &&mut Ruling| {
            if settings.platform == self.settings().platform {
                Ok(ruling.case.clone())
            } else {
                refit(&ruling.case, &settings)
            }
        };
        let cases = failures.iter().map(fitted).collect::<Result<Vec<_>>>()?;
        let controls = control.check(&cases);
        // A hunt that has met one failure will meet more.
        if !self.spares.is_eager() {
            control.rest();
        }
        for (ruling, control) in failures.into_iter().zip(controls?) {
            let said = control.result.failure.as_ref().map_or("", |it| &it.message);
            if control.is_finding() || control.mishap.is_some() {
                let why = format!(
                    "the program goes wrong on `reference` too, so the fault is mpiref's or this machine's. {said}"
                );
                *ruling = Ruling::internal(&ruling.case, &why);
            } else if control.result.verdict != Verdict::Pass {
                ruling.failure().message += &format!(" `reference` cannot be its control: {said}");
            }
        }
        Ok(())
    }
}
