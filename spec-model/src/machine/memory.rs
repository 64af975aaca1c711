//! The variables of a process, and the check that an operation stays inside them.

use super::arrays::Loan;
use super::claims::Claim;
use super::{Machine, Region, Result, Stop};
use crate::program::{Buffer, ElementRun, address};
use crate::settings::{growth, limits};
use crate::standard::platform::{Basic, Class, Platform};
use crate::standard::rules;
use crate::values::data::{Data, Loose};
use smallvec::SmallVec;
use std::ops::Range;
use std::rc::Rc;

#[derive(Default)]
pub(crate) struct Memory {
    pub buffers: Vec<Variable>,
    pub(super) claims: Vec<Claim>,
    pub(super) loans: Vec<Loan>,
    /// How many claims and loans there have been.
    pub(super) lent: u64,
}

pub(crate) struct Variable {
    pub data: Data,
    /// The type of all its elements, if it is a plain array.
    declared: Option<Basic>,
    /// The bytes from one element to the next.
    pub(super) stride: i64,
}

/// Addresses. Those of most buffers are one range.
type Ranges = SmallVec<[Range<i64>; 1]>;

/// The addresses that an operation reads and writes, sorted and joined.
#[derive(Default)]
pub(crate) struct Footprint {
    pub reads: Ranges,
    pub writes: Ranges,
    /// Locations written twice, where that has been allowed.
    pub twice: Vec<Range<i64>>,
    pub buffers: SmallVec<[u32; 4]>,
    /// Nothing else may even read what it reads, as with a write to a file (14.4.1.2).
    pub exclusive: bool,
}

/// Whether what an operation reads may overlap what it writes.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Overlap {
    Refused,
    InPlace,
}

/// No process has memory below this address (20.3.3).
const ZERO_PAGE: i64 = 4096;

/// How entries do not fit the variable that they are to lie in.
enum Misfit {
    Outside,
    DeclaredAs(Basic),
}

