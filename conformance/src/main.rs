// The model makes many small allocations, which take the system's allocator far longer.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

#[allow(unsafe_code)]
fn main() -> std::process::ExitCode {
    // Memory that is handed back at once has to be cleared again for the next large program.
    // SAFETY: no other thread runs yet.
    unsafe { mimalloc::sys::mi_option_set_default(mimalloc::sys::mi_option_purge_delay, 5000) };
    mpiref::main()
}
