//! The edges of a library that are of no more interest. Its ranks have the same set, and tell only
//! of others.

use super::Target;
use anyhow::{Context, Result};
use mpiref_worker::protocol::EDGE_BYTES;
use std::fs::File;
use std::os::unix::fs::FileExt;

pub(crate) struct KnownEdges {
    bits: Vec<u8>,
    file: File,
    count: u64,
}

impl KnownEdges {
    fn place(edge: u32) -> (usize, u8) {
        (edge as usize / 8 % EDGE_BYTES, 1 << (edge % 8))
    }

    pub(crate) fn contains(&self, edge: u32) -> bool {
        let (byte, bit) = KnownEdges::place(edge);
        self.bits[byte] & bit != 0
    }

    pub(crate) fn insert(&mut self, edge: u32) -> Result<()> {
        let (byte, bit) = KnownEdges::place(edge);
        self.count += u64::from(!self.contains(edge));
        self.bits[byte] |= bit;
        let written = self.file.write_all_at(&self.bits[byte..=byte], byte as u64);
        written.context("cannot write the file of edges")
    }

    pub(crate) fn count(&self) -> u64 {
        self.count
    }
}

impl Target {
    /// Makes later launches of this library, under any setting, tell which edges each program
    /// reaches. `None` unless it is built for that.
    pub(crate) fn trace_edges(&self) -> Result<Option<KnownEdges>> {
        if !self.setup.build.edges {
            return Ok(None);
        }
        let (path, bits) = (self.setup.edges_file(), vec![0; EDGE_BYTES]);
        let made = File::create(&path).and_then(|file| file.write_all_at(&bits, 0).map(|()| file));
        let file = made.with_context(|| format!("cannot write {}", path.display()))?;
        Ok(Some(KnownEdges {
            bits,
            file,
            count: 0,
        }))
    }
}
