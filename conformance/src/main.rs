#![allow(unsafe_code)]

// The model makes many small allocations. This allocator hands out the block that was freed last,
// which is still in the cache.
#[global_allocator]
static ALLOCATOR: tikv_jemallocator::Jemalloc = tikv_jemallocator::Jemalloc;

// The executable comes before the C library when an MPI library's symbols are looked up.
#[unsafe(no_mangle)]
extern "C" fn sched_yield() -> std::ffi::c_int {
    mpiref_worker::yield_or_nap()
}

fn main() -> std::process::ExitCode {
    mpiref::main()
}
