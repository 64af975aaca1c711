//! C variables for a program's buffers and slots. Ranks share one where the scenario did.

use crate::helpers::ADDRESS;
use crate::memory::{View, shape_of, uniform};
use crate::syntax::{Expr, Names, Token, c, call};
use mpiref_shim::c as shim;
use mpiref_spec_model::constants::Kind;
use mpiref_spec_model::platform::{Basic, Platform};
use mpiref_spec_model::program::{Address, Displacement, Handle, Program};
use std::collections::HashMap;

/// The names that the helpers use.
const RESERVED: &str = "memset remove munmap free isnan strcmp \
    rank wrong line turn i want unset bytes compare succeed filled address hints info_from members group_of \
    local_group remote_group rank_in either or_else no_other all_agree error_class unweighted no_weights contents new_file \
    file_size enter_directory leave_directory hold tell drain tokens note_layout member gathered put_back still_works run";

pub(super) struct Variables<'a> {
    program: &'a Program,
    platform: &'a Platform,
    names: Names,
    pub buffers: Vec<BufferVariable>,
    /// For each rank and buffer, an index into `buffers`.
    buffer_of: Vec<Vec<usize>>,
    pub handles: Vec<HandleVariable>,
    /// For each rank and slot.
    entry_of: Vec<Vec<Entry>>,
}

pub(super) struct BufferVariable {
    pub name: String,
    pub basic: Basic,
    /// How far past an aligned address it starts.
    pub shift: usize,
    /// Each rank that has it, with its index there.
    pub owners: Vec<(u32, u32)>,
}

impl BufferVariable {
    pub(super) fn token(&self) -> Token {
        Token::Buffer(self.name.clone())
    }
}

/// An array, if a rank gives the same name to several handles.
pub(super) struct HandleVariable {
    pub name: String,
    pub kind: Kind,
    pub len: usize,
}

/// An entry of one of [`Variables::handles`].
#[derive(Clone, Copy, PartialEq)]
struct Entry {
    variable: usize,
    index: usize,
}

/// A C pointer, and what it points to.
pub(super) struct Pointer {
    pub expr: Expr,
    pub to: Basic,
}

impl<'a> Variables<'a> {
    pub(super) fn new(program: &'a Program, platform: &'a Platform) -> Self {
        let mut variables = Variables {
            program,
            platform,
            names: Names::new(RESERVED),
            buffers: Vec::new(),
            buffer_of: Vec::new(),
            handles: Vec::new(),
            entry_of: Vec::new(),
        };
        variables.name_buffers();
        variables.name_slots();
        variables
    }

    /// Ranks share a variable for their nth buffers of one name, if the types agree.
    fn name_buffers(&mut self) {
        let program = self.program;
        let mut shared = HashMap::new();
        for (rank, own) in (0..).zip(&program.ranks) {
            let mut uses_of_name = HashMap::<u32, u32>::new();
            let mut buffer_of = Vec::new();
            for (index, buffer) in (0..).zip(&own.buffers) {
                let basic = uniform(buffer, self.platform).unwrap_or(Basic::UnsignedChar);
                let shift = shim::misalignment(buffer, self.platform);
                let uses = uses_of_name.entry(buffer.name).or_default();
                *uses += 1;
                let variable = *shared
                    .entry((buffer.name, *uses, basic, shift))
                    .or_insert(self.buffers.len());
                if variable == self.buffers.len() {
                    let name = self.fresh(&program.names[buffer.name as usize]);
                    self.buffers.push(BufferVariable {
                        name,
                        basic,
                        shift,
                        owners: Vec::new(),
                    });
                }
                self.buffers[variable].owners.push((rank, index));
                buffer_of.push(variable);
            }
            self.buffer_of.push(buffer_of);
        }
    }

