//! Changes of wording in a file, brief answers, and `compare` on programs.

use crate::bench::Bench;
use serde_json::Value;

const EXAMPLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/examples");

/// Rank 0 frees and then sends, and rank 1 receives and then frees.
const FREE_ACROSS: &str = "ranks 2
copy = MPI_Comm_dup(MPI_COMM_WORLD)
int x[1] = 1
if rank == 1 { MPI_Recv(x, 1, MPI_INT, 0, 0, MPI_COMM_WORLD) }
MPI_Comm_free(copy)
if rank == 0 { MPI_Send(x, 1, MPI_INT, 1, 0, MPI_COMM_WORLD) }
";

fn json(bench: &Bench, arguments: &str, status: i32) -> Value {
    serde_json::from_str(&bench.mpiref(&format!("--json {arguments}"), status).out).unwrap()
}

#[test]
fn a_local_free_ends_a_deadlock_however_the_file_is_saved() {
    let bench = Bench::new();
    bench.write("across.mpi", FREE_ACROSS);
    bench.mpiref("ask across.mpi", 1);
    for text in [
        "# Local\nMPI_Comm_free is local\n",
        "\u{feff}# Local\r\n\r\n\tmpi_comm_free\tis LOCAL",
    ] {
        bench.write("free.change", text);
        bench.mpiref("ask across.mpi --reading free.change", 0);
    }
}

#[test]
fn a_change_that_is_mistyped_or_impossible_is_refused_with_its_place() {
    let bench = Bench::new();
    for (line, place, cause) in [
        ("MPI_Bcast is local", "2:1", "no library could"),
        ("MPI_Comm_fre is local", "2:1", "MPI_Comm_free"),
        ("drop no.such-rule", "2:6", "no.such-rule"),
        ("MPI_Scan is fast", "2:1", "a line is"),
    ] {
        bench.write("bad.change", &format!("# Bad\n{line}\n"));
        let said = bench.mpiref("compare default bad.change", 2).err;
        let is_named = said.contains(&format!("bad.change:{place}")) && said.contains(cause);
        assert!(is_named, "{said}");
    }
}

#[test]
fn a_c_program_is_judged_under_both_wordings() {
    let arguments = format!("compare default {EXAMPLES}/free.change {EXAMPLES}/free.c");
    let program = &json(&Bench::new(), &arguments, 0)["programs"][0];
    assert_eq!(program["old"]["verdict"], "may-deadlock");
    assert_eq!(program["new"]["verdict"], "correct");
}

#[test]
fn the_search_finds_a_program_with_the_call_that_is_changed() {
    let bench = Bench::new();
    bench.write("scan.change", "MPI_Scan synchronizes\n");
    let found = json(&bench, "compare default scan.change --search --time 5s", 0);
    let source = found["search"]["smallest"]["source"].as_str().unwrap();
    assert!(source.contains("MPI_Scan("), "{source}");
}

/// In the first two pairs each rank needs data from all others. A begin call may wait where a
/// nonblocking start may not (14.4.5).
#[test]
fn the_standards_equivalences_hold_for_results() {
    let bench = Bench::new();
    for (first, second, waits) in [
        ("allgather", "gathers", "same"),
        ("reduce-scatter", "reduce-then-scatter", "same"),
        ("split-write", "nonblocking-write", "first-allows-more"),
    ] {
        let pair = format!("{EXAMPLES}/as-if/{first}.mpi {EXAMPLES}/as-if/{second}.mpi");
        let status = i32::from(waits != "same");
        let found = &json(&bench, &format!("compare {pair}"), status)["sizes"][0];
        assert_eq!(found["results"]["relation"], "same", "{first}");
        assert_eq!(found["waits"]["relation"], waits, "{first}");
    }
}

#[test]
fn each_question_has_a_brief_answer_in_its_own_terms() {
    let bench = Bench::new();
    let index = include_str!("../../../scenarios/questions/index.txt");
    let rows = index.lines().filter(|line| !line.starts_with('#'));
    for (name, _) in rows.filter_map(|line| line.split_once(" |")) {
        let brief = bench.mpiref(&format!("ask {name} --brief"), 0).out;
        let is_plain = !brief.to_lowercase().contains("as expected");
        assert!(brief.lines().count() <= 40 && is_plain, "{brief}");
    }
}
