//! The element types of buffers, and data that shows a mistake.

use super::script::{Script, list, say};
use crate::generate::features::{Element, Op, Values};
use crate::generate::operands::{Number, Operands};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Class {
    Character,
    Signed,
    Unsigned,
    /// `MPI_AINT`, `MPI_OFFSET` and `MPI_COUNT`.
    Address,
    Float,
    Complex,
    Logical,
    Byte,
    /// A value and an index; says whether the value is an integer.
    Pair(bool),
    Derived,
}

impl Element {
    /// The datatype, its class, its usual extent, and whether all machines agree on that.
    fn row(self) -> (&'static str, Class, i64, bool) {
        use {Class as C, Element::*};
        match self {
            Int => ("MPI_INT", C::Signed, 4, true),
            Double => ("MPI_DOUBLE", C::Float, 8, true),
            Char => ("MPI_CHAR", C::Character, 1, true),
            Short => ("MPI_SHORT", C::Signed, 2, true),
            Long => ("MPI_LONG", C::Signed, 8, true),
            LongLong => ("MPI_LONG_LONG", C::Signed, 8, true),
            SignedChar => ("MPI_SIGNED_CHAR", C::Signed, 1, true),
            UnsignedChar => ("MPI_UNSIGNED_CHAR", C::Unsigned, 1, true),
            UnsignedShort => ("MPI_UNSIGNED_SHORT", C::Unsigned, 2, true),
            Unsigned => ("MPI_UNSIGNED", C::Unsigned, 4, true),
            UnsignedLong => ("MPI_UNSIGNED_LONG", C::Unsigned, 8, true),
            UnsignedLongLong => ("MPI_UNSIGNED_LONG_LONG", C::Unsigned, 8, true),
            Float => ("MPI_FLOAT", C::Float, 4, true),
            LongDouble => ("MPI_LONG_DOUBLE", C::Float, 16, false),
            Wchar => ("MPI_WCHAR", C::Character, 4, true),
            Bool => ("MPI_C_BOOL", C::Logical, 1, true),
            Int8 => ("MPI_INT8_T", C::Signed, 1, true),
            Int16 => ("MPI_INT16_T", C::Signed, 2, true),
            Int32 => ("MPI_INT32_T", C::Signed, 4, true),
            Int64 => ("MPI_INT64_T", C::Signed, 8, true),
            Uint8 => ("MPI_UINT8_T", C::Unsigned, 1, true),
            Uint16 => ("MPI_UINT16_T", C::Unsigned, 2, true),
            Uint32 => ("MPI_UINT32_T", C::Unsigned, 4, true),
            Uint64 => ("MPI_UINT64_T", C::Unsigned, 8, true),
            FloatComplex => ("MPI_C_FLOAT_COMPLEX", C::Complex, 8, true),
            DoubleComplex => ("MPI_C_DOUBLE_COMPLEX", C::Complex, 16, true),
            LongDoubleComplex => ("MPI_C_LONG_DOUBLE_COMPLEX", C::Complex, 32, false),
            Aint => ("MPI_AINT", C::Address, 8, true),
            Offset => ("MPI_OFFSET", C::Address, 8, true),
            Count => ("MPI_COUNT", C::Address, 8, true),
            Byte => ("MPI_BYTE", C::Byte, 1, true),
            IntInt => ("MPI_2INT", C::Pair(true), 8, true),
            FloatInt => ("MPI_FLOAT_INT", C::Pair(false), 8, true),
            DoubleInt => ("MPI_DOUBLE_INT", C::Pair(false), 16, true),
            LongInt => ("MPI_LONG_INT", C::Pair(true), 16, true),
            ShortInt => ("MPI_SHORT_INT", C::Pair(true), 8, true),
            LongDoubleInt => ("MPI_LONG_DOUBLE_INT", C::Pair(false), 32, false),
            TwoInts => ("MPI_Type_contiguous(2, MPI_INT)", C::Derived, 8, true),
            Record => (
                "MPI_Type_create_struct(3, [1, 1, 1], [0, 8, 16], [MPI_INT8_T, MPI_INT64_T, MPI_INT16_T])",
                C::Derived,
                24,
                true,
            ),
        }
    }

    pub(super) fn class(self) -> Class {
        self.row().1
    }

    /// Its extent on a usual 64-bit machine.
    pub(super) fn bytes(self) -> i64 {
        self.row().2
    }

    pub(super) fn is_basic(self) -> bool {
        !matches!(self.class(), Class::Pair(_) | Class::Derived)
    }

