//! Chapter 7: groups and communicators.
//!
//! Left out: attributes, names, sessions, and splitting by any type but shared memory.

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
