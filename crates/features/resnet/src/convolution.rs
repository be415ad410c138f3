//! Convolution, straight from the maps, with a run of pixels' sums held in registers.
//!
//! Channels lie in blocks of 32, so neighbouring pixels are a constant distance apart.

use rbfnet_simd::prelude::*;
use rbfnet_simd::{
    Aligned, Level, aligned, dispatch, for_each_run, load, most_in_registers, store, tile_rows,
};

pub(crate) const BLOCK: usize = 32;

/// Square maps, block by block and then row by row, inside a border of zeros.
pub(crate) struct Maps {
    pub values: Aligned<f32>,
    pub channels: usize,
    pub side: usize,
    pub border: usize,
}

impl Maps {
    pub fn zeros(channels: usize, side: usize, border: usize) -> Self {
        Self { values: aligned(0.0, channels * (side + 2 * border).pow(2)), channels, side, border }
    }

    /// The number of a block's pixel, with rows and columns counted from outside the border.
    #[inline(always)]
    pub fn pixel(&self, block: usize, row: usize, column: usize) -> usize {
        let padded = self.side + 2 * self.border;
        (block * padded + row) * padded + column
    }
}

/// A convolution with its batch normalisation folded in.
pub(crate) struct Convolution {
    /// By output block, input block, row and column of the window, input channel, and output channel.
    weights: Aligned<f32>,
    bias: Aligned<f32>,
    pub outputs: usize,
    window: usize,
    pub stride: usize,
    rectified: bool,
}

impl Convolution {
    /// From weights by output, input, row and column, and each output's (scale, shift).
    pub fn new(
        weights: &[f64],
        affine: &[(f64, f64)],
        window: usize,
        stride: usize,
        rectified: bool,
    ) -> Self {
        let (outputs, taps) = (affine.len(), window * window);
        let inputs = weights.len() / (outputs * taps);
        let (mut packed, depth) = (aligned(0.0, weights.len()), inputs.min(BLOCK));
        for (output, filter) in weights.chunks_exact(inputs * taps).enumerate() {
            for (input, filter) in filter.chunks_exact(taps).enumerate() {
                let first =
                    (output / BLOCK * inputs + input / depth * depth) * taps + input % depth;
                for (tap, weight) in filter.iter().enumerate() {
                    packed[(first + tap * depth) * BLOCK + output % BLOCK] =
                        (weight * affine[output].0) as f32;
                }
            }
        }
        let bias = Aligned::from_iter(64, affine.iter().map(|&(_, shift)| shift as f32));
        Self { weights: packed, bias, outputs, window, stride, rectified }
    }

    /// Fills `output`, adding `shortcut`, which is laid out alike, before any rectifier.
    pub fn apply(&self, level: Level, input: &Maps, shortcut: Option<&Maps>, output: &mut Maps) {
        dispatch!(level, simd => match (input.channels, self.stride) {
            (3, _) => self.rows::<_, 3, 2>(simd, input, shortcut, output),
            (_, 1) => self.rows::<_, BLOCK, 1>(simd, input, shortcut, output),
            _ => self.rows::<_, BLOCK, 2>(simd, input, shortcut, output),
        });
    }

