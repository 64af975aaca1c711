//! The real files of an execution.

use mpiref_spec_model::live::{Disk, DiskResult, Presence};
use std::cell::RefCell;
use std::collections::HashMap;
use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::os::unix::fs::FileExt;
use std::path::{Path, PathBuf};
use std::time::SystemTime;
use tempfile::NamedTempFile;

#[derive(Default)]
pub(crate) struct Files {
    /// By their numbers.
    open: RefCell<Vec<Option<(String, File)>>>,
    /// When each file was last changed, as it was closed.
    left: RefCell<HashMap<String, Option<SystemTime>>>,
    journal: Option<Journal>,
}

/// What files held before an execution changed them, except for those in one directory.
struct Journal {
    except: PathBuf,
    /// Nothing for a file that was not there.
    before: RefCell<HashMap<String, Option<NamedTempFile>>>,
}

/// The class of section 14.8.
fn class(error: io::Error) -> &'static str {
    match error.kind() {
        ErrorKind::NotFound => "MPI_ERR_NO_SUCH_FILE",
        ErrorKind::AlreadyExists => "MPI_ERR_FILE_EXISTS",
        ErrorKind::PermissionDenied => "MPI_ERR_ACCESS",
        ErrorKind::ReadOnlyFilesystem => "MPI_ERR_READ_ONLY",
        ErrorKind::StorageFull => "MPI_ERR_NO_SPACE",
        ErrorKind::QuotaExceeded => "MPI_ERR_QUOTA",
        ErrorKind::ExecutableFileBusy | ErrorKind::ResourceBusy => "MPI_ERR_FILE_IN_USE",
        ErrorKind::InvalidFilename | ErrorKind::IsADirectory | ErrorKind::NotADirectory => {
            "MPI_ERR_BAD_FILE"
        }
        _ => "MPI_ERR_IO",
    }
}

fn changed(name: &str) -> Option<SystemTime> {
    fs::metadata(name).and_then(|it| it.modified()).ok()
}

impl Files {
    /// Dropping these undoes what MPI has done to any file outside a directory.
    pub fn undone_outside(directory: &Path) -> Files {
        let journal = Journal {
            except: directory.into(),
            before: RefCell::default(),
        };
        Files {
            open: RefCell::default(),
            left: RefCell::default(),
            journal: Some(journal),
        }
    }

    fn before_change(&self, name: &str) -> io::Result<()> {
        let Some(journal) = self
            .journal
            .as_ref()
            .filter(|it| !Path::new(name).starts_with(&it.except))
        else {
            return Ok(());
        };
        let mut before = journal.before.borrow_mut();
        match fs::metadata(name) {
            _ if before.contains_key(name) => {}
            Ok(old) if old.is_file() => {
                let copy = NamedTempFile::new()?;
                fs::copy(name, copy.path())?;
                before.insert(name.into(), Some(copy));
            }
            Ok(_) => {}
            Err(_) => drop(before.insert(name.into(), None)),
        }
        Ok(())
    }

    fn with<T>(&self, number: usize, act: impl FnOnce(&File) -> io::Result<T>) -> DiskResult<T> {
        let open = self.open.borrow();
        let (_, file) = open[number].as_ref().ok_or("MPI_ERR_FILE")?;
        act(file).map_err(class)
    }
}

impl Drop for Files {
    fn drop(&mut self) {
        for (name, old) in self.journal.iter().flat_map(|it| it.before.take()) {
            let _ = match old {
                Some(copy) => fs::copy(copy.path(), name).map(drop),
                None => fs::remove_file(name),
            };
        }
    }
}

impl Disk for Files {
    fn resolve(&self, directory: &str, name: &str) -> String {
        let path = Path::new(directory).join(name);
        let in_real_folder = || {
            Some(
                fs::canonicalize(path.parent()?)
                    .ok()?
                    .join(path.file_name()?),
            )
        };
        let real = fs::canonicalize(&path).ok().or_else(in_real_folder);
        real.unwrap_or(path).to_string_lossy().into_owned()
    }

    fn look(&self, name: &str) -> Presence {
        let is_open = self
            .open
            .borrow()
            .iter()
            .flatten()
            .any(|(open, _)| open == name);
        match changed(name) {
            None => Presence::Absent,
            time if is_open || self.left.borrow().get(name) == Some(&time) => Presence::AsLeft,
            _ => Presence::Other,
        }
    }

    fn open(&self, name: &str, writes: bool, creates: bool) -> DiskResult<usize> {
        if Path::new(name).is_dir() {
            return Err("MPI_ERR_BAD_FILE");
        }
        if writes {
            self.before_change(name).map_err(class)?;
        }
        let file = File::options()
            .read(true)
            .write(writes)
            .create(writes && creates)
            .truncate(false)
            .open(name);
        let file = file.map_err(class)?;
        let mut open = self.open.borrow_mut();
        open.push(Some((name.into(), file)));
        Ok(open.len() - 1)
    }

    fn close(&self, number: usize) {
        if let Some((name, _)) = self.open.borrow_mut()[number].take() {
            let time = changed(&name);
            self.left.borrow_mut().insert(name, time);
        }
    }

    fn size(&self, number: usize) -> DiskResult<u64> {
        self.with(number, |file| Ok(file.metadata()?.len()))
    }

    fn set_size(&self, number: usize, size: u64) -> DiskResult<()> {
        self.with(number, |file| file.set_len(size))
    }

    fn read(&self, number: usize, at: u64, into: &mut [u8]) -> DiskResult<()> {
        self.with(number, |file| file.read_exact_at(into, at))
    }

    fn write(&self, number: usize, at: u64, bytes: &[u8]) -> DiskResult<()> {
        self.with(number, |file| file.write_all_at(bytes, at))
    }

    fn delete(&self, name: &str) -> DiskResult<()> {
        self.before_change(name)
            .and_then(|()| fs::remove_file(name))
            .map_err(class)
    }
}
