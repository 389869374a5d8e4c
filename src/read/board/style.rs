//! How a typeset glyph is drawn: its ink, its ground and its weight.

use image::RgbImage;

use crate::read::odds::median;

/// Two inks this many levels apart are a little alike.
const LIKE_INK: f32 = 20.0;

pub type Colour = [f32; 3];

#[derive(Clone, Copy)]
pub struct Style {
    pub ground: Colour,
    /// The ground to its left and right, which a bold or blurred glyph does not darken.
    pub beside: Colour,
    pub ink: Colour,
    /// The width of its strokes, in pixels of the tile.
    pub weight: f32,
}

pub fn distance<const N: usize>(a: [f32; N], b: [f32; N]) -> f32 {
    (0..N).map(|axis| (a[axis] - b[axis]).powi(2)).sum::<f32>().sqrt()
}

pub fn typical<const N: usize>(values: impl Iterator<Item = [f32; N]> + Clone) -> [f32; N] {
    std::array::from_fn(|axis| median(values.clone().map(|value| value[axis])).unwrap_or_default())
}

pub fn hue([red, green, blue]: Colour) -> [f32; 2] {
    [red - green, blue - green]
}

impl Style {
    /// Of the glyph that lies so far within a tile's edges, across and down.
    pub fn within(tile: &RgbImage, [across, down]: [u32; 2]) -> Style {
        let colour = |x: u32, y: u32| tile[(x, y)].0.map(f32::from);
        let ground = typical(tile.pixels().step_by(5).map(|pixel| pixel.0.map(f32::from)));
        let sides = (tile.height() / 4..tile.height() * 3 / 4).flat_map(|y| [(0, y), (tile.width() - 1, y)]);
        let beside = typical(sides.map(|(x, y)| colour(x, y)));
        let places = (down..tile.height() - down).flat_map(|y| (across..tile.width() - across).map(move |x| (x, y)));
        let depth = |x: u32, y: u32| distance(colour(x, y), ground);
        let mut deepest: Vec<(f32, Colour)> = places.clone().map(|(x, y)| (depth(x, y), colour(x, y))).collect();
        let count = deepest.len() / 16;
        let edge = deepest.select_nth_unstable_by(count, |a, b| b.0.total_cmp(&a.0)).1.0.max(1.0);
        let ink = typical(deepest[..count].iter().map(|&(_, colour)| colour));
        // A stroke's width is twice its area over the length of its outline.
        let cover = |x: u32, y: u32| (depth(x, y) / edge).min(1.0);
        let slope = |(x, y): (u32, u32)| (cover(x + 1, y) - cover(x, y)).hypot(cover(x, y + 1) - cover(x, y));
        let (area, outline) = (places.clone().map(|(x, y)| cover(x, y)).sum::<f32>(), places.map(slope).sum::<f32>());
        Style { ground, beside, ink, weight: 2.0 * area / outline.max(1.0) }
    }

    pub fn is_light_on_dark(&self) -> bool {
        self.ink.iter().sum::<f32>() > self.ground.iter().sum()
    }

    pub fn likeness(&self, other: &Style) -> f32 {
        let lightness = |style: &Style| style.ink.iter().sum::<f32>() / 3.0;
        let apart = distance(hue(self.ink), hue(other.ink)).hypot((lightness(self) - lightness(other)) * 0.7);
        (-(apart / LIKE_INK).powi(2) / 2.0).exp()
    }

    /// How far its ink is from a hue. A thin stroke takes on some of its ground's.
    pub fn off_hue(&self, pure: [f32; 2]) -> f32 {
        let blend = |share: f32| [0, 1].map(|axis| pure[axis] + (hue(self.ground)[axis] - pure[axis]) * share);
        [0.0, 0.25, 0.5].map(|share| distance(hue(self.ink), blend(share))).into_iter().fold(f32::MAX, f32::min)
    }
}
