//! Holds each record of an observation against the machine's state.

use crate::execution::Watcher;
use crate::machine::{Machine, Mismatch, Result, Returned, Stop, Symptom};
use crate::program::allowed::Allowed;
use crate::program::observation::{Damage, Observation, Record, recorded};
use crate::program::{CallRef, Instrumentation, Program, address};
use crate::standard::platform::Basic;
use crate::standard::rules::{self, Rule};
use crate::values::bytes::Bytes;
use crate::values::data::{Contents, Data, Loose};
use crate::values::number::Number;
use foldhash::{HashMap, HashMapExt};
use std::ops::Range;

pub(super) struct Checker<'a> {
    instrumentation: &'a Instrumentation,
    observation: &'a Observation,
    /// How many calls have been found in order.
    pub progress: usize,
    /// The first of the results that have to be identical, and its rank.
    firsts: HashMap<(usize, usize), (usize, Data)>,
}

fn mismatch<T>(
    call: Option<CallRef>,
    symptom: Symptom,
    [element, allowed, actual]: [String; 3],
    rules: Vec<&'static Rule>,
) -> Result<T> {
    Err(Box::new(Stop::Mismatch(Mismatch {
        call,
        symptom,
        element,
        allowed,
        actual,
        rules,
    })))
}

impl<'a> Checker<'a> {
    pub fn new(instrumentation: &'a Instrumentation, observation: &'a Observation) -> Checker<'a> {
        Checker {
            instrumentation,
            observation,
            progress: 0,
            firsts: HashMap::new(),
        }
    }

    /// An output that has to equal an earlier one, as the number that the library gave then.
    fn as_picked(&self, program: &Program, rank: u32, allowed: Allowed) -> Allowed {
        let Allowed::AsChosen(earlier, _) = allowed else {
            return allowed;
        };
        let procedure = program
            .call(CallRef {
                rank,
                index: earlier.call,
            })
            .procedure();
        let record = &self.observation.ranks[rank as usize].calls[earlier.call as usize];
        recorded(procedure, &record.outputs, earlier.param as usize).map_or(allowed, Allowed::from)
    }

    /// Checks one buffer, and takes what the standard leaves open in it from the observation.
    fn buffer(
        &self,
        m: &mut Machine,
        program: &Program,
        buffer: u32,
        seen: &Bytes,
        returned: &Returned,
    ) -> Result<()> {
        let platform = m.platform();
        let memory = &m.processes[m.rank].memory;
        let data = &memory.buffers[buffer as usize].data;
        if seen.len() != data.len() {
            return Stop::input("an observed buffer has another length than the program's");
        }
        if data.is_exact() && data.bytes == *seen {
            return Ok(());
        }
        let origin = address::of(buffer, 0);
        let in_flight = memory
            .in_flight()
            .filter(|range| address::split(range.start).is_some_and(|(own, _)| own == buffer));
        let mut busy: Vec<Range<u64>> = in_flight
            .map(|range| (range.start - origin) as u64..(range.end - origin) as u64)
            .collect();
        busy.sort_unstable_by_key(|range| range.start);
        let starts = std::iter::once(0).chain(busy.iter().map(|range| range.end));
        let settled: Vec<_> = starts
            .zip(busy.iter().map(|range| range.start).chain([data.len()]))
            .map(|(start, end)| start..end)
            .collect();
        let declared = &program.ranks[m.rank].buffers[buffer as usize];
        // Storing a long double's own value over it may change its padding.
        let wrong_value = |mut range: Range<u64>| loop {
            let byte = data.first_wrong(platform, seen, range.clone())?;
            let (_, start, basic) = declared.name_byte(&program.names, byte, platform);
            if byte < start + platform.value_size(basic) {
                return Some(byte);
            }
            range.start = range.end.min(start + platform.size(basic));
        };
        if let Some(byte) = settled.iter().cloned().find_map(wrong_value) {
            let at = origin + byte as i64;
            let writer = returned.written.iter().find(|written| {
                written
                    .footprint
                    .writes
                    .iter()
                    .any(|range| range.contains(&at))
            });
            let user = writer.or(returned
                .written
                .iter()
                .find(|written| written.footprint.buffers.contains(&buffer)));
            let mut rules: Vec<_> = writer
                .is_none()
                .then_some(rules::UNTOUCHED)
                .into_iter()
                .collect();
            rules.extend(user.map_or(&returned.rules, |user| &user.rules));
            let (element, start, basic) = declared.name_byte(&program.names, byte, platform);
            let values = [data, &seen.clone().into()].map(|data| platform.show(basic, data, start));
            let [allowed, actual] = values;
            let symptom = if writer.is_some() {
                Symptom::WrongValue
            } else {
                Symptom::StrayWrite
            };
            return mismatch(
                Some(user.map_or(m.here(), |user| user.call)),
                symptom,
                [element, allowed, actual],
                rules,
            );
        }
        let data = &mut m.process().memory.buffers[buffer as usize].data;
        for range in settled {
            data.settle(seen, range);
        }
        Ok(())
    }

    fn damage(
        &self,
        m: &Machine,
        program: &Program,
        record: &Record,
        returned: &Returned,
    ) -> Result<()> {
        let call = program.call(m.here());
        let rank = &program.ranks[m.rank];
        let writer = |buffer: u32| {
            let mut all = returned.written.iter();
            all.find(|written| written.footprint.buffers.contains(&buffer))
        };
        let (element, user) = match record.damage.first() {
            None => return Ok(()),
            Some(&Damage::Guard { buffer, offset }) => {
                let declared = &rank.buffers[buffer as usize];
                let element = format!(
                    "byte {offset} of {}, which has {} bytes",
                    program.names[declared.name as usize],
                    declared.initial.len()
                );
                (element, writer(buffer))
            }
            Some(&Damage::Gap { buffer, index }) => {
                let name = &program.names[rank.buffers[buffer as usize].name as usize];
                let element = format!("the gap after element {index} of the section {name}");
                (element, writer(buffer))
            }
            Some(&Damage::Array { param, index }) => (
                format!("{}[{index}]", call.procedure().params[param as usize].name),
                None,
            ),
        };
        let rules = std::iter::once(&rules::UNTOUCHED)
            .chain(user.map_or(&returned.rules, |user| &user.rules))
            .copied()
            .collect();
        mismatch(
            Some(user.map_or(m.here(), |user| user.call)),
            Symptom::StrayWrite,
            [element, "unchanged".into(), "changed".into()],
            rules,
        )
    }

    fn error(&self, m: &Machine, record: &Record, returned: &Returned) -> Result<()> {
        let allowed = match (&returned.error, &record.error) {
            (None, None) => return Ok(()),
            (Some(classes), Some(seen))
                if classes.is_empty() || classes.contains(&&*seen.class) =>
            {
                return Ok(());
            }
            (None, _) => "MPI_SUCCESS".into(),
            (Some(classes), _) if classes.is_empty() => "an error".into(),
            (Some(classes), _) => classes.join(" or "),
        };
        let (symptom, actual) = match &record.error {
            Some(seen) => (
                Symptom::Error,
                format!("{}: {}", seen.class, seen.message.trim()),
            ),
            None => (Symptom::MissingError, "MPI_SUCCESS".into()),
        };
        let call = if let [only] = &returned.written[..] {
            only.call
        } else {
            m.here()
        };
        mismatch(
            Some(call),
            symptom,
            ["the return code".into(), allowed, actual],
            returned.rules.to_vec(),
        )
    }

    /// A result equals the first with its key. `before` tells which values the standard left open.
    fn identical(
        &mut self,
        m: &mut Machine,
        key: (usize, usize),
        before: &Data,
        after: Data,
        returned: &Returned,
    ) -> Result<()> {
        let platform = m.platform();
        let (rank, first) = self
            .firsts
            .entry(key)
            .or_insert_with(|| (m.rank, after.clone()));
        for (part, loose) in before.loose() {
            let &Loose::Within { basic, .. } = loose else {
                continue;
            };
            let [mine, theirs] =
                [&after, &*first].map(|data| platform.read_raw(basic, &data.bytes, part.start));
            if mine != theirs
                && [mine, theirs]
                    .iter()
                    .any(|&raw| platform.decode(basic, raw) != Number::Float(0.0))
            {
                let element = format!("value {} of the result", part.start / platform.size(basic));
                let allowed = format!(
                    "{}, as at rank {rank}",
                    platform.show(basic, first, part.start)
                );
                let call = returned
                    .written
                    .iter()
                    .find(|written| written.rules.contains(&rules::ALLREDUCE))
                    .map_or(m.here(), |written| written.call);
                return mismatch(
                    Some(call),
                    Symptom::Disagreement,
                    [element, allowed, platform.show(basic, &after, part.start)],
                    vec![rules::ALLREDUCE_IDENTICAL],
                );
            }
        }
        Ok(())
    }

    /// The files at the end.
    pub fn files(&self, m: &Machine) -> Result<()> {
        let Some(files) = &self.observation.files else {
            return Ok(());
        };
        for (name, contents) in m.final_files() {
            let wrong = |byte, element: &str, allowed: String, actual: String, rule| {
                let element = format!("file({name:?}){element}");
                mismatch(
                    m.last_writer(&name, byte),
                    Symptom::WrongFile,
                    [element, allowed, actual],
                    vec![rule],
                )
            };
            match (&contents, files.iter().find(|(own, _)| *own == name)) {
                (Contents::Absent, None) | (Contents::Unspecified(_), Some(_)) => {}
                (Contents::Absent, Some(_)) => {
                    return wrong(
                        None,
                        "",
                        "no file".into(),
                        "a file".into(),
                        rules::FILE_DELETE,
                    );
                }
                (_, None) => {
                    return wrong(
                        None,
                        "",
                        "a file".into(),
                        "no file".into(),
                        rules::FILE_CREATE,
                    );
                }
                (Contents::Known(data), Some((_, seen))) => {
                    if let Some(byte) =
                        data.first_wrong(m.platform(), seen, 0..data.len().min(seen.len()))
                    {
                        let [allowed, actual] = [&**data, &seen.clone().into()]
                            .map(|data| m.platform().show(Basic::Byte, data, byte));
                        return wrong(
                            Some(byte),
                            &format!("[{byte}]"),
                            allowed,
                            actual,
                            rules::FILE_WRITE,
                        );
                    }
                    if data.len() != seen.len() {
                        return wrong(
                            data.len().checked_sub(1),
                            "",
                            format!("{} bytes", data.len()),
                            format!("{} bytes", seen.len()),
                            rules::FILE_SIZE,
                        );
                    }
                }
            }
        }
        Ok(())
    }
}

