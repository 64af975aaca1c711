//! What the standard names and says: its editions, constants, basic types, rules and readings.

pub mod abi;
mod callbacks;
pub mod constants;
pub mod edition;
pub mod names;
pub(crate) mod parts;
pub mod platform;
pub mod readings;
pub mod rules;
