//! The little of C that a reproducer needs, as a tree. Text is made of it once, at the very end.

mod by_rank;
mod expr;
mod layout;
mod names;
mod sharing;
mod statement;
mod sum;

pub(crate) use by_rank::{Body, Condition, choice, formulas, grouped};
pub(crate) use expr::{Expr, Helper, Token, c, call, list, string};
pub(crate) use layout::{comment, paragraph, text_at, text_of};
pub(crate) use names::Names;
pub(crate) use sharing::{Axis, outline};
pub(crate) use statement::{Code, Statement, invoke, tokens};
pub(crate) use sum::Sum;
