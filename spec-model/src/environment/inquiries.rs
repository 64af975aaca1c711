//! Sections 9.1, 11.8.2, 15.2.7 and 20.2: what a process can ask about its library and its machine.

use crate::machine::args::*;
use crate::machine::{Flow, Machine, Object, Result};
use crate::program::allowed::Allowed;
use crate::standard::edition::Edition;
use crate::standard::platform::Basic;
use crate::standard::rules;

/// 9.1.1: the edition of the standard that the library follows.
pub(crate) fn get_version(m: &mut Machine, _: MPI_Get_version) -> Result<Flow> {
    m.cite(rules::VERSION);
    let Edition(major, minor) = m.settings.edition;
    // A library may have procedures of a later edition than it claims, and is then held to that one.
    let version = m.leaves_open(
        Allowed::OneOf((1..=Edition::LATEST.0.into()).collect()),
        Allowed::Int(major.into()),
    );
    let subversion = m.leaves_open(Allowed::OneOf(vec![0, 1, 2]), Allowed::Int(minor.into()));
    Ok(Flow::values([version, subversion]))
}

/// 9.1.1: a description of the library.
pub(crate) fn get_library_version(m: &mut Machine, _: MPI_Get_library_version) -> Result<Flow> {
    m.cite(rules::VERSION);
    Ok(Flow::values(m.open_string(concat!(
        "mpiref reference ",
        env!("CARGO_PKG_VERSION")
    ))))
}

/// 9.1.2.4: a name for the hardware that the process runs on. All ranks of a live run share a machine.
pub(crate) fn get_processor_name(m: &mut Machine, _: MPI_Get_processor_name) -> Result<Flow> {
    m.cite(rules::VERSION);
    Ok(Flow::values(m.open_string("localhost")))
}

/// 9.1.2.5: an info with the kinds of hardware that the library knows. A live run knows none.
pub(crate) fn get_hw_resource_info(m: &mut Machine, a: MPI_Get_hw_resource_info) -> Result<Flow> {
    m.cite(rules::VERSION);
    m.put_info(a.hw_info, m.open_info(&[]));
    Ok(Flow::done())
}

/// 11.8.2: a null handle, since no process has been spawned.
pub(crate) fn comm_get_parent(m: &mut Machine, a: MPI_Comm_get_parent) -> Result<Flow> {
    m.cite(rules::PARENT);
    m.put(a.parent, Object::Null);
    Ok(Flow::done())
}

/// 15.2.7: does nothing. It is there for a profiler to replace.
pub(crate) fn pcontrol(_: &mut Machine, _: MPI_Pcontrol) -> Result<Flow> {
    Ok(Flow::done())
}

/// 20.2: the version of the standard ABI, or -1 twice if the library has another ABI.
pub(crate) fn abi_get_version(m: &mut Machine, _: MPI_Abi_get_version) -> Result<Flow> {
    m.cite(rules::VERSION);
    let options = [Allowed::Int(1), Allowed::Int(-1)];
    let is_standard = m.is_live() || m.pick(&options)? == 0;
    let version = if is_standard { [1, 0] } else { [-1, -1] };
    Ok(Flow::values(version.map(Allowed::Int)))
}

/// 20.2: an info that may give the sizes of the ABI's integer types.
pub(crate) fn abi_get_info(m: &mut Machine, a: MPI_Abi_get_info) -> Result<Flow> {
    m.cite(rules::VERSION);
    let sizes = [
        ("mpi_aint_size", Basic::Aint),
        ("mpi_count_size", Basic::Count),
        ("mpi_offset_size", Basic::Offset),
    ];
    let ours = sizes.map(|(key, basic)| (key.into(), m.platform().size(basic).to_string()));
    m.put_info(a.info, m.open_info(&ours));
    Ok(Flow::done())
}
