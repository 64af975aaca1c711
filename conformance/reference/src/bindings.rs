//! The C declaration of every procedure of the standard.

use mpiref_spec_model::constants::Kind;
use mpiref_spec_model::procedures::{Direction, Fact, Param, Procedure, ProcedureId, Type};
use std::sync::LazyLock;

pub(crate) struct Binding {
    pub name: &'static str,
    pub result: &'static str,
    /// Each with `{}` for its name.
    pub params: Vec<String>,
    pub is_variadic: bool,
    pub answer: Answer,
    /// After it, a handle may stand for nothing, or for another object.
    pub ends_objects: bool,
    /// Its answer stays the same until then.
    pub is_unchanging: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Answer {
    Model(ProcedureId),
    /// It is in `local.c`.
    Local,
    Nobody,
}

/// A rank names a procedure by its place here.
pub(crate) static BINDINGS: LazyLock<Vec<Binding>> = LazyLock::new(|| {
    let modelled = Procedure::all().iter().filter(|it| !it.is_proposal());
    let others = listed(include_str!("local.txt"), Answer::Local)
        .chain(listed(include_str!("unmodelled.txt"), Answer::Nobody));
    modelled.map(of_row).chain(others).collect()
});

/// A line has the name, the result and the parameters' types, with `|` between them.
fn listed(text: &'static str, answer: Answer) -> impl Iterator<Item = Binding> {
    text.lines().map(move |line| {
        let mut fields = line.split('|');
        let name = fields.next().expect("a line has a name");
        let result = fields.next().expect("a line has a result");
        let declare = |c_type: &str| match c_type.split_once('[') {
            Some((entry, rest)) => format!("{entry} {{}}[{rest}"),
            None => format!("{c_type} {{}}"),
        };
        Binding {
            name,
            result,
            params: fields.map(declare).collect(),
            is_variadic: false,
            answer,
            ends_objects: false,
            is_unchanging: false,
        }
    })
}

fn of_row(procedure: &'static Procedure) -> Binding {
    let declare = |param| declaration(param, procedure.large);
    Binding {
        name: &procedure.name,
        result: "int",
        params: procedure.params.iter().map(declare).collect(),
        is_variadic: procedure.is(Fact::Variadic),
        answer: Answer::Model(procedure.id),
        ends_objects: procedure.is(Fact::Frees) || procedure.name == "MPI_Finalize",
        is_unchanging: is_unchanging(procedure),
    }
}

/// Whether it is a local query for numbers that describe datatypes, groups or communicators. Of
/// those objects only names, attributes, hints and error handlers can change.
fn is_unchanging(procedure: &Procedure) -> bool {
    let is_object = |param: &Param| {
        let kinds = [Kind::Datatype, Kind::Group, Kind::Comm];
        param.direction == Direction::In && kinds.map(Type::Handle).contains(&param.ty)
    };
    let is_number = |param: &Param| {
        param.direction == Direction::Out
            && matches!(param.ty, Type::Int | Type::Aint | Type::Count)
    };
    let params = || procedure.params.iter();
    procedure.is(Fact::Incidental)
        && params().any(is_object)
        && params().any(is_number)
        && params().all(|param| !param.array && (is_object(param) || is_number(param)))
}

fn declaration(param: &Param, large: bool) -> String {
    let is_input = param.direction == Direction::In;
    let constant = if is_input { "const " } else { "" };
    let suffix = if large { "_c" } else { "" };
    let scalar = match param.ty {
        Type::Buffer => return format!("{constant}void *{{}}"),
        Type::Pointer => return "void *{}".into(),
        Type::Text => return format!("{constant}char *{{}}"),
        Type::Ranges => return "int {}[][3]".into(),
        Type::Unread(c_type) => return format!("{c_type} {{}}"),
        Type::UserFunction => return format!("MPI_User_function{suffix} *{{}}"),
        Type::ConversionFunction => {
            return format!("MPI_Datarep_conversion_function{suffix} *{{}}");
        }
        Type::ExtentFunction => return "MPI_Datarep_extent_function *{}".into(),
        Type::Function(prototype) => return format!("{} *{{}}", prototype.c_name()),
        Type::Int => "int",
        Type::Aint => "MPI_Aint",
        Type::Count => "MPI_Count",
        Type::Offset => "MPI_Offset",
        Type::Handle(kind) => kind.c_type(),
    };
    if param.array || !is_input || param.ty == Type::Handle(Kind::Status) {
        format!("{constant}{scalar} *{{}}")
    } else {
        format!("{scalar} {{}}")
    }
}

impl Binding {
    /// Its head, with `prefix` before its name, and with parameters that are `named` or not.
    pub fn head(&self, prefix: &str, named: bool) -> String {
        let name = |index: usize| {
            if named {
                format!("a{index}")
            } else {
                String::new()
            }
        };
        let params = self.params.iter().enumerate();
        let mut params: Vec<_> = params
            .map(|(index, param)| param.replace("{}", &name(index)).trim_end().to_owned())
            .collect();
        params.extend(self.is_variadic.then(|| "...".into()));
        params.extend(params.is_empty().then(|| "void".into()));
        format!(
            "{} {prefix}{}({})",
            self.result,
            self.name,
            params.join(", ")
        )
    }
}

#[cfg(test)]
mod tests {
    use super::BINDINGS;

    #[test]
    fn only_what_cannot_change_is_remembered() {
        let is_unchanging = |name| {
            BINDINGS
                .iter()
                .any(|it| it.name == name && it.is_unchanging)
        };
        for name in ["MPI_Type_size_c", "MPI_Comm_rank", "MPI_Group_size"] {
            assert!(is_unchanging(name), "{name}");
        }
        for name in [
            "MPI_Comm_get_name",
            "MPI_Comm_get_attr",
            "MPI_Get_count",
            "MPI_File_get_position",
            "MPI_Finalized",
            "MPI_Iprobe",
        ] {
            assert!(!is_unchanging(name), "{name}");
        }
    }
}
