//! The `pathscope` program: the window, and the commands.

#[cfg(target_os = "linux")]
mod allocator;
#[cfg(feature = "gui")]
mod app;
mod cli;

fn main() -> std::process::ExitCode {
    cli::run()
}
