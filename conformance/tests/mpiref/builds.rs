//! Libraries that are built with sanitizers or coverage, or run under valgrind. Each is a small
//! library around a real one. `BUILDS_CC=clang` compiles those with another compiler than `cc`.

use crate::bench::{Bench, findings, finish, succeed};
use mpiref_reports::{RunFile, ScenarioResult, Verdict};
use std::path::Path;
use std::process::Command;
use std::{env, fs};

const UNSOUND: &str = include_str!("../wrappers/unsound.c");
const ONE_RANK: &str = "# One rank gathers
ranks 1
int send[2] = [1, 2]
int recv[2]
MPI_Allgather(send, 2, MPI_INT, recv, 2, MPI_INT, MPI_COMM_WORLD)
";

fn compiler() -> String {
    env::var("BUILDS_CC").unwrap_or("cc".into())
}

fn line_with(source: &str, text: &str) -> Option<u32> {
    let mut lines = (1..).zip(source.lines());
    lines.find_map(|(number, line)| line.contains(text).then_some(number))
}

/// A real library, for a small one to be put around.
struct Base<'a> {
    bench: &'a Bench,
    mpicc: String,
    mpiexec: String,
}

impl<'a> Base<'a> {
    fn mpich(bench: &'a Bench) -> Self {
        let [mpicc, mpiexec] = ["mpicc", "mpiexec"].map(|tool| bench.tool("mpich", tool));
        Base {
            bench,
            mpicc,
            mpiexec,
        }
    }

    /// It starts faster, and has no faults of its own.
    fn reference(bench: &'a Bench) -> Self {
        bench.mpiref("libs add reference --prefix base", 0);
        let path = |tool| bench.path("base/bin").join(tool).display().to_string();
        let [mpicc, mpiexec] = ["mpicc", "mpiexec"].map(path);
        Base {
            bench,
            mpicc,
            mpiexec,
        }
    }

    fn mpicc(&self) -> String {
        format!("env MPICH_CC={0} MPIREF_CC={0} {1}", compiler(), self.mpicc)
    }

    /// Compiles a file of `tests/wrappers` into `wrap.o`.
    fn compile(&self, wrapper: &str, flags: &str) {
        let source = format!("{}/tests/wrappers/{wrapper}.c", env!("CARGO_MANIFEST_DIR"));
        succeed(&mut shell(
            self.bench,
            &format!("{} -g {flags} -c {source} -o wrap.o", self.mpicc()),
        ));
    }

    /// Makes the prefix `install`, whose `mpicc` links a file and says nothing of how that was built.
    fn prefix(&self, file: &str) {
        let link = format!("-Wl,--no-as-needed,{}", self.bench.path(file).display());
        self.bench.script(
            "install/bin/mpicc",
            &format!("exec {} \"$@\" {link}", self.mpicc()),
        );
        self.bench.script(
            "install/bin/mpiexec",
            &format!("exec {} \"$@\"", self.mpiexec),
        );
    }

    /// Makes `wrap.so`, and a prefix around it.
    fn install(&self, wrapper: &str, flags: &str, link_flags: &str) {
        self.compile(wrapper, &format!("-fPIC {flags}"));
        succeed(&mut shell(
            self.bench,
            &format!("{} {link_flags} -shared wrap.o -o wrap.so", self.mpicc()),
        ));
        self.prefix("wrap.so");
    }
}

fn shell(bench: &Bench, line: &str) -> Command {
    let mut command = Command::new("sh");
    command.args(["-c", line]).current_dir(bench.path(""));
    command
}

fn parsed(out: &str) -> RunFile {
    RunFile::parse(out, Path::new("stdout")).unwrap()
}

/// The tool, the kind, and the function and line of the innermost frame.
fn report(result: &ScenarioResult) -> (&str, &str, &str, Option<u32>) {
    let failure = result.failure.as_ref().unwrap();
    let (report, frame) = (
        failure.sanitizer.as_ref().unwrap(),
        &failure.stacks[0].frames[0],
    );
    assert_eq!(result.verdict, Verdict::Crash);
    (
        &report.tool,
        &report.kind,
        frame.function.as_ref().unwrap(),
        frame.line,
    )
}

