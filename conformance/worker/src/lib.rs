//! The process that a library's launcher starts for each rank. It loads the shim, makes the
//! calls of each program that it is given, and records what it sees, less the buffers that are as
//! forecast. It accuses nobody.

// A part of the `mpiref` command, with no promise of compatibility.
#![doc(hidden)]

mod abi;
mod arguments;
pub mod bell;
mod ffi;
mod hold;
mod idling;
mod journal;
mod lending;
mod mapping;
mod memory;
mod outputs;
pub mod protocol;
mod rank;
mod reports;
mod stacks;
mod threads;
mod tools;
mod traces;

pub use idling::yield_or_nap;
pub use stacks::ask_for_stack;

use crate::bell::{Bell, Party};
use crate::protocol::{Description, STOP, Seat, Task, Variable};
use abi::Abi;
use anyhow::{Context, Result, ensure};
use ffi::Shim;
use mapping::Mapping;
use mpiref_spec_model::constants::Named;
use mpiref_spec_model::platform::Basic;
use mpiref_spec_model::procedures::Procedure;
use std::path::Path;
use std::time::Duration;
use std::{fs, thread};
use threads::{Assignment, Desk, Helper, Process};

/// Asks a library about itself, which needs no launcher.
pub fn describe(shim: &Path) -> Result<Description> {
    let shim = Shim::load(shim)?;
    let (edition, version) = shim.version();
    let ids = Procedure::all().iter().map(|procedure| procedure.id);
    let abi = Abi::new(shim.values());
    Ok(Description {
        version: version.trim().into(),
        edition,
        platform: abi.platform,
        lacking: abi.lacking(),
        has_subarrays: abi.has_subarrays(),
        missing: ids.filter(|id| !shim.has(*id)).collect(),
    })
}

pub fn variables(shim: &Path) -> Result<Vec<Variable>> {
    Ok(Shim::load(shim)?.variables())
}

/// The workers of one launch.
pub struct Crew {
    pub ranks: u32,
    pub threads: u32,
    /// They compete for cores.
    pub crowded: bool,
    /// They may nap while MPI starts and ends.
    pub naps: bool,
}

/// Runs batches from `dir` until told to stop.
pub fn serve(shim: &Path, dir: &Path, crew: Crew) -> Result<()> {
    let Crew { ranks, threads, .. } = crew;
    let runner = fs::read_to_string(protocol::lock_file(dir)).with_context(|| {
        format!(
            "cannot see {}; ranks on other hosts need a shared --work-dir",
            dir.display()
        )
    })?;
    let is_remote = runner != protocol::whereabouts();
    if !is_remote {
        end_with_runner(dir)?;
    }
    journal::default_fault_handlers()?;
    reports::listen(dir);
    if let Some(tools) = &*tools::TOOLS {
        tools.keep_counts(dir)?;
    }
    let mut shim = Shim::load(shim)?;
    if crew.naps {
        idling::nap_unseen();
    }
    shim.init(crew.crowded, threads > 1)?;
    ensure!(
        shim.size == ranks,
        "MPI_COMM_WORLD has {} ranks instead of {ranks}; does the launcher belong to this library?",
        shim.size
    );
    let process = Process {
        shim: &shim,
        abi: &Abi::new(shim.values()),
        dir,
        is_remote,
    };
    if ranks == 1 {
        let names = sizeless(&shim, process.abi).join("\n");
        fs::write(protocol::sizeless_file(dir), names)?;
    }
    let duplicates = process.duplicates(threads)?;
    let mut desk = Desk::new(process, 0, duplicates.first().copied())?;
    stacks::prepare(dir, shim.rank)?;
    desk.journal.note_fatal_signals()?;
    desk.journal.note_exit();
    let bell = Bell::new(dir, Party::Rank(shim.rank)).context("cannot make a socket")?;
    thread::scope(|scope| {
        let others = (0..).zip(&duplicates).skip(1);
        let helpers = others.map(|(thread, own)| Helper::start(scope, process, thread, *own));
        let helpers = helpers.collect::<Result<Vec<_>>>()?;
        desk.announce()?;
        let served = desk.reporting(|desk| batches(process, &bell, desk, &helpers));
        served.unwrap_or_else(give_up);
        anyhow::Ok(())
    })?;
    if crew.naps {
        idling::nap_unseen();
    }
    process.free(&duplicates);
    shim.finalize();
    reports::catch_up();
    Ok(())
}

