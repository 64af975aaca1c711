//! A document as plain text.

use super::{Block, Cited, Document, OURS};
use crate::text::{one_line, printable};

/// Fixed, so that the same input gives the same bytes everywhere.
const WIDTH: usize = 100;

fn wrapped(text: &str, first: &str, rest: &str) -> String {
    let options = textwrap::Options::new(WIDTH)
        .initial_indent(first)
        .subsequent_indent(rest)
        .break_words(false);
    textwrap::fill(
        &one_line(text),
        options.word_splitter(textwrap::WordSplitter::NoHyphenation),
    )
}

/// Rows with their cells lined up.
pub(super) fn columns(rows: &[Vec<String>]) -> String {
    let rows: Vec<Vec<String>> = rows
        .iter()
        .map(|row| row.iter().map(|cell| one_line(cell)).collect())
        .collect();
    let width = |column: usize| {
        rows.iter()
            .filter_map(|row| row.get(column))
            .map(|cell| cell.chars().count())
            .max()
            .unwrap_or(0)
    };
    let widths: Vec<usize> = (0..rows.first().map_or(0, Vec::len)).map(width).collect();
    let line = |row: &Vec<String>| {
        let cells: String = row
            .iter()
            .zip(&widths)
            .map(|(cell, &width)| format!("  {cell}{}", " ".repeat(width - cell.chars().count())))
            .collect();
        cells.trim_end().to_string()
    };
    rows.iter().map(line).collect::<Vec<_>>().join("\n")
}

fn lines(lines: impl Iterator<Item = String>) -> String {
    lines.collect::<Vec<_>>().join("\n")
}

fn rule(Cited { rule, quotes }: &Cited) -> String {
    let (first, rest) = ("  ", "      ");
    if quotes.is_empty() {
        let text = format!("{} ({}, {OURS}): {}", rule.id, rule.section, rule.sentence);
        return wrapped(&text, first, rest);
    }
    let mut shown = vec![format!("{first}{}:", rule.id)];
    for same in quotes.chunk_by(|a, b| a.section == b.section) {
        shown.extend(same.iter().map(|it| wrapped(&it.text, "    > ", "    > ")));
        let link = same[0].link.as_deref().unwrap_or_default();
        let source = one_line(&format!("{} {link}", same[0].section));
        shown.push(format!("{rest}{source}"));
    }
    shown.join("\n")
}

impl Document {
    pub fn text(&self) -> String {
        let mut out = String::new();
        for (index, block) in self.0.iter().enumerate() {
            let text = match block {
                Block::Heading(depth @ 1..=2, title) => {
                    let title = one_line(title);
                    format!(
                        "{title}\n{}",
                        if *depth == 1 { "=" } else { "-" }
                            .repeat(title.chars().count().min(WIDTH))
                    )
                }
                Block::Heading(_, title) => one_line(title),
                Block::Paragraph(text) | Block::Lead(text) => wrapped(text, "", ""),
                Block::List(items) => lines(items.iter().map(|item| wrapped(item, "  - ", "    "))),
                Block::Table(head, rows) => columns(
                    &std::iter::once(head)
                        .filter(|head| head.iter().any(|cell| !cell.is_empty()))
                        .chain(rows)
                        .cloned()
                        .collect::<Vec<_>>(),
                ),
                Block::Listing(text) | Block::Folded(_, text) => lines(
                    printable(text)
                        .trim_end()
                        .lines()
                        .map(|line| format!("  {line}").trim_end().into()),
                ),
                Block::Part(_, title, inner) => {
                    let heading = [Block::Heading(2, title.clone())];
                    let whole = Document([&heading[..], &inner.0].concat());
                    whole.text().trim_end().into()
                }
                Block::Contents(items) => {
                    lines(items.iter().map(|(_, item)| wrapped(item, "  - ", "    ")))
                }
                Block::Rules(rules) => lines(rules.iter().map(rule)),
                Block::Links(links) => {
                    lines(links.iter().map(|(name, address)| {
                        format!("  {}: {}", one_line(name), one_line(address))
                    }))
                }
                Block::Timeline(timeline) => format!(
                    "{}\n{}",
                    wrapped(&timeline.caption, "", ""),
                    columns(&timeline.rows())
                ),
            };
            let clings = index == 0 || matches!(self.0[index - 1], Block::Heading(..));
            out += if clings { "" } else { "\n" };
            out += &(text + "\n");
        }
        out
    }
}
