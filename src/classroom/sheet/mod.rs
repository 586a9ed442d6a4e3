//! A worksheet: the board, its rules in words, and a table to fill in.

mod board;
mod ink;
mod page;
mod table;
mod wording;
mod working;

use std::io;
use std::path::Path;

use strum::{Display, EnumString};

use self::ink::PAGE;
use self::page::Sheet;
pub use self::wording::rules_in_words;
use super::{ExerciseError, variants};
use crate::Progress;
use crate::formats::{FileError, write_atomically};
use crate::picture::{Pdf, Svg, has_glyph};
use crate::scenario::Scene;

/// The most columns and rows that leave a cell large enough to read.
const LONGEST_SIDE: u32 = 40;

/// What to print for a scene.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Worksheet {
    /// In place of the method's name.
    pub title: Option<String>,
    /// Whether the answers are filled in.
    pub is_key: bool,
    /// The last row of the table, if the exercise stops before the search does.
    pub last_step: Option<usize>,
    /// So many different boards, in place of the scene's own.
    pub variants: Option<usize>,
    /// What chooses them.
    pub seed: u64,
}

/// Its name is the file's extension.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum WorksheetFormat {
    Pdf,
    /// Its pages are one under another.
    Svg,
}

impl WorksheetFormat {
    pub fn of(path: &Path) -> Result<Self, FileError> {
        let extension = path.extension().and_then(|extension| extension.to_str());
        let format = extension.and_then(|extension| extension.parse().ok());
        format.ok_or_else(|| FileError::new(path, "a worksheet's name must end in .pdf or .svg"))
    }
}

/// The pages of a worksheet, laid out and ready to write.
pub struct Printout {
    sheets: Vec<Sheet>,
}

impl Worksheet {
    pub fn lay_out(&self, scene: &Scene, progress: &Progress) -> Result<Printout, ExerciseError> {
        check_size(scene)?;
        if wording::has_friction(scene) {
            return Err(ExerciseError::Friction);
        }
        if scene.rules.unit_size > 1 {
            return Err(ExerciseError::LargeUnit);
        }
        let sheets = match self.variants {
            None => vec![Sheet::new(scene.clone(), self, None)?],
            Some(count) => {
                let boards = variants(scene, count, self.seed, progress)?.into_iter().zip(1..);
                let sheets = boards.map(|(board, number)| Sheet::new(board, self, Some(number)));
                sheets.collect::<Result<_, _>>()?
            }
        };
        Ok(Printout { sheets })
    }

    /// What to tell somebody whose title or note has characters that a PDF shows as boxes.
    pub fn warning(&self, scene: &Scene, format: WorksheetFormat) -> Option<String> {
        let text = self.title.iter().chain([&scene.note]).flat_map(|text| text.chars());
        let missing = text.filter(|&it| !it.is_control() && !has_glyph(it));
        let examples: String = missing.take(8).collect();
        (format == WorksheetFormat::Pdf && !examples.is_empty()).then(|| {
            format!(
                "the typeface has Latin, Greek and Cyrillic only, so “{examples}” is printed as boxes; an .svg uses your computer's fonts"
            )
        })
    }
}

impl Printout {
    pub fn page_count(&self) -> usize {
        self.pages().count()
    }

    /// Writes it whole or not at all.
    pub fn save(&self, path: &Path) -> Result<(), FileError> {
        let format = WorksheetFormat::of(path)?;
        write_atomically(path, |out| out.write_all(&self.bytes(format)?))
    }

    fn pages(&self) -> impl Iterator<Item = (&Sheet, usize)> {
        self.sheets.iter().flat_map(|sheet| (0..sheet.page_count()).map(move |page| (sheet, page)))
    }

    pub(super) fn bytes(&self, format: WorksheetFormat) -> io::Result<Vec<u8>> {
        let title = self.sheets.first().map_or("", Sheet::title);
        if format == WorksheetFormat::Pdf {
            let mut pdf = Pdf::new(PAGE);
            self.pages().try_for_each(|(sheet, page)| pdf.add_page(|pdf| sheet.draw(pdf, page)))?;
            return pdf.finish(title);
        }
        let mut svg = Svg::new([PAGE[0], PAGE[1] * self.page_count() as f32], "pt", title);
        for ((sheet, page), index) in self.pages().zip(0..) {
            svg.within([0.0, PAGE[1] * index as f32], PAGE, |svg| sheet.draw(svg, page));
        }
        Ok(svg.finish().into_bytes())
    }
}

pub(super) fn check_size(scene: &Scene) -> Result<(), ExerciseError> {
    let size = scene.map.size();
    if size.width().max(size.height()) > LONGEST_SIDE {
        let limit = format!("a worksheet's board is at most {LONGEST_SIDE}×{LONGEST_SIDE}");
        return Err(ExerciseError::TooLarge(format!("{limit}, and this one is {size}")));
    }
    Ok(())
}
