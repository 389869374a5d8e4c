#[cfg(not(target_family = "wasm"))]
fn main() -> std::process::ExitCode {
    cagescan::run_command_line()
}

/// WebAssembly has no command line.
#[cfg(target_family = "wasm")]
fn main() {}
