//! The results of one execution, in words.

use super::replay::Watcher;
use crate::machine::{Machine, Result, Returned};
use crate::procedures::{Param, Type};
use crate::program::allowed::Allowed;
use crate::program::observation::Object;
use crate::program::{CallRef, FILLER, Program, RankProgram, address};
use crate::values::bytes::Bytes;
use crate::values::data::{Contents, Data};
use std::collections::BTreeMap;
use std::ops::Range;

/// One result of one execution, in words.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct NamedValue {
    /// `None` for a file at the end.
    pub call: Option<CallRef>,
    pub name: String,
    pub value: String,
}

/// A result, with the data of which its words may show only part.
pub(crate) struct Whole {
    pub words: NamedValue,
    pub written: Option<Written>,
}

/// What a call has written of a buffer, or all of a file. The rest of a buffer is part of earlier
/// results, and a loop is not to keep a copy of it for each round.
pub(crate) struct Written {
    pub buffer: Option<u32>,
    len: u64,
    ranges: Vec<Range<u64>>,
    /// The ranges, one after the other.
    data: Data,
}

impl Written {
    fn new(buffer: Option<u32>, all: &Data, ranges: Vec<Range<u64>>) -> Written {
        let mut data = Data::default();
        for range in &ranges {
            data.append(all, range.clone());
        }
        Written {
            buffer,
            len: all.len(),
            ranges,
            data,
        }
    }

    pub fn allows_the_same_as(&self, other: &Written) -> bool {
        self.ranges == other.ranges && self.data.first_difference(&other.data).is_none()
    }

    /// The data where it stands, with the filler around it.
    pub fn in_place(&self) -> Data {
        let mut all = Data::from(Bytes::repeat(&[FILLER], self.len));
        let mut at = 0;
        for range in &self.ranges {
            let end = at + range.end - range.start;
            all.write(range.start, &self.data, at..end);
            at = end;
        }
        all
    }
}

/// Gathers the results of one execution.
#[derive(Default)]
pub(crate) struct Narrator {
    pub results: Vec<Whole>,
    /// There are other executions to compare the data with.
    pub keeps_data: bool,
}

/// Handles mostly say no more than that they exist.
fn says_nothing(param: &Param, allowed: &Allowed) -> bool {
    match allowed {
        _ if !matches!(param.ty, Type::Handle(_)) => false,
        Allowed::List(items) => items.iter().all(|item| says_nothing(param, item)),
        Allowed::Status { source, tag } => source.is_none() && tag.is_none(),
        Allowed::Any | Allowed::Object(Object::Other) => true,
        _ => false,
    }
}

impl Narrator {
    fn tell(&mut self, call: Option<CallRef>, name: &str, value: String, written: Option<Written>) {
        let name = name.into();
        self.results.push(Whole {
            words: NamedValue { call, name, value },
            written,
        });
    }

    pub fn tell_files(&mut self, m: &Machine) {
        for (name, contents) in m.final_files() {
            let written = match &contents {
                Contents::Known(data) if self.keeps_data => Some(Written::new(
                    None,
                    data,
                    std::iter::once(0..data.len()).collect(),
                )),
                _ => None,
            };
            self.tell(
                None,
                &format!("file({name:?})"),
                contents.show(m.platform()),
                written,
            );
        }
    }

    /// The results of the call that the current rank has returned from. `own` is its program.
    pub fn tell_call(
        &mut self,
        m: &Machine,
        own: &RankProgram,
        names: &[String],
        returned: &Returned,
    ) {
        let here = Some(m.here());
        let call = &own.calls[m.here().index as usize];
        if let Some(classes) = &returned.error {
            let classes = if classes.is_empty() {
                "any class".into()
            } else {
                classes.join(" or ")
            };
            return self.tell(here, "error", classes, None);
        }
        let recorded = call
            .procedure()
            .params
            .iter()
            .filter(|param| param.is_recorded());
        for (param, allowed) in recorded.zip(m.outputs(call, returned)) {
            if !param.is_result() || says_nothing(param, &allowed) {
                continue;
            }
            let value = if allowed == Allowed::Any {
                "unspecified".into()
            } else {
                allowed.to_string()
            };
            self.tell(here, param.name, value, None);
        }
        let mut buffers: BTreeMap<u32, Vec<Range<u64>>> = BTreeMap::new();
        for range in returned
            .written
            .iter()
            .flat_map(|written| &written.footprint.writes)
        {
            if let Some((buffer, start)) = address::split(range.start) {
                let end = start + range.end - range.start;
                buffers
                    .entry(buffer)
                    .or_default()
                    .push(start as u64..end as u64);
            }
        }
        for (buffer, mut ranges) in buffers {
            ranges.sort_unstable_by_key(|range| range.start);
            let declared = &own.buffers[buffer as usize];
            let data = &m.processes[m.rank].memory.buffers[buffer as usize].data;
            let written = self
                .keeps_data
                .then(|| Written::new(Some(buffer), data, ranges));
            self.tell(
                here,
                &names[declared.name as usize],
                declared.show(data, m.platform()),
                written,
            );
        }
    }
}

impl Watcher for Narrator {
    fn returned(&mut self, m: &mut Machine, program: &Program, returned: Returned) -> Result<()> {
        self.tell_call(m, &program.ranks[m.rank], &program.names, &returned);
        Ok(())
    }
}
