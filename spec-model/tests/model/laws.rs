//! Laws of the operations and of type maps.

use crate::assert_holds;
use quickcheck::{Gen, QuickCheck, Testable};

fn check(law: impl Testable) {
    QuickCheck::new()
        .rng(Gen::from_size_and_seed(40, 1))
        .tests(40)
        .quickcheck(law);
}

/// A scenario in which `left` is `(a ∘ b) ∘ c`, `right` is `a ∘ (b ∘ c)` and `swapped` is `c ∘ (b ∘ a)`.
fn bracketings(op: &str, datatype: &str, [a, b, c]: [i64; 3]) -> String {
    let step =
        |from: &str, into: &str| format!("MPI_Reduce_local({from}, {into}, 1, {datatype}, op)");
    let buffers = [
        ("a", a),
        ("b", b),
        ("c", c),
        ("ab", b),
        ("left", c),
        ("right", c),
        ("swapped", a),
    ];
    let declarations = buffers.map(|(name, value)| format!("{datatype} {name}[1] = {value}"));
    let steps = [
        ("a", "ab"),
        ("ab", "left"),
        ("b", "right"),
        ("a", "right"),
        ("b", "swapped"),
        ("c", "swapped"),
    ]
    .map(|(from, into)| step(from, into));
    format!(
        "ranks 1\nop = {op}\n{}\n{}\n",
        declarations.join("\n"),
        steps.join("\n")
    )
}

#[test]
fn predefined_operations_are_associative_and_commutative_and_those_of_c() {
    fn law(a: i16, b: i16, c: i16) {
        type Operation = fn(i64, i64) -> i64;
        let operations: [(&str, Operation); 10] = [
            ("SUM", |a, b| a + b),
            ("PROD", |a, b| a * b),
            ("MAX", i64::max),
            ("MIN", i64::min),
            ("BAND", |a, b| a & b),
            ("BOR", |a, b| a | b),
            ("BXOR", |a, b| a ^ b),
            ("LAND", |a, b| (a != 0 && b != 0).into()),
            ("LOR", |a, b| (a != 0 || b != 0).into()),
            ("LXOR", |a, b| ((a != 0) != (b != 0)).into()),
        ];
        let values = [a, b, c].map(i64::from);
        for (name, apply) in operations {
            let result = apply(apply(values[0], values[1]), values[2]);
            let program = bracketings(&format!("MPI_{name}"), "MPI_INT64_T", values);
            assert_holds(&format!(
                "{program}expect [left, right, swapped] == [{result} for j in 0..3]"
            ));
        }
    }
    check(law as fn(_, _, _));
}

#[test]
fn compose_is_associative_for_all_values() {
    fn law(a: i32, b: i32, c: i32) {
        assert_holds(
            &(bracketings(
                "MPI_Op_create(compose, 0)",
                "MPI_INT",
                [a, b, c].map(i64::from),
            ) + "expect left == right"),
        );
    }
    check(law as fn(_, _, _));
}

#[test]
fn a_floating_point_sum_in_any_order_lies_in_the_allowed_range() {
    fn law(terms: Vec<(i16, u8)>, turn: usize) {
        let mut terms: Vec<f32> = terms
            .iter()
            .take(7)
            .map(|&(digits, scale)| f32::from(digits) * 3f32.powi(i32::from(scale % 12) - 6))
            .collect();
        terms.push(0.1);
        let program = format!(
            "ranks {}\nfloat x[1] = {terms:?}[rank]\nfloat y[1]\nMPI_Allreduce(x, y, 1, MPI_FLOAT, MPI_SUM, MPI_COMM_WORLD)\n",
            terms.len()
        );
        let turn = turn % terms.len();
        terms.rotate_left(turn);
        let (head, tail) = terms.split_at(terms.len() / 2);
        let sum = f64::from(head.iter().rev().sum::<f32>() + tail.iter().sum::<f32>());
        let slack = f64::from(terms.iter().map(|term| term.abs()).sum::<f32>()) * 1e-5;
        // A condition holds only if it does for every allowed value.
        assert_holds(&format!(
            "{program}expect y[0] < {:?} && y[0] > {:?}",
            sum + slack,
            sum - slack
        ));
        for bound in [format!("y[0] < {sum:?}"), format!("y[0] > {sum:?}")] {
            assert!(
                !crate::analysis(&format!("{program}expect {bound}")).expectations_hold(),
                "{program}{bound}"
            );
        }
    }
    check(law as fn(_, _));
}

