//! Generalized requests, errors at completion and decoded datatypes, in a program on `reference`.

use crate::bench::Bench;

fn bench() -> Bench {
    let bench = Bench::new();
    bench.write("requests.c", include_str!("../programs/requests.c"));
    bench
}

#[test]
fn its_assertions_hold_under_each_behavior() {
    let bench = bench();
    for behavior in ["weakest", "strongest"] {
        let said = bench.mpiref(&format!("exec -n 2 --behavior {behavior} requests.c"), 0);
        assert_eq!(said.out.matches("is through").count(), 2, "{}", said.err);
    }
}

#[test]
fn a_truncation_is_reported_and_comes_back_in_the_status() {
    let said = bench().mpiref("exec -n 2 requests.c truncate", 1);
    assert_eq!(said.out.matches("is through").count(), 2, "{}", said.err);
    assert!(said.err.contains("p2p.truncate"), "{}", said.err);
}
