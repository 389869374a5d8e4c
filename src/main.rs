fn main() -> std::process::ExitCode {
    cagescan::run_command_line()
}
