//! What ranks have made in shared memory, and would have removed had they not been ended.
//!
//! An object counts only if a rank of this launch made it or has it mapped, and it is removed only
//! while its name still leads to the same file.

use std::collections::BTreeSet;
use std::fs;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

pub(super) const SHARED_MEMORY: &str = "/dev/shm";

/// How the names of the segments start that a library makes for one job.
const SEGMENTS: [&str; 5] = [
    "mpich_",
    "vader_segment.",
    "sm_segment.",
    "ucx_shm_",
    "Intel_MPI_",
];

/// Where `ranks.c` lists what the ranks that were started in `dir` have made.
pub(super) fn list_file(dir: &Path) -> PathBuf {
    dir.join("made")
}

/// Dropping it removes them.
pub(super) struct Leftovers {
    list: PathBuf,
    /// Inodes with their names.
    mapped: BTreeSet<(u64, PathBuf)>,
}

impl Leftovers {
    pub(super) fn new(dir: &Path) -> Self {
        Leftovers {
            list: list_file(dir),
            mapped: BTreeSet::new(),
        }
    }

    /// Adds the segments that a rank has mapped. Open MPI makes its own with a plain `open`, which
    /// `ranks.c` does not see.
    pub(super) fn note_mapped(&mut self, pid: u32) {
        let maps = fs::read_to_string(format!("/proc/{pid}/maps")).unwrap_or_default();
        for line in maps.lines() {
            // Address, permissions, offset, device, inode and name; see proc_pid_maps(5).
            let fields: Vec<_> = line.split_whitespace().collect();
            if let [_, _, _, _, inode, path] = fields[..]
                && let Ok(inode) = inode.parse()
                && let Ok(name) = Path::new(path).strip_prefix(SHARED_MEMORY)
                && let Some(name) = name.to_str()
                && SEGMENTS.iter().any(|start| name.starts_with(start))
            {
                self.mapped.insert((inode, path.into()));
            }
        }
    }

    pub(super) fn remove(&self) {
        for (inode, path) in &self.mapped {
            remove_if_same(*inode, path);
        }
        for line in fs::read_to_string(&self.list).unwrap_or_default().lines() {
            if let Some((inode, path)) = line.split_once(' ')
                && let Ok(inode) = inode.parse()
            {
                remove_if_same(inode, Path::new(path));
            }
        }
    }
}

impl Drop for Leftovers {
    fn drop(&mut self) {
        self.remove();
    }
}

fn remove_if_same(inode: u64, path: &Path) {
    let is_same = fs::symlink_metadata(path).is_ok_and(|file| file.ino() == inode);
    if is_same && path.parent() == Some(Path::new(SHARED_MEMORY)) {
        // The library or its launcher may be removing it too.
        let _ = fs::remove_file(path);
    }
}
