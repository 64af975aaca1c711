//! The one `if` and `printf` of a short program.

use super::Writer;
use super::loops::Piece;
use crate::syntax::{Code, Condition, Expr, Statement, c, call, formulas, invoke, string};
use mpiref_spec_model::platform::{Basic, Class, Platform};

/// What a short program prints if its check fails, among other things.
pub const COMPLAINT: &str = ", expected ";
/// The statement that follows that.
pub(super) const VERDICT: &str = "wrong = 1";
/// With more allowed values than this, a check would be no plain one.
const MOST_VALUES: usize = 4;

#[derive(Clone, PartialEq)]
pub(super) struct Check {
    /// What gives the subject its value.
    pub before: Code,
    /// What the complaint calls the subject. It is made of our own words and of variables.
    pub label: String,
    pub subject: Expr,
    pub conversion: Conversion,
    pub wanted: Wanted,
}

/// How `printf` gets a value.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Conversion {
    pub cast: &'static str,
    pub format: &'static str,
}

#[derive(Clone, PartialEq)]
pub(super) enum Wanted {
    OneOf(Vec<Expr>),
    Within(Expr, Expr),
    Nonzero,
    Text(String),
    /// A predefined handle, which cannot be printed.
    Handle(&'static str),
}

impl Wanted {
    /// `None` if there are too many, or if the value that was seen is among them. That is wrong
    /// only together with others.
    pub(super) fn one_of(all: impl IntoIterator<Item = Expr>, seen: &str) -> Option<Wanted> {
        let mut values = Vec::new();
        for value in all {
            if !values.contains(&value) {
                values.push(value);
            }
        }
        let is_seen = |value: &Expr| spells(value, seen);
        let is_telling = values.len() == 1 || !values.iter().any(is_seen);
        ((1..=MOST_VALUES).contains(&values.len()) && is_telling).then_some(Wanted::OneOf(values))
    }
}

/// Whether a report's text means a literal's value.
pub(super) fn spells(literal: &Expr, text: &str) -> bool {
    let literal = literal.text();
    let number = |text: &str| text.trim_end_matches(['f', 'u']).parse::<f64>().ok();
    literal == text || number(text).is_some_and(|value| number(&literal) == Some(value))
}

impl Conversion {
    pub(super) const fn plain(format: &'static str) -> Conversion {
        Conversion { cast: "", format }
    }

    pub(super) fn of(basic: Basic, platform: &Platform) -> Conversion {
        let (cast, format) = match (basic.class(), platform.size(basic)) {
            _ if basic == Basic::LongDouble => ("", "%Lg"),
            (Class::Float, 4) => ("", "%.9g"),
            (Class::Float, _) => ("", "%.17g"),
            (_, ..4) => ("", "%d"),
            (_, 4) if basic.is_signed() => ("", "%d"),
            (_, 4) => ("", "%u"),
            _ if basic.is_signed() => ("(long long)", "%lld"),
            _ => ("(unsigned long long)", "%llu"),
        };
        Conversion { cast, format }
    }
}

impl Check {
    pub(super) fn of_int(label: &str, subject: Expr, wanted: Wanted) -> Check {
        Check {
            before: Code::new(),
            label: label.into(),
            subject,
            conversion: Conversion::plain("%d"),
            wanted,
        }
    }

    /// One for all ranks, if theirs differ at most in values that have a formula.
    pub(super) fn shared(own: &[(u32, Check)]) -> Option<Check> {
        let (_, first) = own.first()?;
        let row = |(rank, check): &(u32, Check)| match &check.wanted {
            Wanted::OneOf(values) if check.subject == first.subject && check.before.is_empty() => {
                Some((*rank, values.clone()))
            }
            _ => None,
        };
        let rows: Vec<_> = own.iter().map(row).collect::<Option<_>>()?;
        Some(Check {
            wanted: Wanted::OneOf(formulas(&rows)?),
            ..first.clone()
        })
    }

    /// The condition under which the library is wrong.
    fn fails(&self) -> Expr {
        let it = &self.subject;
        match &self.wanted {
            Wanted::OneOf(values) => {
                let mut all = c![it, " != ", &values[0]];
                for value in &values[1..] {
                    all.append(c![" && ", it, " != ", value]);
                }
                all
            }
            Wanted::Within(low, high) => c!["!(", it, " >= ", low, " && ", it, " <= ", high, ")"],
            Wanted::Nonzero => c![it, " == 0"],
            Wanted::Text(text) => c![call("strcmp", [it.clone(), string(text)]), " != 0"],
            Wanted::Handle(name) => c![it, " != ", *name],
        }
    }

    /// The format of the complaint, and its arguments.
    fn complaint(&self, numbers: Numbers) -> (String, Vec<Expr>) {
        let label = &self.label;
        let Conversion { cast, format } = self.conversion;
        let mut args = vec![c![cast, &self.subject]];
        let expected = match &self.wanted {
            Wanted::OneOf(values) => {
                let each = values.iter().map(|it| shown(it, numbers, &mut args));
                each.collect::<Vec<_>>().join(" or ")
            }
            Wanted::Within(low, high) => format!("{} to {}", low.text(), high.text()),
            Wanted::Nonzero => "another value".into(),
            Wanted::Text(text) => {
                args.push(string(text));
                format.to_string()
            }
            Wanted::Handle(name) => {
                return (
                    format!("{label} is another handle{COMPLAINT}{name}"),
                    vec![],
                );
            }
        };
        (format!("{label} is {format}{COMPLAINT}{expected}"), args)
    }
}

/// Where a complaint has the numbers that it expected.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Numbers {
    InText,
    /// There they can differ from round to round.
    AsArguments,
}

/// The part of a complaint's format for an allowed value.
fn shown(value: &Expr, numbers: Numbers, args: &mut Vec<Expr>) -> String {
    let text = value.text();
    if text.starts_with("MPI_") {
        args.push(value.clone());
        format!("{text} (%d)")
    } else if text.contains("rank") || numbers == Numbers::AsArguments && value.as_int().is_some() {
        args.push(value.clone());
        "%d".into()
    } else {
        text
    }
}

impl Writer<'_> {
    /// The statements with which some ranks make a check.
    pub(super) fn checking(&self, check: &Check, ranks: &[u32], numbers: Numbers) -> Vec<Piece> {
        let (mut format, mut args) = check.complaint(numbers);
        if self.size > 1 {
            format.insert_str(0, "rank %d: ");
            args.insert(0, "rank".into());
        }
        args.insert(0, format!("\"{format}\\n\"").into());
        let body = vec![invoke("printf", args), Statement::Simple(VERDICT.into())];
        let mut fails = check.fails();
        if self.attempts > 1 {
            fails = c!["!wrong && ", fails];
        }
        if check.before.is_empty() && ranks.len() as u32 != self.size {
            let fails = c![Condition::new(ranks, self.size).operand(), " && ", fails];
            return vec![self.everywhere(Statement::when(fails, body))];
        }
        let mut statements = check.before.clone();
        statements.push(Statement::when(fails, body));
        let piece = |statement| Piece::new(ranks.to_vec(), statement);
        statements.into_iter().map(piece).collect()
    }
}
