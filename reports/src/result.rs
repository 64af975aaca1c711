//! What one scenario did on one library.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::luck::stem;
use crate::recorded::Match;
use crate::run::is_default;

/// The judgement of one scenario on one library.
#[derive(
    Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    /// Allowed under every reading of the standard.
    Pass,
    /// Forbidden under every reading.
    Fail,
    /// A process died.
    Crash,
    /// It did not finish in time.
    Hang,
    /// Allowed under some readings only.
    Disputed,
    /// The library lacks a procedure.
    Unsupported,
    /// It could not be judged: a search hit its bound, the machine lacked room, or the standard
    /// asks nothing of a library for such a program.
    Inconclusive,
}

impl Verdict {
    /// Every verdict.
    pub const ALL: [Self; 7] = [
        Self::Pass,
        Self::Fail,
        Self::Crash,
        Self::Hang,
        Self::Disputed,
        Self::Unsupported,
        Self::Inconclusive,
    ];

    /// Whether it counts against a library.
    pub fn is_finding(self) -> bool {
        matches!(self, Self::Fail | Self::Crash | Self::Hang)
    }

    /// Whether it says something about the library's conformance.
    pub(crate) fn is_judged(self) -> bool {
        !matches!(self, Self::Unsupported | Self::Inconclusive)
    }

    /// The word used in files and reports.
    pub fn name(self) -> &'static str {
        match self {
            Self::Pass => "pass",
            Self::Fail => "fail",
            Self::Crash => "crash",
            Self::Hang => "hang",
            Self::Disputed => "disputed",
            Self::Unsupported => "unsupported",
            Self::Inconclusive => "inconclusive",
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// How often each verdict came.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(transparent)]
pub struct Counts(BTreeMap<Verdict, u64>);

impl Counts {
    /// Counts `verdict` another `times` times.
    pub fn add(&mut self, verdict: Verdict, times: u64) {
        if times > 0 {
            let count = self.0.entry(verdict).or_default();
            *count = count.saturating_add(times);
        }
    }

    /// Takes back what was counted.
    pub fn remove(&mut self, verdict: Verdict, times: u64) {
        let left = self.0.remove(&verdict).unwrap_or(0).saturating_sub(times);
        self.add(verdict, left);
    }

    /// Adds all of `other`.
    pub fn add_all(&mut self, other: &Self) {
        for (&verdict, &times) in &other.0 {
            self.add(verdict, times);
        }
    }

    /// The count of one verdict.
    pub fn get(&self, verdict: Verdict) -> u64 {
        self.0.get(&verdict).copied().unwrap_or(0)
    }

    /// The count of all verdicts.
    pub fn total(&self) -> u64 {
        self.sum(|_| true)
    }

    /// The count of failures, crashes and hangs.
    pub fn findings(&self) -> u64 {
        self.sum(Verdict::is_finding)
    }

    pub(crate) fn judged(&self) -> u64 {
        self.sum(Verdict::is_judged)
    }

    fn sum(&self, wanted: impl Fn(Verdict) -> bool) -> u64 {
        let counts = self.0.iter().filter(|(verdict, _)| wanted(**verdict));
        counts.fold(0, |sum, (_, times)| sum.saturating_add(*times))
    }
}

impl FromIterator<Verdict> for Counts {
    fn from_iter<I: IntoIterator<Item = Verdict>>(verdicts: I) -> Self {
        let mut counts = Self::default();
        for verdict in verdicts {
            counts.add(verdict, 1);
        }
        counts
    }
}

/// `7 pass, 3 fail`.
impl fmt::Display for Counts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.0.is_empty() {
            return f.write_str("nothing ran");
        }
        let parts: Vec<_> = self
            .0
            .iter()
            .map(|(verdict, n)| format!("{n} {verdict}"))
            .collect();
        f.write_str(&parts.join(", "))
    }
}

/// What a library did with a program that is erroneous or may deadlock.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Ending {
    /// Every call returned.
    Finished,
    /// A call returned an error.
    Refused,
    /// No call returned within the timeout.
    Hung,
    /// A process died.
    Crashed,
}

impl Ending {
    /// The word used in files and reports.
    pub fn name(self) -> &'static str {
        match self {
            Self::Finished => "finished",
            Self::Refused => "refused",
            Self::Hung => "hung",
            Self::Crashed => "crashed",
        }
    }
}

