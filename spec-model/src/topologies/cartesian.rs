//! Cartesian topologies (8.5.1, 8.5.5 to 8.5.8).

use super::{Topology, placement};
use crate::allowed::Allowed;
use crate::communicators::Comm;
use crate::constants::PROC_NULL;
use crate::machine::{Args, Done, Flow, Joining, Machine, Result, Seat};
use crate::program::Arg;
use crate::{readings, rules};
use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

/// The size of each dimension, and whether it is periodic.
#[derive(Clone)]
pub(crate) struct Grid(pub Vec<(i64, bool)>);

impl Grid {
    fn coords(&self, mut rank: usize) -> Vec<i64> {
        let mut coords = vec![0; self.0.len()];
        for (coord, &(size, _)) in coords.iter_mut().zip(&self.0).rev() {
            (*coord, rank) = (rank as i64 % size, rank / size as usize);
        }
        coords
    }

    /// `None` past a border that is not periodic.
    fn rank(&self, coords: &[i64]) -> Option<usize> {
        self.0
            .iter()
            .zip(coords)
            .try_fold(0, |rank, (&(size, periodic), &coord)| {
                (periodic || (0..size).contains(&coord))
                    .then(|| rank * size as usize + coord.rem_euclid(size) as usize)
            })
    }

    pub fn shifted(&self, rank: usize, direction: usize, by: i64) -> Option<usize> {
        let mut coords = self.coords(rank);
        coords[direction] += by;
        self.rank(&coords)
    }

