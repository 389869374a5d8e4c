//! Following one grid from frame to frame, and saying what would make the next frame better.

use serde::{Deserialize, Serialize};

use super::detail::Spots;
use super::likeness::Likeness;
use super::view::LiveView;
use crate::base::error::Result;
use crate::base::geometry::{Mesh, Point};
use crate::input::Picture;
use crate::read::locate::{locate, refine};
use crate::read::scanner::Scanner;
use crate::read::scene::Scene;

/// A view enlarges small cells, and the reader would no longer know that their sums are too small to trust.
const SMALLEST_CELL_PX: f32 = 32.0;
/// Other puzzles, and this one turned, stay below this; this one under glare or blur stays above.
const SAME_GRID: f32 = 0.4;
/// One frame may be unlike the rest because it is blurred, but not this many in a row.
const STRANGERS_THAT_REPLACE: u8 = 3;
/// A grid that moves this many cells between frames is smeared in them.
const FAST_MOVE: f32 = 0.5;
/// A view with less than this share of the recent best sharpness is called blurred.
const BLURRED_SHARE: f32 = 0.3;
/// The recent best fades by this with each frame, so that it follows a change of light.
const SHARPNESS_MEMORY: f32 = 0.9;

/// What would make the next frame better.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum FrameAdvice {
    /// Nothing.
    None,
    /// Pointing the camera at a 9x9 grid.
    NoGrid,
    /// Getting all of the grid in view.
    CutOff,
    /// Coming closer.
    Closer,
    /// Holding the camera still.
    Steadier,
    /// Tilting the page out of the glare.
    Glare,
}

/// Whether a frame shows the grid that was being followed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum GridMatch {
    /// It does, and the mesh starts at the same corner.
    Same,
    /// It shows no grid, or it is too soon to say.
    Unknown,
    /// Another grid is followed from now on. Discard the earlier views.
    New,
}

/// What one frame hands on to the next. It serialises, but only for the same version of cagescan.
#[derive(Clone, Serialize, Deserialize)]
pub struct Trail {
    mesh: Mesh,
    likeness: Likeness,
    sharpness: f32,
    /// The frames in a row that showed some other grid.
    strangers: u8,
}

impl Trail {
    /// The same trail in other coordinates, for frames that are cut from a larger picture.
    pub(crate) fn mapped(self, map: impl Fn(Point) -> Point) -> Trail {
        Trail { mesh: Mesh::from_fn(|at| map(self.mesh.grid_to_picture(at))), ..self }
    }
}

/// What one frame shows.
#[derive(Serialize)]
#[non_exhaustive]
pub struct Tracking {
    /// What would make the next frame better.
    pub advice: FrameAdvice,
    /// Whether it is the grid of the earlier frames.
    pub grid: GridMatch,
    /// Where the grid lies in the frame.
    pub mesh: Option<Mesh>,
    /// To pass in with the next frame.
    pub trail: Option<Trail>,
    /// To keep for [`Scanner::combine`], if the frame is of use.
    #[serde(skip)]
    pub view: Option<LiveView>,
}

impl Tracking {
    /// As [`Trail::mapped`].
    pub(crate) fn mapped(self, map: impl Fn(Point) -> Point) -> Tracking {
        let mesh = self.mesh.map(|mesh| Mesh::from_fn(|at| map(mesh.grid_to_picture(at))));
        Tracking { mesh, trail: self.trail.map(|trail| trail.mapped(map)), ..self }
    }
}

/// A grid in one frame.
struct Glimpse {
    mesh: Mesh,
    view: LiveView,
    detail: Spots,
    likeness: Likeness,
}

impl Glimpse {
    fn of(frame: &Picture, mesh: Mesh) -> Glimpse {
        let view = LiveView::cut(frame, &mesh);
        let detail = Spots::of(&view);
        Glimpse { likeness: Likeness::of(&detail), mesh, view, detail }
    }

    fn resemblance(&self, trail: &Trail) -> f32 {
        self.likeness.correlation(&trail.likeness)
    }

    fn advice(&self, frame: &Picture, trail: Option<&Trail>) -> FrameAdvice {
        let is_unsteady = |trail: &Trail| {
            let moved = (self.mesh.centre() - trail.mesh.centre()).length() / self.mesh.cell_size();
            moved > FAST_MOVE || self.detail.sharpness() < trail.sharpness * BLURRED_SHARE
        };
        if !is_whole(&self.mesh, frame) {
            FrameAdvice::CutOff
        } else if self.mesh.cell_size() < SMALLEST_CELL_PX {
            FrameAdvice::Closer
        } else if !self.detail.dazzled().is_empty() {
            FrameAdvice::Glare
        } else if trail.is_some_and(is_unsteady) {
            FrameAdvice::Steadier
        } else {
            FrameAdvice::None
        }
    }

