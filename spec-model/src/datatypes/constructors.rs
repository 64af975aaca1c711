//! Sections 5.1.2 and 5.1.7 to 5.1.10: making, committing and freeing datatypes.

use crate::caching::{self, Copies};
use crate::machine::args::*;
use crate::machine::{Flow, Machine, Object, Result};
use crate::standard::rules;
use crate::typemaps::{Block, Datatype, Recipe, Unit};
use std::rc::Rc;

/// Puts out a new datatype, which is not committed.
pub(super) fn construct(m: &mut Machine, newtype: New, recipe: Recipe) -> Result<Flow> {
    let datatype = Datatype::new(recipe, m.platform())?;
    m.put(
        newtype,
        Object::Datatype {
            datatype,
            committed: false,
        },
    );
    Ok(Flow::done())
}

/// 5.1.2: `count` copies of the old type, one extent apart.
pub(crate) fn type_contiguous(m: &mut Machine, a: MPI_Type_contiguous) -> Result<Flow> {
    m.cite(rules::TYPE_MAP);
    let count = m.natural(a.count)?;
    let old = m.datatype(a.oldtype)?;
    construct(m, a.newtype, Recipe::contiguous(count, old))
}

/// 5.1.2: `count` blocks of copies of the old type, whose starts are `stride` extents apart.
pub(crate) fn type_vector(m: &mut Machine, a: MPI_Type_vector) -> Result<Flow> {
    m.cite(rules::TYPE_MAP);
    let recipe = Recipe::Vector {
        count: m.natural(a.count)?,
        blocklength: m.natural(a.blocklength)?,
        stride: m.number(a.stride)?,
        unit: Unit::Extents,
        old: m.datatype(a.oldtype)?,
    };
    construct(m, a.newtype, recipe)
}

/// 5.1.2: a vector whose stride counts bytes.
pub(crate) fn type_create_hvector(m: &mut Machine, a: MPI_Type_create_hvector) -> Result<Flow> {
    m.cite(rules::TYPE_MAP);
    let recipe = Recipe::Vector {
        count: m.natural(a.count)?,
        blocklength: m.natural(a.blocklength)?,
        stride: m.number(a.stride)?,
        unit: Unit::Bytes,
        old: m.datatype(a.oldtype)?,
    };
    construct(m, a.newtype, recipe)
}

/// The lengths of the blocks of a constructor.
enum Lengths<'a> {
    Each(Ints<'a>),
    All(Int),
}

/// What they are copies of.
enum Types<'a> {
    Each(HandlesTo<'a, kind::Datatype>),
    All(DatatypeArg),
}

/// `count` blocks, each at a displacement of its own.
fn blocks(
    m: &mut Machine,
    count: Int,
    lengths: Lengths,
    displacements: Ints,
    unit: Unit,
    types: Types,
) -> Result<Recipe> {
    m.cite(rules::TYPE_MAP);
    let count = m.length(count)?;
    let displacements = m.numbers(displacements, count)?;
    m.keep(Datatype::BLOCK_BYTES * count as u64)?;
    let lengths = match lengths {
        Lengths::Each(lengths) => m.naturals(lengths, count)?,
        Lengths::All(length) => vec![m.natural(length)?; count],
    };
    let types: Vec<Rc<Datatype>> = match types {
        Types::Each(types) => m
            .handles(types, count)?
            .into_iter()
            .map(|old| m.datatype(old))
            .collect::<Result<_>>()?,
        Types::All(old) => vec![m.datatype(old)?; count],
    };
    let block = |(k, old)| Block {
        length: lengths[k],
        displacement: displacements[k],
        old,
    };
    let blocks = types.into_iter().enumerate().map(block).collect();
    Ok(Recipe::Blocks { blocks, unit })
}

/// 5.1.2: blocks of copies of the old type, each with its length and its displacement in extents.
pub(crate) fn type_indexed(m: &mut Machine, a: MPI_Type_indexed) -> Result<Flow> {
    let lengths = Lengths::Each(a.blocklengths);
    let recipe = blocks(
        m,
        a.count,
        lengths,
        a.displacements,
        Unit::Extents,
        Types::All(a.oldtype),
    )?;
    construct(m, a.newtype, recipe)
}

