//! Reading scenarios: messages, limits, and what expectations mean.

use crate::{analysis, assert_holds, seeded};
use mpiref_spec_model::{Scenario, Settings, Standing, analyze};
use proptest::prelude::*;

fn error(text: &str) -> String {
    let analyzed = Scenario::parse("test.mpi", text)
        .and_then(|scenario| analyze(&scenario, scenario.sizes[0], &Settings::default()));
    analyzed
        .map(|found| found.verdict)
        .expect_err(text)
        .to_string()
}

#[test]
fn an_error_names_its_place_and_its_cause() {
    for (line, column, cause) in [
        (
            "MPI_Bcats(x, 1, MPI_INT, 0, MPI_COMM_WORLD)",
            1,
            "did you mean `MPI_Bcast`?",
        ),
        (
            "MPI_Bcast(x, 1, MPI_INT, 0)",
            1,
            "MPI_Bcast(buffer, count, datatype, root, comm)",
        ),
        (
            "MPI_Bcast(x, 1, MPI_ITN, 0, MPI_COMM_WORLD)",
            17,
            "did you mean `MPI_INT`?",
        ),
        (
            "MPI_Bcast(x, MPI_INT, 1, 0, MPI_COMM_WORLD)",
            14,
            "count: expected an integer, found MPI_INT",
        ),
        (
            "MPI_Wait(MPI_REQUEST_NULL, MPI_STATUS_IGNORE)",
            28,
            "outputs leave the argument list",
        ),
        ("x[1] = 3", 3, "index 1 lies outside 0..1"),
        ("x = [1, 2]", 1, "room for 1 values"),
        ("n = 1 / (rank - rank)", 5, "divides by zero"),
        ("n = sise", 5, "did you mean `size`?"),
        ("n = (1", 5, "never closed"),
        ("int y", 6, "a buffer has a length"),
        ("expect b@0 must wait for b@1", 8, "no call is labelled `b`"),
        (
            "expect erroneous collective.rot",
            18,
            "did you mean `collective.root`?",
        ),
        (
            "MPI_File_delete(\"../up\", MPI_INFO_NULL)",
            1,
            "no plain file name",
        ),
        ("MPI_Finalize()", 1, "ends before MPI_Finalize"),
        ("once MPI_Barrier(MPI_COMM_WORLD)", 6, "a call that polls"),
        ("while rank == 0 x[0] = 1", 17, "in braces"),
        (
            "i = MPI_Info_create(); MPI_Info_delete(i, \"k\")",
            24,
            "set MPI_ERRORS_RETURN on MPI_COMM_SELF",
        ),
        (
            "c = MPI_Add_error_class(); MPI_Type_contiguous(c, MPI_INT)",
            48,
            "errorclass of MPI_Add_error_class cannot stand here",
        ),
        (
            "c = MPI_Add_error_class(); int y[c]",
            34,
            "the library picks this number",
        ),
        (
            "MPI_Info_get_nthkey(MPI_INFO_ENV, 0)",
            1,
            "depends on the library",
        ),
    ] {
        let message = error(&format!("ranks 2\nint x[1]\n{line}\n"));
        assert!(
            message.contains(&format!("test.mpi:3:{column}\n")) && message.contains(cause),
            "{message}"
        );
    }
}

#[test]
fn a_habit_of_c_is_named() {
    for (line, column, cause) in [
        ("for (int i = 0; i < 3; i++) { }", 5, "`for k in 0..n { }`"),
        ("n = 1 /* one */", 7, "no `/* */` comments"),
        ("int y[2] = {1, 2}", 12, "square brackets"),
        ("MPI_Comm c;", 1, "are not declared"),
        ("MPI_Request r[2];", 1, "are not declared"),
        ("if rank == 0 { do { } }", 16, "no such loop"),
        ("printf(\"%d\\n\", rank);", 1, "prints nothing"),
        ("float y[1] = 1.5f", 14, "leave off the `f`"),
        ("n = 10UL", 5, "leave off the `UL`"),
        ("n = 010", 5, "write 8 or 10"),
        ("x[0]++", 5, "`n = n + 1`"),
        ("x[0] += 2", 6, "`n = n + 1`"),
        ("n = sizeof(int)", 5, "no `sizeof`"),
        ("n = (int) 1.5", 5, "no casts"),
        ("int *p = 0", 5, "no pointers"),
        ("int main(int argc) { }", 5, "no definitions of functions"),
        ("return 0;", 1, "no jumps"),
        ("if (rank == 0) x[0] = 1", 16, "in braces"),
    ] {
        let message = error(&format!("ranks 2\nint x[1]\n{line}\n"));
        assert!(
            message.contains(&format!("test.mpi:3:{column}\n")) && message.contains(cause),
            "{message}"
        );
    }
    assert_holds(
        "ranks 1\nwhile = 007; printf = 0.10\nexpect [while, printf, 09, 0x10] == [7, 0.1, 9, 16]",
    );
}

