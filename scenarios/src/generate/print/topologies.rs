//! The topology that a program's steps share, and the questions that can be asked of it.

use super::communicators::Teams;
use super::script::{Script, list, say};
use crate::generate::features::{self, Derive, Dims, Edges, Parent, Periodic, Topology};

/// Between ranks of `MPI_COMM_WORLD`. `number` tells apart those of one pair.
#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub from: usize,
    pub to: usize,
    pub number: usize,
}

pub(super) struct Neighborhood {
    pub teams: Teams,
    /// By rank, in the order of its blocks; `None` is a border.
    pub incoming: Vec<Vec<Option<Edge>>>,
    pub outgoing: Vec<Vec<Option<Edge>>>,
    /// Whether the lists above are the library's too. If not, only their lengths can be relied on.
    pub is_known: bool,
    /// Whether the library may have given the processes other ranks.
    pub is_reordered: bool,
    kind: Topology,
    /// By group, for a Cartesian topology.
    grids: Vec<Grid>,
}

#[derive(Clone)]
struct Grid {
    dims: Vec<usize>,
    periods: Vec<bool>,
}

impl Grid {
    fn new(s: &Script, nodes: usize, dims: Dims, periodic: Periodic) -> Grid {
        let divisor = |of: usize, key: usize| {
            let divisors: Vec<_> = (2..of)
                .filter(|&divisor| of.is_multiple_of(divisor))
                .collect();
            divisors
                .get(s.roll([70, key], divisors.len().max(1)))
                .copied()
                .unwrap_or(1)
        };
        let first = divisor(nodes, 0);
        let second = divisor(nodes / first, 1);
        let dims = match dims {
            Dims::One => vec![nodes],
            Dims::Two => vec![first, nodes / first],
            Dims::Three => vec![first, nodes / first / second, second],
            Dims::Ones => vec![1, nodes, 1, 1],
            Dims::Zero => Vec::new(),
        };
        let wraps = |dim: usize| {
            periodic == Periodic::All
                || periodic == Periodic::Mixed && (dim + s.roll([71], 2)) % 2 == 1
        };
        Grid {
            periods: (0..dims.len()).map(wraps).collect(),
            dims,
        }
    }

    fn stride(&self, dim: usize) -> usize {
        self.dims[dim + 1..].iter().product()
    }

    fn coordinate(&self, node: usize, dim: usize) -> usize {
        node / self.stride(dim) % self.dims[dim]
    }

    /// The neighbor that a node's block goes to or comes from.
    fn neighbor(&self, node: usize, block: usize) -> Option<usize> {
        let dim = block / 2;
        let forward = block % 2 == 1;
        let at = self.coordinate(node, dim);
        let len = self.dims[dim];
        let leaves = if forward { at + 1 == len } else { at == 0 };
        let to = (at + if forward { 1 } else { len - 1 }) % len;
        (self.periods[dim] || !leaves).then(|| node - at * self.stride(dim) + to * self.stride(dim))
    }
}

/// Directed edges between the nodes of one group.
fn edges(s: &Script, nodes: usize, shape: Edges, symmetric: bool) -> Vec<(usize, usize)> {
    let ring = (0..nodes).map(|node| (node, (node + 1) % nodes));
    let pairs = (0..nodes).flat_map(|from| (0..nodes).map(move |to| (from, to)));
    // A ring of two has each edge once: double edges are a feature of their own.
    let both_ways = pairs
        .clone()
        .filter(|&(a, b)| a != b && ((a + 1) % nodes == b || (b + 1) % nodes == a));
    let mut edges: Vec<_> = match shape {
        Edges::Ring => both_ways.collect(),
        Edges::Random if symmetric => pairs
            .filter(|&(a, b)| a != b && s.roll([72, a.min(b), a.max(b)], 2) == 0)
            .collect(),
        Edges::Random => pairs
            .filter(|&(a, b)| a != b && s.roll([72, a, b], 5) < 2)
            .collect(),
        Edges::OneWay => ring.take(nodes - 1).collect(),
        Edges::Double => both_ways.clone().chain(both_ways).collect(),
        Edges::Loops => both_ways
            .chain((0..nodes).map(|node| (node, node)))
            .collect(),
        Edges::Complete => pairs.collect(),
        Edges::Star => pairs
            .filter(|&(a, b)| a != b && (b == 0 || symmetric && a == 0))
            .collect(),
        Edges::None => Vec::new(),
    };
    if shape != Edges::Ring {
        s.shuffle(73, &mut edges);
    }
    edges
}

