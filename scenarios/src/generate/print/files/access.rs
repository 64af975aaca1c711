//! Reads and writes: every positioning, coordination and form.

use super::{File, Touch};
use crate::generate::features::{self, Bottom, Call, Counts, Datarep, Form, Layout, Place, Size};
use crate::generate::print::layouts::{Plan, Shape};
use crate::generate::print::requests::{label, width};
use crate::generate::print::script::{Script, say};
use crate::generate::print::turns::in_turns;

#[derive(Clone, Copy, PartialEq)]
enum Pointer {
    Explicit,
    Individual,
    Shared,
}

/// A read or a write, apart from its direction.
struct Way {
    /// What follows `read` or `write` in the procedure's name.
    suffix: &'static str,
    pointer: Pointer,
    is_collective: bool,
}

fn way(call: Call) -> Way {
    let (suffix, pointer, is_collective) = match call {
        Call::ReadAt | Call::WriteAt => ("_at", Pointer::Explicit, false),
        Call::ReadAtAll | Call::WriteAtAll => ("_at_all", Pointer::Explicit, true),
        Call::Read | Call::Write => ("", Pointer::Individual, false),
        Call::ReadAll | Call::WriteAll => ("_all", Pointer::Individual, true),
        Call::ReadShared | Call::WriteShared => ("_shared", Pointer::Shared, false),
        Call::ReadOrdered | Call::WriteOrdered => ("_ordered", Pointer::Shared, true),
        _ => unreachable!("{call:?} is no access"),
    };
    Way {
        suffix,
        pointer,
        is_collective,
    }
}

/// The most ranks whose order the judge is left to find.
const RACERS: usize = 3;

/// The memory side of an access.
struct Memory {
    buffer: String,
    count: String,
    datatype: String,
    /// By rank.
    elements: Vec<i64>,
    frees: bool,
}

impl File {
    fn memory(&self, s: &mut Script, call: Call, takes_part: impl Fn(usize) -> bool) -> Memory {
        let element = self.format.unit.element;
        let mut unit = self.format.unit.in_memory();
        let size = s.pick_if(|size: Size| {
            size != Size::Mib && !matches!(size, Size::EmptySend | Size::EmptyRecv)
        });
        let layout = s
            .pick_if(|layout| !size.is_nothing() && (layout != Layout::Repeating || call.writes()));
        let plan = Plan::new(s, layout);
        let block = size.block(s, element, plan.granule());
        let counts = s.pick_if(|counts: Counts| {
            block > 0 && self.teams.largest() > 1 && counts != Counts::SparseEmpty
        });
        let share = |rank: usize| {
            if takes_part(rank) {
                block * counts.factor(s, rank, rank, 0)
            } else {
                0
            }
        };
        let elements: Vec<_> = (0..s.ranks()).map(share).collect();
        let most = elements.iter().copied().max().unwrap_or(0);

        let shape = plan.build(s, &mut unit, block, most);
        let empty = s
            .any(|rank| size.is_empty_type(rank, true))
            .then(|| Shape::empty(s, &unit));
        let (low, high) = shape.reach(0, shape.count(most)).unwrap_or((0, 1));
        let name = s.name(if call.writes() { "out" } else { "back" });
        let origin = -low.min(0);
        let value = (call.writes() && most > 0)
            .then(|| unit.value(s, None, self.format.datarep == Datarep::External32));
        unit.declare(s, &name, high.max(1) + origin, value.as_deref());
        let (buffer, datatype) = match s.pick_if(|bottom| bottom == Bottom::Send && most > 0) {
            Bottom::Send => (
                "MPI_BOTTOM".into(),
                shape.at_address(s, &format!("&{name}[{origin}]")),
            ),
            _ if origin > 0 => (format!("&{name}[{origin}]"), shape.name.clone()),
            _ => (name, shape.name.clone()),
        };
        let empty_at = |rank: usize| empty.as_ref().filter(|_| size.is_empty_type(rank, true));
        Memory {
            buffer,
            count: s.each(|rank| empty_at(rank).unwrap_or(&shape).count(elements[rank])),
            frees: shape.is_derived,
            datatype: s.each(|rank| empty_at(rank).map_or(&datatype, |empty| &empty.name)),
            elements: elements
                .into_iter()
                .map(|elements| elements as i64)
                .collect(),
        }
    }

