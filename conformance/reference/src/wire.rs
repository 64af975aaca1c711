//! What mpiref and a rank say to each other over their socket. `c/channel.c` is the other end.

use nix::errno::Errno;
use nix::sys::socket::{MsgFlags, recv, send};
use std::ops::Range;
use std::os::fd::{AsFd, AsRawFd, BorrowedFd};
use std::os::unix::net::UnixStream;
use std::time::Duration;

/// Tells a rank its socket and its slate.
pub(crate) const RANK_VARIABLE: &str = "MPIREF_RANK";
/// The bytes of a string that are read.
pub(crate) const LONGEST_TEXT: usize = 1 << 20;

macro_rules! kinds {
    ($($name:ident)*) => {
        #[allow(non_camel_case_types, clippy::upper_case_acronyms)]
        enum Kind { $($name),* }
        $(pub(crate) const $name: i64 = Kind::$name as i64;)*
        const NAMES: &str = stringify!($($name),*);
    };
}

kinds! {
    // From a rank.
    HELLO CALL RETURNED TOUCHES SPOILT BYTES WORDS
    // To a rank.
    READ WRITE TEXT DIRECTORY GUARD LIFT ALLOCATE DEALLOCATE CALL_BACK LOCATE RESUME
}

pub(crate) fn in_c() -> String {
    format!(
        "enum {{ {NAMES} }};\nenum {{ LONGEST_TEXT = {LONGEST_TEXT} }};\n#define RANK_VARIABLE \"{RANK_VARIABLE}\"\n"
    )
}

pub(crate) const ROOM: usize = 1 << 16;

/// Why nothing could be sent or received.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Hitch {
    /// Not within the socket's timeout.
    Slow,
    Closed,
}

pub(crate) struct Wire {
    socket: UnixStream,
    incoming: Box<[u8]>,
    unread: Range<usize>,
    pub outgoing: Vec<u8>,
}

impl Wire {
    pub fn new(socket: UnixStream, timeout: Duration) -> std::io::Result<Wire> {
        socket.set_read_timeout(Some(timeout))?;
        socket.set_write_timeout(Some(timeout))?;
        Ok(Wire {
            socket,
            incoming: vec![0; ROOM].into(),
            unread: 0..0,
            outgoing: Vec::new(),
        })
    }

    pub fn socket(&self) -> BorrowedFd<'_> {
        self.socket.as_fd()
    }

    /// A rank that waits for an answer then ends.
    pub fn close(&self) {
        let _ = self.socket.shutdown(std::net::Shutdown::Both);
    }

    pub fn put(&mut self, words: &[i64]) {
        for word in words {
            self.outgoing.extend_from_slice(&word.to_le_bytes());
        }
    }

    pub fn put_runs(&mut self, runs: &[Range<i64>]) {
        for run in runs {
            self.put(&[run.start, run.end]);
        }
    }

    /// Sends what has been put, or part of it.
    pub fn flush(&mut self) -> Result<(), Hitch> {
        let mut sent = 0;
        let result = loop {
            if sent == self.outgoing.len() {
                break Ok(());
            }
            match send(
                self.socket.as_raw_fd(),
                &self.outgoing[sent..],
                MsgFlags::MSG_NOSIGNAL,
            ) {
                Ok(len) => sent += len,
                Err(Errno::EAGAIN | Errno::EINTR) => break Err(Hitch::Slow),
                Err(_) => break Err(Hitch::Closed),
            }
        };
        self.outgoing.drain(..sent);
        result
    }

    pub fn has_unread(&self) -> bool {
        !self.unread.is_empty()
    }

    /// Sees to it that something is unread.
    pub fn fill(&mut self, waits: bool) -> Result<(), Hitch> {
        if self.has_unread() {
            return Ok(());
        }
        let flags = if waits {
            MsgFlags::empty()
        } else {
            MsgFlags::MSG_DONTWAIT
        };
        match recv(self.socket.as_raw_fd(), &mut self.incoming, flags) {
            Ok(len @ 1..) => self.unread = 0..len,
            Err(Errno::EAGAIN | Errno::EINTR) => return Err(Hitch::Slow),
            Ok(0) | Err(_) => return Err(Hitch::Closed),
        }
        Ok(())
    }

    /// At most so many of the unread bytes.
    pub fn take(&mut self, most: usize) -> &[u8] {
        let start = self.unread.start;
        self.unread.start += most.min(self.unread.len());
        &self.incoming[start..self.unread.start]
    }
}
