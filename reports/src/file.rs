//! Reading and writing whole files, and the error that names a place in one.

use std::fmt;
use std::fs::{self, File, Permissions};
use std::io::{self, Read, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

/// The largest run file or baseline that is read.
const MAX_BYTES: u64 = 1 << 30;

/// A file that cannot be read, written or used, with the reason ready to print.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Error(String);

impl Error {
    pub(crate) fn new(message: impl Into<String>) -> Self {
        Self(message.into())
    }

    pub(crate) fn in_file(path: &Path, message: impl fmt::Display) -> Self {
        Self(format!("{}: {message}", path.display()))
    }

    pub(crate) fn at(path: &Path, line: usize, column: usize, message: impl fmt::Display) -> Self {
        Self(format!("{}:{line}:{column}: {message}", path.display()))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Error {}

pub(crate) fn read_text(path: &Path) -> Result<String, Error> {
    let failed = |error: io::Error| Error::in_file(path, format_args!("cannot read: {error}"));
    let too_large = || Error::in_file(path, "larger than the limit of 1 GiB");
    let file = File::open(path).map_err(failed)?;
    if file.metadata().map_err(failed)?.len() > MAX_BYTES {
        return Err(too_large());
    }
    // A pipe has no length to check beforehand.
    let mut bytes = Vec::new();
    let length = file.take(MAX_BYTES + 1).read_to_end(&mut bytes);
    if length.map_err(failed)? as u64 > MAX_BYTES {
        return Err(too_large());
    }
    String::from_utf8(bytes).map_err(|error| {
        let valid = &error.as_bytes()[..error.utf8_error().valid_up_to()];
        let valid = String::from_utf8_lossy(valid);
        let lines: Vec<_> = without_bom(&valid).split('\n').collect();
        let column = lines.last().map_or(0, |line| line.chars().count()) + 1;
        let message = "this is not UTF-8; save the file in that encoding";
        Error::at(path, lines.len(), column, message)
    })
}

pub(crate) fn without_bom(text: &str) -> &str {
    text.strip_prefix('\u{feff}').unwrap_or(text)
}

/// Replaces `path` in one step, so that a reader or an interruption never meets half a file.
///
/// Missing directories are made. A symbolic link is followed, and a device or a pipe
/// (`/dev/stdout`) is written to, not replaced.
pub fn write_atomically(path: &Path, contents: &[u8]) -> Result<(), Error> {
    replace(path, contents)
        .map_err(|error| Error::in_file(path, format_args!("cannot write: {error}")))
}

fn replace(path: &Path, contents: &[u8]) -> io::Result<()> {
    let (target, permissions) = match fs::metadata(path) {
        // `/dev/stdout` may lead to a file that the shell has opened, perhaps to append.
        Ok(old) if !old.is_file() || path == Path::new("/dev/stdout") => {
            return File::options().append(true).open(path)?.write_all(contents);
        }
        Ok(old) => (fs::canonicalize(path)?, Some(old.permissions())),
        Err(_) => (std::path::absolute(path)?, None),
    };
    let directory = target.parent().unwrap_or(Path::new("/"));
    fs::create_dir_all(directory)?;
    let mut file = tempfile::Builder::new()
        .permissions(Permissions::from_mode(0o666))
        .tempfile_in(directory)?;
    if let Some(permissions) = permissions {
        file.as_file().set_permissions(permissions)?;
    }
    file.write_all(contents)?;
    file.as_file().sync_data()?;
    file.persist(target)?;
    Ok(())
}
