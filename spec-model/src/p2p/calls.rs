//! The procedures that send and receive.

use super::transfer::{self, Mode, Side};
use crate::machine::args::*;
use crate::machine::{Flow, Machine, Overlap, Result};
use crate::standard::rules;

/// 3.2.1: sends a message in standard mode. The call may wait for the receive, or buffer (3.4).
pub(crate) fn send(m: &mut Machine, a: MPI_Send) -> Result<Flow> {
    let send = Side {
        data: a.buf.of(a.count, a.datatype),
        peer: a.dest,
        tag: a.tag,
    };
    transfer::send(m, a.comm, send, Mode::Standard)
}

/// 3.4: sends a message in synchronous mode. It completes only once its receive has started.
pub(crate) fn ssend(m: &mut Machine, a: MPI_Ssend) -> Result<Flow> {
    let send = Side {
        data: a.buf.of(a.count, a.datatype),
        peer: a.dest,
        tag: a.tag,
    };
    transfer::send(m, a.comm, send, Mode::Synchronous)
}

/// 3.4: sends a message in buffered mode. The call is local, and needs room in a buffer (3.6).
pub(crate) fn bsend(m: &mut Machine, a: MPI_Bsend) -> Result<Flow> {
    let send = Side {
        data: a.buf.of(a.count, a.datatype),
        peer: a.dest,
        tag: a.tag,
    };
    transfer::send(m, a.comm, send, Mode::Buffered)
}

/// 3.4: sends a message in ready mode: a standard send whose receive has to have started.
pub(crate) fn rsend(m: &mut Machine, a: MPI_Rsend) -> Result<Flow> {
    let send = Side {
        data: a.buf.of(a.count, a.datatype),
        peer: a.dest,
        tag: a.tag,
    };
    transfer::send(m, a.comm, send, Mode::Ready)
}

/// 3.2.4: receives a message with this source and tag, either of which may be a wildcard. It may
/// be shorter than the buffer.
pub(crate) fn recv(m: &mut Machine, a: MPI_Recv) -> Result<Flow> {
    let receive = Side {
        data: a.buf.of(a.count, a.datatype),
        peer: a.source,
        tag: a.tag,
    };
    transfer::receive(m, a.comm, receive)
}

/// 3.2.7: a standard send and a receive that run at the same time, on disjoint buffers.
pub(crate) fn sendrecv(m: &mut Machine, a: MPI_Sendrecv) -> Result<Flow> {
    let send = Side {
        data: a.sendbuf.of(a.sendcount, a.sendtype),
        peer: a.dest,
        tag: a.sendtag,
    };
    let receive = Side {
        data: a.recvbuf.of(a.recvcount, a.recvtype),
        peer: a.source,
        tag: a.recvtag,
    };
    transfer::exchange(m, a.comm, send, receive, Overlap::Refused)
}

/// 3.2.7: the same on one buffer. What it held is sent, and what arrives takes its place.
pub(crate) fn sendrecv_replace(m: &mut Machine, a: MPI_Sendrecv_replace) -> Result<Flow> {
    m.cite(rules::P2P_REPLACE);
    let data = a.buf.of(a.count, a.datatype);
    let send = Side {
        data,
        peer: a.dest,
        tag: a.sendtag,
    };
    let receive = Side {
        data,
        peer: a.source,
        tag: a.recvtag,
    };
    transfer::exchange(m, a.comm, send, receive, Overlap::InPlace)
}