#[test]
fn while_repeats_as_long_as_its_condition_holds() {
    assert_holds(
        "ranks 3
        int x[1] = rank + 1
        rounds = 0
        while x[0] < 50 {
            MPI_Allreduce(MPI_IN_PLACE, x, 1, MPI_INT, MPI_SUM, MPI_COMM_WORLD)
            rounds = rounds + 1
        }
        expect x == [54] && rounds == 3
        while (0) { rounds = 0 }
        expect rounds == 3",
    );
    let endless = "ranks 1\nwhile 1 { MPI_Barrier(MPI_COMM_NULL); expect erroneous handle.valid }";
    assert!(analysis(endless).expectations_hold());
}

#[test]
fn while_and_once_are_still_names() {
    assert_holds(
        "ranks 1
        once = MPI_Type_contiguous(2, MPI_INT)
        once x[1] = [[1, 2]]
        while = once
        while y[1] = [[3, 4]]
        while = [0]; while[0] = 5
        while: MPI_Barrier(MPI_COMM_WORLD)
        expect [x, y, while] == [1, 2, 3, 4, 5]",
    );
}

#[test]
fn a_single_poll_may_miss_and_a_bare_one_does_not() {
    let polling = |rest: &str| format!("ranks 2\nr = MPI_Ibarrier(MPI_COMM_WORLD)\n{rest}");
    assert_holds(&polling("done = MPI_Test(r)\nexpect done"));
    assert_holds(&polling(
        "done = once MPI_Test(r)\nexpect done one of [0, 1]\nMPI_Wait(r)",
    ));
    assert_holds(&polling(
        "done = 0\nwhile done == 0 { done = once MPI_Test(r) }\nexpect r == MPI_REQUEST_NULL",
    ));
    let unfinished = polling("once MPI_Test(r)\nexpect erroneous finalize.pending");
    assert!(analysis(&unfinished).expectations_hold());
    let branching = polling("done = once MPI_Test(r)\nif !done { MPI_Wait(r) }");
    assert!(error(&branching).contains("depends on a choice of the library"));
}

#[test]
fn what_a_returned_info_holds_is_unspecified() {
    assert_holds("ranks 1\nused = MPI_Comm_get_info(MPI_COMM_WORLD)\nexpect used unspecified");
}

#[test]
fn a_name_that_only_the_model_lacks_is_no_slip() {
    for line in [
        "MPI_Win_fence(0, 0)",
        "MPI_Put_c()",
        "mpi_comm_spawn()",
        "t = 1 + MPI_Win_f2c(0)",
        "MPI_Address(0)",
        "n = MPI_LOCK_SHARED",
        "a: MPI_Barrier(MPI_COMM_WORLD); expect a fails with MPI_T_ERR_MEMORY",
    ] {
        let message = error(&format!("ranks 1\n{line}\n"));
        assert!(
            message.contains("but the model does not") && !message.contains("did you mean"),
            "{message}"
        );
    }
}

#[test]
fn input_past_a_limit_is_refused() {
    let nested = |opening: &str, closing: &str| {
        format!(
            "ranks 1\nn = {}1{}",
            opening.repeat(100_000),
            closing.repeat(100_000)
        )
    };
    for (text, cause) in [
        ("ranks 1000000000".to_string(), "from 1 to 1048576 ranks"),
        ("ranks 1\nint x[1 << 40]".into(), "to 16 GiB"),
        ("ranks 1\nfor k in 0..1000000000000 { }".into(), "steps"),
        (
            "ranks 1\nfor j in 0..1000000 { for k in 0..1000000 { } }".into(),
            "steps",
        ),
        (
            "ranks 2\nfor k in 0..10000000 { MPI_Barrier(MPI_COMM_WORLD) }".into(),
            "calls",
        ),
        ("ranks 1\nn = [0 for j in 0..1 << 25]".into(), "entries"),
        (
            "ranks 1\nn = [0]\nfor k in 0..1000 { n = [n] }".into(),
            "nested",
        ),
        (
            "ranks 1\nt = MPI_INT\nfor k in 0..1000 { t = MPI_Type_contiguous(1, t) }".into(),
            "nests",
        ),
        (nested("(", ")"), "nested"),
        (nested("-", ""), "nested"),
        (nested("", "[0]"), "nested"),
        (nested("1 ? 1 : ", ""), "nested"),
    ] {
        let message = error(&text);
        assert!(
            message.contains(cause) && message.len() < 1000,
            "{}",
            &message[..message.len().min(1000)]
        );
    }
    assert_holds(&format!(
        "ranks 1\nexpect {}1{} == {}0",
        "(".repeat(190),
        ")".repeat(190),
        "1 - 1 + ".repeat(50_000) + "1 + "
    ));
}

