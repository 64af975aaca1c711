//! Why an execution ends early.

use super::Machine;
use crate::typemaps::TooLarge;

use crate::program::CallRef;
use crate::settings::limits;
use crate::standard::rules::{self, Rule};

pub(crate) type Result<T> = std::result::Result<T, Box<Stop>>;

#[derive(Debug)]
pub(crate) enum Stop {
    Erroneous(Violation),
    /// The scenario is bad input or past a limit, at the statement that its rank has reached.
    Input(String),
    /// The observation shows something that this execution does not allow.
    Mismatch(Mismatch),
    /// The library lacks something optional that the program needs.
    Unsupported(String),
    /// Another order of the same choices has been explored already.
    Redundant,
    /// In a live run: the current rank ends the program, with this error code (11.4.2).
    Aborted(i64),
    /// In a live run: it cannot go on, and its driver knows why.
    Lost,
    /// In a live run: the call has done nothing, and is to be entered again once it has this.
    Wants(super::Want),
}

/// A broken rule.
#[derive(Clone, Debug)]
pub struct Violation {
    pub rule: &'static Rule,
    pub message: String,
    /// The statement at fault, then any that it clashes with.
    pub places: Vec<Place>,
    /// The parameter whose argument is at fault, if it is that of one.
    pub(crate) param: Option<&'static str>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Place {
    pub rank: u32,
    pub line: u32,
    /// `None` for a statement that is no call.
    pub call: Option<CallRef>,
}

/// Something that a library did and the model does not allow.
#[derive(Clone, Debug)]
pub struct Mismatch {
    /// The call whose operation went wrong, which a later call may have completed.
    pub call: Option<CallRef>,
    pub symptom: Symptom,
    pub element: String,
    pub allowed: String,
    pub actual: String,
    /// The main one first.
    pub rules: Vec<&'static Rule>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Symptom {
    WrongValue,
    StrayWrite,
    WrongOutput,
    Error,
    MissingError,
    WrongFile,
    /// Ranks that have to get one result got several.
    Disagreement,
    LeftEarly,
    NoProgress,
}

impl Symptom {
    pub fn name(self) -> &'static str {
        match self {
            Symptom::WrongValue => "wrong-value",
            Symptom::StrayWrite => "stray-write",
            Symptom::WrongOutput => "wrong-output",
            Symptom::Error => "error",
            Symptom::MissingError => "missing-error",
            Symptom::WrongFile => "wrong-file",
            Symptom::Disagreement => "disagreement",
            Symptom::LeftEarly => "left-early",
            Symptom::NoProgress => "no-progress",
        }
    }
}

impl Stop {
    pub fn input<T>(message: impl Into<String>) -> Result<T> {
        Err(Box::new(Stop::Input(message.into())))
    }
}

impl From<TooLarge> for Box<Stop> {
    fn from(_: TooLarge) -> Self {
        let depth = limits::TYPE_DEPTH;
        Box::new(Stop::Input(format!(
            "the datatype spans more than 2^61 bytes, or nests more than {depth} constructors"
        )))
    }
}

impl Machine<'_> {
    pub fn place(&self, call: CallRef) -> Place {
        let line = self.made(call).map_or(0, |(_, line)| line);
        Place {
            rank: call.rank,
            line,
            call: Some(call),
        }
    }

    pub fn refuse_at<T>(
        &self,
        calls: &[CallRef],
        rule: &'static Rule,
        message: impl Into<String>,
    ) -> Result<T> {
        let mut places: Vec<_> = calls.iter().map(|&call| self.place(call)).collect();
        places.dedup();
        Err(Box::new(Stop::Erroneous(Violation {
            rule,
            message: message.into(),
            places,
            param: None,
        })))
    }

    /// The current call breaks a rule.
    pub fn refuse<T>(&self, rule: &'static Rule, message: impl Into<String>) -> Result<T> {
        self.refuse_at(&[self.here()], rule, message)
    }

    pub fn require<S: Into<String>>(
        &self,
        holds: bool,
        rule: &'static Rule,
        message: impl FnOnce() -> S,
    ) -> Result<()> {
        self.require_at(holds, &[self.here()], rule, message)
    }

    pub fn require_at<S: Into<String>>(
        &self,
        holds: bool,
        calls: &[CallRef],
        rule: &'static Rule,
        message: impl FnOnce() -> S,
    ) -> Result<()> {
        if holds || self.is_dropped(rule) {
            Ok(())
        } else {
            self.refuse_at(calls, rule, message())
        }
    }

    /// The current call breaks a rule with the argument of one parameter.
    pub fn refuse_argument<T>(
        &self,
        param: &'static str,
        rule: &'static Rule,
        message: String,
    ) -> Result<T> {
        Err(Box::new(Stop::Erroneous(Violation {
            rule,
            message,
            places: vec![self.place(self.here())],
            param: Some(param),
        })))
    }

    pub fn invalid<T>(&self, param: &'static str) -> Result<T> {
        self.refuse_argument(
            param,
            rules::HANDLE_VALID,
            format!("{param} is a null handle, or has been freed"),
        )
    }
}
