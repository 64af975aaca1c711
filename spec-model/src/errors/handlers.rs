//! Sections 9.3, 9.5.2 and 14.7: error handlers. All of these calls are local.

use crate::machine::args::*;
use crate::machine::{
    Flow, Handler, Machine, Object, OwnHandler, Passed, Raised, Result, Stop, Upcall,
};
use crate::program::Handle;
use crate::standard::constants::{Callback, Kind, Named};
use crate::standard::{readings, rules};
use std::cell::Cell;
use std::rc::Rc;

/// A handler that can be attached to objects of this kind.
pub(crate) fn handler(m: &Machine, arg: ErrhandlerArg, kind: Kind) -> Result<Handler> {
    match (m.identity(arg), m.object_of(arg)) {
        (Handle::Named(Named::Null(_)), _) => m.invalid(arg.name),
        (Handle::Named(named), _) => Ok(Handler::Predefined(named)),
        (_, Some(Object::Handler(own, _))) if own.kind == kind => Ok(Handler::Own(own.clone())),
        (_, Some(Object::Handler(own, _))) => m.refuse(
            rules::HANDLER,
            format!("{} was created for an {}", arg.name, own.kind.c_type()),
        ),
        _ => m.invalid(arg.name),
    }
}

/// A file, or `MPI_FILE_NULL`, which has the default handler of files.
fn file(m: &mut Machine, arg: FileArg) -> Result<Handle> {
    m.cite(rules::HANDLER_FILE);
    const NULL: Handle = Handle::Named(Named::Null(Kind::File));
    match m.object_of(arg) {
        Some(Object::File(_)) => Ok(arg.handle),
        None => Ok(NULL),
        // Closing a file has made a scenario's variable null.
        Some(Object::Null) if !m.is_live() => Ok(NULL),
        Some(_) => m.invalid(arg.name),
    }
}

fn create(m: &mut Machine, kind: Kind, function: Callback, new: New) -> Result<Flow> {
    m.cite(rules::HANDLER);
    let own = OwnHandler {
        kind,
        function,
        home: Cell::new(new.slot()),
    };
    m.put(new, Object::Handler(Rc::new(own), 1));
    Ok(Flow::done())
}

/// 9.3.1: a handler for communicators that runs a function of the program.
pub(crate) fn comm_create_errhandler(
    m: &mut Machine,
    a: MPI_Comm_create_errhandler,
) -> Result<Flow> {
    create(m, Kind::Comm, a.comm_errhandler_fn, a.errhandler)
}

/// 9.3.3: the same for files.
pub(crate) fn file_create_errhandler(
    m: &mut Machine,
    a: MPI_File_create_errhandler,
) -> Result<Flow> {
    create(m, Kind::File, a.file_errhandler_fn, a.errhandler)
}

fn set(m: &mut Machine, kind: Kind, object: Handle, arg: ErrhandlerArg) -> Result<Flow> {
    m.cite(rules::HANDLER);
    let handler = handler(m, arg, kind)?;
    m.process().handlers.set(object, handler);
    Ok(Flow::done())
}

/// 9.3.1: attaches a handler, at this process only.
pub(crate) fn comm_set_errhandler(m: &mut Machine, a: MPI_Comm_set_errhandler) -> Result<Flow> {
    m.comm(a.comm)?;
    set(m, Kind::Comm, a.comm.handle, a.errhandler)
}

/// 9.3.3: the same for a file. On `MPI_FILE_NULL` it sets the default (14.7).
pub(crate) fn file_set_errhandler(m: &mut Machine, a: MPI_File_set_errhandler) -> Result<Flow> {
    let file = file(m, a.file)?;
    set(m, Kind::File, file, a.errhandler)
}

/// One more handle to a handler of the program's. C programs compare those, so in a live run it
/// is the one that they have, as long as they have any.
fn another_handle(m: &mut Machine, own: Rc<OwnHandler>, new: New) -> Object {
    let home = own.home.get();
    match m.object(home) {
        Object::Handler(there, handles) if Rc::ptr_eq(there, &own) => {
            if !m.is_live() {
                return Object::Handler(own, 1);
            }
            m.set(home, Object::Handler(own, handles + 1));
            Object::Same(Handle::Slot(home))
        }
        _ => {
            own.home.set(new.slot());
            Object::Handler(own, 1)
        }
    }
}

