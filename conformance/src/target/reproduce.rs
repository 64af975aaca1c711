//! Which program a library's failure gets: a short one if that fails too, or else the long one.

mod citation;
mod first_line;
mod trial;

pub(crate) use first_line::reproducer_named;

use super::launcher::Environment;
use super::{Case, Ruling, Symptom, Target, reports};
use anyhow::Result;
use mpiref_repro::{Failure, Request, Source};
use mpiref_shim::Binding;
use mpiref_spec_model::Settings;
use trial::Form;

/// Makes glibc overwrite what is freed. It does not for the blocks that its thread cache takes.
const POISON: (&str, &str) = (
    "GLIBC_TUNABLES",
    "glibc.malloc.perturb=165:glibc.malloc.tcache_count=0",
);

// What a reproducer says of itself.
const FAILED: &str = "This program was run there, and failed too.";
const PASSED: &str = "This program was run there, and did not fail.";
const UNTRIED: &str = "This program was not run there; it makes the calls of a scenario that was.";

/// The words as a shell would take them.
pub(crate) fn shell_line<'a>(words: impl IntoIterator<Item = &'a str>) -> String {
    let quoted = |word: &str| {
        let is_plain = !word.is_empty()
            && word
                .chars()
                .all(|c| c.is_ascii_alphanumeric() || "@=+-_.,/:".contains(c));
        if is_plain {
            word.into()
        } else {
            shlex::try_quote(word).unwrap_or_default().into_owned()
        }
    };
    words.into_iter().map(quoted).collect::<Vec<_>>().join(" ")
}

impl Case {
    /// What the printer needs for a program that checks everything.
    pub(crate) fn request<'a>(&'a self, settings: &'a Settings, launcher: String) -> Request<'a> {
        Request {
            scenario: &self.scenario,
            analysis: &self.analysis,
            settings,
            launcher,
            holds: self.holds.iter().collect(),
            files: &self.files,
            closing_kinds: self.closing.kinds,
            closes_every_communicator: self.closing.every_communicator,
            may_race: self.may_race(),
            binding: Binding::C,
            sections: None,
            threads: 1,
            failure: None,
        }
    }
}

impl Target {
    /// A program that fails as `ruling` did. Only the first short one of each cause is tried, and
    /// none of a known failure or that would keep a run waiting.
    pub(crate) fn reproducer(&self, ruling: &Ruling) -> Result<String> {
        let target = self.showing(ruling);
        if let Some(short) = target.printed(ruling, mpiref_repro::short) {
            let is_quick =
                self.is_side_by_side() && !ruling.is_timeout() && !ruling.case.is_heavy();
            let mut remark = UNTRIED;
            let try_it = || {
                remark = FAILED;
                let _turn = self.setup.turns.take();
                // Nobody has asked to have it tried, so it is not worth waiting for.
                let fails = target.reproduces(ruling, &short, Form::Short, self.setup.timeout);
                fails.unwrap_or(false)
            };
            let cause = ruling.result.cause();
            if ruling.is_known || !is_quick || *self.setup.trials.of(cause).get_or_init(try_it) {
                return Ok(target.text(ruling, &short, remark));
            }
        }
        let long = target.printed(ruling, mpiref_repro::long)?;
        Ok(target.text(ruling, &long, UNTRIED))
    }

    /// A failure's program, and whether that fails too.
    pub(crate) fn tried_reproducer(&self, ruling: &Ruling) -> Result<(String, bool)> {
        let _turn = self.setup.turns.take();
        let target = self.showing(ruling);
        if let Some(short) = target.printed(ruling, mpiref_repro::short)
            && let Some(text) = target.failing(ruling, &short, Form::Short)?
        {
            return Ok((text, true));
        }
        let long = target.printed(ruling, mpiref_repro::long)?;
        Ok(match target.failing(ruling, &long, Form::Long)? {
            Some(text) => (text, true),
            None => (target.text(ruling, &long, PASSED), false),
        })
    }

    /// The program's text, if it fails. If it does so only once freed memory is poisoned, as it was
    /// in the ranks, its first line sees to that.
    fn failing(&self, ruling: &Ruling, source: &Source, form: Form) -> Result<Option<String>> {
        if self.reproduces(ruling, source, form, self.patience_with(ruling, form))? {
            return Ok(Some(self.text(ruling, source, FAILED)));
        }
        let (name, value) = POISON;
        if self.environment.contains_key(name)
            || self.setup.build.address
            || ruling.tool_report().is_some()
        {
            return Ok(None);
        }
        let mut poisoned = self.twin();
        poisoned.environment.insert(name.into(), value.into());
        poisoned.failing(ruling, source, form)
    }

    /// What makes a program exit with an error for the report that `ruling` has, where the tool
    /// would otherwise go on. It stays unset if any program would then fail.
    fn making_fatal(&self, ruling: &Ruling) -> Environment {
        let setting = ruling.tool_report().and_then(reports::fatal_option);
        let setting = setting.filter(|_| self.setup.asides.is_empty());
        let with_theirs = |(name, option, separator): (&str, &str, &str)| {
            let theirs = self.library.settings.environment.get(name);
            let options: Vec<_> = [option].into_iter().chain(theirs.map(|it| &**it)).collect();
            (name.to_owned(), options.join(separator))
        };
        setting.map(with_theirs).into_iter().collect()
    }

    fn text(&self, ruling: &Ruling, source: &Source, remark: &str) -> String {
        source.text(&self.first_line(ruling, &source.flags), remark)
    }

    /// What a printer makes of a failure.
    fn printed<T>(&self, ruling: &Ruling, print: fn(&Request) -> T) -> T {
        let settings = ruling.case.with_its_procedures(&self.judging());
        let failure = Failure {
            library: format!("{} {}", self.library.family, self.library.release),
            result: &ruling.result,
            rule: citation::broken_rule(ruling),
            symptom: match ruling.symptom {
                Some(Symptom::Judged(symptom)) => Some(symptom),
                _ => None,
            },
            call: ruling.call,
            afterwards: ruling.afterwards,
            is_timeout: ruling.is_timeout(),
        };
        let needs_threads = (ruling.result.failure.as_ref()).and_then(|it| it.needs_threads);
        let is_threaded = needs_threads != Some(false) && ruling.case.can_share();
        let has_subarrays = self.setup.description.has_subarrays;
        print(&Request {
            binding: self.way().binding,
            sections: ruling.case.has_sections().then_some(has_subarrays),
            threads: if is_threaded { self.way().threads } else { 1 },
            holds: ruling.hold().into_iter().collect(),
            failure: Some(failure),
            ..ruling.case.request(&settings, String::new())
        })
    }
}
