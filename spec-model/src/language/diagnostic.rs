//! Messages that point into a scenario's text.

use super::{Scenario, Span};
use crate::machine::Place;
use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use std::fmt;
use winnow::error::ParserError;
use winnow::stream::Stream;

/// A scenario that is malformed or past a limit. It prints with file, line, column and source.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct InputError(String);

impl InputError {
    pub(crate) fn general(name: &str, message: &str) -> InputError {
        InputError(format!("error: {name}: {message}"))
    }
}

impl fmt::Display for InputError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for InputError {}

#[derive(Debug, Default)]
pub(crate) struct Fault {
    span: Span,
    message: String,
    help: Option<String>,
}

impl Fault {
    pub fn new(span: Span, message: impl Into<String>) -> Fault {
        Fault {
            span,
            message: message.into(),
            help: None,
        }
    }

    pub fn help(self, help: impl Into<Option<String>>) -> Fault {
        Fault {
            help: help.into(),
            ..self
        }
    }

    pub fn render(&self, name: &str, text: &str) -> InputError {
        let snippet = Snippet::source(text)
            .path(name)
            .annotation(AnnotationKind::Primary.span(self.span.range()));
        let group = Level::ERROR
            .primary_title(&self.message)
            .element(snippet)
            .elements(self.help.iter().map(|help| Level::HELP.message(help)));
        InputError(Renderer::plain().render(&[group]))
    }
}

/// A parser that does not match; whoever asked for it says what was expected.
impl<I: Stream> ParserError<I> for Fault {
    type Inner = Self;

    fn from_input(_: &I) -> Self {
        Fault::default()
    }

    fn into_inner(self) -> Result<Self, Self> {
        Ok(self)
    }
}

pub(super) fn excerpt(scenario: &Scenario, heading: &str, remarks: &[(Place, String)]) -> String {
    let lines: Vec<&str> = scenario.text.split_inclusive('\n').collect();
    let annotations = remarks
        .iter()
        .enumerate()
        .filter_map(|(index, (place, remark))| {
            let (line, before) = lines.get(..place.line as usize)?.split_last()?;
            let start = before.iter().map(|line| line.len()).sum::<usize>() + line.len()
                - line.trim_start().len();
            let kind = if index == 0 {
                AnnotationKind::Primary
            } else {
                AnnotationKind::Context
            };
            Some(kind.span(start..start + line.trim().len()).label(remark))
        });
    let snippet = Snippet::source(&scenario.text)
        .path(&scenario.name)
        .annotations(annotations);
    Renderer::plain().render(&[
        Group::with_title(Level::ERROR.no_name().primary_title(heading)).element(snippet),
    ])
}
