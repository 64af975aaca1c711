//! One page of the HTML edition, as the Forum's `tohtml` writes it.
//!
//! A rule begins each heading and each row of links to other pages, and the first paragraph after
//! a heading ends that row.

use crate::sentences::{self, LINK};
use crate::text::{Listing, Section, Sentence};
use html5gum::{Token, Tokenizer};

const BINDINGS: [&str; 3] = ["C binding", "Fortran 2008 binding", "Fortran binding"];
const CAPTIONS: [&str; 2] = ["Figure ", "Table "];
pub(crate) const PICTURE: &str = "[picture]";
/// Section 2.1 sets these apart from what the standard requires.
const ASIDES: [&str; 2] = ["Advice to", "Rationale"];

#[derive(Clone, Copy, Default, PartialEq)]
enum Within {
    #[default]
    Navigation,
    Heading,
    AfterHeading,
    Prose,
    Listing,
}

#[derive(Default)]
struct Reader {
    page: String,
    sections: Vec<Section>,
    within: Within,
    tables: usize,
    /// The items of these lists are lines that start with their number.
    numbered_lists: usize,
    is_aside: bool,
    /// The text since the paragraph, the heading or the listing began.
    text: String,
    anchor: String,
    /// Where in that text the open emphasis starts, and whether the paragraph starts in bold.
    emphasis: usize,
    starts_bold: bool,
}

fn spaced(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Whether a paragraph that starts in bold is a declaration or a caption.
fn is_no_prose(paragraph: &str) -> bool {
    let numbered = |start: &&str| {
        let rest = paragraph.strip_prefix(start);
        rest.is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
    };
    BINDINGS.iter().any(|it| paragraph.starts_with(it)) || CAPTIONS.iter().any(numbered)
}

impl Reader {
    fn end_paragraph(&mut self) {
        let text = std::mem::take(&mut self.text);
        let is_label = std::mem::take(&mut self.starts_bold) && is_no_prose(&spaced(&text));
        let Some(section) = self.sections.last_mut() else {
            return;
        };
        if self.within == Within::Prose && !is_label {
            let sentence = |marked: String| Sentence {
                hash: sentences::hash(&marked),
                text: sentences::plain(&marked),
                is_aside: self.is_aside,
            };
            let all = sentences::split(&text).into_iter();
            section.sentences.extend(all.map(sentence));
        }
    }

    fn end_heading(&mut self) {
        let heading = spaced(&std::mem::take(&mut self.text));
        let (number, title) = heading
            .split_once(". ")
            .filter(|(number, _)| number.split('.').all(|it| it.parse::<u32>().is_ok()))
            .unwrap_or(("", &heading));
        self.sections.push(Section {
            number: number.into(),
            title: title.into(),
            page: format!("{}#{}", self.page, self.anchor),
            sentences: Vec::new(),
            listings: Vec::new(),
        });
        self.within = Within::AfterHeading;
        self.is_aside = false;
    }

    fn end_listing(&mut self) {
        let text = std::mem::take(&mut self.text);
        let lines: Vec<_> = text.lines().map(str::trim_end).collect();
        let code = lines.join("\n").trim_matches('\n').to_owned();
        if let Some(section) = self.sections.last_mut() {
            let hash = sentences::hash(&code);
            section.listings.push(Listing { hash, code });
        }
        self.within = Within::Prose;
    }

    fn end_emphasis(&mut self) {
        let start = self.emphasis.min(self.text.len());
        let words = spaced(self.text.get(start..).unwrap_or_default());
        let begins = ASIDES.iter().any(|it| words.starts_with(it));
        if begins || self.is_aside && words.starts_with("End of") {
            self.text.truncate(start);
            if !begins {
                self.text
                    .truncate(self.text.trim_end_matches([' ', '(']).len());
            }
            self.end_paragraph();
            self.is_aside = begins;
        }
    }

    fn open(&mut self, name: &[u8], id: Option<&[u8]>) {
        match (name, self.within) {
            (b"hr", _) => {
                self.end_paragraph();
                self.within = Within::Navigation;
            }
            ([b'h', b'1'..=b'6'], _) => {
                self.end_paragraph();
                self.within = Within::Heading;
            }
            (b"span", Within::Heading) => {
                if let Some(id) = id {
                    self.anchor = String::from_utf8_lossy(id).into();
                }
            }
            (b"p", Within::AfterHeading) => self.within = Within::Prose,
            (b"table", _) => {
                self.end_paragraph();
                self.tables += 1;
            }
            (b"pre", Within::Prose) if self.tables == 0 => {
                self.end_paragraph();
                self.within = Within::Listing;
            }
            (b"ol", _) => {
                self.end_paragraph();
                self.numbered_lists += 1;
            }
            (b"br", Within::Prose) if self.numbered_lists > 0 => self.end_paragraph(),
            (b"p" | b"li" | b"dt" | b"div", Within::Prose) => self.end_paragraph(),
            (b"b", Within::Prose) if self.text.trim().is_empty() => self.starts_bold = true,
            (b"em", Within::Prose) => self.emphasis = self.text.len(),
            (b"a", Within::Prose) => self.add(&LINK[0].to_string()),
            (b"img", Within::Prose) => self.add(PICTURE),
            (b"br" | b"dd", Within::Prose) => self.add(" "),
            (b"sub", Within::Prose) => self.add("_"),
            (b"sup", Within::Prose) => self.add("^"),
            _ => {}
        }
    }

    fn close(&mut self, name: &[u8]) {
        match (name, self.within) {
            ([b'h', b'1'..=b'6'], Within::Heading) => self.end_heading(),
            (b"table", _) => self.tables = self.tables.saturating_sub(1),
            (b"pre", Within::Listing) => self.end_listing(),
            (b"em", Within::Prose) => self.end_emphasis(),
            (b"b", Within::Prose) if self.text.trim() == "Example" => self.text.clear(),
            (b"a", Within::Prose) => self.add(&LINK[1].to_string()),
            (b"ol", _) => {
                self.end_paragraph();
                self.numbered_lists = self.numbered_lists.saturating_sub(1);
            }
            (b"ul" | b"dl" | b"div", Within::Prose) => self.end_paragraph(),
            _ => {}
        }
    }

    fn add(&mut self, text: &str) {
        let is_read = !matches!(self.within, Within::Navigation | Within::AfterHeading);
        if is_read && self.tables == 0 {
            // The bracket that closes "End of rationale" would start the next sentence.
            let is_left_over = self.text.is_empty() && self.within == Within::Prose;
            let rest = text.strip_prefix(')').filter(|_| is_left_over);
            self.text += rest.unwrap_or(text);
        }
    }
}

/// The sections of a page, numbered as it numbers them.
pub(crate) fn sections(page: &str, html: &str) -> Vec<Section> {
    let mut reader = Reader {
        page: page.into(),
        ..Reader::default()
    };
    for Ok(token) in Tokenizer::new(html) {
        match token {
            Token::StartTag(tag) => {
                let id = tag.attributes.get(&b"id"[..]).map(|it| &it[..]);
                reader.open(&tag.name, id);
            }
            Token::EndTag(tag) => reader.close(&tag.name),
            Token::String(text) => reader.add(&String::from_utf8_lossy(&text)),
            _ => {}
        }
    }
    reader.end_paragraph();
    reader.sections
}
