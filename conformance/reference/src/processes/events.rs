//! What a rank says unasked: a call, the return from a function, or the use of guarded memory.

use super::{Processes, Result, garbled};
use crate::bindings::{Answer, BINDINGS};
use crate::wire;
use mpiref_spec_model::live::Event;

/// No message of words is longer.
const MOST_WORDS: usize = 32;
/// After this many calls a rank may remember the answers to unchanging queries. The model sees
/// every call of a short program.
const PLAIN_CALLS: u64 = 1 << 12;

impl Processes<'_> {
    fn site(&mut self, rank: usize, caller: i64) -> Result<u32> {
        if let Some(&site) = self.ranks[rank].sites.get(&caller) {
            return Ok(site);
        }
        self.put(rank, &[wire::LOCATE, caller]);
        let address = self.answer_word(rank)?;
        let file = self.answer_text(rank)?;
        let site = self.sites.number(file, address as u64);
        self.ranks[rank].sites.insert(caller, site);
        Ok(site)
    }

    /// What a rank has sent.
    pub(super) fn event(&mut self, rank: usize) -> Result<Event> {
        let [kind, count] = self.words(rank)?;
        let mut room = [[0; 8]; MOST_WORDS];
        let used = room
            .get_mut(..count as usize)
            .ok_or_else(|| garbled(rank))?;
        self.receive(rank, used.as_flattened_mut())?;
        let words = room.map(i64::from_le_bytes);
        Ok(match (kind, &words[..count as usize]) {
            (wire::CALL, words) => self.call(rank, words)?,
            (wire::RETURNED, &[code, _, _, _, ref cells @ ..]) => {
                self.put(rank, &[wire::FORGET, 0]);
                let cell =
                    |words: &[i64]| std::array::from_fn(|at| words[at / 8].to_le_bytes()[at % 8]);
                Event::Returned {
                    code,
                    cells: cells.chunks_exact(4).map(cell).collect(),
                }
            }
            (wire::TOUCHES, &[start, end, writes, caller]) => Event::Touches {
                addresses: start..end,
                writes: writes != 0,
                site: self.site(rank, caller)?,
            },
            (wire::SPOILT, &[number]) => Event::Spoilt(number as u64),
            _ => return Err(garbled(rank)),
        })
    }

    fn call(&mut self, rank: usize, words: &[i64]) -> Result<Event> {
        let (head, words) = words.split_first_chunk().ok_or_else(|| garbled(rank))?;
        let [number, caller, repeats, has_read_clock, start, end] = *head;
        self.ranks[rank].offered = (start < end).then_some(start..end);
        let polling = &mut self.spinning.ranks[rank];
        polling.pid = self.ranks[rank].wire.pid.unwrap_or_default();
        polling.polls = (polling.polls.saturating_add(repeats as u64)).saturating_add(1);
        polling.has_read_clock |= has_read_clock != 0;

        let binding = BINDINGS.get(number as usize).ok_or_else(|| garbled(rank))?;
        let site = self.site(rank, caller)?;
        let own = &mut self.ranks[rank];
        own.is_fresh = true;
        own.calls += 1;
        own.is_in_query = binding.is_unchanging && own.calls > PLAIN_CALLS;
        if binding.ends_objects {
            self.put(rank, &[wire::FORGET, 0]);
        }
        match binding.answer {
            Answer::Model(procedure) if words.len() == binding.params.len() => Ok(Event::Call {
                procedure,
                words: words.into(),
                site,
            }),
            Answer::Nobody => Ok(Event::Unmodelled {
                name: binding.name,
                site,
            }),
            _ => Err(garbled(rank)),
        }
    }
}
