//! Pieces of Markdown in which any text stays text.

use std::fmt::{self, Write};

use super::web_address;
use crate::text::{one_line, printable};

/// Text that shows as it is. A code span also keeps `@3` and `#12` from becoming a
/// mention or a reference, which a backslash does not.
pub(crate) fn code(text: &str) -> String {
    let text = one_line(text);
    if text.is_empty() {
        return text;
    }
    let ticks = "`".repeat(longest_run_of_backticks(&text) + 1);
    let padding = if ticks.len() > 1 { " " } else { "" };
    format!("{ticks}{padding}{text}{padding}{ticks}")
}

/// Prose on one line, with all that Markdown or HTML would act on escaped.
pub(crate) fn escape(text: &str) -> String {
    let mut escaped = String::new();
    for c in one_line(text).chars() {
        match c {
            '<' => escaped += "&lt;",
            '&' => escaped += "&amp;",
            // A word joiner after it keeps it from becoming a mention or a reference.
            '@' | '#' => escaped.extend(['\\', c, '\u{2060}']),
            '\\' | '`' | '*' | '_' | '[' | ']' | '>' | '|' | '~' | '$' => escaped.extend(['\\', c]),
            _ => escaped.push(c),
        }
    }
    escaped
}

fn longest_run_of_backticks(text: &str) -> usize {
    text.split(|c| c != '`').map(str::len).max().unwrap_or(0)
}

pub(crate) fn write_block(out: &mut String, language: &str, text: &str) -> fmt::Result {
    let text = printable(text);
    let fence = "`".repeat(longest_run_of_backticks(&text).max(2) + 1);
    writeln!(out, "{fence}{language}\n{}\n{fence}\n", text.trim_end())
}

/// Like `escape`, for text that people also read as it is typed. An underscore inside a word does
/// nothing, so it stays bare.
pub(crate) fn prose(text: &str) -> String {
    let escaped = escape(text);
    let mut parts = escaped.split("\\_");
    let mut prose = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let is_inside =
            prose.ends_with(char::is_alphanumeric) && part.starts_with(char::is_alphanumeric);
        prose += if is_inside { "_" } else { "\\_" };
        prose += part;
    }
    prose
}

/// The text, as a link if the address is safe.
pub(super) fn link(text: &str, address: Option<&str>) -> String {
    match address.and_then(web_address) {
        Some(address) => format!("[{}](<{address}>)", prose(text)),
        None => prose(text),
    }
}

/// Addresses, as links where that is safe.
pub(super) fn links(addresses: &[String]) -> String {
    let one = |address: &String| match web_address(address) {
        Some(address) => format!("<{address}>"),
        None => code(address),
    };
    addresses.iter().map(one).collect::<Vec<_>>().join(", ")
}

/// A block that is folded away under its name.
pub(super) fn write_folded(
    out: &mut String,
    name: &str,
    language: &str,
    text: &str,
) -> fmt::Result {
    writeln!(out, "<details><summary>{name}</summary>\n")?;
    write_block(out, language, text)?;
    writeln!(out, "</details>\n")
}
