//! Classic sudokus in their usual notations, and links as people paste them.

use super::*;

/// 81 digits, with 0 for a blank.
pub fn classic(seed: u64) -> (String, Puzzle) {
    let mut rng = Rng::with_seed(seed);
    let solution = random_killer(&mut rng, 9).1;
    let givens: Vec<_> = Cell::all().filter(|cell| cell.x() == cell.y() || rng.u8(..3) == 0).collect();
    let puzzle = Puzzle::default().with_givens(givens.iter().map(|&cell| (cell, solution.digit(cell)))).unwrap();
    (Cell::all().map(|cell| puzzle.given(cell).unwrap_or(0).to_string()).collect(), puzzle)
}

/// Nine rows, with what stands between cells, between boxes, and between bands.
fn laid_out(digits: &str, blank: &str, [cells, boxes, bands]: [&str; 3]) -> String {
    let shown: Vec<String> = digits.chars().map(|c| if c == '0' { blank.into() } else { c.into() }).collect();
    let threes: Vec<String> = shown.chunks(3).map(|three| three.join(cells)).collect();
    let rows: Vec<String> = threes.chunks(3).map(|row| row.join(boxes) + "\n").collect();
    rows.chunks(3).map(<[String]>::concat).collect::<Vec<_>>().join(bands)
}

#[test]
fn classic_notations_are_read() {
    for (digits, puzzle) in (0..10).map(classic) {
        let rows = laid_out(&digits, ".", ["", "", ""]);
        let notations = [
            digits.replace('0', "-"),
            format!("{} ED=7.2/1.2/1.2 #4 fiendish", digits.replace('0', ".")),
            format!("00a1f3b2c4d5 {digits}  2.3"),
            format!("quizzes,solutions\n{digits},{}", "123456789".repeat(9)),
            format!("{}\n{}", &digits[..64], &digits[64..]),
            format!("#A someone\n[Puzzle]\n{rows}"),
            format!("Grid 01\n{rows}"),
            format!("2031-05-01\n{rows}Good luck!"),
            format!("From https://example.com/daily\nhttps://example.com/daily\n{rows}"),
            laid_out(&digits, "X", ["", "!", "---!---!---\n"]),
            laid_out(&digits, "*", [" ", "  ", "\n"]),
            laid_out(&digits, "-", [" ", " | ", "------+-------+------\n"]),
            format!(".-------.-------.\n{}'-------'-------'", laid_out(&digits, "_", [" ", " │ ", "──────┼──────\n"])),
            laid_out(&digits, "", [",", ",", ""]),
            laid_out(&digits, "", ["\t", "\t", ""]),
            laid_out(&digits, "0", [", ", ", ", ""]),
            format!(
                "<?xml version=\"1.0\"?>\n<opensudoku>\n<name>Easy</name>\n<game data=\"{digits}\"/>\n</opensudoku>"
            ),
            format!("https://www.sudokuwiki.org/sudoku.htm?bd={digits}"),
            format!("Stuck on sudokuexchange.com/play/?s={digits}&d=2, any ideas?"),
        ];
        for text in notations {
            assert_eq!(position_in(&text).puzzle, puzzle, "{text}");
        }
    }
}

#[test]
fn a_list_of_classics_keeps_its_order_and_its_errors() {
    let (first, second) = (classic(1), classic(2));
    let rows = |digits: &str| laid_out(digits, ".", ["", "", ""]);
    let short = rows(&first.0).replacen('\n', "\n.", 1);
    let read = parse(&format!("No. 1\n{}No. 2\n{short}No. 3\n{}\n", rows(&first.0), second.0));
    assert_eq!((&read[0], &read[2]), (&Ok(first.1.into()), &Ok(second.1.into())));
    assert_eq!(read[1].clone().unwrap_err().to_string(), "line 13: the row has 10 cells; it needs 9");
}

#[test]
fn a_saved_state_is_the_players_digits() {
    let (digits, puzzle) = classic(3);
    let open = digits.find('0').unwrap();
    let position = position_in(&format!("[Puzzle]\n{digits}\n[State]\n{}", digits.replacen('0', "4", 1)));
    assert_eq!((position.puzzle, position.entries), (puzzle, [(Cell::from_index(open), 4)].into()));
}

