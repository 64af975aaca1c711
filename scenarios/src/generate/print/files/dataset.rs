//! An array that the ranks write together, each its own part, as HDF5 and its like do: a view for
//! just that part, one access, and the old view again.

use super::File;
use crate::generate::features::{self, Element, Form, Idle, Place, Selection, Size, Staging};
use crate::generate::print::elements::Unit;
use crate::generate::print::requests::{complete_now, width};
use crate::generate::print::script::{Script, list, say};
use crate::generate::print::turns::in_turns;

/// The chunks or records that a part lies in.
const PIECES: i64 = 3;
/// The blocks of a cyclic distribution, in rows and in columns.
const CYCLE: [i64; 2] = [2, 3];

/// An array of two dimensions, dealt out to a grid of ranks in blocks of uneven sizes.
#[derive(Clone, Copy)]
struct Array {
    sizes: [i64; 2],
    grid: [i64; 2],
    /// The elements from one row to the next in the file.
    pitch: i64,
}

/// What one rank has of an array.
#[derive(Clone, Copy)]
struct Part {
    array: Array,
    owner: i64,
    selection: Selection,
}

impl Part {
    fn owners(self) -> i64 {
        self.array.grid[0] * self.array.grid[1]
    }

    fn coordinate(self, dim: usize) -> i64 {
        [
            self.owner / self.array.grid[1],
            self.owner % self.array.grid[1],
        ][dim]
    }

    /// Where its block starts along a dimension, and how long it is.
    fn block(self, dim: usize) -> (i64, i64) {
        let edge = |at: i64| at * self.array.sizes[dim] / self.array.grid[dim];
        let at = self.coordinate(dim);
        (edge(at), edge(at + 1) - edge(at))
    }

    /// Where it starts and how long it is, if the array is cut into one run for each rank.
    fn run(self) -> (i64, i64) {
        let edge = |at: i64| at * self.array.sizes[0] * self.array.sizes[1] / self.owners();
        (edge(self.owner), edge(self.owner + 1) - edge(self.owner))
    }

    fn len(self) -> i64 {
        let block = self.block(0).1 * self.block(1).1;
        let dealt = |dim: usize| {
            let is_mine = |at: &i64| at / CYCLE[dim] % self.array.grid[dim] == self.coordinate(dim);
            (0..self.array.sizes[dim]).filter(is_mine).count() as i64
        };
        match self.selection {
            Selection::Rows => self.run().1,
            Selection::Points => self.array.sizes[0] * self.array.sizes[1] / self.owners(),
            Selection::Darray => dealt(0) * dealt(1),
            Selection::Subarray | Selection::Hyperslab | Selection::Spans => block,
            Selection::Chunks | Selection::Records => PIECES * block,
        }
    }

    /// The place after its last element.
    fn end(self) -> i64 {
        let Array { sizes, grid, pitch } = self.array;
        let last = |dim: usize| self.block(dim).0 + self.block(dim).1 - 1;
        let dealt = |dim: usize| {
            let is_mine = |at: &i64| at / CYCLE[dim] % grid[dim] == self.coordinate(dim);
            (0..sizes[dim]).rfind(is_mine).unwrap_or(0)
        };
        let block = last(0) * pitch + last(1) + 1;
        match self.selection {
            Selection::Rows => self.run().0 + self.run().1,
            Selection::Points => (self.len() - 1) * self.owners() + self.owner + 1,
            Selection::Darray => dealt(0) * pitch + dealt(1) + 1,
            Selection::Subarray | Selection::Hyperslab | Selection::Spans => block,
            Selection::Chunks | Selection::Records => (PIECES - 1) * sizes[0] * pitch + block,
        }
    }
}

/// Makes the filetype of each rank's part, and gives its name.
fn filetype(s: &mut Script, unit: &Unit, parts: &[Part]) -> String {
    let t = &unit.datatype;
    let mut number = |stem: &'static str, of: &dyn Fn(Part) -> i64| {
        let value = s.each(|rank| of(parts[rank]));
        if value.parse::<i64>().is_ok() {
            value
        } else {
            s.bind(stem, value)
        }
    };
    let selection = parts[0].selection;
    let e = format!("({})", unit.bytes(1));
    let call = match selection {
        Selection::Rows => return t.clone(),
        Selection::Points => {
            let [len, owner, owners] = [
                number("n", &Part::len),
                number("me", &|it| it.owner),
                number("all", &Part::owners),
            ];
            format!(
                "MPI_Type_create_hindexed_block({len}, 1, [{e} * ({owner} + {owners} * k) for k in 0..{len}], {t})"
            )
        }
        Selection::Darray => {
            let [owner, owners] = [number("me", &|it| it.owner), number("all", &Part::owners)];
            let sizes = list([0, 1].map(|dim| number("size_of", &|it| it.array.sizes[dim])));
            let grid = list([0, 1].map(|dim| number("across", &|it| it.array.grid[dim])));
            let ways = list(["MPI_DISTRIBUTE_CYCLIC"; 2]);
            format!(
                "MPI_Type_create_darray({owners}, {owner}, 2, {sizes}, {ways}, {}, {grid}, MPI_ORDER_C, {t})",
                list(CYCLE)
            )
        }
        _ => {
            let block = Block {
                starts: [0, 1].map(|dim| number("start", &|it| it.block(dim).0)),
                lengths: [0, 1].map(|dim| number("length", &|it| it.block(dim).1)),
                rows: number("rows", &|it| it.array.sizes[0]),
                pitch: number("pitch", &|it| it.array.pitch),
            };
            block.described(s, selection, t, &e)
        }
    };
    let name = s.bind("part", call);
    say!(s, "MPI_Type_commit({name})");
    name
}

