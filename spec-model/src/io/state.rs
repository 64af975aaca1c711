//! The files of an execution, their opens, and each process's handles.

use super::consistency::Hindsight;
use super::conversions::Functions;
use super::effects::{self, Access};
use super::hearsay::Hearsay;
use super::names::NameEvent;
use super::representation::Representation;
use super::tiling::View;
use crate::machine::args::FileArg;
use crate::machine::{
    ActivityId, Chapter, Comm, Explanation, Held, Machine, Object, Result, Stop, Way,
};
use crate::program::{Arg, CallRef};
use crate::standard::constants;
use crate::standard::platform::Basic;
use crate::standard::rules::{self, Rule};
use crate::sync::ledger::Ledger;
use crate::values::bytes::Bytes;
use crate::values::data::{Contents, Data};
use std::any::Any;
use std::collections::{BTreeMap, HashMap, HashSet};
use std::ops::Range;
use std::rc::Rc;
use std::sync::Arc;

/// The chapter. The subject of one of its ways is an access that could take its next step.
pub(crate) struct Files;

impl Chapter for Files {
    fn state(&self) -> Box<dyn Any> {
        Box::new(FileSystem::default())
    }

    fn ways(&self, m: &Machine) -> Vec<Way> {
        let way = |access| Way {
            rank: None,
            subject: access,
            object: 0,
            unordered: false,
        };
        effects::undecided(m).into_iter().map(way).collect()
    }

    fn explain(&self, m: &Machine, way: Way) -> Option<Explanation> {
        let access = &m.files().accesses[way.subject];
        let (rule, what) = if access.is_placed() {
            (rules::CONSISTENT_ATOMIC, "takes effect next")
        } else {
            (rules::POINTER_SHARED, "gets the shared pointer next")
        };
        Some(Explanation {
            rule,
            calls: vec![access.call],
            what: what.into(),
        })
    }

    fn take(&self, m: &mut Machine, way: Way) -> Result<()> {
        effects::decide(m, way.subject)
    }

    /// Judges the accesses so far, once they are many, and forgets those that have ended.
    fn retire(&self, m: &mut Machine) -> Result<()> {
        const JUDGED_TOGETHER: usize = 1 << 14;
        if m.files().accesses.held() < JUDGED_TOGETHER {
            return Ok(());
        }
        m.files_mut().learned = super::review(m)?;
        let all = m.files().accesses.iter().map(|(index, _)| index);
        let pending: HashSet<usize> = all
            .filter(|&index| m.end_of_access(index).is_none())
            .collect();
        let files = m.files_mut();
        files
            .accesses
            .retire(files.accesses.len(), |index, _| pending.contains(&index));
        for handle in &mut files.handles {
            handle.outstanding.retain(|index| pending.contains(index));
        }
        Ok(())
    }

    fn holds(&self, m: &Machine) -> Held {
        let files = m.files();
        let mut held = Held::default();
        for (index, access) in files.accesses.iter() {
            held.calls.push(access.call);
            held.calls.extend(m.end_of_access(index));
            held.activities.extend(access.activity);
        }
        for handle in &files.handles {
            let Hearsay {
                pointer,
                displacement,
                write,
            } = handle.hearsay;
            held.seats.extend(
                [pointer, displacement, write.map(|(seat, _)| seat)]
                    .into_iter()
                    .flatten(),
            );
            held.calls.extend(&handle.syncs);
        }
        held.calls
            .extend(files.name_events.iter().flat_map(|event| &event.calls));
        held
    }

    /// A split access that has begun and not ended.
    fn pending(&self, m: &Machine) -> Option<ActivityId> {
        let split = |object: &Object| match object {
            &Object::File(handle) => m.files().handles[handle].split.as_ref(),
            _ => None,
        };
        m.objects().iter().find_map(split).map(|it| it.activity)
    }
}

#[derive(Default)]
pub(crate) struct FileSystem {
    /// Every name that the program uses.
    pub(super) files: BTreeMap<Rc<str>, File>,
    pub(super) opens: Vec<Open>,
    pub(super) handles: Vec<Handle>,
    pub(super) accesses: Ledger<Access>,
    /// Accesses whose next step is one of several that could come first.
    pub(super) undecided: Vec<usize>,
    /// In an execution that stands for all orders: by access, its view and what it writes.
    pub(super) pooled: HashMap<usize, (Rc<View>, Option<Data>)>,
    pub(super) name_events: Vec<NameEvent>,
    pub(super) registered: HashMap<(usize, String), Representation>,
    /// The names of the representations that live ranks have registered, and each rank's functions.
    pub(super) foreign: Vec<String>,
    pub(super) functions: HashMap<(usize, Representation), Functions>,
    /// What earlier passes have shown.
    pub hindsight: Rc<Hindsight>,
    /// What this pass has shown so far.
    pub(super) learned: Hindsight,
}

