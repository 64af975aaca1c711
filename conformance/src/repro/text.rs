//! C text for all ranks at once: what ranks share is written once, and what differs goes by `rank`.

use std::fmt::{self, Write};

const WIDTH: usize = 100;

/// A piece of one rank's statement.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Part {
    /// A small integer, which may turn out to be a function of the rank.
    Int(i64),
    Text(String),
}

impl Part {
    pub(super) fn int(value: i128) -> Part {
        match value {
            _ if value.abs() < 1 << 30 => Part::Int(value as i64),
            _ if value > i64::MAX.into() => format!("{value}u").into(),
            _ if value == i64::MIN.into() => "INT64_MIN".into(),
            _ => value.to_string().into(),
        }
    }
}

impl<T: Into<String>> From<T> for Part {
    fn from(text: T) -> Part {
        Part::Text(text.into())
    }
}

impl fmt::Display for Part {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Part::Int(value) => value.fmt(f),
            Part::Text(text) => text.fmt(f),
        }
    }
}

/// One rank's statements, each ending in a newline.
pub(super) type Code = Vec<Part>;

/// Appends the statement `name(args);`.
pub(super) fn invoke(code: &mut Code, name: &str, args: impl IntoIterator<Item = Part>) {
    code.push(format!("{name}(").into());
    for (i, arg) in args.into_iter().enumerate() {
        code.extend((i > 0).then(|| ", ".into()));
        code.push(arg);
    }
    code.push(");\n".into());
}

/// Groups ranks by their value, in the order of first appearance.
pub(super) fn grouped<T: PartialEq>(
    values: impl IntoIterator<Item = (u32, T)>,
) -> Vec<(Vec<u32>, T)> {
    let mut groups: Vec<(Vec<u32>, T)> = Vec::new();
    for (rank, value) in values {
        match groups.iter_mut().find(|(_, other)| *other == value) {
            Some((ranks, _)) => ranks.push(rank),
            None => groups.push((vec![rank], value)),
        }
    }
    groups
}

/// A condition that holds for exactly these ranks, which are in order.
pub(super) fn condition(ranks: &[u32], size: u32) -> String {
    if ranks.len() > 1 && ranks.len() as u32 + 1 == size {
        let missing = (0..size).find(|rank| !ranks.contains(rank));
        return format!("rank != {}", missing.unwrap_or(0));
    }
    if ranks.len() > 2
        && (0..size)
            .filter(|rank| rank % 2 == ranks[0] % 2)
            .eq(ranks.iter().copied())
    {
        return format!("rank % 2 == {}", ranks[0] % 2);
    }
    let term = |range: &[u32]| match (range[0], range[range.len() - 1]) {
        (first, last) if first == last => format!("rank == {first}"),
        (0, last) => format!("rank <= {last}"),
        (first, last) if last + 1 == size => format!("rank >= {first}"),
        (first, last) => format!("(rank >= {first} && rank <= {last})"),
    };
    ranks
        .chunk_by(|a, b| a + 1 == *b)
        .map(term)
        .collect::<Vec<_>>()
        .join(" || ")
}

/// One expression for every rank's value, if they are equal or lie on a line. Any two values lie
/// on a line, so two ranks get a formula only if it is a natural one.
pub(super) fn formula(values: &[(u32, &Part)]) -> Option<String> {
    let (first_rank, first) = values[0];
    if values.iter().all(|(_, value)| *value == first) {
        return Some(first.to_string());
    }
    let (Part::Int(first), (second_rank, Part::Int(second))) = (first, values[1]) else {
        return None;
    };
    let slope = (second - first) / i64::from(second_rank - first_rank);
    let base = first - slope * i64::from(first_rank);
    let fits = |(rank, value): &(u32, &Part)| **value == Part::Int(base + slope * i64::from(*rank));
    let is_natural = values.len() > 2 || slope.abs() == 1 || slope % 10 == 0;
    let term = if slope.abs() == 1 {
        "rank".into()
    } else {
        format!("{} * rank", slope.abs())
    };
    (is_natural && base.abs() < 1 << 30 && values.iter().all(fits)).then(|| match base {
        _ if slope < 0 => format!("{base} - {term}"),
        0 => term,
        ..0 => format!("{term} - {}", -base),
        _ => format!("{term} + {base}"),
    })
}

/// The formula of each column, if all rows are equally long and each column has one.
pub(super) fn formulas(rows: &[(u32, Vec<Part>)]) -> Option<Vec<String>> {
    let len = rows.first()?.1.len();
    if rows.iter().any(|(_, row)| row.len() != len) {
        return None;
    }
    let column = |i: usize| {
        rows.iter()
            .map(|(rank, row)| (*rank, &row[i]))
            .collect::<Vec<_>>()
    };
    (0..len).map(|i| formula(&column(i))).collect()
}

