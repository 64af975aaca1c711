//! The edges of each node of a graph, from a list of all edges.

#[derive(Debug)]
pub(super) struct Adjacency {
    /// Those of node `n` are `edges[starts[n]..starts[n + 1]]`.
    starts: Vec<u32>,
    edges: Vec<u32>,
}

impl Adjacency {
    /// Sorts the edges by counting. `owners` has the node of each.
    pub fn new<I>(nodes: usize, owners: I) -> Adjacency
    where
        I: DoubleEndedIterator<Item = u32> + ExactSizeIterator + Clone,
    {
        // Each is first the end of a node's edges, and moves to their start as they are placed.
        let mut starts = vec![0u32; nodes + 1];
        for owner in owners.clone() {
            starts[owner as usize] += 1;
        }
        for node in 1..starts.len() {
            starts[node] += starts[node - 1];
        }
        let mut edges = vec![0; owners.len()];
        for (index, owner) in owners.enumerate().rev() {
            let place = &mut starts[owner as usize];
            *place -= 1;
            edges[*place as usize] = index as u32;
        }
        Adjacency { starts, edges }
    }

    /// The places of a node's edges in the list, in order.
    pub fn of(&self, node: u32) -> impl Iterator<Item = usize> {
        let range = self.starts[node as usize] as usize..self.starts[node as usize + 1] as usize;
        self.edges[range].iter().map(|&index| index as usize)
    }
}