    /// With no trail, this is the first sight of its grid.
    fn tracking(self, frame: &Picture, trail: Option<&Trail>) -> Tracking {
        let advice = self.advice(frame, trail);
        let mut next = Trail {
            mesh: self.mesh.clone(),
            likeness: self.likeness,
            sharpness: self.detail.sharpness(),
            strangers: 0,
        };
        if let Some(trail) = trail {
            next.likeness = trail.likeness.blended_with(&next.likeness);
            next.sharpness = next.sharpness.max(trail.sharpness * SHARPNESS_MEMORY);
        }
        let is_of_use = !matches!(advice, FrameAdvice::CutOff | FrameAdvice::Closer);
        Tracking {
            advice,
            grid: if trail.is_some() { GridMatch::Same } else { GridMatch::New },
            mesh: Some(self.mesh),
            trail: Some(next),
            view: is_of_use.then_some(self.view),
        }
    }
}

fn is_whole(mesh: &Mesh, frame: &Picture) -> bool {
    let size = frame.size();
    let is_inside = |at: &Point| (0.0..=size.x).contains(&at.x) && (0.0..=size.y).contains(&at.y);
    mesh.corners().iter().all(is_inside)
}

/// Looks where the grid last was, which takes one pass of the locator.
fn near_last_place(scene: &Scene, trail: &Trail) -> Option<Glimpse> {
    let mesh = refine(scene, &trail.mesh).filter(|mesh| is_whole(mesh, scene.picture))?;
    Some(Glimpse::of(scene.picture, mesh)).filter(|glimpse| glimpse.resemblance(trail) >= SAME_GRID)
}

/// Searches the whole frame, and takes the grid nearest its middle, turned as it was before.
fn anywhere(scene: &Scene, trail: Option<&Trail>) -> Result<Glimpse, FrameAdvice> {
    let located = locate(scene);
    let off_centre = |mesh: &Mesh| (mesh.centre() - scene.picture.size() * 0.5).length();
    let Some(mesh) = located.meshes.into_iter().min_by(|a, b| off_centre(a).total_cmp(&off_centre(b))) else {
        let is_cut_off = located.others.iter().any(|grid| grid.is_cut_off);
        return Err(if is_cut_off { FrameAdvice::CutOff } else { FrameAdvice::NoGrid });
    };
    let mut best = Glimpse::of(scene.picture, mesh.clone());
    if let Some(trail) = trail {
        for quarters in 1..4 {
            let turned = Glimpse::of(scene.picture, mesh.unturned(quarters));
            if turned.resemblance(trail) > best.resemblance(trail).max(SAME_GRID) {
                best = turned;
            }
        }
    }
    Ok(best)
}

/// The grid that was being followed, unless the middle of the frame has come to rest on another.
fn aimed_at(scene: &Scene, trail: Option<&Trail>) -> Result<Glimpse, FrameAdvice> {
    let holds_middle = |glimpse: &Glimpse| glimpse.mesh.contains(scene.picture.size() * 0.5, 0.0);
    match trail.and_then(|trail| near_last_place(scene, trail)) {
        Some(followed) if holds_middle(&followed) => Ok(followed),
        Some(followed) => Ok(anywhere(scene, trail).ok().filter(holds_middle).unwrap_or(followed)),
        None => anywhere(scene, trail),
    }
}

fn follow(scene: &Scene, trail: Option<&Trail>) -> Tracking {
    let unknown = |advice, mesh, trail| Tracking { advice, grid: GridMatch::Unknown, mesh, trail, view: None };
    let glimpse = match aimed_at(scene, trail) {
        Ok(glimpse) => glimpse,
        Err(advice) => return unknown(advice, None, trail.cloned()),
    };
    match trail {
        Some(trail) if glimpse.resemblance(trail) >= SAME_GRID => glimpse.tracking(scene.picture, Some(trail)),
        Some(trail) if trail.strangers < STRANGERS_THAT_REPLACE - 1 => {
            let doubted = Trail { strangers: trail.strangers + 1, ..trail.clone() };
            unknown(glimpse.advice(scene.picture, Some(trail)), Some(glimpse.mesh), Some(doubted))
        }
        _ => glimpse.tracking(scene.picture, None),
    }
}

impl Scanner {
    /// Finds the grid in one frame of a camera. Pass the trail that the frame before gave.
    ///
    /// # Errors
    /// Only on a bug in cagescan.
    pub fn follow(&self, frame: &Picture, trail: Option<&Trail>) -> Result<Tracking> {
        self.look_at(frame, |scene| follow(scene, trail))
    }
}