#[test]
fn a_sanitizers_report_is_the_failure_of_the_program_that_caused_it() {
    let bench = Bench::new();
    let both = "-fsanitize=address,undefined";
    Base::mpich(&bench).install("unsound", both, both);
    let files =
        ["allgather", "gatherv", "reduce", "scan"].map(|it| format!("collectives/{it}.mpi"));
    let arguments = format!(
        "run {} --mpi ./install --check-reproducers --out out",
        files.join(" ")
    );
    let said = bench.mpiref(&arguments, 1);
    assert!(!said.err.contains("warning"), "{}", said.err);
    let run = RunFile::read(&bench.path("out")).unwrap();
    let found = findings(&run);
    assert_eq!(
        Vec::from_iter(found.keys()),
        [&"allgather", &"gatherv", &"scan"]
    );

    let too_far = line_with(UNSOUND, "reads one too many");
    for name in ["allgather", "gatherv"] {
        assert_eq!(
            report(found[name]),
            (
                "AddressSanitizer",
                "heap-buffer-overflow",
                "look_at",
                too_far
            )
        );
        assert!(
            found[name]
                .failure
                .as_ref()
                .unwrap()
                .output
                .contains("READ of size 4")
        );
    }
    let overflow = line_with(UNSOUND, "overflows");
    assert_eq!(
        report(found["scan"]),
        (
            "UndefinedBehaviorSanitizer",
            "signed-integer-overflow",
            "MPI_Scan",
            overflow
        )
    );
    assert_eq!(
        found["gatherv"].cause(),
        "MPI_Gatherv/heap-buffer-overflow@look_at/crash"
    );
    assert!(said.out.contains("2 causes"), "{}", said.out);
    // The overflow in `MPI_Init` is told once, although every rank of every launch has it.
    assert_eq!(
        said.err.matches("outside the calls of any program").count(),
        1,
        "{}",
        said.err
    );

    let reproducer = found["scan"].reproducer.as_ref().unwrap();
    bench.write("repro.c", found["allgather"].reproducer.as_ref().unwrap());
    assert!(
        reproducer
            .lines()
            .next()
            .unwrap()
            .contains("UBSAN_OPTIONS=")
    );
    let line = r#"eval "$(sed -n '1s|^// ||p' repro.c)""#;
    let ran = shell(&bench, line).output().unwrap();
    let complaint = String::from_utf8_lossy(&ran.stderr);
    assert!(
        !ran.status.success() && complaint.contains("in look_at"),
        "{complaint}"
    );
}

#[test]
fn undefined_symbols_tell_of_a_sanitizer_and_the_users_options_win() {
    let bench = Bench::new();
    Base::reference(&bench).install("unsound", "-fsanitize=address", "");
    bench.write("one.mpi", ONE_RANK);
    let preloaded = format!(
        "--mpi ./base --env LD_PRELOAD={}",
        bench.path("wrap.so").display()
    );
    let run = bench.run(&format!("one.mpi {preloaded}"), 1);
    assert_eq!(report(findings(&run)["one"]).1, "heap-buffer-overflow");
    assert_eq!(
        run.libraries[0].library.settings.instrumentation,
        ["AddressSanitizer"]
    );

    bench.write("quiet.mpi", "ranks 1\nMPI_Barrier(MPI_COMM_WORLD)\n");
    // Neither a leak nor an error in `MPI_Finalize` is a program's.
    let mut command = bench.command("run quiet.mpi --mpi ./install");
    let said = finish(command.env("ASAN_OPTIONS", "detect_leaks=1"), 0);
    assert!(said.err.contains("leak of 77 byte"), "{}", said.err);
    let said = bench.mpiref("run quiet.mpi --mpi ./install --env UNSOUND_END=1", 0);
    assert!(
        said.err.contains("in MPI_Finalize") && !said.err.contains("leak"),
        "{}",
        said.err
    );
}

#[test]
fn valgrinds_errors_count() {
    let bench = Bench::new();
    bench.write("one.mpi", ONE_RANK);
    Base::reference(&bench).install("unsound", "", "");
    let said = bench.mpiref(
        "run --json one.mpi --mpi ./install --wrapper 'valgrind -q'",
        1,
    );
    let too_far = line_with(UNSOUND, "reads one too many");
    assert_eq!(
        report(findings(&parsed(&said.out))["one"]),
        ("valgrind", "invalid-read", "look_at", too_far)
    );
}

#[test]
fn a_build_that_cannot_be_loaded_says_why() {
    let bench = Bench::new();
    let base = Base::mpich(&bench);
    base.compile("unsound", "-fno-pic");
    base.prefix("wrap.o");
    let said = bench.mpiref("run collectives/reduce.mpi --mpi ./install", 2);
    assert!(said.err.contains("--enable-shared"), "{}", said.err);
    base.install("unsound", "-fsanitize=thread", "");
    let said = bench.mpiref("run collectives/reduce.mpi --mpi ./install", 2);
    assert!(
        said.err.contains("built with ThreadSanitizer"),
        "{}",
        said.err
    );
}

