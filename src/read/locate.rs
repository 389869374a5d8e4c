//! Finding every grid on a page: one look at the whole, then closer looks wherever a grid shows.

mod lattice;
mod nodes;

use std::ops::RangeInclusive;

use super::scene::Scene;
use crate::base::geometry::{Mesh, Point, point};
use lattice::{Lattice, Window, lattices};
use nodes::{Patch, VIEW_SIDE, look};

const VIEW: f32 = VIEW_SIDE as f32;
/// Enough for a page of 24 answers, and a bound on the time that graph paper can take.
const MOST_LOOKS: usize = 40;
const MOST_LOOKS_IN_A_STRETCH: usize = 16;
/// A page more than this many times as long as it is wide would show too little in one view.
const LONGEST_PAGE: f32 = 2.6;
/// A closer look spans this many cells, so a grid fits even when it is turned and off centre.
const CELLS_IN_CLOSER_LOOK: f32 = 17.0;
/// Nothing in smaller cells could be read.
const SMALLEST_CELL_PX: f32 = 9.0;
/// With cells this large in the view, a second look adds no precision.
const PRECISE_SPACING: f32 = 21.0;
const WEAKEST_PATCH: f32 = 0.4;
/// Once there is a grid to show, only a clear lead is worth another look.
const CLEAR_PATCH: f32 = 0.72;

/// A grid that is not a whole 9x9.
#[derive(Clone, Copy)]
pub(crate) struct OtherGrid {
    pub size: [usize; 2],
    /// Whether it runs off the picture.
    pub is_cut_off: bool,
    /// Whether its frame was seen all round.
    pub is_framed: bool,
}

#[derive(Default)]
pub(crate) struct Located {
    pub meshes: Vec<Mesh>,
    pub others: Vec<OtherGrid>,
    /// The centres of boxes that two grids share.
    pub overlaps: Vec<Point>,
    /// Parts of slightly larger grids. Only reading one can tell whether it is a puzzle with headers.
    pub parts: Vec<Mesh>,
}

/// An upright square of the picture.
#[derive(Clone, Copy)]
struct LocatorView {
    centre: Point,
    side: f32,
}

impl LocatorView {
    fn to_picture(self, at: Point) -> Point {
        self.centre + (at * (1.0 / VIEW) - point(0.5, 0.5)) * self.side
    }

    fn is_like(self, other: LocatorView) -> bool {
        (self.centre - other.centre).length() < self.side * 0.1 && (self.side / other.side).ln().abs() < 0.2
    }
}

/// Looks again at a grid, straightened and with a cell of margin, for a more exact mesh.
pub(crate) fn refine(scene: &Scene, rough: &Mesh) -> Option<Mesh> {
    let view_to_picture = |at: Point| rough.grid_to_picture(at * 11.0 - point(1.0, 1.0));
    let sighting = look(scene, view_to_picture);
    let windows = lattices(&sighting.nodes).into_iter().flat_map(|lattice| lattice.windows());
    let Window { mesh, .. } = windows.max_by_key(|window| window.seen)?;
    Some(Mesh::from_fn(|at| view_to_picture(mesh.grid_to_picture(at) * (1.0 / VIEW))))
}

struct Hunt<'a> {
    scene: &'a Scene<'a>,
    found: Located,
    done: Vec<LocatorView>,
    most_looks: usize,
    /// Places that deserve a closer look, in picture pixels.
    leads: Vec<Patch>,
    /// Nodes of the grids in `found.others`, with their spacing.
    explained: Vec<(Point, f32)>,
}

pub(crate) fn locate(scene: &Scene) -> Located {
    let size = scene.picture.size();
    let mut hunt = Hunt {
        scene,
        found: Located::default(),
        done: Vec::new(),
        most_looks: MOST_LOOKS,
        leads: Vec::new(),
        explained: Vec::new(),
    };
    if size.x.max(size.y) > size.x.min(size.y) * LONGEST_PAGE {
        for stretch in stretches(size) {
            hunt.most_looks = hunt.done.len() + MOST_LOOKS_IN_A_STRETCH;
            hunt.follow(stretch);
        }
        return hunt.found;
    }
    let whole = LocatorView { centre: size * 0.5, side: size.x.max(size.y) * 1.02 };
    hunt.follow(whole);
    if hunt.found.meshes.is_empty() && hunt.found.others.is_empty() && whole.side > 2.0 * VIEW {
        // A faint or tiny grid may not have shown at all.
        for (x, y) in [(0.5, 0.5), (0.27, 0.27), (0.73, 0.27), (0.27, 0.73), (0.73, 0.73)] {
            let side = whole.side * 0.54;
            let place = |share: f32, length: f32| {
                if length < side { length / 2.0 } else { (share * length).clamp(side / 2.0, length - side / 2.0) }
            };
            hunt.follow(LocatorView { centre: point(place(x, size.x), place(y, size.y)), side });
        }
    }
    hunt.found
}

