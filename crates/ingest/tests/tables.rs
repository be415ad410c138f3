//! Formats, recipes and the messages for bad files.

use ndarray::array;
use rbfnet_core::{Answers, Dataset, Task};
use rbfnet_ingest::{Format, Recipe, artifact};

fn read(format: Format, text: &str, recipe: &Recipe) -> Result<Dataset, String> {
    format
        .read("data.txt", text.into())
        .and_then(|table| recipe.apply(&table))
        .map_err(|error| error.to_string())
}

fn labels(data: &Dataset) -> Vec<(&str, f64)> {
    data.classes.iter().map(|class| (class.label.as_str(), class.code)).collect()
}

#[test]
fn every_format_gives_the_same_numbers() {
    let header = "% note\n@RELATION r\n@attribute 'a, b' real[0,9]\n@ATTRIBUTE c numeric\n@attribute y{1,3}\n#@inputs a\n@data\n";
    let files = [
        (Format::Csv, "\u{feff}\"a, b\",c,y\r\n1.5, 2,3\r\n\r\n,,\r\n-4,5e-1,1.0".to_owned()),
        (Format::Csv, "a, b;c, d;y\n1.5;2;3\n-4;0.5;1\n".to_owned()),
        (Format::Csv, "a\tc\ty\n1.5\t+2\t3\n-4\t.5\t1\n".to_owned()),
        (Format::Csv, "a,c,y,,\n1.5,2,3,,\n-4,0.5,1,,\n".to_owned()),
        (Format::Csv, "Results, 3 May;;\nsep=;\n\na;c;y\n1.5;2;3\n-4;0.5;1\n".to_owned()),
        (Format::CsvNoHeader, "1.5,2,3\n-4,0.5,1\n".to_owned()),
        (Format::Whitespace, " 1.5\t2  3\n\n-4 0.5 1".to_owned()),
        (Format::Tsoulos, "2\n3\n1.5 2 3.000\n-4 0.5 1.000\n".to_owned()),
        (Format::Arff, format!("{header}1.5,2,'3'\n% note\n-4, 0.5, 1\n")),
        (Format::Keel, format!("{header}1.5, 2, 3\r\n-4, 0.5, 1")),
    ];
    for (format, text) in files {
        let data = read(format, &text, &Recipe::default()).unwrap();
        assert_eq!(
            (&data.x, &data.answers),
            (&array![[1.5, 2.0], [-4.0, 0.5]], &Answers::Classes(vec![1, 0])),
            "{text}"
        );
        assert_eq!(data.classes[1].code, 3.0);
        assert_eq!(artifact::read(artifact::write(&data, "a test").unwrap()).unwrap(), data);
    }
}

#[test]
fn a_recipe_does_each_of_its_steps() {
    let text = "@attribute id real\n@attribute size {s,m,l}\n@attribute y real\n@attribute ok {a}\n@data\n7,l,30,yes\n8,s,#N/A,no\n9,s,10,no\n1,m,15,4";
    let recipe = Recipe {
        target: Some("2".into()),
        task: Some(Task::Regression),
        drop: vec!["id".into()],
        skip_rows_with: Some("#N/A".into()),
        codes: [("yes".into(), 1.0), ("no".into(), 0.0)].into(),
        number_levels_from: Some(1.0),
        number_rows: true,
        divide_inputs: Some(2.0),
        min_max_target: true,
        ..Recipe::default()
    };
    let data = read(Format::Keel, text, &recipe).unwrap();
    assert_eq!(data.x * 2.0, array![[1.0, 3.0, 1.0], [2.0, 1.0, 0.0], [3.0, 2.0, 4.0]]);
    assert_eq!(data.answers, Answers::Values(vec![1.0, 0.0, 0.25]));
}

#[test]
fn classes_keep_their_labels_and_take_their_codes() {
    let classes = |text, recipe| read(Format::Csv, text, recipe).unwrap();
    let (plain, declared) = (
        Recipe::default(),
        Recipe { classes: [("R".into(), 0.0), ("B".into(), 0.5)].into(), ..Recipe::default() },
    );
    assert_eq!(labels(&classes("x,y\n1,B\n2,R", &declared)), [("R", 0.0), ("B", 0.5)]);
    assert_eq!(labels(&classes("x,y\n1,10\n2,9\n3,9.0", &plain)), [("9", 9.0), ("10", 10.0)]);
    assert_eq!(
        labels(&classes("x,y\n1,None\n2,01\n3,1", &plain)),
        [("01", 0.0), ("1", 1.0), ("None", 2.0)]
    );
    assert!(
        read(Format::Csv, "x,y\n1,B\n2,Q", &declared)
            .unwrap_err()
            .starts_with("data.txt:3: unknown class `Q`")
    );
}

