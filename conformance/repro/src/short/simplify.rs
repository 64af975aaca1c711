//! Changes a program in ways that make its C shorter, and that a library has no reason to notice.

use super::focus::{Focus, Spot, Wrong};
use super::lives::buffers_named;
use crate::memory::uniform;
use mpiref_spec_model::bytes::Bytes;
use mpiref_spec_model::platform::{Basic, Platform};
use mpiref_spec_model::program::{Arg, Buffer, FILLER, Program, RankProgram};

/// The holes of a longer buffer keep the filler.
const LONGEST_WITH_HOLES: u64 = 8 << 20;

/// A reproducer removes its files, so they get names that none of its reader's has.
pub(crate) fn file_name(name: &str) -> String {
    format!("repro-{name}")
}

pub(crate) fn simplified(program: &Program, focus: &Focus, platform: &Platform) -> Option<Program> {
    let mut program = program.clone();
    rename_files(&mut program)?;
    for rank in &mut program.ranks {
        for buffer in &mut rank.buffers {
            let mut blank = 0;
            if let Wrong::Value { name, spot } = focus.wrong
                && name == buffer.name
            {
                blank = telling_blank(buffer, focus, platform);
                if let Spot::Byte(byte) = spot {
                    grow(buffer, byte, platform);
                }
            }
            replace_filler(buffer, blank, platform);
        }
        fold_stores(rank);
    }
    Some(program)
}

/// `None` if a name has a folder or the prefix of a file system.
pub(crate) fn rename_files(program: &mut Program) -> Option<()> {
    let calls = program.ranks.iter_mut().flat_map(|rank| &mut rank.calls);
    let arguments = calls.filter_map(|call| {
        let position = call.procedure().position("filename")?;
        match &mut call.args[position] {
            Arg::Text(name) => Some(name),
            _ => None,
        }
    });
    for name in arguments.chain(program.files.iter_mut().map(|(name, _)| name)) {
        if name.is_empty() || name.contains(['/', ':']) {
            return None;
        }
        *name = file_name(name);
    }
    Some(())
}

/// The byte for a buffer in which a wrong value is looked for. It is zero unless that would hide it.
fn telling_blank(buffer: &Buffer, focus: &Focus, platform: &Platform) -> u8 {
    let is_nonzero = focus.allowed.parse().is_ok_and(|value: f64| value != 0.0);
    if is_nonzero {
        0
    } else if uniform(buffer, platform).is_some_and(Basic::is_integer) {
        u8::MAX
    } else {
        FILLER
    }
}

/// Makes room for a write past the end, so that it can be seen.
fn grow(buffer: &mut Buffer, byte: u64, platform: &Platform) {
    if let Some(basic) = uniform(buffer, platform) {
        let len = (byte + 1).next_multiple_of(platform.size(basic));
        let more = len.saturating_sub(buffer.initial.len());
        buffer.initial.push_repeat(&[FILLER], more);
    }
}

/// Puts `blank` where the scenario gave a buffer no value.
fn replace_filler(buffer: &mut Buffer, blank: u8, platform: &Platform) {
    let len = buffer.initial.len();
    let is_filler = |(_, pattern): (_, &[u8])| pattern.iter().all(|&byte| byte == FILLER);
    if buffer.initial.pieces().all(is_filler) {
        buffer.initial = Bytes::repeat(&[blank], len);
        return;
    }
    let size = |count: u64, basic| count * platform.size(basic);
    let runs = &buffer.element.runs;
    let filled: u64 = runs.iter().map(|run| size(run.count, run.basic)).sum();
    if filled.saturating_mul(buffer.count) >= len || len > LONGEST_WITH_HOLES {
        return;
    }
    let old = buffer.initial.to_vec();
    let mut new = old.clone();
    for byte in new.iter_mut().filter(|byte| **byte == FILLER) {
        *byte = blank;
    }
    for element in 0..buffer.count as i64 {
        for run in runs {
            let start = (element * buffer.element.extent - buffer.first_byte + run.offset) as usize;
            let range = start..start.saturating_add(size(run.count, run.basic) as usize);
            if let Some(values) = old.get(range.clone()) {
                new[range].copy_from_slice(values);
            }
        }
    }
    buffer.initial = new.into();
}

/// A buffer that gets all its values before any call knows of it may have them from the start.
fn fold_stores(rank: &mut RankProgram) {
    let mut is_known = vec![false; rank.buffers.len()];
    let mut changes_later = is_known.clone();
    for call in &rank.calls {
        for store in &call.stores {
            changes_later[store.buffer as usize] |= is_known[store.buffer as usize];
        }
        for buffer in buffers_named(call) {
            if let Some(is_known) = is_known.get_mut(buffer as usize) {
                *is_known = true;
            }
        }
    }
    for call in &mut rank.calls {
        let stores = std::mem::take(&mut call.stores).into_iter();
        let (later, early): (Vec<_>, _) =
            stores.partition(|store| changes_later[store.buffer as usize]);
        call.stores = later.into();
        for store in early {
            let initial = &mut rank.buffers[store.buffer as usize].initial;
            initial.write(store.at, &store.bytes, 0..store.bytes.len());
        }
    }
}
