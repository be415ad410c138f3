//! The code that runs on the device.

#![allow(missing_docs, reason = "CubeCL generates undocumented items")]

use cubecl::prelude::*;

/// Threads in a cube of [`score`].
pub const THREADS: usize = 64;
/// Rows whose sums each of them keeps in registers.
pub const ROWS_EACH: usize = 4;
/// A cube of [`multiply`] has this many threads each way, and each makes this many results each way.
pub const SIDE: usize = 16;
pub const SHARE: usize = 4;

/// A cube sums one member's squared error over one slice of the rows.
///
/// `columns` holds each input, then each output, over `padded` rows. Genes are as in `Layout`.
/// Distances are by direct differences, so nothing cancels however narrow a unit is.
#[cube(launch)]
#[allow(clippy::too_many_arguments, reason = "a kernel takes plain numbers")]
pub fn score(
    columns: &Array<f32>,
    genes: &Array<f32>,
    sums: &mut Array<f32>,
    rows: usize,
    padded: usize,
    inputs: usize,
    units: usize,
    stride: usize,
    #[comptime] group: usize,
    #[comptime] outputs: usize,
    #[comptime] has_bias: bool,
) {
    let (thread, member) = (UNIT_POS as usize, CUBE_POS_Y as usize * stride);
    let (widths, weights) = (member + inputs * units, member + (inputs + 1) * units);
    let mut total = 0.0f32;
    let mut first = CUBE_POS_X as usize * THREADS * ROWS_EACH + thread;
    while first < padded {
        let mut residuals = Array::<f32>::new(comptime![outputs * ROWS_EACH]);
        for output in 0..outputs {
            #[unroll]
            for row in 0..ROWS_EACH {
                residuals[output * ROWS_EACH + row] =
                    -columns[(inputs + output) * padded + first + row * THREADS];
                if has_bias {
                    residuals[output * ROWS_EACH + row] +=
                        genes[weights + outputs * units + output];
                }
            }
        }
        let mut start = 0usize;
        while start < units {
            // The last group steps back to stay among the units, and those that it repeats do not count.
            let base = select(start + group > units, units - group, start);
            let mut squares = Array::<f32>::new(comptime![group * ROWS_EACH]);
            #[unroll]
            for at in 0..comptime![group * ROWS_EACH] {
                squares[at] = 0.0;
            }
            for input in 0..inputs {
                let mut x = Array::<f32>::new(ROWS_EACH);
                #[unroll]
                for row in 0..ROWS_EACH {
                    x[row] = columns[input * padded + first + row * THREADS];
                }
                #[unroll]
                for unit in 0..group {
                    let centre = genes[member + input * units + base + unit];
                    #[unroll]
                    for row in 0..ROWS_EACH {
                        let gap = x[row] - centre;
                        squares[unit * ROWS_EACH + row] += gap * gap;
                    }
                }
            }
            #[unroll]
            for unit in 0..group {
                let width = genes[widths + base + unit];
                let slope = -1.0 / f32::max(width * width, 1e-30);
                #[unroll]
                for row in 0..ROWS_EACH {
                    squares[unit * ROWS_EACH + row] =
                        f32::exp(f32::max(slope * squares[unit * ROWS_EACH + row], -80.0));
                }
                for output in 0..outputs {
                    let weight = select(
                        base + unit < start,
                        0.0,
                        genes[weights + output * units + base + unit],
                    );
                    #[unroll]
                    for row in 0..ROWS_EACH {
                        residuals[output * ROWS_EACH + row] +=
                            weight * squares[unit * ROWS_EACH + row];
                    }
                }
            }
            start += group;
        }
        for output in 0..outputs {
            #[unroll]
            for row in 0..ROWS_EACH {
                let residual = residuals[output * ROWS_EACH + row];
                total += select(first + row * THREADS < rows, residual * residual, 0.0);
            }
        }
        first += CUBE_COUNT_X as usize * THREADS * ROWS_EACH;
    }

    // One thread adds them in order, so that a sum has the same bits every time.
    let mut totals = SharedMemory::<f32>::new(THREADS);
    totals[thread] = total;
    sync_cube();
    if thread == 0 {
        for other in 1..THREADS {
            total += totals[other];
        }
        sums[(CUBE_POS_Y * CUBE_COUNT_X + CUBE_POS_X) as usize] = total;
    }
}

