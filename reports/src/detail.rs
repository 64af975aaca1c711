//! A result in words, shared by all the formats.

use crate::result::{HeldCall, ScenarioResult};
use crate::run::{Command, LibraryRun, RunFile};
use crate::text::{count, one_line};

/// A result with its scenario id.
pub(crate) type Row<'a> = (&'a str, &'a ScenarioResult);

impl ScenarioResult {
    /// What happened, in one line.
    pub(crate) fn message(&self) -> String {
        let message = self
            .failure
            .as_ref()
            .map(|failure| one_line(&failure.message));
        message
            .filter(|text| !text.is_empty())
            .unwrap_or_else(|| self.verdict.to_string())
    }

    /// Named one-line facts: the call, the place, the allowed and the actual value, and
    /// the circumstances. Rules, output and code are left to each format.
    pub(crate) fn facts(&self) -> Vec<(&'static str, String)> {
        let mut facts = Vec::new();
        let mut add = |name, value: Option<String>| {
            facts.extend(value.map(|value| (name, one_line(&value))));
        };
        if let Some(failure) = &self.failure {
            let call = failure.call.as_ref().or(failure.procedure.as_ref());
            let line = failure
                .line
                .map(|n| format!(" (line {n})"))
                .unwrap_or_default();
            add("call", call.map(|call| format!("{call}{line}")));
            add("rank", failure.rank.map(|rank| rank.to_string()));
            add("element", failure.element.clone());
            add("allowed", failure.allowed.clone());
            add("actual", failure.actual.clone());
            add("algorithm", failure.algorithm.clone());
            let order = "shows only after the scenarios before it in the same launch";
            let follows = failure.needs_predecessors && failure.beside.is_empty();
            add("note", follows.then(|| order.into()));
            let company = failure.beside.join(", ");
            let beside = format!("seen only while other threads ran {company}");
            add("note", (!company.is_empty()).then_some(beside));
            let sections = "only with array sections of stride 2; contiguous buffers pass";
            add("buffers", failure.in_sections.then(|| sections.into()));
            let either =
                |so: Option<bool>, yes: &str, no: &str| Some(if so? { yes } else { no }.into());
            add(
                "binding",
                either(failure.with_c, "C shows it too", "C does not show it"),
            );
            add(
                "threads",
                either(
                    failure.needs_threads,
                    "needed; it passes without them",
                    "not needed; it fails without them too",
                ),
            );
            let defaults = failure.with_defaults.map(|also| {
                if also {
                    "the default settings show it too"
                } else {
                    "the default settings do not show it"
                }
            });
            add("note", defaults.map(String::from));
        }
        let mark = if self.is_intermittent() {
            " (intermittent)"
        } else {
            ""
        };
        add(
            "tries",
            (self.tries.total() > 1).then(|| format!("{}{mark}", self.tries)),
        );
        let unshrunk = &self.unshrunk_tries;
        add(
            "unshrunk",
            (unshrunk.total() > 0).then(|| unshrunk.to_string()),
        );
        add("seen in", self.occurrences.map(|n| count(n, "program")));
        for held in &self.synchronization {
            add(
                "hold",
                Some(format!("{}: {}", held.subject(), held.observation())),
            );
        }
        facts
    }
}

impl HeldCall {
    pub(crate) fn subject(&self) -> String {
        format!("rank {} held before {}", self.rank, self.call)
    }

    pub(crate) fn observation(&self) -> String {
        let ranks: Vec<_> = self.left_early.iter().map(u32::to_string).collect();
        match ranks.len() {
            0 => format!("no rank seen leaving early in {} ms", self.hold_ms),
            1 => format!("rank {} left early", ranks[0]),
            2..=8 => format!("ranks {} left early", ranks.join(", ")),
            n => format!(
                "ranks {} and {} more left early",
                ranks[..8].join(", "),
                n - 8
            ),
        }
    }
}

impl RunFile {
    /// What a reader must know before trusting the counts.
    pub(crate) fn caveats(&self) -> Vec<String> {
        let mut caveats = Vec::new();
        if !self.complete {
            caveats
                .push("The run is incomplete: it has only what finished before it stopped.".into());
        }
        if let Some(shards) = &self.shards {
            let parts: Vec<_> = shards.parts.iter().map(u32::to_string).collect();
            caveats.push(format!(
                "The run is shard {} of {}.",
                parts.join(", "),
                shards.of
            ));
        }
        caveats
    }

    /// Why the absence of a failure from this run does not show that there is none.
    pub(crate) fn doubt(&self) -> Option<String> {
        self.doubt_about(self.libraries.iter())
    }

    /// The same for some of its libraries.
    pub(crate) fn doubt_about<'a>(
        &'a self,
        mut libraries: impl Iterator<Item = &'a LibraryRun> + Clone,
    ) -> Option<String> {
        let inconclusive = libraries
            .clone()
            .flat_map(|it| self.inconclusive(it))
            .count();
        if !self.complete {
            Some("the run is incomplete".into())
        } else if libraries.all(|it| self.counts(it).judged() == 0) {
            Some("nothing was judged".into())
        } else if inconclusive > 0 {
            let scenarios = count(inconclusive, "scenario");
            Some(format!("{scenarios} could not be judged"))
        } else {
            None
        }
    }

    /// What the counts count.
    pub(crate) fn unit(&self) -> &'static str {
        match self.command {
            Command::Run => "scenario",
            Command::Fuzz => "program",
        }
    }
}
