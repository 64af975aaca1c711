//! Section 14.5.3: a representation whose functions are those of a live program.

use super::representation::Representation;
use crate::machine::{Machine, Passed, Region, Result, Stop, Upcall};
use crate::program::Handle;
use crate::standard::constants::{Kind, Named};
use crate::standard::platform::Platform;
use crate::typemaps::{Datatype, endless};
use crate::values::bytes::Bytes;
use crate::values::data::Data;
use std::rc::Rc;

/// What one process has registered. A conversion is 0 for `MPI_CONVERSION_FN_NULL`.
#[derive(Clone, Copy)]
pub(super) struct Functions {
    pub read: i64,
    pub write: i64,
    pub extent: i64,
    pub state: i64,
}

fn functions(m: &Machine, representation: Representation) -> Option<Functions> {
    m.files().functions.get(&(m.rank, representation)).copied()
}

/// Asks the program for the sizes in the file of the basic types in a datatype.
pub(super) fn learn_sizes(
    m: &mut Machine,
    representation: Representation,
    datatype: &Datatype,
    platform: &mut Platform,
) -> Result<()> {
    let Some(own) = functions(m, representation) else {
        return Ok(());
    };
    let mut basics: Vec<_> = datatype
        .signature()
        .iter()
        .map(|&(basic, _)| basic)
        .collect();
    basics.sort_unstable();
    basics.dedup();
    for basic in basics {
        let args = vec![
            Passed::Handle(Kind::Datatype, Handle::Named(Named::Basic(basic))),
            Passed::WordAt(0),
            Passed::Word(own.state),
        ];
        let function = own.extent;
        let reply = m.call_now(&Upcall { function, args })?;
        match u8::try_from(reply.left[0]) {
            Ok(size @ 1..) if reply.code == 0 => platform.shapes[basic as usize].size = size,
            _ => {
                return Stop::input(format!(
                    "the extent function has to succeed, and give {} from 1 to 255 bytes",
                    basic.name()
                ));
            }
        }
    }
    Ok(())
}

/// The same for the view of a handle.
pub(super) fn extend_view(m: &mut Machine, handle: usize, datatype: &Datatype) -> Result<()> {
    let view = m.files().handles[handle].view.clone();
    let mut platform = view.platform;
    learn_sizes(m, view.representation, datatype, &mut platform)?;
    if platform != view.platform {
        Rc::make_mut(&mut m.files_mut().handles[handle].view).platform = platform;
    }
    Ok(())
}

/// How many whole elements of copies of a datatype fit in `len` bytes of the file, and their bytes
/// in memory.
pub(super) fn elements_in(
    m: &Machine,
    datatype: &Datatype,
    file: &Platform,
    mut len: u64,
) -> (u64, u64) {
    let mut elements = 0;
    let mut bytes = 0;
    for (basic, count) in endless(datatype) {
        let taken = count.min(len / file.size(basic));
        len -= taken * file.size(basic);
        elements += taken;
        bytes += taken * m.platform().size(basic);
        if taken < count {
            break;
        }
    }
    (elements, bytes)
}

/// The program's buffer of an access, with the handle that was passed for its datatype.
#[derive(Clone)]
pub(super) struct UserBuffer {
    pub region: Region,
    pub passed: Handle,
}

/// Runs a conversion between the program's buffer and one that holds the file's bytes, and gives
/// what that holds afterwards. If the function fails, the call does.
fn convert(
    m: &mut Machine,
    function: i64,
    state: i64,
    user: &UserBuffer,
    elements: u64,
    stored: &Data,
) -> Result<Data> {
    let Some(address) = m.allocate(stored.len())? else {
        return Stop::input("the process has no memory left for a conversion");
    };
    let byte = m.basic(crate::standard::platform::Basic::Byte);
    let filebuf = Region::nowhere(stored.len(), byte)?.moved_to(address);
    m.unpack(&filebuf, stored, 0..stored.len())?;
    m.expose(&user.region)?;
    let args = vec![
        Passed::Word(user.region.at),
        Passed::Handle(
            Kind::Datatype,
            m.handle_for(&user.region.datatype, user.passed),
        ),
        Passed::Word(elements as i64),
        Passed::Word(address),
        Passed::Word(0),
        Passed::Word(state),
    ];
    if m.call_now(&Upcall { function, args })?.code != 0 {
        m.fail_with(&["MPI_ERR_CONVERSION"]);
    }
    let converted = m.packed(&filebuf)?;
    m.deallocate(address)?;
    Ok(converted)
}

/// The `len` bytes that a write puts into the file, if a function of the program makes them.
pub(super) fn to_file(
    m: &mut Machine,
    representation: Representation,
    user: &UserBuffer,
    len: u64,
) -> Result<Option<Data>> {
    let Some(own) = functions(m, representation).filter(|own| own.write != 0 && len > 0) else {
        return Ok(None);
    };
    let elements = user.region.count * user.region.datatype.elements;
    let blank = Bytes::repeat(&[0], len).into();
    convert(m, own.write, own.state, user, elements, &blank).map(Some)
}

/// Fills the program's buffer from so many elements as the file has them.
pub(super) fn from_file(
    m: &mut Machine,
    representation: Representation,
    user: &UserBuffer,
    elements: u64,
    stored: &Data,
) -> Result<()> {
    match functions(m, representation).filter(|own| own.read != 0 && elements > 0) {
        Some(own) => convert(m, own.read, own.state, user, elements, stored).map(drop),
        None => m.unpack(
            &user.region,
            stored,
            0..stored.len().min(user.region.bytes()),
        ),
    }
}
