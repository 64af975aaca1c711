//! What a forecast holds, and which runs it recognizes.

use mpiref_spec_model::bytes::Bytes;
use mpiref_spec_model::observation::{Damage, Error, Observation, Output, RankObservation, Record};
use mpiref_spec_model::program::forecast::Forecast;
use mpiref_spec_model::{Scenario, Settings, analyze_once};

fn forecast(text: &str) -> Option<Forecast> {
    let scenario = Scenario::parse("test.mpi", text).unwrap();
    let analyzed = analyze_once(&scenario, scenario.sizes[0], &Settings::default());
    analyzed.unwrap().1
}

/// By rank: the call, the buffer, and its one `int`.
fn changes(text: &str) -> Vec<Vec<(u32, u32, i32)>> {
    let int = |bytes: &Bytes| i32::from_le_bytes(bytes.to_vec().try_into().unwrap());
    let ranks = forecast(text).unwrap().ranks.into_iter();
    let of_rank = ranks.map(|rank| rank.changes.into_iter());
    of_rank
        .map(|all| all.map(|it| (it.call, it.buffer, int(&it.bytes))).collect())
        .collect()
}

#[test]
fn it_lists_only_the_buffers_that_change() {
    let text = "ranks 2
        int x[1] = 10 + rank
        int y[1] = 0
        MPI_Bcast(x, 1, MPI_INT, 0, MPI_COMM_WORLD)
        MPI_Reduce(x, y, 1, MPI_INT, MPI_SUM, 0, MPI_COMM_WORLD)";
    assert_eq!(changes(text), [[(1, 1, 20)], [(0, 0, 10)]]);
}

#[test]
fn it_goes_on_from_the_value_that_it_has_taken_for_an_open_one() {
    // Any true value will do for the first result, and the sum then has to be twice that one.
    let text = "ranks 2
        int x[1] = 5
        int y[1] = 0
        int z[1] = 0
        MPI_Allreduce(x, y, 1, MPI_INT, MPI_LAND, MPI_COMM_WORLD)
        MPI_Allreduce(y, z, 1, MPI_INT, MPI_SUM, MPI_COMM_WORLD)";
    let [(0, 1, truth), (1, 2, sum)] = changes(text)[0][..] else {
        panic!("each call changes its result");
    };
    assert!(truth != 0 && sum == 2 * truth);
}

#[test]
fn there_is_none_of_what_cannot_be_foreseen() {
    let fails = "ranks 1
        MPI_File_delete(\"absent\", MPI_INFO_NULL)";
    let stores_last = "ranks 1
        int x[1] = 1
        MPI_Barrier(MPI_COMM_WORLD)
        x[0] = 2";
    let never_ends = "ranks 2
        int x[1]
        MPI_Recv(x, 1, MPI_INT, 1 - rank, 0, MPI_COMM_WORLD)";
    for text in [fails, stores_last, never_ends] {
        assert!(forecast(text).is_none(), "{text}");
    }
}

#[test]
fn another_output_or_file_and_any_error_or_damage_is_left_to_the_judge() {
    let text = "ranks 1
        char kept[2] = [1, 2]
        file(\"f\") = kept
        n = MPI_Comm_size(MPI_COMM_WORLD)";
    let forecast = forecast(text).unwrap();
    let admits = |record: &Record, file: Option<Vec<u8>>| {
        let rank = RankObservation {
            calls: vec![record.clone()],
            buffers: Vec::new(),
        };
        let observation = Observation {
            ranks: vec![rank],
            files: Some(Vec::from_iter(file.map(|it| ("f".into(), it.into())))),
        };
        forecast.admits(&observation, &Settings::default().platform)
    };
    let with_size = |size| Record {
        outputs: vec![Output::Int(size)],
        ..Record::default()
    };
    assert!(admits(&with_size(1), Some(vec![1, 2])));
    for file in [None, Some(vec![1]), Some(vec![1, 3]), Some(vec![1, 2, 0])] {
        assert!(!admits(&with_size(1), file));
    }
    let failed = Record {
        error: Some(Error {
            class: "MPI_ERR_COMM".into(),
            message: String::new(),
        }),
        ..with_size(1)
    };
    let damaged = Record {
        damage: vec![Damage::Array { param: 1, index: 1 }],
        ..with_size(1)
    };
    for record in [with_size(2), Record::default(), failed, damaged] {
        assert!(!admits(&record, Some(vec![1, 2])), "{record:?}");
    }
}
