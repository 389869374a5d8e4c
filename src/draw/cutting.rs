//! A grid cut out of its page together with its printed heading.

use image::{RgbImage, imageops};

use super::annotations::Annotations;
use super::overlay::{draw, mesh_of, straightened_mesh};
use crate::base::geometry::{Mesh, point};
use crate::input::Picture;
use crate::report::Record;

/// The pixels of a cell, which keep a sum legible in print.
const CELL: u32 = 64;
/// How far from the frame a heading is looked for.
const REACH: u32 = 3 * CELL;
const MARGIN: u32 = CELL / 3;
/// The frame's own ink may stand out this far.
const FRAME: u32 = CELL / 8;
/// Lines of text that are closer than this are one heading.
const LINE_GAP: u32 = CELL / 3;
/// Shown above a grid where no heading stands clear of its neighbours.
const USUAL_HEADROOM: u32 = CELL * 5 / 4;
/// Ink differs from the paper by more levels than a scan's shading or show-through does.
const INK_CONTRAST: u8 = 80;

/// One grid of a page, straightened: all that a report needs of the page.
pub struct Cutting {
    image: RgbImage,
    mesh: Mesh,
}

impl Cutting {
    /// With the heading or caption that is printed beside it. `None` if the record has no place on the page.
    pub fn of_page(page: &Picture, record: &Record) -> Option<Cutting> {
        let (side, reach) = (9 * CELL + 2 * REACH, (REACH / CELL) as f32);
        let around = page.straighten(&mesh_of(record)?, point(-reach, -reach), 9.0 + 2.0 * reach, side as usize);
        let width = 9 * CELL + 2 * MARGIN;
        let column = imageops::crop_imm(&around, REACH - MARGIN, 0, width, side).to_image();

        let (above, below) = room(&inked_rows(&column));
        let image = imageops::crop_imm(&column, 0, REACH - above, width, above + 9 * CELL + below).to_image();
        Some(Cutting { image, mesh: Mesh::from_fn(|at| at * CELL as f32 + point(MARGIN as f32, above as f32)) })
    }

    /// From what [`super::crop`] made earlier.
    pub fn of_straightened(picture: Picture) -> Cutting {
        let image = picture.displayed(u32::MAX);
        Cutting { mesh: straightened_mesh(image.width() as f32), image }
    }

    pub fn marked(&self, marks: &Annotations) -> Picture {
        let mut image = self.image.clone();
        draw(&mut image, &self.mesh, marks);
        image.into()
    }
}

fn inked_rows(image: &RgbImage) -> Vec<bool> {
    let mut levels: Vec<u8> = image.pixels().step_by(7).map(|pixel| pixel[1]).collect();
    let middle = levels.len() / 2;
    let paper = *levels.select_nth_unstable(middle).1;
    image.rows().map(|mut row| row.any(|pixel| pixel[1].abs_diff(paper) > INK_CONTRAST)).collect()
}

/// The pixels to show above and below the grid. Text below is the next grid's heading, unless it is the nearer.
fn room(inked: &[bool]) -> (u32, u32) {
    let upwards: Vec<bool> = inked[..REACH as usize].iter().rev().copied().collect();
    let (heading, caption) = (first_text(&upwards), first_text(&inked[inked.len() - REACH as usize..]));
    let caption = caption.filter(|caption| heading.is_none_or(|heading| caption.near < heading.near));
    let past = |text: Text| (text.far + LINE_GAP).min(REACH);
    (heading.map_or(USUAL_HEADROOM, past), caption.map_or(MARGIN, past))
}

/// A band of ink, by its distances from the frame.
#[derive(Clone, Copy)]
struct Text {
    near: u32,
    far: u32,
}

/// The first band in rows that lead away from the frame. One that has no end within reach is another grid.
fn first_text(inked: &[bool]) -> Option<Text> {
    let mut distances = (FRAME..REACH).filter(|&distance| inked[distance as usize]);
    let near = distances.next()?;
    let mut far = near;
    for distance in distances {
        if distance - far > LINE_GAP {
            break;
        }
        far = distance;
    }
    (far + FRAME < REACH).then_some(Text { near, far })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The room shown round a grid that has bands of ink at these distances in cells, above and below it.
    fn room_for(above: &[(f32, f32)], below: &[(f32, f32)]) -> (f32, f32) {
        let rows = |bands: &[(f32, f32)]| -> Vec<bool> {
            let is_inked = |at: f32| bands.iter().any(|&(near, far)| (near..far).contains(&at));
            (0..REACH).map(|row| is_inked(row as f32 / CELL as f32)).collect()
        };
        let inked: Vec<bool> =
            rows(above).into_iter().rev().chain([true; 9 * CELL as usize]).chain(rows(below)).collect();
        let (above, below) = room(&inked);
        (above as f32 / CELL as f32, below as f32 / CELL as f32)
    }

    #[test]
    fn a_heading_is_shown_without_its_neighbours() {
        let (above, below) = room_for(&[(0.3, 0.7), (1.5, 3.0)], &[(0.8, 1.2), (1.6, 3.0)]);
        assert!((0.7..1.5).contains(&above) && below < 0.8, "{above} {below}");
    }

    #[test]
    fn a_distant_heading_and_a_near_caption_are_both_shown() {
        let (above, below) = room_for(&[(1.8, 2.4)], &[(0.3, 0.7)]);
        assert!(above > 2.4 && below > 0.7, "{above} {below}");
    }
}
