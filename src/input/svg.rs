//! SVG drawings, rendered with resvg. Text elements and linked pictures are left out.

use image::RgbImage;
use resvg::usvg::{ImageHrefResolver, Options, Resolvers, Tree};
use tiny_skia::{Color, Pixmap, Transform};

use super::raster::without_alpha;
use crate::base::error::{ErrorKind, Result, fail};
use crate::base::limits::{MAX_SVG_BYTES, MAX_SVG_DEPTH};

const LONG_SIDE: f32 = 1600.0;

/// An upper bound on how deep the elements nest, taken before a recursive parser sees them.
fn depth(data: &[u8]) -> usize {
    let steps = data.windows(2).map(|pair| match pair {
        b"</" | b"/>" => -1,
        [b'<', next] if next.is_ascii_alphabetic() => 1,
        _ => 0,
    });
    steps.fold((0usize, 0), |(depth, deepest), step| (depth.saturating_add_signed(step), deepest.max(depth))).1
}

pub fn rasterise(data: &[u8]) -> Result<RgbImage> {
    if data.len() > MAX_SVG_BYTES || depth(data) > MAX_SVG_DEPTH {
        fail!(
            TooLarge,
            "the SVG is past the limit of {} MiB or of {MAX_SVG_DEPTH} nested elements",
            MAX_SVG_BYTES >> 20
        );
    }
    // An uploaded drawing must not be able to open files.
    let no_pictures =
        ImageHrefResolver { resolve_data: Box::new(|_, _, _, _| None), resolve_string: Box::new(|_, _, _| None) };
    let resolvers = Resolvers { image_href: no_pictures };
    let tree = Tree::from_data(data, &Options::default(), &resolvers)
        .map_err(|error| ErrorKind::Decode.because(format_args!("the SVG cannot be read: {error}")))?;
    let size = tree.size();
    let scale = LONG_SIDE / size.width().max(size.height());
    let Some(mut pixmap) = Pixmap::new((size.width() * scale).round() as u32, (size.height() * scale).round() as u32)
    else {
        fail!(Decode, "the SVG has no area");
    };
    pixmap.fill(Color::WHITE);
    resvg::render(&tree, Transform::from_scale(scale, scale), &mut pixmap.as_mut());
    Ok(without_alpha(pixmap.width(), pixmap.height(), pixmap.data()))
}
