//! The processes of a live run, as the machine sees them.

use super::frames::Frame;
use super::guards::Guards;
use super::handles::Handles;
use super::{Disk, Lost, Ranks, Recording, upcalls};
use crate::machine::{Host, Machine, Region, Reply, Result, Stop, Upcall};
use crate::procedures::ProcedureId;
use crate::values::data::{Data, Loose};
use foldhash::HashMap;
use std::cell::{RefCell, RefMut};
use std::ops::Range;

/// What data is where the standard does not say.
const JUNK: u8 = 0x5A;

pub(super) struct Live<'a> {
    ranks: RefCell<&'a mut dyn Ranks>,
    disk: &'a dyn Disk,
    own: Vec<RefCell<Own>>,
    pub recording: Option<RefCell<Recording>>,
    /// Why the machine was stopped with [`Stop::Lost`].
    pub lost: RefCell<Option<Lost>>,
}

/// What is kept for one rank.
#[derive(Default)]
pub(super) struct Own {
    /// Its calls that have not returned. All but the last are running a function of the program.
    pub frames: Vec<Frame>,
    /// The procedure and the site of a call whose arguments are being read.
    pub arriving: Option<(ProcedureId, u32)>,
    pub handles: Handles,
    pub guards: Guards,
    /// By address, the size of what has been allocated in it.
    allocations: HashMap<i64, u64>,
    /// By value, the address of an `int` that stays.
    constants: HashMap<i64, i64>,
}

impl<'a> Live<'a> {
    pub fn new(ranks: &'a mut dyn Ranks, disk: &'a dyn Disk, records: bool) -> Self {
        Live {
            recording: records.then(|| RefCell::new(Recording::new(ranks.count()))),
            own: (0..ranks.count()).map(|_| RefCell::default()).collect(),
            ranks: RefCell::new(ranks),
            disk,
            lost: RefCell::default(),
        }
    }

    pub fn record(&self, note: impl FnOnce(&mut Recording)) {
        if let Some(recording) = &self.recording {
            note(&mut recording.borrow_mut());
        }
    }

    pub fn own(&self, rank: usize) -> RefMut<'_, Own> {
        self.own[rank].borrow_mut()
    }

    /// That of the call which a rank is in.
    pub fn frame(&self, rank: usize) -> RefMut<'_, Frame> {
        RefMut::map(self.own(rank), |own| {
            own.frames.last_mut().expect("the rank is in a call")
        })
    }

    pub fn ask<T>(
        &self,
        request: impl FnOnce(&mut dyn Ranks) -> std::result::Result<T, Lost>,
    ) -> Result<T> {
        request(*self.ranks.borrow_mut()).map_err(|lost| self.lose(lost))
    }

    pub fn lose(&self, lost: Lost) -> Box<Stop> {
        self.lost.replace(Some(lost));
        Box::new(Stop::Lost)
    }

    /// Reads memory as it stands, spoilt or not.
    pub fn fetch(&self, rank: usize, runs: &[Range<i64>]) -> Result<Vec<u8>> {
        if runs.iter().all(Range::is_empty) {
            return Ok(Vec::new());
        }
        self.ask(|ranks| ranks.read(rank, runs))
    }

    /// Stores outputs. To put one into memory that has a guard is the program's fault, and shows so.
    pub fn store(&self, rank: usize, runs: &[Range<i64>], mut bytes: &[u8]) -> Result<()> {
        if runs.is_empty() {
            return Ok(());
        }
        let mut fill = |piece: &mut [u8]| {
            let (head, rest) = bytes.split_at(piece.len());
            piece.copy_from_slice(head);
            bytes = rest;
        };
        self.ask(|ranks| ranks.write(rank, runs, &mut fill))
    }

    pub fn text(&self, rank: usize, address: i64) -> Result<String> {
        self.ask(|ranks| ranks.text(rank, address))
    }

    /// The address of an `int` with this value, for a predefined attribute (9.1.2).
    pub fn constant(&self, rank: usize, value: i64) -> Result<i64> {
        if let Some(&address) = self.own(rank).constants.get(&value) {
            return Ok(address);
        }
        let address = self.ask(|ranks| ranks.allocate(rank, 8))?;
        let run = address..address + 8;
        self.store(rank, &[run], &value.to_le_bytes())?;
        self.own(rank).constants.insert(value, address);
        Ok(address)
    }

    fn make_way(&self, rank: usize, runs: &[Range<i64>], writes: bool) -> Result<()> {
        self.ask(|ranks| self.own(rank).guards.make_way(ranks, rank, runs, writes))
    }
}

