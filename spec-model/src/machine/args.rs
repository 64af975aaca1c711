//! The typed arguments of a meaning.
//!
//! Each row of the table has a struct here, with its name and a field for each parameter. A field
//! holds the argument as it was passed, with its name for messages. Whether it is valid is checked
//! only when the meaning asks the machine for it, since an argument that is not significant may be
//! anything (2.3).

use super::{Result, Stop};
use crate::procedures::with_rows;
use crate::program::{Arg, Call, Handle};
use crate::standard::constants::{Callback, Kind, Named};
use std::marker::PhantomData;

/// An integer, or the code of a name.
#[derive(Clone, Copy)]
pub(crate) struct Int {
    pub name: &'static str,
    pub value: i64,
}

/// An array of those. A null pointer has no entries.
#[derive(Clone, Copy)]
pub(crate) struct Ints<'a> {
    pub name: &'static str,
    pub values: &'a [i64],
    pub is_unweighted: bool,
    /// The buffer in which the program keeps it, if any.
    pub(super) home: Option<u32>,
}

/// The pointer to a buffer.
#[derive(Clone, Copy)]
pub(crate) struct Buffer<'a> {
    pub name: &'static str,
    pub pointer: &'a Arg,
}

/// A buffer with the count and the datatype that describe it.
#[derive(Clone, Copy)]
pub(crate) struct Described<'a> {
    pub buffer: Buffer<'a>,
    pub count: Int,
    pub datatype: DatatypeArg,
}

/// A handle to an object of the kind `K`.
#[derive(Clone, Copy)]
pub(crate) struct HandleTo<K> {
    pub name: &'static str,
    pub handle: Handle,
    kind: PhantomData<K>,
}

/// An array of those. A null pointer has no entries.
#[derive(Clone, Copy)]
pub(crate) struct HandlesTo<'a, K> {
    pub name: &'static str,
    pub(super) handles: &'a [Handle],
    kind: PhantomData<K>,
}

macro_rules! kinds {
    ($($kind:ident $arg:ident),*) => {
        pub(crate) mod kind {
            $(#[derive(Clone, Copy)] pub(crate) enum $kind {})*
        }
        $(pub(crate) type $arg = HandleTo<kind::$kind>;)*
    };
}

kinds!(Datatype DatatypeArg, Op OpArg, Comm CommArg, Group GroupArg, Request RequestArg, File FileArg, Status StatusArg, Message MessageArg, Info InfoArg, Errhandler ErrhandlerArg);

/// Where a new handle goes.
#[derive(Clone, Copy)]
pub(crate) struct New(pub(super) u32);

/// Where the handles of an output array go.
#[derive(Clone, Copy)]
pub(crate) struct News<'a>(&'a [Handle]);

impl News<'_> {
    /// `None` past the end of the array.
    pub fn get(self, index: usize) -> Option<New> {
        match self.0.get(index)? {
            Handle::Slot(slot) => Some(New(*slot)),
            Handle::Named(_) => None,
        }
    }
}

impl New {
    pub fn slot(self) -> u32 {
        self.0
    }

    /// The handle, once it has been put out.
    pub fn handle(self) -> Handle {
        Handle::Slot(self.0)
    }
}

/// The keys and values of an info object; none for `MPI_INFO_NULL`.
pub(crate) type Hints<'a> = &'a [(String, String)];

/// An output that the meaning returns, or a status or a request, which the machine fills in.
#[derive(Clone, Copy)]
pub(crate) struct Output;

impl Int {
    pub fn is_true(self) -> bool {
        self.value != 0
    }
}

impl<'a> Buffer<'a> {
    pub fn of(self, count: Int, datatype: DatatypeArg) -> Described<'a> {
        Described {
            buffer: self,
            count,
            datatype,
        }
    }

    /// The integer that the model computes with. `NULL` and `MPI_BOTTOM` are 0, and `MPI_IN_PLACE`
    /// is no address.
    pub fn address(self) -> Option<i64> {
        match self.pointer {
            Arg::Address(address) => Some(address.code()),
            Arg::Null | Arg::Bottom => Some(0),
            _ => None,
        }
    }

    pub fn is_in_place(self) -> bool {
        *self.pointer == Arg::InPlace
    }
}

impl<K> HandleTo<K> {
    pub fn new(name: &'static str, handle: Handle) -> Self {
        HandleTo {
            name,
            handle,
            kind: PhantomData,
        }
    }

