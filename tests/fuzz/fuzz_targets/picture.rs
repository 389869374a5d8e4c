//! The checks that JPEG, TIFF and SVG files pass before their decoders see them, and then the decoders.

#![no_main]

use cagescan::Document;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(document) = Document::open(bytes) else { return };
    if let Ok(picture) = document.picture(document.len()) {
        assert!(picture.width() > 0 && picture.height() > 0);
    }
});
