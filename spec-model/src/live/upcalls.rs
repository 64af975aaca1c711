//! Running the functions that a live program has handed to MPI.

use super::frames::integers;
use super::host::Live;
use super::{Cell, Event, Lost, arguments, results, statuses};
use crate::machine::{Machine, Passed, Reply, Result, Status, Stop, Touch, Upcall, Want};
use crate::standard::abi;
use crate::standard::constants::{ANY_SOURCE, ERROR_CODES};
use std::ops::Range;

fn holding(word: i64) -> Cell {
    let mut cell = Cell::default();
    cell[..8].copy_from_slice(&word.to_le_bytes());
    cell
}

/// Tells the current rank to call a function.
pub(super) fn begin(live: &Live, m: &Machine, upcall: &Upcall) -> Result<()> {
    let word = |handle| live.own(m.rank).handles.word(handle);
    let argument = |passed: &Passed| match *passed {
        Passed::Word(value) => (Some(abi::integer(value)), Cell::default()),
        Passed::Handle(_, handle) => (Some(word(handle)), Cell::default()),
        Passed::HandleAt(_, handle) => (None, holding(word(handle))),
        Passed::IntAt(value) | Passed::WordAt(value) => (None, holding(abi::integer(value))),
        Passed::Status => (
            None,
            statuses::encode(&Status {
                error: Some(0),
                ..Status::empty(ANY_SOURCE)
            }),
        ),
    };
    let args: Vec<_> = upcall.args.iter().map(argument).collect();
    live.ask(|ranks| ranks.call_back(m.rank, upcall.function, &args))
}

/// What the function has given.
pub(super) fn end(upcall: &Upcall, code: i64, cells: &[Cell]) -> Reply {
    let mut left = Vec::new();
    let mut status = None;
    for (passed, cell) in upcall.args.iter().zip(cells) {
        match *passed {
            Passed::IntAt(_) => left.extend(integers(&cell[..4], 4)),
            Passed::WordAt(_) => left.extend(integers(&cell[..8], 8)),
            Passed::Status => status = Some(statuses::decode(cell)),
            Passed::Word(_) | Passed::Handle(..) | Passed::HandleAt(..) => {}
        }
    }
    Reply {
        code: abi::code(code, ERROR_CODES),
        left,
        status,
    }
}

/// The program's own code is about to use memory that has a guard.
pub(super) fn touch(
    live: &Live,
    m: &mut Machine,
    addresses: Range<i64>,
    writes: bool,
    site: u32,
) -> Result<()> {
    let touch = if writes { Touch::Write } else { Touch::Read };
    m.require_access(addresses, touch, site)?;
    m.drop_arrived_claims(m.rank);
    super::guards::lift_ended(live, m)?;
    live.ask(|ranks| ranks.resume(m.rank, 0, 0))
}

/// Answers a call that a function makes in the middle of the current call.
fn answer(live: &Live, m: &mut Machine) -> Result<()> {
    let returned = loop {
        let call = live.frame(m.rank).enter();
        match m.answer_inside(&call, call.site).map_err(|stop| *stop) {
            Err(Stop::Wants(Want::Array { name, len })) => {
                arguments::read_array(live, m.rank, name, len)?
            }
            Err(Stop::Wants(Want::Reply(upcall))) => {
                let reply = call_now(live, m, &upcall)?;
                live.frame(m.rank).replies.push((upcall, reply));
            }
            other => break other?,
        }
    };
    let frame = live
        .own(m.rank)
        .frames
        .pop()
        .expect("the rank is in a call");
    results::write(live, m, &frame, &returned)?;
    results::tidy(live, m, &frame);
    let code = returned.error_code().map_or(0, abi::integer);
    live.ask(|ranks| ranks.resume(m.rank, code, 0))
}

/// Runs a function to its end.
pub(super) fn call_now(live: &Live, m: &mut Machine, upcall: &Upcall) -> Result<Reply> {
    let rank = m.rank;
    begin(live, m, upcall)?;
    loop {
        match live.ask(|ranks| ranks.next(rank, true))? {
            Event::Returned { code, cells } => return Ok(end(upcall, code, &cells)),
            Event::Call {
                procedure,
                words,
                site,
            } => {
                let frame = arguments::read(live, m, procedure, words, site)?;
                live.own(rank).frames.push(frame);
                answer(live, m)?;
            }
            Event::Unmodelled { name, .. } => return Err(Box::new(Stop::Unsupported(name.into()))),
            Event::Touches {
                addresses,
                writes,
                site,
            } => touch(live, m, addresses, writes, site)?,
            Event::Spoilt(number) => return super::guards::refuse_spoilt(live, m, number),
            Event::Busy => {
                live.ask(|ranks| ranks.await_busy(&[rank], true))?;
            }
            Event::Ended(ending) => {
                return Err(live.lose(Lost::Rank {
                    rank,
                    ending,
                    in_copy: false,
                }));
            }
        }
    }
}
