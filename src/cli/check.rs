//! `pathscope check`: marks a student's path, or their order of expansion.

use std::io::Write;
use std::path::{Path, PathBuf};

use clap::{ArgGroup, Args};
use serde_json::json;

use super::exercise::{Exercise, up_to};
use super::facts::Facts;
use super::failure::about;
use super::{Result, Status, write_facts, write_json};
use crate::Progress;
use crate::classroom::{MOST_VARIANTS, OrderMarker, PathMarker, mark_order, variants};
use crate::document::describe;
use crate::formats::{Answer, AnswerKind};
use crate::scenario::{Graph, Scene};

#[derive(Args)]
#[command(group = ArgGroup::new("answer").required(true).multiple(true))]
pub struct Check {
    /// A file of cells, to be a legal and best path from the start to the goal
    #[arg(long, value_name = "ANSWER", group = "answer")]
    path: Option<PathBuf>,
    /// A file of cells or a Posthoc trace, to be an order in which the method could expand them
    #[arg(long, value_name = "ANSWER", group = "answer")]
    expansions: Option<PathBuf>,
    /// Mark only so many expansions, as for a worksheet that stops there
    #[arg(long, value_name = "N", requires = "expansions", value_parser = up_to(1_000_000))]
    step: Option<usize>,
    /// Mark against this one of a worksheet's variants
    #[arg(long, value_name = "N", value_parser = up_to(MOST_VARIANTS))]
    variant: Option<usize>,
    /// The seed of those variants [default: 1]
    #[arg(long, requires = "variant")]
    seed: Option<u64>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    exercise: Exercise,
}

impl Check {
    pub fn run(self, out: &mut dyn Write) -> Result {
        let (mut opened, file) = (self.exercise.open()?, self.exercise.file());
        if let Some(number) = self.variant {
            let boards =
                variants(&opened.scene, number, self.seed.unwrap_or(1), &Progress::default());
            opened.scene = boards.map_err(about(file))?.swap_remove(number - 1);
        }
        let scene = &opened.scene;
        let graph = Graph::new(scene).map_err(about(file))?;
        let (mut facts, mut is_right) = (Facts::default(), true);
        if let Some(number) = self.variant {
            facts
                .lines
                .push(("board", format!("variant {number} of seed {}", self.seed.unwrap_or(1))));
        }
        if let Some(answer) = &self.path {
            is_right &= self.check_path(answer, scene, &graph, &mut facts)?;
        }
        if let Some(answer) = &self.expansions {
            is_right &= self.check_order(answer, scene, &graph, &mut facts)?;
        }
        let assumed = Facts::assumed(&opened, &graph);
        if self.json {
            facts.keys.insert("correct".into(), is_right.into());
            facts.keys.extend(assumed.keys);
            write_json(out, &facts.keys)?;
        } else {
            write_facts(out, &[facts.lines, assumed.lines].concat())?;
        }
        Ok(if is_right { Status::Done } else { Status::NotFound })
    }

    fn check_path(
        &self,
        file: &Path,
        scene: &Scene,
        graph: &Graph,
        facts: &mut Facts,
    ) -> Result<bool> {
        let (answer, progress) =
            (Answer::read(file, AnswerKind::Path, scene)?, Progress::default());
        let marker =
            PathMarker::new(scene, graph, &progress).map_err(about(self.exercise.file()))?;
        let mark = marker.mark(&answer.cells);
        let keys = json!({ "path": {
            "correct": mark.fault.is_none(),
            "message": mark.message(scene),
            "wrong_move": mark.wrong_move,
            "cost": mark.route.as_ref().map(|route| route.cost),
            "best": marker.best().map(|route| route.cost),
            "hint": mark.hint,
            "skipped_lines": answer.skipped_lines,
        }});
        facts.add("path", mark.message(scene), keys);
        // A method that can miss the best path may have been set on purpose.
        let stops = Vec::from_iter(scene.stops());
        if !graph.is_exact(scene.method)
            && let Ok(journey) = graph.journey(&stops, scene.method, &progress)
            && let Some(found) = journey.whole.route
        {
            let which = if found.cells == answer.cells { "this same path" } else { "another path" };
            let text = format!(
                "{} finds {which}, of {}",
                scene.method.title(),
                describe(scene.scenario, &found)
            );
            facts.lines.push(("method", text));
        }
        add_reading(facts, &answer, mark.wrong_move, mark.hint);
        Ok(mark.fault.is_none())
    }

    fn check_order(
        &self,
        file: &Path,
        scene: &Scene,
        graph: &Graph,
        facts: &mut Facts,
    ) -> Result<bool> {
        let answer = Answer::read(file, AnswerKind::Expansions, scene)?;
        let marker = OrderMarker::new(scene, graph, &Progress::default());
        let mut marker = marker.map_err(about(self.exercise.file()))?;
        let mark = mark_order(&mut marker, &answer.cells, self.step);
        let mistake = mark.mistake.as_ref();
        let keys = json!({ "algorithm": marker.method().algorithm, "expansions": {
            "correct": mistake.is_none(),
            "message": mark.message(),
            "right_steps": mark.right_steps,
            "wrong_step": mistake.map(|mistake| mistake.step),
            "allowed": mistake.map(|mistake| &mistake.allowed),
            "other_tie_break": mark.other_tie_break,
            "hint": mark.hint,
            "skipped_lines": answer.skipped_lines,
        }});
        facts.add("expansions", mark.message(), keys);
        let ties = mark.other_tie_break.map_or_default(|step| {
            format!("; step {step} breaks a tie in another way than the key, which is allowed")
        });
        facts.lines.push(("method", marker.method().title() + &ties));
        add_reading(facts, &answer, mistake.map(|mistake| mistake.step - 1), mark.hint);
        Ok(mistake.is_none())
    }
}

/// Says how the file was read, and where in it the first wrong cell is.
fn add_reading(facts: &mut Facts, answer: &Answer, wrong_cell: Option<usize>, hint: Option<&str>) {
    facts.lines.extend(hint.map(|hint| ("hint", hint.into())));
    let mut text = format!("{} cells, and no figures, were marked", answer.cells.len());
    if let Some(line) = wrong_cell.and_then(|index| answer.lines.get(index)) {
        text += &format!("; the wrong one is on line {line}");
    }
    match answer.skipped_lines[..] {
        [] => {}
        [line] => text += &format!("; line {line} was taken for a remark"),
        [first, ref more @ ..] => {
            text += &format!("; line {first} and {} more were taken for remarks", more.len());
        }
    }
    facts.lines.push(("answer", text));
}
