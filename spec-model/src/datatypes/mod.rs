//! Chapter 5: the datatype constructors and queries.
//!
//! Left out: decoding a datatype, packing, and the Fortran and C++ types.

mod arrays;
mod constructors;
mod queries;

pub(crate) use arrays::*;
pub(crate) use constructors::*;
pub(crate) use queries::*;
