//! What memory, messages and files hold: bytes, the numbers that they stand for, and how much of
//! them the standard fixes.

pub mod bytes;
pub mod data;
pub mod number;
