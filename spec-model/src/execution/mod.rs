//! Putting the machine to work: with the meanings of all chapters, on a program, and once for each
//! way in which a library can choose.

mod exploration;
mod forecasting;
mod meanings;
mod narration;
mod observed;
mod paths;
mod replay;

pub(crate) use exploration::{Explored, Explorer};
pub(crate) use forecasting::Forecaster;
pub(crate) use meanings::SEMANTICS;
pub use narration::NamedValue;
pub(crate) use narration::{Narrator, Whole, Written};
pub(crate) use observed::Evidence;
pub(crate) use replay::{Replay, Watcher};
