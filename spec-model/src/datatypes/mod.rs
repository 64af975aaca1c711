//! Chapter 5: the datatype constructors and queries.
//!
//! Left out: decoding a datatype, packing, and the Fortran and C++ types.

mod signature;
mod typemap;

pub(crate) use signature::{Signature, elements_in, endless};
pub(crate) use typemap::{Datatype, Recipe, TooLarge};

use crate::allowed::Allowed;
use crate::constants::{self, Kind};
use crate::machine::{Args, Flow, Machine, Object, Result};
use crate::program::address;
use crate::rules;
use std::rc::Rc;

fn construct(m: &mut Machine, args: &Args, recipe: Recipe) -> Result<Flow> {
    let datatype = Datatype::new(recipe, m.platform())?;
    m.put(
        args.slot("newtype"),
        Object::Datatype {
            datatype,
            committed: false,
        },
    );
    Ok(Flow::done())
}

/// Whether the displacements of a constructor count bytes and not extents.
fn in_bytes(args: &Args) -> bool {
    args.base().contains("_create_h") || args.has("types")
}

pub(crate) fn contiguous(m: &mut Machine, args: &Args) -> Result<Flow> {
    m.cite(rules::TYPE_MAP);
    let blocks = vec![(m.natural(args, "count")?, 0, m.datatype(args, "oldtype")?)];
    construct(
        m,
        args,
        Recipe::Blocks {
            blocks,
            in_bytes: false,
        },
    )
}

pub(crate) fn vector(m: &mut Machine, args: &Args) -> Result<Flow> {
    m.cite(rules::TYPE_MAP);
    let recipe = Recipe::Vector {
        count: m.natural(args, "count")?,
        blocklength: m.natural(args, "blocklength")?,
        stride: m.number(args, "stride")?,
        in_bytes: in_bytes(args),
        old: m.datatype(args, "oldtype")?,
    };
    construct(m, args, recipe)
}

/// The indexed constructors and `MPI_Type_create_struct`.
pub(crate) fn blocks(m: &mut Machine, args: &Args) -> Result<Flow> {
    m.cite(rules::TYPE_MAP);
    let count = m.natural(args, "count")? as usize;
    let displacements = m.numbers(args, "displacements", count)?;
    m.keep(Datatype::BLOCK_BYTES * count as u64)?;
    let lengths = match args.has("blocklengths") {
        true => m.naturals(args, "blocklengths", count)?,
        false => vec![m.natural(args, "blocklength")?; count],
    };
    let types = match args.has("types") {
        true => m
            .handles(args, "types", count)?
            .iter()
            .map(|&t| m.datatype_of(t, "types"))
            .collect::<Result<_>>()?,
        false => vec![m.datatype(args, "oldtype")?; count],
    };
    let blocks = (0..count)
        .map(|k| (lengths[k], displacements[k], types[k].clone()))
        .collect();
    construct(
        m,
        args,
        Recipe::Blocks {
            blocks,
            in_bytes: in_bytes(args),
        },
    )
}

/// Nests the dimensions of an array, each given as (size, start, length, period).
fn array(m: &mut Machine, args: &Args, mut dimensions: Vec<(u64, u64, u64, u64)>) -> Result<Flow> {
    match args.int("order") {
        constants::ORDER_C => dimensions.reverse(),
        constants::ORDER_FORTRAN => {}
        _ => {
            return m.refuse(
                rules::CALL_ARGUMENT,
                "order is neither MPI_ORDER_C nor MPI_ORDER_FORTRAN",
            );
        }
    }
    m.require(
        !dimensions.is_empty(),
        rules::CALL_ARGUMENT,
        || "ndims is 0",
    )?;
    let mut datatype = m.datatype(args, "oldtype")?;
    for (size, start, length, period) in dimensions {
        datatype = Datatype::new(
            Recipe::Dimension {
                size,
                start,
                length,
                period,
                old: datatype,
            },
            m.platform(),
        )?;
    }
    m.put(
        args.slot("newtype"),
        Object::Datatype {
            datatype,
            committed: false,
        },
    );
    Ok(Flow::done())
}

pub(crate) fn subarray(m: &mut Machine, args: &Args) -> Result<Flow> {
    m.cite(rules::TYPE_SUBARRAY);
    let ndims = m.natural(args, "ndims")? as usize;
    let [sizes, subsizes, starts] =
        ["sizes", "subsizes", "starts"].map(|name| m.numbers(args, name, ndims));
    let mut dimensions = Vec::new();
    for (d, ((&size, &length), &start)) in sizes?.iter().zip(subsizes?).zip(starts?).enumerate() {
        m.require(
            length >= 1 && start >= 0 && start + length <= size,
            rules::TYPE_SUBARRAY,
            || {
                format!(
                    "dimension {d} has size {size}, and the subarray takes {length} from {start} on"
                )
            },
        )?;
        dimensions.push((size as u64, start as u64, length as u64, size as u64));
    }
    array(m, args, dimensions)
}

