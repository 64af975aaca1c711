//! The procedures of chapter 14, I/O.

crate::standard::parts::part! {
    $ io:
    MPI_File_open "14.2.1" (2, 0) One, [Routine, OpensFile], io::open,
        (IN comm: Comm, IN filename: Text, IN amode: Mode, IN info: Info, OUT fh: File);
    MPI_File_close "14.2.2" (2, 0) One, [Frees], io::close,
        (INOUT fh: File);
    MPI_File_delete "14.2.3" (2, 0) One, [], io::delete,
        (IN filename: Text, IN info: Info);
    MPI_File_set_size "14.2.4" (2, 0) One, [MayRace], io::set_size,
        (IN fh: File, IN size: Offset);
    MPI_File_preallocate "14.2.5" (2, 0) One, [MayRace], io::preallocate,
        (IN fh: File, IN size: Offset);
    MPI_File_get_size "14.2.6" (2, 0) One, [], io::get_size,
        (IN fh: File, OUT size: Offset);
    MPI_File_get_group "14.2.7" (2, 0) One, [Incidental], io::get_group,
        (IN fh: File, OUT group: Group);
    MPI_File_get_amode "14.2.7" (2, 0) One, [Incidental], io::get_amode,
        (IN fh: File, OUT amode: Mode);
    MPI_File_set_info "14.2.8" (2, 0) One, [], io::set_info,
        (IN fh: File, IN info: Info);
    MPI_File_get_info "14.2.8" (2, 0) One, [Incidental], io::get_info,
        (IN fh: File, OUT info_used: Info);
    MPI_File_set_view "14.3" (2, 0) One, [SetsView], io::set_view,
        (IN fh: File, IN disp: ViewDispl, IN etype: Datatype, IN filetype: Datatype,
         IN datarep: Datarep, IN info: Info);
    MPI_File_get_view "14.3" (2, 0) One, [Borrows, Incidental], io::get_view,
        (IN fh: File, OUT disp: Offset, OUT etype: Datatype, OUT filetype: Datatype,
         OUT datarep: Datarep);
    MPI_File_read_at "14.4.2" (2, 0) Immediate("14.4.2", Edition(2, 0)), [independent(Read, Explicit)], io::read_at,
        (IN fh: File, IN offset: Offset, OUT buf: Buffer, IN count: Count,
         IN datatype: Datatype, OUT status: Status);
    MPI_File_read_at_all "14.4.2" (2, 0) FileCollective, [collective(Read, Explicit)], io::read_at_all,
        (IN fh: File, IN offset: Offset, OUT buf: Buffer, IN count: Count,
         IN datatype: Datatype, OUT status: Status);
    MPI_File_write_at "14.4.2" (2, 0) Immediate("14.4.2", Edition(2, 0)), [independent(Write, Explicit)], io::write_at,
        (IN fh: File, IN offset: Offset, IN buf: Buffer, IN count: Count,
         IN datatype: Datatype, OUT status: Status);
    MPI_File_write_at_all "14.4.2" (2, 0) FileCollective, [collective(Write, Explicit)], io::write_at_all,
        (IN fh: File, IN offset: Offset, IN buf: Buffer, IN count: Count,
         IN datatype: Datatype, OUT status: Status);
    MPI_File_read "14.4.3" (2, 0) Immediate("14.4.3", Edition(2, 0)), [independent(Read, Individual)], io::read,
        (IN fh: File, OUT buf: Buffer, IN count: Count, IN datatype: Datatype,
         OUT status: Status);
    MPI_File_read_all "14.4.3" (2, 0) FileCollective, [collective(Read, Individual)], io::read_all,
        (IN fh: File, OUT buf: Buffer, IN count: Count, IN datatype: Datatype,
         OUT status: Status);
    MPI_File_write "14.4.3" (2, 0) Immediate("14.4.3", Edition(2, 0)), [independent(Write, Individual)], io::write,
        (IN fh: File, IN buf: Buffer, IN count: Count, IN datatype: Datatype,
         OUT status: Status);
    MPI_File_write_all "14.4.3" (2, 0) FileCollective, [collective(Write, Individual)], io::write_all,
        (IN fh: File, IN buf: Buffer, IN count: Count, IN datatype: Datatype,
         OUT status: Status);
    MPI_File_seek "14.4.3" (2, 0) One, [], io::seek,
        (IN fh: File, IN offset: Offset, IN whence: Whence);
    MPI_File_get_position "14.4.3" (2, 0) One, [Incidental], io::get_position,
        (IN fh: File, OUT offset: Offset);
    MPI_File_get_byte_offset "14.4.3" (2, 0) One, [Incidental], io::get_byte_offset,
        (IN fh: File, IN offset: Offset, OUT disp: Offset);
    MPI_File_read_shared "14.4.4.1" (2, 0) Immediate("14.4.4.1", Edition(2, 0)), [UsesSharedPointer, independent(Read, Shared)], io::read_shared,
        (IN fh: File, OUT buf: Buffer, IN count: Count, IN datatype: Datatype,
         OUT status: Status);
    MPI_File_write_shared "14.4.4.1" (2, 0) Immediate("14.4.4.1", Edition(2, 0)), [UsesSharedPointer, independent(Write, Shared)], io::write_shared,
        (IN fh: File, IN buf: Buffer, IN count: Count, IN datatype: Datatype,
         OUT status: Status);
    MPI_File_read_ordered "14.4.4.2" (2, 0) Split, [UsesSharedPointer, collective(Read, Ordered)], io::read_ordered,
        (IN fh: File, OUT buf: Buffer, IN count: Count, IN datatype: Datatype,
         OUT status: Status);
    MPI_File_write_ordered "14.4.4.2" (2, 0) Split, [UsesSharedPointer, collective(Write, Ordered)], io::write_ordered,
        (IN fh: File, IN buf: Buffer, IN count: Count, IN datatype: Datatype,
         OUT status: Status);
    MPI_File_seek_shared "14.4.4.3" (2, 0) One, [UsesSharedPointer], io::seek_shared,
        (IN fh: File, IN offset: Offset, IN whence: Whence);
    MPI_File_get_position_shared "14.4.4.3" (2, 0) One, [UsesSharedPointer], io::get_position_shared,
        (IN fh: File, OUT offset: Offset);
    MPI_File_get_type_extent "14.5.1" (2, 0) One, [Incidental], io::get_type_extent,
        (IN fh: File, IN datatype: Datatype, OUT extent: Bytes);
    MPI_Register_datarep "14.5.3" (2, 0) One, [RegistersRepresentation, ProcessWide], io::register_datarep,
        (IN datarep: Datarep, IN read_conversion_fn: ConversionFunction,
         IN write_conversion_fn: ConversionFunction, IN dtype_file_extent_fn: ExtentFunction,
         IN extra_state: Pointer);
    MPI_File_set_atomicity "14.6.1" (2, 0) One, [MayRace, Logical(&["flag"])], io::set_atomicity,
        (IN fh: File, IN flag: Int);
    MPI_File_get_atomicity "14.6.1" (2, 0) One, [Incidental], io::get_atomicity,
        (IN fh: File, OUT flag: Flag);
    MPI_File_sync "14.6.1" (2, 0) One, [], io::sync,
        (IN fh: File);
}
