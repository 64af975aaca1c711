//! From a recipe to scenario text.
//!
//! The printer knows every rank's place in every communicator, so it works each argument out for
//! each rank and writes the shortest expression that gives those values. It states no
//! expectations: the judge compares a library with all that the model knows.

mod buffers;
mod caching;
mod churn;
mod communicators;
mod constructors;
mod elements;
mod files;
mod giants;
mod halo;
mod layouts;
mod messages;
mod modes;
mod movement;
mod packing;
mod queries;
mod reductions;
mod requests;
mod script;
mod sizes;
mod topologies;
mod trees;
mod turns;
mod venues;

use super::calls::{Class, Family};
use super::features::{Call, Repeat};
use super::recipe::{Generated, Recipe};
use communicators::Teams;
use requests::{Operation, Pending};
use script::Script;
use topologies::Neighborhood;
use turns::in_turns;
use venues::Venues;

/// How often a step with varied repeats is made.
const VARIATIONS: u32 = 8;
/// The most values in the buffers of all ranks. Long blocks in sparse layouts are shortened to
/// keep to it, or they would pass the model's limits on lists and steps.
const ENTRIES: i64 = 3 << 20;

impl Recipe {
    pub fn print(&self) -> Generated {
        let mut s = Script::new(self);
        let needs_intra = self.has(Family::Io)
            || self.has(Family::Topology)
            || self
                .calls()
                .any(|call| matches!(call, Call::Scan | Call::Exscan | Call::Halo | Call::Churn));
        let is_local = |call: Call| call.class() == Class::Local;
        let teams = if self.calls().all(is_local) {
            Teams::world(s.ranks())
        } else {
            Teams::new(&mut s, !needs_intra).promising(&mut s)
        };
        if self.has(Family::Io) {
            files::program(&mut s, teams);
        } else {
            communication(&mut s, teams);
        }
        let is_too_long = s.entries * i64::from(self.ranks) > ENTRIES;
        let program = s.finish();
        if !is_too_long {
            return program;
        }
        let mut shorter = self.clone();
        for (step, block) in shorter.steps.iter_mut().zip(&program.blocks) {
            step.limit = step.limit.min((block / 2).max(1));
        }
        if shorter != *self {
            shorter.print()
        } else {
            program
        }
    }
}

fn communication(s: &mut Script, mut teams: Teams) {
    let on_topology = |call: Call| call.class() == Class::OnTopology;
    let around = s
        .recipe
        .calls()
        .any(on_topology)
        .then(|| Neighborhood::new(s, teams.clone()));
    if let Some(around) = around.as_ref().filter(|around| !around.is_reordered) {
        teams = around.teams.clone();
    }
    let venues = Venues::new(s, teams);
    let mut pending = Pending::default();
    for part in 1..=s.recipe.steps.len() {
        s.begin(part);
        let call = s.pick();
        communicate(s, call, &venues, around.as_ref(), &mut pending);
        pending.poll(s);
    }
    pending.complete(s);
    venues.leave(s);
}

/// Writes a step that needs no file.
fn communicate(
    s: &mut Script,
    call: Call,
    venues: &Venues,
    around: Option<&Neighborhood>,
    pending: &mut Pending,
) {
    let teams = venues.of_step(s, call);
    let varies = call.class() == Class::Collective && s.is(Repeat::Varied);
    let variations = if varies { VARIATIONS } else { 1 };
    for variation in 0..variations {
        s.variation = variation;
        s.gap();
        if let Some(operation) = step(s, call, teams, around, pending) {
            operation.perform(s, pending);
        }
    }
    s.variation = 0;
}

/// Writes a step, but for a collective's call itself.
fn step(
    s: &mut Script,
    call: Call,
    teams: &Teams,
    around: Option<&Neighborhood>,
    pending: &mut Pending,
) -> Option<Operation> {
    use Call::*;
    match call {
        Barrier => {
            return Some(Operation {
                name: "Barrier",
                args: vec![teams.name.clone()],
                ..Operation::default()
            });
        }
        Bcast => return Some(movement::bcast(s, teams)),
        Gather | Gatherv | Scatter | Scatterv => return Some(movement::rooted(s, call, teams)),
        Allgather | Allgatherv | Alltoall | Alltoallv | Alltoallw => {
            return Some(movement::dense(s, call, teams));
        }
        Reduce | Allreduce | ReduceScatterBlock | ReduceScatter | Scan | Exscan => {
            return Some(reductions::collective(s, call, teams));
        }
        ReduceLocal => in_turns(s, reductions::local),
        Sendrecv | Send | Ssend => messages::ring(s, call, teams, pending),
        Partitioned => messages::partitioned(s, teams),
        Message => modes::message(s, teams, pending),
        Replace => messages::replace(s, teams, pending),
        Halo => halo::exchange(s, teams),
        Dup => constructors::duplicate(s, teams, pending),
        Construct => constructors::construct(s, teams, pending),
        Churn => churn::objects(s, teams),
        Pack => in_turns(s, packing::round_trip),
        Tree => trees::carry(s, teams),
        Decode => in_turns(s, queries::decode),
        GiantType => giants::bounds(s),
        Attributes => caching::attributes(s, teams),
        Handlers => caching::handlers(s, teams),
        TypeQueries => in_turns(s, queries::datatypes),
        Groups => in_turns(s, |s| queries::groups(s, teams)),
        CommQueries => queries::communicator(s, teams),
        DimsCreate => in_turns(s, queries::dims_create),
        Map => queries::map(s, teams),
        TopologyQueries => {
            let around = around?;
            in_turns(s, |s| around.queries(s));
        }
        NeighborAllgather | NeighborAllgatherv | NeighborAlltoall | NeighborAlltoallv
        | NeighborAlltoallw => return Some(movement::neighbors(s, call, around?)),
        _ => unreachable!("{call:?} needs a file"),
    }
    Option::None
}
