//! The settings that make a library use each of its algorithms and components in turn, found
//! among its control variables.

mod mixing;
mod mpich;
mod needs;
mod open_mpi;
mod romio;

use super::Target;
use super::launcher::Environment;
use crate::library::Family;
use anyhow::{Result, ensure};
use mpiref_spec_model::procedures::{Form, Positioning, Procedure};
use mpiref_spec_model::program::Program;
use needs::Needs;

/// One setting of a sweep.
#[derive(Clone, Debug, Default)]
pub(crate) struct Forced {
    /// Such as `coll_tuned_bcast_algorithm=pipeline`.
    pub name: String,
    /// The procedures whose code it changes.
    pub procedures: Vec<&'static Procedure>,
    environment: Environment,
    needs: Needs,
    /// The parameters at the end of its name: how it spells each, and its variable.
    dials: Vec<(&'static str, String)>,
    role: Role,
    /// If it is several settings at once, those.
    parts: Vec<Forced>,
}

/// How a setting goes with others.
#[derive(Clone, Debug, Default, PartialEq)]
enum Role {
    /// With any that affects other calls.
    #[default]
    Any,
    /// Likewise, but it brings this layout of nodes with it.
    InLayout(String),
    /// It lays one host out as several nodes.
    Layout,
    /// Others would hide it.
    Apart,
}

/// Values for some parameters of an algorithm, by the ends of their names.
type Tuning = &'static [(&'static str, &'static str)];

/// The bytes of a segment, a chunk or a cycle, at which a few elements already take several. They
/// hold the largest basic type, and are no multiple of it.
const SEGMENT: &str = "40";

impl Forced {
    fn new(
        name: String,
        environment: &[(&str, &str)],
        affects: impl Fn(&Procedure) -> bool,
    ) -> Self {
        Forced {
            name,
            procedures: Procedure::all()
                .iter()
                .filter(|procedure| !procedure.is_proposal() && affects(procedure))
                .collect(),
            environment: environment
                .iter()
                .map(|&(name, value)| (name.into(), value.into()))
                .collect(),
            ..Forced::default()
        }
    }

    /// The same with one more variable, which its name does not tell.
    fn and(mut self, name: &str, value: &str) -> Self {
        self.environment.insert(name.into(), value.into());
        self
    }

    /// A further setting, with some parameters changed. `variable` gives the whole name of one that
    /// the library has.
    fn tuned(&self, tuning: Tuning, variable: impl Fn(&str) -> Option<String>) -> Option<Self> {
        let mut tuned = self.clone();
        for &(end, value) in tuning {
            if let Some(name) = variable(end) {
                tuned.name += &format!(",{end}={value}");
                tuned.environment.insert(name.clone(), value.into());
                tuned.dials.push((end, name));
                tuned.needs.little_data |= value == SEGMENT;
            }
        }
        (tuned.name != self.name).then_some(tuned)
    }

    /// Whether the setting matters to a program, and the program keeps to its preconditions.
    pub(crate) fn affects(&self, program: &Program) -> bool {
        if self.parts.is_empty() {
            return self.matters_to(program) && self.needs.are_met_by(program);
        }
        // The library may call an algorithm for two ranks by itself.
        let is_safe = |part: &Forced| {
            part.needs.are_met_by(program) || !part.needs.two_ranks && !part.matters_to(program)
        };
        self.parts.iter().any(|it| it.matters_to(program)) && self.parts.iter().all(is_safe)
    }

    fn matters_to(&self, program: &Program) -> bool {
        let mut calls = program.ranks.iter().flat_map(|rank| &rank.calls);
        let is_affected = |id| {
            self.procedures
                .binary_search_by_key(&id, |procedure| procedure.id)
                .is_ok()
        };
        let is_io = self
            .procedures
            .first()
            .is_some_and(|procedure| procedure.is_io());
        (program.ranks.len() > 1 || is_io)
            && calls.any(|call| is_affected(call.procedure))
            && self.needs.are_met_by_communicators(program)
    }
}

fn is_collective(procedure: &Procedure) -> bool {
    procedure.pattern().is_some()
}

/// The accesses that a library may gather at a few ranks.
fn is_aggregated(procedure: &Procedure) -> bool {
    let access = procedure.access();
    access.is_some_and(|it| it.collective && it.positioning != Positioning::Ordered)
}

/// The forms that `bcast` or `ibcast` stands for. Both libraries build the persistent form
/// from the nonblocking one.
fn forms_of(name: &str) -> impl Fn(&Procedure) -> bool + use<> {
    let named = Procedure::named(&format!("MPI_{name}")).filter(|named| is_collective(named));
    move |procedure| {
        named.is_some_and(|named| {
            named.base == procedure.base
                && (named.form == Form::Blocking) == (procedure.form == Form::Blocking)
        })
    }
}

impl Target {
    /// The settings to force, but for those that would undo one of the user's.
    pub(crate) fn sweep(&self) -> Result<Vec<Forced>> {
        let variables = self.setup.variables()?;
        let mut all = match self.setup.identity.family {
            Family::OpenMpi if self.only_io => romio::settings()?,
            Family::OpenMpi => open_mpi::settings(&variables, self.setup.launcher.is_ours),
            Family::Mpich | Family::Mvapich | Family::Cray => {
                [mpich::settings(&variables), romio::settings()?].concat()
            }
            Family::Intel | Family::Reference | Family::Other => mpich::settings(&variables),
        };
        ensure!(
            !all.is_empty(),
            "{} shows no control variables that mpiref knows how to sweep",
            self.library.label()
        );
        let set = &self.library.settings.environment;
        let agrees =
            |(name, value): (&String, &String)| set.get(name).is_none_or(|theirs| theirs == value);
        all.retain(|forced| {
            forced.procedures.iter().any(|it| self.supports(it))
                && forced.environment.iter().all(agrees)
        });
        all.sort_by(|a, b| a.name.cmp(&b.name));
        all.dedup_by(|a, b| a.name == b.name);
        Ok(all)
    }

    /// The same library under one more setting.
    pub(crate) fn with(&self, forced: &Forced) -> Target {
        let mut target = self.twin();
        let settings = &mut target.library.settings;
        settings.forced = Some(forced.name.clone());
        settings.environment.extend(forced.environment.clone());
        target.environment.extend(forced.environment.clone());
        target.rest();
        target
    }
}
