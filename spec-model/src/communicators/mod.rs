//! Chapter 7: groups and communicators.
//!
//! Attributes and names are in [`crate::caching`]. Left out: sessions.

mod constructors;
mod groups;
mod hints;
mod intercomm;
mod queries;
mod split;

pub(crate) use constructors::*;
pub(crate) use groups::*;
pub(crate) use hints::{comm_get_info, comm_set_info};
pub(crate) use intercomm::*;
pub(crate) use queries::*;
pub(crate) use split::*;
