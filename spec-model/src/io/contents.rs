//! The bytes that a write puts into a file, and those that a read gets from it.

use super::conversions;
use super::effects::{Access, Effect};
use super::representation::Representation;
use super::tiling::View;
use crate::machine::{Machine, Result};
use crate::procedures::Way;
use crate::standard::constants::MODE_SEQUENTIAL;
use crate::standard::platform::{Basic, Platform};
use crate::standard::rules::{self, Rule};
use crate::typemaps::{Datatype, endless};
use crate::values::data::{Data, Loose};
use std::ops::Range;
use std::rc::Rc;

/// The memory that the model keeps for each range of an access.
const RANGE_BYTES: u64 = 64;

/// How many bytes come before the first that lies past the end of the file.
pub(super) fn available(ranges: &[Range<u64>], size: u64) -> u64 {
    let whole = ranges.iter().take_while(|range| range.end <= size).count();
    ranges
        .iter()
        .take(whole + 1)
        .map(|range| range.end.min(size).saturating_sub(range.start))
        .sum()
}

/// The pieces of an access that have one basic type of the etype each; none if that is `MPI_BYTE`.
fn typed(view: &View, ranges: &[Range<u64>]) -> Vec<(Range<u64>, Option<Basic>)> {
    if view.is_of_bytes() {
        return ranges.iter().map(|range| (range.clone(), None)).collect();
    }
    let mut runs = endless(&view.etype)
        .map(|(basic, count)| (basic, count.saturating_mul(view.platform.size(basic))));
    let mut pieces = Vec::new();
    // The basic type that the etype has come to, and how many of its bytes are left.
    let mut basic = Basic::Byte;
    let mut left = 0;
    for Range { mut start, end } in ranges.iter().cloned() {
        while start < end {
            if left == 0 {
                (basic, left) = runs.next().expect("the sequence is endless");
            }
            let len = left.min(end - start);
            let is_typed = !matches!(basic, Basic::Byte | Basic::Packed);
            pieces.push((start..start + len, is_typed.then_some(basic)));
            start += len;
            left -= len;
        }
    }
    pieces
}

/// 14.6.10: puts data into some ranges of the file, which grows to hold them. What lies between its
/// old end and the data is unspecified.
pub(super) fn write(
    m: &mut Machine,
    index: usize,
    view: &View,
    ranges: Vec<Range<u64>>,
    data: &Data,
) -> Result<()> {
    m.spend(RANGE_BYTES * ranges.len() as u64)?;
    let handle = m.files().accesses[index].handle;
    let end = ranges.last().map_or(0, |range| range.end);
    let internal = view.opaque;
    let file = m.files().file(handle);
    let size = file.size();
    if size > 0 && file.opaque != internal {
        m.files_mut().lose(handle, rules::DATAREP);
    } else if end < size
        && m.files().open_of(handle).has(MODE_SEQUENTIAL)
        && !m.is_dropped(rules::FILE_SEQUENTIAL)
    {
        // Such a write may or may not truncate the file.
        m.files_mut().lose(handle, rules::FILE_SEQUENTIAL);
    }
    let room = m.room();
    let file = m.files_mut().file_mut(handle);
    let mut at = 0;
    let before = file.data.held();
    file.opaque |= internal;
    file.resize(size.max(end), rules::FILE_SIZE);
    for (piece, basic) in typed(view, &ranges) {
        let len = piece.end - piece.start;
        if file.size_on_disk.is_none() {
            file.data.write(piece.start, data, at..at + len);
        }
        file.tag(piece, basic.map(|basic| (basic, view.representation)));
        at += len;
        if file.data.held() > before + room {
            break;
        }
    }
    let grown = file.data.held().saturating_sub(before);
    m.keep(grown)?;
    let access = &mut m.files_mut().accesses[index];
    access.ranges = ranges;
    access.grows = end > size;
    Ok(())
}

/// The bytes of the whole basic elements among the first `len` of copies of a datatype.
fn whole_elements(datatype: &Datatype, len: u64, platform: &Platform) -> u64 {
    let mut left = len % datatype.size;
    for &(basic, count) in datatype.signature() {
        let taken = count.min(left / platform.size(basic));
        left -= taken * platform.size(basic);
        if taken < count {
            break;
        }
    }
    len - left
}

