//! The three ways to lay out a buffer with a block for each peer.

use super::Shares;
use crate::machine::args::{Buffer, DatatypeArg, Described, HandlesTo, Ints, kind};
use crate::machine::{Machine, Region, Result};
use crate::program::Arg;
use crate::standard::platform::Basic;
use crate::typemaps::TooLarge;

#[derive(Clone, Copy)]
pub(crate) enum Blocks<'a> {
    /// The plain forms: all blocks are like the first, and follow each other.
    Equal(Described<'a>),
    /// The v forms: the buffer, a count and a displacement in extents for each block, the datatype.
    Varying(Buffer<'a>, Ints<'a>, Ints<'a>, DatatypeArg),
    /// The w forms: the same with displacements in bytes, and a datatype for each block.
    General(
        Buffer<'a>,
        Ints<'a>,
        Ints<'a>,
        HandlesTo<'a, kind::Datatype>,
    ),
}

/// The count and the displacement of each block.
fn placed(
    m: &mut Machine,
    counts: Ints,
    displacements: Ints,
    len: usize,
) -> Result<Vec<(u64, i64)>> {
    let each_count = m.naturals(counts, len)?;
    let each_displacement = m.numbers(displacements, len)?;
    m.use_array(counts, len);
    m.use_array(displacements, len);
    Ok(each_count
        .into_iter()
        .zip(each_displacement.iter().copied())
        .collect())
}

impl<'a> Blocks<'a> {
    pub fn buffer(self) -> Buffer<'a> {
        match self {
            Blocks::Equal(first) => first.buffer,
            Blocks::Varying(buffer, ..) | Blocks::General(buffer, ..) => buffer,
        }
    }

    /// The first `len` blocks as one region, and the items of each, if they are equal and lie in one
    /// variable of a scenario.
    pub fn side_by_side(self, m: &mut Machine, len: usize) -> Result<Option<(Region, Shares)>> {
        let Blocks::Equal(first) = self else {
            return Ok(None);
        };
        if m.is_live() || !matches!(first.buffer.pointer, Arg::Address(_)) {
            return Ok(None);
        }
        let first = m.buffer(first)?;
        let all = first.count.checked_mul(len as u64).ok_or(TooLarge)?;
        let shares = Shares::Equal {
            blocks: len,
            each: first.count,
        };
        Ok(Some((first.items(0, all)?, shares)))
    }

    /// The first `len` blocks, where all the arguments are significant.
    pub fn regions(self, m: &mut Machine, len: usize) -> Result<Vec<Region>> {
        let mut regions = Vec::with_capacity(len);
        match self {
            Blocks::Equal(first) => {
                let first = m.buffer(first)?;
                for block in 0..len as i128 {
                    regions.push(first.items(block * i128::from(first.count), first.count)?);
                }
            }
            Blocks::Varying(buffer, counts, displacements, datatype) => {
                let places = placed(m, counts, displacements, len)?;
                let datatype = m.committed(datatype)?;
                let origin = m.region(buffer, 0, datatype)?;
                for (count, extents) in places {
                    regions.push(origin.items(extents, count)?);
                }
            }
            Blocks::General(buffer, counts, displacements, datatypes) => {
                let places = placed(m, counts, displacements, len)?;
                let byte = m.basic(Basic::Byte);
                let origin = m.region(buffer, 0, byte)?;
                for ((count, bytes), datatype) in places.into_iter().zip(m.handles(datatypes, len)?)
                {
                    regions.push(origin.part(bytes.into(), count, m.committed(datatype)?)?);
                }
            }
        }
        Ok(regions)
    }
}
