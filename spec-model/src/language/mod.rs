//! The scenario language: from text to statements, and from statements to calls.

mod arguments;
mod ast;
mod buffers;
mod claims;
mod columns;
mod diagnostic;
mod evaluate;
pub(crate) mod expectations;
mod expressions;
mod habits;
mod interpreter;
mod lexer;
mod names;
mod operators;
mod parser;
mod value;

pub(crate) use ast::{Ast, Claim, Span};
pub(crate) use diagnostic::Fault;
pub use diagnostic::InputError;
pub(crate) use interpreter::Interpreter;

use crate::machine::Place;
use crate::settings::limits;

/// A scenario that has been read.
#[derive(Debug)]
pub struct Scenario {
    /// What messages call it: a path, or the id of a built-in scenario.
    pub name: String,
    /// Without a byte order mark, and with plain line ends.
    pub text: String,
    /// The first comment line, or else the name.
    pub title: String,
    /// The numbers of ranks that it is meant for.
    pub sizes: Vec<u32>,
    pub(crate) ast: Ast,
}

impl Scenario {
    pub fn parse(name: &str, text: &str) -> Result<Scenario, InputError> {
        if text.len() > limits::TEXT {
            return Err(InputError::general(
                name,
                &format!("a scenario can have at most {} MiB", limits::TEXT >> 20),
            ));
        }
        let mut text = text.strip_prefix('\u{feff}').unwrap_or(text).to_owned();
        if text.contains('\r') {
            text = text.replace("\r\n", "\n").replace('\r', "\n");
        }
        let ast = lexer::tokens(&text)
            .and_then(|tokens| parser::parse(&text, &tokens))
            .map_err(|fault| fault.render(name, &text))?;
        let comment = text
            .lines()
            .map(str::trim)
            .find_map(|line| line.strip_prefix('#').or(line.strip_prefix("//")));
        let title = comment
            .map(str::trim)
            .filter(|title| !title.is_empty())
            .unwrap_or(name)
            .into();
        Ok(Scenario {
            name: name.into(),
            title,
            sizes: ast.sizes.clone(),
            ast,
            text,
        })
    }

    /// The lines of some statements, each with a remark, under a heading.
    pub fn excerpt(&self, heading: &str, remarks: &[(Place, String)]) -> String {
        diagnostic::excerpt(self, heading, remarks)
    }
}
