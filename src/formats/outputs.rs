//! Checks, before any work is done, that writing a file will harm no other.

use std::fs;
use std::path::{Path, PathBuf};

use super::folder::Folder;
use super::identify::extension_of;
use super::surface::names_geotiff;
use super::{FileError, prj};
use crate::map::{Crs, Georeference, Map};

/// Refuses to write to a file that was read, by whatever name.
pub fn spare_inputs<'a>(
    inputs: impl IntoIterator<Item = &'a PathBuf>,
    output: &Path,
) -> Result<(), FileError> {
    let Ok(same) = output.canonicalize() else { return Ok(()) };
    if inputs.into_iter().any(|input| input.canonicalize().is_ok_and(|input| input == same)) {
        let cause = "this file was read as input and is never overwritten; choose another name";
        return Err(FileError::new(output, cause));
    }
    Ok(())
}

/// Refuses a name for a scene that promises another format, or that another kind of file has.
pub fn check_scene_path(path: &Path) -> Result<(), FileError> {
    const OTHER_FORMATS: [&str; 16] = [
        "tif", "tiff", "asc", "hgt", "png", "gif", "jpg", "map", "scen", "csv", "gpx", "geojson",
        "prj", "shp", "zip", "gz",
    ];
    if OTHER_FORMATS.contains(&&*extension_of(path)) {
        return Err(FileError::new(path, "a scene is JSON, so end its name in .json"));
    }
    if path.is_file() && fs::read(path).is_ok_and(|old| !old.is_empty() && !is_scene(&old)) {
        return Err(FileError::new(path, "this is not a scene, so it is not replaced by one"));
    }
    Ok(())
}

/// It may be damaged, or from another version.
fn is_scene(bytes: &[u8]) -> bool {
    let text = encoding_rs::UTF_8.decode(bytes).0;
    text.trim_start().starts_with('{') && text.contains("\"scenario\"")
}

/// What must be done to the `.prj` beside a grid, so that the grid lies over its map.
pub(super) enum PrjChange {
    Keep,
    /// With its text.
    Write(PathBuf, String),
    Remove(PathBuf),
}

/// Refuses a name for a surface whose `.prj` would be another file's too.
pub fn check_surface_path(path: &Path, map: &Map) -> Result<(), FileError> {
    if names_geotiff(path) { Ok(()) } else { prj_change(path, map).map(drop) }
}

pub(super) fn prj_change(grid: &Path, map: &Map) -> Result<PrjChange, FileError> {
    /// A new `.prj` would give these a place. World files stand for their pictures.
    const TAKE_A_PRJ: [&str; 11] =
        ["shp", "bil", "bip", "bsq", "flt", "grd", "sdat", "tfw", "pgw", "jgw", "wld"];
    /// An old `.prj` is surely not for these.
    const NEED_NO_PRJ: [&str; 8] = ["png", "svg", "pdf", "gif", "geojson", "gpx", "json", "qml"];

    let crs = map.georeference.as_ref().and_then(Georeference::known_crs);
    let text = crs.as_ref().map(|crs| crs.wkt().map_or_else(|| crs.to_string(), String::from));
    let [usual, other] = prj::paths_beside(grid);
    let old = [&usual, &other].into_iter().find(|path| path.exists()).cloned();
    let refusal = |prj: &Path, owner: Option<PathBuf>| {
        let owner = owner.map_or("another file".into(), |owner| owner.display().to_string());
        let cause = format!("it would change {}, which belongs to {owner}", prj.display());
        Err(FileError::new(grid, format_args!("{cause}; choose another name")))
    };
    match (old, text) {
        _ if grid.exists() && !grid.is_file() => Ok(PrjChange::Keep),
        (None, None) => Ok(PrjChange::Keep),
        (None, Some(text)) => match namesake(grid, |extension| TAKE_A_PRJ.contains(&extension)) {
            None => Ok(PrjChange::Write(usual, text)),
            owner => refusal(&usual, owner),
        },
        (Some(_), Some(_)) if crs.is_some_and(|crs| is_beside(grid, &crs)) => Ok(PrjChange::Keep),
        (Some(old), text) => match namesake(grid, |extension| !NEED_NO_PRJ.contains(&extension)) {
            None if grid.exists() => Ok(match text {
                Some(text) => PrjChange::Write(old, text),
                None => PrjChange::Remove(old),
            }),
            owner => refusal(&old, owner),
        },
    }
}

/// Whether the `.prj` beside a grid names this system, and says nothing that would change its values.
fn is_beside(grid: &Path, crs: &Crs) -> bool {
    let Ok(stated) = prj::read_beside(grid, &Folder::Disk).map(|metadata| metadata.stated) else {
        return false;
    };
    let is_same =
        |old: Crs| old == *crs || old.epsg_code().is_some_and(|code| Some(code) == crs.epsg_code());
    stated.leaves_heights_alone() && stated.crs.is_some_and(is_same)
}

/// Another file beside a grid, whose name differs only by an extension that passes a test.
fn namesake(grid: &Path, test: impl Fn(&str) -> bool) -> Option<PathBuf> {
    let folder = grid.parent().filter(|folder| !folder.as_os_str().is_empty());
    let entries = fs::read_dir(folder.unwrap_or(".".as_ref())).ok()?.flatten();
    let files = entries.map(|entry| grid.with_file_name(entry.file_name()));
    let others = files.filter(|file| file.file_stem() == grid.file_stem() && file != grid);
    others
        .filter(|file| file.is_file() && extension_of(file) != "prj" && test(&extension_of(file)))
        .max_by_key(|file| extension_of(file) == "shp")
}
