//! The library as it is installed: its compilers, launcher, header and shared object.

use crate::source;
use anyhow::{Context, Result, ensure};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

const LIBRARY: &str = "libmpi_abi.so.1";
const MPICC: &str = include_str!("../bin/mpicc");
const MPIEXEC: &str = include_str!("../bin/mpiexec");

const PKG_CONFIG: &str = concat!(
    "prefix=${pcfiledir}/../..\n\nName: mpiref reference\n",
    "Description: The MPI library in which mpiref's model answers every call\nVersion: ",
    env!("CARGO_PKG_VERSION"),
    "\nCflags: -I${prefix}/include\nLibs: -L${prefix}/lib -Wl,-rpath,${prefix}/lib -lmpi_abi\n"
);

/// Each link, and the file beside it that it leads to.
const LINKS: [(&str, &str); 7] = [
    ("bin/mpicxx", "mpicc"),
    ("bin/mpic++", "mpicc"),
    ("bin/mpirun", "mpiexec"),
    ("lib/libmpi_abi.so", LIBRARY),
    ("lib/pkgconfig/mpi.pc", "mpi_abi.pc"),
    ("lib/pkgconfig/mpi-c.pc", "mpi_abi.pc"),
    ("lib/pkgconfig/mpi-cxx.pc", "mpi_abi.pc"),
];

#[derive(Clone, Debug)]
pub struct Prefix(pub PathBuf);

fn mpiexec() -> Result<String> {
    let mpiref = env::current_exe()?;
    let mpiref = mpiref.to_str().context("the path of mpiref is not UTF-8")?;
    Ok(MPIEXEC.replace("@MPIREF@", &shlex::try_quote(mpiref)?))
}

/// Makes everything in a directory that is empty.
fn build(dir: &Path) -> Result<()> {
    for folder in ["bin", "include", "lib/pkgconfig"] {
        fs::create_dir_all(dir.join(folder))?;
    }
    for (name, text) in [("bin/mpicc", MPICC), ("bin/mpiexec", &mpiexec()?)] {
        fs::write(dir.join(name), text)?;
        fs::set_permissions(dir.join(name), fs::Permissions::from_mode(0o755))?;
    }
    fs::write(dir.join("include/mpi.h"), source::header())?;
    fs::write(dir.join("lib/pkgconfig/mpi_abi.pc"), PKG_CONFIG)?;
    for (link, target) in LINKS {
        symlink(target, dir.join(link))?;
    }
    fs::write(dir.join("library.c"), source::library())?;
    // Without builtins, each copy is a call that AddressSanitizer can check.
    let compiled = Command::new("cc")
        .current_dir(dir)
        .args([
            "-shared",
            "-fPIC",
            "-O1",
            "-fno-builtin",
            "-fno-inline",
            "-U_FORTIFY_SOURCE",
            "-Iinclude",
            "library.c",
            "-o",
        ])
        .arg(format!("lib/{LIBRARY}"))
        .arg(format!("-Wl,-soname,{LIBRARY}"))
        .args(["-lpthread", "-ldl"])
        .stdin(Stdio::null())
        .output()
        .context("`reference` needs a C compiler, and `cc` cannot be run")?;
    let said = String::from_utf8_lossy(&compiled.stderr);
    ensure!(
        compiled.status.success(),
        "`cc` cannot compile the library `reference`:\n{said}"
    );
    Ok(fs::remove_file(dir.join("library.c"))?)
}

fn scratch_in(dir: &Path) -> Result<tempfile::TempDir> {
    let made = fs::create_dir_all(dir).and_then(|()| tempfile::tempdir_in(dir));
    made.with_context(|| format!("cannot write to {}", dir.display()))
}

impl Prefix {
    /// The one that belongs to this build of mpiref. It is compiled on first use.
    pub fn cached(cache: &Path) -> Result<Prefix> {
        let mut hasher = DefaultHasher::new();
        (*source::FINGERPRINT, source::header(), MPICC, mpiexec()?).hash(&mut hasher);
        let path = cache.join(format!("{:016x}", hasher.finish()));
        if !path.is_dir() {
            let scratch = scratch_in(cache)?;
            let made = scratch.path().join("prefix");
            build(&made)?;
            // Another process may have been quicker.
            fs::rename(&made, &path)
                .or_else(|error| if path.is_dir() { Ok(()) } else { Err(error) })?;
        }
        Ok(Prefix(path))
    }

    /// Installs the library in a directory, which may hold other things but no other MPI library.
    pub fn install(dir: &Path) -> Result<Prefix> {
        let dir = std::path::absolute(dir)?;
        let has_mpi = ["include/mpi.h", "bin/mpicc", "bin/mpiexec"]
            .iter()
            .any(|name| dir.join(name).exists());
        ensure!(
            !has_mpi || Prefix::is_at(&dir),
            "{} holds another MPI library",
            dir.display()
        );
        let scratch = scratch_in(&dir)?;
        build(scratch.path())?;
        for folder in ["lib/pkgconfig", "lib", "include", "bin"] {
            fs::create_dir_all(dir.join(folder))?;
            for entry in fs::read_dir(scratch.path().join(folder))? {
                let entry = entry?;
                if !entry.file_type()?.is_dir() {
                    fs::rename(entry.path(), dir.join(folder).join(entry.file_name()))?;
                }
            }
        }
        Ok(Prefix(dir))
    }

    /// Whether a directory holds the library.
    pub fn is_at(dir: &Path) -> bool {
        fs::read_to_string(dir.join("lib/pkgconfig/mpi_abi.pc"))
            .is_ok_and(|text| text.contains("Name: mpiref reference"))
    }

    pub fn mpicc(&self) -> PathBuf {
        self.0.join("bin/mpicc")
    }
}
