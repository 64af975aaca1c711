//! What each execution shows about a scenario's `expect` lines.

use super::ast::{Action, Claim, Expectation, Expr, Reference, Span, Statement, Term};
use super::interpreter::Scope;
use super::value::Value;
use crate::machine::Object;
use crate::machine::Result;
use crate::program::CallRef;
use crate::program::Handle;
use crate::standard::constants::Kind;
use crate::values::number::Number;
use std::collections::{BTreeMap, BTreeSet};

/// A call as an expectation names it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct CallName {
    pub label: String,
    pub round: Option<i128>,
    pub rank: i128,
    /// The rank was not spelled out, and is the one that reached the expectation.
    pub implicit: bool,
    pub span: (u32, u32),
}

/// What is known of the value of one expectation, at one rank and in one round.
#[derive(Clone, Debug, Default)]
pub(crate) struct Sighting {
    /// Why it does not hold, if one execution is enough to tell.
    pub refuted: Option<String>,
    /// What some execution has yet to show, each with the complaint if none does.
    pub wanted: Vec<Option<String>>,
}

type Variables = Vec<Option<Value>>;

#[derive(Default)]
pub(crate) struct Sightings {
    /// By expectation, rank and round.
    pub values: BTreeMap<(usize, u32, u32), Sighting>,
    /// By expectation, the calls that it is about.
    pub calls: BTreeSet<(usize, Vec<CallName>)>,
    /// The expectations on the verdict that apply.
    pub verdicts: BTreeSet<usize>,
    pub errors: BTreeMap<CallRef, Vec<&'static str>>,
    /// By rank: expectations on files, with its variables when it reached them.
    deferred: BTreeMap<usize, Vec<(usize, Variables)>>,
}

impl Sighting {
    /// Takes in another execution.
    pub fn merge(&mut self, other: Sighting) {
        self.refuted = self.refuted.take().or(other.refuted);
        for (mine, theirs) in self.wanted.iter_mut().zip(other.wanted) {
            if theirs.is_none() {
                *mine = None;
            }
        }
    }
}

impl Scope<'_, '_> {
    fn source(&self, span: Span) -> String {
        self.text_of[span.range()]
            .split_whitespace()
            .collect::<Vec<_>>()
            .join(" ")
    }

    /// Says what a condition that does not hold is made of.
    fn explain(&mut self, condition: &Expr, truth: super::operators::Truth) -> Result<String> {
        let (subject, other) = match &condition.term {
            Term::Chain(first, rest) if rest.len() == 1 && !matches!(rest[0].0, "&&" | "||") => {
                (first, &rest[0].1)
            }
            _ => {
                return Ok(format!(
                    "the condition is {}",
                    truth.map_or_else(
                        |rule| format!("unspecified ({})", rule.id),
                        |holds| holds.to_string()
                    )
                ));
            }
        };
        let found = self.contents(subject)?;
        let wanted = self.contents(other)?;
        let ours = self.leaves(&found, true)?;
        let theirs = self.leaves(&wanted, true)?;
        let differs = ours
            .iter()
            .zip(&theirs)
            .position(|(a, b)| super::operators::equal_leaves(a, b) != Ok(true));
        let far = differs
            .filter(|&index| index > 8)
            .map_or(String::new(), |index| {
                format!("; value {index} is {}, not {}", ours[index], theirs[index])
            });
        Ok(format!("{} can be {found}{far}", self.source(subject.span)))
    }

    fn sight(&mut self, claim: &Claim) -> Result<Sighting> {
        Ok(match claim {
            Claim::Holds(condition) => match self.truth(condition)? {
                Ok(true) => Sighting::default(),
                truth => Sighting {
                    refuted: Some(self.explain(condition, truth)?),
                    wanted: Vec::new(),
                },
            },
            Claim::OneOf(subject, options) => {
                let found = self.contents(subject)?;
                let list = self.contents(options)?;
                let Value::List(list) = &list else {
                    return self.at(options, list.is_not("a list of the allowed values"));
                };
                let name = self.source(subject.span);
                let mut wanted = Vec::new();
                for option in &list.items {
                    wanted.push(
                        (self.equal(&found, option)? != Ok(true))
                            .then(|| format!("{name} is never {option}")),
                    );
                }
                Sighting {
                    refuted: wanted
                        .iter()
                        .all(Option::is_some)
                        .then(|| format!("{name} can be {found}")),
                    wanted,
                }
            }
            Claim::Unspecified(subject) => {
                let found = self.eval(subject)?;
                let open = match &found {
                    Value::File(data) => data.loose().any(|(_, loose)| {
                        matches!(loose, crate::values::data::Loose::Unspecified(_))
                    }),
                    &Value::Handle(Handle::Slot(slot), Kind::Info) => {
                        matches!(self.m.object(slot), Object::Info(info) if info.certain.is_some())
                    }
                    _ => self
                        .leaves(&found, false)?
                        .iter()
                        .any(|leaf| matches!(leaf.number(), Some(Number::Unspecified(_)))),
                };
                let complaint = if open {
                    None
                } else {
                    Some(format!(
                        "{} can be {}",
                        self.source(subject.span),
                        self.unfold(found)?
                    ))
                };
                Sighting {
                    refuted: None,
                    wanted: vec![complaint],
                }
            }
            _ => Sighting::default(),
        })
    }