impl Host for Live<'_> {
    fn read(&self, rank: usize, runs: &[Range<i64>]) -> Result<Vec<u8>> {
        self.make_way(rank, runs, false)?;
        let bytes = self.fetch(rank, runs)?;
        self.record(|recording| recording.read(rank, runs, &bytes));
        Ok(bytes)
    }

    fn write(&self, rank: usize, runs: &[Range<i64>], data: &Data, mut from: u64) -> Result<()> {
        if runs.is_empty() {
            return Ok(());
        }
        self.make_way(rank, runs, true)?;
        self.record(|recording| {
            recording.wrote(rank, runs, |len| {
                data.slice(from..from + len).bytes.to_vec()
            })
        });
        let mut fill = |piece: &mut [u8]| {
            data.bytes.read(from, piece);
            let end = from + piece.len() as u64;
            for (part, loose) in data.loose_in(from..end) {
                if let Loose::Unspecified(_) = loose {
                    piece[(part.start - from) as usize..(part.end - from) as usize].fill(JUNK);
                }
            }
            from = end;
        };
        self.ask(|ranks| ranks.write(rank, runs, &mut fill))
    }

    fn expose(&self, rank: usize, runs: &[Range<i64>]) -> Result<()> {
        self.make_way(rank, runs, true)
    }

    fn note_region(&self, m: &Machine, region: &Region) {
        self.record(|recording| recording.used(m, region));
    }

    fn array(&self, rank: usize, name: &str, len: usize) -> Option<Range<i64>> {
        let frame = self.frame(rank);
        frame.array(frame.procedure().position(name)?, len)
    }

    fn objection(&self, rank: usize) -> Option<(&'static str, String)> {
        self.frame(rank).objection.clone()
    }

    fn reply(&self, rank: usize, upcall: &Upcall) -> Option<Reply> {
        let mut frame = self.frame(rank);
        let is_next =
            |&place: &usize| frame.replies[place].0 == *upcall && !frame.taken.contains(&place);
        let place = (0..frame.replies.len()).find(is_next)?;
        frame.taken.push(place);
        Some(frame.replies[place].1.clone())
    }

    fn call_now(&self, m: &mut Machine, upcall: &Upcall) -> Result<Reply> {
        upcalls::call_now(self, m, upcall)
    }

    fn allocate(&self, rank: usize, bytes: u64) -> Result<Option<i64>> {
        let address = self.ask(|ranks| ranks.allocate(rank, bytes))?;
        if address == 0 {
            return Ok(None);
        }
        self.own(rank).allocations.insert(address, bytes);
        Ok(Some(address))
    }

    fn deallocate(&self, rank: usize, address: i64) -> Result<bool> {
        let Some(bytes) = self.own(rank).allocations.remove(&address) else {
            return Ok(false);
        };
        self.ask(|ranks| ranks.deallocate(rank, address, bytes))?;
        Ok(true)
    }

    fn file_name(&self, rank: usize, name: &str) -> Result<String> {
        let directory = self.ask(|ranks| ranks.working_directory(rank))?;
        Ok(self.disk.resolve(&directory, name))
    }

    fn disk(&self) -> &dyn Disk {
        self.disk
    }
}
