//! The part of an array that a rank has, and the filetypes that describe it.

use crate::generate::features::Selection;
use crate::generate::print::elements::Unit;
use crate::generate::print::script::{Script, list, say};

/// The chunks or records that a part lies in.
const PIECES: i64 = 3;
/// The blocks of a cyclic distribution, in rows and in columns.
const CYCLE: [i64; 2] = [2, 3];

/// An array of two dimensions, dealt out to a grid of ranks in blocks of uneven sizes.
#[derive(Clone, Copy)]
pub(super) struct Array {
    pub sizes: [i64; 2],
    pub grid: [i64; 2],
    /// The elements from one row to the next in the file.
    pub pitch: i64,
}

/// What one rank has of an array.
#[derive(Clone, Copy)]
pub(super) struct Part {
    pub array: Array,
    pub owner: i64,
    pub selection: Selection,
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
    pub fn run(self) -> (i64, i64) {
        let edge = |at: i64| at * self.array.sizes[0] * self.array.sizes[1] / self.owners();
        (edge(self.owner), edge(self.owner + 1) - edge(self.owner))
    }

    pub fn len(self) -> i64 {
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
    pub fn end(self) -> i64 {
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
pub(super) fn filetype(s: &mut Script, unit: &Unit, parts: &[Part]) -> String {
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
