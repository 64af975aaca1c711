//! What it costs to run a program on `reference`: its time beside MPICH 5.0.2 and SimGrid, and the
//! memory of long, wide and large runs.
//!
//! It needs `mpiref libs add mpich=5.0.2` and `smpirun` (Debian's `libsimgrid-dev`). Run it with
//! `cargo bench -p mpiref --bench reference`, on a machine that does nothing else.

use anyhow::{Context, Result, ensure};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;
use std::{env, fs};

const MPIREF: &str = env!("CARGO_BIN_EXE_mpiref");
const SOURCE: &str = include_str!("programs/exchanges.c");
/// With these the ranks of MPICH yield. Spinning on too few cores, they would flatter `reference`.
const YIELD: &str = include_str!("programs/yield.c");
const NO_SETSID: &str = include_str!("../c/no_setsid.c");
const ROUNDS: u64 = 20_000;
const RUNS: usize = 3;
const GIB: u64 = 1 << 30;

/// Four hosts on one switch.
const PLATFORM: &str = r#"<?xml version="1.0"?>
<!DOCTYPE platform SYSTEM "https://simgrid.org/simgrid.dtd">
<platform version="4.1">
  <cluster id="all" prefix="host" suffix="" radical="0-3" speed="1Gf" bw="10GBps" lat="1us"/>
</platform>
"#;

struct Measure {
    seconds: f64,
    /// The peak memory of all ranks together, and of the launcher, in MiB.
    ranks: f64,
    launcher: f64,
}

fn output(command: &mut Command) -> Result<String> {
    let done = command.stdin(Stdio::null()).output();
    let done = done.with_context(|| format!("cannot run {command:?}"))?;
    let said = String::from_utf8_lossy(&done.stderr);
    ensure!(done.status.success(), "{command:?} has failed:\n{said}");
    Ok(String::from_utf8(done.stdout)?)
}

fn measure(mut launcher: Command, kind: &str, amount: u64) -> Result<Measure> {
    let start = Instant::now();
    let said = output(launcher.args([kind, &amount.to_string()]))?;
    let seconds = start.elapsed().as_secs_f64();
    let (ranks, launcher) = said.trim().split_once(' ').context("no peaks")?;
    Ok(Measure {
        seconds,
        ranks: ranks.parse::<f64>()? / 1024.0,
        launcher: launcher.parse::<f64>()? / 1024.0,
    })
}

/// The `bin` of MPICH 5.0.2.
fn find_mpich() -> Result<PathBuf> {
    let listed = output(Command::new(MPIREF).args(["libs", "--json"]))?;
    let libraries: Vec<serde_json::Value> = serde_json::from_str(&listed)?;
    let is_wanted = |it: &&serde_json::Value| it["family"] == "mpich" && it["release"] == "5.0.2";
    let mpich = libraries.iter().find(is_wanted);
    let mpicc = mpich.and_then(|it| it["mpicc"].as_str());
    let mpicc = mpicc.context("run `mpiref libs add mpich=5.0.2` first")?;
    Ok(Path::new(mpicc).with_file_name(""))
}

fn compile(mut compiler: Command, program: &str) -> Result<()> {
    output(compiler.args(["-O2", "exchanges.c", "-o", program])).map(drop)
}

fn build(mpich: &Path) -> Result<()> {
    fs::write("exchanges.c", SOURCE)?;
    fs::write("platform.xml", PLATFORM)?;
    output(Command::new(MPIREF).args(["libs", "add", "reference", "--prefix", "prefix"]))?;
    compile(Command::new("prefix/bin/mpicc"), "on-reference")?;
    compile(Command::new("smpicc"), "on-simgrid")?;
    fs::write("yield.c", YIELD)?;
    fs::write("no_setsid.c", NO_SETSID)?;
    output(Command::new("cc").args("-shared -fPIC no_setsid.c -o no_setsid.so".split(' ')))?;
    let mut mpicc = Command::new(mpich.join("mpicc"));
    mpicc.args(["yield.c", "-rdynamic"]);
    mpicc.env("MPICH_CC", "cc");
    mpicc.arg(format!("-Wl,-rpath,{}", mpich.join("../lib").display()));
    compile(mpicc, "on-mpich")
}

fn on_reference(ranks: u32) -> Command {
    let mut command = Command::new(MPIREF);
    command.args(["exec", "-n", &ranks.to_string(), "./on-reference"]);
    command
}

fn on_mpich(mpich: &Path) -> Command {
    let mut command = Command::new(mpich.join("mpiexec"));
    command.envs([
        ("UCX_TLS", "self,sm"),
        ("UCX_MEM_EVENTS", "no"),
        ("LD_PRELOAD", "./no_setsid.so"),
    ]);
    command.args("-hosts 127.0.0.1 -launcher fork -n 4 ./on-mpich".split(' '));
    command
}

fn on_simgrid() -> Command {
    let mut command = Command::new("smpirun");
    command.args("-np 4 -platform platform.xml ./on-simgrid".split(' '));
    command
}

fn median(mut seconds: Vec<f64>) -> f64 {
    seconds.sort_by(f64::total_cmp);
    seconds[seconds.len() / 2]
}

fn speed(mpich: &Path) -> Result<()> {
    println!("Seconds for {ROUNDS} rounds at 4 ranks, as the median of {RUNS} runs in turn");
    println!("           reference  MPICH  SimGrid  reference / MPICH");
    for kind in ["allreduce", "halo"] {
        let mut seconds = [Vec::new(), Vec::new(), Vec::new()];
        for _ in 0..RUNS {
            let launchers = [on_reference(4), on_mpich(mpich), on_simgrid()];
            for (own, launcher) in seconds.iter_mut().zip(launchers) {
                own.push(measure(launcher, kind, ROUNDS)?.seconds);
            }
        }
        let [reference, mpich, simgrid] = seconds.map(median);
        let ratio = reference / mpich;
        println!("{kind:10} {reference:9.2}  {mpich:5.2}  {simgrid:7.2}  {ratio:17.1}");
    }
    Ok(())
}

fn memory() -> Result<()> {
    println!("\nOn reference                            seconds  peak MiB: mpiref  all ranks");
    // A halo exchange is five calls at each rank.
    for (what, ranks, kind, amount) in [
        ("256 ranks, 100 halo exchanges", 256, "halo", 100),
        ("256 ranks, 100 allreduces", 256, "allreduce", 100),
        ("4 ranks, a broadcast of 1 GiB", 4, "broadcast", GIB),
        ("1 million calls, halo exchanges", 4, "halo", 50_000),
        ("10 million calls, halo exchanges", 4, "halo", 500_000),
    ] {
        let Measure {
            seconds,
            ranks,
            launcher,
        } = measure(on_reference(ranks), kind, amount)?;
        println!("{what:38} {seconds:8.1}  {launcher:16.0}  {ranks:9.0}");
    }
    Ok(())
}

fn main() -> Result<()> {
    let mpich = find_mpich()?;
    let scratch = tempfile::tempdir()?;
    env::set_current_dir(scratch.path())?;
    build(&mpich)?;
    speed(&mpich)?;
    memory()
}
