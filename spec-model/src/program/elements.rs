//! The elements of a buffer: where they lie, and how they read in a message.

use crate::program::{Buffer, ElementRun, FILLER, Layout};
use crate::standard::platform::{Basic, Platform};
use crate::values::data::{Contents, Data};
use crate::values::number::Number;
use std::fmt;

/// How many values a line of results shows.
const SHOWN: u64 = 64;

fn parts(run: &ElementRun) -> (Basic, u64) {
    run.basic
        .component()
        .map_or((run.basic, run.count), |real| (real, 2 * run.count))
}

impl Layout {
    /// How many real numbers one copy holds.
    pub(crate) fn scalars(&self) -> u64 {
        self.runs.iter().map(|run| parts(run).1).sum()
    }
}

impl Buffer {
    /// Each real number of an element, by its offset from the buffer's first byte.
    pub(crate) fn scalars<'a>(
        &'a self,
        index: u64,
        platform: &'a Platform,
    ) -> impl Iterator<Item = (u64, Basic)> + 'a {
        let origin = index as i64 * self.element.extent - self.first_byte;
        self.element.runs.iter().flat_map(move |run| {
            let (basic, count) = parts(run);
            (0..count).map(move |k| {
                (
                    (origin + run.offset) as u64 + k * platform.size(basic),
                    basic,
                )
            })
        })
    }

    /// The name of the value that holds a byte, where it starts, and its type.
    pub(crate) fn name_byte(
        &self,
        names: &[String],
        byte: u64,
        platform: &Platform,
    ) -> (String, u64, Basic) {
        let name = &names[self.name as usize];
        let extent = self.element.extent;
        let mut before = 0;
        for run in &self.element.runs {
            let (basic, count) = parts(run);
            let from_run = byte as i64 + self.first_byte - run.offset;
            let index = from_run.checked_div_euclid(extent).unwrap_or(0);
            let within = from_run - index * extent;
            let size = platform.size(basic) as i64;
            if (0..self.count as i64).contains(&index) && (0..count as i64 * size).contains(&within)
            {
                let inner = if self.element.scalars() > 1 {
                    format!("[{}]", before + (within / size) as u64)
                } else {
                    String::new()
                };
                return (
                    format!("{name}[{index}]{inner}"),
                    byte - (within % size) as u64,
                    basic,
                );
            }
            before += count;
        }
        (
            format!("byte {byte} of {name}, in a hole"),
            byte,
            Basic::Byte,
        )
    }

    /// The contents as a list. An element that still holds the filler shows as `_`.
    pub(crate) fn show(&self, data: &Data, platform: &Platform) -> String {
        let each = self.element.scalars();
        let scalar = |(at, basic)| {
            if platform.is_filler(basic, data, at) {
                "_".into()
            } else {
                platform.show(basic, data, at)
            }
        };
        let element = |index| {
            let values: Vec<_> = self
                .scalars(index, platform)
                .take(SHOWN as usize)
                .map(scalar)
                .collect();
            if each == 1 {
                values.concat()
            } else {
                list(values, each)
            }
        };
        list(
            (0..self.count.min(SHOWN.div_ceil(each.max(1))))
                .map(element)
                .collect(),
            self.count,
        )
    }
}

fn list(shown: Vec<String>, len: u64) -> String {
    match shown.first() {
        Some(first)
            if first.starts_with("unspecified")
                && shown.len() as u64 == len
                && shown.iter().all(|other| other == first) =>
        {
            first.clone()
        }
        _ => {
            let shown: Vec<_> = shown
                .iter()
                .map(|value| {
                    if value.starts_with("unspecified") {
                        "?"
                    } else {
                        value
                    }
                })
                .collect();
            let more = if (shown.len() as u64) < len {
                format!(", ... {len} in all")
            } else {
                String::new()
            };
            format!("[{}{more}]", shown.join(", "))
        }
    }
}

impl Contents {
    pub(crate) fn show(&self, platform: &Platform) -> String {
        match self {
            Contents::Absent => "no file".into(),
            Contents::Unspecified(rule) => Number::Unspecified(rule).to_string(),
            Contents::Known(data) => list(
                (0..data.len().min(SHOWN))
                    .map(|at| platform.read(Basic::Byte, data, at).to_string())
                    .collect(),
                data.len(),
            ),
        }
    }
}

impl Platform {
    fn is_filler(&self, basic: Basic, data: &Data, at: u64) -> bool {
        let size = self.value_size(basic);
        size > 1
            && data.loose_in(at..at + size).next().is_none()
            && self.read_raw(basic, &data.bytes, at).to_le_bytes()[..size as usize]
                .iter()
                .all(|&byte| byte == FILLER)
    }

    pub(crate) fn show(&self, basic: Basic, data: &Data, at: u64) -> String {
        match self.read(basic, data, at) {
            _ if self.is_filler(basic, data, at) => "the filler (never written)".into(),
            Number::Float(value) if basic.twin() == Basic::Float => format!("{:?}", value as f32),
            Number::Within(low, high) if basic.twin() == Basic::Float && low != high => {
                format!("{:?} to {:?}", low as f32, high as f32)
            }
            number => number.to_string(),
        }
    }
}

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Number::Int(value) => write!(f, "{value}"),
            Number::Float(value) => write!(f, "{value:?}"),
            Number::Nonzero => write!(f, "true"),
            Number::Within(low, high) if low == high => write!(f, "{:?}", low + 0.0),
            Number::Within(low, high) => write!(f, "{low:?} to {high:?}"),
            Number::Unspecified(rule) => write!(f, "unspecified ({})", rule.id),
        }
    }
}