/// Sends one `t` from the middle of the numbers 0 to 199, and expects these offsets from there.
fn assert_picks(constructor: &str, offsets: &[i64]) {
    let picked: Vec<i64> = offsets.iter().map(|offset| 100 + offset).collect();
    let bounds =
        offsets
            .iter()
            .min()
            .zip(offsets.iter().max())
            .map_or(String::new(), |(low, high)| {
                format!(
                    "expect [lb, span] == [{}, {}]",
                    4 * low,
                    4 * (high - low + 1)
                )
            });
    assert_holds(&format!(
        "ranks 1
        t = {constructor}
        MPI_Type_commit(t)
        int all[200] = [j for j in 0..200]
        int got[{len}]
        MPI_Allgather(&all[100], 1, t, got, {len}, MPI_INT, MPI_COMM_SELF)
        expect got == {picked:?}
        bytes = MPI_Type_size(t)
        expect bytes == 4 * {len}
        lb, span = MPI_Type_get_true_extent(t)
        {bounds}",
        len = offsets.len()
    ));
}

#[test]
fn five_constructors_describe_one_vector() {
    fn law(count: u8, length: u8, stride: i8) {
        let count = i64::from(count % 5);
        let length = i64::from(length % 4);
        let stride = i64::from(stride % 7);
        let offsets: Vec<i64> = (0..count)
            .flat_map(|block| (0..length).map(move |k| block * stride + k))
            .collect();
        let each = |value: &str| format!("[{value} for j in 0..{count}]");
        for constructor in [
            format!("MPI_Type_vector({count}, {length}, {stride}, MPI_INT)"),
            format!("MPI_Type_create_hvector({count}, {length}, 4 * {stride}, MPI_INT)"),
            format!(
                "MPI_Type_indexed({count}, {}, {}, MPI_INT)",
                each(&length.to_string()),
                each(&format!("j * {stride}"))
            ),
            format!(
                "MPI_Type_create_hindexed_block({count}, {length}, {}, MPI_INT)",
                each(&format!("4 * j * {stride}"))
            ),
            format!(
                "MPI_Type_create_struct({count}, {}, {}, {})",
                each(&length.to_string()),
                each(&format!("4 * j * {stride}")),
                each("MPI_INT")
            ),
        ] {
            assert_picks(&constructor, &offsets);
        }
    }
    check(law as fn(_, _, _));
}

#[test]
fn a_distributed_array_deals_blocks_round_its_grid() {
    fn law(sizes: (u8, u8), blocks: (u8, u8), rank: u8) {
        let [rows, columns] = [sizes.0, sizes.1].map(|size| i64::from(size % 9) + 1);
        let [high, wide] = [blocks.0, blocks.1].map(|block| i64::from(block % 3) + 1);
        let rank = i64::from(rank % 6);
        let is_mine = |cell: &i64| {
            (cell / columns / high % 2, cell % columns / wide % 3) == (rank / 3, rank % 3)
        };
        let cyclic = "[MPI_DISTRIBUTE_CYCLIC, MPI_DISTRIBUTE_CYCLIC]";
        let constructor = format!(
            "MPI_Type_create_darray(6, {rank}, 2, [{rows}, {columns}], {cyclic}, [{high}, {wide}], [2, 3], MPI_ORDER_C, MPI_INT)"
        );
        assert_picks(
            &constructor,
            &(0..rows * columns).filter(is_mine).collect::<Vec<_>>(),
        );
    }
    check(law as fn(_, _, _));
}

#[test]
fn a_fortran_subarray_is_a_c_subarray_with_its_dimensions_reversed() {
    fn law(rows: (u8, u8, u8), columns: (u8, u8, u8)) {
        let [[before, high, after], [left, wide, right]] =
            [rows, columns].map(|(a, b, c)| [a % 3, b % 4 + 1, c % 3].map(i64::from));
        let rows = before + high + after;
        let columns = left + wide + right;
        let offsets: Vec<i64> = (before..before + high)
            .flat_map(|row| (left..left + wide).map(move |column| row * columns + column))
            .collect();
        assert_picks(
            &format!(
                "MPI_Type_create_subarray(2, [{rows}, {columns}], [{high}, {wide}], [{before}, {left}], MPI_ORDER_C, MPI_INT)"
            ),
            &offsets,
        );
        assert_picks(
            &format!(
                "MPI_Type_create_subarray(2, [{columns}, {rows}], [{wide}, {high}], [{left}, {before}], MPI_ORDER_FORTRAN, MPI_INT)"
            ),
            &offsets,
        );
    }
    check(law as fn(_, _));
}
