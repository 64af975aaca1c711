//! Expressions and declarations, as lists of tokens.

use super::by_rank::formula_or_choice;
use super::sum::Sum;

/// A function, macro or variable that a reproducer defines only if it uses it.
#[derive(Debug)]
pub(crate) struct Helper {
    pub name: &'static str,
    pub definition: &'static str,
    /// The helpers that the definition uses.
    pub needs: &'static [&'static Helper],
    /// Beyond those that every reproducer includes.
    pub headers: &'static [&'static str],
    /// A statement that `main` has to run before the scenario.
    pub set_up: Option<&'static str>,
    /// One that it has to run after it.
    pub clean_up: Option<&'static str>,
}

impl Helper {
    pub(crate) const fn new(
        name: &'static str,
        needs: &'static [&'static Helper],
        definition: &'static str,
    ) -> Helper {
        Helper {
            name,
            definition,
            needs,
            headers: &[],
            set_up: None,
            clean_up: None,
        }
    }
}

impl PartialEq for Helper {
    fn eq(&self, other: &Helper) -> bool {
        self.name == other.name
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Token {
    /// A small integer. If ranks differ in it, a sum such as `2 * rank + 1` may take its place.
    Int(i64),
    Sum(Sum),
    /// A value for each of some ranks, out of `size`. It may be printed as a conditional.
    ByRank {
        values: Vec<(u32, Expr)>,
        size: u32,
    },
    Text(String),
    /// A comma, after which a long line may break.
    Comma,
    Helper(&'static Helper),
    /// A use of a buffer's variable.
    Buffer(String),
}

impl Token {
    pub(super) fn text(&self) -> String {
        match self {
            Token::Int(value) => value.to_string(),
            Token::Sum(sum) => sum.to_string(),
            Token::ByRank { values, size } => formula_or_choice(values, *size).text(),
            Token::Text(text) | Token::Buffer(text) => text.clone(),
            Token::Comma => ", ".into(),
            Token::Helper(helper) => helper.name.into(),
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Expr(pub(super) Vec<Token>);

/// Integers below this fit an `int` with room to spare, so formulas cannot overflow.
pub(super) const SMALL: i64 = 1 << 30;

impl Expr {
    pub(crate) fn int(value: impl Into<i128>) -> Expr {
        let value = value.into();
        if value.abs() < SMALL.into() {
            Token::Int(value as i64).into()
        } else if value > i64::MAX.into() {
            format!("{value}u").into()
        } else if value == i64::MIN.into() {
            "INT64_MIN".into()
        } else {
            value.to_string().into()
        }
    }

    /// Each rank's own value. What that is in C is decided only when it is printed, so that
    /// rounds of a loop can be compared rank by rank.
    pub(crate) fn by_rank(values: Vec<(u32, Expr)>, size: u32) -> Expr {
        Token::ByRank { values, size }.into()
    }

    pub(crate) fn as_int(&self) -> Option<i64> {
        match self.0[..] {
            [Token::Int(value)] => Some(value),
            _ => None,
        }
    }

    /// The same, for a place where a sum would need parentheses or is not allowed.
    pub(crate) fn fixed(mut self) -> Expr {
        for token in &mut self.0 {
            if let Token::Int(value) = token {
                *token = Token::Text(value.to_string());
            }
        }
        self
    }

    pub(crate) fn append(&mut self, more: impl Into<Expr>) {
        self.0.extend(more.into().0);
    }

    /// On one line.
    pub(crate) fn text(&self) -> String {
        self.0.iter().map(Token::text).collect()
    }

    /// The columns that it takes on one line.
    pub(crate) fn width(&self) -> usize {
        self.text().len()
    }
}

impl From<Sum> for Expr {
    fn from(sum: Sum) -> Expr {
        if sum.terms.is_empty() {
            Expr::int(sum.constant)
        } else {
            Token::Sum(sum).into()
        }
    }
}

impl From<Token> for Expr {
    fn from(token: Token) -> Expr {
        Expr(vec![token])
    }
}

impl From<String> for Expr {
    fn from(text: String) -> Expr {
        Token::Text(text).into()
    }
}

impl From<&str> for Expr {
    fn from(text: &str) -> Expr {
        text.to_string().into()
    }
}

impl From<&String> for Expr {
    fn from(text: &String) -> Expr {
        text.clone().into()
    }
}

impl From<&Expr> for Expr {
    fn from(expr: &Expr) -> Expr {
        expr.clone()
    }
}

impl From<&'static Helper> for Expr {
    fn from(helper: &'static Helper) -> Expr {
        Token::Helper(helper).into()
    }
}

/// Joins texts, helpers and expressions into one expression.
macro_rules! c {
    ($($piece:expr),+ $(,)?) => {{
        let mut expr = $crate::syntax::Expr::default();
        $(expr.append($piece);)+
        expr
    }};
}
pub(crate) use c;

/// `a, b, c`.
pub(crate) fn list(items: impl IntoIterator<Item = Expr>) -> Expr {
    let mut all = Expr::default();
    for (i, item) in items.into_iter().enumerate() {
        if i > 0 {
            all.append(Token::Comma);
        }
        all.append(item);
    }
    all
}

/// `function(a, b, c)`.
pub(crate) fn call(function: impl Into<Expr>, args: impl IntoIterator<Item = Expr>) -> Expr {
    c![function, "(", list(args), ")"]
}

/// A string literal. Everything that could end it or form a trigraph is escaped in octal.
pub(crate) fn string(text: &str) -> Expr {
    let escape = |byte: u8| match byte {
        b'"' | b'\\' | b'?' | ..b' ' | 127.. => format!("\\{byte:03o}"),
        _ => char::from(byte).into(),
    };
    format!("\"{}\"", text.bytes().map(escape).collect::<String>()).into()
}
