//! Frames are made from the fixture photos, which a hand shakes and a lamp dazzles.

use image::RgbImage;
use image::imageops::{self, FilterType};

use super::{FrameAdvice, GridMatch, LiveReading, LiveView, Tracking};
use crate::base::geometry::point;
use crate::input::Picture;
use crate::puzzle::Puzzle;
use crate::read::scanner::Scanner;
use crate::report::Status;

fn fixture(name: &str) -> String {
    format!("{}/fixtures/{name}", env!("CARGO_MANIFEST_DIR"))
}

fn photo(name: &str) -> RgbImage {
    image::open(fixture(&format!("{name}.jpg"))).unwrap().into_rgb8()
}

fn truth(name: &str) -> Option<Puzzle> {
    Some(std::fs::read_to_string(fixture(&format!("{name}.json"))).unwrap().parse().unwrap())
}

/// The photo moved by a few pixels, with fresh sensor noise.
fn shaken(photo: &RgbImage, seed: usize) -> RgbImage {
    let mut rng = fastrand::Rng::with_seed(seed as u64);
    let mut frame = imageops::crop_imm(photo, rng.u32(..12), rng.u32(..12), 920, 920).to_image();
    for level in frame.iter_mut() {
        *level = level.saturating_add_signed(rng.i8(-4..=4));
    }
    frame
}

/// The `step`th of six places round the middle of the grid.
fn place(step: usize) -> (f32, f32) {
    let (sine, cosine) = (step as f32 * std::f32::consts::TAU / 6.0).sin_cos();
    (460.0 + 180.0 * cosine, 460.0 + 180.0 * sine)
}

/// Mixes in `other`: wholly within `radius` of the centre, and less and less for half as far again.
fn patched(mut frame: RgbImage, other: &RgbImage, centre: (f32, f32), radius: f32) -> RgbImage {
    for (x, y, pixel) in frame.enumerate_pixels_mut() {
        let distance = (x as f32 - centre.0).hypot(y as f32 - centre.1);
        let share = (3.0 - 2.0 * distance / radius).clamp(0.0, 1.0);
        for (level, other) in pixel.0.iter_mut().zip(other[(x, y)].0) {
            *level = (f32::from(*level) * (1.0 - share) + f32::from(other) * share) as u8;
        }
    }
    frame
}

fn dazzled(frame: RgbImage, centre: (f32, f32)) -> RgbImage {
    let white = RgbImage::from_pixel(frame.width(), frame.height(), [255; 3].into());
    patched(frame, &white, centre, 85.0)
}

fn follow(frames: impl IntoIterator<Item = RgbImage>) -> Vec<Tracking> {
    let mut trackings: Vec<Tracking> = Vec::new();
    for frame in frames {
        let trail = trackings.last().and_then(|last| last.trail.as_ref());
        trackings.push(Scanner::default().follow(&Picture::from(frame), trail).unwrap());
    }
    trackings
}

fn views(frames: impl IntoIterator<Item = RgbImage>) -> Vec<LiveView> {
    follow(frames).into_iter().filter_map(|tracking| tracking.view).collect()
}

fn combine(views: &[LiveView]) -> LiveReading {
    Scanner::default().combine(views).unwrap()
}

#[test]
fn a_steady_view_locks_on_a_killer_and_on_a_classic() {
    for name in ["photos/newspaper", "photos/classic"] {
        let reading = combine(&views((0..4).map(|seed| shaken(&photo(name), seed))));
        assert!(reading.is_sure, "{name}: {:?} {:?}", reading.record.problems, reading.record.repairs);
        assert_eq!(reading.record.puzzle, truth(name));
    }
}

