//! The reducibility mapping γ (eqs. 9 to 11).

use crate::Solution;

/// A point of the singular region: one unit twice over, with its weights shared between the two.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Split {
    /// m.
    pub unit: usize,
    /// q: what the unit keeps. Its twin, which comes last, gets 1 − q.
    pub share: f64,
}

impl Split {
    /// Interpolation, the boundary and extrapolation.
    pub const SHARES: [f64; 3] = [0.5, 1.0, 1.5];

    /// The network with one more unit and the same outputs.
    pub fn apply(self, Solution { layout, point, .. }: &Solution) -> Vec<f64> {
        let (twin, grown) = (layout.units, layout.with_units(layout.units + 1));
        let mut child = vec![0.0; grown.size()];
        for (unit, source) in (0..twin).chain([self.unit]).enumerate() {
            (0..layout.parts())
                .for_each(|part| child[grown.part(unit, part)] = point[layout.part(source, part)]);
        }
        for output in 0..layout.outputs {
            child[grown.weight(self.unit, output)] *= self.share;
            child[grown.weight(twin, output)] *= 1.0 - self.share;
        }
        child[grown.biases()].copy_from_slice(&point[layout.biases()]);
        child
    }
}

/// The parent with one more unit that has no weight yet, and so the same outputs. It is the unit of
/// the one-unit network `single`, with its width times `narrowing`.
pub(crate) fn with_new_unit(parent: &Solution, single: &[f64], narrowing: f64) -> Vec<f64> {
    let (new, grown) = (parent.layout.units, parent.layout.with_units(parent.layout.units + 1));
    let mut child = Split { unit: 0, share: 1.0 }.apply(parent);
    (0..=grown.inputs).for_each(|part| child[grown.part(new, part)] = single[part]);
    child[grown.width(new)] *= narrowing;
    child
}
