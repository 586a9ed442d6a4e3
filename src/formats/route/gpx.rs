//! GPX 1.1.

use std::io::{self, Write};

use quick_xml::escape::escape;

use super::{Position, RoutePoint, positions};
use crate::scenario::Scene;

/// Writes a route as one track through its cells' centres. Fails, having written nothing, if the
/// map's place is unknown.
pub fn write_gpx(out: &mut dyn Write, scene: &Scene, route: &[RoutePoint]) -> io::Result<()> {
    let positions = positions(&scene.map, route)?;
    writeln!(out, r#"<?xml version="1.0" encoding="UTF-8"?>"#)?;
    writeln!(
        out,
        r#"<gpx version="1.1" creator="Pathscope" xmlns="http://www.topografix.com/GPX/1/1">"#
    )?;
    writeln!(out, "  <trk>")?;
    writeln!(
        out,
        "    <name>Route from {} to {}</name>",
        route[0].cell,
        route[route.len() - 1].cell
    )?;
    if !scene.note.is_empty() {
        writeln!(out, "    <desc>{}</desc>", escape(scene.note.replace(is_forbidden_in_xml, " ")))?;
    }
    writeln!(out, "    <trkseg>")?;
    for Position { place, elevation } in positions {
        write!(out, r#"      <trkpt lat="{}" lon="{}">"#, place.latitude, place.longitude)?;
        if let Some(metres) = elevation {
            write!(out, "<ele>{metres}</ele>")?;
        }
        writeln!(out, "</trkpt>")?;
    }
    writeln!(out, "    </trkseg>\n  </trk>\n</gpx>")
}

/// XML has no escape for these.
fn is_forbidden_in_xml(c: char) -> bool {
    (c < ' ' && !"\t\n\r".contains(c)) || c == '\u{fffe}' || c == '\u{ffff}'
}
