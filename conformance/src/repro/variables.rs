//! C variables for a program's buffers and slots. Ranks share one where the scenario did.

use super::records::{Records, with_holes};
use super::text::Part;
use super::values::{Field, View, cell};
use mpiref_shim::c;
use mpiref_spec_model::constants::{self, Kind};
use mpiref_spec_model::platform::{Basic, Platform};
use mpiref_spec_model::program::{Address, Buffer, Displacement, Handle, Program};
use std::collections::{HashMap, HashSet};

/// Words of C, and names that the helpers or their headers use.
const RESERVED: &str = "auto break case char const continue default do double else enum extern float for goto if \
    inline int long register restrict return short signed sizeof static struct switch typedef union unsigned void \
    volatile while asm typeof bool true false alignas alignof constexpr nullptr static_assert thread_local \
    errno stdin stdout stderr linux unix memset remove munmap free isnan major minor size_t wchar_t \
    rank wrong line probe i want unset bytes compare succeed filled address hints info_from members group_of \
    local_group remote_group rank_in either or_else no_other all_agree error_class unweighted no_weights contents new_file \
    file_size enter_directory leave_directory hold tell drain tokens note_layout member gathered put_back still_works run main";

pub(super) struct Variables<'a> {
    program: &'a Program,
    platform: &'a Platform,
    taken: HashSet<String>,
    pub buffers: Vec<BufferVariable>,
    /// For each rank and buffer, an index into `buffers`.
    buffer_of: Vec<Vec<usize>>,
    pub handles: Vec<HandleVariable>,
    /// For each rank and slot, an index into `handles` and a place in that array.
    pub slot_of: Vec<Vec<(usize, usize)>>,
}

pub(super) struct BufferVariable {
    pub name: String,
    pub basic: Basic,
    /// How far past an aligned address it starts.
    pub shift: usize,
    /// Each rank that has it, with its index there.
    pub owners: Vec<(u32, u32)>,
}

/// An array, if a rank gives the same name to several handles.
pub(super) struct HandleVariable {
    pub name: String,
    pub kind: Kind,
    pub len: usize,
}

impl<'a> Variables<'a> {
    pub(super) fn new(program: &'a Program, platform: &'a Platform) -> Self {
        let mut all = Variables {
            program,
            platform,
            taken: RESERVED.split_whitespace().map(String::from).collect(),
            buffers: Vec::new(),
            buffer_of: Vec::new(),
            handles: Vec::new(),
            slot_of: Vec::new(),
        };
        let (mut buffers, mut handles) = (HashMap::new(), HashMap::new());
        for (part, rank) in program.ranks.iter().zip(0..) {
            let (mut seen, mut indexes) = (HashMap::new(), Vec::new());
            for (buffer, index) in part.buffers.iter().zip(0..) {
                let (basic, shift) = (
                    uniform(buffer, platform).unwrap_or(Basic::UnsignedChar),
                    c::misalignment(buffer, platform),
                );
                let key = (
                    buffer.name,
                    basic,
                    shift,
                    *seen.entry(buffer.name).and_modify(|n| *n += 1).or_insert(0),
                );
                let variable = *buffers.entry(key).or_insert_with(|| {
                    let name = all.fresh(&program.names[buffer.name as usize]);
                    all.buffers.push(BufferVariable {
                        name,
                        basic,
                        shift,
                        owners: Vec::new(),
                    });
                    all.buffers.len() - 1
                });
                all.buffers[variable].owners.push((rank, index));
                indexes.push(variable);
            }
            all.buffer_of.push(indexes);
            let (mut seen, mut places) = (HashMap::new(), Vec::new());
            for slot in &part.slots {
                let variable = *handles.entry((slot.name, slot.kind)).or_insert_with(|| {
                    let unnamed = slot.kind.c_type().trim_start_matches("MPI_").to_lowercase();
                    let name = all.fresh(
                        slot.name
                            .map_or(&unnamed, |name| &program.names[name as usize]),
                    );
                    all.handles.push(HandleVariable {
                        name,
                        kind: slot.kind,
                        len: 0,
                    });
                    all.handles.len() - 1
                });
                let place = *seen.entry(variable).and_modify(|n| *n += 1).or_insert(0);
                all.handles[variable].len = all.handles[variable].len.max(place + 1);
                places.push((variable, place));
            }
            all.slot_of.push(places);
        }
        all
    }

    /// A name like `wanted` that is free, and that no header makes a macro of.
    pub(super) fn fresh(&mut self, wanted: &str) -> String {
        let plain = wanted.replace(|c: char| !c.is_ascii_alphanumeric(), "_");
        let is_safe = plain.starts_with(|c: char| c.is_ascii_lowercase())
            && !["sa_", "si_", "st_", "sigev_"]
                .iter()
                .any(|start| plain.starts_with(start))
            && !plain.ends_with("_t")
            && !plain.contains("_fn");
        let base = if is_safe {
            plain
        } else {
            format!("the_{plain}_")
        };
        let numbered = (2..).map(|n| format!("{base}{n}"));
        let mut names = [base.clone()].into_iter().chain(numbered);
        names
            .find(|name| self.taken.insert(name.clone()))
            .unwrap_or_default()
    }

