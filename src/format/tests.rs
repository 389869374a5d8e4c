mod brought;
mod doubts;
mod links;
mod mid_solve;
mod progress;
mod prose;
mod puzzle_files;

use fastrand::Rng;

use super::detect::parse;
use super::kind::Feature;
use super::*;
use crate::base::error::ErrorKind;
use crate::puzzle::testing::{loosened, random_killer, unique_puzzles};
use crate::puzzle::{Cage, Cell, Position, Puzzle};

fn text_formats() -> impl Iterator<Item = Format> {
    Format::all().filter(|format| matches!(format.extension(), "json" | "txt"))
}

fn written(format: Format, puzzle: &Puzzle) -> Option<String> {
    format.write(puzzle, None).ok().map(|bytes| String::from_utf8(bytes).unwrap())
}

/// A puzzle that every format can hold.
fn plain(skip: usize) -> Puzzle {
    let puzzles = (0..).map(|seed| random_killer(&mut Rng::with_seed(seed), 9).0.with_diagonals(false));
    puzzles.filter(|puzzle| !Feature::OneCellCages.is_in(&puzzle.clone().into(), None)).nth(skip).unwrap()
}

/// The one position in a text.
fn position_in(text: &str) -> Position {
    match &parse(text)[..] {
        [Ok(position)] => position.clone(),
        other => panic!("{text}: {other:?}"),
    }
}

fn error_of(text: &str) -> String {
    text.parse::<Puzzle>().unwrap_err().to_string()
}

#[test]
fn every_format_round_trips_what_it_can_hold_and_refuses_the_rest() {
    let random = (0..150).map(|seed| {
        let mut rng = Rng::with_seed(seed);
        let killer = random_killer(&mut rng, 9);
        if seed % 2 == 0 { killer.0 } else { loosened(&mut rng, &killer, seed as usize % 3) }
    });
    for puzzle in random.chain([plain(0), plain(1)]) {
        for format in text_formats() {
            let lacks = !format.loses(&puzzle.clone().into(), None).is_empty();
            match format.write(&puzzle, None) {
                Err(error) => assert!(lacks && error.to_string().contains("use json"), "{format}: {error}"),
                Ok(text) => {
                    let expected = format.as_written(&puzzle).unwrap();
                    assert!(!lacks);
                    assert_eq!(str::from_utf8(&text).unwrap().parse::<Puzzle>().unwrap(), expected, "{format}");
                }
            }
        }
    }
}

#[test]
fn formats_are_written_as_described() {
    let cages = [Cage::new(Some(12), Cell::all().take(3)), Cage::new(Some(4), [Cell::at(3, 0), Cell::at(3, 1)])];
    let puzzle = Puzzle::new(cages).unwrap();
    let starts = [
        (Format::Jsudoku, "3x3::k:3072:3072:3072:1027:4:"),
        (Format::Sumocue, "SumoCueV1=12+0+0=4=0"),
        (Format::Iss, ".Shape~9x9.Cage~12~R1C1~R1C2~R1C3.Cage~4~R1C4~R2C4\n"),
        (Format::IssShort, "C<<400000000^0"),
        (Format::Text, "A A A B . . . . .\n. . . B"),
        (Format::Json, r#"{"version":1,"cages":[{"sum":12,"cells":["r1c1","r1c2","r1c3"]}"#),
        (Format::Sudokupad, "https://sudokupad.app/fpuzN4Ig"),
    ];
    for (format, start) in starts {
        assert!(written(format, &puzzle).unwrap().starts_with(start), "{format}");
    }
}

#[test]
fn several_puzzles_in_one_text_are_all_read() {
    let puzzles = [plain(0), plain(1)];
    for format in text_formats() {
        let text: String = puzzles.iter().map(|puzzle| written(format, puzzle).unwrap()).collect();
        let read: Vec<Puzzle> = parse(&text).into_iter().map(|position| position.unwrap().puzzle).collect();
        assert_eq!(read, puzzles, "{format}");
    }
}

#[test]
fn typed_files_survive_editors() {
    let (puzzle, _) = &unique_puzzles()[7];
    let pretty = serde_json::to_string_pretty(puzzle).unwrap();
    for text in [written(Format::Text, puzzle).unwrap(), written(Format::Json, puzzle).unwrap(), pretty] {
        let utf16 =
            |order: fn(u16) -> [u8; 2]| format!("\u{feff}{text}").encode_utf16().flat_map(order).collect::<Vec<u8>>();
        let spaced_by =
            |separator| if text.starts_with('{') { text.replace("]}", ",]}") } else { text.replace(' ', separator) };
        let variants = [
            format!("\u{feff}{text}"),
            text.replace('\n', "\r\n"),
            text.replace('\n', "\n\n"),
            text.to_uppercase(),
            text.to_lowercase(),
            text.replace(' ', "\t"),
            spaced_by(","),
            format!("```\n{}\n```\n", text.trim_end()),
            format!("Wednesday\n{text}"),
            format!("Killer no. 12: hard\n\n{text}"),
        ];
        let encoded = [utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)];
        for bytes in variants.map(String::into_bytes).into_iter().chain(encoded) {
            let text = decode_text(&bytes).unwrap();
            assert_eq!(text.parse::<Puzzle>().as_ref(), Ok(puzzle), "{text}");
        }
    }
}

