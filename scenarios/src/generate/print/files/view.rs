//! File views, in elements: which place of the file each visible element is.

use super::hints::Given;
use crate::generate::features::{self, Datarep, Displacement, FileInner, Filetype, Layout, Views};
use crate::generate::print::communicators::Teams;
use crate::generate::print::elements::Unit;
use crate::generate::print::layouts::{Layouts, Plan, Shape};
use crate::generate::print::script::{Script, say};

/// What holds for all the views of a program.
pub(super) struct Format {
    /// With the size that an element has in the file.
    pub unit: Unit,
    pub datarep: Datarep,
    /// The place at which the program's data starts.
    pub base: i64,
    /// The shared pointer is in use, so all ranks need the same view.
    pub is_shared: bool,
    pub is_sequential: bool,
    pub is_read_only: bool,
    pub hints: Given,
}

pub(super) struct View {
    /// By rank: the displacement and the filetype.
    tiles: Vec<(i64, Shape)>,
    /// Whether offsets count bytes, as they do in a file just opened.
    in_bytes: bool,
    /// Whether all ranks see the same places. If not, no two see the same.
    pub is_common: bool,
}

impl Format {
    pub fn name(&self) -> &'static str {
        match self.datarep {
            Datarep::Native => "native",
            Datarep::External32 => "external32",
            Datarep::Internal => "internal",
            Datarep::Registered => "wide",
        }
    }

    pub fn base(s: &mut Script, unit: &Unit, is_free: bool) -> i64 {
        match s.pick_if(|_| is_free) {
            Displacement::Zero => 0,
            Displacement::Small => 3,
            Displacement::Megabytes => 9_000_000 / unit.element.bytes(),
            Displacement::Gigabytes => (1 << 33) / unit.element.bytes() + 1,
        }
    }

    pub fn set_view(&self, s: &mut Script, displacement: &str, filetype: &str, info: &str) {
        let etype = &self.unit.datatype;
        let datarep = self.name();
        say!(
            s,
            "MPI_File_set_view(fh, {displacement}, {etype}, {filetype}, \"{datarep}\", {info})"
        );
    }
}

impl View {
    /// Makes the filetypes of a view. [`View::set`] puts it in place.
    pub fn new(s: &mut Script, format: &mut Format, teams: &Teams, is_first: bool) -> View {
        let is_free = !format.is_sequential && format.datarep != Datarep::Internal;
        // Displacements may not decrease, which they would if an etype of several parts came twice.
        let may_repeat = format.is_read_only && format.unit.element.is_basic();
        let filetype =
            s.pick_if(|filetype| is_free && (filetype != Filetype::Repeating || may_repeat));
        let inner =
            s.pick_if(|_: FileInner| !matches!(filetype, Filetype::Plain | Filetype::Repeating));
        let views = s.pick_if(|_: Views| is_free && !format.is_shared && teams.largest() > 1);
        let plan = Plan {
            outer: filetype.layout(),
            inner: inner.layout(),
        };
        let shape = plan.build(s, &mut format.unit, 1, 1);
        let mut tiles = vec![(format.base, shape.clone()); s.ranks()];
        if views != Views::Same {
            let slot = shape.extent.max(shape.span.1);
            let element = Shape::of(&format.unit);
            let mut spread = |shape: &Shape| {
                let shape = shape.resized(s, &mut format.unit, slot * teams.largest() as i64);
                say!(s, "MPI_Type_commit({})", shape.name);
                shape
            };
            let even = spread(&shape);
            let odd = if views == Views::Unlike {
                spread(&element)
            } else {
                even.clone()
            };
            for (rank, tile) in tiles.iter_mut().enumerate() {
                *tile = (
                    format.base + slot * teams.me(rank) as i64,
                    if rank % 2 == 1 {
                        odd.clone()
                    } else {
                        even.clone()
                    },
                );
            }
        }
        let is_plain = plan.outer == Layout::Plain && views == Views::Same && format.base == 0;
        let could_do = is_first
            && is_plain
            && !format.hints.go_with_views()
            && format.datarep == Datarep::Native
            && format.unit.element.is_basic();
        View {
            tiles,
            in_bytes: could_do && !s.has(features::ETYPE),
            is_common: views == Views::Same,
        }
    }

    /// Says whether that took a call.
    pub fn set(&self, s: &mut Script, format: &Format) -> bool {
        if !self.in_bytes {
            let displacement = if format.is_sequential {
                "MPI_DISPLACEMENT_CURRENT".into()
            } else {
                s.each(|rank| format.unit.bytes(self.tiles[rank].0))
            };
            let filetype = s.each(|rank| &self.tiles[rank].1.name);
            format.set_view(s, &displacement, &filetype, format.hints.at_view());
        }
        !self.in_bytes
    }

    /// The offset argument for so many visible elements.
    pub fn offset(&self, format: &Format, elements: i64) -> String {
        if self.in_bytes {
            format.unit.bytes(elements)
        } else {
            elements.to_string()
        }
    }

    /// The place of a rank's visible element.
    pub fn place(&self, rank: usize, index: i64) -> i64 {
        let (displacement, shape) = &self.tiles[rank];
        let len = shape.len() as i64;
        displacement + index / len * shape.extent + shape.offsets[(index % len) as usize]
    }

    /// How many elements a rank sees in a file of so many places.
    pub fn visible(&self, rank: usize, places: i64) -> i64 {
        let (displacement, shape) = &self.tiles[rank];
        let tiles = |offset: &i64| {
            (places - displacement - offset + shape.extent - 1)
                .div_euclid(shape.extent)
                .max(0)
        };
        shape.offsets.iter().map(tiles).sum()
    }
}
