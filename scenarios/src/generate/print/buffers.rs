//! One side of a call that moves data: its buffer, counts, displacements and datatypes.

use super::elements::Unit;
use super::layouts::{Plan, Shape};
use super::requests::Operation;
use super::script::{Script, list};
use crate::generate::features::{self, Bottom, Counts, Displs, Ignored, Layout, Size};

/// How a procedure describes a side.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Style {
    /// One count for all blocks.
    Plain,
    /// A count and a displacement for each.
    V,
    /// A datatype for each, too.
    W,
}

/// What a side is at one rank.
#[derive(Clone)]
pub(super) enum Role {
    /// The elements of each block. A plain side has `count` of them in each.
    Blocks {
        blocks: Vec<u64>,
        count: u64,
    },
    InPlace,
    /// None of its arguments is significant.
    Unused,
    /// The rank passes `MPI_PROC_NULL` as the root, which excuses only the buffer.
    Bystander,
}

impl Role {
    pub fn one(count: u64) -> Role {
        Role::Blocks {
            blocks: vec![count],
            count,
        }
    }

    pub fn many(blocks: Vec<u64>) -> Role {
        Role::Blocks {
            count: blocks.first().copied().unwrap_or(0),
            blocks,
        }
    }

    fn blocks(&self) -> &[u64] {
        if let Role::Blocks { blocks, .. } = self {
            blocks
        } else {
            &[]
        }
    }
}

/// What the two sides of a call have in common.
pub(super) struct Data {
    pub unit: Unit,
    pub size: Size,
    pub counts: Counts,
    /// The elements of a usual block.
    pub block: u64,
    /// The expression of the `j`th value.
    pub value: String,
    pub empty: Option<Shape>,
}

pub(super) struct Side {
    pub sends: bool,
    pub style: Style,
    pub plan: Plan,
    /// By rank.
    pub roles: Vec<Role>,
    /// A receive buffer that is read too.
    pub is_read: bool,
}

/// Where one rank's blocks lie.
#[derive(Default)]
struct Placement {
    /// Indices into the side's shapes.
    shapes: Vec<usize>,
    counts: Vec<i64>,
    /// In extents, or in elements for the w forms.
    displs: Vec<i64>,
    /// The elements that are reached, from the buffer argument.
    reach: (i64, i64),
}

// The indices of a side's shapes.
const DERIVED: usize = 0;
const ELEMENT: usize = 1;
const EMPTY: usize = 2;

