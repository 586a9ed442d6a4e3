//! The command line.

mod batch;
mod check;
mod console;
mod exercise;
mod facts;
mod failure;
mod generate;
mod info;
mod layers;
mod map_file;
mod options;
mod reading;
mod regions;
mod settings;
mod solve;
mod waiting;
mod window;
mod worksheet;

use std::io::{self, BufWriter, Write};
use std::process::ExitCode;

use crate::map::Map;
use clap::{Parser, Subcommand};

use failure::{Failure, Result};

const EXAMPLES: &str = "\
Examples:
  pathscope                                                     open the window
  pathscope alps.tif --from 46.55,7.98 --to 46.62,8.04          watch a search over a map
  pathscope solve alps.tif --from 46.55,7.98 --to 46.62,8.04 --cost hiking --output walk.gpx
  pathscope solve level.csv --walls 1,2 --from 0,0 --to 9,9     say what a file's values mean
  pathscope generate grid --obstacles maze --seed 7 --output maze.json
  pathscope solve maze.json --algorithm dijkstra,astar --output race.gif
  pathscope batch --map maze.json --random 500 --algorithm astar,greedy,jps
  pathscope worksheet board.json --variants 30 --output class.pdf
  pathscope check board.json --expansions answer.txt

Exit status: 0 done; 1 no path, a wrong answer, or a published length not matched; 2 bad input.";

/// Watch, rewind and compare searches on grids, terrain, knight boards and roads.
#[derive(Parser)]
#[command(version, after_help = EXAMPLES, args_conflicts_with_subcommands = true, max_term_width = 110)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    window: window::Window,
}

#[derive(Subcommand)]
enum Command {
    /// Find one route
    Solve(solve::Solve),
    /// Find many routes, or compare algorithms over them
    Batch(batch::Batch),
    /// Say what a file holds
    Info(info::Info),
    /// Make a random scene
    Generate(generate::Generate),
    /// Print an exercise for a class, or its key
    Worksheet(worksheet::Worksheet),
    /// Mark a student's path, or their order of expansion
    Check(check::Check),
    /// Build a grid and solve it, by lettered menus in the terminal
    Console,
}

/// How a command that ran to its end went.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Status {
    Done = 0,
    NotFound = 1,
}

/// Runs the `pathscope` program with this process's arguments.
pub fn run() -> ExitCode {
    let arguments = Arguments::parse();
    let mut out = BufWriter::new(io::stdout());
    let result = match arguments.command {
        None => arguments.window.run(),
        Some(Command::Solve(solve)) => solve.run(&mut out),
        Some(Command::Batch(batch)) => batch.run(&mut out),
        Some(Command::Info(info)) => info.run(&mut out),
        Some(Command::Generate(generate)) => generate.run(&mut out),
        Some(Command::Worksheet(worksheet)) => worksheet.run(&mut out),
        Some(Command::Check(check)) => check.run(&mut out),
        Some(Command::Console) => console::run(&mut out),
    };
    let finished: Result = result.and_then(|status| Ok(out.flush().map(|()| status)?));
    match finished {
        Ok(status) => ExitCode::from(status as u8),
        // Whoever was reading has what they wanted.
        Err(Failure::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => {
            ExitCode::SUCCESS
        }
        Err(failure) => {
            let _ = writeln!(io::stderr(), "pathscope: {failure}");
            ExitCode::from(2)
        }
    }
}

/// Drops a map's layers once its graph is made, so that searches can have their memory.
fn shed(map: &mut Map) {
    *map = map.blank();
}

fn write_json(out: &mut dyn Write, value: &impl serde::Serialize) -> io::Result<()> {
    // Tokens go to a buffer of known type far faster than through a `dyn Write`.
    let mut out = BufWriter::new(out);
    serde_json::to_writer(&mut out, value)?;
    writeln!(out)?;
    out.flush()
}

/// Names and values in two aligned columns.
fn write_facts(out: &mut dyn Write, facts: &[(impl AsRef<str>, String)]) -> io::Result<()> {
    let width = facts.iter().map(|(name, _)| name.as_ref().chars().count()).max().unwrap_or(0);
    facts.iter().try_for_each(|(name, value)| writeln!(out, "{:width$}  {value}", name.as_ref()))
}
