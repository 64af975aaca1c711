//! Objects that are made, used and freed over and over, which finds leaks and counters that wrap.

use super::communicators::Teams;
use super::requests::aged_rounds;
use super::script::{Script, say};
use crate::generate::features::{self, Object};

/// The most objects that are alive at once. A library may limit their number.
const HOARD: usize = 300;

/// The life of the `k`th object, in statements.
struct Life {
    birth: String,
    work: String,
    death: String,
}

pub(super) fn objects(s: &mut Script, teams: &Teams) {
    let object = s.pick();
    let is_hoarded = s.has(features::HOARDED);
    let rounds = aged_rounds(s, true).unwrap_or(5);
    let rounds = if is_hoarded {
        rounds.min(HOARD)
    } else {
        rounds
    };
    let names = ["it", "req", "mark", "got"].map(|stem| s.name(stem));
    let [it, request, mark, got] = &names;
    let slots = if is_hoarded { rounds } else { 1 };
    say!(s, "int {mark}[{slots}]; int {got}[{slots}]");
    say!(
        s,
        "{it} = [0 for k in 0..{slots}]; {request} = [0 for k in 0..{slots}]"
    );
    let slot = if is_hoarded { "k" } else { "0" };
    let cells = names.each_ref().map(|name| format!("{name}[{slot}]"));
    let Life { birth, work, death } = life(s, object, teams, &cells);
    let head = format!("for k in 0..{rounds}");
    s.open(format_args!("{head}"));
    say!(s, "{mark}[{slot}] = 100 * k + rank");
    say!(s, "{birth}");
    for statement in [work, death] {
        if is_hoarded {
            s.close();
            s.open(format_args!("{head}"));
        }
        say!(s, "{statement}");
    }
    s.close();
}

fn life(s: &Script, object: Object, teams: &Teams, cells: &[String; 4]) -> Life {
    let [it, request, mark, got] = cells;
    let comm = &teams.name;
    let size = |rank: usize| teams.local(rank).len();
    let reduce = |op: &str, comm: &str| format!("(&{mark}, &{got}, 1, MPI_INT, {op}, {comm}");
    let sum = format!("MPI_Allreduce{})", reduce("MPI_SUM", it));
    let free = |kind: &str| format!("MPI_{kind}_free({it})");
    let (birth, work, death) = match object {
        Object::Dup => (format!("{it} = MPI_Comm_dup({comm})"), sum, free("Comm")),
        Object::Idup => (
            format!("{it}, {request} = MPI_Comm_idup({comm})"),
            format!("MPI_Wait({request}); {sum}"),
            free("Comm"),
        ),
        Object::Split => (
            format!("{it} = MPI_Comm_split({comm}, (rank + k) % 3 / 2, -rank)"),
            sum,
            free("Comm"),
        ),
        Object::Cart => (
            format!(
                "{it} = MPI_Cart_create({comm}, 1, [{}], [0], 0)",
                s.each(size)
            ),
            sum,
            free("Comm"),
        ),
        Object::Datatype => (
            format!("{it} = MPI_Type_vector(1, 1, k + 1, MPI_INT); MPI_Type_commit({it})"),
            format!("MPI_Bcast(&{mark}, 1, {it}, 0, {comm})"),
            free("Type"),
        ),
        Object::Operation => (
            format!("{it} = MPI_Op_create(add, 1)"),
            format!("MPI_Allreduce{})", reduce(it, comm)),
            free("Op"),
        ),
        Object::Group => (
            format!(
                "whole = MPI_Comm_group({comm}); {it} = MPI_Group_incl(whole, 1, [0]); MPI_Group_free(whole)"
            ),
            format!("MPI_Group_rank({it})"),
            free("Group"),
        ),
        Object::Info => (
            format!("{it} = MPI_Info_create(); MPI_Info_set({it}, \"key\", \"value\")"),
            format!("MPI_Info_get_nkeys({it})"),
            free("Info"),
        ),
        Object::Key => (
            format!(
                "{it} = MPI_Comm_create_keyval(MPI_COMM_NULL_COPY_FN, MPI_COMM_NULL_DELETE_FN, NULL); \
                 MPI_Comm_set_attr({comm}, {it}, k)"
            ),
            format!("MPI_Comm_get_attr({comm}, {it})"),
            format!("MPI_Comm_delete_attr({comm}, {it}); MPI_Comm_free_keyval({it})"),
        ),
        Object::Handler => (
            format!("{it} = MPI_Comm_create_errhandler(mark_comm)"),
            format!(
                "own = MPI_Comm_dup(MPI_COMM_SELF); MPI_Comm_set_errhandler(own, {it}); MPI_Comm_free(own)"
            ),
            free("Errhandler"),
        ),
        Object::Collective => (
            format!("{it} = MPI_Iallreduce{})", reduce("MPI_SUM", comm)),
            format!("MPI_Request_get_status({it})"),
            format!("MPI_Wait({it})"),
        ),
        Object::PersistentCollective => (
            format!(
                "{it} = MPI_Allreduce_init{}, MPI_INFO_NULL); MPI_Start({it})",
                reduce("MPI_SUM", comm)
            ),
            format!("MPI_Wait({it})"),
            free("Request"),
        ),
        Object::Message => {
            let next = s.each(|rank| (teams.me(rank) + 1) % size(rank));
            let before = s.each(|rank| (teams.me(rank) + size(rank) - 1) % size(rank));
            let tag = 10 * s.part;
            (
                format!("{it} = MPI_Isend(&{mark}, 1, MPI_INT, {next}, {tag}, {comm})"),
                format!("MPI_Recv(&{got}, 1, MPI_INT, {before}, {tag}, {comm})"),
                format!("MPI_Wait({it})"),
            )
        }
    };
    Life { birth, work, death }
}
