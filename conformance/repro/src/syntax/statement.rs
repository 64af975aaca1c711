//! Statements.

use super::expr::{Expr, Token, c, call};

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Statement {
    /// An expression or a declaration, without its semicolon.
    Simple(Expr),
    /// An `if`, a `for`, or a macro that stands for one.
    Block {
        head: Expr,
        body: Code,
    },
    /// `do body; while (condition);`
    DoWhile {
        body: Expr,
        condition: Expr,
    },
    Function {
        head: Expr,
        body: Code,
    },
    /// A comment of our own. It must not hold a user's text.
    Note(String),
    /// An empty line between paragraphs.
    Gap,
}

pub(crate) type Code = Vec<Statement>;

impl Statement {
    pub(crate) fn when(condition: Expr, body: Code) -> Statement {
        Statement::Block {
            head: c!["if (", condition, ")"],
            body,
        }
    }
}

/// The statement `function(a, b, c);`.
pub(crate) fn invoke(function: impl Into<Expr>, args: impl IntoIterator<Item = Expr>) -> Statement {
    Statement::Simple(call(function, args))
}

/// Every token of some statements, in order.
pub(crate) fn tokens(code: &[Statement]) -> Vec<&Token> {
    let mut all = Vec::new();
    for statement in code {
        match statement {
            Statement::Simple(expr) => all.extend(&expr.0),
            Statement::Block { head, body } | Statement::Function { head, body } => {
                all.extend(&head.0);
                all.extend(tokens(body));
            }
            Statement::DoWhile { body, condition } => all.extend(body.0.iter().chain(&condition.0)),
            Statement::Note(_) | Statement::Gap => {}
        }
    }
    all
}
