//! Steps that only ask. The judge compares every answer with the model's.

use super::communicators::Teams;
use super::elements::Unit;
use super::layouts::Plan;
use super::requests::width;
use super::script::{Script, list, say};
use super::turns::in_turns;
use crate::generate::features::{self, Nodes};

pub(super) fn datatypes(s: &mut Script) {
    let element = s.pick();
    let mut unit = Unit::new(s, element);
    let layout = s.pick();
    let plan = Plan::new(s, layout);
    let shape = plan.build(s, &mut unit, 3 * plan.granule(), 8 * plan.granule());
    let wide = width(s);
    for query in ["size", "get_extent", "get_true_extent"] {
        say!(s, "MPI_Type_{query}{wide}({})", shape.name);
    }
}

/// Takes a datatype apart, and asks for the bounds of what it was made of.
pub(super) fn decode(s: &mut Script) {
    let element = s.pick();
    let mut unit = Unit::new(s, element);
    let layout = s.pick();
    let plan = Plan::new(s, layout);
    let shape = plan.build(s, &mut unit, 3 * plan.granule(), 8 * plan.granule());
    let wide = width(s);
    let lengths = if wide.is_empty() {
        "ni, na, nd"
    } else {
        "ni, na, nc, nd"
    };
    say!(
        s,
        "{lengths}, _ = MPI_Type_get_envelope{wide}({})",
        shape.name
    );
    if shape.is_derived {
        let numbers = if wide.is_empty() { "_, _" } else { "_, _, _" };
        let parts = s.name("parts");
        say!(
            s,
            "{numbers}, {parts} = MPI_Type_get_contents{wide}({}, {lengths})",
            shape.name
        );
        say!(
            s,
            "MPI_Type_get_envelope{wide}({parts}[0]); MPI_Type_get_extent({parts}[0])"
        );
    }
}

pub(super) fn groups(s: &mut Script, teams: &Teams) {
    let count = teams.groups.iter().map(Vec::len).min().unwrap_or(1);
    let whole = s.bind("group", format_args!("MPI_Comm_group({})", teams.name));
    let mut ranks: Vec<_> = (0..count).collect();
    s.shuffle(50, &mut ranks);
    ranks.truncate(s.roll([51], count + 1));
    let kind = ["incl", "excl"][s.roll([52], 2)];
    let listed = s.bind(
        "group",
        format_args!(
            "MPI_Group_{kind}({whole}, {}, {})",
            ranks.len(),
            list(&ranks)
        ),
    );
    let first = s.roll([53], count);
    let last = s.roll([54], count);
    let stride = (1 + s.roll([55], 3) as i64) * if last < first { -1 } else { 1 };
    let kind = ["incl", "excl"][s.roll([56], 2)];
    let ranged = s.bind(
        "group",
        format_args!("MPI_Group_range_{kind}({whole}, 1, [[{first}, {last}, {stride}]])"),
    );
    let how = ["union", "intersection", "difference"][s.roll([57], 3)];
    let result = s.bind("group", format_args!("MPI_Group_{how}({listed}, {ranged})"));
    say!(
        s,
        "MPI_Group_size({result}); MPI_Group_rank({result}); MPI_Group_compare({result}, {listed})"
    );
    say!(
        s,
        "MPI_Group_translate_ranks({whole}, {count}, {}, {result})",
        list(0..count)
    );
}

pub(super) fn communicator(s: &mut Script, teams: &Teams) {
    let comm = &teams.name;
    in_turns(s, |s| {
        say!(
            s,
            "MPI_Comm_size({comm}); MPI_Comm_rank({comm}); MPI_Comm_test_inter({comm})"
        );
        say!(
            s,
            "MPI_Comm_compare({comm}, MPI_COMM_WORLD); MPI_Topo_test({comm})"
        );
        if teams.is_inter {
            say!(
                s,
                "MPI_Comm_remote_size({comm}); MPI_Comm_remote_group({comm})"
            );
        }
    });
    if !teams.is_inter {
        let node = s.bind(
            "node",
            format_args!("MPI_Comm_split_type({comm}, MPI_COMM_TYPE_SHARED, -rank, MPI_INFO_NULL)"),
        );
        say!(s, "MPI_Barrier({node})");
    }
}

pub(super) fn dims_create(s: &mut Script) {
    const PRIMES: [usize; 10] = [2, 3, 5, 7, 11, 13, 31, 97, 1009, 46337];
    let prime = |s: &Script, key: usize, among: usize| PRIMES[s.roll([60, key], among)];
    let nodes = match s.pick() {
        Nodes::Small => 1 + s.roll([61], 16),
        Nodes::Prime => prime(s, 0, 10),
        Nodes::PrimeSquare => prime(s, 0, 10).pow(2),
        Nodes::Smooth => (0..3 + s.roll([61], 5))
            .map(|key| prime(s, key, 4))
            .product(),
        Nodes::Large => prime(s, 0, 9) * prime(s, 1, 8) * (1 + s.roll([61], 720)),
    };
    let mut dims = vec![0; 1 + s.roll([62], 4)];
    if dims.len() > 1 && s.has(features::FIXED_DIMS) {
        let divisors: Vec<_> = (1..=nodes.min(50))
            .filter(|divisor| nodes % divisor == 0)
            .collect();
        let place = s.roll([63], dims.len());
        dims[place] = divisors[s.roll([64], divisors.len())];
    }
    say!(
        s,
        "MPI_Dims_create({nodes}, {}, {})",
        dims.len(),
        list(&dims)
    );
}

pub(super) fn map(s: &mut Script, teams: &Teams) {
    let spare = usize::from(s.has(features::SMALLER));
    let nodes = |rank: usize| (teams.local(rank).len() - spare).max(1);
    let comm = &teams.name;
    let count = s.each(nodes);
    say!(s, "MPI_Cart_map({comm}, 2, [{count}, 1], [1, 0])");
    let index = s.each(|rank| list(1..=nodes(rank)));
    let edges = s.each(|rank| list((0..nodes(rank)).rev()));
    say!(s, "MPI_Graph_map({comm}, {count}, {index}, {edges})");
}
