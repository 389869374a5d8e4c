//! Linking nodes into lattices, and finding ten lines by ten among them.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use super::nodes::{MAY_BE_INNER, Node};
use crate::base::geometry::{Mesh, Point, fit, point};

/// How far, in cells, a node may lie from where its neighbours put it.
const TOLERANCE: f32 = 0.24;
/// Fewer inner nodes than a 4x4 grid has are chance.
const FEWEST_INNER_NODES: usize = 8;
/// The share of a line's nodes that must look inner for it to be an inner line, and not the frame.
const INNER_LINE: f32 = 0.45;
/// The reach, in cells, of the smoothing that evens out node errors yet follows a fold.
const SMOOTHING: f32 = 0.85;

type Place = (i32, i32);

/// Nodes by column and row. Rows run roughly rightwards, and columns downwards.
pub struct Lattice {
    nodes: BTreeMap<Place, Node>,
}

/// Ten lines by ten of a lattice.
pub struct Window {
    /// In view pixels.
    pub mesh: Mesh,
    /// How many of its 100 nodes were seen.
    pub seen: usize,
    /// Whether its outer lines look like a frame, and not like more of the same grid.
    pub is_framed: bool,
    /// The centres, in grid coordinates, of corner boxes through whose two outer sides the lines run on.
    pub overlaps: Vec<Point>,
}

fn nearest(nodes: &[Node], to: Point, within: f32) -> Option<usize> {
    let distances = nodes.iter().map(|node| (node.at - to).dot(node.at - to)).enumerate();
    distances
        .filter(|&(_, squared)| squared < within * within)
        .min_by(|a, b| a.1.total_cmp(&b.1))
        .map(|(index, _)| index)
}

/// The steps to the next node along the row and down the column, if the seed has all four neighbours.
fn axes(nodes: &[Node], seed: &Node) -> Option<[Point; 2]> {
    let steps = nodes.iter().map(|node| node.at - seed.at);
    let mut steps: Vec<Point> = steps
        .filter(|step| (0.55..1.6).contains(&(step.length() / seed.spacing)))
        .filter(|&step| nearest(nodes, seed.at - step, step.length() * TOLERANCE).is_some())
        .collect();
    steps.sort_by(|a, b| a.length().total_cmp(&b.length()));
    let first = *steps.first()?;
    let second = *steps.iter().find(|step| first.cross(**step) > 0.8 * first.length() * step.length())?;
    let turns = [[first, second], [second, first * -1.0], [first * -1.0, second * -1.0], [second * -1.0, first]];
    turns.into_iter().max_by(|a, b| (a[0].x / a[0].length()).total_cmp(&(b[0].x / b[0].length())))
}

pub fn lattices(nodes: &[Node]) -> Vec<Lattice> {
    let (mut free, mut found) = (nodes.to_vec(), Vec::new());
    for seed in nodes.iter().filter(|node| node.inner * node.strength > 0.5) {
        let is_free = free.iter().any(|node| node.at == seed.at);
        let Some(axes) = is_free.then(|| axes(&free, seed)).flatten() else { continue };
        let mut left = free.clone();
        let lattice = Lattice::grow(&mut left, seed.at, axes);
        if lattice.inner_places().count() >= FEWEST_INNER_NODES {
            free = left;
            found.push(lattice);
        }
    }
    found
}

impl Lattice {
    /// Takes nodes out of `free`, outwards from the seed.
    fn grow(free: &mut Vec<Node>, seed: Point, [across, down]: [Point; 2]) -> Lattice {
        let mut lattice = Lattice { nodes: BTreeMap::new() };
        let mut queue = VecDeque::from([(0, 0), (1, 0), (-1, 0), (0, 1), (0, -1)]);
        while let Some(place @ (x, y)) = queue.pop_front() {
            if lattice.nodes.contains_key(&place) {
                continue;
            }
            let from_seed = [seed + across * x as f32 + down * y as f32, across, down];
            let Some([at, across, down]) =
                (x.abs() + y.abs() <= 1).then_some(from_seed).or_else(|| lattice.predict(place))
            else {
                continue;
            };
            if let Some(index) = nearest(free, at, across.length().min(down.length()) * TOLERANCE) {
                lattice.nodes.insert(place, free.swap_remove(index));
                queue.extend(
                    [(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, 1), (1, -1), (-1, -1)]
                        .map(|step| (x + step.0, y + step.1)),
                );
            }
        }
        lattice
    }

