//! An edition of the standard, in sections and sentences.

use crate::page;
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub struct Text {
    /// Such as `5.0`, if its pages say.
    pub edition: Option<String>,
    pub sections: Vec<Section>,
}

#[derive(Serialize, Deserialize)]
pub struct Section {
    /// As in the PDF.
    pub number: String,
    pub title: String,
    /// Its file and its anchor there.
    pub page: String,
    pub sentences: Vec<Sentence>,
    pub listings: Vec<Listing>,
}

#[derive(Serialize, Deserialize)]
pub struct Sentence {
    pub hash: String,
    pub text: String,
    /// It is advice or a rationale, which binds nobody.
    pub is_aside: bool,
}

#[derive(Serialize, Deserialize)]
pub struct Listing {
    pub hash: String,
    pub code: String,
}

/// Each page ends with a line such as `(Unofficial) MPI-5.0 of`, and a date.
fn edition_of(html: &str) -> Option<String> {
    let (_, rest) = html.rsplit_once("(Unofficial) MPI-")?;
    let number = rest.split_whitespace().next()?;
    let is_number = number.chars().all(|c| c.is_ascii_digit() || c == '.');
    is_number.then(|| number.into())
}

impl Section {
    pub fn chapter(&self) -> &str {
        self.number.split('.').next().unwrap_or_default()
    }
}

/// The HTML edition counts the front matter and the annexes as chapters.
fn number_as_in_the_pdf(sections: &mut [Section]) {
    let chapter_called = |title: &str| {
        let mut chapters = sections.iter().filter(|it| it.title == title);
        chapters.find_map(|it| it.number.parse::<u32>().ok())
    };
    let first = chapter_called("Introduction to MPI").unwrap_or(1);
    let annexes = chapter_called("Language Bindings Summary").unwrap_or(u32::MAX);
    for section in sections {
        let Ok(chapter) = section.chapter().parse::<u32>() else {
            continue;
        };
        let name = match chapter.checked_sub(annexes) {
            Some(annex) => char::from(b'A' + annex.min(25) as u8).to_string(),
            None => chapter.saturating_add(1).saturating_sub(first).to_string(),
        };
        section.number = name + &section.number[section.chapter().len()..];
    }
}

impl Text {
    /// From the name and the contents of each page, in order.
    pub fn of_pages(pages: &[(String, String)]) -> Text {
        let of_page = |(name, html): &(String, String)| page::sections(name, html);
        let mut sections: Vec<_> = pages.iter().flat_map(of_page).collect();
        let edition = pages.iter().find_map(|(_, html)| edition_of(html));
        if edition.as_deref().is_some_and(|it| it < "4") {
            // These editions number their pages, and not their sections.
            sections.iter_mut().for_each(|it| it.number.clear());
        }
        number_as_in_the_pdf(&mut sections);
        Text { edition, sections }
    }

    /// Each sentence with its section, in order.
    pub fn sentences(&self) -> impl Iterator<Item = (&Section, &Sentence)> {
        let sections = self.sections.iter();
        sections.flat_map(|section| section.sentences.iter().map(move |it| (section, it)))
    }

    /// Where the Forum publishes a section.
    pub fn link(&self, section: &Section) -> Option<String> {
        Some(format!(
            "{}/{}",
            address(self.edition.as_deref()?),
            section.page
        ))
    }
}

/// The folder of an edition at the Forum's site.
pub fn address(edition: &str) -> String {
    let digits = edition.replace('.', "");
    format!("https://www.mpi-forum.org/docs/mpi-{edition}/mpi{digits}-report")
}
