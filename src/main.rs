//! The `pathscope` program: the window, and the commands.

#[cfg(feature = "gui")]
mod app;
mod cli;
#[cfg(all(target_os = "linux", target_env = "gnu"))]
mod heap;

fn main() -> std::process::ExitCode {
    cli::run()
}
