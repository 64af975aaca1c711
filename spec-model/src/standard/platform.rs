//! The basic types of section 3.2.2, and how a machine lays them out. Those of Fortran have the
//! sizes that its compilers give them by default.

use serde::{Deserialize, Serialize};
use std::ffi;

/// What the bytes of a basic type mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    /// A printable character, which no reduction takes (6.9.3).
    Character,
    Signed,
    Unsigned,
    /// `MPI_AINT`, `MPI_OFFSET` and `MPI_COUNT`: signed, but without the logical operations.
    MultiLanguage,
    /// Signed, and without the logical operations too.
    FortranInteger,
    Float,
    Complex,
    Logical,
    Byte,
    Packed,
}

macro_rules! basic_types {
    ($($variant:ident $name:literal $c:literal $class:ident $host:ty, $external:literal;)*) => {
        /// A predefined datatype that is not a pair.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        pub enum Basic { $($variant),* }

        impl Basic {
            pub const ALL: &[Basic] = &[$(Basic::$variant),*];

            /// The name of the MPI handle.
            pub fn name(self) -> &'static str {
                match self { $(Basic::$variant => $name),* }
            }

            pub fn c_type(self) -> &'static str {
                match self { $(Basic::$variant => $c),* }
            }

            pub fn class(self) -> Class {
                match self { $(Basic::$variant => Class::$class),* }
            }

            /// Bytes in the `external32` representation (14.5.2).
            pub fn external32_size(self) -> u64 {
                match self { $(Basic::$variant => $external),* }
            }

            fn on_host(self) -> Shape {
                match self {
                    $(Basic::$variant => Shape {
                        size: size_of::<$host>() as u8,
                        align: align_of::<$host>() as u8,
                    }),*
                }
            }
        }
    };
}

#[cfg(not(all(target_vendor = "apple", target_arch = "aarch64")))]
type HostLongDouble = u128;
#[cfg(all(target_vendor = "apple", target_arch = "aarch64"))]
type HostLongDouble = f64;

