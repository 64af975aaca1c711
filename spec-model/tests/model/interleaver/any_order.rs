//! The one execution that stands for all orders, against the search. What it proves has to hold
//! in every interleaving.

use super::program::{Program, Start, Step};
use super::random::{self, Event, RANKS, access, collective, message, wait};
use super::search::{Ending, search};
use crate::seeded;
use mpiref_spec_model::{Scenario, Settings, Standing, analyze_with_outcomes};
use proptest::bool::weighted;
use proptest::prelude::*;
use proptest::test_runner::TestRunner;
use std::cell::Cell;

/// A message for a rank that takes all its messages from any source.
fn pooled_message() -> impl Strategy<Value = Event> {
    let ends = (prop_oneof![3 => Just(0), 1 => 0..RANKS], 1..RANKS);
    let modes = (weighted(0.3), weighted(0.8), weighted(0.8));
    (ends, modes).prop_map(|((to, distance), (synchronous, sends, receives))| {
        let send = Step::Send {
            to,
            tag: 0,
            synchronous,
            blocking: sends,
        };
        let receive = Step::Receive {
            from: None,
            tag: Some(0),
            blocking: receives,
        };
        vec![((to + distance) % RANKS, send), (to, receive)]
    })
}

/// A message that no wildcard of [`pooled_message`] can get.
fn private_message(blocking: bool) -> impl Strategy<Value = Event> {
    (prop_oneof![Just(0), 0..RANKS], 1..RANKS, weighted(0.3)).prop_map(
        move |(to, distance, synchronous)| {
            let from = (to + distance) % RANKS;
            let send = Step::Send {
                to,
                tag: 1,
                synchronous,
                blocking: true,
            };
            let receive = Step::Receive {
                from: Some(from),
                tag: Some(1),
                blocking,
            };
            vec![(from, send), (to, receive)]
        },
    )
}

/// Completes each rank's requests one by one, in place of all at its end.
fn with_picks(mut program: Program) -> Program {
    for rank in 0..RANKS {
        let requests = program.requests(rank).len();
        let steps = &mut program.ranks[rank];
        if steps.pop_if(|step| *step == Step::WaitAll).is_some() {
            let last = steps.iter().rposition(|step| step.makes_request());
            for pick in 0..requests {
                let place = last.unwrap() + 1 + 2 * pick;
                steps.insert(place.min(steps.len()), Step::WaitAny);
            }
        }
    }
    program
}

/// Expects all that one ending has, and says of each line whether every ending has it.
fn claims(program: &Program, endings: &[&Ending]) -> Vec<(String, bool)> {
    let first = endings[0];
    let mut claims = Vec::new();
    for (at, value) in &first.data {
        let text = format!(
            "if rank == {} {{ expect {} == {value:?} }}",
            at.rank,
            at.buffer()
        );
        claims.push((text, endings.iter().all(|it| it.data[at] == *value)));
    }
    if program.uses_file() {
        let text = format!("expect file(\"f\") == {:?}", first.file);
        claims.push((text, endings.iter().all(|it| it.file == first.file)));
    }
    claims
}

/// Also checks that it has proved enough, and met enough that it must not prove.
fn is_sound_on(programs: impl Strategy<Value = Program>, least_deadlocking: u32) {
    let cases = std::env::var("INTERLEAVER_CASES").map_or(300, |cases| cases.parse().unwrap());
    let (proved, deadlocking) = (Cell::new(0), Cell::new(0));
    let first_only = Settings {
        max_executions: 1,
        ..Settings::default()
    };
    let result = TestRunner::new(seeded(cases)).run(&programs, |program| {
        let truth = search(&program);
        let is_correct = !truth.may_deadlock && !truth.loses_message;
        let mut text = program.text();
        let mut is_certain = Vec::new();
        if is_correct {
            for (line, always) in claims(&program, &Vec::from_iter(&truth.endings)) {
                text += &(line + "\n");
                is_certain.push(always);
            }
        }
        let scenario = Scenario::parse("test.mpi", &text).unwrap();
        let (found, _) = analyze_with_outcomes(&scenario, RANKS as u32, &first_only).unwrap();
        deadlocking.set(deadlocking.get() + u32::from(truth.may_deadlock));
        proved.set(proved.get() + u32::from(found.is_correct_in_any_order));
        prop_assert!(
            is_correct || !found.is_correct_in_any_order,
            "this is not correct:\n{text}"
        );
        for (checked, always) in found.expectations.iter().zip(is_certain) {
            let holds = checked.standing == Standing::Holds;
            prop_assert!(always || !holds, "line {} may fail:\n{text}", checked.line);
        }
        Ok(())
    });
    if let Err(error) = result {
        panic!("{error}");
    }
    assert!(proved.get() >= cases / 20, "only {proved:?} are proved");
    assert!(
        deadlocking.get() >= least_deadlocking,
        "only {deadlocking:?} may deadlock"
    );
}

#[test]
fn wildcards() {
    let event = prop_oneof![6 => pooled_message(), 2 => private_message(true), 2 => collective(), 1 => message(0.3)];
    is_sound_on(random::program(event, 7), 10);
}

#[test]
fn waitany() {
    let event = prop_oneof![5 => private_message(false), 2 => private_message(true), 1 => pooled_message(), 1 => collective()];
    is_sound_on(random::program(event, 6).prop_map(with_picks), 5);
}

#[test]
fn waitany_in_any_place() {
    let event = prop_oneof![3 => pooled_message(), 2 => private_message(false), 2 => wait()];
    is_sound_on(random::program(event, 6), 5);
}

#[test]
fn files() {
    let append = (0..RANKS).prop_map(|rank| vec![(rank, Step::Write(Start::SharedPointer))]);
    let event = prop_oneof![3 => access(), 3 => append, 2 => pooled_message(), 2 => collective()];
    is_sound_on(random::program(event, 6), 0);
}
