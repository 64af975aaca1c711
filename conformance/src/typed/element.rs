//! The Rust types that a buffer can hold, and their MPI datatypes.

use mpiref_spec_model::platform::Basic;

/// The type map of one element: where its numbers lie.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Datatype {
    /// By offset: a type, and how many of it follow each other.
    pub(super) runs: Vec<(usize, Basic, usize)>,
    pub(super) extent: usize,
}

impl Datatype {
    /// Fields at their offsets, in a record of `size` bytes.
    pub fn record(size: usize, fields: impl IntoIterator<Item = (usize, Datatype)>) -> Datatype {
        let mut all: Vec<_> = fields
            .into_iter()
            .flat_map(|(at, field)| {
                field
                    .runs
                    .into_iter()
                    .map(move |(offset, basic, count)| (at + offset, basic, count))
            })
            .collect();
        all.sort_unstable();
        all.dedup_by(|next, last| {
            let joins = next.1 == last.1
                && next.0 == last.0 + last.2 * super::program::size_of_basic(last.1);
            last.2 += if joins { next.2 } else { 0 };
            joins
        });
        Datatype {
            runs: all,
            extent: size,
        }
    }

    /// The predefined datatype that it is, if it is one.
    pub(super) fn basic(&self) -> Option<Basic> {
        match self.runs[..] {
            [(0, basic, 1)] if super::program::size_of_basic(basic) == self.extent => Some(basic),
            _ => None,
        }
    }
}

/// A number, an array of elements, or a struct given to [`record!`](crate::record).
pub trait Element: Sized {
    fn datatype() -> Datatype;
    /// Stores the value into its `size_of` bytes, and leaves padding alone.
    fn write(&self, bytes: &mut [u8]);
    fn read(bytes: &[u8]) -> Self;
}

macro_rules! numbers {
    ($($rust:ty => $basic:ident),*) => {$(
        impl Element for $rust {
            fn datatype() -> Datatype {
                Datatype { runs: vec![(0, Basic::$basic, 1)], extent: size_of::<Self>() }
            }

            fn write(&self, bytes: &mut [u8]) {
                bytes[..size_of::<Self>()].copy_from_slice(&self.to_le_bytes());
            }

            fn read(bytes: &[u8]) -> Self {
                Self::from_le_bytes(std::array::from_fn(|index| bytes[index]))
            }
        }
    )*};
}

numbers!(i8 => Int8, i16 => Int16, i32 => Int32, i64 => Int64, u8 => Uint8, u16 => Uint16, u32 => Uint32, u64 => Uint64, f32 => Float, f64 => Double);

impl Element for bool {
    fn datatype() -> Datatype {
        Datatype {
            runs: vec![(0, Basic::Bool, 1)],
            extent: 1,
        }
    }

    fn write(&self, bytes: &mut [u8]) {
        bytes[0] = u8::from(*self);
    }

    fn read(bytes: &[u8]) -> Self {
        bytes[0] != 0
    }
}

impl<T: Element, const N: usize> Element for [T; N] {
    fn datatype() -> Datatype {
        Datatype::record(
            size_of::<Self>(),
            (0..N).map(|index| (index * size_of::<T>(), T::datatype())),
        )
    }

    fn write(&self, bytes: &mut [u8]) {
        for (index, item) in self.iter().enumerate() {
            item.write(&mut bytes[index * size_of::<T>()..]);
        }
    }

    fn read(bytes: &[u8]) -> Self {
        std::array::from_fn(|index| T::read(&bytes[index * size_of::<T>()..]))
    }
}

/// Makes a `#[repr(C)]` struct an [`Element`](crate::typed::Element), given all of its fields.
///
/// ```
/// #[repr(C)]
/// struct Particle {
///     id: i32,
///     position: [f64; 3],
/// }
/// mpiref::record!(Particle { id: i32, position: [f64; 3] });
/// ```
#[macro_export]
macro_rules! record {
    ($name:ident { $($field:ident: $type:ty),+ $(,)? }) => {
        impl $crate::typed::Element for $name {
            fn datatype() -> $crate::typed::Datatype {
                let fields = [$((::core::mem::offset_of!($name, $field), <$type as $crate::typed::Element>::datatype())),+];
                $crate::typed::Datatype::record(::core::mem::size_of::<$name>(), fields)
            }

            fn write(&self, bytes: &mut [u8]) {
                $(<$type as $crate::typed::Element>::write(&self.$field, &mut bytes[::core::mem::offset_of!($name, $field)..]);)+
            }

            fn read(bytes: &[u8]) -> Self {
                $name { $($field: <$type as $crate::typed::Element>::read(&bytes[::core::mem::offset_of!($name, $field)..])),+ }
            }
        }
    };
}
