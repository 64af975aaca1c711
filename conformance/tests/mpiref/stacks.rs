//! A crash or a hang says where the library stood.

use crate::bench::{Bench, findings};
use mpiref_reports::Stack;

const SOURCE: &str = include_str!("../wrappers/frames.c");

fn line_with(text: &str) -> Option<u32> {
    (1..)
        .zip(SOURCE.lines())
        .find_map(|(number, line)| line.contains(text).then_some(number))
}

fn functions(stack: &Stack) -> Vec<&str> {
    let frames = stack.frames.iter();
    frames.filter_map(|it| it.function.as_deref()).collect()
}

#[test]
fn crashes_and_hangs_have_the_frames_of_the_library() {
    let bench = Bench::new();
    let wrapped = bench.wrapped("mpich", "frames");
    let scenarios = "collectives/scan.mpi collectives/exscan.mpi";
    let run = bench.run(&format!("{scenarios} {wrapped} --timeout 2s"), 1);
    let found = findings(&run);

    let crash = found["scan"].failure.as_ref().unwrap();
    let [stack] = &crash.stacks[..] else {
        panic!("{crash:?}")
    };
    assert_eq!(stack.ranks, [1]);
    assert_eq!(functions(stack), ["MPIR_Scan_intra_planted", "MPI_Scan"]);
    let lines: Vec<_> = stack.frames.iter().map(|frame| frame.line).collect();
    assert_eq!(lines, ["crashes here", "calls it here"].map(line_with));
    assert!(stack.frames[0].file.as_ref().unwrap().ends_with("frames.c"));
    assert_eq!(crash.algorithm.as_deref(), Some("MPIR_Scan_intra_planted"));

    let hang = found["exscan"].failure.as_ref().unwrap();
    let [first, others @ ..] = &hang.stacks[..] else {
        panic!("{hang:?}")
    };
    assert_eq!(first.ranks, [0]);
    assert_eq!(first.call.as_deref(), Some("MPI_Exscan"));
    assert!(functions(first).ends_with(&["wait_for_ever", "MPI_Exscan"]));
    // Rank 1 needs the operand of rank 0, so it waits in the real library.
    let second = others.iter().find(|it| it.ranks.contains(&1)).unwrap();
    assert_eq!(second.call.as_deref(), Some("MPI_Exscan"));
    assert!(second.frames.iter().any(|it| it.object.contains("libmpi")));
    assert!(!functions(second).contains(&"wait_for_ever"));
}
