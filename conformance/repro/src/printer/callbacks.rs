//! The functions that a reproducer hands to MPI.

use super::steps::Step;
use super::{Printer, calls, has_call};
use crate::binding::user_function;
use crate::helpers::{AT, NOTE_LAYOUT, Needed, OPERATIONS, REPRESENTATIONS};
use crate::syntax::{Code, Expr, Helper, Statement, c, call, grouped, invoke, list, text_of};
use mpiref_shim::c::{self as shim, CRun};
use mpiref_spec_model::Analysis;
use mpiref_spec_model::constants::Callback;
use mpiref_spec_model::platform::{Basic, Class, Platform};
use mpiref_spec_model::procedures::Fact;
use mpiref_spec_model::program::{Arg, Displacement, PlacedLayout, PlacedRun};
use std::slice;

/// An operation on a type of more runs than this is not written out.
const MOST_RUNS: usize = 6;

#[derive(PartialEq)]
pub(crate) enum Definition {
    /// A function for the program's only type map.
    Plain(Statement),
    /// One of the worker's functions that needs no other.
    Whole(String),
    /// A line that wraps one of the worker's functions, which walk any type map.
    General {
        line: String,
        engine: &'static Helper,
    },
}

impl Definition {
    pub(crate) fn add_needs(&self, needed: &mut Needed) {
        match self {
            Definition::Plain(function) => needed.add_those_of(slice::from_ref(function)),
            Definition::Whole(_) => {}
            Definition::General { engine, .. } => needed.add(engine),
        }
    }

    pub(crate) fn text(&self) -> String {
        match self {
            Definition::Plain(function) => text_of(slice::from_ref(function)),
            Definition::Whole(line) | Definition::General { line, .. } => line.clone(),
        }
    }
}

/// The one small type map that all of a program's user operations work on, if there is one. They
/// can then be written out plainly, and need no table of types. A type map of addresses does not
/// qualify, as those are known only when the program runs.
pub(crate) fn only_layout(analysis: &Analysis) -> Option<&PlacedLayout> {
    let program = &analysis.program;
    let instruments = analysis.instrumentation.ranks.iter().flatten();
    let mut layouts = instruments.filter_map(|instruments| instruments.layout.as_ref());
    let first = layouts.next()?;
    let is_relative = |run: &PlacedRun| matches!(run.start, Displacement::Bytes(_));
    let converts =
        |arg: &Arg| matches!(arg, Arg::Callback(Callback::WideRead | Callback::WideWrite));
    let is_plain = first.runs.len() <= MOST_RUNS
        && first.runs.iter().all(is_relative)
        && layouts.all(|other| other == first)
        && calls(program)
            .all(|call| !call.procedure().is_proposal() && !call.args.iter().any(converts));
    is_plain.then_some(first)
}

fn simple(text: impl Into<Expr>) -> Statement {
    Statement::Simple(text.into())
}

fn block(head: impl Into<Expr>, body: Code) -> Statement {
    Statement::Block {
        head: head.into(),
        body,
    }
}

/// What becomes of `b[k]` when it is combined with `a[k]`, and the type to do that in.
fn combination(operation: Callback, basic: Basic, platform: &Platform) -> (String, Code) {
    let bits = 8 * platform.size(basic);
    let is_real = basic.class() == Class::Float;
    let ty = if is_real {
        basic.c_type().into()
    } else {
        format!("uint{bits}_t")
    };
    let code = match operation {
        Callback::First => vec![simple("b[k] = a[k]")],
        Callback::Digits if !is_real => vec![
            simple(format!("{ty} shifted = a[k]")),
            block(
                format!("for ({ty} rest = b[k]; rest > 0; rest /= 10)"),
                vec![simple("shifted *= 10")],
            ),
            simple("b[k] += shifted"),
        ],
        Callback::Compose if !is_real => {
            let half = bits / 2;
            let low = (1u128 << half) - 1;
            vec![
                simple(format!("uint64_t x = a[k], y = b[k], factor = y >> {half}")),
                simple(format!(
                    "b[k] = (x >> {half}) * factor << {half} | ((x * factor + y) & {low:#x})"
                )),
            ]
        }
        _ => vec![simple("b[k] += a[k]")],
    };
    (ty, code)
}

