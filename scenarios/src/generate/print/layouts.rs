//! Derived datatypes, with enough of their type maps to size a buffer or a file.

use super::elements::Unit;
use super::script::{Script, list, say};
use crate::generate::features::{
    self, Choice, FileInner, Filetype, Inner, Layout, RecvLayout, knobs,
};

/// A datatype made of elements. Offsets and extents count elements.
#[derive(Clone)]
pub(super) struct Shape {
    pub name: String,
    pub offsets: Vec<i64>,
    pub extent: i64,
    /// The lowest offset, and one more than the highest.
    pub span: (i64, i64),
    pub is_derived: bool,
}

/// A knob whose values are some of the layouts, under the same names.
pub(super) trait Layouts: Choice {
    fn layout(self) -> Layout {
        let name = &knobs()[Self::KNOB].values[usize::from(self.index())].0;
        let index = knobs()[Layout::KNOB]
            .values
            .iter()
            .position(|(other, _)| other == name);
        Layout::ALL[index.unwrap_or(0)]
    }
}

impl Layouts for RecvLayout {}
impl Layouts for Inner {}
impl Layouts for Filetype {}
impl Layouts for FileInner {}

impl Layout {
    /// Whether it is fitted to the block that it describes.
    pub(super) fn is_fitted(self) -> bool {
        use Layout::*;
        matches!(self, Whole | LongVector | Interior | Scattered)
    }

    /// How many copies of its inner type it has. A fitted one has a multiple of that.
    pub(super) fn copies(self) -> u64 {
        use Layout::*;
        match self {
            Plain | Padded | Offset | NegativeOffset | NegativeExtent | Resized | Dup | Whole
            | LongVector | Scattered => 1,
            Hindexed => 3,
            Hvector | Subarray => 4,
            _ => 2,
        }
    }
}

/// A layout over an inner one.
#[derive(Clone, Copy)]
pub(super) struct Plan {
    pub outer: Layout,
    pub inner: Layout,
}

impl Plan {
    pub const PLAIN: Plan = Plan {
        outer: Layout::Plain,
        inner: Layout::Plain,
    };

    pub fn new(s: &mut Script, outer: Layout) -> Plan {
        if outer == Layout::Plain {
            return Plan::PLAIN;
        }
        Plan {
            outer,
            inner: s.pick::<Inner>().layout(),
        }
    }

    /// A block has to be a multiple of so many elements.
    pub fn granule(self) -> u64 {
        self.outer.copies() * self.inner.copies()
    }

    /// Makes and commits the datatype, for blocks of multiples of `block` elements and at most
    /// `capacity` elements' worth of places in one buffer.
    pub fn build(self, s: &mut Script, unit: &mut Unit, block: u64, capacity: u64) -> Shape {
        let inner = Shape::of(unit).wrap(s, unit, self.inner, 0);
        let elements = if self.outer.is_fitted() {
            block
        } else {
            capacity
        };
        let room = elements / inner.len();
        let shape = inner.wrap(s, unit, self.outer, room as i64);
        if shape.is_derived {
            say!(s, "MPI_Type_commit({})", shape.name);
        }
        shape
    }
}

impl Shape {
    pub fn of(unit: &Unit) -> Shape {
        Shape {
            name: unit.datatype.clone(),
            offsets: vec![0],
            extent: 1,
            span: (0, 1),
            is_derived: false,
        }
    }

    /// A committed type without entries.
    pub fn empty(s: &mut Script, unit: &Unit) -> Shape {
        let t = &unit.datatype;
        let call = match s.roll([20], 3) {
            0 | 1 => format!("MPI_Type_contiguous(0, {t})"),
            _ => format!("MPI_Type_vector(2, 0, 1, {t})"),
        };
        let name = s.bind("empty", call);
        say!(s, "MPI_Type_commit({name})");
        Shape {
            name,
            offsets: Vec::new(),
            extent: 0,
            span: (0, 0),
            is_derived: true,
        }
    }

    pub fn len(&self) -> u64 {
        self.offsets.len() as u64
    }

