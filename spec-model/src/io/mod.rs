//! Chapter 14: I/O.
//!
//! An access takes effect when it starts. Whether that was allowed shows only once the event
//! graph is complete, so [`consistency`] looks back over each execution, and what it learns
//! ([`Hindsight`]) makes the next pass leave data open or try several orders.
//!
//! Left out: error handlers, and the values of reserved hints.

mod access;
mod consistency;
mod effects;
mod files;
mod names;
mod pointers;
mod representation;
mod state;
mod view;

pub(crate) use access::{access, get_size, pending_split};
pub use consistency::FileRace;
pub(crate) use consistency::{Hindsight, review};
pub(crate) use effects::{decide, decisions};
pub(crate) use files::{
    close, delete, get_amode, get_atomicity, get_group, get_info, open, resize, set_atomicity,
    set_info, sync,
};
pub(crate) use names::check_name;
pub(crate) use pointers::{get_byte_offset, get_position, get_position_shared, seek, seek_shared};
pub(crate) use representation::register_datarep;
pub use state::Contents;
pub(crate) use state::FileSystem;
pub(crate) use view::{get_type_extent, get_view, set_view};
