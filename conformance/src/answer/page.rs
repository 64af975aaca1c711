//! Sets answers for people: the verdict first, then results, waiting and rules.

use super::waits::Question;
use super::{Answer, Breach, Cycle, Operation, Place, Race, Value, ranges, spell};
use crate::standard::cite;
use mpiref_reports::document::{Block, Document};
use std::collections::BTreeMap;

/// How much of each kind a page shows. `--json` has all.
const RANKS_ONE_BY_ONE: usize = 16;
const ROWS: usize = 8;
const RESULTS: usize = 60;
const OUTCOMES: usize = 120;
const WITNESSES: usize = 4;
const VALUE_WIDTH: usize = 110;

pub(super) fn strings<const N: usize>(cells: [&str; N]) -> Vec<String> {
    cells.map(String::from).into()
}

/// The first few rows and the last, with a row that says how many are left out.
pub(super) fn abridge(mut rows: Vec<Vec<String>>, most: usize, column: usize) -> Vec<Vec<String>> {
    if rows.len() > most + 1 {
        let mut gap = vec![String::new(); rows[0].len()];
        gap[column] = format!("({} more)", rows.len() - most);
        rows.splice(most - 1..rows.len() - 1, [gap]);
    }
    rows
}

fn shorten(value: &str) -> String {
    match value.get(..VALUE_WIDTH).and_then(|start| start.rfind(", ")) {
        Some(end) if value.len() > VALUE_WIDTH => format!("{}, ...", &value[..end]),
        _ => value.into(),
    }
}

/// One rank's results of one line. The rounds of a loop are numbered, from 0.
fn texts(values: &[&Value], whole: bool) -> Vec<String> {
    let round = |value: &Value| value.call.as_ref().map_or(0, |call| call.round);
    let has_rounds = values.iter().any(|value| round(value) > 0);
    let mut values = values.to_vec();
    values.sort_by_key(|value| round(value));
    let mut texts = Vec::new();
    for of_round in values.chunk_by(|a, b| round(a) == round(b)) {
        let results: Vec<_> = of_round
            .iter()
            .map(|Value { name, value, .. }| {
                format!(
                    "{name} = {}",
                    if whole { value.clone() } else { shorten(value) }
                )
            })
            .collect();
        let number = if has_rounds {
            format!("round {}: ", round(of_round[0]))
        } else {
            String::new()
        };
        texts.push(number + &results.join(", "));
    }
    texts
}

/// Ranks with the same results of a call share a row. What tells outcomes apart is shown `whole`.
fn result_rows(values: &[Value], whole: bool) -> Vec<Vec<String>> {
    let mut rows = Vec::new();
    for of_line in values.chunk_by(|a, b| {
        a.call.as_ref().map(|call| call.line) == b.call.as_ref().map(|call| call.line)
    }) {
        let mut by_rank: BTreeMap<Option<u32>, Vec<&Value>> = BTreeMap::new();
        for value in of_line {
            by_rank
                .entry(value.call.as_ref().map(|call| call.rank))
                .or_default()
                .push(value);
        }
        let of_rank: BTreeMap<Option<u32>, Vec<String>> = by_rank
            .into_iter()
            .map(|(rank, values)| (rank, texts(&values, whole)))
            .collect();
        let (mut groups, mut places): (Vec<(Vec<u32>, &Vec<String>)>, _) =
            (Vec::new(), std::collections::HashMap::new());
        for (rank, texts) in &of_rank {
            let place = *places.entry(texts).or_insert(groups.len());
            if place == groups.len() {
                groups.push((Vec::new(), texts));
            }
            groups[place].0.extend(rank);
        }
        let mut of_call = Vec::new();
        for (ranks, texts) in groups {
            let ranks = spell(&ranges(ranks));
            if whole {
                of_call.extend(
                    texts
                        .iter()
                        .map(|text| vec![String::new(), ranks.clone(), text.clone()]),
                );
            } else {
                of_call.push(vec![String::new(), ranks, shorten(&texts.join("; "))]);
            }
        }
        if !whole {
            let most = if of_rank.len() > RANKS_ONE_BY_ONE {
                ROWS / 2
            } else {
                RANKS_ONE_BY_ONE
            };
            of_call = abridge(of_call, most, 1);
        }
        of_call[0][0] = of_line[0].call.as_ref().map_or("the end".into(), |call| {
            format!("{} (line {})", call.procedure, call.line)
        });
        rows.extend(of_call);
    }
    rows
}

