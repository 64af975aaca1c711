//! Where the model takes a quicker way for a common case, the result is that of the general one.

use crate::{analysis, assert_holds, seeded};
use mpiref_spec_model::bytes::Bytes;
use mpiref_spec_model::{Scenario, Settings, Verdict, analyze};
use proptest::prelude::*;
use proptest::sample::select;

/// What the first buffer starts with, unless the statements are refused.
fn initial(statements: &str) -> Option<Bytes> {
    let scenario = Scenario::parse("test.mpi", &format!("ranks 1\n{statements}")).unwrap();
    let found = analyze(&scenario, 1, &Settings::default()).ok()?;
    Some(found.program.ranks[0].buffers[0].initial.clone())
}

const SCALARS: &[&str] = &[
    "bool",
    "int8_t",
    "unsigned short",
    "int",
    "long",
    "float",
    "double",
    "long double",
];
const PAIRS: &[&str] = &["MPI_SHORT_INT", "MPI_LONG_DOUBLE_INT", "float complex"];
const VALUES: &[&str] = &[
    "1",
    "j",
    "-j",
    "j % 2",
    "j * 40 - 129",
    "j + 0.5",
    "1 << j * 4",
    "6 / (j - 3)",
    "[4, -7, 9][j % 3]",
    "[0.25, -1.5][j]",
];

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn a_buffer_is_filled_alike_all_at_once_and_from_a_list(
        (element, item) in prop_oneof![
            (select(SCALARS), select(VALUES).prop_map(String::from)),
            (select(PAIRS), (select(VALUES), select(VALUES)).prop_map(|(a, b)| format!("[{a}, {b}]"))),
        ],
        count in 1..12,
    ) {
        let list = format!("[{item} for j in 0..{count}]");
        prop_assert_eq!(
            initial(&format!("{element} x[{count}] = {list}")),
            initial(&format!("v = {list}\n{element} x[{count}] = v"))
        );
    }

    #[test]
    fn a_region_is_in_bounds_if_each_of_its_elements_is(
        (count, blocks, stride, extent) in (1..4i64, 1..4i64, -3..4i64, -4..5i64),
        first in 0..12i64,
    ) {
        let found = analysis(&format!(
            "ranks 1
            int x[12] = 1; int y[9]
            v = MPI_Type_vector({blocks}, 1, {stride}, MPI_INT)
            t = MPI_Type_create_resized(v, 0, {extent} * 4); MPI_Type_commit(t)
            MPI_Gather(&x[{first}], {count}, t, y, {count} * {blocks}, MPI_INT, 0, MPI_COMM_WORLD)"
        ));
        let mut read = (0..count * blocks).map(|k| first + k / blocks * extent + k % blocks * stride);
        let is_refused = matches!(&found.verdict, Verdict::Erroneous(it) if it.rule.id == "buffer.bounds");
        prop_assert_eq!(is_refused, !read.all(|index| (0..12).contains(&index)));
    }
}

#[test]
fn a_table_gives_the_entry_that_is_asked_for_and_the_error_of_any() {
    assert_holds("ranks 2\nexpect [[3, -4], [5, -6.5]][rank] == [3 + 2 * rank, -4 - 2.5 * rank]");
    assert!(initial("int x[1] = [7, 8][1]").is_some());
    for refused in [
        "[7, 8][2]",
        "[7, 8][-1]",
        "[7, 1 / 0][0]",
        "[7, [unknown]][0]",
    ] {
        assert_eq!(initial(&format!("int x[1] = {refused}")), None, "{refused}");
    }
}