basic_types! {
    Char "MPI_CHAR" "char" Character u8, 1;
    Short "MPI_SHORT" "short" Signed ffi::c_short, 2;
    Int "MPI_INT" "int" Signed ffi::c_int, 4;
    Long "MPI_LONG" "long" Signed ffi::c_long, 4;
    LongLong "MPI_LONG_LONG" "long long" Signed ffi::c_longlong, 8;
    SignedChar "MPI_SIGNED_CHAR" "signed char" Signed i8, 1;
    UnsignedChar "MPI_UNSIGNED_CHAR" "unsigned char" Unsigned u8, 1;
    UnsignedShort "MPI_UNSIGNED_SHORT" "unsigned short" Unsigned ffi::c_ushort, 2;
    Unsigned "MPI_UNSIGNED" "unsigned" Unsigned ffi::c_uint, 4;
    UnsignedLong "MPI_UNSIGNED_LONG" "unsigned long" Unsigned ffi::c_ulong, 4;
    UnsignedLongLong "MPI_UNSIGNED_LONG_LONG" "unsigned long long" Unsigned ffi::c_ulonglong, 8;
    Float "MPI_FLOAT" "float" Float f32, 4;
    Double "MPI_DOUBLE" "double" Float f64, 8;
    LongDouble "MPI_LONG_DOUBLE" "long double" Float HostLongDouble, 16;
    Wchar "MPI_WCHAR" "wchar_t" Character u32, 2;
    Bool "MPI_C_BOOL" "_Bool" Logical bool, 1;
    Int8 "MPI_INT8_T" "int8_t" Signed i8, 1;
    Int16 "MPI_INT16_T" "int16_t" Signed i16, 2;
    Int32 "MPI_INT32_T" "int32_t" Signed i32, 4;
    Int64 "MPI_INT64_T" "int64_t" Signed i64, 8;
    Uint8 "MPI_UINT8_T" "uint8_t" Unsigned u8, 1;
    Uint16 "MPI_UINT16_T" "uint16_t" Unsigned u16, 2;
    Uint32 "MPI_UINT32_T" "uint32_t" Unsigned u32, 4;
    Uint64 "MPI_UINT64_T" "uint64_t" Unsigned u64, 8;
    FloatComplex "MPI_C_FLOAT_COMPLEX" "float _Complex" Complex [f32; 2], 8;
    DoubleComplex "MPI_C_DOUBLE_COMPLEX" "double _Complex" Complex [f64; 2], 16;
    LongDoubleComplex "MPI_C_LONG_DOUBLE_COMPLEX" "long double _Complex" Complex [HostLongDouble; 2], 32;
    Aint "MPI_AINT" "MPI_Aint" MultiLanguage isize, 8;
    Offset "MPI_OFFSET" "MPI_Offset" MultiLanguage i64, 8;
    Count "MPI_COUNT" "MPI_Count" MultiLanguage i64, 8;
    Byte "MPI_BYTE" "unsigned char" Byte u8, 1;
    Packed "MPI_PACKED" "unsigned char" Packed u8, 1;
    Character "MPI_CHARACTER" "char" Character u8, 1;
    Logical "MPI_LOGICAL" "int" Logical i32, 4;
    Integer "MPI_INTEGER" "int" FortranInteger i32, 4;
    Real "MPI_REAL" "float" Float f32, 4;
    DoublePrecision "MPI_DOUBLE_PRECISION" "double" Float f64, 8;
    Complex "MPI_COMPLEX" "float _Complex" Complex [f32; 2], 8;
    FortranDoubleComplex "MPI_DOUBLE_COMPLEX" "double _Complex" Complex [f64; 2], 16;
    Integer1 "MPI_INTEGER1" "int8_t" FortranInteger i8, 1;
    Integer2 "MPI_INTEGER2" "int16_t" FortranInteger i16, 2;
    Integer4 "MPI_INTEGER4" "int32_t" FortranInteger i32, 4;
    Integer8 "MPI_INTEGER8" "int64_t" FortranInteger i64, 8;
    Integer16 "MPI_INTEGER16" "__int128" FortranInteger i128, 16;
    Logical1 "MPI_LOGICAL1" "int8_t" Logical i8, 1;
    Logical2 "MPI_LOGICAL2" "int16_t" Logical i16, 2;
    Logical4 "MPI_LOGICAL4" "int32_t" Logical i32, 4;
    Logical8 "MPI_LOGICAL8" "int64_t" Logical i64, 8;
    Logical16 "MPI_LOGICAL16" "__int128" Logical i128, 16;
    Real2 "MPI_REAL2" "_Float16" Float u16, 2;
    Real4 "MPI_REAL4" "float" Float f32, 4;
    Real8 "MPI_REAL8" "double" Float f64, 8;
    Real16 "MPI_REAL16" "_Float128" Float u128, 16;
    Complex4 "MPI_COMPLEX4" "_Float16 _Complex" Complex [u16; 2], 4;
    Complex8 "MPI_COMPLEX8" "float _Complex" Complex [f32; 2], 8;
    Complex16 "MPI_COMPLEX16" "double _Complex" Complex [f64; 2], 16;
    Complex32 "MPI_COMPLEX32" "_Float128 _Complex" Complex [u128; 2], 32;
    CxxBool "MPI_CXX_BOOL" "_Bool" Logical bool, 1;
    CxxFloatComplex "MPI_CXX_FLOAT_COMPLEX" "float _Complex" Complex [f32; 2], 8;
    CxxDoubleComplex "MPI_CXX_DOUBLE_COMPLEX" "double _Complex" Complex [f64; 2], 16;
    CxxLongDoubleComplex "MPI_CXX_LONG_DOUBLE_COMPLEX" "long double _Complex" Complex [HostLongDouble; 2], 32;
}

impl Basic {
    /// The types that every library has, whichever compilers it was built with.
    pub const C: &[Basic] = Basic::ALL.split_at(Basic::Character as usize).0;

