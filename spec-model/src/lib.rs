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

mod allowed;
mod analysis;
pub mod bytes;
mod collectives;
mod communicators;
pub mod constants;
mod data;
mod datatypes;
pub mod edition;
mod elements;
mod exploration;
mod io;
mod judge;
mod language;
pub mod limits;
mod machine;
mod mpi_names;
mod number;
pub mod observation;
mod p2p;
mod partitioned;
pub mod platform;
pub mod procedures;
pub mod program;
mod proposals;
pub mod readings;
mod requests;
pub mod rules;
mod settings;
mod sync;
mod topologies;

pub use allowed::{Allowed, Outcome};
pub use analysis::{Analysis, Checked, Standing, Verdict, analyze};
pub use data::{Data, Loose};
pub use io::{Contents, FileRace};
pub use judge::{
    Expected, Judgement, Mismatch, NamedValue, Outcomes, Symptom, excuses, expected, judge,
    judge_hold, outcomes,
};
pub use language::{InputError, Scenario};
pub use machine::{Place, Violation};
pub use mpi_names::standard_has;
pub use readings::Reading;
pub use rules::Rule;
pub use settings::Settings;
pub use sync::{Blocked, Deadlock, Hold, Reason, Step, Wait, Witness};
