//! The quickest walk between two places on an elevation map.
//!
//! `cargo run --no-default-features --features formats --example terrain -- assets/jacksboro.tif 60,205 362,96`

use pathscope::Progress;
use pathscope::formats::{ReadOptions, read};
use pathscope::map::typed::parse_cell;
use pathscope::scenario::{CostModel, Graph};
use pathscope::search::Algorithm;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [file, from, to] = &arguments[..] else {
        return Err("give a file, a start and a goal: cells, or latitudes and longitudes".into());
    };
    let opened = read(file.as_ref(), &ReadOptions::default(), &Progress::default())?;
    if let Some(question) = opened.question {
        return Err(question.to_string().into());
    }
    let mut scene = opened.scene;
    scene.rules.cost = Some(CostModel::Hiking);
    let (start, goal) = (parse_cell(from, &scene.map)?, parse_cell(to, &scene.map)?);

    let graph = Graph::new(&scene)?;
    let route = graph.solve(start, goal, Algorithm::Auto)?.route.ok_or("no path")?;
    let survey = graph.survey(&route.cells).ok_or("the file is not an elevation map")?;
    let (kilometres, hours) = (survey.distance / 1000.0, survey.walking_time / 3600.0);
    println!("{kilometres:.1} km with {:.0} m of ascent, in {hours:.1} hours", survey.ascent);
    Ok(())
}
