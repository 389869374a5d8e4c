//! The embedded networks. This is the only file that names tract; `models/README.md` gives the tensors.

use std::sync::{Arc, OnceLock};

use image::RgbImage;
use ndarray::{Array3, Array4};
use tract_onnx::prelude::{Framework, InferenceModelExt, IntoRunnable, Tensor, TractResult, TypedRunnableModel, tvec};

use crate::base::cpu::accelerated;

pub struct Model {
    onnx: &'static [u8],
    plan: OnceLock<Arc<TypedRunnableModel>>,
}

pub static LOCATOR: Model = Model::new(include_bytes!("../../models/locator.onnx"));
pub static BOARD: Model = Model::new(include_bytes!("../../models/board.onnx"));
pub static GLYPHS: Model = Model::new(include_bytes!("../../models/glyphs.onnx"));

/// Starts loading the models on another thread, to overlap with decoding a picture.
pub(crate) fn preload() {
    static STARTED: std::sync::Once = std::sync::Once::new();
    // If no thread can be had, each model loads when it is first run.
    STARTED.call_once(|| _ = std::thread::Builder::new().spawn(|| [&LOCATOR, &BOARD, &GLYPHS].map(Model::plan)));
}

impl Model {
    const fn new(onnx: &'static [u8]) -> Model {
        Model { onnx, plan: OnceLock::new() }
    }

    fn plan(&self) -> &Arc<TypedRunnableModel> {
        let load = || tract_onnx::onnx().model_for_read(&mut { self.onnx })?.into_optimized()?.into_runnable();
        self.plan.get_or_init(|| load().expect("the embedded models are valid"))
    }

    /// The logits for a tile of the model's size, as channels, rows and columns.
    pub fn run(&self, tile: &RgbImage) -> Array3<f32> {
        let run = || -> TractResult<Array3<f32>> {
            let output = self.plan().run(tvec!(Tensor::from(normalised(tile)).into()))?.remove(0);
            let side = output.shape().get(2).copied().unwrap_or(1);
            let logits = output.to_plain_array_view::<f32>()?.iter().copied().collect();
            Ok(Array3::from_shape_vec((output.shape()[1], side, side), logits)?)
        };
        run().expect("tiles have the size that the model takes")
    }
}

/// Centres each channel and scales by the contrast, with the sign that makes ink darker than paper.
fn normalised(tile: &RgbImage) -> Array4<f32> {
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
    Array4::from_shape_vec((1, 3, side, side), planes).expect("tiles are square")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tract_agrees_with_the_samples_saved_at_training() {
        #[derive(serde::Deserialize)]
        struct Sample {
            step: usize,
            logits: Vec<f32>,
        }
        for (name, model) in [("locator", &LOCATOR), ("board", &BOARD), ("glyphs", &GLYPHS)] {
            let path = format!("{}/fixtures/parity/{name}", env!("CARGO_MANIFEST_DIR"));
            let sample: Sample = serde_json::from_slice(&std::fs::read(format!("{path}.json")).unwrap()).unwrap();
            let logits = model.run(&image::open(format!("{path}.png")).unwrap().into_rgb8());
            assert_eq!(logits.len().div_ceil(sample.step), sample.logits.len());
            for (ours, saved) in logits.iter().step_by(sample.step).zip(&sample.logits) {
                assert!((ours - saved).abs() < 0.02, "{name}: {ours} against {saved}");
            }
        }
    }

    #[test]
    fn the_models_total_under_3_mb() {
        assert!(LOCATOR.onnx.len() + BOARD.onnx.len() + GLYPHS.onnx.len() < 3_000_000);
    }
}
