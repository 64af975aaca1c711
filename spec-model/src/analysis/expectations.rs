//! Checks a scenario's `expect` lines against the model, each under its own reading.

use super::scenario::{Extra, survey};
use super::{Analysis, Verdict};
use crate::language::expectations::{CallName, Sightings};
use crate::language::{Claim, Fault, InputError, Scenario, Span};
use crate::program::CallRef;
use crate::settings::Settings;
use crate::standard::readings::{Reading, Readings};
use crate::standard::rules::Rule;
use crate::sync::Hold;
use std::collections::HashMap;

#[derive(Clone, Debug)]
pub struct Checked {
    pub line: u32,
    /// As written, on one line.
    pub text: String,
    pub standing: Standing,
    pub about: About,
    pub under: Option<&'static Reading>,
    /// It has been checked under the readings that were asked for, and no others.
    pub is_as_asked: bool,
    /// The answer to the scenario's question if it holds, and the rule that decides it.
    pub means: Option<String>,
    pub by: Option<&'static Rule>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum About {
    Values,
    /// Whether the first call waits for the second, if the program gets to them.
    Waiting(Option<(CallRef, CallRef)>),
    Verdict,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Standing {
    Holds,
    /// With what the model finds.
    Fails(String),
    /// Exploration hit its bound first.
    Undecided,
    /// No rank gets to it at this size.
    NotReached,
}

struct Checker<'a> {
    scenario: &'a Scenario,
    analysis: &'a Analysis,
    sightings: &'a Sightings,
    holds: HashMap<CallRef, Hold>,
    questions: Vec<(CallRef, CallRef)>,
}