#[test]
fn a_classic_typed_in_our_own_format_is_not_taken_for_an_empty_grid() {
    let puzzle = classic(4).1;
    assert_eq!(position_in(&written(Format::Text, &puzzle).unwrap()).puzzle, puzzle);
}

#[test]
fn a_variants_link_is_not_taken_for_a_classic() {
    let (digits, puzzle) = classic(5);
    assert!(error_of(&format!("https://www.sudokuwiki.org/jigsaw.htm?shape=3&bd={digits}")).contains("jigsaw"));
    assert!(error_of(&format!("https://www.sudokuwiki.org/killersudoku.htm?bd={digits}")).contains("162 digits"));
    let link = format!("https://www.sudokuwiki.org/SudokuX.aspx?bd={digits}");
    assert_eq!(position_in(&link).puzzle, puzzle.with_diagonals(true));
}

#[test]
fn pasted_links_and_strings_are_read() {
    let puzzle = plain(0);
    for format in text_formats().filter(|format| !matches!(format, Format::Json | Format::Text | Format::IssShort)) {
        let link = written(format, &puzzle).unwrap().trim_end().to_owned();
        let mut pasted = vec![
            format!("Have a go at {link}"),
            format!("Have a go at {link}. It is hard!"),
            format!("This one ({link}) took me 2 hours"),
            format!("{link}\nEnjoy"),
            format!("Hi all,\n\n{link} thanks\n\nBest wishes"),
            format!("`{link}`"),
        ];
        if link.starts_with("https://") {
            pasted.extend([
                link.replace("https://", ""),
                link.replace('+', " ").replace("%2B", "%20"),
                format!("[today's]({link})"),
                format!("[{link}]({link})"),
                format!("[url={link}]play[/url]"),
                format!("<a href=\"{}\">play</a>", link.replace('&', "&amp;")),
            ]);
        }
        for text in pasted {
            assert_eq!(position_in(&text).puzzle, puzzle, "{format}");
            assert!(is_puzzle_string(&text), "{text}");
        }
    }
}

#[test]
fn a_link_is_read_wherever_its_pluses_became_spaces() {
    let mut with_two_together = 0;
    for seed in 0..20 {
        let puzzle = random_killer(&mut Rng::with_seed(seed), 9).0;
        for format in [Format::Penpa, Format::Sudokupad, Format::Fpuzzles] {
            let spaced = written(format, &puzzle).unwrap().replace('+', " ");
            with_two_together += usize::from(spaced.contains("  "));
            assert_eq!(position_in(&spaced).puzzle, puzzle, "{format}");
        }
    }
    assert!(with_two_together > 0);
}

#[test]
fn links_in_one_sentence_are_all_read() {
    let links = [plain(0), plain(1)].map(|puzzle| written(Format::Sudokupad, &puzzle).unwrap().trim_end().to_owned());
    let other_host = links[1].replace("sudokupad.app/fpuz", "example.org/player/fpuzzles");
    let read = parse(&format!("First {} and then {other_host}, from https://example.org/about", links[0]));
    assert_eq!(read, [Ok(plain(0).into()), Ok(plain(1).into())]);
}

#[test]
fn a_classic_among_links_is_read() {
    let (digits, puzzle) = classic(6);
    let text = format!("{}{}", written(Format::Penpa, &plain(0)).unwrap(), digits.replace('0', "."));
    assert_eq!(parse(&text), [Ok(plain(0).into()), Ok(puzzle.into())]);
}

#[test]
fn prose_never_hides_a_rule() {
    assert!(error_of(".Cage~3~R1C1~R1C2.\nAntiKnight").contains("AntiKnight"));
    assert!(error_of(".Cage~3~R1C1~R1C2\n.AntiKing\nEnjoy").contains("AntiKing"));
    assert!(error_of("Try https://sudokumaker.app/?puzzle=N4IgZg9g").contains("SudokuMaker"));
    assert!(error_of("Try https://sudokupad.app/abc123 today").contains("short link"));
}

#[test]
fn names_of_files_are_not_puzzles() {
    for name in ["scan (1).png", ".hidden", "photos.old/killer.jpg", "3x3.png", "9x9: notes.txt", "123456789"] {
        assert!(!is_puzzle_string(name), "{name}");
    }
}