/// An expression with each rank's value.
pub(super) fn choice(values: &[(u32, Part)], size: u32) -> String {
    let borrowed: Vec<_> = values.iter().map(|(rank, value)| (*rank, value)).collect();
    let mut groups = grouped(borrowed.iter().copied());
    if let Some(formula) = formula(&borrowed).filter(|_| groups.len() != 2) {
        return formula;
    }
    groups.sort_by_key(|(ranks, _)| ranks.len());
    let (last, others) = groups.split_last().expect("there is a rank");
    let test =
        |(ranks, value): &(Vec<u32>, &Part)| format!("{} ? {value} : ", condition(ranks, size));
    others.iter().map(test).collect::<String>() + &last.1.to_string()
}

/// The statements of a function.
pub(super) struct Body {
    pub size: u32,
    pub text: String,
}

impl Body {
    /// Statements for all ranks.
    pub(super) fn line(&mut self, code: &str) {
        self.indented(1, code);
    }

    /// One empty line, between paragraphs.
    pub(super) fn gap(&mut self) {
        if !self.text.is_empty() && !self.text.ends_with("\n\n") {
            self.text.push('\n');
        }
    }

    /// Statements for some ranks.
    pub(super) fn on(&mut self, ranks: &[u32], code: &str) {
        match ranks.len() as u32 == self.size {
            true => self.line(code),
            false => self.guarded(&condition(ranks, self.size), code),
        }
    }

    pub(super) fn guarded(&mut self, condition: &str, code: &str) {
        let code = code.trim_end();
        if code.contains('\n') || code.starts_with("if ") {
            self.line(&format!("if ({condition}) {{"));
            self.indented(2, code);
            self.line("}");
        } else {
            self.line(&format!("if ({condition})"));
            self.indented(2, code);
        }
    }

    /// Each rank's own statements, written once if formulas can tell the ranks apart.
    pub(super) fn each(&mut self, mut codes: Vec<(u32, Code)>) {
        codes.retain(|(_, code)| !code.is_empty());
        if let Some(parts) = formulas(&codes) {
            let ranks: Vec<_> = codes.iter().map(|(rank, _)| *rank).collect();
            return self.on(&ranks, &parts.concat());
        }
        for (ranks, code) in grouped(codes) {
            self.on(
                &ranks,
                &code.iter().map(Part::to_string).collect::<String>(),
            );
        }
    }

    /// Breaks long lines after a comma outside strings.
    fn indented(&mut self, depth: usize, code: &str) {
        for line in code.lines() {
            let mut column = 4 * depth;
            let _ = write!(self.text, "{:column$}", "");
            let (mut quoted, mut previous) = (false, ' ');
            let is_break = |c: char| {
                quoted ^= c == '"';
                (std::mem::replace(&mut previous, c), c, quoted) == (',', ' ', false)
            };
            for (i, piece) in line.split_inclusive(is_break).enumerate() {
                if i > 0 && column + piece.len() > WIDTH {
                    column = 4 * depth + 4;
                    self.text.pop();
                    let _ = write!(self.text, "\n{:column$}", "");
                }
                self.text += piece;
                column += piece.len();
            }
            self.text.push('\n');
        }
    }
}

/// A string literal. Everything that could end it or form a trigraph is escaped in octal.
pub(super) fn string(text: &str) -> String {
    let escape = |byte: u8| match byte {
        b'"' | b'\\' | b'?' | ..b' ' | 127.. => format!("\\{byte:03o}"),
        _ => char::from(byte).into(),
    };
    format!("\"{}\"", text.bytes().map(escape).collect::<String>())
}

/// A line comment that stays one, whatever the text.
pub(super) fn comment(text: &str) -> String {
    let is_special =
        |c: char| c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let text = text.replace(is_special, " ").replace("??/", "?? /");
    format!("// {}", text.trim_end_matches(['\\', ' ']))
        .trim_end()
        .to_owned()
        + "\n"
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn values_of_ranks_become_one_expression() {
        let of = |values: &[i64]| {
            let parts: Vec<_> = (0..)
                .zip(values.iter().map(|value| Part::Int(*value)))
                .collect();
            choice(&parts, values.len() as u32)
        };
        assert_eq!(of(&[7, 7, 7]), "7");
        assert_eq!(of(&[1, 11, 21]), "10 * rank + 1");
        assert_eq!(of(&[2, 1, 0]), "2 - rank");
        assert_eq!(of(&[0, 0, 5, 0]), "rank == 2 ? 5 : 0");
        assert_eq!(of(&[4, 1, 9]), "rank == 0 ? 4 : rank == 1 ? 1 : 9");
    }

    #[test]
    fn text_stays_text() {
        assert_eq!(string("a\"b\\??/\n"), r#""a\042b\134\077\077/\012""#);
        assert_eq!(comment("a\nint x; ??/ \\ "), "// a int x; ?? /\n");
    }
}
