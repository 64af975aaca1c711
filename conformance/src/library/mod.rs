//! Finds installed MPI libraries, by name or by path.

mod add;
mod behavior;
mod build;
mod callbacks;
mod compiler;
mod identity;
mod objects;
mod paths;
mod wrappers;

pub(crate) use add::{add, add_reference};
pub(crate) use behavior::Behavior;
pub(crate) use build::Build;
pub(crate) use callbacks::{EDGES_SOURCE, compile_shared};
pub(crate) use compiler::Compiler;
pub(crate) use identity::{Family, Identity};
pub(crate) use paths::{hints as hints_folder, standard as standard_file};

use anyhow::{Result, bail};
use mpiref_reference::Prefix;
use std::path::{Path, PathBuf};
use std::{env, fs};

pub(crate) const HOW_TO_INSTALL: &str = "no MPI library was found. Install one:
  apt-get install openmpi-bin libopenmpi-dev mpich libmpich-dev    (Debian, Ubuntu)
  dnf install openmpi-devel mpich-devel                            (Fedora)
  mpiref libs add mpich                                            (conda-forge, without root)
or give a build's prefix with --mpi";

/// After the name or path of an Open MPI, this selects ROMIO for I/O.
const ROMIO: &str = "+romio";

/// The name of the library in which the model answers every call.
pub(crate) const REFERENCE: &str = "reference";

/// That library, which is compiled on first use.
pub(crate) fn reference() -> Result<Prefix> {
    let cache = paths::references()
        .filter(|dir| fs::create_dir_all(dir).is_ok() && tempfile::tempfile_in(dir).is_ok());
    match cache {
        Some(cache) => Prefix::cached(&cache),
        // A home that cannot be written to costs only time.
        None => Prefix::cached(&tempfile::Builder::new().prefix("mpiref-").tempdir()?.keep()),
    }
}

/// A library on disk.
#[derive(Clone, Debug)]
pub(crate) struct Installation {
    /// What `--mpi` takes.
    pub name: String,
    pub mpicc: PathBuf,
    pub romio: bool,
}

impl Installation {
    fn new(name: impl Into<String>, mpicc: PathBuf) -> Self {
        Installation {
            name: name.into(),
            mpicc,
            romio: false,
        }
    }

    /// The launcher beside the compiler: `mpiexec.mpich` for `mpicc.mpich`.
    pub(crate) fn mpiexec(&self) -> Option<PathBuf> {
        let suffix = self.suffix();
        let names = ["mpiexec", "mpirun"].map(|launcher| format!("{launcher}{suffix}"));
        let mut files = names.iter().map(|name| self.mpicc.with_file_name(name));
        files.find(|file| file.is_file())
    }

    pub(crate) fn is_reference(&self) -> bool {
        self.mpicc
            .parent()
            .and_then(Path::parent)
            .is_some_and(Prefix::is_at)
    }

    /// The folder of its `libmpi_abi.so.1`, if it has the standard ABI.
    pub(crate) fn abi_folder(&self) -> Option<PathBuf> {
        let folder = self.mpicc.parent()?.parent()?.join("lib");
        folder.join("libmpi_abi.so.1").exists().then_some(folder)
    }

    /// A guess from the tools beside the compiler, good enough for a name.
    fn family(&self) -> &'static str {
        let real = fs::canonicalize(&self.mpicc).unwrap_or_else(|_| self.mpicc.clone());
        let file = real.file_name().unwrap_or_default();
        let has = |tool| self.mpicc.with_file_name(tool).exists();
        if file == "opal_wrapper" {
            "openmpi"
        } else if self.is_reference() {
            REFERENCE
        } else if has("impi_info") {
            "intelmpi"
        } else if has("mpiname") {
            "mvapich"
        } else if has("mpichversion") {
            "mpich"
        } else {
            "mpi"
        }
    }

    fn with_romio(&self) -> Self {
        Installation {
            name: format!("{}{ROMIO}", self.name),
            mpicc: self.mpicc.clone(),
            romio: true,
        }
    }
}

