//! Where mpiref keeps things between runs.

use std::env;
use std::path::PathBuf;

fn place(inside_home: &str, variable: &str, default: &str) -> Option<PathBuf> {
    let set = |name| env::var_os(name).filter(|value| !value.is_empty());
    let top = match set("MPIREF_HOME") {
        Some(home) => PathBuf::from(home),
        None => (set(variable).map(PathBuf::from))
            .or_else(|| Some(env::home_dir()?.join(default)))?
            .join("mpiref"),
    };
    std::path::absolute(top.join(inside_home)).ok()
}

/// Compiled shims and the callbacks of edge coverage, which may be deleted at any time.
pub(crate) fn shims() -> Option<PathBuf> {
    place("shims", "XDG_CACHE_HOME", ".cache")
}

/// The prefixes that `mpiref libs add` has made.
pub(crate) fn libraries() -> Option<PathBuf> {
    place("libs", "XDG_DATA_HOME", ".local/share")
}

/// Builds of the library `reference`, which may be deleted at any time.
pub(crate) fn references() -> Option<PathBuf> {
    place("reference", "XDG_CACHE_HOME", ".cache")
}

/// Files of hints for ROMIO, which may be deleted at any time.
pub(crate) fn hints() -> Option<PathBuf> {
    place("hints", "XDG_CACHE_HOME", ".cache")
}

/// The standard as `mpiref standard add` has read it.
pub(crate) fn standard() -> Option<PathBuf> {
    place("standard.json", "XDG_DATA_HOME", ".local/share")
}
