//! A document for a GitHub thread.

use super::{Block, Cited, Document, OURS, Quote};
use crate::formats::markup::{code, escape, prose, write_block};
use crate::formats::web_address;
use crate::text::{one_line, render};
use std::fmt::{self, Write};

fn link(name: &str, address: Option<&str>) -> String {
    match address.and_then(web_address) {
        Some(address) => format!("[{}](<{address}>)", escape(name)),
        None => escape(name),
    }
}

/// A line that starts like a list or a rule would become one.
fn line(text: &str) -> String {
    let text = prose(text);
    if text.starts_with(|c: char| c.is_ascii_digit() || "-+=".contains(c)) {
        format!("\u{2060}{text}")
    } else {
        text
    }
}

fn rule(Cited { rule, quotes }: &Cited) -> String {
    let id = code(&rule.id);
    if quotes.is_empty() {
        let section = link(&rule.section, rule.link.as_deref());
        return format!("{id} ({section}, {OURS}): {}", prose(&rule.sentence));
    }
    let quote = |it: &Quote| {
        let section = link(&it.section, it.link.as_deref());
        format!("\n  > {} ({section})", line(&it.text))
    };
    let quotes: Vec<_> = quotes.iter().map(quote).collect();
    format!("{id}:{}", quotes.join("\n  >"))
}

fn write_summary(out: &mut String, name: &str) -> fmt::Result {
    // GitHub would take `@0` and `#1` for a mention and a reference.
    let name = one_line(name)
        .replace('@', "@\u{2060}")
        .replace('#', "#\u{2060}");
    let name = maud::html! { (name) }.into_string();
    writeln!(out, "<details><summary>{name}</summary>\n")
}

fn write(out: &mut String, block: &Block) -> fmt::Result {
    let mut items = |items: Vec<String>| {
        writeln!(
            out,
            "{}",
            items
                .iter()
                .map(|item| format!("- {item}\n"))
                .collect::<String>()
        )
    };
    match block {
        Block::List(list) => items(list.iter().map(|item| line(item)).collect()),
        Block::Contents(list) => items(list.iter().map(|(_, item)| line(item)).collect()),
        Block::Rules(rules) => items(rules.iter().map(rule).collect()),
        Block::Part(_, title, inner) => {
            write_summary(out, title)?;
            for block in &inner.0 {
                write(out, block)?;
            }
            writeln!(out, "</details>\n")
        }
        Block::Links(links) => items(
            links
                .iter()
                .map(|(name, address)| link(name, Some(address)))
                .collect(),
        ),
        Block::Heading(depth, title) => writeln!(
            out,
            "{} {}\n",
            "#".repeat(usize::from(*depth)),
            prose(title)
        ),
        Block::Paragraph(text) => writeln!(out, "{}\n", line(text)),
        Block::Lead(text) => writeln!(out, "**{}**\n", prose(text)),
        Block::Table(head, rows) => {
            writeln!(
                out,
                "| {} |\n|{}",
                head.iter()
                    .map(|cell| escape(cell))
                    .collect::<Vec<_>>()
                    .join(" | "),
                "---|".repeat(head.len())
            )?;
            for row in rows {
                writeln!(
                    out,
                    "| {} |",
                    row.iter()
                        .map(|cell| code(cell).replace('|', "\\|"))
                        .collect::<Vec<_>>()
                        .join(" | ")
                )?;
            }
            writeln!(out)
        }
        Block::Listing(text) => write_block(out, "text", text),
        Block::Folded(name, text) => {
            write_summary(out, name)?;
            write_block(out, "text", text)?;
            writeln!(out, "</details>\n")
        }
        Block::Timeline(timeline) => {
            writeln!(out, "{}\n", line(&timeline.caption))?;
            write_block(out, "mermaid", &timeline.mermaid())
        }
    }
}

impl Document {
    pub fn markdown(&self) -> String {
        render(|out| {
            for block in &self.0 {
                write(out, block)?;
            }
            Ok(())
        })
        .trim_end()
        .to_string()
            + "\n"
    }
}