impl Checker<'_> {
    /// `None` if the program does not get as far as the call.
    fn resolve(&self, named: &CallName) -> Result<Option<CallRef>, Fault> {
        let program = &self.analysis.program;
        let fault = |message: String| {
            Err(Fault::new(
                Span {
                    start: named.span.0,
                    end: named.span.1,
                },
                message,
            ))
        };
        let Some(rank) = usize::try_from(named.rank)
            .ok()
            .and_then(|rank| program.ranks.get(rank))
        else {
            return fault(format!(
                "there is no rank {} among {}",
                named.rank,
                program.ranks.len()
            ));
        };
        let labelled = rank.calls.iter().zip(0..).filter(|(call, _)| {
            program.sites[call.site as usize].label.as_ref() == Some(&named.label)
        });
        let indices: Vec<u32> = labelled.map(|(_, index)| index).collect();
        match usize::try_from(named.round.unwrap_or(0))
            .ok()
            .and_then(|round| indices.get(round))
        {
            Some(_) if named.round.is_none() && indices.len() > 1 => fault(format!(
                "rank {} makes this call {} times; pick one as in `{}[0]`",
                named.rank,
                indices.len(),
                named.label
            )),
            Some(&index) => Ok(Some(CallRef {
                rank: named.rank as u32,
                index,
            })),
            None if named.implicit || !matches!(self.analysis.verdict, Verdict::Correct) => {
                Ok(None)
            }
            None => fault(format!(
                "rank {} makes a call labelled `{}` {} times",
                named.rank,
                named.label,
                indices.len()
            )),
        }
    }

    fn of_calls(&mut self, index: usize, claim: &Claim) -> Result<Standing, Fault> {
        let mut standing = Standing::NotReached;
        if matches!(self.analysis.verdict, Verdict::Erroneous(_)) {
            return Ok(standing);
        }
        for (_, named) in self
            .sightings
            .calls
            .range((index, Vec::new())..(index + 1, Vec::new()))
        {
            let Some(calls) = named
                .iter()
                .map(|named| self.resolve(named))
                .collect::<Result<Option<Vec<_>>, _>>()?
            else {
                continue;
            };
            let name = |named: &CallName| {
                format!(
                    "{}{}@{}",
                    named.label,
                    named
                        .round
                        .map_or(String::new(), |round| format!("[{round}]")),
                    named.rank
                )
            };
            let complaint = match (claim, self.sightings.errors.get(&calls[0])) {
                (Claim::Waits(_, expected, _), _) => {
                    self.questions.push((calls[0], calls[1]));
                    let found = self
                        .holds
                        .entry(calls[1])
                        .or_insert_with(|| self.analysis.hold(calls[1]))
                        .wait(calls[0]);
                    (found != *expected)
                        .then(|| format!("{} {found} {}", name(&named[0]), name(&named[1])))
                }
                (_, None) => Some(format!("{} succeeds", name(&named[0]))),
                (Claim::Fails(_, Some(class)), Some(classes)) if classes[..] != [*class] => {
                    Some(format!(
                        "{} fails with {}",
                        name(&named[0]),
                        if classes.is_empty() {
                            "any class".into()
                        } else {
                            classes.join(" or ")
                        }
                    ))
                }
                _ => None,
            };
            standing = match (standing, complaint) {
                (Standing::Fails(first), _) | (_, Some(first)) => Standing::Fails(first),
                _ => Standing::Holds,
            };
        }
        // Further executions can only widen what is allowed.
        let settled = self.analysis.exhaustive
            || matches!(
                (claim, &standing),
                (Claim::Waits(_, crate::sync::Wait::May, _), Standing::Holds)
                    | (_, Standing::NotReached)
            );
        Ok(if settled {
            standing
        } else {
            Standing::Undecided
        })
    }

    fn of_values(&self, index: usize) -> Standing {
        let seen = || {
            self.sightings
                .values
                .range((index, 0, 0)..(index + 1, 0, 0))
        };
        let at =
            |rank: u32, complaint: &String| Standing::Fails(format!("at rank {rank}, {complaint}"));
        let refuted =
            seen().find_map(|(&(_, rank, _), sighting)| Some(at(rank, sighting.refuted.as_ref()?)));
        let lacking = seen().find_map(|(&(_, rank, _), sighting)| {
            Some(at(rank, sighting.wanted.iter().flatten().next()?))
        });
        let is_existential = matches!(
            self.scenario.ast.expectations[index].claim,
            Claim::Unspecified(_)
        );
        match (refuted, lacking) {
            (Some(refuted), _) => refuted,
            _ if seen().next().is_none() => Standing::NotReached,
            (_, None) if self.analysis.exhaustive || is_existential => Standing::Holds,
            (_, Some(lacking)) if self.analysis.exhaustive => lacking,
            _ => Standing::Undecided,
        }
    }

    fn standing(&mut self, index: usize) -> Result<Standing, Fault> {
        let claim = &self.scenario.ast.expectations[index].claim;
        Ok(match (claim, &self.analysis.verdict) {
            (Claim::Waits(..) | Claim::Fails(..), _) => self.of_calls(index, claim)?,
            (Claim::Holds(_) | Claim::OneOf(..) | Claim::Unspecified(_), _) => {
                self.of_values(index)
            }
            _ if !self.sightings.verdicts.contains(&index) => Standing::NotReached,
            _ if self.analysis.is_undefined => {
                Standing::Fails("nothing says what the program does".into())
            }
            (Claim::Erroneous(rule), Verdict::Erroneous(violation))
                if rule.is_none_or(|rule| rule == violation.rule) =>
            {
                Standing::Holds
            }
            (Claim::MayDeadlock, Verdict::MayDeadlock(_)) => Standing::Holds,
            (_, Verdict::Erroneous(violation)) => {
                Standing::Fails(format!("the program breaks {}", violation.rule.id))
            }
            _ if !self.analysis.exhaustive => Standing::Undecided,
            (_, Verdict::MayDeadlock(_)) => {
                Standing::Fails("every call is legal, though the program may deadlock".into())
            }
            (_, Verdict::Correct) => Standing::Fails("the program is correct".into()),
        })
    }
}

