fn main() -> std::process::ExitCode {
    docoracle::run(std::env::args_os())
}
