//! The coordinate systems that have EPSG codes, as the build script lays them out.

static TEXT: &str = include_str!(concat!(env!("OUT_DIR"), "/epsg.txt"));
/// By rising code: where in `TEXT` the PROJ string begins, where the WKT begins, and where it ends.
static INDEX: &[(u16, [u32; 3])] = include!(concat!(env!("OUT_DIR"), "/epsg_index.rs"));

/// One system, in both notations.
pub(super) struct Definition {
    pub proj4: &'static str,
    pub wkt: &'static str,
}

pub(super) fn definition(code: u16) -> Option<Definition> {
    let position = INDEX.binary_search_by_key(&code, |entry| entry.0).ok()?;
    let [start, middle, end] = INDEX[position].1.map(|offset| offset as usize);
    Some(Definition { proj4: &TEXT[start..middle], wkt: &TEXT[middle..end] })
}
