//! A scenario at one size, ready to run.

use super::POLICY;
use anyhow::{Context, Result, ensure};
use mpiref_scenarios::generate::{Generated, Recipe};
use mpiref_shim::{c, fortran};
use mpiref_spec_model::constants::{Kind, Named};
use mpiref_spec_model::procedures::{Direction, Fact, Form, Procedure, Type};
use mpiref_spec_model::program::forecast::Forecast;
use mpiref_spec_model::program::{Arg, Call, CallRef, Handle, Program};
use mpiref_spec_model::{
    Analysis, Hold, Scenario, Settings, Verdict, analyze, analyze_once, analyze_program,
};
use mpiref_worker::protocol::Closing;
use std::collections::BTreeSet;
use std::ops::Deref;
use std::sync::{Arc, OnceLock};

/// The most holds of a generated program that are tried: the last ones.
const HOLDS_OF_A_PROGRAM: usize = 2;

/// The chapter on partitioned communication.
const PARTITIONED: u32 = 4;

/// A case with more bytes of buffers than this is heavy.
const HEAVY_BYTES: u64 = 16 << 20;

/// A longer file name may be there to meet a limit, which a folder before it would move.
const LONGEST_PLAIN_NAME: usize = 64;

pub(crate) fn without_size(id: &str) -> &str {
    id.rsplit_once('@').map_or(id, |(name, _)| name)
}

/// The program that the id of a generated or a systematic scenario spells.
pub(crate) fn program_of(id: &str) -> Option<Generated> {
    Generated::named(without_size(id))
}

/// How many executions of a generated program are explored.
fn executions(recipe: &Recipe, text: &str) -> usize {
    // It goes by the text, so that the same programs are sampled whatever lane takes them.
    let is_sampled = text.len().is_multiple_of(POLICY.programs_to_a_sample);
    if recipe.has_hold() || is_sampled {
        POLICY.executions_of_a_sample
    } else {
        // The generator makes programs that are correct whatever the library chooses. The
        // judge checks that again if the library chooses otherwise than the model.
        1
    }
}

/// Cheap to clone.
#[derive(Clone)]
pub(crate) struct Case {
    details: Arc<Details>,
    buffers: Buffers,
}

/// How the buffers of a case lie in `mpi_f08`.
#[derive(Clone, Copy, PartialEq)]
enum Buffers {
    /// They are contiguous, and if that passes, array sections in a further try.
    Both,
    Contiguous,
    Sections,
}

pub(crate) struct Details {
    pub id: String,
    pub scenario: Arc<Scenario>,
    pub analysis: Analysis,
    /// A try that is as this has it needs no judge.
    pub forecast: Option<Forecast>,
    /// Each is one more try of the program, with a rank held back.
    pub holds: Vec<Hold>,
    pub procedures: Vec<&'static Procedure>,
    /// The names of the files that it mentions.
    pub files: BTreeSet<String>,
    /// The memory of all ranks' buffers.
    pub bytes: u64,
    pub closing: Closing,
    pub recipe: Option<Recipe>,
    /// The same with Fortran's datatypes, if that is another correct program.
    in_fortran: OnceLock<Option<Arc<Details>>>,
    can_share: OnceLock<bool>,
    may_race: OnceLock<bool>,
    spelled: OnceLock<Option<Generated>>,
}

impl Deref for Case {
    type Target = Details;

    fn deref(&self) -> &Details {
        &self.details
    }
}

impl Case {
    pub(crate) fn new(
        id: String,
        scenario: Arc<Scenario>,
        analysis: Analysis,
        holds: Vec<Hold>,
    ) -> Self {
        let program = &analysis.program;
        let procedures = program.procedures();
        let mut files: BTreeSet<_> = program.files.iter().map(|(name, _)| name.clone()).collect();
        if procedures.iter().any(|procedure| procedure.is_io()) {
            for call in program.ranks.iter().flat_map(|rank| &rank.calls) {
                if let Some(Arg::Text(name)) =
                    call.procedure().position("filename").map(|i| &call.args[i])
                {
                    files.insert(name.clone());
                }
            }
        }
        let buffers = program.ranks.iter().flat_map(|rank| &rank.buffers);
        let is_idup = |p: &&Procedure| p.form == Form::Nonblocking && p.is(Fact::Duplicates);
        let kinds = procedures
            .iter()
            .fold(0, |kinds, procedure| kinds | c::closing_kinds(procedure));
        let closing = Closing {
            // Only nonblocking constructors let ranks make communicators in different orders.
            every_communicator: !procedures.iter().any(is_idup),
            kinds,
            on_world: kinds,
        };
        let bytes = buffers.map(|buffer| buffer.initial.len()).sum();
        let details = Details {
            id,
            scenario,
            analysis,
            forecast: None,
            holds,
            procedures,
            files,
            bytes,
            closing,
            recipe: None,
            in_fortran: OnceLock::new(),
            can_share: OnceLock::new(),
            may_race: OnceLock::new(),
            spelled: OnceLock::new(),
        };
        Case {
            details: Arc::new(details),
            buffers: Buffers::Both,
        }
    }

