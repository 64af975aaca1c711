//! The statements with which rank 0 makes the files before the first call, and reads them after the last.

use super::Writer;
use super::buffers::{Array, LARGEST};
use super::checks::one_of;
use super::data::{Cell, integer};
use super::text::{Lines, at_ranks, string};
use crate::binding::calls;
use crate::short::focus::Wrong;
use crate::short::simplify::file_name;
use anyhow::{Result, ensure};
use mpiref_spec_model::Contents;
use mpiref_spec_model::program::Arg;
use std::collections::BTreeSet;

pub(super) const BARRIER: &str = "call MPI_Barrier(MPI_COMM_WORLD, ierror)";

fn open(name: &str, status: &str) -> String {
    let name = string(name);
    format!("open(newunit=unit, file={name}, access='stream', status='{status}')")
}

impl Writer<'_> {
    /// The array for the bytes of a file.
    fn stored(&mut self, len: u64) -> Array {
        let (ty, bounds) = (Cell::BYTE.type_name(), Some((0, len.max(1) as i64 - 1)));
        Array {
            name: self.variables.get("file", "stored", &ty, None, bounds),
            cell: Cell::BYTE,
            len: len as usize,
            is_section: false,
            is_padded: false,
        }
    }

    /// Writes the files that have to be there, and removes what an earlier run left of the others.
    pub(super) fn prepare_files(&mut self) -> Result<Lines> {
        let mut absent = BTreeSet::new();
        for call in calls(self.program) {
            let position = call.procedure().position("filename");
            if let Some(Arg::Text(name)) = position.map(|it| &call.args[it]) {
                absent.insert(name);
            }
        }
        let mut lines = Lines::new();
        for (name, bytes) in &self.program.files {
            absent.remove(name);
            ensure!(
                bytes.len() <= LARGEST,
                "a file has more than {} MiB",
                LARGEST >> 20
            );
            let stored = self.stored(bytes.len());
            lines.extend(stored.fill(0, bytes)?);
            lines.push(open(name, "replace"));
            if !bytes.is_empty() {
                lines.push(format!("write(unit) {}", stored.part(&(0..stored.len))));
            }
            lines.push("close(unit)".into());
        }
        for name in absent {
            lines.extend([open(name, "unknown"), "close(unit, status='delete')".into()]);
        }
        if !lines.is_empty() {
            lines = at_ranks(&[0], self.size(), lines);
            lines.push(BARRIER.into());
        }
        Ok(lines)
    }

    /// The size of each file whose contents are known, and the bytes of one that is not too long.
    pub(super) fn check_files(&mut self) -> Result<Lines> {
        let mut lines = Lines::new();
        for (name, endings) in &self.expected.files {
            let byte = match self.focus.map(|focus| &focus.wrong) {
                None => None,
                Some(Wrong::File { name: own, byte }) if file_name(own) == *name => *byte,
                Some(_) => continue,
            };
            let known = endings.iter().map(|(contents, _)| match contents {
                Contents::Known(data) => Some(&**data),
                _ => None,
            });
            let Some(all) = known.collect::<Option<Vec<_>>>() else {
                continue;
            };
            let sizes: BTreeSet<_> = all.iter().map(|data| data.bytes.len()).collect();
            let literals: Vec<_> = sizes.iter().map(|size| integer(*size as i64)).collect();
            let length = (self.variables).get("length", "length", "integer(c_int64_t)", None, None);
            lines.push(format!("inquire(file={}, size={length})", string(name)));
            lines.extend(one_of("the size of the file", &length, &literals));
            let len = sizes.first().copied().unwrap_or(0);
            if sizes.len() == 1 && (1..=LARGEST).contains(&len) {
                let stored = self.stored(len);
                let whole = stored.part(&(0..stored.len));
                lines.push(open(name, "unknown"));
                lines.extend([
                    format!("read(unit, iostat=ierror) {whole}"),
                    "close(unit)".into(),
                ]);
                let bytes = byte.map_or(0..len as usize, |it| it as usize..it as usize + 1);
                lines.extend(stored.check(self, &all, bytes)?);
            }
        }
        if !lines.is_empty() {
            lines = at_ranks(&[0], self.size(), lines);
            lines.insert(0, BARRIER.into());
        }
        Ok(lines)
    }
}
