//! The communicator that a program's steps share.

use super::script::{Script, list, say};
use crate::generate::calls::{Class, Family};
use crate::generate::features::{self, Call, Comm, Derive, Promise, Root};

/// A communicator variable. Ranks are those of `MPI_COMM_WORLD`.
#[derive(Clone)]
pub(super) struct Teams {
    pub name: String,
    /// The groups that it stands for at different ranks; exactly two for an inter-communicator.
    pub groups: Vec<Vec<usize>>,
    pub is_inter: bool,
}

impl Teams {
    pub fn world(ranks: usize) -> Teams {
        Teams {
            name: "MPI_COMM_WORLD".into(),
            groups: vec![(0..ranks).collect()],
            is_inter: false,
        }
    }

    /// Makes the communicator, and leaves the rest of the program to its members.
    pub fn new(s: &mut Script, may_be_inter: bool) -> Teams {
        let ranks = s.ranks();
        let will_merge = s.step().features[features::MERGED] != 0;
        let comm = s.pick_if(|comm| match comm {
            Comm::World | Comm::Dup => true,
            Comm::Inter | Comm::InterLopsided | Comm::InterShuffled => {
                ranks > 1 && (may_be_inter || will_merge)
            }
            _ => ranks > 1,
        });
        let world = Teams::world(ranks);
        let mut all: Vec<_> = (0..ranks).collect();
        if matches!(
            comm,
            Comm::Shuffled | Comm::Subset | Comm::Create | Comm::CreateGroup | Comm::InterShuffled
        ) {
            s.shuffle(1, &mut all);
        }
        let cut = |at: usize| vec![all[..at].to_vec(), all[at..].to_vec()];
        let teams = match comm {
            Comm::World => world,
            Comm::Dup => world.copy(s, Derive::Dup),
            Comm::Reversed => world.split(s, vec![all.iter().rev().copied().collect()]),
            Comm::Shuffled => world.split(s, vec![all]),
            Comm::Alone => Teams {
                name: "MPI_COMM_SELF".into(),
                groups: all.iter().map(|&rank| vec![rank]).collect(),
                is_inter: false,
            },
            Comm::Halves => world.split(
                s,
                (0..2)
                    .map(|odd| (odd..ranks).step_by(2).collect())
                    .collect(),
            ),
            Comm::Subset => world.split(s, vec![all[1..].to_vec()]),
            Comm::Create => world.create(s, cut(ranks / 2)),
            Comm::CreateGroup => {
                let groups = vec![all[1..].to_vec()];
                s.narrow(|rank| rank != all[0]);
                let group = world.subgroup(s, &groups);
                let name = s.bind(
                    "comm",
                    format_args!("MPI_Comm_create_group(MPI_COMM_WORLD, {group}, 3)"),
                );
                Teams {
                    name,
                    groups,
                    is_inter: false,
                }
            }
            Comm::Inter => world.split(s, cut(ranks / 2)).join(s, false),
            Comm::InterLopsided => world.split(s, cut(ranks - 1)).join(s, false),
            Comm::InterShuffled => world
                .split(s, cut(1 + s.roll([2], ranks - 1)))
                .join(s, true),
        };
        let teams = teams.derive(s);
        if teams.is_inter && s.has(features::MERGED) {
            teams.merge(s)
        } else {
            teams
        }
    }

