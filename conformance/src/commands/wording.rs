//! What `ask` and `compare` share: naming readings, and the format of the output.

use crate::output;
use anyhow::{Context, Result, bail};
use mpiref_reports::document::Document;
use mpiref_spec_model::readings::{self, Readings};
use mpiref_spec_model::{Reading, Rule, rules};
use serde_json::{Value, json};

pub(super) fn droppable(id: &str) -> Result<&'static Rule> {
    rules::named(id)
        .filter(|rule| rule.if_dropped.is_some())
        .with_context(|| {
            let ids: Vec<_> = rules::all()
                .iter()
                .filter(|rule| rule.if_dropped.is_some())
                .map(|rule| rule.id)
                .collect();
            format!(
                "the model can say what follows without these rules: {}",
                ids.join(", ")
            )
        })
}

#[derive(Clone, Copy, Default, PartialEq, clap::ValueEnum)]
pub(super) enum Format {
    #[default]
    Text,
    Markdown,
    Html,
    Svg,
}

impl Format {
    pub(super) fn print(self, document: &Document) -> Result<()> {
        output::print(match self {
            Format::Text => document.text(),
            Format::Markdown => document.markdown(),
            Format::Html => document.html(),
            Format::Svg => document.svg().context(
                "there is no witness to draw: the answer has no early return, deadlock or race",
            )?,
        })
    }
}

pub(super) fn reading(name: &str) -> Result<&'static Reading> {
    let names = || {
        readings::all()
            .iter()
            .map(|reading| reading.name)
            .collect::<Vec<_>>()
            .join(", ")
    };
    readings::named(name).with_context(|| format!("choose from {}", names()))
}

pub(super) fn select(chosen: &[&'static Reading]) -> Result<Readings> {
    for (index, first) in chosen.iter().enumerate() {
        if let Some(second) = chosen[index..]
            .iter()
            .find(|second| second.point == first.point && second.name != first.name)
        {
            bail!(
                "{} and {} exclude each other: both are about {}",
                first.name,
                second.name,
                first.point
            );
        }
    }
    Ok(chosen
        .iter()
        .fold(Readings::default(), |readings, reading| {
            readings.with(reading)
        }))
}

pub(super) fn kind(reading: &Reading) -> &'static str {
    if reading.proposal {
        "proposal"
    } else if reading.is_default() {
        "default reading"
    } else {
        "reading"
    }
}

pub(super) fn entry(reading: &Reading) -> Value {
    json!({
        "name": reading.name, "point": reading.point, "default": reading.is_default(), "proposal": reading.proposal,
        "section": reading.section, "thread": reading.thread, "text": reading.text,
    })
}
