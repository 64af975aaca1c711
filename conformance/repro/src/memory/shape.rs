//! The C types through which a buffer's bytes are seen.

use mpiref_spec_model::platform::{Basic, Class, Platform};
use mpiref_spec_model::program::Buffer;
use std::ops::Range;

/// The most members that are written out one by one.
const MOST_MEMBERS: u64 = 32;
/// A longer buffer is not taken apart by members, and is left to the loops over repeats.
const LONGEST_RECORDS: u64 = 64 << 20;

/// A stretch of memory that is seen as an array of one real type.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Field {
    pub bytes: Range<u64>,
    pub basic: Basic,
}

/// Records that fill a buffer, but for the holes after the last one's last member.
pub(crate) struct Records {
    /// Of the first record, with its holes.
    pub(super) members: Vec<Field>,
    pub(super) extent: u64,
}

/// The C type that shows a basic type's values, filler included.
pub(crate) fn cell(basic: Basic) -> Basic {
    let real = basic.component().unwrap_or(basic.twin());
    match basic.class() {
        Class::Logical | Class::Byte | Class::Packed => Basic::UnsignedChar,
        _ if real.is_c() => real,
        _ => Basic::UnsignedChar,
    }
}

/// The one type that a whole buffer can be seen as an array of.
pub(crate) fn uniform(buffer: &Buffer, platform: &Platform) -> Option<Basic> {
    let basic = cell(buffer.element.runs.first()?.basic);
    let fits = |bytes: i64| bytes % platform.size(basic) as i64 == 0;
    let mut runs = buffer.element.runs.iter();
    let is_regular =
        runs.all(|run| cell(run.basic) == basic && fits(run.offset - buffer.first_byte));
    let stride_fits = buffer.count <= 1 || fits(buffer.element.extent);
    (is_regular && stride_fits && fits(buffer.initial.len() as i64)).then_some(basic)
}

/// The fields that make up a buffer and, where they are mere bytes, perhaps a better way to see it.
pub(crate) fn shape_of(buffer: &Buffer, platform: &Platform) -> (Vec<Field>, Option<Records>) {
    let len = buffer.initial.len();
    let whole = |basic| {
        vec![Field {
            bytes: 0..len,
            basic,
        }]
    };
    if let Some(basic) = uniform(buffer, platform) {
        return (whole(basic), None);
    }
    match members(buffer, platform, buffer.count, len) {
        Some(fields) => (fields, None),
        None => (whole(Basic::UnsignedChar), records(buffer, platform)),
    }
}

/// The members of a buffer's first `count` records, and the holes up to `len`.
fn members(buffer: &Buffer, platform: &Platform, count: u64, len: u64) -> Option<Vec<Field>> {
    if count.saturating_mul(buffer.element.runs.len().max(1) as u64) > MOST_MEMBERS {
        return None;
    }
    let mut members = Vec::new();
    for index in 0..count as i64 {
        let origin = index * buffer.element.extent - buffer.first_byte;
        for run in &buffer.element.runs {
            let start = u64::try_from(origin + run.offset).ok()?;
            members.push(Field {
                bytes: start..start + run.count * platform.size(run.basic),
                basic: cell(run.basic),
            });
        }
    }
    with_holes(members, len)
}

/// Some members in order, with the holes between them up to `len`; `None` if any overlap.
fn with_holes(mut members: Vec<Field>, len: u64) -> Option<Vec<Field>> {
    let hole = |bytes| Field {
        bytes,
        basic: Basic::UnsignedChar,
    };
    members.sort_by_key(|member| member.bytes.start);
    let mut fields = Vec::new();
    let mut end = 0;
    for member in members {
        if member.bytes.start < end {
            return None;
        }
        fields.push(hole(end..member.bytes.start));
        end = member.bytes.end;
        fields.push(member);
    }
    if len < end {
        return None;
    }
    fields.push(hole(end..len));
    fields.retain(|field| !field.bytes.is_empty());
    Some(fields)
}

fn records(buffer: &Buffer, platform: &Platform) -> Option<Records> {
    let extent = u64::try_from(buffer.element.extent).ok()?;
    let len = buffer.initial.len();
    if !(1..=LONGEST_RECORDS).contains(&len) {
        return None;
    }
    let members = members(buffer, platform, 1, extent)?;
    let ends_the_buffer = |member: &Field| (len - 1) % extent + 1 == member.bytes.end;
    members
        .iter()
        .any(ends_the_buffer)
        .then_some(Records { members, extent })
}
