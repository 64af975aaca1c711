//! What each of the generator's calls is. A new call needs a value of [`Call`], a row here, and
//! the code that prints it.

use super::features::Call;

/// The part of the standard that a program is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    /// With the datatypes, communicators and messages around them.
    Collectives,
    Topology,
    Io,
}

impl Family {
    pub const ALL: [Family; 3] = [Family::Collectives, Family::Topology, Family::Io];
}

/// What a call needs around it, and what it does to that.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Class {
    /// Needs no communicator.
    Local,
    /// One collective call on a communicator.
    Collective,
    /// Anything else on a communicator.
    OnCommunicator,
    /// Needs a communicator with a topology.
    OnTopology,
    Read,
    Write,
    /// Changes the size of the file.
    Resize,
    /// Anything else on a file.
    OnFile,
}

struct Row {
    family: Family,
    class: Class,
    /// The row of the model's table that the step is there to call, if there is just one.
    procedure: Option<&'static str>,
}

impl Call {
    #[rustfmt::skip]
    fn row(self) -> Row {
        use {Call as C, Class::*, Family::*};
        let (family, class, procedure) = match self {
            C::None => (Collectives, Local, None),
            C::Barrier => (Collectives, Collective, Some("MPI_Barrier")),
            C::Bcast => (Collectives, Collective, Some("MPI_Bcast")),
            C::Gather => (Collectives, Collective, Some("MPI_Gather")),
            C::Gatherv => (Collectives, Collective, Some("MPI_Gatherv")),
            C::Scatter => (Collectives, Collective, Some("MPI_Scatter")),
            C::Scatterv => (Collectives, Collective, Some("MPI_Scatterv")),
            C::Allgather => (Collectives, Collective, Some("MPI_Allgather")),
            C::Allgatherv => (Collectives, Collective, Some("MPI_Allgatherv")),
            C::Alltoall => (Collectives, Collective, Some("MPI_Alltoall")),
            C::Alltoallv => (Collectives, Collective, Some("MPI_Alltoallv")),
            C::Alltoallw => (Collectives, Collective, Some("MPI_Alltoallw")),
            C::ReduceLocal => (Collectives, Local, Some("MPI_Reduce_local")),
            C::Reduce => (Collectives, Collective, Some("MPI_Reduce")),
            C::Allreduce => (Collectives, Collective, Some("MPI_Allreduce")),
            C::ReduceScatterBlock => (Collectives, Collective, Some("MPI_Reduce_scatter_block")),
            C::ReduceScatter => (Collectives, Collective, Some("MPI_Reduce_scatter")),
            C::Scan => (Collectives, Collective, Some("MPI_Scan")),
            C::Exscan => (Collectives, Collective, Some("MPI_Exscan")),
            C::Sendrecv => (Collectives, OnCommunicator, Some("MPI_Sendrecv")),
            C::Send => (Collectives, OnCommunicator, Some("MPI_Send")),
            C::Ssend => (Collectives, OnCommunicator, Some("MPI_Ssend")),
            C::Partitioned => (Collectives, OnCommunicator, None),
            C::TypeQueries => (Collectives, Local, None),
            C::Groups => (Collectives, OnCommunicator, None),
            C::CommQueries => (Collectives, OnCommunicator, None),
            C::Message => (Collectives, OnCommunicator, None),
            C::Replace => (Collectives, OnCommunicator, Some("MPI_Sendrecv_replace")),
            C::Halo => (Collectives, OnCommunicator, None),
            C::Dup => (Collectives, OnCommunicator, Some("MPI_Comm_dup")),
            C::Construct => (Collectives, OnCommunicator, None),
            C::Churn => (Collectives, OnCommunicator, None),
            C::Pack => (Collectives, Local, Some("MPI_Pack")),
            C::Decode => (Collectives, Local, None),
            C::GiantType => (Collectives, Local, None),
            C::Attributes => (Collectives, OnCommunicator, None),
            C::Handlers => (Collectives, OnCommunicator, None),
            C::Tree => (Collectives, OnCommunicator, None),
            C::NeighborAllgather => (Topology, OnTopology, Some("MPI_Neighbor_allgather")),
            C::NeighborAllgatherv => (Topology, OnTopology, Some("MPI_Neighbor_allgatherv")),
            C::NeighborAlltoall => (Topology, OnTopology, Some("MPI_Neighbor_alltoall")),
            C::NeighborAlltoallv => (Topology, OnTopology, Some("MPI_Neighbor_alltoallv")),
            C::NeighborAlltoallw => (Topology, OnTopology, Some("MPI_Neighbor_alltoallw")),
            C::TopologyQueries => (Topology, OnTopology, None),
            C::DimsCreate => (Topology, Local, Some("MPI_Dims_create")),
            C::Map => (Topology, OnCommunicator, None),
            C::ReadAt => (Io, Read, Some("MPI_File_read_at")),
            C::Read => (Io, Read, Some("MPI_File_read")),
            C::ReadAtAll => (Io, Read, Some("MPI_File_read_at_all")),
            C::ReadAll => (Io, Read, Some("MPI_File_read_all")),
            C::ReadShared => (Io, Read, Some("MPI_File_read_shared")),
            C::ReadOrdered => (Io, Read, Some("MPI_File_read_ordered")),
            C::WriteAt => (Io, Write, Some("MPI_File_write_at")),
            C::Write => (Io, Write, Some("MPI_File_write")),
            C::WriteAtAll => (Io, Write, Some("MPI_File_write_at_all")),
            C::WriteAll => (Io, Write, Some("MPI_File_write_all")),
            C::WriteShared => (Io, Write, Some("MPI_File_write_shared")),
            C::WriteOrdered => (Io, Write, Some("MPI_File_write_ordered")),
            C::Seek => (Io, OnFile, Some("MPI_File_seek")),
            C::SeekShared => (Io, OnFile, Some("MPI_File_seek_shared")),
            C::SetSize => (Io, Resize, Some("MPI_File_set_size")),
            C::Preallocate => (Io, Resize, Some("MPI_File_preallocate")),
            C::SetView => (Io, OnFile, Some("MPI_File_set_view")),
            C::FileQueries => (Io, OnFile, None),
            C::Reopen => (Io, OnFile, None),
            C::Delete => (Io, OnFile, Some("MPI_File_delete")),
            C::Dataset => (Io, Write, None),
            C::TreeView => (Io, OnFile, None),
            C::Refused => (Io, OnFile, None),
        };
        Row { family, class, procedure }
    }

