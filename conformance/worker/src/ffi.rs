//! The loaded shim. The signatures here are those of the `mpiref_` functions in the shim's C.
//!
//! The worker exists to run a library that may be wrong. The SAFETY notes here say why each call is
//! sound if the library is; if it is not, the process may crash, and the runner records that.
//! Handles cross as plain words, and a wrong one is likewise the library's to refuse or die of.
#![allow(unsafe_code)]

use crate::abi::read_word;
use crate::lending::Lender;
use crate::protocol::Variable;
use anyhow::{Result, ensure};
use foldhash::HashMap;
use libloading::os::unix::{Library, RTLD_GLOBAL, RTLD_LAZY};
use mpiref_shim::c::CRun;
use mpiref_shim::source;
use mpiref_spec_model::constants::Kind;
use mpiref_spec_model::edition::Edition;
use mpiref_spec_model::procedures::{Procedure, ProcedureId};
use std::ffi::{CStr, CString, c_char, c_int};
use std::path::Path;
use std::ptr;

/// An integer, an address or a handle.
pub(crate) type Word = i64;
type Call = unsafe extern "C" fn(*const Word) -> c_int;

macro_rules! functions {
    ($($name:ident($($param:ty),*) $(-> $result:ty)?;)*) => {
        struct Functions { $($name: unsafe extern "C" fn($($param),*) $(-> $result)?),* }

        impl Functions {
            fn find(library: &Library) -> Result<Self> {
                // SAFETY: the shim was compiled from this binary's own source, with these types.
                unsafe {
                    Ok(Functions {
                        $($name: *library.get(concat!("mpiref_", stringify!($name)).as_bytes())?),*
                    })
                }
            }
        }
    };
}

functions! {
    values(*mut Word);
    procedure(c_int) -> Option<Call>;
    version(*mut c_int) -> *const c_char;
    init(c_int, c_int, *mut c_int, *mut c_int) -> c_int;
    thread_level() -> c_int;
    type_has_size(Word) -> c_int;
    comm_dup(Word) -> Word;
    finalize();
    tick(c_int);
    error(c_int, *mut c_int) -> *const c_char;
    info_new() -> Word;
    info_set(Word, *const c_char, *const c_char);

    free(c_int, Word);
    group_members(Word, *mut u32, c_int) -> c_int;
    comm_members(Word, c_int, *mut u32, c_int) -> c_int;
    comm_return_errors(Word);
    comm_rank(Word) -> c_int;
    lend_handlers();
    reclaim_handlers();
    name(c_int, Word) -> *const c_char;
    set_name(c_int, Word, *const c_char);
    delete_attribute(c_int, Word, c_int);
    detach_buffer(Word);
    degrees(Word, *mut c_int);
    neighbors(Word, *const c_int, *mut c_int);
    still_works(Word, c_int, c_int) -> c_int;
    token_send(c_int);
    token_poll() -> c_int;
    note_layout(Word, Word, c_int, *const CRun);
    forget_layout(*const CRun);
    progress();
    variable_count() -> c_int;
    variable(c_int, *mut *const c_char) -> *const c_char;
    choice(c_int, *mut c_int) -> *const c_char;
}

pub(crate) struct Shim {
    functions: Functions,
    calls: Vec<Option<Call>>,
    pub rank: u32,
    pub size: u32,
}

/// # Safety
///
/// `pointer` has to lead to a string that ends in a zero.
unsafe fn text(pointer: *const c_char) -> String {
    // SAFETY: the caller sees to it.
    let text = unsafe { CStr::from_ptr(pointer) };
    text.to_string_lossy().into_owned()
}

impl Shim {
    /// The load is global, because libraries look their own symbols up from plug-ins.
    pub(crate) fn load(path: &Path) -> Result<Self> {
        // SAFETY: this runs the library's constructors, as starting any MPI program does.
        let library = unsafe { Library::open(Some(path), RTLD_LAZY | RTLD_GLOBAL) }?;
        let functions = Functions::find(&library)?;
        // The functions have to stay loaded.
        std::mem::forget(library);
        let mut calls = Vec::new();
        for procedure in Procedure::all() {
            // SAFETY: it takes any number, and gives null for one that it does not know.
            calls.push(unsafe { (functions.procedure)(procedure.id.0.into()) });
        }
        Ok(Shim {
            functions,
            calls,
            rank: 0,
            size: 0,
        })
    }

    /// The values of [`source::expressions`].
    pub(crate) fn values(&self) -> HashMap<String, Word> {
        let expressions = source::expressions();
        let mut values = vec![0; expressions.len()];
        // SAFETY: it was generated from the same list, and writes a word for each expression.
        unsafe { (self.functions.values)(values.as_mut_ptr()) };
        expressions.into_iter().zip(values).collect()
    }

    pub(crate) fn version(&self) -> (Edition, String) {
        let mut edition = [0; 2];
        // SAFETY: it writes two integers, and gives a static string.
        let version = unsafe { text((self.functions.version)(edition.as_mut_ptr())) };
        (Edition(edition[0] as u8, edition[1] as u8), version)
    }

