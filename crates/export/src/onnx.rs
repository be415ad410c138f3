//! A model as an ONNX graph in double precision.

use std::f64::consts::TAU;

use ndarray::{Array1, Axis};
use rbfnet_core::{Block, Calibration, Class, FocalNetwork, Kind, Shape, SoftClip};
use rbfnet_model::{Affine, Model, Rule};
use serde_json::json;

use crate::graph::{Graph, Value};
use crate::parts::{Answer, NotRbf, Parts, Shares};
use crate::proto::{Attribute, FLOAT64, STRING};

/// Past this γ‖c‖², distances by a matrix product lose too many digits.
const NARROW: f64 = 1e5;

/// The graph takes `numbers` and `categories`, and gives `prediction` and `probabilities`, each if
/// the model has them. Its metadata lists their columns.
pub fn onnx(model: &Model) -> Result<Vec<u8>, NotRbf> {
    let (parts, graph) = (Parts::of(model)?, &Graph::default());
    let (categories, numbers): (Vec<usize>, Vec<usize>) =
        (0..parts.kinds.len()).partition(|&at| matches!(parts.kinds[at], Kind::Category(_)));
    let features = features(graph, &parts, inputs(graph, &parts.kinds, &numbers, &categories));
    let scaled = (features - graph.list(parts.scaling.offsets.clone()))
        * graph.list(parts.scaling.factors.clone());
    let mut x = scaled.at_least(-Affine::LARGEST).at_most(Affine::LARGEST);
    if let Some(SoftClip { means, factors }) = parts.clip {
        let z = (x - graph.array(means.view())) * graph.array(factors.view());
        x = z.clone() / (z.clone() * z / SoftClip::REACH.powi(2) + 1.0).map("Sqrt");
    }

    let (mut outputs, mut distances) = (graph.array(parts.network.bias.view()), x.clone());
    for block in &parts.network.blocks {
        distances = squared_distances(graph, block, x.clone());
        let mut exponents = if block.shape == Shape::Laplace {
            distances.at_least(0.0).map("Sqrt")
        } else {
            distances.clone()
        } * graph.list(-&block.gammas);
        if matches!(parts.answer, Answer::Likeliest(_, Shares::Pignistic(..))) {
            exponents = exponents.at_least(-FocalNetwork::FAINTEST);
        }
        outputs = exponents.map("Exp").with("MatMul", graph.array(block.weights.view())) + outputs;
    }

    let classes = answer(graph, &parts.answer, outputs, distances);
    let names = |columns: &[usize]| {
        json!(Vec::from_iter(columns.iter().map(|&at| &model.input_names()[at]))).to_string()
    };
    let labels = json!(Vec::from_iter(classes.iter().map(|class| &class.label))).to_string();
    Ok(graph.encode([
        ("numbers", names(&numbers)),
        ("categories", names(&categories)),
        ("classes", labels),
    ]))
}

/// Every input as a number, with the features' columns in their places. An unknown category is −1.
fn inputs<'g>(
    graph: &'g Graph,
    kinds: &[Kind],
    numbers: &[usize],
    categories: &[usize],
) -> Value<'g> {
    let mut columns = Vec::from_iter(
        (!numbers.is_empty()).then(|| graph.input("numbers", FLOAT64, numbers.len())),
    );
    if categories.is_empty() {
        return columns.remove(0);
    }
    let texts = graph.input("categories", STRING, categories.len());
    for (at, &column) in categories.iter().enumerate() {
        let Kind::Category(levels) = &kinds[column] else { continue };
        // The operator needs a key, so a column with no common category gets one that means unknown.
        let (keys, codes) = if levels.is_empty() {
            (vec![String::new()], vec![-1])
        } else {
            (levels.clone(), (0..levels.len() as i64).collect())
        };
        let table = vec![
            Attribute::strings("keys_strings", keys),
            Attribute::ints("values_int64s", codes),
            Attribute::int("default_int64", -1),
        ];
        columns.push(
            texts
                .across("Gather", &[&graph.positions([at])])
                .apply("LabelEncoder", &[], table)
                .as_number(),
        );
    }
    let mut places = Vec::from_iter(0..kinds.len());
    places.sort_by_key(|&place| {
        numbers.get(place).unwrap_or_else(|| &categories[place - numbers.len()])
    });
    columns[0]
        .across("Concat", &Vec::from_iter(&columns[1..]))
        .across("Gather", &[&graph.positions(places)])
}

