//! One look by the locator: the places where grid lines cross, and the areas that hold a grid.

use ndarray::{Array3, s};

use crate::base::geometry::{Point, point};
use crate::read::model::LOCATOR;
use crate::read::odds::sigmoid;
use crate::read::scene::Scene;
use crate::read::tiles::Detail;

pub const VIEW_SIDE: usize = 320;
const STRIDE: f32 = 8.0;
const CHANNELS: usize = 6;
/// The output channel that says whether a spot lies within a grid.
const AREA: usize = 4;
/// The middle of a 9x9 grid has this many cells of grid on every side; a headline or a table's edge does not.
const CELLS_AROUND_A_PATCH: f32 = 3.3;
/// The locator's spacing channel is the logarithm of the spacing over this.
const UNIT_SPACING: f32 = 16.0;
/// Faint nodes are kept, since the lattice will discard the false ones.
const WEAKEST_NODE: f32 = 0.2;
/// Votes this close, in view pixels, are for one node.
const SAME_NODE: f32 = 4.5;
/// A view repeats the picture's edge, which draws out any line that meets it. That misleads within this many cells.
const EDGE: f32 = 0.3;
/// The `inner` of a node whose lines seem to run on, where the picture ends too soon to show it.
pub const MAY_BE_INNER: f32 = 0.4;

#[derive(Clone, Copy)]
pub struct Node {
    /// In view pixels.
    pub at: Point,
    pub strength: f32,
    /// The probability that it is inside its grid, not on the frame.
    pub inner: f32,
    pub spacing: f32,
}

impl Node {
    /// What is left of it at this distance, in cells, within the picture.
    fn at_depth(self, depth: f32) -> Option<Node> {
        let inner = if depth < EDGE { self.inner.min(MAY_BE_INNER) } else { self.inner };
        (depth > -EDGE).then_some(Node { inner, ..self })
    }
}

/// A spot that lies within some grid, perhaps one too fine to show nodes.
#[derive(Clone, Copy)]
pub struct Patch {
    pub at: Point,
    /// The mean probability around it.
    pub support: f32,
    pub spacing: f32,
}

pub struct Sighting {
    /// Strongest first.
    pub nodes: Vec<Node>,
    pub patches: Vec<Patch>,
}

/// Looks at the part of the picture that the unit square is mapped to.
pub fn look(scene: &Scene, view_to_picture: impl Fn(Point) -> Point) -> Sighting {
    let view = scene.picture.cut(VIEW_SIDE, Detail::Soft, &view_to_picture);
    let side = VIEW_SIDE / STRIDE as usize;
    let logits =
        Array3::from_shape_vec((CHANNELS, side, side), LOCATOR.see(&view)).expect("the locator's shape is fixed");
    let areas = logits.slice(s![AREA, .., ..]).mapv(sigmoid);
    let (mut votes, mut patches) = (Vec::new(), Vec::new());
    for (x, y) in (0..side * side).map(|index| (index % side, index / side)) {
        let [node, inner, right, down, area, spacing] = std::array::from_fn(|channel| logits[[channel, y, x]]);
        let (centre, spacing) = (point(x as f32 + 0.5, y as f32 + 0.5), UNIT_SPACING * spacing.exp());
        if sigmoid(node) > WEAKEST_NODE {
            let at = (centre + point(right, down)) * STRIDE;
            votes.push(Node { at, strength: sigmoid(node), inner: sigmoid(inner), spacing });
        }
        if area > 0.0 {
            let reach = ((spacing * CELLS_AROUND_A_PATCH / STRIDE).round() as usize).clamp(1, 5);
            let around = |at: usize| at.saturating_sub(reach)..(at + reach + 1).min(side);
            let support = areas.slice(s![around(y), around(x)]).sum() / (2 * reach + 1).pow(2) as f32;
            patches.push(Patch { at: centre * STRIDE, support, spacing });
        }
    }
    let to_picture = |at: Point| view_to_picture(at * (1.0 / VIEW_SIDE as f32));
    let in_picture = |node: Node| {
        let (at, next) = (to_picture(node.at), to_picture(node.at + point(node.spacing, 0.0)));
        node.at_depth(scene.depth(at) / (next - at).length())
    };
    let nodes: Vec<Node> = merged(votes).into_iter().filter_map(in_picture).collect();
    scene.debug.save_marked("view", &view, nodes.iter().map(|node| (node.at, node.inner > 0.5)));
    Sighting { nodes, patches }
}

fn merged(mut votes: Vec<Node>) -> Vec<Node> {
    votes.sort_by(|a, b| b.strength.total_cmp(&a.strength));
    let mut nodes: Vec<(Node, f32)> = Vec::new();
    for vote in votes {
        match nodes.iter_mut().find(|(node, _)| (node.at - vote.at).length() < SAME_NODE) {
            Some((node, weight)) => {
                *weight += vote.strength;
                node.at = node.at.towards(vote.at, vote.strength / *weight);
                node.inner += (vote.inner - node.inner) * vote.strength / *weight;
            }
            None => nodes.push((vote, vote.strength)),
        }
    }
    nodes.into_iter().map(|(node, _)| node).collect()
}
