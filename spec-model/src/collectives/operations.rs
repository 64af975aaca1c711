//! Sections 6.9.2 to 6.9.5: the operations, and the datatypes that each takes.

use crate::machine::args::*;
use crate::machine::{Flow, Machine, Object, Op, Result, Stop};
use crate::program::allowed::Allowed;
use crate::standard::constants::{Callback, Operation};
use crate::standard::platform::{Basic, Class};
use crate::standard::rules;
use crate::typemaps::{Datatype, Recipe};

/// The table of section 6.9.2.
pub(crate) fn takes(operation: Operation, basic: Basic) -> bool {
    use Class::*;
    use Operation::*;
    match operation {
        Max | Min => matches!(
            basic.class(),
            Signed | Unsigned | FortranInteger | MultiLanguage | Float
        ),
        Sum | Prod => matches!(
            basic.class(),
            Signed | Unsigned | FortranInteger | MultiLanguage | Float | Complex
        ),
        Land | Lor | Lxor => matches!(basic.class(), Signed | Unsigned | Logical),
        Band | Bor | Bxor => matches!(
            basic.class(),
            Signed | Unsigned | FortranInteger | MultiLanguage | Byte
        ),
        Maxloc | Minloc => false,
    }
}

/// The operation of a call, which has to go with the datatype.
pub(crate) fn operation(m: &mut Machine, op: OpArg, datatype: &Datatype) -> Result<Op> {
    let op = m.op(op)?;
    match op {
        Op::Predefined(operation) => {
            let is_located = matches!(operation, Operation::Maxloc | Operation::Minloc);
            let (fits, name) = match datatype.recipe {
                Recipe::Basic(basic) => (takes(operation, basic), basic.name()),
                Recipe::Pair(..) => (is_located, "a pair type"),
                _ => (false, "a derived datatype"),
            };
            m.require(fits, rules::OP_DATATYPE, || {
                format!("{} does not take {name}", op.name())
            })?;
            m.mention(rules::OP_DATATYPE);
            m.cite(match operation {
                Operation::Land | Operation::Lor | Operation::Lxor => rules::OP_LOGICAL,
                Operation::Maxloc | Operation::Minloc => rules::OP_LOCATION,
                _ => rules::OP_VALUE,
            });
        }
        Op::User { function, .. } => {
            m.cite(rules::OP_USER);
            let is_real =
                |(basic, _): &(Basic, u64)| matches!(basic.class(), Class::Float | Class::Complex);
            let is_odd = |&(basic, _): &(Basic, u64)| {
                use Basic::*;
                matches!(
                    basic,
                    Integer16 | Logical16 | Real2 | Real16 | Complex4 | Complex32
                )
            };
            if matches!(
                function,
                Callback::Add | Callback::Digits | Callback::Compose
            ) && datatype.signature().iter().any(is_odd)
            {
                return Stop::input(format!(
                    "the operation `{}` takes only values that standard C has a type for",
                    function.name()
                ));
            }
            if matches!(function, Callback::Digits | Callback::Compose)
                && datatype.signature().iter().any(is_real)
            {
                return Stop::input(format!(
                    "the operation `{}` takes integers only",
                    function.name()
                ));
            }
            m.note_layout(datatype)?;
        }
    }
    Ok(op)
}

/// 6.9.5: an operation that calls the user's function. If it is said to commute, it has to.
pub(crate) fn op_create(m: &mut Machine, a: MPI_Op_create) -> Result<Flow> {
    m.cite(rules::OP_USER);
    let function = a.user_fn;
    let commute = a.commute.is_true();
    m.require(
        !commute || matches!(function, Callback::Add | Callback::Foreign(_)),
        rules::OP_COMMUTE,
        || format!("`{}` is not commutative", function.name()),
    )?;
    m.put(a.op, Object::Op(Op::User { function, commute }));
    Ok(Flow::done())
}

/// 6.9.5: nulls the handle of a user's operation.
pub(crate) fn op_free(m: &mut Machine, a: MPI_Op_free) -> Result<Flow> {
    m.free(a.op)?;
    Ok(Flow::done())
}

/// 6.9.7: whether the operation commutes. All predefined ones do.
pub(crate) fn op_commutative(m: &mut Machine, a: MPI_Op_commutative) -> Result<Flow> {
    m.cite(rules::OP_COMMUTE);
    let commutes = match m.op(a.op)? {
        Op::Predefined(_) => true,
        Op::User { commute, .. } => commute,
    };
    Ok(Flow::values([Allowed::flag(commutes)]))
}

/// 6.9.4: the predefined pair of a value and an index, or a null handle. Only the named pairs are
/// sure to be there.
pub(crate) fn type_get_value_index(m: &mut Machine, a: MPI_Type_get_value_index) -> Result<Flow> {
    m.cite(rules::OP_VALUE_INDEX);
    let value = m.datatype(a.value_type)?;
    let index = m.datatype(a.index_type)?;
    let mut pair = Object::Null;
    if let (&Recipe::Basic(value), &Recipe::Basic(index)) = (&value.recipe, &index.recipe)
        && takes(Operation::Max, value)
        && index.is_integer()
        && !m.is_erased(rules::OP_VALUE_INDEX)
    {
        let datatype = Datatype::new(Recipe::Pair(value, index), m.platform())?;
        if datatype.named().is_none() && m.chooser.lacks(m.here()) {
            let lack = format!(
                "the library has no pair of {} and {}",
                value.name(),
                index.name()
            );
            return Err(Box::new(Stop::Unsupported(lack)));
        }
        pair = Object::Datatype {
            datatype,
            committed: true,
        };
    }
    m.put(a.pair_type, pair);
    Ok(Flow::done())
}
