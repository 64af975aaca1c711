//! What both forms of reproducer have to know of the C binding, and of a whole program.

use crate::syntax::Expr;
use mpiref_spec_model::constants::{self, Kind};
use mpiref_spec_model::procedures::{Fact, Form, Lasting, Param, Procedure, Type};
use mpiref_spec_model::program::{Call, Program};

/// An integer of a program, which may be a named constant.
pub(crate) fn integer(value: i64) -> Expr {
    if constants::is_named(value) {
        constants::spell(value).into()
    } else {
        Expr::int(value)
    }
}

/// Whether C passes a pointer to a variable for it. A status goes that way even as an input.
pub(crate) fn is_by_reference(param: &Param) -> bool {
    param.is_recorded() || param.ty == Type::Handle(Kind::Status)
}

/// Whether a handle that a procedure puts out has to be freed by a call for that purpose.
pub(crate) fn needs_freeing(procedure: &Procedure, kind: Kind) -> bool {
    match kind {
        Kind::Status | Kind::Message => false,
        // A wait frees the request of a nonblocking call, and a generalized one.
        Kind::Request => procedure.form != Form::Nonblocking && !procedure.is(Fact::Generalized),
        _ => !procedure.is(Fact::Borrows),
    }
}

/// The procedure for that purpose.
pub(crate) fn freer(kind: Kind) -> String {
    match kind {
        Kind::Datatype => "MPI_Type_free".into(),
        Kind::File => "MPI_File_close".into(),
        kind => format!("{}_free", kind.c_type()),
    }
}

/// The head of the function of a user's operation.
pub(crate) fn user_function(name: &str, large: bool) -> Expr {
    let count = if large { "MPI_Count" } else { "int" };
    format!("static void {name}(void *in, void *inout, {count} *len, MPI_Datatype *type)").into()
}

pub(crate) fn calls(program: &Program) -> impl Iterator<Item = &Call> {
    program.ranks.iter().flat_map(|rank| &rank.calls)
}

pub(crate) fn has_call(program: &Program, fact: Fact) -> bool {
    calls(program).any(|call| call.procedure().is(fact))
}

/// Whether one process can run the program twice. A representation's name can be registered only
/// once (section 14.5.3), and what a round leaves on a predefined object would change the next.
pub(crate) fn can_repeat(program: &Program) -> bool {
    let lasting = [
        Fact::RegistersRepresentation,
        Fact::UsesHandler,
        Fact::Leaves(Lasting::Name),
        Fact::Leaves(Lasting::Attribute),
    ];
    !lasting.into_iter().any(|fact| has_call(program, fact))
}
