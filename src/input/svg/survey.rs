//! A dry run of a drawing. It visits what resvg would, as often as resvg would.

use resvg::usvg::filtra_types::Primitive;
use resvg::usvg::{ClipPath, Group, Mask, Node, Paint, Path, Tree};
use tiny_skia::{Rect, Transform};

use crate::base::error::Result;
use crate::input::effort::Effort;

// The coats that each of these counts as, so that a drawing at the limit takes a few seconds.
const COLOUR: f64 = 4.0;
const GRADIENT: f64 = 8.0;
const LAYER: f64 = 10.0;
const PATTERN_OR_PICTURE: f64 = 30.0;
const FILTER_STEP: f64 = 30.0;
/// A filter's layer may reach this many times the page across and down.
const FILTER_REACH: f32 = 5.0;
/// The renderer takes as long over one piece as PDF's over this many.
const PIECE: f64 = 4.0;

struct Survey {
    page_area: f64,
    effort: Effort,
}

/// The layer that is being drawn on.
#[derive(Clone, Copy)]
struct Surface {
    transform: Transform,
    size: [f32; 2],
}

impl Surface {
    fn within(self, transform: Transform) -> Surface {
        Surface { transform: self.transform.pre_concat(transform), ..self }
    }

    /// The most that a box can cover of it.
    fn part(self, bounds: Option<Rect>) -> Surface {
        let drawn = bounds.and_then(|bounds| bounds.transform(self.transform));
        let size = drawn.map_or(self.size, |drawn| [drawn.width().min(self.size[0]), drawn.height().min(self.size[1])]);
        Surface { size, ..self }
    }

    fn area(self) -> f64 {
        f64::from(self.size[0]) * f64::from(self.size[1])
    }
}

/// Refuses a drawing that is past a limit, as drawn at `scale`.
pub fn check(tree: &Tree, scale: f32) -> Result<()> {
    let size = [tree.size().width() * scale, tree.size().height() * scale];
    let page = Surface { transform: Transform::from_scale(scale, scale), size };
    Survey { page_area: page.area(), effort: Effort::default() }.children(tree.root(), page)
}

impl Survey {
    fn paint(&mut self, area: f64, coats: f64) -> Result<()> {
        self.effort.pieces += PIECE;
        self.effort.coats += coats * area / self.page_area;
        self.effort.check("SVG")
    }

    fn children(&mut self, parent: &Group, surface: Surface) -> Result<()> {
        parent.children().iter().try_for_each(|node| match node {
            Node::Group(group) => self.group(group, surface),
            Node::Text(text) => self.group(text.flattened(), surface),
            Node::Path(path) => self.path(path, surface),
            Node::Image(picture) => {
                self.effort.picture_pixels += f64::from(picture.size().width()) * f64::from(picture.size().height());
                self.paint(surface.part(Some(picture.bounding_box())).area(), PATTERN_OR_PICTURE)
            }
        })
    }

    fn group(&mut self, group: &Group, surface: Surface) -> Result<()> {
        let mut layer = surface.within(group.transform());
        if !group.filters().is_empty() {
            layer.size = layer.size.map(|side| side.max(self.page_area.sqrt() as f32) * FILTER_REACH);
        }
        if group.should_isolate() {
            layer = layer.part(group.layer_bounding_box().map(|bounds| bounds.to_rect()));
        }
        self.paint(layer.area(), if group.should_isolate() { LAYER } else { 0.0 })?;
        for step in group.filters().iter().flat_map(|filter| filter.nodes()) {
            let passes = match &step.primitive {
                Primitive::ConvolveMatrix(matrix) => matrix.kernel.len() as f64 / 4.0,
                Primitive::Turbulence(noise) => f64::from(noise.num_octaves) * 2.0,
                Primitive::Image(drawing) => self.children(drawing, layer).map(|()| 1.0)?,
                _ => step.inputs.len() as f64,
            };
            self.paint(layer.area(), FILTER_STEP * passes.max(1.0))?;
        }
        for clip in std::iter::successors(group.clip_path(), |clip| ClipPath::clip_path(clip)) {
            self.paint(layer.area(), LAYER)?;
            self.children(clip.root(), layer.within(clip.transform()))?;
        }
        for mask in std::iter::successors(group.mask(), |mask| Mask::mask(mask)) {
            self.paint(layer.area(), LAYER)?;
            self.children(mask.root(), layer)?;
        }
        self.children(group, layer)
    }

    fn path(&mut self, path: &Path, surface: Surface) -> Result<()> {
        let (across, down) = surface.transform.get_scale();
        let scale = f64::from(across.max(down));
        let longest_visible = f64::from(surface.size[0] + surface.size[1]);
        let points = path.data().points();
        let mut length = 0.0;
        // The jump to each new subpath is not drawn, but a closing line is about as long.
        for step in points.windows(2).map(|pair| f64::from(pair[0].distance(pair[1]))) {
            length += step;
            self.effort.outline += (step * scale).min(longest_visible);
        }
        self.effort.pieces += PIECE * path.data().len() as f64;
        let area = surface.part(path.stroke_bounding_box()).area();
        if let Some(fill) = path.fill() {
            self.cover(area, fill.paint(), surface)?;
        }
        if let Some(stroke) = path.stroke() {
            let width = f64::from(stroke.width().get()) * scale;
            let dashes = stroke.dasharray().unwrap_or_default();
            let period = f64::from(dashes.iter().sum::<f32>());
            let ends = if period > 0.0 { length / period * dashes.len() as f64 } else { 0.0 };
            self.effort.pieces += PIECE * ends;
            self.effort.outline += (ends + points.len() as f64) * width.min(longest_visible);
            self.cover(area.min((length * scale + width) * width), stroke.paint(), surface)?;
        }
        self.paint(0.0, 0.0)
    }

    fn cover(&mut self, area: f64, paint: &Paint, surface: Surface) -> Result<()> {
        match paint {
            Paint::Color(_) => self.paint(area, COLOUR),
            Paint::LinearGradient(gradient) => self.paint(area, GRADIENT + gradient.stops().len() as f64),
            Paint::RadialGradient(gradient) => self.paint(area, GRADIENT + gradient.stops().len() as f64),
            Paint::Pattern(pattern) => {
                // Its tile is drawn afresh for each shape, however little of it shows.
                let (across, down) = surface.within(pattern.transform()).transform.get_scale();
                let size = [pattern.rect().width() * across, pattern.rect().height() * down];
                let tile = Surface { transform: Transform::from_scale(across, down), size };
                self.paint(area + tile.area(), PATTERN_OR_PICTURE)?;
                self.children(pattern.root(), tile)
            }
        }
    }
}
