//! Point-to-point traffic beside the collectives.

use super::buffers::Role;
use super::communicators::Teams;
use super::elements::Unit;
use super::layouts::{Layouts, Plan};
use super::movement::Exchange;
use super::requests::{Pending, width};
use super::script::{Script, say};
use super::turns::{self, in_turns};
use crate::generate::features::{self, Call, Form, Layout, RecvLayout, Repeat, Size};

/// Each rank's destination and source: a ring or a line, or the same rank of the other group.
pub(super) fn partners(
    s: &mut Script,
    teams: &Teams,
    wildcard: bool,
    is_line: bool,
) -> (String, String) {
    let partner = |rank: usize, forward: bool| {
        let me = teams.me(rank);
        let count = teams.peers(rank).len();
        let is_end = if forward { me + 1 == count } else { me == 0 };
        if teams.is_inter && me >= count || is_line && is_end {
            "MPI_PROC_NULL".into()
        } else if wildcard && !forward {
            "MPI_ANY_SOURCE".into()
        } else if teams.is_inter {
            me.to_string()
        } else {
            let distance = if forward { 1 } else { count - 1 };
            ((me + distance) % count).to_string()
        }
    };
    (
        s.each_as("dest", |rank| partner(rank, true)),
        s.each_as("source", |rank| partner(rank, false)),
    )
}

/// Each rank sends one message and receives one.
pub(super) fn ring(s: &mut Script, call: Call, teams: &Teams, pending: &mut Pending) {
    let exchange = Exchange::new(s, call, false, true);
    let block = exchange.data.block;
    let args = exchange
        .describe(s, vec![(Role::one(block), Role::one(block)); s.ranks()])
        .args;
    let wildcard = s.has(features::WILDCARD);
    let (dest, source) = partners(s, teams, wildcard, false);
    let comm = &teams.name;
    let tag = 10 * s.part + s.variation as usize;
    let wide = width(s);
    let send = format!("{}, {dest}, {tag}", args[..3].join(", "));
    let recv = format!("{}, {source}, {tag}", args[3..].join(", "));
    let queries =
        ["Get_count", "Get_elements"].map(|query| format!("MPI_{query}{wide}(st, {})", args[5]));
    let mut start = |s: &mut Script, call: String, afterwards: &[String]| {
        let request = in_turns(s, |s| s.bind("req", call));
        pending.add(s, request, afterwards.to_vec());
    };
    let mode = if call == Call::Ssend { "Ssend" } else { "Send" };
    match (call, s.pick_if(|form| form == Form::Nonblocking)) {
        (Call::Sendrecv, Form::Blocking) => {
            say!(s, "st = MPI_Sendrecv{wide}({send}, {recv}, {comm})");
            s.say_all(&queries);
        }
        (Call::Sendrecv, _) => start(
            s,
            format!("MPI_Isendrecv{wide}({send}, {recv}, {comm})"),
            &[],
        ),
        (_, Form::Blocking) => {
            let request = in_turns(s, |s| {
                s.bind("req", format_args!("MPI_Irecv{wide}({recv}, {comm})"))
            });
            say!(s, "MPI_{mode}{wide}({send}, {comm})");
            pending.add(s, request, queries.to_vec());
        }
        _ => {
            let start = format!("MPI_I{}{wide}({send}, {comm})", mode.to_lowercase());
            let request = in_turns(s, |s| s.bind("req", start));
            say!(s, "MPI_Recv{wide}({recv}, {comm})");
            pending.add(s, request, Vec::new());
        }
    }
}

/// Each rank's buffer goes to the next.
pub(super) fn replace(s: &mut Script, teams: &Teams, pending: &mut Pending) {
    let exchange = Exchange::new(s, Call::Replace, false, false);
    let roles = vec![(Role::InPlace, Role::one(exchange.data.block)); s.ranks()];
    let buffer = exchange.describe(s, roles).args[3..].join(", ");
    let wildcard = s.has(features::WILDCARD);
    let (dest, source) = partners(s, teams, wildcard, false);
    let tag = 10 * s.part;
    let wide = width(s);
    let args = format!("{buffer}, {dest}, {tag}, {source}, {tag}, {}", teams.name);
    if s.is(Form::Nonblocking) {
        let start = format!("MPI_Isendrecv_replace{wide}({args})");
        let request = in_turns(s, |s| s.bind("req", start));
        pending.add(s, request, Vec::new());
    } else {
        say!(s, "MPI_Sendrecv_replace{wide}({args})");
    }
}

