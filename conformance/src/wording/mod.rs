//! A wording of the standard: the text as it stands, a named reading, or a user's change.

mod change;
mod feasibility;

use anyhow::{Context, Result, bail};
use mpiref_spec_model::procedures::Procedure;
use mpiref_spec_model::{Reading, Rule, Settings, readings, rules};
use serde_json::{Value, json};
use std::path::Path;

const DEFAULT: &str = "default";

/// One departure from the text as it stands.
#[derive(Clone, Copy)]
pub(crate) enum Line {
    Reads(&'static Reading),
    Drops(&'static Rule),
    Local(&'static Procedure),
    Synchronizes(&'static Procedure),
}

#[derive(Clone)]
pub(crate) struct Wording {
    /// As the command line gives it.
    pub name: String,
    /// That of a change, which is a file.
    pub title: Option<String>,
    pub lines: Vec<Line>,
}

pub(crate) fn droppable(id: &str) -> Result<&'static Rule> {
    let Some(rule) = rules::named(id) else {
        let distance = |rule: &&&Rule| strsim::levenshtein(&id.to_ascii_lowercase(), rule.id);
        let nearest = rules::all().iter().min_by_key(distance);
        let nearest = nearest.map_or("", |rule| rule.id);
        bail!("there is no rule `{id}`; the nearest is `{nearest}`, and `mpiref rules` lists all");
    };
    if rule.if_dropped.is_none() {
        bail!(
            "{} says what calls do, so it cannot be dropped. A rule that only forbids something can, such as call.alias; `mpiref rules` shows which",
            rule.id
        );
    }
    Ok(rule)
}

pub(crate) fn kind(reading: &Reading) -> &'static str {
    if reading.proposal {
        "proposal"
    } else if reading.is_default() {
        "default reading"
    } else {
        "reading"
    }
}

pub(crate) fn entry(reading: &Reading) -> Value {
    json!({
        "name": reading.name, "point": reading.point, "default": reading.is_default(), "proposal": reading.proposal,
        "section": reading.section, "thread": reading.thread, "text": reading.text,
    })
}

/// A procedure in its plain and its large-count form.
fn both_forms(procedure: &'static Procedure) -> impl Iterator<Item = &'static Procedure> {
    let all = Procedure::all().iter();
    all.filter(move |it| (it.base, it.form) == (procedure.base, procedure.form))
}

impl Line {
    fn apply(self, settings: &mut Settings) {
        match self {
            Line::Reads(reading) => settings.readings = settings.readings.with(reading),
            Line::Drops(rule) => settings.without.push(rule),
            Line::Local(it) => settings.local.extend(both_forms(it).map(|it| it.id)),
            Line::Synchronizes(it) => {
                (settings.synchronizing).extend(both_forms(it).map(|it| it.id))
            }
        }
    }

    /// As a change spells it.
    pub fn text(self) -> String {
        match self {
            Line::Reads(reading) => format!("reading {}", reading.name),
            Line::Drops(rule) => format!("drop {}", rule.id),
            Line::Local(procedure) => format!("{} is local", procedure.name),
            Line::Synchronizes(procedure) => format!("{} synchronizes", procedure.name),
        }
    }

    /// What it assumes, in a sentence.
    pub fn assumption(self) -> String {
        match self {
            Line::Reads(it) => format!("Under the {} {}: {}", kind(it), it.name, it.text),
            Line::Drops(rule) => {
                let follows = rule.if_dropped.unwrap_or_default();
                format!("Without the rule {}: {follows}", rule.id)
            }
            Line::Local(it) => format!("{} returns whatever the other processes do.", it.name),
            Line::Synchronizes(it) => format!(
                "{} completes only after all its partners have started it.",
                it.name
            ),
        }
    }

    /// Why two lines cannot both hold, if they cannot.
    fn clash(self, other: Line) -> Option<String> {
        match (self, other) {
            (Line::Reads(a), Line::Reads(b)) if a.point == b.point && a != b => Some(format!(
                "{} and {} exclude each other: both are about {}",
                a.name, b.name, a.point
            )),
            (Line::Local(a), Line::Synchronizes(b)) | (Line::Synchronizes(a), Line::Local(b))
                if both_forms(a).any(|it| it.id == b.id) =>
            {
                Some(format!("{} cannot both be local and synchronize", a.name))
            }
            _ => None,
        }
    }
}

impl Wording {
    /// `default`, the name of a reading, or the path of a change.
    pub fn named(name: &str) -> Result<Wording> {
        let plain = |name: &str, lines| Wording {
            name: name.into(),
            title: None,
            lines,
        };
        if name.eq_ignore_ascii_case(DEFAULT) {
            return Ok(plain(DEFAULT, Vec::new()));
        }
        if let Some(reading) = readings::named(name) {
            return Ok(plain(reading.name, vec![Line::Reads(reading)]));
        }
        let path = Path::new(name);
        let is_change = path.is_file() || name.to_ascii_lowercase().ends_with(".change");
        let names = || Vec::from_iter(readings::all().iter().map(|it| it.name)).join(", ");
        is_change.then(|| change::read(path)).with_context(|| {
            format!(
                "`{name}` is no reading. Give a .change file, or choose from {DEFAULT}, {}",
                names()
            )
        })?
    }

    /// The reading that it is, if it is no more than that.
    pub fn reading(&self) -> Option<&'static Reading> {
        match (&self.title, &self.lines[..]) {
            (None, &[Line::Reads(reading)]) => Some(reading),
            _ => None,
        }
    }

    /// `base` under this wording.
    pub fn settings(&self, mut base: Settings) -> Settings {
        for line in &self.lines {
            line.apply(&mut base);
        }
        base
    }

    pub fn assumptions(&self) -> Vec<String> {
        let each = self.lines.iter().map(|line| line.assumption());
        match &self.title {
            None => each.collect(),
            Some(title) => {
                let all = each.collect::<Vec<_>>().join(" ");
                vec![format!("Under the change \"{title}\": {all}")]
            }
        }
    }

    pub fn entry(&self) -> Value {
        let lines: Vec<_> = self.lines.iter().map(|line| line.text()).collect();
        self.reading().map_or_else(
            || {
                json!({
                    "name": self.name, "title": self.title, "lines": lines,
                    "default": lines.is_empty(), "proposal": !lines.is_empty(),
                    "text": self.assumptions().join(" "),
                })
            },
            entry,
        )
    }
}

/// What `--reading` and `--without` ask for together.
#[derive(Clone, Default)]
pub(crate) struct Assumed {
    wordings: Vec<Wording>,
    without: Vec<&'static Rule>,
}

impl Assumed {
    pub fn new(names: &[String], without: &[&'static Rule]) -> Result<Assumed> {
        let wordings = names.iter().map(|name| Wording::named(name));
        let wordings = wordings.collect::<Result<Vec<_>>>()?;
        let lines: Vec<_> = wordings.iter().flat_map(|it| it.lines.clone()).collect();
        for (index, line) in lines.iter().enumerate() {
            if let Some(clash) = lines[index..].iter().find_map(|&it| line.clash(it)) {
                bail!(clash);
            }
        }
        let without = without.into();
        Ok(Assumed { wordings, without })
    }

    pub fn settings(&self) -> Settings {
        let base = Settings {
            without: self.without.clone(),
            ..Settings::default()
        };
        (self.wordings.iter()).fold(base, |settings, it| it.settings(settings))
    }

    pub fn sentences(&self) -> Vec<String> {
        let dropped = self.without.iter().map(|&it| Line::Drops(it).assumption());
        let read = self.wordings.iter().flat_map(Wording::assumptions);
        read.chain(dropped).collect()
    }

    /// The options that ask for the same.
    pub fn arguments(&self) -> Vec<String> {
        let read = self.wordings.iter().map(|it| ["--reading", &it.name]);
        let dropped = self.without.iter().map(|rule| ["--without", rule.id]);
        read.chain(dropped).flatten().map(String::from).collect()
    }

    /// Those that are files, as JSON.
    pub fn changes(&self) -> Vec<Value> {
        let files = self.wordings.iter().filter(|it| it.title.is_some());
        files.map(Wording::entry).collect()
    }
}
