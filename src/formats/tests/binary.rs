//! Rasters with a header beside them, or with none.

use std::fs;

use super::*;

pub(super) const ESRI: &str = "BYTEORDER M\r\nNROWS 2\r\nNCOLS 3\r\nNBITS 16\r\nNODATA -9999\r\n\
    ULXMAP 500015\r\nULYMAP 3999985\r\nXDIM 30\r\nYDIM 30\r\n";

pub(super) const ENVI: &str = "ENVI\ndescription = {\n a = b}\nsamples = 3\nlines = 2\nbands = 2\n\
    data type = 2\nbyte order = 1\ninterleave = bip\n\
    map info = {UTM, 1, 1, 500000, 30, 30, 30, 11, North, WGS-84, units=Meters}\n";

fn open_with_header(
    header: &str,
    samples: &[i16],
    options: &ReadOptions,
) -> Result<Opened, FileError> {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.hdr"), header).unwrap();
    let bytes = Vec::from_iter(samples.iter().flat_map(|sample| sample.to_be_bytes()));
    fs::write(folder.path().join("a.bil"), bytes).unwrap();
    read(&folder.path().join("a.bil"), options, &Progress::default())
}

#[test]
fn an_esri_header_places_its_cells_by_their_centres() {
    let none = ReadOptions::default();
    let opened = open_with_header(ESRI, &[1, -2, 3, 4, -9999, 6], &none).unwrap();
    assert_eq!(heights(&opened), "1 -2 3 / 4 NaN 6");
    assert_eq!([place(&opened).west, place(&opened).north], [5e5, 4e6]);
    let refusal = |header: &str| open_with_header(header, &[0; 6], &none).unwrap_err().to_string();
    assert!(refusal(&ESRI.replace("NROWS 2", "NROWS 9000")).contains("claims 3×9000 cells"));
    assert!(refusal(&ESRI.replace("BYTEORDER M", "")).contains("a.hdr: it needs a byteorder"));
    assert!(try_open("a.bil", [0; 12], &none).unwrap_err().to_string().contains("a.hdr"));
}

#[test]
fn a_band_is_found_in_every_layout() {
    let layouts = [
        ("bip", [1, 7, 2, 8, 3, 9, 4, 10, 5, 11, 6, 12]),
        ("bil", [1, 2, 3, 7, 8, 9, 4, 5, 6, 10, 11, 12]),
        ("bsq", [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12]),
    ];
    for (layout, samples) in layouts {
        let open =
            |options| open_with_header(&ENVI.replace("bip", layout), &samples, &options).unwrap();
        assert!(matches!(open(ReadOptions::default()).question, Some(Question::Part(_))));
        let second = ReadOptions { band: Some(2), ..ReadOptions::default() };
        assert_eq!(heights(&open(second.clone())), "7 8 9 / 10 11 12");
        assert_corner_at(&open(second.clone()).scene.map, 0.000_136, -116.999_865, 1e-6);
        assert_eq!(heights(&open(ReadOptions { crop: corners("1,1", "2,1"), ..second })), "11 12");
    }
}

#[test]
fn a_raw_file_is_a_square_of_little_endian_heights() {
    let bytes = [1, 2, 40_000, 65_535].map(u16::to_le_bytes).concat();
    let named = |bytes| try_open("hills.R16", bytes, &ReadOptions::default());
    assert_eq!(heights(&named(&bytes[..]).unwrap()), "1 2 / 40000 65535");
    assert!(named(&bytes[..6]).unwrap_err().to_string().contains("not a square"));
}
