//! Installs a library from conda-forge.

use super::{Installation, paths};
use crate::interrupt;
use anyhow::{Context, Result, bail, ensure};
use mpiref_reference::Prefix;
use std::path::Path;
use std::process::{Command, Stdio};
use std::{fs, io};

const PACKAGES: [&str; 3] = ["openmpi", "mpich", "mvapich"];

/// Installs `reference` in a directory.
pub(crate) fn add_reference(prefix: &Path) -> Result<Installation> {
    let prefix = Prefix::install(prefix)?;
    Ok(Installation::new(
        prefix.0.display().to_string(),
        prefix.mpicc(),
    ))
}

/// Installs `NAME=VERSION` as `NAME-VERSION`, or the newest release of `NAME` as `NAME-latest`.
pub(crate) fn add(request: &str) -> Result<Installation> {
    let request = request.to_ascii_lowercase();
    if request == super::REFERENCE {
        return super::resolve(&request);
    }
    let (package, version) = match request.split_once('=') {
        Some((package, version)) => (package, Some(version.trim_start_matches('='))),
        None => (&*request, None),
    };
    ensure!(
        PACKAGES.contains(&package),
        "cannot add `{package}`; choose from {}, reference",
        PACKAGES.join(", ")
    );
    let is_release = |version: &str| {
        version.starts_with(|c: char| c.is_ascii_digit())
            && version
                .chars()
                .all(|c| c.is_ascii_alphanumeric() || c == '.')
    };
    ensure!(
        version.is_none_or(is_release),
        "`{request}` names no release; write it like openmpi=5.0.11"
    );
    let name = format!("{package}-{}", version.unwrap_or("latest"));
    let home = paths::libraries().context("there is no home directory; set MPIREF_HOME")?;
    let prefix = home.join(&name);
    let library = Installation::new(name, prefix.join("bin/mpicc"));
    if library.mpicc.is_file() {
        return Ok(library);
    }
    let installers = ["micromamba", "mamba", "conda"];
    let Some(installer) = installers.iter().find_map(|name| which::which(name).ok()) else {
        bail!("`libs add` needs micromamba, mamba or conda on the PATH, and found none of them");
    };
    ensure!(
        !prefix.exists(),
        "{} is there but has no bin/mpicc; remove it",
        prefix.display()
    );
    fs::create_dir_all(&home).with_context(|| format!("cannot make {}", home.display()))?;
    interrupt::catch();
    let status = Command::new(&installer)
        .args([
            "create",
            "--yes",
            "--quiet",
            "--override-channels",
            "--channel",
            "conda-forge",
            "--prefix",
        ])
        .arg(&prefix)
        .arg(version.map_or(package.into(), |version| format!("{package}={version}")))
        .stdin(Stdio::null())
        .stdout(io::stderr())
        .status()
        .with_context(|| format!("cannot run {}", installer.display()))?;
    if !status.success() || !library.mpicc.is_file() {
        // Half a library would be listed, and would block the next attempt.
        let _ = fs::remove_dir_all(&prefix);
        interrupt::check()?;
        ensure!(
            status.success(),
            "{} could not install {request} ({status})",
            installer.display()
        );
        bail!(
            "conda-forge's {request} is only a placeholder for a library of the system; try another release"
        );
    }
    Ok(library)
}
