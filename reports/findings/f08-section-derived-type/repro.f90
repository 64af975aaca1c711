! mpifort repro.f90 -o repro && mpiexec -n 2 ./repro
! In mpi_f08, a derived datatype ignores the stride of an array section
! On mpich 5.0.2, MPI_Bcast leaves a wrong value in x[1] at rank 1.
! This program was run there, and failed too.
! Rule bcast.data (MPI 5.0 §6.4), in mpiref's words: A broadcast copies the root's buffer to every
! other process.
program repro
  use mpi_f08
  implicit none (type, external)
  integer :: rank, ierror
  logical :: wrong = .false.
  integer, volatile :: x(2, 0:1)
  type(MPI_Datatype) :: pair

  call MPI_Init(ierror)
  call MPI_Comm_rank(MPI_COMM_WORLD, rank, ierror)
  if (rank == 0) then
    x(1, 0:1) = [1, 2]
    x(2, :) = -77
  end if
  if (rank == 1) then
    x(1, 0:1) = 0
    x(2, :) = -77
  end if

  call MPI_Type_contiguous(2, MPI_INTEGER, pair, ierror)
  call MPI_Type_commit(pair, ierror)
  call MPI_Bcast(x(1, 0:1), 1, pair, 0, MPI_COMM_WORLD, ierror)
  if (rank == 1) then
    if (x(1, 1) /= 2) then
      print '(*(g0))', 'rank ', rank, ': ', 'x(1, 1)', ' is ', x(1, 1), ', expected ', 2
      wrong = .true.
    end if
  end if

  call MPI_Type_free(pair, ierror)
  call MPI_Finalize(ierror)
  if (wrong) stop 1
end program
