//! The communicators that steps use: the one that they share, and those that can take its place.

use super::communicators::Teams;
use super::script::{Script, say};
use crate::generate::calls::{Class, Family};
use crate::generate::features::{self, Call, Choice, Derive, Promise, Turns, Via};
use crate::generate::recipe::Step;

pub(super) struct Venues {
    shared: Teams,
    /// Unless some ranks have dropped out, or it is the shared one.
    world: Option<Teams>,
    /// They overlap the shared one and each other.
    others: Vec<(Via, Teams)>,
    /// A receive of any message is pending on the shared one. It must get none of the library's own.
    listens: bool,
}

/// The most ranks that listen. The model's time grows steeply with wildcards that overlap.
const LISTENERS: usize = 5;

/// Whether the program has no message of its own on a communicator, and has promised nothing of it.
fn is_silent(s: &Script, teams: &Teams) -> bool {
    let sends_none = |call: Call| {
        call.family() != Family::Collectives
            || call.class() != Class::OnCommunicator
            || matches!(call, Call::Dup | Call::Construct | Call::CommQueries)
    };
    let takes_turns = |part: &Step| {
        part.get::<Turns>() != Turns::None || part.features[features::WAITS_IN_TURN] != 0
    };
    let is_world = teams.name == Teams::world(0).name;
    s.recipe.calls().all(sends_none)
        && !(is_world && s.recipe.parts().any(takes_turns))
        && s.recipe.setup.get::<Promise>() == Promise::Nothing
        && !matches!(
            s.recipe.setup.get(),
            Derive::DupWithInfo | Derive::IdupWithInfo
        )
}

impl Venues {
    /// Makes those that some step asks for, before anything is pending.
    pub fn new(s: &mut Script, shared: Teams) -> Venues {
        let world = Teams::world(s.ranks());
        let can_leave = shared.name != world.name && !s.active.contains(&false);
        let can_split = !shared.is_inter && shared.largest() > 2;
        let mut others = Vec::new();
        for &via in &Via::ALL[1..] {
            let asks = |step: &Step| {
                step.get::<Via>() == via
                    && step.get::<Call>().can_move()
                    && !(can_leave && step.features[features::ON_WORLD] != 0)
            };
            if !s.recipe.steps.iter().any(asks) || via != Via::Twin && !can_split {
                continue;
            }
            let groups = shared.groups.iter();
            let teams = match via {
                Via::Pairs => {
                    let pairs = groups.flat_map(|group| group.chunks(2));
                    shared.split(s, pairs.map(<[_]>::to_vec).collect())
                }
                Via::Alternate => {
                    let halves = groups.flat_map(|group| {
                        let half =
                            |odd: usize| group.iter().copied().skip(odd).step_by(2).collect();
                        (0..group.len().min(2)).map(half)
                    });
                    shared.split(s, halves.collect())
                }
                _ => shared.copy(s, Derive::Dup),
            };
            others.push((via, teams));
        }
        let can_listen = !shared.is_inter && s.ranks() <= LISTENERS && is_silent(s, &shared);
        let listens = can_listen && s.has(features::LISTENS);
        if listens {
            let any = "MPI_ANY_SOURCE, MPI_ANY_TAG";
            say!(
                s,
                "int heard[64]; listener = MPI_Irecv(heard, 64, MPI_INT, {any}, {})",
                shared.name
            );
        }
        Venues {
            listens,
            shared,
            world: can_leave.then_some(world),
            others,
        }
    }

    /// Ends the program.
    pub fn leave(&self, s: &mut Script) {
        if self.listens {
            let me = s.each(|rank| self.shared.me(rank));
            say!(
                s,
                "MPI_Send(NULL, 0, MPI_INT, {me}, 2, {}); MPI_Wait(listener)",
                self.shared.name
            );
        }
    }

    pub fn of_step(&self, s: &mut Script, call: Call) -> &Teams {
        if !call.can_move() {
            return &self.shared;
        }
        if let Some(world) = &self.world
            && s.has(features::ON_WORLD)
        {
            return world;
        }
        let other = self.others.iter().find(|(via, _)| s.is(*via));
        other.map_or(&self.shared, |(_, teams)| teams)
    }
}
