//! Joins the rows of the table to their meanings, and lists the chapters that keep state.

use crate::machine::{Flow, Machine, Result, Semantics, args};
use crate::procedures::{Form, with_rows};
use crate::program::Call;
use crate::{
    caching, collectives, communicators, datatypes, environment, errors, external, io, p2p,
    partitioned, proposals, topologies,
};

pub(crate) static SEMANTICS: Semantics = Semantics {
    meaning,
    chapters: &[
        &io::Files,
        &p2p::Messages,
        &partitioned::Partitioned,
        &communicators::Leaders,
        &topologies::Maps,
        &caching::Caching,
        &errors::Codes,
        &environment::Allocations,
        &environment::World,
    ],
};

macro_rules! meanings {
    ($($name:ident $section:literal $since:tt $forms:expr, $facts:expr, $meaning:path, $params:tt;)*) => {
        /// For each row: reads the arguments of a call, and applies the meaning to them.
        const MEANINGS: &[fn(&mut Machine, &Call) -> Result<Flow>] = &[$(|m, call| $meaning(m, args::$name::of(call)?)),*];
    };
}

with_rows!(meanings);

/// All forms of a row share its meaning, except for the second half of a split collective.
fn meaning(m: &mut Machine, call: &Call) -> Result<Flow> {
    environment::require_available(m)?;
    let procedure = call.procedure();
    if procedure.form == Form::End {
        return io::end_split(m, call);
    }
    MEANINGS[procedure.row](m, call)
}
