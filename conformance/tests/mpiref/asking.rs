//! `ask`, `compare`, `rules` and `explore`.

use crate::bench::Bench;
use serde_json::{Value, json};

fn answer(bench: &Bench, arguments: &str, status: i32) -> Value {
    serde_json::from_str(&bench.mpiref(&format!("{arguments} --json"), status).out).unwrap()
}

#[test]
fn what_is_printed() {
    let bench = Bench::new();
    for (name, arguments, status) in [
        ("early_return", "ask alltoallv-zero-count", 0),
        ("deadlock", "ask bcast-then-send", 0),
        ("erroneous", "ask examples/root-mismatch", 0),
        ("race", "ask io-barrier-is-not-enough", 0),
        ("outcomes", "ask io-shared-pointer-order", 0),
        ("many_ranks", "ask bcast-chain --ranks 200", 0),
        ("thread", "ask decided-early --format markdown", 0),
        (
            "comparison",
            "compare remark-18-rule data-flow-only questions",
            0,
        ),
        ("one_rule", "rules reduce-scatter.inter", 0),
        ("unsafe_algorithm", "explore allreduce-onesided-unsafe", 1),
    ] {
        insta::assert_snapshot!(name, bench.mpiref(arguments, status).out);
    }
}

#[test]
fn the_exit_status_tells_a_finding_from_bad_input() {
    let bench = Bench::new();
    let bcast =
        "ranks 2\nint x[1] = rank\nMPI_Bcast(x, 1, MPI_INT, ROOT, MPI_COMM_WORLD)\nexpect x == 0\n";
    for (root, status, said) in [
        ("0", 0, "Correct."),
        ("1", 1, "at rank 0, x can be [1]"),
        ("rank", 1, "collective.root"),
        ("nobody", 2, "mine.mpi:3:26"),
    ] {
        bench.write("mine.mpi", &bcast.replace("ROOT", root));
        let output = bench.mpiref("ask mine.mpi", status);
        assert!((output.out + &output.err).contains(said), "{root}");
    }
    assert!(
        bench
            .mpiref("ask altoall", 2)
            .err
            .contains("the nearest is `alltoall`")
    );
    assert!(
        bench
            .mpiref(
                "ask alltoall --reading data-flow-only --reading always-synchronize",
                2
            )
            .err
            .contains("exclude each other")
    );
    assert!(
        bench
            .mpiref("ask alltoall --without bcast.data", 2)
            .err
            .contains("call.alias")
    );
}

#[test]
fn a_reading_an_edition_or_a_dropped_rule_changes_the_answer() {
    let bench = Bench::new();
    let first =
        |arguments: &str| answer(&bench, &format!("ask {arguments}"), 0)["answers"][0].clone();
    let must = |arguments: &str| first(arguments)["synchronization"][0]["ranks"][0]["must"].clone();
    assert_eq!(must("alltoallv-zero-count"), json!([[1, 2]]));
    assert_eq!(
        must("alltoallv-zero-count --reading always-synchronize"),
        json!([[1, 3]])
    );
    assert_eq!(must("decided-early"), json!([[1, 2]]));
    assert_eq!(must("decided-early --without sync.remark-18"), json!([]));
    assert_eq!(
        first("alltoall")["questions"][0]["rules"],
        json!(["sync.remark-18"])
    );
    assert_eq!(
        first("alltoall --standard 3.1")["questions"][0]["rules"],
        json!(["sync.data-flow"])
    );
    assert_eq!(
        first("examples/persistent-allreduce --standard 3.1")["violation"]["rule"],
        "call.edition"
    );
}

#[test]
fn a_title_stays_text_in_every_format() {
    let bench = Bench::new();
    bench.write("mine.mpi", "# <b>bold</b> *and* @you \u{1b}[31m ```\nranks 2\nint x[1]\na: MPI_Bcast(x, 1, MPI_INT, 0, MPI_COMM_WORLD)\n");
    let [text, markdown, html, svg] = ["text", "markdown", "html", "svg"].map(|format| {
        bench
            .mpiref(&format!("ask mine.mpi --format {format}"), 0)
            .out
    });
    assert!(
        [&text, &markdown, &html]
            .iter()
            .all(|page| !page.contains('\u{1b}'))
    );
    assert!(
        markdown.starts_with("## &lt;b\\>bold&lt;/b\\> \\*and\\*")
            && markdown.contains("````text\n# <b>")
    );
    assert!(html.contains("&lt;b&gt;bold") && !html.contains("<b>") && html.contains("<svg"));
    assert!(svg.starts_with("<svg") && svg.contains("leaves a: MPI_Bcast"));
}

#[test]
fn the_book_s_page_is_what_the_model_says() {
    let page = Bench::new().mpiref("ask --format markdown", 0).out;
    assert!(
        page == include_str!("../../../docs/questions.md"),
        "run: mpiref ask --format markdown > docs/questions.md"
    );
}

#[test]
fn real_libraries_stand_beside_the_answer() {
    let found = answer(
        &Bench::new(),
        "ask questions/alltoall/2-all-counts-zero --mpi openmpi --mpi mpich",
        0,
    );
    let libraries = found["answers"][0]["libraries"].as_array().unwrap();
    assert_eq!(libraries.len(), 2);
    for library in libraries {
        assert_eq!(
            (&library["verdict"], &library["probes"][0]["held"]["rank"]),
            (&json!("pass"), &json!(3))
        );
        assert_eq!(library["probes"][0]["returned"][0]["rank"], 0, "{library}");
    }
}

