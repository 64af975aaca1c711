//! The limits on input. `docs/language.md` lists them for users.

/// Bytes of scenario text.
pub const TEXT: usize = 1 << 24;
/// Brackets, blocks and operators inside one another.
pub const NESTING: usize = 200;
/// Ranks of a program that is launched, printed or compared.
pub const RANKS: u32 = 4096;
/// Ranks of a scenario that is only asked about.
pub const ASKED_RANKS: u32 = 1 << 20;
/// Sizes in one `ranks` line.
pub const SIZES: usize = 64;
/// Bytes of one buffer.
pub const BUFFER_BYTES: u64 = 1 << 34;
/// Buffers of one rank.
pub const BUFFERS: usize = 1 << 16;
/// Calls of all ranks together, after unrolling.
pub const CALLS: usize = 1 << 20;
/// Entries of one list, nested ones included.
pub const LIST: usize = 1 << 22;
/// Statements and operators evaluated by all ranks together.
pub const STEPS: u64 = 1 << 28;
pub const PARTITIONS: u64 = 1 << 12;
/// Constructors inside one another in a datatype.
pub const TYPE_DEPTH: u32 = 100;
/// Separate runs of memory that one buffer or call describes.
pub const RUNS: u64 = 1 << 22;
/// Bytes that one execution holds: its lists, calls and events, and what it writes out in full of
/// its buffers, messages and files.
/// A repeated pattern counts once, and a transfer counts as [`TRANSFER_BYTES`].
pub const MODEL_BYTES: u64 = 1 << 32;
pub const TRANSFER_BYTES: u64 = 100;
/// The largest offset in a file.
pub const FILE_BYTES: u64 = 1 << 42;
/// Executions explored by default. Enough for all orders of seven ranks.
pub const EXECUTIONS: usize = 6000;
/// Exploration also stops once its executions have taken this many steps together.
pub const EXPLORATION_STEPS: u64 = 1 << 26;

// With many ranks, three of the limits grow in proportion to them.

pub fn calls(ranks: usize) -> usize {
    CALLS.max(ranks << 5)
}

pub fn steps(ranks: usize) -> u64 {
    STEPS.max((ranks as u64) << 13)
}

pub fn model_bytes(ranks: usize) -> u64 {
    MODEL_BYTES.max((ranks as u64) << 14)
}
