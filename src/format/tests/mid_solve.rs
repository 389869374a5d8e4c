//! Puzzles with their candidates and moves, as solvers, forums and Solo write them.

use super::*;
use crate::format::tokens::run_together;
use crate::puzzle::{Entries, Marks};

/// A classic with three entries, and with marks in every other empty cell.
fn played(seed: u64) -> Position {
    let (mut rng, puzzle) = (Rng::with_seed(seed), brought::classic(seed).1);
    let mut open = Cell::all().filter(|&cell| puzzle.given(cell).is_none());
    let entries: Entries = open.by_ref().take(3).map(|cell| (cell, rng.u8(1..=9))).collect();
    let others = (1..=9).filter(|digit| !entries.values().any(|entry| entry == digit));
    let marks: Marks = open.map(|cell| (cell, rng.choose_multiple(others.clone(), 2 + cell.index() % 5))).collect();
    Position::new(puzzle, entries, marks).unwrap()
}

fn candidates(position: &Position, cell: Cell) -> Vec<u8> {
    let placed = position.puzzle.given(cell).or(position.entries.get(&cell).copied());
    placed.map_or_else(|| position.marks[&cell].clone(), |digit| vec![digit])
}

fn long_string(position: &Position, blank: char) -> String {
    let places = |cell| {
        (1..=9).map(
            move |digit| if candidates(position, cell).contains(&digit) { char::from(b'0' + digit) } else { blank },
        )
    };
    Cell::all().flat_map(places).collect()
}

fn forum_grid(position: &Position, rule: &str, mark: &str) -> String {
    let cell = |cell: Cell| {
        format!(
            "{}{:8}",
            if cell.index().is_multiple_of(7) { mark } else { "" },
            run_together(&candidates(position, cell))
        )
    };
    let threes: Vec<String> =
        Cell::all().map(cell).collect::<Vec<_>>().chunks(3).map(|three| three.join(" ")).collect();
    let rows: Vec<String> = threes.chunks(3).map(|row| format!("| {} |\n", row.join(" | "))).collect();
    rule.to_owned() + &rows.chunks(3).map(|band| band.concat() + rule).collect::<String>()
}

fn wrapped(string: &str, width: usize) -> String {
    string.as_bytes().chunks(width).map(|line| str::from_utf8(line).unwrap().to_owned() + "\n").collect()
}

#[test]
fn candidates_are_one_puzzle_with_its_marks() {
    for position in (0..10).map(played) {
        let placed = position.puzzle.clone().with_givens(position.entries.clone()).unwrap();
        let expected = Position::new(placed, Entries::new(), position.marks.clone()).unwrap();
        let string = long_string(&position, '.');
        let notations = [
            long_string(&position, '0'),
            format!("{string} ED=7.2 #4"),
            wrapped(&string, 81),
            wrapped(&string, 64),
            forum_grid(&position, "+------+------+------+\n", ""),
            format!("Stuck here:\n{}Any ideas?", forum_grid(&position, ".------.------.------.\n", "*")),
            forum_grid(&position, "", "a"),
            forum_grid(&position, "\n", "#").replace('|', ""),
        ];
        for text in &notations {
            assert_eq!(position_in(text), expected, "{text}");
        }
        assert_eq!(parse(&format!("{string}\n{string}")), [Ok(expected.clone()), Ok(expected)]);
    }
}

#[test]
fn candidates_that_are_cut_short_or_are_the_clues_are_refused() {
    let position = played(1);
    assert!(error_of(&long_string(&position, '.')[..648]).contains("648 characters"));
    assert!(error_of(&forum_grid(&position, "", "").lines().skip(1).collect::<Vec<_>>().join("\n")).contains("9 rows"));
    assert!(error_of(&"12.4.6..9".repeat(81)).contains("sukaku"));
}

#[test]
fn sudokuwikis_packed_board_tells_givens_from_entries() {
    let mut position = played(2);
    // A last candidate, which a peer has too.
    let mut marked = position.marks.keys().copied().filter(|cell| cell.y() == 5);
    let (lone, peer) = (marked.next().unwrap(), marked.next().unwrap());
    position.marks.insert(lone, vec![position.marks[&peer][0]]);
    let packed = |cell| {
        let bits = candidates(&position, cell)
            .iter()
            .fold(u32::from(position.puzzle.given(cell).is_some()), |bits, digit| bits | 1 << digit);
        [bits / 32, bits % 32].map(|symbol| char::from_digit(symbol, 32).unwrap())
    };
    let board: String = Cell::all().flat_map(packed).collect();
    for text in [format!("https://www.sudokuwiki.org/sudoku.htm?bd={board}"), board] {
        assert_eq!(position_in(&text), position);
    }
}

#[test]
fn hodokus_plus_marks_an_entry() {
    let (digits, puzzle) = brought::classic(3);
    let open = Cell::from_index(digits.find('0').unwrap());
    let cells = digits.replacen('0', "+4", 1).replace('0', ".");
    for text in [format!(":0000:x:{cells}:::"), cells] {
        let position = position_in(&text);
        assert_eq!((position.puzzle, position.entries), (puzzle.clone(), [(open, 4)].into()));
    }
    let deleted = position_in(&format!(":0100:5:123{}:519 919::", ".".repeat(78)));
    assert_eq!(deleted.marks, [(Cell::at(8, 0), vec![4, 6, 7, 8])].into());
}

#[test]
fn a_classic_is_written_as_its_81_digits() {
    let (digits, puzzle) = brought::classic(4);
    assert_eq!(written(Format::Sdm, &puzzle), Some(format!("{digits}\n")));
    assert_eq!(
        written(Format::Sudokuwiki, &puzzle),
        Some(format!("https://www.sudokuwiki.org/sudoku.htm?bd={digits}\n"))
    );
    assert!(Format::Sdm.write(&plain(0), None).unwrap_err().to_string().contains("cannot hold cages"));
}

/// Solo 20230122 saved it. The expected positions are what its window showed.
const SOLO_SAVE: &str = include_str!("../../../fixtures/puzzles/solo.sav");

#[test]
fn a_solo_save_opens_at_its_current_move() {
    let cell = |name: &str| name.parse::<Cell>().unwrap();
    let position = position_in(SOLO_SAVE);
    assert_eq!(position.puzzle.total(), Some(405));
    assert_eq!(position.entries, [(cell("r2c3"), 7), (cell("r3c5"), 4)].into());
    assert_eq!(position.marks, [(cell("r2c4"), vec![1, 3])].into());
    let at = |state: &str| position_in(&SOLO_SAVE.replace("STATEPOS:2:11", &format!("STATEPOS:2:{state}")));
    assert_eq!((at("13").entries.len(), at("13").marks.len()), (3, 78));
    let solved = at("14");
    let crate::Verdict::Unique(solution) = crate::solve(&solved.puzzle, &Default::default()) else { panic!() };
    assert!(solved.is_filled() && solved.wrong_entries(&solution).is_empty());
    assert!(error_of(SOLO_SAVE.split("RESTART").next().unwrap()).contains("cut short"));
    assert!(error_of(&SOLO_SAVE.replace(":Solo", ":Keen")).contains("Keen"));
}
