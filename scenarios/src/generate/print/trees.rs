//! Datatypes whose constructors are nested at random, with members of several types.
//!
//! The printer does not follow their type maps. Each level asks for the bounds of the one below and
//! places its copies by those, in increasing order, so that none overlaps another.

use super::communicators::Teams;
use super::script::{Script, list, say};
use crate::generate::features::{Carrier, Depth, Size};

/// Integers only, since the buffers hold any bytes.
const LEAVES: [&str; 5] = [
    "MPI_CHAR",
    "MPI_INT",
    "MPI_SHORT",
    "MPI_INT64_T",
    "MPI_UINT8_T",
];

/// A datatype, and the variables that hold its bounds. Its data lies within them.
struct Node {
    name: String,
    lb: String,
    extent: String,
}

impl Node {
    fn of(s: &mut Script, name: String) -> Node {
        let [lb, extent] = ["lb", "extent"].map(|stem| s.name(stem));
        say!(s, "{lb}, {extent} = MPI_Type_get_extent({name})");
        Node { name, lb, extent }
    }
}

/// How one dimension of an array is dealt out. Each owner gets some of it.
struct Distribution {
    kind: &'static str,
    argument: String,
    owners: usize,
    size: usize,
}

fn distribution([kind, owners, detail]: [usize; 3]) -> Distribution {
    let (owners, block) = (1 + owners % 3, 1 + detail % 2);
    let default = || "MPI_DISTRIBUTE_DFLT_DARG".into();
    let (kind, argument, owners, size) = match kind {
        0 => ("NONE", default(), 1, 1 + detail % 3),
        1 => ("BLOCK", default(), owners, 2 * owners - detail % 2),
        2 => ("BLOCK", "2".into(), owners, 2 * owners - detail % 2),
        3 => ("CYCLIC", default(), owners, owners + detail % 3),
        _ => (
            "CYCLIC",
            block.to_string(),
            owners,
            block * owners + detail / 2,
        ),
    };
    Distribution {
        kind,
        argument,
        owners,
        size,
    }
}

struct Grower {
    /// The type of all leaves, if they may not differ.
    leaf: Option<String>,
    rolls: usize,
}

impl Grower {
    fn roll(&mut self, s: &Script, bound: usize) -> usize {
        self.rolls += 1;
        s.roll([130, self.rolls], bound)
    }

    /// The lengths and the starts of a few blocks. Some touch, and a later one may be empty.
    fn blocks(&mut self, s: &Script, same_length: Option<usize>) -> (Vec<usize>, Vec<usize>) {
        let mut next = 0;
        let count = 1 + self.roll(s, 4);
        let block = |number: usize| {
            let own = [1, 1, 2, 3, usize::from(number == 0)][self.roll(s, 5)];
            let length = same_length.unwrap_or(own);
            let start = next + [0, 0, 1, 2][self.roll(s, 4)];
            next = start + length;
            (length, start)
        };
        (0..count).map(block).unzip()
    }

    fn grow(&mut self, s: &mut Script, depth: usize) -> Node {
        let name = if depth > 0 {
            let call = self.constructor(s, depth - 1);
            s.bind("t", format_args!("MPI_Type_{call}"))
        } else {
            let any = LEAVES[self.roll(s, LEAVES.len())];
            self.leaf.clone().unwrap_or(any.into())
        };
        Node::of(s, name)
    }

    /// A subarray or a distributed array, in either order. It is never empty.
    fn array(&mut self, s: &mut Script, is_distributed: bool) -> Node {
        let below = self.roll(s, 2);
        let Node { name, lb, extent } = self.grow(s, below);
        let cell = s.bind(
            "t",
            format_args!("MPI_Type_create_resized({name}, 0, {lb} + {extent})"),
        );
        let dimensions = 1 + self.roll(s, 3);
        let order = ["C", "FORTRAN"][self.roll(s, 2)];
        let mut rolls = || [0; 3].map(|_| self.roll(s, 6));
        let rolls: Vec<_> = (0..dimensions).map(|_| rolls()).collect();
        let shape = if is_distributed {
            let ways: Vec<_> = rolls.into_iter().map(distribution).collect();
            let owners: usize = ways.iter().map(|way| way.owners).product();
            format!(
                "darray({owners}, {}, {dimensions}, {}, {}, {}, {}",
                self.roll(s, owners),
                list(ways.iter().map(|way| way.size)),
                list(
                    ways.iter()
                        .map(|way| format!("MPI_DISTRIBUTE_{}", way.kind))
                ),
                list(ways.iter().map(|way| &way.argument)),
                list(ways.iter().map(|way| way.owners)),
            )
        } else {
            let length = |roll: &[usize; 3]| 1 + roll[0] % 3;
            let start = |roll: &[usize; 3]| roll[1] % 2;
            format!(
                "subarray({dimensions}, {}, {}, {}",
                list(rolls.iter().map(|it| start(it) + length(it) + it[2] % 2)),
                list(rolls.iter().map(length)),
                list(rolls.iter().map(start)),
            )
        };
        let name = s.bind(
            "t",
            format_args!("MPI_Type_create_{shape}, MPI_ORDER_{order}, {cell})"),
        );
        Node::of(s, name)
    }

