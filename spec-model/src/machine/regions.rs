//! What a buffer argument describes, with its count and its datatype (5.1.11).

use super::args::{Buffer, Described};
use super::{Machine, Result};
use crate::program::{Arg, ElementRun, address};
use crate::standard::platform::Platform;
use crate::standard::{readings, rules};
use crate::typemaps::{Datatype, Signature, TooLarge};
use std::ops::Range;
use std::rc::Rc;

/// `count` copies of a datatype at an address.
#[derive(Clone)]
pub(crate) struct Region {
    pub at: i64,
    /// The buffer argument of which it is a part.
    pub pointer: i64,
    pub count: u64,
    pub datatype: Rc<Datatype>,
    /// The variable that the buffer argument points to; `None` for `MPI_BOTTOM` and `NULL`.
    pub(super) home: Option<u32>,
}

/// Where a `NULL` buffer points: no displacement leads from here to a variable.
const NOWHERE: i64 = -(1 << 61);

impl Region {
    /// A count and a datatype without a buffer.
    pub fn nowhere(count: u64, datatype: Rc<Datatype>) -> Result<Region> {
        Region {
            at: NOWHERE,
            pointer: NOWHERE,
            count,
            datatype: datatype.clone(),
            home: None,
        }
        .part(0, count, datatype)
    }

    pub fn signature(&self) -> Signature<'_> {
        Signature {
            count: self.count,
            of: &self.datatype,
        }
    }

    pub fn bytes(&self) -> u64 {
        self.count * self.datatype.size
    }

    /// `count` copies of `datatype`, `offset` bytes further on.
    pub fn part(&self, offset: i128, count: u64, datatype: Rc<Datatype>) -> Result<Region> {
        let reach =
            i128::from(count) * i128::from((datatype.size as i64).max(datatype.extent().abs()));
        let at = i128::from(self.at) + offset;
        if reach >= 1 << 61 || at.abs() >= 1 << 62 {
            return Err(TooLarge.into());
        }
        Ok(Region {
            at: at as i64,
            pointer: self.pointer,
            count,
            datatype,
            home: self.home,
        })
    }

    /// `count` copies, starting `skip` extents further on.
    pub fn items(&self, skip: impl Into<i128>, count: u64) -> Result<Region> {
        let offset = skip
            .into()
            .checked_mul(self.datatype.extent().into())
            .ok_or(TooLarge)?;
        self.part(offset, count, self.datatype.clone())
    }

    /// The same entries at another address of a live process.
    pub fn moved_to(&self, at: i64) -> Region {
        Region { at, ..self.clone() }
    }

    /// The addresses of its first `len` bytes, in the order of its entries.
    pub fn ranges(&self, mut len: u64, platform: &Platform) -> Vec<Range<i64>> {
        let mut ranges: Vec<Range<i64>> = Vec::new();
        self.for_each_run(&mut |run| {
            let mut range = run.bytes(platform);
            range.end = range.start + len.min((range.end - range.start) as u64) as i64;
            len -= (range.end - range.start) as u64;
            match ranges.last_mut() {
                _ if range.is_empty() => {}
                Some(last) if last.end == range.start => last.end = range.end,
                _ => ranges.push(range),
            }
        });
        ranges
    }

    /// An upper bound on its separate blocks.
    pub(super) fn runs(&self) -> u64 {
        self.datatype.runs_of(self.count, self.datatype.extent())
    }

    /// From its lowest byte to its highest, holes included.
    pub fn span(&self) -> Option<Range<i64>> {
        let (low, high) = self.datatype.span?;
        let last = self.count.checked_sub(1)? as i64 * self.datatype.extent();
        Some(self.at + low + last.min(0)..self.at + high + last.max(0))
    }

    pub(super) fn may_lie_in(&self, buffer: usize) -> bool {
        self.home.is_none_or(|home| home as usize == buffer)
    }

    pub(super) fn for_each_run(&self, visit: &mut impl FnMut(ElementRun)) {
        if self.count > 0 {
            self.datatype.for_each_run(self.at, self.count, visit);
        }
    }
}

impl Machine<'_> {
    /// `count` copies of `datatype` at a buffer argument that is significant.
    pub fn region(&mut self, buffer: Buffer, count: u64, datatype: Rc<Datatype>) -> Result<Region> {
        let at = match buffer.pointer {
            Arg::Address(at) => at.code(),
            Arg::Bottom => 0,
            Arg::InPlace => {
                return self.refuse(
                    rules::IN_PLACE_WHERE,
                    format!("{} cannot be MPI_IN_PLACE here", buffer.name),
                );
            }
            _ => NOWHERE,
        };
        self.cite_if(at == 0, rules::BUFFER_BOTTOM);
        self.cite_if(!datatype.is_predefined(), rules::TYPE_MAP);
        let home = address::split(at).map(|(buffer, _)| buffer);
        let start = Region {
            at,
            pointer: at,
            count,
            datatype: datatype.clone(),
            home,
        };
        start.part(0, count, datatype)
    }

    /// A buffer whose pointer, count and datatype are all significant.
    pub fn buffer(&mut self, described: Described) -> Result<Region> {
        let count = self.natural(described.count)?;
        let datatype = self.committed(described.datatype)?;
        self.region(described.buffer, count, datatype)
    }

    /// Under one reading, a buffer that describes anything is not `NULL` even if it goes unused.
    pub fn require_memory(&self, region: &Region) -> Result<()> {
        let is_null = region.at < NOWHERE / 2 && region.bytes() > 0;
        self.require(
            !(is_null && self.reads_as(readings::NULL_IF_EMPTY)),
            rules::BUFFER_BOUNDS,
            || "a significant buffer is NULL, and its count is not 0",
        )
    }

    /// Two significant buffers of a collective, of which the call writes one, have pointers that
    /// tell them apart as far as the reading asks. Shared locations are looked for elsewhere.
    pub fn require_distinct(&self, buffers: [Buffer; 2], both_empty: bool) -> Result<()> {
        let pointers = buffers.map(|buffer| buffer.pointer);
        if pointers[0] != pointers[1] {
            return Ok(());
        }
        let is_variable = matches!(pointers[0], Arg::Address(_));
        let aliased = self.reads_as(readings::ALIAS_BY_POINTER)
            || both_empty && is_variable && !self.reads_as(readings::ALIAS_BY_LOCATION);
        self.require(
            !aliased,
            rules::CALL_ALIAS,
            || "the send and the receive buffer are the same pointer",
        )
    }
}
