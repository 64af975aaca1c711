! What the Fortran half of the shim calls in C.
interface
  subroutine mpiref_reduce(operation, invec, inoutvec, len, datatype) bind(C)
    import :: c_int, c_int64_t, c_ptr
    integer(c_int), value :: operation
    type(c_ptr), value :: invec, inoutvec
    integer(c_int64_t), value :: len, datatype
  end subroutine

  integer(c_size_t) function strlen(string) bind(C)
    import :: c_size_t, c_ptr
    type(c_ptr), value :: string
  end function
end interface
