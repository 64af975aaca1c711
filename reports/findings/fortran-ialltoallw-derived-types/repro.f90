! mpifort repro.f90 -o repro -fallow-argument-mismatch -w && OMPI_MCA_btl=self,vader OMPI_MCA_pml=ob1 mpiexec --oversubscribe -n 1 ./repro
! In Fortran, MPI_Ialltoallw with a derived datatype crashes when it completes
! On openmpi 4.1.4, MPI_Wait (after MPI_Ialltoallw) crashes.
! This program was run there, and failed too.
! Rule alltoall.data (MPI 5.0 §6.8), in mpiref's words: An alltoall puts block j of rank i into
! block i of rank j; displacements count extents, or bytes in the w form.
program repro
  implicit none
  include 'mpif.h'
  integer :: rank, ierror
  integer, volatile :: send(0:1), recv(0:1)
  integer :: t, sendcounts(1), sdispls(1), sendtypes(1), recvcounts(1), rdispls(1), recvtypes(1), &
      r, status(MPI_STATUS_SIZE)

  call MPI_Init(ierror)
  call MPI_Comm_rank(MPI_COMM_WORLD, rank, ierror)
  send(0:1) = [1, 2]
  recv(0:1) = 0

  call MPI_Type_contiguous(2, MPI_INTEGER, t, ierror)
  call MPI_Type_commit(t, ierror)
  sendcounts(1:1) = [1]
  sdispls(1:1) = [0]
  sendtypes(1:1) = [t]
  recvcounts(1:1) = [1]
  rdispls(1:1) = [0]
  recvtypes(1:1) = [t]
  call MPI_Ialltoallw(send, sendcounts, sdispls, sendtypes, recv, recvcounts, rdispls, recvtypes, &
      MPI_COMM_WORLD, r, ierror)
  call MPI_Wait(r, status, ierror)

  call MPI_Type_free(t, ierror)
  call MPI_Finalize(ierror)
end program