#[test]
fn glare_that_moves_is_seen_through() {
    let photo = photo("photos/newspaper");
    let frames: Vec<RgbImage> = (0..6).map(|step| dazzled(shaken(&photo, step), place(step))).collect();
    for frame in &frames {
        let records = Scanner::default().scan_picture(&Picture::from(frame.clone())).unwrap();
        assert!(!records[0].status.is_fact() || !records[0].repairs.is_empty(), "one frame is fully legible");
    }
    let reading = combine(&views(frames));
    assert!(reading.is_sure && reading.record.status == Status::Unique);
    assert_eq!(reading.record.puzzle, truth("photos/newspaper"));
}

#[test]
fn blur_that_moves_is_seen_through() {
    let photo = photo("photos/newspaper");
    let views = views((0..6).map(|step| {
        let frame = shaken(&photo, step);
        let blurred = imageops::fast_blur(&frame, 6.0);
        patched(frame, &blurred, place(step), 110.0)
    }));
    assert!(!combine(&views[..1]).record.status.is_fact());
    let reading = combine(&views);
    assert!(reading.is_sure);
    assert_eq!(reading.record.puzzle, truth("photos/newspaper"));
}

#[test]
fn many_frames_of_what_cannot_be_read_do_not_make_it_sure() {
    let (sharp, classic) = (photo("photos/newspaper"), photo("photos/classic"));
    let scenes = [dazzled(sharp, place(0)), dazzled(classic, place(1)), photo("negatives/blurred")];
    for (number, scene) in scenes.iter().enumerate() {
        let views = views((0..12).map(|step| shaken(scene, step)));
        assert_eq!(views.len(), 12, "scene {number}");
        let reading = combine(&views);
        assert!(!reading.is_sure && !reading.record.status.is_fact(), "scene {number}");
        assert!(reading.record.solution.is_none(), "scene {number}");
    }
}

/// The photo with its first given under glare of this radius, in cells, as a camera shows it that exposes for the glare.
fn with_hidden_given(name: &str, radius: f32) -> RgbImage {
    let mut frame = photo(name);
    let record = Scanner::default().scan_picture(&Picture::from(frame.clone())).unwrap().remove(0);
    let (mesh, (cell, _)) = (record.mesh.unwrap(), truth(name).unwrap().givens().next().unwrap());
    for level in frame.iter_mut() {
        *level = (f32::from(*level) * 0.8) as u8;
    }
    let glare = RgbImage::from_pixel(frame.width(), frame.height(), [225; 3].into());
    let middle = mesh.grid_to_picture(point(cell.x() as f32 + 0.5, cell.y() as f32 + 0.5));
    patched(frame, &glare, (middle.x, middle.y), radius * mesh.cell_size())
}

#[test]
fn glare_over_a_given_is_named_though_it_is_not_white() {
    for radius in [0.35, 0.5, 0.7, 1.2] {
        let scene = with_hidden_given("photos/classic", radius);
        let trackings = follow([shaken(&scene, 0), shaken(&scene, 1)]);
        assert_eq!(trackings[1].advice, FrameAdvice::Glare, "radius {radius}");
        let views: Vec<LiveView> = trackings.into_iter().filter_map(|tracking| tracking.view).collect();
        let reading = combine(&views);
        assert!(!reading.is_sure && !reading.record.status.is_fact(), "radius {radius}");
    }
}

#[test]
fn uneven_light_tints_and_writing_are_not_glare() {
    for name in ["photos/classic.jpg", "photos/played.jpg", "photos/sideways-x.jpg", "screenshots/tinted.png"] {
        let mut frame = image::open(fixture(name)).unwrap().into_rgb8();
        let width = frame.width() as f32;
        for (x, _, pixel) in frame.enumerate_pixels_mut() {
            pixel.0 = pixel.0.map(|level| (f32::from(level) * (0.55 + 0.35 * x as f32 / width)) as u8);
        }
        assert_eq!(follow([frame])[0].advice, FrameAdvice::None, "{name}");
    }
}

