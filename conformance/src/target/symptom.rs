//! The ways in which a try can go wrong.

use mpiref_reports::Verdict;
use mpiref_spec_model::Symptom as Departure;

/// How a library's fault shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Symptom {
    /// The judge does not allow what the calls did.
    Judged(Departure),
    Crash,
    Hang,
    /// The calls returned, but the closing collectives gave wrong results.
    SpoilsCommunicator,
}

impl Symptom {
    /// Each try that shows one of these costs a launch or a long wait.
    const COSTLY: [Symptom; 5] = [
        Symptom::Crash,
        Symptom::Hang,
        Symptom::SpoilsCommunicator,
        Symptom::Judged(Departure::Error),
        Symptom::Judged(Departure::NoProgress),
    ];

    /// The last part of a cause's key, and so a part of stored baselines.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Symptom::Judged(departure) => departure.name(),
            Symptom::Crash => "crash",
            Symptom::Hang => "hang",
            Symptom::SpoilsCommunicator => "spoils-communicator",
        }
    }

    /// The verdict for it, unless a reading excuses it.
    pub(crate) fn verdict(self) -> Verdict {
        match self {
            Symptom::Crash => Verdict::Crash,
            Symptom::Hang => Verdict::Hang,
            Symptom::Judged(_) | Symptom::SpoilsCommunicator => Verdict::Fail,
        }
    }

    /// Whether the evidence is only that something did not happen in time.
    pub(crate) fn is_timeout(self) -> bool {
        matches!(self, Symptom::Hang | Symptom::Judged(Departure::NoProgress))
    }

    pub(crate) fn costly_named(name: &str) -> Option<Symptom> {
        Symptom::COSTLY.into_iter().find(|it| it.name() == name)
    }

    pub(crate) fn is_costly(self) -> bool {
        Symptom::COSTLY.contains(&self)
    }

    /// Whether one fault can show as both. A message that goes astray spoils the communicator,
    /// hangs a call or raises an error, as the timing has it.
    pub(crate) fn is_alike(self, other: Symptom) -> bool {
        let is_astray = |one, other| {
            one == Symptom::SpoilsCommunicator
                && matches!(other, Symptom::Hang | Symptom::Judged(Departure::Error))
        };
        self == other || is_astray(self, other) || is_astray(other, self)
    }
}

/// What kept a try from being judged, and cannot be held against the library.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mishap {
    /// A fault of mpiref's own.
    Internal,
    /// A worker could not go on. The library may have written over its memory.
    BrokenWorker,
    /// A file system that the try needed was full.
    NoSpace,
}

impl Mishap {
    /// The cause of the inconclusive result.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Mishap::Internal => "internal-error",
            Mishap::BrokenWorker => "broken-worker",
            Mishap::NoSpace => "no-space",
        }
    }

    /// Whether a result with this cause makes the command exit with an error.
    pub(crate) fn is_fatal(cause: &str) -> bool {
        cause == Mishap::Internal.name() || cause == Mishap::NoSpace.name()
    }
}