    pub fn is_c(self) -> bool {
        self < Basic::Character
    }

    /// The type of C that holds the same values in the same bytes, or else this type.
    pub fn twin(self) -> Basic {
        use Basic::*;
        match self {
            Character => Char,
            Integer => Int,
            Integer1 => Int8,
            Integer2 => Int16,
            Integer4 => Int32,
            Integer8 => Int64,
            Real | Real4 => Float,
            DoublePrecision | Real8 => Double,
            Complex | Complex8 | CxxFloatComplex => FloatComplex,
            FortranDoubleComplex | Complex16 | CxxDoubleComplex => DoubleComplex,
            CxxLongDoubleComplex => LongDoubleComplex,
            CxxBool => Bool,
            _ => self,
        }
    }

    /// The type of the real and imaginary parts, for a complex type.
    pub fn component(self) -> Option<Basic> {
        match self.twin() {
            Basic::FloatComplex => Some(Basic::Float),
            Basic::DoubleComplex => Some(Basic::Double),
            Basic::LongDoubleComplex => Some(Basic::LongDouble),
            Basic::Complex4 => Some(Basic::Real2),
            Basic::Complex32 => Some(Basic::Real16),
            _ => None,
        }
    }

    /// Whether a library need not support it (3.2.2, 20.4).
    pub fn is_optional(self) -> bool {
        use Basic::*;
        matches!(self, Integer1 | Integer2 | Integer4 | Integer8 | Integer16)
            || matches!(self, Logical1 | Logical2 | Logical4 | Logical8 | Logical16)
            || matches!(self, Real2 | Real4 | Real8 | Real16)
            || matches!(
                self,
                Complex4 | Complex8 | Complex16 | Complex32 | FortranDoubleComplex
            )
    }

    /// The type of the index in the named pair that has a value of this type (6.9.4).
    pub fn index_in_pair(self) -> Basic {
        if self.is_c() { Basic::Int } else { self }
    }

    pub fn is_integer(self) -> bool {
        matches!(
            self.class(),
            Class::Signed | Class::Unsigned | Class::MultiLanguage | Class::FortranInteger
        )
    }

    pub fn is_signed(self) -> bool {
        matches!(
            self.class(),
            Class::Signed | Class::MultiLanguage | Class::FortranInteger | Class::Character
        )
    }
}

/// The `sizeof` and `_Alignof` of a C type.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shape {
    pub size: u8,
    pub align: u8,
}

/// The format of `long double`, told apart by `LDBL_MANT_DIG`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum LongDouble {
    /// 53 digits: the same as `double`.
    Double,
    /// 64 digits: ten bytes of value, then padding.
    X87,
    /// 113 digits: IEEE binary128.
    Quad,
}

/// The C types of a little-endian machine. The default is the host's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Platform {
    /// In the order of [`Basic::ALL`].
    #[serde(with = "serde_big_array::BigArray")]
    pub shapes: [Shape; Basic::ALL.len()],
    pub long_double: LongDouble,
}

impl Platform {
    /// A machine whose C types have these shapes.
    pub fn new(of_c: impl Fn(Basic) -> Shape, long_double: LongDouble) -> Platform {
        let shape = |index: usize| {
            let twin = Basic::ALL[index].twin();
            if twin.is_c() {
                of_c(twin)
            } else {
                twin.on_host()
            }
        };
        Platform {
            shapes: std::array::from_fn(shape),
            long_double,
        }
    }

    pub fn size(&self, basic: Basic) -> u64 {
        self.shapes[basic as usize].size.into()
    }

    pub fn align(&self, basic: Basic) -> u64 {
        self.shapes[basic as usize].align.into()
    }
}

impl Default for Platform {
    fn default() -> Self {
        let long_double = if size_of::<HostLongDouble>() == 8 {
            LongDouble::Double
        } else if cfg!(target_arch = "x86_64") {
            LongDouble::X87
        } else {
            LongDouble::Quad
        };
        Platform::new(Basic::on_host, long_double)
    }
}
