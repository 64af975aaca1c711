//! A text for people, written once and printed for a terminal, as Markdown or as HTML.

mod html;
mod markdown;
mod terminal;
mod timeline;

pub use timeline::{Event, Phase, Timeline};

use crate::result::RuleRef;
use serde::Serialize;

/// Blocks in reading order.
#[derive(Debug, Clone, Default)]
pub struct Document(pub Vec<Block>);

/// All text in a block stays text, in every format.
#[derive(Debug, Clone)]
pub enum Block {
    /// With its depth, from 1.
    Heading(u8, String),
    Paragraph(String),
    /// The sentence that matters most.
    Lead(String),
    List(Vec<String>),
    /// The headings and the rows. Cells are set as code.
    Table(Vec<String>, Vec<Vec<String>>),
    /// Lines that keep their layout.
    Listing(String),
    /// A listing that starts out closed, under its name.
    Folded(String, String),
    /// A part with its anchor and its title. Markdown folds it away.
    Part(String, String, Document),
    /// A list whose items lead to the parts with these anchors.
    Contents(Vec<(String, String)>),
    Rules(Vec<Cited>),
    /// Names with their addresses.
    Links(Vec<(String, String)>),
    Timeline(Timeline),
}

/// A rule, with the standard's own sentences if the user has a copy.
#[derive(Debug, Clone, Serialize)]
pub struct Cited {
    #[serde(flatten)]
    pub rule: RuleRef,
    pub quotes: Vec<Quote>,
}

#[derive(Debug, Clone, Serialize)]
pub struct Quote {
    /// Such as `MPI 5.0 §6.5`.
    pub section: String,
    pub text: String,
    pub link: Option<String>,
}

/// What marks a rule's sentence as not being the standard's.
const OURS: &str = "in mpiref's words";

impl Document {
    /// Its blocks, with those of its parts.
    fn blocks(&self) -> Vec<&Block> {
        let mut all = Vec::new();
        for block in &self.0 {
            all.push(block);
            if let Block::Part(_, _, inner) = block {
                all.extend(inner.blocks());
            }
        }
        all
    }

    pub fn push(&mut self, block: Block) {
        self.0.push(block);
    }

    /// All of its timelines as one picture, if it has any.
    pub fn svg(&self) -> Option<String> {
        let timelines = self.blocks().into_iter().filter_map(|block| {
            if let Block::Timeline(timeline) = block {
                Some(timeline)
            } else {
                None
            }
        });
        timeline::svg(&timelines.collect::<Vec<_>>())
    }
}
