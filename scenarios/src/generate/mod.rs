//! Generated programs.
//!
//! A [`Generator`] makes [`Recipe`]s from a seed, and a recipe prints as a scenario that is correct
//! by construction. [`shrink`] reduces one that fails to the features that matter, and gives the
//! [`Pattern`]s that later programs are steered around.

mod calls;
mod features;
mod id;
mod mix;
mod mutate;
mod operands;
mod pattern;
mod print;
mod recipe;
mod shrink;
mod strategy;
mod systematic;
mod tables;
mod tour;

pub use calls::Family;
pub use features::Feature;
pub use id::by_id;
pub use pattern::Pattern;
pub use recipe::{Generated, MAX_RANKS, Recipe};
pub use shrink::{Known, Shrunk, Trial, shrink};
pub use strategy::Generator;
pub use systematic::systematic;