/// e⁻ᵗ for t ≥ 0, to within about 1e-16. Some drivers' own f64 exponential is wrong.
#[cube]
fn decay(t: f64) -> f64 {
    let (limit, one) = (f64::cast_from(64u32), f64::cast_from(1u32));
    let small = -select(t < limit, t, limit) / f64::cast_from(256u32);
    // The series of eˣ − 1, whose argument each later step doubles.
    let mut less_one = f64::cast_from(0u32);
    #[unroll]
    for step in 0..13u32 {
        less_one = small * (one + less_one) * (one / f64::cast_from(13 - step));
    }
    #[unroll]
    for _ in 0..8u32 {
        less_one *= one + one + less_one;
    }
    one + less_one
}

/// Rows by units. `x` is scaled already, and `centres` is inputs by units.
#[cube(launch)]
pub fn activate(
    x: &Array<f64>,
    centres: &Array<f64>,
    gammas: &Array<f64>,
    activations: &mut Array<f64>,
    rows: usize,
    inputs: usize,
    #[comptime] is_laplace: bool,
) {
    let (row, unit, units) = (ABSOLUTE_POS_Y as usize, ABSOLUTE_POS_X as usize, gammas.len());
    if row < rows && unit < units {
        let mut distance = f64::cast_from(0u32);
        for input in 0..inputs {
            let gap = x[row * inputs + input] - centres[input * units + unit];
            distance += gap * gap;
        }
        if is_laplace {
            distance = f64::sqrt(distance);
        }
        activations[row * units + unit] = decay(gammas[unit] * distance);
    }
}

/// AB, or AᵀB, as `rows` by `columns`, in tiles that go through shared memory.
#[cube(launch)]
pub fn multiply(
    a: &Array<f64>,
    b: &Array<f64>,
    product: &mut Array<f64>,
    rows: usize,
    depth: usize,
    columns: usize,
    #[comptime] is_transposed: bool,
) {
    let (across, down, zero) = (UNIT_POS_X as usize, UNIT_POS_Y as usize, f64::cast_from(0u32));
    let (top, left) = (CUBE_POS_Y as usize * SIDE * SHARE, CUBE_POS_X as usize * SIDE * SHARE);
    let mut of_a = SharedMemory::<f64>::new(comptime![SIDE * SIDE * SHARE]);
    let mut of_b = SharedMemory::<f64>::new(comptime![SIDE * SIDE * SHARE]);
    let mut sums = Array::<f64>::new(comptime![SHARE * SHARE]);
    #[unroll]
    for at in 0..comptime![SHARE * SHARE] {
        sums[at] = zero;
    }
    for tile in 0..depth.div_ceil(SIDE) {
        let step = tile * SIDE + down;
        #[unroll]
        for part in 0..SHARE {
            let (row, column, place) = (
                top + part * SIDE + across,
                left + part * SIDE + across,
                (down * SHARE + part) * SIDE + across,
            );
            of_a[place] = zero;
            of_b[place] = zero;
            if step < depth && row < rows {
                of_a[place] = a[if is_transposed { step * rows + row } else { row * depth + step }];
            }
            if step < depth && column < columns {
                of_b[place] = b[step * columns + column];
            }
        }
        sync_cube();
        for step in 0..SIDE {
            #[unroll]
            for i in 0..SHARE {
                #[unroll]
                for j in 0..SHARE {
                    sums[i * SHARE + j] += of_a[(step * SHARE + i) * SIDE + down]
                        * of_b[(step * SHARE + j) * SIDE + across];
                }
            }
        }
        sync_cube();
    }
    #[unroll]
    for i in 0..SHARE {
        #[unroll]
        for j in 0..SHARE {
            let (row, column) = (top + i * SIDE + down, left + j * SIDE + across);
            if row < rows && column < columns {
                product[row * columns + column] = sums[i * SHARE + j];
            }
        }
    }
}
