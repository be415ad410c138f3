//! The full inverse Hessian, starting from the identity.

use rbfnet_simd::prelude::*;
use rbfnet_simd::{Aligned, Level, aligned, dispatch, f64x8};

use crate::{Curvature, add_multiple, dot};

const WIDTH: usize = 8;

/// A symmetric matrix H that is read and written once per step.
///
/// Large ones are bound by memory, so only the lower triangle is stored, in whole vectors, and each
/// update H += u·sᵀ + s·uᵀ waits to be applied during the next step's pass.
pub struct Dense {
    lower: Aligned<f64>,
    /// The waiting update.
    u: Aligned<f64>,
    s: Aligned<f64>,
    /// The gradient and y, and H times each.
    factors: [Aligned<f64>; 2],
    products: [Aligned<f64>; 2],
    size: usize,
}

impl Dense {
    /// The identity for `size` coordinates.
    pub fn new(size: usize) -> Self {
        let zeros = || aligned(0.0, size.next_multiple_of(WIDTH));
        let lower = aligned(0.0, (0..size).map(stored).sum());
        let mut dense = Self {
            lower,
            u: zeros(),
            s: zeros(),
            factors: [zeros(), zeros()],
            products: [zeros(), zeros()],
            size,
        };
        dense.reset();
        dense
    }

    /// Applies the waiting update, and multiplies both factors.
    #[inline(always)]
    fn pass<S: Simd>(&mut self, simd: S) {
        let Self { lower, u, s, factors: [g, y], products: [hg, hy], size } = self;
        let mut rest = &mut lower[..];
        for i in 0..*size {
            let row;
            (row, rest) = rest.split_at_mut(stored(i));
            let (row, length) = (row.as_chunks_mut::<WIDTH>().0, stored(i));
            let (ui, si, gi, yi) = (u[i], s[i], g[i], y[i]);
            let (u, s) = (u[..length].as_chunks().0, s[..length].as_chunks().0);
            let (g, y) = (g[..length].as_chunks().0, y[..length].as_chunks().0);
            let (above_g, above_y) =
                (hg[..length].as_chunks_mut().0, hy[..length].as_chunks_mut().0);
            let (mut sum_g, mut sum_y) = (f64x8::splat(simd, 0.0), f64x8::splat(simd, 0.0));
            for j in 0..length / WIDTH {
                let h = f64x8::load_array(simd, s[j])
                    .mul_add(ui, f64x8::load_array(simd, u[j]).mul_add(si, row[j]));
                h.store_array(&mut row[j]);
                (sum_g, sum_y) = (h.mul_add(g[j], sum_g), h.mul_add(y[j], sum_y));
                // The block on the diagonal is stored whole; the others also stand for their mirror images.
                if j + 1 < length / WIDTH {
                    h.mul_add(gi, above_g[j]).store_array(&mut above_g[j]);
                    h.mul_add(yi, above_y[j]).store_array(&mut above_y[j]);
                }
            }
            (hg[i], hy[i]) = (sum_g.reduce_sum(), sum_y.reduce_sum());
        }
    }
}

/// The length of a row as stored.
#[inline(always)]
fn stored(row: usize) -> usize {
    (row / WIDTH + 1) * WIDTH
}

impl Curvature for Dense {
    fn reset(&mut self) {
        self.lower.fill(0.0);
        self.u.fill(0.0);
        self.s.fill(0.0);
        let mut start = 0;
        for row in 0..self.size {
            self.lower[start + row] = 1.0;
            start += stored(row);
        }
    }

    fn multiply(&mut self, learn: Option<(&[f64], &[f64])>, gradient: &[f64], product: &mut [f64]) {
        let size = self.size;
        self.factors[0][..size].copy_from_slice(gradient);
        self.factors[1][..size].copy_from_slice(learn.map_or(gradient, |(_, y)| y));
        dispatch!(Level::new(), simd => self.pass(simd));
        product.copy_from_slice(&self.products[0][..size]);
        self.u.fill(0.0);
        if let Some((s, y)) = learn {
            // Nocedal and Wright, eq. 6.17, with u = ½ρ(1 + ρ·yᵀHy)·s − ρ·Hy.
            let (u, hy, rho) = (&mut self.u[..size], &self.products[1][..size], dot(s, y).recip());
            add_multiple(u, 0.5 * rho * (1.0 + rho * dot(y, hy)), s);
            add_multiple(u, -rho, hy);
            add_multiple(product, dot(s, gradient), u);
            add_multiple(product, dot(u, gradient), s);
            self.s[..size].copy_from_slice(s);
        }
    }
}