/// Data is read with the etype and the representation that wrote it, or as bytes (14.6.6).
fn check_types(m: &Machine, index: usize, view: &View, ranges: &[Range<u64>]) -> Result<()> {
    if m.is_dropped(rules::FILE_TYPE_MATCH) {
        return Ok(());
    }
    let Access { handle, call, .. } = m.files().accesses[index];
    for (piece, basic) in typed(view, ranges) {
        let Some(basic) = basic else { continue };
        let mut tags = m.files().file(handle).tags(piece);
        let Some((written, _)) = tags.find(|&tag| tag != (basic, view.representation)) else {
            continue;
        };
        let how = if basic == written {
            "in another representation".into()
        } else {
            format!("as {}", written.name())
        };
        return m.refuse_at(
            &[call],
            rules::FILE_TYPE_MATCH,
            format!("the call reads as {} what was written {how}", basic.name()),
        );
    }
    Ok(())
}

/// Why nothing can be said of what a read gets, if so.
fn why_unknown(m: &Machine, index: usize, view: &View) -> Option<&'static Rule> {
    let Access { handle, call, .. } = m.files().accesses[index];
    let file = m.files().file(handle);
    if let Some(rule) = m.files().lost(handle) {
        Some(rule)
    } else if file.size() > 0 && file.opaque != view.opaque {
        Some(rules::DATAREP)
    } else if m.files().hindsight.unsure.contains(&call) {
        Some(rules::FILE_SIZE)
    } else {
        None
    }
}

/// 14.4.1.4: gets the data of some ranges, as far as the file goes. `bytes` is their size in memory.
pub(super) fn read(
    m: &mut Machine,
    index: usize,
    view: &View,
    ranges: Vec<Range<u64>>,
    datatype: &Rc<Datatype>,
    bytes: u64,
) -> Result<Effect> {
    let handle = m.files().accesses[index].handle;
    let file = m.files().file(handle);
    let size = file.size();
    let there = available(&ranges, size);
    let mut stream = Data::default();
    let mut frontier = None;
    for range in &ranges {
        let part = range.start.min(size)..range.end.min(size);
        let gap = file
            .data
            .loose_in(part.clone())
            .find(|(_, loose)| *loose == Loose::Unspecified(rules::FILE_SIZE));
        frontier = frontier
            .or(gap.map(|(gap, _)| gap.start))
            .or((range.end > size).then_some(size.max(range.start)));
        if file.size_on_disk.is_none() {
            stream.append(&file.data, part);
        }
        m.require_room(stream.held())?;
    }
    match m.read_from_disk(handle, &ranges) {
        Some(Ok(data)) => stream = data,
        Some(Err(class)) => return Ok(Effect::failed(class)),
        None => {}
    }
    let unknown = why_unknown(m, index, view);
    if unknown.is_none() {
        check_types(m, index, view, &ranges)?;
    }
    m.spend(stream.bytes.weight() + RANGE_BYTES * ranges.len() as u64)?;
    let requested: u64 = ranges.iter().map(|range| range.end - range.start).sum();
    let access = &mut m.files_mut().accesses[index];
    access.ranges = ranges;
    access.frontier = frontier;
    if unknown.is_some() {
        return Ok(Effect {
            rule: unknown,
            ..Effect::of(None)
        });
    }
    let whole = if there == requested {
        there
    } else {
        there - there % view.etype.size
    };
    stream.resize(whole, rules::FILE_SHORT_READ);
    if let Representation::Foreign(_) = view.representation {
        let (elements, delivered) = conversions::elements_in(m, datatype, &view.platform, whole);
        return Ok(Effect {
            data: stream,
            unconverted: Some(elements),
            ..Effect::of(Some(delivered))
        });
    }
    let mut data = view
        .representation
        .convert(m, datatype, stream, Way::Read)?;
    if data.len() == bytes {
        return Ok(Effect {
            data,
            ..Effect::of(Some(bytes))
        });
    }
    // The text does not say what counts when the file ends inside an etype or an element.
    let delivered = whole_elements(datatype, data.len(), m.platform());
    let stored = datatype.rebuilt(&view.platform)?;
    let clean = whole == there && whole_elements(&stored, there, &view.platform) == there;
    data.resize(delivered, rules::FILE_SHORT_READ);
    Ok(Effect {
        data,
        touched: if clean { delivered } else { bytes },
        rule: Some(rules::FILE_SHORT_READ),
        ..Effect::of((clean || m.is_live()).then_some(delivered))
    })
}