/// Those on the PATH and where distributions put them. The first of a family has its name.
fn on_the_system() -> Vec<Installation> {
    let path = env::var_os("PATH").unwrap_or_default();
    let fedora = ["/usr/lib64/openmpi/bin", "/usr/lib64/mpich/bin"].map(PathBuf::from);
    let mut found: Vec<Installation> = Vec::new();
    for dir in env::split_paths(&path)
        .chain(fedora)
        .filter(|dir| dir.is_absolute())
    {
        for file in ["mpicc.openmpi", "mpicc.mpich", "mpicc"] {
            let mut library = Installation::new("", dir.join(file));
            if !library.mpicc.is_file() || found.iter().any(|other| is_same(other, &library)) {
                continue;
            }
            let family = file
                .strip_prefix("mpicc.")
                .unwrap_or_else(|| library.family());
            library.name = if found.iter().any(|other| other.name == family) {
                library.mpicc.display().to_string()
            } else {
                family.into()
            };
            found.push(library);
        }
    }
    found
}

fn is_same(a: &Installation, b: &Installation) -> bool {
    fs::canonicalize(&a.mpicc).ok() == fs::canonicalize(&b.mpicc).ok()
}

/// Those of `mpiref libs add`, by family and then from the oldest release.
fn added() -> Vec<Installation> {
    let folders = paths::libraries().and_then(|dir| fs::read_dir(dir).ok());
    let mut found: Vec<_> = (folders.into_iter().flatten().flatten())
        .map(|folder| {
            Installation::new(
                folder.file_name().to_string_lossy(),
                folder.path().join("bin/mpicc"),
            )
        })
        .filter(|library| library.mpicc.is_file())
        .collect();
    found.sort_by_cached_key(|library| {
        let (family, release) = library.name.split_once('-').unwrap_or((&library.name, ""));
        let numbers: Vec<u32> = release.split('.').map(|n| n.parse().unwrap_or(0)).collect();
        (family.to_owned(), numbers)
    });
    found
}

/// Every library found. Each Open MPI comes a second time, with ROMIO, which it may lack.
pub(crate) fn all() -> Vec<Installation> {
    let mut all = Vec::new();
    for library in on_the_system().into_iter().chain(added()) {
        let variant = (library.family() == "openmpi").then(|| library.with_romio());
        all.extend([library].into_iter().chain(variant));
    }
    all
}

/// The library that an argument of `--mpi` means.
pub(crate) fn resolve(wanted: &str) -> Result<Installation> {
    if wanted.eq_ignore_ascii_case(REFERENCE) {
        return Ok(Installation::new(REFERENCE, reference()?.mpicc()));
    }
    if let Some(base) = wanted
        .strip_suffix(ROMIO)
        .filter(|_| !Path::new(wanted).exists())
    {
        return Ok(resolve(base)?.with_romio());
    }
    let known = all();
    let name = wanted.to_ascii_lowercase().replace('=', "-");
    // Without a system library of a family, its name stands for the newest one added.
    let newest =
        || (known.iter()).rfind(|it| !it.romio && it.name.starts_with(&format!("{name}-")));
    if let Some(library) = known.iter().find(|it| it.name == name).or_else(newest) {
        return Ok(library.clone());
    }
    let path = std::path::absolute(wanted)?;
    if path.exists() {
        let candidates = [path.join("bin/mpicc"), path.join("mpicc"), path];
        let Some(mpicc) = candidates.into_iter().find(|file| file.is_file()) else {
            bail!(
                "{wanted} has no bin/mpicc; --mpi takes the prefix that a library was installed in"
            );
        };
        let dot = if wanted.contains('/') { "" } else { "./" };
        return Ok(Installation::new(format!("{dot}{wanted}"), mpicc));
    }
    if let Ok(mpicc) = which::which(wanted) {
        // Any other program of that name, such as `mpiexec`, is no compiler.
        if wanted.contains("cc") {
            return Ok(Installation::new(mpicc.display().to_string(), mpicc));
        }
    }
    if known.is_empty() && !wanted.contains('/') {
        bail!("{HOW_TO_INSTALL}");
    }
    let names: Vec<_> = known.iter().map(|library| &*library.name).collect();
    bail!(
        "`{wanted}` is no library's name, prefix or mpicc; the libraries found are: {}",
        names.join(", ")
    )
}