#[test]
fn a_column_serves_only_the_wanted_name_that_it_is_spelt_like() {
    let table = Format::Csv.read("data.txt", "x,y\n1,2\n".into()).unwrap();
    assert_eq!(table.matrix(&["X".into(), "y".into()]).unwrap(), array![[1.0, 2.0]]);
    assert!(
        table.matrix(&["X".into(), "x".into()]).unwrap_err().to_string().contains("no column `X`")
    );
}

#[test]
fn coded_columns_keep_the_limit_on_numbers() {
    let recipe = Recipe { codes: [("low".into(), 0.0)].into(), ..Recipe::default() };
    assert!(
        read(Format::Csv, "a,y\nlow,0\n1e200,1\n", &recipe).unwrap_err().contains("within ±1e100")
    );
}

#[test]
fn classes_can_be_merged_and_thinned_evenly() {
    let text =
        format!("a,y\n{}", (0..12).map(|row| format!("{row},{}\n", row % 3)).collect::<String>());
    let rename_classes = [("0", "few"), ("1", "many"), ("2", "many")]
        .map(|(old, new)| (old.into(), new.into()))
        .into();
    let recipe = Recipe {
        rename_classes,
        rows_per_class: Some(3),
        task: Some(Task::Classification),
        ..Recipe::default()
    };
    let data = read(Format::Csv, &text, &recipe).unwrap();
    assert_eq!(
        (labels(&data), data.x.column(0).to_vec()),
        (vec![("few", 0.0), ("many", 1.0)], vec![0.0, 3.0, 6.0, 1.0, 4.0, 8.0])
    );
}

#[test]
fn the_schwefel_sample_is_noisy_only_where_asked() {
    let data = rbfnet_ingest::Schwefel::default().generate();
    let Answers::Values(values) = &data.answers else { panic!() };
    let noise = |row: usize| {
        values[row] - 837.965_774 + data.x.row(row).mapv(|x| x * x.abs().sqrt().sin()).sum()
    };
    let spread = |rows: std::ops::Range<usize>| {
        (rows.map(|row| noise(row).powi(2)).sum::<f64>() / 2000.0).sqrt()
    };
    // The function's standard deviation over the square is about 274.
    assert!((2.55..2.95).contains(&spread(0..2000)) && spread(2000..4000) < 1e-9);
    assert!(data.x.iter().all(|x| x.abs() <= 500.0) && data.x.iter().any(|&x| x < -499.0));
}

#[test]
fn a_fault_names_its_file_line_and_cause() {
    for (text, start) in [
        ("a,y\r\n1,0\r\n\r\n\r\n2\r\n", "data.txt:5: this row has 1 values, but the table has 2"),
        ("a,y\n1,\"two\nlines\"\n2,1,3\n", "data.txt:4: this row has 3 values"),
        ("a,y\n1,0\ninf,1\n", "data.txt:3: `inf` in column `a` is not a finite"),
        ("a,y\n1,0\n2,1\n2,NaN\n3,1\n3,1\n3,1\n3,1\n3,1\n3,1\n", "data.txt:4: `NaN` in column `y`"),
        ("a,y\n1,0\n12kg,1\n", "data.txt:3: `12kg` in column `a` is not a number"),
        ("a,y\n1,0\n2,1\n3,\n", "data.txt:4: column `y` is empty"),
        ("a,y\n1,0.1\n2,0.7\n3,n/a\n4,2.5\n", "data.txt:4: `n/a` in column `y` is not a number"),
        (
            ",a,y\n0.5,1,0\n1,2,1\n",
            "data.txt: the first line gives column 0, counted from 0, no name",
        ),
        ("5.1,0\n4.9,1\n", "data.txt:1: this line holds numbers"),
        ("Results,,\n\na,b,y\n1,x,0\n1,2,1\n1,3,1\n", "data.txt:4: `x` in column `b`"),
        ("a,a\n1,0\n", "data.txt:1: two columns are named `a`"),
        ("a,y\n1,x\n2,x\n", "data.txt: column `y` holds only one class"),
        ("a,y\n", "data.txt: the file has no rows"),
    ] {
        let message = read(Format::Csv, text, &Recipe::default()).unwrap_err();
        assert!(message.starts_with(start), "{message}");
    }
}
