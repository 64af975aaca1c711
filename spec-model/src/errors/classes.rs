//! The error class with which a live program's erroneous call returns. Sections 9.4 and 14.8 say
//! what each class is for, and leave it to the library which errors it detects.

use crate::procedures::{Param, Type, Word};
use crate::standard::constants::*;
use crate::standard::rules::{self, Rule};

/// The class for a broken rule, whichever argument breaks it.
const BY_RULE: &[(i64, &[&Rule])] = &[
    (
        ERR_BUFFER,
        &[
            rules::CALL_ALIAS,
            rules::BUFFERED_ATTACH,
            rules::BUFFERED_IN_USE,
            rules::BUFFERED_ROOM,
            rules::IN_PLACE_WHERE,
            rules::IN_PLACE_ALL,
            rules::BUFFER_BOUNDS,
            rules::BUFFER_VARIABLES,
            rules::BUFFER_IN_FLIGHT,
            rules::FILE_BUFFER_IN_FLIGHT,
        ],
    ),
    (
        ERR_TYPE,
        &[
            rules::TYPE_COMMITTED,
            rules::TYPE_CONTENTS,
            rules::P2P_SIGNATURE,
            rules::PACK_SIGNATURE,
            rules::TYPE_VARIABLE,
            rules::WRITE_ONCE,
            rules::VIEW_FILETYPE,
            rules::VIEW_OVERLAP,
            rules::FILE_ETYPE,
            rules::FILE_TYPE_MATCH,
        ],
    ),
    (
        ERR_TRUNCATE,
        &[
            rules::P2P_TRUNCATE,
            rules::PACK_ROOM,
            rules::COLLECTIVE_SIGNATURE,
            rules::NEIGHBOR_SIGNATURE,
        ],
    ),
    (
        ERR_REQUEST,
        &[
            rules::REQUEST_START,
            rules::CANCEL_WHAT,
            rules::GENERALIZED,
            rules::REQUEST_FREE_ACTIVE,
            rules::PARTITIONED_READY,
            rules::PARTITIONED_ARRIVED,
        ],
    ),
    (ERR_ROOT, &[rules::COLLECTIVE_ROOT, rules::INTER_ROOT]),
    (ERR_OP, &[rules::OP_DATATYPE, rules::REDUCE_SAME_OP]),
    (
        ERR_COMM,
        &[
            rules::COMM_KIND,
            rules::COMM_IDUP,
            rules::SCAN_INTRA,
            rules::INTERCOMM_CREATE,
        ],
    ),
    (ERR_GROUP, &[rules::COMM_CREATE]),
    (ERR_RANK, &[rules::GROUP_CONSTRUCT, rules::GRAPH_RANKS]),
    (ERR_TOPOLOGY, &[rules::TOPOLOGY_KIND, rules::TOPOLOGY_FITS]),
    (ERR_DIMS, &[rules::DIMS_CREATE, rules::DIMS_DIVISIBLE]),
    (
        ERR_KEYVAL,
        &[rules::ATTRIBUTE_KEY, rules::ATTRIBUTE_PREDEFINED],
    ),
    (ERR_BASE, &[rules::MEMORY]),
    (ERR_ERRHANDLER, &[rules::HANDLER]),
    (ERR_INFO_KEY, &[rules::INFO_ERRORS]),
    (
        ERR_NOT_SAME,
        &[
            rules::COLLECTIVE_ORDER,
            rules::COLLECTIVE_FORM,
            rules::REDUCE_SAME,
            rules::TOPOLOGY_SAME,
            rules::FILE_SAME,
            rules::FILE_SAME_HINTS,
            rules::VIEW_SAME,
        ],
    ),
    (ERR_AMODE, &[rules::FILE_AMODE, rules::FILE_CREATE]),
    (ERR_ACCESS, &[rules::FILE_ACCESS_MODE]),
    (ERR_UNSUPPORTED_OPERATION, &[rules::FILE_SEQUENTIAL]),
    (ERR_UNSUPPORTED_DATAREP, &[rules::DATAREP]),
    (ERR_DUP_DATAREP, &[rules::DATAREP_REGISTER]),
    (ERR_IO, &[rules::FILE_SPLIT, rules::FILE_PENDING]),
    (
        ERR_OTHER,
        &[
            rules::ATTRIBUTE_CALLBACK,
            rules::P2P_READY,
            rules::INIT_ONCE,
            rules::CALL_INITIALIZED,
            rules::FINALIZE_PENDING,
        ],
    ),
];

/// The class for an invalid argument, unless that is `MPI_ERR_ARG`.
fn of_param(param: &Param) -> Option<i64> {
    Some(match (param.ty, param.word) {
        (Type::Buffer, _) => ERR_BUFFER,
        (Type::Handle(Kind::Datatype), _) => ERR_TYPE,
        (Type::Handle(Kind::Op), _) => ERR_OP,
        (Type::Handle(Kind::Comm), _) => ERR_COMM,
        (Type::Handle(Kind::Group), _) => ERR_GROUP,
        (Type::Handle(Kind::Request | Kind::Message), _) => ERR_REQUEST,
        (Type::Handle(Kind::File), _) => ERR_FILE,
        (Type::Handle(Kind::Info), _) => ERR_INFO,
        (Type::Handle(Kind::Errhandler), _) => ERR_ERRHANDLER,
        (_, Word::Count | Word::BigCount) => ERR_COUNT,
        (_, Word::Rank | Word::Peer) => ERR_RANK,
        (_, Word::Root) => ERR_ROOT,
        (_, Word::Tag) => ERR_TAG,
        (_, Word::Mode) => ERR_AMODE,
        (_, Word::Keyval) => ERR_KEYVAL,
        _ => return None,
    })
}

/// The code of the class. `param` is the one whose argument is at fault, if that is known.
pub(crate) fn class_of(rule: &Rule, param: Option<&Param>) -> i64 {
    let by_rule = BY_RULE.iter().find(|(_, rules)| rules.contains(&rule));
    let class = by_rule
        .map(|&(class, _)| class)
        .or(param.and_then(of_param));
    class.unwrap_or(ERR_ARG)
}