    /// Where each rank's access starts. Ranks with one view follow one another.
    fn starts(&self, s: &mut Script, call: Call, elements: &[i64], races: bool) -> Vec<i64> {
        let pointer = way(call).pointer;
        let teams = &self.teams;
        let is_free = !self.format.is_sequential;
        let can_leap = call.writes() && self.format.datarep != Datarep::Internal;
        let place = s.pick_if(|place| match place {
            _ if !is_free => false,
            Place::Start | Place::Inside | Place::AcrossEnd | Place::AtEnd => true,
            Place::PastEnd => can_leap || call.reads(),
            Place::Megabytes | Place::Gigabytes => can_leap,
        });
        let far = |bytes: i64| bytes / self.format.unit.element.bytes();
        let start = |rank: usize| {
            let queue = if self.view.is_common && !races {
                teams.local(rank)
            } else {
                std::slice::from_ref(&rank)
            };
            let total: i64 = queue.iter().map(|&member| elements[member]).sum();
            let before: i64 = queue
                .iter()
                .take_while(|&&member| member != rank)
                .map(|&member| elements[member])
                .sum();
            let end = self.end(rank);
            // Left to itself, a pointer goes on from where it is.
            let current = match pointer {
                Pointer::Shared => self.shared[teams.team(rank)],
                Pointer::Individual if queue.len() == 1 => self.pointer[rank],
                _ => None,
            };
            let fits = |start: &i64| call.writes() || !is_free || start + total <= end;
            before
                + match place {
                    Place::Start => current.filter(fits).unwrap_or(0),
                    Place::Inside => Some(1 + s.roll([90], 2) as i64).filter(fits).unwrap_or(0),
                    Place::AcrossEnd => (end - (total / 2).max(1)).max(0),
                    Place::AtEnd => end,
                    Place::PastEnd => end + 2,
                    Place::Megabytes => far(9_000_000),
                    Place::Gigabytes => far(1 << 32) + 1,
                }
        };
        (0..s.ranks()).map(start).collect()
    }

    /// Moves the pointer that an access uses to its start, and gives the offset argument if any.
    fn position(&mut self, s: &mut Script, pointer: Pointer, starts: &[i64]) -> String {
        let offset = |rank: usize| self.view.offset(&self.format, starts[rank]);
        let first = |rank: usize| self.teams.local(rank)[0];
        match pointer {
            Pointer::Explicit => return s.each_as("offset", offset) + ", ",
            Pointer::Individual if s.any(|rank| self.pointer[rank] != Some(starts[rank])) => {
                let offset = s.each(offset);
                say!(s, "MPI_File_seek(fh, {offset}, MPI_SEEK_SET)");
            }
            Pointer::Shared
                if !self.format.is_sequential
                    && s.any(|rank| {
                        self.shared[self.teams.team(rank)] != Some(starts[first(rank)])
                    }) =>
            {
                let offset = s.each(|rank| offset(first(rank)));
                say!(s, "MPI_File_seek_shared(fh, {offset}, MPI_SEEK_SET)");
                self.barrier(s);
            }
            _ => {}
        }
        String::new()
    }

