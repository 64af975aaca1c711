//! An array for each buffer, with its values. Ranks share one, and so do the rounds of a loop.

use super::Writer;
use super::cells::{Cells, read};
use super::fills::{self, Fill};
use super::lives::{self, Seats};
use super::steps::Step;
use crate::syntax::{Expr, Names, c, formulas, invoke, list};
use mpiref_shim::c as shim;
use mpiref_spec_model::Analysis;
use mpiref_spec_model::bytes::Bytes;
use mpiref_spec_model::platform::{Basic, Platform};
use mpiref_spec_model::program::{Address, Arg, Buffer, Store};
use std::collections::{BTreeMap, HashMap};

/// An array of more bytes is static, and one of still more is on the heap.
const LARGEST_ON_THE_STACK: u64 = 16 << 10;
const LARGEST_STATIC: u64 = 64 << 20;
/// An initializer of up to this many columns is better than assignments.
const SHORT_INITIALIZER: usize = 56;
/// The most values in an initializer where loops would do, and anywhere.
const MOST_BESIDE_A_LOOP: u64 = 4;
const MOST_IN_AN_INITIALIZER: u64 = 1024;

pub(super) struct Buffers<'a> {
    arrays: Vec<Array<'a>>,
    /// By rank and buffer: an index into `arrays`, and the first call that needs the buffer.
    places: BTreeMap<(u32, u32), (usize, u32)>,
}

pub(super) struct Array<'a> {
    pub name: String,
    pub cells: Cells,
    /// The buffers that it stands for, with their ranks.
    tenants: Vec<(u32, &'a Buffer)>,
    /// Some call gets a pointer to an entry other than the first.
    is_indexed: bool,
}

impl Array<'_> {
    fn count(&self) -> u64 {
        let lengths = self.tenants.iter().map(|(_, buffer)| buffer.initial.len());
        lengths
            .max()
            .unwrap_or(0)
            .div_ceil(self.cells.extent)
            .max(1)
    }

    /// Then it gets its values anew for each buffer, just before that is needed.
    fn is_reused(&self) -> bool {
        self.tenants.windows(2).any(|pair| pair[0].0 == pair[1].0)
    }

    /// Whether it has bytes in place of values that have to be aligned.
    fn needs_aligning(&self, platform: &Platform) -> bool {
        let mut runs = self.tenants.iter().flat_map(|(_, it)| &it.element.runs);
        self.cells.basic() == Some(Basic::UnsignedChar)
            && runs.any(|run| platform.align(run.basic) > 1)
    }

    /// For each rank, the values with which it starts, if they are few.
    fn rows(&self, platform: &Platform) -> Option<Vec<(u32, Vec<Expr>)>> {
        let basic = self.cells.basic()?;
        let row = |&(rank, buffer): &(u32, &Buffer)| {
            let value = |entry| match entry * self.cells.extent {
                at if at < buffer.initial.len() => read(basic, &buffer.initial, at, platform),
                _ => Expr::int(0),
            };
            (rank, (0..self.count()).map(value).collect())
        };
        (self.count() <= MOST_IN_AN_INITIALIZER).then(|| self.tenants.iter().map(row).collect())
    }
}

