//! One convolution, on features that lie pixel by pixel.
//!
//! tract copies each patch of the input before it multiplies, and pads and clamps in passes of their own. With so few
//! channels that is most of its time. `docs/figures.md` has the comparison.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x16};

/// So many output channels are summed at once.
const LANES: usize = 16;

/// Down, and then across.
pub type Pair = [usize; 2];

/// Each pixel's channels in turn, within a margin of zeros.
pub struct Features {
    size: Pair,
    margin: Pair,
    channels: usize,
    values: Vec<f32>,
}

impl Features {
    fn zeroed(size: Pair, margin: Pair, channels: usize) -> Features {
        let [height, width] = [0, 1].map(|axis| size[axis] + 2 * margin[axis]);
        Features { size, margin, channels, values: vec![0.0; height * width * channels] }
    }

    /// From one plane for each channel, as ONNX lays them out.
    pub fn of_planes(planes: &[f32], size: Pair, margin: Pair) -> Features {
        let channels = planes.len() / (size[0] * size[1]);
        let mut features = Features::zeroed(size, margin, channels);
        for (index, row) in planes.chunks_exact(size[1]).enumerate() {
            let start = features.place([index % size[0], 0]) + index / size[0];
            for (value, pixel) in row.iter().zip(features.values[start..].chunks_mut(channels)) {
                pixel[0] = *value;
            }
        }
        features
    }

    pub fn planes(&self) -> Vec<f32> {
        let mut planes = Vec::with_capacity(self.channels * self.size[0] * self.size[1]);
        for channel in 0..self.channels {
            for y in 0..self.size[0] {
                let row = &self.values[self.place([y, 0]) + channel..];
                planes.extend(row.iter().step_by(self.channels).take(self.size[1]));
            }
        }
        planes
    }

    fn row_length(&self) -> usize {
        (self.size[1] + 2 * self.margin[1]) * self.channels
    }