    /// All slots of one name and kind are entries of one variable.
    fn name_slots(&mut self) {
        let program = self.program;
        let mut shared = HashMap::new();
        for own in &program.ranks {
            let mut uses_of_variable = HashMap::<usize, usize>::new();
            let mut entries = Vec::new();
            for slot in &own.slots {
                let variable = *shared
                    .entry((slot.name, slot.kind))
                    .or_insert(self.handles.len());
                if variable == self.handles.len() {
                    let name = match slot.name {
                        Some(name) => self.fresh(&program.names[name as usize]),
                        None => self
                            .fresh(&slot.kind.c_type().trim_start_matches("MPI_").to_lowercase()),
                    };
                    self.handles.push(HandleVariable {
                        name,
                        kind: slot.kind,
                        len: 0,
                    });
                }
                let uses = uses_of_variable.entry(variable).or_default();
                entries.push(Entry {
                    variable,
                    index: *uses,
                });
                *uses += 1;
                self.handles[variable].len = self.handles[variable].len.max(*uses);
            }
            self.entry_of.push(entries);
        }
    }

    pub(super) fn fresh(&mut self, wanted: &str) -> String {
        self.names.fresh(wanted)
    }

    /// Which of `buffers` stands for a rank's buffer.
    pub(super) fn index(&self, rank: u32, buffer: u32) -> usize {
        self.buffer_of[rank as usize][buffer as usize]
    }

    pub(super) fn view(&self, rank: u32, index: u32) -> View<'a> {
        let variable = &self.buffers[self.index(rank, index)];
        let buffer = &self.program.ranks[rank as usize].buffers[index as usize];
        let (fields, records) = shape_of(buffer, self.platform);
        View {
            name: variable.token().into(),
            basic: variable.basic,
            fields,
            records,
            is_file: false,
            platform: self.platform,
        }
    }

    pub(super) fn handle(&self, rank: u32, handle: Handle) -> Expr {
        match handle {
            Handle::Named(named) => named.name().into(),
            Handle::Slot(slot) => {
                let Entry { variable, index } = self.entry_of[rank as usize][slot as usize];
                match &self.handles[variable] {
                    HandleVariable { name, len: 1, .. } => name.into(),
                    HandleVariable { name, .. } => format!("{name}[{index}]").into(),
                }
            }
        }
    }

    /// A pointer to the first of some slots, if they lie side by side in one variable.
    pub(super) fn adjacent(&self, rank: u32, handles: &[Handle]) -> Option<Expr> {
        let entry = |handle: &Handle| match handle {
            Handle::Slot(slot) => Some(self.entry_of[rank as usize][*slot as usize]),
            Handle::Named(_) => None,
        };
        let first = entry(handles.first()?)?;
        for (index, handle) in (first.index..).zip(handles) {
            if entry(handle)? != (Entry { index, ..first }) {
                return None;
            }
        }
        let variable = &self.handles[first.variable];
        if variable.len > 1 && first.index == 0 {
            Some(c![&variable.name])
        } else {
            Some(c!["&", self.handle(rank, handles[0])])
        }
    }

    /// A datatype that no call takes data through may name a buffer that does not exist. Any
    /// pointer will do for that.
    pub(super) fn pointer(&self, rank: u32, address: Address) -> Pointer {
        let Some(&index) = self.buffer_of[rank as usize].get(address.buffer as usize) else {
            return Pointer {
                expr: "NULL".into(),
                to: Basic::Char,
            };
        };
        let variable = &self.buffers[index];
        let size = self.platform.size(variable.basic) as i64;
        let typed = |expr| Pointer {
            expr,
            to: variable.basic,
        };
        let in_bytes = |shift| Pointer {
            expr: c!["(char *)", variable.token(), shift],
            to: Basic::Char,
        };
        match address.offset {
            0 => typed(variable.token().into()),
            offset @ 1.. if offset % size == 0 => {
                typed(c!["&", variable.token(), format!("[{}]", offset / size)])
            }
            offset @ 1.. => in_bytes(format!(" + {offset}")),
            offset => in_bytes(format!(" - {}", -offset)),
        }
    }

    pub(super) fn displacement(&self, rank: u32, displacement: Displacement) -> Expr {
        match displacement {
            Displacement::Bytes(bytes) => Expr::int(bytes),
            Displacement::Absolute(address) => call(&ADDRESS, [self.pointer(rank, address).expr]),
        }
    }
}
