//! The container that HEIC and AVIF share.

#[cfg(not(feature = "avif"))]
use heifer::heifer_isobmff;
use heifer_isobmff::BoxIter;

/// The file without what follows its last whole box. Some phones append data of their own.
pub fn without_trailer(data: &[u8]) -> &[u8] {
    let last = BoxIter::new(data).map_while(Result::ok).last();
    &data[..last.map_or(0, |last| last.offset + last.header.header_size as usize + last.content.len())]
}
