//! Sets of generated programs, named by their features.

use super::features::{
    self, Call, Choice, Element, Family, Form, KNOBS, Knob, Size, Topology, knobs,
};
use super::recipe::{Generated, Recipe, Step};
use serde::Deserialize;
use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;

/// Such as `call=bcast|gather layout=* in-place ranks=2`.
///
/// `|` offers values, `*` stands for all but the plain one, and what is not named is free.
/// Descriptions of several steps are joined by ` + `, and each needs a step of its own.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub struct Pattern {
    /// A bit for each size; 0 if any will do.
    ranks: u64,
    clauses: Vec<Clause>,
}

/// A bit for each value that a knob may have.
type Clause = BTreeMap<Knob, u64>;

fn any_but_plain(knob: Knob) -> u64 {
    (1 << knobs()[knob].values.len()) - 2
}

/// The values that are likely to fail if all of these do.
fn relatives(knob: Knob, values: u64) -> u64 {
    fn span<C: Choice>(first: C, last: C) -> u64 {
        (2 << last.index()) - (1 << first.index())
    }
    let of_kinds = |kinds: &[u64]| {
        let is_hit = |kind: &&u64| (*kind & values).count_ones() >= 2;
        kinds.iter().filter(is_hit).sum()
    };
    match knob {
        Size::KNOB => of_kinds(&[
            span(Size::Empty, Size::EmptyRecv),
            span(Size::Kib2, Size::Mib),
        ]),
        Element::KNOB if values & !span(Element::IntInt, Element::Record) == 0 => {
            of_kinds(&[span(Element::IntInt, Element::Record)])
        }
        Call::KNOB => 0,
        _ if values.count_ones() >= 3 => any_but_plain(knob),
        _ => 0,
    }
}

fn rank_bit(ranks: u32) -> u64 {
    1 << ranks.min(63)
}

/// A step has its own value of a knob, or else the setup's.
fn value(recipe: &Recipe, step: &Step, knob: Knob) -> u8 {
    match step.features[knob] {
        0 => recipe.setup.features[knob],
        own => own,
    }
}

impl Pattern {
    /// The programs that have all the features of this one, in the same form.
    pub fn of(recipe: &Recipe) -> Pattern {
        let clause = |step: &Step| {
            let is_named = |&knob: &Knob| {
                value(recipe, step, knob) != 0
                    || knob == Form::KNOB
                    || knob == Topology::KNOB && step.get::<Call>().family() == Family::Topology
            };
            (0..KNOBS)
                .filter(is_named)
                .map(|knob| (knob, 1 << value(recipe, step, knob)))
                .collect()
        };
        Pattern {
            ranks: 0,
            clauses: recipe.steps.iter().map(clause).collect(),
        }
    }

    /// The same with any call and form, if other features are left to tell the programs by. A
    /// pattern of programs on a file stays one.
    pub fn of_any_call(&self) -> Option<Pattern> {
        let mut wider = self.clone();
        let [clause] = &mut wider.clauses[..] else {
            return None;
        };
        let calls = clause.remove(&Call::KNOB)?;
        clause.remove(&Form::KNOB);
        let is_telling = clause.values().any(|values| values & 1 == 0);
        let on_file = Call::ALL.iter().filter(|call| call.family() == Family::Io);
        let on_file: u64 = on_file.map(|call| 1 << call.index()).sum();
        if calls & on_file != 0 {
            clause.insert(Call::KNOB, on_file);
        }
        is_telling.then_some(wider)
    }

    pub(crate) fn at(self, sizes: [u32; 2]) -> Pattern {
        Pattern {
            ranks: rank_bit(sizes[0]) | rank_bit(sizes[1]),
            ..self
        }
    }

    /// The steps that fit the clauses, if all do.
    fn find(&self, recipe: &Recipe) -> Option<Vec<usize>> {
        if self.ranks != 0 && self.ranks & rank_bit(recipe.ranks) == 0 {
            return None;
        }
        let mut found = Vec::new();
        for clause in &self.clauses {
            let fits = |step: &Step| {
                clause
                    .iter()
                    .all(|(&knob, values)| values >> value(recipe, step, knob) & 1 == 1)
            };
            found.push(
                (0..recipe.steps.len()).find(|i| fits(&recipe.steps[*i]) && !found.contains(i))?,
            );
        }
        Some(found)
    }

    pub fn matches(&self, program: &Generated) -> bool {
        self.find(&program.recipe).is_some()
    }

    /// The pattern of a step that differs from this one only in a form that is not blocking, in a
    /// more general call, or in an odder value of one feature. If it fails alike, it is all but sure
    /// to share the cause.
    pub fn variant(&self, program: &Generated) -> Option<Pattern> {
        let (recipe, [clause]) = (&program.recipe, &self.clauses[..]) else {
            return None;
        };
        let is_variant = |step: &&Step| {
            let differs =
                |&(&knob, &values): &(&Knob, &u64)| values >> value(recipe, step, knob) & 1 == 0;
            let mut odd_values = 0;
            clause
                .iter()
                .filter(differs)
                .all(|(&knob, &values)| match knob {
                    // Had the blocking form shared the cause, shrinking would have led to it.
                    Form::KNOB => step.get::<Form>() != Form::Blocking,
                    Call::KNOB => step
                        .get::<Call>()
                        .simpler()
                        .iter()
                        .any(|call| values >> call.index() & 1 == 1),
                    _ => {
                        odd_values += 1;
                        let own = value(recipe, step, knob);
                        let simplest = values.trailing_zeros() as u8;
                        odd_values == 1
                            && (1..own).contains(&simplest)
                            && features::is_simpler(knob, simplest, own)
                    }
                })
        };
        let step = recipe
            .steps
            .iter()
            .find(is_variant)
            .filter(|_| clause.len() > 2)?;
        let clause = clause
            .keys()
            .map(|&knob| (knob, 1 << value(recipe, step, knob)))
            .collect();
        Some(Pattern {
            ranks: if self.ranks == 0 {
                0
            } else {
                rank_bit(recipe.ranks)
            },
            clauses: vec![clause],
        })
    }

