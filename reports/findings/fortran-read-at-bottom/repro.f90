! mpifort repro.f90 -o repro -fallow-argument-mismatch -w && OMPI_MCA_btl=self,vader OMPI_MCA_pml=ob1 mpiexec --oversubscribe -n 1 ./repro
! In Fortran, MPI_File_read_at does not know MPI_BOTTOM
! On openmpi 5.0.11, MPI_File_read_at gives MPI_ERR_OTHER, not MPI_SUCCESS.
! This program was run there, and failed too.
! Rule file.read (MPI 5.0 §14.4.1.4), in mpiref's words: A read fills its buffer from the view,
! starting at its offset.
program repro
  implicit none
  include 'mpif.h'
  integer :: rank, ierror, unit
  logical :: wrong = .false.
  integer, volatile :: x(0:0), back(0:0)
  integer :: f, status(MPI_STATUS_SIZE), t, status2(MPI_STATUS_SIZE)
  integer(MPI_ADDRESS_KIND) :: address, displacements(1)

  call MPI_Init(ierror)
  call MPI_Comm_rank(MPI_COMM_WORLD, rank, ierror)
  call MPI_File_set_errhandler(MPI_FILE_NULL, MPI_ERRORS_ARE_FATAL, ierror)
  x(0) = 5
  back(0) = 0
  open(newunit=unit, file='repro-data', access='stream', status='unknown')
  close(unit, status='delete')
  call MPI_Barrier(MPI_COMM_WORLD, ierror)

  call MPI_File_open(MPI_COMM_WORLD, 'repro-data', MPI_MODE_RDWR + MPI_MODE_CREATE, &
      MPI_INFO_NULL, f, ierror)
  call MPI_File_write_at(f, 0_MPI_OFFSET_KIND, x, 1, MPI_INTEGER, status, ierror)
  call MPI_Get_address(back, address, ierror)
  call MPI_Get_address(back, displacements(1), ierror)
  call MPI_Type_create_hindexed(1, [1], displacements, MPI_INTEGER, t, ierror)
  call MPI_Type_commit(t, ierror)
  call MPI_File_read_at(f, 0_MPI_OFFSET_KIND, MPI_BOTTOM, 1, t, status2, ierror)
  if (ierror /= MPI_SUCCESS) then
    print '(*(g0))', 'rank ', rank, ': ', 'the code', ' is ', ierror, ', expected ', MPI_SUCCESS
    wrong = .true.
  end if
  call MPI_File_close(f, ierror)

  call MPI_Type_free(t, ierror)
  call MPI_Finalize(ierror)
  if (wrong) stop 1
end program
