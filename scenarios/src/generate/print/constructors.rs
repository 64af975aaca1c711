//! Communicators that are made in the middle of a program, while other things may be pending.

use super::communicators::Teams;
use super::requests::{Pending, Sequel, label};
use super::script::{Script, say};
use super::turns::in_turns;
use crate::generate::features::{self, Constructor, Form};

pub(super) fn duplicate(s: &mut Script, teams: &Teams, pending: &mut Pending) {
    let (suffix, info) = if s.has(features::WITH_INFO) {
        ("_with_info", r#", {"mpi_assert_no_any_tag": "true"}"#)
    } else {
        ("", "")
    };
    let old = &teams.name;
    let name = s.name("copy");
    let label = label(s, "call: ");
    if s.is(Form::Nonblocking) {
        let request = s.name("req");
        in_turns(s, |s| {
            say!(
                s,
                "{label}{name}, {request} = MPI_Comm_idup{suffix}({old}{info})"
            )
        });
        pending.add(s, request, Vec::new());
    } else {
        say!(s, "{label}{name} = MPI_Comm_dup{suffix}({old}{info})");
    }
    let sequel = trial(s, &name, teams);
    pending.then(s, sequel);
}

/// A blocking constructor, whose result has the same processes in the same order.
pub(super) fn construct(s: &mut Script, teams: &Teams, pending: &mut Pending) {
    let old = &teams.name;
    let size = |s: &Script| s.each(|rank| teams.local(rank).len());
    let call = match s.pick_if(|how| how == Constructor::Create || !teams.is_inter) {
        Constructor::Split => format!("MPI_Comm_split({old}, 0, 0)"),
        Constructor::Create => {
            format!(
                "MPI_Comm_create({old}, {})",
                teams.subgroup(s, &teams.groups)
            )
        }
        Constructor::CreateGroup => {
            format!(
                "MPI_Comm_create_group({old}, {}, 3)",
                teams.subgroup(s, &teams.groups)
            )
        }
        Constructor::SplitType => {
            // How many ranks share a node is the library's to say, so only a barrier tries it.
            let call =
                format!("MPI_Comm_split_type({old}, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL)");
            let node = s.bind("node", call);
            return say!(s, "MPI_Barrier({node})");
        }
        Constructor::Cart => format!("MPI_Cart_create({old}, 1, [{}], [1], 0)", size(s)),
        Constructor::DistGraph => {
            let me = s.each(|rank| teams.me(rank));
            format!(
                "MPI_Dist_graph_create({old}, 1, [{me}], [1], [0], MPI_UNWEIGHTED, MPI_INFO_NULL, 0)"
            )
        }
    };
    let name = s.bind("made", call);
    let sequel = trial(s, &name, teams);
    pending.then(s, sequel);
}

/// Uses a new communicator and frees it. The message that each rank sends itself is received
/// after those on later ones, so two communicators that share a context mix theirs up.
fn trial(s: &mut Script, comm: &str, parent: &Teams) -> Sequel {
    let [mark, got] = ["mark", "got"].map(|stem| s.name(stem));
    say!(s, "int {mark}[1] = {} + rank; int {got}[2]", 1000 * s.part);
    let mut opening = vec![
        format!("MPI_Comm_compare({comm}, {})", parent.name),
        format!("MPI_Allreduce({mark}, {got}, 1, MPI_INT, MPI_SUM, {comm})"),
    ];
    let mut closing = Vec::new();
    if !parent.is_inter {
        let me = s.each(|rank| parent.me(rank));
        let request = s.name("req");
        opening.push(format!(
            "{request} = MPI_Isend({mark}, 1, MPI_INT, {me}, 1, {comm})"
        ));
        closing.push(format!(
            "MPI_Recv(&{got}[1], 1, MPI_INT, {me}, 1, {comm}); MPI_Wait({request})"
        ));
    }
    closing.push(format!("MPI_Comm_free({comm})"));
    Sequel { opening, closing }
}
