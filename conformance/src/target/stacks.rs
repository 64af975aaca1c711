//! Where the ranks of a launch stood in the library when it crashed or hung.

use super::POLICY;
use super::symbols::Symbols;
use crate::interrupt;
use mpiref_reports::{Frame, Stack};
use mpiref_worker::protocol::{self, FRAMES, ThreadId};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};
use std::{fs, thread};

const WORD: usize = size_of::<usize>();

/// How the names of algorithms and components start in the libraries' source, and what they have to
/// contain besides.
const ALGORITHMS: [(&str, &str); 11] = [
    ("ompi_coll_base_", "_intra_"),
    ("mca_coll_", ""),
    ("ompi_coll_libnbc_", ""),
    ("mca_fcoll_", ""),
    ("mca_sharedfp_", ""),
    ("mca_io_", ""),
    ("MPIR_", "_intra_"),
    ("MPIR_", "_inter_"),
    ("MPIR_", "_allcomm_"),
    ("MPIR_TSP_I", ""),
    ("ADIOI_", "Strided"),
];
/// Those that only choose among the others.
const CHOOSERS: [&str; 3] = ["_auto", "_dec_fixed", "_dec_dynamic"];

/// How the names start of the files that stand between a tool's report and the error.
const RUNTIMES: [&str; 5] = [
    "tools.so",
    "libasan.",
    "libubsan.",
    "libclang_rt.",
    "vgpreload_",
];

fn is_named(path: &Path, starts: &[&str]) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    starts.iter().any(|start| name.starts_with(start))
}

fn is_libc(path: &Path) -> bool {
    is_named(path, &["libc.", "libc-"])
}

/// The innermost function that names an algorithm, or else the innermost component of Open MPI.
pub(super) fn algorithm(frames: &[Frame]) -> Option<String> {
    let is_algorithm = |name: &&String| {
        let fits = |(start, part): &(&str, &str)| name.starts_with(start) && name.contains(part);
        ALGORITHMS.iter().any(fits) && !CHOOSERS.iter().any(|end| name.ends_with(end))
    };
    let component = |frame: &Frame| {
        let name = frame.object.strip_suffix(".so")?;
        let frameworks = ["mca_coll_", "mca_fcoll_", "mca_sharedfp_", "mca_io_"];
        (frameworks.iter().any(|it| name.starts_with(it))).then(|| name.to_owned())
    };
    let mut functions = frames.iter().filter_map(|frame| frame.function.as_ref());
    (functions.find(is_algorithm).cloned()).or_else(|| frames.iter().find_map(component))
}

/// The stacks that a rank has written, each with its innermost address first.
fn samples(dir: &Path, rank: u32) -> Vec<Vec<u64>> {
    let bytes = fs::read(protocol::stacks_file(dir, rank)).unwrap_or_default();
    let sample = |record: &[u8]| {
        let words = record.as_chunks::<WORD>().0.iter();
        let addresses = words.map(|word| usize::from_ne_bytes(*word) as u64);
        addresses.take_while(|address| *address != 0).collect()
    };
    bytes.chunks_exact(FRAMES * WORD).map(sample).collect()
}

/// Has one thread of each rank of this host write its stack a few times. They are ours, and have not ended.
pub(super) fn sample(dir: &Path, threads: &[(u32, ThreadId)]) {
    for round in 1..=POLICY.stack_samples {
        let start = Instant::now();
        for &(_, thread) in threads {
            mpiref_worker::ask_for_stack(thread);
        }
        loop {
            thread::sleep(Duration::from_millis(5));
            if (threads.iter()).all(|&(rank, _)| samples(dir, rank).len() >= round) {
                break;
            }
            if start.elapsed() > POLICY.backtrace || interrupt::check().is_err() {
                return;
            }
        }
    }
}

/// A part of a file that a rank has mapped; see proc_pid_maps(5).
struct Piece {
    at: Range<u64>,
    path: PathBuf,
    /// It has the start of the file, and no code.
    is_head: bool,
}

struct Maps(Vec<Piece>);

impl Maps {
    fn read(dir: &Path, rank: u32) -> Maps {
        let text = fs::read(protocol::maps_file(dir, rank)).unwrap_or_default();
        Maps::parse(&String::from_utf8_lossy(&text))
    }

    fn parse(text: &str) -> Maps {
        let piece = |line: &str| {
            let mut fields = line.split(' ');
            let (start, end) = fields.next()?.split_once('-')?;
            let number = |text| u64::from_str_radix(text, 16).ok();
            Some(Piece {
                at: number(start)?..number(end)?,
                is_head: !fields.next()?.contains('x') && number(fields.next()?)? == 0,
                path: PathBuf::from(&line[line.find('/')?..]),
            })
        };
        Maps(text.lines().filter_map(piece).collect())
    }

    /// The file of an address, and how far that is from where the file was loaded. A sanitizer maps
    /// the same file once more, elsewhere, in order to read its symbols.
    fn place(&self, address: u64) -> Option<(&Path, u64)> {
        let index = self.0.iter().position(|it| it.at.contains(&address))?;
        let mut first = &self.0[index];
        for before in self.0[..index].iter().rev() {
            if first.is_head || before.path != first.path {
                break;
            }
            first = before;
        }
        Some((&first.path, address - first.at.start))
    }
}

/// Reads the stacks of a launch.
pub(super) struct Stacks<'a> {
    pub dir: &'a Path,
    /// The worker and the shim.
    pub ours: [PathBuf; 2],
    /// The ranks wait. What of ours the library has called then is only a way to yield.
    pub is_hang: bool,
    pub symbols: &'a mut Symbols,
}

