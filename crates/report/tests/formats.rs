//! Every format, with text that each would like to misread.

use rbfnet_report::{
    Axis, Block, Bracket, Cell, Chart, Column, Document, Figure, Files, Outcome, Series, Style,
    Table,
};

const AWKWARD: &str = "=a<b>&_%|\"\\\u{1}";

fn render(block: Block) -> Files {
    Document { title: AWKWARD.into(), blocks: vec![block] }.render().unwrap()
}

#[test]
fn a_table_keeps_its_text_its_bold_and_its_digits() {
    let files = render(Block::Table(Table {
        name: Some("t".into()),
        caption: "100%".into(),
        columns: vec![Column::text("set"), Column::numbers("p").within("a_b")],
        rows: vec![vec![
            Cell::text(AWKWARD),
            Cell::number(-0.000_012_5, "-1.3e-5".into()).styled(Style::Best),
        ]],
        footer: Vec::new(),
    }));
    let has = |name: &str, part: &str| {
        let text = String::from_utf8_lossy(&files[name]);
        assert!(text.contains(part), "{text}");
    };
    has(
        "index.html",
        "<td>=a&lt;b&gt;&amp;_%|&quot;\\\u{1}</td><td class=\"number\"><strong>-1.3e-5</strong>",
    );
    has("t.md", r#"| =a\<b\>\&\_%\|"\\  | **-1.3e-5** |"#);
    has(
        "t.tex",
        r#"=a$<$b$>$\&\_\%$|$\texttt{"}\textbackslash{}  & \textbf{\boldmath $-1.3\times10^{-5}$} \\"#,
    );
    has("t.tex", r"\multicolumn{1}{c}{a\_b}");
    has("t.csv", "set,a_b: p\n\"'=a<b>&_%|\"\"\\\u{1}\",-0.0000125\n");
}

#[test]
fn every_chart_draws_degenerate_values_in_every_format() {
    fn series<T: Clone>(values: &[T]) -> Vec<Series<T>> {
        vec![Series { name: AWKWARD.into(), values: values.to_vec() }; 2]
    }
    let axis = |log| Axis { label: AWKWARD.into(), log };
    let charts = [
        Chart::Boxes {
            axis: axis(true),
            series: series(&[0.0]),
            brackets: vec![Bracket { between: (1, 0), label: "ns".into() }],
        },
        Chart::Boxes { axis: axis(false), series: series(&[1e200, 1e200]), brackets: Vec::new() },
        Chart::Bars {
            label: AWKWARD.into(),
            categories: vec![AWKWARD.repeat(30)],
            series: series(&[(None, Some(0.0))]),
        },
        Chart::Agreement { axes: [axis(true), axis(true)], series: series(&[(1e-30, 1e30)]) },
        Chart::Lines { axes: [axis(false), axis(true)], series: series(&[]) },
        Chart::Ranks { methods: vec![(AWKWARD.into(), 1.5); 2], alike: vec![vec![0, 1]] },
        Chart::Matrix {
            names: vec![AWKWARD.into(); 2],
            cells: vec![vec![(Outcome::Better, "0.01".into()); 2]; 2],
        },
    ];
    for chart in charts {
        let files =
            render(Block::Figure(Figure { name: "f".into(), caption: AWKWARD.into(), chart }));
        let svg = String::from_utf8_lossy(&files["f.svg"]);
        assert!(svg.contains("=a&lt;b&gt;&amp;") && !svg.contains("NaN"), "{svg}");
        assert!(files["f.png"].starts_with(b"\x89PNG") && files["f.pdf"].starts_with(b"%PDF"));
        assert!(
            String::from_utf8_lossy(&files["f.pdf"]).contains("DejaVuSans"),
            "the font is embedded"
        );
    }
}
