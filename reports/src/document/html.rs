//! A document as a page that needs no other file.

use super::{Block, Document, timeline};
use crate::formats::web_address;
use crate::text::printable;
use maud::{DOCTYPE, Markup, PreEscaped, html};

const STYLE: &str = ":root { color-scheme: light dark } \
    body { font: 16px/1.5 system-ui, sans-serif; max-width: 60rem; margin: 2rem auto; padding: 0 1rem } \
    td, th { padding: .15rem .8rem .15rem 0; text-align: left; vertical-align: top } \
    td { font-family: ui-monospace, monospace } pre { overflow-x: auto } svg { max-width: 100%; height: auto }";

fn link(name: &str, address: Option<&str>) -> Markup {
    html! { @if let Some(address) = address.and_then(web_address) { a href=(address) { (name) } } @else { (name) } }
}

fn markup(block: &Block) -> Markup {
    html! {
        @match block {
            Block::Heading(1, title) => h1 { (printable(title)) },
            Block::Heading(2, title) => h2 { (printable(title)) },
            Block::Heading(_, title) => h3 { (printable(title)) },
            Block::Paragraph(text) => p { (printable(text)) },
            Block::Lead(text) => p { strong { (printable(text)) } },
            Block::List(items) => ul { @for item in items { li { (printable(item)) } } },
            Block::Table(head, rows) => table {
                tr { @for cell in head { th { (printable(cell)) } } }
                @for row in rows { tr { @for cell in row { td { (printable(cell)) } } } }
            },
            Block::Listing(text) => pre { (printable(text)) },
            Block::Folded(name, text) => details { summary { (printable(name)) } pre { (printable(text)) } },
            Block::Rules(rules) => ul {
                @for rule in rules { li { code { (rule.id) } " (" (link(&rule.section, rule.link.as_deref())) "): " (rule.sentence) } }
            },
            Block::Links(links) => ul { @for (name, address) in links { li { (link(name, Some(address))) } } },
            Block::Timeline(one) => figure { (PreEscaped(timeline::svg(&[one]).unwrap_or_default())) },
        }
    }
}

impl Document {
    pub fn html(&self) -> String {
        let title = self.0.iter().find_map(|block| {
            if let Block::Heading(_, title) = block {
                Some(&**title)
            } else {
                None
            }
        });
        let page = html! {
            (DOCTYPE)
            html lang="en" {
                head {
                    meta charset="utf-8";
                    meta name="viewport" content="width=device-width, initial-scale=1";
                    title { (printable(title.unwrap_or("mpiref"))) }
                    style { (PreEscaped(STYLE)) }
                }
                body { @for block in &self.0 { (markup(block)) } }
            }
        };
        page.into_string() + "\n"
    }
}
