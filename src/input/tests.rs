//! The decoders, against a pattern that other encoders wrote: see `scripts/make_forms.py`.

mod drawings;
#[cfg(feature = "pdf")]
pub mod pdfs;
mod tiffs;

use fastrand::Rng;
use image::RgbImage;

use super::{Document, Picture};
use crate::base::error::{ErrorKind, Result};

const FORMS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/fixtures/forms");

pub fn form(name: &str) -> Vec<u8> {
    std::fs::read(format!("{FORMS}/{name}")).unwrap()
}

pub fn decoded(bytes: &[u8]) -> Result<Picture> {
    Document::open(bytes)?.picture(1)
}

fn message(bytes: &[u8]) -> String {
    decoded(bytes).err().expect("it is refused").to_string()
}

pub fn mean_difference(a: &RgbImage, b: &RgbImage) -> f64 {
    assert_eq!(a.dimensions(), b.dimensions());
    a.iter().zip(b.iter()).map(|(a, b)| f64::from(a.abs_diff(*b))).sum::<f64>() / a.len() as f64
}

/// Each form's name, and that of the picture that it shows.
fn forms() -> Vec<(String, String)> {
    let names = std::fs::read_dir(FORMS).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let source =
        |name: &str| ["colour", "grey", "one-bit", "clear"].into_iter().find(|source| name.starts_with(source));
    let names = names.filter(|name| cfg!(feature = "avif") || !name.ends_with("avif"));
    let mut forms: Vec<_> = names.filter_map(|name| Some((name.clone(), format!("{}.png", source(&name)?)))).collect();
    forms.sort();
    forms
}

#[test]
fn every_form_shows_its_picture() {
    assert!(forms().len() >= 18);
    for (name, source) in forms() {
        let picture = decoded(&form(&name)).unwrap_or_else(|error| panic!("{name}: {error}"));
        let difference = mean_difference(&picture.upright(), &decoded(&form(&source)).unwrap().upright());
        let allowed = match name.split(['-', '.']).nth(1) {
            Some("bit" | "planes") => 0.0,
            _ => 2.0,
        };
        assert!(difference <= allowed, "{name} is {difference} levels off");
        assert!(name.starts_with("clear") || picture.is_one_bit() == name.starts_with("one-bit"), "{name}");
    }
}

#[cfg(feature = "avif")]
#[test]
fn an_avif_is_turned_as_its_container_says() {
    let upright = image::imageops::rotate270(&*decoded(&form("colour.png")).unwrap().upright());
    assert!(mean_difference(&decoded(&form("turned.avif")).unwrap().upright(), &upright) < 2.0);
}

#[cfg(feature = "avif")]
#[test]
fn an_avif_is_cropped_as_its_container_says() {
    let whole = decoded(&form("colour.png")).unwrap();
    let shown = image::imageops::crop_imm(&*whole.upright(), 60, 10, 50, 40).to_image();
    assert!(mean_difference(&decoded(&form("cropped.avif")).unwrap().upright(), &shown) < 2.0);
}

#[cfg(all(feature = "avif", feature = "heic"))]
#[test]
fn what_a_phone_appends_to_a_photo_is_passed_over() {
    for name in ["colour-420.avif", "newspaper.heic"] {
        let plain = decoded(&form(name)).unwrap();
        for trailer in [&b"\0\0\x01"[..], b"\0\0\x01\x0aits time, and an index of these fields"] {
            assert!(decoded(&[&form(name), trailer].concat()).unwrap().upright() == plain.upright(), "{name}");
        }
    }
}

#[test]
fn a_large_file_may_be_shortened_once_it_is_open() {
    let mut file = tempfile::NamedTempFile::new().unwrap();
    std::io::Write::write_all(&mut file, &form("colour.png")).unwrap();
    file.as_file().set_len(33 << 20).unwrap();
    let document = Document::from_path(file.path()).unwrap();
    file.as_file().set_len(0).unwrap();
    assert!(document.picture(1).unwrap().upright() == decoded(&form("colour.png")).unwrap().upright());
}

#[test]
fn a_form_that_is_cut_short_is_refused_in_our_words() {
    for (name, _) in forms() {
        let bytes = form(&name);
        for tenths in [1, 5, 8] {
            let cause = message(&bytes[..bytes.len() * tenths / 10]);
            assert!(cause.contains("cut short"), "{name} at {tenths}/10: {cause}");
        }
    }
}

#[test]
fn damage_is_never_called_our_bug() {
    let (mut rng, mut refused) = (Rng::with_seed(1), 0);
    for (name, _) in forms() {
        for _ in 0..40 {
            let mut bytes = form(&name);
            let at = rng.usize(8..bytes.len());
            bytes[at] ^= 1 << rng.u8(..8);
            if let Err(error) = decoded(&bytes) {
                assert!(error.kind() != ErrorKind::Internal, "{name} at {at}: {error}");
                refused += 1;
            }
        }
    }
    assert!(refused > 100, "{refused}");
}

#[test]
fn a_jpeg_may_lack_only_its_end_marker() {
    for name in ["colour-420.jpg", "colour-422-restarts.jpg", "grey-baseline.jpg", "colour-progressive.jpg"] {
        let bytes = form(name);
        let picture = decoded(&bytes[..bytes.len() - 2]).unwrap_or_else(|error| panic!("{name}: {error}"));
        assert!(mean_difference(&picture.upright(), &decoded(&bytes).unwrap().upright()) < 0.1, "{name}");
    }
}

#[test]
fn kinds_that_we_cannot_open_are_named() {
    let kinds: [(&[u8], &str); 6] = [
        (&form("thirds.jpg"), "sampled in thirds"),
        (&form("arithmetic.jpg"), "arithmetic coding"),
        (b"\xff\x0a\xfa\x7f", "JPEG XL"),
        (b"\0\0\0\x0cJXL \r\n\x87\n", "JPEG XL"),
        (b"\0\0\0\x14ftypqt  \0\0\0\0qt  ", "video"),
        (b"PK\x03\x04\x14\0", "ZIP"),
    ];
    for (bytes, name) in kinds {
        assert_eq!(decoded(bytes).err().map(|error| error.kind()), Some(ErrorKind::Unsupported), "{name}");
        assert!(message(bytes).contains(name) && message(bytes).contains("save"), "{}", message(bytes));
    }
}
