//! Which sanitizers and coverage a library was built with, and what it then needs in order to run.

use super::compiler::own_file;
use super::objects::{self, Needed, Object};
use super::{Compiler, callbacks};
use anyhow::{Context, Result, bail};
use std::env::consts::ARCH;
use std::path::{Path, PathBuf};
use std::process::Command;

/// What AddressSanitizer is told, before anything of the user's.
const ADDRESS_OPTIONS: [&str; 6] = [
    // A leak shows when the process ends, and so is no one program's.
    "detect_leaks=0",
    // Hooks of ours, or a library of the user's, are loaded before the runtime.
    "verify_asan_link_order=0",
    // The worker has a stack for signals, which the runtime would take for its own and unmap.
    "use_sigaltstack=0",
    // Components that repeat a variable are no error of any call.
    "detect_odr_violation=0",
    // A library has to see `malloc` fail, as it would without the sanitizer.
    "allocator_may_return_null=1",
    // Dozens of ranks are up at once, and each would hold back 256 MiB.
    "quarantine_size_mb=32",
];

/// What compilers call in a library that is built for edge coverage, after [`callbacks::PREFIX`].
const EDGE_CALLBACKS: [&str; 4] = [
    "trace_pc",
    "trace_pc_guard",
    "8bit_counters_init",
    "bool_flag_init",
];

/// Those that need all of a process built with them.
const UNUSABLE: [(&str, &str); 3] = [
    ("__tsan_", "ThreadSanitizer"),
    ("__msan_", "MemorySanitizer"),
    ("__hwasan_", "HWAddressSanitizer"),
];

struct Sanitizer {
    name: &'static str,
    /// How the symbols start that code which is built with it needs.
    symbols: &'static str,
    /// How the name of its runtime starts, with gcc and with clang.
    gcc: &'static str,
    clang: &'static str,
}

const ADDRESS: Sanitizer = Sanitizer {
    name: "AddressSanitizer",
    symbols: "__asan_",
    gcc: "libasan",
    clang: "libclang_rt.asan",
};
const UNDEFINED: Sanitizer = Sanitizer {
    name: "UndefinedBehaviorSanitizer",
    symbols: "__ubsan_handle_",
    gcc: "libubsan",
    clang: "libclang_rt.ubsan_standalone",
};

#[derive(Debug, Default)]
pub(crate) struct Build {
    pub address: bool,
    pub undefined: bool,
    /// It calls back for each edge, or counts them.
    pub edges: bool,
    /// It has gcov's counts.
    pub lines: bool,
    /// Those of its sanitizers.
    runtimes: Vec<PathBuf>,
    /// A library with the callbacks of edge coverage, if none of its own files has them.
    pub callbacks: Option<PathBuf>,
    /// What a program has to be compiled and linked with, besides what `mpicc` adds.
    pub flags: Vec<String>,
}

fn is_clangs(runtime: &Path) -> bool {
    let name = runtime.file_name().unwrap_or_default();
    name.to_string_lossy().starts_with("libclang_rt.")
}

impl Sanitizer {
    fn is_runtime(&self, file: &Needed) -> bool {
        file.name.starts_with(&format!("{}.", self.gcc)) || file.name.starts_with(self.clang)
    }

    /// Its runtime, if the library is built with it: the one that is linked, or else that of the
    /// compiler which has left its symbols undefined.
    fn runtime(
        &self,
        files: &[Needed],
        objects: &[Object],
        mpicc: &Compiler,
    ) -> Result<Option<PathBuf>> {
        let linked = files.iter().find(|file| self.is_runtime(file));
        if let Some(path) = linked.and_then(|file| file.path.clone()) {
            return Ok(Some(path));
        }
        let needs = |it: &&Object| it.imports.iter().any(|name| name.starts_with(self.symbols));
        let user = objects.iter().find(needs);
        if user.is_none() && linked.is_none() {
            return Ok(None);
        }
        let (mut names, compilers) = match user.and_then(|it| it.clang.as_ref()) {
            Some(major) => (
                vec![
                    format!("{}-{ARCH}.so", self.clang),
                    format!("{}.so", self.clang),
                ],
                [format!("clang-{major}"), "clang".into()],
            ),
            None => (
                vec![format!("{}.so", self.gcc)],
                ["gcc", "cc"].map(String::from),
            ),
        };
        if let Some(file) = linked {
            names.insert(0, file.name.clone());
        }
        let find = |name: &String| {
            let elsewhere = || {
                compilers
                    .iter()
                    .find_map(|it| own_file(Command::new(it), name))
            };
            mpicc.own_file(name).or_else(elsewhere)
        };
        let found = names.iter().find_map(find).with_context(|| {
            format!(
                "it is built with {}, but neither its mpicc nor {} has {}; \
                 name that runtime with --env LD_PRELOAD=FILE",
                self.name, compilers[1], names[0]
            )
        })?;
        Ok(Some(found))
    }
}

