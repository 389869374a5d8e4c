//! Headings from words that are given, from a PDF's text, and from pixels.

use fastrand::Rng;

use super::lines::Word;
use super::*;
use crate::base::Medium;
use crate::base::geometry::point;
use crate::input::{Document, Picture};
use crate::read::debug::Dump;
use crate::report::Status;

const PRINT: Setting = Setting { medium: Medium::Document, is_filled: false };
const SCREEN: Setting = Setting { medium: Medium::Screenshot, is_filled: false };

fn mesh_at(left: f32, top: f32, cell: f32) -> Mesh {
    Mesh::from_fn(|at| point(left, top) + at * cell)
}

/// Lines by the height of their middles, beside grids that start at these heights. A word that ends in `?` is unsure.
fn headings(grids: &[f32], printed: &[(f32, &str)], setting: Setting) -> Vec<Heading> {
    let meshes: Vec<Mesh> = grids.iter().map(|&top| mesh_at(0.0, top, 1.0)).collect();
    let meshes: Vec<&Mesh> = meshes.iter().collect();
    let lines_of = |grid: usize| {
        let mut words = Vec::new();
        for &(middle, line) in printed {
            let mut left = 0.0;
            for text in line.split(' ') {
                let (right, is_sure) = (left + 0.15 * text.len() as f32, !text.ends_with('?'));
                let text = text.trim_end_matches('?').to_owned();
                words.push(Word { text, left, right, middle: middle - grids[grid], height: 0.3, is_sure });
                left = right + 0.1;
            }
        }
        let surround = Surround::new(&meshes, grid).unwrap();
        let on = |side: Side| {
            words.iter().filter(|word| side.holds(word.middle) && !word.text.is_empty()).cloned().collect()
        };
        [Side::Above, Side::Below].into_iter().flat_map(|side| lines::lay_out(on(side), &surround, side)).collect()
    };
    share_out(&(0..grids.len()).map(lines_of).collect::<Vec<_>>(), &vec![setting; grids.len()])
}

fn heading(printed: &[(f32, &str)], setting: Setting) -> Heading {
    headings(&[0.0], printed, setting).remove(0)
}

#[test]
fn the_puzzles_number_is_found() {
    let numbered = [
        ("Sudoku #3", 3),
        ("Killer No. 007, Tough", 7),
        ("Puzzle 2024", 2024),
        ("Sudoku 6,543 hard", 6543),
        ("Rätsel Nr. 12 vom 3. März 2021", 12),
        ("Grille n°88 Difficulté 2/3", 88),
        ("Puzzle 51 4 May 2020", 51),
        ("Puzzle 8 of 50", 8),
        ("Volume 2, Puzzle 9", 9),
        ("Sudoku 24 No. 310", 310),
        ("7. Any title, even Sudoku #3", 7),
        ("17", 17),
        ("17 - Easy", 17),
    ];
    for (line, number) in numbered {
        assert_eq!(heading(&[(-0.4, line)], PRINT), Heading { caption: Some(line.into()), number: Some(number) });
    }
}

#[test]
fn no_other_number_is_taken_for_it() {
    let others = [
        "Sudoku 2024",
        "Sudoku 12 March",
        "3. Januar",
        "Sudoku 9x9",
        "Sudoku 12:30",
        "Killer 1/2/2026",
        "Puzzles 1-20",
        "Page 14",
        "14            Killer Sudoku",
        "Sudoku            14",
        "Issue No. 45",
        "Level 3",
        "Sudoku 3 stars",
        "Puzzle 12 345",
        "Puzzle 12?",
        "Sudoku 24 No. 310?",
        "No. 4 No. 5",
        "Solution No. 122",
        "A cage may hold no 2 digits that are the same",
        "3. No digit is repeated within a cage.",
    ];
    for line in others {
        assert_eq!(heading(&[(-0.4, line)], PRINT).number, None, "{line}");
    }
    assert_eq!(heading(&[(-0.4, "350")], SCREEN), Heading::default());
    assert_eq!(heading(&[(9.6, "14")], PRINT), Heading::default());
    assert_eq!(heading(&[(-0.4, "No. 5"), (9.4, "No. 6")], PRINT).number, None);
    assert_eq!(heading(&[(-0.4, "Solution No. 122")], Setting { is_filled: true, ..PRINT }).number, Some(122));
}

#[test]
fn a_caption_leaves_out_rules_controls_and_running_heads() {
    let caption = |printed: &[(f32, &str)], setting| heading(printed, setting).caption.unwrap_or_default();
    assert_eq!(caption(&[(-2.5, "Easy"), (-0.9, "Daily Killer"), (-0.4, "No. 5")], PRINT), "Daily Killer No. 5");
    assert_eq!(caption(&[(-0.4, "Tea for two"), (9.4, "© 2020 Sudoku Press")], PRINT), "Tea for two");
    assert_eq!(caption(&[(-0.4, "Hard        Mistakes 0/3        02:15"), (9.8, "1 2 3 4 5")], SCREEN), "Hard");
    assert_eq!(caption(&[(-0.4, "Level: Easy Medium Hard")], SCREEN), "");
    assert_eq!(caption(&[(-0.9, "SUDOKU 12 Fill in the grid"), (-0.4, "with digits.")], PRINT), "SUDOKU 12");
    let rules = [(-0.9, "Put the digits in each row and each"), (-0.4, "box of the grid"), (9.4, "No. 9 Tugh?")];
    assert_eq!(caption(&rules, PRINT), "No. 9");
}

