//! An ONNX graph, written as arithmetic.

use std::cell::RefCell;

use ndarray::{ArrayView, Dimension, aview0, aview1};
use prost::Message;

use crate::proto::{
    self, Attribute, Entry, FLOAT64, INT64, Node, OperatorSet, STRING, Tensor, ValueInfo,
};

/// The domain of `LabelEncoder`.
const CLASSICAL: &str = "ai.onnx.ml";

#[derive(Default)]
pub struct Graph(RefCell<proto::Graph>);

/// A tensor in a graph.
#[derive(Clone)]
pub struct Value<'a> {
    graph: &'a Graph,
    name: String,
}

impl Graph {
    pub fn input(&self, name: &str, kind: i32, columns: usize) -> Value<'_> {
        self.0.borrow_mut().input.push(ValueInfo::rows(name, kind, Some(columns)));
        Value { graph: self, name: name.into() }
    }

    pub fn array<D: Dimension>(&self, array: ArrayView<f64, D>) -> Value<'_> {
        self.constant(
            array.shape(),
            Tensor {
                data_type: FLOAT64,
                double_data: array.iter().copied().collect(),
                ..Tensor::default()
            },
        )
    }

    pub fn list(&self, numbers: impl IntoIterator<Item = f64>) -> Value<'_> {
        self.array(aview1(&Vec::from_iter(numbers)))
    }

    pub fn number(&self, number: f64) -> Value<'_> {
        self.array(aview0(&number))
    }

    pub fn positions(&self, positions: impl IntoIterator<Item = usize>) -> Value<'_> {
        let int64_data = Vec::from_iter(positions.into_iter().map(|at| at as i64));
        self.constant(
            &[int64_data.len()],
            Tensor { data_type: INT64, int64_data, ..Tensor::default() },
        )
    }

    pub fn position(&self, at: usize) -> Value<'_> {
        self.constant(
            &[],
            Tensor { data_type: INT64, int64_data: vec![at as i64], ..Tensor::default() },
        )
    }

    pub fn texts(&self, string_data: Vec<String>) -> Value<'_> {
        self.constant(
            &[string_data.len()],
            Tensor { data_type: STRING, string_data, ..Tensor::default() },
        )
    }

    fn constant(&self, shape: &[usize], tensor: Tensor) -> Value<'_> {
        let constants = &mut self.0.borrow_mut().initializer;
        let name = format!("constant{}", constants.len());
        constants.push(Tensor {
            name: name.clone(),
            dims: shape.iter().map(|&length| length as i64).collect(),
            ..tensor
        });
        Value { graph: self, name }
    }

    /// The file's bytes.
    pub fn encode(&self, metadata: impl IntoIterator<Item = (&'static str, String)>) -> Vec<u8> {
        let graph = proto::Graph { name: "rbfnet".into(), ..self.0.take() };
        let sets = [("", 17), (CLASSICAL, 2)]
            .into_iter()
            .filter(|(domain, _)| graph.node.iter().any(|node| node.domain == *domain));
        let model = proto::Model {
            ir_version: 8,
            producer_name: "rbfnet".into(),
            opset_import: sets
                .map(|(domain, version)| OperatorSet { domain: domain.into(), version })
                .collect(),
            metadata_props: metadata
                .into_iter()
                .map(|(key, value)| Entry { key: key.into(), value })
                .collect(),
            graph: Some(graph),
        };
        model.encode_to_vec()
    }
}

impl Value<'_> {
    /// An operator's first result, with this as its first input.
    pub fn apply(&self, operator: &str, others: &[&Self], attribute: Vec<Attribute>) -> Self {
        let nodes = &mut self.graph.0.borrow_mut().node;
        let name = format!("{operator}{}", nodes.len());
        nodes.push(Node {
            input: [self].iter().chain(others).map(|value| value.name.clone()).collect(),
            output: [name.clone()]
                .into_iter()
                .chain((operator == "TopK").then(|| format!("{name}places")))
                .collect(),
            op_type: operator.into(),
            domain: if operator == "LabelEncoder" { CLASSICAL } else { "" }.into(),
            attribute,
        });
        Self { graph: self.graph, name }
    }

    pub fn map(&self, operator: &str) -> Self {
        self.apply(operator, &[], Vec::new())
    }

    pub fn with(&self, operator: &str, other: Self) -> Self {
        self.apply(operator, &[&other], Vec::new())
    }

    /// Along each row.
    pub fn across(&self, operator: &str, others: &[&Self]) -> Self {
        self.apply(operator, others, vec![Attribute::int("axis", 1)])
    }

    /// One column, from each row.
    pub fn reduce(&self, operator: &str) -> Self {
        self.apply(operator, &[], vec![Attribute::ints("axes", vec![1])])
    }

    pub fn as_number(&self) -> Self {
        self.apply("Cast", &[], vec![Attribute::int("to", FLOAT64.into())])
    }

    pub fn at_least(&self, least: f64) -> Self {
        self.with("Max", self.graph.number(least))
    }

    pub fn at_most(&self, most: f64) -> Self {
        self.with("Min", self.graph.number(most))
    }

    /// Makes it a result of the graph.
    pub fn output(&self, name: &str, kind: i32, columns: Option<usize>) {
        let mut graph = self.graph.0.borrow_mut();
        graph.node.push(Node {
            input: vec![self.name.clone()],
            output: vec![name.into()],
            op_type: "Identity".into(),
            ..Node::default()
        });
        graph.output.push(ValueInfo::rows(name, kind, columns));
    }
}

macro_rules! arithmetic {
    ($($operator:ident $function:ident),+) => {$(
        impl std::ops::$operator for Value<'_> {
            type Output = Self;

            fn $function(self, other: Self) -> Self {
                self.with(stringify!($operator), other)
            }
        }

        impl std::ops::$operator<f64> for Value<'_> {
            type Output = Self;

            fn $function(self, other: f64) -> Self {
                self.with(stringify!($operator), self.graph.number(other))
            }
        }
    )+};
}
arithmetic!(Add add, Sub sub, Mul mul, Div div);
