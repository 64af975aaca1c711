//! Type maps (5.1), kept as trees of repeated blocks so that their cost follows the constructor
//! calls and not the number of elements.

use crate::program::{ElementRun, Layout};
use crate::settings::limits;
use crate::standard::constants::{Named, PAIRS};
use crate::standard::platform::{Basic, Platform};
use std::cell::OnceCell;
use std::collections::HashMap;
use std::ops::Range;
use std::rc::Rc;

/// How a datatype was made. A file replays this with the sizes of its representation (14.5.1).
#[derive(Clone, Debug)]
pub(crate) enum Recipe {
    Basic(Basic),
    /// A value and an index, laid out as a C struct (6.9.4).
    Pair(Basic, Basic),
    Vector {
        count: u64,
        blocklength: u64,
        stride: i64,
        unit: Unit,
        old: Rc<Datatype>,
    },
    Blocks {
        blocks: Vec<Block>,
        unit: Unit,
    },
    /// One dimension of a subarray or distributed array.
    Dimension {
        slice: Slice,
        old: Rc<Datatype>,
    },
    Resized {
        lb: i64,
        extent: i64,
        old: Rc<Datatype>,
    },
}

/// The call that made a datatype, with its arguments sorted by their C types (5.1.13).
#[derive(Clone, Debug, Default)]
pub(crate) struct Origin {
    pub combiner: i64,
    pub integers: Vec<i64>,
    pub addresses: Vec<i64>,
    pub large_counts: Vec<i64>,
    pub datatypes: Vec<Rc<Datatype>>,
}

/// What a displacement or a stride counts.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Unit {
    Bytes,
    /// Those of the old type.
    Extents,
}

/// `length` adjacent copies of a type.
#[derive(Clone, Debug)]
pub(crate) struct Block {
    pub length: u64,
    pub displacement: i64,
    pub old: Rc<Datatype>,
}

/// Of `size` positions, `length` in every `period` from `start` on.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Slice {
    pub size: u64,
    pub start: u64,
    pub length: u64,
    pub period: u64,
}

impl Recipe {
    pub fn contiguous(length: u64, old: Rc<Datatype>) -> Recipe {
        Recipe::Blocks {
            blocks: vec![Block {
                length,
                displacement: 0,
                old,
            }],
            unit: Unit::Extents,
        }
    }
}

/// `count` copies of a type, `stride` bytes apart from `at` on.
#[derive(Debug)]
struct Copies {
    at: i64,
    count: u64,
    stride: i64,
    of: Rc<Datatype>,
}

#[derive(Debug)]
pub(crate) struct Datatype {
    pub recipe: Recipe,
    /// `None` for a named type, for a pair, and for the parts of a type that no handle refers to.
    pub origin: Option<Box<Origin>>,
    /// Those that hold data.
    blocks: Vec<Copies>,
    pub size: u64,
    pub elements: u64,
    /// The lower and upper bound markers (5.1.6).
    pub markers: Option<(i64, i64)>,
    /// The first byte of any entry and the byte after the last.
    pub span: Option<(i64, i64)>,
    align: i64,
    /// The type of all entries, if they have one.
    pub uniform: Option<Basic>,
    pub has_pairs: bool,
    /// An upper bound on the runs of [`Datatype::for_each_run`].
    runs: u64,
    depth: u32,
    signature: OnceCell<Vec<(Basic, u64)>>,
}

/// A datatype that the model cannot hold.
#[derive(Debug)]
pub(crate) struct TooLarge;

type Bounds = Option<(i64, i64)>;

/// Keeps sums of sizes and displacements far from overflow.
const FAR: i128 = 1 << 61;

fn narrow(value: i128) -> Result<i64, TooLarge> {
    if value.abs() < FAR {
        Ok(value as i64)
    } else {
        Err(TooLarge)
    }
}

fn times(a: impl Into<i128>, b: impl Into<i128>) -> Result<i64, TooLarge> {
    narrow(a.into().checked_mul(b.into()).ok_or(TooLarge)?)
}

