//! A table as a LaTeX float, ready for `\input`.

use crate::{Cell, Style, Table};

pub(crate) fn table(table: &Table, label: &str) -> String {
    // The empty group keeps a row that starts with `[` or `*` from being read as part of `\\`.
    let line = |cells: Vec<String>| format!("{{}}{} \\\\\n", cells.join(" & "));
    let rows = |rows: &[Vec<Cell>]| {
        rows.iter().map(|row| line(row.iter().map(cell).collect())).collect::<String>()
    };
    let groups: Vec<String> = table
        .groups()
        .iter()
        .map(|(name, span)| format!("\\multicolumn{{{span}}}{{c}}{{{}}}", escape(name)))
        .collect();
    [
        "% Needs \\usepackage{booktabs,graphicx}.\n\\begin{table}\n\\centering\n",
        &format!("\\caption{{{}}}\n\\label{{tab:{label}}}\n\\smallskip\n", escape(&table.caption)),
        "\\resizebox{\\ifdim\\width>\\linewidth\\linewidth\\else\\width\\fi}{!}{%\n",
        &format!(
            "\\begin{{tabular}}{{{}}}\n",
            String::from_iter(table.columns.iter().map(|column| if column.numeric {
                'r'
            } else {
                'l'
            }))
        ),
        "\\toprule\n",
        &if groups.is_empty() { String::new() } else { format!("{} \\\\\n", groups.join(" & ")) },
        &line(table.columns.iter().map(|column| escape(&column.name)).collect()),
        "\\midrule\n",
        &rows(&table.rows),
        if table.footer.is_empty() { "" } else { "\\midrule\n" },
        &rows(&table.footer),
        "\\bottomrule\n\\end{tabular}}\n\\end{table}\n",
    ]
    .concat()
}

fn cell(cell: &Cell) -> String {
    let text =
        match (cell.text.parse::<f64>().is_ok() && cell.value.is_some(), cell.text.split_once('e'))
        {
            (true, Some((digits, power))) => format!("${digits}\\times10^{{{power}}}$"),
            (true, None) => cell.text.replace('-', "$-$"),
            (false, _) => escape(&cell.text),
        };
    match cell.style {
        Style::Plain => text,
        Style::Best => format!("\\textbf{{\\boldmath {text}}}"),
        Style::Flagged => format!("\\textit{{{text}}}"),
    }
}

fn escape(text: &str) -> String {
    let escaped = text.chars().map(|letter| match letter {
        '&' | '%' | '$' | '#' | '_' | '{' | '}' => format!("\\{letter}"),
        '\\' => "\\textbackslash{}".into(),
        '~' => "\\textasciitilde{}".into(),
        '^' => "\\textasciicircum{}".into(),
        '<' | '>' | '|' => format!("${letter}$"),
        '"' => "\\texttt{\"}".into(),
        'σ' => "$\\sigma$".into(),
        'χ' => "$\\chi$".into(),
        '−' => "$-$".into(),
        '–' => "--".into(),
        '≥' => "$\\geq$".into(),
        '≤' => "$\\leq$".into(),
        _ if letter.is_control() => " ".into(),
        _ => letter.into(),
    });
    escaped.collect()
}
