! mpifort repro.f90 -o repro -fallow-argument-mismatch -w && OMPI_MCA_btl=self,vader OMPI_MCA_pml=ob1 mpiexec --oversubscribe -n 2 ./repro
! In Fortran, MPI_Ineighbor_alltoallv with a derived datatype frees the caller's arrays
! On openmpi 5.0.11, MPI_Wait (after MPI_Ineighbor_alltoallv) crashes at rank 0.
! This program was run there, and failed too.
! Rule neighbor-alltoall.data (MPI 5.0 §8.6.2), in mpiref's words: A neighborhood alltoall sends
! block k to the k-th destination and fills block l from the l-th source.
program repro
  implicit none
  include 'mpif.h'
  integer :: rank, ierror
  integer, volatile :: send(0:1), recv(0:1)
  integer :: line, t, sendcounts(2), sdispls(2), recvcounts(2), rdispls(2), r, &
      status(MPI_STATUS_SIZE)

  call MPI_Init(ierror)
  call MPI_Comm_rank(MPI_COMM_WORLD, rank, ierror)
  if (rank == 0) send(0:1) = 0
  if (rank == 1) send(0:1) = 1
  recv(0:1) = -1

  call MPI_Cart_create(MPI_COMM_WORLD, 1, [2], [.false.], .false., line, ierror)
  call MPI_Type_contiguous(1, MPI_INTEGER, t, ierror)
  call MPI_Type_commit(t, ierror)
  sendcounts(1:2) = [1, 1]
  sdispls(1:2) = [0, 1]
  recvcounts(1:2) = [1, 1]
  rdispls(1:2) = [0, 1]
  call MPI_Ineighbor_alltoallv(send, sendcounts, sdispls, t, recv, recvcounts, rdispls, t, line, &
      r, ierror)
  call MPI_Wait(r, status, ierror)

  call MPI_Type_free(t, ierror)
  if (line /= MPI_COMM_NULL) call MPI_Comm_free(line, ierror)
  call MPI_Finalize(ierror)
end program