    pub(crate) fn variables(&self) -> Vec<Variable> {
        // SAFETY: it has no arguments.
        let count = unsafe { (self.functions.variable_count)() };
        (0..count)
            .filter_map(|index| self.variable(index))
            .collect()
    }

    fn variable(&self, index: c_int) -> Option<Variable> {
        let mut description = ptr::null();
        // SAFETY: it gives null or a static string, and always sets the description to one.
        let (name, description) = unsafe {
            let name = (self.functions.variable)(index, &mut description);
            (!name.is_null()).then(|| (text(name), text(description)))?
        };
        let choice = |n| {
            let mut value = 0;
            // SAFETY: it writes one integer, and gives null or a static string.
            unsafe {
                let name = (self.functions.choice)(n, &mut value);
                (!name.is_null()).then(|| (value, text(name)))
            }
        };
        Some(Variable {
            name,
            description,
            choices: (0..).map_while(choice).collect(),
        })
    }

    pub(crate) fn has(&self, id: ProcedureId) -> bool {
        self.calls[usize::from(id.0)].is_some()
    }

    pub(crate) fn init(&mut self, crowded: bool, threaded: bool) -> Result<()> {
        let mut rank = 0;
        let mut size = 0;
        // SAFETY: it writes one integer through each pointer.
        let code =
            unsafe { (self.functions.init)(crowded.into(), threaded.into(), &mut rank, &mut size) };
        ensure!(code == 0, "MPI_Init returned {code}");
        self.rank = rank as u32;
        self.size = size as u32;
        Ok(())
    }

    pub(crate) fn thread_level(&self) -> Word {
        // SAFETY: it has no arguments.
        unsafe { (self.functions.thread_level)() }.into()
    }

    pub(crate) fn type_has_size(&self, datatype: Word) -> bool {
        // SAFETY: it takes no pointer.
        unsafe { (self.functions.type_has_size)(datatype) != 0 }
    }

    pub(crate) fn comm_dup(&self, comm: Word) -> Word {
        // SAFETY: it takes no pointer.
        unsafe { (self.functions.comm_dup)(comm) }
    }

    pub(crate) fn finalize(&self) {
        // SAFETY: it has no arguments.
        unsafe { (self.functions.finalize)() };
    }

    /// Starts or stops the timer that makes some libraries yield.
    pub(crate) fn tick(&self, on: bool) {
        // SAFETY: it takes no pointer.
        unsafe { (self.functions.tick)(on.into()) };
    }

    /// Returns the error code, or nothing if the library lacks the procedure.
    ///
    /// # Safety
    ///
    /// Each address in `args` has to lead to as much memory as the call uses, for as long as it does.
    /// In Fortran, the words that describe its buffers have to follow.
    pub(crate) unsafe fn call(&self, id: ProcedureId, args: &[Word]) -> Option<c_int> {
        assert!(args.len() >= id.get().params.len());
        let call = self.calls[usize::from(id.0)]?;
        // SAFETY: it reads a word for each parameter, and the caller answers for their values.
        Some(unsafe { call(args.as_ptr()) })
    }

    /// # Safety
    ///
    /// The library has given `pointer` as the value of a predefined attribute.
    pub(crate) unsafe fn int_at(&self, pointer: Word) -> Word {
        // SAFETY: such a value points to an `int` (9.1.2).
        unsafe { ptr::with_exposed_provenance::<c_int>(pointer as usize).read_unaligned() }.into()
    }

    /// The class and the text of an error code.
    pub(crate) fn error(&self, code: c_int) -> (Word, String) {
        let mut class = 0;
        // SAFETY: it writes one integer, and gives a static string.
        let message = unsafe { text((self.functions.error)(code, &mut class)) };
        (class.into(), message)
    }

    pub(crate) fn info_new(&self, hints: &[(String, String)]) -> Result<Word> {
        // SAFETY: it has no arguments.
        let info = unsafe { (self.functions.info_new)() };
        for (key, value) in hints {
            let key = CString::new(&**key)?;
            let value = CString::new(&**value)?;
            // SAFETY: both strings outlive the call, and the library copies them.
            unsafe { (self.functions.info_set)(info, key.as_ptr(), value.as_ptr()) };
        }
        Ok(info)
    }

    pub(crate) fn free(&self, kind: Kind, handle: Word) {
        // SAFETY: it takes no pointer.
        unsafe { (self.functions.free)(kind as c_int, handle) };
    }

    /// `fill` gets a list and its length, and gives the number of members.
    fn members(&self, fill: impl FnOnce(*mut u32, c_int) -> c_int) -> Vec<u32> {
        // One more than can be right, so that a group that is too large shows.
        let mut members = vec![u32::MAX; self.size as usize + 1];
        let count = fill(members.as_mut_ptr(), members.len() as c_int);
        members.truncate(count.max(0) as usize);
        members
    }

    pub(crate) fn group_members(&self, group: Word) -> Vec<u32> {
        // SAFETY: it writes at most `room` entries.
        self.members(|out, room| unsafe { (self.functions.group_members)(group, out, room) })
    }

