//! The Fortran function that makes one call of a procedure with the worker's words.
//!
//! The words are those of the C shim, with Fortran's handles, constants and statuses. In `mpi_f08`
//! more follow them: the width of an element if a buffer is a section, or else 0, and then the
//! length and the stride of each buffer.

use super::sections::WIDTHS;
use super::{is_kept, status_shape, type_name};
use crate::Binding;
use mpiref_spec_model::constants::{Kind, Prototype};
use mpiref_spec_model::procedures::{Direction, FortranType, Param, Procedure, Type};

/// The interface of a callback in `mpi_f08`.
fn interface(procedure: &Procedure, param: &Param) -> &'static str {
    match param.ty {
        Type::Function(prototype) => Prototype::c_name(prototype),
        _ if procedure.large => "MPI_User_function_c",
        _ => "MPI_User_function",
    }
}

#[derive(Default)]
struct Function {
    declarations: Vec<String>,
    statements: Vec<String>,
}

impl Function {
    /// A pointer to the memory whose address is a word.
    fn pointer(&mut self, ty: &str, name: &str, word: &str, shape: &[&str]) {
        let (attributes, shape) = match shape {
            [] => (String::new(), String::new()),
            _ => (
                format!(
                    ", contiguous, dimension({})",
                    vec![":"; shape.len()].join(", ")
                ),
                format!(", [{}]", shape.join(", ")),
            ),
        };
        (self.declarations).push(format!("{ty}, pointer{attributes} :: {name}"));
        (self.statements).push(format!("call c_f_pointer(at({word}), {name}{shape})"));
    }

    /// The actual argument for the parameter at a position.
    fn argument(&mut self, binding: Binding, procedure: &Procedure, position: usize) -> String {
        let param = &procedure.params[position];
        let ty = procedure.fortran_type(param);
        let (name, word) = (format!("p{}", position + 1), format!("a({})", position + 1));
        let is_value =
            param.direction == Direction::In && !param.array && !is_kept(procedure, param);
        let has_types = binding == Binding::MpiF08;
        match ty {
            FortranType::Subroutine => {
                let interface = if has_types {
                    interface(procedure, param)
                } else {
                    ""
                };
                (self.declarations).push(format!("procedure({interface}), pointer :: {name}"));
                let address = format!("transfer({word}, c_null_funptr)");
                (self.statements).push(format!("call c_f_procpointer({address}, {name})"));
                name
            }
            FortranType::Character if is_value => format!("text({word})"),
            FortranType::Logical if is_value => format!("{word} /= 0"),
            FortranType::Integer if is_value => format!("int({word})"),
            FortranType::Address if is_value => format!("int({word}, MPI_ADDRESS_KIND)"),
            FortranType::Count if is_value => format!("int({word}, MPI_COUNT_KIND)"),
            FortranType::Offset if is_value => format!("int({word}, MPI_OFFSET_KIND)"),
            FortranType::Handle(kind) if is_value && kind != Kind::Status => {
                (self.declarations).push(format!("{} :: {name}", type_name(binding, ty)));
                let value = super::handle_value(binding, &name);
                self.statements.push(format!("{value} = int({word})"));
                name
            }
            _ => {
                // An array goes by its first element, so its length does not matter here.
                let first =
                    status_shape(binding, ty).or((ty == FortranType::Ranges).then_some("3"));
                let shape: Vec<_> = first
                    .into_iter()
                    .chain(param.array.then_some("1"))
                    .collect();
                self.pointer(&type_name(binding, ty), &name, &word, &shape);
                name
            }
        }
    }

    /// The same arguments, with a section of elements of `width` bytes for each buffer.
    fn sections(&mut self, procedure: &Procedure, arguments: &[String], width: u64) -> Vec<String> {
        let mut arguments = arguments.to_vec();
        let mut next = arguments.len() + 2;
        for (position, param) in procedure.params.iter().enumerate() {
            if param.ty == Type::Buffer {
                let name = format!("p{}_{width}", position + 1);
                let (length, stride) = (format!("a({next})"), format!("a({})", next + 1));
                let ty = format!("integer(c_int{}_t)", 8 * width);
                let word = format!("a({})", position + 1);
                self.pointer(&ty, &name, &word, &[&format!("{length} * {stride}")]);
                arguments[position] = format!("{name}(::{stride})");
                next += 2;
            }
        }
        arguments
    }

    fn call(&mut self, procedure: &Procedure, arguments: &[String]) {
        (self.statements).push(format!("call {}( &", procedure.fortran_name()));
        let lines = arguments.iter().map(|argument| format!("  {argument}, &"));
        self.statements.extend(lines);
        self.statements.push("  code)".into());
    }
}

/// The lines of the function `call_ID`.
pub(super) fn function(binding: Binding, procedure: &Procedure) -> Vec<String> {
    let mut function = Function::default();
    let count = procedure.params.len();
    let arguments: Vec<_> = (0..count)
        .map(|position| function.argument(binding, procedure, position))
        .collect();
    if binding == Binding::MpiF08 && procedure.params.iter().any(|it| it.ty == Type::Buffer) {
        (function.statements).push(format!("select case (a({}))", count + 1));
        for width in WIDTHS {
            function.statements.push(format!("case ({width})"));
            let arguments = function.sections(procedure, &arguments, width);
            function.call(procedure, &arguments);
        }
        function.statements.push("case default".into());
        function.call(procedure, &arguments);
        function.statements.push("end select".into());
    } else {
        function.call(procedure, &arguments);
    }
    let mut lines = vec![
        format!(
            "integer(c_int) function call_{}(a) bind(C, name='')",
            procedure.id.0
        ),
        "integer(c_int64_t), intent(in) :: a(*)".into(),
        "integer :: code".into(),
    ];
    lines.extend(function.declarations);
    // A binding that does not set its last argument must not pass for one that succeeds.
    lines.push("code = MPI_ERR_UNKNOWN".into());
    lines.extend(function.statements);
    lines.extend([
        format!("call_{} = code", procedure.id.0),
        "end function".into(),
    ]);
    lines
}
