//! A scenario as the subject of a survey. Its executions have to make the same calls, and those
//! are its program.

use super::Analysis;
use super::survey::{self, Subject};
use crate::language::expectations::Sightings;
use crate::language::{Fault, InputError, Interpreter, Scenario, Span};
use crate::machine::{Machine, Result, Stop};
use crate::program::{Call, Program, RankProgram};
use crate::settings::Settings;

struct AtSize<'a> {
    scenario: &'a Scenario,
    ranks: u32,
}

#[derive(Default)]
struct Notes {
    program: Program,
    sightings: Sightings,
    /// Where in the text an error of input lies, and what would help.
    blamed: Span,
    help: Option<String>,
}

/// Where the calls of two executions part.
enum Parting {
    AtSite(u32),
    InBuffers,
}

/// Takes in the calls of another execution. If both have `finished`, they have to be equally many.
fn merge(ours: &mut RankProgram, mut theirs: RankProgram, finished: bool) -> Option<Parting> {
    if theirs.calls.len() > ours.calls.len() {
        std::mem::swap(ours, &mut theirs);
    }
    let is_same = |a: &Call, b: &Call| a.site == b.site && a.args == b.args && a.stores == b.stores;
    if let Some((call, _)) = ours
        .calls
        .iter()
        .zip(&theirs.calls)
        .find(|(a, b)| !is_same(a, b))
    {
        return Some(Parting::AtSite(call.site));
    }
    if let Some(extra) = ours.calls.get(theirs.calls.len()).filter(|_| finished) {
        return Some(Parting::AtSite(extra.site));
    }
    ours.buffers
        .iter()
        .zip(&theirs.buffers)
        .any(|(a, b)| a != b)
        .then_some(Parting::InBuffers)
}

impl<'a> Subject for AtSize<'a> {
    type Source = Interpreter<'a>;
    type Notes = Notes;

    fn source(&self) -> Interpreter<'a> {
        Interpreter::new(self.scenario, self.ranks)
    }

    fn note(
        &self,
        notes: &mut Notes,
        m: &mut Machine,
        mut run: Interpreter,
        ended: Result<bool>,
        stuck_before: bool,
    ) -> Option<Stop> {
        let finished = matches!(ended, Ok(true));
        let mut stop = ended.err().map(|stop| *stop);
        if !matches!(stop, Some(Stop::Input(_)))
            && let Err(later) = run.conclude(m, finished)
        {
            stop = Some(*later);
        }
        if let Some(Stop::Input(_)) = stop {
            notes.blamed = run.blame(m.rank);
            return stop;
        }
        notes.sightings.merge(std::mem::take(&mut run.sightings));
        if notes.program.ranks.is_empty() || matches!(stop, Some(Stop::Erroneous(_))) {
            notes.program.ranks = run.take_programs();
            notes.program.files = run.files;
            return stop;
        }
        for (ours, theirs) in notes.program.ranks.iter_mut().zip(run.take_programs()) {
            notes.blamed = match merge(ours, theirs, finished && !stuck_before) {
                None => continue,
                Some(Parting::AtSite(site)) => self.scenario.ast.calls[site as usize],
                Some(Parting::InBuffers) => Span::default(),
            };
            notes.help = Some(
                "a value that the standard leaves to the library can be used in `expect` only"
                    .into(),
            );
            return Some(Stop::Input(
                "what the program does depends on a choice of the library".into(),
            ));
        }
        stop
    }
}

/// All of an analysis but what it says of the expectations, and what its executions show of those.
pub(super) fn survey(
    scenario: &Scenario,
    ranks: u32,
    settings: &Settings,
) -> std::result::Result<(Analysis, Sightings), InputError> {
    let (notes, found) = survey::survey(&AtSize { scenario, ranks }, ranks as usize, settings);
    let analysis = found.map_err(|message| {
        Fault::new(notes.blamed, message)
            .help(notes.help)
            .render(&scenario.name, &scenario.text)
    })?;
    let program = Program {
        sites: scenario.ast.sites.clone(),
        names: scenario.ast.names.clone(),
        ..notes.program
    };
    Ok((analysis.of(program), notes.sightings))
}
