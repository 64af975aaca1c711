//! Procedures that are not in the standard. `docs/proposals.md` gives the reasons for their rules.

mod neighbor_reduce;
mod partitioned_collectives;

pub(crate) use neighbor_reduce::*;
pub(crate) use partitioned_collectives::*;
