fn main() -> std::process::ExitCode {
    mpiref::main()
}
