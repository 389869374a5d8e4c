//! The colours in a tile: its paper, its ink, and the marks that another ink has made.

use image::RgbImage;

use crate::read::evidence::{DARKEST_PAPER, Ink};
use crate::read::odds::median;

/// The paper is the commonest colour round the tile's edge; the ink is the pixels least like it.
pub fn measure(tile: &RgbImage) -> Ink {
    const STROKE_PIXELS: usize = 30;
    let last = tile.width() - 1;
    let edge = || tile.enumerate_pixels().filter(|&(x, _, _)| x < 2 || x > last - 2);
    let paper = [0, 1, 2].map(|channel| median(edge().map(|(_, _, pixel)| f32::from(pixel[channel]))).unwrap_or(0.0));
    let contrast = |pixel: &[u8; 3]| Ink { colour: pixel.map(f32::from), paper }.contrast();
    let mut pixels = tile.as_chunks::<3>().0.to_vec();
    let (strokes, ..) = pixels.select_nth_unstable_by(STROKE_PIXELS, |a, b| contrast(b).total_cmp(&contrast(a)));
    let colour = [0, 1, 2].map(|channel| median(strokes.iter().map(|pixel| f32::from(pixel[channel]))).unwrap_or(0.0));
    Ink { colour, paper }
}

/// How an ink changes each channel of its paper, as a share of it, so that it holds in any light.
#[derive(Clone, Copy)]
pub struct Dye([f32; 3]);

impl Dye {
    /// The dye of most of these inks.
    pub fn commonest(inks: &[Ink]) -> Dye {
        let share = |ink: &Ink, channel: usize| {
            (ink.colour[channel] - ink.paper[channel]) / (ink.paper[channel] + DARKEST_PAPER)
        };
        Dye([0, 1, 2].map(|channel| median(inks.iter().map(|ink| share(ink, channel))).unwrap_or(0.0)))
    }

    /// The tile with marks in other colours faded, if it has any. A blue pen hardly shows in the blue channel.
    pub fn alone_in(self, tile: &RgbImage) -> Option<RgbImage> {
        /// A pixel is another ink's if its channels disagree this much on how much of the dye it holds.
        const DISAGREEMENT: f32 = 0.5;
        const FEWEST_PIXELS: usize = 16;
        let paper =
            [0, 1, 2].map(|channel| median(tile.pixels().map(|pixel| f32::from(pixel[channel]))).unwrap_or(0.0));
        let full = [0, 1, 2].map(|channel| self.0[channel] * (paper[channel] + DARKEST_PAPER));
        let strongest = full.iter().fold(DARKEST_PAPER, |most, level| level.abs().max(most));
        let telling: Vec<usize> = (0..3).filter(|&channel| full[channel].abs() > strongest / 2.0).collect();
        if telling.len() < 2 {
            return None;
        }
        let (mut faded, mut foreign) = (tile.clone(), 0);
        for pixel in faded.pixels_mut() {
            let amounts = telling.iter().map(|&channel| (f32::from(pixel[channel]) - paper[channel]) / full[channel]);
            let (least, most) = (amounts.clone().fold(f32::MAX, f32::min), amounts.fold(f32::MIN, f32::max));
            foreign += usize::from(most - least.max(0.0) > DISAGREEMENT);
            let amount = 0f32.clamp(least, most);
            pixel.0 = [0, 1, 2].map(|channel| (paper[channel] + amount * full[channel]).round() as u8);
        }
        (foreign >= FEWEST_PIXELS).then_some(faded)
    }
}

#[cfg(test)]
mod tests {
    use image::Rgb;

    use super::*;

    const PAPER: [u8; 3] = [240, 235, 220];
    const BLACK: [u8; 3] = [30, 30, 30];

    /// An upright bar of black ink, and a level stroke of `pen` behind it.
    fn struck(pen: [u8; 3]) -> RgbImage {
        RgbImage::from_fn(32, 32, |x, y| match (x, y) {
            (14..=17, _) => Rgb(BLACK),
            (_, 10..=11) => Rgb(pen),
            _ => Rgb(PAPER),
        })
    }

    #[test]
    fn a_coloured_pen_fades_and_the_print_stays() {
        let dye = Dye::commonest(&[measure(&struck(PAPER))]);
        for pen in [[40, 60, 200], [220, 30, 40]] {
            let faded = dye.alone_in(&struck(pen)).unwrap();
            assert_eq!((faded[(15, 10)].0, faded[(3, 20)].0), (BLACK, PAPER));
            assert!(faded[(3, 10)].0.iter().all(|&level| level > 190), "{:?}", faded[(3, 10)]);
        }
    }

    #[test]
    fn marks_in_the_prints_own_colour_are_left_alone() {
        let dye = Dye::commonest(&[measure(&struck(PAPER))]);
        for pen in [PAPER, BLACK, [130, 128, 120]] {
            assert!(dye.alone_in(&struck(pen)).is_none());
        }
    }
}
