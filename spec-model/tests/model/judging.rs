//! The judge, on observations that are written out here.

use crate::analysis;
use mpiref_spec_model::bytes::Bytes;
use mpiref_spec_model::constants::KEYVAL_INVALID;
use mpiref_spec_model::observation::{
    Completion, Error, Observation, Output, RankObservation, Record, Status, UNTOUCHED,
};
use mpiref_spec_model::program::{Address, CallRef};
use mpiref_spec_model::{Analysis, Judgement, Settings, excuses, expected, judge};

fn bytes<const N: usize>(values: impl IntoIterator<Item = [u8; N]>) -> Bytes {
    values.into_iter().flatten().collect::<Vec<_>>().into()
}

/// A run in which each rank's buffer `got` holds this from the call labelled `a` on.
fn observe(found: &Analysis, got: &[Bytes], file: Option<Bytes>) -> Observation {
    let program = &found.program;
    let allowed = expected(found, &Settings::default()).unwrap();
    let mut ranks = Vec::new();
    for (rank, own) in (0..).zip(&program.ranks) {
        let mut memory: Vec<Bytes> = own
            .buffers
            .iter()
            .map(|buffer| buffer.initial.clone())
            .collect();
        let mut calls = Vec::new();
        for (index, call) in (0..).zip(&own.calls) {
            let at = CallRef { rank, index };
            if program.sites[call.site as usize].label.is_some() {
                let mut names = own
                    .buffers
                    .iter()
                    .map(|buffer| &program.names[buffer.name as usize]);
                memory[names.position(|name| name == "got").unwrap()] = got[rank as usize].clone();
            }
            let outputs = allowed.outputs(at);
            let watched = found.instrumentation.of(at).watch.iter();
            calls.push(Record {
                completions: Completion::all(call, &outputs),
                outputs,
                buffers: watched
                    .map(|&buffer| memory[buffer as usize].clone())
                    .collect(),
                ..Record::default()
            });
        }
        ranks.push(RankObservation {
            calls,
            buffers: memory,
        });
    }
    Observation {
        ranks,
        files: file.map(|file| vec![("f".into(), file)]),
    }
}

fn verdict(text: &str, got: &[Bytes], file: Option<Bytes>) -> String {
    let found = analysis(text);
    spell(judge(
        &found,
        &Settings::default(),
        &observe(&found, got, file),
    ))
}

fn spell(judgement: Judgement) -> String {
    match judgement {
        Judgement::Pass => "pass".into(),
        Judgement::Fail(mismatch) => {
            format!("{} {}", mismatch.symptom.name(), mismatch.rules[0].id)
        }
        Judgement::Disputed(_, readings) => format!("disputed {}", readings[0].name),
        other => format!("{other:?}"),
    }
}

#[test]
fn a_rounded_sum_may_be_that_of_any_order_but_is_the_same_everywhere() {
    // 2^24 + 1 rounds down in a float, and 2^24 + 2 is exact.
    let text = "ranks 3\nfloat x[1] = [16777216, 1, 1][rank]\nfloat got[1]\na: MPI_Allreduce(x, got, 1, MPI_FLOAT, MPI_SUM, MPI_COMM_WORLD)";
    let judged = |excess: [f32; 3]| {
        verdict(
            text,
            &excess.map(|excess| bytes([(16_777_216.0 + excess).to_le_bytes()])),
            None,
        )
    };
    assert_eq!(judged([0.0; 3]), "pass");
    assert_eq!(judged([2.0; 3]), "pass");
    assert_eq!(judged([0.0, 2.0, 0.0]), "disagreement allreduce.identical");
    assert_eq!(judged([4.0; 3]), "disputed wider-precision");
    assert_eq!(judged([64.0; 3]), "wrong-value allreduce.data");
}

#[test]
fn true_is_any_nonzero_value_and_a_neighbor_stays_untouched() {
    let text = "ranks 2\nint x[1] = 5\nint got[2] = -1\na: MPI_Allreduce(x, got, 1, MPI_INT, MPI_LAND, MPI_COMM_WORLD)";
    let judged = |got: [i32; 2]| {
        verdict(
            text,
            &[0; 2].map(|_| bytes(got.map(i32::to_le_bytes))),
            None,
        )
    };
    assert_eq!([judged([1, -1]), judged([5, -1])], ["pass"; 2]);
    assert_eq!(judged([0, -1]), "wrong-value allreduce.data");
    assert_eq!(judged([1, 0]), "stray-write buffer.untouched");
}