/// A rank's block of an array, in expressions.
struct Block {
    starts: [String; 2],
    lengths: [String; 2],
    rows: String,
    pitch: String,
}

impl Block {
    /// The last constructor of its filetype, for elements of type `t` that take `e` bytes.
    fn described(&self, s: &mut Script, selection: Selection, t: &str, e: &str) -> String {
        let Block {
            starts: [top, left],
            lengths: [height, width],
            rows,
            pitch,
        } = self;
        let subarray = format!(
            "MPI_Type_create_subarray(2, [{rows}, {pitch}], [{height}, {width}], [{top}, {left}], MPI_ORDER_C, {t})"
        );
        let row = format!("{e} * {pitch}");
        let whole = format!("{row} * {rows}");
        let mut make = |call: String| s.bind("t", format_args!("MPI_Type_{call}"));
        match selection {
            Selection::Subarray => subarray,
            Selection::Records => {
                let record = s.bind("t", subarray);
                format!("MPI_Type_create_hvector({PIECES}, 1, {whole}, {record})")
            }
            Selection::Spans => {
                let span = make(format!(
                    "create_hindexed(1, [{width}], [{e} * {left}], {t})"
                ));
                let first = make(format!("create_hvector(1, 1, {row}, {span})"));
                let rest = make(format!("create_hvector({height} - 1, 1, {row}, {span})"));
                let both = make(format!(
                    "create_struct(2, [1, 1], [{row} * {top}, {row} * ({top} + 1)], [{first}, {rest}])"
                ));
                format!("MPI_Type_dup({both})")
            }
            _ => {
                let run = make(format!("vector(1, {width}, 1, {t})"));
                let moved = make(format!("create_hindexed(1, [1], [{e} * {left}], {run})"));
                let line = make(format!("create_resized({moved}, 0, {row})"));
                let lines = make(format!("vector(1, {height}, 1, {line})"));
                let moved = make(format!("create_hindexed(1, [1], [{row} * {top}], {lines})"));
                let slab = format!("MPI_Type_create_resized({moved}, 0, {whole})");
                if selection == Selection::Hyperslab {
                    return slab;
                }
                let slab = s.bind("t", slab);
                format!(
                    "MPI_Type_create_struct(3, [1, 1, 1], [{row} * {top}, {whole}, 2 * {whole}], [{lines}, {slab}, {slab}])"
                )
            }
        }
    }
}

/// Declares a buffer for `counts` elements at each rank, and gives its three arguments.
fn staged(s: &mut Script, unit: &Unit, counts: &[i64], writes: bool) -> [String; 3] {
    let staging = match s.pick() {
        Staging::OneValue if !writes => Staging::Packed,
        staging => staging,
    };
    let most = counts.iter().copied().max().unwrap_or(0).max(1);
    let name = s.name(if writes { "out" } else { "back" });
    let value = writes.then(|| unit.value(s, None, false));
    let len = if staging == Staging::Ghosts {
        2 * most + 1
    } else {
        most
    };
    unit.declare(s, &name, len, value.as_deref());
    let t = &unit.datatype;
    if staging == Staging::Packed {
        return [name, s.each(|rank| counts[rank]), t.clone()];
    }
    let n = s.bind("n", s.each(|rank| counts[rank].max(1)));
    let e = unit.bytes(1);
    let call = match staging {
        Staging::Ghosts => {
            format!("create_subarray(2, [{n}, 2], [{n}, 1], [0, 1], MPI_ORDER_C, {t})")
        }
        Staging::Backwards => {
            format!("create_hindexed_block({n}, 1, [{e} * ({n} - 1 - k) for k in 0..{n}], {t})")
        }
        Staging::OneValue => format!("create_hvector({n}, 1, 0, {t})"),
        _ => format!("contiguous({n}, {t})"),
    };
    let datatype = s.bind("t", format_args!("MPI_Type_{call}"));
    say!(s, "MPI_Type_commit({datatype})");
    [name, s.each(|rank| counts[rank].min(1)), datatype]
}