    pub(super) fn access(&mut self, s: &mut Script, call: Call) {
        let Way {
            suffix,
            pointer,
            is_collective,
        } = way(call);
        let is_ordered = pointer == Pointer::Shared && is_collective;
        let is_unordered = pointer == Pointer::Shared && !is_collective;
        let form = s.pick_if(|form| {
            form == Form::Split && is_collective || form == Form::Nonblocking && !is_ordered
        });
        let can_race = self.is_atomic
            && call.writes()
            && self.view.is_common
            && pointer != Pointer::Shared
            && self.teams.largest() > 1;
        let races = can_race && s.has(features::RACE);
        let is_racer: Vec<_> = (0..s.ranks())
            .map(|rank| self.teams.team(rank) == 0 && self.teams.me(rank) < RACERS)
            .collect();
        let memory = self.memory(s, call, |rank| is_racer[rank] || !(races || is_unordered));
        let starts = self.starts(s, call, &memory.elements, races);
        let stop = |rank: usize| starts[rank] + memory.elements[rank];
        let is_short =
            call.reads() && s.any(|rank| memory.elements[rank] > 0 && stop(rank) > self.end(rank));
        if is_short && matches!(s.step().get(), Place::Start | Place::Inside) {
            s.note(Place::AcrossEnd);
        }
        let touch = |rank: usize| Touch {
            team: self.teams.team(rank),
            rank: Some(rank).filter(|_| !is_unordered && !races),
            elements: starts[rank]..stop(rank),
            writes: call.writes(),
            in_flight: false,
        };
        let touches = (0..s.ranks())
            .filter(|&rank| s.active[rank])
            .map(touch)
            .collect();
        self.admit(s, touches, form, is_short);
        if pointer == Pointer::Shared {
            self.pending.complete(s);
        }
        let offset = self.position(s, pointer, &starts);

        let verb = if call.writes() { "write" } else { "read" };
        let wide = width(s);
        let Memory {
            buffer,
            count,
            datatype,
            ..
        } = &memory;
        let args = format!("fh, {offset}{buffer}, {count}, {datatype}");
        let frees = memory.frees && form != Form::Blocking && s.has(features::FREED_EARLY);
        let mut queries = vec![format!("MPI_Get_count{wide}(st, {datatype})")];
        if is_short {
            queries.push(format!("MPI_Get_elements{wide}(st, {datatype})"));
        }
        if frees {
            queries.clear();
        }
        let free = |s: &mut Script| {
            if frees {
                say!(s, "MPI_Type_free({datatype})");
            }
        };
        let label = label(s, "call: ");
        let takes_part = |rank: usize| !is_unordered || is_racer[rank];
        let pending = &mut self.pending;
        s.only(takes_part, |s| {
            match form {
                Form::Nonblocking => {
                    let request = s.name("req");
                    in_turns(s, |s| {
                        say!(
                            s,
                            "{label}{request} = MPI_File_i{verb}{suffix}{wide}({args})"
                        )
                    });
                    free(s);
                    pending.add(s, request, std::mem::take(&mut queries));
                }
                Form::Split => {
                    say!(s, "{label}MPI_File_{verb}{suffix}_begin{wide}({args})");
                    free(s);
                    say!(s, "st = MPI_File_{verb}{suffix}_end(fh, {buffer})");
                }
                _ => {
                    let access = |s: &mut Script| {
                        say!(s, "{label}st = MPI_File_{verb}{suffix}{wide}({args})")
                    };
                    if is_collective {
                        access(s)
                    } else {
                        in_turns(s, access)
                    }
                }
            }
            s.say_all(&queries);
            if is_unordered {
                pending.complete(s);
            }
        });

        for rank in (0..s.ranks()).filter(|&rank| s.active[rank]) {
            let team = self.teams.team(rank);
            if call.writes() && memory.elements[rank] > 0 {
                self.length[team] =
                    self.length[team].max(self.view.place(rank, stop(rank) - 1) + 1);
            }
            match pointer {
                Pointer::Individual => self.pointer[rank] = Some(stop(rank)).filter(|_| !is_short),
                Pointer::Shared => {
                    self.shared[team] = self
                        .teams
                        .local(rank)
                        .last()
                        .map(|&last| stop(last))
                        .filter(|_| !is_short)
                }
                Pointer::Explicit => {}
            }
        }
        if pointer == Pointer::Shared {
            self.barrier(s);
        }
        if pointer == Pointer::Individual && !is_short {
            say!(s, "MPI_File_get_position(fh)");
        } else if pointer == Pointer::Shared && !is_short && !self.format.is_sequential {
            say!(s, "MPI_File_get_position_shared(fh)");
            self.barrier(s);
        }
    }
}
