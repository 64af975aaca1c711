//! The rules of chapter 8, topologies.

crate::standard::parts::part! {
    $ topologies:
    TOPOLOGY_SAME "topology.same-arguments" "8.4" (1, 0)
        "All processes pass the same grid or graph to a Cartesian or graph constructor, the same reorder to any, and the same hints to a distributed one."
        without undefined;
    TOPOLOGY_FITS "topology.fits" "8.5.1" (1, 0)
        "A grid or graph has no more nodes than the group has processes; those left over get MPI_COMM_NULL."
        without undefined;
    TOPOLOGY_REORDER "topology.reorder" "8.5.1" (1, 0)
        "Ranks are kept unless reorder is set; then the library may give any process any node.";
    CART "cart.grid" "8.5.1" (1, 0)
        "A Cartesian communicator numbers its grid in row-major order, and may have no dimensions; then inquiries leave their arrays as they are.";
    DIMS_CREATE "dims.balanced" "8.5.2" (1, 0)
        "MPI_Dims_create keeps the positive entries and fills the others with factors as close to each other as possible, largest first.";
    DIMS_DIVISIBLE "dims.divisible" "8.5.2" (1, 0)
        "The entries given to MPI_Dims_create are not negative, and leave a way to reach the number of nodes."
        without undefined;
    GRAPH "graph.edges" "8.5.3" (1, 0)
        "A graph keeps its edges as given, in order, self loops and repeats included.";
    GRAPH_RANKS "graph.ranks" "8.5.4" (1, 0)
        "The ends of an edge are ranks of the old group."
        without undefined;
    DIST_GRAPH_ADJACENT "dist-graph.adjacent" "8.5.4" (2, 2)
        "Both ends list each edge, with the same weight. The process with a given new rank has the lists, in order, that the holder of that old rank passed."
        without undefined;
    DIST_GRAPH "dist-graph.edges" "8.5.4" (2, 2)
        "MPI_Dist_graph_create gathers the edges that anyone gave, and lists a node's neighbors in any order that stays the same.";
    DIST_GRAPH_WEIGHTS "dist-graph.weights" "8.5.4" (2, 2)
        "Weights are not negative, and MPI_UNWEIGHTED is passed by all processes or by none."
        without undefined;
    TOPOLOGY_KIND "topology.kind" "8.5.5" (1, 0)
        "MPI_Topo_test tells a communicator's kind of topology, and an inquiry takes only the kind that it is for."
        without undefined;
    DIST_GRAPH_SHORT "dist-graph.short-array" "8.5.5" (2, 2)
        "MPI_Dist_graph_neighbors fills a short array with the start of the list.";
    TOPOLOGY_SHORT "topology.short-array" "8.5.5" (1, 0)
        "Other inquiries get arrays that are long enough; with a short one the outcome is unspecified, and may be an abort."
        without undefined;
    CART_RANK "cart.rank" "8.5.5" (1, 0)
        "MPI_Cart_rank wraps coordinates on periodic dimensions; on the others they have to be in range."
        without undefined;
    CART_SHIFT "cart.shift" "8.5.6" (1, 0)
        "A shift takes an existing dimension and a step of any length, 0 too under the default reading, and gives MPI_PROC_NULL past a nonperiodic border."
        without undefined;
    CART_SUB "cart.sub" "8.5.7" (1, 0)
        "MPI_Cart_sub gives each process the subgrid through it, with the sizes and periods of the kept dimensions.";
    TOPOLOGY_MAP "topology.map" "8.5.8" (1, 0)
        "The map procedures give each node to one process, and MPI_UNDEFINED to the processes left over. MPI_Cart_map may instead give every process its own rank.";
    NEIGHBOR_NULL "neighbor.null" "8.6" (3, 0)
        "A missing neighbor keeps its place among the blocks, but its block is neither sent nor written.";
    NEIGHBOR_SYMMETRIC "neighbor.symmetric" "8.6" (3, 0)
        "A neighborhood collective on an MPI_Graph_create topology needs as many edges from i to j as from j to i."
        without undefined;
    NEIGHBOR_ALLGATHER "neighbor-allgather.data" "8.6.1" (3, 0)
        "A neighborhood allgather puts the data of the l-th source into block l.";
    NEIGHBOR_SIGNATURE "neighbor.one-signature" "8.6.1" (3, 0)
        "In the plain neighborhood allgather and alltoall, what any process sends has the signature that any other receives, neighbors or not."
        without "Only neighbors have to agree.";
    NEIGHBOR_ALLTOALL "neighbor-alltoall.data" "8.6.2" (3, 0)
        "A neighborhood alltoall sends block k to the k-th destination and fills block l from the l-th source.";
    NEIGHBOR_CART "neighbor.cart-blocks" "8.6.2" (3, 0)
        "On a grid, blocks go by dimension, negative side first, and what is sent to one side arrives from the other, even if both neighbors are one process.";
    NEIGHBOR_MULTIPLE "neighbor.multiple-edges" "8.6.2" (3, 0)
        "Several edges between two processes match in the order in which each lists them.";
}
