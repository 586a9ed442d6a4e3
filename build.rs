//! Does once, at build time, work that the program would otherwise do at each start.

use std::process::Command;
use std::{env, io};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=build.rs");
    // Bevy brings some 400,000 relocations, which every command waits for. Packed ones load faster.
    if cfg!(feature = "gui") && glibc_version().is_some_and(|version| version >= (2, 36)) {
        println!("cargo::rustc-link-arg-bins=-Wl,-z,pack-relative-relocs");
    }
    // It also brings hundreds of constructors, which run sooner side by side than on a page each.
    // GNU ld puts them so unasked, but Rust links this target with LLD.
    if cfg!(feature = "gui") && env::var("TARGET").is_ok_and(|it| it == "x86_64-unknown-linux-gnu")
    {
        println!("cargo::rustc-link-arg-bins=-Wl,-z,keep-text-section-prefix");
    }
    #[cfg(feature = "formats")]
    unpack_coordinate_systems()?;
    Ok(())
}

/// Known only when the program is built for the machine that builds it.
fn glibc_version() -> Option<(u32, u32)> {
    if env::var_os("HOST") != env::var_os("TARGET") {
        return None;
    }
    let output = Command::new("getconf").arg("GNU_LIBC_VERSION").output().ok()?.stdout;
    let mut numbers = str::from_utf8(&output).ok()?.trim().strip_prefix("glibc ")?.split('.');
    Some((numbers.next()?.parse().ok()?, numbers.next()?.parse().ok()?))
}

#[cfg(feature = "formats")]
fn unpack_coordinate_systems() -> io::Result<()> {
    use std::fs::File;
    use std::path::PathBuf;

    use flate2::read::GzDecoder;

    const TABLE: &str = "assets/epsg.tsv.gz";
    println!("cargo::rerun-if-changed={TABLE}");
    let folder = PathBuf::from(env::var_os("OUT_DIR").expect("Cargo sets OUT_DIR"));
    let mut unpacked = File::create(folder.join("epsg.tsv"))?;
    io::copy(&mut GzDecoder::new(File::open(TABLE)?), &mut unpacked).map(drop)
}