    /// A generated program, as the model sees it.
    pub(crate) fn generated(program: &Generated, settings: &Settings) -> Result<Self> {
        let ours = || {
            let id = program.id();
            format!("internal error: the generated program {id} is not correct")
        };
        let scenario = Scenario::parse("generated", &program.text).with_context(ours)?;
        let has_holds = program.recipe.has_hold();
        let ranks = program.recipe.ranks();
        let analyzed = match executions(&program.recipe, &program.text) {
            1 => analyze_once(&scenario, ranks, settings),
            max_executions => {
                let settings = Settings {
                    max_executions,
                    ..settings.clone()
                };
                analyze(&scenario, ranks, &settings).map(|analysis| (analysis, None))
            }
        };
        let (analysis, forecast) = analyzed.with_context(ours)?;
        let mut holds = if has_holds && analysis.exhaustive {
            analysis.holds()
        } else {
            Vec::new()
        };
        holds.drain(..holds.len().saturating_sub(HOLDS_OF_A_PROGRAM));
        let mut case = Case::new(String::new(), Arc::new(scenario), analysis, holds);
        case.details().recipe = Some(program.recipe.clone());
        case.details().forecast = forecast;
        ensure!(case.is_correct(), ours());
        Ok(case)
    }

    fn details(&mut self) -> &mut Details {
        Arc::get_mut(&mut self.details).expect("the case is new")
    }

    /// The same with the datatypes of Fortran, as far as the model finds that to be as correct.
    /// `lacking` names those that the library does not have.
    pub(crate) fn with_fortran_types(&self, settings: &Settings, lacking: &[String]) -> Case {
        let has = |named: Named| !lacking.iter().any(|name| name == named.name());
        let convert = || {
            let program = fortran::with_fortran_types(self.program(), &settings.platform, has)?;
            let mut settings = settings.clone();
            if let Some(recipe) = &self.recipe {
                settings.max_executions = executions(recipe, &self.scenario.text);
            }
            let analysis = analyze_program(&self.id, program, &settings).ok()?;
            let may_fail = |analysis: &Analysis| -> Vec<bool> {
                let all = analysis.instrumentation.ranks.iter().flatten();
                all.map(|call| call.may_fail).collect()
            };
            let is_alike = may_fail(&analysis) == may_fail(&self.analysis);
            let holds = self.holds.clone();
            let mut case = Case::new(self.id.clone(), self.scenario.clone(), analysis, holds);
            let details = case.details();
            details.closing = self.closing;
            details.recipe.clone_from(&self.recipe);
            details.in_fortran = OnceLock::from(None);
            (is_alike && case.is_correct()).then_some(case.details)
        };
        let converted = (self.in_fortran).get_or_init(|| self.is_correct().then(convert).flatten());
        Case {
            details: converted.as_ref().unwrap_or(&self.details).clone(),
            buffers: self.buffers,
        }
    }

    /// Its further try with array sections, unless it is that or is to have none.
    pub(super) fn in_sections(&self) -> Option<Case> {
        (self.buffers == Buffers::Both).then(|| Case {
            details: self.details.clone(),
            buffers: Buffers::Sections,
        })
    }

    pub(crate) fn keep_contiguous(&mut self) {
        self.buffers = Buffers::Contiguous;
    }

    pub(crate) fn has_sections(&self) -> bool {
        self.buffers == Buffers::Sections
    }

    /// Whether it is the same program on duplicates of the predefined communicators, and leaves
    /// alone all that the threads of a process share.
    pub(crate) fn can_share(&self) -> bool {
        let needs_process = |call: &Call| {
            let procedure = call.procedure();
            let is_of_object = procedure.lasting().is_some() || procedure.is(Fact::ReadsLasting);
            let is_own_object = matches!(call.args.first(), Some(Arg::Handle(Handle::Slot(_))));
            procedure.is(Fact::ProcessWide)
                || procedure.is(Fact::UsesHandler)
                || procedure.is_proposal()
                || is_of_object && !is_own_object
        };
        // A colon ends the name of a file system.
        let is_plain = |name: &String| name.len() <= LONGEST_PLAIN_NAME && !name.contains(':');
        *self.can_share.get_or_init(|| {
            let mut calls = self.program().ranks.iter().flat_map(|rank| &rank.calls);
            self.is_correct()
                && !self.is_heavy()
                && self.files.iter().all(is_plain)
                && !calls.any(needs_process)
        })
    }

