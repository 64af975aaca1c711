//! A baseline as text: one line for each known failure, sorted.

use std::borrow::Cow;
use std::fmt;
use std::path::Path;

use super::{Baseline, Entry, Index, Notes, Section, SectionName};
use crate::file::{Error, read_text, without_bom, write_atomically};
use crate::result::Verdict;
use crate::run::Command;

const MAGIC: &str = "mpiref-baseline";
const VERSION: u32 = 1;
const INDEX_COMMENT: &str =
    "# Which scenarios each mpiref had, as hashes. Written by --update-baseline.";

/// An index that belongs to a section has one of these and the section's name in place of a
/// version. mpiref 0.1.0 takes it for a version that it does not know, and passes over it.
const SUPPORTED: &str = "supported by ";
const CAUSES: &str = "causes on ";

impl Baseline {
    /// Reads a baseline.
    pub fn read(path: &Path) -> Result<Self, Error> {
        Self::parse(&read_text(path)?, path)
    }

    /// Reads a baseline that is about to be updated, and so need not exist yet.
    pub fn read_or_empty(path: &Path) -> Result<Self, Error> {
        if path.exists() {
            Self::read(path)
        } else {
            Ok(Self::default())
        }
    }

    /// Writes the file atomically.
    pub fn write(&self, path: &Path) -> Result<(), Error> {
        write_atomically(path, self.to_string().as_bytes())
    }

    /// Parses the text of a baseline. `path` names it in errors. A blank file lists nothing.
    pub fn parse(text: &str, path: &Path) -> Result<Self, Error> {
        let mut parser = Parser::default();
        for (number, text) in without_bom(text).lines().enumerate() {
            let mut line = Line {
                rest: text.trim(),
                last: text.trim(),
            };
            parser.line(&mut line).map_err(|message| {
                let before = &text[..text.trim_end().len() - line.last.len()];
                Error::at(path, number + 1, before.chars().count() + 1, message)
            })?;
        }
        parser.baseline.closing_comments = parser.comments;
        Ok(parser.baseline)
    }
}

/// The words of a line. One with a space or a quote in it is written as a JSON string.
struct Line<'a> {
    rest: &'a str,
    /// The line from the word last asked for, where an error points.
    last: &'a str,
}

impl Line<'_> {
    fn word(&mut self, what: &str) -> Result<String, String> {
        self.last = self.rest;
        let (word, length) = if self.rest.starts_with('"') {
            let mut strings = serde_json::Deserializer::from_str(self.rest).into_iter::<String>();
            let word = strings
                .next()
                .and_then(Result::ok)
                .ok_or("this quoted text is damaged")?;
            (word, strings.byte_offset())
        } else {
            let word = self
                .rest
                .split_whitespace()
                .next()
                .ok_or(format!("expected {what}"))?;
            (word.to_owned(), word.len())
        };
        self.rest = self.rest[length..].trim_start();
        Ok(word)
    }

    /// Takes `keyword` if it is the next word.
    fn takes(&mut self, keyword: &str) -> bool {
        self.rest.split_whitespace().next() == Some(keyword) && self.word(keyword).is_ok()
    }

    /// Takes `keyword` and the word that follows it, if it is next.
    fn word_after(&mut self, keyword: &str, what: &str) -> Result<Option<String>, String> {
        self.takes(keyword).then(|| self.word(what)).transpose()
    }

    fn remainder(&mut self) -> String {
        std::mem::take(&mut self.rest).to_owned()
    }
}

fn word(text: &str) -> Cow<'_, str> {
    let plain = |c: char| !c.is_whitespace() && !c.is_control() && c != '"';
    if !text.is_empty() && text.chars().all(plain) && text != "cause" {
        Cow::Borrowed(text)
    } else {
        Cow::Owned(serde_json::Value::from(text).to_string())
    }
}

#[derive(Default)]
struct Parser {
    baseline: Baseline,
    seen_version: bool,
    section: Option<SectionName>,
    entry: Option<(Command, String)>,
    /// Comments belong to the section or entry that follows them.
    comments: Vec<String>,
}

