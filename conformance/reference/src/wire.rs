//! What mpiref and a rank say to each other. `c/channel.c` is the other end.

use crate::lingering::{self, Lingering};
use crate::mailbox::{self, Mailbox, Want};
use nix::errno::Errno;
use nix::sys::socket::{ControlMessageOwned, MsgFlags, recv, recvmsg, send};
use std::io::IoSliceMut;
use std::ops::Range;
use std::os::fd::{AsFd, AsRawFd, BorrowedFd, FromRawFd, OwnedFd, RawFd};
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
    FIRST_READ READ WRITE TEXT DIRECTORY GUARD LIFT ALLOCATE DEALLOCATE CALL_BACK LOCATE REMEMBER FORGET RESUME
}

pub(crate) fn in_c() -> String {
    let (mailbox, lingering) = (mailbox::in_c(), lingering::in_c());
    format!(
        "enum {{ {NAMES} }};\nenum {{ LONGEST_TEXT = {LONGEST_TEXT} }};\n{mailbox}{lingering}#define RANK_VARIABLE \"{RANK_VARIABLE}\"\n"
    )
}

/// Why nothing could be sent or received.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Hitch {
    /// Not within the socket's timeout.
    Slow,
    Closed,
    /// The greeting is not that of this build's library.
    Foreign,
}

fn hitch(error: Errno) -> Hitch {
    match error {
        Errno::EAGAIN | Errno::EINTR => Hitch::Slow,
        _ => Hitch::Closed,
    }
}

fn flags(waits: bool) -> MsgFlags {
    if waits {
        MsgFlags::empty()
    } else {
        MsgFlags::MSG_DONTWAIT
    }
}

pub(crate) struct Wire {
    /// After the greeting it only wakes whoever sleeps, and tells of the other's end.
    socket: UnixStream,
    fingerprint: i64,
    /// Once the rank has greeted.
    mailbox: Option<Mailbox>,
    pub pid: Option<u32>,
    lingering: Lingering,
    pub outgoing: Vec<u8>,
}

impl Wire {
    pub fn new(socket: UnixStream, fingerprint: i64, timeout: Duration) -> std::io::Result<Wire> {
        socket.set_read_timeout(Some(timeout))?;
        Ok(Wire {
            socket,
            fingerprint,
            mailbox: None,
            pid: None,
            lingering: Lingering::default(),
            outgoing: Vec::new(),
        })
    }

    /// The socket, which is readable once the rank says something; `None` if it has already.
    pub fn alarm(&self) -> Option<BorrowedFd<'_>> {
        let has_data = |mailbox: &Mailbox| !mailbox.announce_sleep(Want::Data);
        (!self.mailbox.as_ref().is_some_and(has_data)).then(|| self.socket.as_fd())
    }

    /// A rank that waits for an answer then ends.
    pub fn close(&self) {
        let _ = self.socket.shutdown(std::net::Shutdown::Both);
    }

    /// Tells the rank whether it is its turn, so that answers come at once.
    pub fn attend(&self, attends: bool) {
        if let Some(mailbox) = &self.mailbox {
            mailbox.set_core(attends.then(lingering::core));
        }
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

    #[allow(unsafe_code)]
    fn receive_greeting(&mut self, waits: bool) -> Result<(), Hitch> {
        let mut bytes = [0; 32];
        let mut control = nix::cmsg_space!(RawFd);
        let mut pieces = [IoSliceMut::new(&mut bytes)];
        let flags = flags(waits) | MsgFlags::MSG_CMSG_CLOEXEC;
        let socket = self.socket.as_raw_fd();
        let message =
            recvmsg::<()>(socket, &mut pieces, Some(&mut control), flags).map_err(hitch)?;
        if message.bytes == 0 {
            return Err(Hitch::Closed);
        }
        let first = message.cmsgs().ok().and_then(|mut all| all.next());
        let Some(ControlMessageOwned::ScmRights(files)) = first else {
            return Err(Hitch::Foreign);
        };
        // SAFETY: the kernel has just opened this file for this process.
        let memory = unsafe { OwnedFd::from_raw_fd(files[0]) };
        let word = |at: usize| i64::from_le_bytes(bytes.as_chunks().0[at]);
        if [word(0), word(2)] != [HELLO, self.fingerprint] {
            return Err(Hitch::Foreign);
        }
        self.mailbox = Some(Mailbox::new(memory.into()).ok_or(Hitch::Foreign)?);
        self.pid = Some(word(3) as u32);
        Ok(())
    }

    /// Lets the rank see what has been written and taken.
    fn publish(&mut self) {
        if self.mailbox.as_mut().is_some_and(Mailbox::publish) {
            let flags = MsgFlags::MSG_NOSIGNAL | MsgFlags::MSG_DONTWAIT;
            // If the rank has gone, the next wait tells.
            let _ = send(self.socket.as_raw_fd(), &[0], flags);
        }
    }

    fn wait_for(&mut self, want: Want, waits: bool) -> Result<(), Hitch> {
        self.publish();
        let Some(mailbox) = &self.mailbox else {
            self.receive_greeting(waits)?;
            return self.wait_for(want, waits);
        };
        if waits {
            self.lingering.linger(mailbox, want);
        }
        while !mailbox.has(want) && mailbox.announce_sleep(want) {
            let rung = recv(self.socket.as_raw_fd(), &mut [0; 16], flags(waits));
            match rung.map_err(hitch) {
                _ if mailbox.has(want) => {}
                Ok(0) => return Err(Hitch::Closed),
                Ok(_) => {}
                Err(hitch) => return Err(hitch),
            }
        }
        mailbox.announce_waking();
        Ok(())
    }

    /// Sends what has been put, or part of it.
    pub fn flush(&mut self) -> Result<(), Hitch> {
        let mut sent = 0;
        let result = loop {
            if let Some(mailbox) = &mut self.mailbox {
                sent += mailbox.write(&self.outgoing[sent..]);
            }
            if sent == self.outgoing.len() {
                break Ok(());
            }
            if let Err(hitch) = self.wait_for(Want::Space, true) {
                break Err(hitch);
            }
        };
        self.outgoing.drain(..sent);
        self.publish();
        result
    }

    /// Sees to it that something is unread.
    pub fn fill(&mut self, waits: bool) -> Result<(), Hitch> {
        match &self.mailbox {
            Some(mailbox) if mailbox.has(Want::Data) => Ok(()),
            _ => self.wait_for(Want::Data, waits),
        }
    }

    /// Takes as many of the unread bytes as fit, and says how many those are.
    pub fn take(&mut self, into: &mut [u8]) -> usize {
        let mailbox = self.mailbox.as_mut();
        mailbox.map_or(0, |mailbox| mailbox.read(into))
    }
}
