//! The faults of real libraries that are on record, one folder of `reports/findings/` each.

use crate::entry::Entry;
use crate::generate::Pattern;
use include_dir::{Dir, include_dir};
use serde::Deserialize;
use std::collections::BTreeMap;
use std::path::Path;

// A link to `reports/findings`, which `cargo package` follows.
static FINDINGS: Dir = include_dir!("$CARGO_MANIFEST_DIR/findings");

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    /// Every reading of the standard forbids it.
    #[default]
    Fault,
    /// Some reading allows it.
    Disputed,
    /// The accusation was wrong. The name stays, and its scenario passes.
    Withdrawn,
}

/// What a failure does to a program, worst first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Harm {
    /// The call succeeds, and a buffer, an output or a file is wrong.
    WrongData,
    Hang,
    Crash,
    /// A correct call returns an error, or an error has the wrong class.
    Error,
}

/// What kind of program meets a finding, likeliest first. It is model-labelled.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Likelihood {
    /// A plain application, or a library such as HDF5 or mpi4py, with default settings.
    Ordinary,
    /// One that uses a rare feature, or a common one in a rare way.
    Unusual,
    /// Hardly any but a test.
    Exotic,
}

/// A place in a library's source that causes a finding.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Mistake {
    /// The family of the library.
    pub library: String,
    /// `path: function`, from the top of its repository.
    pub source: String,
    /// The branch and commit, or the tag, of that source.
    pub revision: String,
    /// The reproducer failed on a build of the revision, and passed after a change there.
    /// Otherwise the source was only read.
    pub proved: bool,
}

/// What a build of a library's main branch did with a finding's scenario.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct OnMain {
    pub commit: String,
    /// What the build calls itself, as `5.1.0a1`.
    pub release: String,
    pub result: MainResult,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum MainResult {
    /// It showed one of the symptoms.
    Affected,
    FailsOtherwise,
    Passes,
}

/// By family of library: releases, or ranges of them such as `4.1.4..5.0.11`.
type Releases = BTreeMap<String, Vec<String>>;

/// One way in which a library was seen to fail. The README of the findings has the fields.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Finding {
    /// Its folder.
    #[serde(skip)]
    pub name: String,
    pub title: String,
    #[serde(default)]
    pub status: Status,
    /// For a disputed one, the reading that allows it.
    pub reading: Option<String>,
    /// The id of the rule that it breaks.
    pub rule: String,
    /// The worst of its symptoms.
    pub harm: Harm,
    pub likelihood: Likelihood,
    /// The finding that stands for the cause which this one shares. That one is not itself joined.
    pub joined: Option<String>,
    /// A few sentences for a bug report.
    pub text: String,
    /// The addresses of threads about it.
    #[serde(default)]
    pub upstream: Vec<String>,
    /// The variables that it needs, as `NAME=VALUE NAME=VALUE|VALUE`, if the library's defaults
    /// do not show it.
    pub setting: Option<String>,
    /// The bindings that show it, if C does not. Its scenario is run with the first.
    #[serde(default)]
    pub bindings: Vec<String>,
    /// It shows only when buffers are array sections with a stride.
    #[serde(default)]
    pub sections: bool,
    /// The threads that its scenario is run with, if one does not show it.
    pub threads: Option<u32>,
    /// The generated programs that show it.
    #[serde(default)]
    pub fuzz: Vec<Pattern>,
    /// How a failure of its scenario has to start, in the words of `scripts/update-findings`, to
    /// count as this finding.
    #[serde(default)]
    pub symptoms: Vec<String>,
    /// The kinds of failure that its other scenarios and the programs of its patterns show too.
    #[serde(default)]
    pub consequences: Vec<String>,
    /// The ids of other scenarios that show it. `*` stands for any one part of an id.
    #[serde(default)]
    pub also_in: Vec<String>,
    /// Where it comes from, in each library in which it was traced.
    #[serde(default, rename = "mistake")]
    pub mistakes: Vec<Mistake>,
    /// By family of library.
    #[serde(default)]
    pub main: BTreeMap<String, OnMain>,
    /// The releases that show one of the symptoms.
    #[serde(default)]
    pub affected: Releases,
    /// The releases that fail the scenario in another way.
    #[serde(default)]
    pub fails_otherwise: Releases,
}

