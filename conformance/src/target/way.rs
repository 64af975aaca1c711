//! How programs reach a library: through which binding, and from how many threads.

use super::{Case, Options, Target};
use crate::library::Installation;
use anyhow::{Result, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use mpiref_shim::Binding;
use mpiref_shim::fortran::Sections;

const MOST_THREADS: i64 = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, clap::Args)]
#[group(id = "way-options")]
#[command(next_help_heading = "Libraries")]
pub(crate) struct Way {
    /// Call the library from C, through the standard ABI, or from Fortran
    #[arg(long, value_name = "BINDING", default_value_t, value_parser = binding())]
    pub binding: Binding,
    /// Run this many programs at once in each rank, under MPI_THREAD_MULTIPLE
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..=MOST_THREADS))]
    pub threads: u32,
}

pub(crate) fn binding() -> impl TypedValueParser<Value = Binding> {
    PossibleValuesParser::new(Binding::ALL.map(Binding::name))
        .try_map(|name| name.parse::<Binding>())
}

impl Default for Way {
    fn default() -> Way {
        Way {
            binding: Binding::C,
            threads: 1,
        }
    }
}

impl Way {
    /// What it comes to for a library. One that is named by its `mpicc_abi` has that binding.
    pub(super) fn on(mut self, library: &Installation) -> Result<Way> {
        ensure!(
            self.threads == 1 || !library.is_reference(),
            "--threads needs MPI_THREAD_MULTIPLE, and `reference` provides only MPI_THREAD_SERIALIZED"
        );
        if self.binding == Binding::C {
            self.binding = library.own_binding();
        }
        Ok(self)
    }

    /// Puts it into what a run file says of a library.
    pub(super) fn describe(self, settings: &mut mpiref_reports::Settings) {
        settings.binding = (self.binding != Binding::C).then(|| self.binding.to_string());
        settings.threads = (self.threads > 1).then_some(self.threads);
    }
}

impl Options {
    pub(crate) fn open_in(&self, way: Way) -> Result<Vec<Target>> {
        Options {
            way,
            ..self.clone()
        }
        .open()
    }
}

impl Target {
    pub(crate) fn way(&self) -> Way {
        self.setup.way
    }

    /// The same library with the same settings, reached in another way.
    pub(crate) fn reached(&self, way: Way) -> Result<Target> {
        let mut target = self.twin();
        target.setup = self.setup.variant(way)?;
        target.rest();
        way.describe(&mut target.library.settings);
        Ok(target)
    }

    /// A case as it runs here: in Fortran, with Fortran's datatypes.
    pub(super) fn fitted(&self, case: &Case) -> Case {
        if !self.way().binding.is_fortran() {
            return case.clone();
        }
        case.with_fortran_types(&self.settings(), &self.setup.description.lacking)
    }

    /// The same case with array sections for its buffers, if this binding gets such a try of it.
    pub(super) fn in_sections(&self, case: &Case) -> Option<Case> {
        let description = &self.setup.description;
        let has_one = |rank| {
            let sections = Sections::of(rank, &description.platform, description.has_subarrays);
            !sections.buffers.is_empty()
        };
        let is_due = self.way().binding == Binding::MpiF08 && case.is_correct() && !case.is_heavy();
        let variant = case.in_sections().filter(|_| is_due)?;
        case.program().ranks.iter().any(has_one).then_some(variant)
    }
}
