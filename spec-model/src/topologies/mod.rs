//! Chapter 8: process topologies, and the collectives over their neighborhoods.

mod arguments;
mod cartesian;
mod dims;
mod distributed;
mod graph;
mod neighborhood;
mod placement;

pub(crate) use arguments::topo_test;
pub(crate) use cartesian::*;
pub(crate) use dims::*;
pub(crate) use distributed::*;
pub(crate) use graph::*;
pub(crate) use neighborhood::*;
pub(crate) use placement::Maps;
