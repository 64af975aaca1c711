! The memory whose address is a word.
type(c_ptr) function at(word)
  integer(c_int64_t), intent(in) :: word
  at = transfer(word, c_null_ptr)
end function

! The C string whose address is a word.
function text(word)
  integer(c_int64_t), intent(in) :: word
  character(len=:), allocatable :: text
  character, pointer :: letters(:)
  integer :: i
  call c_f_pointer(at(word), letters, [strlen(at(word))])
  allocate(character(len=size(letters)) :: text)
  do i = 1, size(letters)
    text(i:i) = letters(i)
  end do
end function

! A Fortran program starts MPI from Fortran, which may be when a library sets its binding up.
integer(c_int) function mpiref_fortran_init(is_threaded) bind(C)
  integer(c_int), value :: is_threaded
  integer :: provided, code
  if (is_threaded /= 0) then
    call MPI_Init_thread(MPI_THREAD_MULTIPLE, provided, code)
  else
    call MPI_Init(code)
  end if
  mpiref_fortran_init = code
end function