#[test]
fn always_synchronizing_would_break_both_libraries() {
    let found = answer(
        &Bench::new(),
        "compare remark-18-rule always-synchronize questions/alltoall --mpi openmpi --mpi mpich",
        1,
    );
    assert!(
        found["changed"]
            .as_array()
            .unwrap()
            .iter()
            .all(|changed| !changed["id"].as_str().unwrap().contains("positive"))
    );
    for library in [0, 1].map(|index| &found["libraries"][index]) {
        assert_eq!(
            library["broken"][0]["id"], "questions/alltoall/2-all-counts-zero@4",
            "{library}"
        );
    }
}

/// A procedure that is newer than the published matrix has run on none of its releases.
#[test]
fn every_procedure_has_a_scenario_and_its_published_count() {
    let found = answer(&Bench::new(), "rules", 0);
    let mut published: std::collections::HashMap<_, u64> = mpiref_reports::PUBLISHED_PROCEDURES
        .lines()
        .map(|line| line.split_once(' ').unwrap())
        .map(|(name, count)| (name, count.parse().unwrap()))
        .collect();
    for procedure in found["procedures"].as_array().unwrap() {
        let name = procedure["name"].as_str().unwrap();
        // Only a real program can start or end MPI.
        let is_live = ["MPI_Init", "MPI_Init_thread", "MPI_Finalize", "MPI_Abort"].contains(&name);
        assert_eq!(procedure["scenarios"][0].is_string(), !is_live, "{name}");
        let count = published.remove(name);
        assert_eq!(procedure["libraries"], count.unwrap_or(0), "{name}");
        let is_untried = is_live || procedure["proposal"] == true;
        assert!(count != Some(0) || is_untried, "{name}");
    }
    assert!(published.is_empty(), "no such procedures: {published:?}");
}

#[test]
fn a_correct_algorithm_is_accepted() {
    let found = answer(&Bench::new(), "explore alltoall-bruck --schedules 20", 0);
    assert_eq!(
        found["trials"][6]["operations"][0][0]["always_waited"],
        json!([1, 2, 3, 4, 5, 6, 7])
    );
}

/// As a list of its 49 million pairs, each of these would pass the limit on memory.
#[test]
fn a_dense_exchange_costs_only_its_data() {
    let bench = Bench::new();
    let text = |last_type: &str| {
        format!(
            "ranks 7000
            int mine[size] = rank
            int gathered[size]
            int exchanged[size]
            float other[size]
            MPI_Allgather(mine, 1, MPI_INT, gathered, 1, MPI_INT, MPI_COMM_WORLD)
            if rank == 6998 {{
                MPI_Alltoall({last_type}, exchanged, 1, MPI_INT, MPI_COMM_WORLD)
            }} else {{
                MPI_Alltoall(gathered, 1, MPI_INT, exchanged, 1, MPI_INT, MPI_COMM_WORLD)
            }}
            expect gathered[size - 1 - rank] == size - 1 - rank
            expect exchanged[size - 1 - rank] == rank"
        )
    };
    bench.write("dense.mpi", &text("gathered, 1, MPI_INT"));
    bench.mpiref("ask dense.mpi", 0);
    bench.write("dense.mpi", &text("other, 1, MPI_FLOAT"));
    let said = bench.mpiref("ask dense.mpi", 1);
    assert!(said.out.contains("rank 6998 sends"), "{}", said.out);
}

/// The most bytes that a running process has had resident.
fn peak_memory(process: u32) -> Option<u64> {
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    let line = status
        .lines()
        .find_map(|line| line.strip_prefix("VmHWM:"))?;
    let kib: u64 = line.split_whitespace().next()?.parse().ok()?;
    Some(kib << 10)
}

/// Each of these would take far more than the limit.
#[test]
fn all_memory_counts_against_the_limit() {
    let lists: String = (0..100)
        .map(|k| format!("list{k} = long + [{k}]\n"))
        .collect();
    for text in [
        format!("ranks 1\nlong = [0 for j in 0..4000000]\n{lists}"),
        "ranks 512
        int x[] = [j + rank for j in 0..4000]
        int y[1 << 28]
        t = MPI_Type_create_resized(MPI_INT, 0, 1 << 16)
        MPI_Type_commit(t)
        MPI_Sendrecv(x, 4000, MPI_INT, rank, 0, y, 4000, t, rank, 0, MPI_COMM_WORLD)"
            .into(),
    ] {
        let mut file = tempfile::NamedTempFile::new().unwrap();
        std::io::Write::write_all(&mut file, text.as_bytes()).unwrap();
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_mpiref"));
        let mut child = command
            .arg("ask")
            .arg(file.path())
            .stderr(std::process::Stdio::piped())
            .spawn()
            .unwrap();
        let mut peak = 0;
        while child.try_wait().unwrap().is_none() {
            peak = peak_memory(child.id()).unwrap_or(peak);
            if peak > 4 << 30 {
                child.kill().unwrap();
            }
            std::thread::sleep(std::time::Duration::from_millis(20));
        }
        assert!((1..=4 << 30).contains(&peak), "{peak} bytes");
        let output = child.wait_with_output().unwrap();
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(
            output.status.code() == Some(2) && message.contains("more than 4 GiB of memory"),
            "{message}"
        );
    }
}
