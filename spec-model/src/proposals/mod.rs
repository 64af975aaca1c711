//! Procedures that are not in the standard. `docs/proposals.md` gives the reasons for their rules.

pub(crate) mod neighbor_reduce;
pub(crate) mod partitioned_collectives;
