//! Pages that hold more than one grid.

use cagescan::{Picture, Record, Scanner, Status};
use image::{RgbImage, imageops};

use crate::support::{fixture, truth};

/// The pictures side by side.
fn read_collage(names: &[&str]) -> Vec<Record> {
    let pictures: Vec<RgbImage> = names.iter().map(|name| image::open(fixture(name)).unwrap().into_rgb8()).collect();
    let height = pictures.iter().map(RgbImage::height).max().unwrap();
    let mut page = RgbImage::from_pixel(pictures.iter().map(RgbImage::width).sum(), height, [255; 3].into());
    let mut left = 0;
    for picture in &pictures {
        imageops::replace(&mut page, picture, left, 0);
        left += i64::from(picture.width());
    }
    let picture = Picture::from_rgb(page.width(), page.height(), page.into_raw()).unwrap();
    Scanner::default().scan_picture(&picture).unwrap()
}

#[test]
fn each_photo_of_a_collage_is_reported_once() {
    let names = ["photos/newspaper.jpg", "photos/classic.jpg", "photos/played.jpg"];
    let solutions: Vec<String> =
        read_collage(&names).iter().map(|record| record.solution.unwrap().to_string()).collect();
    assert_eq!(solutions, names.map(|name| truth(name)["solution"].as_str().unwrap().to_owned()));
}

#[test]
fn a_smaller_grid_beside_the_puzzle_is_mentioned() {
    let records = read_collage(&["screenshots/tinted.png", "negatives/6x6.png"]);
    assert_eq!((records.len(), records[0].status), (1, Status::Unique));
    assert!(records[0].problems.iter().any(|problem| problem.message.contains("6x6")), "{:?}", records[0].problems);
}
