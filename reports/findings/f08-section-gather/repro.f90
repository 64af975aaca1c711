! mpifort repro.f90 -o repro && mpiexec -n 2 ./repro
! In mpi_f08, a collective puts the blocks of an array section in the wrong places
! On mpich 5.0.2, MPI_Allgather leaves a wrong value in all[1] at rank 1.
! This program was run there, and failed too.
! Rule allgather.data (MPI 5.0 §6.7), in mpiref's words: An allgather puts the data of rank j into
! block j at every process.
program repro
  use mpi_f08
  implicit none (type, external)
  integer :: rank, ierror
  logical :: wrong = .false.
  integer, volatile :: mine(0:0), all2(2, 0:1)

  call MPI_Init(ierror)
  call MPI_Comm_rank(MPI_COMM_WORLD, rank, ierror)
  if (rank == 0) mine(0) = 1
  if (rank == 1) mine(0) = 2
  all2(1, 0:1) = 0
  all2(2, :) = -77

  call MPI_Allgather(mine, 1, MPI_INTEGER, all2(1, 0:1), 1, MPI_INTEGER, MPI_COMM_WORLD, ierror)
  if (rank == 1) then
    if (all2(1, 1) /= 2) then
      print '(*(g0))', 'rank ', rank, ': ', 'all2(1, 1)', ' is ', all2(1, 1), ', expected ', 2
      wrong = .true.
    end if
  end if

  call MPI_Finalize(ierror)
  if (wrong) stop 1
end program