    fn constructor(&mut self, s: &mut Script, below: usize) -> String {
        let kind = self.roll(s, 11);
        if kind >= 9 {
            return self.structure(s, below);
        }
        let Node {
            name: t,
            lb,
            extent,
        } = self.grow(s, below);
        let (count, length, gap) = (1 + self.roll(s, 3), 1 + self.roll(s, 3), self.roll(s, 3));
        let stride = length + gap;
        let (lengths, starts) = self.blocks(s, matches!(kind, 5 | 6).then_some(length));
        let blocks = starts.len();
        let bytes = list(starts.iter().map(|start| format!("{start} * {extent}")));
        let (lengths, starts) = (list(lengths), list(starts));
        match kind {
            0 => format!("contiguous({count}, {t})"),
            1 => format!("vector({count}, {length}, {stride}, {t})"),
            2 => format!("create_hvector({count}, {length}, {stride} * {extent}, {t})"),
            3 => format!("indexed({blocks}, {lengths}, {starts}, {t})"),
            4 => format!("create_hindexed({blocks}, {lengths}, {bytes}, {t})"),
            5 => format!("create_indexed_block({blocks}, {length}, {starts}, {t})"),
            6 => format!("create_hindexed_block({blocks}, {length}, {bytes}, {t})"),
            7 => format!("create_resized({t}, 0, {lb} + {} * {extent})", 1 + gap),
            _ => {
                // An array's bounds are those of its elements' places, so these have to begin at 0.
                let cell = s.bind(
                    "t",
                    format_args!("MPI_Type_create_resized({t}, 0, {lb} + {extent})"),
                );
                let order = ["C", "FORTRAN"][self.roll(s, 2)];
                let shape = format!("[{}, {stride}], [{count}, {length}], [1, {gap}]", count + 1);
                format!("create_subarray(2, {shape}, MPI_ORDER_{order}, {cell})")
            }
        }
    }

    /// Its bounds are set anew: those of a resized member would stick, and padding is the library's.
    fn structure(&mut self, s: &mut Script, below: usize) -> String {
        let mut end = String::from("0");
        let mut members = Vec::new();
        for number in 0..2 + self.roll(s, 2) {
            let depth = if number == 0 {
                below
            } else {
                self.roll(s, below + 1)
            };
            let Node { name, lb, extent } = self.grow(s, depth);
            let length = 1 + self.roll(s, 3);
            let is_packed = self.leaf.is_some() || self.roll(s, 3) == 0;
            let start = if is_packed {
                end
            } else {
                s.bind("at", format_args!("({end} + 7) / 8 * 8"))
            };
            end = s.bind("at", format_args!("{start} + {lb} + {length} * {extent}"));
            members.push([length.to_string(), start, name]);
        }
        let [lengths, starts, types] =
            [0, 1, 2].map(|column| list(members.iter().map(|it| &it[column])));
        let count = members.len();
        let all = s.bind(
            "t",
            format_args!("MPI_Type_create_struct({count}, {lengths}, {starts}, {types})"),
        );
        format!("create_resized({all}, 0, {end})")
    }
}

/// A committed datatype, with expressions of a count and of the bytes that so many copies span and hold.
pub(super) struct Tree {
    pub name: String,
    pub count: String,
    pub span: String,
    pub bytes: String,
}

