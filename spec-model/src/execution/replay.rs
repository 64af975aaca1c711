//! Feeds a program's calls to the machine.

use crate::machine::{Machine, Result, Returned, Source};
use crate::program::{Call, Program};

/// Looks on while a program is replayed.
pub(crate) trait Watcher {
    fn returned(&mut self, _: &mut Machine, _: &Program, _: Returned) -> Result<()> {
        Ok(())
    }

    fn ends(&mut self, _: &mut Machine, _: &Program) -> Result<()> {
        Ok(())
    }
}

impl Watcher for () {}

pub(crate) struct Replay<'a, W> {
    program: &'a Program,
    /// For each rank, how many calls it has made.
    made: Vec<usize>,
    /// For each rank, the most calls that it makes, if the replay is to stop short.
    most: &'a [usize],
    started: bool,
    pub watcher: W,
}

impl<'a, W> Replay<'a, W> {
    pub fn new(program: &'a Program, watcher: W) -> Self {
        Replay {
            program,
            made: vec![0; program.ranks.len()],
            most: &[],
            started: false,
            watcher,
        }
    }

    pub fn up_to(self, most: &'a [usize]) -> Self {
        Replay { most, ..self }
    }

    /// Makes the files and the buffers, which exist before the first call.
    fn set_up(&self, m: &mut Machine) -> Result<()> {
        for (name, bytes) in &self.program.files {
            m.files_mut().preset(name, bytes.clone())?;
        }
        let platform = m.platform();
        for (process, rank) in m.processes.iter_mut().zip(&self.program.ranks) {
            for buffer in &rank.buffers {
                process
                    .memory
                    .declare(buffer, platform, self.program.ranks.len());
            }
        }
        Ok(())
    }
}

impl<W: Watcher> Source for Replay<'_, W> {
    fn next(&mut self, m: &mut Machine) -> Result<Option<(&Call, u32)>> {
        if !std::mem::replace(&mut self.started, true) {
            self.set_up(m)?;
        }
        let Some(call) = self.program.ranks[m.rank].calls.get(self.made[m.rank]) else {
            return self.watcher.ends(m, self.program).map(|()| None);
        };
        self.made[m.rank] += 1;
        for store in &call.stores {
            m.process().memory.buffers[store.buffer as usize]
                .data
                .store(store.at, &store.bytes, 0..store.bytes.len());
        }
        Ok(Some((call, self.program.sites[call.site as usize].line)))
    }

    fn returned(&mut self, m: &mut Machine, returned: Returned) -> Result<()> {
        self.watcher.returned(m, self.program, returned)
    }

    fn is_held(&self, rank: usize) -> bool {
        self.most.get(rank) == Some(&self.made[rank])
    }
}
