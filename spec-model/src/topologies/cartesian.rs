//! Cartesian topologies (8.5.1, 8.5.5 to 8.5.8).

use super::arguments::{other_kind, topology, whole_array};
use super::placement::{self, LeftOver, Whole};
use crate::machine::args::*;
use crate::machine::{Comm, Dimension, Done, Flow, Grid, Joining, Machine, Result, Seat, Topology};
use crate::program::Arg;
use crate::program::allowed::Allowed;
use crate::program::observation::UNTOUCHED;
use crate::standard::constants::PROC_NULL;
use crate::standard::{readings, rules};
use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

/// Ranks go through the grid in row-major order: the last coordinate runs fastest.
impl Grid {
    fn coords(&self, rank: usize) -> Vec<i64> {
        let mut coords = vec![0; self.dimensions.len()];
        let mut rest = rank as i64;
        for (coord, dimension) in coords.iter_mut().zip(&self.dimensions).rev() {
            *coord = rest % dimension.size;
            rest /= dimension.size;
        }
        coords
    }

    /// `None` past a border that is not periodic.
    fn rank(&self, coords: &[i64]) -> Option<usize> {
        let mut rank = 0;
        for (dimension, &coord) in self.dimensions.iter().zip(coords) {
            if !dimension.periodic && !(0..dimension.size).contains(&coord) {
                return None;
            }
            rank = rank * dimension.size + coord.rem_euclid(dimension.size);
        }
        Some(rank as usize)
    }

    /// The rank that lies `by` steps from another in one dimension, if any does.
    pub(super) fn shifted(&self, rank: usize, direction: usize, by: i64) -> Option<usize> {
        let Dimension { size, periodic } = self.dimensions[direction];
        let faster = &self.dimensions[direction + 1..];
        let stride: i64 = faster.iter().map(|dimension| dimension.size).product();
        let from = rank as i64 / stride % size;
        let to = from + by;
        (periodic || (0..size).contains(&to))
            .then(|| (rank as i64 + (to.rem_euclid(size) - from) * stride) as usize)
    }

    fn dims(&self) -> Vec<i64> {
        self.dimensions
            .iter()
            .map(|dimension| dimension.size)
            .collect()
    }

    fn periods(&self) -> Vec<i64> {
        self.dimensions
            .iter()
            .map(|dimension| dimension.periodic.into())
            .collect()
    }
}

/// The grid that some arguments describe.
fn given(
    m: &mut Machine,
    comm: CommArg,
    ndims: Int,
    dims: Ints,
    periods: Ints,
) -> Result<(Whole, Grid)> {
    let comm = m.intra_comm(comm)?;
    let ndims = m.length(ndims)?;
    let sizes = m.naturals(dims, ndims)?;
    let periods = m.numbers(periods, ndims)?;
    m.require(
        !sizes.contains(&0),
        rules::CALL_ARGUMENT,
        || "a dimension has size 0",
    )?;
    let product = sizes
        .iter()
        .fold(1u64, |product, &size| product.saturating_mul(size));
    let nodes = placement::fit(m, comm, product)?;
    let dimension = |d: usize| Dimension {
        size: sizes[d] as i64,
        periodic: periods[d] != 0,
    };
    let grid = Grid {
        dimensions: (0..ndims).map(dimension).collect(),
    };
    let arrays = [("dims", grid.dims()), ("periods", grid.periods())];
    Ok((
        Whole {
            comm,
            nodes,
            arrays,
        },
        grid,
    ))
}

/// A communicator that has to have a grid.
fn grid(m: &mut Machine, comm: CommArg) -> Result<(Comm, Grid)> {
    let (comm, topology) = topology(m, comm)?;
    match &*topology {
        Topology::Cart(grid) => Ok((comm, grid.clone())),
        _ => other_kind(m),
    }
}

