//! World files and `.aux.xml`.

use png::{BitDepth, ColorType};

use super::*;

/// Opens the first of some files in one folder.
fn open_together(files: &[(&str, &[u8])]) -> Result<Opened, FileError> {
    let folder = tempfile::tempdir().unwrap();
    files.iter().for_each(|(name, bytes)| std::fs::write(folder.path().join(name), bytes).unwrap());
    read(&folder.path().join(files[0].0), &ReadOptions::default(), &Progress::default())
}

#[test]
fn a_world_file_and_a_prj_place_a_tiff_or_a_png() {
    let tiff = std::fs::read(fixture("plain.tif")).unwrap();
    let png = pictures::png(ColorType::Grayscale, BitDepth::Eight, &[10, 100, 200]);
    let world = b"30,0\r\n0\r\n0\r\n-20\r\n500000\r\n0\r\n";
    for (name, bytes, world_name) in
        [("a.tif", &tiff, "a.tfw"), ("a.tiff", &tiff, "a.WLD"), ("a.png", &png, "a.pngw")]
    {
        let opened =
            open_together(&[(name, bytes), (world_name, world), ("a.prj", b"EPSG:32611")]).unwrap();
        assert_corner_at(&opened.scene.map, 0.0, -117.0, 1e-9);
        assert_eq!((place(&opened).cell_height, opened.companions.len()), (20.0, 2));
    }
    let cut = open_together(&[("a.tif", &tiff), ("a.tfw", &world[..12])]).unwrap_err();
    assert!(cut.to_string().contains("a.tfw: expected the six numbers"), "{cut}");
}

#[test]
fn an_aux_xml_gives_the_place_and_the_values() {
    let aux = format!(
        r#"<PAMDataset><SRS dataAxisToSRSAxisMapping="1,2">{}</SRS>
        <GeoTransform> 4.99985e+05, 30, 0, 15, 0, -30</GeoTransform><Metadata><MDI key="a">b</MDI></Metadata>
        <PAMRasterBand band="1"><NoDataValue>1.0E+02</NoDataValue><Scale>0.5</Scale>
        <Offset>5</Offset><UnitType>km</UnitType></PAMRasterBand></PAMDataset>"#,
        grids::wkt(32611).replace('"', "&quot;")
    );
    let png = pictures::png(ColorType::Grayscale, BitDepth::Eight, &[10, 100, 200]);
    let opened = open_together(&[("a.png", &png), ("a.png.aux.xml", aux.as_bytes())]).unwrap();
    assert_eq!(heights(&opened), "10000 NaN 105000");
    assert_corner_at(&opened.scene.map, 0.0, -117.0, 1e-9);
}
