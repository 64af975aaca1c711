//! Sections 6.9.2 to 6.9.5: the operations, and the datatypes that each takes.

use crate::allowed::Allowed;
use crate::constants::{Callback, Kind, Named, Operation, PAIRS};
use crate::datatypes::{Datatype, Recipe};
use crate::machine::{Args, Flow, Machine, Object, Result, Stop};
use crate::observation::{self, Output};
use crate::platform::{Basic, Class};
use crate::program::{Arg, Handle};
use crate::rules;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Op {
    Predefined(Operation),
    User { function: Callback, commute: bool },
}

impl Op {
    pub fn name(self) -> &'static str {
        match self {
            Op::Predefined(operation) => Named::Op(operation).name(),
            Op::User { function, .. } => function.name(),
        }
    }
}

/// The table of section 6.9.2.
pub(crate) fn takes(operation: Operation, basic: Basic) -> bool {
    use Class::*;
    use Operation::*;
    match operation {
        Max | Min => matches!(basic.class(), Signed | Unsigned | MultiLanguage | Float),
        Sum | Prod => matches!(
            basic.class(),
            Signed | Unsigned | MultiLanguage | Float | Complex
        ),
        Land | Lor | Lxor => matches!(basic.class(), Signed | Unsigned | Logical),
        Band | Bor | Bxor => matches!(basic.class(), Signed | Unsigned | MultiLanguage | Byte),
        Maxloc | Minloc => false,
    }
}

impl Machine<'_> {
    pub fn op(&self, args: &Args) -> Result<Op> {
        match args.handle("op") {
            Handle::Named(Named::Op(operation)) => Ok(Op::Predefined(operation)),
            Handle::Slot(slot) => {
                if let Object::Op(op) = self.object(slot) {
                    Ok(*op)
                } else {
                    self.invalid("op")
                }
            }
            _ => self.invalid("op"),
        }
    }

    /// The call's operation, which has to go with the datatype.
    pub fn operation(&mut self, args: &Args, datatype: &Datatype) -> Result<Op> {
        let op = self.op(args)?;
        match op {
            Op::Predefined(operation) => {
                let located = matches!(operation, Operation::Maxloc | Operation::Minloc);
                let (fits, name) = match datatype.recipe {
                    Recipe::Basic(basic) => (takes(operation, basic), basic.name()),
                    Recipe::Pair(..) => (located, "a pair type"),
                    _ => (false, "a derived datatype"),
                };
                self.require(fits, rules::OP_DATATYPE, || {
                    format!("{} does not take {name}", op.name())
                })?;
                self.cited.insert(rules::OP_DATATYPE);
                self.cite(match operation {
                    Operation::Land | Operation::Lor | Operation::Lxor => rules::OP_LOGICAL,
                    _ if located => rules::OP_LOCATION,
                    _ => rules::OP_VALUE,
                });
            }
            Op::User { function, .. } => {
                self.cite(rules::OP_USER);
                let is_real = |(basic, _): &(Basic, u64)| {
                    matches!(basic.class(), Class::Float | Class::Complex)
                };
                if matches!(function, Callback::Digits | Callback::Compose)
                    && datatype.signature().iter().any(is_real)
                {
                    return Stop::input(format!(
                        "the operation `{}` takes integers only",
                        function.name()
                    ));
                }
                self.note_layout(datatype)?;
            }
        }
        Ok(op)
    }
}

pub(crate) fn op_create(m: &mut Machine, args: &Args) -> Result<Flow> {
    m.cite(rules::OP_USER);
    let &Arg::Callback(function) = args.get("user_fn") else {
        return m.invalid("user_fn");
    };
    let commute = args.flag("commute");
    m.require(
        !commute || function == Callback::Add,
        rules::OP_COMMUTE,
        || format!("`{}` is not commutative", function.name()),
    )?;
    m.put(args.slot("op"), Object::Op(Op::User { function, commute }));
    Ok(Flow::done())
}

pub(crate) fn op_free(m: &mut Machine, args: &Args) -> Result<Flow> {
    m.free(args, "op", Kind::Op).map(|()| Flow::done())
}

pub(crate) fn op_commutative(m: &mut Machine, args: &Args) -> Result<Flow> {
    m.cite(rules::OP_COMMUTE);
    Ok(Flow::values([Allowed::flag(!matches!(
        m.op(args)?,
        Op::User { commute: false, .. }
    ))]))
}

pub(crate) fn value_index(m: &mut Machine, args: &Args) -> Result<Flow> {
    m.cite(rules::OP_VALUE_INDEX);
    let recipes = (
        m.datatype(args, "value_type")?.recipe.clone(),
        m.datatype(args, "index_type")?.recipe.clone(),
    );
    let pair = match recipes {
        (Recipe::Basic(value), Recipe::Basic(index))
            if takes(Operation::Max, value) && index.is_integer() =>
        {
            Some((value, index))
        }
        _ => None,
    };
    let Some((value, index)) = pair else {
        m.put(args.slot("pair_type"), Object::Null);
        return Ok(Flow::done());
    };
    let named = index == Basic::Int && PAIRS.iter().any(|&(_, basic)| basic == value);
    let null = Output::Handle(observation::Object::Named(Named::Null(Kind::Datatype)));
    if !named && m.observed(m.here(), 0) == Some(&null) {
        return Err(Box::new(Stop::Unsupported(format!(
            "the library has no pair of {} and {}",
            value.name(),
            index.name()
        ))));
    }
    let datatype = Datatype::new(Recipe::Pair(value, index), m.platform())?;
    m.put(
        args.slot("pair_type"),
        Object::Datatype {
            datatype,
            committed: true,
        },
    );
    Ok(Flow::done())
}
