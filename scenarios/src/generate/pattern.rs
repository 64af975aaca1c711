//! Sets of generated programs, named by their features.

use super::calls::Family;
use super::features::{self, Call, Choice, Element, Form, KNOBS, Knob, Size, Topology, knobs};
use super::recipe::{Generated, Recipe, Step};
use itertools::Itertools;
use serde::Deserialize;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::str::FromStr;

/// Such as `call=bcast|gather layout=* in-place ranks=2`.
///
/// `|` offers values, `*` stands for all but the plain one, and what is not named is free.
/// Descriptions of several steps are joined by ` + `, and each needs a step of its own.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub struct Pattern {
    /// Empty if any size will do.
    ranks: BTreeSet<u32>,
    clauses: Vec<Clause>,
}

/// The values that a knob may have.
type Values = BTreeSet<u8>;
type Clause = BTreeMap<Knob, Values>;

const PLAIN: u8 = 0;
/// A fault that has shown with this many sizes, or values of a knob, is taken to show with all.
const ENOUGH_FOR_ALL: usize = 3;
/// How often a program is changed to avoid patterns, before it is given up.
const MOST_DODGES: usize = 16;

fn values_of<C: Choice>(choices: &[C]) -> Values {
    choices.iter().map(|choice| choice.index()).collect()
}

fn any_but_plain(knob: Knob) -> Values {
    (1..knobs()[knob].values.len())
        .map(|value| value as u8)
        .collect()
}

/// The values that are likely to fail if all of these do.
fn relatives(knob: Knob, values: &Values) -> Values {
    let if_met_twice = |kind: Values| {
        if kind.intersection(values).count() >= 2 {
            kind
        } else {
            Values::new()
        }
    };
    let compound = values_of(&Element::COMPOUND);
    match knob {
        Size::KNOB => {
            &if_met_twice(values_of(&Size::EMPTY)) | &if_met_twice(values_of(&Size::LONG))
        }
        Element::KNOB if values.is_subset(&compound) => if_met_twice(compound),
        Call::KNOB => Values::new(),
        _ if values.len() >= ENOUGH_FOR_ALL => any_but_plain(knob),
        _ => Values::new(),
    }
}

/// A step has its own value of a knob, or else the setup's.
fn value(recipe: &Recipe, step: &Step, knob: Knob) -> u8 {
    match step.features[knob] {
        PLAIN => recipe.setup.features[knob],
        own => own,
    }
}

