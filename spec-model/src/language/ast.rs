//! A scenario as a tree.

use crate::procedures::Procedure;
use crate::program::{Arg, Site};
use crate::standard::constants::Named;
use crate::standard::readings::Reading;
use crate::standard::rules::Rule;
use crate::sync::Wait;

/// Bytes of the text.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Span {
    pub start: u32,
    pub end: u32,
}

impl Span {
    pub fn range(self) -> std::ops::Range<usize> {
        self.start as usize..self.end as usize
    }

    pub fn to(self, last: Span) -> Span {
        Span {
            end: last.end,
            ..self
        }
    }
}

/// An index into [`Ast::names`].
pub(crate) type Name = u32;
pub(crate) const RANK: Name = 0;
pub(crate) const SIZE: Name = 1;

#[derive(Debug, Default)]
pub(crate) struct Ast {
    pub sizes: Vec<u32>,
    pub body: Vec<Statement>,
    pub names: Vec<String>,
    pub sites: Vec<Site>,
    /// The call of each site.
    pub calls: Vec<Span>,
    pub expectations: Vec<Expectation>,
}

#[derive(Debug)]
pub(crate) struct Statement {
    pub span: Span,
    pub line: u32,
    pub action: Action,
}

#[derive(Debug)]
pub(crate) enum Action {
    Declare {
        element: Expr,
        name: Name,
        len: Option<Expr>,
        value: Option<Expr>,
    },
    Assign(Target, Expr),
    Call(CallStatement),
    File {
        name: Expr,
        value: Expr,
    },
    /// Each arm with its condition; the last may have none.
    If(Vec<(Option<Expr>, Vec<Statement>)>),
    For(Box<Range>, Vec<Statement>),
    While(Expr, Vec<Statement>),
    /// An index into [`Ast::expectations`].
    Expect(usize),
}

#[derive(Debug)]
pub(crate) struct CallStatement {
    pub site: u32,
    pub targets: Vec<Target>,
    pub procedure: &'static Procedure,
    pub args: Vec<Expr>,
    /// It is a poll, and is not repeated.
    pub polls_once: bool,
}

#[derive(Debug)]
pub(crate) struct Target {
    pub span: Span,
    pub name: Name,
    pub index: Option<Expr>,
}

#[derive(Debug)]
pub(crate) struct Range {
    pub name: Name,
    pub from: Expr,
    pub to: Expr,
}

#[derive(Debug)]
pub(crate) struct Expr {
    pub span: Span,
    pub term: Term,
}

#[derive(Debug)]
pub(crate) enum Term {
    Int(i128),
    Float(f64),
    Text(std::sync::Arc<str>),
    Constant(Constant),
    Name(Name),
    List(Vec<Expr>),
    Comprehension(Box<Expr>, Box<Range>),
    Info(Vec<(Expr, Expr)>),
    Unary(&'static str, Box<Expr>),
    /// Operators of one precedence, from left to right.
    Chain(Box<Expr>, Vec<(&'static str, Expr)>),
    Conditional(Box<[Expr; 3]>),
    Index(Box<[Expr; 2]>),
    Field(Box<Expr>, Field),
    Function(Function, Vec<Expr>),
}

#[derive(Clone, Debug)]
pub(crate) enum Constant {
    /// A code of `constants`.
    Code(i64),
    /// `MPI_SUCCESS`, which is 0.
    Success,
    Handle(Named),
    /// Such as `NULL` and `MPI_IN_PLACE`.
    Special(Arg),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Field {
    Source,
    Tag,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Function {
    Min,
    Max,
    Sum,
    Len,
    File,
}

#[derive(Debug)]
pub(crate) struct Expectation {
    pub span: Span,
    pub line: u32,
    pub claim: Claim,
    pub under: Option<&'static Reading>,
    /// The answer to the scenario's question if it holds, and the rule that decides it.
    pub means: Option<String>,
    pub by: Option<&'static Rule>,
    /// It speaks of a file, and so of the end of the program.
    pub at_end: bool,
}

#[derive(Debug)]
pub(crate) enum Claim {
    Holds(Expr),
    OneOf(Expr, Expr),
    Unspecified(Expr),
    Waits(Reference, Wait, Reference),
    Fails(Reference, Option<&'static str>),
    Erroneous(Option<&'static Rule>),
    MayDeadlock,
}

/// `label[round]@rank`.
#[derive(Debug)]
pub(crate) struct Reference {
    pub span: Span,
    pub label: String,
    pub round: Option<Expr>,
    pub rank: Option<Expr>,
}
