//! Long arrays of records, member by member. As bytes they would show no pattern, and be written out.

use super::shape::{Field, Records};
use super::view::{Verb, View};
use crate::helpers::{IN_MEMBER, SET_MEMBER};
use crate::syntax::{Code, Expr, Helper, Statement, c, call};
use mpiref_spec_model::Loose;
use mpiref_spec_model::bytes::Bytes;
use mpiref_spec_model::platform::Platform;
use std::ops::Range;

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
        View::array(
            "member".into(),
            self.member.basic,
            self.count * self.width(),
            platform,
        )
    }

    fn bytes(&self, all: &[u8]) -> Bytes {
        let Range { start, end } = self.member.bytes;
        let records = all.chunks(self.extent as usize).take(self.count as usize);
        let parts = records.flat_map(|record| &record[start as usize..end as usize]);
        parts.copied().collect::<Vec<_>>().into()
    }

    /// How many bytes of the column lie before a byte of the buffer.
    fn before(&self, at: u64) -> u64 {
        let in_record = (at % self.extent).saturating_sub(self.member.bytes.start);
        let bytes = at / self.extent * self.width() + in_record.min(self.width());
        bytes.min(self.count * self.width())
    }

    /// A block in which `member` points to a copy of the column.
    fn block(&self, helper: &'static Helper, buffer: &View, body: Code) -> Option<Statement> {
        let args = [
            self.member.basic.c_type().into(),
            c![&buffer.name, " + ", Expr::int(self.member.bytes.start)],
            Expr::int(self.width()),
            Expr::int(self.extent),
            Expr::int(self.count),
        ];
        (!body.is_empty()).then(|| Statement::Block {
            head: call(helper, args),
            body,
        })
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
        let mut code = Code::new();
        for column in self.columns(bytes.len()) {
            let stores = column
                .view(buffer.platform)
                .store(verb, 0, &column.bytes(&all));
            code.extend(column.block(&SET_MEMBER, buffer, stores));
        }
        code
    }

    pub(super) fn check(
        &self,
        buffer: &View,
        bytes: &Bytes,
        loose: &[(Range<u64>, Loose)],
    ) -> Code {
        let all = bytes.to_vec();
        let mut code = Code::new();
        for column in self.columns(bytes.len()) {
            let in_column = |(range, loose): &(Range<u64>, Loose)| {
                let part = column.before(range.start)..column.before(range.end);
                (!part.is_empty()).then_some((part, *loose))
            };
            let loose: Vec<_> = loose.iter().filter_map(in_column).collect();
            let checks = column
                .view(buffer.platform)
                .check_bytes(&column.bytes(&all), &loose);
            code.extend(column.block(&IN_MEMBER, buffer, checks));
        }
        code
    }
}
