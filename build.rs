//! Unpacks the table of coordinate systems, so that the program need not at each start.

#[cfg(not(feature = "formats"))]
fn main() {
    println!("cargo::rerun-if-changed=build.rs");
}

#[cfg(feature = "formats")]
fn main() -> std::io::Result<()> {
    use std::fs::File;
    use std::path::PathBuf;
    use std::{env, io};

    use flate2::read::GzDecoder;

    const TABLE: &str = "assets/epsg.tsv.gz";
    println!("cargo::rerun-if-changed={TABLE}");
    let folder = PathBuf::from(env::var_os("OUT_DIR").expect("Cargo sets OUT_DIR"));
    let mut unpacked = File::create(folder.join("epsg.tsv"))?;
    io::copy(&mut GzDecoder::new(File::open(TABLE)?), &mut unpacked).map(drop)
}