#[derive(Default)]
pub(super) struct File {
    pub exists: bool,
    pub data: Data,
    /// In a live run, where `data` stays empty.
    pub size_on_disk: Option<u64>,

    /// Part of it is in the `internal` representation, whose sizes and bytes are not known.
    pub opaque: bool,
    /// By start: where each run ends that was written with an etype other than `MPI_BYTE`.
    written_as: BTreeMap<u64, (u64, Tag)>,
}

pub(super) type Tag = (Basic, Representation);

pub(super) struct Open {
    pub name: Rc<str>,
    pub amode: i64,
    /// The duplicate communicator of section 14.6.4.
    pub context: usize,
    /// In etypes; `None` where the standard does not fix it.
    pub shared_pointer: Option<u64>,
    pub pointer_uses: Vec<PointerUse>,
    /// One for each view that has been set, the default included.
    pub views: Vec<SharedView>,
    pub closed: usize,
    /// In a live run, the disk's number for it.
    pub on_disk: Option<usize>,
}

pub(super) struct PointerUse {
    pub call: CallRef,
    pub moves: bool,
    /// The operation, if the call is collective.
    pub joint: Option<usize>,
}

/// What it takes to tell whether the shared pointer is used with unequal views.
pub(super) struct SharedView {
    pub first: Rc<View>,
    pub differs_at: Option<CallRef>,
    pub used_at: Option<CallRef>,
}

pub(super) struct Handle {
    pub open: usize,
    pub comm: Comm,
    pub view: Rc<View>,
    /// An index into [`Open::views`].
    pub generation: usize,
    pub pointer: Option<u64>,
    pub atomic: bool,
    /// The open, each sync and the close.
    pub syncs: Vec<CallRef>,
    /// Nonblocking and split accesses that may not have completed.
    pub outstanding: Vec<usize>,
    pub split: Option<Split>,
    pub hearsay: Hearsay,
}

pub(super) struct Split {
    pub activity: ActivityId,
    pub base: &'static str,
    pub buffer: Arg,
    pub watch: Vec<u32>,
}

impl SharedView {
    pub fn new(first: Rc<View>) -> SharedView {
        SharedView {
            first,
            differs_at: None,
            used_at: None,
        }
    }
}

impl Open {
    pub fn has(&self, mode: i64) -> bool {
        self.amode & mode == mode
    }
}

impl File {
    pub fn size(&self) -> u64 {
        self.size_on_disk.unwrap_or(self.data.len())
    }

    pub fn tag(&mut self, range: Range<u64>, tag: Option<Tag>) {
        while let Some((&start, &(end, old))) = self
            .written_as
            .range(..range.end)
            .next_back()
            .filter(|(_, (end, _))| *end > range.start)
        {
            self.written_as.remove(&start);
            let rests = [start..range.start, range.end..end]
                .into_iter()
                .filter(|rest| !rest.is_empty());
            self.written_as
                .extend(rests.map(|rest| (rest.start, (rest.end, old))));
        }
        self.written_as
            .extend(tag.map(|tag| (range.start, (range.end, tag))));
    }

    pub fn tags(&self, range: Range<u64>) -> impl Iterator<Item = Tag> {
        self.written_as
            .range(..range.end)
            .rev()
            .take_while(move |(_, (end, _))| *end > range.start)
            .map(|(_, (_, tag))| *tag)
    }

    pub fn resize(&mut self, len: u64, rule: &'static Rule) {
        self.tag(len..u64::MAX, None);
        match &mut self.size_on_disk {
            Some(size) => *size = len,
            None => self.data.resize(len, rule),
        }
    }
}

impl FileSystem {
    /// Makes a file before the program starts.
    pub fn preset(&mut self, name: &str, bytes: Bytes) -> Result<()> {
        if self.files.contains_key(name) {
            return Stop::input(format!(
                "{name:?} is in use already; make each file once, before the first call"
            ));
        }
        self.files.insert(
            name.into(),
            File {
                exists: true,
                data: bytes.into(),
                ..File::default()
            },
        );
        Ok(())
    }