    /// What a predefined operation sees of it.
    fn number(self) -> Option<Number> {
        let bits = 8 * self.bytes() as u32;
        Some(match (self.class(), self) {
            (Class::Signed | Class::Address, _) => Number::Signed(bits),
            (Class::Unsigned, _) => Number::Unsigned(bits),
            (Class::Byte, _) => Number::Byte,
            (Class::Logical, _) => Number::Logical,
            (Class::Float, _) => Number::Float(bits),
            (Class::Complex, _) => Number::Complex(bits / 2),
            (_, Element::IntInt) => Number::Pair(&Number::Signed(32)),
            (_, Element::ShortInt) => Number::Pair(&Number::Signed(16)),
            (_, Element::LongInt) => Number::Pair(&Number::Signed(64)),
            (_, Element::FloatInt) => Number::Pair(&Number::Float(32)),
            (Class::Pair(_), _) => Number::Pair(&Number::Float(64)),
            (Class::Character | Class::Derived, _) => return None,
        })
    }

    pub(super) fn external32_bytes(self) -> i64 {
        match self {
            Element::Long | Element::UnsignedLong => 4,
            Element::Wchar => 2,
            _ => self.bytes(),
        }
    }
}

impl Op {
    pub(super) fn is_user(self) -> bool {
        self.function().is_some()
    }

    /// The function of a user operation, in the scenario language.
    pub(super) fn function(self) -> Option<&'static str> {
        match self {
            Op::UserAdd => Some("add"),
            Op::UserFirst => Some("first"),
            Op::UserLast => Some("last"),
            Op::UserCompose => Some("compose"),
            _ => None,
        }
    }

    /// Sections 6.9.2 and 6.9.4, and what the fixed user functions can do.
    pub(super) fn takes(self, element: Element) -> bool {
        use {Class::*, Op::*};
        let class = element.class();
        match self {
            Max | Min => matches!(class, Signed | Unsigned | Address | Float),
            Sum | Prod => matches!(class, Signed | Unsigned | Address | Float | Complex),
            Land | Lor | Lxor => matches!(class, Signed | Unsigned | Logical),
            Band | Bor | Bxor => matches!(class, Signed | Unsigned | Address | Byte),
            Maxloc | Minloc => matches!(class, Pair(_)),
            UserAdd => matches!(class, Signed | Unsigned | Float | Derived),
            UserCompose => matches!(class, Signed | Unsigned | Derived),
            UserFirst | UserLast => true,
        }
    }
}

/// An element type as one program uses it.
#[derive(Clone)]
pub(super) struct Unit {
    pub element: Element,
    pub datatype: String,
    extent: Extent,
}

/// The bytes from one element to the next.
#[derive(Clone, PartialEq)]
enum Extent {
    Known(i64),
    /// It depends on the machine, and the program has not asked for it yet.
    Unknown,
    /// It depends on the machine, and this variable holds it.
    In(String),
}

impl Extent {
    fn in_memory(element: Element) -> Extent {
        let (_, _, bytes, is_fixed) = element.row();
        if is_fixed {
            Extent::Known(bytes)
        } else {
            Extent::Unknown
        }
    }
}

impl Unit {
    pub fn new(s: &mut Script, element: Element) -> Unit {
        let (name, class, ..) = element.row();
        let mut datatype = name.to_owned();
        if class == Class::Derived {
            datatype = s.bind("element", name);
            say!(s, "MPI_Type_commit({datatype})");
        }
        Unit {
            element,
            datatype,
            extent: Extent::in_memory(element),
        }
    }

    /// The same type in a representation that gives it this size.
    pub fn sized(&self, bytes: i64) -> Unit {
        Unit {
            extent: Extent::Known(bytes),
            ..self.clone()
        }
    }

    /// The same type with the size that it has in memory.
    pub fn in_memory(&self) -> Unit {
        Unit {
            extent: Extent::in_memory(self.element),
            ..self.clone()
        }
    }

    /// Makes [`Unit::bytes`] usable.
    pub fn measure(&mut self, s: &mut Script) {
        if self.extent == Extent::Unknown {
            let name = s.name("extent");
            say!(s, "_, {name} = MPI_Type_get_extent({})", self.datatype);
            self.extent = Extent::In(name);
        }
    }

    /// The bytes of so many elements.
    pub fn bytes(&self, elements: i64) -> String {
        match &self.extent {
            Extent::Known(bytes) => (bytes * elements).to_string(),
            _ if elements == 0 => "0".into(),
            Extent::In(name) => format!("{elements} * {name}"),
            Extent::Unknown => unreachable!("the unit was measured"),
        }
    }

    /// Declares a buffer, with the filler or with `value`, an expression in `j`.
    pub fn declare(&self, s: &mut Script, name: &str, len: i64, value: Option<&str>) {
        let ty = match self.element {
            Element::Int => "int",
            Element::Double => "double",
            Element::Char => "char",
            _ => &self.datatype,
        };
        if value.is_some() {
            let is_nested = !self.element.is_basic() || self.element.class() == Class::Complex;
            s.entries += if is_nested { 4 * len } else { len };
        }
        match value {
            Some(value) => say!(s, "{ty} {name}[{len}] = [{value} for j in 0..{len}]"),
            None => say!(s, "{ty} {name}[{len}]"),
        }
    }

