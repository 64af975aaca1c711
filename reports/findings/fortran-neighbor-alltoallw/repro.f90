! mpifort repro.f90 -o repro -fallow-argument-mismatch -w && OMPI_MCA_btl=self,vader OMPI_MCA_pml=ob1 mpiexec --oversubscribe -n 2 ./repro
! In Fortran, MPI_Neighbor_alltoallw converts one datatype for each rank, not for each neighbor
! On openmpi 4.1.4, MPI_Neighbor_alltoallw crashes at rank 0.
! This program was run there, and failed too.
! Rule neighbor-alltoall.data (MPI 5.0 §8.6.2), in mpiref's words: A neighborhood alltoall sends
! block k to the k-th destination and fills block l from the l-th source.
program repro
  implicit none
  include 'mpif.h'
  integer :: rank, ierror
  integer, volatile :: send(0:5), recv(0:5)
  integer :: grid

  call MPI_Init(ierror)
  call MPI_Comm_rank(MPI_COMM_WORLD, rank, ierror)
  if (rank == 0) send(0:5) = 0
  if (rank == 1) send(0:5) = 1
  recv(0:5) = -1

  call MPI_Cart_create(MPI_COMM_WORLD, 3, [2, 1, 1], [.false., .false., .false.], .false., grid, &
      ierror)
  call MPI_Neighbor_alltoallw(send, [1, 1, 1, 1, 1, 1], [integer(MPI_ADDRESS_KIND) :: 0, 4, 8, &
      12, 16, 20], [MPI_INTEGER, MPI_INTEGER, MPI_INTEGER, MPI_INTEGER, MPI_INTEGER, &
      MPI_INTEGER], recv, [1, 1, 1, 1, 1, 1], [integer(MPI_ADDRESS_KIND) :: 0, 4, 8, 12, 16, 20], &
      [MPI_INTEGER, MPI_INTEGER, MPI_INTEGER, MPI_INTEGER, MPI_INTEGER, MPI_INTEGER], grid, ierror)

  if (grid /= MPI_COMM_NULL) call MPI_Comm_free(grid, ierror)
  call MPI_Finalize(ierror)
end program
