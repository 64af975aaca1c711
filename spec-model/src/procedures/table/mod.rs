//! The table of procedures.
//!
//! A row has the name, the section, the first edition, the [forms](super::forms::Forms) that derive
//! from it, its [facts](super::Fact), its meaning, and its parameters as the standard lists them.
//! A parameter has a [word](super::params::Word) for its type. `[]` makes it an array, and for an
//! output the parameter that gives its length stands inside.
//!
//! Three things are made of each row: its [`Procedure`](super::Procedure)s, the struct of typed
//! arguments in `machine::args`, and the call of its meaning in `execution::meanings`.

pub(crate) mod collectives;
pub(crate) mod communicators;
pub(crate) mod datatypes;
pub(crate) mod environment;
pub(crate) mod external;
pub(crate) mod io;
pub(crate) mod p2p;
pub(crate) mod proposals;
pub(crate) mod topologies;

/// Hands all rows to another macro.
macro_rules! with_rows {
    ($then:ident) => {
        crate::standard::parts::join! { $then (
            [crate::procedures::table::p2p::p2p]
            [crate::procedures::table::datatypes::datatypes]
            [crate::procedures::table::collectives::collectives]
            [crate::procedures::table::communicators::communicators]
            [crate::procedures::table::topologies::topologies]
            [crate::procedures::table::environment::environment]
            [crate::procedures::table::external::external]
            [crate::procedures::table::io::io]
            [crate::procedures::table::proposals::proposals]
        ) }
    };
}

pub(crate) use with_rows;
