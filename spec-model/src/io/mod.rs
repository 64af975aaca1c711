//! Chapter 14: I/O.
//!
//! An access takes effect when it starts. Whether that was allowed shows only once the event
//! graph is complete, so [`consistency`] looks back over each execution, and what it learns
//! ([`Hindsight`]) makes the next pass leave data open or try several orders.
//!
//! Left out: error handlers, and what reserved hints ask for.

mod access;
mod calls;
mod clusters;
mod collective;
mod consistency;
mod contents;
mod conversions;
mod disk;
mod effects;
mod files;
mod filetypes;
mod hearsay;
mod names;
mod opening;
mod pointers;
mod pools;
mod representation;
mod state;
mod tiling;
mod view;

pub(crate) use access::end_split;
pub(crate) use calls::*;
pub use consistency::FileRace;
pub(crate) use consistency::{Hindsight, review};
pub(crate) use files::*;
pub(crate) use names::check_name;
pub(crate) use opening::*;
pub(crate) use pointers::*;
pub(crate) use representation::{convert_external32, register_datarep};
pub(crate) use state::Files;
pub(crate) use view::*;