impl Neighborhood {
    pub fn new(s: &mut Script, mut teams: Teams) -> Neighborhood {
        let old = &teams.name;
        let size = s.each(|rank| teams.local(rank).len());
        let parent = match s.pick() {
            Parent::None => None,
            Parent::Cart => Some(format!("MPI_Cart_create({old}, 1, [{size}], [0], 0)")),
            Parent::Graph => Some(format!(
                "MPI_Graph_create({old}, {size}, {}, [0], 0)",
                list(vec![1; s.ranks()])
            )),
            Parent::Adjacent => Some(format!(
                "MPI_Dist_graph_create_adjacent({old}, 0, [], MPI_UNWEIGHTED, 0, [], MPI_UNWEIGHTED, MPI_INFO_NULL, 0)"
            )),
        };
        if let Some(parent) = parent {
            teams.name = s.bind("parent", parent);
        }
        let kind = s.pick();
        let is_reordered = s.has(features::REORDER);
        let lists = vec![Vec::new(); s.ranks()];
        let is_known = !is_reordered && kind != Topology::DistGraph;
        let mut around = Neighborhood {
            teams,
            incoming: lists.clone(),
            outgoing: lists,
            is_known,
            is_reordered,
            kind,
            grids: Vec::new(),
        };
        let before = around.teams.clone();
        // Under reordering nobody knows which ranks a smaller topology leaves out.
        if matches!(kind, Topology::Cart | Topology::Graph)
            && !is_reordered
            && around.teams.largest() > 1
            && s.has(features::SMALLER)
        {
            for group in &mut around.teams.groups {
                group.truncate((group.len() - 1).max(1));
            }
        }
        if kind == Topology::Cart {
            around.grid(s, &before)
        } else {
            around.graph(s, &before)
        }
        if s.has(features::DUPLICATED) {
            let how = [Derive::Dup, Derive::Idup][s.roll([74], 2)];
            around.teams = around.teams.copy(s, how);
        }
        if is_reordered {
            for lists in [&mut around.incoming, &mut around.outgoing] {
                let most = lists.iter().map(Vec::len).max().unwrap_or(0);
                lists.fill(vec![None; most]);
            }
        }
        around
    }

    fn grid(&mut self, s: &mut Script, before: &Teams) {
        let dims = s.pick_if(|dims| dims != Dims::Zero || !self.is_reordered);
        let periodic = s.pick_if(|_| dims != Dims::Zero);
        if dims == Dims::Zero {
            for group in &mut self.teams.groups {
                group.truncate(1);
            }
        }
        self.grids = self
            .teams
            .groups
            .iter()
            .map(|group| Grid::new(s, group.len(), dims, periodic))
            .collect();
        let grid = |rank: usize| &self.grids[before.team(rank)];
        let count = self.grids[0].dims.len();
        let sizes = s.each(|rank| list(&grid(rank).dims));
        let periods = list(self.grids[0].periods.iter().map(|&wraps| u8::from(wraps)));
        let old = &self.teams.name;
        let reorder = u8::from(self.is_reordered);
        self.teams.name = s.bind(
            "grid",
            format_args!("MPI_Cart_create({old}, {count}, {sizes}, {periods}, {reorder})"),
        );
        s.narrow(|rank| self.teams.has(rank));
        if count > 0 && !self.is_reordered && s.has(features::SUBGRID) {
            self.subgrid(s, count);
        }
        for (group, grid) in self.teams.groups.iter().zip(&self.grids) {
            for (node, &rank) in group.iter().enumerate() {
                for block in 0..2 * grid.dims.len() {
                    let other = grid.neighbor(node, block).map(|node| group[node]);
                    self.outgoing[rank].push(other.map(|to| Edge {
                        from: rank,
                        to,
                        number: block,
                    }));
                    // What comes from the neighbor on one side is its block for the other side.
                    let opposite = if block % 2 == 0 { block + 1 } else { block - 1 };
                    self.incoming[rank].push(other.map(|from| Edge {
                        from,
                        to: rank,
                        number: opposite,
                    }));
                }
            }
        }
    }

