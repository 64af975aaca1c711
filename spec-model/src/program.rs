//! A program: a straight list of calls for each rank, with nothing left of the language.

use crate::bytes::Bytes;
use crate::constants::{self, Callback, Kind, Named};
use crate::platform::{Basic, Platform};
use crate::procedures::{Procedure, ProcedureId};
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
    pub runs: Vec<Run>,
    pub extent: i64,
}

/// `count` adjacent elements of one basic type, `offset` bytes from the origin.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Run {
    pub offset: i64,
    pub basic: Basic,
    pub count: u64,
}

/// The type map of a call's data, whose entries may lie at absolute addresses.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PlacedLayout {
    pub runs: Vec<PlacedRun>,
    /// 0 for a type that spans several buffers. Its extent depends on where they lie, and a
    /// correct call takes no second copy of it.
    pub extent: i64,
}

/// `count` adjacent elements of one basic type.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PlacedRun {
    pub start: Displacement,
    pub basic: Basic,
    pub count: u64,
}

impl PlacedLayout {
    /// The layout of a predefined type.
    pub fn basic(basic: Basic, platform: &Platform) -> Self {
        let only = PlacedRun {
            start: Displacement::Bytes(0),
            basic,
            count: 1,
        };
        PlacedLayout {
            runs: vec![only],
            extent: platform.size(basic) as i64,
        }
    }

