//! A document as a page that needs no other file.

use super::{Block, Cited, Document, OURS, Timeline, timeline};
use crate::formats::web_address;
use crate::text::printable;
use maud::{DOCTYPE, Markup, PreEscaped, html};
use std::collections::HashMap;

/// A picture is never shrunk. On a narrow screen a list of its steps stands in for it.
const STYLE: &str = ":root { color-scheme: light dark } \
    body { font: 16px/1.5 system-ui, sans-serif; max-width: 60rem; margin: 2rem auto; padding: 0 1rem; overflow-wrap: break-word } \
    h1 { font-size: 1.6rem } h2 { font-size: 1.25rem; margin-top: 2.5rem } h3 { font-size: 1rem } \
    td, th { padding: .15rem .8rem .15rem 0; text-align: left; vertical-align: top } \
    td { font: .9rem/1.5 ui-monospace, monospace } pre, figure, .table { overflow-x: auto } figure { margin: 1rem 0 } \
    blockquote { margin: .4rem 0; padding-left: .8rem; border-left: 3px solid #999 } \
    .steps { display: none } .steps li.marked { font-weight: bold } \
    @media (max-width: 700px) { figure svg { display: none } .steps { display: block } }";

fn link(name: &str, address: Option<&str>) -> Markup {
    html! { @if let Some(address) = address.and_then(web_address) { a href=(address) { (name) } } @else { (name) } }
}

/// By id, where the rules of a page stand in the standard.
struct Links<'a>(HashMap<&'a str, &'a str>);

impl Links<'_> {
    /// Text in which the id of a rule is a link.
    fn text(&self, text: &str) -> Markup {
        let text = printable(text);
        let is_gap = |c: char| c.is_whitespace() || "(),;:".contains(c);
        html! {
            @for piece in text.split_inclusive(is_gap) {
                @let word = piece.trim_end_matches(is_gap).trim_end_matches('.');
                (link(word, self.0.get(word).copied())) (&piece[word.len()..])
            }
        }
    }

    fn markup(&self, block: &Block) -> Markup {
        html! {
            @match block {
                Block::Heading(1, title) => h1 { (printable(title)) },
                Block::Heading(2, title) => h2 { (printable(title)) },
                Block::Heading(_, title) => h3 { (printable(title)) },
                Block::Paragraph(text) => p { (self.text(text)) },
                Block::Lead(text) => p { strong { (self.text(text)) } },
                Block::List(items) => ul { @for item in items { li { (self.text(item)) } } },
                Block::Contents(items) => ul {
                    @for (anchor, item) in items { li { (self.text(item)) " " a href={ "#" (anchor) } { "Details" } } }
                },
                Block::Part(anchor, title, inner) => section id=(anchor) {
                    h2 { (printable(title)) }
                    @for block in &inner.0 { (self.markup(block)) }
                },
                Block::Table(head, rows) => div.table { table {
                    tr { @for cell in head { th { (printable(cell)) } } }
                    @for row in rows { tr { @for cell in row { td { (self.text(cell)) } } } }
                } },
                Block::Listing(text) => pre { (printable(text)) },
                Block::Folded(name, text) => details { summary { (printable(name)) } pre { (printable(text)) } },
                Block::Rules(rules) => ul { @for cited in rules { li { (rule(cited)) } } },
                Block::Links(links) => ul { @for (name, address) in links { li { (link(name, Some(address))) } } },
                Block::Timeline(one) => (figure(one)),
            }
        }
    }
}

fn rule(Cited { rule, quotes }: &Cited) -> Markup {
    html! {
        code { (rule.id) }
        @if quotes.is_empty() {
            " (" (link(&rule.section, rule.link.as_deref())) ", " (OURS) "): " (rule.sentence)
        }
        @for quote in quotes {
            blockquote { (printable(&quote.text)) " (" (link(&quote.section, quote.link.as_deref())) ")" }
        }
    }
}

fn figure(timeline: &Timeline) -> Markup {
    html! {
        figure {
            (PreEscaped(timeline::svg(&[timeline]).unwrap_or_default()))
            div.steps {
                p { (printable(&timeline.caption)) }
                ol { @for event in &timeline.events { li.marked[event.marked] { "Rank " (event.rank) ": " (event.words()) } } }
            }
        }
    }
}

impl Document {
    pub fn html(&self) -> String {
        let mut title = None;
        let mut links = Links(HashMap::new());
        for block in self.blocks() {
            match block {
                Block::Heading(_, words) => title = title.or(Some(&**words)),
                Block::Rules(rules) => {
                    let linked = rules
                        .iter()
                        .map(|it| (&*it.rule.id, it.rule.link.as_deref()));
                    links
                        .0
                        .extend(linked.filter_map(|(id, link)| Some((id, link?))));
                }
                _ => {}
            }
        }
        let page = html! {
            (DOCTYPE)
            html lang="en" {
                head {
                    meta charset="utf-8";
                    meta name="viewport" content="width=device-width, initial-scale=1";
                    title { (printable(title.unwrap_or("mpiref"))) }
                    style { (PreEscaped(STYLE)) }
                }
                body { @for block in &self.0 { (links.markup(block)) } }
            }
        };
        page.into_string() + "\n"
    }
}
