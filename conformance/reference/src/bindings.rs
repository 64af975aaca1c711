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
    }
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