    /// Where the nodes nearby put this one, and the two steps there.
    fn predict(&self, (x, y): Place) -> Option<[Point; 3]> {
        let around = (-3..=3).flat_map(|right| self.nodes.range((x + right, y - 3)..=(x + right, y + 3)));
        fit(around.map(|(place, node)| {
            let offset = point((place.0 - x) as f32, (place.1 - y) as f32);
            ([1.0, offset.x, offset.y], node.at, node.strength / offset.dot(offset))
        }))
    }

    fn inner_places(&self) -> impl Iterator<Item = Place> {
        self.nodes.iter().filter(|(_, node)| node.inner > 0.5).map(|(&place, _)| place)
    }

    pub fn points(&self) -> impl Iterator<Item = Point> + Clone {
        self.nodes.values().map(|node| node.at)
    }

    /// The nodes that are not plainly on a frame.
    pub fn inner_points(&self) -> impl Iterator<Item = Point> {
        self.nodes.values().filter(|node| node.inner >= MAY_BE_INNER).map(|node| node.at)
    }

    /// The middle of each run of inner nodes. Frames part them, so there are several if grids a cell apart are linked.
    pub fn middles(&self) -> Vec<Point> {
        let (mut unreached, mut middles) = (self.inner_places().collect::<BTreeSet<_>>(), Vec::new());
        while let Some(first) = unreached.pop_first() {
            let (mut frontier, mut total, mut count) = (vec![first], Point::default(), 0);
            while let Some(place @ (x, y)) = frontier.pop() {
                (total, count) = (total + self.nodes[&place].at, count + 1);
                let beside = [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)];
                frontier.extend(beside.into_iter().filter(|place| unreached.remove(place)));
            }
            if count >= FEWEST_INNER_NODES {
                middles.push(total * (count as f32).recip());
            }
        }
        middles
    }

    pub fn spacing(&self) -> f32 {
        self.nodes.values().map(|node| node.spacing).sum::<f32>() / self.nodes.len() as f32
    }

    /// Whether it has about the nodes of a whole grid of its size, and no more.
    pub fn is_framed(&self) -> bool {
        let [across, down] = self.size();
        self.nodes.len().abs_diff((across + 1) * (down + 1)) <= across.min(down) / 2
    }

    /// The number of cells across and down.
    pub fn size(&self) -> [usize; 2] {
        [|place: Place| place.0, |place: Place| place.1].map(|line_of| {
            let mut counts: BTreeMap<i32, usize> = BTreeMap::new();
            for place in self.inner_places() {
                *counts.entry(line_of(place)).or_default() += 1;
            }
            let fullest = counts.values().copied().max().unwrap_or(0);
            counts.values().filter(|&&count| count * 5 >= fullest * 2).count() + 1
        })
    }

    /// How inner the middle eight nodes of each of a window's ten columns and ten rows look, over those that were seen.
    fn line_profiles(&self, (left, top): Place) -> [[Option<f32>; 10]; 2] {
        [false, true].map(|is_row| {
            std::array::from_fn(|line| {
                let place = |step: i32| {
                    if is_row { (left + step, top + line as i32) } else { (left + line as i32, top + step) }
                };
                let seen: Vec<f32> = (1..9).filter_map(|step| Some(self.nodes.get(&place(step))?.inner)).collect();
                (seen.len() >= 3).then(|| seen.iter().sum::<f32>() / seen.len() as f32)
            })
        })
    }

    fn window_score(&self, (left, top): Place) -> f32 {
        let within = (left..left + 10).flat_map(|x| self.nodes.range((x, top)..(x, top + 10)));
        let score = |(&(x, y), node): (&Place, &Node)| match (x - left, y - top) {
            (1..=8, 1..=8) => 0.3 + node.inner * 0.7,
            _ => 1.0 - node.inner * 1.5,
        };
        within.map(score).sum()
    }

    /// The 9x9 grids in the lattice, best first. Puzzles a whole cell apart share a lattice.
    pub fn windows(&self) -> Vec<Window> {
        let mut origins: Vec<Place> = self
            .inner_places()
            .flat_map(|(x, y)| [(x - 1, y - 1), (x - 8, y - 8), (x - 1, y - 8), (x - 8, y - 1)])
            .collect();
        origins.sort_unstable();
        origins.dedup();
        let mut scored: Vec<(f32, Place)> =
            origins.into_iter().map(|origin| (self.window_score(origin), origin)).collect();
        scored.sort_by(|a, b| b.0.total_cmp(&a.0));
        let mut taken: Vec<(Place, Window)> = Vec::new();
        for (_, origin) in scored.into_iter().take_while(|&(score, _)| score > 45.0) {
            if taken.iter().all(|(other, _)| (other.0 - origin.0).abs() > 8 || (other.1 - origin.1).abs() > 8) {
                taken.extend(self.window(origin).map(|window| (origin, window)));
            }
        }
        taken.into_iter().map(|(_, window)| window).collect()
    }

    /// The likeliest 9x9 parts of a lattice that is a line or two larger, as when headers touch the frame.
    pub fn parts(&self) -> Vec<Mesh> {
        const MOST_PARTS: usize = 4;
        let places = || self.nodes.keys().copied();
        let span = |of: fn(Place) -> i32| places().map(of).min().unwrap_or(0)..=places().map(of).max().unwrap_or(0) - 9;
        let (lefts, tops) = (span(|place| place.0), span(|place| place.1));
        let mut origins: Vec<Place> = lefts.flat_map(|left| tops.clone().map(move |top| (left, top))).collect();
        // Headers stand above and to the left, so of equals the last is the likeliest.
        origins.reverse();
        origins.sort_by(|&a, &b| self.window_score(b).total_cmp(&self.window_score(a)));
        origins.into_iter().take(MOST_PARTS).filter_map(|origin| Some(self.meshed(origin)?.0)).collect()
    }

    /// The flat plane that the nodes lie in: from cells, with the lattice's middle at the origin, to view pixels.
    pub fn plane(&self) -> Option<impl Fn(Point) -> Point + use<>> {
        let count = self.nodes.len() as f32;
        let place = |&(x, y): &Place| point(x as f32, y as f32);
        let middle = self.nodes.keys().fold(Point::default(), |sum, at| sum + place(at)) * count.recip();
        let (centre, unit) = (self.points().fold(Point::default(), |sum, at| sum + at) * count.recip(), self.spacing());
        let equations = self.nodes.iter().flat_map(|(at, node)| {
            let (Point { x: u, y: v }, Point { x, y }) = (place(at) - middle, (node.at - centre) * unit.recip());
            let across = ([u, v, 1.0, 0.0, 0.0, 0.0, -u * x, -v * x], point(x, 0.0), node.strength);
            let down = ([0.0, 0.0, 0.0, u, v, 1.0, -u * y, -v * y], point(y, 0.0), node.strength);
            [across, down]
        });
        let [a, b, c, d, e, f, g, h] = fit(equations)?.map(|term| term.x);
        Some(move |Point { x: u, y: v }| {
            // Near the horizon the plane would run off to infinity.
            let depth = (g * u + h * v + 1.0).max(0.2);
            centre + point(a * u + b * v + c, d * u + e * v + f) * (unit / depth)
        })
    }

    fn window(&self, origin: Place) -> Option<Window> {
        let profiles = self.line_profiles(origin);
        let is_inner = |line: &Option<f32>| line.is_some_and(|inner| inner > INNER_LINE);
        let reaches_far_enough = profiles.iter().all(|lines| is_inner(&lines[1]) && is_inner(&lines[8]));
        let inner_sides =
            profiles.iter().flat_map(|lines| [&lines[0], &lines[9]]).filter(|line| is_inner(line)).count();
        // A row of keys or a neighbour may touch one side; a larger grid goes on past two.
        if !reaches_far_enough || inner_sides > 1 {
            return None;
        }
        let (mesh, seen) = self.meshed(origin)?;
        Some(Window { mesh, seen, is_framed: inner_sides == 0, overlaps: self.overlaps(origin) })
    }

    /// The mesh of ten lines by ten, and how many of its nodes were seen.
    fn meshed(&self, origin: Place) -> Option<(Mesh, usize)> {
        let in_grid =
            |(place, node): (&Place, &Node)| (point((place.0 - origin.0) as f32, (place.1 - origin.1) as f32), *node);
        let mut nodes: Vec<(Point, Node)> = self.nodes.iter().map(in_grid).collect();
        nodes.retain(|(at, _)| (0.0..10.0).contains(&at.x) && (0.0..10.0).contains(&at.y));
        let rough = smooth_mesh(&nodes)?;
        nodes.retain(|(at, node)| (rough.grid_to_picture(*at) - node.at).length() < rough.cell_size() * 0.09);
        Some((smooth_mesh(&nodes)?, nodes.len()))
    }

    fn overlaps(&self, (left, top): Place) -> Vec<Point> {
        let inner = |x: i32, y: i32| self.nodes.get(&(left + x, top + y)).map_or(0.0, |node| node.inner);
        let mut centres = Vec::new();
        for ((x, across), (y, down)) in [(0, 1), (9, -1)].into_iter().flat_map(|x| [(x, (0, 1)), (x, (9, -1))]) {
            let along_row = inner(x + across, y) + inner(x + 2 * across, y);
            let along_column = inner(x, y + down) + inner(x, y + 2 * down);
            let midway = inner(4, y) + inner(5, y) + inner(x, 4) + inner(x, 5);
            if along_row.min(along_column) > 2.0 * INNER_LINE && midway < 4.0 * INNER_LINE {
                centres.push(point(x as f32 + 1.5 * across as f32, y as f32 + 1.5 * down as f32));
            }
        }
        centres
    }
}

