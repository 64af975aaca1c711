/* A program's handles are those of Fortran, and the worker's own calls convert them (19.3.4).
 * `family` is how the procedures of their type begin. */
#define HANDLE(type, family, value) MPI_##family##_f2c((MPI_Fint)(value))
#define WORD_OF(family, handle) ((word)MPI_##family##_c2f(handle))

void mpiref_fortran_values(word *out);
int mpiref_fortran_init(int is_threaded);
#define start_mpi mpiref_fortran_init
