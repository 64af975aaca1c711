//! Lines of Fortran, and the source that is made of them.

use std::collections::{BTreeMap, HashSet};

const WIDTH: usize = 100;

pub(super) type Lines = Vec<String>;

/// What each rank does, in numbered parts. The ranks that agree in a part share its text.
#[derive(Default)]
pub(super) struct Parts(BTreeMap<usize, Vec<(Vec<u32>, Lines)>>);

impl Parts {
    /// A rank has each number once at most.
    pub(super) fn add(&mut self, number: usize, rank: u32, lines: Lines) {
        if lines.is_empty() {
            return;
        }
        let versions = self.0.entry(number).or_default();
        match versions.iter_mut().find(|(_, known)| *known == lines) {
            Some((ranks, _)) => ranks.push(rank),
            None => versions.push((vec![rank], lines)),
        }
    }

    pub(super) fn lines(self, size: u32) -> Lines {
        let versions = self.0.into_values().flatten();
        versions
            .flat_map(|(ranks, lines)| at_ranks(&ranks, size, lines))
            .collect()
    }
}

/// Statements for some ranks out of `size`.
pub(super) fn at_ranks(ranks: &[u32], size: u32, lines: Lines) -> Lines {
    let others: Vec<_> = (0..size).filter(|rank| !ranks.contains(rank)).collect();
    let condition = match (ranks, &others[..]) {
        (_, []) => return lines,
        ([only], _) => format!("rank == {only}"),
        (_, [other]) => format!("rank /= {other}"),
        _ => format!("any(rank == {ranks:?})"),
    };
    when(&condition, lines)
}

pub(super) fn when(condition: &str, lines: Lines) -> Lines {
    match &lines[..] {
        [only] if !only.starts_with("if ") => vec![format!("if ({condition}) {only}")],
        _ => block(&format!("if ({condition}) then"), lines, "end if"),
    }
}

pub(super) fn indented(lines: Lines) -> impl Iterator<Item = String> {
    lines.into_iter().map(|line| format!("  {line}"))
}

pub(super) fn block(head: &str, body: Lines, end: &str) -> Lines {
    let lines = [head.into()].into_iter().chain(indented(body));
    lines.chain([end.into()]).collect()
}

/// An expression of type character. Only letters that no compiler reads in another way stand in quotes.
pub(super) fn string(text: &str) -> String {
    let is_plain = |byte: &u8| matches!(byte, b' '..=b'~') && !b"'\\&!".contains(byte);
    let part = |bytes: &[u8]| match bytes {
        [byte] if !is_plain(byte) => format!("char({byte})"),
        _ => format!("'{}'", String::from_utf8_lossy(bytes)),
    };
    let parts = text.as_bytes().chunk_by(|a, b| is_plain(a) && is_plain(b));
    let parts: Vec<_> = parts.map(part).collect();
    if parts.is_empty() {
        "''".into()
    } else {
        parts.join(" // ")
    }
}

/// The identifiers outside of strings.
pub(super) fn words(text: &str) -> HashSet<&str> {
    let is_separator = |c: char| !c.is_ascii_alphanumeric() && c != '_';
    let code = text.lines().flat_map(|line| line.split('\'').step_by(2));
    code.flat_map(|code| code.split(is_separator)).collect()
}

/// The lines, continued where they are too long, and with single empty ones between paragraphs.
pub(super) fn source(lines: &[String]) -> String {
    let mut text = String::new();
    for line in lines {
        let margin = " ".repeat(line.len() - line.trim_start().len());
        let mut rest = line.trim().to_owned();
        if rest.is_empty() {
            if !text.ends_with("\n\n") {
                text.push('\n');
            }
            continue;
        }
        let mut start = margin.clone();
        while start.len() + rest.len() > WIDTH {
            let room = &rest[..WIDTH - start.len() - 2];
            let is_outside = |at: &usize| rest[..*at].matches('\'').count() % 2 == 0;
            let is_within_string = start.ends_with('&');
            let commas = room.rmatch_indices(", ").map(|(at, _)| at + 2);
            let comma = commas.filter(|_| !is_within_string).find(is_outside);
            // After a second ampersand a statement goes on with the very next character.
            let (end, mark) = comma.map_or((room.len(), "&"), |at| (at, ""));
            text += &format!("{start}{}&\n", &rest[..end]);
            rest = rest.split_off(end);
            start = format!("{margin}    {mark}");
        }
        text += &format!("{start}{rest}\n");
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_stays_text() {
        let expected =
            "'a' // char(39) // '); stop' // char(10) // char(38) // char(195) // char(169)";
        assert_eq!(string("a'); stop\n&é"), expected);
    }

    #[test]
    fn a_long_line_breaks_after_commas_but_not_those_of_a_string() {
        let line = format!("call f(1, {}, 2)", string(&"x, ".repeat(70)));
        let text = source(std::slice::from_ref(&line));
        assert!(text.lines().all(|line| line.len() <= WIDTH), "{text}");
        assert_eq!(
            text.replace("&\n    &", "")
                .replace("&\n    ", "")
                .trim_end(),
            line
        );
        assert_eq!(text.matches("\n    &").count(), 2, "{text}");
    }
}
