//! Lets the runner and its workers wake each other when a file has news.
//!
//! A ring names a batch, and may get lost, as it does between hosts. So whoever waits has a time
//! limit, and then looks at the files all the same.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::io;
use std::os::linux::net::SocketAddrExt;
use std::os::unix::net::{SocketAddr, UnixDatagram};
use std::path::Path;
use std::time::Duration;

#[derive(Clone, Copy, Hash)]
pub enum Party {
    Runner,
    Rank(u32),
}

pub struct Bell {
    /// Stands for the launch's directory, whose name may be too long for an address.
    launch: DefaultHasher,
    listener: UnixDatagram,
    ringer: UnixDatagram,
}

fn address(launch: &DefaultHasher, party: Party) -> io::Result<SocketAddr> {
    let mut hasher = launch.clone();
    party.hash(&mut hasher);
    SocketAddr::from_abstract_name(format!("mpiref-{:x}", hasher.finish()))
}

impl Bell {
    pub fn new(dir: &Path, owner: Party) -> io::Result<Bell> {
        let mut launch = DefaultHasher::new();
        dir.hash(&mut launch);
        let ringer = UnixDatagram::unbound()?;
        ringer.set_nonblocking(true)?;
        Ok(Bell {
            listener: UnixDatagram::bind_addr(&address(&launch, owner)?)?,
            launch,
            ringer,
        })
    }

    pub fn ring(&self, party: Party, batch: u64) {
        let to = address(&self.launch, party);
        let _ = to.and_then(|to| self.ringer.send_to_addr(&batch.to_le_bytes(), &to));
    }

    /// The batch of the next ring. The kernel rounds `limit` up to a few milliseconds.
    pub fn wait(&self, limit: Duration) -> Option<u64> {
        let mut batch = [0; 8];
        self.listener.set_read_timeout(Some(limit)).ok()?;
        self.listener.recv(&mut batch).ok()?;
        Some(u64::from_le_bytes(batch))
    }
}