#[test]
fn one_serial_order_has_to_explain_the_reads_and_the_file() {
    let text = |atomic: u8| {
        format!(
            "ranks 2
            fh = MPI_File_open(MPI_COMM_WORLD, \"f\", MPI_MODE_CREATE | MPI_MODE_RDWR, MPI_INFO_NULL)
            MPI_File_set_atomicity(fh, {atomic})
            char x[2] = rank + 1; char got[2]
            MPI_File_write_at(fh, 0, x, 2, MPI_CHAR)
            a: MPI_File_read_at(fh, 0, got, 2, MPI_CHAR)"
        )
    };
    let judged = |atomic, reads: [[u8; 2]; 2], file: [u8; 2]| {
        verdict(
            &text(atomic),
            &reads.map(|read| bytes([read])),
            Some(bytes([file])),
        )
    };
    assert_eq!(judged(1, [[1, 1], [2, 2]], [1, 1]), "pass");
    assert_eq!(judged(1, [[2, 2], [2, 2]], [2, 2]), "pass");
    // Each value alone is allowed, but rank 0 has seen that its own write came first.
    assert_eq!(judged(1, [[2, 2], [2, 2]], [1, 1]), "wrong-file file.write");
    assert_eq!(judged(1, [[2, 2], [1, 1]], [1, 1]), "wrong-value file.read");
    assert_eq!(judged(1, [[1, 1], [2, 2]], [1, 2]), "wrong-file file.write");
    assert_eq!(judged(0, [[2, 9], [1, 1]], [1, 2]), "pass");
}

#[test]
#[cfg(target_arch = "x86_64")]
fn the_padding_of_a_long_double_is_no_part_of_its_value() {
    let text =
        "ranks 1\nlong double got[2] = 1\na: MPI_Bcast(got, 2, MPI_LONG_DOUBLE, 0, MPI_COMM_WORLD)";
    // The x87 format: 64 bits of mantissa with its leading one, a biased exponent, 6 spare bytes.
    let power = |exponent: u128, spare: u128| {
        (spare << 80 | (16383 + exponent) << 64 | 1 << 63).to_le_bytes()
    };
    let judged = |cells| verdict(text, &[bytes(cells)], None);
    assert_eq!(judged([power(0, 7), power(0, 9)]), "pass");
    assert_eq!(
        judged([power(0, 7), power(1, 9)]),
        "stray-write buffer.untouched"
    );
}

fn ints<const N: usize>(values: [i32; N]) -> Bytes {
    bytes(values.map(i32::to_le_bytes))
}

/// Judges a run of one rank that is in order until `spoil` has changed the record of its last call.
fn with_last_call(text: &str, spoil: impl Fn(&mut Record)) -> String {
    let found = analysis(&format!("ranks 1\nint got[1] = 0\n{text}"));
    let mut observation = observe(&found, &[ints([0])], None);
    spoil(observation.ranks[0].calls.last_mut().unwrap());
    spell(judge(&found, &Settings::default(), &observation))
}

#[test]
fn a_record_without_an_output_or_a_buffer_does_not_pass() {
    let size = "MPI_Comm_size(MPI_COMM_WORLD)";
    assert_eq!(with_last_call(size, |_| ()), "pass");
    assert!(with_last_call(size, |record| record.outputs.clear()).starts_with("Internal"));
    let bcast = "MPI_Bcast(got, 1, MPI_INT, 0, MPI_COMM_WORLD)";
    assert!(with_last_call(bcast, |record| record.buffers.clear()).starts_with("Internal"));
}

#[test]
fn the_outputs_of_the_environment_are_judged() {
    let gives = |text: &str, first: Output| {
        with_last_call(text, |record| record.outputs[0] = first.clone())
    };
    let tag_ub = "MPI_Comm_get_attr(MPI_COMM_WORLD, MPI_TAG_UB)";
    assert_eq!(gives(tag_ub, Output::Int(1 << 20)), "pass");
    assert_eq!(
        gives(tag_ub, Output::Int(32766)),
        "wrong-output attribute.predefined"
    );

    let create = "key = MPI_Comm_create_keyval(MPI_COMM_DUP_FN, MPI_COMM_NULL_DELETE_FN, NULL)";
    assert_eq!(gives(create, Output::Int(-5)), "pass");
    assert_eq!(
        gives(create, Output::Int(KEYVAL_INVALID)),
        "wrong-output attribute.key"
    );
    let stored = format!(
        "{create}\nMPI_Comm_set_attr(MPI_COMM_SELF, key, got)\nMPI_Comm_get_attr(MPI_COMM_SELF, key)"
    );
    let at = |offset| Output::Address(Address { buffer: 0, offset });
    assert_eq!(gives(&stored, at(0)), "pass");
    assert_eq!(gives(&stored, at(4)), "wrong-output attribute.value");

    let class =
        "class = MPI_Add_error_class()\ncode = MPI_Add_error_code(class)\nMPI_Error_class(code)";
    assert_eq!(with_last_call(class, |_| ()), "pass");
    assert_eq!(gives(class, Output::Int(77)), "wrong-output error.class");

    let missing = "info = MPI_Info_create()\nMPI_Info_get(info, \"key\", 9)";
    assert_eq!(gives(missing, Output::Int(UNTOUCHED)), "pass");
    assert_eq!(
        gives(missing, Output::Text(String::new())),
        "wrong-output info.pairs"
    );
}

#[test]
fn what_only_another_reading_allows_is_disputed() {
    let gives = |text: &str, output: Output| {
        with_last_call(text, |record| {
            *record.outputs.last_mut().unwrap() = output.clone()
        })
    };
    let dims = |nodes, factors: [i64; 2]| {
        gives(
            &format!("MPI_Dims_create({nodes}, 2, [0, 0])"),
            Output::Ints(factors.into()),
        )
    };
    assert_eq!(dims(72, [9, 8]), "pass");
    assert_eq!(dims(72, [12, 6]), "disputed dims-prime-by-prime");
    assert_eq!(dims(72, [18, 4]), "wrong-output dims.balanced");
    assert_eq!(dims(25, [25, 1]), "wrong-output dims.balanced");

    let no_status = Output::Status(Status { source: 7, tag: 7 });
    let exchange = "(NULL, 0, MPI_INT, 0, 3, got, 1, MPI_INT, 0, 3, MPI_COMM_WORLD)";
    assert_eq!(
        gives(
            &format!("r = MPI_Isendrecv{exchange}\nMPI_Wait(r)"),
            no_status.clone()
        ),
        "disputed isendrecv-status-open"
    );
    assert_eq!(
        gives(&format!("MPI_Sendrecv{exchange}"), no_status),
        "wrong-output p2p.data"
    );

    let fails = |text: &str| {
        with_last_call(text, |record| {
            record.outputs.clear();
            record.error = Some(Error {
                class: "MPI_ERR_OTHER".into(),
                message: String::new(),
            });
        })
    };
    assert_eq!(
        fails("MPI_File_open(MPI_COMM_WORLD, \"f\", MPI_MODE_RDONLY, MPI_INFO_NULL)"),
        "disputed open-error-class-open"
    );
    assert_eq!(
        fails("MPI_File_delete(\"f\", MPI_INFO_NULL)"),
        "error file.delete"
    );
    assert_eq!(
        fails("MPI_Allreduce(NULL, NULL, 0, MPI_INT, MPI_SUM, MPI_COMM_WORLD)"),
        "disputed alias-by-pointer"
    );
    assert_eq!(
        fails("MPI_Allreduce(NULL, got, 0, MPI_INT, MPI_SUM, MPI_COMM_WORLD)"),
        "error allreduce.data"
    );
}

#[test]
fn a_grid_of_no_dimensions_leaves_the_coordinates_alone() {
    let text = "c = MPI_Cart_create(MPI_COMM_WORLD, 0, [], [], 0)\nMPI_Cart_coords(c, 0, 1)";
    let gives = |value| {
        with_last_call(text, |record| {
            record.outputs = vec![Output::Ints(vec![value])]
        })
    };
    assert_eq!(gives(UNTOUCHED), "pass");
    assert_eq!(gives(0), "wrong-output cart.grid");
}

#[test]
fn the_own_rank_outside_a_grid_goes_only_with_the_own_rank_everywhere() {
    let found = analysis("ranks 3\nint got[1] = 0\nMPI_Cart_map(MPI_COMM_WORLD, 1, [2], [0])");
    let judged = |nodes: [i64; 3]| {
        let mut observation = observe(&found, &[0; 3].map(|_| ints([0])), None);
        for (rank, node) in observation.ranks.iter_mut().zip(nodes) {
            rank.calls[0].outputs = vec![Output::Int(node)];
        }
        spell(judge(&found, &Settings::default(), &observation))
    };
    assert_eq!(judged([0, 1, 2]), "pass");
    assert_eq!(
        judged([1, 0, mpiref_spec_model::constants::UNDEFINED]),
        "pass"
    );
    assert_eq!(judged([1, 0, 2]), "wrong-output topology.map");
}

#[test]
fn a_search_that_hits_its_bound_under_another_reading_decides_nothing() {
    // The open fails with a class that only another reading allows. Under that reading the run
    // goes on to three receives, whose order no status reveals.
    let text = "ranks 1
        int got[3] = 0
        int x[3] = [1, 2, 3]
        c = MPI_Comm_dup_with_info(MPI_COMM_WORLD, {\"mpi_assert_allow_overtaking\": \"true\"})
        MPI_File_open(MPI_COMM_WORLD, \"missing\", MPI_MODE_RDONLY, MPI_INFO_NULL)
        r = [0, 0, 0, 0, 0, 0]
        for k in 0..3 { r[k] = MPI_Isend(&x[k], 1, MPI_INT, 0, 0, c) }
        for k in 0..3 { r[3 + k] = MPI_Irecv(&got[k], 1, MPI_INT, 0, 0, c) }
        a: MPI_Waitall(6, r)";
    let found = analysis(text);
    let judged = |got: [i32; 3], max_executions| {
        let mut observation = observe(&found, &[ints(got)], None);
        let open = &mut observation.ranks[0].calls[1];
        open.outputs.clear();
        open.error = Some(Error {
            class: "MPI_ERR_IO".into(),
            message: String::new(),
        });
        spell(judge(
            &found,
            &Settings {
                max_executions,
                ..Settings::default()
            },
            &observation,
        ))
    };
    assert_eq!(judged([3, 2, 1], 100), "disputed open-error-class-open");
    assert_eq!(judged([3, 3, 3], 100), "wrong-value p2p.data");
    for got in [[3, 2, 1], [3, 3, 3]] {
        assert!(
            judged(got, 2).starts_with("Inconclusive"),
            "{}",
            judged(got, 2)
        );
    }
}

#[test]
fn a_crash_is_excused_only_once_the_disputed_call_has_been_entered() {
    let text = "ranks 3
        t = MPI_Type_contiguous(1, MPI_INT)
        MPI_Type_commit(t)
        int x[1] = 1
        r = MPI_Bcast_init(x, 1, t, 0, MPI_COMM_WORLD, MPI_INFO_NULL)
        MPI_Type_free(t)
        MPI_Start(r)
        MPI_Wait(r)";
    let found = analysis(text);
    let names = |entered: [usize; 3]| {
        let readings = excuses(&found.program, &Settings::default(), &entered);
        readings
            .iter()
            .map(|reading| reading.name)
            .collect::<Vec<_>>()
    };
    assert_eq!(names([4, 4, 4]), [""; 0]);
    // Whichever rank gets to MPI_Start first.
    for entered in [[5, 5, 5], [5, 4, 3], [3, 5, 4], [4, 3, 5]] {
        assert_eq!(names(entered), ["inactive-needs-objects"], "{entered:?}");
    }
}

#[test]
fn a_failure_is_shown_by_what_no_reading_allows() {
    let found = analysis(
        "ranks 3\nfloat x[2] = [16777216, 1, 1][rank]\nfloat got[2]\n\
         a: MPI_Allreduce(x, got, 2, MPI_FLOAT, MPI_SUM, MPI_COMM_WORLD)",
    );
    // The first sum is only disputed, as above.
    let sums = bytes([16_777_220_f32, 0.0].map(f32::to_le_bytes));
    let observation = observe(&found, &vec![sums; 3], None);
    match judge(&found, &Settings::default(), &observation) {
        Judgement::Fail(mismatch) => assert_eq!(mismatch.element, "got[1]"),
        other => panic!("{other:?}"),
    }
}
