//! Programs a second on the system's Open MPI and MPICH, at 4 ranks:
//!
//! - (a) `mpiref fuzz --only collectives`, from generation to verdict;
//! - (b) programs of the same sequence, compiled and launched one by one;
//! - (c) the limit: their calls back to back in one C program, with no checks;
//! - (d) the same as (a) with the release, whose seed gives other programs.
//!
//! Run it with `cargo bench -p mpiref --bench fuzz`, on a machine that does nothing else.

mod common;

use anyhow::{Context, Result, ensure};
use mpiref_reports::{RunFile, Verdict};
use mpiref_scenarios::generate::{Family, Generator};
use std::collections::BTreeMap;
use std::fmt::Write;
use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::Instant;

const SEED: u64 = 1;
const SECONDS: u64 = 30;
/// The sample is the first program of each of so many batches.
const SAMPLE: u64 = 120;
const LAUNCHED: usize = 20;
const ROUNDS: usize = 20;
const LONGEST_LAUNCH: &str = "60s";

/// Waiting ranks yield, as they do under mpiref. Without that, (b) and (c) would be far slower.
const YIELD: &str = include_str!("programs/yield.c");

/// Standard output, if the exit status is at most `worst`.
fn output(command: &mut Command, worst: i32) -> Result<String> {
    let output = command.output().with_context(|| format!("{command:?}"))?;
    ensure!(
        output.status.code().is_some_and(|code| code <= worst),
        "{command:?}: {}",
        String::from_utf8_lossy(&output.stderr)
    );
    Ok(String::from_utf8(output.stdout)?)
}

fn mpiref<'a>(arguments: impl IntoIterator<Item = &'a str>) -> Result<String> {
    output(
        Command::new(env!("CARGO_BIN_EXE_mpiref")).args(arguments),
        1,
    )
}

struct Library<'a> {
    name: &'a str,
    environment: BTreeMap<String, String>,
    dir: &'a Path,
}

impl Library<'_> {
    fn compile(&self, files: &[String]) -> Result<()> {
        let mut mpicc = Command::new(format!("mpicc.{}", self.name));
        output(
            mpicc
                .args(["-O1", "-w", "-rdynamic", "-o", "program"])
                .args(files)
                .arg("yield.o")
                .current_dir(self.dir),
            0,
        )
        .map(drop)
    }

    fn launch(&self) -> Result<String> {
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
                .envs(&self.environment)
                .args(["-n", "4", "./program"])
                .current_dir(self.dir),
            0,
        )
    }

    /// The seconds that the first few take.
    fn one_by_one(&self, sources: &[String]) -> Result<f64> {
        let start = Instant::now();
        for source in &sources[..LAUNCHED] {
            fs::write(self.dir.join("one.c"), source)?;
            self.compile(&["one.c".into()])?;
            self.launch()?;
        }
        Ok(start.elapsed().as_secs_f64())
    }

    fn back_to_back(&self, sources: &[String]) -> Result<f64> {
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
                if (rank == 0) printf(\"%f\", MPI_Wtime() - start);
                return MPI_Finalize();
            }}"
        );
        fs::write(self.dir.join("all.c"), main)?;
        self.compile(&files)?;
        let seconds: f64 = self.launch()?.lines().last().unwrap_or_default().parse()?;
        Ok((ROUNDS * sources.len()) as f64 / seconds)
    }
}

/// The library as mpiref runs it, and the C programs of those in the sample that it passes.
fn sample(library: &str) -> Result<(mpiref_reports::Library, Vec<String>)> {
    let generator = Generator {
        seed: SEED,
        only: Some(Family::Collectives),
        ranks: Some(4),
        procedures: Vec::new(),
    };
    let programs = (0..SAMPLE).map(|batch| generator.batch(batch)[0].print());
    let ids: Vec<_> = programs
        .filter(|program| !program.recipe.has_hold())
        .map(|program| program.id())
        .collect();
    let arguments = ["run", "--json", "--timeout", "2s", "--mpi", library]
        .into_iter()
        .chain(ids.iter().map(String::as_str));
    let run = RunFile::parse(&mpiref(arguments)?, Path::new("run"))?;
    let passes =
        |id: &&String| run.libraries[0].results[&format!("{id}@4")].verdict == Verdict::Pass;
    let sources = ids.iter().filter(passes).map(|id| mpiref(["repro", id]));
    Ok((
        run.libraries[0].library.clone(),
        sources.collect::<Result<_>>()?,
    ))
}

/// Programs a second over a whole hunt, and between its failures.
fn fuzz(mpiref: &Path, library: &str) -> Result<(f64, f64)> {
    let arguments = format!(
        "fuzz --json --only collectives --ranks 4 --seed {SEED} --time {SECONDS}s --timeout 4s --mpi {library}"
    );
    let output = Command::new(mpiref).args(arguments.split(' ')).output()?;
    let notes = String::from_utf8(output.stderr)?;
    let rate = notes
        .split_once(" programs a second")
        .and_then(|(before, _)| before.rsplit(' ').next());
    let between = rate.with_context(|| notes.clone())?.parse()?;
    let entry = RunFile::parse(&String::from_utf8(output.stdout)?, Path::new("fuzz"))?
        .libraries
        .remove(0);
    let totals = entry.fuzz.as_ref().context("a hunt has totals")?;
    let whole = totals.programs.total() as f64 / totals.seconds;
    Ok((whole, between))
}

fn main() -> Result<()> {
    let released = common::released()?;
    let dir = tempfile::tempdir()?;
    fs::write(dir.path().join("yield.c"), YIELD)?;
    output(
        Command::new("cc")
            .args(["-O1", "-c", "yield.c"])
            .current_dir(&dir),
        0,
    )?;
    println!(
        "| Library | (a) whole | (a) between failures | (b) one by one | (c) back to back | (d) 0.1.0 | (a) / (b) | (c) / (a) | (a) / (d) |\n|---|--:|--:|--:|--:|--:|--:|--:|--:|"
    );
    for name in ["openmpi", "mpich"] {
        let (tested, sources) = sample(name)?;
        let library = Library {
            name,
            environment: tested.settings.environment.clone(),
            dir: dir.path(),
        };
        // On both sides of the hunt, since a machine's speed drifts.
        let before = library.one_by_one(&sources)?;
        let (whole, between) = fuzz(&common::current(), name)?;
        let (old, _) = fuzz(&released, name)?;
        let slow = (2 * LAUNCHED) as f64 / (before + library.one_by_one(&sources)?);
        let limit = library.back_to_back(&sources).unwrap_or_else(|error| {
            eprintln!("(c) has no figure: {error:#}");
            f64::NAN
        });
        println!(
            "| {} | {whole:.0} | {between:.0} | {slow:.2} | {limit:.0} | {old:.0} | {:.0} | {:.1} | {:.2} |",
            tested.label(),
            whole / slow,
            limit / whole,
            whole / old
        );
    }
    Ok(())
}
