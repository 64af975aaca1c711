//! Section 14.5: how values are stored in a file.

use super::conversions::Functions;
use crate::machine::args::MPI_Register_datarep;
use crate::machine::{Flow, Machine, Result, Stop};
use crate::procedures::Way;
use crate::standard::constants::Callback;
use crate::standard::platform::{Basic, Class, LongDouble, Platform, Shape};
use crate::standard::rules;
use crate::typemaps::{Datatype, endless};
use crate::values::data::{Data, Loose};
use crate::values::number::{Number, quad_to_x87, x87_to_quad};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Representation {
    Native,
    /// Modelled as native, with nothing claimed of its sizes and bytes.
    Internal,
    External32,
    /// See [`Callback::WideRead`].
    Wide,
    /// That of a live program, by the place of its name among the others.
    Foreign(usize),
}

/// `MPI_MAX_DATAREP_STRING` is at least 64 (14.5.3), which may include the final NUL.
const NAME_BYTES: usize = 63;

pub(super) fn named(m: &Machine, name: &str) -> Option<Representation> {
    match name {
        "native" => Some(Representation::Native),
        "internal" if m.is_live() => Some(Representation::Native),
        "internal" => Some(Representation::Internal),
        "external32" => Some(Representation::External32),
        _ => m.files().registered.get(&(m.rank, name.into())).copied(),
    }
}

/// All processes mean one representation by one name.
fn foreign(m: &mut Machine, name: &str) -> Representation {
    let names = &mut m.files_mut().foreign;
    let place = names
        .iter()
        .position(|known| known == name)
        .unwrap_or(names.len());
    if place == names.len() {
        names.push(name.into());
    }
    Representation::Foreign(place)
}

/// 14.5.3: gives a name to a representation with the user's conversions, for the calling process.
/// A name that is in use fails with `MPI_ERR_DUP_DATAREP`.
pub(crate) fn register_datarep(m: &mut Machine, a: MPI_Register_datarep) -> Result<Flow> {
    use Callback::*;
    m.cite(rules::DATAREP_REGISTER);
    let name = a.datarep;
    if !m.is_live() && (name.is_empty() || name.len() > NAME_BYTES) {
        return Stop::input(format!("the name has to have 1 to {NAME_BYTES} bytes"));
    }
    let representation = match (
        a.read_conversion_fn,
        a.write_conversion_fn,
        a.dtype_file_extent_fn,
    ) {
        (WideRead, WideWrite, WideExtent) => Representation::Wide,
        (NoConversion, NoConversion, NativeExtent) => Representation::Native,
        (Foreign(read), Foreign(write), Foreign(extent)) => {
            m.require(
                extent != 0,
                rules::CALL_ARGUMENT,
                || "dtype_file_extent_fn is NULL",
            )?;
            let key = (m.rank, foreign(m, name));
            let state = a.extra_state.value;
            m.files_mut().functions.entry(key).or_insert(Functions {
                read,
                write,
                extent,
                state,
            });
            key.1
        }
        _ => {
            return Stop::input(
                "the callbacks are `wide_read, wide_write, wide_extent`, or MPI_CONVERSION_FN_NULL twice and `native_extent`",
            );
        }
    };
    if named(m, name).is_some() {
        m.fail_with(&["MPI_ERR_DUP_DATAREP"]);
    } else {
        let key = (m.rank, name.into());
        m.files_mut().registered.insert(key, representation);
    }
    Ok(Flow::done())
}

/// Converts copies of a datatype, without holes, to `external32` or from it.
pub(crate) fn convert_external32(
    m: &mut Machine,
    datatype: &Datatype,
    source: Data,
    way: Way,
) -> Result<Data> {
    Representation::External32.convert(m, datatype, source, way)
}

impl Representation {
    pub fn converts(self) -> bool {
        !matches!(self, Representation::Native | Representation::Internal)
    }

    /// The "file server" of section 14.5.1.
    pub fn platform(self, memory: &Platform) -> Platform {
        let unaligned = |size: &dyn Fn(Basic) -> u64| {
            std::array::from_fn(|i| Shape {
                size: size(Basic::ALL[i]) as u8,
                align: 1,
            })
        };
        match self {
            Representation::Native | Representation::Internal => *memory,
            Representation::External32 => Platform {
                shapes: unaligned(&Basic::external32_size),
                long_double: LongDouble::Quad,
            },
            // The program is asked for each size before it is used.
            Representation::Foreign(_) => Platform {
                shapes: unaligned(&|basic| memory.size(basic)),
                ..*memory
            },
            Representation::Wide => Platform {
                shapes: unaligned(&|basic| 2 * memory.size(basic)),
                ..*memory
            },
        }
    }

