//! The judge, on observations that are written out here.

use crate::analysis;
use mpiref_spec_model::bytes::Bytes;
use mpiref_spec_model::observation::{Observation, RankObservation, Record};
use mpiref_spec_model::{Judgement, Settings, judge};

fn bytes<const N: usize>(values: impl IntoIterator<Item = [u8; N]>) -> Bytes {
    values.into_iter().flatten().collect::<Vec<_>>().into()
}

/// Judges a run in which each rank's buffer `got` holds this from the call labelled `a` on.
fn verdict(text: &str, got: &[Bytes], file: Option<Bytes>) -> String {
    let program = analysis(text).program;
    let ranks = program.ranks.iter().zip(got).map(|(rank, got)| {
        let mut memory: Vec<Bytes> = rank
            .buffers
            .iter()
            .map(|buffer| buffer.initial.clone())
            .collect();
        let calls = rank.calls.iter().map(|call| {
            if program.sites[call.site as usize].label.is_some() {
                memory[rank
                    .buffers
                    .iter()
                    .position(|buffer| program.names[buffer.name as usize] == "got")
                    .unwrap()] = got.clone();
            }
            Record {
                buffers: call
                    .watch
                    .iter()
                    .map(|&buffer| memory[buffer as usize].clone())
                    .collect(),
                ..Record::default()
            }
        });
        RankObservation {
            calls: calls.collect(),
            buffers: memory,
        }
    });
    match judge(
        &program,
        &Settings::default(),
        &Observation {
            ranks: ranks.collect(),
            files: file.map(|file| vec![("f".into(), file)]),
        },
    ) {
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
