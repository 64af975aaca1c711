//! The book of questions: its list, and its page with the model's answers.

use crate::answer::Answer;
use crate::commands::format::Format;
use crate::{output, wording};
use anyhow::Result;
use mpiref_reports::document::{Block, Document};
use mpiref_scenarios::{Question, questions};
use mpiref_spec_model::edition::Edition;
use mpiref_spec_model::{Scenario, Settings, readings};
use serde_json::{Value, json};

pub(super) fn entry(question: &Question) -> Value {
    let scenarios: Vec<_> = question.scenarios.iter().map(|entry| &entry.id).collect();
    json!({
        "name": question.name, "title": question.title, "topic": question.topic,
        "sections": question.sections, "threads": question.threads, "scenarios": scenarios,
    })
}

/// Where the standard and the Forum speak of a question.
pub(super) fn sources(page: &mut Document, question: &Question) {
    page.push(Block::Paragraph(format!(
        "MPI {}, §{}.",
        Edition::LATEST,
        question.sections.join(", §")
    )));
    let thread = |number: &u32| {
        (
            format!("Forum issue {number}"),
            format!("https://github.com/mpi-forum/mpi-issues/issues/{number}"),
        )
    };
    page.0.extend(
        (!question.threads.is_empty())
            .then(|| Block::Links(question.threads.iter().map(thread).collect())),
    );
}

/// Adds the nearest question to the error for a name that is nothing.
pub(super) fn suggest(wanted: &str, error: anyhow::Error) -> anyhow::Error {
    if std::path::Path::new(wanted).exists() || wanted.ends_with(".mpi") {
        return error;
    }
    let nearest = questions()
        .into_iter()
        .map(|question| (strsim::levenshtein(wanted, question.name), question.name))
        .min();
    let hint = nearest
        .filter(|(distance, _)| *distance <= 3)
        .map_or(String::new(), |(_, name)| {
            format!(" (the nearest is `{name}`)")
        });
    anyhow::anyhow!("{error}, nor a question; `mpiref ask` lists those{hint}")
}

fn list(book: &[Question]) -> Document {
    let mut page = Document::default();
    for topic in book.chunk_by(|a, b| a.topic == b.topic) {
        page.push(Block::Heading(3, topic[0].topic.into()));
        page.push(Block::Table(
            vec![String::new(); 2],
            topic
                .iter()
                .map(|question| vec![question.name.into(), question.title.into()])
                .collect(),
        ));
    }
    page.push(Block::Paragraph("`mpiref ask NAME` answers one. `mpiref compare` lists the readings that `--reading` takes.".into()));
    page
}

fn with_answers(book: &[Question]) -> Result<Document> {
    let mut page = Document(vec![
        Block::Heading(1, "The book of questions".into()),
        Block::Paragraph("The model computed every answer here from the scenarios, and checked each statement listed under it. The command \"mpiref ask --format markdown\" writes this page.".into()),
    ]);
    for topic in book.chunk_by(|a, b| a.topic == b.topic) {
        page.push(Block::Heading(2, topic[0].topic.into()));
        for question in topic {
            page.0.extend([
                Block::Heading(3, question.title.into()),
                Block::Listing(format!("mpiref ask {}", question.name)),
            ]);
            sources(&mut page, question);
            for entry in &question.scenarios {
                let scenario = Scenario::parse(&entry.id, &entry.text)?;
                let answer = Answer::new(
                    &scenario,
                    scenario.sizes.iter().copied().max().unwrap_or(1),
                    &Settings::default(),
                )?;
                page.push(Block::Lead(answer.title.clone()));
                page.push(Block::Paragraph(answer.lead().into()));
                let holding = answer
                    .expectations
                    .iter()
                    .filter(|expectation| expectation.standing == "holds");
                let statements: Vec<_> = holding
                    .map(|expectation| expectation.text.trim_start_matches("expect "))
                    .collect();
                page.push(Block::Listing(statements.join("\n")));
            }
        }
    }
    Ok(page)
}

pub(super) fn print(format: Format, json: bool) -> Result<()> {
    let book = questions();
    match format {
        _ if json => {
            let readings: Vec<_> = readings::all()
                .iter()
                .map(|reading| wording::entry(reading))
                .collect();
            output::print_json(
                &json!({ "questions": book.iter().map(entry).collect::<Vec<_>>(), "readings": readings }),
            )
        }
        Format::Text => format.print(&list(&book)),
        _ => format.print(&with_answers(&book)?),
    }
}
