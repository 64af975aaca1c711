/* The procedures that are about the process and not about MPI's objects. */

/* 9.6 */
double PMPI_Wtime(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    has_read_clock = 1;
    return now.tv_sec + 1e-9 * now.tv_nsec;
}

double PMPI_Wtick(void)
{
    struct timespec tick;
    clock_getres(CLOCK_MONOTONIC, &tick);
    return tick.tv_sec + 1e-9 * tick.tv_nsec;
}

/* 5.1.5 */
MPI_Aint PMPI_Aint_add(MPI_Aint base, MPI_Aint displacement)
{
    return (uintptr_t)base + (uintptr_t)displacement;
}

MPI_Aint PMPI_Aint_diff(MPI_Aint first, MPI_Aint second)
{
    return (uintptr_t)first - (uintptr_t)second;
}

/* 19.3.4 and 20.4.5: every handle fits an int. */
#define CONVERSIONS(name, type) \
    int PMPI_##name##_toint(type handle) { return (intptr_t)handle; } \
    type PMPI_##name##_fromint(int number) { return (type)(intptr_t)number; } \
    MPI_Fint PMPI_##name##_c2f(type handle) { return (intptr_t)handle; } \
    type PMPI_##name##_f2c(MPI_Fint number) { return (type)(intptr_t)number; }

CONVERSIONS(Comm, MPI_Comm)
CONVERSIONS(Errhandler, MPI_Errhandler)
CONVERSIONS(File, MPI_File)
CONVERSIONS(Group, MPI_Group)
CONVERSIONS(Info, MPI_Info)
CONVERSIONS(Message, MPI_Message)
CONVERSIONS(Op, MPI_Op)
CONVERSIONS(Request, MPI_Request)
CONVERSIONS(Session, MPI_Session)
CONVERSIONS(Type, MPI_Datatype)
CONVERSIONS(Win, MPI_Win)

/* 19.3.5 and 20.4.3: a status is the same eight integers in each language. */
#define STATUS_CONVERSION(name, From, To) \
    int PMPI_Status_##name(const From *from, To *to) \
    { \
        if (!from || !to) \
            return MPI_ERR_ARG; \
        memcpy(to, from, sizeof(MPI_Status)); \
        return MPI_SUCCESS; \
    }

STATUS_CONVERSION(c2f, MPI_Status, MPI_Fint)
STATUS_CONVERSION(f2c, MPI_Fint, MPI_Status)
STATUS_CONVERSION(c2f08, MPI_Status, MPI_F08_status)
STATUS_CONVERSION(f082c, MPI_F08_status, MPI_Status)
STATUS_CONVERSION(f2f08, MPI_Fint, MPI_F08_status)
STATUS_CONVERSION(f082f, MPI_F08_status, MPI_Fint)