fn get(m: &mut Machine, object: Handle, new: New) -> Result<Flow> {
    m.cite(rules::HANDLER);
    let handler = match m.process().handlers.of(object) {
        Handler::Predefined(named) => Object::Same(Handle::Named(named)),
        Handler::Own(own) => another_handle(m, own, new),
    };
    m.put(new, handler);
    Ok(Flow::done())
}

/// 9.3.1: a handle to the attached handler, which the program frees.
pub(crate) fn comm_get_errhandler(m: &mut Machine, a: MPI_Comm_get_errhandler) -> Result<Flow> {
    m.cite(rules::HANDLER_INHERITED);
    m.comm(a.comm)?;
    let comm = a.comm.handle;
    if m.process().handlers.is_advised(comm) && m.reads_as(readings::HANDLER_OF_DUPLICATES) {
        let inherited = m.process().handlers.of(comm);
        let handler =
            [inherited, Handler::Predefined(Named::ErrorsAreFatal)][m.chooser.choose(2)].clone();
        m.process().handlers.set(comm, handler);
    }
    get(m, comm, a.errhandler)
}

/// 9.3.3: the same for a file. On `MPI_FILE_NULL` it gives the default (14.7).
pub(crate) fn file_get_errhandler(m: &mut Machine, a: MPI_File_get_errhandler) -> Result<Flow> {
    let file = file(m, a.file)?;
    get(m, file, a.errhandler)
}

/// 9.3.5: nulls the handle. The objects that have the handler keep it.
pub(crate) fn errhandler_free(m: &mut Machine, a: MPI_Errhandler_free) -> Result<Flow> {
    match (a.errhandler.handle, m.object_of(a.errhandler)) {
        (Handle::Slot(slot), Some(Object::Handler(own, handles @ 2..))) => {
            m.set(slot, Object::Handler(own.clone(), handles - 1));
        }
        // A live program gets these very constants from `MPI_Comm_get_errhandler`.
        (Handle::Named(Named::ErrorsAreFatal | Named::ErrorsAbort | Named::ErrorsReturn), _)
            if m.is_live() => {}
        _ => m.free(a.errhandler)?,
    }
    Ok(Flow::done())
}

/// Runs a handler on an error code.
pub(crate) fn raise(m: &mut Machine, raised: &Raised, code: i64) -> Result<()> {
    match &raised.handler {
        Handler::Predefined(Named::ErrorsReturn) => {}
        Handler::Predefined(_) if m.is_live() => return Err(Box::new(Stop::Aborted(code))),
        Handler::Predefined(fatal) => {
            return Stop::input(format!(
                "{} ends the program, and a scenario has to run to its end",
                fatal.name()
            ));
        }
        Handler::Own(own) => match own.function {
            Callback::Foreign(function) => {
                let args = vec![
                    Passed::HandleAt(raised.kind, raised.object),
                    Passed::IntAt(code),
                ];
                m.call_back(Upcall { function, args })?;
            }
            _ => m.mark(raised),
        },
    }
    Ok(())
}

fn call(m: &mut Machine, kind: Kind, object: Handle, code: Int) -> Result<Flow> {
    m.cite(rules::HANDLER_RAISED);
    let handler = m.process().handlers.of(object);
    raise(
        m,
        &Raised {
            handler,
            kind,
            object,
        },
        code.value,
    )?;
    Ok(Flow::done())
}

/// 9.5.2: runs the attached handler, and succeeds if that returns.
pub(crate) fn comm_call_errhandler(m: &mut Machine, a: MPI_Comm_call_errhandler) -> Result<Flow> {
    m.comm(a.comm)?;
    call(m, Kind::Comm, a.comm.handle, a.errorcode)
}

/// 9.5.2: the same for a file.
pub(crate) fn file_call_errhandler(m: &mut Machine, a: MPI_File_call_errhandler) -> Result<Flow> {
    let file = file(m, a.fh)?;
    call(m, Kind::File, file, a.errorcode)
}
