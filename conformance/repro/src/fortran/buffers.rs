//! The array for each buffer, and the statements that fill it.

use super::Writer;
use super::data::{Cell, Rule};
use super::text::{Lines, Parts, block};
use anyhow::{Result, ensure};
use mpiref_shim::fortran::Sections;
use mpiref_spec_model::bytes::Bytes;
use mpiref_spec_model::program::{Address, Arg, Buffer, Displacement, RankProgram};
use std::ops::Range;

/// The most bytes of an array. All are static, and are written out element by element here.
pub(super) const LARGEST: u64 = 64 << 20;
/// What the elements hold that a section skips.
pub(super) const GAP: i64 = -77;

/// Its indices start at 0, as in the scenario.
#[derive(Clone)]
pub(super) struct Array {
    pub name: String,
    pub cell: Cell,
    pub len: usize,
    /// The buffer is the first of two rows, and so a section with a stride.
    pub is_section: bool,
    /// It has elements before the buffer's first, since an argument points there.
    pub is_padded: bool,
}

impl Array {
    pub(super) fn at(&self, index: impl std::fmt::Display) -> String {
        let row = if self.is_section { "1, " } else { "" };
        format!("{}({row}{index})", self.name)
    }

    pub(super) fn part(&self, range: &Range<usize>) -> String {
        match range.len() {
            1 => self.at(range.start),
            _ => self.at(format!("{}:{}", range.start, range.end - 1)),
        }
    }

    /// The actual argument for a byte of the buffer.
    pub(super) fn from(&self, offset: i64) -> String {
        match offset {
            _ if self.is_section => self.part(&(0..self.len)),
            0 if !self.is_padded => self.name.clone(),
            _ => self.at(offset / self.cell.width as i64),
        }
    }

    /// Stores bytes from a byte on. Both are whole elements.
    pub(super) fn fill(&self, at: u64, bytes: &Bytes) -> Result<Lines> {
        let elements = self.cell.elements(&bytes.to_vec());
        let mut lines = Lines::new();
        for (range, rule) in self
            .cell
            .stretches(&elements, at as usize / self.cell.width)?
        {
            let value = match rule {
                Rule::Values(values) => {
                    let value = match &values[..] {
                        [all] => all.clone(),
                        _ => self.cell.list(&values),
                    };
                    lines.push(format!("{} = {value}", self.part(&range)));
                    continue;
                }
                Rule::Formula(formula) => formula,
                Rule::Repeat(period) => self.at(format!("i - {period}")),
            };
            lines.extend(for_each(
                &range,
                vec![format!("{} = {value}", self.at("i"))],
            ));
        }
        Ok(lines)
    }
}

pub(super) fn for_each(range: &Range<usize>, body: Lines) -> Lines {
    block(
        &format!("do i = {}, {}", range.start, range.end - 1),
        body,
        "end do",
    )
}

/// The places of a buffer that the arguments of calls point to.
fn offsets(program: &RankProgram, buffer: u32) -> Vec<i64> {
    let mut addresses: Vec<Address> = Vec::new();
    for arg in program.calls.iter().flat_map(|call| &call.args) {
        match arg {
            Arg::Address(address) => addresses.push(*address),
            Arg::Displacements(all) => addresses.extend(all.iter().filter_map(|it| match it {
                Displacement::Absolute(address) => Some(address),
                Displacement::Bytes(_) => None,
            })),
            _ => {}
        }
    }
    let own = addresses.into_iter().filter(|it| it.buffer == buffer);
    own.map(|address| address.offset).collect()
}

impl Writer<'_> {
    /// The one type of a buffer's values, if all of them and all `places` lie on its elements.
    fn cell(&self, buffer: &Buffer, places: &[i64]) -> Cell {
        let runs = &buffer.element.runs;
        let cell = runs
            .first()
            .map_or(Cell::BYTE, |run| Cell::of(run.basic, self.platform));
        let fits = |bytes: &i64| bytes % cell.width as i64 == 0;
        let is_array = runs.iter().all(|run| {
            Cell::of(run.basic, self.platform) == cell && fits(&(run.offset - buffer.first_byte))
        });
        let sizes = [buffer.element.extent, buffer.initial.len() as i64];
        if is_array && sizes.iter().chain(places).all(fits) {
            cell
        } else {
            Cell::BYTE
        }
    }

    /// Declares all buffers, and gives the statements that fill them.
    pub(super) fn declare_buffers(&mut self, sections: Option<bool>) -> Result<Parts> {
        let mut parts = Parts::default();
        let mut order: Vec<String> = Vec::new();
        for (rank, program) in (0..).zip(&self.program.ranks) {
            let sections = sections.map(|has| Sections::of(program, self.platform, has));
            let mut arrays = Vec::new();
            for index in 0..program.buffers.len() as u32 {
                let is_section = sections.as_ref().is_some_and(|it| it.has(index));
                let array = self.declare_buffer(program, index, is_section)?;
                let mut lines = array.fill(0, &program.buffers[index as usize].initial)?;
                lines.extend(
                    array
                        .is_section
                        .then(|| format!("{}(2, :) = {GAP}", array.name)),
                );
                if !order.contains(&array.name) {
                    order.push(array.name.clone());
                }
                let number = order.iter().position(|name| *name == array.name);
                parts.add(number.unwrap_or_default(), rank, lines);
                arrays.push(array);
            }
            self.arrays.push(arrays);
        }
        Ok(parts)
    }

    fn declare_buffer(
        &mut self,
        program: &RankProgram,
        index: u32,
        is_section: bool,
    ) -> Result<Array> {
        let buffer = &program.buffers[index as usize];
        let offsets = offsets(program, index);
        let stores = program.calls.iter().flat_map(|call| &call.stores);
        let stores = stores.filter(|store| store.buffer == index);
        let mut places = offsets.clone();
        places.extend(stores.flat_map(|store| [store.at as i64, store.bytes.len() as i64]));
        let cell = self.cell(buffer, &places);
        let width = cell.width as i64;
        let len = buffer.initial.len() as i64 / width;
        let indices = offsets.iter().map(|offset| offset / width);
        let (low, high) = (
            indices.clone().fold(0, i64::min),
            indices.fold(len - 1, i64::max),
        );
        let name = &self.program.names[buffer.name as usize];
        ensure!(
            ((high - low) * width) as u64 <= LARGEST || high < low,
            "`{name}` would take more than {} MiB",
            LARGEST >> 20
        );
        let earlier = program.buffers[..index as usize].iter();
        let namesakes = earlier.filter(|other| other.name == buffer.name).count();
        // The compiler cannot see that a wait, or a call with MPI_BOTTOM, changes it (19.1.17).
        let ty = format!("{}, volatile", cell.type_name());
        let purpose = format!("buffer {name} {namesakes} {low}");
        let (rows, bounds) = (is_section.then_some("2"), Some((low, high.max(0))));
        Ok(Array {
            name: self.variables.get(&purpose, name, &ty, rows, bounds),
            cell,
            len: len as usize,
            is_section,
            is_padded: low < 0,
        })
    }
}