impl Pattern {
    /// The programs that have all the features of this one, in the same form.
    pub fn of(recipe: &Recipe) -> Pattern {
        let clause = |step: &Step| {
            let is_named = |&knob: &Knob| {
                value(recipe, step, knob) != PLAIN
                    || knob == Form::KNOB
                    || knob == Topology::KNOB && step.get::<Call>().family() == Family::Topology
            };
            (0..KNOBS)
                .filter(is_named)
                .map(|knob| (knob, Values::from([value(recipe, step, knob)])))
                .collect()
        };
        Pattern {
            ranks: BTreeSet::new(),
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
        let is_telling = clause.values().any(|values| !values.contains(&PLAIN));
        let on_file = Call::ALL.iter().filter(|call| call.family() == Family::Io);
        let on_file: Values = on_file.map(|call| call.index()).collect();
        if !calls.is_disjoint(&on_file) {
            clause.insert(Call::KNOB, on_file);
        }
        is_telling.then_some(wider)
    }

    pub(crate) fn at(self, sizes: [u32; 2]) -> Pattern {
        Pattern {
            ranks: sizes.into(),
            ..self
        }
    }

    /// The steps that fit the clauses, if all do.
    fn find(&self, recipe: &Recipe) -> Option<Vec<usize>> {
        if !self.ranks.is_empty() && !self.ranks.contains(&recipe.ranks) {
            return None;
        }
        let mut found = Vec::new();
        for clause in &self.clauses {
            let fits = |step: &Step| {
                clause
                    .iter()
                    .all(|(&knob, values)| values.contains(&value(recipe, step, knob)))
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
        let recipe = &program.recipe;
        let [clause] = &self.clauses[..] else {
            return None;
        };
        // A call and a form alone would make nearly every step a variant.
        if clause.len() <= 2 {
            return None;
        }
        let step = recipe
            .steps
            .iter()
            .find(|step| is_variant(clause, recipe, step))?;
        let own = |&knob: &Knob| (knob, Values::from([value(recipe, step, knob)]));
        let mut ranks = BTreeSet::new();
        if !self.ranks.is_empty() {
            ranks.insert(recipe.ranks);
        }
        Some(Pattern {
            ranks,
            clauses: vec![clause.keys().map(own).collect()],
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
        let takes_any_size = self.ranks.is_empty() || other.ranks.is_empty();
        self.ranks.extend(&other.ranks);
        if takes_any_size || self.ranks.len() >= ENOUGH_FOR_ALL {
            self.ranks.clear();
        }
        for (mine, theirs) in self.clauses.iter_mut().zip(&other.clauses) {
            for ((&knob, values), more) in mine.iter_mut().zip(theirs.values()) {
                values.extend(more);
                if boldly {
                    values.append(&mut relatives(knob, values));
                }
            }
        }
        true
    }

    /// Takes one of the matching features away, or a whole step if it has no other.
    fn dodge(&self, recipe: &Recipe) -> Option<Recipe> {
        let index = *self.find(recipe)?.last()?;
        let step = recipe.steps[index];
        let mut removable = Vec::new();
        for (&knob, values) in self.clauses.last()? {
            if knob != Call::KNOB && !values.contains(&PLAIN) {
                removable.push(knob);
            }
        }
        let mut recipe = recipe.clone();
        match removable.get(step.seed as usize % removable.len().max(1)) {
            Some(&knob) if step.features[knob] != PLAIN => {
                recipe.steps[index].features[knob] = PLAIN
            }
            Some(&knob) => recipe.setup.features[knob] = PLAIN,
            None => _ = recipe.steps.remove(index),
        }
        Some(recipe)
    }
}

/// See [`Pattern::variant`].
fn is_variant(clause: &Clause, recipe: &Recipe, step: &Step) -> bool {
    let mut odder_values = 0;
    for (&knob, values) in clause {
        let own = value(recipe, step, knob);
        if values.contains(&own) {
            continue;
        }
        let is_allowed = match knob {
            // Had the blocking form shared the cause, shrinking would have led to it.
            Form::KNOB => step.get::<Form>() != Form::Blocking,
            Call::KNOB => !values_of(step.get::<Call>().simpler()).is_disjoint(values),
            _ => {
                odder_values += 1;
                let is_plainer = |&simplest: &u8| {
                    (1..own).contains(&simplest) && features::is_simpler(knob, simplest, own)
                };
                odder_values == 1 && values.first().is_some_and(is_plainer)
            }
        };
        if !is_allowed {
            return false;
        }
    }
    true
}

impl Generated {
    /// The nearest program that matches none of the patterns, if there is one.
    pub fn avoiding(mut self, patterns: &[Pattern]) -> Option<Generated> {
        // Printing can bring a feature back, as when a read cannot help meeting the end.
        for _ in 0..MOST_DODGES {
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

fn spell_term(knob: Knob, values: &Values) -> String {
    let description = &knobs()[knob];
    if let Ok(&only) = values.iter().exactly_one() {
        features::spell(knob, only)
    } else if knob != Form::KNOB && *values == any_but_plain(knob) {
        format!("{}=*", description.name)
    } else {
        let name = |&value: &u8| &description.values[usize::from(value)].0;
        format!("{}={}", description.name, values.iter().map(name).join("|"))
    }
}

impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let spell = |clause: &Clause| {
            clause
                .iter()
                .map(|(&knob, values)| spell_term(knob, values))
                .join(" ")
        };
        f.write_str(&self.clauses.iter().map(spell).join(" + "))?;
        if !self.ranks.is_empty() {
            write!(f, " ranks={}", self.ranks.iter().join("|"))?;
        }
        Ok(())
    }
}

/// Reads one term, such as `in-place` or `size=few|zero`.
pub(crate) fn term(text: &str) -> Result<(Knob, Values), String> {
    let (name, offered) = text.split_once('=').unwrap_or((text, "yes"));
    let Some(knob) = knobs().iter().position(|knob| knob.name == name) else {
        return Err(format!("there is no feature `{name}`"));
    };
    let mut values = Values::new();
    for word in offered.split('|') {
        match knobs()[knob]
            .values
            .iter()
            .position(|(name, _)| name == word)
        {
            Some(index) => _ = values.insert(index as u8),
            None if word == "*" => values.extend(any_but_plain(knob)),
            None => return Err(format!("`{name}` has no value `{word}`")),
        }
    }
    Ok((knob, values))
}

impl FromStr for Pattern {
    type Err = String;

    fn from_str(text: &str) -> Result<Pattern, String> {
        let mut ranks = BTreeSet::new();
        let mut clauses = Vec::new();
        for part in text.split('+') {
            let mut clause = Clause::new();
            for word in part.split_whitespace() {
                if let Some(sizes) = word.strip_prefix("ranks=") {
                    for size in sizes.split('|') {
                        ranks.insert(
                            size.parse()
                                .map_err(|_| format!("`{size}` is not a size"))?,
                        );
                    }
                } else {
                    let (knob, values) = term(word)?;
                    clause.insert(knob, values);
                }
            }
            if clause.is_empty() {
                return Err(format!("a step of `{text}` names no feature"));
            }
            clauses.push(clause);
        }
        Ok(Pattern { ranks, clauses })
    }
}

impl TryFrom<String> for Pattern {
    type Error = String;

    fn try_from(text: String) -> Result<Pattern, String> {
        text.parse()
    }
}
