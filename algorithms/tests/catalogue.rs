//! The model from the other side: it accepts what is right, and rejects what is not.

use mpiref_algorithms::{Algorithm, Report, Search, Step, broken, correct, explore};

const SAMPLED: Search = Search::Sampled {
    seed: 7,
    schedules: 60,
};

fn run(name: &str, ranks: u32, search: Search) -> Report {
    let algorithm = correct()
        .into_iter()
        .chain(broken())
        .find(|algorithm| algorithm.name == name)
        .unwrap();
    explore(&algorithm, ranks, search).unwrap()
}

#[test]
fn no_correct_algorithm_is_rejected() {
    let searches = (1..=3)
        .map(|ranks| (ranks, Search::Exhaustive))
        .chain((4..=8).map(|ranks| (ranks, SAMPLED)));
    for (ranks, search) in searches {
        for algorithm in correct() {
            let report = explore(&algorithm, ranks, search).unwrap();
            assert!(
                report.executions > 0 && report.fault.is_none(),
                "{} at {ranks}: {:?}",
                algorithm.name,
                report.fault
            );
        }
    }
}

#[test]
fn each_broken_one_is_caught_with_its_rule_by_both_engines() {
    let expected = [
        ("allreduce-onesided-unsafe", "allreduce.data"),
        ("allreduce-doubling-unordered", "allreduce.data"),
        ("alltoall-bruck-unreversed", "alltoall.data"),
        ("alltoall-receive-first", "sync.progress"),
        ("barrier-dissemination-short", "barrier.sync"),
    ];
    assert_eq!(expected.len(), broken().len());
    for (name, rule) in expected {
        for (ranks, search) in [(3, Search::Exhaustive), (5, SAMPLED)] {
            assert_eq!(
                run(name, ranks, search)
                    .fault
                    .unwrap_or_else(|| panic!("{name} passes at {ranks}"))
                    .rules,
                [rule],
                "{name}"
            );
        }
    }
}

#[test]
fn the_unsafe_allreduce_fails_only_where_a_put_overtakes_a_read() {
    let report = run("allreduce-onesided-unsafe", 2, Search::Exhaustive);
    let schedule = report.fault.unwrap().schedule;
    let reads_second_round = |step: &Step| matches!(step, Step::Act(words, _) if words.starts_with("reads [100]") || words.starts_with("reads [200]"));
    let read = schedule
        .iter()
        .position(|event| reads_second_round(&event.step))
        .unwrap();
    let own_start = schedule
        .iter()
        .position(|event| event.rank == schedule[read].rank && event.step == Step::Start(1))
        .unwrap();
    assert!(read < own_start);
}

#[test]
fn early_returns_that_the_model_allows_are_produced() {
    // Ranks 0 and 2 exchange nothing, and nothing else ties them.
    let sparse = &run("alltoallv-skip-empty", 3, Search::Exhaustive).rounds[0];
    assert_eq!(
        sparse
            .iter()
            .map(|waiting| &waiting.left_before[..])
            .collect::<Vec<_>>(),
        [&[2][..], &[], &[0]]
    );
    assert!(
        sparse
            .iter()
            .all(|waiting| waiting.must == waiting.always_waited)
    );
    // The root is rank 3. Rank 2 is a grandchild, so it waits for its parent 1 without having to.
    let tree = &run("bcast-binomial", 4, SAMPLED).rounds[0];
    assert_eq!(tree[3].left_before, [0, 1, 2]);
    assert_eq!(
        (&tree[2].must[..], &tree[2].always_waited[..]),
        (&[3][..], &[1, 3][..])
    );
}

#[test]
fn a_panic_is_a_fault_and_a_bad_scenario_an_error() {
    let lost = Algorithm {
        run: |p, _, _| p.recv(9).map(drop),
        ..correct()[0]
    };
    assert!(
        explore(&lost, 2, Search::Exhaustive)
            .unwrap()
            .fault
            .unwrap()
            .message
            .contains("there is no rank 9")
    );
    assert!(
        explore(
            &Algorithm {
                scenario: "ranks 2",
                ..lost
            },
            2,
            SAMPLED
        )
        .unwrap_err()
        .contains("labelled `a`")
    );
}
