//! A program: a straight list of calls for each rank, with nothing left of the language.

mod addresses;
pub(crate) mod allowed;
mod args;
mod elements;
pub mod forecast;
mod instrumentation;
pub mod observation;
mod spelling;

pub(crate) use addresses::address;
pub use addresses::{Address, Displacement, Displacements};
pub use args::Args;
pub use instrumentation::{Instrumentation, Instruments, PlacedLayout, PlacedRun};
pub use spelling::{spell_hints, spell_text};

use crate::procedures::{Fact, Procedure, ProcedureId, Word};
use crate::standard::constants::{self, Callback, Kind, Named};
use crate::standard::edition::Edition;
use crate::standard::platform::Basic;
use crate::values::bytes::Bytes;
use serde::{Deserialize, Serialize};

/// What a buffer holds where the scenario gave it no value.
pub const FILLER: u8 = 0xA5;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Program {
    pub ranks: Vec<RankProgram>,
    /// Files that exist before any rank starts.
    pub files: Vec<(String, Bytes)>,
    /// The scenario's call statements; [`Call::site`] indexes this.
    pub sites: Vec<Site>,
    /// The scenario's variable names, for printing buffers and slots.
    pub names: Vec<String>,
}

/// A call statement of the scenario.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Site {
    pub line: u32,
    pub label: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct RankProgram {
    /// All exist from the start, and each begins on a boundary that suits any type.
    pub buffers: Vec<Buffer>,
    /// One for each handle or status that a call puts out. A slot starts out null, and what it
    /// still holds at the end is freed, later slots first.
    pub slots: Vec<Slot>,
    pub calls: Vec<Call>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Buffer {
    /// An index into [`Program::names`].
    pub name: u32,
    /// The layout of one element, as declared.
    pub element: Layout,
    pub count: u64,
    /// Where the first byte lies, counted from the address that the buffer's name stands for.
    /// It is 0 unless the element is a derived type whose data starts elsewhere.
    pub first_byte: i64,
    pub initial: Bytes,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Slot {
    pub kind: Kind,
    /// An index into [`Program::names`], unless the scenario left the output off.
    pub name: Option<u32>,
}

/// A type map as runs, for code that has to walk one without asking the library.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Layout {
    pub runs: Vec<ElementRun>,
    pub extent: i64,
}

/// `count` adjacent elements of one basic type, `offset` bytes from the origin.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ElementRun {
    pub offset: i64,
    pub basic: Basic,
    pub count: u64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Call {
    pub procedure: ProcedureId,
    /// One for each parameter of the C binding, outputs included.
    pub args: Args,
    /// The arrays among them that the program keeps in buffers.
    pub array_homes: Box<[ArrayHome]>,
    /// A procedure that polls is called once and may find nothing. Otherwise it is called until it
    /// finds what it looks for.
    pub polls_once: bool,
    /// Done just before the call.
    pub stores: Box<[Store]>,
    pub site: u32,
    /// How often this rank has been at the site before.
    pub round: u32,
}

/// An array argument that starts with the first element of a buffer.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct ArrayHome {
    pub param: u32,
    pub buffer: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Store {
    pub buffer: u32,
    /// Counted from the buffer's first byte.
    pub at: u64,
    pub bytes: Bytes,
}

/// An integer may be the code of a name (see [`crate::standard::constants`]). It is never an address.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Arg {
    Int(i64),
    /// The integer that an earlier call of the rank put out, whichever the library chose.
    Earlier(Earlier),
    /// Rank ranges come flat, three integers each.
    Ints(Vec<i64>),
    /// A buffer argument, or a bound that is an absolute address.
    Address(Address),
    /// An array of which some entries are absolute addresses.
    Displacements(Displacements),
    InPlace,
    Bottom,
    /// `NULL`, for a buffer, an array or another pointer.
    Null,
    Unweighted,
    WeightsEmpty,
    /// For an output parameter, the slot to fill.
    Handle(Handle),
    Handles(Vec<Handle>),
    /// An info that is made for this call alone.
    Info(Vec<(String, String)>),
    Text(String),
    Callback(Callback),
    /// An integer, a pointer or a string that the call puts out.
    Out,
    /// An array of this many integers that the call puts out.
    OutInts(u32),
}

