//! Files as they come, whole and broken.

use std::fs;
use std::io::Cursor;

use image::{DynamicImage, ImageFormat, Rgba, RgbaImage};
use tiff::encoder::{TiffEncoder, colortype};

use crate::support::{Scratch, codes, fixture, pipe, truth};

const PHOTO: &str = "photos/newspaper.jpg";

fn encoded(image: &DynamicImage, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    image.write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

fn assert_solves(bytes: &[u8], what: &str) {
    assert_eq!(pipe(bytes, &["solve", "--json", "-"]).record()["solution"], truth(PHOTO)["solution"], "{what}");
}

#[test]
fn every_picture_format_opens() {
    let photo = image::open(fixture(PHOTO)).unwrap();
    for format in [ImageFormat::Png, ImageFormat::WebP, ImageFormat::Gif, ImageFormat::Bmp, ImageFormat::Tiff] {
        assert_solves(&encoded(&photo, format), format.to_mime_type());
    }
    assert_solves(&encoded(&photo.to_luma16().into(), ImageFormat::Png), "16-bit grey");
}

#[cfg(feature = "heic")]
#[test]
fn heic_opens() {
    assert_solves(&fs::read(fixture("forms/newspaper.heic")).unwrap(), "HEIC");
}

#[test]
fn any_turn_is_read() {
    let photo = image::open(fixture(PHOTO)).unwrap();
    for turned in [photo.rotate90(), photo.rotate180(), photo.rotate270()] {
        assert_solves(&encoded(&turned, ImageFormat::Bmp), "a turn");
    }
}

#[test]
fn corners_are_in_the_picture_as_displayed() {
    let photo = image::open(fixture(PHOTO)).unwrap();
    let sideways = encoded(&photo.rotate270(), ImageFormat::Jpeg);
    let turn_right = b"\xff\xe1\0\x22Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";
    let corners = |bytes: &[u8]| {
        serde_json::from_value::<[[f32; 2]; 4]>(pipe(bytes, &["solve", "--json", "-"]).record()["corners"].take())
            .unwrap()
    };
    let (upright, tagged) =
        (corners(&fs::read(fixture(PHOTO)).unwrap()), corners(&[&sideways[..2], turn_right, &sideways[2..]].concat()));
    assert!(
        upright.as_flattened().iter().zip(tagged.as_flattened()).all(|(a, b)| (a - b).abs() < 4.0),
        "{upright:?} {tagged:?}"
    );
    assert!(upright[0][0] < upright[1][0] && upright[1][1] < upright[2][1]);
}

#[test]
fn ink_of_either_colour_on_transparency_is_read() {
    let scratch = Scratch::new();
    scratch.run(&["convert", &fixture(PHOTO), "-o", "print.png"]);
    let print = image::open(scratch.path("print.png")).unwrap().to_luma8();
    for ink in [0, 255] {
        let clear =
            RgbaImage::from_fn(print.width(), print.height(), |x, y| Rgba([ink, ink, ink, 255 - print[(x, y)][0]]));
        assert_solves(&encoded(&clear.into(), ImageFormat::Png), "transparency");
    }
}

#[test]
fn every_page_of_a_tiff_has_a_record() {
    let photo = image::open(fixture(PHOTO)).unwrap().to_luma8();
    let mut bytes = Cursor::new(Vec::new());
    let mut encoder = TiffEncoder::new(&mut bytes).unwrap();
    encoder.write_image::<colortype::Gray8>(50, 50, &[255; 2500]).unwrap();
    encoder.write_image::<colortype::Gray8>(photo.width(), photo.height(), &photo).unwrap();
    let records = pipe(bytes.into_inner(), &["solve", "--json", "-"]).records();
    let seen: Vec<_> =
        records.iter().map(|record| (record["page"].as_u64().unwrap(), record["status"].as_str().unwrap())).collect();
    assert_eq!(seen, [(1, "no_puzzle"), (2, "unique")]);
}

#[cfg(feature = "pdf")]
#[test]
fn pdf_pages_are_read_and_chosen() {
    let pdf = crate::support::pdf_of(&["photos/classic.jpg", PHOTO], "");
    assert_eq!(pipe(&pdf, &["solve", "--json", "-"]).records().len(), 2);
    assert_eq!(pipe(&pdf, &["solve", "--json", "--page", "2", "-"]).record()["solution"], truth(PHOTO)["solution"]);
    assert!(pipe(&pdf, &["solve", "--page", "3", "-"]).stderr.contains("there is no page 3"));
    let (size, vast) = (b"/Width 936/Height 936/ColorSpace/DeviceRGB", b"/Width 99999/Height 99999/CS    /DeviceRGB");
    let (mut bomb, at) = (pdf.clone(), pdf.windows(size.len()).position(|text| text == size).unwrap());
    bomb[at..][..size.len()].copy_from_slice(vast);
    let records = pipe(&bomb, &["solve", "--json", "-"]).records();
    assert_eq!((codes(&records[0]), records[1]["status"].as_str()), (vec!["too_large"], Some("unique")));
    let lock = format!("/ID[<00><00>]/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<{0}>/U<{0}>>>", "ab".repeat(32));
    assert!(pipe(crate::support::pdf_of(&[PHOTO], &lock), &["solve", "-"]).stderr.contains("encrypted"));
}

#[test]
fn bad_input_gets_a_one_line_cause_and_status_2() {
    let scratch = Scratch::new();
    let photo = fs::read(fixture(PHOTO)).unwrap();
    let mut huge = encoded(&DynamicImage::new_rgb8(1, 1), ImageFormat::Jpeg);
    let frame = huge.windows(2).position(|marker| marker == [0xff, 0xc0]).unwrap();
    huge[frame + 5..frame + 9].fill(0x7f);
    scratch.write("empty", "");
    scratch.write("truncated", &photo[..photo.len() / 2]);
    scratch.write("binary", [1, 2, 3, 0, 0, 200]);
    scratch.write("prose", "Dear reader,\nthere is no puzzle today.\n");
    scratch.write("broken-png", b"\x89PNG\r\n\x1a\nnonsense");
    scratch.write("huge", huge);
    scratch.write("deep-json", format!("{{\"cages\":{}", "[".repeat(100_000)));
    scratch.write("deep-svg", format!("<svg>{}", "<g>".repeat(100_000)));
    let cases = [
        ("missing", "io_error", "no such file"),
        (".", "io_error", "folder"),
        ("empty", "parse_error", "empty"),
        ("truncated", "decode_error", "cut short"),
        ("binary", "decode_error", "not a puzzle file"),
        ("prose", "parse_error", "no puzzle"),
        ("broken-png", "decode_error", "cannot be decoded"),
        ("huge", "too_large", "megapixels"),
        ("deep-json", "parse_error", "line 1"),
        ("deep-svg", "too_large", "nested"),
    ];
    for (name, code, cause) in cases {
        let run = scratch.run(&["solve", "--json", name]);
        assert_eq!(
            (run.status, codes(&run.record()), run.stderr.lines().count()),
            (2, vec![code], 1),
            "{name}: {}",
            run.stderr
        );
        assert!(run.stderr.contains(cause), "{name}: {}", run.stderr);
    }
}

#[test]
fn a_picture_of_any_shape_with_no_grid_is_no_puzzle() {
    for (width, height) in [(1, 1), (3, 5000), (5000, 1), (700, 700)] {
        let run = pipe(encoded(&DynamicImage::new_rgb8(width, height), ImageFormat::Png), &["solve", "-"]);
        assert_eq!((run.status, &run.stdout[..]), (1, ""));
        assert!(run.stderr.contains("No 9x9 grid"), "{}", run.stderr);
    }
}

#[test]
fn an_svg_keeps_its_title_and_states_no_fault_when_part_is_not_drawn() {
    let mut puzzle = truth(PHOTO);
    puzzle["title"] = "Tea & <Toast>".into();
    let drawing = |puzzle: &serde_json::Value| pipe(puzzle.to_string(), &["convert", "-", "--to", "svg"]).stdout;
    assert_eq!(pipe(drawing(&puzzle), &["solve", "--json", "-"]).record()["puzzle"]["title"], puzzle["title"]);

    puzzle["cages"][0]["sum"] = (puzzle["cages"][0]["sum"].as_u64().unwrap() + 1).into();
    assert_eq!(pipe(drawing(&puzzle), &["solve", "--json", "-"]).record()["status"], "invalid");
    let partial = drawing(&puzzle).replace("</svg>", r#"<image href="correction.png"/></svg>"#);
    let record = pipe(partial, &["solve", "--json", "-"]).record();
    assert!(record["status"] == "uncertain" && codes(&record).contains(&"not_drawn"), "{record}");
}

#[cfg(feature = "pdf")]
#[test]
fn a_heading_gives_the_number_and_the_title() {
    let mut puzzle = truth(PHOTO);
    puzzle["title"] = "Killer No. 412".into();
    let scratch = Scratch::new();
    scratch.write("puzzle.json", puzzle.to_string());
    scratch.run(&["convert", "puzzle.json", "-o", "print.pdf"]);
    let record = scratch.run(&["solve", "--json", "print.pdf"]).record();
    assert_eq!([&record["caption"], &record["puzzle"]["title"]], [&puzzle["title"]; 2]);
    assert_eq!(record["printed_number"], 412);
}