#[test]
fn a_file_as_people_save_it_gives_the_same_program() {
    let clean = "# Title\nranks 2\nint x[1] = rank\na: MPI_Bcast(x, 1,\n MPI_INT, 0, MPI_COMM_WORLD) // note\nif rank == 0 { x[0] = 1 }\nelse { expect x == 0 }\n";
    for saved in [
        format!("\u{feff}{}", clean.replace('\n', "\r\n")),
        clean.replace(' ', "\t"),
        clean
            .replace("MPI_Bcast", "mpi_bcast")
            .replace("MPI_INT", "Mpi_Int"),
    ] {
        assert_eq!(Scenario::parse("test.mpi", &saved).unwrap().title, "Title");
        assert_eq!(analysis(&saved).program, analysis(clean).program);
    }
}

const RACE: &str = "ranks 3
    int x[1] = rank
    if rank > 0 { MPI_Send(x, 1, MPI_INT, 0, 0, MPI_COMM_WORLD) } else {
        MPI_Recv(x, 1, MPI_INT, MPI_ANY_SOURCE, 0, MPI_COMM_WORLD)
        HERE
        MPI_Recv(x, 1, MPI_INT, MPI_ANY_SOURCE, 0, MPI_COMM_WORLD)
    }";

#[test]
fn an_expectation_speaks_of_all_executions() {
    for (claim, holds) in [
        ("x one of [2, 1]", true),
        ("x[0] > 0", true),
        ("x == 1", false),
        ("x one of [1]", false),
        ("x one of [0, 1, 2]", false),
        ("x unspecified", false),
    ] {
        assert_eq!(
            analysis(&RACE.replace("HERE", &format!("expect {claim}"))).expectations_hold(),
            holds,
            "{claim}"
        );
    }
}

#[test]
fn at_its_bound_exploration_claims_nothing() {
    let scenario = Scenario::parse("test.mpi", &RACE.replace("HERE", "expect x[0] > 0")).unwrap();
    let found = analyze(
        &scenario,
        3,
        &Settings {
            max_executions: 1,
            ..Settings::default()
        },
    )
    .unwrap();
    assert_eq!(
        (found.exhaustive, &found.expectations[0].standing),
        (false, &Standing::Undecided)
    );
}

#[test]
fn a_program_cannot_depend_on_a_library_s_choice() {
    assert!(
        error(&RACE.replace("HERE", "MPI_Type_contiguous(x[0], MPI_INT)"))
            .contains("depends on a choice of the library")
    );
}

const PIECES: &[&str] = &[
    "x",
    "t",
    "r",
    "0",
    "1",
    "-1",
    "2147483647",
    "1 << 42",
    "0.5",
    "rank",
    "size",
    "NULL",
    "[]",
    "[0, 1]",
    "[1, 1]",
    "[[0, 1, 1]]",
    "[MPI_INT, t]",
    "&x[3]",
    "\"f\"",
    "\"native\"",
    "MPI_INT",
    "MPI_2INT",
    "MPI_SUM",
    "MPI_COMM_WORLD",
    "MPI_COMM_NULL",
    "MPI_IN_PLACE",
    "MPI_BOTTOM",
    "MPI_PROC_NULL",
    "MPI_UNDEFINED",
    "MPI_INFO_NULL",
];

