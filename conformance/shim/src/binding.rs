//! The ways in which a program can reach a library.

use std::fmt;
use std::str::FromStr;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Binding {
    /// The library's own `mpi.h`.
    #[default]
    C,
    /// C with the standard ABI (chapter 20).
    Abi,
    /// Fortran with `include 'mpif.h'` (19.1.4).
    MpifH,
    /// Fortran with `use mpi` (19.1.3).
    Mpi,
    /// Fortran with `use mpi_f08` (19.1.2).
    MpiF08,
}

impl Binding {
    pub const ALL: [Binding; 5] = [Self::C, Self::Abi, Self::MpifH, Self::Mpi, Self::MpiF08];

    /// As `--binding` and stored files spell it.
    pub fn name(self) -> &'static str {
        match self {
            Binding::C => "c",
            Binding::Abi => "abi",
            Binding::MpifH => "mpif.h",
            Binding::Mpi => "mpi",
            Binding::MpiF08 => "mpi_f08",
        }
    }

    pub fn is_fortran(self) -> bool {
        matches!(self, Binding::MpifH | Binding::Mpi | Binding::MpiF08)
    }

    /// Whether its interfaces may declare outputs `INTENT(OUT)`, which makes them undefined on entry.
    pub fn has_intents(self) -> bool {
        matches!(self, Binding::Mpi | Binding::MpiF08)
    }

    /// The compiler wrapper of its programs.
    pub fn wrapper(self) -> &'static str {
        match self {
            Binding::C => "mpicc",
            Binding::Abi => "mpicc_abi",
            Binding::MpifH | Binding::Mpi | Binding::MpiF08 => "mpifort",
        }
    }

    /// How the name of a program's source ends.
    pub fn ending(self) -> &'static str {
        if self.is_fortran() { "f90" } else { "c" }
    }
}

impl fmt::Display for Binding {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl FromStr for Binding {
    type Err = String;

    fn from_str(name: &str) -> Result<Binding, String> {
        let found = Binding::ALL.into_iter().find(|it| it.name() == name);
        found.ok_or_else(|| format!("`{name}` is no binding"))
    }
}