/// See [`protocol::sizeless_file`].
fn sizeless(shim: &Shim, abi: &Abi) -> Vec<&'static str> {
    let lacking = abi.lacking();
    let optional = Basic::ALL.iter().filter(|basic| basic.is_optional());
    let named = optional.filter(|basic| !lacking.iter().any(|name| name == basic.name()));
    let sizeless = named.filter(|&&basic| !shim.type_has_size(abi.handle(Named::Basic(basic))));
    sizeless.map(|basic| basic.name()).collect()
}

/// Ends the rank at once, since its other threads may be in calls that never return.
fn give_up(error: anyhow::Error) {
    eprintln!("error: {error:#}");
    journal::vanish()
}

/// Makes sure that even a hung rank ends when the runner does, however that dies.
fn end_with_runner(dir: &Path) -> Result<()> {
    let lock = fs::File::open(protocol::lock_file(dir))?;
    thread::spawn(move || {
        if nix::fcntl::Flock::lock(lock, nix::fcntl::FlockArg::LockShared).is_ok() {
            journal::vanish();
        }
    });
    Ok(())
}

fn batches(process: Process, bell: &Bell, desk: &mut Desk, helpers: &[Helper]) -> Result<()> {
    let Process { shim, dir, .. } = process;
    let mut serial = 0_u32;
    for batch in 1.. {
        shim.tick(false);
        bell.ring(Party::Runner, batch - 1);
        let goes_on = await_batch(process, bell, batch)?;
        if shim.rank == 0 {
            for rank in 1..shim.size {
                bell.ring(Party::Rank(rank), batch);
            }
        }
        if !goes_on {
            break;
        }
        desk.turn_to(batch);
        // Out of the heap and read-only, so that a stray write cannot spoil the programs to come.
        let input = fs::File::open(protocol::input_file(dir, shim.rank))?;
        let input = Mapping::for_reading(&input).context("cannot map the batch")?;
        let mut rest = input.bytes();
        let mut round = Vec::new();
        while !rest.is_empty() {
            let task: Task;
            (task, rest) = postcard::take_from_bytes(rest).context("its batch is damaged")?;
            if task.seat.thread() == 0 {
                play(process, desk, helpers, &mut round)?;
            }
            let is_last = task.seat == Seat::Alone || rest.is_empty();
            serial = serial.wrapping_add(1);
            round.push(Assignment {
                task,
                batch,
                serial,
            });
            if is_last {
                play(process, desk, helpers, &mut round)?;
            }
        }
    }
    Ok(())
}

/// Runs the tasks of a round, and leaves it empty.
fn play(
    process: Process,
    desk: &mut Desk,
    helpers: &[Helper],
    round: &mut Vec<Assignment>,
) -> Result<()> {
    let tasks = || round.iter().map(|it| &it.task);
    // Threads share the current directory, so they get the one that all their directories are in.
    let directory = tasks().find_map(|task| match task.seat {
        Seat::Alone => task.directory.as_deref(),
        Seat::Thread(_) => task.directory.as_deref()?.parent(),
    });
    let leaves = directory.is_some();
    if let Some(directory) = directory {
        std::env::set_current_dir(directory)
            .with_context(|| format!("cannot enter {}", directory.display()))?;
    }
    let takes_signals = !tasks().any(|task| task.no_signals);
    let mut assignments = round.drain(..);
    let Some(own) = assignments.next() else {
        return Ok(());
    };
    process.shim.tick(takes_signals);
    let busy = &helpers[..assignments.len()];
    for (helper, assignment) in busy.iter().zip(assignments) {
        helper.assign(assignment)?;
    }
    desk.run(&own)?;
    busy.iter().try_for_each(Helper::wait)?;
    if leaves {
        std::env::set_current_dir(process.dir)?;
    }
    Ok(())
}

/// Waits for a batch; false means stop. The file is opened anew each time, which is when a
/// network file system looks for changes.
fn await_batch(process: Process, bell: &Bell, batch: u64) -> Result<bool> {
    let Process { shim, dir, .. } = process;
    // A spare launch may wait for long, and the bell reaches it.
    let is_spare = batch == 1 && !process.is_remote;
    let longest = Duration::from_millis(if is_spare { 400 } else { 25 });
    let path = protocol::signal_file(dir);
    let mut pause = Duration::from_millis(2);
    loop {
        let signal = fs::read(&path).context("the runner has gone")?;
        if signal == STOP.to_le_bytes() || signal == batch.to_le_bytes() {
            return Ok(signal != STOP.to_le_bytes());
        }
        // A rank that is still in its last collective may need a message that waits here.
        shim.progress();
        bell.wait(pause);
        pause = (2 * pause).min(longest);
    }
}
