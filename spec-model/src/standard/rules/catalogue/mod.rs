//! The rules, in the order of the standard's chapters: id, section, first edition, the rule, and
//! after `without` what follows if it is dropped. Each rule that can make a program erroneous has
//! that. What else such a rule says of a call stays.

mod collectives;
mod communicators;
mod datatypes;
mod environment;
mod external;
mod io;
mod p2p;
mod proposals;
mod terms;
mod topologies;

use super::Rule;
use crate::standard::edition::Edition;

macro_rules! rules {
    (@dropped) => { None };
    (@dropped undefined) => { Some(super::UNDEFINED) };
    (@dropped $text:literal) => { Some($text) };
    ($($name:ident $id:literal $section:literal ($major:literal, $minor:literal) $text:literal $(without $dropped:tt)?;)*) => {
        #[allow(non_camel_case_types, clippy::upper_case_acronyms)]
        enum Index { $($name),* }
        $(pub const $name: &Rule = &Rule {
            index: Index::$name as u16,
            id: $id,
            section: $section,
            since: Edition($major, $minor),
            text: $text,
            if_dropped: rules!(@dropped $($dropped)?),
        };)*
        pub(super) const ALL: &[&Rule] = &[$($name),*];
    };
}

crate::standard::parts::join! { rules (
    [terms::terms]
    [p2p::p2p]
    [datatypes::datatypes]
    [collectives::collectives]
    [communicators::communicators]
    [topologies::topologies]
    [environment::environment]
    [external::external]
    [io::io]
    [proposals::proposals]
) }
