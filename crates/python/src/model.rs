//! A trained model, as Python holds it.

use std::path::PathBuf;

use ndarray::{Array2, ArrayView2, Axis, CowArray, concatenate};
use numpy::{IntoPyArray, PyArray2, PyReadonlyArray1};
use pyo3::exceptions::{PyMemoryError, PyOSError};
use pyo3::prelude::*;
use pyo3::types::PyType;
use rbfnet_core::{Answers, Context, FitError, Kind, Seed, Threads};

use rbfnet_trainer::{OpenError, Rows, Trainer};

use crate::data::{self, Inputs, Target};
use crate::invalid;
use crate::work::interruptibly;

/// One thread answers this many rows at a time. Fewer are not worth handing to a pool.
const BATCH_ROWS: usize = 512;

type Settings = Vec<(String, String)>;

#[pyclass(frozen, module = "rbfnet._native")]
pub struct Model(rbfnet_model::Model);

#[pymethods]
impl Model {
    #[new]
    fn from_bytes(bytes: &[u8]) -> PyResult<Self> {
        rbfnet_model::Model::from_bytes(bytes).map(Self).map_err(invalid)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (Vec<u8>,)) {
        (py.get_type::<Self>(), (self.0.to_bytes(),))
    }

    /// The model, and what there is to tell of the data.
    #[staticmethod]
    fn fit(
        py: Python,
        trainer: (String, Settings, Settings, u64),
        inputs: (Inputs, Vec<String>),
        target: Target,
        groups: Option<PyReadonlyArray1<u32>>,
        threads: usize,
    ) -> PyResult<(Self, Vec<String>)> {
        let ((method, parameters, preparation, seed), (x, categories)) = (trainer, inputs);
        let trainer = Trainer::new(&method)
            .and_then(|trainer| {
                parameters
                    .iter()
                    .try_fold(trainer, |trainer, (name, value)| trainer.with(name, value))
            })
            .and_then(|trainer| {
                preparation
                    .iter()
                    .try_fold(trainer, |trainer, (name, value)| trainer.preparing(name, value))
            })
            .map_err(invalid)?;
        let (mut data, remarks) = data::dataset(&x, categories, target)?;
        data.groups = groups.map(|groups| groups.as_array().iter().copied().map(Some).collect());
        let model = interruptibly(py, threads, |stop_if_asked| {
            trainer.fit_in(
                &data,
                Context {
                    progress: &|_, _| stop_if_asked(),
                    ..Context::new(Seed(seed), Threads::Pool)
                },
            )
        })?;
        match model {
            Ok(model) => Ok((Self(model), remarks)),
            Err(FitError::TooLarge(cause)) => Err(PyMemoryError::new_err(cause.to_string())),
            Err(cause) => Err(invalid(cause)),
        }
    }

    #[staticmethod]
    fn load(path: PathBuf) -> PyResult<Self> {
        rbfnet_trainer::load(path).map(Self).map_err(|error| match error {
            OpenError::File(cause) => PyOSError::new_err(cause.to_string()),
            contents => invalid(contents),
        })
    }

    fn save(&self, path: PathBuf) -> PyResult<()> {
        rbfnet_trainer::save(&self.0, path).map_err(|cause| PyOSError::new_err(cause.to_string()))
    }

    /// Each row's probabilities, or else one column of values or of positions among the classes.
    fn predict<'py>(
        &self,
        py: Python<'py>,
        x: Inputs,
        probabilities: bool,
        threads: usize,
    ) -> PyResult<Bound<'py, PyArray2<f64>>> {
        let x = match &x {
            Inputs::Matrix(x) if x.as_array().ncols() == self.0.input_names().len() => {
                CowArray::from(data::checked(x.as_array())?)
            }
            Inputs::Matrix(_) => {
                return Err(invalid("X has another number of columns than the model has inputs"));
            }
            Inputs::Frame(columns) => {
                Rows::new(&self.0).of(&data::table(columns)?).map_err(invalid)?.into()
            }
        };
        let answers = if x.nrows() <= BATCH_ROWS {
            py.detach(|| self.answers(x.view(), probabilities))
        } else {
            let batches = Vec::from_iter(x.axis_chunks_iter(Axis(0), BATCH_ROWS));
            let answers = interruptibly(py, threads, |stop_if_asked| {
                Threads::Pool.map(batches.len(), |at| {
                    stop_if_asked();
                    self.answers(batches[at], probabilities)
                })
            })?;
            concatenate(Axis(0), &Vec::from_iter(answers.iter().map(|batch| batch.view())))
                .map_err(invalid)?
        };
        Ok(answers.into_pyarray(py))
    }

    fn margin(&self, level: f64) -> Option<f64> {
        self.0.margin(level)
    }

    fn importances(&self) -> Option<Vec<f64>> {
        self.0.importances()
    }

    fn input_names(&self) -> Vec<String> {
        self.0.input_names().into()
    }

    fn labels(&self) -> Vec<String> {
        self.0.classes().iter().map(|class| class.label.clone()).collect()
    }

    fn units(&self) -> usize {
        self.0.units()
    }

    fn has_probabilities(&self) -> bool {
        self.0.has_probabilities()
    }

    /// Whether a matrix of numbers needs no decoding.
    fn takes_matrix(&self) -> bool {
        self.0
            .encoding()
            .is_some_and(|encoding| encoding.kinds.iter().all(|kind| *kind == Kind::Number))
    }
}

impl Model {
    fn answers(&self, x: ArrayView2<f64>, probabilities: bool) -> Array2<f64> {
        if let Some((_, shares)) =
            probabilities.then(|| self.0.predict_with_probabilities(x, Threads::One)).flatten()
        {
            return shares;
        }
        let answers: ndarray::Array1<f64> = match self.0.predict(x, Threads::One) {
            Answers::Classes(classes) => classes.into_iter().map(|class| class as f64).collect(),
            Answers::Values(values) => values.into(),
        };
        answers.insert_axis(Axis(1))
    }
}