impl Stacks<'_> {
    /// The frames of a rank, up to the one that mpiref has called. Of several stacks, the outer
    /// frames that all have, since a rank that waits goes round in the inner ones.
    pub(super) fn frames(&mut self, rank: u32) -> Vec<Frame> {
        let samples = samples(self.dir, rank);
        let Some(first) = samples.first() else {
            return Vec::new();
        };
        let shared = |other: &Vec<u64>| {
            let pairs = first.iter().rev().zip(other.iter().rev());
            pairs.take_while(|(one, other)| one == other).count()
        };
        let common = samples.iter().map(shared).min().unwrap_or(0);
        let maps = Maps::read(self.dir, rank);
        let places: Vec<_> = first.iter().map(|address| maps.place(*address)).collect();
        let is_ours = |path: &Path| self.ours.iter().any(|ours| ours == path);
        let is_library = |path: &Path| !is_ours(path) && !is_libc(path);
        // The handler's own frames come first, and then that of the C library which has called it.
        let is_own = |place: &&Option<(&Path, u64)>| place.is_some_and(|it| is_ours(it.0));
        let stood = places.iter().take_while(is_own).count() + 1;
        let entry = places
            .iter()
            .rposition(|place| place.is_some_and(|it| is_library(it.0)));
        let end = entry.map_or(0, |entry| entry + 1);
        let yielding = places[..end].iter().rposition(|it| is_own(&it));
        let after_yielding = yielding.filter(|_| self.is_hang).map_or(0, |it| it + 1);
        let wanted = stood.max(first.len() - common).max(after_yielding)..end;
        let frame = |index: usize| match places[index] {
            // An address to return to lies behind its call.
            Some((path, offset)) => {
                let inside = offset.saturating_sub(u64::from(index > stood));
                self.symbols.frame(path, offset, inside)
            }
            None => Frame {
                object: "?".into(),
                offset: first[index],
                ..Frame::default()
            },
        };
        wanted.map(frame).collect()
    }

    /// The frames of a tool's report, from where the error is up to the one that mpiref has called.
    /// Functions that were inlined get frames of their own.
    pub(super) fn of_report(&mut self, rank: u32, addresses: &[u64]) -> Vec<Frame> {
        let maps = Maps::read(self.dir, rank);
        let [worker, shim] = &self.ours;
        let mut places: Vec<_> = addresses.iter().filter_map(|it| maps.place(*it)).collect();
        places.retain(|(path, _)| path != worker && !is_named(path, &RUNTIMES));
        let last = |test: &dyn Fn(&Path) -> bool| places.iter().rposition(|(path, _)| test(path));
        // A static library is a part of the shim.
        let entry = last(&|path| path != shim && !is_libc(path)).or(last(&|path| path == shim));
        places.truncate(entry.map_or(0, |entry| entry + 1));
        let frames = |(path, offset): (&Path, u64)| self.symbols.frames(path, offset);
        places.into_iter().flat_map(frames).collect()
    }
}

/// One stack for all ranks that stand alike. Each comes with the call that it was in.
pub(super) fn gather(ranks: impl Iterator<Item = (u32, Option<String>, Vec<Frame>)>) -> Vec<Stack> {
    let mut stacks: Vec<Stack> = Vec::new();
    for (rank, call, frames) in ranks {
        let is_same = |stack: &&mut Stack| stack.call == call && stack.frames == frames;
        match stacks.iter_mut().find(is_same) {
            Some(stack) => stack.ranks.push(rank),
            None => stacks.push(Stack {
                ranks: vec![rank],
                call,
                frames,
            }),
        }
    }
    stacks.retain(|stack| stack.call.is_some() || !stack.frames.is_empty());
    stacks
}

#[cfg(test)]
mod tests {
    use super::*;

    fn named(frames: &[(&str, &str)]) -> Option<String> {
        let frame = |&(function, object): &(&str, &str)| Frame {
            function: (!function.is_empty()).then(|| function.into()),
            object: object.into(),
            ..Frame::default()
        };
        algorithm(&frames.iter().map(frame).collect::<Vec<_>>())
    }

    #[test]
    fn a_second_map_of_a_file_does_not_move_its_addresses() {
        let maps = Maps::parse(
            "1000-2000 r--p 00000000 fe:00 7 /a.so\n5000-6000 r--p 00000000 fe:00 7 /a.so\n\
             6000-8000 r-xp 00001000 fe:00 7 /a.so\n9000-a000 r-xp 00000000 fe:00 8 /b.so\n",
        );
        assert_eq!(maps.place(0x6010), Some((Path::new("/a.so"), 0x1010)));
        assert_eq!(maps.place(0x9010), Some((Path::new("/b.so"), 0x10)));
    }

    #[test]
    fn the_innermost_algorithm_is_named() {
        let mpich = [
            ("MPIC_Recv", "libmpi.so.12"),
            ("MPIR_Bcast_intra_binomial", "libmpi.so.12"),
            ("MPIR_Bcast_intra_smp", "libmpi.so.12"),
            ("MPIR_Bcast_allcomm_auto", "libmpi.so.12"),
        ];
        assert_eq!(named(&mpich).unwrap(), "MPIR_Bcast_intra_binomial");
        assert_eq!(named(&mpich[3..]), None);
        let stripped = [("", "mca_pml_ob1.so"), ("", "mca_coll_han.so")];
        assert_eq!(named(&stripped).unwrap(), "mca_coll_han");
    }
}
