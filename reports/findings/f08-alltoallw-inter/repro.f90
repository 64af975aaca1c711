! mpifort repro.f90 -o repro && mpiexec -n 3 ./repro
! In mpi_f08, MPI_Alltoallw on an inter-communicator takes the datatypes of the local group's size
! On mpich 5.0.2, MPI_Alltoallw gives MPI_ERR_TYPE at rank 0, not MPI_SUCCESS.
! This program was run there, and failed too.
! Rule alltoall.data (MPI 5.0 §6.8), in mpiref's words: An alltoall puts block j of rank i into
! block i of rank j; displacements count extents, or bytes in the w form.
program repro
  use mpi_f08
  implicit none (type, external)
  integer :: rank, ierror
  logical :: wrong = .false.
  integer, volatile :: send(0:1), recv(0:1)
  type(MPI_Comm) :: half, inter

  call MPI_Init(ierror)
  call MPI_Comm_rank(MPI_COMM_WORLD, rank, ierror)
  if (rank == 0) send(0:1) = 0
  if (rank == 1) send(0) = 1
  if (rank == 2) send(0) = 2
  if (rank == 0) recv(0:1) = 0
  if (rank /= 0) recv(0) = 0

  if (rank == 0) call MPI_Comm_split(MPI_COMM_WORLD, 0, 0, half, ierror)
  if (rank /= 0) call MPI_Comm_split(MPI_COMM_WORLD, 1, 0, half, ierror)
  if (rank == 0) call MPI_Intercomm_create(half, 0, MPI_COMM_WORLD, 1, 7, inter, ierror)
  if (rank /= 0) call MPI_Intercomm_create(half, 0, MPI_COMM_WORLD, 0, 7, inter, ierror)
  if (rank == 0) call MPI_Alltoallw(send, [1, 1], [0, 4], [MPI_INTEGER, MPI_INTEGER], recv, [1, &
      1], [0, 4], [MPI_INTEGER, MPI_INTEGER], inter, ierror)
  if (rank /= 0) call MPI_Alltoallw(send, [1], [0], [MPI_INTEGER], recv, [1], [0], [MPI_INTEGER], &
      inter, ierror)
  if (rank == 0) then
    if (ierror /= MPI_SUCCESS) then
      print '(*(g0))', 'rank ', rank, ': ', 'the code', ' is ', ierror, ', expected ', MPI_SUCCESS
      wrong = .true.
    end if
  end if

  if (inter /= MPI_COMM_NULL) call MPI_Comm_free(inter, ierror)
  if (half /= MPI_COMM_NULL) call MPI_Comm_free(half, ierror)
  call MPI_Finalize(ierror)
  if (wrong) stop 1
end program
