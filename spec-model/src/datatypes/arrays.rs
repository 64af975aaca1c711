//! Sections 5.1.3 and 5.1.4: the part of a multidimensional array that one process has.

use super::constructors::construct;
use super::decoding::origin;
use crate::machine::args::*;
use crate::machine::{Flow, Machine, Result};
use crate::standard::constants::{
    COMBINER_DARRAY, COMBINER_SUBARRAY, DISTRIBUTE_BLOCK, DISTRIBUTE_CYCLIC, DISTRIBUTE_DFLT_DARG,
    DISTRIBUTE_NONE, ORDER_C, ORDER_FORTRAN,
};
use crate::standard::rules;
use crate::typemaps::{Datatype, Origin, Recipe, Slice, TooLarge};

/// Nests the dimensions of an array, the fastest innermost.
fn array(
    m: &mut Machine,
    mut slices: Vec<Slice>,
    order: Int,
    origin: Origin,
    newtype: New,
) -> Result<Flow> {
    match order.value {
        ORDER_C => slices.reverse(),
        ORDER_FORTRAN => {}
        _ => {
            return m.refuse(
                rules::CALL_ARGUMENT,
                "order is neither MPI_ORDER_C nor MPI_ORDER_FORTRAN",
            );
        }
    }
    let Some(slowest) = slices.pop() else {
        return m.refuse(rules::CALL_ARGUMENT, "ndims is 0");
    };
    let mut old = origin.datatypes[0].clone();
    for slice in slices {
        old = Datatype::new(Recipe::Dimension { slice, old }, m.platform())?;
    }
    construct(
        m,
        newtype,
        Recipe::Dimension {
            slice: slowest,
            old,
        },
        origin,
    )
}

/// 5.1.3: a box of `subsizes` from `starts` on, in an array of `sizes`. It has the extent of the
/// whole array.
pub(crate) fn type_create_subarray(m: &mut Machine, a: MPI_Type_create_subarray) -> Result<Flow> {
    m.cite(rules::TYPE_SUBARRAY);
    let ndims = m.length(a.ndims)?;
    let sizes = m.numbers(a.sizes, ndims)?;
    let subsizes = m.numbers(a.subsizes, ndims)?;
    let starts = m.numbers(a.starts, ndims)?;
    let mut slices = Vec::new();
    for d in 0..ndims {
        let size = sizes[d];
        let length = subsizes[d];
        let start = starts[d];
        m.require(
            length >= 1 && start >= 0 && start + length <= size,
            rules::TYPE_SUBARRAY,
            || {
                format!(
                    "dimension {d} has size {size}, and the subarray takes {length} from {start} on"
                )
            },
        )?;
        slices.push(Slice {
            size: size as u64,
            start: start as u64,
            length: length as u64,
            period: size as u64,
        });
    }
    let old = m.datatype(a.oldtype)?;
    let numbers = [&[a.ndims.value], sizes, subsizes, starts, &[a.order.value]];
    let origin = origin(m, COMBINER_SUBARRAY, &numbers, vec![old]);
    array(m, slices, a.order, origin, a.newtype)
}

/// 5.1.4: in each dimension, blocks are dealt round the processes of a row-major grid. This is
/// what `rank` gets.
pub(crate) fn type_create_darray(m: &mut Machine, a: MPI_Type_create_darray) -> Result<Flow> {
    m.cite(rules::TYPE_DARRAY);
    let size = m.natural(a.size)?;
    let rank = m.natural(a.rank)?;
    let ndims = m.length(a.ndims)?;
    let gsizes = m.naturals(a.gsizes, ndims)?;
    let psizes = m.naturals(a.psizes, ndims)?;
    let distribs = m.ints(a.distribs, ndims)?;
    let dargs = m.ints(a.dargs, ndims)?;
    let grid = psizes
        .iter()
        .fold(1u64, |product, &psize| product.saturating_mul(psize));
    m.require(grid == size && rank < size, rules::TYPE_DARRAY, || {
        format!("the grid has {grid} processes, size is {size} and rank is {rank}")
    })?;
    let mut slices = Vec::new();
    // How far apart the ranks are whose coordinate in the current dimension differs by one.
    let mut rank_step = size;
    for d in 0..ndims {
        let gsize = gsizes[d];
        let psize = psizes[d];
        rank_step /= psize;
        let length = match (distribs[d], dargs[d]) {
            (DISTRIBUTE_NONE, _) => gsize,
            (DISTRIBUTE_BLOCK, DISTRIBUTE_DFLT_DARG) => gsize.div_ceil(psize),
            (DISTRIBUTE_CYCLIC, DISTRIBUTE_DFLT_DARG) => 1,
            (DISTRIBUTE_BLOCK | DISTRIBUTE_CYCLIC, darg) => darg.max(0) as u64,
            _ => {
                return m.refuse(
                    rules::CALL_ARGUMENT,
                    format!("distribs[{d}] is no distribution"),
                );
            }
        };
        let period = length.checked_mul(psize).ok_or(TooLarge)?;
        let covers = distribs[d] != DISTRIBUTE_BLOCK || period >= gsize;
        m.require(
            gsize > 0 && length > 0 && covers,
            rules::TYPE_DARRAY,
            || {
                format!(
                    "dimension {d} has size {gsize}, and {psize} processes with blocks of {length}"
                )
            },
        )?;
        let coordinate = rank / rank_step % psize;
        slices.push(Slice {
            size: gsize,
            start: coordinate * length,
            length,
            period,
        });
    }
    let old = m.datatype(a.oldtype)?;
    let numbers = [
        &[a.size.value],
        &[a.rank.value],
        &[a.ndims.value],
        m.ints(a.gsizes, ndims)?,
        distribs,
        dargs,
        m.ints(a.psizes, ndims)?,
        &[a.order.value],
    ];
    let origin = origin(m, COMBINER_DARRAY, &numbers, vec![old]);
    array(m, slices, a.order, origin, a.newtype)
}
