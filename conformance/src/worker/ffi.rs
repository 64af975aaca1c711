//! The loaded shim. The signatures here are those of the `mpiref_` functions in `c/`.
#![allow(unsafe_code)]

use crate::protocol::Variable;
use crate::shim::c::CRun;
use crate::shim::source;
use anyhow::{Result, ensure};
use foldhash::HashMap;
use libloading::os::unix::{Library, RTLD_GLOBAL, RTLD_LAZY};
use mpiref_spec_model::constants::Kind;
use mpiref_spec_model::edition::Edition;
use mpiref_spec_model::procedures::{Procedure, ProcedureId};
use std::ffi::{CStr, CString, c_char, c_int};
use std::path::Path;
use std::ptr;

/// An integer, an address or a handle.
pub(super) type Word = i64;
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
    init(c_int, *mut c_int, *mut c_int) -> c_int;
    finalize();
    tick(c_int);
    error(c_int, *mut c_int) -> *const c_char;
    info_new() -> Word;
    info_set(Word, *const c_char, *const c_char);
    info_entry(Word, c_int, *mut *const c_char) -> *const c_char;
    free(c_int, Word);
    group_members(Word, *mut u32, c_int) -> c_int;
    comm_members(Word, c_int, *mut u32, c_int) -> c_int;
    comm_adopt(Word) -> c_int;
    degrees(Word, *mut c_int);
    neighbors(Word, *const c_int, *mut c_int);
    still_works(Word, c_int, c_int) -> c_int;
    token_send(c_int);
    token_poll() -> c_int;
    note_layout(Word, Word, c_int, *const CRun);
    forget_layouts();
    progress();
    variable_count() -> c_int;
    variable(c_int, *mut *const c_char) -> *const c_char;
    choice(c_int, *mut c_int) -> *const c_char;
}

/// Calls into the shim. The worker exists to run C that may be wrong: the methods below pass it
/// valid memory, and a crash inside is a result that the session records.
macro_rules! shim {
    ($($body:tt)*) => {
        // SAFETY: each pointer passed is live and as long as the C function is told it is.
        unsafe { $($body)* }
    };
}

pub(super) struct Shim {
    functions: Functions,
    calls: Vec<Option<Call>>,
    pub rank: u32,
    pub size: u32,
}

fn text(pointer: *const c_char) -> String {
    shim!(CStr::from_ptr(pointer))
        .to_string_lossy()
        .into_owned()
}

impl Shim {
    /// The load is global, because libraries look their own symbols up from plug-ins.
    pub(super) fn load(path: &Path) -> Result<Self> {
        let library = shim!(Library::open(Some(path), RTLD_LAZY | RTLD_GLOBAL))?;
        let functions = Functions::find(&library)?;
        std::mem::forget(library);
        let ids = Procedure::all().iter().map(|procedure| procedure.id.0);
        let calls = ids
            .map(|id| shim!((functions.procedure)(id.into())))
            .collect();
        Ok(Shim {
            functions,
            calls,
            rank: 0,
            size: 0,
        })
    }

    /// The values of [`source::expressions`].
    pub(super) fn values(&self) -> HashMap<String, Word> {
        let expressions = source::expressions();
        let mut values = vec![0; expressions.len()];
        shim!((self.functions.values)(values.as_mut_ptr()));
        expressions.into_iter().zip(values).collect()
    }

    pub(super) fn version(&self) -> (Edition, String) {
        let mut edition = [0; 2];
        let version = text(shim!((self.functions.version)(edition.as_mut_ptr())));
        (Edition(edition[0] as u8, edition[1] as u8), version)
    }

    pub(super) fn variables(&self) -> Vec<Variable> {
        let choice = |n| {
            let mut value = 0;
            let name = shim!((self.functions.choice)(n, &mut value));
            (!name.is_null()).then(|| (value, text(name)))
        };
        let variable = |index| {
            let mut description = ptr::null();
            let name = shim!((self.functions.variable)(index, &mut description));
            (!name.is_null()).then(|| Variable {
                name: text(name),
                description: text(description),
                choices: (0..).map_while(choice).collect(),
            })
        };
        (0..shim!((self.functions.variable_count)()))
            .filter_map(variable)
            .collect()
    }

    pub(super) fn has(&self, id: ProcedureId) -> bool {
        self.calls[usize::from(id.0)].is_some()
    }

    pub(super) fn init(&mut self, crowded: bool) -> Result<()> {
        let (mut rank, mut size) = (0, 0);
        let code = shim!((self.functions.init)(crowded.into(), &mut rank, &mut size));
        ensure!(code == 0, "MPI_Init returned {code}");
        (self.rank, self.size) = (rank as u32, size as u32);
        Ok(())
    }

