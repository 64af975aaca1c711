//! The file of a change: a title, and a line for each departure from the text.

use super::{Line, Wording, droppable, feasibility};
use anyhow::{Context, Result, anyhow, bail, ensure};
use mpiref_spec_model::procedures::Procedure;
use mpiref_spec_model::{Settings, readings, standard_has};
use std::fs::File;
use std::io::Read;
use std::path::Path;

const MOST_BYTES: u64 = 1 << 16;
const FORMS: &str =
    "a line is `PROCEDURE is local`, `PROCEDURE synchronizes`, `drop RULE` or `reading NAME`";

fn procedure(name: &str) -> Result<&'static Procedure> {
    if let Some(procedure) = Procedure::named(name) {
        return Ok(procedure);
    }
    ensure!(
        !standard_has(name),
        "MPI has {name}, but the model has no such procedure"
    );
    let names = Procedure::all().iter().map(|it| &it.name);
    let distance = |it: &&String| strsim::levenshtein(&name.to_lowercase(), &it.to_lowercase());
    let nearest = names.min_by_key(distance).map_or("", |it| it);
    bail!("there is no procedure `{name}`; the nearest is `{nearest}`")
}

/// An error comes with the place of the word at fault.
fn line(words: &[&str]) -> Result<Line, (usize, anyhow::Error)> {
    let lower: Vec<_> = words.iter().map(|it| it.to_ascii_lowercase()).collect();
    let lower: Vec<_> = lower.iter().map(String::as_str).collect();
    let reading = |name| {
        let found = readings::named(name);
        found.with_context(|| format!("there is no reading `{name}`; `mpiref compare` lists them"))
    };
    let (place, line) = match lower[..] {
        ["drop", _] => (1, droppable(words[1]).map(Line::Drops)),
        ["reading", _] => (1, reading(words[1]).map(Line::Reads)),
        [_, "is", "local"] => (0, procedure(words[0]).map(Line::Local)),
        [_, "synchronizes" | "synchronises"] => (0, procedure(words[0]).map(Line::Synchronizes)),
        _ => (0, Err(anyhow!(FORMS))),
    };
    line.map_err(|error| (place, error))
}

fn text_of(path: &Path) -> Result<String> {
    let mut text = String::new();
    let read = File::open(path).and_then(|it| it.take(MOST_BYTES + 1).read_to_string(&mut text));
    read.with_context(|| format!("cannot read {}", path.display()))?;
    ensure!(
        text.len() as u64 <= MOST_BYTES,
        "{}: a change can have at most 64 KiB",
        path.display()
    );
    Ok(text)
}

pub(super) fn read(path: &Path) -> Result<Wording> {
    let name = path.display().to_string();
    let text = text_of(path)?;
    let mut title = None;
    let mut lines: Vec<(String, Line)> = Vec::new();
    let unified = text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
    for (number, whole) in (1..).zip(unified.split(['\n', '\r'])) {
        let end = [whole.find('#'), whole.find("//")]
            .into_iter()
            .flatten()
            .min();
        let (code, comment) = whole.split_at(end.unwrap_or(whole.len()));
        let comment = comment.trim_start_matches(['#', '/']).trim();
        let words: Vec<_> = code
            .trim()
            .trim_end_matches('.')
            .split_whitespace()
            .collect();
        if words.is_empty() {
            title = title.or((!comment.is_empty()).then(|| comment.to_owned()));
            continue;
        }
        let place = |word: usize| {
            let start = words[word].as_ptr() as usize - whole.as_ptr() as usize;
            format!("{name}:{number}:{}", whole[..start].chars().count() + 1)
        };
        let line = line(&words).map_err(|(word, error)| anyhow!("{}: {error}", place(word)))?;
        if let Some(clash) = lines.iter().find_map(|(_, earlier)| earlier.clash(line)) {
            bail!("{}: {clash}", place(0));
        }
        lines.push((place(0), line));
    }
    ensure!(!lines.is_empty(), "{name}:1:1: it changes nothing; {FORMS}");
    let wording = Wording {
        title: title.or(Some(name.clone())),
        name,
        lines: lines.iter().map(|&(_, line)| line).collect(),
    };
    let settings = wording.settings(Settings::default());
    for (place, line) in lines {
        feasibility::require(line, &settings).map_err(|error| anyhow!("{place}: {error}"))?;
    }
    Ok(wording)
}
