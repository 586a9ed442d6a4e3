//! GPX 1.1.

use std::io::{self, Write};

use quick_xml::escape::escape;

use super::{Position, RoutePoint, positions};
use crate::map::LatLon;
use crate::scenario::Scene;

/// Writes a route as one track through its cells' centres, with a waypoint for each of its stops. Fails,
/// having written nothing, if the map's place is unknown.
pub fn write_gpx(out: &mut dyn Write, scene: &Scene, route: &[RoutePoint]) -> io::Result<()> {
    let positions = positions(&scene.map, route)?;
    writeln!(out, r#"<?xml version="1.0" encoding="UTF-8"?>"#)?;
    writeln!(
        out,
        r#"<gpx version="1.1" creator="Pathscope" xmlns="http://www.topografix.com/GPX/1/1">"#
    )?;
    let [start, goal] = [route[0].cell, route[route.len() - 1].cell];
    let [from, to] = [0, route.len() - 1].map(|index| {
        let LatLon { latitude, longitude } = positions[index].place;
        scene
            .name_of(route[index].cell)
            .map_or(format!("{latitude:.4},{longitude:.4}"), String::from)
    });
    let name = text(&format!("Route from {from} to {to}"));
    writeln!(out, "  <metadata><name>{name}</name></metadata>")?;
    let via = scene.via.iter().zip(1..).map(|(&stop, number)| (stop, format!("Stop {number}")));
    for (stop, role) in
        [(start, "Start".into())].into_iter().chain(via).chain([(goal, "Goal".into())])
    {
        if let Some(index) = route.iter().position(|point| point.cell == stop) {
            let name = format!("<name>{}</name>", text(scene.name_of(stop).unwrap_or(&role)));
            write_point(out, "  ", "wpt", positions[index], &name)?;
        }
    }
    writeln!(out, "  <trk>\n    <name>{name}</name>")?;
    if !scene.note.is_empty() {
        writeln!(out, "    <desc>{}</desc>", text(&scene.note))?;
    }
    writeln!(out, "    <trkseg>")?;
    for position in positions {
        write_point(out, "      ", "trkpt", position, "")?;
    }
    writeln!(out, "    </trkseg>\n  </trk>\n</gpx>")
}

fn write_point(
    out: &mut dyn Write,
    indent: &str,
    tag: &str,
    Position { place, elevation }: Position,
    rest: &str,
) -> io::Result<()> {
    write!(out, r#"{indent}<{tag} lat="{}" lon="{}">"#, place.latitude, place.longitude)?;
    if let Some(metres) = elevation {
        write!(out, "<ele>{metres}</ele>")?;
    }
    writeln!(out, "{rest}</{tag}>")
}

fn text(text: &str) -> String {
    escape(text.replace(is_forbidden_in_xml, " ")).into_owned()
}

/// XML has no escape for these.
fn is_forbidden_in_xml(c: char) -> bool {
    (c < ' ' && !"\t\n\r".contains(c)) || c == '\u{fffe}' || c == '\u{ffff}'
}
