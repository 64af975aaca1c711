//! The exchange of a stencil code: each rank gives the edges of its array to four neighbors.

use super::communicators::Teams;
use super::elements::Unit;
use super::requests::open_rounds;
use super::script::{Script, list, say};
use crate::generate::features::{Element, Form, Periodic, Repeat, Size};

pub(super) fn exchange(s: &mut Script, teams: &Teams) {
    let element: Element = s.pick();
    let unit = Unit::new(s, element);
    let size =
        s.pick_if(|size| matches!(size, Size::Few | Size::Dozens | Size::Kib2 | Size::Kib12));
    let (rows, columns) = (size.block(s, element, 1) as i64, 3);
    let pitch = columns + 2;
    let len = (rows + 2) * pitch;
    let value = unit.value(s, None, false);
    let field = s.name("field");
    unit.declare(s, &field, len, Some(&value));
    let t = &unit.datatype;
    let column = s.bind(
        "t",
        format_args!("MPI_Type_vector({rows}, 1, {pitch}, {t})"),
    );
    say!(s, "MPI_Type_commit({column})");

    let wraps = s.is(Periodic::All);
    let neighbor = |rank: usize, side: usize| {
        let count = teams.local(rank).len();
        let across = (1..=count.isqrt())
            .rfind(|&it| count.is_multiple_of(it))
            .unwrap_or(1);
        let (stride, len) = if side < 2 {
            (1, count / across)
        } else {
            (count / across, across)
        };
        let me = teams.me(rank);
        let at = me / stride % len;
        let (to, leaves) = if side % 2 == 1 {
            ((at + 1) % len, at + 1 == len)
        } else {
            ((at + len - 1) % len, at == 0)
        };
        if leaves && !wraps {
            "MPI_PROC_NULL".into()
        } else {
            (me - at * stride + to * stride).to_string()
        }
    };
    // For west, east, north and south: where the edge begins, and where the ghost cells do.
    let places = [
        (pitch + 1, pitch),
        (pitch + columns, pitch + columns + 1),
        (pitch + 1, 1),
        (rows * pitch + 1, (rows + 1) * pitch + 1),
    ];
    let mut sends = Vec::new();
    let mut receives = Vec::new();
    for (side, (edge, ghosts)) in places.into_iter().enumerate() {
        let peer = s.each_as("peer", |rank| neighbor(rank, side));
        let data = if side < 2 {
            format!("1, {column}")
        } else {
            format!("{columns}, {t}")
        };
        let args = |place: i64, direction: usize| {
            format!(
                "&{field}[{place}], {data}, {peer}, {}",
                10 * s.part + direction
            )
        };
        sends.push(args(edge, side));
        receives.push(args(ghosts, side ^ 1));
    }

    let comm = &teams.name;
    let form = s.pick_if(|form: Form| form != Form::Split);
    let mut requests = Vec::new();
    let mut make = |s: &mut Script, receive: &str, send: &str| {
        for (procedure, sides) in [(receive, &receives), (send, &sends)] {
            for args in sides {
                requests.push(s.bind("req", format_args!("{procedure}({args}, {comm})")));
            }
        }
        list(&requests)
    };
    let persistent = (form == Form::Persistent).then(|| make(s, "MPI_Recv_init", "MPI_Send_init"));
    let repeats = s.is(Repeat::NewData);
    if repeats {
        open_rounds(s, &[(field.clone(), len, value)]);
    }
    if let Some(requests) = persistent {
        say!(s, "MPI_Startall(8, {requests}); MPI_Waitall(8, {requests})");
    } else if form == Form::Nonblocking {
        let requests = make(s, "MPI_Irecv", "MPI_Isend");
        say!(s, "MPI_Waitall(8, {requests})");
    } else {
        for (side, send) in sends.iter().enumerate() {
            say!(s, "MPI_Sendrecv({send}, {}, {comm})", receives[side ^ 1]);
        }
    }
    if repeats {
        s.close();
    }
}
