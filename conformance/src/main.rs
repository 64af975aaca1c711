#![allow(unsafe_code)]

// The model makes many small allocations. This allocator is quick with those, and quick to compile.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

// The executable comes before the C library when an MPI library's symbols are looked up.
#[unsafe(no_mangle)]
extern "C" fn sched_yield() -> std::ffi::c_int {
    mpiref_worker::yield_or_nap()
}

fn main() -> std::process::ExitCode {
    mpiref::main()
}
