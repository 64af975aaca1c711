//! Section 9.2: memory that the library allocates. A scenario can only hand it back.

use crate::machine::args::*;
use crate::machine::{Chapter, Flow, Machine, Result};
use crate::standard::rules;
use foldhash::HashMap;
use std::any::Any;

/// The chapter.
pub(crate) struct Allocations;

impl Chapter for Allocations {
    fn state(&self) -> Box<dyn Any> {
        Box::new(Blocks::default())
    }
}

/// Where each block really starts, by its rank and the address that the program got.
#[derive(Default)]
struct Blocks(HashMap<(usize, i64), i64>);

/// The alignment that some hints ask for. One that is no power of two is ignored.
fn alignment(hints: Hints) -> u64 {
    let hint = hints
        .iter()
        .rfind(|(key, _)| key == "mpi_minimum_memory_alignment");
    let bytes = hint.and_then(|(_, value)| value.trim().parse::<u64>().ok());
    bytes.filter(|bytes| bytes.is_power_of_two()).unwrap_or(1)
}

/// 9.2: the address of `size` bytes, or an error if there is no room.
pub(crate) fn alloc_mem(m: &mut Machine, a: MPI_Alloc_mem) -> Result<Flow> {
    m.cite(rules::MEMORY);
    let size = m.natural(a.size)?;
    let (start, base) = if m.is_live() {
        let alignment = alignment(a.info);
        let Some(start) = m.allocate(size.max(1).saturating_add(alignment - 1))? else {
            m.fail_with(&["MPI_ERR_NO_MEM"]);
            return Ok(Flow::done());
        };
        (start, (start as u64).next_multiple_of(alignment) as i64)
    } else {
        // Any number will do that is another for each call, and that no scenario writes by chance.
        (0, (1 << 40) + i64::from(m.here().index))
    };
    let Blocks(blocks) = m.states.get_mut();
    blocks.insert((m.rank, base), start);
    Ok(Flow::values([m.chosen(base)]))
}

/// 9.2: gives such memory back.
pub(crate) fn free_mem(m: &mut Machine, a: MPI_Free_mem) -> Result<Flow> {
    m.cite(rules::MEMORY);
    let Blocks(blocks) = m.states.get_mut();
    let Some(start) = blocks.remove(&(m.rank, a.base.value)) else {
        return m.refuse(
            rules::MEMORY,
            "base does not come from MPI_Alloc_mem, or has been freed",
        );
    };
    if m.is_live() {
        m.deallocate(start)?;
    }
    Ok(Flow::done())
}
