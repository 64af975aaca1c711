! mpifort repro.f90 -o repro && mpiexec -n 2 ./repro
! In mpi_f08, MPI_SUM refuses an array section
! On mpich 5.0.2, MPI_Allreduce gives MPI_ERR_OP at rank 1, not MPI_SUCCESS.
! This program was run there, and failed too.
! Rule op.value (MPI 5.0 §6.9.2), in mpiref's words: A predefined operation computes in its C
! type. Overflow and NaN have no defined result.
program repro
  use mpi_f08
  implicit none (type, external)
  integer :: rank, ierror
  logical :: wrong = .false.
  integer, volatile :: x(2, 0:1), sum(2, 0:1)

  call MPI_Init(ierror)
  call MPI_Comm_rank(MPI_COMM_WORLD, rank, ierror)
  if (rank == 0) then
    x(1, 0:1) = [0, 10]
    x(2, :) = -77
  end if
  if (rank == 1) then
    x(1, 0:1) = [1, 10]
    x(2, :) = -77
  end if
  sum(1, 0:1) = 0
  sum(2, :) = -77

  call MPI_Allreduce(x(1, 0:1), sum(1, 0:1), 2, MPI_INTEGER, MPI_SUM, MPI_COMM_WORLD, ierror)
  if (rank == 1) then
    if (ierror /= MPI_SUCCESS) then
      print '(*(g0))', 'rank ', rank, ': ', 'the code', ' is ', ierror, ', expected ', MPI_SUCCESS
      wrong = .true.
    end if
  end if

  call MPI_Finalize(ierror)
  if (wrong) stop 1
end program
