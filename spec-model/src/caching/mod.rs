//! Sections 7.7 and 7.8: the attributes and the names of communicators and datatypes.
//!
//! Left out: those of windows.

mod attributes;
mod callbacks;
mod keys;
mod lingering;
mod names;
mod predefined;
mod state;

pub(crate) use attributes::*;
pub(crate) use keys::*;
pub(crate) use lingering::delete_of_type;
pub(crate) use names::*;
pub(crate) use state::Caching;
