//! A text for people, written once and printed for a terminal, as Markdown or as HTML.

mod html;
mod markdown;
mod terminal;
mod timeline;

pub use timeline::{Event, Phase, Timeline};

use crate::result::RuleRef;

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
    Rules(Vec<RuleRef>),
    /// Names with their addresses.
    Links(Vec<(String, String)>),
    Timeline(Timeline),
}

impl Document {
    pub fn push(&mut self, block: Block) {
        self.0.push(block);
    }

    /// All of its timelines as one picture, if it has any.
    pub fn svg(&self) -> Option<String> {
        let timelines = self.0.iter().filter_map(|block| {
            if let Block::Timeline(timeline) = block {
                Some(timeline)
            } else {
                None
            }
        });
        timeline::svg(&timelines.collect::<Vec<_>>())
    }
}