    /// Takes in the other's values, if the two name the same knobs. With `boldly`, a knob that
    /// has come to several values is taken to allow their relatives too.
    pub fn absorb(&mut self, other: &Pattern, boldly: bool) -> bool {
        let alike = |(a, b): (&Clause, &Clause)| a.keys().eq(b.keys());
        if self.clauses.len() != other.clauses.len()
            || !self.clauses.iter().zip(&other.clauses).all(alike)
        {
            return false;
        }
        self.ranks = if self.ranks == 0 || other.ranks == 0 {
            0
        } else {
            self.ranks | other.ranks
        };
        if self.ranks.count_ones() >= 3 {
            self.ranks = 0;
        }
        for (mine, theirs) in self.clauses.iter_mut().zip(&other.clauses) {
            for ((&knob, values), more) in mine.iter_mut().zip(theirs.values()) {
                *values |= more;
                if boldly && values.count_ones() >= 2 {
                    *values |= relatives(knob, *values);
                }
            }
        }
        true
    }

    /// Takes one of the matching features away, or a whole step if it has no other.
    fn dodge(&self, recipe: &Recipe) -> Option<Recipe> {
        let index = *self.find(recipe)?.last()?;
        let (mut recipe, step) = (recipe.clone(), recipe.steps[index]);
        let removable = |&(&knob, &values): &(&Knob, &u64)| knob != Call::KNOB && values & 1 == 0;
        let removable: Vec<_> = self
            .clauses
            .last()?
            .iter()
            .filter(removable)
            .map(|(&knob, _)| knob)
            .collect();
        match removable.get(step.seed as usize % removable.len().max(1)) {
            Some(&knob) if step.features[knob] != 0 => recipe.steps[index].features[knob] = 0,
            Some(&knob) => recipe.setup.features[knob] = 0,
            None => _ = recipe.steps.remove(index),
        }
        Some(recipe)
    }
}

impl Generated {
    /// The nearest program that matches none of the patterns, if there is one.
    pub fn avoiding(mut self, patterns: &[Pattern]) -> Option<Generated> {
        // Printing can bring a feature back, as when a read cannot help meeting the end.
        for _ in 0..16 {
            let Some(mut recipe) = patterns
                .iter()
                .find_map(|pattern| pattern.dodge(&self.recipe))
            else {
                return Some(self);
            };
            while let Some(next) = patterns.iter().find_map(|pattern| pattern.dodge(&recipe)) {
                recipe = next;
            }
            if recipe.steps.is_empty() {
                break;
            }
            self = recipe.print();
        }
        None
    }
}

impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let bits = |set: u64| (0..64).filter(move |bit| set >> bit & 1 == 1);
        let term = |(&knob, &values): (&Knob, &u64)| {
            let description = &knobs()[knob];
            if values.count_ones() == 1 {
                features::spell(knob, values.trailing_zeros() as u8)
            } else if values == any_but_plain(knob) && knob != Form::KNOB {
                format!("{}=*", description.name)
            } else {
                let names: Vec<_> = bits(values)
                    .map(|value| &*description.values[value].0)
                    .collect();
                format!("{}={}", description.name, names.join("|"))
            }
        };
        let clause = |clause: &Clause| clause.iter().map(term).collect::<Vec<_>>().join(" ");
        f.write_str(
            &self
                .clauses
                .iter()
                .map(clause)
                .collect::<Vec<_>>()
                .join(" + "),
        )?;
        if self.ranks != 0 {
            let sizes: Vec<_> = bits(self.ranks).map(|size| size.to_string()).collect();
            write!(f, " ranks={}", sizes.join("|"))?;
        }
        Ok(())
    }
}

/// Reads one term, such as `in-place` or `size=few|zero`.
pub(crate) fn term(text: &str) -> Result<(Knob, u64), String> {
    let (name, values) = text.split_once('=').unwrap_or((text, "yes"));
    let knob = knobs()
        .iter()
        .position(|knob| knob.name == name)
        .ok_or(format!("there is no feature `{name}`"))?;
    let bit = |value: &str| match knobs()[knob]
        .values
        .iter()
        .position(|(name, _)| name == value)
    {
        Some(index) => Ok(1 << index),
        None if value == "*" => Ok(any_but_plain(knob)),
        None => Err(format!("`{name}` has no value `{value}`")),
    };
    Ok((
        knob,
        values
            .split('|')
            .try_fold(0, |set, value| bit(value).map(|bit| set | bit))?,
    ))
}

impl FromStr for Pattern {
    type Err = String;

    fn from_str(text: &str) -> Result<Pattern, String> {
        let mut pattern = Pattern {
            ranks: 0,
            clauses: Vec::new(),
        };
        for part in text.split('+') {
            let mut clause = Clause::new();
            for word in part.split_whitespace() {
                if let Some(sizes) = word.strip_prefix("ranks=") {
                    for size in sizes.split('|') {
                        pattern.ranks |= rank_bit(
                            size.parse()
                                .map_err(|_| format!("`{size}` is not a size"))?,
                        );
                    }
                } else {
                    clause.extend([term(word)?]);
                }
            }
            if clause.is_empty() {
                return Err(format!("a step of `{text}` names no feature"));
            }
            pattern.clauses.push(clause);
        }
        Ok(pattern)
    }
}

impl TryFrom<String> for Pattern {
    type Error = String;

    fn try_from(text: String) -> Result<Pattern, String> {
        text.parse()
    }
}