impl Side {
    /// Declares the buffer and adds the side's arguments.
    pub fn describe(&self, s: &mut Script, data: &mut Data, operation: &mut Operation) {
        let most = self
            .roles
            .iter()
            .map(|role| role.blocks().len())
            .max()
            .unwrap_or(0);
        let elements = self
            .roles
            .iter()
            .map(|role| role.blocks().iter().sum::<u64>())
            .max()
            .unwrap_or(0);
        let derived = self.plan.build(
            s,
            &mut data.unit,
            data.block,
            elements + most as u64 * self.plan.granule(),
        );
        let uneven = derived.is_derived && s.ranks() > 1 && s.has(features::UNEVEN);
        let wants_empty = (0..s.ranks()).any(|rank| data.size.is_empty_type(rank, self.sends))
            || data.counts == Counts::SparseEmpty;
        if wants_empty && data.empty.is_none() {
            data.empty = Some(Shape::empty(s, &data.unit));
        }
        let mut shapes: Vec<_> = [derived, Shape::of(&data.unit)]
            .into_iter()
            .chain(data.empty.clone())
            .collect();
        let is_placed = self.style != Style::Plain && most > 0;
        let order = s.pick_if(|order: Displs| {
            is_placed && (order != Displs::InTypes || self.style == Style::W && elements > 0)
        });
        if order == Displs::InTypes {
            shapes[DERIVED] = shapes[DERIVED].far_off(s, &mut data.unit);
        }
        let uneven = uneven || order == Displs::InTypes;
        let shape_of = |rank: usize, block: usize, elements: u64| {
            let is_empty_by_turn = data.counts == Counts::SparseEmpty
                && elements == 0
                && (rank + block + usize::from(self.sends)) % 2 == 1;
            if data.size.is_empty_type(rank, self.sends) || is_empty_by_turn {
                EMPTY
            } else if uneven && (rank + block) % 2 == 1 {
                ELEMENT
            } else {
                DERIVED
            }
        };
        let placements: Vec<_> = (0..s.ranks())
            .map(|rank| self.place(s, rank, order, &shapes, &shape_of))
            .collect();
        let usual: Vec<_> = (0..s.ranks()).map(|rank| shape_of(rank, 0, 1)).collect();

        let low = placements
            .iter()
            .map(|placement| placement.reach.0)
            .min()
            .unwrap_or(0);
        let len = placements
            .iter()
            .map(|placement| placement.reach.1 - low)
            .max()
            .unwrap_or(0)
            .max(1 - low);
        let name = s.name(if self.sends { "send" } else { "recv" });
        let has_data = (self.sends || self.is_read) && elements > 0;
        data.unit
            .declare(s, &name, len, has_data.then_some(&data.value));
        if has_data {
            operation
                .inputs
                .push((name.clone(), len, data.value.clone()));
        }
        let mut buffer = if low == 0 {
            name.clone()
        } else {
            format!("&{name}[{}]", -low)
        };
        let mine = if self.sends {
            Bottom::Send
        } else {
            Bottom::Recv
        };
        if elements > 0 && (s.is(mine) || s.is(Bottom::Both)) {
            for (index, shape) in shapes.iter_mut().enumerate().take(EMPTY) {
                if usual.contains(&index)
                    || placements
                        .iter()
                        .any(|placement| placement.shapes.contains(&index))
                {
                    shape.name = shape.at_address(s, &format!("&{name}[{}]", -low));
                    shape.is_derived = true;
                }
            }
            buffer = "MPI_BOTTOM".into();
        }
        let derived = shapes.iter().take(EMPTY).filter(|shape| shape.is_derived);
        operation
            .frees
            .extend(derived.map(|shape| format!("MPI_Type_free({})", shape.name)));
        if self.style == Style::W {
            data.unit.measure(s);
        }
        let arguments = Arguments {
            side: self,
            data,
            shapes: &shapes,
            placements: &placements,
            usual: &usual,
        };
        arguments.add(s, &buffer, &mut operation.args);
    }

    fn place(
        &self,
        s: &Script,
        rank: usize,
        order: Displs,
        shapes: &[Shape],
        shape_of: &impl Fn(usize, usize, u64) -> usize,
    ) -> Placement {
        let blocks = self.roles[rank].blocks();
        let mut placement = Placement {
            displs: vec![0; blocks.len()],
            ..Placement::default()
        };
        for (block, &elements) in blocks.iter().enumerate() {
            let shape = if self.style == Style::W {
                shape_of(rank, block, elements)
            } else {
                shape_of(rank, 0, 1)
            };
            placement.shapes.push(shape);
            placement.counts.push(shapes[shape].count(elements));
        }
        let mut sequence: Vec<_> = (0..blocks.len()).collect();
        match order {
            Displs::Reversed => sequence.reverse(),
            Displs::Shuffled => s.shuffle(40 + usize::from(self.sends), &mut sequence),
            _ => {}
        }
        let mut next = 0;
        for block in sequence {
            let shape = &shapes[placement.shapes[block]];
            let count = placement.counts[block];
            next += i64::from(order == Displs::Gaps);
            let (displ, length) = match shape.reach(0, count) {
                _ if self.style != Style::W => (next, count),
                Some((low, high)) => (next - low, high - low),
                None => (next, 0),
            };
            placement.displs[block] = if blocks[block] == 0 && order == Displs::FarIfEmpty {
                1 << 20
            } else {
                displ
            };
            next += length;
        }
        for (block, displ) in placement.displs.iter_mut().enumerate() {
            if order == Displs::Negative {
                *displ -= next;
            }
            let (skip, shift) = if self.style == Style::W {
                (0, *displ)
            } else {
                (*displ, 0)
            };
            if let Some((low, high)) =
                shapes[placement.shapes[block]].reach(skip, placement.counts[block])
            {
                placement.reach = (
                    placement.reach.0.min(low + shift),
                    placement.reach.1.max(high + shift),
                );
            }
        }
        placement
    }