fn results(page: &mut Document, answer: &Answer) {
    if !answer.results.is_empty() {
        let title = if answer.outcomes.is_empty() {
            "Results"
        } else {
            "Results of every outcome"
        };
        page.push(Block::Heading(
            3,
            if answer.exhaustive {
                title.into()
            } else {
                "Results of the executions explored".into()
            },
        ));
        if answer.results_at.len() > 1 {
            page.push(Block::Paragraph(format!(
                "Only those of ranks {} are shown; `expect` asks about any other.",
                spell(&answer.results_at)
            )));
        }
        page.push(Block::Table(
            strings(["after", "ranks", "values"]),
            abridge(result_rows(&answer.results, false), RESULTS, 0),
        ));
    }
    if !answer.outcomes.is_empty() {
        page.push(Block::Heading(3, "Allowed outcomes".into()));
        page.push(Block::Table(
            strings(["outcome", "after", "ranks", "values"]),
            outcome_rows(&answer.outcomes),
        ));
    }
}

/// As many whole outcomes as there is room for, since part of one may read like another.
fn outcome_rows(outcomes: &[Vec<Value>]) -> Vec<Vec<String>> {
    let mut rows = Vec::new();
    for (index, values) in outcomes.iter().enumerate() {
        let mut own = result_rows(values, true);
        if own.is_empty() {
            own.push(strings(["", "", "nothing else"]));
        }
        if index > 0 && rows.len() + own.len() > OUTCOMES {
            rows.push(strings([
                "",
                &format!("({} more outcomes)", outcomes.len() - index),
                "",
                "",
            ]));
            break;
        }
        let mut number = (index + 1).to_string();
        for row in abridge(own, OUTCOMES, 0) {
            rows.push([vec![std::mem::take(&mut number)], row].concat());
        }
    }
    rows
}

fn sentence(question: &Question) -> String {
    let verb = match question.answer {
        "undecided" => "may or may not have to".into(),
        answer => answer.replace('-', " "),
    };
    format!(
        "{} {verb} wait for {}: {}.",
        question.call.at_rank(),
        question.other.at_rank(),
        question.because
    )
}

fn reasons<'a>(page: &mut Document, questions: impl Iterator<Item = &'a Question> + Clone) {
    page.push(Block::List(
        questions
            .clone()
            .take(RANKS_ONE_BY_ONE)
            .map(sentence)
            .collect(),
    ));
    page.0.extend(
        questions
            .filter_map(|question| question.witness.clone())
            .take(WITNESSES)
            .map(Block::Timeline),
    );
}

fn operation(page: &mut Document, operation: &Operation, asked: &[Question]) {
    let start = operation.call.name();
    let (scope, meaning) = match &operation.end {
        None => (
            format!("the call {start}"),
            "Whether a rank's call returns only after the others have entered theirs.".into(),
        ),
        Some(end) => (
            format!("the whole operation, from {start} to {}", end.name()),
            format!(
                "Whether a rank's {} returns only after the others have entered their {}. It is not about {} returning.",
                end.procedure, operation.call.procedure, operation.call.procedure
            ),
        ),
    };
    page.push(Block::Heading(3, format!("Who waits for whom in {scope}")));
    page.push(Block::Paragraph(meaning));
    page.push(Block::Table(
        strings(["rank", "must wait for", "may wait for", "must not wait for"]),
        operation.table.clone(),
    ));
    let is_new = |example: &&Question| {
        !asked.iter().any(|question| {
            question.answer == example.answer && question.other.line == example.other.line
        })
    };
    if operation.examples.iter().any(|example| is_new(&example)) {
        reasons(page, operation.examples.iter().filter(is_new));
    }
}

