//! What an object carries with it and hands to its duplicates: attributes and error handlers.

use super::communicators::Teams;
use super::script::{Script, say};
use super::turns::in_turns;
use crate::generate::features::{self, Constructor, Derive, Form, Holder};

const KEYS: usize = 3;

fn way_to_copy(s: &mut Script) -> Derive {
    match (s.is(Form::Nonblocking), s.has(features::WITH_INFO)) {
        (false, false) => Derive::Dup,
        (false, true) => Derive::DupWithInfo,
        (true, false) => Derive::Idup,
        (true, true) => Derive::IdupWithInfo,
    }
}

/// A duplicate, or else a communicator that inherits no attribute.
fn offspring(s: &mut Script, parent: &Teams) -> String {
    let takes_group = |how| matches!(how, Constructor::Create | Constructor::CreateGroup);
    let old = &parent.name;
    let how = s.pick_if(|how| takes_group(how) && !parent.is_inter);
    if !takes_group(how) {
        let how = way_to_copy(s);
        return parent.copy(s, how).name;
    }
    let group = parent.subgroup(s, &parent.groups);
    let call = match how {
        Constructor::Create => format!("MPI_Comm_create({old}, {group})"),
        _ => format!("MPI_Comm_create_group({old}, {group}, 3)"),
    };
    s.bind("comm", call)
}

/// Sets, replaces and deletes attributes of an object and of one that is made from it. The delete function
/// adds up what it is given, so its calls may come in any order.
pub(super) fn attributes(s: &mut Script, teams: &Teams) {
    let holder = s.pick();
    let class = if holder == Holder::Comm {
        "Comm"
    } else {
        "Type"
    };
    let upper = class.to_uppercase();
    let total = s.name("total");
    say!(s, "int {total}[1] = 0");
    let copiers = [
        format!("MPI_{upper}_DUP_FN"),
        "copy_next".into(),
        format!("MPI_{upper}_NULL_COPY_FN"),
    ];
    let keys = copiers.map(|copier| {
        s.bind(
            "key",
            format_args!("MPI_{class}_create_keyval({copier}, delete_sum, {total})"),
        )
    });
    let parent = match holder {
        Holder::Comm => teams.copy(s, Derive::Dup).name,
        Holder::Datatype => s.bind("t", "MPI_Type_contiguous(2, MPI_INT)"),
    };
    in_turns(s, |s| {
        for turn in 0..2 * KEYS {
            let key = &keys[s.roll([110, turn], KEYS)];
            say!(
                s,
                "MPI_{class}_set_attr({parent}, {key}, {})",
                4 << (2 * turn)
            );
        }
        let key = &keys[s.roll([111], KEYS)];
        say!(
            s,
            "MPI_{class}_set_attr({parent}, {key}, 1); MPI_{class}_delete_attr({parent}, {key})"
        );
    });
    let child = match holder {
        Holder::Comm => {
            let parent = Teams {
                name: parent.clone(),
                ..teams.clone()
            };
            offspring(s, &parent)
        }
        Holder::Datatype => s.bind("t", format_args!("MPI_Type_dup({parent})")),
    };
    let frees_early = s.has(features::FREED_EARLY);
    for key in &keys {
        say!(
            s,
            "MPI_{class}_get_attr({parent}, {key}); MPI_{class}_get_attr({child}, {key})"
        );
        if frees_early {
            say!(s, "MPI_{class}_free_keyval({key})");
        }
    }
    // A datatype may live on in its duplicate, and nothing says when its attributes then go.
    let mut objects = [child, parent];
    if holder == Holder::Comm {
        s.shuffle(112, &mut objects);
    }
    for object in objects {
        say!(s, "MPI_{class}_free({object})");
    }
}

/// A duplicate has the handler that its parent had then, whatever becomes of the parent.
pub(super) fn handlers(s: &mut Script, teams: &Teams) {
    let handler = s.bind("handler", "MPI_Comm_create_errhandler(mark_comm)");
    let parent = teams.copy(s, Derive::Dup);
    in_turns(s, |s| {
        say!(s, "MPI_Comm_set_errhandler({}, {handler})", parent.name)
    });
    if s.has(features::FREED_EARLY) {
        say!(s, "MPI_Errhandler_free({handler})");
    }
    let how = way_to_copy(s);
    let child = parent.copy(s, how).name;
    let parent = parent.name;
    say!(s, "MPI_Comm_set_name({child}, \"quiet\")");
    if s.roll([113], 2) == 0 {
        say!(s, "MPI_Comm_free({parent})");
    } else {
        say!(
            s,
            "MPI_Comm_set_errhandler({parent}, MPI_ERRORS_RETURN); MPI_Comm_get_errhandler({parent})"
        );
    }
    in_turns(s, |s| {
        say!(
            s,
            "MPI_Comm_call_errhandler({child}, MPI_ERR_OTHER); MPI_Comm_get_name({child})"
        );
    });
    say!(s, "MPI_Comm_free({child})");
}
