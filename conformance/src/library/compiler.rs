//! Runs a library's compiler wrappers.

mod shim;

use super::callbacks;
use anyhow::{Context, Result, bail};
use mpiref_shim::source;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

/// What makes each family's `mpifort` use another compiler.
const FORTRAN_VARIABLES: [&str; 3] = ["OMPI_FC", "MPICH_FC", "I_MPI_F90"];

/// An `mpicc` or an `mpifort`, with what it needs in order to work here.
#[derive(Clone, Debug)]
pub(crate) struct Compiler {
    mpicc: PathBuf,
    pub environment: Vec<(String, String)>,
    /// The words of the command that it says it would run.
    shown: Vec<String>,
    /// What it has to preload, if it is itself linked with code that calls back for coverage.
    pub callbacks: Option<PathBuf>,
}

impl Compiler {
    pub(crate) fn new(mpicc: &Path, environment: &[(String, String)]) -> Self {
        let mut compiler = Compiler::as_it_comes(mpicc, environment);
        if compiler.absent_compiler().is_some() {
            for name in ["OMPI_CC", "MPICH_CC", "I_MPI_CC"] {
                compiler.default(name, "cc");
            }
        }
        compiler
    }

    pub(crate) fn for_fortran(mpifort: &Path, environment: &[(String, String)]) -> Result<Self> {
        let mut compiler = Compiler::as_it_comes(mpifort, environment);
        if let Some(absent) = compiler.absent_compiler() {
            // The one that it names may have been installed into its prefix.
            let candidates = [mpifort.with_file_name(absent), "gfortran".into()];
            let Some(found) = candidates.iter().find(|it| which::which(it).is_ok()) else {
                bail!(
                    "{} needs a Fortran compiler; install gfortran",
                    mpifort.display()
                );
            };
            for name in FORTRAN_VARIABLES {
                compiler.default(name, &found.to_string_lossy());
            }
        }
        Ok(compiler)
    }

    /// conda-forge's wrappers name a compiler that their package does not bring.
    fn absent_compiler(&self) -> Option<&String> {
        self.shown.first().filter(|it| which::which(it).is_err())
    }

    pub(crate) fn wrapper(&self) -> &Path {
        &self.mpicc
    }

    fn as_it_comes(mpicc: &Path, environment: &[(String, String)]) -> Self {
        let mut compiler = Compiler {
            mpicc: mpicc.into(),
            environment: environment.into(),
            shown: Vec::new(),
            callbacks: None,
        };
        let is_intel = |bin: &&Path| bin.join("impi_info").exists();
        if let Some(prefix) = mpicc.parent().filter(is_intel).and_then(Path::parent) {
            compiler.default("I_MPI_ROOT", &prefix.to_string_lossy());
        }
        // Not every wrapper knows -show; those that do not get no extra flags.
        let mut shown = output(compiler.command().arg("-show"));
        if (shown.as_ref()).is_err_and(|error| error.to_string().contains(callbacks::PREFIX)) {
            compiler.callbacks = callbacks::library().ok();
            shown = output(compiler.command().arg("-show"));
        }
        compiler.shown = shlex::split(&shown.unwrap_or_default()).unwrap_or_default();
        compiler
    }

    /// The compiler of C++ beside it.
    pub(crate) fn for_cxx(&self) -> Self {
        let name = self.mpicc.file_name().unwrap_or_default().to_string_lossy();
        let mut compiler = Compiler {
            mpicc: self
                .mpicc
                .with_file_name(name.replacen("mpicc", "mpicxx", 1)),
            ..self.clone()
        };
        if compiler.absent_compiler().is_some() {
            for name in ["OMPI_CXX", "MPICH_CXX", "I_MPI_CXX"] {
                compiler.default(name, "c++");
            }
        }
        compiler
    }

    fn default(&mut self, name: &str, value: &str) {
        if env::var_os(name).is_none() && self.environment.iter().all(|(set, _)| set != name) {
            self.environment.push((name.into(), value.into()));
        }
    }

    fn command(&self) -> Command {
        let mut command = Command::new(&self.mpicc);
        command.envs(self.environment.iter().cloned());
        // What the user preloads is meant for the ranks.
        if let Some(callbacks) = &self.callbacks {
            command.env("LD_PRELOAD", callbacks);
        } else if self
            .environment
            .iter()
            .any(|(name, _)| name == "LD_PRELOAD")
        {
            command.env_remove("LD_PRELOAD");
        }
        // Open MPI's wrapper is built with the library's sanitizer, and would fail for its leaks.
        command.env("ASAN_OPTIONS", "detect_leaks=0:verify_asan_link_order=0");
        command.env_remove("LSAN_OPTIONS");
        command
    }

