//! Tables as people, Windows and spreadsheets save them.

use ndarray::array;
use rbfnet_core::{Dataset, Kind};
use rbfnet_ingest::{Reading, Recipe, read_table};

const JANUARY_31: f64 = 1_706_659_200.0;

fn read(bytes: &[u8]) -> Result<(Dataset, Vec<String>), String> {
    let table = Reading::default().of("data", bytes).and_then(|reader| reader.whole());
    table
        .and_then(|table| Recipe::default().apply_with_remarks(&table))
        .map_err(|error| error.to_string())
}

#[test]
fn every_spelling_gives_the_clean_tables_values() {
    let clean =
        "size,colour,when,y\n1234.5,red,2024-01-31,a\n,blue,2024-02-01,b\n-2,red,2024-02-02,a\n";
    let utf16 = Vec::from_iter(
        format!("\u{feff}{}", clean.replace(',', "\t")).encode_utf16().flat_map(u16::to_le_bytes),
    );
    let texts = [
        clean,
        &clean.replace('\n', "\r"),
        "size;colour;when;y\r\n1.234,5;red;31.01.2024;a\r\nNA;blue;01.02.2024;b\r\n-2;Red;02.02.2024;a\r\n",
        "Stock list\n\nsize,colour,when,y\n\"1,234.5\", red ,1/31/2024,a\n#N/A,blue,2/1/2024,b\n,,,\n-2,red,2/2/2024,a\nTotal,,,\n",
        "id,size,colour,when,y\n7,1234.5,red,31/01/24,a\n8,?,blue,01/02/24,b\n9,−2,red,02/02/24,a\n",
        "@relation r\n@attribute size real\n@attribute colour {red,blue}\n@attribute when date\n@attribute y {a,b}\n@data\n\
         {0 1234.5,2 2024-01-31}\n?,blue,2024-02-01,b\n{0 -2,2 2024-02-02}\n",
    ];
    let files = ["xlsx", "ods", "xls", "parquet"]
        .map(|ending| std::fs::read(format!("tests/saved/table.{ending}")).unwrap());
    for bytes in texts
        .iter()
        .map(|text| text.as_bytes())
        .chain([&utf16[..]])
        .chain(files.iter().map(Vec::as_slice))
    {
        let (data, _) = read(bytes).unwrap();
        let expected = array![
            [1234.5, 1.0, JANUARY_31],
            [0.25, 0.0, JANUARY_31 + 86_400.0],
            [-2.0, 1.0, JANUARY_31 + 172_800.0]
        ];
        assert_eq!(
            data.x.mapv(|value| if value.is_nan() { 0.25 } else { value }),
            expected,
            "{}",
            String::from_utf8_lossy(bytes)
        );
        assert!(
            matches!(&data.kinds[..], [Kind::Number, Kind::Category(levels), Kind::Time { .. }] if levels.len() == 2)
        );
    }
    assert_eq!(read_table("tests/saved/table.parquet").unwrap().rows(), 3);
}

#[test]
fn what_is_ambiguous_is_refused_by_name() {
    assert!(
        read(b"when,y\n01/02/2024,a\n03/04/2024,b\n").unwrap_err().contains(
            "data:2: `01/02/2024` in column `when` could have the day or the month first"
        )
    );
    assert!(
        read(b"size\ty\n1,234\ta\n2,345\tb\n").unwrap_err().contains("could have a decimal comma")
    );
}

#[test]
fn types_come_from_the_whole_column_and_an_identifier_is_no_input() {
    let row = |row: usize| {
        format!(
            "C{row:05},{},{}\n",
            if row == 2999 { "0.5".into() } else { (row % 7).to_string() },
            ["None", "NA", "01"][row % 3]
        )
    };
    let (data, remarks) =
        read(format!("customer,late,y\n{}", (0..3000).map(row).collect::<String>()).as_bytes())
            .unwrap();
    assert_eq!((data.x.dim(), data.x[[2999, 0]]), ((3000, 1), 0.5));
    assert_eq!(Vec::from_iter(data.classes.iter().map(|class| &class.label)), ["01", "NA", "None"]);
    assert!(remarks[0].starts_with("left out column `customer`"));
}
