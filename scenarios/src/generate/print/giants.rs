//! Datatypes that pass 2 and 4 GiB. Only their bounds are asked for, which takes no memory.

use super::elements::Unit;
use super::requests::width;
use super::script::{Script, list, say};
use crate::generate::features::{self, Element, Giant};

const INT_MAX: i64 = i32::MAX as i64;

pub(super) fn bounds(s: &mut Script) {
    let element: Element = s.pick();
    let mut unit = Unit::new(s, element);
    unit.measure(s);
    let giant = s.pick();
    let wide = width(s);
    let blocks = 2 + s.roll([100], 4) as i64;
    let can_spread = !matches!(giant, Giant::Contiguous | Giant::Darray);
    let gap = i64::from(can_spread && s.has(features::SPREAD));
    // A block, or all of them, comes to a power of two at which an int wraps: in bytes or in elements.
    let limit = 1 << (30 + s.roll([101], 3));
    let each = [1, element.bytes()][s.roll([102], 2)] * [1, blocks][s.roll([103], 2)];
    let mut length = (limit / each + s.roll([104], 3) as i64 - 1).max(1);
    if wide.is_empty() || giant == Giant::Darray {
        let counted = if giant == Giant::Indexed { blocks } else { 1 };
        length = length.min(INT_MAX / counted - gap);
    }
    let stride = length + gap;
    let t = &unit.datatype;
    let lengths = list(vec![length; blocks as usize]);
    let bytes = list((0..blocks).map(|block| unit.bytes(block * stride)));
    let (constructor, args) = match giant {
        Giant::Contiguous => {
            let row = s.bind(
                "t",
                format_args!("MPI_Type_contiguous{wide}({length}, {t})"),
            );
            ("contiguous", format!("{blocks}, {row}"))
        }
        Giant::Vector => ("vector", format!("{blocks}, {length}, {stride}, {t}")),
        Giant::Hvector => (
            "create_hvector",
            format!("{blocks}, {length}, {}, {t}", unit.bytes(stride)),
        ),
        Giant::Indexed => {
            let places = list((0..blocks).map(|block| block * stride));
            ("indexed", format!("{blocks}, {lengths}, {places}, {t}"))
        }
        Giant::Hindexed => (
            "create_hindexed",
            format!("{blocks}, {lengths}, {bytes}, {t}"),
        ),
        Giant::HindexedBlock => (
            "create_hindexed_block",
            format!("{blocks}, {length}, {bytes}, {t}"),
        ),
        Giant::Struct => {
            let types = list(vec![t; blocks as usize]);
            (
                "create_struct",
                format!("{blocks}, {lengths}, {bytes}, {types}"),
            )
        }
        Giant::Subarray => {
            let shape = format!(
                "[{}, {stride}], [{blocks}, {length}], [1, {gap}]",
                blocks + 1
            );
            ("create_subarray", format!("2, {shape}, MPI_ORDER_C, {t}"))
        }
        Giant::Darray => {
            let way = ["BLOCK", "CYCLIC"][s.roll([105], 2)];
            let ways = format!("[MPI_DISTRIBUTE_{way}, MPI_DISTRIBUTE_BLOCK]");
            let defaults = list(["MPI_DISTRIBUTE_DFLT_DARG"; 2]);
            let array = format!("2, [{}, {length}], {ways}, {defaults}, [2, 2]", 2 * blocks);
            (
                "create_darray",
                format!("4, {}, {array}, MPI_ORDER_C, {t}", s.roll([106], 4)),
            )
        }
    };
    let name = s.bind(
        "giant",
        format_args!("MPI_Type_{constructor}{wide}({args})"),
    );
    say!(s, "MPI_Type_commit({name})");
    let twice = s.bind("giant", format_args!("MPI_Type_contiguous(2, {name})"));
    let suffix = if wide.is_empty() { "_x" } else { wide };
    for name in [name, twice] {
        say!(
            s,
            "MPI_Type_get_extent({name}); MPI_Type_get_true_extent({name})"
        );
        say!(s, "MPI_Type_size{suffix}({name}); MPI_Type_size({name})");
    }
}