impl<'a> Buffers<'a> {
    /// `None` if a buffer has to start at an odd address.
    pub(super) fn new(
        analysis: &'a Analysis,
        platform: &Platform,
        names: &mut Names,
    ) -> Option<Self> {
        let program = &analysis.program;
        let mut arrays: Vec<Array> = Vec::new();
        let mut places = BTreeMap::new();
        let mut known = HashMap::new();
        for (rank, own) in (0..).zip(&program.ranks) {
            let lives = lives::of_buffers(own, &analysis.instrumentation.ranks[rank as usize]);
            let mut seats = HashMap::<_, Seats>::new();
            for (index, life) in lives::in_order(&lives) {
                let buffer = &own.buffers[index];
                (shim::misalignment(buffer, platform) == 0).then_some(())?;
                let cells = Cells::of(buffer, platform);
                let kind = (buffer.name, cells.clone());
                let seat = seats.entry(kind.clone()).or_default().take(life);
                let array = *known.entry((kind, seat)).or_insert(arrays.len());
                if array == arrays.len() {
                    arrays.push(Array {
                        name: names.fresh(&program.names[buffer.name as usize]),
                        cells,
                        tenants: Vec::new(),
                        is_indexed: false,
                    });
                }
                arrays[array].tenants.push((rank, buffer));
                places.insert((rank, index as u32), (array, life.first));
            }
            for arg in own.calls.iter().flat_map(|call| &call.args) {
                if let Arg::Address(address) = arg
                    && let Some(&(array, _)) = places.get(&(rank, address.buffer))
                {
                    arrays[array].is_indexed |= address.offset > 0;
                }
            }
        }
        Some(Buffers { arrays, places })
    }

    /// `None` for a buffer that no call knows of.
    pub(super) fn array(&self, rank: u32, buffer: u32) -> Option<&Array<'a>> {
        let (array, _) = self.places.get(&(rank, buffer))?;
        Some(&self.arrays[*array])
    }

    /// A pointer, and what tells its type from others. A datatype that no call takes data through
    /// may name a buffer that does not exist, and any pointer will do for that.
    pub(super) fn pointer(&self, rank: u32, address: Address) -> (Expr, Option<String>) {
        let Some(array) = self.array(rank, address.buffer) else {
            return ("NULL".into(), None);
        };
        let name = &array.name;
        // No two structures are of one type.
        let ty = array.cells.basic().map_or(name.as_str(), |it| it.c_type());
        let extent = array.cells.extent as i64;
        let (entry, rest) = (address.offset / extent, address.offset % extent);
        let (pointer, ty) = match address.offset {
            0 if !array.is_indexed => (name.into(), ty),
            0.. if rest == 0 && entry as u64 <= array.count() => {
                (c!["&", name, "[", Expr::int(entry), "]"], ty)
            }
            bytes @ 0.. => (c!["(char *)", name, " + ", Expr::int(bytes)], "char"),
            bytes => (format!("(char *){name} - {}", -bytes).into(), "char"),
        };
        (pointer, Some(ty.into()))
    }
}

/// Stores that follow each other in memory, as one.
fn joined(stores: &[Store]) -> Vec<Store> {
    let mut all: Vec<Store> = Vec::new();
    for store in stores {
        match all.last_mut() {
            Some(last) if last.buffer == store.buffer && last.at + last.bytes.len() == store.at => {
                last.bytes.append(&store.bytes, 0..store.bytes.len());
            }
            _ => all.push(store.clone()),
        }
    }
    all
}

