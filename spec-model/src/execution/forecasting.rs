//! Makes a [`Forecast`] of one execution.
//!
//! Where the standard leaves a value open, the judge goes on from the one that it has seen. Here
//! the machine goes on from its own, so this is the execution that the judge would come to.

use crate::machine::{Machine, Returned};
use crate::procedures::Fact;
use crate::program::RankProgram;
use crate::program::allowed::Allowed;
use crate::program::forecast::{Change, Forecast, RankForecast};

pub(crate) struct Forecaster {
    ranks: Vec<RankForecast>,
    /// By rank and buffer, the place of its latest change.
    latest: Vec<Vec<Option<usize>>>,
}

impl Forecaster {
    pub fn new(ranks: usize) -> Forecaster {
        Forecaster {
            ranks: (0..ranks).map(|_| RankForecast::default()).collect(),
            latest: vec![Vec::new(); ranks],
        }
    }

    /// Takes in the call that the current rank has returned from, which is the last of `own`.
    /// `None` if it cannot be foreseen.
    pub fn note_call(
        &mut self,
        m: &mut Machine,
        own: &RankProgram,
        returned: &Returned,
    ) -> Option<()> {
        let call = own.calls.last()?;
        let procedure = call.procedure();
        // What these do depends on the edition that a library claims, or on what it has.
        let depends_on_library = returned.error.is_some()
            || procedure.is(Fact::TakesNull) && call.since() > procedure.since
            || procedure.is(Fact::Optional);
        if depends_on_library {
            return None;
        }
        let pinned = |allowed| match allowed {
            Allowed::Chosen(ours) | Allowed::AsChosen(_, ours) => Allowed::Int(ours),
            other => other,
        };
        let outputs = m.outputs(call, returned).into_iter().map(pinned);
        self.ranks[m.rank].outputs.extend(outputs);
        let (rank, index) = (m.rank, m.here().index);
        let mut watched = returned.watch.iter();
        watched.try_for_each(|&buffer| self.note_buffer(m, rank, own, index, buffer))
    }

    fn note_buffer(
        &mut self,
        m: &mut Machine,
        rank: usize,
        own: &RankProgram,
        call: u32,
        buffer: u32,
    ) -> Option<()> {
        let platform = m.platform();
        let data = &mut m.processes[rank].memory.buffers[buffer as usize].data;
        if !data.is_exact() {
            if (data.first_wrong(platform, &data.bytes, 0..data.len())).is_some() {
                return None;
            }
            data.settle_as_it_is();
        }
        let changes = &mut self.ranks[rank].changes;
        self.latest[rank].resize(own.buffers.len(), None);
        let latest = &mut self.latest[rank][buffer as usize];
        let before = match *latest {
            Some(place) => &changes[place].bytes,
            None => &own.buffers[buffer as usize].initial,
        };
        if data.bytes != *before {
            *latest = Some(changes.len());
            changes.push(Change {
                call,
                buffer,
                bytes: data.bytes.clone(),
            });
        }
        Some(())
    }

    /// Takes in the buffers and the files of an execution that has finished.
    pub fn conclude(mut self, m: &mut Machine, programs: &[RankProgram]) -> Option<Forecast> {
        for (rank, own) in programs.iter().enumerate() {
            for buffer in 0..own.buffers.len() as u32 {
                self.note_buffer(m, rank, own, own.calls.len() as u32, buffer)?;
            }
        }
        Some(Forecast {
            ranks: self.ranks,
            files: m.final_files(),
        })
    }
}