    pub(crate) fn new(layout: Layout) -> Self {
        let place = |run: &Run| PlacedRun {
            start: Displacement::from_code(run.offset),
            basic: run.basic,
            count: run.count,
        };
        let spans_buffers = layout.extent.abs() >= address::REACH;
        PlacedLayout {
            runs: layout.runs.iter().map(place).collect(),
            extent: if spans_buffers { 0 } else { layout.extent },
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Call {
    pub procedure: ProcedureId,
    /// One for each parameter of the C binding, outputs included.
    pub args: Vec<Arg>,
    /// The arrays among them that the program keeps in buffers.
    pub array_homes: Vec<ArrayHome>,
    /// Done just before the call.
    pub stores: Vec<Store>,
    pub site: u32,
    /// How often this rank has been at the site before.
    pub round: u32,
    /// The buffers whose contents are recorded when the call returns.
    pub watch: Vec<u32>,
    /// The standard requires or allows an error here, and the program goes on after it.
    pub may_fail: bool,
    /// The layout of the `datatype` argument, where a [`Callback`] will have to walk it.
    pub layout: Option<PlacedLayout>,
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

/// An integer may be the code of a name (see [`constants`]). It is never an address.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Arg {
    Int(i64),
    /// Rank ranges come flat, three integers each.
    Ints(Vec<i64>),
    /// A buffer argument, or a bound that is an absolute address.
    Address(Address),
    /// An array of which some entries are absolute addresses.
    Displacements(Displacements),
    InPlace,
    Bottom,
    /// `NULL`, for a buffer, an array or extra state.
    Null,
    Unweighted,
    WeightsEmpty,
    /// For an output parameter, the slot to fill.
    Handle(Handle),
    Handles(Vec<Handle>),
    /// `None` is `MPI_INFO_NULL`.
    Info(Option<Vec<(String, String)>>),
    Text(String),
    Callback(Callback),
    /// An integer, string or info that the call puts out.
    Out,
    /// An array of this many integers that the call puts out.
    OutInts(u32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Handle {
    Named(Named),
    Slot(u32),
}

/// A place in or near one of the rank's buffers. Only code that knows where the buffer really
/// lies can make a number of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Address {
    pub buffer: u32,
    /// Counted from the buffer's first byte.
    pub offset: i64,
}

impl Address {
    pub(crate) fn from_code(code: i64) -> Option<Self> {
        address::split(code).map(|(buffer, offset)| Address { buffer, offset })
    }

    /// The integer that the model computes with.
    pub(crate) fn code(self) -> i64 {
        address::of(self.buffer, self.offset)
    }
}

/// What an `MPI_Aint` holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Displacement {
    Bytes(i64),
    Absolute(Address),
}

impl Displacement {
    fn from_code(code: i64) -> Self {
        Address::from_code(code).map_or(Displacement::Bytes(code), Displacement::Absolute)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Displacements(Vec<i64>);

impl Displacements {
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Displacement> {
        self.0.iter().copied().map(Displacement::from_code)
    }

    /// The integers that the model computes with.
    pub(crate) fn codes(&self) -> &[i64] {
        &self.0
    }
}

impl Arg {
    /// The argument for one of the model's integers, which may stand for an address.
    pub(crate) fn from_code(code: i64) -> Arg {
        Address::from_code(code).map_or(Arg::Int(code), Arg::Address)
    }

    pub(crate) fn from_codes(codes: Vec<i64>) -> Arg {
        if codes.iter().any(|code| address::split(*code).is_some()) {
            Arg::Displacements(Displacements(codes))
        } else {
            Arg::Ints(codes)
        }
    }
}

/// Inside the model an address is an integer in a range of its own, with room on both sides of
/// each buffer. Such an integer means nothing to a library, so none leaves this crate.
pub(crate) mod address {
    const SHIFT: u32 = 44;
    /// Displacements and extents stay below this, so that none looks like an address.
    pub const REACH: i64 = 1 << (SHIFT - 1);

    /// The address `offset` bytes from the first byte of a buffer.
    pub fn of(buffer: u32, offset: i64) -> i64 {
        ((i64::from(buffer) + 1) << SHIFT) + REACH + offset
    }

    /// The buffer, and the offset from its first byte, if `value` is an address.
    pub fn split(value: i64) -> Option<(u32, i64)> {
        let buffer = u32::try_from((value >> SHIFT) - 1).ok()?;
        Some((buffer, (value & ((1 << SHIFT) - 1)) - REACH))
    }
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
            Arg::Info(Some(hints)) => hints.iter().map(pair).sum(),
            Arg::Text(text) => text.len(),
            _ => 0,
        };
        (size_of::<Arg>() + apart) as u64
    }
}

impl Call {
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

    /// A call with the values of its input arguments, in the scenario language.
    pub fn describe(&self, at: CallRef) -> String {
        let (rank, call) = (&self.ranks[at.rank as usize], self.call(at));
        let inputs = call
            .procedure()
            .params
            .iter()
            .zip(&call.args)
            .filter(|(p, _)| p.is_input());
        let args: Vec<_> = inputs.map(|(_, arg)| self.spell(rank, arg)).collect();
        format!("{}({})", call.procedure().name, args.join(", "))
    }

    fn spell(&self, rank: &RankProgram, arg: &Arg) -> String {
        const SHOWN: usize = 12;
        fn list(items: impl ExactSizeIterator<Item = String>) -> String {
            let more = if items.len() > SHOWN { ", ..." } else { "" };
            format!(
                "[{}{more}]",
                items.take(SHOWN).collect::<Vec<_>>().join(", ")
            )
        }
        let handle = |handle: &Handle| match *handle {
            Handle::Named(named) => named.name().into(),
            Handle::Slot(slot) => match rank.slots[slot as usize].name {
                Some(name) => self.names[name as usize].clone(),
                None => "_".to_string(),
            },
        };
        let int = |&value: &i64| {
            self.spell_address(rank, value)
                .unwrap_or_else(|| constants::spell(value))
        };
        match arg {
            Arg::Int(value) => int(value),
            Arg::Address(address) => int(&address.code()),
            Arg::Displacements(all) => list(all.codes().iter().map(int)),
            Arg::Ints(values) => list(values.iter().map(int)),
            Arg::InPlace => "MPI_IN_PLACE".into(),
            Arg::Bottom => "MPI_BOTTOM".into(),
            Arg::Null => "NULL".into(),
            Arg::Unweighted => "MPI_UNWEIGHTED".into(),
            Arg::WeightsEmpty => "MPI_WEIGHTS_EMPTY".into(),
            Arg::Handle(one) => handle(one),
            Arg::Handles(many) => list(many.iter().map(handle)),
            Arg::Info(None) => "MPI_INFO_NULL".into(),
            Arg::Info(Some(hints)) => {
                let hints: Vec<_> = hints.iter().map(|(k, v)| format!("{k:?}: {v:?}")).collect();
                format!("{{{}}}", hints.join(", "))
            }
            Arg::Text(text) => format!("{text:?}"),
            Arg::Callback(callback) => callback.name().into(),
            Arg::Out | Arg::OutInts(_) => "_".into(),
        }
    }

    fn spell_address(&self, rank: &RankProgram, value: i64) -> Option<String> {
        let (buffer, offset) = address::split(value)?;
        let buffer = rank.buffers.get(buffer as usize)?;
        let (name, offset) = (
            &self.names[buffer.name as usize],
            offset + buffer.first_byte,
        );
        Some(match offset.checked_rem(buffer.element.extent) {
            _ if offset == 0 => name.clone(),
            Some(0) => format!("&{name}[{}]", offset / buffer.element.extent),
            _ => format!("{name} + {offset} bytes"),
        })
    }
}
