//! `pathscope worksheet`: a page for a student to fill in.

use std::io::{self, Write};
use std::path::PathBuf;

use clap::Args;
use serde_json::json;

use super::exercise::{Exercise, up_to};
use super::facts::Facts;
use super::failure::about;
use super::{Result, Status, write_facts, write_json};
use crate::Progress;
use crate::classroom::{self, MOST_VARIANTS, WorksheetFormat};
use crate::formats::{check_writable, spare_inputs};
use crate::scenario::Graph;

#[derive(Args)]
pub struct Worksheet {
    /// The .pdf or .svg to write; repeat it for more
    #[arg(long, short, required = true, value_name = "FILE")]
    output: Vec<PathBuf>,
    /// Fill in the answers
    #[arg(long)]
    key: bool,
    /// Stop after so many steps
    #[arg(long, value_name = "N", value_parser = up_to(1_000_000))]
    step: Option<usize>,
    /// Make so many different boards of like difficulty, a page for each
    #[arg(long, value_name = "N", value_parser = up_to(MOST_VARIANTS))]
    variants: Option<usize>,
    /// What chooses the variants [default: 1]
    #[arg(long, requires = "variants")]
    seed: Option<u64>,
    /// The heading, in place of the method's name
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
    /// A paragraph above the board, in place of the scene's note
    #[arg(long, value_name = "TEXT")]
    note: Option<String>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    exercise: Exercise,
}

impl Worksheet {
    pub fn run(self, out: &mut dyn Write) -> Result {
        let formats = self.output.iter().map(|path| WorksheetFormat::of(path));
        let formats = formats.collect::<std::result::Result<Vec<_>, _>>()?;
        let (mut opened, file) = (self.exercise.open()?, self.exercise.file());
        for path in &self.output {
            spare_inputs(opened.companions.iter().chain(&self.exercise.files), path)?;
            check_writable(path)?;
        }
        opened.scene.note = self.note.unwrap_or(opened.scene.note);
        let worksheet = classroom::Worksheet {
            title: self.title,
            is_key: self.key,
            last_step: self.step,
            variants: self.variants,
            seed: self.seed.unwrap_or(1),
        };
        let scene = &opened.scene;
        let printout = worksheet.lay_out(scene, &Progress::default()).map_err(about(file))?;
        for (path, format) in self.output.iter().zip(formats) {
            printout.save(path)?;
            if let Some(warning) = worksheet.warning(scene, format) {
                let _ = writeln!(io::stderr(), "pathscope: {}: {warning}", path.display());
            }
        }

        let mut facts = Facts::assumed(&opened, &Graph::new(scene).map_err(about(file))?);
        let method = scene.watchable(scene.method);
        facts.add("method", method.title(), json!({ "algorithm": method.algorithm }));
        facts.add("pages", printout.page_count(), json!({ "pages": printout.page_count() }));
        match self.json {
            true => write_json(out, &facts.keys)?,
            false => write_facts(out, &facts.lines)?,
        }
        Ok(Status::Done)
    }
}