    /// The layout of the side, if it has anything to lay out.
    pub fn plan(s: &mut Script, size: Size, pick: impl FnOnce(&mut Script) -> Layout) -> Plan {
        if size.is_nothing() {
            return Plan::PLAIN;
        }
        let layout = pick(s);
        Plan::new(s, layout)
    }
}

struct Arguments<'a> {
    side: &'a Side,
    data: &'a Data,
    shapes: &'a [Shape],
    placements: &'a [Placement],
    /// The shape of each rank, unless it has one for each block.
    usual: &'a [usize],
}

impl Arguments<'_> {
    fn add(&self, s: &mut Script, buffer: &str, args: &mut Vec<String>) {
        let side = self.side;
        let unit = &self.data.unit;
        let ranks = s.ranks();
        let is_idle = |rank: usize| {
            side.roles[rank]
                .blocks()
                .iter()
                .all(|&elements| elements == 0)
        };
        let is_ignored = |rank: usize| matches!(side.roles[rank], Role::InPlace | Role::Unused);
        let any_idle = s.any(is_idle);
        let any_ignored = s.any(is_ignored);
        let ignored = s.pick_if(|ignored: Ignored| {
            if ignored == Ignored::Null {
                any_idle
            } else {
                any_ignored
            }
        });
        args.push(s.each(|rank| match side.roles[rank] {
            Role::InPlace => "MPI_IN_PLACE",
            _ if ignored == Ignored::Null && is_idle(rank) => "NULL",
            _ => buffer,
        }));

        let junk = |rank: usize| ignored == Ignored::Junk && is_ignored(rank);
        let null = |rank: usize| ignored == Ignored::Null && is_ignored(rank);
        let spare_type = |rank: usize| match ignored {
            Ignored::Null if is_ignored(rank) => "MPI_DATATYPE_NULL",
            Ignored::Junk if is_ignored(rank) => "MPI_LONG_DOUBLE",
            _ => &unit.datatype,
        };
        let spare_count = |rank: usize| if junk(rank) { 7 } else { 0 };
        let array =
            |rank: usize, real: &dyn Fn(&Placement) -> String, spare: &dyn ToString| match side
                .roles[rank]
            {
                Role::Blocks { .. } => real(&self.placements[rank]),
                _ if null(rank) => "NULL".into(),
                _ => list(vec![spare.to_string(); ranks]),
            };
        if side.style == Style::Plain {
            args.push(s.each_as("count", |rank| match side.roles[rank] {
                Role::Blocks { count, .. } => self.shapes[self.usual[rank]].count(count),
                _ => spare_count(rank),
            }));
        } else {
            args.push(s.each_as("counts", |rank| {
                array(
                    rank,
                    &|placement| list(&placement.counts),
                    &spare_count(rank),
                )
            }));
            let displs = |placement: &Placement| match side.style {
                Style::W => list(placement.displs.iter().map(|&displ| unit.bytes(displ))),
                _ => list(&placement.displs),
            };
            args.push(s.each_as("displs", |rank| array(rank, &displs, &0)));
        }
        args.push(if side.style == Style::W {
            let types = |placement: &Placement| {
                list(
                    placement
                        .shapes
                        .iter()
                        .map(|&shape| &self.shapes[shape].name),
                )
            };
            s.each_as("types", |rank| array(rank, &types, &spare_type(rank)))
        } else {
            s.each(|rank| match side.roles[rank] {
                Role::Blocks { .. } => &self.shapes[self.usual[rank]].name,
                _ => spare_type(rank),
            })
        });
    }
}
