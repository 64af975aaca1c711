//! The buffers of a process, and the regions that calls describe in them.

use super::arrays::Loan;
use super::claims::Claim;
use super::{Args, Machine, Result, Stop};
use crate::data::{Data, Loose};
use crate::datatypes::{Datatype, Recipe, Signature, TooLarge};
use crate::limits;
use crate::platform::{Basic, Class, Platform};
use crate::program::{Arg, Buffer, Run, address};
use crate::readings;
use crate::rules::{self, Rule};
use std::ops::Range;
use std::rc::Rc;

#[derive(Default)]
pub(crate) struct Memory {
    pub buffers: Vec<Variable>,
    pub(super) claims: Vec<Claim>,
    pub(super) loans: Vec<Loan>,
}

pub(crate) struct Variable {
    pub data: Data,
    /// The type of all its elements, if it is a plain array.
    declared: Option<Basic>,
    /// The bytes from one element to the next.
    pub(super) stride: i64,
}

/// `count` copies of a datatype at an address.
#[derive(Clone)]
pub(crate) struct Region {
    pub at: i64,
    pub count: u64,
    pub datatype: Rc<Datatype>,
    /// The variable that the buffer argument points to; `None` for `MPI_BOTTOM` and `NULL`.
    home: Option<u32>,
}

/// The addresses that an operation reads and writes, sorted and joined.
#[derive(Default)]
pub(crate) struct Footprint {
    pub reads: Vec<Range<i64>>,
    pub writes: Vec<Range<i64>>,
    /// Locations written twice, where that has been allowed.
    pub twice: Vec<Range<i64>>,
    pub buffers: Vec<u32>,
    /// Nothing else may even read what it reads, as with a write to a file (14.4.1.2).
    pub exclusive: bool,
}

/// Where a `NULL` buffer points: no displacement leads from here to a variable.
const NOWHERE: i64 = -(1 << 61);

