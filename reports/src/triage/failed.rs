//! One failure, with what the baseline and the recorded findings say of it.

use crate::baseline::{Item, Standing};
use crate::recorded::{Evidence, Harm, Match, RecordedFinding};
use crate::result::ScenarioResult;
use crate::run::LibraryRun;
use crate::text::one_line;

pub(crate) struct Failed<'a> {
    /// The place of `library` in its run.
    pub(crate) entry: usize,
    pub(crate) library: &'a LibraryRun,
    pub(crate) id: &'a str,
    pub(crate) result: &'a ScenarioResult,
    /// How it stands against the baseline, if there is one.
    pub(crate) item: Option<Item>,
    pub(crate) record: Option<(&'a Match, &'a RecordedFinding)>,
}

/// How much was known of a failure before.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Novelty {
    New,
    Resembling,
    Recorded,
    InBaseline,
}

impl Novelty {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::New => "new",
            Self::Resembling => "resembling a finding",
            Self::Recorded => "recorded",
            Self::InBaseline => "in the baseline",
        }
    }
}

impl Match {
    pub(crate) fn is_certain(&self) -> bool {
        self.doubts.is_empty()
    }

    /// Whether both the program and the way in which it fails are the finding's.
    pub(crate) fn is_close(&self) -> bool {
        self.evidence <= Evidence::Pattern
    }

    pub(crate) fn phrase(&self) -> String {
        let name = &self.finding;
        one_line(&match &self.doubts[..] {
            [] => format!("recorded finding {name}"),
            doubts => format!("only resembles the finding {name} ({})", doubts.join("; ")),
        })
    }
}

impl Failed<'_> {
    pub(crate) fn harm(&self) -> Harm {
        match &*self.result.symptom() {
            "hang" | "no-progress" => Harm::Hang,
            "crash" => Harm::Crash,
            "error" => Harm::Error,
            _ => Harm::WrongData,
        }
    }

    /// The setting of a sweep, if the failure does not show without it.
    pub(crate) fn forced(&self) -> Option<&str> {
        let by_default = self.result.failure.as_ref().and_then(|it| it.with_defaults);
        let forced = self.library.library.settings.forced.as_deref();
        forced.filter(|_| by_default != Some(true))
    }

    pub(crate) fn needs_setting(&self) -> bool {
        let on_record = self.record.filter(|(tie, _)| tie.is_certain());
        self.forced().is_some() || on_record.is_some_and(|(_, it)| it.setting.is_some())
    }

    /// Whether the baseline lists it, or the cause of which it is a flicker.
    pub(crate) fn is_in_baseline(&self) -> bool {
        (self.item.as_ref()).is_some_and(|item| !item.standing.is_unlisted())
    }

    pub(crate) fn is_regression(&self) -> bool {
        (self.item.as_ref()).is_some_and(|item| item.standing.is_regression())
    }

    pub(crate) fn novelty(&self) -> Novelty {
        match self.record {
            _ if self.is_in_baseline() => Novelty::InBaseline,
            Some((tie, _)) if tie.is_certain() => Novelty::Recorded,
            Some(_) => Novelty::Resembling,
            None => Novelty::New,
        }
    }

    /// Such as `new`, or `in the baseline; recorded finding min-unsigned`.
    pub(crate) fn status(&self) -> String {
        let is_recorded = self.novelty() == Novelty::Recorded;
        let standing = match self.item.as_ref().map(|item| item.standing) {
            None => (!is_recorded).then_some("new"),
            Some(Standing::Known) => Some("in the baseline"),
            Some(Standing::Intermittent) => Some("in the baseline, and intermittent"),
            Some(Standing::Changed) => Some("in the baseline, but failing in another way"),
            Some(it) if it.is_regression() && is_recorded => Some("not in the baseline"),
            Some(it) if it.is_regression() => Some("new, not in the baseline"),
            Some(other) => Some(other.description()),
        };
        let record = self.record.map(|(tie, _)| tie.phrase());
        let parts: Vec<_> = standing.into_iter().chain(record.as_deref()).collect();
        parts.join("; ")
    }

    /// What people have written beside its entry in the baseline.
    pub(crate) fn notes(&self) -> Option<String> {
        self.item.as_ref().and_then(Item::notes)
    }

    pub(crate) fn command(&self) -> Option<String> {
        self.library.library.command_for(self.id, self.result)
    }

    /// Its id, with the setting of a sweep.
    pub(crate) fn name(&self) -> String {
        match &self.library.library.settings.forced {
            Some(forced) => format!("{} [{forced}]", self.id),
            None => self.id.into(),
        }
    }
}