    /// A duplicate with an assertion of section 7.4.4. They restrict only a program's own messages.
    pub fn promising(self, s: &mut Script) -> Teams {
        let sends_none =
            |call: Call| call.class() == Class::Collective || call.family() != Family::Collectives;
        let is_kept = s.recipe.calls().all(sends_none);
        let key = match s.pick_if(|_| is_kept) {
            Promise::Nothing => return self,
            Promise::NoAnyTag => "mpi_assert_no_any_tag",
            Promise::NoAnySource => "mpi_assert_no_any_source",
            Promise::ExactLength => "mpi_assert_exact_length",
            Promise::Overtaking => "mpi_assert_allow_overtaking",
        };
        let old = &self.name;
        let name = s.bind(
            "comm",
            format_args!(r#"MPI_Comm_dup_with_info({old}, {{"{key}": "true"}})"#),
        );
        Teams { name, ..self }
    }

    pub fn has(&self, rank: usize) -> bool {
        self.groups.iter().any(|group| group.contains(&rank))
    }

    /// The index of a member's group.
    pub fn team(&self, rank: usize) -> usize {
        self.groups
            .iter()
            .position(|group| group.contains(&rank))
            .unwrap_or(0)
    }

    pub fn local(&self, rank: usize) -> &[usize] {
        &self.groups[self.team(rank)]
    }

    /// The group that a member's ranks and blocks refer to.
    pub fn peers(&self, rank: usize) -> &[usize] {
        let own = self.team(rank);
        &self.groups[if self.is_inter { 1 - own } else { own }]
    }

    /// A member's rank in its group.
    pub fn me(&self, rank: usize) -> usize {
        self.local(rank)
            .iter()
            .position(|&member| member == rank)
            .unwrap_or(0)
    }

    pub fn largest(&self) -> usize {
        self.groups.iter().map(Vec::len).max().unwrap_or(0)
    }

    /// The root of each rank's rooted collective, and the argument that names it.
    pub fn roots(&self, s: &mut Script) -> (Vec<usize>, String) {
        let choice = s.pick_if(|_: Root| self.is_inter || self.largest() > 1);
        let turn = s.variation as usize / 2;
        let root = |rank: usize| {
            let group = if self.is_inter {
                &self.groups[usize::from(choice == Root::Last)]
            } else {
                self.local(rank)
            };
            let place = match choice {
                Root::First => 0,
                Root::Last => group.len() - 1,
                Root::Middle => group.len() / 2,
            };
            group[(place + turn) % group.len()]
        };
        let roots: Vec<_> = (0..s.ranks()).map(root).collect();
        let argument = s.each_as("root", |rank| match roots[rank] {
            root if self.is_inter && root == rank => "MPI_ROOT".into(),
            root if self.is_inter && self.team(root) == self.team(rank) => "MPI_PROC_NULL".into(),
            root => self.me(root).to_string(),
        });
        (roots, argument)
    }

    /// One of the four kinds of duplicate.
    pub fn copy(&self, s: &mut Script, how: Derive) -> Teams {
        let name = s.name("comm");
        let old = &self.name;
        let (suffix, info) = match how {
            Derive::DupWithInfo | Derive::IdupWithInfo => {
                ("_with_info", r#", {"mpi_assert_no_any_tag": "true"}"#)
            }
            _ => ("", ""),
        };
        if matches!(how, Derive::Idup | Derive::IdupWithInfo) {
            let request = s.name("req");
            say!(s, "{name}, {request} = MPI_Comm_idup{suffix}({old}{info})");
            say!(s, "MPI_Wait({request})");
        } else {
            say!(s, "{name} = MPI_Comm_dup{suffix}({old}{info})");
        }
        Teams {
            name,
            ..self.clone()
        }
    }

    fn derive(self, s: &mut Script) -> Teams {
        let can_shed = self.groups.iter().all(|group| group.len() > 1);
        let each = |change: fn(&[usize]) -> Vec<usize>| {
            self.groups.iter().map(|group| change(group)).collect()
        };
        let reversed = |group: &[usize]| group.iter().rev().copied().collect();
        match s.pick_if(|derive| derive != Derive::SplitOffLeaders || can_shed) {
            Derive::Nothing => self,
            Derive::Split => self.split(s, each(reversed)),
            Derive::SplitOffLeaders => self.split(s, each(|group| group[1..].to_vec())),
            Derive::Create if can_shed => {
                self.create(s, each(|group| group[1..].iter().rev().copied().collect()))
            }
            Derive::Create => self.create(s, each(reversed)),
            copy => self.copy(s, copy),
        }
    }

    pub fn split(&self, s: &mut Script, groups: Vec<Vec<usize>>) -> Teams {
        let new = Teams {
            name: s.name("comm"),
            groups,
            is_inter: self.is_inter,
        };
        let color = s.each(|rank| {
            if !new.has(rank) {
                "MPI_UNDEFINED".into()
            } else if new.is_inter {
                "0".into()
            } else {
                new.team(rank).to_string()
            }
        });
        let keeps_order = new
            .groups
            .iter()
            .all(|group| group.is_sorted_by_key(|&rank| self.me(rank)));
        let key = s.each(|rank| if keeps_order { 0 } else { new.me(rank) });
        say!(
            s,
            "{} = MPI_Comm_split({}, {color}, {key})",
            new.name,
            self.name
        );
        s.narrow(|rank| new.has(rank));
        new
    }

    /// At each rank, the one of `groups` that it is in, or else one from its own group.
    pub fn subgroup(&self, s: &mut Script, groups: &[Vec<usize>]) -> String {
        let mine = |rank: usize| {
            let near = || {
                groups
                    .iter()
                    .find(|group| self.team(group[0]) == self.team(rank))
            };
            groups
                .iter()
                .find(|group| group.contains(&rank))
                .or_else(near)
                .map_or(&[][..], Vec::as_slice)
        };
        let whole = s.bind("group", format_args!("MPI_Comm_group({})", self.name));
        let count = s.each(|rank| mine(rank).len());
        let members = s.each_as("members", |rank| {
            list(mine(rank).iter().map(|&member| self.me(member)))
        });
        s.bind(
            "group",
            format_args!("MPI_Group_incl({whole}, {count}, {members})"),
        )
    }

    pub fn create(&self, s: &mut Script, groups: Vec<Vec<usize>>) -> Teams {
        let group = self.subgroup(s, &groups);
        let name = s.bind(
            "comm",
            format_args!("MPI_Comm_create({}, {group})", self.name),
        );
        let new = Teams {
            name,
            groups,
            is_inter: self.is_inter,
        };
        s.narrow(|rank| new.has(rank));
        new
    }

    /// Joins two groups, with their first or their last members as leaders.
    fn join(self, s: &mut Script, last_leads: bool) -> Teams {
        let leader = |team: usize| {
            if last_leads {
                self.groups[team].len() - 1
            } else {
                0
            }
        };
        let local = s.each(|rank| leader(self.team(rank)));
        let remote = s.each(|rank| self.groups[1 - self.team(rank)][leader(1 - self.team(rank))]);
        let name = s.bind(
            "inter",
            format_args!(
                "MPI_Intercomm_create({}, {local}, MPI_COMM_WORLD, {remote}, 7)",
                self.name
            ),
        );
        Teams {
            name,
            is_inter: true,
            ..self
        }
    }

    fn merge(self, s: &mut Script) -> Teams {
        let low = s.roll([3], 2);
        let high = s.each(|rank| u8::from(self.team(rank) != low));
        let name = s.bind(
            "merged",
            format_args!("MPI_Intercomm_merge({}, {high})", self.name),
        );
        Teams {
            name,
            groups: vec![[&self.groups[low][..], &self.groups[1 - low]].concat()],
            is_inter: false,
        }
    }
}