#[test]
fn a_line_between_two_grids_goes_to_its_own() {
    let numbers = |printed: &[(f32, &str)]| -> Vec<Option<usize>> {
        headings(&[0.0, 10.5], printed, PRINT).iter().map(|heading| heading.number).collect()
    };
    assert_eq!(numbers(&[(-0.4, "Example"), (10.1, "No. 2")]), [None, Some(2)]);
    assert_eq!(numbers(&[(9.3, "No. 1")]), [Some(1), None]);
    assert_eq!(numbers(&[(-0.7, "No. 1"), (9.7, "No. 2")]), [Some(1), Some(2)]);
    assert_eq!(numbers(&[(9.7, "No. 1"), (20.2, "No. 2")]), [Some(1), Some(2)]);
    assert_eq!(numbers(&[(9.7, "No. 1")]), [None, None]);
}

/// The heading of a grid whose cells are this share of the picture's width, and which starts four cells in and down.
fn read(picture: &Picture, share: f32) -> Heading {
    let cell = picture.size().x * share;
    let mut records = [Record::new(Status::Uncertain, None, Vec::new())];
    records[0].mesh = Some(mesh_at(4.0 * cell, 4.0 * cell, cell).into());
    read_headings(&Scene { picture, debug: &Dump::default(), threads: 1 }, &mut records);
    Heading { caption: records[0].caption.take(), number: records[0].printed_number }
}

#[cfg(feature = "pdf")]
#[test]
fn a_pdfs_text_is_taken_only_where_it_shows() {
    let read = |content: &str| {
        let font =
            "/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Times-Roman/Encoding/WinAnsiEncoding>>>>>>";
        let page = crate::input::tests::pdfs::pdf(font, &format!("BT /F 5 Tf 40 162 Td {content} ET"), &[]);
        read(&Document::open(page).unwrap().picture(1).unwrap(), 0.05)
    };
    let exact = Heading { caption: Some("Sudoku #3 «Þrá»".into()), number: Some(3) };
    assert_eq!(read(r"(Sudoku #3 \253\336r\341\273) Tj"), exact);
    assert_eq!(read(r"[(Sudoku) -250 (#3) -250 (\253\336r\341\273)] TJ"), exact);
    assert_eq!(read("1 g (Sudoku #3) Tj"), Heading::default());
    assert_eq!(read("3 Tr (Sudoku #3) Tj"), Heading::default());
    let set_again = "(Puzzle 31) Tj ET 1 g 30 158 60 12 re f 0 g BT /F 5 Tf 40 162 Td (Puzzle 47) Tj";
    assert_eq!(read(set_again).number, Some(47));
}

/// A picture with cells of about 47 pixels, and with one line that starts at `x`, in hundredths of a cell.
fn screenshot(line: &str, [x, y, size]: [i32; 3], [ink, paper]: [&str; 2]) -> Picture {
    let drawing = format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="-400 -400 1700 1700" width="170" height="170">
        <rect x="-400" y="-400" width="1700" height="1700" fill="{paper}"/>
        <rect width="900" height="900" fill="none" stroke="{ink}" stroke-width="5"/>
        <text x="{x}" y="{y}" font-size="{size}" fill="{ink}">{line}</text></svg>"#
    );
    Document::open(drawing).unwrap().picture(1).unwrap().reduced(800).with_medium(Medium::Screenshot)
}

#[test]
fn a_number_in_pixels_is_read_or_left_out_and_never_wrong() {
    let (mut rng, mut right) = (Rng::with_seed(1), 0);
    for _ in 0..12 {
        let number = rng.usize(1..100_000) / 10usize.pow(rng.u32(..3)) + 1;
        let line = format!("{}{number} Difficulté 3", ["Puzzle ", "Killer No. ", "Sudoku #"][rng.usize(..3)]);
        let place = [rng.i32(0..150), if rng.bool() { rng.i32(-120..-20) } else { 960 }, rng.i32(28..50)];
        let colours = [["black", "white"], ["#ddd", "#223"], ["#a22", "#dcb"]][rng.usize(..3)];
        let heading = read(&screenshot(&line, place, colours), 1.0 / 17.0);
        assert!(heading.number.is_none_or(|read| read == number), "{line}: {heading:?}");
        right += usize::from(heading == Heading { caption: Some(line), number: Some(number) });
    }
    assert!(right >= 10, "{right}");
}

#[test]
fn a_number_that_runs_out_of_the_picture_is_left_out() {
    let whole = screenshot("Puzzle 123456", [500, -30, 50], ["black", "white"]);
    assert_eq!(read(&whole, 1.0 / 17.0).number, Some(123456));
    for width in [520, 535, 550] {
        let cut = image::imageops::crop_imm(&*whole.upright(), 0, 0, width, 800).to_image();
        assert_eq!(read(&cut.into(), 800.0 / 17.0 / width as f32).number, None, "{width}");
    }
}
