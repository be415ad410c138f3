//! Files of mass functions: CSV with `row,focal_set,mass`, where a set is written `fox|owl`.

use std::collections::{BTreeMap, HashMap};
use std::path::Path;

use rbfnet_belief::Set;
use rbfnet_ingest::DataError;
use rbfnet_report::spreadsheet_text;

pub const HEADER: [&str; 3] = ["row", "focal_set", "mass"];

/// A row's masses may miss 1 by this much, as rounded ones do.
const ROUNDING: f64 = 1e-3;

/// Each row's masses, by its number.
pub type MassFunctions = BTreeMap<u64, Vec<(Set, f64)>>;

/// A backslash goes before any `|` or backslash in a label.
pub fn set_name(set: Set, labels: &[impl AsRef<str>]) -> String {
    set.elements()
        .map(|element| labels[element].as_ref().replace('\\', "\\\\").replace('|', "\\|"))
        .collect::<Vec<_>>()
        .join("|")
}

fn labels_of(name: &str) -> Vec<String> {
    // The apostrophe that keeps a spreadsheet from running the cell is no part of the first label.
    let name =
        name.strip_prefix('\'').filter(|rest| spreadsheet_text(rest) == name).unwrap_or(name);
    let (mut labels, mut label, mut letters) = (Vec::new(), String::new(), name.chars().peekable());
    while let Some(letter) = letters.next() {
        match letter {
            '|' => labels.push(std::mem::take(&mut label)),
            '\\' => label.push(letters.next_if(|next| "|\\".contains(*next)).unwrap_or('\\')),
            _ => label.push(letter),
        }
    }
    labels
        .into_iter()
        .chain([label])
        .map(|label| label.trim().to_owned())
        .filter(|label| !label.is_empty())
        .collect()
}

/// Reads a file. `frame` holds the labels met so far, and gains this file's.
pub fn read(path: &Path, frame: &mut Vec<String>) -> Result<MassFunctions, DataError> {
    let table = rbfnet_ingest::read_table(path)?;
    let (rows, names, masses) =
        (table.text(HEADER[0])?, table.text(HEADER[1])?, table.matrix(&[HEADER[2].into()])?);
    let (mut sets, mut functions) = (HashMap::new(), MassFunctions::new());
    for (at, ((row, name), &mass)) in rows.iter().zip(&names).zip(&masses).enumerate() {
        let fault = |cause: String| table.error_at(at, cause);
        let row = row
            .parse()
            .map_err(|_| fault(format!("the row `{row}` is not a whole number from 0")))?;
        let set = match sets.get(name) {
            Some(&set) => set,
            None => *sets.entry(name).insert_entry(set_of(name, frame).map_err(fault)?).get(),
        };
        if !(0.0..=1.0 + ROUNDING).contains(&mass) {
            return Err(fault(format!("the mass {mass} is not from 0 to 1; correct it")));
        }
        functions.entry(row).or_default().push((set, mass));
    }

    let fault = |cause: String| Err(DataError::in_file(path.display(), cause));
    for (row, masses) in &mut functions {
        let total: f64 = masses.iter().map(|(_, mass)| mass).sum();
        if (total - 1.0).abs() > ROUNDING {
            return fault(format!("the masses of row {row} sum to {total}, not 1; correct them"));
        }
        masses.iter_mut().for_each(|(_, mass)| *mass /= total);
    }
    Ok(functions)
}

fn set_of(name: &str, frame: &mut Vec<String>) -> Result<Set, String> {
    let element = |label: String| match frame.iter().position(|known| *known == label) {
        Some(known) => Ok(known),
        None if frame.len() == Set::MOST_ELEMENTS => {
            Err(format!("the files have more than the limit of {} classes", Set::MOST_ELEMENTS))
        }
        None => {
            frame.push(label);
            Ok(frame.len() - 1)
        }
    };
    labels_of(name).into_iter().map(element).collect()
}
