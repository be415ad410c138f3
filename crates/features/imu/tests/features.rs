//! The transform against NumPy's, the windows' rules, and the messages for bad logs.

use std::f64::consts::TAU;
use std::io::Cursor;

use rbfnet_core::parameters::Parameters;
use rbfnet_core::{Dataset, Seed, Splits};
use rbfnet_imu::{Extraction, Imu, Log, Spectrum};
use rbfnet_ingest::{Format, Recipe, Table};

#[test]
fn the_transform_matches_numpys() {
    let oracle: serde_json::Value = serde_json::from_str(include_str!("oracles/dft.json")).unwrap();
    for case in oracle["cases"].as_array().unwrap() {
        let [samples, expected] = ["samples", "magnitudes"]
            .map(|key| serde_json::from_value::<Vec<f64>>(case[key].clone()).unwrap());
        let (mut spectrum, tolerance) = (
            Spectrum::new(100),
            1e-12 * samples.iter().map(|sample| sample.abs()).sum::<f64>().max(1.0),
        );
        let bins = spectrum.of(&samples);
        assert_eq!(bins.len(), expected.len());
        assert!(
            bins.iter()
                .zip(expected)
                .all(|(bin, expected)| (bin.norm() - expected).abs() <= tolerance),
            "{}",
            case["name"]
        );
    }
}

/// Samples with these numbers at 100 Hz: 3 + 2 sin at 12 Hz on `a`, and 4 on `b`.
fn rows(samples: impl IntoIterator<Item = u32>, label: &str) -> String {
    let row = |time: f64| format!("{time},{},4{label}\n", 3.0 + 2.0 * (TAU * 12.0 * time).sin());
    samples.into_iter().map(|sample| row(f64::from(sample) / 100.0)).collect()
}

fn extract(settings: &[(&str, &str)], logs: &[(Option<&str>, String)]) -> Result<Table, String> {
    let mut imu = Imu::default().with("channels", "a")?;
    settings.iter().try_for_each(|(name, value)| imu.set(name, value))?;
    let mut extraction = Extraction::new(&imu, Vec::new())?;
    for (at, (label, text)) in logs.iter().enumerate() {
        let log = Log {
            file: "log.csv".into(),
            recording: at.to_string(),
            label: label.map(String::from),
        };
        extraction.add(&log, Cursor::new(text)).map_err(|error| error.to_string())?;
    }
    Ok(Format::Parquet.read("features", extraction.finish().unwrap()).unwrap())
}

fn numbers(table: &Table, names: &[&str]) -> Vec<f64> {
    table
        .matrix(&names.iter().map(|&name| name.into()).collect::<Vec<_>>())
        .unwrap()
        .into_iter()
        .collect()
}

#[test]
fn bins_and_bands_have_their_closed_forms() {
    let log = [(None, format!("time,a,b\n{}", rows(0..100, "")))];
    let bins =
        extract(&[("features", "bins"), ("n", "13"), ("channels", "a, norm(b,b)")], &log).unwrap();
    let bands = extract(&[], &log).unwrap();
    let found = [
        numbers(&bins, &["a 0 Hz", "a 11 Hz", "a 12 Hz", "norm(b,b) 0 Hz"]),
        numbers(&bands, &["a 11-20 Hz", "a 41-50 Hz"]),
    ]
    .concat();
    let expected = [300.0, 0.0, 100.0, 400.0 * 2f64.sqrt(), 1000f64.sqrt().ln(), 1e-9f64.ln()];
    assert!(
        found.iter().zip(expected).all(|(found, expected)| (found - expected).abs() < 1e-9),
        "{found:?}"
    );
}

#[test]
fn a_window_spans_no_gap_no_change_of_label_and_no_two_recordings() {
    let first = [
        rows(0..170, ",grass"),
        rows(171..330, ",grass"),
        rows(330..440, ",tile"),
        rows(440..600, ","),
        rows(600..750, ",tile"),
    ];
    let logs = [
        (None, format!("time,a,b,Label\n{}", first.concat())),
        (Some("sand"), format!("time,a,b\n{}", rows(750..900, ""))),
    ];
    let table = extract(&[], &logs).unwrap();
    assert_eq!(numbers(&table, &["time"]), [0.0, 1.71, 3.3, 6.0, 7.5]);
    assert_eq!(table.text("label").unwrap(), ["grass", "grass", "tile", "tile", "sand"]);

    let halves = extract(&[("overlap", "0.5"), ("features", "bins"), ("n", "13")], &logs).unwrap();
    assert_eq!(numbers(&halves, &["time"]), [0.0, 0.5, 1.71, 2.21, 3.3, 6.0, 6.5, 7.5, 8.0]);
    assert!(
        numbers(&halves, &["a 12 Hz"]).iter().all(|magnitude| (magnitude - 100.0).abs() < 1e-9)
    );
}