impl Region {
    /// A count and a datatype without a buffer.
    pub fn nowhere(count: u64, datatype: Rc<Datatype>) -> Result<Region> {
        Region {
            at: NOWHERE,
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

    /// An upper bound on its separate blocks.
    fn runs(&self) -> u64 {
        self.datatype.runs_of(self.count, self.datatype.extent())
    }

    /// From its lowest byte to its highest, holes included.
    fn span(&self) -> Option<Range<i64>> {
        let (low, high) = self.datatype.span?;
        let last = self.count.checked_sub(1)? as i64 * self.datatype.extent();
        Some(self.at + low + last.min(0)..self.at + high + last.max(0))
    }

    fn may_lie_in(&self, buffer: usize) -> bool {
        self.home.is_none_or(|home| home as usize == buffer)
    }

    fn for_each_run(&self, visit: &mut impl FnMut(Run)) {
        if self.count > 0 {
            self.datatype.for_each_run(self.at, self.count, visit);
        }
    }
}

/// Sorts and joins ranges, and returns the parts that stood in more than one.
fn join(ranges: &mut Vec<Range<i64>>) -> Vec<Range<i64>> {
    let mut twice = Vec::new();
    ranges.sort_unstable_by_key(|range| range.start);
    ranges.dedup_by(|next, last| {
        if next.start < last.end {
            twice.push(next.start..next.end.min(last.end));
        }
        let joins = next.start <= last.end;
        if joins {
            last.end = last.end.max(next.end);
        }
        joins
    });
    twice
}

pub(super) fn overlap(few: &[Range<i64>], many: &[Range<i64>]) -> bool {
    few.iter().any(|a| {
        many.get(many.partition_point(|b| b.end <= a.start))
            .is_some_and(|b| b.start < a.end)
    })
}

impl Footprint {
    pub(super) fn clashes(&self, other: &Footprint) -> bool {
        overlap(&self.writes, &other.writes)
            || overlap(&self.writes, &other.reads)
            || overlap(&self.reads, &other.writes)
    }

    /// Whether both read a location that one of them wants for itself.
    pub(super) fn intrudes(&self, other: &Footprint) -> bool {
        (self.exclusive || other.exclusive) && overlap(&self.reads, &other.reads)
    }
}

impl Memory {
    pub fn declare(&mut self, buffer: &Buffer, platform: &Platform) {
        let declared = match buffer.element.runs[..] {
            [run] if run.bytes(platform) == (0..buffer.element.extent) => Some(run.basic),
            _ => None,
        };
        self.buffers.push(Variable {
            data: buffer.initial.clone().into(),
            declared,
            stride: buffer.element.extent,
        });
    }

    /// The ranges that operations in flight may be writing.
    pub fn in_flight(&self) -> impl Iterator<Item = &Range<i64>> {
        self.claims.iter().flat_map(|claim| &claim.footprint.writes)
    }

    #[inline]
    fn locate(&self, range: &Range<i64>) -> Option<(usize, Range<u64>)> {
        let (buffer, start) = address::split(range.start)?;
        let (start, len) = (u64::try_from(start).ok()?, (range.end - range.start) as u64);
        (start + len <= self.buffers.get(buffer as usize)?.data.len())
            .then_some((buffer as usize, start..start + len))
    }

    /// Whether a region is sure to fit one variable, without a look at each of its runs.
    fn holds(&self, region: &Region, platform: &Platform) -> bool {
        let suits = |declared| {
            (region.datatype.uniform).is_some_and(|used| compatible(declared, used, platform))
        };
        let place = region.span().and_then(|span| self.locate(&span));
        place.is_some_and(|(buffer, _)| {
            region.may_lie_in(buffer) && self.buffers[buffer].declared.is_none_or(suits)
        })
    }

    /// Gives the memory that this takes.
    pub fn loosen(&mut self, range: &Range<i64>, loose: Loose) -> u64 {
        let Some((buffer, range)) = self.locate(range) else {
            return 0;
        };
        let data = &mut self.buffers[buffer].data;
        let before = data.held();
        data.loosen(range, loose);
        data.held().saturating_sub(before)
    }
}

/// Whether a variable of one C type may be described as another: only sign and name may differ,
/// and characters serve as raw storage.
fn compatible(declared: Basic, used: Basic, platform: &Platform) -> bool {
    let real = |basic: Basic| basic.component().unwrap_or(basic);
    let shape = |basic: Basic| {
        (
            real(basic).class() == Class::Float,
            platform.size(real(basic)),
        )
    };
    platform.size(declared) == 1
        || matches!(used, Basic::Byte | Basic::Packed)
        || shape(declared) == shape(used)
}

impl Machine<'_> {
    /// `count` copies of `datatype` at a buffer argument that is significant.
    pub fn region(
        &mut self,
        args: &Args,
        name: &str,
        count: u64,
        datatype: Rc<Datatype>,
    ) -> Result<Region> {
        let at = match args.get(name) {
            Arg::Address(at) => at.code(),
            Arg::Bottom => 0,
            Arg::InPlace => {
                return self.refuse(
                    rules::IN_PLACE_WHERE,
                    format!("{name} cannot be MPI_IN_PLACE here"),
                );
            }
            _ => NOWHERE,
        };
        self.cite_if(at == 0, rules::BUFFER_BOTTOM);
        self.cite_if(!datatype.is_predefined(), rules::TYPE_MAP);
        let home = address::split(at).map(|(buffer, _)| buffer);
        Region {
            at,
            count,
            datatype: datatype.clone(),
            home,
        }
        .part(0, count, datatype)
    }

    /// The usual triple of arguments.
    pub fn buffer(
        &mut self,
        args: &Args,
        buffer: &str,
        count: &str,
        datatype: &str,
    ) -> Result<Region> {
        let (count, datatype) = (self.natural(args, count)?, self.committed(args, datatype)?);
        self.region(args, buffer, count, datatype)
    }

    /// The addresses of some regions, each checked against its variable.
    fn addresses<'r>(
        &self,
        regions: impl IntoIterator<Item = &'r Region>,
        verb: &str,
    ) -> Result<Vec<Range<i64>>> {
        let (platform, memory) = (self.platform(), &self.processes[self.rank].memory);
        let mut ranges: Vec<Range<i64>> = Vec::new();
        let mut runs = 0u64;
        for region in regions.into_iter().filter(|region| region.bytes() > 0) {
            let most = region.runs();
            runs = runs.saturating_add(most);
            if runs > limits::RUNS {
                return Stop::input(format!(
                    "the call {verb} more than {} separate blocks",
                    limits::RUNS
                ));
            }
            let (mut fault, is_sound) = (None, memory.holds(region, platform));
            ranges.reserve(most as usize);
            let (mut first, mut several) = (None, false);
            region.for_each_run(&mut |run| {
                let range = run.bytes(platform);
                if region.home.is_none() {
                    let variable = address::split(range.start).map(|(buffer, _)| buffer);
                    several |= *first.get_or_insert(variable) != variable;
                }
                if !is_sound && fault.is_none() {
                    fault = self.misfit(region, run).map(|declared| (run, declared));
                }
                match ranges.last_mut() {
                    Some(last) if last.end == range.start => last.end = range.end,
                    _ => ranges.push(range),
                }
            });
            match fault {
                None => {}
                Some((run, None)) => {
                    return self.refuse(rules::BUFFER_BOUNDS, self.outside(region, run, verb));
                }
                Some((run, Some(declared))) => {
                    let message = format!(
                        "the call {verb} a buffer of {} as {}",
                        declared.c_type(),
                        run.basic.name()
                    );
                    return self.refuse(rules::TYPE_VARIABLE, message);
                }
            }
            self.require(
                !several || region.count == 1,
                rules::BUFFER_VARIABLES,
                || {
                    format!(
                        "the call {verb} {} copies of a datatype that spans several variables",
                        region.count
                    )
                },
            )?;
        }
        Ok(ranges)
    }