impl Build {
    /// Looks at all that a rank will load: the shim, what that needs, and what the user preloads.
    pub(crate) fn of(shim: &Path, mpicc: &Compiler) -> Result<Build> {
        let [preload, search] = ["LD_PRELOAD", "LD_LIBRARY_PATH"].map(|it| mpicc.variable(it));
        let files = objects::loaded_with(shim, preload.as_deref(), search.as_deref());
        let own = (files.iter()).filter(|it| !ADDRESS.is_runtime(it) && !UNDEFINED.is_runtime(it));
        let objects: Vec<_> = own
            .filter_map(|it| Object::read(it.path.as_ref()?))
            .collect();
        let imports = || objects.iter().flat_map(|it| &it.imports);
        let exports = || objects.iter().flat_map(|it| &it.exports);
        for (symbols, name) in UNUSABLE {
            if imports().any(|it| it.starts_with(symbols)) {
                bail!(
                    "it is built with {name}; mpiref can load only builds with {} or {}",
                    ADDRESS.name,
                    UNDEFINED.name
                );
            }
        }

        let address = ADDRESS.runtime(&files, &objects, mpicc)?;
        // Clang's runtime for addresses has the other in it.
        let (undefined, is_undefined) = match &address {
            Some(runtime) if is_clangs(runtime) => {
                (None, imports().any(|it| it.starts_with(UNDEFINED.symbols)))
            }
            _ => (UNDEFINED.runtime(&files, &objects, mpicc)?, false),
        };
        let is_edge = |name: &String| {
            let rest = name.strip_prefix(callbacks::PREFIX);
            rest.is_some_and(|rest| EDGE_CALLBACKS.contains(&rest))
        };
        let is_lacking =
            |name: &String| name.starts_with(callbacks::PREFIX) && exports().all(|it| it != name);
        let mut build = Build {
            address: address.is_some(),
            undefined: is_undefined || undefined.is_some(),
            edges: imports().chain(exports()).any(is_edge),
            lines: objects.iter().any(|it| it.has_gcov),
            callbacks: imports()
                .any(is_lacking)
                .then(callbacks::library)
                .transpose()?,
            ..Build::default()
        };
        if let Some(runtime) = address {
            let is_linked = files.iter().any(|it| ADDRESS.is_runtime(it));
            build.add_address(runtime, is_linked, mpicc);
        }
        if let Some(runtime) = undefined {
            if !mpicc.sanitizes("undefined") {
                build.link(&runtime);
            }
            build.runtimes.push(runtime);
        }
        if let Some(callbacks) = build.callbacks.clone() {
            build.link(&callbacks);
        }
        Ok(build)
    }

    /// A program that is compiled with the sanitizer has its own arrays watched too. That takes the
    /// compiler whose runtime it is.
    fn add_address(&mut self, runtime: PathBuf, is_linked: bool, mpicc: &Compiler) {
        let is_clang = mpicc.is_clang();
        if is_clang == is_clangs(&runtime) {
            self.flags.push("-fsanitize=address".into());
        }
        // By itself clang would give the program a second, static one.
        if is_clang && is_clangs(&runtime) && is_linked {
            self.flags.push("-shared-libsan".into());
        }
        if is_clang != is_clangs(&runtime) || is_clang && is_linked {
            self.link(&runtime);
        }
        self.runtimes.push(runtime);
    }

    fn link(&mut self, library: &Path) {
        let folder = library.parent().unwrap_or(library);
        self.flags.push(format!(
            "-Wl,--no-as-needed,{},-rpath,{}",
            library.display(),
            folder.display()
        ));
    }

    pub(crate) fn is_instrumented(&self) -> bool {
        self.address || self.undefined || self.edges || self.lines
    }

    /// As a run file lists them.
    pub(crate) fn names(&self) -> Vec<String> {
        let all = [
            (self.address, ADDRESS.name),
            (self.undefined, UNDEFINED.name),
            (self.edges, "edge coverage"),
            (self.lines, "gcov"),
        ];
        all.iter()
            .filter(|(has, _)| *has)
            .map(|(_, name)| name.to_string())
            .collect()
    }

    /// What a program has to preload if it was not linked with [`Build::flags`].
    pub(crate) fn needed_first(&self) -> Vec<String> {
        let all = self.callbacks.iter().chain(&self.runtimes);
        all.map(|path| path.display().to_string()).collect()
    }

    /// The variables with its sanitizers' options. Of an option that comes twice the later counts,
    /// so what `theirs` gives for a variable wins.
    pub(crate) fn options(&self, theirs: impl Fn(&str) -> Option<String>) -> Vec<(String, String)> {
        let all = [
            (self.address, "ASAN_OPTIONS", &ADDRESS_OPTIONS[..]),
            (
                self.undefined,
                "UBSAN_OPTIONS",
                &["print_stacktrace=1", "use_sigaltstack=0"],
            ),
        ];
        let joined = |&(_, name, ours): &(bool, &str, &[&str])| {
            let all: Vec<_> = ours
                .iter()
                .map(|it| it.to_string())
                .chain(theirs(name))
                .collect();
            (name.into(), all.join(":"))
        };
        all.iter().filter(|(has, ..)| *has).map(joined).collect()
    }
}