    /// The count that describes so many elements. An empty type gets a positive one.
    pub fn count(&self, elements: u64) -> i64 {
        elements.checked_div(self.len()).unwrap_or(1) as i64
    }

    /// The elements that `count` copies reach, `skip` extents from the origin.
    pub fn reach(&self, skip: i64, count: i64) -> Option<(i64, i64)> {
        let first = skip * self.extent;
        let last = (skip + count - 1) * self.extent;
        (count > 0 && self.len() > 0)
            .then_some((first.min(last) + self.span.0, first.max(last) + self.span.1))
    }

    /// The same type with another extent.
    pub fn resized(&self, s: &mut Script, unit: &mut Unit, extent: i64) -> Shape {
        unit.measure(s);
        let name = s.bind(
            "t",
            format_args!(
                "MPI_Type_create_resized({}, 0, {})",
                self.name,
                unit.bytes(extent)
            ),
        );
        Shape {
            name,
            extent,
            is_derived: true,
            ..self.clone()
        }
    }

    /// The same type, committed, with its data megabytes after its origin.
    pub fn far_off(&self, s: &mut Script, unit: &mut Unit) -> Shape {
        const FAR: i64 = 1 << 24;
        unit.measure(s);
        let name = s.bind(
            "far",
            format_args!(
                "MPI_Type_create_hindexed_block(1, 1, [{}], {})",
                unit.bytes(FAR),
                self.name
            ),
        );
        say!(s, "MPI_Type_commit({name})");
        let offsets = self.offsets.iter().map(|offset| offset + FAR).collect();
        Shape {
            name,
            offsets,
            span: (self.span.0 + FAR, self.span.1 + FAR),
            is_derived: true,
            ..*self
        }
    }

    /// The same type at an address, for use with `MPI_BOTTOM`.
    pub fn at_address(&self, s: &mut Script, address: &str) -> String {
        let name = s.bind(
            "absolute",
            format_args!(
                "MPI_Type_create_hindexed_block(1, 1, [{address}], {})",
                self.name
            ),
        );
        say!(s, "MPI_Type_commit({name})");
        name
    }

