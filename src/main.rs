//! The `manicule` program, which is the library's command line with a faster allocator.

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    manicule::cli::main()
}