    /// Where a pixel's channels start.
    fn place(&self, [y, x]: Pair) -> usize {
        (y + self.margin[0]) * self.row_length() + (x + self.margin[1]) * self.channels
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Geometry {
    pub kernel: Pair,
    pub stride: Pair,
    pub dilation: Pair,
    pub padding: Pair,
}

impl Geometry {
    pub fn output_size(&self, input: Pair) -> Pair {
        [0, 1].map(|axis| {
            let reach = (self.kernel[axis] - 1) * self.dilation[axis] + 1;
            (input[axis] + 2 * self.padding[axis] - reach) / self.stride[axis] + 1
        })
    }
}

/// A weight for each of some neighbouring output channels. It fills one line of the cache.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(64))]
struct Lanes([f32; LANES]);

#[derive(Debug)]
pub struct Convolution {
    pub geometry: Geometry,
    pub outputs: usize,
    /// Whether a ReLU follows.
    pub is_rectified: bool,
    /// For each group of output channels, by the kernel's row, its column and the input channel.
    weights: Vec<Lanes>,
    biases: Vec<Lanes>,
}

impl Convolution {
    /// `filters` are by output channel, input channel, row and column.
    pub fn new(geometry: Geometry, filters: &[f32], biases: &[f32]) -> Convolution {
        let (outputs, taps) = (biases.len(), geometry.kernel[0] * geometry.kernel[1]);
        let (groups, length) = (outputs.div_ceil(LANES), filters.len() / outputs);
        let (mut weights, mut grouped) = (vec![Lanes::default(); groups * length], vec![Lanes::default(); groups]);
        let inputs = length / taps;
        for (output, (filter, &bias)) in filters.chunks_exact(length).zip(biases).enumerate() {
            let (group, lane) = (output / LANES, output % LANES);
            grouped[group].0[lane] = bias;
            for (input, kernel) in filter.chunks_exact(taps).enumerate() {
                for (tap, &weight) in kernel.iter().enumerate() {
                    weights[group * length + tap * inputs + input].0[lane] = weight;
                }
            }
        }
        Convolution { geometry, outputs, is_rectified: false, weights, biases: grouped }
    }

    /// The input's margin is this convolution's padding, and `margin` is the next one's.
    pub fn run(&self, input: &Features, margin: Pair) -> Features {
        let mut output = Features::zeroed(self.geometry.output_size(input.size), margin, self.outputs);
        dispatch!(Level::new(), simd => self.fill(simd, input, &mut output));
        output
    }

    /// Takes as many pixels at once as the processor has registers for.
    #[inline(always)]
    fn fill<S: Simd>(&self, simd: S, input: &Features, output: &mut Features) {
        match S::f32s::LEN {
            16 => self.fill_by::<S, 9>(simd, input, output),
            8 => self.fill_by::<S, 6>(simd, input, output),
            _ => self.fill_by::<S, 3>(simd, input, output),
        }
    }

    /// Where each stretch of neighbouring inputs starts within a patch, and the length of one.
    fn stretches(&self, input: &Features) -> (Vec<usize>, usize) {
        let Geometry { kernel: [rows, columns], dilation: [down, across], .. } = self.geometry;
        let in_a_row = if across == 1 { 1 } else { columns };
        let start = |at: usize| at / in_a_row * down * input.row_length() + at % in_a_row * across * input.channels;
        ((0..rows * in_a_row).map(start).collect(), columns / in_a_row * input.channels)
    }

    #[inline(always)]
    fn fill_by<S: Simd, const PIXELS: usize>(&self, simd: S, input: &Features, output: &mut Features) {
        let (stretches, length) = self.stretches(input);
        let ([height, width], [down, across]) = (output.size, self.geometry.stride);
        let least = f32x16::splat(simd, if self.is_rectified { 0.0 } else { f32::MIN });
        let [mut y, mut x] = [0, 0];
        for _ in 0..(height * width).div_ceil(PIXELS) {
            // The last pixel stands in for those beyond it.
            let (mut patches, mut places) = ([0; PIXELS], [0; PIXELS]);
            for (patch, place) in patches.iter_mut().zip(&mut places) {
                *patch = y * down * input.row_length() + x * across * input.channels;
                *place = output.place([y, x]);
                if x + 1 < width {
                    x += 1;
                } else if y + 1 < height {
                    [y, x] = [y + 1, 0];
                }
            }
            let mut weights = &self.weights[..];
            for (first_channel, bias) in (0..).step_by(LANES).zip(&self.biases) {
                let mut sums = [f32x16::load_array_ref(simd, &bias.0); PIXELS];
                for start in &stretches {
                    add_products(simd, &input.values[*start..], patches, &weights[..length], &mut sums);
                    weights = &weights[length..];
                }
                let channels = self.outputs - first_channel;
                for (sum, place) in sums.into_iter().zip(places) {
                    let (sum, values) = (sum.max(least), &mut output.values[place + first_channel..]);
                    if channels >= LANES {
                        sum.store_slice(&mut values[..LANES]);
                    } else {
                        values[..channels].copy_from_slice(&sum.as_slice()[..channels]);
                    }
                }
            }
        }
    }
}

#[inline(always)]
fn add_products<S: Simd, const PIXELS: usize>(
    simd: S,
    values: &[f32],
    patches: [usize; PIXELS],
    weights: &[Lanes],
    sums: &mut [f32x16<S>; PIXELS],
) {
    // Slices of the weights' length spare the inner loop its bounds checks.
    let mut inputs = [values; PIXELS];
    for (input, patch) in inputs.iter_mut().zip(patches) {
        *input = &values[patch..patch + weights.len()];
    }
    for (at, weight) in weights.iter().enumerate() {
        let weight = f32x16::load_array_ref(simd, &weight.0);
        for (sum, input) in sums.iter_mut().zip(&inputs) {
            *sum = weight.mul_add(f32x16::splat(simd, input[at]), *sum);
        }
    }
}

#[cfg(test)]
mod tests {
    use ndarray::{Array, Array3, Array4};

    use super::*;

    fn by_definition(geometry: Geometry, input: &Array3<f32>, filters: &Array4<f32>, biases: &[f32]) -> Array3<f32> {
        let [height, width] = geometry.output_size([input.dim().1, input.dim().2]);
        let source = |axis: usize, at: usize, tap: usize| {
            (at * geometry.stride[axis] + tap * geometry.dilation[axis]).wrapping_sub(geometry.padding[axis])
        };
        Array3::from_shape_fn((biases.len(), height, width), |(output, y, x)| {
            let filter = filters.index_axis(ndarray::Axis(0), output);
            let product = |((channel, row, column), weight): ((usize, usize, usize), &f32)| {
                weight * input.get((channel, source(0, y, row), source(1, x, column))).unwrap_or(&0.0)
            };
            biases[output] + filter.indexed_iter().map(product).sum::<f32>()
        })
    }

    /// AVX2, which a processor with AVX-512 would otherwise never run.
    fn middling_level() -> Level {
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) = Level::new().as_avx2() {
            return Level::Avx2(avx2);
        }
        Level::baseline()
    }

    #[test]
    fn any_geometry_gives_what_the_definition_does_however_many_pixels_are_taken_at_once() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..200 {
            let mut pair = |range: std::ops::Range<usize>| [rng.usize(range.clone()), rng.usize(range)];
            let geometry =
                Geometry { kernel: pair(1..5), stride: pair(1..4), dilation: pair(1..3), padding: pair(0..3) };
            let (size, margin, inputs, outputs) = (pair(7..13), pair(0..3), rng.usize(1..6), rng.usize(1..40));
            let mut noise = || rng.f32() - 0.5;
            let input = Array::from_shape_simple_fn((inputs, size[0], size[1]), &mut noise);
            let filters =
                Array::from_shape_simple_fn((outputs, inputs, geometry.kernel[0], geometry.kernel[1]), &mut noise);
            let biases: Vec<f32> = (0..outputs).map(|_| noise()).collect();
            let mut convolution = Convolution::new(geometry, filters.as_slice().unwrap(), &biases);
            convolution.is_rectified = rng.bool();
            let expected = by_definition(geometry, &input, &filters, &biases);
            let expected = expected.mapv(|sum| if convolution.is_rectified { sum.max(0.0) } else { sum });

            let input = Features::of_planes(input.as_slice().unwrap(), size, geometry.padding);
            let [mut by_3, mut by_6] = [(); 2].map(|()| Features::zeroed(geometry.output_size(size), margin, outputs));
            dispatch!(Level::baseline(), simd => convolution.fill_by::<_, 3>(simd, &input, &mut by_3));
            dispatch!(middling_level(), simd => convolution.fill_by::<_, 6>(simd, &input, &mut by_6));
            for output in [convolution.run(&input, margin), by_3, by_6] {
                assert_eq!(output.planes().len(), expected.len());
                assert!(output.planes().iter().zip(&expected).all(|(a, b)| (a - b).abs() < 1e-4), "{geometry:?}");
                let magnitude = |values: &[f32]| values.iter().filter(|&&value| value != 0.0).count();
                assert_eq!(magnitude(&output.values), magnitude(&output.planes()), "the margin stays clear");
            }
        }
    }
}
