//! The tools that stand beside a library's `mpicc`.

use super::Installation;
use anyhow::{Result, bail};
use mpiref_shim::Binding;
use std::path::PathBuf;

/// The older name of `mpifort`, which some libraries have alone.
const MPIF90: &str = "mpif90";

impl Installation {
    /// What follows the tool's own name in that of the wrapper: `.mpich` for `mpicc.mpich`.
    pub(super) fn suffix(&self) -> &str {
        let name = self.mpicc.file_name().and_then(|name| name.to_str());
        let name = name.unwrap_or_default();
        let mut tools = [Binding::Abi, Binding::C].into_iter();
        tools
            .find_map(|it| name.strip_prefix(it.wrapper()))
            .unwrap_or_default()
    }

    /// The binding of the wrapper that it was named by.
    pub(crate) fn own_binding(&self) -> Binding {
        let name = self.mpicc.file_name().unwrap_or_default().to_string_lossy();
        if name.starts_with(Binding::Abi.wrapper()) {
            Binding::Abi
        } else {
            Binding::C
        }
    }

    /// The compiler wrapper of a binding.
    pub(crate) fn wrapper(&self, binding: Binding) -> Result<PathBuf> {
        // `reference` has the standard ABI, and no other.
        if binding == self.own_binding() || binding == Binding::Abi && self.is_reference() {
            return Ok(self.mpicc.clone());
        }
        let beside = |tool| {
            self.mpicc
                .with_file_name(format!("{tool}{}", self.suffix()))
        };
        let tools = [binding.wrapper()].into_iter();
        let tools = tools.chain(binding.is_fortran().then_some(MPIF90));
        if let Some(found) = tools.map(beside).find(|file| file.is_file()) {
            return Ok(found);
        }
        let lacks = match binding {
            Binding::C => "it has no wrapper for its own mpi.h",
            Binding::Abi => "it lacks the standard ABI, which MPICH has from 5.0 on",
            _ if self.is_reference() => bail!("it has no Fortran bindings"),
            _ => "it was built without Fortran",
        };
        bail!(
            "{lacks}: there is no {}",
            beside(binding.wrapper()).display()
        )
    }
}