    /// Which of `buffers` stands for a rank's buffer.
    pub(super) fn index(&self, rank: u32, buffer: u32) -> usize {
        self.buffer_of[rank as usize][buffer as usize]
    }

    pub(super) fn view(&self, rank: u32, index: u32) -> View<'_> {
        let (variable, buffer) = (
            &self.buffers[self.index(rank, index)],
            &self.program.ranks[rank as usize].buffers[index as usize],
        );
        let whole = |basic| {
            vec![Field {
                bytes: 0..buffer.initial.len(),
                basic,
            }]
        };
        let known = uniform(buffer, self.platform).map(whole);
        let (fields, records) = match known.or_else(|| fields(buffer, self.platform)) {
            Some(fields) => (fields, None),
            None => (whole(Basic::UnsignedChar), records(buffer, self.platform)),
        };
        View {
            name: &variable.name,
            basic: variable.basic,
            fields,
            records,
            platform: self.platform,
        }
    }

    pub(super) fn handle(&self, rank: u32, handle: Handle) -> String {
        match handle {
            Handle::Named(named) => named.name().into(),
            Handle::Slot(slot) => self.place(self.slot_of[rank as usize][slot as usize]),
        }
    }

    pub(super) fn place(&self, (variable, place): (usize, usize)) -> String {
        match &self.handles[variable] {
            HandleVariable { name, len: 1, .. } => name.clone(),
            HandleVariable { name, .. } => format!("{name}[{place}]"),
        }
    }

    /// A C pointer. A datatype that no call takes data through may name a buffer that does not
    /// exist.
    pub(super) fn pointer(&self, rank: u32, address: Address) -> String {
        let Some(variable) = self.buffer_of[rank as usize].get(address.buffer as usize) else {
            return "NULL".into();
        };
        let BufferVariable { name, basic, .. } = &self.buffers[*variable];
        let size = self.platform.size(*basic) as i64;
        match address.offset {
            0 => name.clone(),
            offset @ 1.. if offset % size == 0 => format!("&{name}[{}]", offset / size),
            offset @ 1.. => format!("(char *){name} + {offset}"),
            offset => format!("(char *){name} - {}", -offset),
        }
    }

    pub(super) fn displacement(&self, rank: u32, displacement: Displacement) -> Part {
        match displacement {
            Displacement::Bytes(bytes) => Part::int(bytes.into()),
            Displacement::Absolute(address) => {
                format!("address({})", self.pointer(rank, address)).into()
            }
        }
    }
}

/// An integer of a program, which may be a named constant.
pub(super) fn integer(value: i64) -> Part {
    if constants::is_named(value) {
        constants::spell(value).into()
    } else {
        Part::int(value.into())
    }
}

/// The one type that a whole buffer can be seen as an array of.
fn uniform(buffer: &Buffer, platform: &Platform) -> Option<Basic> {
    let basic = cell(buffer.element.runs.first()?.basic);
    let fits = |bytes: i64| bytes % platform.size(basic) as i64 == 0;
    let mut runs = buffer.element.runs.iter();
    let is_regular =
        runs.all(|run| cell(run.basic) == basic && fits(run.offset - buffer.first_byte));
    let strides = buffer.count <= 1 || fits(buffer.element.extent);
    (is_regular && strides && fits(buffer.initial.len() as i64)).then_some(basic)
}

/// The most members that are written out one by one.
const MEMBERS: u64 = 32;

/// The members of a buffer's first `count` records, and the holes up to `len`.
fn members(buffer: &Buffer, platform: &Platform, count: u64, len: u64) -> Option<Vec<Field>> {
    if count.saturating_mul(buffer.element.runs.len().max(1) as u64) > MEMBERS {
        return None;
    }
    let mut members = Vec::new();
    for origin in (0..count as i64).map(|i| i * buffer.element.extent - buffer.first_byte) {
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

/// The members of a few records, and the holes between them.
fn fields(buffer: &Buffer, platform: &Platform) -> Option<Vec<Field>> {
    members(buffer, platform, buffer.count, buffer.initial.len())
}

/// Many records, one after the other. Gigabytes are left to the loops over repeats.
fn records(buffer: &Buffer, platform: &Platform) -> Option<Records> {
    let (extent, len) = (
        u64::try_from(buffer.element.extent).ok()?,
        buffer.initial.len(),
    );
    let members = members(buffer, platform, 1, extent).filter(|_| (1..=1 << 26).contains(&len))?;
    let ends_with_one = |member: &Field| (len - 1) % extent + 1 == member.bytes.end;
    members
        .iter()
        .any(ends_with_one)
        .then_some(Records { members, extent })
}
