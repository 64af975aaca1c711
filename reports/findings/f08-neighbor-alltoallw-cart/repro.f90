! mpifort repro.f90 -o repro && mpiexec -n 2 ./repro
! In mpi_f08, MPI_Neighbor_alltoallw works only on a distributed graph
! On mpich 5.0.2, MPI_Neighbor_alltoallw gives MPI_ERR_TYPE at rank 0, not MPI_SUCCESS.
! This program was run there, and failed too.
! Rule neighbor-alltoall.data (MPI 5.0 §8.6.2), in mpiref's words: A neighborhood alltoall sends
! block k to the k-th destination and fills block l from the l-th source.
program repro
  use mpi_f08
  implicit none (type, external)
  integer :: rank, ierror
  logical :: wrong = .false.
  integer, volatile :: send(0:1), recv(0:1)
  type(MPI_Comm) :: line

  call MPI_Init(ierror)
  call MPI_Comm_rank(MPI_COMM_WORLD, rank, ierror)
  if (rank == 0) send(0:1) = 0
  if (rank == 1) send(0:1) = 1
  recv(0:1) = -1

  call MPI_Cart_create(MPI_COMM_WORLD, 1, [2], [.false.], .false., line, ierror)
  call MPI_Neighbor_alltoallw(send, [1, 1], [integer(MPI_ADDRESS_KIND) :: 0, 4], [MPI_INTEGER, &
      MPI_INTEGER], recv, [1, 1], [integer(MPI_ADDRESS_KIND) :: 0, 4], [MPI_INTEGER, &
      MPI_INTEGER], line, ierror)
  if (rank == 0) then
    if (ierror /= MPI_SUCCESS) then
      print '(*(g0))', 'rank ', rank, ': ', 'the code', ' is ', ierror, ', expected ', MPI_SUCCESS
      wrong = .true.
    end if
  end if

  if (line /= MPI_COMM_NULL) call MPI_Comm_free(line, ierror)
  call MPI_Finalize(ierror)
  if (wrong) stop 1
end program
