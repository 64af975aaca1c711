//! Moving data between a region of the current rank's memory and a message.

use super::{Machine, Region, Result};
use crate::standard::platform::Basic;
use crate::standard::rules::Rule;
use crate::typemaps::{Datatype, Recipe};
use crate::values::bytes::Bytes;
use crate::values::data::{Data, Loose};
use std::ops::Range;

impl Machine<'_> {
    /// The entries of a region, as a message.
    pub fn packed(&mut self, region: &Region) -> Result<Data> {
        let mut message = Data::default();
        self.pack(region, &mut message)?;
        Ok(message)
    }

    /// Appends the entries of a region to a message.
    pub fn pack(&mut self, region: &Region, message: &mut Data) -> Result<()> {
        let platform = self.platform();
        if let Some(host) = self.host {
            let bytes = host.read(self.rank, &region.ranges(region.bytes(), platform))?;
            self.retiring.bytes += bytes.len() as u64;
            if message.len() == 0 {
                *message = Bytes::from(bytes).into();
            } else {
                message.bytes.push(&bytes);
            }
            return Ok(());
        }
        let memory = &self.processes[self.rank].memory;
        let before = message.held();
        let most = before + self.room();
        region.for_each_run(&mut |run| {
            if let Some((buffer, range)) = memory.locate(&run.bytes(platform))
                && message.held() <= most
            {
                message.append(&memory.buffers[buffer].data, range);
            }
        });
        self.spend(message.held() - before)
    }

    /// Stores `range` of a message, which may be shorter than the region.
    pub fn unpack(&mut self, region: &Region, message: &Data, mut range: Range<u64>) -> Result<()> {
        let platform = self.platform();
        if let Some(host) = self.host {
            let runs = region.ranges(range.end - range.start, platform);
            return host.write(self.rank, &runs, message, range.start);
        }
        let room = self.room();
        let memory = &mut self.processes[self.rank].memory;
        let size = platform.size(Basic::LongDouble) as i64;
        let value = platform.value_size(Basic::LongDouble) as i64;
        let items = (range.end - range.start)
            .checked_div(region.datatype.size)
            .unwrap_or(0);
        let mut grown = 0;
        region.for_each_run(&mut |run| {
            let Some((buffer, target)) = memory.locate(&run.bytes(platform)) else {
                return;
            };
            let len = (target.end - target.start).min(range.end - range.start);
            let is_padded =
                value < size && run.basic.component().unwrap_or(run.basic) == Basic::LongDouble;
            let paddings = if is_padded { len / size as u64 } else { 0 };
            if grown + paddings * Data::LOOSE_BYTES > room {
                grown = room + 1;
                return;
            }
            let data = &mut memory.buffers[buffer].data;
            let before = data.held();
            data.write(target.start, message, range.start..range.start + len);
            range.start += len;
            if !message.is_exact() {
                data.unseal(target.start..target.start + len, run.basic);
            }
            for element in 0..paddings {
                let at = target.start + element * size as u64;
                data.loosen(at + value as u64..at + size as u64, Loose::Padding);
            }
            grown += data.held().saturating_sub(before);
        });
        // A library may copy a predefined pair as the C struct that it is.
        let extent = region.datatype.extent();
        if let Recipe::Pair(value, index) = region.datatype.recipe
            && region.datatype.size as i64 != extent
        {
            let end = region.datatype.span.map_or(0, |(_, end)| end);
            let gap = platform.size(value) as i64..end - platform.size(index) as i64;
            for at in (0..items as i64).map(|item| region.at + item * extent) {
                grown += memory.loosen(&(at + gap.start..at + gap.end), Loose::Padding);
                grown += memory.loosen(&(at + end..at + extent), Loose::Padding);
            }
        }
        self.keep(grown)
    }

    /// Leaves a region unspecified, from byte `from` of its data on.
    pub fn leave_unspecified(
        &mut self,
        region: &Region,
        from: u64,
        rule: &'static Rule,
    ) -> Result<()> {
        let mut contents = Data::default();
        if from > 0 {
            self.pack(region, &mut contents)?;
        }
        contents.resize(from, rule);
        contents.resize(region.bytes(), rule);
        self.unpack(region, &contents, 0..region.bytes())
    }

    /// Notes the datatype that a callback of the current call will have to walk.
    pub fn note_layout(&mut self, datatype: &Datatype) -> Result<()> {
        if self.is_live() {
            return Ok(());
        }
        let layout = datatype.layout(self.platform());
        self.keep(size_of_val(&layout.runs[..]) as u64)?;
        self.process().notes.layout = Some(layout);
        Ok(())
    }
}