impl Copies {
    fn adjacent(at: i64, count: u64, of: &Rc<Datatype>) -> Copies {
        Copies {
            at,
            count,
            stride: of.extent(),
            of: of.clone(),
        }
    }

    /// Widens `total` to hold `bounds` in every copy.
    fn widen(&self, total: &mut Bounds, bounds: Bounds) -> Result<(), TooLarge> {
        let Some((low, high)) = bounds else {
            return Ok(());
        };
        let last = times(self.count - 1, self.stride)?;
        let low = narrow(i128::from(low) + i128::from(self.at) + i128::from(last.min(0)))?;
        let high = narrow(i128::from(high) + i128::from(self.at) + i128::from(last.max(0)))?;
        *total = Some(total.map_or((low, high), |(l, h)| (l.min(low), h.max(high))));
        Ok(())
    }
}

impl Datatype {
    /// The memory that one block of a constructor takes, in the origin, the recipe and the tree.
    pub const BLOCK_BYTES: u64 = (size_of::<Copies>() + 2 * size_of::<Block>()) as u64;

    pub fn basic(basic: Basic, platform: &Platform) -> Rc<Datatype> {
        let size = platform.size(basic);
        Rc::new(Datatype {
            size,
            elements: 1,
            span: Some((0, size as i64)),
            align: platform.align(basic) as i64,
            uniform: Some(basic),
            runs: 1,
            ..Datatype::empty(Recipe::Basic(basic))
        })
    }

    fn empty(recipe: Recipe) -> Datatype {
        Datatype {
            has_pairs: matches!(recipe, Recipe::Pair(..)),
            recipe,
            origin: None,
            blocks: Vec::new(),
            size: 0,
            elements: 0,
            markers: None,
            span: None,
            align: 1,
            uniform: None,
            runs: 0,
            depth: 0,
            signature: OnceCell::new(),
        }
    }

    /// A datatype that a call has made.
    pub fn made(
        recipe: Recipe,
        origin: Origin,
        platform: &Platform,
    ) -> Result<Rc<Datatype>, TooLarge> {
        let mut new = Datatype::new(recipe, platform)?;
        Rc::get_mut(&mut new).expect("it is new").origin = Some(Box::new(origin));
        Ok(new)
    }

    pub fn new(recipe: Recipe, platform: &Platform) -> Result<Rc<Datatype>, TooLarge> {
        let bytes = |distance: i64, unit: Unit, of: &Datatype| match unit {
            Unit::Bytes => times(distance, 1),
            Unit::Extents => times(distance, of.extent()),
        };
        let row = |length: u64, old: &Rc<Datatype>| {
            Datatype::new(Recipe::contiguous(length, old.clone()), platform)
        };
        let mut markers = None;
        let blocks = match &recipe {
            Recipe::Basic(basic) => return Ok(Datatype::basic(*basic, platform)),
            Recipe::Pair(value, index) => {
                let at = platform
                    .size(*value)
                    .next_multiple_of(platform.align(*index)) as i64;
                let one = |at, basic| Copies::adjacent(at, 1, &Datatype::basic(basic, platform));
                vec![one(0, *value), one(at, *index)]
            }
            Recipe::Vector {
                count,
                blocklength,
                stride,
                unit,
                old,
            } => {
                let stride = bytes(*stride, *unit, old)?;
                vec![Copies {
                    at: 0,
                    count: *count,
                    stride,
                    of: row(*blocklength, old)?,
                }]
            }
            Recipe::Blocks { blocks, unit } => {
                let copies = |Block {
                                  length,
                                  displacement,
                                  old,
                              }: &Block| {
                    // An empty block lies nowhere, whatever its displacement.
                    let displacement = if *length == 0 { 0 } else { *displacement };
                    Ok(Copies::adjacent(
                        bytes(displacement, *unit, old)?,
                        *length,
                        old,
                    ))
                };
                blocks.iter().map(copies).collect::<Result<_, _>>()?
            }
            Recipe::Dimension { slice, old } => {
                let Slice {
                    size,
                    start,
                    length,
                    period,
                } = slice;
                let extent = old.extent();
                markers = Some((0, times(*size, extent)?));
                let left = size.saturating_sub(*start);
                let whole = if left < *length {
                    0
                } else {
                    (left - length) / period + 1
                };
                let tail = start + whole * period;
                vec![
                    Copies {
                        at: times(*start, extent)?,
                        count: whole,
                        stride: times(*period, extent)?,
                        of: row(*length, old)?,
                    },
                    Copies::adjacent(times(tail, extent)?, size.saturating_sub(tail), old),
                ]
            }
            Recipe::Resized { lb, extent, old } => {
                markers = Some((*lb, narrow(i128::from(*lb) + i128::from(*extent))?));
                vec![Copies::adjacent(0, 1, old)]
            }
        };
        let mut new = Datatype::empty(recipe);
        for block in blocks {
            new.add(block)?;
        }
        new.markers = markers.or(new.markers);
        Ok(Rc::new(new))
    }

