//! The collectives that combine data.

use super::communicators::Teams;
use super::elements::Unit;
use super::layouts::{Plan, Shape};
use super::requests::{Operation, width};
use super::script::{Script, list, say};
use crate::generate::features::{self, Bottom, Call, Counts, Element, Ignored, Layout, Op, Size};

/// The operation and the datatype of a reduction.
struct Operands {
    unit: Unit,
    shape: Shape,
    op: String,
    is_user: bool,
    /// The count of a usual block.
    count: i64,
    value: String,
    frees: Vec<String>,
}

impl Operands {
    fn new(s: &mut Script) -> Operands {
        let op: Op = s.pick();
        let mut element = s.pick_if(|element| op.takes(element));
        if !op.takes(element) {
            element = Element::IntInt;
        }
        let mut unit = Unit::new(s, element);
        let size = s.pick_if(|size: Size| {
            size == Size::Zero || !size.is_nothing() || size == Size::Empty && op.is_user()
        });
        let layout = s.pick_if(|layout| {
            op.is_user()
                && !size.is_nothing()
                && !matches!(layout, Layout::Repeating | Layout::Column)
        });
        let plan = Plan::new(s, layout);
        let block = size.block(s, element, plan.granule());
        let shape = if size == Size::Empty {
            Shape::empty(s, &unit)
        } else {
            plan.build(s, &mut unit, block, block)
        };
        let mut frees = Vec::from_iter(
            shape
                .is_derived
                .then(|| format!("MPI_Type_free({})", shape.name)),
        );
        let handle = match op.function() {
            Some(function) => {
                let wide = width(s);
                let commutes = u8::from(op == Op::UserAdd);
                let handle = s.bind(
                    "op",
                    format_args!("MPI_Op_create{wide}({function}, {commutes})"),
                );
                frees.push(format!("MPI_Op_free({handle})"));
                handle
            }
            None => format!("MPI_{op:?}").to_uppercase(),
        };
        let value = unit.value(s, Some(op), false);
        Operands {
            count: shape.count(block),
            unit,
            shape,
            op: handle,
            is_user: op.is_user(),
            value,
            frees,
        }
    }

    /// Declares a buffer for `count` items, and gives its name, its length and its argument.
    fn buffer(
        &self,
        s: &mut Script,
        stem: &'static str,
        count: i64,
        has_data: bool,
    ) -> (String, i64, String) {
        let (low, high) = self.shape.reach(0, count).unwrap_or((0, 1));
        let origin = -low.min(0);
        let name = s.name(stem);
        let len = high.max(1) + origin;
        self.unit
            .declare(s, &name, len, has_data.then_some(&self.value));
        let argument = if origin == 0 {
            name.clone()
        } else {
            format!("&{name}[{origin}]")
        };
        (name, len, argument)
    }
}

pub(super) fn local(s: &mut Script) {
    let mut operands = Operands::new(s);
    let (_, _, input) = operands.buffer(s, "send", operands.count, true);
    // The second operand is what the next rank would have.
    operands.value = operands.value.replace("rank", "(rank + 1)");
    let (_, _, output) = operands.buffer(s, "recv", operands.count, true);
    let Operands {
        count, shape, op, ..
    } = operands;
    let wide = width(s);
    say!(
        s,
        "MPI_Reduce_local{wide}({input}, {output}, {count}, {}, {op})",
        shape.name
    );
}

/// The counts of a reduce-scatter in usual blocks, for each member of a rank's group.
fn shares(s: &Script, counts: Counts, teams: &Teams, rank: usize) -> Vec<i64> {
    let local = teams.local(rank);
    if !teams.is_inter {
        return local
            .iter()
            .map(|&member| counts.factor(s, member, member, 0) as i64)
            .collect();
    }
    // Both groups have to come to the same total.
    let peers = teams.peers(rank).len();
    let each = if peers == local.len() {
        1
    } else {
        peers as i64
    };
    let mut shares = vec![each; local.len()];
    for from in (0..local.len()).filter(|&from| counts.factor(s, local[from], local[from], 0) != 1)
    {
        let moved = std::mem::take(&mut shares[from]);
        shares[(from + 1) % local.len()] += moved;
    }
    shares
}

