//! The buffers of a program that may be array sections with a stride. A library has to treat such
//! a section as a contiguous buffer of its elements (19.1.12).

use mpiref_spec_model::platform::Platform;
use mpiref_spec_model::procedures::{Form, Param, Type};
use mpiref_spec_model::program::{Arg, Buffer, Call, Displacement, RankProgram};

/// A section takes one element of so many.
pub const STRIDE: usize = 2;

/// The bytes that an element of a section may have: those of Fortran's common types.
pub(super) const WIDTHS: [u64; 2] = [4, 8];

/// Those of one rank.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sections {
    /// The bytes of an element, in all of them.
    pub width: usize,
    pub buffers: Vec<u32>,
}

/// The size of the one type that a buffer is an array of, if a section can be made of that.
fn width(buffer: &Buffer, platform: &Platform) -> Option<u64> {
    let basic = buffer.element.runs.first()?.basic;
    let size = platform.size(basic);
    let fits = |bytes: i64| bytes % size as i64 == 0;
    let is_array = (buffer.element.runs.iter()).all(|run| run.basic == basic && fits(run.offset))
        && fits(buffer.element.extent)
        && fits(buffer.initial.len() as i64);
    let is_plain = buffer.first_byte == 0 && basic.component().is_none();
    (is_array && is_plain && WIDTHS.contains(&size) && buffer.initial.len() > size).then_some(size)
}

/// Each buffer that a call names, and whether it could be a section there.
fn uses(call: &Call, are_supported: bool) -> Vec<(u32, bool)> {
    let procedure = call.procedure();
    // Without support the compiler passes a copy, which is gone when the call returns.
    let takes_section = (are_supported
        || procedure.form == Form::Blocking && !is_partitioned(call))
        && !procedure.params.iter().any(Param::holds_address);
    let mut uses: Vec<_> = (call.array_homes.iter().map(|it| (it.buffer, false))).collect();
    for (param, arg) in procedure.params.iter().zip(&call.args) {
        match arg {
            Arg::Address(address) => {
                let is_whole = param.ty == Type::Buffer && address.offset == 0;
                let is_repeated = uses.iter().any(|it| it.0 == address.buffer);
                uses.push((address.buffer, takes_section && is_whole && !is_repeated));
            }
            Arg::Displacements(all) => uses.extend(all.iter().filter_map(|it| match it {
                Displacement::Absolute(address) => Some((address.buffer, false)),
                Displacement::Bytes(_) => None,
            })),
            _ => {}
        }
    }
    uses
}

/// A partitioned call has only one form, and keeps its buffer as a persistent one does.
fn is_partitioned(call: &Call) -> bool {
    call.procedure().position("partitions").is_some()
}

impl Sections {
    /// `are_supported` is the library's `MPI_SUBARRAYS_SUPPORTED`.
    pub fn of(program: &RankProgram, platform: &Platform, are_supported: bool) -> Sections {
        let mut fitness: Vec<Option<bool>> = vec![None; program.buffers.len()];
        for (buffer, fits) in (program.calls.iter()).flat_map(|call| uses(call, are_supported)) {
            if let Some(so_far) = fitness.get_mut(buffer as usize) {
                *so_far = Some(fits && so_far.unwrap_or(true));
            }
        }
        let mut sections = Sections::default();
        for ((index, buffer), fits) in (0..).zip(&program.buffers).zip(fitness) {
            if let Some(width) = width(buffer, platform).filter(|_| fits == Some(true))
                && (sections.buffers.is_empty() || sections.width == width as usize)
            {
                sections.width = width as usize;
                sections.buffers.push(index);
            }
        }
        sections
    }

    pub fn has(&self, buffer: u32) -> bool {
        self.buffers.contains(&buffer)
    }
}