/// The result of one scenario on one library.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct ScenarioResult {
    /// The verdict. If any try failed, crashed or hung, it is that.
    pub verdict: Verdict,
    /// What went wrong, or why the verdict is disputed, unsupported or inconclusive.
    #[serde(default, skip_serializing_if = "is_default")]
    pub failure: Option<Box<Failure>>,
    /// The recorded finding that it is, or resembles.
    #[serde(default, skip_serializing_if = "is_default")]
    pub recorded: Option<Match>,
    /// The verdicts of all tries, if there were several: repeats, and launches that
    /// confirm a failure. A finding with a `pass` among them is intermittent.
    #[serde(default, skip_serializing_if = "is_default")]
    pub tries: Counts,
    /// For `fuzz`, the number of generated programs that failed from this cause.
    #[serde(default, skip_serializing_if = "is_default")]
    pub occurrences: Option<u64>,
    /// For `fuzz`, the verdicts of further tries of the program that first showed this cause,
    /// before it was shrunk.
    #[serde(default, skip_serializing_if = "is_default")]
    pub unshrunk_tries: Counts,
    /// For a program that is erroneous or may deadlock, what the library did with it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub ending: Option<Ending>,
    /// What was seen while a rank was held before a call.
    #[serde(default, skip_serializing_if = "is_default")]
    pub synchronization: Vec<HeldCall>,
    /// The shell command that runs this scenario again on this library.
    #[serde(default, skip_serializing_if = "is_default")]
    pub command: Option<String>,
    /// A standalone program that checks itself. Under a Fortran binding it is Fortran, and its first
    /// character is `!`; otherwise it is C.
    #[serde(default, skip_serializing_if = "is_default")]
    pub reproducer: Option<String>,
    /// A timeline of an execution, as an SVG document.
    #[serde(default, skip_serializing_if = "is_default")]
    pub witness_svg: Option<String>,
}

impl ScenarioResult {
    /// A bare verdict.
    pub fn new(verdict: Verdict) -> Self {
        Self {
            verdict,
            failure: None,
            recorded: None,
            tries: Counts::default(),
            occurrences: None,
            unshrunk_tries: Counts::default(),
            ending: None,
            synchronization: Vec::new(),
            command: None,
            reproducer: None,
            witness_svg: None,
        }
    }

    /// A verdict with its reason.
    pub fn with_failure(verdict: Verdict, failure: Failure) -> Self {
        Self {
            failure: Some(Box::new(failure)),
            ..Self::new(verdict)
        }
    }

    /// Whether it failed in some tries and passed in others.
    pub fn is_intermittent(&self) -> bool {
        self.verdict.is_finding() && self.tries.get(Verdict::Pass) > 0
    }

    /// Whether it shows only after the scenarios that ran before it in the same launch.
    pub fn needs_predecessors(&self) -> bool {
        let failure = self.failure.as_ref();
        failure.is_some_and(|failure| failure.needs_predecessors)
    }

    /// The key that groups it with results of the same cause.
    pub fn cause(&self) -> String {
        let Some(failure) = &self.failure else {
            return self.verdict.to_string();
        };
        if !failure.cause.is_empty() {
            return failure.cause.clone();
        }
        let rule = failure.rules.first().map(|rule| rule.id.as_str());
        let parts = [
            failure.procedure.as_deref(),
            rule,
            Some(self.verdict.name()),
        ];
        parts.into_iter().flatten().collect::<Vec<_>>().join("/")
    }

    /// How it went wrong: `wrong-value`, `error`, `hang` and so on.
    pub fn symptom(&self) -> String {
        // A key of `fuzz` has the symptom that was seen first, and another may have been confirmed.
        let allowed = self.failure.as_ref().and_then(|it| it.allowed.as_deref());
        if matches!(self.verdict, Verdict::Crash | Verdict::Hang) {
            return self.verdict.to_string();
        } else if allowed == Some("MPI_SUCCESS") {
            return "error".into();
        }
        let cause = self.cause();
        let last = stem(&cause).rsplit('/').next().unwrap_or_default();
        last.trim_end_matches(" at times").into()
    }
}

