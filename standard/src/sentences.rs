//! Splitting a paragraph into sentences, and their hashes.
//!
//! The ledger stores these hashes, so neither may change without it. That rules out the sentence
//! boundaries of Unicode, which also end a sentence at "e.g." before a name in capitals.

use crate::page::PICTURE;

/// The text of a link within the standard, such as a section's number, stands between these.
pub(crate) const LINK: [char; 2] = ['\u{E000}', '\u{E001}'];

const ABBREVIATIONS: [&str; 6] = ["e.g.", "i.e.", "cf.", "vs.", "resp.", "al."];

fn ends_sentence(word: &str, next: &str) -> bool {
    let word = word.trim_end_matches([')', '"']);
    let is_abbreviation = ABBREVIATIONS.contains(&word.trim_start_matches('('));
    let first = next.trim_start_matches(['(', '"']).chars().next();
    word.ends_with(['.', '?'])
        && !word.ends_with("...")
        && !is_abbreviation
        && first.is_some_and(char::is_alphabetic)
        && !(word.ends_with("etc.") && first.is_some_and(char::is_lowercase))
}

pub(crate) fn split(paragraph: &str) -> Vec<String> {
    let paragraph = paragraph.replace("``", "\"").replace("''", "\"");
    let mut words: Vec<_> = paragraph.split_whitespace().collect();
    let is_number = |word: &&str| {
        word.strip_suffix('.')
            .is_some_and(|it| it.parse::<u8>().is_ok())
    };
    if words.first().is_some_and(is_number) {
        words.remove(0);
    }
    let sentences = words.chunk_by(|word, next| !ends_sentence(word, next));
    sentences
        .map(|words| {
            words
                .join(" ")
                .replace("( ", "(")
                .replace("\" MPI", "\"MPI")
        })
        .filter(|sentence| sentence.replace(PICTURE, "").contains(char::is_alphabetic))
        .collect()
}

/// The sentence as it is read.
pub(crate) fn plain(sentence: &str) -> String {
    let text = sentence.replace(LINK, "");
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// It leaves out spacing, quotation marks, and the text of links, which changes with each edition.
pub(crate) fn hash(text: &str) -> String {
    let outside_links = text.split(LINK).step_by(2);
    let counts = |c: &char| !c.is_whitespace() && *c != '"';
    let kept: String = outside_links.flat_map(str::chars).filter(counts).collect();
    sha1_smol::Sha1::from(kept).digest().to_string()[..10].into()
}
