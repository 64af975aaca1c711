//! Sections 9.3 to 9.5 and 14.7: error handlers, classes, codes and strings.
//!
//! Left out: the handlers of windows and sessions.

mod classes;
mod codes;
mod handlers;

pub(crate) use classes::class_of;
pub(crate) use codes::*;
pub(crate) use handlers::*;