pub(super) fn deadlock(page: &mut Document, cycle: &Cycle) {
    page.push(Block::Heading(
        3,
        if cycle.cycle {
            "The cycle"
        } else {
            "The calls that never return"
        }
        .into(),
    ));
    let row = |stuck: &super::Stuck| {
        // What a stuck rank of a real program would have called next is not known.
        let unknown = if cycle.cycle && stuck.call.file.is_some() {
            "a matching call"
        } else {
            "a call that it never makes"
        };
        let needs = stuck
            .needs
            .as_ref()
            .map_or(unknown.into(), super::Call::name);
        vec![
            stuck.call.rank.to_string(),
            stuck.call.name(),
            format!("rank {} to enter {needs}", stuck.waits_for),
            stuck.rule.into(),
        ]
    };
    page.push(Block::Table(
        strings(["rank", "is in", "and waits for", "rule"]),
        abridge(cycle.chain.iter().map(row).collect(), RANKS_ONE_BY_ONE, 0),
    ));
    page.push(Block::Timeline(cycle.witness.clone()));
}

pub(super) fn race(page: &mut Document, race: &Race) {
    let clash = match race.bytes {
        Some([first, last]) if last < u64::MAX - 1 => {
            format!("conflict on bytes {first} to {last}")
        }
        Some([first, _]) => format!("conflict on the bytes from {first} on"),
        None => "go through separate opens".into(),
    };
    let [first, second] = race
        .calls
        .each_ref()
        .map(|call| format!("{} at rank {}", call.name(), call.rank));
    page.push(Block::Heading(3, format!("The race in {:?}", race.file)));
    page.push(Block::Paragraph(format!(
        "{first} and {second} {clash} ({}). What would order them: {}.",
        race.rule, race.remedy
    )));
    page.push(Block::Timeline(race.witness.clone()));
}

fn libraries(page: &mut Document, answer: &Answer) {
    let rows = answer.libraries.iter().flat_map(|behavior| {
        let verdict = behavior.word();
        let mut rows: Vec<_> = behavior
            .remarks()
            .into_iter()
            .map(|remark| vec![String::new(), String::new(), remark])
            .collect();
        rows.resize(rows.len().max(1), vec![String::new(); 3]);
        (rows[0][0], rows[0][1]) = (
            behavior.library.clone(),
            verdict.to_string() + if behavior.proposal { " (proposal)" } else { "" },
        );
        rows
    });
    page.push(Block::Heading(3, "Real libraries".into()));
    page.push(Block::Table(
        strings(["library", "verdict", "seen"]),
        rows.collect(),
    ));
}

fn expectations(page: &mut Document, answer: &Answer) {
    let shown = answer.expectations.iter().filter(|expectation| {
        answer.expectations.len() <= RANKS_ONE_BY_ONE || expectation.standing != "holds"
    });
    let rows = shown.flat_map(|expectation| {
        let standing = if expectation.standing == "fails" {
            "FAILS".into()
        } else {
            expectation.standing.replace('-', " ")
        };
        let because = expectation
            .because
            .iter()
            .map(|why| vec![String::new(), String::new(), format!("but {why}")]);
        std::iter::once(vec![
            expectation.line.to_string(),
            standing,
            expectation.text.clone(),
        ])
        .chain(because)
    });
    let rows: Vec<_> = rows.collect();
    let holding = answer
        .expectations
        .iter()
        .filter(|expectation| expectation.standing == "holds")
        .count();
    page.push(Block::Heading(
        3,
        format!(
            "Expectations: {holding} of {} hold",
            answer.expectations.len()
        ),
    ));
    page.0.extend(
        (!rows.is_empty()).then(|| Block::Table(strings(["line", "", "expectation"]), rows)),
    );
}

fn excerpt(breach: &Breach) -> Block {
    let lines: Vec<_> = breach.excerpt.lines().skip(1).collect();
    Block::Listing(lines.join("\n"))
}

