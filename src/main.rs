//! The `pathscope` program: the window, and the commands.

fn main() -> std::process::ExitCode {
    pathscope::run()
}
