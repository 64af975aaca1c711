//! Programs from typed buffers, for using the model as the oracle in a binding's tests.
//!
//! A [`View`] carries its own element type, length and stride, and yields its MPI datatype.
//!
//! ```
//! use mpiref::typed::Program;
//!
//! // Each of 2 ranks holds a 2 × 3 matrix. Rank 0 gathers everybody's middle column.
//! let mut program = Program::new(2);
//! let matrix = program.buffer(|rank| [0, 1, 2, 3, 4, 5].map(|x| 10 * rank as i32 + x));
//! let all = program.buffer(|_| [-1; 4]);
//! let gather = program.gather(matrix.slice(1..6).step_by(3), all, 0);
//!
//! let answer = program.ask()?;
//! assert_eq!(answer.values(all, 0), Some(vec![1, 4, 11, 14]));
//! assert!(answer.allows(all, 1, &[-1; 4]));
//! assert!(answer.must_wait((gather, 0), (gather, 1)));
//! assert!(program.to_string().contains("MPI_Type_vector(2, 1, 3, MPI_INT32_T)"));
//! # Ok::<(), mpiref::typed::Error>(())
//! ```

mod answer;
mod element;
mod program;
mod view;

pub use answer::{Answer, Error, Run};
pub use element::{Datatype, Element};
pub use program::{Call, Op, Program};
pub use view::View;