fn plain_operation(operation: Callback, layout: &PlacedLayout, platform: &Platform) -> Code {
    if operation == Callback::Last || layout.runs.is_empty() {
        return vec![simple("(void)in, (void)inout, (void)len, (void)type")];
    }
    let mut code = vec![simple("(void)type")];
    for run in &layout.runs {
        let place = match run.start {
            Displacement::Bytes(0) => format!("i * {}", layout.extent),
            Displacement::Bytes(bytes) => format!("i * {} + {bytes}", layout.extent),
            Displacement::Absolute(_) => unreachable!("only_layout admits no address"),
        };
        // A complex number is two real ones.
        let (real, count) = match run.basic.component() {
            Some(real) => (real, 2 * run.count),
            None => (run.basic, run.count),
        };
        let (ty, combine) = combination(operation, real, platform);
        let start_in = |buffer: &str| call(&AT, [c![&ty], c![buffer], c![&place]]);
        let pointers = list([
            c![&ty, " *a = ", start_in("in")],
            c!["*b = ", start_in("inout")],
        ]);
        let over_the_run = block(format!("for (long long k = 0; k < {count}; k++)"), combine);
        code.push(block(
            "for (MPI_Aint i = 0; i < *len; i++)",
            vec![simple(pointers), over_the_run],
        ));
    }
    code
}

/// A callback's name, and its definition unless it is predefined.
pub(crate) fn definition(
    callback: Callback,
    large: bool,
    only_layout: Option<&PlacedLayout>,
    platform: &Platform,
) -> (String, Option<Definition>) {
    use Callback::*;
    let (name, line) = shim::callback(callback, large);
    let definition = match (callback, only_layout) {
        _ if callback.is_predefined() => return (name, None),
        (Foreign(_), _) => unreachable!("only a live run has the program's own functions"),
        (WideRead | WideWrite | WideExtent | NativeExtent, _) => Definition::General {
            line,
            engine: &REPRESENTATIONS,
        },
        (Add | First | Last | Digits | Compose, None) => Definition::General {
            line,
            engine: &OPERATIONS,
        },
        (Add | First | Last | Digits | Compose, Some(layout)) => {
            Definition::Plain(Statement::Function {
                head: user_function(&name, large),
                body: plain_operation(callback, layout, platform),
            })
        }
        _ => Definition::Whole(line),
    };
    (name, Some(definition))
}

impl Printer<'_> {
    /// The name of a callback, which is defined on first use.
    pub(super) fn callback(&mut self, callback: Callback, large: bool) -> Expr {
        let (name, definition) = definition(callback, large, self.only_layout, self.platform);
        let new = definition.filter(|it| !self.callbacks.contains(it));
        self.callbacks.extend(new);
        name.into()
    }

    /// Tells the general callbacks about the datatypes that a step's calls may hand them.
    pub(super) fn note_layouts(&mut self, step: &Step, datatype: Option<&Expr>) {
        if self.only_layout.is_some() {
            return;
        }
        let program = self.program;
        // A reference implementation may hand a callback the basic type of a derived one.
        if program.call(step.calls[0]).procedure().is_proposal()
            && has_call(program, Fact::CreatesOperation)
        {
            let ranks = step.ranks();
            let buffers = program.ranks.iter().flat_map(|rank| &rank.buffers);
            let mut noted = Vec::new();
            for run in buffers.flat_map(|buffer| &buffer.element.runs) {
                if !noted.contains(&run.basic) {
                    noted.push(run.basic);
                    let layout = PlacedLayout::basic(run.basic, self.platform);
                    let runs = self.runs(ranks[0], &layout);
                    self.note_layout(&ranks, run.basic.name().into(), layout.extent, runs);
                }
            }
        }
        let layouts = step.calls.iter().filter_map(|at| {
            let layout = self.instrumentation.of(*at).layout.as_ref()?;
            Some((at.rank, (layout.extent, self.runs(at.rank, layout))))
        });
        for (ranks, (extent, runs)) in grouped(layouts) {
            let datatype = datatype.cloned().unwrap_or("MPI_DATATYPE_NULL".into());
            self.note_layout(&ranks, datatype, extent, runs);
        }
    }

    /// An initializer of `struct run` for each run.
    fn runs(&self, rank: u32, layout: &PlacedLayout) -> Vec<Expr> {
        let initializer = |run: &PlacedRun| {
            let CRun {
                count,
                size,
                is_real,
                parts,
                ..
            } = CRun::new(0, run, self.platform);
            let start = self.variables.displacement(rank, run.start);
            c![
                "{",
                start,
                format!(", {count}, {size}, {is_real}, {parts}}}")
            ]
        };
        layout.runs.iter().map(initializer).collect()
    }

    fn note_layout(&mut self, ranks: &[u32], datatype: Expr, extent: i64, runs: Vec<Expr>) {
        let name = self.variables.fresh("runs");
        let args = [
            datatype,
            Expr::int(extent),
            Expr::int(runs.len() as u64),
            c![&name],
        ];
        let entries = if runs.is_empty() {
            c!["{0}"]
        } else {
            list(runs)
        };
        self.body
            .declare(c![format!("const struct run {name}[] = {{"), entries, "}"]);
        self.body.on(ranks, vec![invoke(&NOTE_LAYOUT, args)]);
    }
}
