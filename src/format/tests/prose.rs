//! An author, and rules in the setter's words.

use serde_json::json;

use super::*;
use crate::puzzle::ProblemKind;

const KINGS: &str = "Normal rules apply, 100% & <more>.\n\nCells a King's move apart differ: a=b is out. #1";

#[test]
fn an_author_and_rules_survive_every_format_that_holds_them() {
    let puzzle = plain(0).with_author(Some("Zoë O'Neil, Jr.".into())).with_rules(Some(KINGS.into()));
    for format in text_formats() {
        if !format.holds_rules() {
            assert_eq!(format.write(&puzzle, None).unwrap_err().kind(), ErrorKind::Unsure, "{format}");
            assert!(format.write(&puzzle.clone().confirmed(), None).is_ok(), "{format}");
            continue;
        }
        let text = written(format, &puzzle).unwrap() + &written(format, &plain(1)).unwrap();
        let [first, second] = <[_; 2]>::try_from(parse(&text)).unwrap().map(|read| read.unwrap().puzzle);
        assert_eq!((first.author(), first.rules(), first.doubts()), (puzzle.author(), Some(KINGS), puzzle.doubts()));
        assert_eq!((second.author(), second.rules(), second.is_sure()), (None, None, true), "{format}");
    }
}

#[test]
fn the_doubt_quotes_only_what_is_unknown() {
    let prose = "Normal killer rules apply. Cells a knight's move apart differ.";
    let links = [
        links::fpuzzles(&plain(0), |file| file["ruleset"] = prose.into()),
        links::drawing(|file| file["metadata"] = json!({"rules": prose.split_inclusive('.').collect::<Vec<_>>()})),
        links::drawing(|file| file["cages"][0] = json!({"value": format!("rules: {prose}")})),
        format!("Rules: {prose}\n{}", brought::classic(1).0),
    ];
    for link in links {
        let puzzle = position_in(&link).puzzle;
        let [doubt] = puzzle.doubts() else { panic!("{link}") };
        assert_eq!(doubt.kind(), ProblemKind::UnknownRule);
        assert!(doubt.message.contains("\"Cells a knight's move apart differ.\""), "{}", doubt.message);
    }
}

#[test]
fn diagonals_in_prose_are_taken_or_doubted() {
    let prose = "No digit repeats on either long diagonal.";
    let drawn = position_in(&links::fpuzzles(&plain(0), |file| file["ruleset"] = prose.into())).puzzle;
    assert!(drawn.diagonals() && drawn.is_sure());
    let typed = position_in(&json!({"cages": [], "diagonals": false, "rules": prose}).to_string()).puzzle;
    assert!(!typed.diagonals() && !typed.is_sure());
    assert!(typed.with_diagonals(true).is_sure());
}

#[test]
fn prose_above_a_typed_grid_is_its_own() {
    let grid = written(Format::Text, &plain(0)).unwrap();
    let text = format!("author: Ann\n{grid}Tuesday\nauthor: Bob\n{grid}\nauthor: Cy\n{grid}author: Di\n{grid}");
    let read: Vec<Puzzle> = parse(&text).into_iter().map(|read| read.unwrap().puzzle).collect();
    let credits: Vec<_> = read.iter().map(|puzzle| (puzzle.title(), puzzle.author())).collect();
    assert_eq!(credits, [(None, Some("Ann")), (Some("Tuesday"), Some("Bob")), (None, Some("Cy")), (None, None)]);
}
