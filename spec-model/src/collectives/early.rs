//! Reductions whose result is decided before all operands are in, as when a logical AND has met a
//! zero. Whether a library may return such a result early depends on the reading.

use super::Transfer;
use super::exchange::{Common, Exchange};
use crate::machine::{Machine, Op, Seat};
use crate::standard::constants::Operation;
use crate::standard::platform::{Basic, Class, Platform};
use crate::values::number::Number;

/// Whether no further operand can change the result of these.
fn absorbs(
    op: Operation,
    basic: Basic,
    platform: &Platform,
    mut values: impl Iterator<Item = i128>,
) -> bool {
    let (least, most) = platform.int_range(basic);
    let bits = (u128::MAX >> (128 - 8 * platform.size(basic))) as i128;
    match op {
        Operation::Land | Operation::Prod => values.any(|value| value == 0),
        Operation::Lor => values.any(|value| value != 0),
        Operation::Band => values.fold(bits, |all, value| all & value) == 0,
        Operation::Bor => values.fold(0, |any, value| any | value) & bits == bits,
        Operation::Max => values.any(|value| value == most),
        Operation::Min => values.any(|value| value == least),
        _ => false,
    }
}

fn decide(
    m: &Machine,
    seat: Seat,
    exchange: &Exchange,
    transfer: &Transfer,
    members: &[usize],
) -> bool {
    let Some(reduction) = exchange
        .plan
        .reduction
        .as_ref()
        .filter(|reduction| reduction.may_end_early)
    else {
        return false;
    };
    let (Op::Predefined(op), Some(basic)) = (reduction.op, transfer.into.datatype.uniform) else {
        return false;
    };
    let platform = m.platform();
    let senders: Vec<&Exchange> = members
        .iter()
        .filter_map(|&member| m.part(seat.of(member)))
        .collect();
    let value = |sender: &Exchange, offset: u64| {
        let (data, at) = sender.block(transfer.from.get(0).block);
        let at = at + reduction.skip + offset;
        // An operand that is too short is refused when the operation completes.
        match (at + platform.size(basic) <= data.len()).then(|| platform.read(basic, data, at))? {
            Number::Int(value) => Some(value),
            _ => None,
        }
    };
    let mut offsets = (0..transfer.into.bytes()).step_by(platform.size(basic) as usize);
    !matches!(basic.class(), Class::Float | Class::Complex)
        && offsets.all(|offset| {
            absorbs(
                op,
                basic,
                platform,
                senders.iter().filter_map(|sender| value(sender, offset)),
            )
        })
}

/// Whether the members that have entered decide the result.
pub(super) fn is_decided(
    m: &Machine,
    seat: Seat,
    exchange: &Exchange,
    transfer: &Transfer,
) -> bool {
    exchange
        .plan
        .reduction
        .as_ref()
        .is_some_and(|reduction| reduction.may_end_early)
        && decide(
            m,
            seat,
            exchange,
            transfer,
            &transfer.from.members().collect::<Vec<_>>(),
        )
}

/// A set of other members that decides the result and has none to spare. Several sets may do, so
/// each execution tries first to do without another member.
pub(super) fn deciders(
    m: &mut Machine,
    seat: Seat,
    exchange: &Exchange,
    transfer: &Transfer,
) -> Vec<usize> {
    let size = m.comms.get(seat.comm).members.len();
    let common = m.shared(seat, |_| Ok(Common::default()));
    let spared = common.map_or(0, |common| {
        *common.spared.get_or_init(|| m.chooser.choose(size))
    });
    let mut members: Vec<usize> = transfer
        .from
        .members()
        .filter(|&member| m.entered(seat.of(member)).is_some())
        .collect();
    for dropped in std::iter::once(spared)
        .chain(transfer.from.members())
        .filter(|&member| member != seat.member())
    {
        let fewer: Vec<usize> = members
            .iter()
            .copied()
            .filter(|&member| member != dropped)
            .collect();
        if decide(m, seat, exchange, transfer, &fewer) {
            members = fewer;
        }
    }
    members.retain(|&member| member != seat.member());
    members
}
