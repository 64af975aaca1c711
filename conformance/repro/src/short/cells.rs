//! The C type of an array's entries: a basic type, or a structure of a few.

use crate::memory::{cell, number, uniform, value_size};
use crate::syntax::Expr;
use mpiref_spec_model::bytes::Bytes;
use mpiref_spec_model::platform::{Basic, Platform};
use mpiref_spec_model::program::Buffer;

const MEMBER_NAMES: [&str; 6] = [".a", ".b", ".c", ".d", ".e", ".f"];

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Cells {
    pub members: Vec<Member>,
    /// The bytes from one entry to the next.
    pub extent: u64,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Member {
    /// What follows an entry to select it. It is empty if the entry is of a basic type.
    pub selector: &'static str,
    pub offset: u64,
    pub basic: Basic,
}

impl Cells {
    pub(super) fn plain(basic: Basic, platform: &Platform) -> Cells {
        let only = Member {
            selector: "",
            offset: 0,
            basic,
        };
        Cells {
            members: vec![only],
            extent: platform.size(basic),
        }
    }

    /// Bytes, if there is no better way to see the buffer.
    pub(super) fn of(buffer: &Buffer, platform: &Platform) -> Cells {
        match uniform(buffer, platform) {
            Some(basic) => Cells::plain(basic, platform),
            None => Cells::structure(buffer, platform)
                .unwrap_or_else(|| Cells::plain(Basic::UnsignedChar, platform)),
        }
    }

    /// `None` unless a compiler lays the members out as the buffer has them.
    fn structure(buffer: &Buffer, platform: &Platform) -> Option<Cells> {
        let mut members = Vec::new();
        let (mut end, mut align) = (0u64, 1);
        for run in &buffer.element.runs {
            let basic = cell(run.basic);
            end = end.next_multiple_of(platform.align(basic));
            align = align.max(platform.align(basic));
            (run.offset == end as i64).then_some(())?;
            for _ in 0..run.count * platform.size(run.basic) / platform.size(basic) {
                members.push(Member {
                    selector: MEMBER_NAMES.get(members.len())?,
                    offset: end,
                    basic,
                });
                end += platform.size(basic);
            }
        }
        let extent = end.next_multiple_of(align);
        let fits = buffer.first_byte == 0 && extent > 0 && buffer.element.extent == extent as i64;
        fits.then_some(Cells { members, extent })
    }

    pub(super) fn basic(&self) -> Option<Basic> {
        let first = self.members[0];
        first.selector.is_empty().then_some(first.basic)
    }

    pub(super) fn c_type(&self) -> String {
        if let Some(basic) = self.basic() {
            return basic.c_type().into();
        }
        let declared = |it: &Member| format!("{} {}; ", it.basic.c_type(), &it.selector[1..]);
        let members: String = self.members.iter().map(declared).collect();
        format!("struct {{ {members}}}")
    }

    /// The entry and the member that hold a byte.
    pub(super) fn at(&self, byte: u64, platform: &Platform) -> Option<(u64, Member)> {
        let holds = |member: &&Member| {
            let bytes = member.offset..member.offset + platform.size(member.basic);
            bytes.contains(&(byte % self.extent))
        };
        Some((byte / self.extent, *self.members.iter().find(holds)?))
    }
}

/// The literal for the value that starts at a byte.
pub(super) fn read(basic: Basic, bytes: &Bytes, at: u64, platform: &Platform) -> Expr {
    let mut room = [0; 16];
    let raw = &mut room[..value_size(basic, platform) as usize];
    bytes.read(at, raw);
    number(basic, raw)
}
