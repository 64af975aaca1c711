//! From a recipe to scenario text.
//!
//! The printer knows every rank's place in every communicator, so it works each argument out for
//! each rank and writes the shortest expression that gives those values. It states no
//! expectations: the judge compares a library with all that the model knows.

mod buffers;
mod communicators;
mod elements;
mod files;
mod layouts;
mod messages;
mod movement;
mod queries;
mod reductions;
mod requests;
mod script;
mod sizes;
mod topologies;

use super::calls::{Class, Family};
use super::features::{self, Call, Repeat};
use super::recipe::{Generated, Recipe};
use communicators::Teams;
use requests::{Operation, Pending};
use script::Script;
use topologies::Neighborhood;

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
                .any(|call| matches!(call, Call::Scan | Call::Exscan));
        let is_local = |call: Call| call.class() == Class::Local;
        let teams = if self.calls().all(is_local) {
            Teams::world(s.ranks())
        } else {
            Teams::new(&mut s, !needs_intra)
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
    let world = Teams::world(s.ranks());
    let mut pending = Pending::default();
    for part in 1..=s.recipe.steps.len() {
        s.begin(part);
        let call: Call = s.pick();
        let is_collective = call.class() == Class::Collective;
        let can_leave = is_collective && teams.name != world.name && !s.active.contains(&false);
        let teams = if can_leave && s.has(features::ON_WORLD) {
            &world
        } else {
            &teams
        };
        let varies = is_collective && s.is(Repeat::Varied);
        let variations = if varies { VARIATIONS } else { 1 };
        for variation in 0..variations {
            s.variation = variation;
            s.gap();
            if let Some(operation) = step(s, call, teams, around.as_ref(), &mut pending) {
                operation.perform(s, &mut pending);
            }
        }
        s.variation = 0;
    }
    pending.complete(s);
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
        ReduceLocal => reductions::local(s),
        Sendrecv | Send | Ssend => messages::ring(s, call, teams, pending),
        Partitioned => messages::partitioned(s, teams),
        TypeQueries => queries::datatypes(s),
        Groups => queries::groups(s, teams),
        CommQueries => queries::communicator(s, teams),
        DimsCreate => queries::dims_create(s),
        Map => queries::map(s, teams),
        TopologyQueries => around?.queries(s),
        NeighborAllgather | NeighborAllgatherv | NeighborAlltoall | NeighborAlltoallv
        | NeighborAlltoallw => return Some(movement::neighbors(s, call, around?)),
        _ => unreachable!("{call:?} is no step of a program without a file"),
    }
    Option::None
}
