//! The text being written, and the features that it has used so far.

use crate::generate::features::{Choice, Knob, PLAIN};
use crate::generate::recipe::{Generated, Recipe, Step};
use itertools::Itertools;
use std::fmt::{self, Display, Write};

/// Adds a statement.
macro_rules! say {
    ($script:expr, $($format:tt)*) => { $script.line(format_args!($($format)*)) };
}
pub(super) use say;

pub(super) struct Script<'a> {
    pub recipe: &'a Recipe,
    /// 0 for the setup, then the steps from 1.
    pub part: usize,
    /// Counts the repetitions of a step that is made again with other details.
    pub variation: u32,
    /// Statements that all ranks run before anything else.
    pub preamble: String,
    /// The ranks that run the statements being written.
    pub active: Vec<bool>,
    /// The entries of the lists that fill one rank's buffers, nested ones included.
    pub entries: i64,
    used: Recipe,
    blocks: Vec<u32>,
    text: String,
    /// The length of `text` before the first step.
    setup: usize,
    depth: usize,
    names: Vec<&'static str>,
}

/// `[1, 2, 3]`.
pub(super) fn list<T: Display>(items: impl IntoIterator<Item = T>) -> String {
    let mut text = String::with_capacity(32) + "[";
    for item in items {
        if text.len() > 1 {
            text += ", ";
        }
        let _ = write!(text, "{item}");
    }
    text + "]"
}

impl<'a> Script<'a> {
    pub fn new(recipe: &'a Recipe) -> Self {
        let mut used = recipe.clone();
        for part in 0..=recipe.steps.len() {
            used.part_mut(part).features = PLAIN;
        }
        Script {
            recipe,
            part: 0,
            variation: 0,
            entries: 0,
            preamble: String::new(),
            active: vec![true; recipe.ranks as usize],
            used,
            blocks: vec![0; recipe.steps.len()],
            text: String::with_capacity(2048),
            setup: 0,
            depth: 0,
            names: Vec::new(),
        }
    }

    pub fn finish(mut self) -> Generated {
        while self.depth > 0 {
            self.close();
        }
        let title = self.used.features().iter().join(" ");
        let text = format!(
            "# Generated: {title}\nranks {}\n\n{}{}",
            self.ranks(),
            self.preamble,
            self.text.trim_start()
        );
        Generated {
            first_step: text.len()
                - (self.text.len() - self.setup).min(self.text.trim_start().len()),
            recipe: self.used,
            text,
            blocks: self.blocks,
            given: self.recipe.clone(),
        }
    }

    /// Goes on to a step, counted from 1.
    pub fn begin(&mut self, part: usize) {
        self.part = part;
        if part == 1 {
            self.setup = self.text.len();
        }
    }

    pub fn ranks(&self) -> usize {
        self.active.len()
    }

