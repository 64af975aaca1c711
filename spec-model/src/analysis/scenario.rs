//! A scenario as the subject of a survey. Its executions have to make the same calls, and those
//! are its program.

use super::Analysis;
use super::survey::{self, Subject};
use crate::execution::{Forecaster, NamedValue, Narrator};
use crate::language::expectations::Sightings;
use crate::language::{Fault, InputError, Interpreter, Scenario, Span};
use crate::machine::{Machine, Result, Returned, Source, Stop};
use crate::program::forecast::Forecast;
use crate::program::{Call, Program, RankProgram};
use crate::settings::{Settings, limits};
use std::cell::Cell;
use std::ops::Range;

/// What is wanted of the first execution, besides the analysis.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Extra {
    Nothing,
    /// Its results, in words.
    Results,
    Forecast,
}

struct AtSize<'a> {
    scenario: &'a Scenario,
    ranks: u32,
    /// What is wanted of the next execution.
    extra: Cell<Extra>,
}

/// The ranks whose results are put in words: all, or else some at either end.
pub fn told_ranks(ranks: u32) -> [Range<u32>; 2] {
    const AT_EACH_END: u32 = 8;
    if ranks <= limits::RANKS {
        return [0..ranks, ranks..ranks];
    }
    [0..AT_EACH_END, ranks - AT_EACH_END..ranks]
}

/// One execution, with whoever takes down its results.
struct Run<'a> {
    scenario: &'a Scenario,
    interpreter: Interpreter<'a>,
    narrator: Option<Narrator>,
    forecaster: Option<Forecaster>,
}

impl Source for Run<'_> {
    fn next(&mut self, m: &mut Machine) -> Result<Option<(&Call, u32)>> {
        self.interpreter.next(m)
    }

    fn returned(&mut self, m: &mut Machine, returned: Returned) -> Result<()> {
        if let Some(narrator) = &mut self.narrator
            && (told_ranks(m.processes.len() as u32).iter()).any(|it| it.contains(&(m.rank as u32)))
        {
            let own = self.interpreter.program(m.rank);
            narrator.tell_call(m, own, &self.scenario.ast.names, &returned);
        }
        if let Some(forecaster) = &mut self.forecaster
            && (forecaster.note_call(m, self.interpreter.program(m.rank), &returned)).is_none()
        {
            self.forecaster = None;
        }
        self.interpreter.returned(m, returned)
    }
}

#[derive(Default)]
struct Notes {
    /// Those of the first execution, if they were wanted.
    results: Option<Vec<NamedValue>>,
    forecast: Option<Forecast>,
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
    type Source = Run<'a>;
    type Notes = Notes;

    fn source(&self) -> Run<'a> {
        let extra = self.extra.get();
        Run {
            scenario: self.scenario,
            interpreter: Interpreter::new(self.scenario, self.ranks),
            narrator: (extra == Extra::Results).then(Narrator::default),
            forecaster: (extra == Extra::Forecast).then(|| Forecaster::new(self.ranks as usize)),
        }
    }

    fn note(
        &self,
        notes: &mut Notes,
        m: &mut Machine,
        run: Run,
        ended: Result<bool>,
        stuck_before: bool,
    ) -> Option<Stop> {
        let finished = matches!(ended, Ok(true));
        self.extra.set(Extra::Nothing);
        if let Some(mut narrator) = run.narrator {
            narrator.tell_files(m);
            let results = narrator.results.into_iter().filter(|_| finished);
            notes.results = Some(results.map(|result| result.words).collect());
        }
        let (mut run, forecaster) = (run.interpreter, run.forecaster);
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
            // What is stored after a rank's last call is no part of the program.
            let forecaster = forecaster.filter(|_| finished && !run.has_stores_left());
            notes.forecast = forecaster.and_then(|it| it.conclude(m, &notes.program.ranks));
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

pub(super) struct Surveyed {
    /// All of it but what it says of the expectations.
    pub analysis: Analysis,
    /// What the executions show of those.
    pub sightings: Sightings,
    /// The results, if they were wanted and there is only one execution.
    pub results: Option<Vec<NamedValue>>,
    pub forecast: Option<Forecast>,
}

pub(super) fn survey(
    scenario: &Scenario,
    ranks: u32,
    settings: &Settings,
    extra: Extra,
) -> std::result::Result<Surveyed, InputError> {
    let subject = AtSize {
        scenario,
        ranks,
        extra: Cell::new(extra),
    };
    let (notes, found) = survey::survey(&subject, ranks as usize, settings);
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
    let is_only = analysis.exhaustive && analysis.executions == 1;
    Ok(Surveyed {
        analysis: analysis.of(program),
        sightings: notes.sightings,
        results: notes.results.filter(|_| is_only),
        forecast: notes.forecast,
    })
}