impl Finding {
    /// Whether an environment has the setting that it needs, if it needs one.
    pub fn is_set(&self, environment: &BTreeMap<String, String>) -> bool {
        let mut variables = self.setting.iter().flat_map(|all| all.split(' '));
        variables.all(|variable| {
            let (name, values) = variable.split_once('=').unwrap_or((variable, ""));
            (environment.get(name)).is_some_and(|set| values.split('|').any(|value| value == set))
        })
    }

    /// Whether programs can meet it through a binding, and with so many threads. `None` stands for
    /// C, and for one thread.
    pub fn is_reached(&self, binding: Option<&str>, threads: Option<u32>) -> bool {
        let is_listed = self.bindings.iter().any(|it| Some(&**it) == binding);
        (self.bindings.is_empty() || is_listed) && (self.threads.is_none() || threads.is_some())
    }

    /// Whether a release shows one of the symptoms.
    pub fn is_affected(&self, family: &str, release: &str) -> bool {
        lists(&self.affected, family, release)
            || self.on_main(family, release) == Some(MainResult::Affected)
    }

    /// Whether a release fails the scenario with none of the symptoms.
    pub fn fails_otherwise_on(&self, family: &str, release: &str) -> bool {
        lists(&self.fails_otherwise, family, release)
            || self.on_main(family, release) == Some(MainResult::FailsOtherwise)
    }

    fn on_main(&self, family: &str, release: &str) -> Option<MainResult> {
        let tried = self.main.get(family)?;
        (tried.release == release).then_some(tried.result)
    }

    /// Whether a release fails the scenario in any way, so that a hunt has to steer around it.
    pub fn is_met_on(&self, family: &str, release: &str) -> bool {
        self.is_affected(family, release) || self.fails_otherwise_on(family, release)
    }

    /// Whether a scenario is among those that it is `also_in`.
    pub fn names(&self, id: &str) -> bool {
        self.also_in
            .iter()
            .any(|named| match named.split_once('*') {
                None => named == id,
                Some((start, end)) => (id.strip_prefix(start))
                    .and_then(|rest| rest.strip_suffix(end))
                    .is_some_and(|part| !part.contains('/')),
            })
    }

    /// The text of its scenario.
    pub fn scenario(&self) -> &'static str {
        text_of(&self.name, "scenario.mpi")
    }

    /// The program that shows it, in C or in Fortran. Only a fault has one.
    pub fn reproducer(&self) -> Option<&'static str> {
        file_of(&self.name, "repro.c").or_else(|| file_of(&self.name, "repro.f90"))
    }
}

fn lists(table: &Releases, family: &str, release: &str) -> bool {
    let numbers = |text: &str| {
        text.split(|c: char| !c.is_ascii_digit())
            .map_while(|part| part.parse().ok())
            .collect::<Vec<u32>>()
    };
    let covers = |range: &String| {
        let (first, last) = range.split_once("..").unwrap_or((range, range));
        (numbers(first)..=numbers(last)).contains(&numbers(release))
    };
    table.get(family).into_iter().flatten().any(covers)
}

fn names() -> impl Iterator<Item = String> {
    FINDINGS
        .dirs()
        .map(|folder| folder.path().to_string_lossy().into_owned())
}

fn file_of(name: &str, file: &str) -> Option<&'static str> {
    FINDINGS
        .get_dir(name)?
        .get_file(Path::new(name).join(file))?
        .contents_utf8()
}

fn text_of(name: &str, file: &str) -> &'static str {
    file_of(name, file).unwrap_or_else(|| panic!("the finding {name} lacks {file}"))
}

/// Every recorded finding, by name.
pub fn findings() -> Vec<Finding> {
    let read = |name: String| {
        let finding = toml::from_str(text_of(&name, "finding.toml"))
            .unwrap_or_else(|error| panic!("{name}: {error}"));
        Finding { name, ..finding }
    };
    names().map(read).collect()
}

/// The scenario of each finding.
pub(crate) fn entries() -> impl Iterator<Item = Entry> {
    names().map(|name| Entry {
        id: format!("findings/{name}"),
        text: text_of(&name, "scenario.mpi").into(),
        opt_in: false,
    })
}
