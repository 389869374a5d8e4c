//! Titles, a player's digits, the solution and the rule on repeats, through every format.

use super::*;
use crate::puzzle::{Entries, Marks};

fn text_of(format: Format, position: &Position) -> crate::Result<String> {
    format.write_position(position, None).map(|bytes| String::from_utf8(bytes).unwrap())
}

fn played(rng: &mut Rng) -> Position {
    let killer = random_killer(rng, 9);
    let puzzle = loosened(rng, &killer, 2);
    let (mut entries, mut marks) = (Entries::new(), Marks::new());
    for cell in Cell::all().filter(|&cell| puzzle.given(cell).is_none()) {
        match rng.u8(..4) {
            0 => _ = entries.insert(cell, rng.u8(1..=9)),
            1 => _ = marks.insert(cell, (0..rng.u8(1..6)).map(|_| rng.u8(1..=9)).collect()),
            _ => {}
        }
    }
    Position::new(puzzle, entries, marks).unwrap()
}

#[test]
fn titles_survive_every_format_that_holds_one() {
    let titles = [
        "Tuesday's KILLER",
        "No. 12, “Hard” #3: a=b",
        r#"<b>"Zz" & zQ</b> 100%2C \ [1, ]"#,
        "Σουντόκου 数独",
        "{regions}",
        "see https://sudokupad.app/abc",
        "1 2 3 4 5 6 7 8 9",
    ];
    for (title, format) in titles.into_iter().flat_map(|title| text_formats().map(move |format| (title, format))) {
        let puzzle = plain(0).with_title(Some(title.into()));
        let twice = written(format, &puzzle).unwrap().repeat(2);
        let read: Vec<_> =
            parse(&twice).into_iter().map(|read| read.unwrap().puzzle.title().map(String::from)).collect();
        assert_eq!(read, vec![format.holds_title().then(|| title.to_owned()); 2], "{format}");
    }
}

#[test]
fn no_title_is_made_up() {
    for format in text_formats() {
        assert_eq!(position_in(&written(format, &plain(0)).unwrap()).puzzle.title(), None, "{format}");
    }
}

#[test]
fn the_line_above_a_typed_grid_is_its_title() {
    let grid = written(Format::Text, &plain(0)).unwrap();
    let text = format!("Monday's Killer # easy\n{grid}\nTuesday\n{grid}{grid}");
    let titles: Vec<_> = parse(&text).into_iter().map(|read| read.unwrap().puzzle.title().map(String::from)).collect();
    assert_eq!(titles, [Some("Monday's Killer".into()), Some("Tuesday".into()), None]);
}

#[test]
fn progress_round_trips_or_is_refused() {
    for seed in 0..20 {
        let position = played(&mut Rng::with_seed(seed));
        for format in text_formats() {
            match text_of(format, &position) {
                Ok(text) => assert_eq!(position_in(&text), position, "{format}"),
                Err(error) => assert!(!format.holds_progress() && error.to_string().contains("a player's digits")),
            }
        }
    }
}

#[test]
fn the_rule_on_repeats_is_carried_or_refused() {
    let position = plain(0).with_repeats(true).into();
    for format in text_formats() {
        match text_of(format, &position) {
            Ok(text) => assert!(position_in(&text).puzzle.allow_repeats(), "{format}"),
            Err(error) => assert!(error.to_string().contains("may repeat in a cage; use json or text"), "{format}"),
        }
    }
}

#[test]
fn links_carry_the_solution_apart_from_the_grid() {
    let (puzzle, solution) = &unique_puzzles()[7];
    let link = |format: Format| String::from_utf8(format.write(puzzle, Some(solution)).unwrap()).unwrap();
    for format in [Format::Fpuzzles, Format::Sudokupad, Format::Penpa] {
        assert_eq!(position_in(&link(format)), puzzle.clone().into(), "{format}");
        assert!(format.holds_solution() && format.lost_without_solution().is_some());
    }
    let file = value::parse(&lz::decompress(link(Format::Fpuzzles).split_once("load=").unwrap().1).unwrap()).unwrap();
    assert_eq!(value::items(&file["solution"]).iter().map(value::plain).collect::<String>(), solution.to_string());
    let answer = links::inflated(link(Format::Penpa).trim_end().split_once("&a=").unwrap().1);
    let numbers = serde_json::from_str::<[Vec<String>; 6]>(&answer).unwrap()[4].clone();
    assert!(numbers.is_sorted() && numbers.len() == 81 - puzzle.givens().count());
    let first = Cell::all().find(|&cell| puzzle.given(cell).is_none()).unwrap();
    assert!(numbers.contains(&format!("{},{}", 28 + 13 * first.y() + first.x(), solution.digit(first))));
}
