//! Type maps and type signatures (5.1): which bytes a datatype names, and as what.

mod signature;
mod typemap;

pub(crate) use signature::{Signature, elements_in, endless};
pub(crate) use typemap::{Block, Datatype, Recipe, Slice, TooLarge, Unit};
