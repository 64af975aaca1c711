//! The programs that guided hunts have kept, as a directory of scenarios.
//!
//! A file ends in comments with its program's id, and with its setting if it has one. It is named
//! after those, and is written once and in one step, so hunts can share a directory. Nothing is
//! ever removed from it.

use crate::output;
use anyhow::{Context, Result};
use mpiref_reports::stable_hash;
use mpiref_scenarios::generate::{Generated, Generator, Recipe};
use mpiref_spec_model::limits;
use std::fs;
use std::path::{Path, PathBuf};

const ID: &str = "# Kept as ";
const SETTING: &str = "# Kept under ";

pub(crate) struct Corpus {
    dir: PathBuf,
    /// What it had when it was opened.
    entries: Vec<Entry>,
}

struct Entry {
    recipe: Recipe,
    setting: Option<String>,
}

fn remark<'a>(text: &'a str, start: &str) -> Option<&'a str> {
    let comments = text.lines().rev().take_while(|line| line.starts_with('#'));
    comments
        .filter_map(|line| line.strip_prefix(start))
        .next()
        .map(str::trim)
}

/// The name of the setting under which a scenario of a corpus was kept.
pub(crate) fn setting_of(text: &str) -> Option<&str> {
    remark(text, SETTING)
}

fn file_name(remarks: &str) -> String {
    format!("{:016x}.mpi", stable_hash(remarks.bytes()))
}

fn read(path: &Path) -> Option<Entry> {
    let about = fs::metadata(path).ok()?;
    let is_readable = about.is_file() && about.len() <= limits::TEXT as u64;
    let text = is_readable.then(|| fs::read_to_string(path).ok())??;
    Some(Entry {
        recipe: Generated::named(remark(&text, ID)?)?.recipe,
        setting: setting_of(&text).map(String::from),
    })
}

impl Corpus {
    /// Makes the directory if there is none, and fails at once if it cannot be written.
    pub(crate) fn open(dir: &Path) -> Result<Corpus> {
        (fs::create_dir_all(dir).and_then(|()| tempfile::tempfile_in(dir)))
            .with_context(|| format!("cannot keep a corpus in {}", dir.display()))?;
        Corpus::read(dir)
    }

    /// One that is not to be added to.
    pub(crate) fn read(dir: &Path) -> Result<Corpus> {
        let list = || {
            let paths = fs::read_dir(dir)?.map(|entry| Ok(entry?.path()));
            paths.collect::<std::io::Result<Vec<_>>>()
        };
        let mut paths = list().with_context(|| format!("cannot read {}", dir.display()))?;
        paths.retain(|path| path.extension().is_some_and(|it| it == "mpi"));
        paths.sort();
        let (mut entries, mut others) = (Vec::new(), Vec::new());
        for path in paths {
            match read(&path) {
                Some(entry) => entries.push(entry),
                None => others.push(path),
            }
        }
        if let Some(first) = others.first() {
            let more = match others.len() - 1 {
                0 => String::new(),
                more => format!(" and {more} more"),
            };
            output::note(format_args!(
                "note: passing over {}{more}: damaged, or not kept by `fuzz` of this version",
                first.display()
            ));
        }
        Ok(Corpus {
            dir: dir.into(),
            entries,
        })
    }

    fn admitted(&self, generator: &Generator) -> impl Iterator<Item = &Entry> {
        (self.entries.iter()).filter(|entry| generator.admits(&entry.recipe))
    }

    /// Its programs that are within a generator's limits, and need no setting.
    pub(crate) fn plain(&self, generator: &Generator) -> Vec<Recipe> {
        let plain = self.admitted(generator).filter(|it| it.setting.is_none());
        plain.map(|entry| entry.recipe.clone()).collect()
    }

    /// The same of those that need one, each with its name.
    pub(super) fn forced(&self, generator: &Generator) -> Vec<(Recipe, String)> {
        let forced = |entry: &Entry| Some((entry.recipe.clone(), entry.setting.clone()?));
        self.admitted(generator).filter_map(forced).collect()
    }

    /// Gives whether it was new. A damaged file of the same program is replaced.
    pub(super) fn save(&self, program: &Generated, setting: Option<&str>) -> Result<bool> {
        let mut remarks = format!("{ID}{}\n", program.id());
        remarks.extend(setting.map(|name| format!("{SETTING}{name}\n")));
        let path = self.dir.join(file_name(&remarks));
        let text = format!("{}\n\n{remarks}", program.text.trim_end());
        let is_there = path.is_file() && fs::read(&path).is_ok_and(|old| old == text.as_bytes());
        if is_there || text.len() > limits::TEXT {
            return Ok(false);
        }
        mpiref_reports::write_atomically(&path, text.as_bytes())?;
        Ok(true)
    }
}
