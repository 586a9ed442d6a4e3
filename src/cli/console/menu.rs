//! Lettered menus and prompts over any input and output.

use std::io::{self, BufRead, Read, Write};

use super::Session;

/// The input has ended, or the user has asked to leave.
pub enum Stop {
    Leave,
    Broken(io::Error),
}

impl From<io::Error> for Stop {
    fn from(error: io::Error) -> Self {
        Self::Broken(error)
    }
}

pub type Flow<T = ()> = Result<T, Stop>;

pub enum Action {
    Do(fn(&mut Session) -> Flow),
    Open(&'static Menu),
    Back,
}

pub struct Menu {
    pub title: &'static str,
    /// Each option's letter, name, description and action.
    pub options: &'static [(char, &'static str, &'static str, Action)],
}

impl Menu {
    pub fn run(&self, session: &mut Session) -> Flow {
        loop {
            let (status, out) = (session.status(), &mut *session.terminal.out);
            writeln!(out, "\n{}\n{}\n{status}\n", self.title, "=".repeat(self.title.len()))?;
            for (letter, name, description, _) in self.options {
                writeln!(out, "  {letter}) {name:<14}{description}")?;
            }
            let action = loop {
                let answer = session.terminal.ask("\nChoose")?;
                let is_chosen = |letter: char, name: &str| {
                    answer.eq_ignore_ascii_case(&letter.to_string())
                        || answer.eq_ignore_ascii_case(name)
                };
                match self.options.iter().find(|option| is_chosen(option.0, option.1)) {
                    Some((.., action)) => break action,
                    None => {
                        let letters: Vec<String> =
                            self.options.iter().map(|option| option.0.into()).collect();
                        writeln!(
                            session.terminal.out,
                            "Type one of the letters {}.",
                            letters.join(", ")
                        )?;
                    }
                }
            };
            match action {
                Action::Do(act) => act(session)?,
                Action::Open(menu) => menu.run(session)?,
                Action::Back => return Ok(()),
            }
        }
    }
}

pub struct Terminal<'a> {
    pub input: &'a mut dyn BufRead,
    pub out: &'a mut dyn Write,
}

impl Terminal<'_> {
    /// One trimmed line.
    pub fn ask(&mut self, prompt: &str) -> Flow<String> {
        const LONGEST: u64 = 1 << 20;
        write!(self.out, "{prompt}: ")?;
        self.out.flush()?;
        let mut line = Vec::new();
        match self.input.take(LONGEST).read_until(b'\n', &mut line) {
            Ok(0) | Err(_) => Err(Stop::Leave),
            Ok(_) => Ok(String::from_utf8_lossy(&line)
                .replace(['\u{feff}', '\u{1b}'], " ")
                .trim()
                .into()),
        }
    }

    /// Asks until the answer is understood. An empty line gives `None`.
    pub fn ask_for<T>(
        &mut self,
        prompt: &str,
        understand: impl Fn(&str) -> Result<T, String>,
    ) -> Flow<Option<T>> {
        loop {
            let answer = self.ask(prompt)?;
            match (!answer.is_empty()).then(|| understand(&answer)).transpose() {
                Ok(understood) => return Ok(understood),
                Err(mistake) => {
                    writeln!(self.out, "  {mistake}. Try again, or press Enter to go back.")?
                }
            }
        }
    }
}
