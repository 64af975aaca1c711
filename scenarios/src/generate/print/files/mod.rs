//! Programs that use a file.
//!
//! The printer keeps track of the file's length, the pointers and the accesses since the last
//! sync, so that it can aim at the end of the file and order whatever would conflict.

mod access;
mod dataset;
mod hints;
mod manipulation;
mod open;
mod selections;
mod view;

use super::communicators::Teams;
use super::requests::Pending;
use super::script::{Script, say};
use super::venues::Venues;
use crate::generate::calls::Family;
use crate::generate::features::{self, Call, Form};
use std::ops::Range;
use view::{Format, View};

/// The file of each group, under the handle `fh`. Lengths count places for elements, and
/// pointers the elements that a view shows.
struct File {
    teams: Teams,
    format: Format,
    view: View,
    /// The arguments that open it again, if that can be done.
    reopening: Option<String>,
    is_atomic: bool,
    is_write_only: bool,
    /// By group.
    length: Vec<i64>,
    /// By group; `None` after a short read, which leaves it disputed.
    shared: Vec<Option<i64>>,
    /// By rank, likewise.
    pointer: Vec<Option<i64>>,
    /// The accesses that nothing has ordered yet.
    touched: Vec<Touch>,
    /// A size was set or asked for, or a view changed, since then.
    is_unsettled: bool,
    pending: Pending,
}

struct Touch {
    team: usize,
    /// `None` if it is not known which rank.
    rank: Option<usize>,
    elements: Range<i64>,
    writes: bool,
    in_flight: bool,
}

pub(super) fn program(s: &mut Script, teams: Teams) {
    let mut file = File::open(s, teams);
    let other = file.open_other(s);
    let venues = Venues::new(s, file.teams.clone());
    for part in 1..=s.recipe.steps.len() {
        s.begin(part);
        s.gap();
        match s.pick() {
            Call::Seek => file.seek(s),
            Call::SeekShared => file.seek_shared(s),
            Call::SetSize => file.resize(s, false),
            Call::Preallocate => file.resize(s, true),
            Call::SetView => file.change_view(s),
            Call::FileQueries => file.queries(s),
            Call::Reopen => file.reopen(s),
            Call::Delete => manipulation::delete(s),
            Call::Dataset => file.dataset(s),
            Call::TreeView => {
                let is_independent = s.has(features::INDEPENDENT);
                super::trees::view(s, &file.teams, is_independent)
            }
            Call::Refused => file.refused(s),
            call if call.family() == Family::Io => file.access(s, call),
            call => super::communicate(s, call, &venues, None, &mut file.pending),
        }
        file.pending.poll(s);
    }
    s.gap();
    file.pending.complete(s);
    if other {
        say!(s, "MPI_Barrier({})", file.teams.name);
        say!(s, "MPI_File_get_position_shared(other)");
        say!(s, "MPI_File_close(other)");
    }
    say!(s, "MPI_File_close(fh)");
    venues.leave(s);
}

impl File {
    fn barrier(&self, s: &mut Script) {
        if self.teams.largest() > 1 {
            say!(s, "MPI_Barrier({})", self.teams.name);
        }
    }

    /// Orders all that has happened before all that will.
    fn settle(&mut self, s: &mut Script) {
        self.pending.complete(s);
        let touched = std::mem::take(&mut self.touched);
        let matters = std::mem::take(&mut self.is_unsettled) || !touched.is_empty();
        if !matters || self.format.is_read_only || self.teams.largest() == 1 {
            return;
        }
        if self.is_atomic {
            self.barrier(s);
        } else {
            say!(
                s,
                "MPI_File_sync(fh); MPI_Barrier({}); MPI_File_sync(fh)",
                self.teams.name
            );
        }
    }

    /// Makes way for some accesses, and remembers them.
    fn admit(&mut self, s: &mut Script, mut touches: Vec<Touch>, form: Form, meets_end: bool) {
        touches.retain(|touch| !touch.elements.is_empty());
        let conflicts = |a: &Touch, b: &Touch| {
            let is_own = a.rank.is_some() && a.rank == b.rank;
            let overlap = a.elements.start < b.elements.end && b.elements.start < a.elements.end;
            let can_meet = if is_own {
                a.in_flight
            } else {
                self.view.is_common
            };
            a.team == b.team && (a.writes || b.writes) && (overlap && can_meet || meets_end)
        };
        if self.is_unsettled
            || self
                .touched
                .iter()
                .any(|old| touches.iter().any(|new| conflicts(old, new)))
        {
            self.settle(s);
        }
        self.touched.extend(touches.into_iter().map(|touch| Touch {
            in_flight: form == Form::Nonblocking,
            ..touch
        }));
        // What a read finds at the end depends on every write.
        self.is_unsettled = meets_end;
    }

    /// Where the file ends in a rank's view.
    fn end(&self, rank: usize) -> i64 {
        self.view.visible(rank, self.length[self.teams.team(rank)])
    }

    fn rewind(&mut self) {
        self.pointer.fill(Some(0));
        self.shared.fill(Some(0));
    }
}
