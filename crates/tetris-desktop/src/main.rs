//! Tetris in a window or a browser.

#[cfg(not(target_family = "wasm"))]
fn main() -> std::process::ExitCode {
    tetris_desktop::native::main()
}

#[cfg(target_family = "wasm")]
fn main() {
    tetris_desktop::web::main();
}
