//! Editions of the standard.

use serde::{Deserialize, Serialize};
use std::fmt;
use std::str::FromStr;

/// An edition, as `MPI_Get_version` gives it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Edition(pub u8, pub u8);

impl Edition {
    /// The edition whose section numbers are cited everywhere.
    pub const LATEST: Edition = Edition(5, 0);
    /// The editions that can be asked about.
    pub const KNOWN: [Edition; 6] = [
        Edition(2, 2),
        Edition(3, 0),
        Edition(3, 1),
        Edition(4, 0),
        Edition(4, 1),
        Edition(5, 0),
    ];
}

impl fmt::Display for Edition {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}.{}", self.0, self.1)
    }
}

impl FromStr for Edition {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let names = Edition::KNOWN.map(|edition| edition.to_string());
        match names.iter().position(|name| name == text) {
            Some(index) => Ok(Edition::KNOWN[index]),
            None => Err(format!("no such edition; choose from {}", names.join(", "))),
        }
    }
}
