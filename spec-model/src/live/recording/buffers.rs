//! The buffers of a recorded rank: each is a stretch of its memory that calls have used.

use super::DATA;
use crate::machine::{Disk, Presence, Region};
use crate::program::FILLER;
use crate::standard::platform::{Basic, Platform};
use crate::values::bytes::Bytes;
use std::collections::BTreeSet;
use std::ops::Range;

/// Bytes that have been read from some runs, or written to them.
pub(super) struct Copy {
    pub runs: Vec<Range<i64>>,
    pub bytes: Vec<u8>,
}

/// Memory that a call has used, with the one type that it has there, if any.
#[derive(Clone, PartialEq)]
pub(super) struct Use {
    span: Range<i64>,
    basic: Option<Basic>,
}

impl Use {
    pub fn bytes(span: Range<i64>) -> Use {
        Use { span, basic: None }
    }

    /// What lies at absolute addresses may be several variables.
    pub fn of(region: &Region, platform: &Platform) -> Vec<Use> {
        let basic = region.datatype.uniform;
        let runs = region.ranges(region.bytes(), platform);
        let low = region.datatype.span.map_or(0, |(low, _)| low);
        let first = region.pointer + low;
        let size = basic.map_or(1, |basic| platform.size(basic) as i64);
        let basic = basic.filter(|_| runs.iter().all(|run| (run.start - first) % size == 0));
        let spans = match region.span().filter(|_| region.pointer != 0) {
            // All blocks of one argument lie in one buffer.
            Some(span) => Vec::from_iter(Some(span.start.min(region.pointer + low)..span.end)),
            None => runs,
        };
        spans.into_iter().map(|span| Use { span, basic }).collect()
    }
}

/// What a file holds, if it is there and short. A longer one counts as empty.
pub(super) fn contents(disk: &dyn Disk, name: &str) -> Option<Vec<u8>> {
    if disk.look(name) == Presence::Absent {
        return None;
    }
    let file = disk.open(name, false, false).ok()?;
    let mut bytes = vec![
        0;
        disk.size(file)
            .ok()
            .filter(|&size| size <= DATA)
            .unwrap_or(0) as usize
    ];
    let read = disk.read(file, 0, &mut bytes);
    disk.close(file);
    read.ok().map(|()| bytes)
}

struct Buffer {
    span: Range<i64>,
    basic: Basic,
    /// What the scenario's buffer holds by now.
    holds: Bytes,
}

pub(super) struct Buffers<'a> {
    all: Vec<Buffer>,
    platform: &'a Platform,
}

impl<'a> Buffers<'a> {
    /// Uses that overlap are one buffer. It is of bytes unless they agree on a type.
    pub fn new(mut uses: Vec<Use>, platform: &'a Platform) -> Self {
        uses.sort_by_key(|used| used.span.start);
        uses.dedup_by(|next, last| {
            let overlaps = next.span.start < last.span.end;
            if overlaps {
                let is_in_step = |basic: &Basic| {
                    (next.span.start - last.span.start) % platform.size(*basic) as i64 == 0
                };
                last.basic = last
                    .basic
                    .filter(|basic| next.basic == Some(*basic) && is_in_step(basic));
                last.span.end = last.span.end.max(next.span.end);
            }
            overlaps
        });
        let buffer = |Use { span, basic }: Use| {
            let basic = basic.map(Basic::twin).filter(|basic| basic.has_literals());
            // A buffer begins on a boundary that suits any type, and its data has to lie as it did.
            let start = if basic.is_some() {
                span.start
            } else {
                span.start & !15
            };
            Buffer {
                holds: Bytes::repeat(&[FILLER], (span.end - start) as u64),
                span: start..span.end,
                basic: basic.unwrap_or(Basic::UnsignedChar),
            }
        };
        Buffers {
            all: uses.into_iter().map(buffer).collect(),
            platform,
        }
    }

    /// The first that ends after an address.
    fn after(&self, address: i64) -> usize {
        self.all
            .partition_point(|buffer| buffer.span.end <= address)
    }

    fn size(&self, index: usize) -> i64 {
        self.platform.size(self.all[index].basic) as i64
    }

    pub fn declarations(&self) -> impl Iterator<Item = String> {
        self.all.iter().enumerate().map(|(index, buffer)| {
            let count = (buffer.span.end - buffer.span.start) / self.size(index);
            format!("{} b{index}[{count}]", buffer.basic.c_type())
        })
    }

    pub fn contains(&self, address: i64) -> bool {
        self.all
            .get(self.after(address))
            .is_some_and(|it| it.span.start <= address)
    }

    /// An address, counted from the buffer that has the data which `first` is the first byte of.
    pub fn address(&self, address: i64, first: i64) -> String {
        let index = self.after(first);
        let Some(buffer) = self.all.get(index).filter(|it| it.span.start <= first) else {
            return "NULL".into();
        };
        let offset = address - buffer.span.start;
        match offset {
            0 => format!("b{index}"),
            _ if buffer.span.contains(&address) && offset % self.size(index) == 0 => {
                format!("&b{index}[{}]", offset / self.size(index))
            }
            _ => format!("&b{index}[0] + {offset}"),
        }
    }

    /// Takes over what has been copied, and gives the buffer and the index of each element that changes.
    pub fn take(&mut self, copy: &Copy) -> BTreeSet<(usize, i64)> {
        let mut changed = BTreeSet::new();
        let source = Bytes::from(copy.bytes.clone());
        let mut from = 0;
        for run in &copy.runs {
            let len = (run.end - run.start) as u64;
            let index = self.after(run.start);
            if self
                .all
                .get(index)
                .is_some_and(|it| it.span.start <= run.start && run.end <= it.span.end)
            {
                let size = self.size(index);
                let buffer = &mut self.all[index];
                let at = run.start - buffer.span.start;
                let mut old = vec![0; len as usize];
                buffer.holds.read(at as u64, &mut old);
                let differing = (at..)
                    .zip(old.iter().zip(&copy.bytes[from as usize..]))
                    .filter(|(_, (a, b))| a != b);
                changed.extend(differing.map(|(byte, _)| (index, byte / size)));
                buffer.holds.write(at as u64, &source, from..from + len);
            }
            from += len;
        }
        changed
    }

    fn element(&self, index: usize, element: i64) -> String {
        let Buffer { basic, holds, .. } = &self.all[index];
        let at = element * self.size(index);
        self.platform.literal(*basic, holds, at as u64)
    }

    /// The statements that make the buffers hold what a call has read.
    pub fn stores(&mut self, copy: &Copy) -> Vec<String> {
        let changed: Vec<_> = self.take(copy).into_iter().collect();
        let mut stores = Vec::new();
        for own in changed.chunk_by(|a, b| a.0 == b.0) {
            let index = own[0].0;
            let span = &self.all[index].span;
            let count = (span.end - span.start) / self.size(index);
            if count > 1 && own.len() > 1 && copy.runs.contains(span) {
                let mut values: Vec<_> = (0..count).map(|at| self.element(index, at)).collect();
                let is_uniform = values.iter().all(|value| *value == values[0]);
                let all = if is_uniform {
                    values.remove(0)
                } else {
                    format!("[{}]", values.join(", "))
                };
                stores.push(format!("b{index} = {all}"));
            } else {
                stores.extend(
                    own.iter()
                        .map(|&(_, at)| format!("b{index}[{at}] = {}", self.element(index, at))),
                );
            }
        }
        stores
    }
}
