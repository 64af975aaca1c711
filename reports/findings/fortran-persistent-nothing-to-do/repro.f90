! mpifort repro.f90 -o repro -fallow-argument-mismatch -w && OMPI_MCA_btl=self,vader OMPI_MCA_pml=ob1 mpiexec --oversubscribe -n 3 ./repro
! In Fortran, a persistent collective with arrays damages the heap if a rank has nothing to do
! On openmpi 5.0.11, the program crashes.
! This program was run there, and failed too.
! Rule alltoall.data (MPI 5.0 §6.8), in mpiref's words: An alltoall puts block j of rank i into
! block i of rank j; displacements count extents, or bytes in the w form.
program repro
  implicit none
  include 'mpif.h'
  integer :: rank, ierror
  integer, volatile :: send(0:0), recv(0:0)
  integer :: half, inter, sendcounts(2), sdispls(2), sendtypes(2), recvcounts(2), rdispls(2), &
      recvtypes(2), r, status(MPI_STATUS_SIZE)

  call MPI_Init(ierror)
  call MPI_Comm_rank(MPI_COMM_WORLD, rank, ierror)
  send(0) = 0
  recv(0) = 0

  if (rank == 0) call MPI_Comm_split(MPI_COMM_WORLD, 0, 0, half, ierror)
  if (rank /= 0) call MPI_Comm_split(MPI_COMM_WORLD, 1, 0, half, ierror)
  if (rank == 0) call MPI_Intercomm_create(half, 0, MPI_COMM_WORLD, 1, 7, inter, ierror)
  if (rank /= 0) call MPI_Intercomm_create(half, 0, MPI_COMM_WORLD, 0, 7, inter, ierror)
  if (rank == 0) sendcounts(1:2) = [0, 0]
  if (rank /= 0) sendcounts(1:1) = [0]
  if (rank == 0) sdispls(1:2) = [0, 0]
  if (rank /= 0) sdispls(1:1) = [0]
  if (rank == 0) sendtypes(1:2) = [MPI_INTEGER, MPI_INTEGER]
  if (rank /= 0) sendtypes(1:1) = [MPI_INTEGER]
  if (rank == 0) recvcounts(1:2) = [0, 0]
  if (rank /= 0) recvcounts(1:1) = [0]
  if (rank == 0) rdispls(1:2) = [0, 0]
  if (rank /= 0) rdispls(1:1) = [0]
  if (rank == 0) recvtypes(1:2) = [MPI_INTEGER, MPI_INTEGER]
  if (rank /= 0) recvtypes(1:1) = [MPI_INTEGER]
  call MPI_Alltoallw_init(send, sendcounts, sdispls, sendtypes, recv, recvcounts, rdispls, &
      recvtypes, inter, MPI_INFO_NULL, r, ierror)
  call MPI_Start(r, ierror)
  call MPI_Wait(r, status, ierror)
  call MPI_Request_free(r, ierror)

  if (inter /= MPI_COMM_NULL) call MPI_Comm_free(inter, ierror)
  if (half /= MPI_COMM_NULL) call MPI_Comm_free(half, ierror)
  call MPI_Finalize(ierror)
end program
