//! The directory in which one run of a program keeps its files.

use super::Case;
use anyhow::{Context, Result, ensure};
use mpiref_spec_model::bytes::Bytes;
use nix::errno::Errno;
use nix::unistd::{Whence, lseek};
use std::fs::File;
use std::io::{self, ErrorKind};
use std::os::unix::fs::FileExt;
use std::path::Path;
use tempfile::TempDir;

const STEP: u64 = 1 << 22;

/// Makes a fresh directory in `root`, with the files that the program starts from.
pub(super) fn prepare(root: &Path, case: &Case) -> Result<TempDir> {
    for name in &case.files {
        let is_plain = Path::new(name)
            .file_name()
            .is_some_and(|file| file == &**name);
        ensure!(
            is_plain,
            "the file name {name:?} would leave the scenario's directory"
        );
    }
    let fill = || {
        let directory = tempfile::Builder::new().prefix("f").tempdir_in(root)?;
        for (name, bytes) in &case.program().files {
            let file = File::create_new(directory.path().join(name))?;
            for at in (0..bytes.len()).step_by(STEP as usize) {
                let mut part = vec![0; STEP.min(bytes.len() - at) as usize];
                bytes.read(at, &mut part);
                file.write_all_at(&part, at)?;
            }
        }
        io::Result::Ok(directory)
    };
    fill().with_context(|| format!("cannot make files in {}", root.display()))
}

/// The program's files that exist. A library's own, such as lock files, are left out.
pub(super) fn read(directory: &Path, case: &Case) -> Result<Vec<(String, Bytes)>> {
    let mut files = Vec::new();
    for name in &case.files {
        match File::open(directory.join(name)).and_then(|file| read_sparse(&file)) {
            Ok(bytes) => files.push((name.clone(), bytes)),
            Err(error)
                if matches!(
                    error.kind(),
                    ErrorKind::NotFound | ErrorKind::InvalidFilename
                ) => {}
            Err(error) => {
                return Err(error).with_context(|| format!("cannot read the file {name:?} back"));
            }
        }
    }
    Ok(files)
}

fn read_sparse(file: &File) -> io::Result<Bytes> {
    let len = file.metadata()?.len();
    let mut bytes = Bytes::default();
    while bytes.len() < len {
        let data = match lseek(file, bytes.len() as i64, Whence::SeekData) {
            Err(Errno::ENXIO) => len,
            found => found? as u64,
        };
        bytes.push_repeat(&[0], data - bytes.len());
        let mut part = vec![0; STEP.min(len - data) as usize];
        file.read_exact_at(&mut part, data)?;
        bytes.append(&Bytes::compress(&part), 0..part.len() as u64);
    }
    Ok(bytes)
}
