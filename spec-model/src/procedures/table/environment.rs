//! The procedures of chapters 9 to 11: the environment, info objects, starting and ending.

crate::standard::parts::part! {
    $ environment:
    // Chapter 9
    MPI_Get_version "9.1.1" (1, 2) One, [Anytime, Incidental], environment::get_version,
        (OUT version: Int, OUT subversion: Int);
    MPI_Get_library_version "9.1.1" (3, 0) One, [Anytime, Incidental], environment::get_library_version,
        (OUT version: Text, OUT resultlen: Int);
    MPI_Get_processor_name "9.1.2.4" (1, 0) One, [Incidental], environment::get_processor_name,
        (OUT name: Text, OUT resultlen: Int);
    MPI_Get_hw_resource_info "9.1.2.5" (4, 1) One, [Incidental], environment::get_hw_resource_info,
        (OUT hw_info: Info);
    MPI_Alloc_mem "9.2" (2, 0) One, [Incidental], environment::alloc_mem,
        (IN size: Size, IN info: Info, OUT baseptr: Allocated);
    MPI_Free_mem "9.2" (2, 0) One, [Incidental], environment::free_mem,
        (IN base: Allocated);
    MPI_Comm_create_errhandler "9.3.1" (2, 0) One, [Incidental], errors::comm_create_errhandler,
        (IN comm_errhandler_fn: CommHandlerFunction, OUT errhandler: Errhandler);
    MPI_Comm_set_errhandler "9.3.1" (2, 0) One, [UsesHandler], errors::comm_set_errhandler,
        (IN comm: Comm, IN errhandler: Errhandler);
    MPI_Comm_get_errhandler "9.3.1" (2, 0) One, [UsesHandler], errors::comm_get_errhandler,
        (IN comm: Comm, OUT errhandler: Errhandler);
    MPI_File_create_errhandler "9.3.3" (2, 0) One, [Incidental], errors::file_create_errhandler,
        (IN file_errhandler_fn: FileHandlerFunction, OUT errhandler: Errhandler);
    MPI_File_set_errhandler "9.3.3" (2, 0) One, [UsesHandler], errors::file_set_errhandler,
        (IN file: File, IN errhandler: Errhandler);
    MPI_File_get_errhandler "9.3.3" (2, 0) One, [UsesHandler], errors::file_get_errhandler,
        (IN file: File, OUT errhandler: Errhandler);
    MPI_Errhandler_free "9.3.5" (1, 0) One, [Anytime, Frees, Incidental], errors::errhandler_free,
        (INOUT errhandler: Errhandler);
    MPI_Error_string "9.3.5" (1, 0) One, [Anytime], errors::error_string,
        (IN errorcode: ErrorCode, OUT string: Text, OUT resultlen: Int);
    MPI_Error_class "9.4" (1, 0) One, [Anytime], errors::error_class,
        (IN errorcode: ErrorCode, OUT errorclass: ErrorCode);
    MPI_Add_error_class "9.5.1" (2, 0) One, [Anytime, ProcessWide], errors::add_error_class,
        (OUT errorclass: ErrorCode);
    MPI_Remove_error_class "9.5.1" (4, 1) One, [Anytime, ProcessWide], errors::remove_error_class,
        (IN errorclass: ErrorCode);
    MPI_Add_error_code "9.5.1" (2, 0) One, [Anytime, ProcessWide], errors::add_error_code,
        (IN errorclass: ErrorCode, OUT errorcode: ErrorCode);
    MPI_Remove_error_code "9.5.1" (4, 1) One, [Anytime, ProcessWide], errors::remove_error_code,
        (IN errorcode: ErrorCode);
    MPI_Add_error_string "9.5.1" (2, 0) One, [Anytime, ProcessWide], errors::add_error_string,
        (IN errorcode: ErrorCode, IN string: Text);
    MPI_Remove_error_string "9.5.1" (4, 1) One, [Anytime, ProcessWide], errors::remove_error_string,
        (IN errorcode: ErrorCode);
    MPI_Comm_call_errhandler "9.5.2" (2, 0) One, [UsesHandler], errors::comm_call_errhandler,
        (IN comm: Comm, IN errorcode: ErrorCode);
    MPI_File_call_errhandler "9.5.2" (2, 0) One, [UsesHandler], errors::file_call_errhandler,
        (IN fh: File, IN errorcode: ErrorCode);

    // Chapter 10
    MPI_Info_create "10" (2, 0) One, [Anytime, Routine, Incidental], environment::info_create,
        (OUT info: Info);
    MPI_Info_set "10" (2, 0) One, [Anytime, Routine, Incidental], environment::info_set,
        (IN info: InfoObject, IN key: Text, IN value: Text);
    MPI_Info_delete "10" (2, 0) One, [Anytime], environment::info_delete,
        (IN info: InfoObject, IN key: Text);
    MPI_Info_get_string "10" (4, 0) One, [Anytime, OtherInFortran], environment::info_get_string,
        (IN info: InfoObject, IN key: Text, INOUT buflen: Int, OUT value: Text, OUT flag: Flag);
    MPI_Info_get_nkeys "10" (2, 0) One, [Anytime], environment::info_get_nkeys,
        (IN info: InfoObject, OUT nkeys: Int);
    MPI_Info_get_nthkey "10" (2, 0) One, [Anytime], environment::info_get_nthkey,
        (IN info: InfoObject, IN n: Int, OUT key: Text);
    MPI_Info_dup "10" (2, 0) One, [Anytime], environment::info_dup,
        (IN info: InfoObject, OUT newinfo: Info);
    MPI_Info_free "10" (2, 0) One, [Anytime, Frees, Incidental], environment::info_free,
        (INOUT info: InfoObject);
    MPI_Info_create_env "10" (4, 0) One, [Anytime, OtherInFortran], environment::info_create_env,
        (IN argc: Int, IN argv: Argv, OUT info: Info);
    // Deprecated (16.3)
    MPI_Info_get "10" (2, 0) One, [Anytime], environment::info_get,
        (IN info: InfoObject, IN key: Text, IN valuelen: Int, OUT value: Text, OUT flag: Flag);
    MPI_Info_get_valuelen "10" (2, 0) One, [Anytime], environment::info_get_valuelen,
        (IN info: InfoObject, IN key: Text, OUT valuelen: Int, OUT flag: Flag);

    // Chapter 11
    MPI_Init "11.2.1" (1, 0) One, [Anytime, LiveOnly("a scenario starts after MPI_Init and ends before MPI_Finalize"), OtherInFortran], environment::init,
        (IN argc: ArgcPointer, IN argv: ArgvPointer);
    MPI_Init_thread "11.2.1" (2, 0) One, [Anytime, LiveOnly("a scenario starts after MPI_Init and ends before MPI_Finalize"), OtherInFortran], environment::init_thread,
        (IN argc: ArgcPointer, IN argv: ArgvPointer, IN required: ThreadLevel,
         OUT provided: ThreadLevel);
    MPI_Query_thread "11.2.1" (2, 0) One, [Incidental], environment::query_thread,
        (OUT provided: ThreadLevel);
    MPI_Is_thread_main "11.2.1" (2, 0) One, [Incidental, ProcessWide], environment::is_thread_main,
        (OUT flag: Flag);
    MPI_Finalize "11.2.2" (1, 0) One, [LiveOnly("a scenario starts after MPI_Init and ends before MPI_Finalize")], environment::finalize,
        ();
    MPI_Initialized "11.2.3" (1, 0) One, [Anytime, Incidental], environment::initialized,
        (OUT flag: Flag);
    MPI_Finalized "11.2.3" (2, 0) One, [Anytime, Incidental], environment::finalized,
        (OUT flag: Flag);
    MPI_Abort "11.4.2" (1, 0) One, [LiveOnly("a scenario runs to its end; put what is to be skipped into an `if`")], environment::abort,
        (IN comm: Comm, IN errorcode: Int);
    MPI_Comm_get_parent "11.8.2" (2, 0) One, [Incidental], environment::comm_get_parent,
        (OUT parent: Comm);

    // Chapters 15 and 20
    MPI_Pcontrol "15.2.7" (1, 0) One, [Variadic, Incidental, OtherInFortran], environment::pcontrol,
        (IN level: Int);
    MPI_Abi_get_version "20.2" (5, 0) One, [Anytime, Incidental], environment::abi_get_version,
        (OUT abi_major: Int, OUT abi_minor: Int);
    MPI_Abi_get_info "20.2" (5, 0) One, [Anytime, Incidental], environment::abi_get_info,
        (OUT info: Info);
}
