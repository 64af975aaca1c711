//! The shared objects that a rank will load, and what their symbols say of how they were built.

use super::callbacks;
use memchr::memmem;
use object::{Object as _, ObjectSection, ObjectSymbol, ReadCache};
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

/// The runtimes of gcc's and clang's gcov read this variable.
const GCOV_MARK: &[u8] = b"GCOV_PREFIX_STRIP\0";
/// How the symbols start that say something of a build.
const TELLING: [&str; 6] = [
    "__asan_",
    "__ubsan_",
    "__tsan_",
    "__msan_",
    "__hwasan_",
    callbacks::PREFIX,
];

/// A file that the loader wants, and where it finds that.
pub(super) struct Needed {
    pub name: String,
    pub path: Option<PathBuf>,
}

pub(super) struct Object {
    /// The symbols of sanitizers and coverage that it needs, and those that it has.
    pub imports: Vec<String>,
    pub exports: Vec<String>,
    pub has_gcov: bool,
    /// The major version of the clang that has compiled a part of it.
    pub clang: Option<String>,
}

impl Object {
    pub(super) fn read(path: &Path) -> Option<Object> {
        let cache = ReadCache::new(File::open(path).ok()?);
        let file = object::File::parse(&cache).ok()?;
        let (mut imports, mut exports) = (Vec::new(), Vec::new());
        let section = |name| file.section_by_name(name).and_then(|it| it.data().ok());
        // Each symbol's name costs a read, and most files have none that matters.
        let has_any = |names: &[u8]| {
            TELLING
                .iter()
                .any(|it| memmem::find(names, it.as_bytes()).is_some())
        };
        let is_telling = section(".dynstr").is_none_or(has_any);
        for symbol in file.dynamic_symbols().take_while(|_| is_telling) {
            let name = symbol.name().unwrap_or_default();
            if !TELLING.iter().any(|start| name.starts_with(start)) {
                continue;
            } else if !symbol.is_undefined() {
                exports.push(name.into());
            } else if !symbol.is_weak() || name.starts_with(callbacks::PREFIX) {
                imports.push(name.into());
            }
        }
        let comment = String::from_utf8_lossy(section(".comment").unwrap_or_default());
        let version = comment.split("clang version ").nth(1);
        Some(Object {
            imports,
            exports,
            has_gcov: section(".rodata").is_some_and(|it| memmem::find(it, GCOV_MARK).is_some()),
            clang: version
                .and_then(|it| it.split('.').next())
                .map(String::from),
        })
    }
}

/// From a line of ldd(1): `NAME => PATH (ADDRESS)`, `NAME => not found` or `PATH (ADDRESS)`.
fn needed(line: &str) -> Option<Needed> {
    let line = line.strip_prefix('\t')?;
    let line = line.rsplit_once(" (0x").map_or(line, |(start, _)| start);
    let (name, path) = line.split_once(" => ").unwrap_or((line, line));
    Some(Needed {
        name: name.rsplit('/').next()?.into(),
        path: path.contains('/').then(|| path.into()),
    })
}

/// What a command lists in that way. If it cannot be run, a library is taken for a plain build.
fn listed(command: &mut Command, search: Option<&str>) -> Vec<Needed> {
    command.envs(search.map(|path| ("LD_LIBRARY_PATH", path)));
    let said = command.stdin(Stdio::null()).output().map(|it| it.stdout);
    let said = said.unwrap_or_default();
    String::from_utf8_lossy(&said)
        .lines()
        .filter_map(needed)
        .collect()
}

/// Open MPI loads its components by itself, from a folder beside it.
fn components(libmpi: &Path) -> impl Iterator<Item = PathBuf> {
    let entries = fs::read_dir(libmpi.with_file_name("openmpi")).into_iter();
    let paths = entries.flatten().flatten().map(|entry| entry.path());
    paths.filter(|path| path.extension().is_some_and(|it| it == "so"))
}

/// The shim, what is to be preloaded, and all that these need. `search` is `LD_LIBRARY_PATH`.
pub(super) fn loaded_with(shim: &Path, preload: Option<&str>, search: Option<&str>) -> Vec<Needed> {
    let mut all = listed(
        Command::new("ldd").arg(shim).env_remove("LD_PRELOAD"),
        search,
    );
    if let Some(preload) = preload.filter(|it| !it.trim().is_empty()) {
        // With this variable the loader only lists, and runs nothing; see ld.so(8).
        let mut command = Command::new("/bin/sh");
        command.envs([("LD_TRACE_LOADED_OBJECTS", "1"), ("LD_PRELOAD", preload)]);
        all.extend(listed(&mut command, search));
    }
    let libraries = all.iter().filter(|it| it.name.starts_with("libmpi.so"));
    let paths = libraries.filter_map(|it| it.path.as_deref());
    let others: Vec<_> = paths.flat_map(components).chain([shim.into()]).collect();
    all.extend(others.into_iter().map(|path| Needed {
        name: String::new(),
        path: Some(path),
    }));
    all
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_form_of_the_loaders_list_is_read() {
        let read = |line| needed(line).map(|it| (it.name, it.path));
        let found = read("\tlibasan.so.8 => /my lib/libasan.so.8 (0x00007f00)");
        assert_eq!(
            found,
            Some(("libasan.so.8".into(), Some("/my lib/libasan.so.8".into())))
        );
        assert_eq!(
            read("\tlibx.so => not found"),
            Some(("libx.so".into(), None))
        );
        assert_eq!(
            read("\t./w.so (0x7f)"),
            Some(("w.so".into(), Some("./w.so".into())))
        );
        assert_eq!(read("ldd: warning"), None);
    }
}
