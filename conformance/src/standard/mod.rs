//! The user's copy of the standard, and what answers quote from it.

pub(crate) mod accounts;
mod pages;
mod witnesses;

pub(crate) use pages::read;

use crate::target::rule_ref;
use crate::{library, output};
use anyhow::{Context, Result, anyhow};
use mpiref_reports::document::{Cited, Quote};
use mpiref_spec_model::Rule;
use mpiref_standard::{Entry, Ledger, Section, Sentence, Text};
use std::path::PathBuf;
use std::sync::OnceLock;
use std::{env, fs};

/// Where the copy is kept.
pub(crate) fn file() -> Result<PathBuf> {
    let given = env::var_os("MPIREF_STANDARD").map(PathBuf::from);
    (given.or_else(library::standard_file)).context("there is no home directory; set MPIREF_HOME")
}

pub(crate) fn keep(text: &Text) -> Result<()> {
    Ok(mpiref_reports::write_atomically(
        &file()?,
        &serde_json::to_vec(text)?,
    )?)
}

/// The copy, if one has been added.
pub(crate) fn kept() -> Result<Option<Text>> {
    let Some(path) = file().ok().filter(|path| path.exists()) else {
        return Ok(None);
    };
    let read = || -> Result<Text> { Ok(serde_json::from_slice(&fs::read(&path)?)?) };
    let advice = || format!("cannot read {}; run `mpiref standard add`", path.display());
    read().map(Some).with_context(advice)
}

/// `MPIREF_LEDGER` names one to use instead of the built-in one.
pub(crate) fn ledger() -> Result<&'static Ledger> {
    let Some(path) = env::var_os("MPIREF_LEDGER").map(PathBuf::from) else {
        return Ok(Ledger::built_in());
    };
    let text = fs::read_to_string(&path);
    let text = text.with_context(|| format!("cannot read {}", path.display()))?;
    let ledger = Ledger::parse(&text).map_err(|error| anyhow!("{}:{error}", path.display()))?;
    Ok(Box::leak(Box::new(ledger)))
}

/// `MPI 5.0 §6.5`, or as much of that as the copy says.
fn place(text: &Text, section: &Section) -> String {
    let edition = text.edition.as_deref().unwrap_or("draft");
    match &*section.number {
        "" => format!("MPI {edition}, {}", section.title),
        number => format!("MPI {edition} §{number}"),
    }
}

/// A sentence where it stood in MPI 5.0 or, if it has moved, wherever it is.
fn find<'t>(text: &'t Text, entry: &Entry) -> Option<(&'t Section, &'t Sentence)> {
    let same = text.sentences().filter(|(_, it)| it.hash == entry.hash);
    same.min_by_key(|(section, _)| section.number != entry.section)
}

/// None unless the copy has all that decide the rule, since some of them alone could mislead.
fn quotes(text: &Text, ledger: &Ledger, rule: &Rule) -> Option<Vec<Quote>> {
    let deciding = ledger
        .0
        .iter()
        .filter(|it| it.decides.iter().any(|id| id == rule.id));
    let mut entries: Vec<_> = deciding.collect();
    entries.sort_by_key(|entry| entry.section != rule.section);
    let quote = |entry| {
        let (section, sentence) = find(text, entry)?;
        Some(Quote {
            section: place(text, section),
            text: sentence.text.clone(),
            link: text.link(section),
        })
    };
    entries.into_iter().map(quote).collect()
}

/// A rule as an answer gives it.
pub(crate) fn cite(rule: &Rule) -> Cited {
    static COPY: OnceLock<Option<(Text, &Ledger)>> = OnceLock::new();
    let open = || Ok(kept()?.zip(Some(ledger()?)));
    let copy = COPY.get_or_init(|| {
        open().unwrap_or_else(|error: anyhow::Error| {
            output::note(format_args!("warning: {error:#}"));
            None
        })
    });
    let quotes = copy.as_ref().and_then(|(text, it)| quotes(text, it, rule));
    Cited {
        rule: rule_ref(rule),
        quotes: quotes.unwrap_or_default(),
    }
}