impl Tree {
    pub fn new(s: &mut Script, leaf: Option<&str>) -> Tree {
        let depth = s.pick();
        let mut grower = Grower {
            leaf: leaf.map(String::from),
            rolls: 0,
        };
        let Node { name, lb, extent } = match depth {
            Depth::Subarray | Depth::Darray => grower.array(s, depth == Depth::Darray),
            _ => grower.grow(s, 1 + depth as usize),
        };
        say!(
            s,
            "MPI_Type_commit({name}); MPI_Type_get_true_extent({name})"
        );
        let size = s.bind("filled", format_args!("MPI_Type_size({name})"));
        // Long enough to be sent in pieces, unless that would span too much.
        let long = |bytes: u32| format!("1 + min([{bytes} / {size}, {} / {extent}])", 3 * bytes);
        let count = match s.pick_if(|size| matches!(size, Size::Few | Size::Kib12 | Size::Kib64)) {
            Size::Few => "3".into(),
            Size::Kib12 => s.bind("count", long(12_000)),
            Size::Kib64 => s.bind("count", long(70_000)),
            _ => "1".into(),
        };
        Tree {
            span: s.bind("span", format_args!("{lb} + {count} * {extent}")),
            bytes: format!("{count} * {size}"),
            name,
            count,
        }
    }
}

/// Declares a buffer of so many bytes, with data or without.
pub(super) fn declare(s: &mut Script, stem: &'static str, len: &str, has_data: bool) -> String {
    let name = s.name(stem);
    if has_data {
        say!(
            s,
            "unsigned char {name}[{len}] = [(j + 37 * rank) % 127 for j in 0..{len}]"
        );
    } else {
        say!(s, "unsigned char {name}[{len}]");
    }
    name
}

/// Moves data from one buffer of such a type to another.
pub(super) fn carry(s: &mut Script, teams: &Teams) {
    let Tree {
        name: t,
        count,
        span,
        bytes,
    } = Tree::new(s, None);
    let send = declare(s, "send", &span, true);
    let recv = declare(s, "recv", &span, false);
    let (from, to) = (
        format!("{send}, {count}, {t}"),
        format!("{recv}, {count}, {t}"),
    );
    let comm = &teams.name;
    match s.pick_if(|carrier| carrier != Carrier::Bcast || !teams.is_inter) {
        Carrier::Pack => {
            let parcel = declare(s, "parcel", &bytes, false);
            say!(s, "MPI_Pack({from}, {parcel}, {bytes}, 0, {comm})");
            say!(s, "MPI_Unpack({parcel}, {bytes}, 0, {to}, {comm})");
        }
        Carrier::External => {
            let parcel = declare(s, "parcel", &bytes, false);
            say!(
                s,
                "MPI_Pack_external(\"external32\", {from}, {parcel}, {bytes}, 0)"
            );
            say!(
                s,
                "MPI_Unpack_external(\"external32\", {parcel}, {bytes}, 0, {to})"
            );
        }
        Carrier::Copy => say!(s, "MPI_Allgather({from}, {to}, MPI_COMM_SELF)"),
        Carrier::Message => {
            let (dest, source) = super::messages::partners(s, teams, false, false);
            let tag = 10 * s.part;
            say!(
                s,
                "st = MPI_Sendrecv({from}, {dest}, {tag}, {to}, {source}, {tag}, {comm})"
            );
            say!(s, "MPI_Get_count(st, {t})");
        }
        Carrier::Bcast => {
            let buffer = s.each(|rank| if teams.me(rank) == 0 { &send } else { &recv });
            say!(s, "MPI_Bcast({buffer}, {count}, {t}, 0, {comm})");
        }
    }
}

/// Writes a file of its own through a view of such a type, each rank after the one before, and
/// reads it back into memory of that type.
pub(super) fn view(s: &mut Script, teams: &Teams, is_independent: bool) {
    let Tree {
        name: t,
        count,
        span,
        bytes,
    } = Tree::new(s, Some("MPI_BYTE"));
    let out = declare(s, "out", &bytes, true);
    let back = declare(s, "back", &span, false);
    let part = s.part;
    let name = s.each_as("name", |rank| {
        format!("\"tree-{part}-{}\"", teams.team(rank))
    });
    let comm = &teams.name;
    let handle = s.bind(
        "scratch",
        format_args!(
            "MPI_File_open({comm}, {name}, MPI_MODE_CREATE | MPI_MODE_RDWR, MPI_INFO_NULL)"
        ),
    );
    let me = s.each(|rank| teams.me(rank));
    let all = if is_independent { "" } else { "_all" };
    say!(
        s,
        "MPI_File_set_view({handle}, ({me}) * {span}, MPI_BYTE, {t}, \"native\", MPI_INFO_NULL)"
    );
    say!(
        s,
        "MPI_File_write_at{all}({handle}, 0, {out}, {bytes}, MPI_BYTE)"
    );
    say!(
        s,
        "MPI_File_sync({handle}); MPI_Barrier({comm}); MPI_File_sync({handle})"
    );
    say!(
        s,
        "MPI_File_read_at{all}({handle}, 0, {back}, {count}, {t})"
    );
    say!(s, "MPI_File_close({handle})");
}
