//! ResNet-50 up to its classifier, with the stride on each block's middle convolution.

use rbfnet_simd::Level;
use safetensors::SafeTensors;

use crate::arrays::tensor_numbers;
use crate::convolution::{BLOCK, Convolution, Maps};
use crate::pixels::SIDE;

/// The values that describe one image.
pub const FEATURES: usize = 2048;

/// ImageNet's mean and standard deviation of red, green and blue.
const COLOURS: [(f32, f32); 3] = [(0.485, 0.229), (0.456, 0.224), (0.406, 0.225)];
/// Each stage's blocks, and their inner channels.
const STAGES: [(usize, usize); 4] = [(3, 64), (4, 128), (6, 256), (3, 512)];

/// The network with its weights.
pub struct ResNet {
    stem: Convolution,
    blocks: Vec<Bottleneck>,
}

struct Bottleneck {
    layers: [Convolution; 3],
    /// Where the shortcut changes shape.
    projection: Option<Convolution>,
}

/// Maps that are free to be used again. Only their insides are written, so their borders stay zero.
#[derive(Default)]
pub(crate) struct Spare(Vec<Maps>);

impl Spare {
    fn take(&mut self, channels: usize, side: usize) -> Maps {
        let found = self.0.iter().position(|maps| (maps.channels, maps.side) == (channels, side));
        found.map_or_else(
            || Maps::zeros(channels, side, if channels == 3 { 3 } else { 1 }),
            |at| self.0.swap_remove(at),
        )
    }

    fn through(&mut self, layer: &Convolution, input: &Maps, shortcut: Option<&Maps>) -> Maps {
        let mut output = self.take(layer.outputs, input.side / layer.stride);
        layer.apply(Level::new(), input, shortcut, &mut output);
        output
    }
}

impl ResNet {
    /// Reads a safetensors file that names its weights as timm and torchvision do.
    pub fn load(bytes: &[u8]) -> Result<Self, String> {
        let tensors = SafeTensors::deserialize(bytes)
            .map_err(|error| format!("this is not a safetensors file ({error})"))?;
        let numbers = |name: String, shape: &[usize]| {
            let found = tensors
                .tensor(&name)
                .ok()
                .filter(|tensor| tensor.shape() == shape)
                .and_then(|tensor| tensor_numbers(&tensor));
            found.filter(|numbers| numbers.iter().all(|number| number.is_finite())).ok_or_else(|| {
                format!("these are not ResNet-50's weights as timm or torchvision name them: there is no finite `{name}` of shape {shape:?}")
            })
        };
        let layer = |name: &str,
                     norm: &str,
                     [outputs, inputs, window, stride]: [usize; 4],
                     rectified| {
            let [scale, shift, mean, variance] = ["weight", "bias", "running_mean", "running_var"]
                .map(|part| numbers(format!("{norm}.{part}"), &[outputs]));
            let (scale, shift, mean, variance) = (scale?, shift?, mean?, variance?);
            let affine = (0..outputs)
                .map(|at| (scale[at] / (variance[at] + 1e-5).sqrt(), at))
                .map(|(scale, at)| (scale, shift[at] - scale * mean[at]));
            let weights = numbers(format!("{name}.weight"), &[outputs, inputs, window, window])?;
            Ok::<_, String>(Convolution::new(
                &weights,
                &affine.collect::<Vec<_>>(),
                window,
                stride,
                rectified,
            ))
        };

        let (stem, mut blocks, mut channels) =
            (layer("conv1", "bn1", [64, 3, 7, 2], true)?, Vec::new(), 64);
        for (stage, (count, inner)) in (1..).zip(STAGES) {
            for block in 0..count {
                let (at, stride) =
                    (format!("layer{stage}.{block}"), if block == 0 && stage > 1 { 2 } else { 1 });
                let numbered = |number, shape| {
                    layer(&format!("{at}.conv{number}"), &format!("{at}.bn{number}"), shape, true)
                };
                let layers = [
                    numbered(1, [inner, channels, 1, 1])?,
                    numbered(2, [inner, inner, 3, stride])?,
                    numbered(3, [4 * inner, inner, 1, 1])?,
                ];
                let projection = || {
                    layer(
                        &format!("{at}.downsample.0"),
                        &format!("{at}.downsample.1"),
                        [4 * inner, channels, 1, stride],
                        false,
                    )
                };
                blocks.push(Bottleneck {
                    layers,
                    projection: (block == 0).then(projection).transpose()?,
                });
                channels = 4 * inner;
            }
        }
        Ok(Self { stem, blocks })
    }

    /// The features of [`SIDE`] rows of as many pixels.
    pub(crate) fn features(&self, pixels: &[[u8; 3]], spare: &mut Spare) -> Vec<f32> {
        let mut input = spare.take(3, SIDE);
        for (row, pixels) in pixels.chunks_exact(SIDE).enumerate() {
            let start = input.pixel(0, input.border + row, input.border);
            for (values, pixel) in
                input.values.as_chunks_mut::<3>().0[start..].iter_mut().zip(pixels)
            {
                *values = std::array::from_fn(|colour| {
                    (f32::from(pixel[colour]) / 255.0 - COLOURS[colour].0) / COLOURS[colour].1
                });
            }
        }
        let (stem, mut maps) = (spare.through(&self.stem, &input, None), spare.take(64, SIDE / 4));
        max_pool(&stem, &mut maps);
        spare.0.extend([input, stem]);

        for Bottleneck { layers: [narrow, middle, wide], projection } in &self.blocks {
            let (narrowed, projected) = (
                spare.through(narrow, &maps, None),
                projection.as_ref().map(|layer| spare.through(layer, &maps, None)),
            );
            let mixed = spare.through(middle, &narrowed, None);
            let next = spare.through(wide, &mixed, Some(projected.as_ref().unwrap_or(&maps)));
            spare.0.extend(
                [narrowed, mixed, std::mem::replace(&mut maps, next)].into_iter().chain(projected),
            );
        }

        // The border adds nothing to a channel's mean.
        let blocks = maps.values.chunks_exact(maps.pixel(1, 0, 0) * BLOCK);
        let mean = |block: &[f32], channel| {
            block.iter().skip(channel).step_by(BLOCK).sum::<f32>() / maps.side.pow(2) as f32
        };
        let features =
            blocks.flat_map(|block| (0..BLOCK).map(move |channel| mean(block, channel))).collect();
        spare.0.push(maps);
        features
    }
}

/// The largest of each three by three pixels, at every other one. No value is below the border's zero.
fn max_pool(input: &Maps, output: &mut Maps) {
    let pixels = input.values.as_chunks::<BLOCK>().0;
    for at in 0..output.channels / BLOCK * output.side * output.side {
        let (block, row, column, mut largest) = (
            at / output.side / output.side,
            at / output.side % output.side,
            at % output.side,
            [0.0; BLOCK],
        );
        for pixel in
            (0..3).flat_map(|down| &pixels[input.pixel(block, 2 * row + down, 2 * column)..][..3])
        {
            largest = std::array::from_fn(|channel| {
                if pixel[channel] > largest[channel] { pixel[channel] } else { largest[channel] }
            });
        }
        let place = output.pixel(block, row + 1, column + 1);
        output.values.as_chunks_mut().0[place] = largest;
    }
}