    fn arrays(&self) -> [(&'static str, Vec<i64>); 2] {
        [
            ("dims", self.0.iter().map(|dim| dim.0).collect()),
            ("periods", self.0.iter().map(|dim| dim.1.into()).collect()),
        ]
    }
}

fn given(m: &mut Machine, args: &Args, comm: &str) -> Result<(Comm, Grid, usize)> {
    let (comm, ndims) = (
        m.comm_of_kind(args, comm, false)?,
        m.natural(args, "ndims")? as usize,
    );
    let (dims, periods) = (
        m.naturals(args, "dims", ndims)?,
        m.numbers(args, "periods", ndims)?,
    );
    m.require(
        !dims.contains(&0),
        rules::CALL_ARGUMENT,
        || "a dimension has size 0",
    )?;
    let nodes = placement::fit(
        m,
        comm,
        dims.iter()
            .fold(1, |nodes, &size| size.saturating_mul(nodes)),
    )?;
    Ok((
        comm,
        Grid(
            dims.into_iter()
                .zip(periods)
                .map(|(size, &period)| (size as i64, period != 0))
                .collect(),
        ),
        nodes,
    ))
}

fn grid(m: &mut Machine, args: &Args) -> Result<(Comm, Grid)> {
    let (comm, topology) = m.topology(args)?;
    if let Topology::Cart(grid) = &*topology {
        Ok((comm, grid.clone()))
    } else {
        m.other_kind()
    }
}

pub(crate) fn cart_create(m: &mut Machine, args: &Args) -> Result<Flow> {
    m.cite(rules::CART);
    let (comm, grid, nodes) = given(m, args, "comm_old")?;
    let arrays = grid.arrays();
    placement::construct(m, args, comm, nodes, Topology::Cart(grid), arrays)
}

pub(crate) fn cart_map(m: &mut Machine, args: &Args) -> Result<Flow> {
    let (comm, grid, nodes) = given(m, args, "comm")?;
    placement::map(
        m,
        comm,
        nodes,
        grid.arrays()
            .into_iter()
            .flat_map(|(_, values)| values)
            .collect(),
        nodes < m.comms.group(comm).len() && !m.reads_as(readings::MAP_UNDEFINED_OUTSIDE),
    )
}

pub(crate) fn cartdim_get(m: &mut Machine, args: &Args) -> Result<Flow> {
    m.cite(rules::CART);
    Ok(Flow::values([Allowed::index(grid(m, args)?.1.0.len())]))
}

/// An output with a value for each dimension. If there is none, the array stays as it is.
fn per_dimension(m: &Machine, args: &Args, values: Vec<i64>) -> Result<Allowed> {
    if values.is_empty() {
        let room = m.natural(args, "maxdims")? as usize;
        return Ok(Allowed::array(
            std::iter::repeat(crate::observation::UNTOUCHED),
            room,
        ));
    }
    m.whole_array(args, "maxdims", values)
}

pub(crate) fn cart_get(m: &mut Machine, args: &Args) -> Result<Flow> {
    m.cite(rules::CART);
    let (comm, grid) = grid(m, args)?;
    let [(_, dims), (_, periods)] = grid.arrays();
    let arrays = [dims, periods, grid.coords(comm.member)]
        .into_iter()
        .map(|values| per_dimension(m, args, values));
    Ok(Flow::values(arrays.collect::<Result<Vec<_>>>()?))
}

pub(crate) fn cart_rank(m: &mut Machine, args: &Args) -> Result<Flow> {
    m.cite(rules::CART_RANK);
    let (_, grid) = grid(m, args)?;
    match grid.rank(m.numbers(args, "coords", grid.0.len())?) {
        Some(rank) => Ok(Flow::values([Allowed::index(rank)])),
        None => m.refuse(
            rules::CART_RANK,
            "a coordinate lies outside a dimension that is not periodic",
        ),
    }
}

pub(crate) fn cart_coords(m: &mut Machine, args: &Args) -> Result<Flow> {
    m.cite(rules::CART);
    let (comm, grid) = grid(m, args)?;
    let rank = m.index(args, "rank", m.comms.group(comm).len())?;
    Ok(Flow::values([per_dimension(m, args, grid.coords(rank))?]))
}

pub(crate) fn cart_shift(m: &mut Machine, args: &Args) -> Result<Flow> {
    m.cite(rules::CART_SHIFT);
    let ((comm, grid), direction, disp) = (
        grid(m, args)?,
        m.number(args, "direction")?,
        m.number(args, "disp")?,
    );
    m.require(
        (0..grid.0.len() as i64).contains(&direction) && disp != 0,
        rules::CART_SHIFT,
        || {
            format!(
                "direction is {direction} and disp is {disp}, on a grid of {} dimensions",
                grid.0.len()
            )
        },
    )?;
    let neighbor = |by| {
        grid.shifted(comm.member, direction as usize, by)
            .map_or(Allowed::Int(PROC_NULL), Allowed::index)
    };
    Ok(Flow::values([neighbor(-disp), neighbor(disp)]))
}

struct Subgrid {
    slot: u32,
    grid: Grid,
    kept: Vec<bool>,
}

pub(crate) fn cart_sub(m: &mut Machine, args: &Args) -> Result<Flow> {
    m.cite(rules::CART_SUB);
    let (comm, grid) = grid(m, args)?;
    let kept: Vec<bool> = m
        .numbers(args, "remain_dims", grid.0.len())?
        .iter()
        .map(|&keep| keep != 0)
        .collect();
    let flags = Arg::Ints(kept.iter().map(|&keep| keep.into()).collect());
    let part = Joining::new(
        Subgrid {
            slot: args.slot("newcomm"),
            grid,
            kept,
        },
        finish_sub,
    );
    m.collective(
        args,
        comm,
        part.same(rules::TOPOLOGY_SAME, "remain_dims", flags),
    )
}

fn finish_sub(Subgrid { slot, grid, kept }: &Subgrid, m: &mut Machine, seat: Seat) -> Result<Done> {
    if !kept.contains(&true) && seat.member() > 0 && m.reads_as(readings::CART_SUB_ONE_RANK) {
        return m.put_comm(*slot, None);
    }
    let dropped = |rank: usize| -> Vec<i64> {
        grid.coords(rank)
            .into_iter()
            .zip(kept)
            .filter(|(_, keep)| !**keep)
            .map(|(coord, _)| coord)
            .collect()
    };
    let (made, mine) = (
        m.shared(seat, |_| Ok(RefCell::new(HashMap::new())))?,
        dropped(seat.member()),
    );
    let context: usize = *made.borrow_mut().entry(mine.clone()).or_insert_with(|| {
        let members = m
            .comms
            .group(seat.comm)
            .iter()
            .zip(0..)
            .filter(|&(_, rank)| dropped(rank) == mine)
            .map(|(&process, _)| process)
            .collect();
        let dims = grid
            .0
            .iter()
            .zip(kept)
            .filter(|(_, keep)| **keep)
            .map(|(&dim, _)| dim)
            .collect();
        m.comms
            .add(members, Some(Rc::new(Topology::Cart(Grid(dims)))))
    });
    m.put_comm(*slot, Some(context))
}
