//! The book of questions: `questions/index.txt` and a folder of scenarios for each of its lines.

use crate::entry::{Entry, entries_below};
use include_dir::{Dir, include_dir};

static BOOK: Dir = include_dir!("$CARGO_MANIFEST_DIR/questions");
const INDEX: &str = include_str!("../questions/index.txt");

/// A question about the standard. It holds no answer: the model computes one from the scenarios.
#[derive(Clone, Debug)]
pub struct Question {
    /// What `mpiref ask` takes.
    pub name: &'static str,
    pub title: &'static str,
    /// The heading that it stands under in the book.
    pub topic: &'static str,
    /// Threads of the Forum's tracker, `mpi-forum/mpi-issues`.
    pub threads: Vec<u32>,
    /// Sections of MPI 5.0.
    pub sections: Vec<String>,
    /// One for each part of the question, in reading order.
    pub scenarios: Vec<Entry>,
}

/// The questions in the book's order.
pub fn questions() -> Vec<Question> {
    let mut topic = "";
    let mut book = Vec::new();
    for line in INDEX.lines().map(str::trim) {
        if let Some(heading) = line.strip_prefix('[').and_then(|l| l.strip_suffix(']')) {
            topic = heading;
        } else if !line.is_empty() && !line.starts_with('#') {
            book.push(question(topic, line).unwrap_or_else(|| panic!("bad index line: {line}")));
        }
    }
    book
}

/// Reads `name | sections | threads | title`.
fn question(topic: &'static str, line: &'static str) -> Option<Question> {
    let fields: Vec<_> = line.split('|').map(str::trim).collect();
    let [name, sections, threads, title] = fields[..] else {
        return None;
    };
    let threads = threads.split_whitespace().map(|number| number.parse().ok());
    Some(Question {
        name,
        title,
        topic,
        threads: threads.collect::<Option<_>>()?,
        sections: sections.split_whitespace().map(String::from).collect(),
        scenarios: entries_below(BOOK.get_dir(name)?, "questions/"),
    })
}
