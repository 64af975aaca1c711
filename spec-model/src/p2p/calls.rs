//! The arguments of sends and receives.

use super::{Transfer, post_receive, post_send};
use crate::communicators::Comm;
use crate::constants::{ANY_SOURCE, ANY_TAG, PROC_NULL};
use crate::machine::{Args, Flow, Machine, Region, Result};
use crate::procedures::Form;
use crate::{readings, rules};
use std::rc::Rc;

/// The largest tag that every library takes (3.2.3).
const TAG_UB: i64 = 32767;

/// A source or destination, or one of the names that it may be.
pub(crate) fn peer(
    m: &mut Machine,
    args: &Args,
    name: &str,
    comm: Comm,
    names: &[i64],
) -> Result<i64> {
    m.cite_if(args.int(name) == PROC_NULL, rules::P2P_NULL);
    if !names.contains(&args.int(name)) {
        m.index(args, name, m.comms.peers(comm).len())?;
    }
    Ok(args.int(name))
}

pub(crate) fn tag(m: &Machine, args: &Args, name: &str) -> Result<i64> {
    m.index(args, name, TAG_UB as usize + 1)
        .map(|tag| tag as i64)
}

/// The names of one side's arguments: buffer, count, datatype, peer and tag.
type Side = [&'static str; 5];

fn transfer(
    m: &mut Machine,
    args: &Args,
    send: Option<Side>,
    receive: Option<Side>,
) -> Result<Flow> {
    m.cite(rules::P2P_DATA);
    let comm = m.comm(args, "comm")?;
    let mut side = |[buffer, count, datatype, rank, tag_name]: Side,
                    receives: bool|
     -> Result<(Region, i64, i64)> {
        let rank = peer(
            m,
            args,
            rank,
            comm,
            &[PROC_NULL, ANY_SOURCE][..1 + usize::from(receives)],
        )?;
        let tag = if receives && args.int(tag_name) == ANY_TAG {
            ANY_TAG
        } else {
            tag(m, args, tag_name)?
        };
        let region = m.buffer(args, buffer, count, datatype)?;
        m.require_memory(&region)?;
        Ok((
            if rank == PROC_NULL {
                region.items(0, 0)?
            } else {
                region
            },
            rank,
            tag,
        ))
    };
    let send = send.map(|names| side(names, false)).transpose()?;
    let receive = receive.map(|names| side(names, true)).transpose()?;
    let footprint = m.footprint(
        send.iter().map(|side| &side.0),
        receive.iter().map(|side| &side.0),
        false,
    )?;
    m.require_free(&footprint)?;
    let synchronous = args.base() == "MPI_Ssend";
    let mut work = Transfer {
        message: None,
        synchronous,
        receive: None,
        has_status: receive.is_some()
            && !(send.is_some()
                && args.procedure.form == Form::Nonblocking
                && m.reads_as(readings::ISENDRECV_STATUS_OPEN)),
    };
    let mut enabled = Vec::new();
    if let Some((region, dest, tag)) = send {
        let rule = if synchronous {
            rules::P2P_SYNCHRONOUS
        } else {
            rules::P2P_STANDARD
        };
        m.cite(rule);
        work.message = post_send(m, comm, &region, dest, tag)?;
        enabled.extend(
            work.message
                .map(|message| (m.mail.messages[message].matched, rule)),
        );
    }
    if let Some((region, source, tag)) = receive {
        work.receive = post_receive(m, comm, &region, source, tag)?;
        enabled.extend(
            work.receive
                .map(|receive| (m.mail.receives[receive].matched, rules::P2P_DATA)),
        );
    }
    let activity = m.begin(Rc::new(work), enabled);
    m.launch(args, activity, Some(footprint))
}

/// Standard and synchronous.
pub(crate) fn send(m: &mut Machine, args: &Args) -> Result<Flow> {
    transfer(
        m,
        args,
        Some(["buf", "count", "datatype", "dest", "tag"]),
        None,
    )
}

pub(crate) fn recv(m: &mut Machine, args: &Args) -> Result<Flow> {
    transfer(
        m,
        args,
        None,
        Some(["buf", "count", "datatype", "source", "tag"]),
    )
}

pub(crate) fn sendrecv(m: &mut Machine, args: &Args) -> Result<Flow> {
    let send = ["sendbuf", "sendcount", "sendtype", "dest", "sendtag"];
    transfer(
        m,
        args,
        Some(send),
        Some(["recvbuf", "recvcount", "recvtype", "source", "recvtag"]),
    )
}
