//! The C that a reproducer brings along. A statement names a helper where it uses it, and only
//! the helpers that are named get defined.

mod checks;
mod files;
mod holds;
mod memory;
mod objects;

pub(crate) use checks::*;
pub(crate) use files::*;
pub(crate) use holds::*;
pub(crate) use memory::*;
pub(crate) use objects::*;

use crate::syntax::{Helper, Statement, Token, tokens};
use mpiref_shim::c as shim;

// The worker runs the same C as these.
pub(crate) static STILL_WORKS: Helper = Helper::new("still_works", &[], shim::CLOSING);
pub(crate) static NOTE_LAYOUT: Helper = Helper::new("note_layout", &[], shim::LAYOUTS);
pub(crate) static OPERATIONS: Helper =
    Helper::new("reduce_with", &[&NOTE_LAYOUT], shim::OPERATIONS);
pub(crate) static REPRESENTATIONS: Helper =
    Helper::new("convert_wide", &[&NOTE_LAYOUT], shim::REPRESENTATIONS);

/// Helpers, each after those that it needs.
#[derive(Default)]
pub(crate) struct Needed(pub Vec<&'static Helper>);

impl Needed {
    pub(crate) fn add(&mut self, helper: &'static Helper) {
        if self.0.contains(&helper) {
            return;
        }
        for other in helper.needs {
            self.add(other);
        }
        self.0.push(helper);
    }

    pub(crate) fn add_those_of(&mut self, code: &[Statement]) {
        for token in tokens(code) {
            if let Token::Helper(helper) = token {
                self.add(helper);
            }
        }
    }
}
