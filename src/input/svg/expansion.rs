//! How large a drawing becomes when each `use`, marker, pattern and mask is written out, as the parser does first.

use std::collections::HashMap;

use resvg::usvg::roxmltree::{Document, Node, NodeId};

use crate::base::error::{Result, fail};

/// Eight times the largest file.
const MOST_BYTES: f64 = (128 << 20) as f64;
/// What an element, and a letter's outline, count as.
const ELEMENT_BYTES: f64 = 250.0;
const LETTER_BYTES: f64 = 400.0;
/// A corner of a path takes at least so many bytes to write.
const CORNER_BYTES: f64 = 2.0;
/// The longest chain of elements and references that is followed.
const DEEPEST: usize = 512;

#[derive(Clone, Copy, Default)]
struct Size {
    bytes: f64,
    /// The places at which a marker could be drawn.
    corners: f64,
}

impl Size {
    fn add(&mut self, other: Size, times: f64) {
        self.bytes += other.bytes * times;
        self.corners += other.corners * times;
    }
}

struct Expansion<'a> {
    by_name: HashMap<&'a str, Node<'a, 'a>>,
    /// An element that is being measured has no size, which ends a circle of references.
    sizes: HashMap<NodeId, Size>,
}

pub fn check(document: &Document) -> Result<()> {
    let by_name = document.descendants().rev().filter_map(|node| Some((node.attribute("id")?, node))).collect();
    let mut expansion = Expansion { by_name, sizes: HashMap::new() };
    let mut size = expansion.size(document.root_element(), 0);
    // A style sheet may put its markers on any path.
    let sheets = document.descendants().filter(|node| node.has_tag_name("style")).filter_map(|node| node.text());
    let corners = size.corners;
    for target in sheets.flat_map(names_in).filter_map(|name| expansion.by_name.get(name)) {
        if target.has_tag_name("marker") {
            size.add(expansion.sizes.get(&target.id()).copied().unwrap_or_default(), corners);
        }
    }
    if size.bytes.is_nan() || size.bytes > MOST_BYTES {
        let limit = MOST_BYTES as usize >> 20;
        fail!(TooLarge, "the SVG is past the limit of {limit} MiB with its repeats written out; save it as a picture");
    }
    Ok(())
}

/// The `name` of each `url(#name)`.
fn names_in(text: &str) -> impl Iterator<Item = &str> {
    text.split("url(").skip(1).filter_map(|rest| Some(rest.split_once(')')?.0.trim_matches([' ', '"', '\'', '#'])))
}

impl<'a> Expansion<'a> {
    fn size(&mut self, node: Node<'a, 'a>, depth: usize) -> Size {
        if let Some(&known) = self.sizes.get(&node.id()) {
            return known;
        }
        if depth > DEEPEST {
            return Size { bytes: f64::INFINITY, corners: 0.0 };
        }
        self.sizes.insert(node.id(), Size::default());
        let mut size = own_size(node);
        let links = node.attributes().filter(|attribute| attribute.name() == "href");
        let used = links.filter_map(|link| self.by_name.get(link.value().trim().strip_prefix('#')?).copied());
        for part in node.children().filter(Node::is_element).chain(used).collect::<Vec<_>>() {
            size.add(self.size(part, depth + 1), 1.0);
        }
        let corners = size.corners;
        for name in node.attributes().flat_map(|attribute| names_in(attribute.value())) {
            if let Some(&target) = self.by_name.get(name) {
                size.add(self.size(target, depth + 1), if target.has_tag_name("marker") { corners } else { 1.0 });
            }
        }
        self.sizes.insert(node.id(), size);
        size
    }
}

fn own_size(node: Node) -> Size {
    let written: usize = node.attributes().map(|attribute| attribute.value().len()).sum();
    let is_text = ["text", "tspan", "textPath"].contains(&node.tag_name().name());
    let pieces = node.children().filter(|child| is_text && child.is_text());
    let letters: usize = pieces.filter_map(|child| Some(child.text()?.trim().len())).sum();
    let path = node.attribute("d").or(node.attribute("points")).unwrap_or_default();
    Size {
        bytes: ELEMENT_BYTES + written as f64 + letters as f64 * LETTER_BYTES,
        corners: 2.0 + path.len() as f64 / CORNER_BYTES,
    }
}
