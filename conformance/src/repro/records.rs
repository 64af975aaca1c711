//! Long arrays of records, member by member. As bytes they would show no pattern, and be written out.

use super::text::{Code, Part};
use super::values::{Field, Verb, View};
use mpiref_spec_model::Loose;
use mpiref_spec_model::bytes::Bytes;
use mpiref_spec_model::platform::{Basic, Platform};
use std::ops::Range;

/// Records that fill a buffer, but for the holes after the last one's last member.
pub(super) struct Records {
    /// Of the first record, with its holes.
    pub members: Vec<Field>,
    pub extent: u64,
}

/// One member of all records, as an array of its own.
struct Column<'a> {
    member: &'a Field,
    extent: u64,
    count: u64,
}

impl Column<'_> {
    fn width(&self) -> u64 {
        self.member.bytes.end - self.member.bytes.start
    }

    fn view<'a>(&self, platform: &'a Platform) -> View<'a> {
        View {
            name: "member",
            basic: self.member.basic,
            fields: vec![Field {
                bytes: 0..self.count * self.width(),
                basic: self.member.basic,
            }],
            records: None,
            platform,
        }
    }

    fn bytes(&self, all: &[u8]) -> Bytes {
        let Range { start, end } = self.member.bytes;
        let records = all.chunks(self.extent as usize).take(self.count as usize);
        let parts = records.flat_map(|record| &record[start as usize..end as usize]);
        parts.copied().collect::<Vec<_>>().into()
    }

    /// The part of the column that lies before a byte of the buffer.
    fn before(&self, at: u64) -> u64 {
        let inside = (at % self.extent).saturating_sub(self.member.bytes.start);
        (at / self.extent * self.width() + inside.min(self.width())).min(self.count * self.width())
    }

    fn around(&self, opening: &str, buffer: &str, statements: Code) -> Code {
        if statements.is_empty() {
            return statements;
        }
        let (ty, Column { extent, count, .. }) = (self.member.basic.c_type(), self);
        let (offset, width) = (self.member.bytes.start, self.width());
        let head =
            format!("{opening}({ty}, {buffer} + {offset}, {width}, {extent}, {count}) {{\n    ");
        let last = statements.len() - 1;
        let indent = |(i, part): (usize, Part)| match part {
            Part::Int(_) => part,
            text => {
                let text = text.to_string();
                let (body, end) = text.split_at(text.len() - usize::from(i == last));
                (body.replace('\n', "\n    ") + end).into()
            }
        };
        let body = statements.into_iter().enumerate().map(indent);
        [head.into()]
            .into_iter()
            .chain(body)
            .chain(["}\n".into()])
            .collect()
    }
}

impl Records {
    fn columns(&self, len: u64) -> impl Iterator<Item = Column<'_>> {
        self.members.iter().map(move |member| Column {
            member,
            extent: self.extent,
            count: (len + self.extent - member.bytes.end) / self.extent,
        })
    }

    pub(super) fn store(&self, buffer: &View, verb: Verb, bytes: &Bytes) -> Code {
        let all = bytes.to_vec();
        let store = |column: Column| {
            let view = column.view(buffer.platform);
            column.around(
                "SET_MEMBER",
                buffer.name,
                view.store(verb, 0, &column.bytes(&all)),
            )
        };
        self.columns(bytes.len()).flat_map(store).collect()
    }

    pub(super) fn check(
        &self,
        buffer: &View,
        bytes: &Bytes,
        loose: &[(Range<u64>, Loose)],
    ) -> Code {
        let all = bytes.to_vec();
        let check = |column: Column| {
            let within = |(range, loose): &(Range<u64>, Loose)| {
                let part = column.before(range.start)..column.before(range.end);
                (!part.is_empty()).then_some((part, *loose))
            };
            let loose: Vec<_> = loose.iter().filter_map(within).collect();
            let view = column.view(buffer.platform);
            column.around(
                "IN_MEMBER",
                buffer.name,
                view.check_bytes(&column.bytes(&all), &loose),
            )
        };
        self.columns(bytes.len()).flat_map(check).collect()
    }
}

/// Some members in order, with the holes between them up to `len`; `None` if any overlap.
pub(super) fn with_holes(mut members: Vec<Field>, len: u64) -> Option<Vec<Field>> {
    let hole = |bytes| Field {
        bytes,
        basic: Basic::UnsignedChar,
    };
    members.sort_by_key(|field| field.bytes.start);
    let (mut fields, mut end) = (Vec::new(), 0);
    for member in members.into_iter().chain([hole(len..len)]) {
        let before = hole(end..member.bytes.start);
        if member.bytes.start < std::mem::replace(&mut end, member.bytes.end) {
            return None;
        }
        fields.extend(
            [before, member]
                .into_iter()
                .filter(|it| !it.bytes.is_empty()),
        );
    }
    Some(fields)
}
