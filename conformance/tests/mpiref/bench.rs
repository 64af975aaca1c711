//! A scratch directory in which the binary runs on real libraries.

use mpiref_reports::{RunFile, ScenarioResult};
use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use tempfile::TempDir;

pub const LIBRARIES: [&str; 2] = ["openmpi", "mpich"];

/// It starts with a copy of `tests/scenarios`, and an empty `tmp` that is the binary's `TMPDIR`.
pub struct Bench(TempDir);

pub struct Said {
    pub out: String,
    pub err: String,
}

impl Bench {
    pub fn new() -> Self {
        let bench = Bench(TempDir::new().unwrap());
        fs::create_dir(bench.path("tmp")).unwrap();
        let scenarios = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/scenarios/.");
        succeed(
            Command::new("cp")
                .arg("-R")
                .arg(scenarios)
                .arg(bench.path("")),
        );
        bench
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, text: &str) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), text).unwrap();
    }

    pub fn script(&self, name: &str, text: &str) {
        // Written by a child, so that no other test's fork can hold the file open for writing.
        self.write(&format!("{name}.text"), &format!("#!/bin/sh\n{text}\n"));
        succeed(
            Command::new("install")
                .arg(self.path(&format!("{name}.text")))
                .arg(self.path(name)),
        );
    }

    /// `arguments` is split as a shell would split it.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_mpiref"));
        command.args(shlex::split(arguments).unwrap());
        command.current_dir(&self.0).env("TMPDIR", self.path("tmp"));
        command.env("MPIREF_STANDARD", self.path("standard.json"));
        command
    }

    pub fn mpiref(&self, arguments: &str, status: i32) -> Said {
        finish(&mut self.command(arguments), status)
    }

    /// The run file of `mpiref run`, which has to warn of nothing.
    pub fn run(&self, arguments: &str, status: i32) -> RunFile {
        let said = self.mpiref(&format!("run --json {arguments}"), status);
        assert!(!said.err.contains("warning"), "{}", said.err);
        RunFile::parse(&said.out, Path::new("stdout")).unwrap()
    }

    /// A tool of a library: `mpicc` or `mpiexec`.
    pub fn tool(&self, library: &str, tool: &str) -> String {
        static LIBS: std::sync::OnceLock<Vec<serde_json::Value>> = std::sync::OnceLock::new();
        let rows =
            LIBS.get_or_init(|| serde_json::from_str(&self.mpiref("libs --json", 0).out).unwrap());
        let named = rows.iter().find(|row| row["name"] == library);
        let row = named.or_else(|| rows.iter().rfind(|row| row["family"] == library));
        let mpicc = Path::new(
            row.expect("the tests need Open MPI and MPICH")["mpicc"]
                .as_str()
                .unwrap(),
        );
        let name = mpicc
            .file_name()
            .unwrap()
            .to_str()
            .unwrap()
            .replace("mpicc", tool);
        mpicc.with_file_name(name).display().to_string()
    }

    pub fn mpicc(&self, library: &str) -> Command {
        let mut command = Command::new(self.tool(library, "mpicc"));
        command
            .envs([("OMPI_CC", "cc"), ("MPICH_CC", "cc")])
            .current_dir(&self.0);
        command
    }

    /// Compiles a file of `tests/wrappers`, and gives the arguments that put it around a library.
    pub fn wrapped(&self, library: &str, wrapper: &str) -> String {
        let source = format!("{}/tests/wrappers/{wrapper}.c", env!("CARGO_MANIFEST_DIR"));
        let built = self.path(&format!("{wrapper}-{library}.so"));
        succeed(
            self.mpicc(library)
                .args(["-g", "-shared", "-fPIC", &source, "-o"])
                .arg(&built),
        );
        format!("--mpi {library} --env LD_PRELOAD={}", built.display())
    }

    pub fn entries(&self, folder: &str) -> Vec<String> {
        let entries = fs::read_dir(self.path(folder)).unwrap();
        let mut names: Vec<_> = entries
            .map(|entry| entry.unwrap().file_name().into_string().unwrap())
            .collect();
        names.sort();
        names
    }
}

pub fn finish(command: &mut Command, status: i32) -> Said {
    let output = command.output().unwrap();
    ended(command, output, status)
}

pub fn ended(command: &Command, output: std::process::Output, status: i32) -> Said {
    let [out, err] =
        [output.stdout, output.stderr].map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
    let shown: String = out.chars().take(20_000).collect();
    assert_eq!(
        output.status.code(),
        Some(status),
        "{command:?}\n{shown}\n{err}"
    );
    Said { out, err }
}

pub fn succeed(command: &mut Command) -> Said {
    finish(command, 0)
}

/// The first library's findings, by the name of their scenario's file.
pub fn findings(run: &RunFile) -> BTreeMap<&str, &ScenarioResult> {
    fn stem(id: &str) -> &str {
        id.rsplit('/')
            .next()
            .unwrap()
            .split(['.', '@'])
            .next()
            .unwrap()
    }
    run.findings(&run.libraries[0])
        .map(|(id, result)| (stem(id), result))
        .collect()
}
