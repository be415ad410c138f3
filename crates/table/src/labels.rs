//! Which spellings are the same category or class.

use std::collections::BTreeMap;

use unicode_normalization::UnicodeNormalization;

/// `1`, `1.0` and `1.00` are one label; `01` is another.
pub(crate) fn identity(label: &str) -> &str {
    let decimal = label.contains('.')
        && label.bytes().all(|byte| byte.is_ascii_digit() || b".-".contains(&byte));
    if decimal && label.parse::<f64>().is_ok() {
        label.trim_end_matches('0').trim_end_matches('.')
    } else {
        label
    }
}

/// A label without what no reader would notice: its Unicode form, and a closing full stop.
pub(crate) fn tidied(label: &str) -> String {
    let label = identity(label);
    label
        .strip_suffix('.')
        .filter(|rest| !rest.is_empty() && !rest.ends_with('.'))
        .unwrap_or(label)
        .nfkc()
        .collect()
}

/// The same without letter case.
pub(crate) fn folded(label: &str) -> String {
    tidied(label).to_lowercase()
}

/// A column's labels, where several spellings may be one.
pub(crate) struct Labels {
    /// Each label's commonest spelling, in an order that does not depend on letter case.
    pub names: Vec<String>,
    /// Each row's position among them.
    pub of_row: Vec<usize>,
    /// A rarer spelling that differs visibly, with the one that it was taken for.
    pub merged: Option<(String, String)>,
}

impl Labels {
    /// `of_row` has each row's position in `texts`.
    pub fn of(texts: &[impl AsRef<str>], mut of_row: Vec<usize>) -> Self {
        let mut counts = vec![0; texts.len()];
        of_row.iter().for_each(|&text| counts[text] += 1);
        let mut families = BTreeMap::<String, BTreeMap<String, Vec<usize>>>::new();
        for (at, text) in texts.iter().enumerate() {
            let tidy = tidied(text.as_ref());
            families.entry(tidy.to_lowercase()).or_default().entry(tidy).or_default().push(at);
        }

        let rows = |texts: &[usize]| texts.iter().map(|&text| counts[text]).sum::<usize>();
        let (mut names, mut label_of, mut merged) = (Vec::new(), vec![0; texts.len()], None);
        for (word, casings) in families {
            // In short codes and in genotypes such as AaBb, case has meaning, unless it is a rare slip.
            let is_code =
                word.chars().count() <= 2 || casings.keys().any(|casing| has_inner_capital(casing));
            let mut casings = Vec::from_iter(casings.into_values());
            casings.sort_by_key(|texts| std::cmp::Reverse(rows(texts)));
            let distinct = casings
                .iter()
                .skip(1)
                .take_while(|texts| is_code && 10 * rows(texts) >= rows(&casings[0]))
                .count();
            let slips = casings.split_off(1 + distinct);
            casings[0].extend(slips.concat());
            for spellings in casings {
                let commonest =
                    spellings.iter().min_by_key(|&&text| (std::cmp::Reverse(counts[text]), text));
                let name = texts[*commonest.expect("a label has a spelling")].as_ref();
                for text in spellings {
                    label_of[text] = names.len();
                    if !identity(texts[text].as_ref()).nfc().eq(identity(name).nfc()) {
                        merged.get_or_insert_with(|| (texts[text].as_ref().into(), name.into()));
                    }
                }
                names.push(name.into());
            }
        }
        of_row.iter_mut().for_each(|text| *text = label_of[*text]);
        Self { names, of_row, merged }
    }

    /// What to tell of the spellings that were merged in a column.
    pub fn remark(&self, column: &str) -> Option<String> {
        self.merged.as_ref().map(|(rare, usual)| {
            format!("in column `{column}`, spellings such as `{rare}` and `{usual}` count as one")
        })
    }
}

fn has_inner_capital(word: &str) -> bool {
    word.chars()
        .zip(word.chars().skip(1))
        .any(|(before, letter)| before.is_lowercase() && letter.is_uppercase())
}
