//! One picture from several views: each place is taken from the views that show it best.

use ndarray::{Array2, s};

use super::detail::{SPOT, SPOTS_ACROSS, Spots};
use super::view::LiveView;

/// Views are compared over this many spots each way: about a cell in all, so that some grid line is always in it.
const REACH: usize = 4;
/// A view with four fifths of the best one's detail gets a sixth of its weight. Equals are averaged, which
/// lessens noise, while a blurred view adds no blur.
const PREFERENCE: i32 = 8;
/// What is left of a view's merit beside a burnt spot. It is not 0, since every view may be burnt there.
const BURNT_MERIT: f32 = 0.01;

fn merit(detail: &Spots) -> Array2<f32> {
    Array2::from_shape_fn(detail.energy.dim(), |(y, x)| {
        let around = |at: usize, reach: usize| at.saturating_sub(reach)..(at + reach + 1).min(SPOTS_ACROSS);
        let energy = detail.energy.slice(s![around(y, REACH), around(x, REACH)]).sum() + 1.0;
        let is_dazzled = detail.is_burnt.slice(s![around(y, 1), around(x, 1)]).iter().any(|&is_burnt| is_burnt);
        if is_dazzled { energy * BURNT_MERIT } else { energy }
    })
}

/// Each view's share of each spot. The shares of a spot add to one.
fn shares(views: &[LiveView]) -> Vec<Array2<f32>> {
    let merits: Vec<Array2<f32>> = views.iter().map(|view| merit(&Spots::of(view))).collect();
    let mut best = Array2::zeros((SPOTS_ACROSS, SPOTS_ACROSS));
    for merit in &merits {
        best.zip_mut_with(merit, |best: &mut f32, &merit| *best = best.max(merit));
    }
    let weights: Vec<Array2<f32>> = merits.iter().map(|merit| (merit / &best).powi(PREFERENCE)).collect();
    let total = weights.iter().fold(Array2::<f32>::zeros(best.dim()), |total, weight| total + weight);
    weights.iter().map(|weight| weight / &total).collect()
}

/// The spot before a pixel, and how far the pixel is towards the next. Steps between spots would look like lines.
fn between_spots(pixel: usize) -> (usize, f32) {
    let place = ((pixel as f32 + 0.5) / SPOT as f32 - 0.5).max(0.0);
    let before = (place as usize).min(SPOTS_ACROSS - 2);
    (before, (place - before as f32).min(1.0))
}

/// There must be at least one view.
pub fn fused(views: &[LiveView]) -> LiveView {
    const ROW: usize = 3 * LiveView::SIDE;
    let shares = shares(views);
    let columns: Vec<(usize, f32)> = (0..LiveView::SIDE).map(between_spots).collect();
    let mut fused = views[0].clone();
    for (y, row) in fused.pixels.chunks_exact_mut(ROW).enumerate() {
        let (above, down) = between_spots(y);
        let mut sums = vec![[0.0f32; 3]; LiveView::SIDE];
        for (view, share) in views.iter().zip(&shares) {
            let along = (&share.row(above) * (1.0 - down) + &share.row(above + 1) * down).to_vec();
            let pixels = view.as_bytes()[y * ROW..][..ROW].as_chunks::<3>().0;
            for ((sum, pixel), &(left, right)) in sums.iter_mut().zip(pixels).zip(&columns) {
                let weight = along[left] * (1.0 - right) + along[left + 1] * right;
                for channel in 0..3 {
                    sum[channel] += weight * f32::from(pixel[channel]);
                }
            }
        }
        for (level, sum) in row.iter_mut().zip(sums.as_flattened()) {
            *level = (sum + 0.5) as u8;
        }
    }
    fused
}