/// 8.5.1: a communicator with a grid. Processes that the grid has no room for get a null handle.
/// With `reorder`, the library may give any process any node.
pub(crate) fn cart_create(m: &mut Machine, a: MPI_Cart_create) -> Result<Flow> {
    m.cite(rules::CART);
    let (whole, grid) = given(m, a.comm_old, a.ndims, a.dims, a.periods)?;
    placement::construct(m, whole, Topology::Cart(grid), a.reorder, a.comm_cart)
}

/// 8.5.8: the node that the library would give the caller in such a grid. The call is local.
pub(crate) fn cart_map(m: &mut Machine, a: MPI_Cart_map) -> Result<Flow> {
    let (whole, _) = given(m, a.comm, a.ndims, a.dims, a.periods)?;
    let has_left_over = whole.nodes < m.comms.group(whole.comm).len();
    let left_over = if has_left_over && !m.reads_as(readings::MAP_UNDEFINED_OUTSIDE) {
        LeftOver::UndefinedOrOwnRank
    } else {
        LeftOver::Undefined
    };
    placement::map(m, whole, left_over)
}

/// 8.5.5: the number of the grid's dimensions.
pub(crate) fn cartdim_get(m: &mut Machine, a: MPI_Cartdim_get) -> Result<Flow> {
    m.cite(rules::CART);
    let (_, grid) = grid(m, a.comm)?;
    Ok(Flow::values([Allowed::index(grid.dimensions.len())]))
}

/// An output with a value for each dimension. If there is none, the array stays as it is.
fn per_dimension(m: &Machine, maxdims: Int, values: &[i64]) -> Result<Allowed> {
    if values.is_empty() {
        return Ok(Allowed::array(
            std::iter::repeat(UNTOUCHED),
            m.length(maxdims)?,
        ));
    }
    whole_array(m, maxdims, values)
}

/// 8.5.5: the sizes and periods of the grid, and the caller's coordinates.
pub(crate) fn cart_get(m: &mut Machine, a: MPI_Cart_get) -> Result<Flow> {
    m.cite(rules::CART);
    let (comm, grid) = grid(m, a.comm)?;
    Ok(Flow::values([
        per_dimension(m, a.maxdims, &grid.dims())?,
        per_dimension(m, a.maxdims, &grid.periods())?,
        per_dimension(m, a.maxdims, &grid.coords(comm.member))?,
    ]))
}

/// 8.5.5: the rank at some coordinates. They wrap in periodic dimensions only.
pub(crate) fn cart_rank(m: &mut Machine, a: MPI_Cart_rank) -> Result<Flow> {
    m.cite(rules::CART_RANK);
    let (_, grid) = grid(m, a.comm)?;
    match grid.rank(m.numbers(a.coords, grid.dimensions.len())?) {
        Some(rank) => Ok(Flow::values([Allowed::index(rank)])),
        None => m.refuse(
            rules::CART_RANK,
            "a coordinate lies outside a dimension that is not periodic",
        ),
    }
}

/// 8.5.5: the coordinates of a rank.
pub(crate) fn cart_coords(m: &mut Machine, a: MPI_Cart_coords) -> Result<Flow> {
    m.cite(rules::CART);
    let (comm, grid) = grid(m, a.comm)?;
    let rank = m.index(a.rank, m.comms.group(comm).len())?;
    Ok(Flow::values([per_dimension(
        m,
        a.maxdims,
        &grid.coords(rank),
    )?]))
}

/// 8.5.6: the ranks `disp` steps before and after the caller in one dimension, or `MPI_PROC_NULL`
/// past a border.
pub(crate) fn cart_shift(m: &mut Machine, a: MPI_Cart_shift) -> Result<Flow> {
    m.cite(rules::CART_SHIFT);
    let (comm, grid) = grid(m, a.comm)?;
    let direction = m.number(a.direction)?;
    let disp = m.number(a.disp)?;
    let ndims = grid.dimensions.len();
    m.require(
        (0..ndims as i64).contains(&direction),
        rules::CART_SHIFT,
        || format!("direction is {direction}, on a grid of {ndims} dimensions"),
    )?;
    m.require(
        disp != 0 || !m.reads_as(readings::SHIFT_ZERO_ERRONEOUS),
        rules::CART_SHIFT,
        || "disp is 0",
    )?;
    let neighbor = |by| {
        grid.shifted(comm.member, direction as usize, by)
            .map_or(Allowed::Int(PROC_NULL), Allowed::index)
    };
    Ok(Flow::values([neighbor(-disp), neighbor(disp)]))
}

