//! The behaviors of `reference`, as the command line names them.

use clap::ValueEnum;
use mpiref_spec_model::live;
use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
pub(crate) enum Behavior {
    /// Return as early as allowed
    Weakest,
    /// Wait wherever allowed
    Strongest,
    /// Mix the two
    Random,
    /// Return early only where no rank could go on otherwise
    Patient,
}

impl Behavior {
    pub(crate) fn in_model(self) -> live::Behavior {
        match self {
            Behavior::Weakest => live::Behavior::Weakest,
            Behavior::Strongest => live::Behavior::Strongest,
            Behavior::Random => live::Behavior::Random,
            Behavior::Patient => live::Behavior::Patient,
        }
    }

    pub(crate) fn of(behavior: live::Behavior) -> Behavior {
        let mut all = Behavior::value_variants().iter();
        *all.find(|it| it.in_model() == behavior)
            .expect("each has a name")
    }
}

impl fmt::Display for Behavior {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.to_possible_value().expect("none is hidden").get_name())
    }
}