    pub(super) fn finalize(&self) {
        shim!((self.functions.finalize)());
    }

    /// Starts or stops the timer that makes some libraries yield.
    pub(super) fn tick(&self, on: bool) {
        shim!((self.functions.tick)(on.into()));
    }

    /// Returns the error code, or nothing if the library lacks the procedure.
    pub(super) fn call(&self, id: ProcedureId, args: &[Word]) -> Option<c_int> {
        assert_eq!(args.len(), id.get().params.len());
        self.calls[usize::from(id.0)].map(|call| shim!(call(args.as_ptr())))
    }

    /// The class and the text of an error code.
    pub(super) fn error(&self, code: c_int) -> (Word, String) {
        let mut class = 0;
        let message = text(shim!((self.functions.error)(code, &mut class)));
        (class.into(), message)
    }

    pub(super) fn info_new(&self, hints: &[(String, String)]) -> Result<Word> {
        let info = shim!((self.functions.info_new)());
        for (key, value) in hints {
            let (key, value) = (CString::new(&**key)?, CString::new(&**value)?);
            shim!((self.functions.info_set)(
                info,
                key.as_ptr(),
                value.as_ptr()
            ));
        }
        Ok(info)
    }

    pub(super) fn info_entries(&self, info: Word) -> Vec<(String, String)> {
        let entry = |n| {
            let mut value = ptr::null();
            let key = shim!((self.functions.info_entry)(info, n, &mut value));
            (!key.is_null()).then(|| (text(key), text(value)))
        };
        (0..).map_while(entry).collect()
    }

    pub(super) fn info_free(&self, info: Word) {
        shim!((self.functions.free)(source::KINDS.len() as c_int, info));
    }

    pub(super) fn free(&self, kind: Kind, handle: Word) {
        shim!((self.functions.free)(kind as c_int, handle));
    }

    fn members(&self, fill: impl FnOnce(*mut u32, c_int) -> c_int) -> Vec<u32> {
        // One more than can be right, so that a group that is too large shows.
        let mut members = vec![u32::MAX; self.size as usize + 1];
        let count = fill(members.as_mut_ptr(), members.len() as c_int);
        members.truncate(count.max(0) as usize);
        members
    }

    pub(super) fn group_members(&self, group: Word) -> Vec<u32> {
        self.members(|out, room| shim!((self.functions.group_members)(group, out, room)))
    }

    pub(super) fn comm_members(&self, comm: Word, remote: bool) -> Vec<u32> {
        self.members(|out, room| {
            shim!((self.functions.comm_members)(
                comm,
                remote.into(),
                out,
                room
            ))
        })
    }

    /// Makes a new communicator return its errors, and gives this process's rank in it.
    pub(super) fn comm_adopt(&self, comm: Word) -> i64 {
        shim!((self.functions.comm_adopt)(comm)).into()
    }

    /// The sources and the destinations of a distributed graph, each with its weight.
    pub(super) fn neighbors(&self, comm: Word) -> [Vec<(i64, i64)>; 2] {
        const MOST: c_int = 1 << 20;
        let mut degrees = [0; 3];
        shim!((self.functions.degrees)(comm, degrees.as_mut_ptr()));
        let [sources, destinations, weighted] = degrees.map(|n| n.clamp(0, MOST) as usize);
        let degrees = [sources, destinations].map(|n| n as c_int);
        let mut lists = vec![-1; 2 * (sources + destinations) + 16];
        shim!((self.functions.neighbors)(
            comm,
            degrees.as_ptr(),
            lists.as_mut_ptr()
        ));
        [(0, sources), (2 * sources, destinations)].map(|(start, count)| {
            let weight = |i: usize| if weighted > 0 { lists[i + count] } else { 0 };
            (start..start + count)
                .map(|i| (lists[i].into(), weight(i).into()))
                .collect()
        })
    }

    pub(super) fn still_works(&self, comm: Word, kinds: c_int, salt: c_int) -> bool {
        shim!((self.functions.still_works)(comm, kinds, salt)) != 0
    }

    pub(super) fn token_send(&self, to: u32) {
        shim!((self.functions.token_send)(to as c_int));
    }

    pub(super) fn token_poll(&self) -> Option<usize> {
        usize::try_from(shim!((self.functions.token_poll)())).ok()
    }

    pub(super) fn progress(&self) {
        shim!((self.functions.progress)())
    }

    /// `runs` has to live until [`Shim::forget_layouts`].
    pub(super) fn note_layout(&self, datatype: Word, extent: i64, runs: &[CRun]) {
        shim!((self.functions.note_layout)(
            datatype,
            extent,
            runs.len() as c_int,
            runs.as_ptr()
        ));
    }

    pub(super) fn forget_layouts(&self) {
        shim!((self.functions.forget_layouts)());
    }
}
