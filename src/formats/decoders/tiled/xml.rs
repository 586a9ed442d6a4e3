//! Tiled's `.tmx` and `.tsx` files.

use std::str::FromStr;

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use super::level::{Chunk, Layer, Level, Object, Tileset, makes_solid};
use crate::formats::error::{Fault, Result, quoted, refuse};

#[derive(Default)]
struct Parser {
    level: Level,
    /// The names of the elements that are open.
    open: Vec<String>,
    groups: Vec<String>,
    /// The tile of a tileset that is being described.
    tile: u32,
}

pub fn parse(text: &str) -> Result<Level> {
    let (mut reader, mut parser) = (Reader::from_str(text), Parser::default());
    reader.config_mut().expand_empty_elements = true;
    loop {
        let read = match reader.read_event() {
            Ok(Event::Eof) if parser.open.is_empty() => return Ok(parser.level),
            Ok(Event::Eof) => refuse!("the file is cut short"),
            Ok(event) => parser.read(event),
            Err(error) => Err(Fault::new(error)),
        };
        if let Err(fault) = read {
            let before = &text.as_bytes()[..text.len().min(reader.buffer_position() as usize)];
            let line = memchr::memchr_iter(b'\n', before).count() + 1;
            return Err(fault.within(format_args!("line {line}")));
        }
    }
}

impl Parser {
    fn read(&mut self, event: Event) -> Result<()> {
        /// Far more than any level has, and it keeps the names of layers short.
        const DEEPEST: usize = 64;
        match event {
            Event::Start(_) if self.open.len() == DEEPEST => refuse!("it is nested too deeply"),
            Event::Start(element) => {
                self.start(&element)?;
                self.open.push(element.name().0.into());
            }
            Event::End(_) => {
                if self.open.pop().is_some_and(|name| name == "group") {
                    self.groups.pop();
                }
            }
            Event::Text(text)
                if self.open.last().is_some_and(|it| it == "data" || it == "chunk") =>
            {
                if let Some(chunk) = self.chunk().filter(|_| !text.trim().is_empty()) {
                    chunk.text.push_str(&text);
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn chunk(&mut self) -> Option<&mut Chunk> {
        self.level.layers.last_mut()?.chunks.last_mut()
    }

    fn start(&mut self, element: &BytesStart) -> Result<()> {
        let text = |key| attribute::<String>(element, key);
        let sides =
            || Ok::<_, Fault>([attribute(element, "width")?, attribute(element, "height")?]);
        let name = || Ok::<_, Fault>([&self.groups[..], &[text("name")?]].concat().join("/"));
        let open: Vec<&str> = self.open.iter().map(String::as_str).collect();
        let level = &mut self.level;
        match (&open[..], element.name().0, level.layers.last_mut()) {
            ([], "map", _) => {
                level.orientation = text("orientation")?;
                level.tile_size =
                    [attribute(element, "tilewidth")?, attribute(element, "tileheight")?];
            }
            ([] | ["map"], "tileset", _) => level.tilesets.push(Tileset {
                first_id: attribute(element, "firstgid")?,
                source: Some(text("source")?).filter(|source| !source.is_empty()),
                solid: Vec::new(),
            }),
            ([.., "tileset"], "tile", _) => self.tile = attribute(element, "id")?,
            ([.., "tileset", "tile", "properties"], "property", _) => {
                if makes_solid(&text("name")?, &text("value")?)
                    && let Some(tileset) = level.tilesets.last_mut()
                {
                    tileset.solid.push(self.tile);
                }
            }
            (_, "group", _) => self.groups.push(text("name")?),
            ([.., "map" | "group"], "layer", _) => {
                let chunks = vec![Chunk { sides: sides()?, ..Chunk::default() }];
                level.layers.push(Layer { name: name()?, chunks, ..Layer::default() });
            }
            ([.., "layer"], "data", Some(layer)) => {
                (layer.encoding, layer.compression) = (text("encoding")?, text("compression")?);
            }
            ([.., "layer", "data"], "chunk", Some(layer)) => {
                let corner = [attribute(element, "x")?, attribute(element, "y")?];
                layer.chunks.push(Chunk { corner, sides: sides()?, ..Chunk::default() });
            }
            ([.., "data" | "chunk"], "tile", Some(layer)) => {
                let id = attribute(element, "gid")?;
                layer.chunks.last_mut().into_iter().for_each(|chunk| chunk.tiles.push(id));
            }
            ([.., "map" | "group"], "objectgroup", _) => {
                level.layers.push(Layer { name: name()?, has_objects: true, ..Layer::default() });
            }
            ([.., "map" | "group", "objectgroup"], "object", Some(layer)) => {
                let [x, y, width, height, rotation] =
                    ["x", "y", "width", "height", "rotation"].map(|key| attribute(element, key));
                let shape = [x?, y?, width?, height?, rotation?];
                let shows_tile = !text("gid")?.is_empty();
                layer.objects.push(Object::new(shape, shows_tile.then_some(level.tile_size)));
            }
            (
                [.., "map" | "group", "objectgroup", "object"],
                "ellipse" | "polygon" | "polyline" | "capsule",
                Some(layer),
            ) => {
                layer.objects.last_mut().into_iter().for_each(|it| it.is_upright_rectangle = false)
            }
            _ => {}
        }
        Ok(())
    }
}

/// One that is absent has its type's default.
fn attribute<T: FromStr + Default>(element: &BytesStart, key: &str) -> Result<T> {
    let Some(attribute) = element.try_get_attribute(key).map_err(Fault::new)? else {
        return Ok(T::default());
    };
    let text = attribute.normalized_value(XmlVersion::default()).map_err(Fault::new)?;
    let wrong = |_| Fault::new(format_args!("{key} cannot be {}", quoted(text.as_bytes())));
    text.parse().map_err(wrong)
}
