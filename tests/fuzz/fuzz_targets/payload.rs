//! What compressed links hold. Changing a link's own characters seldom gets past its decompression.

#![no_main]

use std::io::Write;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use flate2::Compression;
use flate2::write::DeflateEncoder;

fn deflated(payload: &str) -> String {
    let mut encoder = DeflateEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(payload.as_bytes()).unwrap();
    STANDARD.encode(encoder.finish().unwrap())
}

libfuzzer_sys::fuzz_target!(|payload: &str| {
    if payload.starts_with('{') {
        let packed = lz_str::compress_to_base64(payload);
        for kind in ["fpuz", "scl"] {
            cagescan_fuzz::check_text(format!("https://sudokupad.app/{kind}{packed}").as_bytes());
        }
    } else {
        let link = format!("https://swaroopg92.github.io/penpa-edit/#m=solve&p={}", deflated(payload));
        cagescan_fuzz::check_text(link.as_bytes());
    }
});
