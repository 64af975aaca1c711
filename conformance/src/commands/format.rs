//! The formats in which `ask`, `compare` and `standard` print.

use crate::output;
use anyhow::{Context, Result};
use mpiref_reports::document::Document;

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
