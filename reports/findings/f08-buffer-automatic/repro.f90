! mpifort repro.f90 -o repro && mpiexec -n 1 ./repro
! In mpi_f08, MPI_Buffer_attach does not know MPI_BUFFER_AUTOMATIC
! On mpich 5.0.2, MPI_Buffer_attach gives MPI_ERR_BUFFER, not MPI_SUCCESS.
! This program was run there, and failed too.
! Rule buffered.attach (MPI 5.0 §3.6), in mpiref's words: A process or a communicator has at most
! one buffer, and only an attached one is flushed or detached. Detaching gives back its address and
! size, with any contents.
program repro
  use, intrinsic :: iso_c_binding
  use mpi_f08
  implicit none (type, external)
  integer :: rank, ierror
  logical :: wrong = .false.
  type(c_ptr) :: buffer_addr
  integer :: size2

  call MPI_Init(ierror)
  call MPI_Comm_rank(MPI_COMM_WORLD, rank, ierror)

  call MPI_Buffer_attach(MPI_BUFFER_AUTOMATIC, 0, ierror)
  if (ierror /= MPI_SUCCESS) then
    print '(*(g0))', 'rank ', rank, ': ', 'the code', ' is ', ierror, ', expected ', MPI_SUCCESS
    wrong = .true.
  end if
  call MPI_Buffer_detach(buffer_addr, size2, ierror)

  call MPI_Finalize(ierror)
  if (wrong) stop 1
end program
