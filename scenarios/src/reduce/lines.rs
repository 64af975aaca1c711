//! Sets statements as text: those that repeat in a loop, and those of some ranks under an `if`.

use super::terms;
use itertools::Itertools;

/// The most statements in the body of a loop, and the fewest rounds.
const LONGEST_BODY: usize = 24;
const FEWEST_ROUNDS: usize = 4;

#[derive(Clone)]
pub(super) struct Line {
    /// The ranks that carry it out, in order.
    pub ranks: Vec<u32>,
    pub text: String,
}

/// A statement taken apart at its integers. There is one text more than there are integers.
struct Shape<'a> {
    ranks: &'a [u32],
    texts: Vec<&'a str>,
    integers: Vec<i128>,
}

impl<'a> Shape<'a> {
    fn new(line: &'a Line) -> Self {
        let mut texts = Vec::new();
        let mut integers = Vec::new();
        let is_in_word = |c: char| c.is_alphanumeric() || c == '_' || c == '.';
        // Strings are left whole.
        let searched = if line.text.contains('"') {
            ""
        } else {
            &line.text
        };
        let mut text_start = 0;
        let mut word_start = 0;
        for piece in searched.split_inclusive(|c| !is_in_word(c)) {
            let word = piece.trim_end_matches(|c| !is_in_word(c));
            let is_exponent = line.text[..word_start].ends_with("e-");
            if let Some(integer) = word.parse().ok().filter(|_| !is_exponent) {
                texts.push(&line.text[text_start..word_start]);
                integers.push(integer);
                text_start = word_start + word.len();
            }
            word_start += piece.len();
        }
        texts.push(&line.text[text_start..]);
        Shape {
            ranks: &line.ranks,
            texts,
            integers,
        }
    }

    /// How much each integer has grown in a later statement, if nothing else differs.
    fn growth(&self, later: &Shape) -> Option<Vec<i128>> {
        let pairs = self.integers.iter().zip(&later.integers);
        let is_alike = self.ranks == later.ranks && self.texts == later.texts;
        is_alike.then(|| pairs.map(|(before, after)| after - before).collect())
    }

    /// The statement for round `k`, of which this is the first and `second` the next.
    fn in_loop(&self, second: &Shape) -> Line {
        let mut text = self.texts[0].to_owned();
        let integers = self.integers.iter().zip(&second.integers);
        for ((first, next), after) in integers.zip(&self.texts[1..]) {
            let formula = terms::formula(next - first, "k", *first);
            let stands_alone =
                text.trim_end().ends_with(['(', '[', ',', '=']) && !after.starts_with(' ');
            if stands_alone || !formula.contains(' ') {
                text += &formula;
            } else {
                text += &format!("({formula})");
            }
            text += after;
        }
        Line {
            ranks: self.ranks.into(),
            text,
        }
    }
}

/// How often the first `len` statements come, with their integers growing evenly.
fn rounds(shapes: &[Shape], len: usize) -> usize {
    let growth = |at: usize| shapes[at].growth(shapes.get(at + len)?);
    let is_even = |&at: &usize| growth(at).is_some() && growth(at) == growth(at % len);
    (0..shapes.len()).take_while(is_even).count() / len + 1
}

enum Item {
    Line(Line),
    Loop(usize, Vec<Item>),
}

impl Item {
    fn ranks(&self) -> Vec<u32> {
        match self {
            Item::Line(line) => line.ranks.clone(),
            Item::Loop(_, body) => body.iter().flat_map(Item::ranks).sorted().dedup().collect(),
        }
    }
}

fn fold(lines: &[Line]) -> Vec<Item> {
    let shapes = lines.iter().map(Shape::new).collect_vec();
    let mut items = Vec::new();
    let mut at = 0;
    while at < lines.len() {
        let rest = &shapes[at..];
        let mut loops = (1..=LONGEST_BODY).map(|len| (len, rounds(rest, len)));
        let Some((len, rounds)) = loops.find(|(_, rounds)| *rounds >= FEWEST_ROUNDS) else {
            items.push(Item::Line(lines[at].clone()));
            at += 1;
            continue;
        };
        let body = (0..len).map(|index| Item::Line(rest[index].in_loop(&rest[index + len])));
        items.push(Item::Loop(rounds, body.collect()));
        at += len * rounds;
    }
    items
}

/// `here` are the ranks that get to these items.
fn set(items: &[Item], here: &[u32], size: u32) -> Vec<String> {
    let block = |head: String, body: Vec<String>| match &body[..] {
        [only] => vec![format!("{head} {{ {only} }}")],
        _ => {
            let inner = body.iter().map(|line| format!("    {line}"));
            let opening = [format!("{head} {{")].into_iter();
            opening.chain(inner).chain(["}".into()]).collect()
        }
    };
    let mut text = Vec::new();
    for alike in items.chunk_by(|a, b| a.ranks() == b.ranks()) {
        let ranks = alike[0].ranks();
        let mut own = Vec::new();
        for item in alike {
            match item {
                Item::Line(line) => own.push(line.text.clone()),
                Item::Loop(rounds, body) => {
                    let head = format!("for k in 0..{rounds}");
                    own.extend(block(head, set(body, &ranks, size)));
                }
            }
        }
        if ranks != here {
            own = block(format!("if {}", terms::condition(&ranks, size)), own);
        }
        text.extend(own);
    }
    text
}

pub(super) fn text(lines: &[Line], size: u32) -> String {
    let all = (0..size).collect_vec();
    let set = set(&fold(lines), &all, size);
    set.into_iter().map(|line| line + "\n").collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn statements_that_repeat_become_a_loop() {
        let mut lines = Vec::new();
        for round in 0..5 {
            let line = |ranks: &[u32], text: String| Line {
                ranks: ranks.into(),
                text,
            };
            lines.push(line(&[0, 1], format!("f(x2, {}, 0.5)", 8 * round + 1)));
            lines.push(line(&[1], format!("g({} * rank)", round + 2)));
        }
        let expected = "for k in 0..5 {\n    f(x2, 8 * k + 1, 0.5)\n    if rank == 1 { g((k + 2) * rank) }\n}\n";
        assert_eq!(text(&lines, 2), expected);
    }
}