    /// The id of a scenario, or else that of a generated program.
    pub(super) fn name(&self) -> String {
        match &self.recipe {
            Some(recipe) => recipe.print().id(),
            None => self.id.clone(),
        }
    }

    pub(crate) fn is_systematic(&self) -> bool {
        self.id.starts_with("systematic/")
    }

    /// The generated program that its id spells, if it does.
    pub(crate) fn spelled(&self) -> Option<&Generated> {
        self.spelled.get_or_init(|| program_of(&self.id)).as_ref()
    }

    /// The same, with every kind of closing collective. That costs time, but a message that the
    /// program leaves behind is then not blamed on a later one.
    pub(crate) fn thorough(mut self) -> Self {
        let closing = &mut self.details().closing;
        closing.kinds = c::EVERY_KIND;
        closing.on_world = c::EVERY_KIND;
        self
    }

    /// Leaves the closing collectives on `MPI_COMM_WORLD` to the last of some new cases. A message
    /// that one leaves behind still shows, but in a later one.
    pub(crate) fn close_together(cases: &mut [Case]) {
        let mut kinds = 0;
        for case in cases.iter_mut() {
            kinds |= std::mem::take(&mut case.details().closing.on_world);
        }
        if let Some(last) = cases.last_mut() {
            last.details().closing.on_world = kinds;
        }
    }

    pub(super) fn is(&self, other: &Case) -> bool {
        Arc::ptr_eq(&self.details, &other.details)
    }

    pub(crate) fn program(&self) -> &Program {
        &self.analysis.program
    }

    /// The settings with an edition that has all of its procedures. A library may have procedures
    /// of a later edition than it claims, as Open MPI 5.0 has persistent collectives.
    pub(super) fn with_its_procedures(&self, settings: &Settings) -> Settings {
        let editions = self.procedures.iter().map(|procedure| procedure.since);
        Settings {
            edition: editions.fold(settings.edition, Ord::max),
            ..settings.clone()
        }
    }

    pub(crate) fn ranks(&self) -> u32 {
        self.program().ranks.len() as u32
    }

    /// Whether the standard says what every library has to do with it.
    pub(crate) fn is_correct(&self) -> bool {
        matches!(self.analysis.verdict, Verdict::Correct)
    }

    pub(crate) fn does_io(&self) -> bool {
        self.procedures.iter().any(|procedure| procedure.is_io())
    }

    /// Whether a fault may show in few of its tries.
    pub(crate) fn may_race(&self) -> bool {
        *self.may_race.get_or_init(|| {
            // Partitions travel in the background, as nonblocking file accesses do.
            self.analysis.may_race() || self.procedures.iter().any(|it| it.chapter() == PARTITIONED)
        })
    }

    /// Whether it asks the library to order what several ranks do to a file.
    pub(crate) fn asks_for_ordering(&self) -> bool {
        self.ranks() > 1 && self.procedures.iter().any(|it| it.is(Fact::MayRace))
    }

    /// Too large to be run over and over, or beside others.
    pub(crate) fn is_heavy(&self) -> bool {
        self.bytes > HEAVY_BYTES
    }

    pub(super) fn gives_hints(&self) -> bool {
        let calls = self.program().ranks.iter().flat_map(|rank| &rank.calls);
        let mut args = calls.flat_map(|call| &call.args);
        args.any(|arg| matches!(arg, Arg::Info(_)))
    }

