//! One C statement for the calls of a step.

use super::Printer;
use super::text::{Part, choice, formulas, grouped, string};
use super::variables::integer;
use mpiref_shim::c;
use mpiref_spec_model::constants::{Kind, Named};
use mpiref_spec_model::observation::UNTOUCHED;
use mpiref_spec_model::procedures::{Direction, Form, Param, Type};
use mpiref_spec_model::program::{Arg, CallRef, Displacement, FILLER, Handle};

/// The C names of what a step's call puts out.
#[derive(Default)]
pub(super) struct Made {
    /// For each parameter, its variable if it has one of its own.
    pub variables: Vec<Option<String>>,
    /// The variable with the return code, if the call may fail.
    pub code: Option<String>,
}

impl Printer<'_> {
    /// `guarded` says that the call is suspected of writing to arrays that it must not.
    pub(super) fn call(&mut self, step: &[CallRef], guarded: bool) -> Made {
        let program = self.program;
        let call = program.call(step[0]);
        let procedure = call.procedure();
        let (mut made, mut args, mut after) = (Made::default(), Vec::new(), String::new());
        for (position, param) in procedure.params.iter().enumerate() {
            let given: Vec<_> = step
                .iter()
                .map(|at| (at.rank, &program.call(*at).args[position]))
                .collect();
            let (text, variable) = if param.is_recorded() || param.ty == Type::Handle(Kind::Status)
            {
                self.output(param, &given, &mut after)
            } else {
                // What a nonblocking call is given has to outlive the statement.
                self.input(
                    param,
                    &given,
                    procedure.large,
                    guarded || procedure.form != Form::Blocking,
                )
            };
            args.push(text);
            made.variables.push(variable);
        }
        let datatype = procedure
            .position("datatype")
            .map(|position| &*args[position]);
        self.note_layouts(step, datatype);

        let text = format!("{}({})", procedure.name, args.join(", "));
        let mut statement = format!("CHECK({text});");
        if call.may_fail {
            let code = self.variables.fresh("code");
            self.body.line(&format!("int {code} = MPI_SUCCESS;"));
            statement = format!("line = __LINE__, {code} = {text};\n(void){code};");
            made.code = Some(code);
        }
        if let Some(flag) = procedure
            .polled()
            .and_then(|position| made.variables[position].as_ref())
        {
            statement = format!("do\n    CHECK({text});\nwhile (!{flag});");
        }
        let ranks: Vec<_> = step.iter().map(|at| at.rank).collect();
        self.body.on(&ranks, &format!("{statement}\n{after}"));
        made
    }

    fn input(
        &mut self,
        param: &Param,
        given: &[(u32, &Arg)],
        large: bool,
        named: bool,
    ) -> (String, Option<String>) {
        let rows: Vec<_> = given
            .iter()
            .filter_map(|&(rank, arg)| Some((rank, self.entries(rank, arg)?)))
            .collect();
        let (array, variable) = if rows.is_empty() {
            Default::default()
        } else {
            self.array(param, &rows, named)
        };
        let mut values: Vec<(u32, Part)> = Vec::new();
        for &(rank, arg) in given {
            let text = match arg {
                Arg::Int(value) => {
                    values.push((rank, integer(*value)));
                    continue;
                }
                Arg::Address(address) if param.ty == Type::Buffer => {
                    self.variables.pointer(rank, *address)
                }
                Arg::Address(address) => self
                    .variables
                    .displacement(rank, Displacement::Absolute(*address))
                    .to_string(),
                Arg::Ints(_) | Arg::Displacements(_) | Arg::Handles(_) => array.clone(),
                Arg::Handle(handle) => self.variables.handle(rank, *handle),
                Arg::Info(None) => "MPI_INFO_NULL".into(),
                Arg::Info(Some(hints)) => {
                    let words: Vec<_> = hints
                        .iter()
                        .flat_map(|(key, value)| [string(key), string(value)])
                        .collect();
                    format!(
                        "hints({})",
                        if words.is_empty() {
                            "NULL".into()
                        } else {
                            words.join(", ")
                        }
                    )
                }
                Arg::Text(text) => string(text),
                Arg::Callback(callback) => self.callback(*callback, large),
                other => special(other).into(),
            };
            values.push((rank, text.into()));
        }
        let addresses = values
            .iter()
            .zip(given)
            .filter(|(_, (_, arg))| matches!(arg, Arg::Address(_)));
        let kinds = grouped(addresses.map(|((rank, value), _)| {
            (
                *rank,
                value
                    .to_string()
                    .split(['[', '+', '-'])
                    .next()
                    .map(String::from),
            )
        }));
        if param.ty == Type::Buffer && kinds.len() > 1 {
            // The arms of a conditional need one type.
            let cast = |(_, value): &mut (u32, Part)| *value = format!("(void *)({value})").into();
            values.iter_mut().for_each(cast);
        }
        (choice(&values, self.body.size), variable)
    }

    pub(super) fn entries(&self, rank: u32, arg: &Arg) -> Option<Vec<Part>> {
        match arg {
            Arg::Ints(values) => Some(values.iter().map(|value| integer(*value)).collect()),
            Arg::Displacements(all) => Some(
                all.iter()
                    .map(|entry| self.variables.displacement(rank, entry))
                    .collect(),
            ),
            Arg::Handles(handles) => Some(
                handles
                    .iter()
                    .map(|handle| self.variables.handle(rank, *handle).into())
                    .collect(),
            ),
            _ => None,
        }
    }

    /// An input array, and its name if it got one.
    fn array(
        &mut self,
        param: &Param,
        rows: &[(u32, Vec<Part>)],
        named: bool,
    ) -> (String, Option<String>) {
        let ty = c::type_name(param.ty);
        let cast = if param.ty == Type::Ranges {
            "(int (*)[3])"
        } else {
            ""
        };
        // C has no empty arrays, and compilers want room for one entry of the parameter's type.
        let least = if param.ty == Type::Ranges { 3 } else { 1 };
        let list = |entries: &[String]| {
            if entries.is_empty() {
                vec!["0"; least].join(", ")
            } else {
                entries.join(", ")
            }
        };
        let common = formulas(rows).map(|entries| list(&entries));
        if let Some(entries) = common
            .as_ref()
            .filter(|entries| !named && entries.len() < 40)
        {
            return (format!("{cast}({ty}[]){{{entries}}}"), None);
        }
        let mut name = self.variables.fresh(param.name);
        if let Some(entries) = common {
            self.body.line(&format!("{ty} {name}[] = {{{entries}}};"));
        } else {
            let longest = rows
                .iter()
                .map(|(_, row)| row.len())
                .max()
                .unwrap_or(0)
                .max(least);
            let row = |(rank, row): &(u32, Vec<Part>)| {
                let place = if rows.len() as u32 == self.body.size {
                    String::new()
                } else {
                    format!("[{rank}] = ")
                };
                format!(
                    "{place}{{{}}}",
                    list(&row.iter().map(Part::to_string).collect::<Vec<_>>())
                )
            };
            let rows = rows.iter().map(row).collect::<Vec<_>>().join(", ");
            self.body
                .line(&format!("{ty} {name}[RANKS][{longest}] = {{{rows}}};"));
            name += "[rank]";
        }
        (format!("{cast}{name}"), Some(name))
    }

    /// All ranks of a step agree in these, but for the length of an array of integers.
    fn output(
        &mut self,
        param: &Param,
        given: &[(u32, &Arg)],
        after: &mut String,
    ) -> (String, Option<String>) {
        let ((rank, arg), ty) = (given[0], c::type_name(param.ty));
        if let Arg::Handle(slot @ Handle::Slot(_)) = arg {
            return (format!("&{}", self.variables.handle(rank, *slot)), None);
        }
        if let Some(first) = self.adjacent(rank, arg) {
            return (
                first
                    .strip_suffix("[0]")
                    .map_or_else(|| format!("&{first}"), String::from),
                None,
            );
        }
        if matches!(arg, Arg::Null | Arg::Unweighted | Arg::WeightsEmpty) {
            return (special(arg).into(), None);
        }
        let name = self.variables.fresh(param.name);
        let declaration = match arg {
            Arg::Out if param.ty == Type::Text => "[MPI_MAX_DATAREP_STRING + 1] = \"\"".into(),
            Arg::Out if param.ty == Type::Info => " = MPI_INFO_NULL".into(),
            Arg::Out => format!(" = {UNTOUCHED}"),
            Arg::OutInts(_) => {
                let room = |(_, arg): &(u32, &Arg)| {
                    if let Arg::OutInts(count) = arg {
                        *count
                    } else {
                        0
                    }
                };
                let room = given.iter().map(room).max().unwrap_or(0) + 8;
                format!("[{room}];\nSET_EACH({name}, {room}, unset)")
            }
            Arg::Handle(handle) => format!(" = {}", self.variables.handle(rank, *handle)),
            _ => {
                let entries = self.entries(rank, arg).unwrap_or_default();
                for (i, (entry, handle)) in entries.iter().zip(c::handles_of(arg)).enumerate() {
                    if matches!(handle, Handle::Slot(_)) {
                        *after += &format!("{entry} = {name}[{i}];\n");
                    }
                }
                let entries: Vec<_> = entries.iter().map(Part::to_string).collect();
                match entries.is_empty() || param.direction == Direction::Out {
                    true => format!("[{}] = {{0}}", entries.len().max(1)),
                    false => format!("[] = {{{}}}", entries.join(", ")),
                }
            }
        };
        self.body.line(&format!("{ty} {name}{declaration};"));
        let reference = if declaration.starts_with('[') {
            ""
        } else {
            "&"
        };
        (format!("{reference}{name}"), Some(name))
    }

    /// The first of some slots, if they lie side by side in one variable.
    fn adjacent(&self, rank: u32, arg: &Arg) -> Option<String> {
        let Arg::Handles(handles) = arg else {
            return None;
        };
        let place = |handle: &Handle| match handle {
            Handle::Slot(slot) => Some(self.variables.slot_of[rank as usize][*slot as usize]),
            Handle::Named(_) => None,
        };
        let (variable, first) = place(handles.first()?)?;
        let in_line = handles
            .iter()
            .zip(first..)
            .all(|(handle, i)| place(handle) == Some((variable, i)));
        in_line.then(|| self.variables.place((variable, first)))
    }

    /// Declares every handle as null, which is how a slot starts out. A status holds the filler,
    /// so that one which the library leaves unset does not look empty.
    pub(super) fn declare_handles(&mut self) {
        for variable in &self.variables.handles {
            let (ty, name) = (variable.kind.c_type(), &variable.name);
            let size = match variable.len {
                1 => String::new(),
                len => format!("[{len}]"),
            };
            if variable.kind == Kind::Status {
                self.body.line(&format!("{ty} {name}{size};"));
                self.body
                    .line(&format!("memset(&{name}, {FILLER:#X}, sizeof {name});"));
                continue;
            }
            let null = Named::Null(variable.kind).name();
            self.body.line(&match variable.len {
                1 => format!("{ty} {name} = {null};"),
                len => format!("{ty} {name}{size} = {{{}}};", vec![null; len].join(", ")),
            });
        }
    }
}

fn special(arg: &Arg) -> &'static str {
    match arg {
        Arg::InPlace => "MPI_IN_PLACE",
        Arg::Bottom => "MPI_BOTTOM",
        Arg::Unweighted => "unweighted",
        Arg::WeightsEmpty => "no_weights",
        _ => "NULL",
    }
}
