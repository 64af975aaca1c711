//! Chapter 5: making, asking about and packing datatypes; and those of section 19.1.9.

mod arrays;
mod constructors;
mod decoding;
mod fortran;
mod packing;
mod queries;

pub(crate) use arrays::*;
pub(crate) use constructors::*;
pub(crate) use decoding::*;
pub(crate) use fortran::*;
pub(crate) use packing::*;
pub(crate) use queries::*;