    pub(super) fn open_of(&self, handle: usize) -> &Open {
        &self.opens[self.handles[handle].open]
    }

    pub(super) fn open_mut(&mut self, handle: usize) -> &mut Open {
        &mut self.opens[self.handles[handle].open]
    }

    pub(super) fn file(&self, handle: usize) -> &File {
        &self.files[&self.open_of(handle).name]
    }

    pub(super) fn file_mut(&mut self, handle: usize) -> &mut File {
        self.files
            .entry(self.open_of(handle).name.clone())
            .or_default()
    }

    /// Why nothing can be said of the file's data, if that is so.
    pub(super) fn lost(&self, handle: usize) -> Option<&'static Rule> {
        self.hindsight
            .lost
            .get(&*self.open_of(handle).name)
            .copied()
    }

    /// From the next pass on, nothing is claimed of the file's data.
    pub(super) fn lose(&mut self, handle: usize, rule: &'static Rule) {
        self.learned
            .lost
            .entry(self.open_of(handle).name.to_string())
            .or_insert(rule);
    }
}

impl Machine<'_> {
    pub fn files(&self) -> &FileSystem {
        self.states.get()
    }

    pub fn files_mut(&mut self) -> &mut FileSystem {
        self.states.get_mut()
    }

    pub(super) fn file_handle(&self, fh: FileArg) -> Result<usize> {
        match self.object_of(fh) {
            Some(Object::File(handle)) => Ok(*handle),
            _ => self.invalid(fh.name),
        }
    }

    /// The handle of a collective call that is no part of a split access.
    pub(super) fn collective_handle(&self, fh: FileArg) -> Result<usize> {
        let handle = self.file_handle(fh)?;
        match &self.files().handles[handle].split {
            Some(split) => self.refuse_at(
                &[self.here(), self.start_of(split.activity)],
                rules::FILE_SPLIT,
                "a split access on the handle has not ended",
            ),
            None => Ok(handle),
        }
    }

    /// The handle of a collective call before which all accesses have to be complete.
    pub(super) fn idle_handle(&mut self, fh: FileArg) -> Result<usize> {
        let handle = self.file_handle(fh)?;
        for access in std::mem::take(&mut self.files_mut().handles[handle].outstanding) {
            let Some(started) = self.files().accesses.get(access) else {
                continue;
            };
            let calls = [self.here(), started.call];
            self.require_at(
                self.end_of_access(access).is_some(),
                &calls,
                rules::FILE_PENDING,
                || "an access on the handle has not completed",
            )?;
        }
        Ok(handle)
    }

    pub(super) fn require_random_access(&self, handle: usize) -> Result<()> {
        self.require(
            !self.files().open_of(handle).has(constants::MODE_SEQUENTIAL),
            rules::FILE_SEQUENTIAL,
            || {
                format!(
                    "{} is called on a file opened with MPI_MODE_SEQUENTIAL",
                    self.procedure().name
                )
            },
        )
    }

    /// The last call that wrote this byte of a file, or else any of it.
    pub fn last_writer(&self, name: &str, byte: Option<u64>) -> Option<CallRef> {
        let writes = || {
            self.files()
                .accesses
                .iter()
                .map(|(_, access)| access)
                .rev()
                .filter(|access| {
                    access.writes() && *self.files().open_of(access.handle).name == *name
                })
        };
        let covers = |access: &&Access| {
            byte.is_some_and(|byte| access.ranges.iter().any(|range| range.contains(&byte)))
        };
        writes()
            .find(covers)
            .or(writes().next())
            .map(|access| access.call)
    }

    /// The files once all handles are closed.
    pub fn final_files(&self) -> Vec<(String, Contents)> {
        let doomed = |name: &Rc<str>| {
            let is_open = |open: &&Open| open.closed < self.comms.members(open.context).len();
            self.files()
                .opens
                .iter()
                .filter(is_open)
                .any(|open| open.name == *name && open.has(constants::MODE_DELETE_ON_CLOSE))
        };
        let contents = |name: &Rc<str>, file: &File| match self.files().hindsight.lost.get(&**name)
        {
            _ if !file.exists || doomed(name) => Contents::Absent,
            Some(rule) => Contents::Unspecified(rule),
            None if file.opaque => Contents::Unspecified(rules::DATAREP),
            None => Contents::Known(Arc::new(file.data.clone())),
        };
        self.files()
            .files
            .iter()
            .map(|(name, file)| (name.to_string(), contents(name, file)))
            .collect()
    }
}