impl Watcher for Checker<'_> {
    fn returned(&mut self, m: &mut Machine, program: &Program, returned: Returned) -> Result<()> {
        let here = m.here();
        let call = program.call(m.here());
        let Some(record) = self
            .observation
            .ranks
            .get(m.rank)
            .and_then(|rank| rank.calls.get(here.index as usize))
        else {
            return Ok(());
        };
        self.error(m, record, &returned)?;
        let watch = &self.instrumentation.of(here).watch;
        let recorded = call
            .procedure()
            .params
            .iter()
            .filter(|param| param.is_recorded());
        let outputs = if record.error.is_some() {
            Vec::new()
        } else {
            m.outputs(call, &returned)
        };
        if record.outputs.len() != outputs.len() || record.buffers.len() != watch.len() {
            return Stop::input(format!(
                "the record of {} lacks an output or a buffer, or has one too many",
                call.procedure().name
            ));
        }
        for ((param, allowed), seen) in recorded.zip(outputs).zip(&record.outputs) {
            let allowed = self.as_picked(program, here.rank, allowed);
            if !allowed.admits(seen) {
                return mismatch(
                    Some(here),
                    Symptom::WrongOutput,
                    [
                        param.name.into(),
                        allowed.to_string(),
                        Allowed::from(seen).to_string(),
                    ],
                    returned.rules.to_vec(),
                );
            }
        }
        let results = |m: &mut Machine| -> Result<Vec<Data>> {
            returned
                .identical
                .iter()
                .map(|(_, region)| m.packed(region))
                .collect()
        };
        let before = results(m)?;
        for (&buffer, seen) in watch.iter().zip(&record.buffers) {
            self.buffer(m, program, buffer, seen, &returned)?;
        }
        self.damage(m, program, record, &returned)?;
        for (((key, _), before), after) in returned.identical.iter().zip(&before).zip(results(m)?) {
            self.identical(m, *key, before, after, &returned)?;
        }
        self.progress += 1;
        Ok(())
    }

    fn ends(&mut self, m: &mut Machine, program: &Program) -> Result<()> {
        let seen = self
            .observation
            .ranks
            .get(m.rank)
            .filter(|rank| !rank.calls.is_empty());
        let mut buffers = seen.into_iter().flat_map(|rank| &rank.buffers).zip(0..);
        buffers.try_for_each(|(seen, buffer)| {
            self.buffer(m, program, buffer, seen, &Returned::default())
        })
    }
}
