! mpifort repro.f90 -o repro && mpiexec -n 1 ./repro
! In mpi_f08, a file access with a count of MPI_COUNT_KIND returns MPI_ERR_INTERN
! On mpich 5.0.2, MPI_File_write_at_c gives MPI_ERR_INTERN, not MPI_SUCCESS.
! This program was run there, and failed too.
! Rule file.write (MPI 5.0 §14.4.1.4), in mpiref's words: A write puts its buffer into the view,
! starting at its offset, and leaves the holes alone.
program repro
  use mpi_f08
  implicit none (type, external)
  integer :: rank, ierror, unit
  logical :: wrong = .false.
  integer, volatile :: x(0:0)
  type(MPI_File) :: f
  type(MPI_Status) :: status

  call MPI_Init(ierror)
  call MPI_Comm_rank(MPI_COMM_WORLD, rank, ierror)
  call MPI_File_set_errhandler(MPI_FILE_NULL, MPI_ERRORS_ARE_FATAL, ierror)
  x(0) = 5
  open(newunit=unit, file='repro-data', access='stream', status='unknown')
  close(unit, status='delete')
  call MPI_Barrier(MPI_COMM_WORLD, ierror)

  call MPI_File_open(MPI_COMM_WORLD, 'repro-data', MPI_MODE_RDWR + MPI_MODE_CREATE, &
      MPI_INFO_NULL, f, ierror)
  call MPI_File_write_at(f, 0_MPI_OFFSET_KIND, x, 1_MPI_COUNT_KIND, MPI_INTEGER, status, ierror)
  if (ierror /= MPI_SUCCESS) then
    print '(*(g0))', 'rank ', rank, ': ', 'the code', ' is ', ierror, ', expected ', MPI_SUCCESS
    wrong = .true.
  end if
  call MPI_File_close(f, ierror)

  call MPI_Finalize(ierror)
  if (wrong) stop 1
end program