pub(super) fn check(
    scenario: &Scenario,
    settings: &Settings,
    analysis: &mut Analysis,
    sightings: &Sightings,
) -> Result<(), InputError> {
    let expectations = &scenario.ast.expectations;
    // Where the file says what holds under a selected reading, its other lines speak of the default.
    let spoken_for = expectations
        .iter()
        .filter_map(|expectation| expectation.under)
        .filter(|&reading| settings.readings.contains(reading));
    let plain = spoken_for
        .flat_map(|reading| reading.rivals().next())
        .fold(settings.readings, Readings::with);
    let mut groups: Vec<(Readings, Vec<usize>)> = Vec::new();
    for (index, expectation) in expectations.iter().enumerate() {
        let readings = expectation
            .under
            .map_or(plain, |reading| settings.readings.with(reading));
        match groups.iter_mut().find(|(known, _)| *known == readings) {
            Some((_, members)) => members.push(index),
            None => groups.push((readings, vec![index])),
        }
    }
    let mut standings = vec![Standing::NotReached; expectations.len()];
    let mut questions = Vec::new();
    let mut pairs = vec![None; expectations.len()];
    let mut as_asked = vec![false; expectations.len()];
    for (readings, members) in groups {
        let ranks = analysis.program.ranks.len() as u32;
        let other = (readings != settings.readings)
            .then(|| {
                survey(
                    scenario,
                    ranks,
                    &Settings {
                        readings,
                        ..settings.clone()
                    },
                    Extra::Nothing,
                )
            })
            .transpose()?;
        let (found, sightings) = other
            .as_ref()
            .map_or((&*analysis, sightings), |it| (&it.analysis, &it.sightings));
        let mut checker = Checker {
            scenario,
            analysis: found,
            sightings,
            holds: HashMap::new(),
            questions: Vec::new(),
        };
        let mut foreseen = false;
        for index in members {
            let asked = checker.questions.len();
            standings[index] = checker
                .standing(index)
                .map_err(|fault| fault.render(&scenario.name, &scenario.text))?;
            pairs[index] = checker.questions.get(asked).copied();
            as_asked[index] = other.is_none();
            foreseen |= expectations[index].is_verdict() && standings[index] == Standing::Holds;
            // What is expected under a reading is not shown by a program that is erroneous there.
            if let (Standing::NotReached, Verdict::Erroneous(violation), Some(_)) =
                (&standings[index], &found.verdict, &other)
            {
                standings[index] = Standing::Fails(format!(
                    "under that reading the program breaks {}",
                    violation.rule.id
                ));
            }
        }
        questions.append(&mut checker.questions);
        analysis.verdict_expected |= foreseen && other.is_none();
    }
    let exists = |call: CallRef| {
        (call.index as usize) < analysis.program.ranks[call.rank as usize].calls.len()
    };
    let mut seen = std::collections::HashSet::new();
    questions.retain(|&(call, other)| exists(call) && exists(other) && seen.insert((call, other)));
    analysis.questions = if matches!(analysis.verdict, Verdict::Erroneous(_)) {
        Vec::new()
    } else {
        questions
    };
    let text = |span: Span| {
        scenario.text[span.range()]
            .split_whitespace()
            .collect::<Vec<_>>()
            .join(" ")
    };
    let checked =
        expectations
            .iter()
            .zip(standings)
            .enumerate()
            .map(|(index, (expectation, standing))| Checked {
                line: expectation.line,
                text: text(expectation.span),
                standing,
                about: match expectation.claim {
                    Claim::Waits(..) => About::Waiting(pairs[index]),
                    _ if expectation.is_verdict() => About::Verdict,
                    _ => About::Values,
                },
                under: expectation.under,
                is_as_asked: as_asked[index],
                means: expectation.means.clone(),
                by: expectation.by,
            });
    analysis.expectations = checked.collect();
    Ok(())
}
