//! Making and opening the file.

use super::File;
use super::hints::Given;
use super::view::{Format, View};
use crate::generate::calls::Family;
use crate::generate::features::{self, AlsoOpen, Call, Datarep, Element, Mode, Name, Size};
use crate::generate::print::communicators::Teams;
use crate::generate::print::elements::{Class, Unit};
use crate::generate::print::requests::{Pending, aged_rounds, width};
use crate::generate::print::script::{Script, say};
use crate::generate::recipe::Step;

fn file_name(name: Name, team: usize) -> String {
    let letter = char::from(b'a' + (team % 26) as u8);
    let number = if team == 0 {
        String::new()
    } else {
        team.to_string()
    };
    match name {
        Name::Usual => format!("\"data{number}\""),
        Name::Short if team < 26 => format!("\"{letter}\""),
        Name::Short => format!("\"{number}\""),
        Name::Long => format!("\"{}{number}\"", "long-name-".repeat(19)),
        Name::Spaces => format!("\"two words{number}.dat\""),
    }
}

/// The elements that each rank's reads can ask for, at most.
fn appetite(step: &Step, element: Element) -> i64 {
    let bytes = match step.get() {
        Size::Kib2 => 4200,
        Size::Kib12 => 33000,
        Size::Kib64 => 66000,
        Size::Dozens => 80 * element.bytes(),
        Size::Few => 10 * element.bytes(),
        _ => 0,
    };
    let granule = if step.get::<features::Layout>() == features::Layout::Plain {
        1
    } else {
        16
    };
    let factor = if step.get::<features::Counts>() == features::Counts::Equal {
        1
    } else {
        3
    };
    ((bytes / element.bytes()).min(step.limit.into()) + granule) * factor
}

impl File {
    pub(super) fn open(s: &mut Script, teams: Teams) -> File {
        let calls: Vec<_> = s
            .recipe
            .calls()
            .filter(|call| call.family() == Family::Io)
            .collect();
        let any = |test: fn(Call) -> bool| calls.iter().any(|&call| test(call));
        let reads = any(Call::reads);
        let writes = any(Call::changes_file);
        let streams = |call: &Call| {
            matches!(
                call,
                Call::ReadShared | Call::ReadOrdered | Call::WriteShared | Call::WriteOrdered
            )
        };
        // The libraries that write arrays convert the data themselves.
        let has_arrays = calls.contains(&Call::Dataset);
        let datarep = s.pick_if(|_| !has_arrays);
        let mode = s.pick_if(|mode| match mode {
            Mode::ReadOnly => !writes,
            Mode::WriteOnly | Mode::Exclusive => !reads,
            Mode::Sequential => {
                calls.iter().all(streams) && reads != writes && datarep == Datarep::Native
            }
            _ => true,
        });
        // A sequential file allows no holes in its etype.
        let may_have_holes = datarep == Datarep::Native && mode != Mode::Sequential && !has_arrays;
        let element = s.pick_if(|element: Element| may_have_holes || element.is_basic());
        let mut unit = Unit::new(s, element);
        match datarep {
            Datarep::External32 => unit = unit.sized(element.external32_bytes()),
            Datarep::Registered => {
                let wide = width(s);
                say!(
                    s,
                    "MPI_Register_datarep{wide}(\"wide\", wide_read, wide_write, wide_extent, NULL)"
                );
                unit = unit.sized(2 * element.bytes());
            }
            _ => unit.measure(s),
        }
        let is_sequential = mode == Mode::Sequential;
        let is_read_only = mode == Mode::ReadOnly || is_sequential && reads;
        let base = Format::base(s, &unit, !is_sequential && datarep != Datarep::Internal);
        let is_shared = calls
            .iter()
            .any(|call| streams(call) || *call == Call::SeekShared);
        let mut format = Format {
            unit,
            datarep,
            base,
            is_shared,
            is_sequential,
            is_read_only,
            hints: Given::new(s, &calls),
        };
        let view = View::new(s, &mut format, &teams, true);

        let is_filled = reads
            || is_read_only
            || mode != Mode::Exclusive && !is_sequential && s.has(features::FILLED);
        let wanted = s
            .recipe
            .steps
            .iter()
            .filter(|step| step.get::<Call>().reads())
            .map(|step| appetite(step, element))
            .max();
        let visible = 3 + wanted.unwrap_or(2)
            * if view.is_common {
                teams.largest() as i64
            } else {
                1
            };
        let length = if is_filled {
            (0..s.ranks())
                .map(|rank| view.place(rank, visible))
                .max()
                .unwrap_or(0)
        } else {
            0
        };
        let kind = s.pick();
        let name = s.each_as("name", |rank| file_name(kind, teams.team(rank)));
        let mut file = File {
            length: vec![length; teams.groups.len()],
            shared: vec![Some(0); teams.groups.len()],
            pointer: vec![Some(0); s.ranks()],
            reopening: None,
            is_atomic: false,
            is_write_only: !is_read_only && matches!(mode, Mode::WriteOnly | Mode::Sequential),
            touched: Vec::new(),
            is_unsettled: false,
            pending: Pending::default(),
            teams,
            format,
            view,
        };
        if is_filled {
            file.fill(s, kind, &name);
        }

        let access = match mode {
            _ if is_read_only => "MPI_MODE_RDONLY",
            Mode::WriteOnly | Mode::Sequential => "MPI_MODE_WRONLY",
            _ => "MPI_MODE_RDWR",
        };
        let more = match mode {
            Mode::Exclusive => " | MPI_MODE_EXCL",
            Mode::Append => " | MPI_MODE_APPEND",
            Mode::DeleteOnClose => " | MPI_MODE_DELETE_ON_CLOSE",
            Mode::UniqueOpen => " | MPI_MODE_UNIQUE_OPEN",
            Mode::Sequential => " | MPI_MODE_SEQUENTIAL",
            _ => "",
        };
        let comm = &file.teams.name;
        let hints = file.format.hints.at_open().to_owned();
        let create = if is_filled { "" } else { "MPI_MODE_CREATE | " };
        say!(
            s,
            "fh = MPI_File_open({comm}, {name}, {create}{access}{more}, {hints})"
        );
        if !matches!(
            mode,
            Mode::DeleteOnClose | Mode::UniqueOpen | Mode::Sequential
        ) {
            file.reopening = Some(format!("{comm}, {name}, {access}, {hints}"));
        }
        file.format.hints.after_open(s);
        if !file.view.set(s, &file.format) && mode == Mode::Append {
            for rank in 0..s.ranks() {
                file.pointer[rank] = Some(file.end(rank));
            }
            file.shared.fill(Some(length));
            say!(
                s,
                "MPI_File_get_position(fh); MPI_File_get_position_shared(fh)"
            );
        }
        if mode == Mode::Append {
            // Each rank finds the end as it opens, which a write of another would race with.
            file.barrier(s);
        }
        if writes && s.has(features::ATOMIC) {
            file.is_atomic = true;
            say!(s, "MPI_File_set_atomicity(fh, 1)");
        }
        file
    }