/// An output of a call of the same rank.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Earlier {
    /// An index into [`RankProgram::calls`].
    pub call: u32,
    /// An index into its parameters.
    pub param: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Handle {
    Named(Named),
    Slot(u32),
}

/// The `index`th call of a rank of `MPI_COMM_WORLD`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct CallRef {
    pub rank: u32,
    pub index: u32,
}

impl Arg {
    /// The handles that it holds, if any.
    pub fn handles(&self) -> &[Handle] {
        match self {
            Arg::Handle(one) => std::slice::from_ref(one),
            Arg::Handles(many) => many,
            _ => &[],
        }
    }

    /// The memory that it takes.
    pub(crate) fn bytes(&self) -> u64 {
        let pair =
            |(key, value): &(String, String)| 2 * size_of::<String>() + key.len() + value.len();
        let apart = match self {
            Arg::Ints(values) => size_of_val(&values[..]),
            Arg::Handles(handles) => size_of_val(&handles[..]),
            Arg::Info(hints) => hints.iter().map(pair).sum(),
            Arg::Text(text) => text.len(),
            _ => 0,
        };
        (size_of::<Arg>() + apart) as u64
    }
}

impl Call {
    /// The first edition that has its procedure, and allows these arguments.
    pub fn since(&self) -> Edition {
        let procedure = self.procedure();
        let is_null = |arg: &Arg| matches!(arg, Arg::Handle(Handle::Named(Named::Null(_))));
        if procedure.is(Fact::TakesNull) && self.args.iter().any(is_null) {
            return Edition(4, 1);
        }
        procedure.since
    }

    /// The constants and the predefined handles among its arguments.
    pub fn names(&self) -> impl Iterator<Item = &'static str> {
        let name = |code: &i64| {
            let mut all = constants::INTEGERS.iter();
            all.find(|(_, own)| own == code).map(|(name, _)| *name)
        };
        let integers = self.args.iter().filter_map(move |arg| match arg {
            Arg::Int(code) if constants::is_named(*code) => name(code),
            _ => None,
        });
        let handles = self
            .args
            .iter()
            .flat_map(Arg::handles)
            .filter_map(|handle| match handle {
                Handle::Named(named) => Some(named.name()),
                Handle::Slot(_) => None,
            });
        integers.chain(handles)
    }

    /// Whether it asks for a predefined attribute, whose value points to an `int` (9.1.2).
    pub fn names_predefined_key(&self) -> bool {
        let mut args = self.procedure().params.iter().zip(&self.args);
        args.any(|(param, arg)| {
            param.word == Word::Keyval && matches!(arg, Arg::Int(key) if constants::is_named(*key))
        })
    }

    /// The position of the flag that it is repeated for, until that is set.
    pub fn repeated_until(&self) -> Option<usize> {
        self.procedure().polled().filter(|_| !self.polls_once)
    }

    pub fn procedure(&self) -> &'static Procedure {
        self.procedure.get()
    }
}

impl Program {
    pub fn call(&self, at: CallRef) -> &Call {
        &self.ranks[at.rank as usize].calls[at.index as usize]
    }

    pub fn site(&self, at: CallRef) -> &Site {
        &self.sites[self.call(at).site as usize]
    }

    /// The distinct procedures that the program calls, in the table's order.
    pub fn procedures(&self) -> Vec<&'static Procedure> {
        let calls = self.ranks.iter().flat_map(|rank| &rank.calls);
        let ids: std::collections::BTreeSet<_> = calls.map(|call| call.procedure).collect();
        ids.into_iter().map(ProcedureId::get).collect()
    }
}
