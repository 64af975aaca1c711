//! A scratch directory that looks like the working directory, so that each execution of a question
//! starts from the same files, and leaves the user's alone.
//!
//! Small files are copies. All else, and all that lies above the directory, is a link.

use anyhow::{Context, Result};
use mpiref_spec_model::live::Report;
use std::ffi::OsString;
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};
use std::time::SystemTime;
use std::{env, fs, io};
use tempfile::TempDir;

/// The largest file that is copied, and the most bytes that are.
const SMALL: u64 = 1 << 20;
const ALL: u64 = 1 << 24;

type Listing = Vec<(OsString, u64, Option<SystemTime>)>;

pub struct Mirror {
    root: TempDir,
    original: PathBuf,
    pub directory: PathBuf,
    /// What it holds when it is as it should be.
    clean: Listing,
}

fn list(directory: &Path) -> io::Result<Listing> {
    let mut listing = Vec::new();
    for entry in fs::read_dir(directory)? {
        let entry = entry?;
        let about = entry.metadata()?;
        listing.push((entry.file_name(), about.len(), about.modified().ok()));
    }
    listing.sort();
    Ok(listing)
}

fn entries(directory: &Path) -> impl Iterator<Item = fs::DirEntry> {
    fs::read_dir(directory).into_iter().flatten().flatten()
}

impl Mirror {
    pub fn new() -> Result<Mirror> {
        let root = tempfile::Builder::new().prefix("mpiref-").tempdir()?;
        let original = env::current_dir().context("there is no working directory")?;
        let mut real = PathBuf::from("/");
        let mut directory = fs::canonicalize(root.path())?.join("root");
        for name in original.iter().skip(1) {
            fs::create_dir(&directory)?;
            for entry in entries(&real).filter(|entry| entry.file_name() != name) {
                symlink(entry.path(), directory.join(entry.file_name()))?;
            }
            real.push(name);
            directory.push(name);
        }
        let mut mirror = Mirror {
            root,
            original,
            directory,
            clean: Listing::new(),
        };
        mirror.fill()?;
        Ok(mirror)
    }

    pub fn root(&self) -> PathBuf {
        fs::canonicalize(self.root.path()).unwrap_or_else(|_| self.root.path().into())
    }

    fn fill(&mut self) -> io::Result<()> {
        fs::create_dir(&self.directory)?;
        let mut left = ALL;
        for entry in entries(&self.original) {
            let place = self.directory.join(entry.file_name());
            let about = entry.metadata().ok();
            let small = about.filter(|it| it.is_file() && it.len() <= SMALL.min(left));
            match small
                .and_then(|it| Some((fs::copy(entry.path(), &place).ok()?, it.modified().ok()?)))
            {
                Some((len, time)) => {
                    left = left.saturating_sub(len);
                    // A change within one tick of the clock then shows too.
                    fs::File::open(&place)?.set_modified(time)?;
                }
                None if place.exists() => {}
                None => symlink(entry.path(), place)?,
            }
        }
        self.clean = list(&self.directory)?;
        Ok(())
    }

    /// Undoes what an execution has done to it.
    pub fn restore(&mut self) -> Result<()> {
        if list(&self.directory).ok().as_ref() != Some(&self.clean) {
            let _ = fs::remove_dir_all(&self.directory);
            self.fill()
                .context("cannot restore the scratch directory")?;
        }
        Ok(())
    }

    /// A text with the user's names for the files in it.
    pub fn as_original(&self, text: &str) -> String {
        text.replace(&format!("{}/", self.directory.display()), "")
    }

    pub(crate) fn restore_names(&self, report: &mut Report) {
        for race in &mut report.races {
            race.file = self.as_original(&race.file);
        }
        for violation in &mut report.violations {
            violation.message = self.as_original(&violation.message);
        }
    }
}
