//! Helpers that make arguments, and that look into handles.

use super::checks::CHECK;
use crate::syntax::Helper;

pub(crate) static HINTS: Helper = Helper {
    clean_up: Some("info_from(NULL)"),
    ..Helper::new(
        "hints",
        &[],
        r"
/* Each info lasts until the next is asked for. */
#define hints(...) info_from((const char *[]){__VA_ARGS__, NULL})
static MPI_Info info_from(const char **pairs)
{
    static MPI_Info info;
    static int exists;
    if (exists)
        MPI_Info_free(&info);
    exists = pairs != NULL;
    if (exists)
        MPI_Info_create(&info);
    for (; exists && pairs[0]; pairs += 2)
        MPI_Info_set(info, pairs[0], pairs[1]);
    return info;
}
",
    )
};

pub(crate) static UNWEIGHTED: Helper = Helper {
    set_up: Some("unweighted = MPI_UNWEIGHTED"),
    ..Helper::new(
        "unweighted",
        &[],
        r"
/* Some compilers warn of the constant itself. */
static int *volatile unweighted;
",
    )
};

pub(crate) static NO_WEIGHTS: Helper = Helper {
    set_up: Some("no_weights = MPI_WEIGHTS_EMPTY"),
    ..Helper::new(
        "no_weights",
        &[],
        r"
static int *volatile no_weights;
",
    )
};

pub(crate) static MEMBERS: Helper = Helper::new(
    "members",
    &[],
    r"
/* A group's members as ranks of MPI_COMM_WORLD, then -1. */
static int *members(MPI_Group group)
{
    static int list[RANKS + 1];
    MPI_Group world;
    int size;
    MPI_Comm_group(MPI_COMM_WORLD, &world);
    MPI_Group_size(group, &size);
    memset(list, -1, sizeof list);
    for (int i = 0; i < size && i <= RANKS; i++)
        MPI_Group_translate_ranks(group, 1, &i, world, &list[i]);
    MPI_Group_free(&world);
    return list;
}
",
);

static GROUP_OF: Helper = Helper::new(
    "group_of",
    &[&CHECK, &MEMBERS],
    r"
static int *group_of(MPI_Comm comm, int (*ask)(MPI_Comm, MPI_Group *))
{
    MPI_Group group;
    if (comm == MPI_COMM_NULL)
        return members(MPI_GROUP_EMPTY);
    CHECK(ask(comm, &group));
    int *list = members(group);
    MPI_Group_free(&group);
    return list;
}
",
);

pub(crate) static LOCAL_GROUP: Helper = Helper::new(
    "local_group",
    &[&GROUP_OF],
    r"
#define local_group(comm) group_of(comm, MPI_Comm_group)
",
);

pub(crate) static REMOTE_GROUP: Helper = Helper::new(
    "remote_group",
    &[&GROUP_OF],
    r"
#define remote_group(comm) group_of(comm, MPI_Comm_remote_group)
",
);

pub(crate) static RANK_IN: Helper = Helper::new(
    "rank_in",
    &[&CHECK],
    r"
static int rank_in(MPI_Comm comm)
{
    int result = -1;
    if (comm != MPI_COMM_NULL)
        CHECK(MPI_Comm_rank(comm, &result));
    return result;
}
",
);
