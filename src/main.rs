/// It keeps freed tensors in huge pages, which saves a sixth of a picture's time.
#[cfg(not(target_family = "wasm"))]
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

#[cfg(not(target_family = "wasm"))]
fn main() -> std::process::ExitCode {
    cagescan::run_command_line()
}

/// WebAssembly has no command line.
#[cfg(target_family = "wasm")]
fn main() {}
