//! An answer that is short enough to post: the answer, the deciding rule, one witness, and what
//! libraries do.

use super::Answer;
use crate::standard::cite;
use mpiref_reports::count;
use mpiref_reports::document::{Block, Cited, Document, Timeline};
use mpiref_spec_model::rules;

/// Both as text and as Markdown.
const LINES: usize = 40;
/// A witness is not cut to fewer steps than this. A sentence is cut to so many characters at last.
const STEPS: usize = 3;
const CHARACTERS: usize = 400;

#[derive(Clone)]
pub(crate) struct Brief {
    pub title: Block,
    /// One for each part.
    pub answers: Vec<String>,
    pub assumptions: Vec<String>,
    /// What another reading would change.
    pub doubts: Vec<String>,
    pub rule: Option<Cited>,
    pub witness: Option<Timeline>,
    /// What stands in for a witness, such as the lines at fault.
    pub evidence: Option<Block>,
    pub libraries: Vec<String>,
    /// Its answers lead to parts of the same page.
    pub has_parts: bool,
    /// How many answers and libraries there was no room for.
    pub left_out: [usize; 2],
}

impl Default for Brief {
    fn default() -> Self {
        Brief {
            title: Block::Heading(2, String::new()),
            answers: Vec::new(),
            assumptions: Vec::new(),
            doubts: Vec::new(),
            rule: None,
            witness: None,
            evidence: None,
            libraries: Vec::new(),
            has_parts: false,
            left_out: [0; 2],
        }
    }
}

pub(crate) fn anchor(index: usize) -> String {
    format!("part-{}", index + 1)
}

fn clipped(text: &str) -> String {
    match text.char_indices().nth(CHARACTERS) {
        Some((end, _)) => format!("{} ...", &text[..end]),
        None => text.into(),
    }
}

/// `part 2`, where there are several.
fn part(answers: &[Answer], index: usize) -> Option<String> {
    (answers.len() > 1).then(|| format!("part {}", index + 1))
}

fn library(answers: &[Answer], place: usize) -> String {
    let all = || answers.iter().map(|it| &it.libraries[place]).enumerate();
    let mut words: Vec<_> = all().map(|(_, it)| it.word()).collect();
    words.sort_unstable();
    let tally = words
        .chunk_by(|a, b| a == b)
        .map(|same| match answers.len() {
            1 => same[0].to_owned(),
            _ => format!("{} in {}", same[0], count(same.len(), "part")),
        });
    let failed = all().find(|(_, it)| it.failure.is_some());
    let early = all().find(|(_, it)| it.holds.iter().any(|it| !it.returned.is_empty()));
    let watched = all().find(|(_, it)| it.holds.iter().any(|it| !it.not_seen.is_empty()));
    let seen = failed.or(early).or(watched).map(|(index, it)| {
        let start = part(answers, index).map_or(String::new(), |it| format!("In {it}: "));
        format!(". {start}{}", it.gist())
    });
    let (name, tally) = (&answers[0].libraries[place].library, Vec::from_iter(tally));
    format!("{name}: {}{}", tally.join(", "), seen.unwrap_or_default())
}

impl Brief {
    /// `answers` has the words of each of `parts`.
    pub fn new(title: Block, parts: &[Answer], answers: Vec<String>) -> Brief {
        let numbered = || parts.iter().enumerate();
        let doubts = numbered().flat_map(|(index, answer)| {
            let within = part(parts, index).map_or(String::new(), |it| format!(", in {it}"));
            let others = answer.other_readings.iter().filter(|it| !it.proposal);
            others.map(move |it| format!("Under the reading {}{within}, {}.", it.reading, it.gist))
        });
        let witness = |(index, it): (usize, &Answer)| {
            let early = it.headline.as_ref().and_then(|it| it.witness.clone());
            let stuck = it.deadlock.as_ref().map(|it| it.witness.clone());
            let mut witness = early
                .or(stuck)
                .or(it.races.first().map(|it| it.witness.clone()))?;
            if let Some(part) = part(parts, index) {
                witness.caption =
                    witness
                        .caption
                        .replacen("Witness", &format!("Witness to {part}"), 1);
            }
            Some(witness)
        };
        let deciding = |it: &Answer| match (&it.headline, &it.violation) {
            (Some(headline), _) => headline.rule,
            (_, Some(breach)) => Some(breach.rule),
            _ if it.deadlock.is_some() => Some(rules::DEADLOCK.id),
            _ => it.races.first().map(|race| race.rule),
        };
        let witness = numbered().find_map(witness);
        let libraries = 0..parts.first().map_or(0, |it| it.libraries.len());
        Brief {
            title,
            answers,
            doubts: doubts.collect(),
            rule: parts
                .iter()
                .find_map(deciding)
                .and_then(rules::named)
                .map(cite),
            evidence: witness
                .is_none()
                .then(|| parts.iter().find_map(super::page::evidence))
                .flatten(),
            witness,
            libraries: libraries.map(|place| library(parts, place)).collect(),
            ..Brief::default()
        }
    }

