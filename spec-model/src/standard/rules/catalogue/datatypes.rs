//! The rules of chapter 5, datatypes.

crate::standard::parts::part! {
    $ datatypes:
    TYPE_MAP "datatype.map" "5.1.2" (1, 0)
        "A constructor lays out copies of its old types, and a call touches exactly the bytes of the resulting type map.";
    TYPE_SUBARRAY "datatype.subarray" "5.1.3" (2, 0)
        "A subarray is a nonempty box inside its array, and has the extent of the whole array."
        without undefined;
    TYPE_DARRAY "datatype.darray" "5.1.4" (2, 0)
        "A distributed array deals blocks round a row-major process grid of the given size; a block distribution has to cover its dimension."
        without undefined;
    TYPE_ADDRESS "datatype.address" "5.1.5" (2, 0)
        "MPI_Get_address gives the displacement of a location from MPI_BOTTOM.";
    TYPE_SIZE "datatype.size" "5.1.5" (1, 0)
        "The size of a datatype is the sum of the sizes of its entries.";
    TYPE_EXTENT "datatype.extent" "5.1.6" (1, 0)
        "Bound markers, if there are any, give a datatype's bounds. Otherwise its entries do, and the extent is rounded up to their strictest alignment.";
    TYPE_TRUE_EXTENT "datatype.true-extent" "5.1.8" (2, 0)
        "The true extent spans a datatype's entries, without markers or rounding.";
    TYPE_COMMITTED "datatype.committed" "5.1.9" (1, 0)
        "A datatype is committed before it describes a buffer or a view."
        without "Every datatype counts as committed.";
    WRITE_ONCE "buffer.write-once" "5.1.11" (1, 0)
        "The datatypes, counts and displacements of a call name no location twice for writing."
        without "A location that is written twice gets an unspecified value.";
    UNTOUCHED "buffer.untouched" "5.1.11" (1, 0)
        "A call changes no memory outside the entries that it receives: not holes, not send buffers, not argument arrays.";
    STATUS_ELEMENTS "status.elements" "5.1.11" (1, 0)
        "MPI_Get_elements gives the number of basic elements transferred.";
    BUFFER_BOUNDS "buffer.bounds" "5.1.12" (1, 0)
        "Every entry of a buffer lies inside the variable that its address points to."
        without undefined;
    BUFFER_BOTTOM "buffer.bottom" "5.1.12" (1, 0)
        "With MPI_BOTTOM as the buffer, displacements are addresses.";
    BUFFER_VARIABLES "buffer.several-variables" "5.1.12" (1, 0)
        "A buffer that spans several variables is one copy of a datatype at MPI_BOTTOM."
        without "Any count goes with absolute addresses.";
    TYPE_DECODE "datatype.decode" "5.1.13" (2, 0)
        "Decoding gives the constructor of a datatype and its arguments, with predefined datatypes as themselves. Large counts need the large-count form, or the call fails with MPI_ERR_TYPE.";
    TYPE_CONTENTS "datatype.contents" "5.1.13" (2, 0)
        "MPI_Type_get_contents takes no named datatype, and arrays at least as long as the envelope says."
        without undefined;
    PACK "pack.data" "5.2" (1, 0)
        "Unpacking gives back what was packed. The packed bytes and their number are the library's, and MPI_Pack_size bounds that number.";
    PACK_ROOM "pack.room" "5.2" (1, 0)
        "What is packed or unpacked lies between the position and the size of the packed buffer."
        without undefined;
    PACK_SIGNATURE "pack.signature" "5.2" (1, 0)
        "Values are unpacked as the types that they were packed from."
        without undefined;
    PACK_MESSAGE "pack.message" "5.2" (1, 0)
        "Any message can be received as MPI_PACKED and then unpacked, and packed data can be received as the types that it holds.";
    PACK_EXTERNAL "pack.external32" "5.3" (2, 0)
        "The external forms of packing take only the representation external32, and move exactly its bytes, with no header."
        without undefined;

    // Section 19.1.9: the numeric types of Fortran
    TYPE_F90 "datatype.f90" "19.1.9.1" (2, 0)
        "A precision and a range that the compiler supports give a predefined datatype without a name, which needs no commit and is not freed."
        without undefined;
    TYPE_MATCH_SIZE "datatype.match-size" "19.1.9.2" (2, 0)
        "A class and a size that the compiler supports give a named datatype of that class and size."
        without undefined;
}
