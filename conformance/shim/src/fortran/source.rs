//! Writes the Fortran half of a shim.
//!
//! No header tells what a Fortran binding has. So the source starts with all that the library has in
//! C, and each line belongs to a name. The names that the compiler or the linker refuses are left
//! out of the next attempt.

use super::{callbacks, calls, handle_value, preamble, unbound};
use crate::source::{self, IS_FORTRAN, STATUS_OFFSETS, SUBARRAYS, TRUE};
use crate::{Binding, c};
use mpiref_spec_model::constants::{self, Kind, Named};
use mpiref_spec_model::procedures::Procedure;
use std::collections::{HashMap, HashSet};

const HELPERS: &str = include_str!("../../fortran/helpers.f90");
const INTERFACES: &str = include_str!("../../fortran/interfaces.f90");

#[derive(Default)]
pub struct Source {
    pub text: String,
    /// For each line, the name of MPI's without which it would not be there.
    owners: Vec<Option<String>>,
}

/// By the C expression, what stands for it in Fortran.
fn values(binding: Binding) -> HashMap<String, String> {
    let mut all = HashMap::new();
    let integers = constants::INTEGERS.iter().chain(constants::MODES);
    all.extend(integers.map(|(name, _)| (name.to_string(), name.to_string())));
    all.extend(Named::all().map(|(name, _)| (name.into(), handle_value(binding, name))));
    for name in source::ADDRESSES.iter().chain(&["MPI_BUFFER_AUTOMATIC"]) {
        all.insert(name.to_string(), format!("loc({name})"));
    }
    for kind in source::KINDS {
        let size = match (kind, binding) {
            (Kind::Status, Binding::MpiF08) => "storage_size(status) / 8",
            (Kind::Status, _) => "MPI_STATUS_SIZE * storage_size(0) / 8",
            _ => "storage_size(0) / 8",
        };
        all.insert(format!("sizeof({})", kind.c_type()), size.into());
    }
    for (expression, field) in STATUS_OFFSETS.into_iter().zip(["MPI_SOURCE", "MPI_TAG"]) {
        let field = super::status_field(binding, "status", field);
        all.insert(expression.into(), format!("loc({field}) - loc(status)"));
    }
    for (_, callback) in constants::CALLBACKS
        .iter()
        .filter(|it| callbacks::exists(it.1))
    {
        for large in [false, binding == Binding::MpiF08] {
            let (name, _) = c::callback(*callback, large);
            all.insert(name.clone(), format!("transfer(c_funloc({name}), out(1))"));
        }
    }
    all.insert(IS_FORTRAN.into(), "1".into());
    all.insert(TRUE.into(), "transfer(.true., 0)".into());
    all.insert(
        SUBARRAYS.into(),
        "merge(1, 0, MPI_SUBARRAYS_SUPPORTED)".into(),
    );
    all
}

impl Source {
    /// `declared` holds every identifier of the library's C header, and `refused` the names that
    /// its Fortran has turned out not to have.
    pub fn new(binding: Binding, declared: &HashSet<&str>, refused: &HashSet<String>) -> Source {
        let has = |name: &str| declared.contains(name) && !refused.contains(name);
        let is_bound = |it: &&Procedure| has(&it.name) && unbound(binding, it).is_none();
        let procedures: Vec<_> = Procedure::all().iter().filter(is_bound).collect();
        let mut source = Source::default();
        source.add(
            None,
            ["module mpiref_shim", "use, intrinsic :: iso_c_binding"],
        );
        source.add(None, preamble(binding));
        source.add(None, ["private"]);
        source.add(None, INTERFACES.lines());
        source.add(None, ["contains"]);
        source.add(None, HELPERS.lines());
        source.add_callbacks(binding);
        source.add_values(binding, has);
        for procedure in &procedures {
            source.add(Some(&procedure.name), calls::function(binding, procedure));
        }
        source.add(
            None,
            [
                "type(c_funptr) function mpiref_procedure(id) bind(C)",
                "integer(c_int), value :: id",
                "mpiref_procedure = c_null_funptr",
            ],
        );
        for procedure in procedures {
            let id = procedure.id.0;
            let line = format!("if (id == {id}) mpiref_procedure = c_funloc(call_{id})");
            source.add(Some(&procedure.name), [line]);
        }
        source.add(None, ["end function", "end module"]);
        source
    }

    /// The name that a line, counted from 1, is there for.
    pub fn owner(&self, line: usize) -> Option<&str> {
        self.owners.get(line.checked_sub(1)?)?.as_deref()
    }

    fn add(&mut self, owner: Option<&str>, lines: impl IntoIterator<Item = impl AsRef<str>>) {
        for line in lines {
            self.text += line.as_ref();
            self.text.push('\n');
            self.owners.push(owner.map(String::from));
        }
    }

    fn add_callbacks(&mut self, binding: Binding) {
        let operations = constants::CALLBACKS.iter().map(|it| it.1);
        // They come in the order of `enum operation`.
        for (number, operation) in operations
            .filter(|it| callbacks::is_operation(*it))
            .enumerate()
        {
            for large in [false, true] {
                let (name, _) = c::callback(operation, large);
                let (head, [input, output]) = callbacks::user_function(binding, &name, large);
                let datatype = handle_value(binding, "datatype");
                self.add(None, head);
                self.add(
                    None,
                    [
                        &format!("call mpiref_reduce({number}, {input}, {output}, &"),
                        &format!("  int(len, c_int64_t), int({datatype}, c_int64_t))"),
                        "end subroutine",
                    ],
                );
            }
        }
        for (_, callback) in constants::CALLBACKS {
            let lines = callbacks::callback(binding, *callback).map(|it| it.1);
            self.add(None, lines.unwrap_or_default());
        }
    }

    fn add_values(&mut self, binding: Binding, has: impl Fn(&str) -> bool) {
        let status = match binding {
            Binding::MpiF08 => "type(MPI_Status) :: status",
            _ => "integer :: status(MPI_STATUS_SIZE)",
        };
        let head = "subroutine mpiref_fortran_values(out) bind(C)";
        self.add(None, [head, "integer(c_int64_t) :: out(*)", status]);
        let values = values(binding);
        for (expression, index) in source::expressions().iter().zip(1..) {
            let Some(value) = values.get(expression) else {
                continue;
            };
            match expression.starts_with("MPI_").then_some(&**expression) {
                Some(name) if !has(name) => {
                    self.add(None, [format!("out({index}) = ibset(0_c_int64_t, 63)")]);
                }
                owner => self.add(owner, [format!("out({index}) = {value}")]),
            }
        }
        self.add(None, ["end subroutine"]);
    }
}