    pub(crate) fn family(self) -> Family {
        self.row().family
    }

    pub(crate) fn class(self) -> Class {
        self.row().class
    }

    pub(crate) fn procedure(self) -> Option<&'static str> {
        self.row().procedure
    }

    pub(crate) fn reads(self) -> bool {
        self.class() == Class::Read
    }

    pub(crate) fn writes(self) -> bool {
        self.class() == Class::Write
    }

    pub(crate) fn changes_file(self) -> bool {
        matches!(self.class(), Class::Write | Class::Resize)
    }

    /// Whether it works on any communicator, and so can leave the one that the steps share.
    pub(crate) fn can_move(self) -> bool {
        self.class() == Class::Collective
            || matches!(
                self,
                Call::Message | Call::Replace | Call::Dup | Call::Construct
            )
    }

    /// Calls that do a part of this one's work, the simplest first.
    pub(crate) fn simpler(self) -> &'static [Call] {
        use Call::*;
        match self {
            Gatherv => &[Gather],
            Scatterv => &[Scatter],
            Allgatherv => &[Allgather],
            Alltoallv => &[Alltoall],
            Alltoallw => &[Alltoall, Alltoallv],
            Reduce => &[ReduceLocal],
            Allreduce | Scan => &[ReduceLocal, Reduce],
            Exscan => &[ReduceLocal, Reduce, Scan],
            ReduceScatterBlock => &[ReduceLocal, Reduce],
            ReduceScatter => &[ReduceLocal, Reduce, ReduceScatterBlock],
            NeighborAllgatherv | NeighborAlltoall => &[NeighborAllgather],
            NeighborAlltoallv => &[NeighborAllgather, NeighborAlltoall],
            NeighborAlltoallw => &[NeighborAllgather, NeighborAlltoall, NeighborAlltoallv],
            Read | ReadAtAll | ReadShared => &[ReadAt],
            ReadAll => &[ReadAt, Read, ReadAtAll],
            ReadOrdered => &[ReadAt, ReadAtAll, ReadShared],
            Write | WriteAtAll | WriteShared => &[WriteAt],
            WriteAll => &[WriteAt, Write, WriteAtAll],
            WriteOrdered => &[WriteAt, WriteAtAll, WriteShared],
            SeekShared => &[Seek],
            Ssend => &[Send],
            _ => &[],
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::generate::features::Choice;
    use mpiref_spec_model::procedures::Procedure;

    #[test]
    fn each_named_procedure_is_a_row_of_the_model() {
        for name in Call::ALL.iter().filter_map(|call| call.procedure()) {
            assert_eq!(Procedure::named(name).map(|row| row.base), Some(name));
        }
    }
}
