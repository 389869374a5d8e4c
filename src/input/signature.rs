//! Telling a file's kind from its first bytes.

use image::ImageFormat;

use crate::base::error::{Result, fail};

/// How far into a file a PDF's or a drawing's signature may stand.
const HEAD: usize = 1024;

#[derive(Clone, Copy)]
pub enum Signature {
    Jpeg,
    Raster(ImageFormat),
    Tiff,
    Svg,
    #[cfg(feature = "avif")]
    Avif,
    #[cfg(feature = "heic")]
    Heic,
    #[cfg(feature = "pdf")]
    Pdf,
    /// It may be text.
    Unknown,
}

/// # Errors
/// If the file is empty, or of a kind that we know but cannot open.
pub fn of(data: &[u8]) -> Result<Signature> {
    const AS_PICTURE: &str = "save it as JPEG or PNG";
    const AS_PDF: &str = "save it as PDF";
    let head = &data[..data.len().min(HEAD)];
    let (kind, advice) = match head {
        [] => fail!(Parse, "the file is empty"),
        [0xff, 0xd8, 0xff, ..] => return Ok(Signature::Jpeg),
        [0x89, b'P', b'N', b'G', ..] => return Ok(Signature::Raster(ImageFormat::Png)),
        [b'G', b'I', b'F', b'8', ..] => return Ok(Signature::Raster(ImageFormat::Gif)),
        [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'E', b'B', b'P', ..] => {
            return Ok(Signature::Raster(ImageFormat::WebP));
        }
        [b'B', b'M', ..] if head.contains(&0) => return Ok(Signature::Raster(ImageFormat::Bmp)),
        [b'I', b'I', 42 | 43, 0, ..] | [b'M', b'M', 0, 42 | 43, ..] => return Ok(Signature::Tiff),
        _ if has_brand(head, &[b"avif", b"avis"]) => {
            #[cfg(feature = "avif")]
            return Ok(Signature::Avif);
            #[cfg(not(feature = "avif"))]
            ("an AVIF picture", AS_PICTURE)
        }
        _ if has_brand(head, &[b"heic", b"heix", b"heim", b"heis", b"hevc", b"hevx", b"mif1", b"msf1"]) => {
            #[cfg(feature = "heic")]
            return Ok(Signature::Heic);
            #[cfg(not(feature = "heic"))]
            ("a HEIC picture", AS_PICTURE)
        }
        [0xff, 0x0a, ..] | [0, 0, 0, 12, b'J', b'X', b'L', b' ', ..] => ("a JPEG XL picture", AS_PICTURE),
        [0xff, 0x4f, 0xff, 0x51, ..] | [0, 0, 0, 12, b'j', b'P', b' ', b' ', ..] => ("a JPEG 2000 picture", AS_PICTURE),
        [b'8', b'B', b'P', b'S', 0, ..] => ("a Photoshop file", AS_PICTURE),
        [0, 0, _, _, b'f', b't', b'y', b'p', ..] => {
            ("a video or a camera's raw file", "save a picture of it as JPEG or PNG")
        }
        [b'A', b'T', b'&', b'T', b'F', b'O', b'R', b'M', ..] => ("a DjVu document", AS_PDF),
        [b'%', b'!', b'P', b'S', ..] | [0xc5, 0xd0, 0xd3, 0xc6, ..] => ("a PostScript file", AS_PDF),
        [0xd0, 0xcf, 0x11, 0xe0, ..] => ("an office document", AS_PDF),
        [b'P', b'K', 3, 4, ..] => ("a ZIP archive or an office document", "unpack it, or save it as PDF"),
        [0x1f, 0x8b, 8, ..] => ("compressed with gzip", "unpack it"),
        _ if contains(head, b"%PDF-") => {
            #[cfg(feature = "pdf")]
            return Ok(Signature::Pdf);
            #[cfg(not(feature = "pdf"))]
            ("a PDF", "save its pages as PNG")
        }
        _ if is_svg(data) => return Ok(Signature::Svg),
        _ => return Ok(Signature::Unknown),
    };
    fail!(Unsupported, "it is {kind}, which cagescan cannot open; {advice}")
}

pub fn find(haystack: &[u8], needle: &[u8]) -> Option<usize> {
    haystack.windows(needle.len()).position(|window| window == needle)
}

pub fn contains(haystack: &[u8], needle: &[u8]) -> bool {
    find(haystack, needle).is_some()
}

/// Whether an ISO media file lists one of these brands.
fn has_brand(head: &[u8], wanted: &[&[u8; 4]]) -> bool {
    let [0, 0, 0, length, b'f', b't', b'y', b'p', ref brands @ ..] = *head else { return false };
    let count = usize::from(length).saturating_sub(8) / 4;
    brands.as_chunks().0.iter().take(count).any(|brand| wanted.contains(&brand))
}

/// Whether the first element is `svg`, however long the comments and declarations before it.
fn is_svg(data: &[u8]) -> bool {
    let mut rest = data;
    // A byte-order mark or a caption may come first, but a text of puzzles is not searched to its end.
    let mut next = data.iter().take(HEAD).position(|&byte| byte == b'<');
    while let Some(at) = next {
        rest = &rest[at + 1..];
        if rest.starts_with(b"!--") {
            rest = &rest[find(rest, b"-->").unwrap_or(rest.len())..];
        } else if !rest.starts_with(b"?") && !rest.starts_with(b"!") {
            let name = rest.split(|&byte| !byte.is_ascii_alphanumeric() && byte != b':').next().unwrap_or_default();
            return name == b"svg" || name.ends_with(b":svg");
        }
        next = rest.iter().position(|&byte| byte == b'<');
    }
    false
}