#[test]
fn links_survive_wrapping_and_percent_encoding() {
    let puzzle = plain(0);
    for format in text_formats().filter(|format| !matches!(format, Format::Json | Format::Text)) {
        let link = written(format, &puzzle).unwrap();
        let wrapped: Vec<&str> = link.as_bytes().chunks(64).map(|line| str::from_utf8(line).unwrap()).collect();
        let encoded = link.replace('+', "%2B").replace(',', "%2C").replace('~', "%7E");
        let variants = [format!("Today's killer sudoku\n{}", wrapped.join("\r\n"))]
            .into_iter()
            .chain((link.len() > 82).then_some(encoded));
        for text in variants {
            assert_eq!(text.parse::<Puzzle>().as_ref(), Ok(&puzzle), "{format}: {text}");
        }
    }
}

#[test]
fn mutated_input_never_panics() {
    let (mut rng, mut refused) = (Rng::with_seed(1), 0);
    for text in text_formats().map(|format| written(format, &plain(0)).unwrap()) {
        for _ in 0..400 {
            let mut bytes = text.clone().into_bytes();
            for _ in 0..rng.usize(1..4) {
                let at = rng.usize(..bytes.len());
                let piece = rng
                    .choice(["", "9999999999", "0", "é", "\n", ",", ":", "~", "[", "=", "%", "z", "-1", "."])
                    .unwrap();
                bytes.splice(
                    at..bytes.len().min(at + rng.choice([0, 1, 1, 9, 5000]).unwrap()).max(1).max(at),
                    piece.bytes().chain([b' '].into_iter().filter(|_| at == 0)),
                );
            }
            refused += parse(&String::from_utf8_lossy(&bytes)).iter().filter(|read| read.is_err()).count();
        }
    }
    assert!(refused > 2000, "most mutations are noticed: {refused}");
}

#[test]
fn mutated_payloads_never_panic() {
    let json = lz::decompress(&fpuzzles::payload(&unique_puzzles()[7].0.clone().into(), None)).unwrap();
    let short =
        "{ce:[[{v:2},,,,,,,,],ROWS],ca:[{ce:[[0,1],[0,2]],v:9},{v:'title: x'}],l:[{c:34BBE6,wp:[[0,0],[9,9]]}]}";
    let (mut rng, mut refused) = (Rng::with_seed(2), 0);
    for (prefix, payload) in [("fpuz", json), ("scl", short.replace("ROWS", &["[,,,,,,,,]"; 8].join(",")))] {
        for _ in 0..500 {
            let at = rng.usize(..payload.len());
            let piece = rng.choice(["", "null", "99999999999999999999", "-1", "[]", "'", "\"", "{}", "0"]).unwrap();
            let mutated = format!("{}{piece}{}", &payload[..at], &payload[at + 1..]);
            refused += usize::from(link::read(&format!("{prefix}{}", lz_str::compress_to_base64(&mutated))).is_err());
        }
    }
    assert!(refused > 500, "most mutations are noticed: {refused}");
}