/// Where and how a library departed from the model.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Failure {
    /// What happened, in one sentence.
    pub message: String,
    /// A key that failures of one cause share, and that stays the same from run to run.
    /// If empty, the procedure, the first rule and the verdict make the key.
    #[serde(skip_serializing_if = "is_default")]
    pub cause: String,
    /// The procedure at fault.
    #[serde(skip_serializing_if = "is_default")]
    pub procedure: Option<String>,
    /// The call, as the scenario writes it.
    #[serde(skip_serializing_if = "is_default")]
    pub call: Option<String>,
    /// The call's line in the scenario, from 1.
    #[serde(skip_serializing_if = "is_default")]
    pub line: Option<u32>,
    /// The rank in `MPI_COMM_WORLD`.
    #[serde(skip_serializing_if = "is_default")]
    pub rank: Option<u32>,
    /// The place that is wrong, such as `recv[3]`.
    #[serde(skip_serializing_if = "is_default")]
    pub element: Option<String>,
    /// What the standard allows there.
    #[serde(skip_serializing_if = "is_default")]
    pub allowed: Option<String>,
    /// What the library gave.
    #[serde(skip_serializing_if = "is_default")]
    pub actual: Option<String>,
    /// The rules that it breaks.
    #[serde(skip_serializing_if = "is_default")]
    pub rules: Vec<RuleRef>,
    /// What the library and its launcher printed.
    #[serde(skip_serializing_if = "is_default")]
    pub output: String,
    /// It shows only after the scenarios that ran before it in the same launch.
    #[serde(skip_serializing_if = "is_default")]
    pub needs_predecessors: bool,
    /// For `fuzz`, the patterns of the generated programs that fail from this cause.
    #[serde(skip_serializing_if = "is_default")]
    pub patterns: Vec<String>,
    /// Under a forced setting: whether the library's defaults show it too.
    #[serde(skip_serializing_if = "is_default")]
    pub with_defaults: Option<bool>,
    /// Under another binding than C: whether the same calls fail from C too.
    #[serde(skip_serializing_if = "is_default")]
    pub with_c: Option<bool>,
    /// It passed with contiguous buffers, and failed with array sections that have a stride.
    #[serde(skip_serializing_if = "is_default")]
    pub in_sections: bool,
    /// Under `--threads`: whether it stays away after a plain `MPI_Init`.
    #[serde(skip_serializing_if = "is_default")]
    pub needs_threads: Option<bool>,
    /// Under `--threads`: the ids of the programs that ran at the same time, if it has not failed
    /// without them.
    #[serde(skip_serializing_if = "is_default")]
    pub beside: Vec<String>,
    /// Where the library stood. A crash has one stack; a hang has one for each set of ranks that
    /// stand alike.
    #[serde(skip_serializing_if = "is_default")]
    pub stacks: Vec<Stack>,
    /// The algorithm or component that ran, where the library can tell.
    #[serde(skip_serializing_if = "is_default")]
    pub algorithm: Option<String>,
    /// What a sanitizer or valgrind has reported, if that is the failure. Its verdict is `crash`,
    /// its stack is that of the report, and its output is the report's text.
    #[serde(skip_serializing_if = "is_default")]
    pub sanitizer: Option<SanitizerReport>,
}

/// An error that a tool has found inside a rank.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct SanitizerReport {
    /// `AddressSanitizer`, `UndefinedBehaviorSanitizer` or `valgrind`.
    pub tool: String,
    /// Such as `heap-buffer-overflow`, `signed-integer-overflow` or `invalid-read`.
    pub kind: String,
    /// For undefined behavior, the file, line and column that the compiler has recorded.
    #[serde(skip_serializing_if = "is_default")]
    pub place: Option<String>,
}

/// Where some ranks were inside the library.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Stack {
    /// The ranks, in `MPI_COMM_WORLD`.
    pub ranks: Vec<u32>,
    /// The call that they were in.
    #[serde(skip_serializing_if = "is_default")]
    pub call: Option<String>,
    /// The frames of the library and of libc, innermost first.
    pub frames: Vec<Frame>,
}

/// One function on a stack.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Frame {
    /// Its name, if the object has a symbol for it.
    #[serde(skip_serializing_if = "is_default")]
    pub function: Option<String>,
    /// The shared object, such as `libmpi.so.40`.
    pub object: String,
    /// The address, from where the object is loaded.
    pub offset: u64,
    /// The source file, if the object has debugging information.
    #[serde(skip_serializing_if = "is_default")]
    pub file: Option<String>,
    /// The line in that file.
    #[serde(skip_serializing_if = "is_default")]
    pub line: Option<u32>,
}

/// A rule of the catalogue.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct RuleRef {
    /// The stable id.
    pub id: String,
    /// The edition and section, such as `MPI 5.0 §6.5`.
    pub section: String,
    /// The rule in one sentence.
    pub sentence: String,
    /// The address of the section.
    #[serde(default, skip_serializing_if = "is_default")]
    pub link: Option<String>,
}

/// One hold: a rank was held before a call while the others made it.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct HeldCall {
    /// The call, by a name that is unique in the scenario, such as `a: MPI_Alltoall`.
    pub call: String,
    /// The rank that was held.
    pub rank: u32,
    /// The ranks seen to return meanwhile. Nothing is proved about the others.
    pub left_early: BTreeSet<u32>,
    /// How long the rank was held, in milliseconds.
    pub hold_ms: u64,
}
