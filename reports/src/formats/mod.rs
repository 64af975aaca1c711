//! The formats of `mpiref report`. Each takes any number of runs.

pub(crate) mod fields;
mod html;
mod issue;
mod junit;
mod markdown;
pub(crate) mod markup;
mod matrix;
mod table;
mod terminal;

pub use html::html;
pub use issue::{Dossier, issue};
pub use junit::junit;
pub use markdown::markdown;
pub use matrix::{matrix, svg};
pub use terminal::summary;

/// The address, if it is one that is safe to make a link of.
pub(crate) fn web_address(link: &str) -> Option<&str> {
    let on_the_web = link.starts_with("https://") || link.starts_with("http://");
    let plain = |c: char| c.is_ascii_graphic() && !"<>\"\\".contains(c);
    (on_the_web && link.chars().all(plain)).then_some(link)
}