#[test]
fn sudokupads_short_notation_is_read() {
    let rows = ["[,,,,,,,,]"; 8].join(",");
    let positions = |cells: &crate::puzzle::Cells| cells.iter().map(|cell| [cell.y(), cell.x()]).collect::<Vec<_>>();
    let boxes: Vec<_> = regions::boxes().iter().map(positions).collect();
    let lines = "l:[{c:34BBE6,th:2,wp:[[0,9],[9,0]]},{c:34BBE6,th:2,wp:[[0,0],[9,9]]}]";
    let short = format!(
        "{{ce:[[,{{v:2}},,,,,,,],{rows}],ca:[{{unique:t,ce:[[0,0],[1,0]],v:9}},{{v:'title: it\\'s'}}],re:{boxes:?},{lines}}}"
    );
    let expected =
        Puzzle::new([Cage::new(Some(9), [Cell::at(0, 0), Cell::at(0, 1)])]).unwrap().with_givens([(Cell::at(1, 0), 2)]);
    let link = format!("https://sudokupad.app/scl{}", lz_str::compress_to_base64(&short));
    assert_eq!(link.parse::<Puzzle>().unwrap(), expected.unwrap().with_diagonals(true));
    assert_eq!(link.parse::<Puzzle>().unwrap().title(), Some("it's"));
}

#[test]
fn unknown_rules_are_refused_by_name() {
    let grid = serde_json::to_string(&vec![vec![serde_json::json!({}); 9]; 9]).unwrap();
    let cases = [
        (".Cage~3~R1C1~R1C2.Thermo~R1C1~R2C1".to_owned(), "Thermo"),
        (".Cage~3~R1C1~R1C2\n\n.AntiKnight".to_owned(), "AntiKnight"),
        (".AntiKing\n.Cage~3~R1C1~R1C2".to_owned(), "AntiKing"),
        (".Cage~3~R1C1~R1C2.Cage~4~R1C2~R1C3".to_owned(), "overlapping cages"),
        (".Diagonal~1.Cage~3~R1C1~R1C2".to_owned(), "one diagonal"),
        (".Shape~6x6.Cage~3~R1C1~R1C2".to_owned(), "6x6"),
        (format!("SumoCueV1{}", "=0J0".repeat(81)), "jigsaw"),
        (format!(r#"{{"size":9,"grid":{grid},"thermometer":[{{"lines":[]}}]}}"#), "thermometer"),
        (r#"{"version":3,"cages":[]}"#.to_owned(), "upgrade"),
        ("https://sudokupad.app/abc123".to_owned(), "offline"),
    ];
    for (text, named) in cases {
        assert!(error_of(&text).contains(named), "{text}: {}", error_of(&text));
    }
}

#[test]
fn errors_give_line_and_column() {
    let text = format!("A A . . . . . . .\n{}A=3\n", ". . . . . . . . .\n".repeat(8));
    assert!(text.parse::<Puzzle>().is_ok());
    assert!(error_of(&text.replace("A=3", "A=x")).starts_with("line 10, column 3:"));
    assert!(error_of(&text.replace("A=3", "A=3 B=4")).starts_with("line 10, column 5:"));
    assert!(error_of(&text.replace("A A .", "A A B")).starts_with("line 1, column 5: cage B has no sum"));
    assert!(error_of(&text.replace("A A .", "A A")).contains("row 1 has 8 cells"));
    assert!(error_of("Title\n{\n \"cages\": [{\"cells\": [\"r0c1\"]}]\n}").starts_with("line 3, column"));
}

#[test]
fn a_broken_json_line_costs_only_itself() {
    let line = written(Format::Json, &plain(0)).unwrap();
    for text in [format!("{{\"cages\": [oops\n{line}{line}"), format!("{line}{{\"cages\": [\n{line}")] {
        assert_eq!(parse(&text).iter().map(|read| usize::from(read.is_ok())).sum::<usize>(), 2);
    }
}

#[test]
fn decompression_is_capped() {
    let bomb = lz_str::compress_to_base64(&"a".repeat(crate::base::limits::MAX_INFLATED_BYTES + 9000));
    assert_eq!(lz::decompress(&bomb).unwrap_err().kind(), ErrorKind::TooLarge);
    assert_eq!(lz::decompress(&lz_str::compress_to_base64("aaaaabé€aaab")).unwrap(), "aaaaabé€aaab");
}

#[test]
fn the_solution_is_written_only_on_request() {
    let (puzzle, solution) = &unique_puzzles()[0];
    assert!(!written(Format::Json, puzzle).unwrap().contains("solution"));
    assert!(
        String::from_utf8(Format::Text.write(puzzle, Some(solution)).unwrap()).unwrap().contains(&solution.to_string())
    );
    assert!(Format::Iss.write(puzzle, Some(solution)).unwrap_err().to_string().contains("a solution"));
}