    /// The procedure under test, as far as that can be told: the first labelled call of the
    /// most specialized kind, or else the last call of that kind.
    pub(crate) fn subject(&self) -> Option<&'static Procedure> {
        let program = self.program();
        let calls = program.ranks.iter().flat_map(|rank| &rank.calls);
        let key = |call: &&Call| {
            let site = &program.sites[call.site as usize];
            let line = i64::from(site.line);
            let place = if site.label.is_some() {
                (1, -line)
            } else {
                (0, line)
            };
            (specialty(call.procedure()), place)
        };
        calls.max_by_key(key).map(Call::procedure)
    }

    /// The procedure that answers for a call. For one that starts or completes requests, it is
    /// the procedure that made them, if one did.
    pub(crate) fn responsible(&self, at: CallRef) -> &'static Procedure {
        fn requests(call: &Call, direction: Direction) -> impl Iterator<Item = &Handle> {
            let args = call.procedure().params.iter().zip(&call.args);
            args.filter(move |(param, _)| {
                param.ty == Type::Handle(Kind::Request) && param.direction == direction
            })
            .flat_map(|(_, arg)| arg.handles())
        }
        let call = self.program().call(at);
        let used: Vec<_> = requests(call, Direction::InOut).collect();
        let earlier = &self.program().ranks[at.rank as usize].calls[..at.index as usize];
        let made =
            |call: &&Call| requests(call, Direction::Out).any(|request| used.contains(&request));
        let mut makers = earlier.iter().filter(made).map(Call::procedure);
        match makers.next() {
            Some(first) if makers.all(|other| other.id == first.id) => first,
            _ => call.procedure(),
        }
    }

    pub(crate) fn chapter(&self) -> &'static str {
        let subject = self.subject().map(Procedure::chapter);
        let chapter = CHAPTERS.iter().find(|(number, _)| Some(*number) == subject);
        chapter.map_or("other", |(_, name)| name)
    }

    /// What a run file says of it.
    pub(crate) fn entry(&self) -> mpiref_reports::Scenario {
        let subject = self.subject();
        let mut procedures = self.procedures.clone();
        procedures.sort_by_key(|procedure| Some(procedure.id) != subject.map(|subject| subject.id));
        mpiref_reports::Scenario {
            title: self.scenario.title.clone(),
            chapter: self.chapter().into(),
            procedures: procedures
                .iter()
                .map(|procedure| procedure.name.clone())
                .collect(),
            rules: self
                .analysis
                .rules
                .iter()
                .map(|rule| rule.id.into())
                .collect(),
            source: self.scenario.text.clone(),
            proposal: procedures.iter().any(|procedure| procedure.is_proposal()),
            may_race: self.may_race(),
        }
    }
}

/// How unlikely it is that a scenario calls this only to set something up or to look at it.
fn specialty(procedure: &Procedure) -> (Topic, Role) {
    let moves_data = procedure
        .params
        .iter()
        .any(|param| param.ty == Type::Buffer);
    let topic = match procedure.chapter() {
        _ if procedure.is_proposal() => Topic::Proposal,
        14 => Topic::Files,
        8 => Topic::Topologies,
        6 if moves_data => Topic::CollectiveData,
        7 => Topic::Communicators,
        4 | 6 => Topic::PartitionsAndOtherCollectives,
        3 => Topic::Messages,
        _ => Topic::Datatypes,
    };
    let role = if moves_data {
        Role::MovesData
    } else if procedure.is(Fact::Routine) || procedure.is(Fact::Frees) {
        Role::Routine
    } else {
        Role::Other
    };
    (topic, role)
}

/// From the least special to the most.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Topic {
    Datatypes,
    Messages,
    PartitionsAndOtherCollectives,
    Communicators,
    CollectiveData,
    Topologies,
    Files,
    Proposal,
}

/// The same within a topic.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Role {
    Routine,
    Other,
    MovesData,
}

/// The chapters that have procedures in the table, by number and by name.
pub(crate) const CHAPTERS: [(u32, &str); 9] = [
    (3, "point-to-point"),
    (4, "partitioned"),
    (5, "datatypes"),
    (6, "collectives"),
    (7, "communicators"),
    (8, "topology"),
    (9, "environment"),
    (10, "info"),
    (14, "io"),
];

/// One try of a case: as it is, or with one of its holds.
#[derive(Clone)]
pub(super) struct Job {
    pub case: Case,
    /// An index into the case's holds.
    pub hold: Option<usize>,
}

impl Job {
    pub(super) fn plain(case: &Case) -> Job {
        Job {
            case: case.clone(),
            hold: None,
        }
    }

    pub(super) fn holds(case: &Case) -> impl Iterator<Item = Job> {
        (0..case.holds.len()).map(|index| Job {
            case: case.clone(),
            hold: Some(index),
        })
    }

    pub(super) fn hold(&self) -> Option<&Hold> {
        self.hold.map(|index| &self.case.holds[index])
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use mpiref_scenarios::generate::Generator;

    /// A hunt explores one execution of most programs. This explores all.
    #[test]
    fn generated_programs_are_correct_under_every_choice() {
        const BATCHES: u64 = 150;
        let generator = Generator {
            seed: 3,
            only: None,
            ranks: Some(3),
            procedures: Vec::new(),
        };
        let settings = Settings::default();
        let mut exhausted = 0;
        let mut with_choices = 0;
        for batch in 0..BATCHES {
            let program = generator.batch(batch)[0].print();
            let case = Case::generated(&program, &settings).unwrap();
            let analysis = analyze(&case.scenario, 3, &settings).unwrap();
            let is_correct = matches!(analysis.verdict, Verdict::Correct);
            assert!(is_correct, "{}", program.id());
            exhausted += u64::from(analysis.exhaustive);
            with_choices += u64::from(analysis.executions > 1);
        }
        assert!(exhausted >= BATCHES * 9 / 10, "{exhausted}");
        assert!(with_choices > 0);
    }
}
