//! Programs that run without mpiref, as a library's users compile and launch them.

use crate::common::{output, succeed};
use anyhow::{Context, Result};
use mpiref_reports::Library;
use std::fmt::Write;
use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::Instant;

const LAUNCHED: usize = 20;
const ROUNDS: usize = 20;
const LONGEST_LAUNCH: &str = "120s";

/// Waiting ranks yield, as they do under mpiref. Without that, they would be far slower.
const YIELD: &str = include_str!("../programs/yield.c");

pub struct Plain<'a> {
    /// The ending of its tools in Debian.
    name: &'a str,
    library: &'a Library,
    dir: &'a Path,
}

impl<'a> Plain<'a> {
    pub fn new(name: &'a str, library: &'a Library, dir: &'a Path) -> Result<Self> {
        fs::write(dir.join("yield.c"), YIELD)?;
        let mut cc = Command::new("cc");
        succeed(cc.args(["-O1", "-c", "yield.c"]).current_dir(dir))?;
        Ok(Plain { name, library, dir })
    }

    fn compile(&self, files: &[String]) -> Result<()> {
        let mut mpicc = Command::new(format!("mpicc.{}", self.name));
        output(
            mpicc
                .args(["-O1", "-w", "-rdynamic", "-o", "program"])
                .args(files)
                .arg("yield.o")
                .current_dir(self.dir),
        )
        .map(drop)
    }

    pub fn launch(&self, words: &[&str]) -> Result<String> {
        let open_mpi = [
            "ALLOW_RUN_AS_ROOT",
            "ALLOW_RUN_AS_ROOT_CONFIRM",
            "MCA_rmaps_base_oversubscribe",
            "MCA_mpi_yield_when_idle",
        ];
        let mut mpiexec = Command::new("timeout");
        mpiexec.args([LONGEST_LAUNCH, &format!("mpiexec.{}", self.name)]);
        mpiexec
            .envs(open_mpi.map(|name| (format!("OMPI_{name}"), "1")))
            .env("OMPI_MCA_hwloc_base_binding_policy", "none");
        output(
            mpiexec
                .envs(&self.library.settings.environment)
                .args(["-n", "4"])
                .args(words)
                .current_dir(self.dir),
        )
    }

    /// Programs a second, of the first few.
    pub fn one_by_one(&self, sources: &[String]) -> Result<f64> {
        let start = Instant::now();
        for source in &sources[..LAUNCHED] {
            fs::write(self.dir.join("one.c"), source)?;
            self.compile(&["one.c".into()])?;
            self.launch(&["./program"])?;
        }
        Ok(LAUNCHED as f64 / start.elapsed().as_secs_f64())
    }

    /// Programs a second, of all in one launch and without their checks.
    pub fn back_to_back(&self, sources: &[String]) -> Result<f64> {
        let mut files = vec!["all.c".to_owned()];
        let mut calls = String::new();
        for (index, source) in sources.iter().enumerate() {
            let (helpers, rest) = source
                .split_once("static void scenario(void)")
                .context("a reproducer has a scenario")?;
            let (body, _) = rest
                .split_once("int main(void)")
                .context("a reproducer has a main")?;
            let mut text = helpers.to_owned();
            let macros = helpers
                .lines()
                .filter_map(|line| Some(line.strip_prefix("#define ")?.split_once('(')?.0));
            for check in macros
                .filter(|name| name.starts_with("EXPECT"))
                .chain(["either", "or_else", "no_other"])
            {
                writeln!(text, "#undef {check}\n#define {check}(...)")?;
            }
            writeln!(
                text,
                "static void scenario(void){body}void program{index}(int me) {{ rank = me; scenario(); }}"
            )?;
            writeln!(calls, "void program{index}(int); program{index}(rank);")?;
            files.push(format!("program{index}.c"));
            fs::write(self.dir.join(&files[index + 1]), text)?;
        }
        let main = format!(
            "#include <mpi.h>\n#include <stdio.h>\nint main(void) {{
                int rank; MPI_Init(NULL, NULL); MPI_Comm_rank(MPI_COMM_WORLD, &rank); MPI_Barrier(MPI_COMM_WORLD);
                double start = MPI_Wtime();
                for (int round = 0; round < {ROUNDS}; round++) {{ {calls} }}
                MPI_Barrier(MPI_COMM_WORLD);
                if (rank == 0) printf(\"seconds %f\\n\", MPI_Wtime() - start);
                return MPI_Finalize();
            }}"
        );
        fs::write(self.dir.join("all.c"), main)?;
        self.compile(&files)?;
        // A library may print warnings of its own.
        let said = self.launch(&["./program"])?;
        let seconds = said.lines().find_map(|line| line.strip_prefix("seconds "));
        let seconds: f64 = seconds.with_context(|| said.clone())?.parse()?;
        Ok((ROUNDS * sources.len()) as f64 / seconds)
    }
}
