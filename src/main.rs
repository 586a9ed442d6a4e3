//! The `pathscope` program: the window, and the commands.

#[cfg(all(target_os = "linux", target_env = "gnu"))]
mod allocator;
#[cfg(feature = "gui")]
mod app;
mod cli;

fn main() -> std::process::ExitCode {
    cli::run()
}
