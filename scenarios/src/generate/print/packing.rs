//! Packing and unpacking.

use super::buffers::Role;
use super::movement::Exchange;
use super::requests::width;
use super::script::{Script, say};
use crate::generate::features::{Call, Datarep, Element};

/// A buffer for packed data.
pub(super) struct Parcel {
    pub name: String,
    pub room: i64,
}

impl Parcel {
    /// With room for a block of the exchange.
    pub fn new(s: &mut Script, exchange: &Exchange) -> Parcel {
        let name = s.name("parcel");
        let room = exchange.data.block as i64 * exchange.data.unit.element.bytes() + 64;
        say!(s, "char {name}[{room}]");
        Parcel { name, room }
    }

    /// Packs a buffer, count and datatype, and gives the name of the position after them.
    pub fn pack(&self, s: &mut Script, data: &str, comm: &str) -> String {
        let Parcel { name, room } = self;
        let wide = width(s);
        s.bind(
            "packed",
            format_args!("MPI_Pack{wide}({data}, {name}, {room}, 0, {comm})"),
        )
    }

    pub fn unpacking(&self, s: &mut Script, data: &str, comm: &str) -> String {
        let Parcel { name, room } = self;
        format!("MPI_Unpack{}({name}, {room}, 0, {data}, {comm})", width(s))
    }
}

/// Packs with one datatype and unpacks with another.
pub(super) fn round_trip(s: &mut Script) {
    let exchange = Exchange::new(s, Call::Pack, false, true);
    let element = exchange.data.unit.element;
    let block = exchange.data.block;
    let parcel = Parcel::new(s, &exchange);
    let args = exchange
        .describe(s, vec![(Role::one(block), Role::one(block)); s.ranks()])
        .args;
    let (from, to) = (args[..3].join(", "), args[3..].join(", "));
    let keeps_values = element.is_basic()
        && element.external32_bytes() == element.bytes()
        && !matches!(element, Element::LongDouble | Element::LongDoubleComplex);
    if keeps_values && s.is(Datarep::External32) {
        let Parcel { name, room } = parcel;
        let wide = width(s);
        say!(
            s,
            "MPI_Pack_external_size{wide}(\"external32\", {}, {})",
            args[1],
            args[2]
        );
        say!(
            s,
            "MPI_Pack_external{wide}(\"external32\", {from}, {name}, {room}, 0)"
        );
        say!(
            s,
            "MPI_Unpack_external{wide}(\"external32\", {name}, {room}, 0, {to})"
        );
    } else {
        parcel.pack(s, &from, "MPI_COMM_WORLD");
        let unpacking = parcel.unpacking(s, &to, "MPI_COMM_WORLD");
        say!(s, "{unpacking}");
    }
}