impl Writer<'_> {
    pub(super) fn declare_buffers(&mut self) -> Option<()> {
        for array in &self.buffers.arrays {
            let Array { name, cells, .. } = array;
            let count = array.count();
            let bytes = count * cells.extent;
            let is_on_heap = bytes > LARGEST_STATIC || self.focus.is_reported_by_tool;
            let is_static = !is_on_heap && bytes > LARGEST_ON_THE_STACK;
            let mut own: Vec<(u32, Vec<Fill>)> = Vec::new();
            for (rank, buffer) in array.tenants.iter().filter(|_| !array.is_reused()) {
                own.push((
                    *rank,
                    fills::of_bytes(cells, 0, &buffer.initial, self.platform)?,
                ));
            }
            // A static array keeps its values from one attempt to the next.
            let has_zeros = !(is_static && self.attempts > 1) && without_zeros(&mut own);

            let mut ty = cells.c_type();
            let mut declarator = c![name, format!("[{count}]")];
            if is_on_heap {
                declarator = format!("*{name} = calloc({count}, sizeof *{name})").into();
                self.clean_up.push(invoke("free", [name.into()]));
            } else if is_static {
                ty = format!("static {ty}");
            } else if let Some(values) = self.initializer(array, &own) {
                declarator.append(c![" = {", values, "}"]);
                own.clear();
            } else if has_zeros {
                declarator.append(" = {0}");
            }
            if !is_on_heap && array.needs_aligning(self.platform) {
                ty = ty.replace("unsigned", "_Alignas(16) unsigned");
            }
            self.declarations.add(&ty, declarator);
            let pieces = fills::pieces(name, &cells.c_type(), &own, self.size);
            self.preparations.extend(pieces);
        }
        Some(())
    }

    /// The values for the declaration, if that is better than the fills `own`.
    fn initializer(&self, array: &Array, own: &[(u32, Vec<Fill>)]) -> Option<Expr> {
        let fills = || own.iter().flat_map(|(_, fills)| fills);
        fills().next()?;
        if array.count() > MOST_BESIDE_A_LOOP && fills().all(Fill::is_loop) {
            return None;
        }
        let mut rows = array.rows(self.platform)?;
        while rows
            .iter()
            .all(|(_, row)| row.last() == Some(&Expr::int(0)))
        {
            rows.iter_mut().for_each(|(_, row)| drop(row.pop()));
        }
        let column = |i: usize| {
            let values = rows.iter().map(|(rank, row)| (*rank, row[i].clone()));
            Expr::by_rank(values.collect(), self.size)
        };
        let values = list((0..rows[0].1.len()).map(column));
        let is_better = values.width() <= SHORT_INITIALIZER
            || fills().any(Fill::is_list) && formulas(&rows).is_some();
        is_better.then_some(values)
    }

    /// What the program stores before a step, and the values of the buffers that begin with it.
    pub(super) fn store_before(&mut self, step: &Step) -> Option<()> {
        let mut by_array = BTreeMap::<usize, Vec<(u32, Vec<Fill>)>>::new();
        for at in step {
            let buffers = &self.program.ranks[at.rank as usize].buffers;
            let of_rank = self
                .buffers
                .places
                .range((at.rank, 0)..=(at.rank, u32::MAX));
            let mut stores: Vec<(usize, u64, &Bytes)> = Vec::new();
            for (&(_, buffer), &(array, first)) in of_rank {
                if first == at.index && self.buffers.arrays[array].is_reused() {
                    stores.push((array, 0, &buffers[buffer as usize].initial));
                }
            }
            let later = joined(&self.program.call(*at).stores);
            for store in &later {
                if let Some(&(array, _)) = self.buffers.places.get(&(at.rank, store.buffer)) {
                    stores.push((array, store.at, &store.bytes));
                }
            }
            for (array, origin, bytes) in stores {
                let cells = &self.buffers.arrays[array].cells;
                let fills = fills::of_bytes(cells, origin, bytes, self.platform)?;
                let own = by_array.entry(array).or_default();
                match own.last_mut() {
                    Some((rank, earlier)) if *rank == at.rank => earlier.extend(fills),
                    _ => own.push((at.rank, fills)),
                }
            }
        }
        for (array, own) in by_array {
            let Array { name, cells, .. } = &self.buffers.arrays[array];
            let pieces = fills::pieces(name, &cells.c_type(), &own, self.size);
            self.pieces.extend(pieces);
        }
        Some(())
    }
}

/// Drops the fills that store only zeros, and says whether there were any. A loop stays if it is
/// one with those of the other ranks.
fn without_zeros(own: &mut [(u32, Vec<Fill>)]) -> bool {
    let mut all = own.iter().flat_map(|(_, fills)| fills);
    let is_one_loop = own.iter().all(|(_, fills)| fills.len() == 1);
    if !all.clone().any(Fill::is_zero) || is_one_loop && !all.all(Fill::is_zero) {
        return false;
    }
    for (_, fills) in own {
        fills.retain(|fill| !fill.is_zero());
    }
    true
}
