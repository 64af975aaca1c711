//! The process that a library's launcher starts for each rank. It loads the shim, makes the
//! calls of each program that it is given, and records what it sees. It judges nothing.

mod abi;
mod addresses;
mod arguments;
mod ffi;
mod idling;
mod journal;
mod mapping;
mod memory;
mod outputs;
mod probe;
mod rank;

pub(crate) use addresses::restart_at_fixed_addresses;
pub use idling::yield_or_nap;

use crate::bell::{Bell, Party};
use crate::protocol::{self, Description, Event, STOP, Task, Variable};
use abi::Abi;
use anyhow::{Context, Result, anyhow, ensure};
use ffi::Shim;
use journal::Journal;
use mpiref_spec_model::procedures::Procedure;
use rank::Rank;
use std::io::Read;
use std::panic::{self, AssertUnwindSafe};
use std::path::Path;
use std::time::Duration;
use std::{fs, thread};

/// Asks a library about itself, which needs no launcher.
pub(crate) fn describe(shim: &Path) -> Result<Description> {
    let shim = Shim::load(shim)?;
    let (edition, version) = shim.version();
    let ids = Procedure::all().iter().map(|procedure| procedure.id);
    Ok(Description {
        version: version.trim().into(),
        edition,
        platform: Abi::new(shim.values()).platform,
        missing: ids.filter(|id| !shim.has(*id)).collect(),
    })
}

pub(crate) fn variables(shim: &Path) -> Result<Vec<Variable>> {
    Ok(Shim::load(shim)?.variables())
}

/// Runs batches from `dir` until told to stop.
pub(crate) fn serve(shim: &Path, dir: &Path, ranks: u32, crowded: bool) -> Result<()> {
    let session = fs::read_to_string(protocol::lock_file(dir)).with_context(|| {
        format!(
            "cannot see {}; ranks on other hosts need a shared --work-dir",
            dir.display()
        )
    })?;
    let shared = session != protocol::whereabouts();
    if !shared {
        end_with_session(dir)?;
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

/// Makes sure that even a hung rank ends when the session does, however that dies.
fn end_with_session(dir: &Path) -> Result<()> {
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
    let (mut serial, mut input) = (0u32, Vec::new());
    for batch in 1.. {
        shim.tick(false);
        bell.ring(Party::Session, batch - 1);
        let goes_on = await_batch(shim, dir, bell, batch)?;
        if shim.rank == 0 {
            (1..shim.size).for_each(|rank| bell.ring(Party::Rank(rank), batch));
        }
        if !goes_on {
            break;
        }
        journal.rewind();
        input.clear();
        fs::File::open(protocol::input_file(dir, shim.rank))?.read_to_end(&mut input)?;
        let mut rest = &input[..];
        while !rest.is_empty() {
            let task: Task;
            (task, rest) = postcard::take_from_bytes(rest)?;
            serial = serial.wrapping_add(1);
            journal.begin(&task);
            shim.tick(!task.no_signals);
            if let Some(directory) = &task.directory {
                std::env::set_current_dir(directory)
                    .with_context(|| format!("cannot enter {}", directory.display()))?;
            }
            Rank::new(shim, &abi, &task.program, serial)?.run(&task, journal)?;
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
    let (path, mut pause) = (protocol::signal_file(dir), Duration::from_millis(2));
    loop {
        let signal = fs::read(&path).context("the session has gone")?;
        if signal == STOP.to_le_bytes() || signal == batch.to_le_bytes() {
            return Ok(signal != STOP.to_le_bytes());
        }
        // A rank that is still in its last collective may need a message that waits here.
        shim.progress();
        bell.wait(pause);
        pause = (2 * pause).min(Duration::from_millis(25));
    }
}
