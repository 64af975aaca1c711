//! Generated programs are correct, varied, and the same everywhere.

use crate::{analyses, assert_none};
use mpiref_scenarios::Entry;
use mpiref_scenarios::generate::{Family, Feature, Generated, Generator, Pattern, by_id};
use mpiref_spec_model::procedures::Procedure;
use mpiref_spec_model::{Settings, Verdict};
use std::collections::HashSet;

pub fn generator(seed: u64) -> Generator {
    Generator {
        seed,
        only: None,
        ranks: None,
        procedures: Vec::new(),
    }
}

/// The first programs of each of so many batches.
pub fn programs(
    generator: &Generator,
    batches: u64,
    each: usize,
) -> impl Iterator<Item = Generated> {
    (0..batches)
        .flat_map(move |batch| generator.batch(batch).into_iter().take(each))
        .map(|recipe| recipe.print())
}

fn complaint(program: Generated) -> Option<String> {
    let entry = Entry {
        id: program.id(),
        text: program.text.into(),
        opt_in: false,
    };
    match analyses(
        &entry,
        &Settings {
            max_executions: 2,
            ..Settings::default()
        },
    ) {
        Ok(analyses) => (!matches!(analyses[0].verdict, Verdict::Correct)).then_some(entry.id),
        Err(error) => Some(error),
    }
}

#[test]
fn rare_combinations_are_correct_too() {
    for spelling in [
        "ranks=1+element=record+mode=sequential/call=write-ordered",
        "ranks=1+element=record+mode=read-only+filetype=repeating/call=read",
        "ranks=2+mode=read-only+datarep=external32+filetype=struct+file-inner=subarray+views=unlike+seed=2466620587/call=read-at-all+size=kib12+counts=sparse+seed=2530509184",
        "ranks=4/call=scatterv+size=mib+counts=ragged+values=extreme+layout=fortran-subarray+seed=1140601159",
    ] {
        let entry = by_id(&format!("generated/{spelling}")).unwrap();
        let analyses = analyses(&entry, &Settings::default()).unwrap();
        assert!(
            matches!(analyses[0].verdict, Verdict::Correct),
            "{spelling}"
        );
    }
}

#[test]
fn the_model_confirms_every_program() {
    assert_none(programs(&generator(1), 600, 8).filter_map(complaint));
    assert_none(
        programs(
            &Generator {
                ranks: Some(17),
                ..generator(2)
            },
            30,
            3,
        )
        .filter_map(complaint),
    );
}

#[test]
fn mutants_are_correct_programs_of_their_parents_family() {
    let generator = generator(4);
    let mut parents: Vec<_> = programs(&generator, 30, 2).map(|it| it.recipe).collect();
    let mut changed = 0;
    // Later ones descend from mutants.
    for seed in 0..300 {
        let (place, other) = (seed as usize % 60, seed as usize * 7 % 60);
        let parent = &parents[place];
        let mutant = generator.mutant(parent, &parents[other], parent.ranks(), seed);
        assert_eq!(mutant.family(), parent.family());
        let program = mutant.print();
        changed += u32::from(program.text != parent.print().text);
        parents[place] = program.recipe.clone();
        assert_eq!(complaint(program), None);
    }
    assert!(changed > 200, "{changed}");
}

#[test]
fn every_feature_comes_up() {
    let reached: HashSet<_> = programs(&generator(3), 600, 48)
        .flat_map(|program| program.recipe.features())
        .collect();
    assert_none(
        Feature::all()
            .filter(|feature| !reached.contains(feature))
            .map(|feature| feature.to_string()),
    );
}

#[test]
fn every_seed_soon_meets_the_rarest_edges() {
    let rare = [
        "call=gather form=blocking size=kib12 layout=whole",
        "call=scatterv form=persistent size=kib64",
        "call=write-ordered form=split place=gigabytes",
    ];
    for seed in [1, 2] {
        let early: Vec<_> = programs(&generator(seed), 90, 200).collect();
        let is_met = |text: &&str| {
            let pattern: Pattern = text.parse().unwrap();
            early.iter().any(|program| pattern.matches(program))
        };
        assert_none(
            rare.into_iter()
                .filter(|text| !is_met(text))
                .map(String::from),
        );
    }
}

#[test]
fn most_programs_are_ordinary() {
    // Past the tour of the edges, which a hunt leaves behind within seconds.
    let recipes = (400..600).flat_map(|batch| Vec::from_iter(generator(1).recipes(batch).take(10)));
    let ordinary: Vec<_> = recipes.map(|it| it.print().recipe.is_ordinary()).collect();
    let share = 100 * ordinary.iter().filter(|&&it| it).count() / ordinary.len();
    assert!((70..95).contains(&share), "{share}");
}

