! mpifort repro.f90 -o repro -fallow-argument-mismatch -w && OMPI_MCA_btl=self,vader OMPI_MCA_pml=ob1 mpiexec --oversubscribe -n 1 ./repro
! In Fortran, MPI_Info_get ignores valuelen
! On openmpi 5.0.11, MPI_Info_get puts out a wrong value: "abcdef", not "abc".
! This program was run there, and failed too.
! Rule info.pairs (MPI 5.0 §10), in mpiref's words: An info object keeps every key that is set in
! it, with the last value, until the key is deleted. Letter case counts.
program repro
  implicit none
  include 'mpif.h'
  integer :: rank, ierror
  logical :: wrong = .false.
  integer :: info
  character(len=8199) :: value
  logical :: flag

  call MPI_Init(ierror)
  call MPI_Comm_rank(MPI_COMM_WORLD, rank, ierror)

  call MPI_Info_create(info, ierror)
  call MPI_Info_set(info, 'key', 'abcdef', ierror)
  call MPI_Info_get(info, 'key', 3, value, flag, ierror)
  if (value /= 'abc') then
    print '(*(g0))', 'rank ', rank, ': ', 'value', ' is ', trim(value), ', expected ', 'abc'
    wrong = .true.
  end if

  call MPI_Info_free(info, ierror)
  call MPI_Finalize(ierror)
  if (wrong) stop 1
end program
