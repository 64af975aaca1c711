//! The process that a library's launcher starts for each rank. It loads the shim, makes the
//! calls of each program that it is given, and records what it sees. It judges nothing.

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
mod stacks;
mod traces;

pub use idling::yield_or_nap;

use crate::bell::{Bell, Party};
use crate::protocol::{Description, Event, STOP, Task, Variable};
use abi::Abi;
use anyhow::{Context, Result, anyhow, ensure};
use ffi::Shim;
use journal::Journal;
use lending::Lender;
use mapping::Mapping;
use mpiref_spec_model::procedures::Procedure;
use rank::Rank;
use std::panic::{self, AssertUnwindSafe};
use std::path::Path;
use std::time::Duration;
use std::{fs, thread};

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
        missing: ids.filter(|id| !shim.has(*id)).collect(),
    })
}

pub fn variables(shim: &Path) -> Result<Vec<Variable>> {
    Ok(Shim::load(shim)?.variables())
}

/// Runs batches from `dir` until told to stop.
pub fn serve(shim: &Path, dir: &Path, ranks: u32, crowded: bool) -> Result<()> {
    let runner = fs::read_to_string(protocol::lock_file(dir)).with_context(|| {
        format!(
            "cannot see {}; ranks on other hosts need a shared --work-dir",
            dir.display()
        )
    })?;
    let shared = runner != protocol::whereabouts();
    if !shared {
        end_with_runner(dir)?;
    }
    journal::default_fault_handlers()?;
    let mut shim = Shim::load(shim)?;
    shim.init(crowded)?;
    ensure!(
        shim.size == ranks,
        "MPI_COMM_WORLD has {} ranks instead of {ranks}; does the launcher belong to this library?",
        shim.size
    );
    let mut journal = Journal::open(&protocol::journal_file(dir, shim.rank), shared)?;
    stacks::prepare(dir, shim.rank)?;
    journal.note_fatal_signals()?;
    journal.note_exit();
    let bell = Bell::new(dir, Party::Rank(shim.rank)).context("cannot make a socket")?;
    journal.write(&Event::Ready {
        pid: (!shared).then(std::process::id),
    })?;
    let served = panic::catch_unwind(AssertUnwindSafe(|| {
        batches(&shim, dir, &bell, &mut journal)
    }));
    if let Err(error) = served.unwrap_or_else(|_| Err(anyhow!("the worker panicked"))) {
        journal.write(&Event::Broken(format!("{error:#}")))?;
        return Err(error);
    }
    shim.finalize();
    Ok(())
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

fn batches(shim: &Shim, dir: &Path, bell: &Bell, journal: &mut Journal) -> Result<()> {
    let abi = Abi::new(shim.values());
    let lender = Lender::new()?;
    let mut serial = 0_u32;
    for batch in 1.. {
        shim.tick(false);
        bell.ring(Party::Runner, batch - 1);
        let goes_on = await_batch(shim, dir, bell, batch)?;
        if shim.rank == 0 {
            for rank in 1..shim.size {
                bell.ring(Party::Rank(rank), batch);
            }
        }
        if !goes_on {
            break;
        }
        journal.rewind();
        // Out of the heap and read-only, so that a stray write cannot spoil the programs to come.
        let input = fs::File::open(protocol::input_file(dir, shim.rank))?;
        let input = Mapping::for_reading(&input).context("cannot map the batch")?;
        let mut rest = input.bytes();
        while !rest.is_empty() {
            let task: Task;
            (task, rest) = postcard::take_from_bytes(rest).context("its batch is damaged")?;
            serial = serial.wrapping_add(1);
            journal.begin(&task);
            shim.tick(!task.no_signals);
            if let Some(directory) = &task.directory {
                std::env::set_current_dir(directory)
                    .with_context(|| format!("cannot enter {}", directory.display()))?;
            }
            Rank::new(shim, &abi, &lender, &task.program, serial)?.run(&task, journal)?;
            lender.reclaim();
            if task.directory.is_some() {
                std::env::set_current_dir(dir)?;
            }
        }
    }
    Ok(())
}

/// Waits for a batch; false means stop. The file is opened anew each time, which is when a
/// network file system looks for changes.
fn await_batch(shim: &Shim, dir: &Path, bell: &Bell, batch: u64) -> Result<bool> {
    const LONGEST_PAUSE: Duration = Duration::from_millis(25);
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
        pause = (2 * pause).min(LONGEST_PAUSE);
    }
}