    pub(crate) fn comm_members(&self, comm: Word, remote: bool) -> Vec<u32> {
        let members = self.functions.comm_members;
        // SAFETY: it writes at most `room` entries.
        self.members(|out, room| unsafe { members(comm, remote.into(), out, room) })
    }

    pub(crate) fn comm_return_errors(&self, comm: Word) {
        // SAFETY: it takes no pointer.
        unsafe { (self.functions.comm_return_errors)(comm) };
    }

    pub(crate) fn comm_rank(&self, comm: Word) -> i64 {
        // SAFETY: it takes no pointer.
        unsafe { (self.functions.comm_rank)(comm) }.into()
    }

    /// Gives the predefined communicators the error handlers that they had after `MPI_Init`.
    pub(crate) fn lend_handlers(&self) {
        // SAFETY: it has no arguments.
        unsafe { (self.functions.lend_handlers)() };
    }

    /// Makes them return their errors again, and puts back the default handler of files.
    pub(crate) fn reclaim_handlers(&self) {
        // SAFETY: it has no arguments.
        unsafe { (self.functions.reclaim_handlers)() };
    }

    /// That of a communicator or a datatype.
    pub(crate) fn name(&self, kind: Kind, object: Word) -> CString {
        // SAFETY: it takes no pointer, and gives a static string.
        unsafe { CStr::from_ptr((self.functions.name)(kind as c_int, object)) }.into()
    }

    pub(crate) fn set_name(&self, kind: Kind, object: Word, name: &CStr) {
        // SAFETY: the string outlives the call, and the library copies it.
        unsafe { (self.functions.set_name)(kind as c_int, object, name.as_ptr()) };
    }

    pub(crate) fn delete_attribute(&self, kind: Kind, object: Word, key: Word) {
        // SAFETY: it takes no pointer.
        unsafe { (self.functions.delete_attribute)(kind as c_int, object, key as c_int) };
    }

    /// That of a communicator or, for a null handle, of the process.
    pub(crate) fn detach_buffer(&self, comm: Word) {
        // SAFETY: it takes no pointer.
        unsafe { (self.functions.detach_buffer)(comm) };
    }

    /// The sources and the destinations of a distributed graph, each with its weight.
    pub(crate) fn neighbors(&self, lender: &Lender, comm: Word) -> Result<[Vec<(i64, i64)>; 2]> {
        /// A larger degree can only be garbage.
        const MOST: c_int = 1 << 20;
        const WIDTH: usize = size_of::<c_int>();
        let mut degrees = [0; 3];
        // SAFETY: it writes three integers.
        unsafe { (self.functions.degrees)(comm, degrees.as_mut_ptr()) };
        let [sources, destinations, weighted] = degrees.map(|n| n.clamp(0, MOST) as usize);
        let degrees = [sources, destinations].map(|n| n as c_int);
        let mut lists = lender.lend(2 * (sources + destinations) * WIDTH, u8::MAX)?;
        // SAFETY: it reads two degrees, and writes a rank and a weight for each edge. A loan is
        // aligned for integers.
        unsafe { (self.functions.neighbors)(comm, degrees.as_ptr(), lists.as_mut_ptr().cast()) };
        let entry = |index: usize| read_word(&lists[index * WIDTH..][..WIDTH]);
        let edges = |start: usize, count: usize| {
            let weight = |index| {
                if weighted > 0 {
                    entry(index + count)
                } else {
                    0
                }
            };
            (start..start + count)
                .map(|index| (entry(index), weight(index)))
                .collect()
        };
        Ok([edges(0, sources), edges(2 * sources, destinations)])
    }

    pub(crate) fn still_works(&self, comm: Word, kinds: c_int, salt: c_int) -> bool {
        // SAFETY: it takes no pointer.
        unsafe { (self.functions.still_works)(comm, kinds, salt) != 0 }
    }

    pub(crate) fn token_send(&self, to: u32) {
        // SAFETY: it takes no pointer.
        unsafe { (self.functions.token_send)(to as c_int) };
    }

    pub(crate) fn token_poll(&self) -> Option<usize> {
        // SAFETY: it has no arguments.
        usize::try_from(unsafe { (self.functions.token_poll)() }).ok()
    }

    pub(crate) fn progress(&self) {
        // SAFETY: it has no arguments.
        unsafe { (self.functions.progress)() };
    }

    /// # Safety
    ///
    /// `runs` has to live until [`Shim::forget_layout`].
    pub(crate) unsafe fn note_layout(&self, datatype: Word, extent: i64, runs: &[CRun]) {
        let count = runs.len() as c_int;
        // SAFETY: it keeps the pointer and the count, and the caller keeps the runs.
        unsafe { (self.functions.note_layout)(datatype, extent, count, runs.as_ptr()) };
    }

    pub(crate) fn forget_layout(&self, runs: &[CRun]) {
        // SAFETY: it only compares the pointer.
        unsafe { (self.functions.forget_layout)(runs.as_ptr()) };
    }
}
