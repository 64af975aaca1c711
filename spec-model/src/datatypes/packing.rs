//! Sections 5.2 and 5.3: packing and unpacking.
//!
//! The model packs plain bytes in the order of the type map, and a live program gets just those.
//! For any other library they stand for a form of its own, which only unpacking reads.

use crate::io;
use crate::machine::args::*;
use crate::machine::{Flow, Machine, Overlap, Region, Result, Stop};
use crate::procedures::Way;
use crate::program::allowed::Allowed;
use crate::standard::platform::Basic;
use crate::standard::rules;
use crate::typemaps::{Signature, TooLarge};
use crate::values::data::Data;

/// A buffer of packed data, as a call gives it.
struct Unit<'a> {
    buffer: Buffer<'a>,
    size: Int,
    position: Int,
}

impl Unit<'_> {
    /// The next `len` bytes, and the position after them.
    fn next(&self, m: &mut Machine, len: u64) -> Result<(Region, i64)> {
        let size = m.natural(self.size)?;
        let position = m.natural(self.position)?;
        m.require(position + len <= size, rules::PACK_ROOM, || {
            format!(
                "the data takes {len} bytes from position {position} on, and {} is {size}",
                self.size.name
            )
        })?;
        let packed = m.basic(Basic::Packed);
        let region = m.region(self.buffer, size, packed)?.items(position, len)?;
        Ok((region, (position + len) as i64))
    }
}

/// Moves the data of one region to another, in the form that `convert` gives it.
fn copy(
    m: &mut Machine,
    from: &Region,
    to: &Region,
    convert: impl FnOnce(&mut Machine, Data) -> Result<Data>,
) -> Result<()> {
    let footprint = m.footprint([from], [to], Overlap::Refused)?;
    m.require_free(&footprint)?;
    let data = m.packed(from)?;
    let data = convert(m, data)?;
    m.unpack(to, &data, 0..data.len())?;
    m.watch(&footprint.buffers);
    m.release(&footprint);
    Ok(())
}

/// The new position. The model cannot tell which bytes a library uses that gives another.
fn moved_to(m: &Machine, position: i64) -> Result<Flow> {
    let param = m.procedure().position("position");
    let seen = param.and_then(|param| m.chooser.known_integer(m.here(), param));
    if seen.is_some_and(|seen| seen != position) {
        let lack = "the library packs data into another number of bytes than it has in memory";
        return Err(Box::new(Stop::Unsupported(lack.into())));
    }
    Ok(Flow::values([m.chosen(position)]))
}

/// 5.2: appends the data of a buffer to a packing unit, and moves the position past it.
pub(crate) fn pack(m: &mut Machine, a: MPI_Pack) -> Result<Flow> {
    m.cite(rules::PACK);
    m.comm(a.comm)?;
    let from = m.buffer(a.inbuf.of(a.incount, a.datatype))?;
    let unit = Unit {
        buffer: a.outbuf,
        size: a.outsize,
        position: a.position,
    };
    let (to, position) = unit.next(m, from.bytes())?;
    copy(m, &from, &to, |m, mut data| {
        if !m.is_live() {
            from.signature().seal(&mut data, m.platform());
        }
        Ok(data)
    })?;
    moved_to(m, position)
}

/// 5.2: fills a buffer from a packing unit, and moves the position past what it took.
pub(crate) fn unpack(m: &mut Machine, a: MPI_Unpack) -> Result<Flow> {
    m.cite(rules::PACK);
    m.comm(a.comm)?;
    let to = m.buffer(a.outbuf.of(a.outcount, a.datatype))?;
    let unit = Unit {
        buffer: a.inbuf,
        size: a.insize,
        position: a.position,
    };
    let (from, position) = unit.next(m, to.bytes())?;
    copy(m, &from, &to, |m, data| {
        require_packed_as(m, &data, to.signature())?;
        Ok(data)
    })?;
    moved_to(m, position)
}

fn require_packed_as(m: &Machine, data: &Data, wanted: Signature) -> Result<()> {
    if data.is_exact() {
        return Ok(());
    }
    let mut clash = None;
    wanted.for_each_run(m.platform(), |bytes, basic| {
        for (_, packed) in data.sealed(bytes) {
            if packed != basic && basic != Basic::Packed {
                clash.get_or_insert((packed, basic));
            }
        }
    });
    let Some((packed, basic)) = clash else {
        return Ok(());
    };
    m.refuse(
        rules::PACK_SIGNATURE,
        format!(
            "what was packed as {} is unpacked as {}",
            packed.name(),
            basic.name()
        ),
    )
}

/// 5.2: a bound on how far packing this data moves the position, or `MPI_UNDEFINED` if the output
/// cannot hold that.
pub(crate) fn pack_size(m: &mut Machine, a: MPI_Pack_size) -> Result<Flow> {
    m.cite(rules::PACK);
    m.comm(a.comm)?;
    let count = m.natural(a.incount)?;
    let size = Region::nowhere(count, m.datatype(a.datatype)?)?.bytes();
    Ok(Flow::values([match m.count_result(size) {
        Allowed::Int(size @ 0..) => m.chosen(size),
        undefined => undefined,
    }]))
}

/// The bytes that data takes in the representation of a call, which has to be `external32`.
fn external_size(m: &mut Machine, datarep: &str, data: Signature) -> Result<u64> {
    m.cite(rules::PACK_EXTERNAL);
    m.cite(rules::DATAREP_EXTERNAL32);
    m.require(datarep == "external32", rules::PACK_EXTERNAL, || {
        format!("datarep is {datarep:?}")
    })?;
    let runs = data.of.signature().iter();
    let one: u64 = runs
        .map(|(basic, count)| count * basic.external32_size())
        .sum();
    Ok(one.checked_mul(data.count).ok_or(TooLarge)?)
}

/// 5.3: packs into exactly the bytes of `external32`.
pub(crate) fn pack_external(m: &mut Machine, a: MPI_Pack_external) -> Result<Flow> {
    let from = m.buffer(a.inbuf.of(a.incount, a.datatype))?;
    let len = external_size(m, a.datarep, from.signature())?;
    let unit = Unit {
        buffer: a.outbuf,
        size: a.outsize,
        position: a.position,
    };
    let (to, position) = unit.next(m, len)?;
    copy(m, &from, &to, |m, data| {
        io::convert_external32(m, &from.datatype, data, Way::Write)
    })?;
    Ok(Flow::values([Allowed::Int(position)]))
}

/// 5.3: unpacks such bytes.
pub(crate) fn unpack_external(m: &mut Machine, a: MPI_Unpack_external) -> Result<Flow> {
    let to = m.buffer(a.outbuf.of(a.outcount, a.datatype))?;
    let len = external_size(m, a.datarep, to.signature())?;
    let unit = Unit {
        buffer: a.inbuf,
        size: a.insize,
        position: a.position,
    };
    let (from, position) = unit.next(m, len)?;
    copy(m, &from, &to, |m, data| {
        io::convert_external32(m, &to.datatype, data, Way::Read)
    })?;
    Ok(Flow::values([Allowed::Int(position)]))
}

/// 5.3: their number.
pub(crate) fn pack_external_size(m: &mut Machine, a: MPI_Pack_external_size) -> Result<Flow> {
    let count = m.natural(a.incount)?;
    let data = Region::nowhere(count, m.datatype(a.datatype)?)?;
    let size = external_size(m, a.datarep, data.signature())?;
    Ok(Flow::values([Allowed::Int(size as i64)]))
}