#[test]
fn every_seed_soon_has_much_pending_at_once_and_sizes_and_ages_of_its_own() {
    let wanted = [
        "call=dup form=nonblocking overlap=* + call=bcast|barrier|allreduce form=nonblocking turns=*",
        "call=write-at-all|write-all|write-at|write form=nonblocking overlap=* + call=bcast|allreduce|dup form=nonblocking",
        "call=giant-type giant=struct",
        "call=churn age=*",
        "call=neighbor-alltoallw topology=adjacent|dist-graph edges=random|star|one-way",
    ];
    for seed in [1, 2] {
        let early: Vec<_> = programs(&generator(seed), 200, 48).collect();
        let is_met = |text: &&str| {
            let pattern: Pattern = text.parse().unwrap();
            early.iter().any(|program| pattern.matches(program))
        };
        assert_none(
            wanted
                .into_iter()
                .filter(|it| !is_met(it))
                .map(String::from),
        );
        assert!(early.iter().any(|program| program.recipe.ranks() >= 16));
    }
}

#[test]
fn a_failure_before_the_steps_holds_for_any_call() {
    let is_wanted = |program: &Generated| {
        program.text.contains("MPI_Comm_dup(") && program.text.contains("MPI_Bcast(")
    };
    let program = programs(&generator(1), 30, 200).find(is_wanted).unwrap();
    let line_of = |call| {
        program
            .text
            .lines()
            .position(|line| line.contains(call))
            .unwrap() as u32
            + 1
    };
    assert!(program.is_setup(line_of("MPI_Comm_dup(")) && !program.is_setup(line_of("MPI_Bcast(")));

    let widened = |text: &str| Some(text.parse::<Pattern>().unwrap().of_any_call()?.to_string());
    assert_eq!(
        widened("call=bcast form=blocking comm=dup").unwrap(),
        "comm=dup"
    );
    assert_eq!(widened("call=bcast form=blocking"), None);
    let on_file = widened("call=read form=blocking element=double").unwrap();
    assert!(on_file.contains("|write|") && !on_file.contains("bcast"));
}

/// The snapshot was made on one machine and is checked on all others.
#[test]
fn a_seed_gives_the_same_programs_everywhere() {
    let texts = |seed| {
        programs(&generator(seed), 6, 1)
            .map(|program| program.text)
            .collect::<Vec<_>>()
            .join("\n")
    };
    insta::assert_snapshot!(texts(7));
    assert_ne!(texts(7), texts(8));
}

#[test]
fn an_id_gives_its_program_back() {
    for program in programs(&generator(4), 90, 10) {
        assert_eq!(by_id(&program.id()).unwrap().text, program.text);
    }
    let bad = [
        "ranks=2",
        "ranks=0/call=bcast",
        "ranks=2/size=few",
        "ranks=2/call=neighbor-allgather/call=read",
        "ranks=2/call=*",
        "ranks=2/call=nothing",
    ];
    assert!(
        bad.iter()
            .all(|id| by_id(&format!("generated/{id}")).is_none())
    );
}

#[test]
fn a_family_or_a_procedure_can_be_chosen() {
    let only = |family| Generator {
        only: Some(family),
        ..generator(5)
    };
    assert!(
        programs(&only(Family::Io), 20, 10).all(|program| program.text.contains("MPI_File_open"))
    );
    assert!(
        programs(&only(Family::Collectives), 20, 10)
            .all(|program| !program.text.contains("MPI_File") && !program.text.contains("eighbor"))
    );
    let focused = Generator {
        procedures: vec![Procedure::named("MPI_Iscan").unwrap()],
        ..generator(5)
    };
    assert!(programs(&focused, 20, 10).all(
        |program| program.text.contains("MPI_Iscan") || program.text.contains("MPI_Scan_init")
    ));
}

#[test]
fn steering_leaves_correct_programs_that_match_no_pattern() {
    let patterns = [
        "call=bcast",
        "in-place layout=*",
        "form=persistent",
        "comm=inter|halves",
        "place=across-end",
        "call=gather + call=scatter",
    ];
    let patterns = patterns.map(|text| text.parse::<Pattern>().unwrap());
    let matches = |program: &Generated| patterns.iter().any(|pattern| pattern.matches(program));
    let hit: Vec<_> = programs(&generator(6), 90, 10).filter(matches).collect();
    let steered: Vec<_> = hit
        .iter()
        .filter_map(|program| program.clone().avoiding(&patterns))
        .collect();
    assert!(hit.len() > 100 && steered.len() > hit.len() * 3 / 4);
    assert!(
        !steered
            .iter()
            .any(|program| matches(program) || program.text.contains("call=bcast"))
    );
    assert_none(steered.into_iter().filter_map(complaint));
}

#[test]
fn patterns_print_as_they_are_read() {
    let text = "call=bcast|gather form=blocking layout=* in-place + call=barrier ranks=2|3";
    assert_eq!(text.parse::<Pattern>().unwrap().to_string(), text);
    assert_eq!(
        "size=vast".parse::<Pattern>().unwrap_err(),
        "`size` has no value `vast`"
    );
    assert!(
        ["", "colour=red", "call=bcast +", "ranks=two"]
            .iter()
            .all(|text| text.parse::<Pattern>().is_err())
    );
}
