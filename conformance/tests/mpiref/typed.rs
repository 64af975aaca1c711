//! The typed API.

use crate::bench::LIBRARIES;
use mpiref::typed::{Op, Program};

#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
struct Cell {
    flag: bool,
    weight: f64,
    code: [i16; 2],
}
mpiref::record!(Cell {
    flag: bool,
    weight: f64,
    code: [i16; 2]
});

fn cell(rank: u32, index: usize) -> Cell {
    Cell {
        flag: index.is_multiple_of(2),
        weight: f64::from(rank) - 0.5,
        code: [-(index as i16), i16::MAX],
    }
}

#[test]
fn strided_records_go_where_the_model_says_and_real_libraries_agree() {
    let mut program = Program::new(3);
    let send = program.buffer(|rank| (0..12).map(|index| cell(rank, index)).collect::<Vec<_>>());
    let recv = program.buffer(|_| [cell(9, 0); 7]);
    program.alltoall(send.step_by(2), recv.slice(1..7).reversed());
    let answer = program.ask().unwrap();
    // Rank 1 gets the elements 4 and 6 of each rank.
    let expected = [(9, 0), (2, 6), (2, 4), (1, 6), (1, 4), (0, 6), (0, 4)]
        .map(|(rank, index)| cell(rank, index));
    assert_eq!(answer.values(recv, 1).unwrap(), expected);
    assert!(
        answer.allows(recv, 1, &expected)
            && !answer.allows(recv, 0, &expected)
            && !answer.allows(recv, 1, &expected[1..])
    );

    program = Program::new(3);
    let send = program.buffer(|rank| [0, 1, 2, 3].map(|index| cell(rank, index)));
    let recv = program.buffer(|_| [cell(9, 0); 6]);
    program.gather(send.step_by(3), recv, 2);
    for library in LIBRARIES {
        assert_eq!(
            program
                .run(env!("CARGO_BIN_EXE_mpiref"), library)
                .unwrap()
                .verdict,
            "pass"
        );
    }
    assert!(
        program
            .run(env!("CARGO_BIN_EXE_mpiref"), "no-such-mpi")
            .unwrap_err()
            .to_string()
            .contains("no-such-mpi")
    );
}

#[test]
fn what_the_standard_leaves_open_has_no_one_value() {
    let mut program = Program::new(2);
    let send = program.buffer(|rank| [u64::MAX - u64::from(rank)]);
    let before = program.buffer(|_| [0]);
    let truth = program.buffer(|_| [0]);
    let scan = program.exscan(send, before, Op::Max);
    program.allreduce(send, truth, Op::Lor);
    let answer = program.ask().unwrap();
    assert_eq!(
        [0, 1].map(|rank| answer.values(before, rank)),
        [None, Some(vec![u64::MAX])]
    );
    assert!(answer.allows(truth, 0, &[7]) && !answer.allows(truth, 0, &[0]));
    assert!(answer.must_wait((scan, 1), (scan, 0)) && !answer.must_wait((scan, 0), (scan, 1)));
}

#[test]
fn views_that_do_not_fit_are_refused_with_the_rule() {
    let refusal = |build: fn(&mut Program)| {
        let mut program = Program::new(2);
        build(&mut program);
        program.ask().unwrap_err()
    };
    let other_type = refusal(|program| {
        let ints = program.buffer(|_| [1]);
        let floats = program.buffer(|_| [0f32; 2]);
        program.allgather(ints, floats);
    });
    let overlapping = refusal(|program| {
        let all = program.buffer(|_| [1, 2]);
        program.allgather(all.slice(0..1), all);
    });
    assert_eq!(
        [other_type.rule(), overlapping.rule()],
        [Some("collective.signature"), Some("call.alias")]
    );
    assert!(
        refusal(|program| _ = program.buffer(|rank| vec![0; rank as usize]))
            .to_string()
            .contains("different lengths")
    );
}
