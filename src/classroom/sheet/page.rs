//! Where each part of one student's sheet goes.

use super::board::{AXIS, Board};
use super::ink::{BLACK, BOTTOM, FAINT, LEFT, PAGE, Paragraph, RIGHT, RULE, TOP, WHITE, fitted};
use super::table::Table;
use super::working::Working;
use super::{Worksheet, wording};
use crate::classroom::exercise::{ExerciseError, method_of};
use crate::map::cell_name;
use crate::number::amount;
use crate::picture::{Canvas, Point};
use crate::scenario::{Scenario, Scene};

const WIDTH: f32 = RIGHT - LEFT;
const TEXT: f32 = 9.0;
/// Where what is under the title and the name begins, and where it must end.
const BODY: [f32; 2] = [TOP + 50.0, BOTTOM - 16.0];
/// The room that the heading of a rule takes, to its left.
const HEADING: f32 = 44.0;
const LONGEST_TITLE: usize = 120;
/// The most of the page that a scene's note may take.
const NOTE_HEIGHT: f32 = 130.0;

/// One board's exercise. A long table runs on to further pages.
pub struct Sheet {
    scene: Scene,
    working: Working,
    is_key: bool,
    title: String,
    /// Such as "Variant 3, seed 1".
    variant: Option<String>,
    /// Each paragraph, with any heading, and its top left corner.
    text: Vec<(&'static str, Paragraph, Point)>,
    board_origin: Point,
    cell_side: f32,
    /// Where the line for the path is, unless the exercise stops before there is one.
    path_top: Option<f32>,
    table: Table,
    table_top: f32,
}

impl Sheet {
    pub fn new(
        scene: Scene,
        options: &Worksheet,
        variant: Option<usize>,
    ) -> Result<Self, ExerciseError> {
        let working = Working::new(&scene, options.last_step)?;
        let title = options.title.clone().unwrap_or_else(|| method_of(&scene).title());
        let note = Paragraph::new(&scene.note, TEXT, WIDTH);
        if title.chars().count() > LONGEST_TITLE || note.height() > NOTE_HEIGHT {
            return Err(ExerciseError::TooLarge(format!(
                "a worksheet has room for a title of {LONGEST_TITLE} characters and a note of ten lines"
            )));
        }
        let task = Paragraph::new(&wording::task(&scene, options.last_step), TEXT + 1.0, WIDTH);
        let mut column = Column { text: Vec::new(), left: LEFT, top: BODY[0] };
        column.add("", note);
        column.add("", task);

        let size = scene.map.size();
        let side_within = |width: f32, height: f32| {
            (width / size.width() as f32).min(height / size.height() as f32).min(44.0)
        };
        // The rules go beside a board that is then still large enough to write on.
        let (beside, alone) = (side_within(270.0, 290.0), side_within(WIDTH - AXIS, 330.0));
        let is_beside = beside >= alone.min(21.0);
        let cell_side = if is_beside { beside } else { alone }.max(9.5);
        let board_origin = [LEFT + AXIS, column.top + AXIS + 2.0];
        let board_bottom = board_origin[1] + cell_side * size.height() as f32 + 12.0;
        if is_beside {
            column.left = board_origin[0] + cell_side * size.width() as f32 + 16.0;
            column.top = board_origin[1] - 2.0;
        } else {
            column.top = board_bottom;
        }
        for (heading, rule) in wording::sheet_rules(&scene, working.passes()) {
            column.add(heading, Paragraph::new(&rule, TEXT - 0.5, RIGHT - column.left - HEADING));
        }
        (column.left, column.top) = (LEFT, board_bottom.max(column.top + 2.0));

        let path_top = (working.is_whole && scene.goal.is_some()).then_some(column.top);
        if path_top.is_some() {
            let path = if options.is_key { path_in_words(&working) } else { " ".into() };
            column.add("Path", Paragraph::new(&path, TEXT, WIDTH - HEADING - 110.0));
            column.top += 8.0;
        }
        let heights = [BODY[1] - column.top, BODY[1] - BODY[0]];
        Ok(Self {
            table: Table::new(&working, options.is_key, options.last_step, heights),
            table_top: column.top,
            text: column.text,
            variant: variant.map(|number| format!("Variant {number}, seed {}", options.seed)),
            title: title.replace(char::is_control, " "),
            is_key: options.is_key,
            scene,
            working,
            board_origin,
            cell_side,
            path_top,
        })
    }