    #[inline(always)]
    fn rows<S: Simd, const DEPTH: usize, const STRIDE: usize>(
        &self,
        simd: S,
        input: &Maps,
        shortcut: Option<&Maps>,
        output: &mut Maps,
    ) {
        let (blocks, side, most) = (
            self.outputs / BLOCK,
            output.side,
            if most_in_registers::<S>() == 10 { 14 } else { 6 },
        );
        for at in 0..blocks * side {
            // Whichever is smaller, the weights or the input, is what is read again and again.
            let (block, row) = if self.weights.len() < input.values.len() {
                (at % blocks, at / blocks)
            } else {
                (at / side, at % side)
            };
            for part in 0..BLOCK / tile_rows::<f32, S>() {
                for_each_run!(side, most, |column, PIXELS| simd.vectorize(#[inline(always)] || {
                    self.run::<S, DEPTH, STRIDE, PIXELS>(simd, input, shortcut, output, [block, part, row, column])
                }), 1 2 4 6 7 14);
            }
        }
    }

    /// Two vectors of one block's channels, for neighbouring pixels of one row.
    #[inline(always)]
    fn run<S: Simd, const DEPTH: usize, const STRIDE: usize, const PIXELS: usize>(
        &self,
        simd: S,
        input: &Maps,
        shortcut: Option<&Maps>,
        output: &mut Maps,
        [block, part, row, column]: [usize; 4],
    ) {
        let (pixels, per_block) =
            (input.values.as_chunks::<DEPTH>().0, self.weights.len() / self.outputs);
        let mut weights = self.weights.as_chunks::<BLOCK>().0[block * per_block..][..per_block]
            .as_chunks::<DEPTH>()
            .0
            .iter();
        let (mut sums, margin) = (
            [load::<f32, S>(simd, &self.bias[block * BLOCK..], part); PIXELS],
            input.border - self.window / 2,
        );
        for from in 0..input.channels / DEPTH {
            for down in 0..self.window {
                let start =
                    input.pixel(from, margin + row * STRIDE + down, margin + column * STRIDE);
                for (across, weights) in (0..self.window).zip(&mut weights) {
                    let pixels = &pixels[start + across..][..(PIXELS - 1) * STRIDE + 1];
                    for (channel, weights) in weights.iter().enumerate() {
                        let weights = load::<f32, S>(simd, weights, part);
                        for pixel in 0..PIXELS {
                            let value = S::f32s::splat(simd, pixels[pixel * STRIDE][channel]);
                            sums[pixel] = [
                                weights[0].mul_add(value, sums[pixel][0]),
                                weights[1].mul_add(value, sums[pixel][1]),
                            ];
                        }
                    }
                }
            }
        }

        let (start, floor) = (
            output.pixel(block, output.border + row, output.border + column) * BLOCK,
            if self.rectified { 0.0 } else { f32::MIN },
        );
        if let Some(shortcut) = shortcut {
            let added = &shortcut.values[start..][..PIXELS * BLOCK];
            for pixel in 0..PIXELS {
                let added = load::<f32, S>(simd, &added[pixel * BLOCK..][..BLOCK], part);
                sums[pixel] = [sums[pixel][0] + added[0], sums[pixel][1] + added[1]];
            }
        }
        let written = &mut output.values[start..][..PIXELS * BLOCK];
        for pixel in 0..PIXELS {
            store::<f32, S>(
                [sums[pixel][0].max(floor), sums[pixel][1].max(floor)],
                &mut written[pixel * BLOCK..][..BLOCK],
                part,
            );
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn wobble(at: usize) -> f64 {
        ((at * at % 1009) as f64).sin()
    }

    /// Where a channel's value lies, with rows and columns counted from outside the border.
    fn place(maps: &Maps, channel: usize, row: usize, column: usize) -> usize {
        let depth = maps.channels.min(BLOCK);
        maps.pixel(channel / depth, row, column) * depth + channel % depth
    }

    #[test]
    fn every_kind_of_layer_matches_the_definition_on_every_instruction_set() {
        let narrower = Level::new().as_avx2().map(|avx2| avx2.level());
        for level in [Level::new(), Level::baseline()].into_iter().chain(narrower) {
            for (inputs, window, stride, side) in
                [(3, 7, 2, 28), (64, 3, 1, 7), (32, 3, 2, 14), (64, 1, 2, 7), (32, 1, 1, 56)]
            {
                let (mut input, mut shortcut, mut output) = (
                    Maps::zeros(inputs, side * stride, 3),
                    Maps::zeros(64, side, 1),
                    Maps::zeros(64, side, 1),
                );
                [&mut input, &mut shortcut]
                    .into_iter()
                    .flat_map(|maps| maps.values.iter_mut().enumerate())
                    .for_each(|(at, value)| *value = wobble(at) as f32);
                let (weights, affine) = (
                    Vec::from_iter((0..64 * inputs * window * window).map(wobble)),
                    Vec::from_iter((0..64).map(|at| (wobble(at), wobble(at + 5)))),
                );
                Convolution::new(&weights, &affine, window, stride, true).apply(
                    level,
                    &input,
                    Some(&shortcut),
                    &mut output,
                );

                for (channel, row, column) in (0..64 * side * side)
                    .step_by(5)
                    .map(|at| (at % 64, at / 64 / side, at / 64 % side))
                {
                    let term = |at: usize| {
                        let (from, down, across) =
                            (at / window / window, at / window % window, at % window);
                        let value = input.values[place(
                            &input,
                            from,
                            3 + row * stride + down - window / 2,
                            3 + column * stride + across - window / 2,
                        )];
                        weights[channel * inputs * window * window + at] * f64::from(value)
                    };
                    let (at, sum) = (
                        place(&output, channel, row + 1, column + 1),
                        (0..inputs * window * window).map(term).sum::<f64>(),
                    );
                    let expected = (affine[channel].0 * sum
                        + affine[channel].1
                        + f64::from(shortcut.values[at]))
                    .max(0.0);
                    assert!(
                        (f64::from(output.values[at]) - expected).abs() < 1e-4,
                        "{inputs} {window} {stride}"
                    );
                }
            }
        }
    }
}
