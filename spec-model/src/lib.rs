//! An executable model of MPI's collective, topology and I/O semantics.
//!
//! ```
//! use mpiref_spec_model::{Scenario, Settings, analyze};
//!
//! let text = "ranks 2
//!     int x[1] = rank + 1
//!     a: MPI_Bcast(x, 1, MPI_INT, 0, MPI_COMM_WORLD)
//!     expect x == [1]
//!     expect a@1 must wait for a@0
//!     expect a@0 may wait for a@1";
//! let scenario = Scenario::parse("bcast", text)?;
//! assert!(analyze(&scenario, 2, &Settings::default())?.expectations_hold());
//! # Ok::<(), mpiref_spec_model::InputError>(())
//! ```

// A part of the `mpiref` command, with no promise of compatibility.
#![doc(hidden)]

// The groups are layers: none imports from one that stands below it here.

// What the standard names, and what a question is asked under.
mod settings;
mod standard;

// What a program is made of.
pub mod procedures;
pub mod program;
mod typemaps;
mod values;

// What all calls share.
mod machine;
mod sync;

// The chapters, which give calls their meaning.
mod caching;
mod collectives;
mod communicators;
mod datatypes;
mod environment;
mod errors;
mod external;
mod io;
mod p2p;
mod partitioned;
mod proposals;
mod topologies;

// Putting them to work.
mod analysis;
mod execution;
mod judge;
mod language;
pub mod live;

pub use analysis::{
    About, Analysis, Checked, Standing, Verdict, analyze, analyze_once, analyze_program, told_ranks,
};
pub use execution::NamedValue;
pub use io::FileRace;
pub use judge::{
    Endings, Excess, Expected, Judgement, Outcomes, Store, analyze_with_outcomes, excuses,
    expected, judge, judge_hold, outcomes,
};
pub use language::{InputError, Scenario};
pub use machine::{Mismatch, Place, Symptom, Violation};
pub use program::allowed::{Allowed, Outcome};
pub use program::observation;
pub use settings::{Settings, limits};
pub use standard::names::standard_has;
pub use standard::readings::{self, Reading};
pub use standard::rules::{self, Rule};
pub use standard::{abi, constants, edition, platform};
pub use sync::{Blocked, Deadlock, Hold, Places, Reason, Row, Step, Wait, Witness};
pub use values::bytes;
pub use values::data::{Contents, Data, Loose};
