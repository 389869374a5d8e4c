//! HEIC photos, decoded with heifer.

use heifer::heifer_isobmff::HeifFile;

use super::container::without_trailer;
use super::picture::Picture;
use super::raster::{damaged, rare_form};
use crate::base::error::Result;
use crate::base::limits::{MAX_PIXELS, check_pixels};

const KIND: &str = "HEIC picture";

pub fn decode(data: &[u8]) -> Result<Picture> {
    let data = without_trailer(data);
    let file = HeifFile::parse(data).map_err(|_| damaged(KIND))?;
    if let Ok(Some((width, height))) = file.image_size(file.primary_id) {
        check_pixels(width.into(), height.into())?;
    }
    let options = heifer::Options { max_threads: 0, max_pixels: MAX_PIXELS };
    let image = heifer::decode_rgba8(data, &options).map_err(|error| match error {
        heifer::Error::Unsupported(_) => rare_form(KIND, "a rare form of its format"),
        _ => damaged(KIND),
    })?;
    Picture::from_rgba(image.width, image.height, &image.data).map_err(|_| damaged(KIND))
}
