//! A document for a GitHub thread.

use super::{Block, Document};
use crate::formats::markup::{code, escape, write_block};
use crate::formats::web_address;
use crate::text::render;
use std::fmt::{self, Write};

fn link(name: &str, address: Option<&str>) -> String {
    match address.and_then(web_address) {
        Some(address) => format!("[{}](<{address}>)", escape(name)),
        None => escape(name),
    }
}

/// A line that starts like a list or a rule would become one.
fn line(text: &str) -> String {
    let text = escape(text);
    if text.starts_with(|c: char| c.is_ascii_digit() || "-+=".contains(c)) {
        format!("\u{2060}{text}")
    } else {
        text
    }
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
        Block::Rules(rules) => items(
            rules
                .iter()
                .map(|rule| {
                    format!(
                        "{} ({}): {}",
                        code(&rule.id),
                        link(&rule.section, rule.link.as_deref()),
                        escape(&rule.sentence)
                    )
                })
                .collect(),
        ),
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
            escape(title)
        ),
        Block::Paragraph(text) => writeln!(out, "{}\n", line(text)),
        Block::Lead(text) => writeln!(out, "**{}**\n", escape(text)),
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
            writeln!(
                out,
                "<details><summary>{}</summary>\n",
                maud::html! { (crate::text::one_line(name)) }.into_string()
            )?;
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
