//! The bytes of a file that a view shows (14.1.1): its filetype, over and over from its
//! displacement on. One copy of the filetype is a *tile*.

use super::representation::Representation;
use crate::machine::{Machine, Result, Stop};
use crate::settings::limits;
use crate::standard::platform::{Basic, Platform};
use crate::typemaps::Datatype;
use std::ops::Range;
use std::rc::Rc;

#[derive(Clone)]
pub(super) struct View {
    /// `None` where the standard does not fix it.
    pub disp: Option<u64>,
    /// The etype and the filetype as they were passed.
    pub given: [Rc<Datatype>; 2],
    pub name: String,
    pub representation: Representation,
    /// Data reads back as it was written, but nothing is known of its bytes in the file.
    pub opaque: bool,
    pub platform: Platform,
    /// In the file's representation, like all that follows.
    pub etype: Rc<Datatype>,
    /// The bytes of one tile, each run with how many come before it.
    pub runs: Vec<(u64, Range<u64>)>,
    pub tile_size: u64,
    pub extent: i64,
    /// A second tile may follow the first.
    pub repeats: bool,
}

impl View {
    pub fn default_view(m: &mut Machine) -> Rc<View> {
        let byte = m.basic(Basic::Byte);
        Rc::new(View {
            disp: Some(0),
            given: [byte.clone(), byte.clone()],
            name: "native".into(),
            representation: Representation::Native,
            opaque: false,
            platform: *m.platform(),
            etype: byte,
            runs: vec![(0, 0..1)],
            tile_size: 1,
            extent: 1,
            repeats: true,
        })
    }

    pub fn is_of_bytes(&self) -> bool {
        self.etype.uniform == Some(Basic::Byte)
    }

    pub fn shows_the_same_as(&self, other: &View) -> bool {
        let shape = |view: &View| {
            (
                view.disp,
                view.etype.size,
                view.is_dense().then(|| view.runs[0].1.start),
            )
        };
        shape(self) == shape(other)
            && (self.is_dense() || (&self.runs, self.extent) == (&other.runs, other.extent))
    }

    pub fn is_dense(&self) -> bool {
        self.runs.len() == 1 && self.tile_size as i64 == self.extent
    }

    /// Whether the view shows as many as `end` bytes.
    pub fn reaches(&self, end: u128) -> bool {
        end <= self.tile_size.into() || self.repeats
    }

    /// The stretch of the file that starts with the `position`th visible byte.
    fn stretch(&self, position: u128) -> Option<Range<u64>> {
        let tile = position
            .checked_div(self.tile_size.into())
            .filter(|_| self.reaches(position + 1))?;
        let within = (position % u128::from(self.tile_size)) as u64;
        let (before, run) =
            &self.runs[self.runs.partition_point(|(before, _)| *before <= within) - 1];
        let origin = tile.checked_mul(self.extent.max(0) as u128)? + u128::from(self.disp?);
        let origin = u64::try_from(origin)
            .ok()
            .filter(|&origin| origin < 1 << 62)?;
        let start = origin + run.start + (within - before);
        // Where tiles adjoin without holes, the stretch never ends.
        let end = if self.is_dense() {
            u64::MAX
        } else {
            origin + run.end
        };
        Some(start..end)
    }

    /// Where an etype starts.
    pub fn byte_offset(&self, offset: u64) -> Option<u64> {
        self.stretch(u128::from(offset) * u128::from(self.etype.size))
            .map(|stretch| stretch.start)
    }

    /// The `len` visible bytes from an etype on, in order.
    pub fn ranges(&self, offset: u64, mut len: u64) -> Result<Vec<Range<u64>>> {
        let mut ranges = Vec::new();
        let mut position = u128::from(offset) * u128::from(self.etype.size);
        while len > 0 {
            let stretch = self
                .stretch(position)
                .map(|stretch| stretch.start..stretch.end.min(stretch.start + len));
            let Some(stretch) = stretch.filter(|stretch| {
                stretch.end <= limits::FILE_BYTES && (ranges.len() as u64) < limits::RUNS
            }) else {
                return Stop::input(format!(
                    "the access goes past byte 2^{} of the file, or has more than {} separate blocks",
                    limits::FILE_BYTES.ilog2(),
                    limits::RUNS
                ));
            };
            len -= stretch.end - stretch.start;
            position += u128::from(stretch.end - stretch.start);
            ranges.push(stretch);
        }
        Ok(ranges)
    }

    /// The first etype that starts after the last byte of a file (14.1.1).
    pub fn end_of_file(&self, size: u64) -> Option<u64> {
        // The answer lies in `low..high`: double the bound until that is so, then bisect.
        let mut low = 0;
        let mut high = 1;
        while self.byte_offset(high - 1)? < size {
            (low, high) = (high, high.checked_mul(2)?);
        }
        while low < high - 1 {
            let middle = low + (high - 1 - low) / 2;
            if self.byte_offset(middle)? < size {
                low = middle + 1
            } else {
                high = middle + 1
            }
        }
        Some(low)
    }
}