    /// Whether a run lies outside its variable, or else the variable's type if that is another.
    fn misfit(&self, region: &Region, run: Run) -> Option<Option<Basic>> {
        let (platform, memory) = (self.platform(), &self.processes[self.rank].memory);
        let place = memory.locate(&run.bytes(platform));
        let Some((buffer, _)) = place.filter(|(buffer, _)| region.may_lie_in(*buffer)) else {
            return Some(None);
        };
        let declared = memory.buffers[buffer].declared?;
        let fits =
            compatible(declared, run.basic, platform) || self.is_dropped(rules::TYPE_VARIABLE);
        (!fits).then_some(Some(declared))
    }

    fn outside(&self, region: &Region, run: Run, verb: &str) -> String {
        let Some(home) = region.home else {
            return format!("the call {verb} data at an address that lies in no buffer");
        };
        let Range { start, end } = run.bytes(self.platform());
        let (origin, len) = (
            address::of(home, 0),
            self.processes[self.rank].memory.buffers[home as usize]
                .data
                .len(),
        );
        format!(
            "the call {verb} bytes {}..{} of a buffer of {len} bytes",
            start - origin,
            end - origin
        )
    }

    pub fn fits(&self, region: &Region) -> bool {
        self.addresses([region], "").is_ok()
    }

