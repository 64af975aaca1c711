//! An array that the ranks write together, each its own part, as HDF5 and its like do: a view for
//! just that part, one access, and the old view again.

use super::File;
use super::selections::{Array, Part, filetype};
use crate::generate::features::{self, Element, Form, Idle, Place, Selection, Size, Staging};
use crate::generate::print::elements::Unit;
use crate::generate::print::requests::{complete_now, width};
use crate::generate::print::script::{Script, say};
use crate::generate::print::turns::in_turns;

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
