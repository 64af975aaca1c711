// mpicc repro.c -o repro && OMPI_MCA_btl=self,vader OMPI_MCA_pml=ob1 mpiexec --oversubscribe -n 1 ./repro
// The duplicate of a datatype has a name
// On openmpi 5.0.11, MPI_Type_get_name puts out a wrong type_name: "Dup MPI_INT", not "".
// This program was run there, and failed too.
// Rule object.name (MPI 5.0 §7.8), in mpiref's words: A communicator or datatype has the name that
// the process last gave it. Until then a predefined one has that of its constant, and any other, a
// duplicate too, has the empty name.
#include <mpi.h>
#include <stdio.h>
#include <string.h>

int main(void)
{
    int wrong = 0;
    MPI_Init(NULL, NULL);

    char type_name[8200] = "unset";
    int resultlen;
    MPI_Datatype copy;

    MPI_Type_dup(MPI_INT, &copy);
    MPI_Type_get_name(copy, type_name, &resultlen);
    if (strcmp(type_name, "") != 0) {
        printf("type_name is '%s', expected '%s'\n", type_name, "");
        wrong = 1;
    }

    MPI_Type_free(&copy);
    MPI_Finalize();
    return wrong;
}
