//! The procedures that the model knows. Argument checking, the C shim, the C printer and the
//! coverage list all derive from the rows of [`table`].

mod facts;
mod forms;
mod fortran;
mod params;
pub(crate) mod table;

pub use facts::{Access, Fact, Lasting, Pattern, Positioning, Until, Way};
pub use fortran::FortranType;
pub(crate) use params::Word;
pub use params::{Direction, Names, Param, Type};
pub(crate) use table::with_rows;

use crate::standard::edition::Edition;
use foldhash::HashMap;
use serde::{Deserialize, Serialize};
use std::sync::LazyLock;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct ProcedureId(pub u16);

#[derive(Debug)]
pub struct Procedure {
    pub id: ProcedureId,
    pub name: String,
    /// The name of the row that this one derives from, such as `MPI_Bcast` for `MPI_Ibcast_c`.
    pub base: &'static str,
    pub form: Form,
    /// A large-count (`_c`) form.
    pub large: bool,
    pub params: Vec<Param>,
    pub since: Edition,
    pub section: &'static str,
    chapter: u32,
    facts: &'static [Fact],
    /// The place of its row in the table.
    pub(crate) row: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    Blocking,
    Nonblocking,
    Persistent,
    /// The first call of a split collective (14.4.5).
    Begin,
    End,
}

impl ProcedureId {
    pub fn get(self) -> &'static Procedure {
        &Procedure::all()[usize::from(self.0)]
    }
}

impl Procedure {
    pub fn all() -> &'static [Procedure] {
        static ALL: LazyLock<Vec<Procedure>> = LazyLock::new(forms::derive_all);
        &ALL
    }

    /// Finds a procedure by name, in any letter case.
    pub fn named(name: &str) -> Option<&'static Procedure> {
        static BY_NAME: LazyLock<HashMap<String, &Procedure>> = LazyLock::new(|| {
            Procedure::all()
                .iter()
                .flat_map(|p| [(p.name.clone(), p), (p.name.to_ascii_uppercase(), p)])
                .collect()
        });
        let in_capitals = || BY_NAME.get(&name.to_ascii_uppercase());
        BY_NAME.get(name).or_else(in_capitals).copied()
    }

    /// Not in the standard, so never counted for or against a library.
    pub fn is_proposal(&self) -> bool {
        self.is(Fact::Proposal)
    }

    pub fn chapter(&self) -> u32 {
        self.chapter
    }

    #[inline]
    pub fn position(&self, param: &str) -> Option<usize> {
        self.params.iter().position(|p| p.name == param)
    }

    /// For a test procedure, the output that is polled until it is nonzero.
    pub fn polled(&self) -> Option<usize> {
        self.facts.iter().find_map(|fact| match fact {
            Fact::Polls(output) => self.position(output),
            _ => None,
        })
    }

    /// Whether the parameter at a position says no more than that a poll has found something.
    pub(crate) fn is_success_flag(&self, position: usize) -> bool {
        self.polled() == Some(position) && self.params[position].names == Names::Flag
    }

    pub fn is(&self, fact: Fact) -> bool {
        self.facts.contains(&fact)
    }

    /// Why a scenario cannot call it, if none can.
    pub fn live_only(&self) -> Option<&'static str> {
        self.facts.iter().find_map(|fact| match fact {
            Fact::LiveOnly(reason) => Some(*reason),
            _ => None,
        })
    }

    pub fn lasting(&self) -> Option<Lasting> {
        self.facts.iter().find_map(|fact| match fact {
            Fact::Leaves(lasting) => Some(*lasting),
            _ => None,
        })
    }

    pub fn is_io(&self) -> bool {
        self.chapter == 14
    }

    /// How it reads or writes a file, if it does.
    pub fn access(&self) -> Option<Access> {
        self.facts.iter().find_map(|fact| match fact {
            Fact::Accesses(access) => Some(*access),
            _ => None,
        })
    }

    /// How many of its requests it completes, if it does.
    pub fn completes(&self) -> Option<Until> {
        self.facts.iter().find_map(|fact| match fact {
            Fact::Completes(until) => Some(*until),
            _ => None,
        })
    }

    pub fn pattern(&self) -> Option<Pattern> {
        self.facts.iter().find_map(|fact| match fact {
            Fact::Follows(pattern) => Some(*pattern),
            _ => None,
        })
    }

    /// How a scenario writes the call.
    pub fn signature(&self) -> String {
        let names = |keep: fn(&Param) -> bool| {
            self.params
                .iter()
                .filter(|p| keep(p))
                .map(|p| p.name)
                .collect::<Vec<_>>()
                .join(", ")
        };
        let results = names(Param::is_result);
        let equals = if results.is_empty() { "" } else { " = " };
        format!("{results}{equals}{}({})", self.name, names(Param::is_input))
    }
}
