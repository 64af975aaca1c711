//! Asking a rank that waits in a call, and receiving its answers.

use super::{Processes, Result, garbled};
use crate::mailbox::ROOM;
use crate::wire::{self, Wire};
use mpiref_spec_model::live::Lost;

impl Processes<'_> {
    fn attend(&mut self, rank: usize) {
        let before = std::mem::replace(&mut self.attended, rank);
        if before != rank {
            self.ranks[before].wire.attend(false);
        }
        self.ranks[rank].wire.attend(true);
    }

    pub(super) fn flush(&mut self, rank: usize) -> Result<()> {
        self.attend(rank);
        self.take_offer(rank)?;
        while let Err(hitch) = self.ranks[rank].wire.flush() {
            self.overcome(rank, hitch)?;
        }
        Ok(())
    }

    pub(super) fn receive(&mut self, rank: usize, mut into: &mut [u8]) -> Result<()> {
        while !into.is_empty() {
            let wire = &mut self.ranks[rank].wire;
            match wire.fill(true) {
                Ok(()) => {
                    let len = wire.take(into);
                    into = &mut into[len..];
                }
                Err(hitch) => self.overcome(rank, hitch)?,
            }
        }
        Ok(())
    }

    pub(super) fn bytes(&mut self, rank: usize, len: usize) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        if bytes.try_reserve_exact(len).is_err() {
            return Err(Lost::Broken(format!(
                "there is no memory for the {len} bytes that a call of rank {rank} passes"
            )));
        }
        while bytes.len() < len {
            let at = bytes.len();
            bytes.resize(len.min(at + ROOM), 0);
            self.receive(rank, &mut bytes[at..])?;
        }
        Ok(bytes)
    }

    pub(super) fn words<const COUNT: usize>(&mut self, rank: usize) -> Result<[i64; COUNT]> {
        let mut words = [[0; 8]; COUNT];
        self.receive(rank, words.as_flattened_mut())?;
        Ok(words.map(i64::from_le_bytes))
    }

    /// The length of the answer to what has been put, which is of this kind.
    pub(super) fn answer(&mut self, rank: usize, kind: i64) -> Result<i64> {
        self.flush(rank)?;
        loop {
            match self.words(rank)? {
                [wire::SPOILT, 1] => {
                    let [number] = self.words(rank)?;
                    self.ranks[rank].spoilt.push(number as u64);
                }
                [answer, len] if answer == kind && len >= 0 => return Ok(len),
                _ => return Err(garbled(rank)),
            }
        }
    }

    /// Receives what a rank has sent unasked. See `c/offers.c`.
    pub(super) fn take_offer(&mut self, rank: usize) -> Result<Option<Vec<u8>>> {
        let Some(run) = self.ranks[rank].offered.take() else {
            return Ok(None);
        };
        match self.words(rank)? {
            [wire::BYTES, len] if run.end.checked_sub(run.start) == Some(len) => {
                self.bytes(rank, len as usize).map(Some)
            }
            _ => Err(garbled(rank)),
        }
    }

    pub(super) fn answer_word(&mut self, rank: usize) -> Result<i64> {
        self.answer(rank, wire::WORDS)?;
        self.words(rank).map(|[word]| word)
    }

    pub(super) fn answer_text(&mut self, rank: usize) -> Result<String> {
        let len = self.answer(rank, wire::BYTES)? as usize;
        let bytes = self.bytes(rank, len.min(wire::LONGEST_TEXT))?;
        Ok(String::from_utf8_lossy(&bytes).into_owned())
    }

    pub(super) fn put(&mut self, rank: usize, words: &[i64]) -> &mut Wire {
        self.ranks[rank].is_fresh = false;
        let wire = &mut self.ranks[rank].wire;
        wire.put(words);
        wire
    }
}