impl Parser {
    fn line(&mut self, line: &mut Line) -> Result<(), String> {
        if line.rest.is_empty() || line.rest == INDEX_COMMENT {
            return Ok(());
        }
        if line.rest.starts_with('#') {
            self.comments.push(line.remainder());
            return Ok(());
        }
        if !self.seen_version {
            self.version(line)?;
        } else {
            self.statement(line)?;
        }
        line.last = line.rest;
        match line.rest {
            "" => Ok(()),
            _ => {
                Err("unexpected text; a comment, `link` or `reason` takes a line of its own".into())
            }
        }
    }

    fn version(&mut self, line: &mut Line) -> Result<(), String> {
        if !line.takes(MAGIC) {
            return Err(format!(
                "not a baseline: it does not begin with `{MAGIC} {VERSION}`"
            ));
        }
        match line.word("a version number")?.parse::<u32>() {
            Ok(VERSION) => {}
            Ok(version) if version > VERSION => {
                return Err(format!(
                    "written by a newer mpiref (baseline version {version}; this mpiref reads \
                     version {VERSION}); upgrade mpiref to read it"
                ));
            }
            _ => return Err("expected a version number".into()),
        }
        self.seen_version = true;
        self.baseline.opening_comments = std::mem::take(&mut self.comments);
        Ok(())
    }

    fn statement(&mut self, line: &mut Line) -> Result<(), String> {
        let keyword = line.word("a keyword")?.to_lowercase();
        match keyword.as_str() {
            "library" => self.library(line)?,
            "release" => {
                let section = self.section()?;
                section.family = line.word("the library's family")?;
                section.release = line.word("a release number")?;
            }
            "suite" => self
                .section()?
                .suites
                .push(line.word("a version of mpiref")?),
            "fail" => self.entry(Verdict::Fail, line)?,
            "crash" => self.entry(Verdict::Crash, line)?,
            "hang" => self.entry(Verdict::Hang, line)?,
            "link" => self.notes()?.links.push(line.remainder()),
            "reason" => self.notes()?.reasons.push(line.remainder()),
            "index" => self.index(line)?,
            _ if keyword.starts_with("<<<<<<<") => {
                return Err("an unresolved merge conflict".into());
            }
            _ => {
                return Err(format!(
                    "unknown keyword {keyword:?}; expected fail, crash, hang, link, reason, \
                     library, release, suite or index"
                ));
            }
        }
        Ok(())
    }

    fn library(&mut self, line: &mut Line) -> Result<(), String> {
        let library = line.word("a library's name")?;
        let binding = line.word_after("binding", "a binding")?;
        let threads = line.word_after("threads", "a number of threads")?;
        let threads = threads.map(|count| count.parse()).transpose();
        let name = SectionName {
            library,
            binding,
            threads: threads.map_err(|_| "expected a number of threads")?,
            forced: line.word_after("with", "a setting")?,
        };
        let comments = std::mem::take(&mut self.comments);
        let section = Section {
            comments,
            ..Section::default()
        };
        if self
            .baseline
            .sections
            .insert(name.clone(), section)
            .is_some()
        {
            return Err("this library already has a section".into());
        }
        self.section = Some(name);
        self.entry = None;
        Ok(())
    }

    fn entry(&mut self, verdict: Verdict, line: &mut Line) -> Result<(), String> {
        let notes = Notes {
            comments: std::mem::take(&mut self.comments),
            ..Notes::default()
        };
        let section = self.section()?;
        let command = if line.takes("cause") {
            Command::Fuzz
        } else {
            Command::Run
        };
        let key = line.word("a scenario id, or `cause` and a cause")?;
        if section.entries(command).contains_key(&key) {
            return Err(format!("{key:?} is listed twice for this library"));
        }
        let entry = Entry {
            verdict,
            intermittent: line.takes("intermittent"),
            notes,
        };
        section.entries_mut(command).insert(key.clone(), entry);
        self.entry = Some((command, key));
        Ok(())
    }

