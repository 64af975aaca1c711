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
    MPI_Get_address "5.1.5" (2, 0) One, [Incidental], datatypes::get_address,
        (IN location: Buffer, OUT address: Location);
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
    MPI_Type_get_envelope "5.1.13" (2, 0) One, [Incidental], datatypes::type_get_envelope,
        (IN datatype: Datatype, OUT num_integers: Int, OUT num_addresses: Int,
         OUT num_datatypes: Int, OUT combiner: Combiner);
    MPI_Type_get_envelope_c "5.1.13" (4, 0) Large, [Incidental], datatypes::type_get_envelope_c,
        (IN datatype: Datatype, OUT num_integers: BigCount, OUT num_addresses: BigCount,
         OUT num_large_counts: BigCount, OUT num_datatypes: BigCount, OUT combiner: Combiner);
    MPI_Type_get_contents "5.1.13" (2, 0) One, [Borrows, Decodes, Incidental], datatypes::type_get_contents,
        (IN datatype: Datatype, IN max_integers: Int, IN max_addresses: Int, IN max_datatypes: Int,
         OUT integers: Int[max_integers], OUT addresses: Size[max_addresses],
         OUT datatypes: Datatype[max_datatypes]);
    MPI_Type_get_contents_c "5.1.13" (4, 0) Large, [Borrows, Decodes, Incidental], datatypes::type_get_contents_c,
        (IN datatype: Datatype, IN max_integers: BigCount, IN max_addresses: BigCount,
         IN max_large_counts: BigCount, IN max_datatypes: BigCount, OUT integers: Int[max_integers],
         OUT addresses: Size[max_addresses], OUT large_counts: BigCount[max_large_counts],
         OUT datatypes: Datatype[max_datatypes]);
    MPI_Pack "5.2" (1, 0) One, [Incidental], datatypes::pack,
        (IN inbuf: Buffer, IN incount: Count, IN datatype: Datatype, OUT outbuf: Buffer,
         IN outsize: Count, INOUT position: Count, IN comm: Comm);
    MPI_Unpack "5.2" (1, 0) One, [Incidental], datatypes::unpack,
        (IN inbuf: Buffer, IN insize: Count, INOUT position: Count, OUT outbuf: Buffer,
         IN outcount: Count, IN datatype: Datatype, IN comm: Comm);
    MPI_Pack_size "5.2" (1, 0) One, [Incidental], datatypes::pack_size,
        (IN incount: Count, IN datatype: Datatype, IN comm: Comm, OUT size: Count);
    MPI_Pack_external "5.3" (2, 0) One, [Incidental], datatypes::pack_external,
        (IN datarep: Datarep, IN inbuf: Buffer, IN incount: Count, IN datatype: Datatype,
         OUT outbuf: Buffer, IN outsize: Bytes, INOUT position: Bytes);
    MPI_Unpack_external "5.3" (2, 0) One, [Incidental], datatypes::unpack_external,
        (IN datarep: Datarep, IN inbuf: Buffer, IN insize: Bytes, INOUT position: Bytes,
         OUT outbuf: Buffer, IN outcount: Count, IN datatype: Datatype);
    MPI_Pack_external_size "5.3" (2, 0) One, [Incidental], datatypes::pack_external_size,
        (IN datarep: Datarep, IN incount: Count, IN datatype: Datatype, OUT size: Bytes);

    // Section 16.4: the deprecated forms for large counts
    MPI_Type_size_x "16.4" (3, 0) One, [Incidental], datatypes::type_size_x,
        (IN datatype: Datatype, OUT size: BigCount);
    MPI_Type_get_extent_x "16.4" (3, 0) One, [Incidental], datatypes::type_get_extent_x,
        (IN datatype: Datatype, OUT lb: BigCount, OUT extent: BigCount);
    MPI_Type_get_true_extent_x "16.4" (3, 0) One, [Incidental], datatypes::type_get_true_extent_x,
        (IN datatype: Datatype, OUT true_lb: BigCount, OUT true_extent: BigCount);
    MPI_Get_elements_x "16.4" (3, 0) One, [Incidental], p2p::get_elements_x,
        (IN status: Status, IN datatype: Datatype, OUT count: BigCount);

    // Section 19.1.9: the numeric types of Fortran
    MPI_Type_create_f90_real "19.1.9.1" (2, 0) One, [Borrows, GivesPredefined, Incidental], datatypes::type_create_f90_real,
        (IN p: Index, IN r: Index, OUT newtype: Datatype);
    MPI_Type_create_f90_complex "19.1.9.1" (2, 0) One, [Borrows, GivesPredefined, Incidental], datatypes::type_create_f90_complex,
        (IN p: Index, IN r: Index, OUT newtype: Datatype);
    MPI_Type_create_f90_integer "19.1.9.1" (2, 0) One, [Borrows, GivesPredefined, Incidental], datatypes::type_create_f90_integer,
        (IN r: Int, OUT newtype: Datatype);
    MPI_Type_match_size "19.1.9.2" (2, 0) One, [Borrows, Incidental], datatypes::type_match_size,
        (IN typeclass: Typeclass, IN size: Int, OUT datatype: Datatype);
}