#[test]
fn a_log_as_a_spreadsheet_saves_it_gives_the_same_features() {
    let clean = format!("time,a,b\n{}", rows(0..200, ""));
    let features =
        |text: String| numbers(&extract(&[], &[(None, text)]).unwrap(), &["time", "a 11-20 Hz"]);
    for text in [
        format!(
            "\u{feff}Run 5, the yard\r\n\r\n{}",
            clean.replace(',', ";").replace('.', ",").replace('\n', "\r\n")
        ),
        clean.replace("time,a", "\"Time\", A").replace('\n', ",\n,,\n"),
        clean.replace(',', "\t"),
    ] {
        assert_eq!(features(text), features(clean.clone()));
    }
}

#[test]
fn each_fault_is_named_with_its_file() {
    let log = |body: String| format!("time,a,b\n{body}");
    for (settings, text, start) in [
        (
            &[][..],
            log(rows(0..99, "")),
            "log.csv: this recording has 99 samples, and is shorter than a window",
        ),
        (&[], log(rows((0..50).chain(40..200), "")), "log.csv:52: time runs backwards"),
        (
            &[],
            log(rows((0..400).step_by(2), "")),
            "log.csv:12: the samples up to here come at about 50 Hz, not the stated 100",
        ),
        (
            &[("rate", "80")],
            log(rows(0..200, "")),
            "log.csv:81: the samples up to here come at about 100 Hz, not the stated 80",
        ),
        (
            &[("channels", "a,c")],
            log(rows(0..200, "")),
            "log.csv: the channel is missing: unknown column `c`",
        ),
        (&[("label", "terrain")], log(rows(0..200, "")), "log.csv: the label is missing"),
        (
            &[],
            log(rows((0..300).filter(|sample| sample % 60 > 0), "")),
            "log.csv: between gaps in time and changes of label, this recording has at most 59",
        ),
        (
            &[],
            log("0,1,1\n\n0.01,nan,1\n".into()),
            "log.csv:4: `nan` in column `a` is not a number",
        ),
        (&[], log("0,1,1\n0.01,1,1\n0.02".into()), "log.csv:4: this row has 1 values"),
        (
            &[],
            "time,a,label\n0,1,snow\n0.01,1,Snow\n".into(),
            "log.csv:3: the label `Snow` is `snow` in the row above",
        ),
        (&[("n", "51")], String::new(), "a window of 100 samples has at most 50 bands"),
    ] {
        let message = extract(settings, &[(None, text)]).err().unwrap();
        assert!(message.starts_with(start), "{message}");
    }
}

/// Windows, as (recording, start).
type Side = Vec<(f64, f64)>;

/// Each split's training and test windows.
fn sides(overlap: &str, labels: &[&str]) -> (Dataset, Vec<[Side; 2]>) {
    let logs: Vec<_> = labels
        .iter()
        .map(|&label| (Some(label), format!("time,a,b\n{}", rows(0..3000, ""))))
        .collect();
    let table = extract(&[("overlap", overlap)], &logs).unwrap();
    let (data, places) =
        (Recipe::default().apply(&table).unwrap(), numbers(&table, &["recording", "time"]));
    let splits = Splits::Folds { folds: 4, repeats: 1 };
    let sides = splits.ids().into_iter().map(|id| splits.split(&data, id, Seed(1)).unwrap());
    let sides = sides
        .map(|split| {
            [split.train, split.test]
                .map(|rows| rows.iter().map(|row| (places[2 * row], places[2 * row + 1])).collect())
        })
        .collect();
    (data, sides)
}

#[test]
fn recordings_are_held_out_whole_and_are_never_inputs() {
    let (data, sides) = sides("0", &["grass", "grass", "tile", "tile"]);
    assert_eq!((data.x.ncols(), data.group_count()), (5, Some(4)));
    assert!(
        sides
            .iter()
            .all(|[train, test]| test.len() == 30
                && train.iter().all(|window| window.0 != test[0].0))
    );
}

#[test]
fn a_terrains_only_recording_is_held_out_in_blocks_that_share_no_sample_with_the_rest() {
    let (data, sides) = sides("0.75", &["grass", "tile"]);
    assert_eq!(data.group_count(), Some(10));
    for [train, test] in sides {
        assert!(
            train.len() + test.len() == data.rows() - 8 * 3
                && [0.0, 1.0].iter().all(|&log| train.iter().any(|window| window.0 == log))
        );
        assert!(train.iter().all(|a| test.iter().all(|b| a.0 != b.0 || (a.1 - b.1).abs() > 0.999)));
    }
}