    pub fn overlaps_itself<'r>(
        &self,
        regions: impl IntoIterator<Item = &'r Region>,
    ) -> Result<bool> {
        Ok(!join(&mut self.addresses(regions, "reads")?).is_empty())
    }

    /// Checks what a call reads and writes. `in_place` allows the two to overlap.
    pub fn footprint<'r>(
        &mut self,
        reads: impl IntoIterator<Item = &'r Region>,
        writes: impl IntoIterator<Item = &'r Region>,
        in_place: bool,
    ) -> Result<Rc<Footprint>> {
        let footprint = self.overlapping_footprint(reads, writes, in_place)?;
        self.require(footprint.twice.is_empty(), rules::WRITE_ONCE, || {
            let byte = address::split(footprint.twice[0].start).map_or(0, |(_, offset)| offset);
            format!("the call writes byte {byte} of its receive buffer more than once")
        })?;
        Ok(Rc::new(footprint))
    }

    /// The same, but writes may overlap each other.
    pub fn overlapping_footprint<'r>(
        &mut self,
        reads: impl IntoIterator<Item = &'r Region>,
        writes: impl IntoIterator<Item = &'r Region>,
        in_place: bool,
    ) -> Result<Footprint> {
        let (mut reads, mut writes) = (
            self.addresses(reads, "reads")?,
            self.addresses(writes, "writes")?,
        );
        self.spend(16 * (reads.len() + writes.len()) as u64)?;
        join(&mut reads);
        let twice = join(&mut writes);
        self.require(
            in_place || !overlap(&reads, &writes),
            rules::CALL_ALIAS,
            || "the send and the receive buffer overlap",
        )?;
        let mut buffers = Vec::new();
        for (buffer, _) in reads
            .iter()
            .chain(&writes)
            .filter_map(|range| address::split(range.start))
        {
            if !buffers.contains(&buffer) {
                buffers.push(buffer);
            }
        }
        self.cited.insert(rules::UNTOUCHED);
        Ok(Footprint {
            reads,
            writes,
            twice,
            buffers,
            exclusive: false,
        })
    }

    /// Appends the entries of a region to a message.
    pub fn pack(&mut self, region: &Region, message: &mut Data) -> Result<()> {
        let platform = self.platform();
        let memory = &self.processes[self.rank].memory;
        let before = message.held();
        let most = before + self.room();
        region.for_each_run(&mut |run| {
            if let Some((buffer, range)) = memory.locate(&run.bytes(platform))
                && message.held() <= most
            {
                message.append(&memory.buffers[buffer].data, range);
            }
        });
        self.spend(message.held() - before)
    }

    /// Stores `range` of a message, which may be shorter than the region.
    pub fn unpack(&mut self, region: &Region, message: &Data, mut range: Range<u64>) -> Result<()> {
        let room = self.room();
        let platform = self.platform();
        let memory = &mut self.processes[self.rank].memory;
        let size = platform.size(Basic::LongDouble) as i64;
        let value = platform.value_size(Basic::LongDouble) as i64;
        let items = (range.end - range.start)
            .checked_div(region.datatype.size)
            .unwrap_or(0);
        let mut grown = 0;
        region.for_each_run(&mut |run| {
            let Some((buffer, target)) = memory.locate(&run.bytes(platform)) else {
                return;
            };
            let len = (target.end - target.start).min(range.end - range.start);
            let is_padded =
                value < size && run.basic.component().unwrap_or(run.basic) == Basic::LongDouble;
            let paddings = if is_padded { len / size as u64 } else { 0 };
            if grown + paddings * Data::LOOSE_BYTES > room {
                grown = room + 1;
                return;
            }
            let data = &mut memory.buffers[buffer].data;
            let before = data.held();
            data.write(target.start, message, range.start..range.start + len);
            range.start += len;
            for element in 0..paddings {
                let at = target.start + element * size as u64;
                data.loosen(at + value as u64..at + size as u64, Loose::Padding);
            }
            grown += data.held().saturating_sub(before);
        });
        // A library may copy a predefined pair as the C struct that it is.
        let extent = region.datatype.extent();
        if let Recipe::Pair(value, index) = region.datatype.recipe
            && region.datatype.size as i64 != extent
        {
            let end = region.datatype.span.map_or(0, |(_, end)| end);
            let gap = platform.size(value) as i64..end - platform.size(index) as i64;
            for at in (0..items as i64).map(|item| region.at + item * extent) {
                grown += memory.loosen(&(at + gap.start..at + gap.end), Loose::Padding);
                grown += memory.loosen(&(at + end..at + extent), Loose::Padding);
            }
        }
        self.keep(grown)
    }

    /// Leaves a region unspecified, from byte `from` of its data on.
    pub fn spoil(&mut self, region: &Region, from: u64, rule: &'static Rule) -> Result<()> {
        let mut contents = Data::default();
        if from > 0 {
            self.pack(region, &mut contents)?;
        }
        contents.resize(from, rule);
        contents.resize(region.bytes(), rule);
        self.unpack(region, &contents, 0..region.bytes())
    }

    /// Notes the datatype that a callback of the current call will have to walk.
    pub fn note_layout(&mut self, datatype: &Datatype) -> Result<()> {
        let layout = datatype.layout(self.platform());
        self.keep(size_of_val(&layout.runs[..]) as u64)?;
        self.process().notes.layout = Some(layout);
        Ok(())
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
    pub fn require_distinct(&self, pointers: [&Arg; 2], both_empty: bool) -> Result<()> {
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