/// A quadratic for the perspective, and on top of it local planes for the bends.
fn smooth_mesh(nodes: &[(Point, Node)]) -> Option<Mesh> {
    let terms = |at: Point| {
        let Point { x, y } = at - point(4.5, 4.5);
        [1.0, x, y, x * x, x * y, y * y]
    };
    let trend: [Point; 6] = fit(nodes.iter().map(|(at, node)| (terms(*at), node.at, node.strength)))?;
    let trend =
        |at: Point| trend.iter().zip(terms(at)).fold(Point::default(), |sum, (&factor, term)| sum + factor * term);
    let residuals: Vec<(Point, Point, f32)> =
        nodes.iter().map(|(at, node)| (*at, node.at - trend(*at), node.strength)).collect();
    Some(Mesh::from_fn(|here| {
        let near = residuals
            .iter()
            .map(|&(at, residual, strength)| (at - here, residual, strength))
            .filter(|(offset, ..)| offset.length() < 3.5);
        let samples = near.map(|(offset, residual, strength)| {
            let closeness = (-offset.dot(offset) / (2.0 * SMOOTHING * SMOOTHING)).exp() + 0.003;
            ([1.0, offset.x, offset.y], residual, strength * closeness)
        });
        // A slight pull towards a level plane keeps the fit tame where nodes are missing.
        let restraint = [[0.0, 1.0, 0.0], [0.0, 0.0, 1.0]].map(|terms| (terms, Point::default(), 0.1));
        trend(here) + fit(samples.chain(restraint)).map_or(Point::default(), |plane| plane[0])
    }))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn bent(at: Point) -> Point {
        point(30.0 + 20.0 * at.x + 2.0 * at.y, 40.0 + 21.0 * at.y - at.x + 2.0 * (at.x * 0.6).sin())
    }

    fn grid(cells: usize, left: f32) -> impl Iterator<Item = Node> {
        (0..=cells).flat_map(move |y| (0..=cells).map(move |x| (x, y))).map(move |(x, y)| Node {
            at: bent(point(left + x as f32, y as f32)),
            strength: 1.0,
            inner: f32::from(x % cells != 0 && y % cells != 0),
            spacing: 20.0,
        })
    }

    #[test]
    fn a_bent_grid_with_missing_nodes_is_followed() {
        for seed in 0..20 {
            let mut rng = fastrand::Rng::with_seed(seed);
            let nodes: Vec<Node> = grid(9, 0.0).filter(|_| rng.f32() > 0.1).collect();
            let windows = lattices(&nodes)[0].windows();
            assert_eq!(windows.len(), 1);
            for at in [point(0.0, 0.0), point(3.0, 5.0), point(9.0, 9.0)] {
                assert!((windows[0].mesh.grid_to_picture(at) - bent(at)).length() < 1.2, "seed {seed}");
            }
        }
    }

    #[test]
    fn grids_of_other_sizes_are_measured_and_hold_no_window() {
        for cells in [6, 8, 10, 16] {
            let lattice = &lattices(&grid(cells, 0.0).collect::<Vec<_>>())[0];
            assert_eq!((lattice.size(), lattice.windows().len()), ([cells; 2], 0));
        }
    }

    #[test]
    fn two_grids_one_cell_apart_are_both_found() {
        let nodes: Vec<Node> = grid(9, 0.0).chain(grid(9, 10.0)).collect();
        assert_eq!(lattices(&nodes).iter().flat_map(Lattice::windows).count(), 2);
    }

    #[test]
    fn a_view_that_cuts_two_such_grids_leads_to_each() {
        let in_view = |node: &Node| (100.0..370.0).contains(&node.at.x);
        let lattices = lattices(&grid(9, 0.0).chain(grid(9, 10.0)).filter(in_view).collect::<Vec<_>>());
        let [lattice] = &lattices[..] else { panic!("the grids are not linked") };
        assert!(lattice.windows().is_empty());
        let middles = lattice.middles();
        assert_eq!(middles.len(), 2);
        for (middle, centre) in middles.into_iter().zip([point(4.5, 4.5), point(14.5, 4.5)]) {
            assert!((middle - bent(centre)).length() < 2.0 * lattice.spacing());
        }
    }
}
