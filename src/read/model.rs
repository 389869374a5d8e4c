//! The embedded networks. This is the only module that names tract; `models/README.md` gives the tensors.

mod chain;
mod convolution;
mod load;
mod operators;
mod upsample;

use std::sync::OnceLock;

use image::RgbImage;
use tract_onnx::prelude::{Tensor, TractResult, tvec};

use crate::base::cpu::accelerated;
use load::Plan;

/// Each is loaded when it is first run, so a picture pays only for those that it needs.
pub struct Model {
    onnx: &'static [u8],
    plan: OnceLock<Plan>,
}

pub static LOCATOR: Model = Model::new(include_bytes!("../../models/locator.onnx"));
pub static BOARD: Model = Model::new(include_bytes!("../../models/board.onnx"));
pub static SUMS: Model = Model::new(include_bytes!("../../models/sums.onnx"));
pub static CLOSE_SUMS: Model = Model::new(include_bytes!("../../models/sums-close.onnx"));
pub static WRITING: Model = Model::new(include_bytes!("../../models/writing.onnx"));
pub static DIGITS: Model = Model::new(include_bytes!("../../models/digits.onnx"));
pub static MARKS: Model = Model::new(include_bytes!("../../models/marks.onnx"));
pub static ROLES: Model = Model::new(include_bytes!("../../models/roles.onnx"));

/// Starts loading the models that nearly every picture needs on another thread, to overlap with decoding it.
pub(crate) fn preload() {
    static STARTED: std::sync::Once = std::sync::Once::new();
    // If no thread can be had, each model loads when it is first run.
    STARTED.call_once(|| _ = std::thread::Builder::new().spawn(|| [&LOCATOR, &BOARD, &SUMS].map(Model::plan)));
}

impl Model {
    pub const fn new(onnx: &'static [u8]) -> Model {
        Model { onnx, plan: OnceLock::new() }
    }

    fn plan(&self) -> &Plan {
        self.plan.get_or_init(|| load::plan(self.onnx).expect("the embedded models are valid"))
    }

    /// The output, flattened, for an input of the model's shape.
    pub fn run(&self, shape: &[usize], input: &[f32]) -> Vec<f32> {
        let run = || -> TractResult<Vec<f32>> {
            let output = self.plan().run(tvec!(Tensor::from_shape(shape, input)?.into()))?.remove(0);
            Ok(output.as_slice::<f32>()?.to_vec())
        };
        run().expect("inputs have the shape that the model takes")
    }

    /// The output for a tile of the model's size, by channel, then row, then column.
    pub fn see(&self, tile: &RgbImage) -> Vec<f32> {
        let side = tile.width() as usize;
        self.run(&[1, 3, side, side], &normalised(tile))
    }
}

/// Centres each channel and scales by the contrast, with the sign that makes ink darker than paper.
pub fn normalised(tile: &RgbImage) -> Vec<f32> {
    let (side, pixels) = (tile.width() as usize, tile.as_chunks::<3>().0);
    let mut planes = Vec::with_capacity(3 * pixels.len());
    accelerated(
        #[inline(always)]
        || {
            let count = pixels.len() as f64;
            let luma: Vec<i32> = pixels.iter().map(|pixel| pixel.iter().map(|&level| i32::from(level)).sum()).collect();
            let means = [0, 1, 2]
                .map(|channel| f64::from(pixels.iter().map(|pixel| u32::from(pixel[channel])).sum::<u32>()) / count);
            let mean_square = luma.iter().map(|&level| i64::from(level * level)).sum::<i64>() as f64 / count;
            let deviation = (mean_square - means.iter().sum::<f64>().powi(2)).max(0.0).sqrt() / 3.0;
            // Thin strokes skew the curvature: upwards if they are dark, downwards if light.
            let (mut squares, mut cubes) = (0i64, 0i64);
            for y in 2..side - 2 {
                let row = |y: usize, x: usize| &luma[y * side + x..][..side - 4];
                let (middle, up, down, left, right) = (row(y, 2), row(y - 2, 2), row(y + 2, 2), row(y, 0), row(y, 4));
                for x in 0..side - 4 {
                    let curvature = up[x] + down[x] + left[x] + right[x] - 4 * middle[x];
                    squares += i64::from(curvature * curvature);
                    cubes += i64::from(curvature * curvature) * i64::from(curvature);
                }
            }
            let sharpness = (squares as f64).sqrt() / (side - 4) as f64 / 12.0;
            let gain = (if cubes < 0 { -1.0 } else { 1.0 } / ((deviation + sharpness) / 2.0 + 2.0)) as f32;
            for (channel, mean) in means.into_iter().enumerate() {
                planes.extend(pixels.iter().map(|pixel| (f32::from(pixel[channel]) - mean as f32) * gain));
            }
        },
    );
    planes
}

#[cfg(test)]
pub(super) mod tests {
    use super::*;

    fn parity_path(name: &str) -> String {
        format!("{}/fixtures/parity/{name}", env!("CARGO_MANIFEST_DIR"))
    }

    pub fn parity_tile(name: &str) -> RgbImage {
        image::open(parity_path(&format!("{name}.png"))).unwrap().into_rgb8()
    }

    /// Holds an output against the one that PyTorch gave.
    pub fn assert_as_trained(name: &str, logits: &[f32]) {
        #[derive(serde::Deserialize)]
        struct Sample {
            step: usize,
            logits: Vec<f32>,
        }
        let saved = std::fs::read(parity_path(&format!("{name}.json"))).unwrap();
        let sample: Sample = serde_json::from_slice(&saved).unwrap();
        assert_eq!(logits.len().div_ceil(sample.step), sample.logits.len());
        for (ours, saved) in logits.iter().step_by(sample.step).zip(&sample.logits) {
            assert!((ours - saved).abs() < 0.03, "{name}: {ours} against {saved}");
        }
    }

    #[test]
    fn tract_agrees_with_the_samples_saved_at_training() {
        let names = ["locator", "board", "sums", "sums-close", "digits", "writing"];
        for (name, model) in names.into_iter().zip([&LOCATOR, &BOARD, &SUMS, &CLOSE_SUMS, &DIGITS, &WRITING]) {
            assert_as_trained(name, &model.see(&parity_tile(name)));
        }
    }

    #[test]
    fn the_models_total_under_6_mb() {
        let files = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/models")).unwrap();
        assert!(files.map(|file| file.unwrap().metadata().unwrap().len()).sum::<u64>() < 6_000_000);
    }
}
