//! BFGS with a strong Wolfe line search, free or projected into a box.
//!
//! The inverse Hessian is a [`Dense`] matrix or, for L-BFGS, a [`Limited`] list of recent steps.

mod dense;
mod limited;
mod line_search;

use rbfnet_core::{Bounds, FitError, SmoothObjective};
use rbfnet_solver::{Solver, Stop};

pub use dense::Dense;
pub use limited::Limited;
use line_search::{Line, Probe};

rbfnet_core::choice! {
    /// Which estimate of the inverse Hessian to keep.
    pub enum Variant: "BFGS variant" {
        /// The dense one up to 4,000 coordinates, where it takes 64 MB, and the limited one above.
        Auto = "auto",
        /// The whole matrix.
        Dense = "bfgs",
        /// The last twenty steps.
        Limited = "l-bfgs",
    }
}

impl Variant {
    fn is_limited(self, size: usize) -> bool {
        self == Self::Limited || (self == Self::Auto && size > 4000)
    }

    /// The memory that an estimate for `size` coordinates takes.
    pub fn bytes(self, size: usize) -> f64 {
        size as f64 * if self.is_limited(size) { 400.0 } else { 4.0 * size as f64 }
    }

    /// A fresh estimate for `size` coordinates, unless it would not fit in memory.
    pub fn curvature(self, size: usize) -> Result<Box<dyn Curvature>, FitError> {
        if self.is_limited(size) {
            rbfnet_core::memory::check("L-BFGS", self.bytes(size), "use a smaller network")?;
            return Ok(Box::new(Limited::default()));
        }
        rbfnet_core::memory::check(
            "the BFGS matrix",
            self.bytes(size),
            "use l-bfgs, or a smaller network",
        )?;
        Ok(Box::new(Dense::new(size)))
    }
}

/// An estimate of the inverse Hessian.
pub trait Curvature: Send {
    /// Forgets all that was learnt.
    fn reset(&mut self);
    /// Learns that the gradient changed by `y` over the step `s`, where s·y > 0, if that is given.
    /// Then writes the estimate times `gradient` to `product`.
    fn multiply(&mut self, learn: Option<(&[f64], &[f64])>, gradient: &[f64], product: &mut [f64]);
}

/// The method in the middle of a run. One step is one line search.
pub struct Bfgs<'a, O> {
    objective: O,
    curvature: Box<dyn Curvature>,
    bounds: Option<&'a Bounds>,
    here: Probe,
    /// Where the last step began, and then the line search's working space.
    other: Probe,
    /// Whether `here` was reached by a step that the estimate can learn from.
    stepped: bool,
    direction: Vec<f64>,
    /// The last step, the gradient's change over it, and the gradient without blocked coordinates.
    scratch: [Vec<f64>; 3],
    evaluations: usize,
}

impl<'a, O: SmoothObjective> Bfgs<'a, O> {
    /// Starts from `start`, or from the nearest point inside `bounds`.
    pub fn new(
        mut objective: O,
        curvature: Box<dyn Curvature>,
        start: &[f64],
        bounds: Option<&'a Bounds>,
    ) -> Self {
        let zeros = vec![0.0; start.len()];
        let mut here = Probe { point: start.to_vec(), gradient: zeros.clone(), value: 0.0 };
        here.evaluate(&mut objective, bounds);
        let scratch = [zeros.clone(), zeros.clone(), zeros.clone()];
        Self {
            objective,
            curvature,
            bounds,
            other: here.clone(),
            here,
            stepped: false,
            direction: zeros,
            scratch,
            evaluations: 1,
        }
    }

    /// Sets the quasi-Newton direction, holding still the coordinates that a bound blocks.
    fn choose_direction(&mut self) {
        let Self { here, other, bounds, scratch: [s, y, gradient], .. } = self;
        difference(&here.point, &other.point, s);
        difference(&here.gradient, &other.gradient, y);
        gradient.copy_from_slice(&here.gradient);
        if let Some(bounds) = bounds {
            for at in 0..s.len() {
                if is_blocked(bounds, at, here.point[at], -gradient[at]) {
                    gradient[at] = 0.0;
                    y[at] = if s[at] == 0.0 { 0.0 } else { y[at] };
                }
            }
        }
        let curves_upward = self.stepped && dot(s, y) > 1e-12 * dot(s, s).sqrt() * dot(y, y).sqrt();
        self.curvature.multiply(curves_upward.then_some((s, y)), gradient, &mut self.direction);
        self.direction.iter_mut().for_each(|way| *way = -*way);
        if let Some(bounds) = bounds {
            for (at, way) in self.direction.iter_mut().enumerate() {
                if is_blocked(bounds, at, here.point[at], *way)
                    || is_blocked(bounds, at, here.point[at], -here.gradient[at])
                {
                    *way = 0.0;
                }
            }
        }
    }
}

impl<O: SmoothObjective> Solver for Bfgs<'_, O> {
    fn step(&mut self) -> Option<Stop> {
        self.choose_direction();
        let slope = dot(&self.direction, &self.here.gradient);
        let first_try = if self.stepped {
            // Expect to gain as much as last time (Nocedal and Wright, eq. 3.60).
            2.02 * (self.here.value - self.other.value) / slope
        } else {
            (-slope).sqrt().recip()
        };
        let line =
            Line { from: &self.here, direction: &self.direction, slope, bounds: self.bounds };
        let found = slope < 0.0
            && line.search(
                &mut self.objective,
                first_try.min(1.0),
                &mut self.other,
                &mut self.evaluations,
            );
        if found {
            std::mem::swap(&mut self.here, &mut self.other);
            self.stepped = true;
            let gain = self.other.value - self.here.value;
            return (gain <= 1e-14 * self.here.value.abs()).then_some(Stop::Converged);
        }
        if std::mem::take(&mut self.stepped) {
            // The estimate misled us, so try once more straight down the slope.
            self.curvature.reset();
            return None;
        }
        Some(match slope {
            0.0 => Stop::Converged,
            _ if slope.is_finite() && self.here.value.is_finite() => Stop::Stalled,
            _ => Stop::Diverged,
        })
    }

    fn best(&self) -> Vec<f64> {
        self.here.point.clone()
    }

    fn value(&self) -> f64 {
        self.here.value
    }

    fn evaluations(&self) -> usize {
        self.evaluations
    }
}

/// Whether a coordinate at `position` is on a bound that stops it moving the given `way`.
fn is_blocked(bounds: &Bounds, at: usize, position: f64, way: f64) -> bool {
    (way < 0.0 && position <= bounds.low[at]) || (way > 0.0 && position >= bounds.high[at])
}

fn difference(a: &[f64], b: &[f64], result: &mut [f64]) {
    result.iter_mut().zip(a.iter().zip(b)).for_each(|(result, (a, b))| *result = a - b);
}

/// Eight running sums, so that the additions need not wait for each other.
fn dot(a: &[f64], b: &[f64]) -> f64 {
    let ((a, a_rest), (b, b_rest)) = (a.as_chunks::<8>(), b.as_chunks::<8>());
    let mut sums = [0.0; 8];
    for (a, b) in a.iter().zip(b) {
        sums = std::array::from_fn(|lane| sums[lane] + a[lane] * b[lane]);
    }
    sums.iter().sum::<f64>() + a_rest.iter().zip(b_rest).map(|(a, b)| a * b).sum::<f64>()
}

fn add_multiple(sum: &mut [f64], factor: f64, of: &[f64]) {
    sum.iter_mut().zip(of).for_each(|(sum, of)| *sum += factor * of);
}
