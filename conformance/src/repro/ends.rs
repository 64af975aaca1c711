//! What a reproducer does before its first call and after its last.

use super::Printer;
use super::checks::one_of;
use super::text::{Code, Part, choice, grouped, invoke, string};
use super::values::{Field, Verb, View, cell};
use crate::target::Case;
use mpiref_shim::c;
use mpiref_spec_model::Contents;
use mpiref_spec_model::constants::{Kind, Named};
use mpiref_spec_model::platform::Basic;
use mpiref_spec_model::procedures::{Direction, Form, Type};
use mpiref_spec_model::program::{Arg, CallRef, FILLER, Handle};

fn indented(code: Code) -> String {
    let text: String = code.iter().map(Part::to_string).collect();
    text.lines().map(|line| format!("    {line}\n")).collect()
}

impl Printer<'_> {
    /// Each rank's size of a buffer variable, in bytes.
    fn lengths(&self, variable: usize) -> Vec<(u32, u64)> {
        let owners = self.variables.buffers[variable].owners.iter();
        owners
            .map(|&(rank, index)| {
                (
                    rank,
                    self.program.ranks[rank as usize].buffers[index as usize]
                        .initial
                        .len(),
                )
            })
            .collect()
    }

    pub(super) fn declare_buffers(&mut self) {
        for (i, variable) in self.variables.buffers.iter().enumerate() {
            let (ty, name, size) = (
                variable.basic.c_type(),
                &variable.name,
                self.platform.size(variable.basic),
            );
            let count = self
                .lengths(i)
                .iter()
                .map(|(_, len)| len / size)
                .max()
                .unwrap_or(0);
            let bytes = if size == 1 {
                count.to_string()
            } else {
                format!("{count} * sizeof({ty})")
            };
            self.body.line(&match variable.shift {
                0 => format!("{ty} *{name} = filled({bytes});"),
                shift => {
                    format!("{ty} *{name} = ({ty} *)((char *)filled({bytes} + {shift}) + {shift});")
                }
            });
            let fill = |&(rank, index): &(u32, u32)| {
                let initial = &self.program.ranks[rank as usize].buffers[index as usize].initial;
                (
                    rank,
                    self.variables
                        .view(rank, index)
                        .store(Verb::Fill(FILLER), 0, initial),
                )
            };
            self.body.each(variable.owners.iter().map(fill).collect());
        }
    }

    pub(super) fn store_before(&mut self, step: &[CallRef]) {
        let mut codes = Vec::new();
        for at in step {
            let mut code = Code::new();
            for store in &self.program.call(*at).stores {
                code.extend(self.variables.view(at.rank, store.buffer).store(
                    Verb::Store,
                    store.at,
                    &store.bytes,
                ));
                if let Some(known) = &mut self.known[at.rank as usize][store.buffer as usize] {
                    known
                        .bytes
                        .write(store.at, &store.bytes, 0..store.bytes.len());
                }
            }
            codes.push((at.rank, code));
        }
        self.body.each(codes);
    }

    pub(super) fn check_margins(&mut self) {
        for (i, variable) in self.variables.buffers.iter().enumerate() {
            let lengths = self.lengths(i);
            let ranks: Vec<_> = lengths.iter().map(|(rank, _)| *rank).collect();
            let lengths: Vec<_> = lengths
                .into_iter()
                .map(|(rank, len)| (rank, Part::int(len.into())))
                .collect();
            let bytes = choice(&lengths, self.body.size);
            let bytes = if bytes.contains(' ') {
                format!("({bytes})")
            } else {
                bytes
            };
            self.body.on(
                &ranks,
                &format!("EXPECT_MARGINS({}, {bytes});", variable.name),
            );
        }
    }

    /// The handles that may be left at the end, with their ranks, in the order of their making.
    fn leftovers(&self, steps: &[Vec<CallRef>]) -> Vec<(Kind, String, Vec<u32>)> {
        let mut left: Vec<(Kind, String, Vec<u32>)> = Vec::new();
        for step in steps {
            let (call, ranks) = (self.program.call(step[0]), step.iter().map(|at| at.rank));
            let procedure = call.procedure();
            // These may hand out predefined types, and a wait frees any other request.
            let is_borrowed =
                ["MPI_File_get_view", "MPI_Type_get_value_index"].contains(&procedure.base);
            for (param, arg) in procedure.params.iter().zip(&call.args) {
                let (Type::Handle(kind), Arg::Handle(slot @ Handle::Slot(_))) = (param.ty, arg)
                else {
                    continue;
                };
                let name = self.variables.handle(step[0].rank, *slot);
                let lasts = kind != Kind::Status
                    && (kind != Kind::Request || procedure.form != Form::Nonblocking);
                if param.direction == Direction::Out && lasts && !is_borrowed {
                    left.push((kind, name, ranks.clone().collect()));
                } else if procedure.base.ends_with("_free") || procedure.base.ends_with("_close") {
                    for (_, _, holders) in left.iter_mut().filter(|(_, other, _)| *other == name) {
                        holders.retain(|holder| !ranks.clone().any(|rank| rank == *holder));
                    }
                }
            }
        }
        left.retain(|(_, _, holders)| !holders.is_empty());
        left
    }

    /// `closing` adds the collectives that show a message which a call has left behind.
    pub(super) fn free_handles(&mut self, case: &Case, steps: &[Vec<CallRef>], closing: bool) {
        let left = self.leftovers(steps);
        let works = |comm: &str| {
            format!(
                "EXPECT_TRUE(still_works({comm}, {}, 7));",
                c::closing_names(case.closing.kinds)
            )
        };
        let unless_null = |kind, name: &str, code: &str| {
            format!("if ({name} != {})\n    {code}", Named::Null(kind).name())
        };
        for (kind, name, ranks) in &left {
            if closing && case.closing.every_communicator && *kind == Kind::Comm {
                self.body.on(ranks, &unless_null(*kind, name, &works(name)));
            }
        }
        for (kind, name, ranks) in left.iter().rev() {
            let code = match kind {
                Kind::Datatype => format!("CHECK(MPI_Type_free(&{name}));"),
                Kind::Group => {
                    format!("if ({name} != MPI_GROUP_EMPTY)\n    CHECK(MPI_Group_free(&{name}));")
                }
                Kind::Comm => unless_null(*kind, name, &format!("CHECK(MPI_Comm_free(&{name}));")),
                Kind::File => unless_null(*kind, name, &format!("CHECK(MPI_File_close(&{name}));")),
                _ => format!("CHECK({}_free(&{name}));", kind.c_type()),
            };
            self.body.on(ranks, &code);
        }
        if closing {
            self.body.line(&works("MPI_COMM_WORLD"));
        }
    }

    /// A file as an array of the type that all buffers have, if it is written as in memory.
    fn file_view(&self, len: u64) -> View<'_> {
        let calls = self.program.ranks.iter().flat_map(|rank| &rank.calls);
        let converts = calls
            .filter(|call| call.procedure().base == "MPI_File_set_view")
            .any(|call| !call.args.contains(&Arg::Text("native".into())));
        let basic = match &grouped(
            self.variables
                .buffers
                .iter()
                .map(|variable| (0, variable.basic)),
        )[..]
        {
            [(_, basic)]
                if !converts
                    && basic.is_integer()
                    && len.is_multiple_of(self.platform.size(*basic)) =>
            {
                cell(*basic)
            }
            _ => Basic::UnsignedChar,
        };
        View {
            name: "bytes",
            records: None,
            basic,
            fields: vec![Field {
                bytes: 0..len,
                basic,
            }],
            platform: self.platform,
        }
    }

    pub(super) fn make_files(&mut self) {
        self.body.line("enter_directory();");
        for (name, bytes) in &self.program.files {
            let (view, len) = (self.file_view(bytes.len()), bytes.len());
            let mut code = vec![
                format!(
                    "{} *bytes = new_file({}, {len});\n",
                    view.basic.c_type(),
                    string(name)
                )
                .into(),
            ];
            code.extend(view.store(Verb::Fill(0), 0, bytes));
            invoke(
                &mut code,
                "munmap",
                ["bytes".into(), format!("{len} + 1").into()],
            );
            self.body.guarded(
                "rank == 0",
                &code.iter().map(Part::to_string).collect::<String>(),
            );
        }
        if !self.program.files.is_empty() {
            self.body.line("MPI_Barrier(MPI_COMM_WORLD);");
        }
    }

    fn check_file(&self, name: &str, contents: &Contents) -> Code {
        let (name, mut code) = (string(name), Code::new());
        let data = match contents {
            Contents::Absent => None,
            Contents::Known(data) => Some(data),
            Contents::Unspecified(_) => {
                return vec![format!("EXPECT_TRUE(file_size({name}) >= 0);\n").into()];
            }
        };
        let len = data.map_or(-1, |data| data.bytes.len().into());
        invoke(
            &mut code,
            "EXPECT_EQ",
            [format!("file_size({name})").into(), Part::int(len)],
        );
        if let Some(data) = data {
            let view = self.file_view(data.bytes.len());
            let checks = indented(view.check(data));
            if !checks.is_empty() {
                let ty = view.basic.c_type();
                code.push(format!("if (file_size({name}) >= {len}) {{\n    {ty} *bytes = contents({name});\n{checks}}}\n").into());
            }
        }
        code
    }

    pub(super) fn check_and_remove_files(&mut self, case: &Case, check: bool) {
        self.body.line("MPI_Barrier(MPI_COMM_WORLD);");
        let mut code = Code::new();
        for name in &case.files {
            if let Some((_, endings)) = self
                .expected
                .files
                .iter()
                .find(|(other, _)| check && other == name)
            {
                let checks = endings
                    .iter()
                    .map(|(contents, executions)| (self.check_file(name, contents), *executions));
                code.extend(one_of(checks.collect(), self.expected.exhaustive));
            }
            invoke(&mut code, "remove", [string(name).into()]);
        }
        self.body.guarded(
            "rank == 0",
            &code.iter().map(Part::to_string).collect::<String>(),
        );
        self.body.line("leave_directory();");
    }
}