    /// Keeps at least one dimension: what comes of keeping none is disputed.
    fn subgrid(&mut self, s: &mut Script, count: usize) {
        let mask = 1 + s.roll([75], (1 << count) - 1);
        let is_kept = |dim: &usize| mask >> dim & 1 == 1;
        let remain = list((0..count).map(|dim| u8::from(is_kept(&dim))));
        self.teams.name = s.bind(
            "grid",
            format_args!("MPI_Cart_sub({}, {remain})", self.teams.name),
        );
        let groups = std::mem::take(&mut self.teams.groups);
        let grids = std::mem::take(&mut self.grids);
        for (group, grid) in groups.iter().zip(grids) {
            let key = |node: usize| {
                (0..count)
                    .filter(|dim| !is_kept(dim))
                    .map(|dim| grid.coordinate(node, dim))
                    .collect::<Vec<_>>()
            };
            let mut nodes: Vec<_> = (0..group.len()).collect();
            nodes.sort_by_key(|&node| key(node));
            for part in nodes.chunk_by(|&a, &b| key(a) == key(b)) {
                let kept = (0..count).filter(is_kept);
                self.teams
                    .groups
                    .push(part.iter().map(|&node| group[node]).collect());
                self.grids.push(Grid {
                    dims: kept.clone().map(|dim| grid.dims[dim]).collect(),
                    periods: kept.map(|dim| grid.periods[dim]).collect(),
                });
            }
        }
    }

    fn graph(&mut self, s: &mut Script, before: &Teams) {
        let symmetric = self.kind == Topology::Graph;
        let shape = s.pick_if(|shape| shape != Edges::OneWay || !symmetric);
        let all: Vec<_> = self
            .teams
            .groups
            .iter()
            .map(|group| edges(s, group.len(), shape, symmetric))
            .collect();
        for (group, edges) in self.teams.groups.iter().zip(&all) {
            for (index, &(a, b)) in edges.iter().enumerate() {
                let number = edges[..index]
                    .iter()
                    .filter(|&&edge| edge == (a, b))
                    .count();
                let edge = Edge {
                    from: group[a],
                    to: group[b],
                    number,
                };
                self.outgoing[edge.from].push(Some(edge));
                // A graph has one list for both directions.
                let (at, edge) = if symmetric {
                    (
                        edge.from,
                        Edge {
                            from: edge.to,
                            to: edge.from,
                            number,
                        },
                    )
                } else {
                    (edge.to, edge)
                };
                self.incoming[at].push(Some(edge));
            }
        }
        let teams = &self.teams;
        let reorder = u8::from(self.is_reordered);
        let weighted = !symmetric && s.has(features::WEIGHTS);
        let weights = |edges: &[Edge]| match edges {
            _ if !weighted => "MPI_UNWEIGHTED".into(),
            [] => "MPI_WEIGHTS_EMPTY".into(),
            _ => list(edges.iter().map(|edge| (3 * edge.from + edge.to) % 7)),
        };
        let known = |edges: &[Option<Edge>]| edges.iter().flatten().copied().collect::<Vec<_>>();
        let targets = |edges: &[Edge]| list(edges.iter().map(|edge| teams.me(edge.to)));
        let origins = |edges: &[Edge]| list(edges.iter().map(|edge| teams.me(edge.from)));
        let (procedure, args) = match self.kind {
            Topology::Graph => {
                let lists = |rank: usize| {
                    teams.groups[before.team(rank)]
                        .iter()
                        .map(|&node| known(&self.outgoing[node]))
                };
                let ends = |rank: usize| {
                    let mut total = 0;
                    lists(rank).map(move |edges| {
                        total += edges.len();
                        total
                    })
                };
                let nodes = s.each(|rank| lists(rank).count());
                let index = s.each_as("index", |rank| list(ends(rank)));
                (
                    "Graph_create",
                    vec![
                        nodes,
                        index,
                        s.each_as("edges", |rank| {
                            targets(&lists(rank).flatten().collect::<Vec<_>>())
                        }),
                    ],
                )
            }
            Topology::Adjacent => {
                let ins = |rank: usize| known(&self.incoming[rank]);
                let outs = |rank: usize| known(&self.outgoing[rank]);
                let args = vec![
                    s.each(|rank| ins(rank).len()),
                    s.each_as("sources", |rank| origins(&ins(rank))),
                    s.each_as("weights", |rank| weights(&ins(rank))),
                    s.each(|rank| outs(rank).len()),
                    s.each_as("destinations", |rank| targets(&outs(rank))),
                    s.each_as("weights", |rank| weights(&outs(rank))),
                    "MPI_INFO_NULL".into(),
                ];
                ("Dist_graph_create_adjacent", args)
            }
            _ => {
                // Each rank gives its own edges, or its neighbor's, or the first gives all.
                let way = s.roll([76], 3);
                let given = |rank: usize| {
                    let group = teams.local(rank);
                    let me = teams.me(rank);
                    let nodes = match way {
                        0 => vec![group[me]],
                        1 => vec![group[(me + 1) % group.len()]],
                        _ if me == 0 => group.to_vec(),
                        _ => Vec::new(),
                    };
                    let edges: Vec<_> = nodes
                        .iter()
                        .flat_map(|&node| known(&self.outgoing[node]))
                        .collect();
                    (nodes, edges)
                };
                let args = vec![
                    s.each(|rank| given(rank).0.len()),
                    s.each_as("sources", |rank| {
                        list(given(rank).0.iter().map(|&node| teams.me(node)))
                    }),
                    s.each_as("degrees", |rank| {
                        list(given(rank).0.iter().map(|&node| self.outgoing[node].len()))
                    }),
                    s.each_as("destinations", |rank| targets(&given(rank).1)),
                    s.each_as("weights", |rank| weights(&given(rank).1)),
                    "MPI_INFO_NULL".into(),
                ];
                ("Dist_graph_create", args)
            }
        };
        self.teams.name = s.bind(
            "graph",
            format_args!(
                "MPI_{procedure}({}, {}, {reorder})",
                teams.name,
                args.join(", ")
            ),
        );
        s.narrow(|rank| self.teams.has(rank));
    }