pub(crate) fn darray(m: &mut Machine, args: &Args) -> Result<Flow> {
    m.cite(rules::TYPE_DARRAY);
    let (size, rank) = (m.natural(args, "size")?, m.natural(args, "rank")?);
    let ndims = m.natural(args, "ndims")? as usize;
    let (gsizes, psizes) = (
        m.naturals(args, "gsizes", ndims)?,
        m.naturals(args, "psizes", ndims)?,
    );
    let (distribs, dargs) = (
        m.ints(args, "distribs", ndims)?,
        m.ints(args, "dargs", ndims)?,
    );
    let grid = psizes
        .iter()
        .fold(1u64, |product, &p| product.saturating_mul(p));
    m.require(grid == size && rank < size, rules::TYPE_DARRAY, || {
        format!("the grid has {grid} processes, size is {size} and rank is {rank}")
    })?;
    let (mut dimensions, mut below) = (Vec::new(), size);
    for d in 0..ndims {
        let (gsize, psize) = (gsizes[d], psizes[d]);
        below /= psize;
        let default = dargs[d] == constants::DISTRIBUTE_DFLT_DARG;
        let length = match distribs[d] {
            constants::DISTRIBUTE_NONE => gsize,
            constants::DISTRIBUTE_BLOCK if default => gsize.div_ceil(psize),
            constants::DISTRIBUTE_CYCLIC if default => 1,
            constants::DISTRIBUTE_BLOCK | constants::DISTRIBUTE_CYCLIC => dargs[d].max(0) as u64,
            _ => {
                return m.refuse(
                    rules::CALL_ARGUMENT,
                    format!("distribs[{d}] is no distribution"),
                );
            }
        };
        let period = length.checked_mul(psize).ok_or(TooLarge)?;
        let covers = distribs[d] != constants::DISTRIBUTE_BLOCK || period >= gsize;
        m.require(
            gsize > 0 && length > 0 && covers,
            rules::TYPE_DARRAY,
            || {
                format!(
                    "dimension {d} has size {gsize}, and {psize} processes with blocks of {length}"
                )
            },
        )?;
        dimensions.push((gsize, rank / below % psize * length, length, period));
    }
    array(m, args, dimensions)
}

pub(crate) fn resized(m: &mut Machine, args: &Args) -> Result<Flow> {
    m.cite(rules::TYPE_EXTENT);
    let (lb, extent) = (m.number(args, "lb")?, m.number(args, "extent")?);
    let old = m.datatype(args, "oldtype")?;
    construct(m, args, Recipe::Resized { lb, extent, old })
}

pub(crate) fn dup(m: &mut Machine, args: &Args) -> Result<Flow> {
    m.cite(rules::TYPE_MAP);
    let (mut datatype, committed) = m.datatype_state(args.handle("oldtype"), "oldtype")?;
    if datatype.is_predefined() {
        // The copy is a derived type, which predefined operations do not take.
        datatype = Datatype::new(
            Recipe::Blocks {
                blocks: vec![(1, 0, datatype)],
                in_bytes: false,
            },
            m.platform(),
        )?;
    }
    m.put(
        args.slot("newtype"),
        Object::Datatype {
            datatype,
            committed,
        },
    );
    Ok(Flow::done())
}

pub(crate) fn commit(m: &mut Machine, args: &Args) -> Result<Flow> {
    let datatype = m.datatype(args, "datatype")?;
    if let crate::program::Handle::Slot(slot) = args.handle("datatype") {
        m.put(
            slot,
            Object::Datatype {
                datatype,
                committed: true,
            },
        );
    }
    Ok(Flow::done())
}

pub(crate) fn free(m: &mut Machine, args: &Args) -> Result<Flow> {
    let datatype = m.datatype(args, "datatype")?;
    m.require(
        !datatype.is_predefined(),
        rules::HANDLE_VALID,
        || "a predefined datatype cannot be freed",
    )?;
    m.free(args, "datatype", Kind::Datatype)?;
    Ok(Flow::done())
}

pub(crate) fn size(m: &mut Machine, args: &Args) -> Result<Flow> {
    m.cite(rules::TYPE_SIZE);
    Ok(Flow::values([
        args.count_result(m.datatype(args, "datatype")?.size)
    ]))
}

/// A bound or a distance, unless it depends on where variables lie in memory.
fn distance(bytes: i64) -> Allowed {
    if bytes.abs() < address::REACH {
        Allowed::Int(bytes)
    } else {
        Allowed::Any
    }
}

pub(crate) fn extent(m: &mut Machine, args: &Args) -> Result<Flow> {
    m.cite(rules::TYPE_EXTENT);
    let datatype = m.datatype(args, "datatype")?;
    // The formula takes a minimum over the entries, so without any it gives no bound.
    let lb = if datatype.markers.or(datatype.span).is_some() {
        distance(datatype.lb())
    } else {
        Allowed::Any
    };
    Ok(Flow::values([lb, distance(datatype.extent())]))
}

pub(crate) fn true_extent(m: &mut Machine, args: &Args) -> Result<Flow> {
    m.cite(rules::TYPE_TRUE_EXTENT);
    let datatype: Rc<Datatype> = m.datatype(args, "datatype")?;
    Ok(Flow::values(match datatype.span {
        Some((low, high)) => [distance(low), distance(high - low)],
        None => [Allowed::Any, Allowed::Any],
    }))
}
