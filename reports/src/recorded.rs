//! The recorded findings, as far as a run file tells of them.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::result::RuleRef;
use crate::run::is_default;
use crate::text::one_line;

/// What a failure does to a program, worst first.
#[derive(
    Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "kebab-case")]
pub enum Harm {
    /// The call succeeds, and a buffer, an output or a file is wrong.
    WrongData,
    /// A call does not return.
    Hang,
    /// A process dies.
    Crash,
    /// A correct call returns an error, or an error has the wrong class.
    Error,
}

impl Harm {
    pub(crate) const ALL: [Self; 4] = [Self::WrongData, Self::Hang, Self::Crash, Self::Error];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::WrongData => "wrong data",
            Self::Hang => "hang",
            Self::Crash => "crash",
            Self::Error => "error",
        }
    }
}

/// What kind of program meets a finding, likeliest first. It is model-labelled.
#[derive(
    Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "lowercase")]
pub enum Likelihood {
    /// A plain application, with default settings.
    Ordinary,
    /// One that uses a rare feature, or a common one in a rare way.
    Unusual,
    /// Hardly any but a test.
    Exotic,
}

impl Likelihood {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Ordinary => "ordinary",
            Self::Unusual => "unusual",
            Self::Exotic => "exotic",
        }
    }
}

/// A failure of a real library that is on record under a name.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct RecordedFinding {
    /// Its headline.
    pub title: String,
    /// A few sentences about it.
    pub text: String,
    /// The worst of its symptoms.
    pub harm: Harm,
    /// What kind of program meets it.
    pub likelihood: Likelihood,
    /// The rule at stake.
    pub rule: RuleRef,
    /// The finding that stands for the cause which this one shares.
    #[serde(default, skip_serializing_if = "is_default")]
    pub joined: Option<String>,
    /// The variables that it needs, if the defaults do not show it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub setting: Option<String>,
    /// The bindings that show it, if C does not.
    #[serde(default, skip_serializing_if = "is_default")]
    pub bindings: Vec<String>,
    /// The threads with which it was seen, if it needs any.
    #[serde(default, skip_serializing_if = "is_default")]
    pub threads: Option<u32>,
    /// The releases that were seen to have it, by family.
    #[serde(default, skip_serializing_if = "is_default")]
    pub releases: BTreeMap<String, Vec<String>>,
    /// The addresses of threads about it, or else about its cause.
    #[serde(default, skip_serializing_if = "is_default")]
    pub upstream: Vec<String>,
    /// The places in the libraries' source to which it was traced.
    #[serde(default, skip_serializing_if = "is_default")]
    pub mistakes: Vec<Mistake>,
    /// What the main branch did with its scenario, by family.
    #[serde(default, skip_serializing_if = "is_default")]
    pub main: BTreeMap<String, OnMain>,
}

/// A place in a library's source that causes a finding.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Mistake {
    /// The family of the library.
    pub library: String,
    /// `path: function`, from the top of its repository.
    pub source: String,
    /// The branch and commit, or the tag, of that source.
    pub revision: String,
    /// The reproducer failed on a build of the revision, and passed after a change there.
    /// Otherwise the source was only read.
    pub proved: bool,
}

impl Mistake {
    /// Which source is meant, and how sure the place is.
    pub(crate) fn basis(&self) -> String {
        let how = if self.proved {
            "proved by a change there"
        } else {
            "only read"
        };
        format!("{} {}, {how}", self.library, self.revision)
    }
}

/// What a build of a library's main branch did with a finding's scenario.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct OnMain {
    /// The commit that was built.
    pub commit: String,
    /// What came of the scenario.
    pub result: MainResult,
}

/// What came of a finding's scenario on a main branch.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum MainResult {
    /// It showed one of the finding's symptoms.
    Affected,
    /// It failed in another way.
    FailsOtherwise,
    /// It passed.
    Passes,
}

/// What ties a result to a recorded finding.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Match {
    /// The finding's name, a key of `recorded_findings`.
    pub finding: String,
    /// What the two have in common.
    pub evidence: Evidence,
    /// Why the result only resembles the finding. If there is no doubt, it is the finding.
    #[serde(default, skip_serializing_if = "is_default")]
    pub doubts: Vec<String>,
}

/// What a result has in common with a finding, the most telling first.
#[derive(
    Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "kebab-case")]
pub enum Evidence {
    /// The finding's own scenario, or another that it names, fails in its way.
    Scenario,
    /// A generated program of the finding's pattern fails in its way.
    Pattern,
    /// Another scenario shows one of its symptoms.
    SymptomAlone,
    /// The finding's own scenario passes, or fails in another way.
    ScenarioAlone,
}

impl RecordedFinding {
    /// `mpich 4.0.2, 4.1.2; openmpi 4.1.4`.
    pub(crate) fn release_list(&self) -> String {
        let families = self.releases.iter();
        let lists = families.map(|(family, releases)| format!("{family} {}", releases.join(", ")));
        one_line(&lists.collect::<Vec<_>>().join("; "))
    }

    /// `mpich has it at 6a79bf6575; openmpi passes at 8efebee745`, if a main branch was tried.
    pub(crate) fn on_main(&self) -> Option<String> {
        let one = |(family, tried): (&String, &OnMain)| {
            let result = match tried.result {
                MainResult::Affected => "has it",
                MainResult::FailsOtherwise => "fails in another way",
                MainResult::Passes => "passes",
            };
            format!("{family} {result} at {}", tried.commit)
        };
        let parts: Vec<_> = self.main.iter().map(one).collect();
        (!parts.is_empty()).then(|| parts.join("; "))
    }

    /// How a program has to call the library in order to meet it, if not from one thread of C.
    pub(crate) fn way(&self) -> Option<String> {
        let bindings = format!("the binding {}", self.bindings.join(" or "));
        let bindings = (!self.bindings.is_empty()).then_some(bindings);
        let threads = self.threads.map(|_| "several threads".to_owned());
        let parts: Vec<_> = bindings.into_iter().chain(threads).collect();
        (!parts.is_empty()).then(|| parts.join(", and "))
    }

    /// Named one-line facts. The title, the text and the threads are left to each format.
    pub(crate) fn facts(&self) -> Vec<(&'static str, String)> {
        let joined = (self.joined.as_ref()).map(|name| format!("one cause with {name}"));
        let facts = [
            ("releases", Some(self.release_list())),
            ("main", self.on_main()),
            ("needs", self.setting.clone()),
            ("needs", self.way()),
            ("joined", joined),
        ];
        let sources = (self.mistakes.iter())
            .map(|it| ("source", Some(format!("{} ({})", it.source, it.basis()))));
        let no_thread = self.upstream.is_empty().then(|| "none on record".into());
        let given = facts
            .into_iter()
            .chain(sources)
            .chain([("thread", no_thread)]);
        given
            .filter_map(|(name, value)| Some((name, one_line(&value?))))
            .collect()
    }
}
