//! The arguments of a collective that two processes have to agree on.

use super::{Plan, Reduction, Shares};
use crate::machine::{Machine, Op, Region, Result};
use crate::program::CallRef;
use crate::standard::constants::{self, PROC_NULL, ROOT};
use crate::standard::rules;
use std::rc::Rc;

/// The plans of two processes in one operation.
pub(super) struct Pair<'a, 'm> {
    pub m: &'a Machine<'m>,
    pub mine: &'a Plan,
    pub theirs: &'a Plan,
    /// Mine, then theirs.
    pub calls: [CallRef; 2],
}

impl Pair<'_, '_> {
    pub fn check(&self) -> Result<()> {
        self.root()?;
        self.in_place()?;
        self.one_signature()?;
        if let (Some(mine), Some(theirs)) = (&self.mine.reduction, &self.theirs.reduction) {
            self.operation(mine.op, theirs.op)?;
            self.vectors(mine, theirs)?;
        }
        Ok(())
    }

    fn is_one_group(&self) -> bool {
        self.m.comms.side(self.mine.comm) == self.m.comms.side(self.theirs.comm)
    }

    fn their_rank(&self) -> u32 {
        self.calls[1].rank
    }

    /// All name the same root. On an inter-communicator its own group does so with `MPI_ROOT` and
    /// `MPI_PROC_NULL` (6.2.3).
    fn root(&self) -> Result<()> {
        let (Some(mine), Some(theirs)) = (self.mine.root, self.theirs.root) else {
            return Ok(());
        };
        let own_rank = self.m.comms.rank(self.mine.comm) as i64;
        let holds = match (mine, theirs) {
            (ROOT, ROOT) => false,
            (ROOT | PROC_NULL, ROOT | PROC_NULL) => self.is_one_group(),
            (ROOT, named) => !self.is_one_group() && named == own_rank,
            (PROC_NULL, named) => !self.is_one_group() && named != own_rank,
            (_, ROOT | PROC_NULL) => !self.is_one_group(),
            _ => self.is_one_group() && mine == theirs,
        };
        let rule = if self.m.comms.is_inter(self.mine.comm) {
            rules::INTER_ROOT
        } else {
            rules::COLLECTIVE_ROOT
        };
        self.m.require_at(holds, &self.calls, rule, || {
            format!(
                "root is {} here, but {} at rank {}",
                constants::spell(mine),
                constants::spell(theirs),
                self.their_rank()
            )
        })
    }

    fn in_place(&self) -> Result<()> {
        let holds = !self.mine.in_place_together || self.mine.in_place == self.theirs.in_place;
        self.m
            .require_at(holds, &self.calls, rules::IN_PLACE_ALL, || {
                let [mut with, mut without] = self.calls;
                if !self.mine.in_place {
                    std::mem::swap(&mut with, &mut without);
                }
                format!(
                    "rank {} passes MPI_IN_PLACE, and rank {} does not",
                    with.rank, without.rank
                )
            })
    }

    /// In the plain neighborhood collectives, what anyone sends fits what anyone receives (8.6.1).
    fn one_signature(&self) -> Result<()> {
        let (Some([i_send, i_receive]), Some([they_send, they_receive])) =
            (self.mine.uniform.as_deref(), self.theirs.uniform.as_deref())
        else {
            return Ok(());
        };
        let fits = |sent: &Region, received: &Region, calls: [CallRef; 2]| {
            let sent = sent.signature();
            let received = received.signature();
            self.m.require_at(
                sent.matches(received),
                &calls,
                rules::NEIGHBOR_SIGNATURE,
                || {
                    format!(
                        "rank {} sends {sent}, and rank {} receives {received}",
                        calls[0].rank, calls[1].rank
                    )
                },
            )
        };
        let [mine, theirs] = self.calls;
        fits(i_send, they_receive, [mine, theirs])?;
        fits(they_send, i_receive, [theirs, mine])
    }

    /// A predefined operation is the same everywhere, while users' operations may differ (6.9.1).
    fn operation(&self, mine: Op, theirs: Op) -> Result<()> {
        let both_user = matches!((mine, theirs), (Op::User { .. }, Op::User { .. }));
        self.m.require_at(
            mine == theirs || both_user,
            &self.calls,
            rules::REDUCE_SAME_OP,
            || {
                format!(
                    "the operation is {} here, but {} at rank {}",
                    mine.name(),
                    theirs.name(),
                    self.their_rank()
                )
            },
        )
    }

    /// A group agrees on the counts and the datatype, and two groups on the type signature
    /// (6.9.1, 6.9.6, 6.10).
    fn vectors(&self, mine: &Reduction, theirs: &Reduction) -> Result<()> {
        let (Some(vector), Some(their_vector)) = (&mine.vector, &theirs.vector) else {
            return Ok(());
        };
        let Pair { m, calls, .. } = self;
        let there = self.their_rank();
        if self.is_one_group() {
            m.require_at(
                mine.counts == theirs.counts,
                calls,
                rules::REDUCE_SAME,
                || {
                    let [mine, theirs] = [mine, theirs]
                        .map(|it| it.counts.as_ref().map_or(Vec::new(), Shares::counts));
                    format!("the counts are {mine:?} here, but {theirs:?} at rank {there}")
                },
            )?;
        } else if mine.counts.is_some() {
            m.require_at(
                vector.count == their_vector.count,
                calls,
                rules::REDUCE_SCATTER_INTER,
                || {
                    format!(
                        "the counts of this group add up to {}, those of rank {there}'s to {}",
                        vector.count, their_vector.count
                    )
                },
            )?;
        }
        // Each real process has addresses of its own, so the same calls give it other displacements.
        let is_at_bottom = |plan: &Plan| plan.sends.iter().any(|region| region.pointer == 0);
        let are_absolute = m.is_live() && is_at_bottom(self.mine) && is_at_bottom(self.theirs);
        let same_type = Rc::ptr_eq(&vector.datatype, &their_vector.datatype)
            || are_absolute && vector.signature().matches(their_vector.signature())
            || vector.datatype.layout(m.platform()) == their_vector.datatype.layout(m.platform());
        // A predefined operation takes one datatype everywhere.
        let types_fit = same_type || matches!(mine.op, Op::User { .. });
        let has_bystander = [self.mine.root, self.theirs.root].contains(&Some(PROC_NULL));
        let holds = if has_bystander {
            types_fit
        } else if self.is_one_group() {
            same_type && vector.count == their_vector.count
        } else {
            types_fit && vector.signature().matches(their_vector.signature())
        };
        m.require_at(holds, calls, rules::REDUCE_SAME, || {
            let layouts = if same_type {
                ""
            } else {
                ", and the datatypes differ"
            };
            format!(
                "this rank reduces {}, rank {there} reduces {}{layouts}",
                vector.signature(),
                their_vector.signature()
            )
        })
    }
}