    /// Gives the file its first contents: directly where that is possible, or else through MPI.
    fn fill(&self, s: &mut Script, kind: Name, name: &str) {
        let format = &self.format;
        let length = self.length[0];
        let element = format.unit.element;
        let is_integer = matches!(
            element.class(),
            Class::Signed | Class::Unsigned | Class::Address
        );
        let value = match element.class() {
            Class::Logical => "j % 3 == 0",
            Class::Complex | Class::Pair(_) => "[j % 113, j % 7]",
            Class::Derived if element == Element::Record => "[j % 113, j, j % 7]",
            Class::Derived => "[j, -j]",
            _ if element.external32_bytes() < 4 => "j % 113",
            _ => "1000 + j",
        };
        let direct = match format.datarep {
            _ if format.base > 3 => None,
            Datarep::Native if element.is_basic() => Some((&*format.unit.datatype, length, value)),
            Datarep::External32 if is_integer => {
                Some(("MPI_BYTE", length * element.external32_bytes(), "j % 251"))
            }
            _ => None,
        };
        if let Some((datatype, len, value)) = direct {
            let is_nested = element.class() == Class::Complex;
            s.entries += if is_nested { 3 * len } else { len };
            s.preamble += &format!("{datatype} stored[{len}] = [{value} for j in 0..{len}]\n");
            for team in 0..self.teams.groups.len() {
                s.preamble += &format!("file({}) = stored\n", file_name(kind, team));
            }
            return;
        }
        s.only(
            |rank| self.teams.me(rank) == 0,
            |s| {
                let datatype = &format.unit.datatype;
                let count = length - format.base;
                format.unit.declare(s, "stored", count, Some(value));
                say!(s, "fh = MPI_File_open(MPI_COMM_SELF, {name}, MPI_MODE_CREATE | MPI_MODE_WRONLY, MPI_INFO_NULL)");
                format.set_view(s, &format.unit.bytes(format.base), datatype, "MPI_INFO_NULL");
                say!(s, "MPI_File_write(fh, stored, {count}, {datatype})");
                say!(s, "MPI_File_close(fh)");
            },
        );
        self.barrier(s);
    }

    /// Opens a second handle, `other`, whose shared pointer nothing may move.
    pub(super) fn open_other(&self, s: &mut Script) -> bool {
        // Beside a handle that writes, a second one would leave the whole file unspecified.
        let again = self
            .reopening
            .as_ref()
            .filter(|_| !s.recipe.calls().any(Call::changes_file));
        match (
            s.pick_if(|also| also != AlsoOpen::SameFile || again.is_some()),
            again,
        ) {
            (AlsoOpen::Nothing, _) => return false,
            (AlsoOpen::SameFile, Some(args)) => say!(s, "other = MPI_File_open({args})"),
            _ => {
                let name = s.each(|rank| format!("\"other{}\"", self.teams.team(rank)));
                say!(
                    s,
                    "other = MPI_File_open({}, {name}, MPI_MODE_CREATE | MPI_MODE_RDWR, MPI_INFO_NULL)",
                    self.teams.name
                );
            }
        }
        true
    }

    pub(super) fn reopen(&mut self, s: &mut Script) {
        let Some(args) = self.reopening.clone() else {
            return;
        };
        self.pending.complete(s);
        let rounds = aged_rounds(s, true);
        if let Some(rounds) = rounds {
            // An open takes milliseconds. A quarter of the rounds still passes 1,024 descriptors.
            s.open(format_args!("for round in 0..{}", rounds / 4));
        }
        say!(s, "MPI_File_close(fh)");
        self.barrier(s);
        say!(s, "fh = MPI_File_open({args})");
        if rounds.is_some() {
            s.close();
        }
        self.format.hints.after_open(s);
        self.view.set(s, &self.format);
        self.is_atomic = false;
        self.is_unsettled = false;
        self.touched.clear();
        self.rewind();
    }
}
