//! Sections 11.2 and 11.4: starting and ending MPI in the world model. A scenario lies between the two.

use crate::caching;
use crate::machine::args::*;
use crate::machine::{Chapter, Done, Flow, Joining, Machine, Result, Stop};
use crate::procedures::Fact;
use crate::program::Handle;
use crate::program::allowed::Allowed;
use crate::standard::constants::{
    self, Named, THREAD_FUNNELED, THREAD_MULTIPLE, THREAD_SERIALIZED, THREAD_SINGLE,
};
use crate::standard::rules;
use std::any::Any;

const LEVELS: [i64; 4] = [
    THREAD_SINGLE,
    THREAD_FUNNELED,
    THREAD_SERIALIZED,
    THREAD_MULTIPLE,
];

/// The chapter. It keeps the phase of each rank of a live run.
pub(crate) struct World;

impl Chapter for World {
    fn state(&self) -> Box<dyn Any> {
        Box::new(Vec::<Phase>::new())
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Phase {
    Uninitialized,
    /// With this level of thread support.
    Initialized(i64),
    Finalized,
}

fn phase(m: &Machine) -> Phase {
    if !m.is_live() {
        return Phase::Initialized(THREAD_SINGLE);
    }
    let phases: &Vec<Phase> = m.states.get();
    phases.get(m.rank).copied().unwrap_or(Phase::Uninitialized)
}

fn enter_phase(m: &mut Machine, phase: Phase) {
    let phases: &mut Vec<Phase> = m.states.get_mut();
    phases.resize(m.processes.len(), Phase::Uninitialized);
    phases[m.rank] = phase;
}

/// 11.4.1: the current call is one that the process can make now.
pub(crate) fn require_available(m: &Machine) -> Result<()> {
    let when = match phase(m) {
        Phase::Initialized(_) => return Ok(()),
        Phase::Uninitialized => "before MPI_Init",
        Phase::Finalized => "after MPI_Finalize",
    };
    let procedure = m.procedure();
    m.require(procedure.is(Fact::Anytime), rules::CALL_INITIALIZED, || {
        format!("{} is called {when}", procedure.name)
    })
}

pub(crate) fn has_finalized(m: &Machine) -> bool {
    phase(m) == Phase::Finalized
}

/// 11.2.2: the current rank of a live run has ended normally.
pub(crate) fn require_finalized(m: &Machine) -> Result<()> {
    m.require(
        !matches!(phase(m), Phase::Initialized(_)),
        rules::FINALIZE_CALLED,
        || "the process ends after this call, without MPI_Finalize",
    )
}

fn start(m: &mut Machine, level: i64) -> Result<()> {
    m.require(
        phase(m) == Phase::Uninitialized,
        rules::INIT_ONCE,
        || "MPI has been initialized before",
    )?;
    enter_phase(m, Phase::Initialized(level));
    Ok(())
}

/// 11.2.1: initializes MPI for a single thread.
pub(crate) fn init(m: &mut Machine, _: MPI_Init) -> Result<Flow> {
    start(m, THREAD_SINGLE)?;
    Ok(Flow::done())
}

/// 11.2.1: initializes MPI with the level that is asked for, or else with the highest that the
/// library has. The model takes one call at a time.
pub(crate) fn init_thread(m: &mut Machine, a: MPI_Init_thread) -> Result<Flow> {
    let provided = match a.required.value {
        THREAD_MULTIPLE => THREAD_SERIALIZED,
        level if LEVELS.contains(&level) => level,
        other => {
            return m.refuse(
                rules::CALL_ARGUMENT,
                format!("required cannot be {}", constants::spell(other)),
            );
        }
    };
    start(m, provided)?;
    Ok(Flow::values([Allowed::Int(provided)]))
}

/// 11.2.1: the level that was provided. A library may give any to a process that asked for none.
pub(crate) fn query_thread(m: &mut Machine, _: MPI_Query_thread) -> Result<Flow> {
    m.cite(rules::THREAD_LEVEL);
    Ok(Flow::values([match phase(m) {
        Phase::Initialized(level) if m.is_live() => Allowed::Int(level),
        _ => Allowed::OneOf(LEVELS.into()),
    }]))
}

/// 11.2.1: whether the calling thread has initialized MPI. The model knows of that one only.
pub(crate) fn is_thread_main(m: &mut Machine, _: MPI_Is_thread_main) -> Result<Flow> {
    m.cite(rules::THREAD_LEVEL);
    Ok(Flow::values([Allowed::flag(true)]))
}

/// 11.2.2: ends MPI. It first deletes the attributes of `MPI_COMM_SELF`, whose functions can still
/// call anything (11.2.4). By then the process has completed all that it started. The call is
/// collective over `MPI_COMM_WORLD`.
pub(crate) fn finalize(m: &mut Machine, _: MPI_Finalize) -> Result<Flow> {
    caching::delete_all(m, Handle::Named(Named::CommSelf))?;
    m.require_nothing_pending()?;
    let world = m.comm(CommArg::new("MPI_COMM_WORLD", Handle::Named(Named::World)))?;
    let part = Joining::new((), |_, m, _| {
        enter_phase(m, Phase::Finalized);
        m.process().handlers.finalize();
        Ok(Done::default())
    });
    m.collective(world, part)
}

/// 11.2.3: whether MPI has been initialized, even if it has been finalized since.
pub(crate) fn initialized(m: &mut Machine, _: MPI_Initialized) -> Result<Flow> {
    m.cite(rules::INIT_ONCE);
    m.mention(rules::CALL_INITIALIZED);
    Ok(Flow::values([Allowed::flag(
        phase(m) != Phase::Uninitialized,
    )]))
}

/// 11.2.3: whether `MPI_Finalize` has returned.
pub(crate) fn finalized(m: &mut Machine, _: MPI_Finalized) -> Result<Flow> {
    m.cite(rules::FINALIZE_CALLED);
    Ok(Flow::values([Allowed::flag(phase(m) == Phase::Finalized)]))
}

/// 11.4.2: ends the processes of the communicator. A library may end all others too.
pub(crate) fn abort(m: &mut Machine, a: MPI_Abort) -> Result<Flow> {
    m.comm(a.comm)?;
    Err(Box::new(Stop::Aborted(a.errorcode.value)))
}