    fn add(&mut self, block: Copies) -> Result<(), TooLarge> {
        let of = &block.of;
        self.depth = self.depth.max(of.depth + 1);
        if self.depth > 2 * limits::TYPE_DEPTH {
            return Err(TooLarge);
        }
        if block.count == 0 {
            return Ok(());
        }
        block.widen(&mut self.markers, of.markers)?;
        if of.size == 0 {
            return Ok(());
        }
        let first = self.size == 0;
        self.uniform = of.uniform.filter(|_| first || self.uniform == of.uniform);
        let runs = of.runs_of(block.count, block.stride);
        let starts_at = of.span.map(|(low, _)| low + block.at);
        let joins = self.runs == 1
            && runs == 1
            && self.uniform.is_some()
            && self.span.map(|(_, high)| high) == starts_at;
        self.runs = self.runs.saturating_add(if joins { 0 } else { runs });
        block.widen(&mut self.span, of.span)?;
        self.size =
            narrow(i128::from(self.size) + i128::from(times(block.count, of.size)?))? as u64;
        self.elements += block.count * of.elements;
        self.align = self.align.max(of.align);
        self.has_pairs |= of.has_pairs;
        self.blocks.push(block);
        Ok(())
    }

    /// The same constructor calls on another platform.
    pub fn rebuilt(self: &Rc<Self>, platform: &Platform) -> Result<Rc<Datatype>, TooLarge> {
        type Done = HashMap<*const Datatype, Rc<Datatype>>;
        fn rebuild(
            of: &Rc<Datatype>,
            platform: &Platform,
            done: &mut Done,
        ) -> Result<Rc<Datatype>, TooLarge> {
            if let Some(new) = done.get(&Rc::as_ptr(of)) {
                return Ok(new.clone());
            }
            let mut recipe = of.recipe.clone();
            match &mut recipe {
                Recipe::Basic(_) | Recipe::Pair(..) => {}
                Recipe::Vector { old, .. }
                | Recipe::Dimension { old, .. }
                | Recipe::Resized { old, .. } => {
                    *old = rebuild(old, platform, done)?;
                }
                Recipe::Blocks { blocks, .. } => {
                    for Block { old, .. } in blocks {
                        *old = rebuild(old, platform, done)?;
                    }
                }
            }
            let new = Datatype::new(recipe, platform)?;
            done.insert(Rc::as_ptr(of), new.clone());
            Ok(new)
        }
        rebuild(self, platform, &mut Done::new())
    }

    pub fn is_predefined(&self) -> bool {
        matches!(self.recipe, Recipe::Basic(_) | Recipe::Pair(..))
    }