/// What shows an answer that has no witness: the calls at fault, or else the last results.
pub(super) fn evidence(answer: &Answer) -> Option<Block> {
    const LAST: usize = 4;
    if let Some(breach) = &answer.violation {
        let place = |it: &Place| {
            let call = it.call.as_deref().unwrap_or("a statement that is no call");
            format!("rank {}, line {}: {}", it.rank, it.line, shorten(call))
        };
        let places: Vec<_> = breach.places.iter().map(place).collect();
        return Some(Block::Listing(places.join("\n")));
    }
    let (head, mut rows) = match answer.outcomes.len() {
        0 => (
            &["after", "ranks", "values"][..],
            result_rows(&answer.results, false),
        ),
        _ => (
            &["outcome", "after", "ranks", "values"][..],
            outcome_rows(&answer.outcomes),
        ),
    };
    if answer.outcomes.is_empty() {
        let starts = |row: &Vec<String>| !row[0].is_empty();
        let from = rows.len().saturating_sub(LAST);
        let first = rows.iter().skip(from).position(starts).map(|it| from + it);
        rows.drain(..first.or(rows.iter().rposition(starts))?);
    }
    let head = head.iter().map(|it| it.to_string()).collect();
    Some(Block::Table(head, abridge(rows, LAST, 1)))
}

/// Says what `a@0` is, if the answer writes calls so.
fn notation(answer: &Answer) -> Option<Block> {
    let examples = answer.synchronization.iter().flat_map(|it| &it.examples);
    let calls = answer.questions.iter().chain(examples).map(|it| &it.call);
    let (call, label) = calls
        .filter_map(|it| Some((it, it.label.as_ref()?)))
        .next()?;
    let (name, round) = match label.trim_end_matches(']').split_once('[') {
        Some((name, round)) => (name, format!(", in round {round} (from 0)")),
        None => (&**label, String::new()),
    };
    Some(Block::Paragraph(format!(
        "Below, {} is the call that the scenario labels \"{name}\", at rank {}{round}.",
        call.at_rank(),
        call.rank
    )))
}

/// Everything but the heading and the rules. What `assumptions` say follows the answer.
pub(crate) fn body(page: &mut Document, answer: &Answer, assumptions: &[String]) {
    page.push(Block::Lead(answer.lead().into()));
    page.0
        .extend(assumptions.iter().cloned().map(Block::Paragraph));
    // Beside an answer to a question, a bare "Correct." would read as "yes".
    let is_answered = answer
        .headline
        .as_ref()
        .is_some_and(|it| it.answer.is_some());
    if answer.lead() != answer.summary && !is_answered {
        page.push(Block::Paragraph(answer.summary.clone()));
    }
    page.0.extend(answer.violation.iter().map(excerpt));
    page.0.extend(notation(answer));
    for cycle in answer.deadlock.iter() {
        deadlock(page, cycle);
    }
    results(page, answer);
    for found in answer.races.iter() {
        race(page, found);
    }
    for found in answer.synchronization.iter() {
        operation(page, found, &answer.questions);
    }
    if !answer.questions.is_empty() {
        page.push(Block::Heading(3, "Why".into()));
        reasons(page, answer.questions.iter());
    }
    if !answer.other_readings.is_empty() {
        page.push(Block::Heading(3, "Under other readings".into()));
        let line = |other: &super::OtherReading| {
            format!(
                "{}{}: {}.",
                other.reading,
                if other.proposal { " (a proposal)" } else { "" },
                other.changes.join("; ")
            )
        };
        page.push(Block::List(
            answer.other_readings.iter().map(line).collect(),
        ));
    }
    if !answer.libraries.is_empty() {
        libraries(page, answer);
    }
    if !answer.expectations.is_empty() {
        expectations(page, answer);
    }
}

/// The rules of several answers, each once, in the order of the standard.
pub(crate) fn rules(answers: &[Answer]) -> Option<Block> {
    let is_cited = |id: &str| {
        let deciding = answers.iter().filter_map(|it| it.headline.as_ref()?.rule);
        let listed = answers
            .iter()
            .flat_map(|it| &it.rules)
            .map(|it| &*it.rule.id);
        deciding.chain(listed).any(|it| it == id)
    };
    let all = mpiref_spec_model::rules::all().iter();
    let rules: Vec<_> = all
        .filter(|it| is_cited(it.id))
        .map(|it| cite(it))
        .collect();
    let list = (!rules.is_empty()).then(|| Document(vec![Block::Rules(rules)]))?;
    Some(Block::Part("rules".into(), "Rules".into(), list))
}