    fn index(&mut self, line: &mut Line) -> Result<(), String> {
        let damaged = "this index is damaged; delete the line and update the baseline";
        let key = line.word("a version of mpiref")?;
        let count = line
            .word("a number of scenarios")?
            .parse()
            .map_err(|_| damaged)?;
        let index = Index::decode(count, &line.word("hashes")?).ok_or(damaged)?;
        let section_after = |start: &str| {
            let wanted = key.strip_prefix(start)?;
            let mut names = self.baseline.sections.keys();
            names.find(|name| name.to_string() == wanted).cloned()
        };
        if let Some(name) = section_after(SUPPORTED) {
            self.baseline.sections.entry(name).or_default().supported = index;
        } else if let Some(name) = section_after(CAUSES) {
            self.baseline.sections.entry(name).or_default().failed_from = index;
        } else {
            self.baseline.indexes.insert(key, index);
        }
        Ok(())
    }

    fn section(&mut self) -> Result<&mut Section, &'static str> {
        let section = self
            .section
            .as_ref()
            .and_then(|name| self.baseline.sections.get_mut(name));
        section.ok_or("a `library NAME` line must come before this one")
    }

    fn notes(&mut self) -> Result<&mut Notes, &'static str> {
        let misplaced = "a link or reason must follow a `fail`, `crash` or `hang` line";
        let (command, key) = self.entry.clone().ok_or(misplaced)?;
        let entry = self.section()?.entries_mut(command).get_mut(&key);
        Ok(&mut entry.ok_or(misplaced)?.notes)
    }
}

fn write_lines(f: &mut fmt::Formatter<'_>, prefix: &str, lines: &[String]) -> fmt::Result {
    for line in lines {
        writeln!(f, "{prefix}{line}")?;
    }
    Ok(())
}

impl fmt::Display for SectionName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&word(&self.library))?;
        if let Some(binding) = &self.binding {
            write!(f, " binding {}", word(binding))?;
        }
        if let Some(threads) = self.threads {
            write!(f, " threads {threads}")?;
        }
        if let Some(forced) = &self.forced {
            write!(f, " with {}", word(forced))?;
        }
        Ok(())
    }
}

impl fmt::Display for Section {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.family.is_empty() || !self.release.is_empty() {
            writeln!(f, "release {} {}", word(&self.family), word(&self.release))?;
        }
        for suite in &self.suites {
            writeln!(f, "suite {}", word(suite))?;
        }
        for (kind, entries) in [("", &self.scenarios), ("cause ", &self.causes)] {
            for (key, entry) in entries {
                write_lines(f, "", &entry.notes.comments)?;
                let mark = if entry.intermittent {
                    " intermittent"
                } else {
                    ""
                };
                writeln!(f, "{:5} {kind}{}{mark}", entry.verdict, word(key))?;
                write_lines(f, "      link ", &entry.notes.links)?;
                write_lines(f, "      reason ", &entry.notes.reasons)?;
            }
        }
        Ok(())
    }
}

/// The text of the file.
impl fmt::Display for Baseline {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_lines(f, "", &self.opening_comments)?;
        writeln!(f, "{MAGIC} {VERSION}")?;
        for (name, section) in &self.sections {
            writeln!(f)?;
            write_lines(f, "", &section.comments)?;
            write!(f, "library {name}\n{section}")?;
        }
        write_lines(f, "", &self.closing_comments)?;
        if !self.indexes.is_empty() {
            writeln!(f, "\n{INDEX_COMMENT}")?;
        }
        for (suite, index) in &self.indexes {
            write_index(f, suite, index)?;
        }
        for (name, section) in &self.sections {
            for (start, index) in [
                (SUPPORTED, &section.supported),
                (CAUSES, &section.failed_from),
            ] {
                if index.len() > 0 {
                    write_index(f, &format!("{start}{name}"), index)?;
                }
            }
        }
        Ok(())
    }
}

fn write_index(f: &mut fmt::Formatter<'_>, key: &str, index: &Index) -> fmt::Result {
    let hashes = index.encode();
    writeln!(f, "index {} {} {}", word(key), index.len(), word(&hashes))
}
