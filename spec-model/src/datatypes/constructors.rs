//! Sections 5.1.2 and 5.1.7 to 5.1.10: making, committing and freeing datatypes.

use super::decoding::origin;
use crate::caching::{self, Copies};
use crate::machine::args::*;
use crate::machine::{Flow, Machine, Object, Result};
use crate::standard::constants::*;
use crate::standard::rules;
use crate::typemaps::{Block, Datatype, Origin, Recipe, Unit};
use std::rc::Rc;

/// Puts out a new datatype, which is not committed.
pub(super) fn construct(
    m: &mut Machine,
    newtype: New,
    recipe: Recipe,
    origin: Origin,
) -> Result<Flow> {
    let datatype = Datatype::made(recipe, origin, m.platform())?;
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
    let origin = origin(
        m,
        COMBINER_CONTIGUOUS,
        &[&[a.count.value]],
        vec![old.clone()],
    );
    construct(m, a.newtype, Recipe::contiguous(count, old), origin)
}

/// The arguments are the count, the length of a block and the stride.
fn vector(
    m: &mut Machine,
    combiner: i64,
    [count, blocklength, stride]: [Int; 3],
    oldtype: DatatypeArg,
    newtype: New,
) -> Result<Flow> {
    m.cite(rules::TYPE_MAP);
    let old = m.datatype(oldtype)?;
    let numbers: [&[i64]; 3] = [&[count.value], &[blocklength.value], &[stride.value]];
    let origin = origin(m, combiner, &numbers, vec![old.clone()]);
    let recipe = Recipe::Vector {
        count: m.natural(count)?,
        blocklength: m.natural(blocklength)?,
        stride: m.number(stride)?,
        unit: unit_of(combiner),
        old,
    };
    construct(m, newtype, recipe, origin)
}

/// What the strides or the displacements of a constructor count.
fn unit_of(combiner: i64) -> Unit {
    match combiner {
        COMBINER_VECTOR | COMBINER_INDEXED | COMBINER_INDEXED_BLOCK => Unit::Extents,
        _ => Unit::Bytes,
    }
}

/// 5.1.2: `count` blocks of copies of the old type, whose starts are `stride` extents apart.
pub(crate) fn type_vector(m: &mut Machine, a: MPI_Type_vector) -> Result<Flow> {
    let shape = [a.count, a.blocklength, a.stride];
    vector(m, COMBINER_VECTOR, shape, a.oldtype, a.newtype)
}

/// 5.1.2: a vector whose stride counts bytes.
pub(crate) fn type_create_hvector(m: &mut Machine, a: MPI_Type_create_hvector) -> Result<Flow> {
    let shape = [a.count, a.blocklength, a.stride];
    vector(m, COMBINER_HVECTOR, shape, a.oldtype, a.newtype)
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
    combiner: i64,
    count: Int,
    lengths: Lengths,
    displacements: Ints,
    types: Types,
    newtype: New,
) -> Result<Flow> {
    m.cite(rules::TYPE_MAP);
    let count = m.length(count)?;
    let displacements = m.numbers(displacements, count)?;
    let (given, lengths) = match lengths {
        Lengths::Each(all) => (m.ints(all, count)?.to_vec(), m.naturals(all, count)?),
        Lengths::All(one) => (vec![one.value], vec![m.natural(one)?]),
    };
    let types: Vec<Rc<Datatype>> = match types {
        Types::Each(types) => m
            .handles(types, count)?
            .into_iter()
            .map(|old| m.datatype(old))
            .collect::<Result<_>>()?,
        Types::All(old) => vec![m.datatype(old)?],
    };
    m.keep(Datatype::BLOCK_BYTES * count as u64)?;
    let shapes = lengths.iter().cycle().zip(types.iter().cycle());
    let block = |(&displacement, (&length, old)): (_, (_, &Rc<Datatype>))| Block {
        length,
        displacement,
        old: old.clone(),
    };
    let recipe = Recipe::Blocks {
        blocks: displacements.iter().zip(shapes).map(block).collect(),
        unit: unit_of(combiner),
    };
    let origin = origin(
        m,
        combiner,
        &[&[count as i64], &given, displacements],
        types,
    );
    construct(m, newtype, recipe, origin)
}