    fn named(&mut self, reference: &Reference) -> Result<CallName> {
        let round = reference
            .round
            .as_ref()
            .map(|round| self.integer(round))
            .transpose()?;
        // Without a rank it speaks of this point in the program, so of the latest round.
        let is_labelled = |call: &&crate::program::Call| {
            self.ast.sites[call.site as usize].label.as_ref() == Some(&reference.label)
        };
        let latest = || {
            self.rank
                .program
                .calls
                .iter()
                .filter(is_labelled)
                .count()
                .checked_sub(1)
                .map(|round| round as i128)
        };
        let round = round.or_else(|| reference.rank.is_none().then(latest).flatten());
        let rank = reference
            .rank
            .as_ref()
            .map_or(Ok(self.m.rank as i128), |rank| self.integer(rank))?;
        let span = (reference.span.start, reference.span.end);
        Ok(CallName {
            label: reference.label.clone(),
            round,
            rank,
            implicit: reference.rank.is_none(),
            span,
        })
    }

    /// A program that is erroneous or stuck does not reach all of its statements, so expectations
    /// on the verdict are looked for afterwards, under the conditions that stand around them.
    fn find_verdicts(&mut self, body: &[Statement], found: &mut BTreeSet<usize>) {
        for statement in body {
            match &statement.action {
                &Action::Expect(index) if self.ast.expectations[index].is_verdict() => {
                    _ = found.insert(index)
                }
                Action::For(_, body) | Action::While(_, body) => self.find_verdicts(body, found),
                Action::If(arms) => {
                    if let Ok(Some(body)) = self.arm(arms) {
                        self.find_verdicts(body, found);
                    }
                }
                _ => {}
            }
        }
        *self.blamed = None;
    }
}

impl Expectation {
    pub fn is_verdict(&self) -> bool {
        matches!(self.claim, Claim::Erroneous(_) | Claim::MayDeadlock)
    }
}

impl Sightings {
    /// Takes in another execution.
    pub fn merge(&mut self, other: Sightings) {
        self.verdicts.extend(other.verdicts);
        self.calls.extend(other.calls);
        self.errors.extend(other.errors);
        for (key, sighting) in other.values {
            match self.values.get_mut(&key) {
                Some(known) => known.merge(sighting),
                None => _ = self.values.insert(key, sighting),
            }
        }
    }

    pub(super) fn reach(&mut self, cx: &mut Scope, index: usize) -> Result<()> {
        let expectation = &cx.ast.expectations[index];
        cx.observing = true;
        match &expectation.claim {
            Claim::Erroneous(_) | Claim::MayDeadlock => _ = self.verdicts.insert(index),
            Claim::Waits(first, _, second) => {
                _ = self
                    .calls
                    .insert((index, vec![cx.named(first)?, cx.named(second)?]))
            }
            Claim::Fails(call, _) => _ = self.calls.insert((index, vec![cx.named(call)?])),
            _ if expectation.at_end && cx.files.is_none() => {
                cx.m.keep(size_of_val(&cx.rank.variables[..]) as u64)?;
                let own = self.deferred.entry(cx.m.rank).or_default();
                own.push((index, cx.rank.variables.clone()))
            }
            claim => {
                cx.m.spend(128)?;
                let rank = cx.m.rank as u32;
                let round = self
                    .values
                    .range((index, rank, 0)..(index, rank + 1, 0))
                    .next_back()
                    .map_or(0, |(&(.., last), _)| last + 1);
                self.values.insert((index, rank, round), cx.sight(claim)?);
            }
        }
        Ok(())
    }

    pub(super) fn conclude(&mut self, cx: &mut Scope, finished: bool) -> Result<()> {
        if cx.ast.expectations.iter().any(Expectation::is_verdict) {
            cx.find_verdicts(&cx.ast.body, &mut self.verdicts);
        }
        let own = self.deferred.remove(&cx.m.rank).filter(|_| finished);
        for (index, variables) in own.into_iter().flatten() {
            cx.rank.variables = variables;
            self.reach(cx, index)?;
        }
        Ok(())
    }
}