    /// The same for making a file in `dir`. With `--coverage`, clang leaves its notes where it runs.
    fn command_for(&self, dir: &Path) -> Command {
        let mut command = self.command();
        if self
            .shown
            .iter()
            .any(|it| it == "--coverage" || it == "-ftest-coverage")
        {
            command.current_dir(dir);
        }
        command
    }

    /// What a variable is set to with `--env`, or else in mpiref's own environment.
    pub(crate) fn variable(&self, name: &str) -> Option<String> {
        let given = self.environment.iter().rfind(|(set, _)| set == name);
        (given.map(|(_, value)| value.clone())).or_else(|| env::var(name).ok())
    }

    /// Where its compiler has a file of its own, such as a sanitizer's runtime.
    pub(super) fn own_file(&self, name: &str) -> Option<PathBuf> {
        own_file(self.command(), name)
    }

    /// Whether it passes `-fsanitize` with this name by itself.
    pub(super) fn sanitizes(&self, name: &str) -> bool {
        let mut lists = self.flagged("-fsanitize=");
        lists.any(|list| list.split(',').any(|it| it == name))
    }

    pub(super) fn is_clang(&self) -> bool {
        let macros = output(self.command().args(["-E", "-dM", "-x", "c", "/dev/null"]));
        macros.is_ok_and(|macros| macros.contains("__clang__"))
    }

    fn flagged(&self, flag: &'static str) -> impl Iterator<Item = &str> {
        self.shown
            .iter()
            .filter_map(move |word| word.strip_prefix(flag))
    }

    /// Without a run path the loader may take another library of the same name.
    pub(crate) fn link_flags(&self) -> Vec<String> {
        let is_system = |dir: &&str| ["/usr/lib", "/lib"].iter().any(|top| dir.starts_with(top));
        let mut flags = Vec::new();
        for dir in self.flagged("-L").filter(|dir| !is_system(dir)) {
            flags.extend(["-Xlinker", "-rpath", "-Xlinker", dir].map(String::from));
        }
        if cfg!(target_os = "linux") && !flags.is_empty() {
            flags.push("-Wl,--allow-shlib-undefined".into());
        }
        flags
    }

    /// The library's header, preprocessed, with its macros.
    pub(crate) fn header(&self, scratch: &Path) -> Result<String> {
        fs::write(scratch.join("header.c"), source::PRELUDE)?;
        output(
            self.command()
                .args(["-E", "-dD", "-P"])
                .arg(scratch.join("header.c")),
        )
    }

    /// Changes whenever the source, the header, the wrapper or a file that it links does.
    fn fingerprint(&self, header: &str, text: &str) -> u64 {
        let mut hasher = DefaultHasher::new();
        (header, text, &self.mpicc, &self.shown, &self.environment).hash(&mut hasher);
        let mut files: Vec<_> = self.shown.iter().map(PathBuf::from).collect();
        files.push(self.mpicc.clone());
        for dir in self.flagged("-L") {
            for name in self.flagged("-l") {
                let file = |kind| Path::new(dir).join(format!("lib{name}.{kind}"));
                files.extend(["so", "a", "dylib"].map(file));
            }
        }
        for file in files.iter().filter_map(|file| fs::metadata(file).ok()) {
            if file.is_file() {
                (file.len(), file.modified().ok()).hash(&mut hasher);
            }
        }
        hasher.finish()
    }

    /// Compiles and links a program.
    pub(crate) fn compile(&self, flags: &[&str], source: &Path, program: &Path) -> Result<()> {
        let mut command = self.command_for(program.parent().unwrap_or(program));
        command
            .args(flags)
            .arg(std::path::absolute(source)?)
            .arg("-o")
            .arg(program)
            .args(["-lm", "-pthread"]);
        output(command.args(self.link_flags())).map(drop)
    }
}

/// A compiler that lacks the file gives its bare name back.
pub(super) fn own_file(mut compiler: Command, name: &str) -> Option<PathBuf> {
    let said = output(compiler.arg(format!("-print-file-name={name}"))).ok()?;
    let path = PathBuf::from(said.lines().next()?);
    (path.is_absolute() && path.is_file()).then_some(path)
}

fn output(command: &mut Command) -> Result<String> {
    let name = command.get_program().display().to_string();
    let done =
        (command.stdin(Stdio::null()).output()).with_context(|| format!("cannot run {name}"))?;
    if !done.status.success() {
        let said = String::from_utf8_lossy(&done.stderr);
        let said: Vec<_> = said.lines().take(20).collect();
        bail!("{name} failed ({}):\n{}", done.status, said.join("\n"));
    }
    Ok(String::from_utf8_lossy(&done.stdout).into_owned())
}
