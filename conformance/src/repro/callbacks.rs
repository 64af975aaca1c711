//! The functions that a reproducer hands to MPI.

use super::Printer;
use super::text::grouped;
use mpiref_shim::c::{self, CRun};
use mpiref_spec_model::constants::Callback;
use mpiref_spec_model::platform::{Basic, Class, Platform};
use mpiref_spec_model::program::{Arg, CallRef, Displacement, PlacedLayout, PlacedRun, Program};

/// The one small type map that all of a program's user operations work on, if there is one. They
/// can then be written out plainly, and need no table of types.
pub(super) fn only_layout(program: &Program) -> Option<&PlacedLayout> {
    let calls = || program.ranks.iter().flat_map(|rank| &rank.calls);
    let converts =
        |arg: &Arg| matches!(arg, Arg::Callback(Callback::WideRead | Callback::WideWrite));
    let mut layouts = calls().filter_map(|call| call.layout.as_ref());
    let first = layouts.next().filter(|first| first.runs.len() <= 6)?;
    let is_relative = |run: &PlacedRun| matches!(run.start, Displacement::Bytes(_));
    let is_plain = first.runs.iter().all(is_relative)
        && calls().all(|call| !call.procedure().is_proposal() && !call.args.iter().any(converts));
    (is_plain && layouts.all(|other| other == first)).then_some(first)
}

/// What becomes of `b[k]` when it is combined with `a[k]`, and the type to do that in.
fn combination(operation: Callback, basic: Basic, platform: &Platform) -> (String, String) {
    let bits = 8 * platform.size(basic);
    let is_real = basic.class() == Class::Float;
    let ty = if is_real {
        basic.c_type().into()
    } else {
        format!("uint{bits}_t")
    };
    let (half, low) = (bits / 2, format!("{:#x}", (1u128 << (bits / 2)) - 1));
    let statement = match operation {
        Callback::First => "b[k] = a[k];".into(),
        Callback::Digits if !is_real => format!(
            "{{\n            {ty} shifted = a[k];\n            for ({ty} rest = b[k]; rest > 0; rest /= 10)\n                \
             shifted *= 10;\n            b[k] += shifted;\n        }}"
        ),
        Callback::Compose if !is_real => format!(
            "{{\n            uint64_t x = a[k], y = b[k], factor = y >> {half};\n            \
             b[k] = (x >> {half}) * factor << {half} | ((x * factor + y) & {low});\n        }}"
        ),
        _ => "b[k] += a[k];".into(),
    };
    (ty, statement)
}

fn plain_operation(
    name: &str,
    operation: Callback,
    large: bool,
    layout: &PlacedLayout,
    platform: &Platform,
) -> String {
    let count = if large { "MPI_Count" } else { "int" };
    let mut text = format!(
        "static void {name}(void *in, void *inout, {count} *len, MPI_Datatype *type)\n{{\n"
    );
    if operation == Callback::Last || layout.runs.is_empty() {
        return text + "    (void)in, (void)inout, (void)len, (void)type;\n}\n";
    }
    text += "    (void)type;\n";
    for run in &layout.runs {
        let part = run.basic.component().unwrap_or(run.basic);
        let (ty, statement) = combination(operation, part, platform);
        let count = run.count * if part == run.basic { 1 } else { 2 };
        let place = match run.start {
            Displacement::Bytes(0) => format!("i * {}", layout.extent),
            Displacement::Bytes(bytes) => format!("i * {} + {bytes}", layout.extent),
            Displacement::Absolute(_) => unreachable!("only_layout admits no address"),
        };
        let gap = if statement.starts_with('{') {
            " "
        } else {
            "\n            "
        };
        text += &format!(
            "    for (MPI_Aint i = 0; i < *len; i++) {{\n        \
             {ty} *a = AT({ty}, in, {place}), *b = AT({ty}, inout, {place});\n        \
             for (long long k = 0; k < {count}; k++){gap}{statement}\n    }}\n"
        );
    }
    text + "}\n"
}

impl Printer<'_> {
    /// The name of a callback, which is defined on first use.
    pub(super) fn callback(&mut self, callback: Callback, large: bool) -> String {
        let (name, general) = c::callback(callback, large);
        let definition = match self.only_layout {
            Some(layout) if general.starts_with("USER_FUNCTION") => {
                plain_operation(&name, callback, large, layout, self.platform)
            }
            _ => general,
        };
        if !self.functions.contains(&definition) {
            self.functions.push(definition);
        }
        name
    }

    /// Tells the general callbacks about the datatypes that a step's calls may hand them.
    pub(super) fn note_layouts(&mut self, step: &[CallRef], datatype: Option<&str>) {
        if self.only_layout.is_some() {
            return;
        }
        let program = self.program;
        let ranks: Vec<_> = step.iter().map(|at| at.rank).collect();
        let creates_operation = || {
            program
                .procedures()
                .iter()
                .any(|procedure| procedure.base == "MPI_Op_create")
        };
        if program.call(step[0]).procedure().is_proposal() && creates_operation() {
            let buffers = program.ranks.iter().flat_map(|rank| &rank.buffers);
            for (_, basic) in grouped(
                buffers
                    .flat_map(|buffer| &buffer.element.runs)
                    .map(|run| (0, run.basic)),
            ) {
                let layout = PlacedLayout::basic(basic, self.platform);
                let rows = self.rows(ranks[0], &layout);
                self.note_layout(&ranks, basic.name(), layout.extent, &rows);
            }
        }
        let layouts = step.iter().filter_map(|at| {
            let layout = program.call(*at).layout.as_ref()?;
            Some((at.rank, (layout.extent, self.rows(at.rank, layout))))
        });
        for (ranks, (extent, rows)) in grouped(layouts) {
            self.note_layout(
                &ranks,
                datatype.unwrap_or("MPI_DATATYPE_NULL"),
                extent,
                &rows,
            );
        }
    }

    /// The initializers of a layout's `struct run`s.
    fn rows(&self, rank: u32, layout: &PlacedLayout) -> Vec<String> {
        let row = |run: &PlacedRun| {
            let start = self.variables.displacement(rank, run.start);
            let CRun {
                count,
                size,
                is_real,
                parts,
                ..
            } = CRun::new(0, run, self.platform);
            format!("{{{start}, {count}, {size}, {is_real}, {parts}}}")
        };
        layout.runs.iter().map(row).collect()
    }

    fn note_layout(&mut self, ranks: &[u32], datatype: &str, extent: i64, rows: &[String]) {
        let name = self.variables.fresh("runs");
        let list = if rows.is_empty() {
            "{0}".into()
        } else {
            rows.join(", ")
        };
        self.body
            .line(&format!("const struct run {name}[] = {{{list}}};"));
        let count = rows.len();
        self.body.on(
            ranks,
            &format!("note_layout({datatype}, {extent}, {count}, {name});"),
        );
    }
}