/// Sorts and joins ranges, and returns the parts that stood in more than one.
fn join(ranges: &mut Ranges) -> Vec<Range<i64>> {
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
    pub fn declare(&mut self, buffer: &Buffer, platform: &Platform, ranks: usize) {
        let declared = match buffer.element.runs[..] {
            [run] if run.bytes(platform) == (0..buffer.element.extent) => Some(run.basic),
            _ => None,
        };
        let variable = Variable {
            data: buffer.initial.clone().into(),
            declared,
            stride: buffer.element.extent,
        };
        growth::push(&mut self.buffers, variable, ranks);
    }

    /// The ranges that operations in flight may be writing.
    pub fn in_flight(&self) -> impl Iterator<Item = &Range<i64>> {
        self.claims.iter().flat_map(|claim| &claim.footprint.writes)
    }

    #[inline]
    pub(super) fn locate(&self, range: &Range<i64>) -> Option<(usize, Range<u64>)> {
        let (buffer, start) = address::split(range.start)?;
        let start = u64::try_from(start).ok()?;
        let len = (range.end - range.start) as u64;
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
    /// The addresses of some regions, each checked against its variable.
    fn addresses<'r>(
        &self,
        regions: impl IntoIterator<Item = &'r Region>,
        verb: &str,
    ) -> Result<Ranges> {
        let platform = self.platform();
        let memory = &self.processes[self.rank].memory;
        let mut ranges = Ranges::new();
        let mut runs = 0u64;
        for region in regions.into_iter().filter(|region| region.bytes() > 0) {
            if let Some(host) = self.host {
                host.note_region(self, region);
            }
            let most = region.runs();
            runs = runs.saturating_add(most);
            if runs > limits::RUNS {
                return Stop::input(format!(
                    "the call {verb} more than {} separate blocks",
                    limits::RUNS
                ));
            }
            let mut fault = None;
            // Only a live rank itself knows where its variables end.
            let is_sound = self.is_live() || memory.holds(region, platform);
            if self.is_live() && region.span().is_some_and(|span| span.start < ZERO_PAGE) {
                return self.refuse(
                    rules::BUFFER_BOUNDS,
                    format!("the call {verb} data at NULL"),
                );
            }
            if most > 1 {
                ranges.reserve(most as usize);
            }
            let mut first = None;
            let mut several = false;
            region.for_each_run(&mut |run| {
                let range = run.bytes(platform);
                if region.home.is_none() && !self.is_live() {
                    let variable = address::split(range.start).map(|(buffer, _)| buffer);
                    several |= *first.get_or_insert(variable) != variable;
                }
                if !is_sound && fault.is_none() {
                    fault = self.misfit(region, run).map(|misfit| (run, misfit));
                }
                match ranges.last_mut() {
                    Some(last) if last.end == range.start => last.end = range.end,
                    _ => ranges.push(range),
                }
            });
            match fault {
                None => {}
                Some((run, Misfit::Outside)) => {
                    return self.refuse(rules::BUFFER_BOUNDS, self.outside(region, run, verb));
                }
                Some((run, Misfit::DeclaredAs(declared))) => {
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

    fn misfit(&self, region: &Region, run: ElementRun) -> Option<Misfit> {
        let platform = self.platform();
        let memory = &self.processes[self.rank].memory;
        let place = memory.locate(&run.bytes(platform));
        let Some((buffer, _)) = place.filter(|(buffer, _)| region.may_lie_in(*buffer)) else {
            return Some(Misfit::Outside);
        };
        let declared = memory.buffers[buffer].declared?;
        let fits =
            compatible(declared, run.basic, platform) || self.is_dropped(rules::TYPE_VARIABLE);
        (!fits).then_some(Misfit::DeclaredAs(declared))
    }

    fn outside(&self, region: &Region, run: ElementRun, verb: &str) -> String {
        let Some(home) = region.home else {
            return format!("the call {verb} data at an address that lies in no buffer");
        };
        let Range { start, end } = run.bytes(self.platform());
        let origin = address::of(home, 0);
        let len = self.processes[self.rank].memory.buffers[home as usize]
            .data
            .len();
        format!(
            "the call {verb} bytes {}..{} of a buffer of {len} bytes",
            start - origin,
            end - origin
        )
    }

    /// Whether a region is sure to be memory of the process.
    pub fn fits(&self, region: &Region) -> bool {
        !self.is_live() && self.addresses([region], "").is_ok()
    }

    /// The same, if it lies in one variable whose type suits it. This takes no look at its runs.
    pub fn fits_plainly(&self, region: &Region) -> bool {
        !self.is_live()
            && self.processes[self.rank]
                .memory
                .holds(region, self.platform())
    }

    pub fn overlaps_itself<'r>(
        &self,
        regions: impl IntoIterator<Item = &'r Region>,
    ) -> Result<bool> {
        Ok(!join(&mut self.addresses(regions, "reads")?).is_empty())
    }

    /// The memory of an operation that only reads a region.
    pub fn reading(&mut self, region: &Region) -> Result<Rc<Footprint>> {
        self.footprint([region], [], Overlap::Refused)
    }

    /// The memory of an operation that only writes a region.
    pub fn writing(&mut self, region: &Region) -> Result<Rc<Footprint>> {
        self.footprint([], [region], Overlap::Refused)
    }

    /// Checks what a call reads and writes.
    pub fn footprint<'r>(
        &mut self,
        reads: impl IntoIterator<Item = &'r Region>,
        writes: impl IntoIterator<Item = &'r Region>,
        shared: Overlap,
    ) -> Result<Rc<Footprint>> {
        let footprint = self.overlapping_footprint(reads, writes, shared)?;
        self.require(footprint.twice.is_empty(), rules::WRITE_ONCE, || {
            let byte = address::split(footprint.twice[0].start).map_or(0, |(_, offset)| offset);
            if self.is_live() {
                return "the call writes part of its receive buffer more than once".into();
            }
            format!("the call writes byte {byte} of its receive buffer more than once")
        })?;
        Ok(Rc::new(footprint))
    }

    /// The same, but writes may overlap each other.
    pub fn overlapping_footprint<'r>(
        &mut self,
        reads: impl IntoIterator<Item = &'r Region>,
        writes: impl IntoIterator<Item = &'r Region>,
        shared: Overlap,
    ) -> Result<Footprint> {
        let mut reads = self.addresses(reads, "reads")?;
        let mut writes = self.addresses(writes, "writes")?;
        self.spend(16 * (reads.len() + writes.len()) as u64)?;
        join(&mut reads);
        let twice = join(&mut writes);
        self.require(
            shared == Overlap::InPlace || !overlap(&reads, &writes),
            rules::CALL_ALIAS,
            || "the send and the receive buffer overlap",
        )?;
        let mut buffers = SmallVec::new();
        for (buffer, _) in reads
            .iter()
            .chain(&writes)
            .filter_map(|range| address::split(range.start))
        {
            if !buffers.contains(&buffer) {
                buffers.push(buffer);
            }
        }
        self.mention(rules::UNTOUCHED);
        Ok(Footprint {
            reads,
            writes,
            twice,
            buffers,
            exclusive: false,
        })
    }
}
