//! Query lists as spreadsheets and scripts write them.

use super::*;

fn queries(text: &str) -> Result<Vec<[Cell; 2]>, String> {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, text).unwrap();
    let list = read_queries(file.path()).map_err(|error| error.to_string())?.list;
    Ok(list.iter().map(|query| [query.start, query.goal]).collect())
}

#[test]
fn a_header_says_which_column_is_which() {
    for text in [
        "7 2 3 1",
        "# from the survey\n#1,2,3,4\n7,2,3,1",
        "x1,x2,y1,y2\n7,3,2,1",
        "x0 y0 x1 y1\n7 2 3 1",
        "# x1 x2 y1 y2\n7.0e0,3,2,1",
        "sep=|\nGoal Y|Goal X|Start Y|Start X\n1|3|2|7",
        "name,start_row,start_col,end_row,end_col,note\n\"Hut, north face\",2,7,1,3,",
        "name;sx;sy;gx;gy;km\n#1;7;2;3;1;4,5",
        "\tfromX\tfromY\ttoX\ttoY\n0\t7\t2\t3\t1",
        "from,to,x1,y1,x2,y2,who,why\nhut,top,7,2,3,1,us,fun",
    ] {
        assert_eq!(queries(text), Ok(vec![[Cell::new(7, 2), Cell::new(3, 1)]]), "{text}");
    }
}

#[test]
fn unclear_names_and_spreadsheet_errors_are_refused() {
    for (text, cause) in [
        ("a,b,c,d\n1,2,3,4", "the start's column"),
        ("x,y,x,y\n1,2,3,4", "the start's column"),
        ("x1,y1,x2,y2,end_y\n1,2,3,4,5", "the goal's row"),
        ("lat1,lon1,lat2,lon2\n1,2,3,4", "name the four"),
        ("1,2,3,4\n#N/A,2,3,4", "line 2: “#N/A”"),
        ("x1,y1,x2,y2\n#REF!,#REF!,#REF!,#REF!", "line 2: “#REF!”"),
        ("x1,y1,x2,y2\n1,,3,4", "line 2: “”"),
        ("x1 y1 x2 y2\n0 1 2 3 4", "found 5"),
    ] {
        let message = queries(text).unwrap_err();
        assert!(message.contains(cause), "{message}");
    }
}
