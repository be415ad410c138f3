//! A fit against the clock, with every size of a method that grows.

use std::hint::black_box;
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use rbfnet_core::{Context, Dataset, Device, FitError, Method, Split, Threads};
use rbfnet_model::{Model, Preparation};
use serde::{Deserialize, Serialize};

use crate::Trial;

/// Prediction is repeated for at least this long, and its fastest run counts.
const REPEATED_FOR: Duration = Duration::from_millis(20);

/// What one size of network cost.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Times {
    /// Hidden units.
    pub units: usize,
    /// Seconds of training since the size before.
    pub total: f64,
    /// The part of that spent on Hessians and their eigenvectors.
    pub hessian: f64,
    /// Seconds to predict one row of a batch, on one thread.
    pub latency: f64,
}

impl Trial {
    /// Like [`run`](Self::run), for each member of the method's series.
    pub fn series(
        data: &Dataset,
        split: &Split,
        method: &dyn Method,
        preparation: &Preparation,
        (threads, device): (Threads, Device),
    ) -> Result<Vec<(Times, Self)>, FitError> {
        let (train, mut series, mut began) =
            (data.select(&split.train), Vec::new(), Instant::now());
        let context = Context { device, ..Context::new(split.seed, threads) };
        Model::series(&train, method, preparation, context, &mut |model, units, hessian| {
            let total = began.elapsed().as_secs_f64();
            let times = Times { units, total, hessian, latency: latency(&model, data) };
            series.push((times, Self::of(&model, data, split, Vec::new(), threads)));
            began = Instant::now();
            ControlFlow::Continue(())
        })?;
        Ok(series)
    }
}

fn latency(model: &Model, data: &Dataset) -> f64 {
    let (x, began, mut fastest) = (model.rows_of(data), Instant::now(), Duration::MAX);
    while began.elapsed() < REPEATED_FOR || fastest == Duration::MAX {
        let start = Instant::now();
        black_box(model.predict(x.view(), Threads::One));
        fastest = fastest.min(start.elapsed());
    }
    fastest.as_secs_f64() / data.rows() as f64
}
