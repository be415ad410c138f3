//! The inverse Hessian of L-BFGS: memory and time in proportion to the number of coordinates.

use std::collections::VecDeque;

use crate::{Curvature, add_multiple, dot};

const REMEMBERED: usize = 20;

/// The most recent steps.
#[derive(Default)]
pub struct Limited {
    steps: VecDeque<Step>,
}

#[derive(Default)]
struct Step {
    s: Vec<f64>,
    y: Vec<f64>,
    rho: f64,
    alpha: f64,
}

impl Curvature for Limited {
    fn reset(&mut self) {
        self.steps.clear();
    }

    /// The two-loop recursion (Nocedal and Wright, algorithm 7.4).
    fn multiply(&mut self, learn: Option<(&[f64], &[f64])>, gradient: &[f64], product: &mut [f64]) {
        if let Some((s, y)) = learn {
            let full = self.steps.len() == REMEMBERED;
            let mut step = self.steps.pop_front_if(|_| full).unwrap_or_default();
            s.clone_into(&mut step.s);
            y.clone_into(&mut step.y);
            step.rho = dot(s, y).recip();
            self.steps.push_back(step);
        }
        product.copy_from_slice(gradient);
        for step in self.steps.iter_mut().rev() {
            step.alpha = step.rho * dot(&step.s, product);
            add_multiple(product, -step.alpha, &step.y);
        }
        if let Some(last) = self.steps.back() {
            let scale = (last.rho * dot(&last.y, &last.y)).recip();
            product.iter_mut().for_each(|value| *value *= scale);
        }
        for step in &self.steps {
            add_multiple(product, step.alpha - step.rho * dot(&step.y, product), &step.s);
        }
    }
}