    /// The `j`th value at a rank, such that `op` over all ranks has a defined result. `narrow`
    /// keeps to what `external32` can hold.
    pub fn value(&self, s: &mut Script, op: Option<Op>, narrow: bool) -> String {
        use Class::*;
        let class = self.element.class();
        let is_arithmetic = matches!(op, Some(Op::Sum | Op::Prod));
        let is_sum = matches!(op, Some(Op::Sum | Op::UserAdd));
        let telling = || Operands::of(op?, self.element.number()?);
        let values = s.pick_if(|values| match values {
            Values::Telling => telling().is_some(),
            Values::Extreme if class == Float => !is_arithmetic && !is_sum,
            Values::Extreme => {
                matches!(class, Signed | Unsigned | Address | Byte) && op != Some(Op::Prod)
            }
            Values::Ties => matches!(op, Some(Op::Max | Op::Min | Op::Maxloc | Op::Minloc)),
            _ => class == Float && op == Some(Op::Sum),
        });
        if values == Values::Telling
            && let Some(operands) = telling()
        {
            let table = s.bind("operands", operands.table());
            return operands.value(&table, s.ranks());
        }
        let bytes = if narrow {
            self.element.external32_bytes()
        } else {
            self.element.bytes()
        };
        let cycle = |items: &[&str]| {
            format!(
                "{}[(rank + j + j / {1} * rank) % {1}]",
                list(items),
                items.len()
            )
        };
        if values == Values::Extreme {
            return extremes(class, bytes, is_arithmetic, s.ranks().max(2), cycle);
        }
        // Each step has other numbers, so that one cannot pass with the data of another.
        let salt = if s.part > 1 || s.variation > 0 {
            format!(" + {}", 7 * s.part + s.variation as usize)
        } else {
            String::new()
        };
        let count = |modulus: usize| format!("(37 * rank + j{salt}) % {modulus} + 1");
        let room = |most: usize| {
            if is_sum {
                (most / s.ranks().max(2)).max(1)
            } else {
                most
            }
        };
        let number = match op {
            _ if values == Values::Rounding => {
                return cycle(&["1e8", "0.1", "-1e8", "3.3", "1e-3"]);
            }
            _ if values == Values::Ties => "(rank / 2 + j) % 2".into(),
            Some(Op::Land) => "((rank + j) % (2 * size + 1) != 1) * (1 + rank % 2)".into(),
            Some(Op::Lor | Op::Lxor) => "((rank + j) % (size + 2) < 2) * (1 + rank % 2)".into(),
            Some(Op::Prod) if class == Unsigned => cycle(&["2", "1", "3", "1", "1", "1", "1"]),
            Some(Op::Prod) => cycle(&["2", "-1", "3", "1", "-1", "1", "1"]),
            Some(Op::Max | Op::Min | Op::Maxloc | Op::Minloc) => {
                format!("(37 * rank + 11 * j{salt}) % 101")
            }
            _ if class == Logical => count(3) + " == 2",
            _ if bytes == 1 || self.element == Element::Record => count(room(113)),
            _ if bytes == 2 || matches!(self.element, Element::ShortInt | Element::Wchar) => {
                count(room(30011))
            }
            // The high half is the factor, which has to be odd for every operand to leave a mark.
            Some(Op::UserCompose) if class != Derived => {
                format!("((2 * rank + 3) << {}) + (rank + j) % 251", 4 * bytes)
            }
            Some(Op::UserCompose) => "((2 * rank + 3) << 16) + (rank + j) % 251".into(),
            _ => format!(
                "100 * rank + j{}",
                if salt.is_empty() { " + 1" } else { &salt }
            ),
        };
        match (class, self.element) {
            (Logical, _) => format!("({number}) != 0"),
            (Float, _) if op != Some(Op::Prod) => format!("{number} + 0.5"),
            (Complex, _) => format!("[{number}, (rank + j) % 3 - 1]"),
            (Pair(_), _) => format!("[{number}, (5 * rank + j + 3) % 7]"),
            (_, Element::TwoInts) => format!("[{number}, -j]"),
            (_, Element::Record) => format!("[{number}, ((2 * rank + 3) << 32) + j, 257 + rank]"),
            _ => number,
        }
    }
}

/// Values at the edges of a type's range.
fn extremes(
    class: Class,
    bytes: i64,
    is_sum: bool,
    ranks: usize,
    cycle: impl Fn(&[&str]) -> String,
) -> String {
    if class == Class::Float {
        return cycle(&["3e38", "-3e38", "1e-37", "0.0", "-1.0"]);
    }
    let half = 1i128 << (8 * bytes - 1);
    let (least, most) = if matches!(class, Class::Signed | Class::Address) {
        (-half, half - 1)
    } else {
        (0, 2 * half - 1)
    };
    if is_sum {
        // The total comes close to the limit and stays within it.
        return format!("{} - (rank + j) % 2", (most / ranks as i128).max(1));
    }
    let middle = if least == 0 { half } else { -1 };
    let values = [most, 5, least, middle, half / 2].map(|value| value.to_string());
    cycle(&values.each_ref().map(String::as_str))
}
