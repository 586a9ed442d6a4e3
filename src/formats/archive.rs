//! Zip and gzip archives, which are unpacked in memory and never to disk.

use std::cell::RefCell;
use std::fs::File;
use std::io::{BufReader, Cursor, Read, Seek};
use std::path::{Component, Path};
use std::rc::Rc;

use flate2::bufread::MultiGzDecoder;
use zip::ZipArchive;

use super::error::{Fault, Result, refuse};
use super::folder::Folder;
use super::identify::{extension_of, is_archive};
use super::raster::{PartKind, Parts};
use super::source::Source;
use crate::Progress;
use crate::map::Size;

/// Two bytes a cell, so that no table which is unpacked can be past the limit on cells.
const MOST_UNPACKED: u64 = 2 * Size::MAX_CELLS;

/// The names of maps, likeliest first. A download has previews and notes beside its map.
const MAP_EXTENSIONS: [&[&str]; 4] = [
    &[
        "tif", "tiff", "asc", "hgt", "bil", "bip", "bsq", "flt", "xyz", "r16", "raw", "map", "tmx",
        "tmj", "ldtk", "yaml", "yml",
    ],
    &["png", "pgm", "ppm", "pbm", "bmp", "jpg", "jpeg", "webp", "csv", "tsv", "dat", "grd", "img"],
    &["json", "txt"],
    &["zip", "gz", "tar", "tgz"],
];

trait Seekable: Read + Seek {}
impl<T: Read + Seek> Seekable for T {}

pub(super) struct Zip {
    archive: ZipArchive<Box<dyn Seekable>>,
    progress: Progress,
}

/// The file inside a gzip archive. The files beside it are those beside the archive.
pub(super) fn gunzip(mut source: Source) -> Result<Source> {
    let packed = source.rest()?;
    // The trailer has the size, unless that is past 4 GiB or there are several members.
    let likely = packed.last_chunk().map_or(0, |&size| u32::from_le_bytes(size));
    let bytes = unpack(MultiGzDecoder::new(&packed[..]), likely.into(), &source.progress)?;
    let is_suffixed = extension_of(&source.path) == "gz";
    let path = if is_suffixed { source.path.with_extension("") } else { source.path.clone() };
    Ok(Source::in_memory(path, bytes, source.folder, &source.progress))
}

/// The map in a zip archive, and the others that could have been read.
pub(super) fn unzip(mut source: Source, entry: Option<&str>) -> Result<(Source, Parts)> {
    let reader: Box<dyn Seekable> = match source.can_reopen {
        true => Box::new(BufReader::new(File::open(&source.path)?)),
        false => Box::new(Cursor::new(source.rest()?)),
    };
    let archive = ZipArchive::new(reader).map_err(damaged)?;
    let mut zip = Zip { archive, progress: source.progress.clone() };
    let (names, likeliest) = zip.maps()?;
    let usual = if likeliest == 1 { vec![0] } else { Vec::new() };
    let parts = Parts::choose(PartKind::Entry, names, entry, usual)?;
    let name = &parts.names[parts.only()?];
    let bytes = zip.unpack(name.as_ref()).map_err(|fault| fault.within(name))?;
    let folder = Folder::Archive(Rc::new(RefCell::new(zip)));
    Ok((Source::in_memory(name.into(), bytes, folder, &source.progress), parts))
}

impl Zip {
    /// The entries that could be maps, likeliest first, and how many are as likely as the first.
    fn maps(&self) -> Result<(Vec<String>, usize)> {
        if self.index_of("xl/workbook.xml".as_ref()).is_some() {
            refuse!("this is a spreadsheet: save it as CSV");
        }
        let rank = |name: &str| {
            let (path, lower) = (Path::new(name), name.to_lowercase());
            let is_litter = lower.starts_with("__macosx/")
                || ["readme", "license", "licence"].iter().any(|word| lower.contains(word));
            let extension = extension_of(path);
            MAP_EXTENSIONS.iter().position(|it| !is_litter && it.contains(&&*extension))
        };
        let names = self.archive.file_names().flatten();
        let mut maps: Vec<(usize, String)> =
            names.filter_map(|name| Some((rank(&name)?, name.into_owned()))).collect();
        maps.sort();
        let likeliest = maps.iter().take_while(|(rank, _)| *rank == maps[0].0).count();
        Ok((maps.into_iter().map(|(_, name)| name).collect(), likeliest))
    }

    pub fn index_of(&self, path: &Path) -> Option<usize> {
        let mut steps = Vec::new();
        for component in path.components() {
            match component {
                Component::Normal(step) => steps.push(step.to_str()?),
                Component::ParentDir => drop(steps.pop()?),
                _ => {}
            }
        }
        let names = [path.to_str()?, &steps.join("/")];
        self.archive.file_names().position(|name| name.is_ok_and(|name| names.contains(&&*name)))
    }

    pub fn unpack(&mut self, path: &Path) -> Result<Vec<u8>> {
        let index = self.index_of(path).ok_or_else(|| Fault::new("it is not in the archive"))?;
        let entry = self.archive.by_index(index).map_err(damaged)?;
        let size = entry.size();
        if size > MOST_UNPACKED {
            return Err(too_large());
        }
        unpack(entry, size, &self.progress)
    }
}

fn unpack(mut reader: impl Read, likely_size: u64, progress: &Progress) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    // The first step is small, so that a nested archive is found at once.
    let mut step = 1 << 16;
    loop {
        bytes.try_reserve_exact(step + 1).map_err(Fault::new)?;
        let count = reader.by_ref().take(step as u64).read_to_end(&mut bytes).map_err(damaged)?;
        if is_archive(&bytes) {
            refuse!("this is an archive inside an archive: unpack it, and open the map");
        } else if bytes.len() as u64 > MOST_UNPACKED {
            return Err(too_large());
        } else if count < step {
            return Ok(bytes);
        }
        progress.report(bytes.len() as f32 / likely_size.max(bytes.len() as u64) as f32)?;
        step = bytes.len().min(32 << 20);
    }
}

fn too_large() -> Fault {
    let megabytes = MOST_UNPACKED >> 20;
    Fault::new(format_args!(
        "it unpacks to more than the limit of {megabytes} MiB: unpack it first, and open the map"
    ))
}

fn damaged(error: impl std::fmt::Display) -> Fault {
    Fault::new(error).within("the archive cannot be unpacked")
}