#[test]
fn the_grid_in_the_middle_takes_over_from_one_that_is_still_in_view() {
    let photos = ["photos/newspaper", "photos/misprint"].map(photo);
    let width = i64::from(photos[0].width());
    let with_middle_on = |grid: i64| {
        let mut frame = RgbImage::from_pixel(3 * photos[0].width(), 1200, [120; 3].into());
        for (index, photo) in (0..).zip(&photos) {
            imageops::replace(&mut frame, photo, (1 + index - grid) * width, 120);
        }
        frame
    };
    let mut trail = Scanner::default().follow(&Picture::from(with_middle_on(0)), None).unwrap().trail.unwrap();
    // The first grid has been followed all the way to the side.
    trail = trail.mapped(|at| at - point(width as f32, 0.0));
    let frame = Picture::from(with_middle_on(1));
    for expected in [GridMatch::Unknown, GridMatch::Unknown, GridMatch::New] {
        let tracking = Scanner::default().follow(&frame, Some(&trail)).unwrap();
        assert_eq!(tracking.grid, expected);
        assert!(tracking.mesh.unwrap().contains(frame.size() * 0.5, 0.0));
        trail = tracking.trail.unwrap();
    }
}

#[test]
fn a_misprint_is_kept_and_takes_longer_to_lock_on() {
    let photo = photo("photos/misprint");
    let views = views((0..8).map(|step| shaken(&photo, step)));
    assert!(!combine(&views[..4]).is_sure);
    let reading = combine(&views);
    assert!(reading.is_sure && reading.record.status == Status::Invalid);
    assert_eq!(reading.record.puzzle, truth("photos/misprint"));
}

#[test]
fn views_of_two_puzzles_are_not_taken_for_one() {
    let [first, second] = ["photos/newspaper", "photos/misprint"].map(|name| views([photo(name), photo(name)]));
    let reading = combine(&[first, second].concat());
    assert!(!reading.is_sure && !reading.record.status.is_fact());
}

#[test]
fn a_turned_grid_is_the_same_and_another_is_new() {
    let (first, second) = (photo("photos/newspaper"), photo("photos/misprint"));
    let frames = [first.clone(), imageops::rotate90(&first), second.clone(), second.clone(), second.clone(), second];
    let trackings = follow(frames);
    let matches: Vec<GridMatch> = trackings.iter().map(|tracking| tracking.grid).collect();
    use GridMatch::{New, Same, Unknown};
    assert_eq!(matches, [New, Same, Unknown, Unknown, New, Same]);
    let [upright, turned] = [0, 1].map(|frame| trackings[frame].mesh.as_ref().unwrap().corners()[0]);
    let apart = (turned.x - (first.height() as f32 - upright.y)).hypot(turned.y - upright.x);
    // A fifth of a cell; any other corner is nine cells away.
    assert!(apart < 14.0, "the first corners are {apart} pixels apart");
}

#[test]
fn the_advice_names_what_is_wrong() {
    let sharp = photo("photos/newspaper");
    let advice = |frames: &[&RgbImage]| follow(frames.iter().copied().cloned()).pop().unwrap().advice;
    assert_eq!(advice(&[&sharp, &shaken(&sharp, 0)]), FrameAdvice::None);
    assert_eq!(advice(&[&RgbImage::new(640, 480)]), FrameAdvice::NoGrid);
    assert_eq!(advice(&[&photo("negatives/cut-off")]), FrameAdvice::CutOff);
    assert_eq!(advice(&[&imageops::resize(&sharp, 340, 340, FilterType::Triangle)]), FrameAdvice::Closer);
    assert_eq!(advice(&[&dazzled(sharp.clone(), place(0))]), FrameAdvice::Glare);
    assert_eq!(advice(&[&sharp, &imageops::fast_blur(&sharp, 2.5)]), FrameAdvice::Steadier);
}

#[test]
fn a_view_travels_as_bytes() {
    let views = views([photo("photos/newspaper")]);
    let bytes = views[0].as_bytes();
    assert!(LiveView::from_bytes(bytes).unwrap().as_bytes() == bytes);
    assert!(LiveView::from_bytes(&bytes[1..]).is_err());
    assert!(Scanner::default().combine(&[]).is_err());
}