    pub fn is_same_predefined(&self, other: &Datatype) -> bool {
        let [mine, theirs] = [self, other].map(|it| {
            let origin = it.origin.as_ref();
            origin.map(|origin| (origin.combiner, &origin.integers))
        });
        match (&self.recipe, &other.recipe) {
            (Recipe::Basic(a), Recipe::Basic(b)) => a == b && mine == theirs,
            (Recipe::Pair(a, i), Recipe::Pair(b, j)) => (a, i) == (b, j),
            _ => false,
        }
    }

    /// The constant that stands for it, if there is one.
    pub fn named(&self) -> Option<Named> {
        match self.recipe {
            Recipe::Basic(basic) if self.origin.is_none() => Some(Named::Basic(basic)),
            Recipe::Pair(value, index) => {
                let has_name = PAIRS.iter().any(|&(_, own)| own == value);
                (has_name && index == value.index_in_pair()).then_some(Named::Pair(value))
            }
            _ => None,
        }
    }

    pub fn lb(&self) -> i64 {
        self.markers.or(self.span).map_or(0, |(low, _)| low)
    }

    pub fn extent(&self) -> i64 {
        match (self.markers, self.span) {
            (Some((lb, ub)), _) => ub - lb,
            (None, Some((low, high))) => {
                ((high - low) as u64).next_multiple_of(self.align as u64) as i64
            }
            (None, None) => 0,
        }
    }

    /// An upper bound on the runs of `count` copies, `stride` bytes apart.
    pub fn runs_of(&self, count: u64, stride: i64) -> u64 {
        if self.runs == 1 && stride == self.size as i64 {
            count.min(1)
        } else {
            self.runs.saturating_mul(count)
        }
    }

    /// Visits the entries of `count` copies in order, as runs of one basic type.
    pub fn for_each_run(&self, at: i64, count: u64, visit: &mut impl FnMut(ElementRun)) {
        self.walk(at, count, self.extent(), visit);
    }

    fn walk(&self, at: i64, count: u64, stride: i64, visit: &mut impl FnMut(ElementRun)) {
        match (self.span, self.uniform) {
            (None, _) => {}
            (Some((low, _)), Some(basic)) if self.runs_of(count, stride) == 1 => {
                visit(ElementRun {
                    offset: at + low,
                    basic,
                    count: count * self.elements,
                });
            }
            (Some((low, _)), Some(basic)) if self.runs == 1 => {
                for k in 0..count as i64 {
                    visit(ElementRun {
                        offset: at + k * stride + low,
                        basic,
                        count: self.elements,
                    })
                }
            }
            _ => {
                for origin in (0..count as i64).map(|k| at + k * stride) {
                    for b in self.blocks.iter() {
                        b.of.walk(origin + b.at, b.count, b.stride, visit);
                    }
                }
            }
        }
    }

    /// The runs of one copy, with neighbors joined, so that equal type maps give equal layouts.
    pub fn layout(&self, platform: &Platform) -> Layout {
        let mut runs: Vec<ElementRun> = Vec::new();
        self.for_each_run(0, 1, &mut |run| match runs.last_mut() {
            Some(last) if last.basic == run.basic && last.bytes(platform).end == run.offset => {
                last.count += run.count
            }
            _ => runs.push(run),
        });
        Layout {
            runs,
            extent: self.extent(),
        }
    }

    /// The type signature of one copy, run-length.
    pub fn signature(&self) -> &[(Basic, u64)] {
        self.signature.get_or_init(|| {
            if let Some(basic) = self.uniform {
                return vec![(basic, self.elements)];
            }
            let mut signature: Vec<(Basic, u64)> = Vec::new();
            self.for_each_run(0, 1, &mut |run| match signature.last_mut() {
                Some((basic, count)) if *basic == run.basic => *count += run.count,
                _ => signature.push((run.basic, run.count)),
            });
            signature
        })
    }
}

impl ElementRun {
    pub(crate) fn bytes(&self, platform: &Platform) -> Range<i64> {
        self.offset..self.offset + (self.count * platform.size(self.basic)) as i64
    }
}