    /// The slot that it names, unless it is predefined.
    pub fn slot(&self) -> Option<u32> {
        match self.handle {
            Handle::Slot(slot) => Some(slot),
            Handle::Named(_) => None,
        }
    }
}

/// Reads the arguments of a call, one after the other.
pub(crate) struct Reader<'a> {
    call: &'a Call,
    position: usize,
}

/// What an argument can be read as.
pub(crate) trait Typed<'a>: Sized {
    /// `None` if it has another shape. `home` is that of [`Ints`].
    fn read(name: &'static str, arg: Option<&'a Arg>, home: Option<u32>) -> Option<Self>;
}

impl<'a> Reader<'a> {
    pub fn new(call: &'a Call) -> Self {
        Reader { call, position: 0 }
    }

    pub fn read<T: Typed<'a>>(&mut self, name: &'static str) -> Result<T> {
        let mut homes = self.call.array_homes.iter();
        let home = homes.find(|home| home.param as usize == self.position);
        let typed = T::read(
            name,
            self.call.args.get(self.position),
            home.map(|home| home.buffer),
        );
        self.position += 1;
        match typed {
            Some(typed) => Ok(typed),
            None => Stop::input(format!(
                "{name} of {} is missing, or of another type",
                self.call.procedure().name
            )),
        }
    }
}

impl Typed<'_> for Int {
    fn read(name: &'static str, arg: Option<&Arg>, _: Option<u32>) -> Option<Self> {
        let value = match arg? {
            Arg::Int(value) => *value,
            Arg::Address(address) => address.code(),
            Arg::Null => 0,
            _ => return None,
        };
        Some(Int { name, value })
    }
}

impl<'a> Typed<'a> for Ints<'a> {
    fn read(name: &'static str, arg: Option<&'a Arg>, home: Option<u32>) -> Option<Self> {
        let values = match arg? {
            Arg::Ints(values) => values,
            Arg::Displacements(all) => all.codes(),
            Arg::Null | Arg::Unweighted | Arg::WeightsEmpty => &[],
            _ => return None,
        };
        let is_unweighted = *arg? == Arg::Unweighted;
        Some(Ints {
            name,
            values,
            is_unweighted,
            home,
        })
    }
}

impl<'a> Typed<'a> for Buffer<'a> {
    fn read(name: &'static str, arg: Option<&'a Arg>, _: Option<u32>) -> Option<Self> {
        let pointer = arg?;
        let is_pointer = matches!(
            pointer,
            Arg::Address(_) | Arg::Bottom | Arg::InPlace | Arg::Null
        );
        is_pointer.then_some(Buffer { name, pointer })
    }
}

impl<K> Typed<'_> for HandleTo<K> {
    fn read(name: &'static str, arg: Option<&Arg>, _: Option<u32>) -> Option<Self> {
        match arg? {
            Arg::Handle(handle) => Some(HandleTo::new(name, *handle)),
            _ => None,
        }
    }
}

impl<'a, K> Typed<'a> for HandlesTo<'a, K> {
    fn read(name: &'static str, arg: Option<&'a Arg>, _: Option<u32>) -> Option<Self> {
        let handles = match arg? {
            Arg::Handles(handles) => &handles[..],
            Arg::Null => &[],
            _ => return None,
        };
        Some(HandlesTo {
            name,
            handles,
            kind: PhantomData,
        })
    }
}

impl Typed<'_> for New {
    fn read(_: &'static str, arg: Option<&Arg>, _: Option<u32>) -> Option<Self> {
        match arg? {
            Arg::Handle(Handle::Slot(slot)) => Some(New(*slot)),
            _ => None,
        }
    }
}

impl<'a> Typed<'a> for News<'a> {
    fn read(_: &'static str, arg: Option<&'a Arg>, _: Option<u32>) -> Option<Self> {
        Some(News(arg?.handles()))
    }
}

impl<'a> Typed<'a> for Hints<'a> {
    fn read(_: &'static str, arg: Option<&'a Arg>, _: Option<u32>) -> Option<Self> {
        match arg? {
            Arg::Info(hints) => Some(hints),
            Arg::Handle(Handle::Named(Named::Null(Kind::Info) | Named::InfoEnv)) => Some(&[]),
            _ => None,
        }
    }
}

impl<'a> Typed<'a> for &'a str {
    fn read(_: &'static str, arg: Option<&'a Arg>, _: Option<u32>) -> Option<Self> {
        match arg? {
            Arg::Text(text) => Some(text),
            _ => None,
        }
    }
}