    /// Lays out copies of this type. `room` is how many a fitted layout or a column has to hold.
    fn wrap(self, s: &mut Script, unit: &mut Unit, layout: Layout, room: i64) -> Shape {
        use Layout::*;
        if matches!(
            layout,
            Padded
                | NegativeOffset
                | NegativeExtent
                | Resized
                | Hvector
                | Hindexed
                | Struct
                | EmptyMember
        ) {
            unit.measure(s);
        }
        let t = &self.name;
        let b = |copies: i64| unit.bytes(copies * self.extent);
        let rows = room.max(2);
        // The constructor, its arguments, where it puts the copies, and its extent in copies.
        let (constructor, args, places, extent): (_, _, Vec<i64>, _) = match layout {
            Plain => return self,
            Contiguous => ("contiguous", format!("2, {t}"), vec![0, 1], 2),
            Vector => ("vector", format!("2, 1, 2, {t}"), vec![0, 2], 3),
            Padded => ("create_resized", format!("{t}, 0, {}", b(2)), vec![0], 2),
            Offset => (
                "create_indexed_block",
                format!("1, 1, [3], {t}"),
                vec![3],
                1,
            ),
            NegativeOffset => (
                "create_hindexed_block",
                format!("1, 1, [{}], {t}", b(-2)),
                vec![-2],
                1,
            ),
            Reversed => ("indexed", format!("2, [1, 1], [1, 0], {t}"), vec![1, 0], 2),
            NegativeStride => ("vector", format!("2, 1, -2, {t}"), vec![0, -2], 3),
            NegativeExtent => ("create_resized", format!("{t}, 0, {}", b(-1)), vec![0], -1),
            Resized => (
                "create_resized",
                format!("{t}, {}, {}", b(-1), b(3)),
                vec![0],
                3,
            ),
            Hvector => (
                "create_hvector",
                format!("2, 2, {}, {t}", b(3)),
                vec![0, 1, 3, 4],
                5,
            ),
            Hindexed => (
                "create_hindexed",
                format!("2, [2, 1], {}, {t}", list([b(0), b(3)])),
                vec![0, 1, 3],
                4,
            ),
            Struct => (
                "create_struct",
                format!("2, [1, 1], {}, [{t}, {t}]", list([b(1), b(3)])),
                vec![1, 3],
                3,
            ),
            EmptyBlocks => (
                "indexed",
                format!("5, [0, 1, 0, 1, 0], [0, 0, 1, 2, 2], {t}"),
                vec![0, 2],
                3,
            ),
            EmptyMember => (
                "create_struct",
                format!(
                    "3, [1, 0, 1], {}, [{t}, {t}, {t}]",
                    list([b(0), b(1), b(2)])
                ),
                vec![0, 2],
                3,
            ),
            Subarray => (
                "create_subarray",
                format!("2, [3, 3], [2, 2], [1, 1], MPI_ORDER_C, {t}"),
                vec![4, 5, 7, 8],
                9,
            ),
            FortranSubarray => (
                "create_subarray",
                format!("2, [2, 3], [1, 2], [1, 0], MPI_ORDER_FORTRAN, {t}"),
                vec![1, 3],
                6,
            ),
            Darray => {
                let args = "2, 1, 1, [5], [MPI_DISTRIBUTE_CYCLIC], [MPI_DISTRIBUTE_DFLT_DARG], [2], MPI_ORDER_C";
                ("create_darray", format!("{args}, {t}"), vec![1, 3], 5)
            }
            BlockDarray => {
                let how =
                    "[MPI_DISTRIBUTE_NONE, MPI_DISTRIBUTE_BLOCK], [MPI_DISTRIBUTE_DFLT_DARG, 2]";
                (
                    "create_darray",
                    format!("2, 1, 2, [2, 3], {how}, [1, 2], MPI_ORDER_C, {t}"),
                    vec![2, 5],
                    6,
                )
            }
            Dup => ("dup", t.clone(), vec![0], 1),
            Whole => (
                "contiguous",
                format!("{room}, {t}"),
                (0..room).collect(),
                room,
            ),
            LongVector => (
                "vector",
                format!("{room}, 1, 2, {t}"),
                (0..room).map(|i| 2 * i).collect(),
                2 * room - 1,
            ),
            Column => (
                "vector",
                format!("2, 1, {rows}, {t}"),
                vec![0, rows],
                rows + 1,
            ),
            Interior => {
                let columns = room / 2;
                let pitch = columns + 2;
                (
                    "create_subarray",
                    format!("2, [4, {pitch}], [2, {columns}], [1, 1], MPI_ORDER_C, {t}"),
                    (0..room)
                        .map(|i| (1 + i / columns) * pitch + 1 + i % columns)
                        .collect(),
                    4 * pitch,
                )
            }
            Scattered => {
                let place = |i: i64| i + i / 3 + i / 7;
                (
                    "create_indexed_block",
                    format!("{room}, 1, [i + i / 3 + i / 7 for i in 0..{room}], {t}"),
                    (0..room).map(place).collect(),
                    place(room - 1) + 1,
                )
            }
            Repeating => ("vector", format!("2, 1, 0, {t}"), vec![0, 0], 1),
        };
        let large = if layout != Dup && s.has(features::LARGE_COUNT) {
            "_c"
        } else {
            ""
        };
        let name = s.bind("t", format_args!("MPI_Type_{constructor}{large}({args})"));
        let offsets: Vec<_> = places
            .iter()
            .flat_map(|place| {
                self.offsets
                    .iter()
                    .map(move |offset| place * self.extent + offset)
            })
            .collect();
        let span = offsets
            .iter()
            .fold((i64::MAX, i64::MIN), |(low, high), &offset| {
                (low.min(offset), high.max(offset + 1))
            });
        let shape = Shape {
            name,
            offsets,
            extent: extent * self.extent,
            span,
            is_derived: true,
        };
        if layout == Column {
            shape.resized(s, unit, self.extent)
        } else {
            shape
        }
    }
}
