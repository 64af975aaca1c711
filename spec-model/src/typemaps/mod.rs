//! Type maps and type signatures (5.1): which bytes a datatype names, and as what.

mod signature;
mod typemap;

pub(crate) use signature::{Signature, bytes_of, elements_in, endless};
pub(crate) use typemap::{Block, Datatype, Origin, Recipe, Slice, TooLarge, Unit};
