//! Section 19.1.9: the datatypes for the kinds of number that a Fortran compiler has.
//!
//! The kinds are those of gfortran. Left out: two types of one kind do not match if they were asked
//! for with different precisions or ranges.

use super::decoding::origin;
use crate::machine::args::*;
use crate::machine::{Flow, Machine, Object, Result};
use crate::standard::constants::*;
use crate::standard::platform::{Basic, LongDouble};
use crate::standard::rules;
use crate::typemaps::{Datatype, Recipe};

/// Each kind of integer, with its decimal range.
const INTEGERS: [(Basic, i64); 5] = [
    (Basic::Integer1, 2),
    (Basic::Integer2, 4),
    (Basic::Integer4, 9),
    (Basic::Integer8, 18),
    (Basic::Integer16, 38),
];

struct RealKind {
    real: Basic,
    complex: Basic,
    precision: i64,
    range: i64,
}

#[rustfmt::skip]
const REALS: [RealKind; 4] = [
    RealKind { real: Basic::Real4, complex: Basic::Complex8, precision: 6, range: 37 },
    RealKind { real: Basic::Real8, complex: Basic::Complex16, precision: 15, range: 307 },
    RealKind { real: Basic::LongDouble, complex: Basic::LongDoubleComplex, precision: 18, range: 4931 },
    RealKind { real: Basic::Real16, complex: Basic::Complex32, precision: 33, range: 4931 },
];

/// The smallest kind of real number with this precision and range, of which one may be left open.
fn real_kind(m: &Machine, p: Int, r: Int) -> Option<&'static RealKind> {
    let has_x87 = m.platform().long_double == LongDouble::X87;
    let mut kinds = REALS
        .iter()
        .filter(|kind| has_x87 || kind.real != Basic::LongDouble);
    // The code of MPI_UNDEFINED is below every precision and range.
    let found = kinds.find(|kind| p.value <= kind.precision && r.value <= kind.range);
    found.filter(|_| p.value != UNDEFINED || r.value != UNDEFINED)
}

fn unnamed(
    m: &mut Machine,
    combiner: i64,
    numbers: &[&[i64]],
    basic: Option<Basic>,
    newtype: New,
) -> Result<Flow> {
    m.cite(rules::TYPE_F90);
    let Some(basic) = basic else {
        return m.refuse(rules::TYPE_F90, "no kind of number is like that");
    };
    let origin = origin(m, combiner, numbers, Vec::new());
    let datatype = Datatype::made(Recipe::Basic(basic), origin, m.platform())?;
    m.put(
        newtype,
        Object::Datatype {
            datatype,
            committed: true,
        },
    );
    Ok(Flow::done())
}

/// 19.1.9.1: the type of a real number with at least `p` digits and a decimal range of `r`.
pub(crate) fn type_create_f90_real(m: &mut Machine, a: MPI_Type_create_f90_real) -> Result<Flow> {
    let basic = real_kind(m, a.p, a.r).map(|kind| kind.real);
    unnamed(
        m,
        COMBINER_F90_REAL,
        &[&[a.p.value], &[a.r.value]],
        basic,
        a.newtype,
    )
}

/// 19.1.9.1: the type of a complex number with two such parts.
pub(crate) fn type_create_f90_complex(
    m: &mut Machine,
    a: MPI_Type_create_f90_complex,
) -> Result<Flow> {
    let basic = real_kind(m, a.p, a.r).map(|kind| kind.complex);
    unnamed(
        m,
        COMBINER_F90_COMPLEX,
        &[&[a.p.value], &[a.r.value]],
        basic,
        a.newtype,
    )
}

/// 19.1.9.1: the type of an integer with at least `r` digits.
pub(crate) fn type_create_f90_integer(
    m: &mut Machine,
    a: MPI_Type_create_f90_integer,
) -> Result<Flow> {
    let r = m.number(a.r)?;
    let kind = INTEGERS.iter().find(|&&(_, range)| r <= range);
    let basic = kind.map(|&(basic, _)| basic);
    unnamed(m, COMBINER_F90_INTEGER, &[&[r]], basic, a.newtype)
}

/// 19.1.9.2: the named type of a class that has this size.
pub(crate) fn type_match_size(m: &mut Machine, a: MPI_Type_match_size) -> Result<Flow> {
    use Basic::*;
    m.cite(rules::TYPE_MATCH_SIZE);
    let class: &[Basic] = match a.typeclass.value {
        TYPECLASS_INTEGER => &INTEGERS.map(|(basic, _)| basic),
        TYPECLASS_REAL => &[Real2, Real4, Real8, Real16],
        TYPECLASS_COMPLEX => &[Complex4, Complex8, Complex16, Complex32],
        _ => return m.refuse(rules::CALL_ARGUMENT, "typeclass is no class of types"),
    };
    let size = m.natural(a.size)?;
    let Some(&basic) = class
        .iter()
        .find(|&&basic| m.platform().size(basic) == size)
    else {
        return m.refuse(
            rules::TYPE_MATCH_SIZE,
            format!("no type of the class has {size} bytes"),
        );
    };
    let datatype = m.basic(basic);
    m.put(
        a.datatype,
        Object::Datatype {
            datatype,
            committed: true,
        },
    );
    Ok(Flow::done())
}
