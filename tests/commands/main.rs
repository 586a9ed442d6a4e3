//! The built program, run as people run it.

mod batch;
mod classroom;
mod console;
mod endings;
mod game;
mod grids;
mod reading;
mod refusals;
mod solve;
mod terrain;

use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use serde_json::Value;

/// An empty folder to run commands in.
struct Desk(tempfile::TempDir);

struct Ran {
    status: i32,
    out: String,
    error: String,
}

impl Desk {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn with(self, name: &str, text: &str) -> Self {
        std::fs::write(self.path(name), text).unwrap();
        self
    }

    fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_pathscope"));
        command
            .args(line.split_whitespace())
            .current_dir(&self.0)
            .env("XDG_DATA_HOME", self.0.path());
        command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    fn run_with(&self, line: &str, input: &[u8]) -> Ran {
        let mut child = self.command(line).spawn().unwrap();
        // The program may leave before it has read everything.
        let _ = child.stdin.take().unwrap().write_all(input);
        Ran::of(child)
    }

    fn run(&self, line: &str) -> Ran {
        self.run_with(line, b"")
    }

    /// What a command that must succeed prints with `--json`.
    fn json(&self, line: &str) -> Value {
        let ran = self.run(&format!("{line} --json"));
        assert_eq!((ran.status, ran.error.as_str()), (0, ""), "{line}");
        serde_json::from_str(&ran.out).unwrap()
    }
}

impl Ran {
    fn of(child: std::process::Child) -> Self {
        let output = child.wait_with_output().unwrap();
        let [out, error] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self { status: output.status.code().unwrap(), out, error }
    }

    /// Checks that it ended with one message, which has all these parts.
    #[track_caller]
    fn refused(self, parts: &[&str]) {
        assert_eq!((self.status, self.error.lines().count()), (2, 1), "{}", self.error);
        assert!(parts.iter().all(|part| self.error.contains(part)), "{}", self.error);
    }
}

const ROOM: &str = r#"{"version": 1, "scenario": "grid", "start": [0, 0], "goal": [4, 0],
    "walls": ["..#..", "..#..", "....."]}"#;
