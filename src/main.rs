/// Reading Javadoc makes many small, short-lived values, on which the system's allocator spends a sixth of the time.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    docoracle::run(std::env::args_os())
}