    pub fn title(&self) -> &str {
        &self.title
    }

    pub fn page_count(&self) -> usize {
        self.table.page_count()
    }

    pub fn draw(&self, canvas: &mut dyn Canvas, page: usize) {
        canvas.rectangle([0.0; 2], PAGE, 0.0, WHITE);
        self.draw_header_and_footer(canvas, page);
        if page > 0 {
            return self.table.draw(canvas, &self.working, page, BODY[0]);
        }
        for &(heading, ref paragraph, [left, top]) in &self.text {
            if !heading.is_empty() {
                canvas.text([left, top + 5.7], 0.0, TEXT - 0.5, heading, FAINT);
            }
            paragraph.draw(canvas, [left + if heading.is_empty() { 0.0 } else { HEADING }, top]);
        }
        let (scene, working) = (&self.scene, &self.working);
        Board { scene, working, origin: self.board_origin, side: self.cell_side }
            .draw(canvas, self.is_key);
        self.path_top.inspect(|top| self.draw_result(canvas, top + 5.7));
        self.table.draw(canvas, working, 0, self.table_top);
    }

    fn draw_header_and_footer(&self, canvas: &mut dyn Canvas, page: usize) {
        let room = WIDTH - if self.variant.is_some() { 130.0 } else { 0.0 };
        canvas.text([LEFT, TOP + 9.0], 0.0, fitted(17.0, room, &self.title), &self.title, BLACK);
        if let Some(variant) = &self.variant {
            canvas.text(
                [RIGHT, TOP + 11.0],
                1.0,
                fitted(TEXT + 1.0, 120.0, variant),
                variant,
                BLACK,
            );
        }
        let y = TOP + 33.0;
        if self.is_key {
            let legend =
                "Answer key. On the board, the step that expands a cell is at its top left.";
            canvas.text([LEFT, y], 0.0, TEXT, legend, BLACK);
        } else {
            blank(canvas, "Name", [LEFT, y], RIGHT - 150.0);
            blank(canvas, "Date", [RIGHT - 136.0, y], RIGHT);
        }
        if self.page_count() > 1 {
            let text = format!("Page {} of {}", page + 1, self.page_count());
            canvas.text([RIGHT, BOTTOM - 5.0], 1.0, 7.5, &text, FAINT);
        }
    }

    fn draw_result(&self, canvas: &mut dyn Canvas, y: f32) {
        let declaration = self.scene.scenario.declaration();
        let label = if self.scene.scenario == Scenario::Knight { "Flow" } else { "Cost" };
        let left = RIGHT - 96.0;
        if !self.is_key {
            canvas.line(&[[LEFT + 30.0, y + 6.0], [left - 14.0, y + 6.0]], 0.5, RULE);
            blank(canvas, label, [left, y], RIGHT);
        } else if let Some(route) = self.working.route() {
            canvas.text([left, y], 0.0, TEXT - 0.5, label, FAINT);
            let cost = format!("{}{}", declaration.currency, amount(route.cost));
            canvas.text([left + 30.0, y], 0.0, TEXT, &cost, BLACK);
        }
    }
}

/// Paragraphs, one under another.
struct Column {
    text: Vec<(&'static str, Paragraph, Point)>,
    left: f32,
    top: f32,
}

impl Column {
    fn add(&mut self, heading: &'static str, paragraph: Paragraph) {
        let height = paragraph.height();
        if height > 0.0 {
            self.text.push((heading, paragraph, [self.left, self.top]));
            self.top += height + 5.0;
        }
    }
}

/// A label, and a line to write on.
fn blank(canvas: &mut dyn Canvas, label: &str, [left, y]: Point, right: f32) {
    canvas.text([left, y], 0.0, TEXT - 0.5, label, FAINT);
    canvas.line(&[[left + 30.0, y + 6.0], [right, y + 6.0]], 0.5, RULE);
}

/// A path too long for a few lines is left to the board.
fn path_in_words(working: &Working) -> String {
    let name = |&cell| cell_name(cell, working.graph.size());
    match working.route() {
        None => "There is no path.".into(),
        Some(route) if route.moves() > 60 => format!("{} moves, as drawn.", route.moves()),
        Some(route) => Vec::from_iter(route.cells.iter().map(name)).join(" "),
    }
}