impl File {
    /// Writes an array over the start of the data, and has each rank read the part of the next.
    pub(super) fn dataset(&mut self, s: &mut Script) {
        let element: Element = self.format.unit.element;
        let selection = s.pick();
        let size = s.pick_if(|size: Size| !size.is_nothing() && size != Size::Mib);
        let block = size.block(s, element, 1) as i64;
        let has_pitch = !matches!(
            selection,
            Selection::Rows | Selection::Points | Selection::Darray
        );
        // A collective access may read and write all the holes of such an array, which takes minutes.
        let is_quick =
            s.step().features[features::INDEPENDENT] != 0 && !self.format.hints.are_any();
        let is_vast = has_pitch && is_quick && s.is(Place::Gigabytes);
        let array = |owners: i64| {
            let divisors: Vec<_> = (1..=owners).filter(|it| owners % it == 0).collect();
            let down = divisors[s.roll([120], divisors.len())];
            let grid = [down, owners / down];
            let height = 2 + s.roll([121], 3) as i64;
            let each = [height, (block / height).max(1)];
            let sizes = [0, 1]
                .map(|dim| grid[dim] * each[dim] + s.roll([122, dim], grid[dim] as usize) as i64);
            let vast = (5 << 30) / element.bytes() / sizes[0];
            let pitch = if is_vast {
                vast.min(i32::MAX.into())
            } else {
                sizes[1]
            };
            Array { sizes, grid, pitch }
        };
        let parts = |shift: usize| -> Vec<_> {
            let part = |rank: usize| {
                let owners = self.teams.local(rank).len();
                Part {
                    array: array(owners as i64),
                    owner: ((self.teams.me(rank) + shift) % owners) as i64,
                    selection,
                }
            };
            (0..s.ranks()).map(part).collect()
        };
        let (own, next) = (parts(0), parts(1));
        let idle = s.pick_if(|_: Idle| self.teams.largest() > 1);
        let busy = s.roll([123], self.teams.largest()) as i64;
        let is_idle = |s: &Script, part: Part| {
            let is_spared = part.owner != busy && s.roll([124, part.owner as usize], 3) > 0;
            part.len() == 0 || idle != Idle::Nobody && is_spared
        };
        let counts = |s: &Script, parts: &[Part]| -> Vec<_> {
            let count = |&part: &Part| if is_idle(s, part) { 0 } else { part.len() };
            parts.iter().map(count).collect()
        };
        let (written, read) = (counts(s, &own), counts(s, &next));

        self.settle(s);
        self.transfer(s, &own, &written, idle, true);
        for rank in s.active_ranks().filter(|&rank| written[rank] > 0) {
            let length = &mut self.length[self.teams.team(rank)];
            *length = (*length).max(self.format.base + own[rank].end());
        }
        self.is_unsettled = true;
        self.settle(s);
        if !self.is_write_only {
            self.transfer(s, &next, &read, idle, false);
            self.is_unsettled = true;
        }
        if !self.view.set(s, &self.format) {
            say!(
                s,
                "MPI_File_set_view(fh, 0, MPI_BYTE, MPI_BYTE, \"native\", MPI_INFO_NULL)"
            );
        }
        self.rewind();
        if self.format.is_shared {
            self.barrier(s);
        }
    }

    fn transfer(&self, s: &mut Script, parts: &[Part], counts: &[i64], idle: Idle, writes: bool) {
        let unit = &self.format.unit;
        let part = filetype(s, unit, parts);
        let nothing = match idle {
            Idle::ByteView => unit.datatype.clone(),
            Idle::EmptyView => {
                let empty = s.bind(
                    "empty",
                    format_args!("MPI_Type_contiguous(0, {})", unit.datatype),
                );
                say!(s, "MPI_Type_commit({empty})");
                empty
            }
            _ => part.clone(),
        };
        let filetype = s.each(|rank| if counts[rank] == 0 { &nothing } else { &part });
        let is_run = parts[0].selection == Selection::Rows;
        let displacement = unit.bytes(self.format.base);
        self.format
            .set_view(s, &displacement, &filetype, self.format.hints.at_view());
        if !is_run && s.has(features::FREED_EARLY) {
            say!(s, "MPI_Type_free({part})");
        }
        let offset = s.each(|rank| {
            if is_run && counts[rank] > 0 {
                parts[rank].run().0
            } else {
                0
            }
        });
        let [buffer, count, datatype] = staged(s, unit, counts, writes);
        let is_independent = s.has(features::INDEPENDENT);
        let verb = if writes { "write" } else { "read" };
        let name = format!("{verb}_at{}", if is_independent { "" } else { "_all" });
        let wide = width(s);
        let args = format!("fh, {offset}, {buffer}, {count}, {datatype}");
        let query = format!("MPI_Get_count{wide}(st, {datatype})");
        match s.pick_if(|form| form == Form::Nonblocking || form == Form::Split && !is_independent)
        {
            Form::Nonblocking => {
                let request = in_turns(s, |s| {
                    s.bind("req", format_args!("MPI_File_i{name}{wide}({args})"))
                });
                complete_now(s, request, vec![query]);
            }
            Form::Split => {
                say!(s, "MPI_File_{name}_begin{wide}({args})");
                say!(s, "st = MPI_File_{name}_end(fh, {buffer}); {query}");
            }
            _ => say!(s, "st = MPI_File_{name}{wide}({args}); {query}"),
        }
        // A profiler asks this of every access.
        say!(s, "MPI_File_get_byte_offset(fh, {offset})");
    }
}