    /// Converts the whole elements of `source`, which holds copies of `datatype` without holes.
    pub fn convert(
        self,
        m: &mut Machine,
        datatype: &Datatype,
        source: Data,
        way: Way,
    ) -> Result<Data> {
        let to_file = way == Way::Write;
        if !matches!(self, Representation::External32 | Representation::Wide) {
            return Ok(source);
        }
        m.spend(8 * source.len())?;
        let memory = m.platform();
        let file = self.platform(m.platform());
        let mut result = Data::default();
        let mut at = 0;
        for basic in endless(datatype).flat_map(|(basic, count)| (0..count).map(move |_| basic)) {
            let size = if to_file {
                memory.size(basic)
            } else {
                file.size(basic)
            };
            if at + size > source.len() {
                break;
            }
            let real = basic.component().unwrap_or(basic);
            if self == Representation::Wide {
                result.append(&source, at..at + memory.size(basic));
                result
                    .bytes
                    .push_repeat(&[0], if to_file { size } else { 0 });
            } else {
                let parts =
                    (at..at + size).step_by((size / if real == basic { 1 } else { 2 }) as usize);
                let convert = if to_file { encode } else { decode };
                for at in parts {
                    convert(memory, real, &source, at, &mut result);
                }
            }
            at += size;
        }
        Ok(result)
    }
}

fn push(data: &mut Data, bytes: &[u8], loose: Option<Loose>) {
    let at = data.len();
    data.bytes.push(bytes);
    if let Some(loose) = loose {
        data.loosen(at..at + bytes.len() as u64, loose);
    }
}

const OPEN: Loose = Loose::Unspecified(rules::DATAREP_EXTERNAL32);

/// One element of a real type, from memory to `external32`.
fn encode(memory: &Platform, basic: Basic, source: &Data, at: u64, result: &mut Data) {
    let size = basic.external32_size() as usize;
    let raw = memory.read_raw(basic, &source.bytes, at);
    let external = Representation::External32.platform(memory);
    let (least, most) = if basic == Basic::Wchar {
        (0, 0xffff)
    } else {
        external.int_range(basic)
    };
    let (raw, loose) = match (
        memory.decode(basic, raw),
        source.loose_in(at..at + memory.value_size(basic)).next(),
    ) {
        (_, Some((_, Loose::Unspecified(rule)))) => (0, Some(Loose::Unspecified(rule))),
        (Number::Int(1..), None) | (_, Some((_, Loose::Nonzero)))
            if basic.class() == Class::Logical =>
        {
            (1, Some(Loose::Nonzero))
        }
        (Number::Int(value), None) if (least..=most).contains(&value) => (value as u128, None),
        (Number::Float(x), None) if !x.is_nan() => match (basic, memory.long_double) {
            (Basic::LongDouble, LongDouble::X87) => (x87_to_quad(raw), None),
            (Basic::LongDouble, LongDouble::Double) => (external.encode_float(basic, x), None),
            _ => (raw, None),
        },
        _ => (0, Some(OPEN)),
    };
    push(result, &raw.to_be_bytes()[16 - size..], loose);
}

fn decode(memory: &Platform, basic: Basic, source: &Data, at: u64, result: &mut Data) {
    let size = basic.external32_size();
    let external = Representation::External32.platform(memory);
    let mut bytes = [0; 16];
    source.bytes.read(at, &mut bytes[16 - size as usize..]);
    let raw = u128::from_be_bytes(bytes);
    let (raw, loose) = match (
        external.decode(basic, raw),
        source.loose_in(at..at + size).next(),
    ) {
        (_, Some((_, Loose::Unspecified(rule)))) => (0, Some(Loose::Unspecified(rule))),
        (Number::Int(1..), None) | (_, Some((_, Loose::Nonzero)))
            if basic.class() == Class::Logical =>
        {
            (1, Some(Loose::Nonzero))
        }
        (Number::Int(value), None) => (
            if basic.class() == Class::Character {
                raw
            } else {
                value as u128
            },
            None,
        ),
        (Number::Float(x), None) if !x.is_nan() => match (basic, memory.long_double) {
            (Basic::LongDouble, LongDouble::X87) => (
                quad_to_x87(raw),
                (x87_to_quad(quad_to_x87(raw)) != raw).then_some(OPEN),
            ),
            (Basic::LongDouble, LongDouble::Double) => (
                x.to_bits().into(),
                (external.encode_float(basic, x) != raw).then_some(OPEN),
            ),
            _ => (raw, None),
        },
        _ => (0, Some(OPEN)),
    };
    push(
        result,
        &raw.to_le_bytes()[..memory.size(basic) as usize],
        loose,
    );
}
