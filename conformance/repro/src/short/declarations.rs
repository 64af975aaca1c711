//! The variables at the top of `main`.

use crate::syntax::{Code, Expr, Statement, c, list};
use std::collections::HashMap;

/// Variables of one type share a line up to this many columns.
const WIDTH: usize = 88;

#[derive(Default)]
pub(super) struct Declarations {
    /// Each line's type, and what follows that for each of its variables.
    lines: Vec<(String, Vec<Expr>)>,
    /// The variables that several calls may use, by what they are for.
    pub shared: HashMap<String, String>,
}

impl Declarations {
    pub(super) fn add(&mut self, ty: &str, declarator: Expr) {
        let (ty, declarator) = match ty.strip_suffix(" *") {
            Some(base) => (base, c!["*", declarator]),
            None => (ty, declarator),
        };
        let has_room = |(other, declarators): &&mut (String, Vec<Expr>)| {
            let taken: usize = declarators.iter().map(|it| it.width() + ", ".len()).sum();
            other == ty && ty.len() + taken + declarator.width() <= WIDTH
        };
        match self.lines.iter_mut().find(has_room) {
            Some((_, declarators)) => declarators.push(declarator),
            None => self.lines.push((ty.into(), vec![declarator])),
        }
    }

    pub(super) fn statements(&self) -> Code {
        let line = |(ty, declarators): &(String, Vec<Expr>)| {
            Statement::Simple(c![ty, " ", list(declarators.clone())])
        };
        self.lines.iter().map(line).collect()
    }
}
