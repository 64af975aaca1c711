//! The procedures of chapter 5, datatypes.

crate::standard::parts::part! {
    $ datatypes:
    MPI_Type_contiguous "5.1.2" (1, 0) One, [Incidental], datatypes::type_contiguous,
        (IN count: Count, IN oldtype: Datatype, OUT newtype: Datatype);
    MPI_Type_vector "5.1.2" (1, 0) One, [Incidental], datatypes::type_vector,
        (IN count: Count, IN blocklength: Count, IN stride: Count, IN oldtype: Datatype,
         OUT newtype: Datatype);
    MPI_Type_create_hvector "5.1.2" (2, 0) One, [Incidental], datatypes::type_create_hvector,
        (IN count: Count, IN blocklength: Count, IN stride: Bytes, IN oldtype: Datatype,
         OUT newtype: Datatype);
    MPI_Type_indexed "5.1.2" (1, 0) One, [Incidental], datatypes::type_indexed,
        (IN count: Count, IN blocklengths: Count[], IN displacements: CountDispl[],
         IN oldtype: Datatype, OUT newtype: Datatype);
    MPI_Type_create_hindexed "5.1.2" (2, 0) One, [Incidental], datatypes::type_create_hindexed,
        (IN count: Count, IN blocklengths: Count[], IN displacements: Address[],
         IN oldtype: Datatype, OUT newtype: Datatype);
    MPI_Type_create_indexed_block "5.1.2" (2, 0) One, [Incidental], datatypes::type_create_indexed_block,
        (IN count: Count, IN blocklength: Count, IN displacements: CountDispl[],
         IN oldtype: Datatype, OUT newtype: Datatype);
    MPI_Type_create_hindexed_block "5.1.2" (3, 0) One, [Incidental], datatypes::type_create_hindexed_block,
        (IN count: Count, IN blocklength: Count, IN displacements: Address[],
         IN oldtype: Datatype, OUT newtype: Datatype);
    MPI_Type_create_struct "5.1.2" (2, 0) One, [Incidental], datatypes::type_create_struct,
        (IN count: Count, IN blocklengths: Count[], IN displacements: Address[],
         IN types: Datatype[], OUT newtype: Datatype);
    MPI_Type_create_subarray "5.1.3" (2, 0) One, [Incidental], datatypes::type_create_subarray,
        (IN ndims: Int, IN sizes: Count[], IN subsizes: Count[], IN starts: Count[],
         IN order: Order, IN oldtype: Datatype, OUT newtype: Datatype);
    MPI_Type_create_darray "5.1.4" (2, 0) One, [Incidental], datatypes::type_create_darray,
        (IN size: Int, IN rank: Int, IN ndims: Int, IN gsizes: Count[], IN distribs: Distribution[],
         IN dargs: Darg[], IN psizes: Int[], IN order: Order, IN oldtype: Datatype,
         OUT newtype: Datatype);
    MPI_Type_size "5.1.5" (1, 0) One, [Incidental], datatypes::type_size,
        (IN datatype: Datatype, OUT size: Count);
    MPI_Type_get_extent "5.1.7" (2, 0) One, [Incidental], datatypes::type_get_extent,
        (IN datatype: Datatype, OUT lb: Bytes, OUT extent: Bytes);
    MPI_Type_create_resized "5.1.7" (2, 0) One, [Incidental], datatypes::type_create_resized,
        (IN oldtype: Datatype, IN lb: Address, IN extent: Bytes, OUT newtype: Datatype);
    MPI_Type_get_true_extent "5.1.8" (2, 0) One, [Incidental], datatypes::type_get_true_extent,
        (IN datatype: Datatype, OUT true_lb: Bytes, OUT true_extent: Bytes);
    MPI_Type_commit "5.1.9" (1, 0) One, [Routine, Incidental], datatypes::type_commit,
        (INOUT datatype: Datatype);
    MPI_Type_free "5.1.9" (1, 0) One, [Frees, Incidental], datatypes::type_free,
        (INOUT datatype: Datatype);
    MPI_Type_dup "5.1.10" (2, 0) One, [Incidental], datatypes::type_dup,
        (IN oldtype: Datatype, OUT newtype: Datatype);
    MPI_Get_elements "5.1.11" (1, 0) One, [Incidental], p2p::get_elements,
        (IN status: Status, IN datatype: Datatype, OUT count: Count);
}
