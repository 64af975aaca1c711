//! The steps on a file that move no data.

use super::File;
use super::view::View;
use crate::generate::features::{Datarep, Place, Whence};
use crate::generate::print::layouts::Plan;
use crate::generate::print::requests::width;
use crate::generate::print::script::{Script, say};
use crate::generate::print::turns::in_turns;

impl File {
    /// Seeks from where each rank's pointer is, and gives where it comes to.
    fn aim(
        &mut self,
        s: &mut Script,
        procedure: &str,
        current: impl Fn(&File, usize) -> Option<i64>,
    ) -> Vec<i64> {
        let is_known = !s.any(|rank| current(self, rank).is_none());
        let whence = s.pick_if(|whence: Whence| {
            if whence == Whence::Current {
                is_known
            } else {
                self.format.datarep != Datarep::Internal
            }
        });
        if whence == Whence::End {
            if !self.format.is_read_only && s.is(Place::Megabytes) {
                self.resize(s, false);
            }
            self.settle(s);
            self.is_unsettled = true;
        }
        let place =
            s.pick_if(|place| matches!(place, Place::Inside | Place::PastEnd | Place::Gigabytes));
        let origin = |rank: usize| match whence {
            Whence::Set => 0,
            Whence::Current => current(self, rank).unwrap_or(0),
            Whence::End => self.end(rank),
        };
        let step = |rank: usize| match place {
            Place::Inside if whence != Whence::Set => -origin(rank).min(1),
            Place::Gigabytes => 1 << 32,
            Place::Start if whence == Whence::End => 0,
            _ => 5,
        };
        let offset = s.each(|rank| self.view.offset(&self.format, step(rank)));
        let from = match whence {
            Whence::Set => "MPI_SEEK_SET",
            Whence::Current => "MPI_SEEK_CUR",
            Whence::End => "MPI_SEEK_END",
        };
        say!(s, "{procedure}(fh, {offset}, {from})");
        (0..s.ranks())
            .map(|rank| origin(rank) + step(rank))
            .collect()
    }

    pub(super) fn seek(&mut self, s: &mut Script) {
        let targets = self.aim(s, "MPI_File_seek", |file, rank| file.pointer[rank]);
        self.pointer = targets.into_iter().map(nearby).collect();
        say!(s, "MPI_File_get_position(fh)");
        if self.format.datarep != Datarep::Internal {
            let offset = s.roll([91], 7);
            say!(s, "MPI_File_get_byte_offset(fh, {offset})");
        }
    }

    pub(super) fn seek_shared(&mut self, s: &mut Script) {
        let targets = self.aim(s, "MPI_File_seek_shared", |file, rank| {
            file.shared[file.teams.team(rank)]
        });
        self.shared = self
            .teams
            .groups
            .iter()
            .map(|group| nearby(targets[group[0]]))
            .collect();
        self.barrier(s);
        say!(s, "MPI_File_get_position_shared(fh)");
        self.barrier(s);
    }

    pub(super) fn resize(&mut self, s: &mut Script, preallocates: bool) {
        if self.format.datarep == Datarep::Internal {
            return;
        }
        self.settle(s);
        let place = s
            .pick_if(|place: Place| place != Place::AcrossEnd && !(preallocates && place.is_far()));
        let wanted = |length: i64| match place {
            // Preallocating writes every byte.
            _ if preallocates && length > 1 << 16 => 9,
            Place::Start => 0,
            Place::Inside => (length - 2).max(1),
            Place::AtEnd => length,
            Place::Megabytes => self.format.base + 9_000_000 / self.format.unit.element.bytes(),
            Place::Gigabytes => (1 << 32) + 1,
            _ => length + 9,
        };
        let size = s.each(|rank| {
            self.format
                .unit
                .bytes(wanted(self.length[self.teams.team(rank)]))
        });
        say!(
            s,
            "MPI_File_{}(fh, {size})",
            if preallocates {
                "preallocate"
            } else {
                "set_size"
            }
        );
        let kept = |length: i64| if preallocates { length } else { 0 };
        self.length = self
            .length
            .iter()
            .map(|&length| wanted(length).max(kept(length)))
            .collect();
        self.is_unsettled = true;
        self.ask_size(s);
    }

    fn ask_size(&mut self, s: &mut Script) {
        self.settle(s);
        say!(s, "MPI_File_get_size(fh)");
        self.is_unsettled = true;
    }

    pub(super) fn change_view(&mut self, s: &mut Script) {
        self.settle(s);
        self.view = View::new(s, &mut self.format, &self.teams, false);
        self.view.set(s, &self.format);
        self.rewind();
        if self.format.is_shared {
            self.barrier(s);
        }
    }

    /// A call fails at one rank of each group, and the program goes on.
    pub(super) fn refused(&mut self, s: &mut Script) {
        let unlucky = s.roll([92], self.teams.largest());
        let is_unlucky =
            |rank: usize| self.teams.me(rank) == unlucky % self.teams.local(rank).len();
        let verb = match (self.format.is_read_only, self.is_write_only) {
            _ if self.format.is_sequential => None,
            (true, _) => Some("write"),
            (_, true) => Some("read"),
            _ => None,
        };
        s.only(is_unlucky, |s| match verb {
            Some(verb) => {
                let unit = self.format.unit.in_memory();
                let buffer = s.name("denied");
                let value = unit.value(s, None, true);
                unit.declare(s, &buffer, 1, Some(&value));
                say!(
                    s,
                    "MPI_File_{verb}_at(fh, 0, {buffer}, 1, {})",
                    unit.datatype
                );
            }
            None => say!(
                s,
                "MPI_File_open(MPI_COMM_SELF, \"missing\", MPI_MODE_RDONLY, MPI_INFO_NULL)"
            ),
        });
    }

    pub(super) fn queries(&mut self, s: &mut Script) {
        in_turns(s, |s| {
            say!(
                s,
                "MPI_File_get_amode(fh); MPI_File_get_atomicity(fh); MPI_File_get_group(fh); MPI_File_get_info(fh)"
            );
        });
        let filetype = s.name("filetype");
        say!(s, "_, _, {filetype} = MPI_File_get_view(fh)");
        say!(s, "MPI_Type_size({filetype})");
        if self.format.datarep != Datarep::Internal {
            let layout = s.pick();
            let plan = Plan::new(s, layout);
            let shape = plan.build(
                s,
                &mut self.format.unit,
                3 * plan.granule(),
                8 * plan.granule(),
            );
            let wide = width(s);
            say!(s, "MPI_File_get_type_extent{wide}(fh, {})", shape.name);
            // The type whose size differs most often between memory and a file.
            say!(s, "MPI_File_get_type_extent{wide}(fh, MPI_LONG)");
            self.ask_size(s);
        }
    }
}

/// Forgets a pointer that is far away, so that the next access does not go on from there.
fn nearby(pointer: i64) -> Option<i64> {
    (pointer < 1 << 20).then_some(pointer)
}

/// Each rank makes a file of its own, deletes it, and finds it gone.
pub(super) fn delete(s: &mut Script) {
    let part = s.part;
    let handle = s.name("scratch");
    let name = s.each_as("name", |rank| format!("\"scratch-{part}-{rank}\""));
    say!(
        s,
        "{handle} = MPI_File_open(MPI_COMM_SELF, {name}, MPI_MODE_CREATE | MPI_MODE_WRONLY, MPI_INFO_NULL)"
    );
    say!(s, "MPI_File_close({handle})");
    say!(s, "MPI_File_delete({name}, MPI_INFO_NULL)");
    say!(s, "MPI_File_delete({name}, MPI_INFO_NULL)");
}
