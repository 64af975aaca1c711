//! Shrinking, against imagined faults whose smallest programs are known.

use crate::generators::{generator, programs};
use mpiref_scenarios::generate::{Generated, Known, Pattern, Trial, shrink};

struct Fault {
    pattern: Pattern,
    least_ranks: u32,
    is_costly: bool,
    failures: u32,
}

impl Fault {
    fn fails(&mut self, candidate: &Generated) -> bool {
        let fails = self.pattern.matches(candidate) && candidate.recipe.ranks() >= self.least_ranks;
        self.failures += u32::from(fails);
        fails
    }
}

impl Trial for Fault {
    fn first_failure(&mut self, candidates: &[Generated]) -> Option<usize> {
        candidates
            .iter()
            .position(|candidate| self.fails(candidate))
    }

    fn known(&self, _: &Generated) -> Known {
        Known::Nothing
    }

    fn is_costly(&self) -> bool {
        self.is_costly
    }
}

/// Shrinks the first few programs that have the fault, and gives the most failing runs it took.
fn shrinks_to(pattern: &str, least_ranks: u32, is_costly: bool, smallest: &str) -> u32 {
    let mut fault = Fault {
        pattern: pattern.parse().unwrap(),
        least_ranks,
        is_costly,
        failures: 0,
    };
    let failing: Vec<_> = programs(&generator(9), 300, 200)
        .filter(|program| fault.fails(program))
        .take(6)
        .collect();
    assert_eq!(failing.len(), 6);
    let failures = |program: &Generated| {
        fault.failures = 0;
        let shrunk = shrink(program, &mut fault);
        assert_eq!(
            (
                &*Pattern::of(&shrunk.program.recipe).to_string(),
                shrunk.program.recipe.ranks()
            ),
            (smallest, least_ranks),
            "{}",
            program.id()
        );
        assert!(
            shrunk
                .patterns
                .iter()
                .any(|pattern| pattern.matches(program)),
            "{}",
            program.id()
        );
        fault.failures
    };
    failing.iter().map(failures).max().unwrap()
}

#[test]
fn failures_of_one_cause_shrink_to_one_program() {
    shrinks_to(
        "call=gather|gatherv recv-layout=* in-place",
        3,
        false,
        "call=gather form=blocking recv-layout=contiguous in-place",
    );
    shrinks_to(
        "call=read|read-all form=nonblocking place=across-end|at-end",
        1,
        false,
        "call=read form=nonblocking place=across-end",
    );
}

#[test]
fn a_long_block_does_not_shrink_to_an_empty_one() {
    let mut fault = Fault {
        pattern: "call=gather size=empty|kib2".parse().unwrap(),
        least_ranks: 1,
        is_costly: false,
        failures: 0,
    };
    let long: Pattern = "call=gather size=kib2".parse().unwrap();
    let program = programs(&generator(9), 300, 200)
        .find(|it| it.text.matches("MPI_Gather(").count() == 1 && long.matches(it));
    assert!(long.matches(&shrink(&program.unwrap(), &mut fault).program));
}

#[test]
fn a_fault_that_needs_two_steps_keeps_both() {
    let mut fault = Fault {
        pattern: "call=bcast + call=scan".parse().unwrap(),
        least_ranks: 1,
        is_costly: false,
        failures: 0,
    };
    let long = programs(&generator(9), 300, 200)
        .find(|program| fault.fails(program) && program.recipe.features().len() > 20)
        .unwrap();
    let features: Vec<_> = shrink(&long, &mut fault)
        .program
        .recipe
        .features()
        .iter()
        .map(ToString::to_string)
        .collect();
    assert_eq!(features, ["call=bcast", "call=scan"]);
}

#[test]
fn a_costly_fault_is_run_few_times() {
    assert!(
        shrinks_to(
            "call=reduce root=last in-place",
            2,
            true,
            "call=reduce form=blocking root=last in-place"
        ) <= 7
    );
}