/// What a process brings to `MPI_Cart_sub`.
struct Subgrid {
    newcomm: New,
    grid: Grid,
    /// For each dimension.
    kept: Vec<bool>,
}

/// 8.5.7: the processes whose coordinates agree in all dropped dimensions get a communicator, with
/// the grid of the kept ones.
pub(crate) fn cart_sub(m: &mut Machine, a: MPI_Cart_sub) -> Result<Flow> {
    m.cite(rules::CART_SUB);
    let (comm, grid) = grid(m, a.comm)?;
    let remain = m.numbers(a.remain_dims, grid.dimensions.len())?;
    let kept: Vec<bool> = remain.iter().map(|&keep| keep != 0).collect();
    let flags = Arg::Ints(kept.iter().map(|&keep| keep.into()).collect());
    let part = Joining::new(
        Subgrid {
            newcomm: a.newcomm,
            grid,
            kept,
        },
        finish_sub,
    );
    m.collective(comm, part.same(rules::TOPOLOGY_SAME, "remain_dims", flags))
}

impl Subgrid {
    /// A rank's coordinates in the dropped dimensions, which name its subgrid.
    fn name(&self, rank: usize) -> Vec<i64> {
        let coords = self.grid.coords(rank);
        (0..coords.len())
            .filter(|&d| !self.kept[d])
            .map(|d| coords[d])
            .collect()
    }

    fn add_context(&self, m: &mut Machine, comm: Comm, name: &[i64]) -> usize {
        let group = m.comms.group(comm);
        let members = (0..group.len())
            .filter(|&rank| self.name(rank) == name)
            .map(|rank| group[rank])
            .collect();
        let dimensions = (0..self.kept.len())
            .filter(|&d| self.kept[d])
            .map(|d| self.grid.dimensions[d])
            .collect();
        let grid = Rc::new(Topology::Cart(Grid { dimensions }));
        let topology = (!m.is_erased(rules::CART_SUB)).then_some(grid);
        m.comms.add(members, topology)
    }
}

fn finish_sub(mine: &Subgrid, m: &mut Machine, seat: Seat) -> Result<Done> {
    let keeps_nothing = !mine.kept.contains(&true);
    let mut context = None;
    if !(keeps_nothing && seat.member() > 0 && m.reads_as(readings::CART_SUB_ONE_RANK)) {
        let by_name = m.shared(seat, |_| {
            Ok(RefCell::new(HashMap::<Vec<i64>, usize>::new()))
        })?;
        let mut by_name = by_name.borrow_mut();
        let made = by_name
            .entry(mine.name(seat.member()))
            .or_insert_with_key(|name| mine.add_context(m, seat.comm, name));
        context = Some(*made);
    }
    m.put_comm(mine.newcomm, context, &[]);
    Ok(Done::default())
}

#[test]
fn a_shift_gives_the_rank_of_the_shifted_coordinates() {
    let dimensions = [(2, true), (3, false), (1, true), (4, true)];
    let grid = Grid {
        dimensions: dimensions
            .map(|(size, periodic)| Dimension { size, periodic })
            .into(),
    };
    for rank in 0..24 {
        for (direction, by) in (0..4).flat_map(|it| (-5..=5).map(move |by| (it, by))) {
            let mut coords = grid.coords(rank);
            coords[direction] += by;
            assert_eq!(grid.shifted(rank, direction, by), grid.rank(&coords));
        }
    }
}
