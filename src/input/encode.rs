//! Pictures back to bytes.

use std::io::Cursor;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use image::codecs::jpeg::JpegEncoder;
use image::{ImageFormat, RgbImage};

use super::picture::Picture;
use crate::base::error::{ErrorKind, Result, fail};

const JPEG_QUALITY: u8 = 90;

impl Picture {
    /// The picture as a file with this extension: `png`, `jpg`, `webp`, `gif`, `bmp` or `tif`.
    ///
    /// # Errors
    /// If the extension is none of those, or the format cannot hold a picture of this size.
    pub fn encode(&self, extension: &str) -> Result<Vec<u8>> {
        match format_of(extension) {
            Some(format) => encode(&self.upright(), format),
            None => fail!(Usage, "a picture cannot be written as {extension:?}; use png, jpg, webp, gif, bmp or tif"),
        }
    }

    /// Whether [`Picture::encode`] knows this extension.
    pub(crate) fn can_encode(extension: &str) -> bool {
        format_of(extension).is_some()
    }

    /// The picture as a JPEG in a `data:` URL, to embed in a page.
    ///
    /// # Errors
    /// If it is too large for a JPEG.
    pub(crate) fn data_url(&self) -> Result<String> {
        Ok(format!("data:image/jpeg;base64,{}", STANDARD.encode(self.encode("jpg")?)))
    }
}

fn format_of(extension: &str) -> Option<ImageFormat> {
    ImageFormat::from_extension(extension).filter(ImageFormat::writing_enabled)
}

fn encode(image: &RgbImage, format: ImageFormat) -> Result<Vec<u8>> {
    let mut bytes = Cursor::new(Vec::new());
    let written = match format {
        ImageFormat::Jpeg => image.write_with_encoder(JpegEncoder::new_with_quality(&mut bytes, JPEG_QUALITY)),
        _ => image.write_to(&mut bytes, format),
    };
    written.map_err(|error| ErrorKind::Io.because(format_args!("the picture cannot be encoded: {error}")))?;
    Ok(bytes.into_inner())
}

pub(crate) fn encode_png(image: &RgbImage) -> Result<Vec<u8>> {
    encode(image, ImageFormat::Png)
}
