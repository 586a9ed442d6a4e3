//! The `pathscope` program: the window, and the commands.

#[cfg(feature = "gui")]
mod app;
mod cli;

fn main() -> std::process::ExitCode {
    cli::run()
}
