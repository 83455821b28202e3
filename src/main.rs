#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    // Parsing a large document needs several megabytes for a moment. Kept, they add up.
    mimalloc::option_set(mimalloc::sys::mi_option_purge_delay, 0);
    caf_lint::run()
}
