//! The rules of chapter 5, datatypes.

crate::standard::parts::part! {
    $ datatypes:
    TYPE_MAP "datatype.map" "5.1.2" (1, 0)
        "A constructor lays out copies of its old types, and a call touches exactly the bytes of the resulting type map.";
    TYPE_SUBARRAY "datatype.subarray" "5.1.3" (2, 0)
        "A subarray is a nonempty box inside its array, and has the extent of the whole array.";
    TYPE_DARRAY "datatype.darray" "5.1.4" (2, 0)
        "A distributed array deals blocks round a row-major process grid of the given size; a block distribution has to cover its dimension.";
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
        "Every entry of a buffer lies inside the variable that its address points to.";
    BUFFER_BOTTOM "buffer.bottom" "5.1.12" (1, 0)
        "With MPI_BOTTOM as the buffer, displacements are addresses.";
    BUFFER_VARIABLES "buffer.several-variables" "5.1.12" (1, 0)
        "A buffer that spans several variables is one copy of a datatype at MPI_BOTTOM."
        without "Any count goes with absolute addresses.";
}