impl Typed<'_> for Callback {
    fn read(_: &'static str, arg: Option<&Arg>, _: Option<u32>) -> Option<Self> {
        match arg? {
            Arg::Callback(callback) => Some(*callback),
            _ => None,
        }
    }
}

/// A derived form has a request, or nothing, where its row has the status.
impl Typed<'_> for Output {
    fn read(_: &'static str, _: Option<&Arg>, _: Option<u32>) -> Option<Self> {
        Some(Output)
    }
}

/// The type of the field for a parameter.
macro_rules! typed {
    ($a:lifetime $direction:ident Buffer) => { Buffer<$a> };
    ($a:lifetime OUT Datatype) => { New };
    ($a:lifetime OUT Op) => { New };
    ($a:lifetime OUT Comm) => { New };
    ($a:lifetime OUT Group) => { New };
    ($a:lifetime OUT File) => { New };
    ($a:lifetime OUT Message) => { New };
    ($a:lifetime OUT Info) => { New };
    ($a:lifetime OUT Errhandler) => { New };
    ($a:lifetime OUT Datatype [$length:ident]) => { News<$a> };
    ($a:lifetime OUT $word:ident $($array:tt)?) => { Output };
    ($a:lifetime $direction:ident Datatype []) => { HandlesTo<$a, kind::Datatype> };
    ($a:lifetime $direction:ident Request []) => { HandlesTo<$a, kind::Request> };
    ($a:lifetime $direction:ident $word:ident []) => { Ints<$a> };
    ($a:lifetime $direction:ident Datatype) => { DatatypeArg };
    ($a:lifetime $direction:ident Op) => { OpArg };
    ($a:lifetime $direction:ident Comm) => { CommArg };
    ($a:lifetime $direction:ident Group) => { GroupArg };
    ($a:lifetime $direction:ident Request) => { RequestArg };
    ($a:lifetime $direction:ident File) => { FileArg };
    ($a:lifetime $direction:ident Status) => { StatusArg };
    ($a:lifetime $direction:ident Info) => { Hints<$a> };
    ($a:lifetime $direction:ident Text) => { &$a str };
    ($a:lifetime $direction:ident Datarep) => { &$a str };
    ($a:lifetime $direction:ident UserFunction) => { Callback };
    ($a:lifetime $direction:ident ConversionFunction) => { Callback };
    ($a:lifetime $direction:ident ExtentFunction) => { Callback };
    ($a:lifetime $direction:ident Message) => { MessageArg };
    ($a:lifetime $direction:ident InfoObject) => { InfoArg };
    ($a:lifetime $direction:ident Errhandler) => { ErrhandlerArg };
    ($a:lifetime $direction:ident CommCopyFunction) => { Callback };
    ($a:lifetime $direction:ident CommDeleteFunction) => { Callback };
    ($a:lifetime $direction:ident TypeCopyFunction) => { Callback };
    ($a:lifetime $direction:ident TypeDeleteFunction) => { Callback };
    ($a:lifetime $direction:ident CopyFunction) => { Callback };
    ($a:lifetime $direction:ident DeleteFunction) => { Callback };
    ($a:lifetime $direction:ident CommHandlerFunction) => { Callback };
    ($a:lifetime $direction:ident FileHandlerFunction) => { Callback };
    ($a:lifetime $direction:ident QueryFunction) => { Callback };
    ($a:lifetime $direction:ident FreeFunction) => { Callback };
    ($a:lifetime $direction:ident CancelFunction) => { Callback };
    ($a:lifetime $direction:ident ArgcPointer) => { Output };
    ($a:lifetime $direction:ident Argv) => { Output };
    ($a:lifetime $direction:ident ArgvPointer) => { Output };
    ($a:lifetime $direction:ident $word:ident) => { Int };
}

macro_rules! structs {
    ($(
        $name:ident $section:literal $since:tt $forms:expr, $facts:expr, $meaning:path,
        ($($direction:ident $param:ident: $word:ident $([$($length:ident)?])?),*);
    )*) => {$(
        #[allow(non_camel_case_types, dead_code)]
        pub(crate) struct $name<'a> {
            $(pub $param: typed!('a $direction $word $([$($length)?])?),)*
            call: PhantomData<&'a Call>,
        }

        impl<'a> $name<'a> {
            #[allow(unused_mut, unused_variables)]
            pub fn of(call: &'a Call) -> Result<Self> {
                let mut reader = Reader::new(call);
                Ok($name {
                    $($param: reader.read(stringify!($param))?,)*
                    call: PhantomData,
                })
            }
        }
    )*};
}

with_rows!(structs);
