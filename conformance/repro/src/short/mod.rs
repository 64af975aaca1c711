//! The short form: plain C that shows one known failure, as a person would write it.
//!
//! `focus` reads from the failure what there is to check, and `simplify` makes the program one that
//! is easier to write. `steps` pairs the ranks' calls up. The `Writer` makes statements of them,
//! which `loops` rolls up. Whatever meets something that plain C cannot say gives `None`.

mod arguments;
mod arrays;
mod buffers;
mod calls;
mod cells;
mod check;
mod declarations;
mod files;
mod fills;
pub(crate) mod focus;
mod frame;
mod handles;
mod lives;
mod loops;
mod operations;
mod outputs;
mod placing;
pub(crate) mod simplify;
pub(crate) mod steps;
mod threads;
mod values;

pub use check::COMPLAINT;

use crate::binding::{can_repeat, has_call};
use crate::printer::Definition;
use crate::request::{Failure, Request};
use crate::syntax::{Code, Expr, Names, Statement};
use buffers::Buffers;
use declarations::Declarations;
use focus::{Focus, Wrong};
use handles::Handles;
use loops::Piece;
use mpiref_spec_model::platform::Platform;
use mpiref_spec_model::procedures::{Fact, Lasting};
use mpiref_spec_model::program::{CallRef, Earlier, Program};
use mpiref_spec_model::{Allowed, Analysis, Expected, Verdict, analyze_program, expected};
use std::collections::BTreeMap;

/// The variables and functions that the short form uses by their plain names.
const RESERVED: &str = "rank wrong code attempt i j k m n printf alarm calloc free memset memcpy strcmp \
    remove fopen fwrite fseek ftell fgetc fclose";

/// About the most calls of a rank in all attempts together.
const MOST_CALLS: usize = 10_000;

/// Threads meet at the wrong moment far more seldom than ranks do.
const LONGER_IN_THREADS: usize = 10;

struct Writer<'a> {
    analysis: &'a Analysis,
    program: &'a Program,
    platform: &'a Platform,
    expected: &'a Expected,
    focus: &'a Focus,
    size: u32,
    /// How often the whole program is run.
    attempts: u32,
    names: Names,
    buffers: Buffers<'a>,
    handles: Handles,
    declarations: Declarations,
    /// What comes between the declarations and the first call.
    preparations: Vec<Piece>,
    /// What undoes that, after the last.
    clean_up: Code,
    /// The statements of the step that is being written.
    pieces: Vec<Piece>,
    /// Where the calls so far have put their outputs, by rank, but for handles.
    outputs: BTreeMap<(u32, Earlier), Expr>,
    functions: Vec<Definition>,
}

pub(crate) fn code(request: &Request, failure: &Failure) -> Option<String> {
    let platform = &request.settings.platform;
    let focus = Focus::new(request, failure)?;
    let simple = simplify::simplified(&request.analysis.program, &focus, platform)?;
    // What is printed is this program, so the model has to find it correct and give its results.
    let analysis = analyze_program("reproducer", simple, request.settings).ok()?;
    if !matches!(analysis.verdict, Verdict::Correct) || has_call(&analysis.program, Fact::Proposal)
    {
        return None;
    }
    let expected = expected(&analysis, request.settings).ok()?;
    let program = &analysis.program;
    let mut names = match request.threads {
        1 => Names::new(RESERVED),
        _ => Names::new(&format!("{RESERVED} {}", threads::RESERVED)),
    };
    let mut writer = Writer {
        analysis: &analysis,
        program,
        platform,
        expected: &expected,
        focus: &focus,
        size: program.ranks.len() as u32,
        attempts: attempts(request, failure, &focus),
        buffers: Buffers::new(&analysis, platform, &mut names)?,
        handles: Handles::new(&analysis, &mut names),
        names,
        declarations: Declarations::default(),
        preparations: Vec::new(),
        clean_up: Code::new(),
        pieces: Vec::new(),
        outputs: BTreeMap::new(),
        functions: Vec::new(),
    };
    let body = writer.body()?;
    Some(writer.around(body, request))
}

/// A failure that has come every time is looked for again only if luck may have been at work.
pub(crate) fn attempts(request: &Request, failure: &Failure, focus: &Focus) -> u32 {
    let program = &request.analysis.program;
    let is_of_timing = !matches!(focus.wrong, Wrong::Output { .. } | Wrong::Code);
    let may_race = request.may_race && program.ranks.len() > 1 && is_of_timing;
    if can_repeat(program) && !has_call(program, Fact::Leaves(Lasting::Buffer)) {
        let calls = program.ranks.iter().map(|rank| rank.calls.len());
        let per_thread = if request.threads > 1 {
            LONGER_IN_THREADS
        } else {
            1
        };
        let most = (MOST_CALLS * per_thread / calls.fold(1, usize::max)).next_multiple_of(10);
        failure.rounds(may_race).min(most.max(1) as u32)
    } else {
        1
    }
}

impl<'a> Writer<'a> {
    /// From the declarations to the freeing of handles.
    fn body(&mut self) -> Option<Code> {
        let steps = steps::steps(self.program)?;
        self.declare_buffers()?;
        self.prepare_files()?;
        let mut written = Vec::new();
        for step in &steps {
            self.store_before(step)?;
            self.call(step)?;
            written.push(std::mem::take(&mut self.pieces));
        }
        let mut code = self.with_check(&steps, written)?;
        code.push(Statement::Gap);
        code.extend(self.laid_out(self.free_handles(&steps)));
        code.append(&mut self.clean_up);
        code.extend(self.check_file()?);
        self.declare_handles(&code);

        let mut body = self.declarations.statements();
        let preparations = std::mem::take(&mut self.preparations);
        body.extend(self.laid_out(preparations));
        body.push(Statement::Gap);
        body.extend(code);
        Some(body)
    }

    fn laid_out(&self, pieces: Vec<Piece>) -> Code {
        loops::laid_out(pieces, self.size)
    }

    fn everywhere(&self, statement: Statement) -> Piece {
        Piece::new((0..self.size).collect(), statement)
    }

    /// What an output may be in each way that its call may end; `None` where that is an error.
    fn allowed(&self, at: CallRef, position: usize) -> Vec<Option<&'a Allowed>> {
        let before = &self.program.call(at).procedure().params[..position];
        let index = before.iter().filter(|param| param.is_recorded()).count();
        let outcomes = &self.expected.calls[at.rank as usize][at.index as usize];
        outcomes
            .iter()
            .map(|(it, _)| it.outputs.get(index).filter(|_| it.error.is_none()))
            .collect()
    }
}
