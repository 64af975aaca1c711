! mpifort repro.f90 -o repro && mpiexec -n 1 ./repro
! In mpi_f08, MPI_Waitany counts its index from 0
! On mpich 4.0.2, MPI_Waitany (after MPI_Isend) puts out a wrong index: 0, not 1.
! This program was run there, and failed too.
! Rule request.complete (MPI 5.0 §3.7.3), in mpiref's words: Completing a request nulls it or, if
! it is persistent, makes it inactive. A null or inactive request completes at once with an empty
! status.
program repro
  use mpi_f08
  implicit none (type, external)
  integer :: rank, ierror
  logical :: wrong = .false.
  integer, volatile :: x(0:0)
  type(MPI_Request) :: r, requests(2)
  integer :: index
  type(MPI_Status) :: status

  call MPI_Init(ierror)
  call MPI_Comm_rank(MPI_COMM_WORLD, rank, ierror)
  x(0) = 5

  call MPI_Isend(x, 1, MPI_INTEGER, MPI_PROC_NULL, 0, MPI_COMM_WORLD, r, ierror)
  requests(1:2) = [MPI_REQUEST_NULL, r]
  call MPI_Waitany(2, requests, index, status, ierror)
  if (index /= 2) then
    print '(*(g0))', 'rank ', rank, ': ', 'index', ' is ', index, ', expected ', 2
    wrong = .true.
  end if

  call MPI_Finalize(ierror)
  if (wrong) stop 1
end program