/// 5.1.2: blocks of copies of the old type, each with its length and its displacement in extents.
pub(crate) fn type_indexed(m: &mut Machine, a: MPI_Type_indexed) -> Result<Flow> {
    let lengths = Lengths::Each(a.blocklengths);
    let types = Types::All(a.oldtype);
    blocks(
        m,
        COMBINER_INDEXED,
        a.count,
        lengths,
        a.displacements,
        types,
        a.newtype,
    )
}

/// 5.1.2: an indexed type whose displacements count bytes.
pub(crate) fn type_create_hindexed(m: &mut Machine, a: MPI_Type_create_hindexed) -> Result<Flow> {
    let lengths = Lengths::Each(a.blocklengths);
    let types = Types::All(a.oldtype);
    blocks(
        m,
        COMBINER_HINDEXED,
        a.count,
        lengths,
        a.displacements,
        types,
        a.newtype,
    )
}

/// 5.1.2: an indexed type whose blocks have one length.
pub(crate) fn type_create_indexed_block(
    m: &mut Machine,
    a: MPI_Type_create_indexed_block,
) -> Result<Flow> {
    let lengths = Lengths::All(a.blocklength);
    let types = Types::All(a.oldtype);
    blocks(
        m,
        COMBINER_INDEXED_BLOCK,
        a.count,
        lengths,
        a.displacements,
        types,
        a.newtype,
    )
}

/// 5.1.2: blocks of one length, at displacements that count bytes.
pub(crate) fn type_create_hindexed_block(
    m: &mut Machine,
    a: MPI_Type_create_hindexed_block,
) -> Result<Flow> {
    let lengths = Lengths::All(a.blocklength);
    let types = Types::All(a.oldtype);
    blocks(
        m,
        COMBINER_HINDEXED_BLOCK,
        a.count,
        lengths,
        a.displacements,
        types,
        a.newtype,
    )
}

/// 5.1.2: each block has its own length, its own displacement in bytes and its own type.
pub(crate) fn type_create_struct(m: &mut Machine, a: MPI_Type_create_struct) -> Result<Flow> {
    let lengths = Lengths::Each(a.blocklengths);
    let types = Types::Each(a.types);
    blocks(
        m,
        COMBINER_STRUCT,
        a.count,
        lengths,
        a.displacements,
        types,
        a.newtype,
    )
}

/// 5.1.7: the entries of the old type, with new markers for its bounds.
pub(crate) fn type_create_resized(m: &mut Machine, a: MPI_Type_create_resized) -> Result<Flow> {
    m.cite(rules::TYPE_EXTENT);
    let lb = m.number(a.lb)?;
    let extent = m.number(a.extent)?;
    let old = m.datatype(a.oldtype)?;
    let origin = origin(m, COMBINER_RESIZED, &[&[lb], &[extent]], vec![old.clone()]);
    construct(m, a.newtype, Recipe::Resized { lb, extent, old }, origin)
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
    caching::delete_of_type(m, a.datatype.handle, datatype)?;
    m.free(a.datatype)?;
    Ok(Flow::done())
}

/// 5.1.10: a new datatype with the same type map, committed if the old one is.
pub(crate) fn type_dup(m: &mut Machine, a: MPI_Type_dup) -> Result<Flow> {
    m.cite(rules::TYPE_MAP);
    let (old, committed) = m.datatype_state(a.oldtype)?;
    // Even the copy of a predefined type is a derived one, which predefined operations do not take.
    let origin = origin(m, COMBINER_DUP, &[], vec![old.clone()]);
    let datatype = Datatype::made(Recipe::contiguous(1, old), origin, m.platform())?;
    Copies::of(m, m.identity(a.oldtype))?.attach(m, a.newtype);
    m.put(
        a.newtype,
        Object::Datatype {
            datatype,
            committed,
        },
    );
    Ok(Flow::done())
}
