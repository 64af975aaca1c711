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
    // Memory that is handed back at once has to be cleared again for the next large program.
    // SAFETY: no other thread runs yet.
    unsafe { mimalloc::sys::mi_option_set_default(mimalloc::sys::mi_option_purge_delay, 5000) };
    mpiref::main()
}