    pub fn queries(&self, s: &mut Script) {
        let teams = &self.teams;
        let comm = &self.teams.name;
        say!(s, "MPI_Topo_test({comm})");
        let node = |rank: usize| s.roll([77, rank], teams.local(rank).len());
        let most = |lists: &[Vec<Option<Edge>>]| lists.iter().map(Vec::len).max().unwrap_or(0);
        match self.kind {
            Topology::Cart => {
                let grid = |rank: usize| &self.grids[teams.team(rank)];
                let count = self.grids[0].dims.len();
                let node = s.each(node);
                let coordinate = |rank: usize, dim: usize| {
                    let len = grid(rank).dims[dim];
                    let laps = if grid(rank).periods[dim] { 5 } else { 1 };
                    s.roll([78, dim], len * laps) as i64 - (len * (laps / 2)) as i64
                };
                let coords = s.each(|rank| list((0..count).map(|dim| coordinate(rank, dim))));
                say!(s, "MPI_Cartdim_get({comm}); MPI_Cart_get({comm}, {count})");
                say!(
                    s,
                    "MPI_Cart_coords({comm}, {node}, {count}); MPI_Cart_rank({comm}, {coords})"
                );
                if count > 0 {
                    let dim = s.roll([79], count);
                    let step = [1, -1, 2, -3, 11, -17][s.roll([80], 6)];
                    say!(s, "MPI_Cart_shift({comm}, {dim}, {step})");
                }
            }
            Topology::Graph => {
                let node = s.each(node);
                let nodes = teams.largest();
                let degree = most(&self.outgoing);
                say!(
                    s,
                    "MPI_Graphdims_get({comm}); MPI_Graph_get({comm}, {nodes}, {})",
                    nodes * degree
                );
                say!(
                    s,
                    "MPI_Graph_neighbors_count({comm}, {node}); MPI_Graph_neighbors({comm}, {node}, {degree})"
                );
            }
            _ => {
                let ins = most(&self.incoming);
                let outs = most(&self.outgoing);
                let short = usize::from(ins > 0 && s.has(features::SHORT_ARRAYS));
                say!(s, "MPI_Dist_graph_neighbors_count({comm})");
                say!(
                    s,
                    "MPI_Dist_graph_neighbors({comm}, {}, {})",
                    ins - short,
                    outs - short
                );
            }
        }
    }
}