/// Views along a long page, which overlap so that any grid is whole in one of them.
fn stretches(size: Point) -> Vec<LocatorView> {
    let (long, short) = (size.x.max(size.y), size.x.min(size.y));
    if short < 9.0 * SMALLEST_CELL_PX {
        return Vec::new();
    }
    let side = short * 2.1;
    let steps = ((long - side) / short).ceil();
    let stretch = |step: usize| {
        let along = side / 2.0 + (long - side) * step as f32 / steps;
        let centre = if size.x > size.y { point(along, short / 2.0) } else { point(short / 2.0, along) };
        LocatorView { centre, side }
    };
    (0..=steps as usize).map(stretch).collect()
}

impl Hunt<'_> {
    fn follow(&mut self, first: LocatorView) {
        self.examine(first);
        while self.done.len() < self.most_looks {
            let (meshes, explained) = (&self.found.meshes, &self.explained);
            self.leads.retain(|lead| {
                (meshes.is_empty() || lead.support > CLEAR_PATCH)
                    && !meshes.iter().any(|mesh| mesh.contains(lead.at, 0.8))
                    && !explained.iter().any(|&(node, spacing)| (node - lead.at).length() < spacing * 1.5)
            });
            let Some(&best) = self.leads.iter().max_by(|a, b| a.support.total_cmp(&b.support)) else { break };
            // Many spots of a grid are equally sure, so aim at the middle of those nearby.
            let near = self.leads.iter().filter(|lead| (lead.at - best.at).length() < best.spacing * 8.0);
            let centre = near.clone().fold(Point::default(), |sum, lead| sum + lead.at) * (1.0 / near.count() as f32);
            let centre = best.at.towards(centre, 0.8);
            self.examine(LocatorView { centre, side: best.spacing * CELLS_IN_CLOSER_LOOK });
            self.leads.retain(|lead| lead.at != best.at && (lead.at - centre).length() > best.spacing * 4.0);
        }
    }

    fn examine(&mut self, view: LocatorView) {
        if self.done.iter().any(|done| done.is_like(view)) || self.done.len() >= self.most_looks {
            return;
        }
        self.done.push(view);
        let sighting = look(self.scene, |at| view.to_picture(at * VIEW));
        let scale = view.side / VIEW;
        let leads = sighting.patches.iter().map(|patch| Patch {
            at: view.to_picture(patch.at),
            spacing: patch.spacing * scale,
            ..*patch
        });
        let is_closer = |lead: &Patch| lead.spacing * CELLS_IN_CLOSER_LOOK < view.side * 0.7 || self.done.len() == 1;
        let leads: Vec<Patch> = leads
            .filter(|lead| lead.support > WEAKEST_PATCH && lead.spacing > SMALLEST_CELL_PX && is_closer(lead))
            .collect();
        self.leads.extend(leads);
        let mut unresolved = Vec::new();
        for lattice in lattices(&sighting.nodes) {
            if lattice.windows().iter().filter(|window| self.accept(view, window)).count() == 0 {
                unresolved.push(lattice);
            }
        }
        for lattice in unresolved {
            if !self.examine_neighbours(view, &lattice) {
                self.consider_other(view, &lattice);
            }
        }
    }

    /// A view between two grids shows neither whole, so each gets its own. Returns whether the lattice held any.
    fn examine_neighbours(&mut self, view: LocatorView, lattice: &Lattice) -> bool {
        let middles: Vec<Point> = lattice.middles().into_iter().map(|at| view.to_picture(at)).collect();
        if middles.len() < 2 {
            return false;
        }
        for &centre in &middles {
            if !self.is_known(centre) {
                self.examine(LocatorView { centre, side: lattice.spacing() * view.side / VIEW * CELLS_IN_CLOSER_LOOK });
            }
        }
        middles.into_iter().any(|centre| self.is_known(centre))
    }

    fn is_known(&self, at: Point) -> bool {
        self.found.meshes.iter().any(|mesh| mesh.contains(at, 0.0))
    }

    /// A second look may slide from a poor guess onto a grid that is known.
    fn is_found(&self, mesh: &Mesh) -> bool {
        self.is_known(mesh.centre()) || self.found.meshes.iter().any(|known| mesh.contains(known.centre(), 0.0))
    }

    fn accept(&mut self, view: LocatorView, window: &Window) -> bool {
        let rough = Mesh::from_fn(|at| view.to_picture(window.mesh.grid_to_picture(at)));
        if self.is_known(rough.centre()) {
            return true;
        }
        let is_precise = window.seen >= 98 && window.is_framed && window.mesh.cell_size() >= PRECISE_SPACING;
        let mesh = if is_precise { Some(rough) } else { refine(self.scene, &rough) };
        let Some(mesh) = mesh else { return false };
        if self.is_found(&mesh) {
            return true;
        }
        self.found.overlaps.extend(window.overlaps.iter().map(|&at| view.to_picture(window.mesh.grid_to_picture(at))));
        self.found.meshes.push(mesh);
        true
    }

    /// Looks at the lattice's plane from straight above, which shows the far rows of a grid seen at a steep angle.
    fn examine_squarely(&mut self, view: LocatorView, lattice: &Lattice) {
        let Some(plane) = lattice.plane() else { return };
        let to_picture = |at: Point| view.to_picture(plane((at - point(0.5, 0.5)) * CELLS_IN_CLOSER_LOOK));
        let sighting = look(self.scene, to_picture);
        for window in lattices(&sighting.nodes).iter().flat_map(Lattice::windows) {
            let rough = Mesh::from_fn(|at| to_picture(window.mesh.grid_to_picture(at) * (1.0 / VIEW)));
            if !self.is_known(rough.centre()) {
                let mesh = refine(self.scene, &rough).filter(|mesh| !self.is_found(mesh));
                self.found.meshes.extend(mesh);
            }
        }
    }

    /// A lattice with no 9x9 window is another kind of grid, or ours seen badly.
    fn consider_other(&mut self, view: LocatorView, lattice: &Lattice) {
        let points = lattice.points().map(|at| view.to_picture(at));
        let low = points.clone().fold(point(f32::MAX, f32::MAX), |low, at| point(low.x.min(at.x), low.y.min(at.y)));
        let high = points.clone().fold(point(f32::MIN, f32::MIN), |high, at| point(high.x.max(at.x), high.y.max(at.y)));
        let (centre, spacing) = (low.towards(high, 0.5), lattice.spacing() * view.side / VIEW);
        let is_explained = |hunt: &Self| {
            hunt.is_known(centre) || hunt.explained.iter().any(|&(node, _)| (node - centre).length() < spacing)
        };
        if is_explained(self) {
            return;
        }
        let depth_in_view = |at: Point| at.x.min(at.y).min(VIEW - at.x).min(VIEW - at.y);
        let leaves_view = lattice.inner_points().any(|at| depth_in_view(at) < lattice.spacing() * 1.2);
        let is_cut_off =
            lattice.inner_points().filter(|&at| self.scene.depth(view.to_picture(at)) < spacing).count() >= 3;
        let is_small = lattice.spacing() < PRECISE_SPACING * 0.7 && spacing > SMALLEST_CELL_PX;
        if (leaves_view && !is_cut_off || is_small) && lattice.size().iter().all(|&cells| cells < 22) {
            let span = (high.x - low.x).max(high.y - low.y) + 3.0 * spacing;
            self.examine(LocatorView { centre, side: span.max(spacing * CELLS_IN_CLOSER_LOOK) });
        }
        let has_cells = |range: RangeInclusive<usize>| lattice.size().iter().all(|cells| range.contains(cells));
        if !is_explained(self) && has_cells(4..=10) && self.done.len() < self.most_looks {
            self.examine_squarely(view, lattice);
        }
        if !is_explained(self) {
            if has_cells(9..=11) {
                let in_picture = |part: &Mesh| Mesh::from_fn(|at| view.to_picture(part.grid_to_picture(at)));
                self.found.parts.extend(lattice.parts().iter().map(in_picture));
            }
            self.found.others.push(OtherGrid { size: lattice.size(), is_cut_off, is_framed: lattice.is_framed() });
            self.explained.extend(points.map(|at| (at, spacing)));
        }
    }
}
