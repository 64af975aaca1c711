//! The rules of chapters 9 to 11: the environment, info objects, starting and ending.

crate::standard::parts::part! {
    $ environment:
    VERSION "environment.version" "9.1.1" (1, 2)
        "A library tells which edition of the standard it follows, and describes itself and the hardware in any words.";
    ATTRIBUTE_PREDEFINED "attribute.predefined" "9.1.2" (1, 0)
        "MPI_COMM_WORLD has attributes that point to the largest tag, which is at least 32767, and to other facts of the run. A program neither changes them nor frees their keys."
        without undefined;
    MEMORY "memory.allocated" "9.2" (2, 0)
        "MPI_Free_mem takes an address that MPI_Alloc_mem has given, once."
        without undefined;
    HANDLER "handler.attached" "9.3" (1, 0)
        "A communicator or file has the error handler that was last set on it, which is predefined or was created for its kind of object."
        without undefined;
    HANDLER_INHERITED "handler.inherited" "9.3" (1, 0)
        "The predefined communicators start with MPI_ERRORS_ARE_FATAL, and a new communicator with the handler of its parent.";
    HANDLER_RAISED "handler.raised" "9.3" (1, 0)
        "An error runs the handler of the communicator or file that the call concerns, or else that of MPI_COMM_SELF, which until MPI 4.0 was MPI_COMM_WORLD.";
    ERROR_CLASS "error.class" "9.4" (1, 0)
        "Every error code has a class and a string, and a predefined class is a code of its own class."
        without undefined;
    ERROR_ADDED "error.added" "9.5.1" (2, 0)
        "A program may add classes, codes and strings for those. It removes only what it has added: a string before its code, and a code before its class."
        without undefined;
    INFO_PAIRS "info.pairs" "10" (2, 0)
        "An info object keeps every key that is set in it, with the last value, until the key is deleted. Letter case counts.";
    INFO_ORDER "info.order" "10" (2, 0)
        "The keys of an info object are numbered from 0 in some order, which stays until the object changes, and which a duplicate shares.";
    INFO_TRUNCATED "info.truncated" "10" (2, 0)
        "A value is cut to the room that the caller has for it, and the string is left alone if the key is missing.";
    INFO_ERRORS "info.errors" "10" (2, 0)
        "Setting a key or a value that is too long raises an error, and so does deleting a key that is missing.";
    INFO_ENV "info.environment" "11.2.1" (3, 0)
        "MPI_INFO_ENV holds as much of how the program was started as the library likes.";
    INIT_ONCE "init.once" "11.2.1" (1, 0)
        "A process initializes MPI exactly once."
        without undefined;
    THREAD_LEVEL "init.threads" "11.2.1" (2, 0)
        "A process gets one level of thread support when it initializes MPI, and the thread that does so is the main one.";
    FINALIZE_CALLED "finalize.called" "11.2.2" (1, 0)
        "A process that has initialized MPI calls MPI_Finalize before it ends."
        without "A process may end without it.";
    FINALIZE_PENDING "finalize.pending" "11.2.2" (1, 0)
        "Before a program ends, every request is completed or freed and every message received."
        without "What is pending at the end is dropped.";
    CALL_INITIALIZED "call.initialized" "11.4.1" (1, 0)
        "Before MPI is initialized and after it is finalized, a process calls only the few procedures that are always available."
        without undefined;
    PARENT "environment.parent" "11.8.2" (2, 0)
        "A process that was not spawned has no parent communicator.";
    HANDLER_FILE "handler.file" "14.7" (2, 0)
        "A file starts with the handler of MPI_FILE_NULL, which is MPI_ERRORS_RETURN until it is set, and which also takes the errors of calls without a file handle.";
}
