//! `--quick`: few scenarios that between them have every *trait* that any has.
//!
//! The choice depends on the scenarios alone, so every library gets the same.

use crate::recorded::has_ended_launches;
use crate::target::Case;
use foldhash::{HashMap, HashSet};
use mpiref_scenarios::generate::{Feature, Pattern};
use mpiref_spec_model::constants::Named;
use mpiref_spec_model::procedures::ProcedureId;
use mpiref_spec_model::program::{Arg, Call, Handle};
use rayon::prelude::*;
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::LazyLock;

/// Something that a library may get wrong by itself.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Trait {
    /// The model uses a rule, by its id.
    Rule(&'static str),
    /// A generated program has a feature.
    Feature(Feature),
    /// A procedure is called, and whether on several ranks.
    Called(ProcedureId, bool),
    /// It gets a kind of argument for a parameter.
    Given(ProcedureId, usize, Argument),
    /// It is called in place, with a root that is not rank 0, and whether that is the last of three
    /// ranks or more.
    InPlaceAtRoot(ProcedureId, bool),
    /// It applies a predefined operation to a predefined type.
    Reduces(ProcedureId, Named, Named),
    /// A rank is held before it, to see who waits.
    Held(ProcedureId),
    /// Each rank calls it only after the one before has returned.
    InTurns(ProcedureId),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Argument {
    Zero,
    InPlace,
    /// A handle that the program has made, such as a derived datatype.
    Made,
}

fn of_call(call: &Call, ranks: u32, traits: &mut HashSet<Trait>) {
    let procedure = call.procedure();
    // To keep the set small, kinds of argument are left to the form without large counts.
    let args = call.args.iter().enumerate().filter(|_| !procedure.large);
    for (param, arg) in args {
        let argument = match arg {
            Arg::Int(0) => Argument::Zero,
            Arg::InPlace => Argument::InPlace,
            Arg::Handle(Handle::Slot(_)) => Argument::Made,
            _ => continue,
        };
        traits.insert(Trait::Given(procedure.id, param, argument));
    }
    if let Some(position) = procedure.position("root")
        && let Arg::Int(root @ 1..) = call.args[position]
        && call.args.contains(&Arg::InPlace)
    {
        let is_last = root >= 2 && root + 1 == i64::from(ranks);
        traits.insert(Trait::InPlaceAtRoot(procedure.id, is_last));
    }
    let named = |name| match call.args[procedure.position(name)?] {
        Arg::Handle(Handle::Named(named)) => Some(named),
        _ => None,
    };
    if let Some(op) = named("op")
        && let Some(datatype) = named("datatype")
    {
        traits.insert(Trait::Reduces(procedure.id, op, datatype));
    }
}

/// Its traits, and whether it is on record as costing a launch.
fn traits(case: &Case) -> (Vec<Trait>, bool) {
    static IN_TURNS: LazyLock<Pattern> =
        LazyLock::new(|| "turns=*".parse().expect("the pattern is valid"));
    let mut traits = HashSet::default();
    let program = case.program();
    for call in program.ranks.iter().flat_map(|rank| &rank.calls) {
        of_call(call, case.ranks(), &mut traits);
    }
    let called = case.procedures.iter().map(|procedure| procedure.id);
    traits.extend(called.clone().map(|id| Trait::Called(id, case.ranks() > 1)));
    traits.extend(case.analysis.rules.iter().map(|it| Trait::Rule(it.id)));
    traits.extend((case.holds.iter()).map(|it| Trait::Held(program.call(it.held).procedure)));
    let generated = case.spelled();
    let is_costly = generated.is_some_and(has_ended_launches);
    if let Some(generated) = generated {
        let features = generated.recipe.features().into_iter().map(Trait::Feature);
        traits.extend(features.filter(|_| !is_costly));
        if IN_TURNS.matches(generated) {
            traits.extend(called.map(Trait::InTurns));
        }
    }
    (traits.into_iter().collect(), is_costly)
}

/// For each case, whether it is chosen. Again and again, the one is taken that adds most traits;
/// of equals, the one with fewer ranks, and then the earlier. Those that cost a launch come last.
pub(super) fn choose(cases: &[&Case]) -> Vec<bool> {
    let (traits, is_costly): (Vec<_>, Vec<_>) = cases.par_iter().map(|it| traits(it)).unzip();
    let mut covered: HashMap<_, _> = traits.iter().flatten().map(|&it| (it, false)).collect();
    let merit = |index: usize, gain: usize| {
        (
            !is_costly[index],
            gain,
            Reverse(cases[index].ranks()),
            Reverse(index),
        )
    };
    let mut waiting: BinaryHeap<_> = (0..cases.len())
        .map(|i| merit(i, traits[i].len()))
        .collect();
    let mut chosen = vec![false; cases.len()];
    // What a case adds only falls, so it has to be counted again only when it is at the top.
    while let Some((_, earlier, _, Reverse(index))) = waiting.pop() {
        let gain = traits[index].iter().filter(|it| !covered[it]).count();
        if gain == earlier {
            chosen[index] = gain > 0;
            covered.extend(traits[index].iter().map(|&it| (it, true)));
        } else {
            waiting.push(merit(index, gain));
        }
    }
    chosen
}

#[test]
fn the_choice_has_every_trait_in_fewer_scenarios() {
    let paths = ["collectives".into(), "systematic/gather".into()];
    let settings = Default::default();
    let case = |source: &super::selection::Source| {
        let scenario = source.parse().unwrap();
        source
            .case(&scenario, scenario.sizes[0], &settings)
            .unwrap()
    };
    let sources = super::selection::find_all(&paths).unwrap();
    let cases: Vec<_> = sources.iter().map(case).collect();
    let chosen = choose(&Vec::from_iter(&cases));
    let few: Vec<_> = cases
        .iter()
        .zip(chosen)
        .filter(|it| it.1)
        .map(|it| it.0)
        .collect();
    let all: HashSet<_> = cases.iter().flat_map(|it| traits(it).0).collect();
    assert!(all == few.iter().flat_map(|it| traits(it).0).collect());
    assert!(
        few.len() < cases.len() * 2 / 3,
        "{} of {}",
        few.len(),
        cases.len()
    );
}