    pub fn step(&self) -> &'a Step {
        self.part
            .checked_sub(1)
            .map_or(&self.recipe.setup, |step| &self.recipe.steps[step])
    }

    /// A knob's value if it `applies`, else the plain one. Ask only where the answer has an effect.
    pub fn pick_if<C: Choice>(&mut self, applies: impl FnOnce(C) -> bool) -> C {
        let value = Some(self.step().get())
            .filter(|&value| applies(value))
            .unwrap_or(C::ALL[0]);
        if value != C::ALL[0] {
            self.note(value);
        }
        value
    }

    pub fn pick<C: Choice>(&mut self) -> C {
        self.pick_if(|_| true)
    }

    /// Whether a knob has this value. Its other values have no effect here.
    pub fn is<C: Choice>(&mut self, value: C) -> bool {
        self.pick_if::<C>(|other| other == value) == value
    }

    pub fn has(&mut self, flag: Knob) -> bool {
        let value = self.step().features[flag];
        self.used.part_mut(self.part).features[flag] = value;
        value != 0
    }

    /// Records a feature that the program has, whether or not the recipe asked for it.
    pub fn note<C: Choice>(&mut self, value: C) {
        self.used.part_mut(self.part).features[C::KNOB] = value.index();
    }

    pub fn note_block(&mut self, elements: u64) {
        if let Some(most) = self.part.checked_sub(1).map(|step| &mut self.blocks[step]) {
            *most = (*most).max(elements as u32);
        }
    }

    /// Does something on behalf of the setup, with its features and its seed.
    pub fn in_setup<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let part = std::mem::take(&mut self.part);
        let result = work(self);
        self.part = part;
        result
    }

    /// A number below `bound` that depends only on the seed and on `key`, so that changing one
    /// feature leaves the details of the others as they were.
    pub fn roll(&self, key: impl IntoIterator<Item = usize>, bound: usize) -> usize {
        let start = u64::from(self.step().seed) << 8 | u64::from(self.variation);
        let mix = |state: u64, part: usize| {
            let state = (state ^ part as u64)
                .wrapping_add(1)
                .wrapping_mul(0x9E37_79B9_7F4A_7C15);
            (state ^ state >> 29)
                .wrapping_mul(0xBF58_476D_1CE4_E5B9)
                .rotate_left(31)
        };
        (key.into_iter().fold(mix(start, 0), mix) % bound as u64) as usize
    }

    pub fn shuffle<T>(&self, key: usize, items: &mut [T]) {
        for i in (1..items.len()).rev() {
            items.swap(i, self.roll([key, i], i + 1));
        }
    }

    /// `stem`, then `stem2` and so on.
    pub fn name(&mut self, stem: &'static str) -> String {
        self.names.push(stem);
        match self.names.iter().filter(|&&name| name == stem).count() {
            1 => stem.into(),
            number => format!("{stem}{number}"),
        }
    }

    pub fn line(&mut self, statement: fmt::Arguments) {
        for _ in 0..self.depth {
            self.text += "    ";
        }
        let _ = self.text.write_fmt(statement);
        self.text.push('\n');
    }

    pub fn say_all(&mut self, statements: &[String]) {
        for statement in statements {
            say!(self, "{statement}");
        }
    }

    pub fn gap(&mut self) {
        if !self.text.ends_with("\n\n") && !self.text.ends_with("{\n") {
            self.text.push('\n');
        }
    }

    /// Gives a value a new name.
    pub fn bind(&mut self, stem: &'static str, value: impl Display) -> String {
        let name = self.name(stem);
        say!(self, "{name} = {value}");
        name
    }

    pub fn open(&mut self, head: fmt::Arguments) {
        say!(self, "{head} {{");
        self.depth += 1;
    }

    pub fn close(&mut self) {
        self.depth -= 1;
        say!(self, "}}");
    }

    pub fn active_ranks(&self) -> impl Iterator<Item = usize> {
        (0..self.ranks()).filter(|&rank| self.active[rank])
    }

    /// Whether some active rank passes `test`.
    pub fn any(&self, test: impl Fn(usize) -> bool) -> bool {
        self.active_ranks().any(test)
    }

    /// A condition that holds at those of the active ranks that pass `test`.
    fn condition(&self, test: impl Fn(usize) -> bool) -> String {
        let (yes, no): (Vec<_>, Vec<_>) = self.active_ranks().partition(|&rank| test(rank));
        let all =
            |rule: &dyn Fn(usize) -> bool| self.active_ranks().all(|rank| rule(rank) == test(rank));
        match (&yes[..], &no[..]) {
            ([only], _) => format!("rank == {only}"),
            (_, [only]) => format!("rank != {only}"),
            (_, [first, ..]) if all(&|rank| rank < *first) => format!("rank < {first}"),
            ([first, ..], _) if all(&|rank| rank >= *first) => format!("rank >= {first}"),
            ([first, ..], _) if all(&|rank| rank % 2 == first % 2) => {
                format!("rank % 2 == {}", first % 2)
            }
            _ => format!(
                "{}[rank]",
                list((0..self.ranks()).map(|rank| u8::from(yes.contains(&rank))))
            ),
        }
    }

    /// Leaves the rest of the program to the ranks that pass `test`. Says whether any drop out.
    pub fn narrow(&mut self, test: impl Fn(usize) -> bool) -> bool {
        let drops = !self.active_ranks().all(&test);
        if drops {
            let condition = self.condition(&test);
            self.open(format_args!("if {condition}"));
            self.active = (0..self.ranks())
                .map(|rank| self.active[rank] && test(rank))
                .collect();
        }
        drops
    }

    /// Statements for the ranks that pass `test`.
    pub fn only(&mut self, test: impl Fn(usize) -> bool, body: impl FnOnce(&mut Self)) {
        if self.active_ranks().any(&test) {
            let before = self.active.clone();
            let opened = self.narrow(test);
            body(self);
            if opened {
                self.close();
            }
            self.active = before;
        }
    }

    /// An expression that has each active rank's value.
    pub fn each<T: ToString>(&self, value: impl Fn(usize) -> T) -> String {
        let mut values: Vec<_> = (0..self.ranks())
            .map(|rank| self.active[rank].then(|| value(rank).to_string()))
            .collect();
        let mut distinct: Vec<&String> = Vec::new();
        for value in values.iter().flatten() {
            if !distinct.contains(&value) {
                distinct.push(value);
            }
        }
        if distinct.len() == 1 {
            return values.iter_mut().find_map(Option::take).unwrap_or_default();
        }
        if self.active_ranks().all(|rank| {
            values[rank]
                .as_ref()
                .is_some_and(|value| value.parse() == Ok(rank))
        }) {
            return "rank".into();
        }
        let is_data = |value: &&String| {
            value.starts_with(|c: char| c == '[' || c == '-' || c.is_ascii_digit())
        };
        if distinct.len() > 2 && distinct.iter().all(is_data) {
            return format!(
                "{}[rank]",
                list(
                    values
                        .iter()
                        .map(|value| value.as_ref().unwrap_or(distinct[0]))
                )
            );
        }
        distinct.sort_by_key(|&value| {
            values
                .iter()
                .flatten()
                .filter(|other| *other == value)
                .count()
        });
        let usual = distinct.pop().cloned().unwrap_or_default();
        let case = |value: &&String| {
            format!(
                "{} ? {value} : ",
                self.condition(|rank| values[rank].as_ref() == Some(value))
            )
        };
        distinct.iter().map(case).collect::<String>() + &usual
    }

    /// The same, by a name if it is long.
    pub fn each_as<T: ToString>(
        &mut self,
        stem: &'static str,
        value: impl Fn(usize) -> T,
    ) -> String {
        match self.each(value) {
            long if long.len() > 24 => self.bind(stem, long),
            short => short,
        }
    }
}