#[test]
fn programs_that_reach_new_edges_are_kept_from_hunt_to_hunt() {
    let bench = Bench::new();
    let usual = if compiler().contains("clang") {
        "trace-pc-guard"
    } else {
        "trace-pc"
    };
    let kind = env::var("BUILDS_EDGES").unwrap_or(usual.into());
    Base::reference(&bench).install("branches", &format!("-fsanitize-coverage={kind}"), "");
    let hunt = |arguments: &str| {
        let how =
            "fuzz --json --mpi ./install --only collectives --ranks 2 --seed 1 --corpus corpus";
        let said = bench.mpiref(&format!("{how} {arguments}"), 0);
        let totals = parsed(&said.out).libraries.remove(0).fuzz.unwrap();
        (totals.guidance.unwrap(), said.err)
    };
    let (first, _) = hunt("--cases 300");
    let files = bench.entries("corpus");
    assert_eq!(
        (first.saved, first.kept),
        (files.len() as u64, files.len() as u64)
    );
    // Each broadcast has gone another way through the loop.
    assert!((2..30).contains(&files.len()), "{files:?}");
    let texts = files
        .iter()
        .map(|it| fs::read_to_string(bench.path("corpus").join(it)).unwrap());
    assert!(texts.clone().any(|text| text.contains("MPI_Bcast(")));
    let replayed = bench.run("corpus --mpi ./install", 0);
    assert_eq!(
        replayed.counts(&replayed.libraries[0]).get(Verdict::Pass),
        first.saved
    );

    bench.write("corpus/notes.txt", "mine");
    bench.write(
        "corpus/torn.mpi",
        "ranks 2\n# Kept as generated/ranks=2/call=bc",
    );
    let (second, said) = hunt(&format!("--cases {}", files.len()));
    assert!(second.kept >= 2 && second.saved == 0, "{second:?}");
    assert!(said.contains("passing over corpus/torn.mpi"), "{said}");
    assert_eq!(bench.entries("corpus").len(), files.len() + 2);
    assert!(
        bench
            .mpiref("fuzz --mpi mpich --corpus corpus", 2)
            .err
            .contains("needs edge coverage")
    );
}

#[test]
fn a_program_is_replayed_under_the_setting_that_it_was_kept_under() {
    let bench = Bench::new();
    let setting = "IBCAST_INTRA_ALGORITHM=tsp_tree,TREE_KVAL=5,TREE_TYPE=kary & NOLOCAL=1";
    let program =
        "ranks 2\nint x[1] = [7]\nr = MPI_Ibcast(x, 1, MPI_INT, 0, MPI_COMM_WORLD)\nMPI_Wait(r)\n";
    bench.write(
        "corpus/a.mpi",
        &format!("{program}# Kept under {setting}\n"),
    );
    let run = bench.run("corpus --mpi mpich", 0);
    let settings = &run.libraries[1].library.settings;
    assert_eq!(settings.forced.as_deref(), Some(setting));
    assert_eq!(settings.environment["MPIR_CVAR_IBCAST_TREE_KVAL"], "5");
    assert_eq!(
        run.libraries[1].results["corpus/a.mpi@2"].verdict,
        Verdict::Pass
    );
}

#[test]
fn counts_are_kept_of_launches_that_are_killed() {
    let bench = Bench::new();
    Base::mpich(&bench).install("branches", "--coverage", "--coverage");
    let files = "collectives/barrier.mpi collectives/scan.mpi collectives/exscan.mpi";
    let run = bench.run(
        &format!("{files} --mpi ./install --env BAD_ENDS=1 --timeout 1s"),
        1,
    );
    assert_eq!(findings(&run).len(), 2);
    let gcov = if compiler().contains("clang") {
        "llvm-cov gcov"
    } else {
        "gcov"
    };
    let counted = succeed(&mut shell(&bench, &format!("{gcov} -t wrap.o"))).out;
    let is_counted = |text| {
        let line = counted.lines().find(|line| line.contains(text)).unwrap();
        line.trim_start().starts_with(|c: char| c.is_ascii_digit())
    };
    let marks = ["before the bad ends", "is killed", "hangs", "is not run"];
    assert_eq!(
        marks.map(is_counted),
        [true, true, true, false],
        "{counted}"
    );
    assert_eq!(bench.entries("tmp"), [""; 0]);
}