/// Values of the right sort, so that the meaning of the call is reached.
fn fitting(param: &mpiref_spec_model::procedures::Param) -> &'static [&'static str] {
    use mpiref_spec_model::constants::{Kind, Prototype};
    use mpiref_spec_model::procedures::{Names, Type};
    match (param.ty, param.array) {
        (Type::Buffer, _) => &["x", "y", "&y[7]", "NULL", "MPI_IN_PLACE", "MPI_BOTTOM"],
        (Type::Handle(Kind::Datatype), false) => &["MPI_INT", "MPI_INT", "t", "empty", "MPI_2INT"],
        (Type::Handle(Kind::Datatype), true) => &["[MPI_INT, t]", "[empty, empty]", "[]"],
        (Type::Handle(Kind::Comm), _) => &["MPI_COMM_WORLD", "grid", "inter", "MPI_COMM_SELF"],
        (Type::Handle(Kind::Op), _) => &["MPI_SUM", "MPI_MAXLOC", "op"],
        (Type::Handle(Kind::Group), _) => &["group", "MPI_GROUP_EMPTY"],
        (Type::Handle(Kind::File), _) => &["fh"],
        (Type::Handle(Kind::Status), _) => &["st"],
        (Type::Handle(Kind::Request), false) => &["r", "MPI_REQUEST_NULL"],
        (Type::Handle(Kind::Request), true) => &["[r, MPI_REQUEST_NULL]", "[]"],
        (Type::Handle(Kind::Info), _) => &["MPI_INFO_NULL", "MPI_INFO_ENV", "info"],
        (Type::Handle(Kind::Message), _) => &["MPI_MESSAGE_NULL", "MPI_MESSAGE_NO_PROC"],
        (Type::Handle(Kind::Errhandler), _) => &["MPI_ERRORS_RETURN", "MPI_ERRHANDLER_NULL"],
        (Type::Function(prototype), _) => match prototype {
            Prototype::Copy(_) => &["copy_next", "copy_fails"],
            Prototype::Delete(_) => &["delete_digit", "delete_fails"],
            Prototype::CommHandler => &["mark_comm"],
            Prototype::FileHandler => &["mark_file"],
            Prototype::Query => &["count_query"],
            Prototype::Free => &["count_free"],
            Prototype::Cancel => &["count_cancel"],
        },
        (Type::Pointer, _) => &["NULL", "x", "&y[7]", "3"],
        (Type::Text, _) => &["\"f\"", "\"native\"", "\"external32\""],
        (Type::UserFunction, _) => &["add", "digits"],
        _ if param.names == Names::Mode => {
            &["MPI_MODE_RDWR", "MPI_MODE_CREATE | MPI_MODE_WRONLY", "0"]
        }
        (_, true) => &[
            "[0, 1]",
            "[1, 1]",
            "[1, 0]",
            "[2, 2]",
            "[0, 0]",
            "[-1, 2147483647]",
            "[2147483647, 2147483647]",
            "[]",
            "[1, 0, -1]",
        ],
        _ => &[
            "0",
            "1",
            "1",
            "2",
            "rank",
            "-1",
            "2147483647",
            "(1 << 43) - 1",
            "MPI_PROC_NULL",
            "MPI_ROOT",
            "MPI_ORDER_C",
            "MPI_SEEK_END",
        ],
    }
}

proptest! {
    #![proptest_config(seeded(4000))]

    #[test]
    fn no_call_panics(procedure: prop::sample::Index, picks: [(prop::sample::Index, u8); 12]) {
        let procedure = procedure.get(mpiref_spec_model::procedures::Procedure::all());
        let inputs = procedure.params.iter().filter(|param| param.is_input());
        let args: Vec<_> = inputs.zip(picks).map(|(param, (pick, wild))| *pick.get(if wild < 6 { PIECES } else { fitting(param) })).collect();
        let text = format!("ranks 2
            int x[8] = 1; int y[8] = 2
            t = MPI_Type_vector(2, 1, -2, MPI_INT); MPI_Type_commit(t)
            empty = MPI_Type_contiguous(0, MPI_INT); MPI_Type_commit(empty)
            op = MPI_Op_create(digits, 0); group = MPI_Comm_group(MPI_COMM_WORLD)
            grid = MPI_Cart_create(MPI_COMM_WORLD, 1, [2], [1], 0)
            inter = MPI_Intercomm_create(MPI_COMM_SELF, 0, MPI_COMM_WORLD, 1 - rank, 0)
            fh = MPI_File_open(MPI_COMM_WORLD, \"f\", MPI_MODE_CREATE | MPI_MODE_RDWR, MPI_INFO_NULL)
            st = MPI_File_write_ordered(fh, x, 3, MPI_INT); info = MPI_File_get_info(fh)
            r = MPI_Barrier_init(MPI_COMM_WORLD, MPI_INFO_NULL)
            {}({})", procedure.name, args.join(", "));
        let analyzed = Scenario::parse("test.mpi", &text).and_then(|scenario| analyze(&scenario, 2, &Settings::default()));
        prop_assert!(analyzed.err().is_none_or(|error| error.to_string().contains("test.mpi:11:")), "{text}");
    }

    #[test]
    fn no_damage_to_the_text_panics(edits in prop::collection::vec((any::<prop::sample::Index>(), 0..6usize, "[-+*&|(){}\\[\\]\"'@:;.,?=#\n0-9xé ]{0,3}"), 1..4)) {
        let mut text: Vec<char> = RACE.replace("HERE", "for k in 0..2 { a: MPI_Barrier(MPI_COMM_SELF) }; expect a[1]@0 may wait for a[0]@0").chars().collect();
        for (at, len, new) in edits {
            let start = at.index(text.len());
            text.splice(start..text.len().min(start + len), new.chars());
        }
        let analyzed = Scenario::parse("test.mpi", &String::from_iter(text)).and_then(|scenario| analyze(&scenario, 3, &Settings::default()));
        prop_assert!(analyzed.err().is_none_or(|error| error.to_string().contains("test.mpi:")));
    }
}
