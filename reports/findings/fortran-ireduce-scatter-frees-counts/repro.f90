! mpifort repro.f90 -o repro -fallow-argument-mismatch -w && OMPI_MCA_btl=self,vader OMPI_MCA_pml=ob1 mpiexec --oversubscribe -n 2 ./repro
! In Fortran, MPI_Ireduce_scatter with a user's operation frees the caller's array of counts
! On openmpi 5.0.11, MPI_Wait (after MPI_Ireduce_scatter) crashes at rank 0.
! This program was run there, and failed too.
! Rule reduce-scatter.data (MPI 5.0 §6.10), in mpiref's words: A reduce-scatter reduces the whole
! vectors and gives block j of the result to rank j.
program repro
  use, intrinsic :: iso_c_binding
  implicit none
  include 'mpif.h'
  integer :: rank, ierror
  integer, volatile :: send(0:1), recv(0:0)
  integer :: op, recvcounts(2), r, status(MPI_STATUS_SIZE)

  call MPI_Init(ierror)
  call MPI_Comm_rank(MPI_COMM_WORLD, rank, ierror)
  if (rank == 0) send(0:1) = [0, 10]
  if (rank == 1) send(0:1) = [1, 10]
  recv(0) = 0

  call MPI_Op_create(add_fn, .true., op, ierror)
  recvcounts(1:2) = [1, 1]
  call MPI_Ireduce_scatter(send, recv, recvcounts, MPI_INTEGER, op, MPI_COMM_WORLD, r, ierror)
  call MPI_Wait(r, status, ierror)

  call MPI_Op_free(op, ierror)
  call MPI_Finalize(ierror)
contains
  subroutine add_fn(invec, inoutvec, len, datatype)
    integer(c_int8_t), target :: invec(*), inoutvec(*)
    integer :: len
    integer :: datatype
    integer(c_intptr_t) :: k
    do k = 0, len - 1
      block
        integer, pointer :: a(:), b(:)
        call c_f_pointer(transfer(transfer(c_loc(invec), k) + k * (4) + (0), c_null_ptr), a, [1])
        call c_f_pointer(transfer(transfer(c_loc(inoutvec), k) + k * (4) + (0), c_null_ptr), b, [1])
        b = a + b
      end block
    end do
  end subroutine
end program
