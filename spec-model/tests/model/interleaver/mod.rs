//! The model against a brute-force search of all interleavings, on small random programs. Both
//! have to agree on whether a program may deadlock and, if it may not, on the set of its endings.
//!
//! `INTERLEAVER_CASES` sets the number of programs of each kind, for a longer search.

mod any_order;
mod program;
mod random;
mod search;

use crate::{analysis, seeded};
use mpiref_spec_model::{Analysis, NamedValue, Settings, Verdict, outcomes};
use program::{At, Collective, Program, Step};
use proptest::prelude::*;
use proptest::test_runner::TestRunner;
use random::{Event, access, cancelled_message, collective, message, probed_message, wait};
use search::{Ending, search};
use std::cell::Cell;
use std::collections::BTreeSet;

/// The numbers of a list such as `[1, 2]`. Anything else, such as an unspecified value, is an error.
fn numbers(fact: &NamedValue) -> Result<Vec<u8>, TestCaseError> {
    let list = fact.value.trim_start_matches('[').trim_end_matches(']');
    let numbers: Result<_, _> = list.split(", ").map(str::parse).collect();
    numbers.map_err(|_| TestCaseError::fail(format!("{} is {}", fact.name, fact.value)))
}

fn ending(
    program: &Program,
    found: &Analysis,
    mut facts: Vec<&NamedValue>,
) -> Result<Ending, TestCaseError> {
    let mut ending = Ending {
        picks: vec![Vec::new(); program.ranks.len()],
        ..Ending::default()
    };
    facts.sort();
    for fact in facts {
        let owner = program.steps().find(|(at, _)| at.buffer() == fact.name);
        match (fact.call, owner) {
            (None, _) => ending.file = numbers(fact)?,
            (_, Some((at, _))) => _ = ending.data.insert(at, numbers(fact)?),
            (Some(call), None) if fact.name == "index" => {
                ending.picks[call.rank as usize].push(numbers(fact)?[0].into());
            }
            (Some(call), None) if found.program.call(call).procedure().name == "MPI_Probe" => {
                let rank = call.rank as usize;
                let digits: Vec<_> = fact.value.chars().filter_map(|c| c.to_digit(10)).collect();
                let at = At {
                    rank,
                    index: call.index as usize,
                };
                ending
                    .probed
                    .insert(at, (digits[0] as usize, digits[1] as u8));
            }
            _ => {}
        }
    }
    Ok(ending)
}

fn endings_of_model(
    program: &Program,
    found: &Analysis,
) -> Result<BTreeSet<Ending>, TestCaseError> {
    let mut all = outcomes(&found.program, &Settings::default());
    if all.alternatives.is_empty() {
        all.alternatives.push(Vec::new());
    }
    let whole =
        |rest: &Vec<NamedValue>| ending(program, found, all.certain.iter().chain(rest).collect());
    all.alternatives.iter().map(whole).collect()
}

fn agree_on(event: impl Strategy<Value = Event>) {
    agree_on_up_to(6, event);
}

/// Also checks that the programs were varied enough to show something.
fn agree_on_up_to(most: usize, event: impl Strategy<Value = Event>) {
    let cases = std::env::var("INTERLEAVER_CASES").map_or(300, |cases| cases.parse().unwrap());
    let deadlocking = Cell::new(0);
    let open_ended = Cell::new(0);
    let result = TestRunner::new(seeded(cases)).run(&random::program(event, most), |program| {
        let text = program.text();
        let truth = search(&program);
        let found = analysis(&text);
        prop_assert!(found.exhaustive, "the model hit its bound on\n{text}");
        if truth.loses_message {
            let agrees = matches!(found.verdict, Verdict::Erroneous(_));
            prop_assert!(
                agrees,
                "this may lose a message:\n{text}{:?}",
                found.verdict
            );
            return Ok(());
        }
        if truth.may_deadlock {
            let agrees = matches!(found.verdict, Verdict::MayDeadlock(_));
            prop_assert!(agrees, "this may deadlock:\n{text}{:?}", found.verdict);
            deadlocking.set(deadlocking.get() + 1);
            return Ok(());
        }
        let agrees = matches!(found.verdict, Verdict::Correct);
        prop_assert!(agrees, "this always finishes:\n{text}{:?}", found.verdict);
        let modelled = endings_of_model(&program, &found)?;
        let missing = truth.endings.difference(&modelled).next();
        prop_assert!(missing.is_none(), "the model lacks {missing:?} of\n{text}");
        let invented = modelled.difference(&truth.endings).next();
        prop_assert!(
            invented.is_none(),
            "the model invents {invented:?} of\n{text}"
        );
        open_ended.set(open_ended.get() + u32::from(modelled.len() > 1));
        Ok(())
    });
    if let Err(error) = result {
        panic!("{error}");
    }
    assert!(
        deadlocking.get() >= cases / 50,
        "only {deadlocking:?} may deadlock"
    );
    assert!(
        open_ended.get() >= cases / 50,
        "only {open_ended:?} have several endings"
    );
}

#[test]
fn wildcards() {
    agree_on(message(0.3));
}

#[test]
fn waitany() {
    agree_on(prop_oneof![3 => message(0.8), 2 => wait()]);
}

#[test]
fn probes() {
    agree_on(prop_oneof![3 => probed_message(), 2 => message(0.4), 1 => collective()]);
}

#[test]
fn cancellation() {
    agree_on_up_to(
        3,
        prop_oneof![2 => cancelled_message(), 2 => message(0.4), 1 => collective()],
    );
}

#[test]
fn collectives_that_need_not_synchronize() {
    agree_on(prop_oneof![4 => message(0.4), 2 => collective(), 1 => wait()]);
}

#[test]
fn atomic_accesses_and_the_shared_pointer() {
    agree_on(prop_oneof![5 => access(), 3 => message(0.2), 1 => collective()]);
}

/// The search itself, on a program whose endings the standard gives: in an example of
/// section 6.14, a broadcast between two wildcard receives leaves both orders open.
#[test]
fn the_search_finds_both_matches_around_a_broadcast() {
    let send = Step::Send {
        to: 1,
        tag: 0,
        synchronous: false,
        blocking: true,
    };
    let receive = Step::Receive {
        from: None,
        tag: Some(0),
        blocking: true,
    };
    let first_values = |collective: Collective| {
        let between = Step::Collective(collective);
        let ranks = vec![
            vec![between, send],
            vec![receive, between, receive],
            vec![send, between],
        ];
        let reach = search(&Program { ranks });
        let first = At { rank: 1, index: 0 };
        reach
            .endings
            .iter()
            .map(|ending| ending.data[&first][0])
            .collect::<Vec<_>>()
    };
    let from_rank_0 = At { rank: 0, index: 1 }.value();
    let from_rank_2 = At { rank: 2, index: 0 }.value();
    assert_eq!(
        first_values(Collective::Bcast { root: 0 }),
        [from_rank_0, from_rank_2]
    );
    assert_eq!(first_values(Collective::Barrier), [from_rank_2]);
}
