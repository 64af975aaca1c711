//! One library's values for the names that programs use, and the sizes of its types.

use crate::ffi::Word;
use foldhash::HashMap;
use mpiref_shim::{c, source};
use mpiref_spec_model::constants::{self, Callback, Kind, Named};
use mpiref_spec_model::observation::{Status, UNTOUCHED};
use mpiref_spec_model::platform::{Basic, LongDouble, Platform, Shape};
use mpiref_spec_model::procedures::{Names, Type};

pub(crate) struct Abi {
    values: HashMap<String, Word>,
    /// In the order of `constants::INTEGERS`, whose codes count up.
    integers: Vec<Word>,
    handles: HashMap<Named, Word>,
    /// The predefined handles that a call may put out. Of two with one value, the first counts.
    recognized: Vec<(Word, Named)>,
    handle_sizes: [usize; source::KINDS.len()],
    status_offsets: [usize; 2],
    pub is_fortran: bool,
    pub platform: Platform,
}

impl Abi {
    pub(crate) fn new(values: HashMap<String, Word>) -> Self {
        let of = |operator: &str, ty: &str| values[&format!("{operator}({ty})")];
        let shape = |basic: Basic| Shape {
            size: of("sizeof", basic.c_type()) as u8,
            align: of("_Alignof", basic.c_type()) as u8,
        };
        let long_double = match values["LDBL_MANT_DIG"] {
            53 => LongDouble::Double,
            64 => LongDouble::X87,
            _ => LongDouble::Quad,
        };
        let handles: HashMap<_, _> = Named::all()
            .map(|(name, named)| (named, values[name]))
            .collect();
        // A library may define a datatype that it lacks as the null handle.
        let null = Named::Null(Kind::Datatype);
        let is_lacking = |named: Named| {
            named.kind() == Kind::Datatype && named != null && handles[&named] == handles[&null]
        };
        let is_recognized = |named: &Named| {
            !is_lacking(*named)
                && matches!(
                    named.kind(),
                    Kind::Datatype | Kind::Comm | Kind::Message | Kind::Errhandler
                )
        };
        let recognized = Named::all().map(|(_, named)| named).filter(is_recognized);
        Abi {
            integers: (constants::INTEGERS.iter())
                .map(|(name, _)| values[*name])
                .collect(),
            recognized: recognized.map(|it| (handles[&it], it)).collect(),
            handles,
            handle_sizes: source::KINDS.map(|kind| of("sizeof", kind.c_type()) as usize),
            status_offsets: source::STATUS_OFFSETS.map(|offset| values[offset] as usize),
            is_fortran: values[source::IS_FORTRAN] != 0,
            platform: Platform::new(shape, long_double),
            values,
        }
    }

    pub(crate) fn value(&self, name: &str) -> Word {
        self.values[name]
    }

    /// Fortran's `MPI_SUBARRAYS_SUPPORTED`.
    pub(crate) fn has_subarrays(&self) -> bool {
        self.value(source::SUBARRAYS) != 0
    }

    /// What the library takes for an integer that is true or false.
    pub(crate) fn logical(&self, value: i64) -> Word {
        if self.is_fortran && value != 0 {
            self.value(source::TRUE)
        } else {
            value
        }
    }

    /// The names that the library does not define, and the datatypes that it defines as null.
    pub(crate) fn lacking(&self) -> Vec<String> {
        let absent = self
            .values
            .iter()
            .filter(|(_, value)| **value == source::ABSENT);
        let mut names: Vec<String> = absent.map(|(name, _)| name.clone()).collect();
        let null = Named::Null(Kind::Datatype);
        for (name, named) in Named::all() {
            if named.kind() == Kind::Datatype
                && named != null
                && self.handle(named) == self.handle(null)
            {
                names.push(name.into());
            }
        }
        names.sort();
        names
    }

    pub(crate) fn handle(&self, named: Named) -> Word {
        self.handles[&named]
    }

    pub(crate) fn callback(&self, callback: Callback, large: bool) -> Word {
        match self.value(&c::callback(callback, large).0) {
            source::ABSENT => 0,
            address => address,
        }
    }

    /// The predefined datatype, communicator, message or error handler that has this handle.
    pub(crate) fn predefined(&self, kind: Kind, handle: Word) -> Option<Named> {
        let mut all = self.recognized.iter();
        let found = all.find(|(own, named)| *own == handle && named.kind() == kind);
        found.map(|(_, named)| *named)
    }

    /// The size of one entry of an array or an output.
    pub(crate) fn width(&self, ty: Type) -> usize {
        let basic = match ty {
            Type::Handle(kind) => return self.handle_sizes[kind as usize],
            Type::Pointer => return size_of::<*const u8>(),
            Type::Aint => Basic::Aint,
            Type::Count => Basic::Count,
            Type::Offset => Basic::Offset,
            Type::Text => Basic::Char,
            _ => Basic::Int,
        };
        self.platform.size(basic) as usize
    }

    /// The library's value of a program's integer.
    pub(crate) fn integer(&self, value: i64) -> Word {
        if !constants::is_named(value) {
            value
        } else if constants::is_mode(value) {
            let set = constants::MODES
                .iter()
                .filter(|(_, mode)| value & mode == *mode);
            set.fold(0, |bits, (name, _)| bits | self.value(name))
        } else {
            self.integers[(value - constants::INTEGERS[0].1) as usize]
        }
    }

    /// The program's value of an integer that the library put out.
    pub(crate) fn code(&self, value: Word, names: Names) -> i64 {
        match names {
            _ if value == UNTOUCHED => value,
            Names::Flag => (value != 0).into(),
            Names::Codes(codes) => {
                let code = codes.iter().find(|code| self.integer(**code) == value);
                code.copied().unwrap_or(value)
            }
            Names::Mode => {
                let set =
                    (constants::MODES.iter()).filter(|(name, _)| value & self.value(name) != 0);
                let code = set.fold(constants::MODE_NONE, |code, (_, mode)| code | mode);
                if self.integer(code) == value {
                    code
                } else {
                    value
                }
            }
        }
    }

    pub(crate) fn status(&self, bytes: &[u8]) -> Status {
        let [source, tag] =
            (self.status_offsets).map(|at| read_word(&bytes[at..at + size_of::<i32>()]));
        Status {
            source: self.code(
                source,
                Names::Codes(&[constants::PROC_NULL, constants::ANY_SOURCE]),
            ),
            tag: self.code(tag, Names::Codes(&[constants::ANY_TAG])),
        }
    }

    pub(crate) fn error_class(&self, class: Word) -> String {
        let name = (constants::ERROR_CLASSES.iter()).find(|name| self.value(name) == class);
        name.map_or_else(|| format!("error class {class}"), |name| (*name).into())
    }
}

/// A little-endian integer or handle of up to eight bytes, with its sign.
pub(crate) fn read_word(bytes: &[u8]) -> Word {
    let mut word = [0; 8];
    word[8 - bytes.len()..].copy_from_slice(bytes);
    Word::from_le_bytes(word) >> (64 - 8 * bytes.len())
}