/// 5.1.2: an indexed type whose displacements count bytes.
pub(crate) fn type_create_hindexed(m: &mut Machine, a: MPI_Type_create_hindexed) -> Result<Flow> {
    let lengths = Lengths::Each(a.blocklengths);
    let recipe = blocks(
        m,
        a.count,
        lengths,
        a.displacements,
        Unit::Bytes,
        Types::All(a.oldtype),
    )?;
    construct(m, a.newtype, recipe)
}

/// 5.1.2: an indexed type whose blocks have one length.
pub(crate) fn type_create_indexed_block(
    m: &mut Machine,
    a: MPI_Type_create_indexed_block,
) -> Result<Flow> {
    let lengths = Lengths::All(a.blocklength);
    let recipe = blocks(
        m,
        a.count,
        lengths,
        a.displacements,
        Unit::Extents,
        Types::All(a.oldtype),
    )?;
    construct(m, a.newtype, recipe)
}

/// 5.1.2: blocks of one length, at displacements that count bytes.
pub(crate) fn type_create_hindexed_block(
    m: &mut Machine,
    a: MPI_Type_create_hindexed_block,
) -> Result<Flow> {
    let lengths = Lengths::All(a.blocklength);
    let recipe = blocks(
        m,
        a.count,
        lengths,
        a.displacements,
        Unit::Bytes,
        Types::All(a.oldtype),
    )?;
    construct(m, a.newtype, recipe)
}

/// 5.1.2: each block has its own length, its own displacement in bytes and its own type.
pub(crate) fn type_create_struct(m: &mut Machine, a: MPI_Type_create_struct) -> Result<Flow> {
    let lengths = Lengths::Each(a.blocklengths);
    let recipe = blocks(
        m,
        a.count,
        lengths,
        a.displacements,
        Unit::Bytes,
        Types::Each(a.types),
    )?;
    construct(m, a.newtype, recipe)
}

/// 5.1.7: the entries of the old type, with new markers for its bounds.
pub(crate) fn type_create_resized(m: &mut Machine, a: MPI_Type_create_resized) -> Result<Flow> {
    m.cite(rules::TYPE_EXTENT);
    let lb = m.number(a.lb)?;
    let extent = m.number(a.extent)?;
    let old = m.datatype(a.oldtype)?;
    construct(m, a.newtype, Recipe::Resized { lb, extent, old })
}

/// 5.1.9: the datatype may describe buffers from now on. Committing it again does nothing.
pub(crate) fn type_commit(m: &mut Machine, a: MPI_Type_commit) -> Result<Flow> {
    let datatype = m.datatype(a.datatype)?;
    if let Some(slot) = a.datatype.slot() {
        m.set(
            slot,
            Object::Datatype {
                datatype,
                committed: true,
            },
        );
    }
    Ok(Flow::done())
}

/// 5.1.9: nulls the handle. Operations that use the datatype, and types made of it, are not affected.
pub(crate) fn type_free(m: &mut Machine, a: MPI_Type_free) -> Result<Flow> {
    let datatype = m.datatype(a.datatype)?;
    m.require(
        !datatype.is_predefined(),
        rules::HANDLE_VALID,
        || "a predefined datatype cannot be freed",
    )?;
    caching::delete_all(m, a.datatype.handle)?;
    m.free(a.datatype)?;
    Ok(Flow::done())
}

/// 5.1.10: a new datatype with the same type map, committed if the old one is.
pub(crate) fn type_dup(m: &mut Machine, a: MPI_Type_dup) -> Result<Flow> {
    m.cite(rules::TYPE_MAP);
    let (mut datatype, committed) = m.datatype_state(a.oldtype)?;
    Copies::of(m, m.identity(a.oldtype))?.attach(m, a.newtype);
    if datatype.is_predefined() {
        // The copy is a derived type, which predefined operations do not take.
        datatype = Datatype::new(Recipe::contiguous(1, datatype), m.platform())?;
    }
    m.put(
        a.newtype,
        Object::Datatype {
            datatype,
            committed,
        },
    );
    Ok(Flow::done())
}