pub(super) fn collective(s: &mut Script, call: Call, teams: &Teams) -> Operation {
    let operands = Operands::new(s);
    let count = operands.count;
    let ranks = s.ranks();
    let in_place = !teams.is_inter && s.has(features::IN_PLACE);
    let at_some = in_place && call == Call::ReduceScatter && ranks > 1 && s.has(features::UNEVEN);
    let scatters = matches!(call, Call::ReduceScatter | Call::ReduceScatterBlock);
    let counts = s.pick_if(|counts| {
        call == Call::ReduceScatter && count > 0 && counts != Counts::SparseEmpty
    });
    let shares: Vec<_> = (0..ranks)
        .map(|rank| {
            if scatters {
                shares(s, counts, teams, rank)
            } else {
                vec![1]
            }
        })
        .collect();
    let total = count
        * shares
            .iter()
            .map(|shares| shares.iter().sum())
            .max()
            .unwrap_or(1);
    let largest = count * shares.iter().flatten().max().unwrap_or(&1);
    let (roots, root) = if call == Call::Reduce {
        teams.roots(s)
    } else {
        ((0..ranks).collect(), String::new())
    };

    let is_in_place = |rank: usize| in_place && roots[rank] == rank && !(at_some && rank % 2 == 1);
    let mut operation = Operation {
        name: name(call),
        frees: operands.frees.clone(),
        ..Operation::default()
    };
    let mut declare = |s: &mut Script, stem, count, has_data: bool| {
        let (name, len, argument) = operands.buffer(s, stem, count, has_data);
        operation
            .inputs
            .extend(has_data.then(|| (name, len, operands.value.clone())));
        argument
    };
    let mut send = if s.any(|rank| !is_in_place(rank)) {
        declare(s, "send", total, true)
    } else {
        String::new()
    };
    let mut recv = declare(s, "recv", if in_place { total } else { largest }, in_place);

    // One datatype serves both buffers, so only a call with one buffer can use addresses.
    let mut datatype = operands.shape.name.clone();
    if send.is_empty() && operands.is_user && operands.shape.len() > 0 && s.is(Bottom::Recv) {
        let address = if recv.starts_with('&') {
            recv
        } else {
            format!("&{recv}[0]")
        };
        datatype = operands.shape.at_address(s, &address);
        send = String::new();
        recv = "MPI_BOTTOM".into();
    }
    let gives = |rank: usize| {
        total > 0
            && !(call == Call::Reduce
                && teams.is_inter
                && teams.team(rank) == teams.team(roots[rank]))
    };
    let gets = |rank: usize| match call {
        _ if is_in_place(rank) => true,
        Call::ReduceScatter => count * shares[rank][teams.me(rank)] > 0,
        Call::Exscan => count > 0 && teams.me(rank) > 0,
        _ => count > 0 && roots[rank] == rank,
    };
    let any_idle = s.any(|rank| !gives(rank) || !gets(rank));
    let nulls = any_idle && s.is(Ignored::Null);
    operation.args = vec![
        s.each(|rank| {
            if is_in_place(rank) {
                "MPI_IN_PLACE"
            } else if nulls && !gives(rank) {
                "NULL"
            } else {
                &send
            }
        }),
        s.each(|rank| if nulls && !gets(rank) { "NULL" } else { &recv }),
        match call {
            Call::ReduceScatter => s.each_as("counts", |rank| {
                list(shares[rank].iter().map(|share| share * count))
            }),
            _ => s.each(|rank| shares[rank][0] * count),
        },
        datatype,
        operands.op,
    ];
    operation
        .args
        .extend((call == Call::Reduce).then_some(root));
    operation.args.push(teams.name.clone());
    operation
}

fn name(call: Call) -> &'static str {
    match call {
        Call::Reduce => "Reduce",
        Call::Allreduce => "Allreduce",
        Call::ReduceScatterBlock => "Reduce_scatter_block",
        Call::ReduceScatter => "Reduce_scatter",
        Call::Scan => "Scan",
        _ => "Exscan",
    }
}
