//! AVIF pictures: AV1 frames, decoded with rav1d, in the container that HEIC uses too.

use heifer_isobmff::boxes::{ColorInfo, Property};
use heifer_isobmff::{HeifFile, ItemId};
use image::{RgbaImage, imageops};
use re_rav1d::pixel::YUVRange;
use re_rav1d::{Decoder, Picture as Frame, PixelLayout, PlanarImageComponent, Settings};

use super::container::without_trailer;
use super::picture::Picture;
use super::raster::damaged;
use crate::base::error::{Error, Result};
use crate::base::limits::{MAX_PIXELS, check_pixels};

const ALPHA: &str = "urn:mpeg:mpegB:cicp:systems:auxiliary:alpha";
/// The code of the matrix that leaves the planes as green, blue and red.
const IDENTITY: u16 = 0;

fn broken<E>(_: E) -> Error {
    damaged("AVIF picture")
}

pub fn decode(data: &[u8]) -> Result<Picture> {
    let file = HeifFile::parse(without_trailer(data)).map_err(broken)?;
    let properties = |item| file.item_properties(item).into_iter().flatten();
    let mut image = item(&file, file.primary_id)?;
    let is_alpha =
        |&item: &ItemId| properties(item).any(|kind| matches!(kind, Property::AuxiliaryType(urn) if urn == ALPHA));
    if let Some(alpha) = file.referencing_items(file.primary_id, b"auxl").into_iter().find(is_alpha) {
        image.pixels_mut().zip(item(&file, alpha)?.pixels()).for_each(|(pixel, alpha)| pixel[3] = alpha[0]);
    }
    for property in properties(file.primary_id) {
        image = match property {
            &Property::CleanAperture { width, height, horiz_offset, vert_offset } => {
                let (left, width) = aperture(image.width(), width, horiz_offset)?;
                let (top, height) = aperture(image.height(), height, vert_offset)?;
                imageops::crop_imm(&image, left, top, width, height).to_image()
            }
            Property::Rotation(1) => imageops::rotate270(&image),
            Property::Rotation(2) => imageops::rotate180(&image),
            Property::Rotation(3) => imageops::rotate90(&image),
            Property::Mirror(true) => imageops::flip_vertical(&image),
            Property::Mirror(false) => imageops::flip_horizontal(&image),
            _ => image,
        };
    }
    Picture::from_rgba(image.width(), image.height(), &image)
}

/// The start and length of what is shown of a side, from its length and its centre's offset, each a fraction.
fn aperture(whole: u32, length: (u32, u32), offset: (i32, u32)) -> Result<(u32, u32)> {
    let length = (f64::from(length.0) / f64::from(length.1)).round();
    let start = ((f64::from(whole) - length) / 2.0 + f64::from(offset.0) / f64::from(offset.1)).floor();
    let is_within = length >= 1.0 && start >= 0.0 && start + length <= f64::from(whole);
    if is_within { Ok((start as u32, length as u32)) } else { Err(broken(())) }
}

/// One frame, or a grid of them.
fn item(file: &HeifFile, id: ItemId) -> Result<RgbaImage> {
    if let Ok(Some((width, height))) = file.image_size(id) {
        check_pixels(width.into(), height.into())?;
    }
    let stated = file.item_properties(id).map_err(broken)?.find_map(|property| match *property {
        Property::Color(ColorInfo::Nclx { matrix, full_range, .. }) => Some((matrix, full_range)),
        _ => None,
    });
    if &file.item(id).map_err(broken)?.item_type.0 != b"grid" {
        return Ok(in_rgb(&frame(file, id)?, stated));
    }
    let (grid, tiles) = (file.grid(id).map_err(broken)?, file.referenced_items(id, b"dimg"));
    check_pixels(grid.output_width.into(), grid.output_height.into())?;
    let columns = usize::from(grid.columns);
    if tiles.len() != usize::from(grid.rows) * columns {
        return Err(broken(()));
    }
    let mut image = RgbaImage::new(grid.output_width, grid.output_height);
    for (place, &tile) in tiles.iter().enumerate() {
        let tile = in_rgb(&frame(file, tile)?, stated);
        let (left, top) = (place % columns * tile.width() as usize, place / columns * tile.height() as usize);
        if left >= image.width() as usize || top >= image.height() as usize {
            return Err(broken(()));
        }
        imageops::replace(&mut image, &tile, left as i64, top as i64);
    }
    Ok(image)
}

fn frame(file: &HeifFile, id: ItemId) -> Result<Frame> {
    let data = file.item_data(id).map_err(broken)?.into_owned();
    if data.is_empty() {
        return Err(broken(()));
    }
    let mut settings = Settings::new();
    settings.set_n_threads(1);
    settings.set_max_frame_delay(1);
    settings.set_all_layers(false);
    settings.set_frame_size_limit(MAX_PIXELS as u32);
    let mut decoder = Decoder::with_settings(&settings).map_err(broken)?;
    decoder.send_data(data, None, None, None).map_err(broken)?;
    decoder.get_picture().map_err(broken)
}

/// The container's matrix and range, if it states them, overrule the frame's.
fn in_rgb(frame: &Frame, stated: Option<(u16, bool)>) -> RgbaImage {
    let (matrix, is_full_range) =
        stated.unwrap_or((frame.matrix_coefficients() as u16, frame.color_range() == YUVRange::Full));
    let (red_share, blue_share) = match matrix {
        1 => (0.2126, 0.0722),
        9 | 10 => (0.2627, 0.0593),
        _ => (0.299, 0.114),
    };
    let depth = frame.bits_per_component().map_or(8, |bits| bits.0);
    let sampler = |component, shift_x: u32, shift_y: u32| {
        let (plane, stride) = (frame.plane(component), frame.stride(component) as usize);
        move |x: u32, y: u32| {
            let (row, x) = (&plane[(y >> shift_y) as usize * stride..], (x >> shift_x) as usize);
            let level = if depth == 8 { row[x].into() } else { u16::from_ne_bytes([row[2 * x], row[2 * x + 1]]) };
            f32::from(level) / f32::from(1u16 << (depth - 8))
        }
    };
    let luma = sampler(PlanarImageComponent::Y, 0, 0);
    let shifts = match frame.pixel_layout() {
        PixelLayout::I400 => None,
        PixelLayout::I420 => Some((1, 1)),
        PixelLayout::I422 => Some((1, 0)),
        PixelLayout::I444 => Some((0, 0)),
    };
    let chroma =
        shifts.map(|(x, y)| [PlanarImageComponent::U, PlanarImageComponent::V].map(|plane| sampler(plane, x, y)));
    let (black, luma_gain, chroma_gain) =
        if is_full_range { (0.0, 1.0, 1.0) } else { (16.0, 255.0 / 219.0, 255.0 / 224.0) };
    let expanded = |level: f32| (level - black) * luma_gain;
    RgbaImage::from_fn(frame.width(), frame.height(), |x, y| {
        let luma = expanded(luma(x, y));
        let [red, green, blue] = match &chroma {
            None => [luma; 3],
            Some([blue, red]) if matrix == IDENTITY => [expanded(red(x, y)), luma, expanded(blue(x, y))],
            Some([blue, red]) => {
                let red = luma + (red(x, y) - 128.0) * chroma_gain * 2.0 * (1.0 - red_share);
                let blue = luma + (blue(x, y) - 128.0) * chroma_gain * 2.0 * (1.0 - blue_share);
                [red, (luma - red_share * red - blue_share * blue) / (1.0 - red_share - blue_share), blue]
            }
        };
        [red, green, blue, 255.0].map(|level| (level + 0.5) as u8).into()
    })
}