/// Each rule applies to all its cells at once, and the features then return to their order.
fn features<'g>(graph: &'g Graph, parts: &Parts, inputs: Value<'g>) -> Value<'g> {
    let mut order = Vec::from_iter(0..parts.features.len());
    let steps =
        |&at: &usize| match (parts.features[at].rule, &parts.kinds[parts.features[at].column]) {
            (Rule::ValueOr(fill), _) => (0, fill, 0.0),
            (Rule::Is(level), _) => (1, level as f64, 0.0),
            (Rule::Missing, Kind::Category(_)) => (1, -1.0, 0.0),
            (Rule::Missing, _) => (2, 0.0, 0.0),
            (Rule::Wave { period, phase }, _) => (3, TAU / period, phase),
        };
    order.sort_by_key(|at| steps(at).0);
    let gathered = |from: &Value<'g>, places: Vec<usize>, of: usize| {
        if places.iter().copied().eq(0..of) {
            from.clone()
        } else {
            from.across("Gather", &[&graph.positions(places)])
        }
    };
    let apply = |run: &[usize]| {
        let cells = gathered(
            &inputs,
            run.iter().map(|&at| parts.features[at].column).collect(),
            parts.kinds.len(),
        );
        let first = || graph.list(run.iter().map(|at| steps(at).1));
        let or = |fill: Value<'g>, value: Value<'g>| {
            cells.map("IsNaN").apply("Where", &[&fill, &value], Vec::new())
        };
        match steps(&run[0]).0 {
            0 => or(first(), cells.clone()),
            1 => cells.with("Equal", first()).as_number(),
            2 => cells.map("IsNaN").as_number(),
            _ => or(
                graph.number(0.0),
                (cells.clone() * first() + graph.list(run.iter().map(|at| steps(at).2))).map("Sin"),
            ),
        }
    };
    let runs = Vec::from_iter(order.chunk_by(|a, b| steps(a).0 == steps(b).0).map(apply));
    let mut places = Vec::from_iter(0..order.len());
    places.sort_by_key(|&place| order[place]);
    gathered(&runs[0].across("Concat", &Vec::from_iter(&runs[1..])), places, order.len())
}

/// Rows by units.
fn squared_distances<'g>(graph: &'g Graph, block: &Block, x: Value<'g>) -> Value<'g> {
    let middle =
        block.centres.mean_axis(Axis(0)).unwrap_or_else(|| Array1::zeros(block.scales.len()));
    let (x, centres) = (
        x * graph.array(block.scales.view()) - graph.array(middle.view()),
        &block.centres - &middle,
    );
    let norms = centres.pow2().sum_axis(Axis(1));
    if (&norms * &block.gammas).iter().all(|&sharpness| sharpness < NARROW) {
        x.apply(
            "Gemm",
            &[&graph.array((centres * -2.0).t()), &graph.array(norms.view())],
            Vec::new(),
        ) + x.reduce("ReduceSumSquare")
    } else {
        let gaps = x.with("Unsqueeze", graph.positions([1])) - graph.array(centres.view());
        gaps.apply(
            "ReduceSumSquare",
            &[],
            vec![Attribute::ints("axes", vec![2]), Attribute::int("keepdims", 0)],
        )
    }
}

/// Adds the graph's results, and returns the classes that they refer to.
fn answer<'g, 'a>(
    graph: &'g Graph,
    answer: &'a Answer,
    outputs: Value<'g>,
    distances: Value<'g>,
) -> &'a [&'a Class] {
    let (classes, merits) = match answer {
        &Answer::Value { offset, spread, range: (low, high) } => {
            (outputs * spread + offset)
                .at_least(low)
                .at_most(high)
                .with("Squeeze", graph.positions([1]))
                .output("prediction", FLOAT64, None);
            return &[];
        }
        Answer::NearestCode(classes) => {
            let within = outputs.at_least(classes[0].code).at_most(classes[classes.len() - 1].code);
            (
                classes,
                (within - graph.list(classes.iter().map(|class| class.code))).map("Abs") * -1.0,
            )
        }
        Answer::Likeliest(classes, Shares::Pignistic(_, shares)) => {
            (classes, outputs.across("Softmax", &[]).with("MatMul", graph.array(shares.view())))
        }
        Answer::Likeliest(classes, _) => (classes, outputs),
    };
    let best =
        merits.apply("ArgMax", &[], vec![Attribute::int("axis", 1), Attribute::int("keepdims", 0)]);
    graph
        .texts(classes.iter().map(|class| class.label.clone()).collect())
        .with("Gather", best)
        .output("prediction", STRING, None);
    if let Answer::Likeliest(_, shares) = answer {
        probabilities(graph, shares, classes.len(), merits, distances).output(
            "probabilities",
            FLOAT64,
            Some(classes.len()),
        );
    }
    classes
}

fn probabilities<'g>(
    graph: &'g Graph,
    shares: &Shares,
    classes: usize,
    merits: Value<'g>,
    distances: Value<'g>,
) -> Value<'g> {
    match shares {
        Shares::Nearest => {
            let sums = merits
                .across("TopK", &[&graph.positions([classes])])
                .with("CumSum", graph.position(1));
            (merits
                - ((sums - 1.0) / graph.list((1..=classes).map(|count| count as f64)))
                    .reduce("ReduceMax"))
            .at_least(0.0)
        }
        &Shares::Calibrated(Calibration { knee, power }) => {
            // asinh, which runtimes have for floats alone.
            let size = merits.map("Abs") / knee;
            (((size.clone() * size.clone() + 1.0).map("Sqrt") + size).map("Log")
                * merits.map("Sign")
                * power)
                .across("Softmax", &[])
        }
        Shares::Pignistic(focal, _) => {
            let beyond = ((distances.at_least(0.0).map("Sqrt") / graph.array(focal.radii.view()))
                .reduce("ReduceMin")
                - 1.0)
                .at_least(0.0);
            let reliability = (beyond.clone() * beyond * -2.0)
                .map("Exp")
                .at_least(FocalNetwork::LEAST_RELIABILITY);
            (merits - 1.0 / classes as f64) * reliability + 1.0 / classes as f64
        }
    }
}
