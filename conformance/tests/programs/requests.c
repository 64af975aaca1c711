/* What only a real program can do with requests and datatypes. Two ranks run it. With an argument,
 * it also truncates a message and handles the error. */
#include <assert.h>
#include <mpi.h>
#include <stdio.h>

static int queries, frees, cancels, free_result = MPI_SUCCESS;

static int query(void *state, MPI_Status *status)
{
    queries++;
    status->MPI_SOURCE = MPI_UNDEFINED;
    status->MPI_TAG = 5;
    MPI_Status_set_cancelled(status, cancels > 0);
    return MPI_Status_set_elements(status, MPI_INT, 2);
}

static int release(void *state)
{
    frees++;
    return free_result;
}

static int cancel(void *state, int complete)
{
    cancels++;
    return complete ? MPI_SUCCESS : MPI_Grequest_complete(*(MPI_Request *)state);
}

static void generalized_requests(void)
{
    MPI_Request request, copy;
    MPI_Status status;
    int flag, count, index, class;

    /* Freed first, it is completed through a copy of its handle. */
    MPI_Grequest_start(query, release, cancel, &copy, &request);
    copy = request;
    MPI_Request_free(&request);
    assert(request == MPI_REQUEST_NULL && frees == 0);
    MPI_Grequest_complete(copy);
    assert(frees == 1 && queries == 0);

    MPI_Grequest_start(query, release, cancel, &copy, &request);
    copy = request;
    MPI_Cancel(&request);
    MPI_Test(&request, &flag, &status);
    assert(flag && cancels == 1 && queries == 1 && frees == 2);
    MPI_Get_count(&status, MPI_INT, &count);
    MPI_Test_cancelled(&status, &flag);
    assert(status.MPI_SOURCE == MPI_UNDEFINED && status.MPI_TAG == 5 && count == 2 && flag);

    free_result = MPI_ERR_IO;
    MPI_Grequest_start(query, release, cancel, &copy, &request);
    MPI_Grequest_complete(request);
    MPI_Error_class(MPI_Waitany(1, &request, &index, MPI_STATUS_IGNORE), &class);
    assert(class == MPI_ERR_IO && index == 0);
}

static void datatypes(void)
{
    MPI_Datatype first, second, type, old;
    MPI_Status status;
    MPI_Count count;
    int integers[5], one = 1, zero = 0, lengths[] = {0, 1};
    MPI_Aint displacements[] = {(MPI_Aint)1 << 62, 8}, lb, extent;

    MPI_Type_create_f90_real(10, MPI_UNDEFINED, &first);
    MPI_Type_create_f90_real(10, MPI_UNDEFINED, &second);
    MPI_Type_get_contents(first, 2, 0, 0, integers, NULL, NULL);
    assert(first == second && integers[0] == 10 && integers[1] == MPI_UNDEFINED);

    MPI_Type_create_subarray(1, &one, &one, &zero, MPI_ORDER_FORTRAN, first, &type);
    MPI_Type_get_contents(type, 5, 0, 1, integers, NULL, &old);
    assert(integers[4] == MPI_ORDER_FORTRAN && old == first);
    MPI_Type_free(&type);

    MPI_Type_create_hindexed(2, lengths, displacements, MPI_CHAR, &type);
    MPI_Type_get_extent(type, &lb, &extent);
    assert(lb == 8 && extent == 1);
    MPI_Type_free(&type);

    MPI_Status_set_elements_c(&status, MPI_CHAR, 0x7654321012345678);
    MPI_Get_count_c(&status, MPI_CHAR, &count);
    assert(count == 0x7654321012345678);
}

/* A probe tells how much room a message needs, under a tag that is not portable. */
static void packed_message(int rank)
{
    int values[] = {rank, 7}, got[2], position = 0, bytes, flag;
    char unit[64];
    MPI_Request request;
    MPI_Message message;
    MPI_Status status;

    MPI_Isend(values, 2, MPI_INT, 1 - rank, 100000, MPI_COMM_WORLD, &request);
    do
        MPI_Improbe(MPI_ANY_SOURCE, 100000, MPI_COMM_WORLD, &flag, &message, &status);
    while (!flag);
    MPI_Get_count(&status, MPI_PACKED, &bytes);
    MPI_Mrecv(unit, bytes, MPI_PACKED, &message, MPI_STATUS_IGNORE);
    MPI_Unpack(unit, bytes, &position, got, 2, MPI_INT, MPI_COMM_WORLD);
    assert(got[0] == 1 - rank && got[1] == 7 && position == bytes);
    MPI_Wait(&request, MPI_STATUS_IGNORE);
}

static void truncated_message(int rank)
{
    int values[] = {1, 2}, got[] = {0, 0};
    MPI_Request requests[2];
    MPI_Status statuses[2];

    MPI_Irecv(got, 1, MPI_INT, 1 - rank, 0, MPI_COMM_WORLD, &requests[0]);
    MPI_Isend(values, 2, MPI_INT, 1 - rank, 0, MPI_COMM_WORLD, &requests[1]);
    int code = MPI_Waitall(2, requests, statuses);
    assert(code == MPI_ERR_IN_STATUS && got[1] == 0);
    assert(statuses[0].MPI_ERROR == MPI_ERR_TRUNCATE && statuses[1].MPI_ERROR == MPI_SUCCESS);
}

int main(int argc, char **argv)
{
    int rank;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_set_errhandler(MPI_COMM_WORLD, MPI_ERRORS_RETURN);
    MPI_Comm_set_errhandler(MPI_COMM_SELF, MPI_ERRORS_RETURN);
    generalized_requests();
    datatypes();
    packed_message(rank);
    if (argc > 1)
        truncated_message(rank);
    printf("rank %d is through\n", rank);
    return MPI_Finalize();
}
