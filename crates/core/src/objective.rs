//! The seam between optimisers and what they minimise.

/// A box: the least and the greatest value of each coordinate.
#[derive(Clone, Debug, PartialEq)]
pub struct Bounds {
    /// The lower ends.
    pub low: Vec<f64>,
    /// The upper ends.
    pub high: Vec<f64>,
}

impl Bounds {
    /// The box from `-reach` to `reach`.
    pub fn symmetric(reach: Vec<f64>) -> Self {
        Self { low: reach.iter().map(|end| -end).collect(), high: reach }
    }
}

/// A function with a gradient, in double precision.
pub trait SmoothObjective {
    /// Returns the value at `point` and writes the gradient there.
    fn evaluate(&mut self, point: &[f64], gradient: &mut [f64]) -> f64;
}

impl<F: FnMut(&[f64], &mut [f64]) -> f64> SmoothObjective for F {
    fn evaluate(&mut self, point: &[f64], gradient: &mut [f64]) -> f64 {
        self(point, gradient)
    }
}

/// A non-negative function of several points that change one coordinate at a time, in single precision.
pub trait IncrementalObjective {
    /// Puts `member` at `genes`, and returns its value there. Never NaN.
    fn place(&mut self, member: usize, genes: &[f32]) -> f32;

    /// Writes by how much each move, as (member, coordinate, value), would change its member's
    /// value. Member `i` starts at `genes[i * stride]`.
    fn changes(
        &self,
        genes: &[f32],
        stride: usize,
        moves: &[(usize, usize, f32)],
        changes: &mut [f32],
    );

    /// Makes a move whose `change` is known, in `member`'s own `genes`, and returns its new value.
    fn take(&mut self, member: usize, genes: &mut [f32], at: usize, value: f32, change: f32)
    -> f32;
}

/// A sum of non-negative terms, perhaps not yet finished: until then, a lower bound.
///
/// Most candidates of a search only need to be shown worse than some other, so a sum may rest once
/// it has passed its `limit`. Raising the limit and scoring again carries on where it rested.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Score {
    /// The sum so far. Never NaN.
    pub value: f32,
    /// How many terms are in it, in the objective's own units; [`Score::ALL`] when finished.
    pub terms: u32,
    /// Summing may rest once `value` is above this.
    pub limit: f32,
}

impl Score {
    /// The `terms` of a finished sum.
    pub const ALL: u32 = u32::MAX;

    /// A sum not yet begun.
    pub fn pending(limit: f32) -> Self {
        Self { value: 0.0, terms: 0, limit }
    }

    /// A finished sum. NaN counts as infinitely bad.
    pub fn exact(value: f32) -> Self {
        let value = if value.is_nan() { f32::INFINITY } else { value };
        Self { value, terms: Self::ALL, limit: f32::INFINITY }
    }

    /// Whether every term is in.
    pub fn is_exact(self) -> bool {
        self.terms == Self::ALL
    }

    /// Whether more terms are wanted.
    pub fn is_wanted(self) -> bool {
        !self.is_exact() & (self.value <= self.limit)
    }
}

/// A non-negative function that is scored a whole population per call, in single precision.
pub trait PopulationObjective: Sync {
    /// Carries every [wanted](Score::is_wanted) score on until it is exact or above its limit.
    /// Member `i` starts at `genes[i * stride]`.
    fn score(&self, genes: &[f32], stride: usize, scores: &mut [Score]);

    /// A hint that the next members will resemble the one at the start of `genes`. Taking its
    /// largest terms first lets worse members rest sooner. No unfinished score may be resumed afterwards.
    fn focus(&mut self, _genes: &[f32]) {}
}

impl<F: Fn(&[f32]) -> f32 + Sync> PopulationObjective for F {
    fn score(&self, genes: &[f32], stride: usize, scores: &mut [Score]) {
        for (member, score) in
            genes.chunks(stride).zip(scores).filter(|(_, score)| score.is_wanted())
        {
            *score = Score::exact(self(member));
        }
    }
}

impl PopulationObjective for Box<dyn PopulationObjective + Send> {
    fn score(&self, genes: &[f32], stride: usize, scores: &mut [Score]) {
        (**self).score(genes, stride, scores);
    }

    fn focus(&mut self, genes: &[f32]) {
        (**self).focus(genes);
    }
}
