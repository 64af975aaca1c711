//! Helpers that make and read files without MPI.

use crate::syntax::Helper;

const HEADERS: &[&str] = &["fcntl.h", "sys/mman.h", "sys/stat.h"];

pub(crate) static ENTER_DIRECTORY: Helper = Helper::new(
    "enter_directory",
    &[],
    r#"
/* The files go in a new directory below the current one. */
static char directory[32];
static void enter_directory(void)
{
    if (rank == 0 && !mkdtemp(strcpy(directory, "repro-XXXXXX")))
        abort();
    MPI_Bcast(directory, sizeof directory, MPI_CHAR, 0, MPI_COMM_WORLD);
    if (chdir(directory))
        abort();
}
"#,
);

pub(crate) static LEAVE_DIRECTORY: Helper = Helper::new(
    "leave_directory",
    &[&ENTER_DIRECTORY],
    r#"
static void leave_directory(void)
{
    if (chdir("..") == 0 && rank == 0)
        rmdir(directory);
}
"#,
);

pub(crate) static FILE_SIZE: Helper = Helper {
    headers: HEADERS,
    ..Helper::new(
        "file_size",
        &[],
        r"
/* The size of a file, or -1 if there is none. */
static long long file_size(const char *name)
{
    struct stat status;
    return stat(name, &status) ? -1 : status.st_size;
}
",
    )
};

pub(crate) static NEW_FILE: Helper = Helper {
    headers: HEADERS,
    ..Helper::new(
        "new_file",
        &[],
        r"
static void *new_file(const char *name, long long size)
{
    int file = open(name, O_RDWR | O_CREAT, 0666);
    if (ftruncate(file, size))
        abort();
    void *bytes = mmap(NULL, size + 1, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    close(file);
    return bytes;
}
",
    )
};

pub(crate) static CONTENTS: Helper = Helper {
    headers: HEADERS,
    ..Helper::new(
        "contents",
        &[&FILE_SIZE],
        r"
static void *contents(const char *name)
{
    int file = open(name, O_RDONLY);
    void *bytes = mmap(NULL, file_size(name) + 1, PROT_READ, MAP_SHARED, file, 0);
    close(file);
    return bytes;
}
",
    )
};
