//! The rules of chapter 14, I/O.

crate::standard::parts::part! {
    $ io:
    FILE_OPEN "file.open" "14.2.1" (2, 0)
        "Opening a file gives each process a byte view, nonatomic mode and pointers at 0. The group and the mode can be queried.";
    FILE_SAME "file.same-arguments" "14.2.1" (2, 0)
        "All processes pass the same name and mode to open, and the same size, flag or position to the calls that set one."
        without undefined;
    FILE_AMODE "file.amode" "14.2.1" (2, 0)
        "A mode has exactly one of RDONLY, RDWR and WRONLY, RDONLY without CREATE or EXCL, and RDWR without SEQUENTIAL. A library that notices another raises MPI_ERR_AMODE."
        without undefined;
    FILE_CREATE "file.create" "14.2.1" (2, 0)
        "Without CREATE, opening a missing file fails; with CREATE and EXCL, opening an existing one does. CREATE does not truncate.";
    FILE_ACCESS_MODE "file.access-mode" "14.2.1" (2, 0)
        "Writing through a read-only handle fails, and so does reading through a write-only one."
        without undefined;
    FILE_APPEND "file.append" "14.2.1" (2, 0)
        "MPI_MODE_APPEND puts both pointers at the end of the file when it is opened, and does nothing else.";
    FILE_UNIQUE "file.unique-open" "14.2.1" (2, 0)
        "A file opened with MPI_MODE_UNIQUE_OPEN is open nowhere else meanwhile."
        without "The mode promises nothing.";
    FILE_CLOSE "file.close" "14.2.2" (2, 0)
        "Closing syncs the file, and deletes it if it was opened with MPI_MODE_DELETE_ON_CLOSE.";
    FILE_PENDING "file.pending" "14.2.2" (2, 0)
        "A process completes its nonblocking and split accesses on a handle before it closes, syncs, resizes or sets a view."
        without undefined;
    FILE_DELETE "file.delete" "14.2.3" (2, 0)
        "Deleting removes a file, and fails with MPI_ERR_NO_SUCH_FILE if there is none.";
    FILE_NAME_RACE "file.name-race" "14.2.3" (2, 0)
        "A portable program orders the creation and deletion of a file with its other opens, and deletes no open file."
        without undefined;
    FILE_RESIZE "file.resize" "14.2.4" (2, 0)
        "MPI_File_set_size truncates or extends and MPI_File_preallocate only extends. New bytes are undefined, and no pointer moves.";
    FILE_INFO "file.info" "14.2.8" (2, 0)
        "A library may ignore file hints, and they change no data.";
    FILE_SAME_HINTS "file.same-hints" "14.2.8" (2, 0)
        "A reserved hint that is marked SAME, such as cb_nodes or striping_unit, has one value at all processes of the call or is given by none."
        without "Each process passes what it likes.";
    VIEW "view.tiling" "14.3" (2, 0)
        "A view tiles its filetype from a byte displacement on; offsets count the etypes that it shows. Setting it puts both pointers at 0.";
    VIEW_FILETYPE "view.filetype" "14.3" (2, 0)
        "A filetype is made of whole etypes, at displacements that are not negative and do not decrease, with holes of whole etype extents. Those of an etype increase, and neither holds an address."
        without undefined;
    VIEW_OVERLAP "view.overlap" "14.3" (2, 0)
        "A view may show a byte twice only in a file opened read-only."
        without undefined;
    VIEW_SAME "view.same-extent" "14.3" (2, 0)
        "All processes set the same representation and etype extent; displacement and filetype may differ."
        without "Each process applies its own representation and etype.";
    VIEW_CURRENT "view.displacement-current" "14.3" (2, 0)
        "The displacement is MPI_DISPLACEMENT_CURRENT in sequential mode, and only there."
        without undefined;
    FILE_READ "file.read" "14.4.1.4" (2, 0)
        "A read fills its buffer from the view, starting at its offset.";
    FILE_WRITE "file.write" "14.4.1.4" (2, 0)
        "A write puts its buffer into the view, starting at its offset, and leaves the holes alone.";
    FILE_SHORT_READ "file.short-read" "14.4.1.4" (2, 0)
        "A read that meets the end of the file completes, and its status counts what was there.";
    FILE_ETYPE "file.etype" "14.4.1.4" (2, 0)
        "The signature of an access's datatype is that of a whole number of etypes, unless the etype is MPI_BYTE."
        without "Any datatype goes with any etype, byte for byte.";
    FILE_BUFFER_IN_FLIGHT "file.buffer-in-flight" "14.4.1.2" (2, 0)
        "The buffer of a nonblocking or split access is not used until the access completes."
        without "An access reads its buffer when it starts, and writes it when it completes.";
    FILE_EXPLICIT "pointer.explicit-offset" "14.4.1.1" (2, 0)
        "An explicit offset neither uses nor moves a file pointer.";
    POINTER_INDIVIDUAL "pointer.individual" "14.4.3" (2, 0)
        "The individual pointer moves past an access when the access starts, and has no effect on the shared one.";
    POINTER_SEEK "pointer.seek" "14.4.3" (2, 0)
        "A seek counts etypes from the start, the pointer or the end of the file, and does not go before the start. The end is the first etype that starts after the last byte."
        without undefined;
    POINTER_SHARED "pointer.shared" "14.4.4" (2, 0)
        "Each open has one shared pointer. Its uses happen one after another, in any order that the program does not fix, and leave the individual pointers alone.";
    POINTER_SAME_VIEW "pointer.shared-same-view" "14.4.4" (2, 0)
        "The shared pointer is used only while all processes have the same view."
        without "Each process applies the shared offset to its own view.";
    POINTER_ORDERED "pointer.ordered" "14.4.4.2" (2, 0)
        "An ordered access goes through the ranks in turn, with any counts, and leaves the shared pointer after all that was requested.";
    FILE_SPLIT "file.split" "14.4.5" (2, 0)
        "A begin is followed by its own end, with the same buffer and no other collective call on the handle between them. Either call may wait for the group."
        without undefined;
    DATAREP "datarep.supported" "14.5" (2, 0)
        "A view's representation is native, internal, external32 or a registered one. Internal reads back what it wrote, in a format of its own.";
    DATAREP_SCALING "datarep.scaling" "14.5.1" (2, 0)
        "In a file, datatypes take the sizes of the representation: displacements in extents scale with them, and those in bytes do not.";
    DATAREP_EXTERNAL32 "datarep.external32" "14.5.2" (2, 0)
        "External32 is big-endian and unpadded, with fixed sizes: 4 bytes for long, 2 for wchar_t and 16 for long double.";
    DATAREP_REGISTER "datarep.register" "14.5.3" (2, 0)
        "A process can register a representation under a new name; a name in use gives MPI_ERR_DUP_DATAREP.";
    DATAREP_CONVERSION "datarep.conversion" "14.5.3.2" (2, 0)
        "Conversion goes through the basic elements of the memory datatype, tiled over the buffer.";
    CONSISTENT_HANDLE "consistency.one-handle" "14.6.1" (2, 0)
        "Accesses through one handle are sequentially consistent unless they conflict while both are in progress.";
    CONSISTENT_DISJOINT "consistency.no-conflict" "14.6.1" (2, 0)
        "Accesses through the handles of one open are sequentially consistent, with no sync, if they do not conflict.";
    CONSISTENT_ATOMIC "consistency.atomic" "14.6.1" (2, 0)
        "In atomic mode, the accesses through the handles of one open happen whole, in some serial order.";
    CONSISTENT_SYNC "consistency.sync" "14.6.1" (2, 0)
        "Otherwise conflicting accesses need a sync after the one, a sync before the other, and something that orders the two syncs. Open and close count as syncs; a sync need not wait for anyone.";
    CONSISTENT_OPENS "consistency.separate-opens" "14.6.1" (2, 0)
        "Across separate opens, a sync-to-sync sequence that writes is concurrent with no other sequence, whichever bytes they touch.";
    CONSISTENT_RACE "consistency.race" "14.6.1" (2, 0)
        "Where consistency is not assured the program is not erroneous, but all data of the file is implementation dependent.";
    FILE_SEQUENTIAL "file.sequential" "14.6.2" (2, 0)
        "In sequential mode there are only shared-pointer reads and writes, through views without holes."
        without "A sequential file is accessed like any other.";
    FILE_COLLECTIVE "file.collective" "14.6.4" (2, 0)
        "The processes of a collective access may pass different counts, datatypes, offsets and views, a count of zero included.";
    FILE_TYPE_MATCH "file.type-match" "14.6.6" (2, 0)
        "Data is read with the types and the representation that wrote it, or as bytes."
        without "A read takes the bytes of the file as they are.";
    FILE_SIZE "file.size" "14.6.10" (2, 0)
        "A file reaches to its last byte written or its last size set. For consistency, changing the size is a write and asking for it reads the whole file.";
}