    fn document(&self) -> Document {
        let mut page = Document(vec![self.title.clone()]);
        let more = |items: &[String], left_out: usize| -> Vec<String> {
            let rest = (left_out > 0).then(|| format!("and {left_out} more"));
            items.iter().cloned().chain(rest).collect()
        };
        let answers = more(&self.answers, self.left_out[0]);
        page.push(match &answers[..] {
            [only] => Block::Lead(only.clone()),
            _ if self.has_parts && self.left_out[0] == 0 => {
                Block::Contents((0..).map(anchor).zip(answers).collect())
            }
            _ => Block::List(answers),
        });
        for sentences in [&self.assumptions, &self.doubts] {
            page.0
                .extend((!sentences.is_empty()).then(|| Block::Paragraph(sentences.join(" "))));
        }
        page.0
            .extend(self.rule.iter().map(|it| Block::Rules(vec![it.clone()])));
        if let Some(witness) = &self.witness {
            page.push(Block::Paragraph(witness.caption.clone()));
            page.push(Block::Listing(witness.listing()));
        }
        page.0.extend(self.evidence.clone());
        if !self.libraries.is_empty() {
            page.push(Block::List(more(&self.libraries, self.left_out[1])));
        }
        page
    }

    /// Leaves out the least that matters. False if nothing is left to cut.
    fn cut(&mut self) -> bool {
        let witness = self.witness.as_mut().filter(|it| it.events.len() > STEPS);
        let unmarked = witness.and_then(|witness| {
            let place = witness.events.iter().position(|it| !it.is_essential())?;
            Some((witness, place))
        });
        let quotes = self.rule.as_mut().map(|it| &mut it.quotes);
        let is_long = |it: &String| it.chars().count() > CHARACTERS + 4;
        let mut texts = (self.answers.iter_mut().chain(&mut self.libraries))
            .chain(&mut self.assumptions)
            .chain(&mut self.doubts);
        if let Some((witness, place)) = unmarked {
            witness.events.remove(place);
            if !witness.caption.ends_with(" left out.") {
                witness.caption += " Some steps are left out.";
            }
        } else if let Some(quotes) = quotes.filter(|it| it.len() > 1) {
            quotes.pop();
        } else if let Some(text) = texts.find(|it| is_long(it)) {
            *text = clipped(text);
        } else if self.doubts.len() > 1 {
            self.doubts.pop();
        } else if self.witness.take().is_some() || self.evidence.take().is_some() {
        } else if self.libraries.len() > self.answers.len().max(1) {
            self.libraries.pop();
            self.left_out[1] += 1;
        } else if self.answers.len() > 1 {
            self.answers.pop();
            self.left_out[0] += 1;
        } else {
            return self.assumptions.len() > 1 && self.assumptions.pop().is_some();
        }
        true
    }

    pub fn fitted(mut self) -> Document {
        if let Block::Heading(_, title) = &mut self.title {
            *title = clipped(title);
        }
        loop {
            let page = self.document();
            let lines = [page.text(), page.markdown()].map(|it| it.lines().count());
            if lines.iter().all(|&it| it <= LINES) || !self.cut() {
                return page;
            }
        }
    }
}
