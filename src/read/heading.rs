//! The heading that is printed with each grid, and the puzzle's number in it.
//!
//! `typed` takes the words from a PDF's text, and `finder` and `speller` from pixels. `lines` lays them out, and
//! `caption` and `number` choose among them.

mod band;
mod caption;
mod finder;
mod lines;
mod number;
mod setting;
mod speller;
mod surround;
mod typed;
mod vocabulary;

#[cfg(test)]
mod tests;

use super::scene::Scene;
use crate::base::geometry::Mesh;
use crate::report::Record;
use lines::{Line, Side};
use setting::Setting;
use surround::Surround;

/// An answer shows at least so many digits, even where some cannot be read.
const FILLED: usize = 60;

#[derive(Debug, Default, PartialEq)]
struct Heading {
    caption: Option<String>,
    number: Option<usize>,
}

impl Heading {
    fn among(lines: &[&Line], setting: Setting) -> Heading {
        let numbered = number::find(lines, setting);
        Heading {
            caption: caption::compose(lines, numbered.map(|found| found.line), setting),
            number: numbered.and_then(|found| found.value),
        }
    }
}

/// Fills in `caption` and `printed_number` for the grids of one page.
pub(super) fn read_headings(scene: &Scene, records: &mut [Record]) {
    let meshes: Vec<&Mesh> = records.iter().filter_map(|record| record.mesh.as_deref()).collect();
    let printed: Vec<Vec<Line>> = (0..meshes.len()).map(|grid| lines_beside(scene, &meshes, grid)).collect();
    let grids: Vec<&mut Record> = records.iter_mut().filter(|record| record.mesh.is_some()).collect();
    let settings: Vec<Setting> =
        grids.iter().map(|record| Setting { medium: scene.picture.medium(), is_filled: is_filled(record) }).collect();
    for (record, heading) in grids.into_iter().zip(share_out(&printed, &settings)) {
        (record.caption, record.printed_number) = (heading.caption, heading.number);
    }
}

fn is_filled(record: &Record) -> bool {
    let givens = record.puzzle.as_ref().map_or(0, |puzzle| puzzle.givens().count());
    givens + record.entries.len() + record.unclear.len() >= FILLED
}

fn lines_beside(scene: &Scene, meshes: &[&Mesh], grid: usize) -> Vec<Line> {
    let Some(surround) = Surround::new(meshes, grid) else { return Vec::new() };
    let on_side = |side: Side| {
        let words = typed::words(scene.picture, &surround, side).unwrap_or_else(|| {
            let tracks = finder::tracks(scene, &surround, side);
            tracks.iter().flat_map(|track| speller::words(scene, &surround, track)).collect()
        });
        lines::lay_out(words, &surround, side)
    };
    let lines: Vec<Line> = [Side::Above, Side::Below].into_iter().flat_map(on_side).collect();
    scene.debug.save_text("heading", || lines.iter().map(|line| format!("{line}\n")).collect());
    lines
}

/// A line halfway between two grids goes to the one that has no number, once the other has its own.
fn share_out(printed: &[Vec<Line>], settings: &[Setting]) -> Vec<Heading> {
    let mut headings: Vec<Heading> = printed.iter().map(|_| Heading::default()).collect();
    let mut is_numbered = vec![false; printed.len()];
    loop {
        for grid in (0..printed.len()).filter(|&grid| !is_numbered[grid]) {
            let own = printed[grid].iter().filter(|line| line.rival.is_none_or(|rival| is_numbered[rival]));
            headings[grid] = Heading::among(&own.collect::<Vec<_>>(), settings[grid]);
        }
        let now: Vec<bool> = headings.iter().map(|heading| heading.number.is_some()).collect();
        if std::mem::replace(&mut is_numbered, now) == is_numbered {
            return headings;
        }
    }
}
