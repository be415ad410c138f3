//! Which rows belong together, so that no split divides them.

use std::collections::{BTreeMap, BTreeSet};

use rbfnet_core::{Answers, Group};
use serde::{Deserialize, Serialize};

use crate::labels::Labels;
use crate::{DataError, Spellings, Table};

/// A recording that cannot be held out whole is cut into this many blocks of time per class.
const BLOCKS: usize = 5;

/// What a table of features says of its own columns, as JSON in its Parquet metadata. None that it names is an input.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Marks {
    /// The column that names each row's recording or image.
    pub source: String,
    /// If the rows are windows of recordings, where they lie.
    pub window: Option<Window>,
}

/// Where a window lies in its recording.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Window {
    /// The column with each window's start, in seconds.
    pub time: String,
    /// A window whose start is less than this after another's shares samples with it.
    pub span: f64,
}

impl Marks {
    /// The metadata key.
    pub const KEY: &str = "rbfnet.marks";

    pub(crate) fn columns(&self) -> impl Iterator<Item = &str> {
        [&self.source]
            .into_iter()
            .chain(self.window.iter().map(|window| &window.time))
            .map(String::as_str)
    }

    /// Whole recordings. One that holds a class's only rows is cut into blocks of time instead, or
    /// holding it out would leave nothing to learn that class from.
    pub(crate) fn groups(
        &self,
        table: &Table,
        answers: &Answers,
    ) -> Result<Option<Vec<Group>>, DataError> {
        let Some(Window { time, span }) = &self.window else { return Ok(None) };
        let (mut groups, times) =
            (by_column(table, table.find(&self.source)?)?, table.numbers(table.find(time)?)?);
        let class =
            |row: usize| if let Answers::Classes(classes) = answers { classes[row] } else { 0 };
        let (mut stretches, mut recordings) =
            (BTreeMap::<_, Vec<usize>>::new(), BTreeMap::<_, BTreeSet<_>>::new());
        for (row, &recording) in groups.iter().enumerate() {
            stretches.entry((recording, class(row))).or_default().push(row);
            recordings.entry(class(row)).or_default().insert(recording);
        }
        let cut: BTreeSet<Group> =
            recordings.into_values().filter(|found| found.len() == 1).flatten().collect();

        let mut next = groups.len() as u32;
        for (_, mut rows) in
            stretches.into_iter().filter(|((recording, _), _)| cut.contains(recording))
        {
            rows.sort_by(|&a, &b| times[a].total_cmp(&times[b]));
            let mut taken_until = f64::NEG_INFINITY;
            for block in (0..BLOCKS)
                .map(|block| &rows[block * rows.len() / BLOCKS..(block + 1) * rows.len() / BLOCKS])
            {
                block
                    .iter()
                    .for_each(|&row| groups[row] = (times[row] >= taken_until).then_some(next));
                let last = block.iter().rfind(|&&row| groups[row].is_some());
                (taken_until, next) =
                    (last.map_or(taken_until, |&row| times[row] + span), next + 1);
            }
        }
        Ok(Some(groups))
    }
}

/// Numbers a column's distinct cells in the order met.
pub(crate) fn by_column(table: &Table, column: usize) -> Result<Vec<Group>, DataError> {
    let Spellings { texts, of_row } = table.spellings(column)?;
    let (labels, mut numbers) = (Labels::of(&texts, of_row), BTreeMap::new());
    let group = |(row, &label): (usize, &usize)| {
        let next = numbers.len() as u32;
        if labels.names[label].is_empty() {
            Err(table.error_in(row, column, "names no group"))
        } else {
            Ok(Some(*numbers.entry(label).or_insert(next)))
        }
    };
    labels.of_row.iter().enumerate().map(group).collect()
}