/// The first member of each group sends to the last, in partitions that the two cut differently.
pub(super) fn partitioned(s: &mut Script, teams: &Teams) {
    let (sender, receiver) = match &teams.groups[..] {
        [a, b] if teams.is_inter => (a[0], b[0]),
        groups => (groups[0][0], groups[0][groups[0].len() - 1]),
    };
    let element = s.pick();
    let mut unit = Unit::new(s, element);
    let size = s.pick_if(|size: Size| !size.is_nothing() && size != Size::Mib);
    let is_simple = |layout: Layout| {
        matches!(
            layout,
            Layout::Plain | Layout::Contiguous | Layout::Vector | Layout::Padded
        )
    };
    let layouts = [
        s.pick_if(is_simple),
        s.pick_if(|layout: RecvLayout| is_simple(layout.layout()))
            .layout(),
    ];
    let block = size.block(s, element, 2);
    let value = unit.value(s, None, false);
    let mut sides = Vec::new();
    for (sends, outer) in [true, false].into_iter().zip(layouts) {
        let shape = Plan {
            outer,
            ..Plan::PLAIN
        }
        .build(s, &mut unit, block, block);
        let name = s.name(if sends { "send" } else { "recv" });
        let len = shape.count(4 * block) * shape.extent;
        unit.declare(s, &name, len, sends.then_some(&value));
        let (partitions, procedure, peer) = if sends {
            (4, "Psend", receiver)
        } else {
            (2, "Precv", sender)
        };
        let count = shape.count(4 * block) / partitions;
        let args = format!(
            "{name}, {partitions}, {count}, {}, {}, 5, {}",
            shape.name,
            teams.me(peer),
            teams.name
        );
        sides.push((
            s.name("req"),
            format!("MPI_{procedure}_init({args}, MPI_INFO_NULL)"),
            name,
            len,
        ));
    }
    let [(send, send_init, buffer, len), (recv, recv_init, ..)] = &sides[..] else {
        return;
    };
    let ready = format!(
        "MPI_Pready(3, {send}); MPI_Pready_range(0, 1, {send}); MPI_Pready_list(1, [2], {send})"
    );
    let order = turns::order(s);
    if !order.is_empty() {
        turns::relay(s, &order, |s| {
            s.only(
                |rank| rank == receiver,
                |s| say!(s, "{recv} = {recv_init}; MPI_Start({recv})"),
            );
            s.only(
                |rank| rank == sender,
                |s| say!(s, "{send} = {send_init}; MPI_Start({send}); {ready}"),
            );
        });
        s.only(|rank| rank == sender, |s| say!(s, "MPI_Wait({send})"));
        s.only(|rank| rank == receiver, |s| say!(s, "MPI_Wait({recv})"));
        return;
    }
    s.only(|rank| rank == sender, |s| say!(s, "{send} = {send_init}"));
    s.only(|rank| rank == receiver, |s| say!(s, "{recv} = {recv_init}"));
    let rounds = if s.is(Repeat::NewData) { 2 } else { 1 };
    for round in 0..rounds {
        s.only(|rank| rank == receiver, |s| say!(s, "MPI_Start({recv})"));
        s.only(
            |rank| rank == sender,
            |s| {
                if round > 0 {
                    say!(s, "{buffer} = [{value} for j in 1..{}]", len + 1);
                }
                say!(s, "MPI_Start({send})");
                say!(s, "{ready}");
                say!(s, "MPI_Wait({send})");
            },
        );
        s.only(
            |rank| rank == receiver,
            |s| say!(s, "MPI_Parrived({recv}, 1); MPI_Wait({recv})"),
        );
    }
}
