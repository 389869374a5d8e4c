//! A program that uses the whole public API, with every type spelled out.

use std::collections::BTreeMap;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::process::ExitCode;
use std::str::FromStr;
use std::time::Duration;

use cagescan::{
    Cage, Cell, Error, ErrorKind, Explanation, Format, Options, Origin, Problem, Puzzle, Record, Repair, Solution,
    Status, Step, Verdict,
};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::FORMATS;
use crate::support::{fixture, puzzle_line, truth};

/// Compiles only if the type has these traits, and those that every public type had.
macro_rules! implements {
    ($kind:ty: $($bound:path),*) => {
        const _: fn() = || {
            fn check<T: Clone + Debug + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe $(+ $bound)*>() {}
            check::<$kind>();
        };
    };
}

implements!(Cell: Copy, Ord, Hash, Display, FromStr<Err = Error>, Serialize, DeserializeOwned);
implements!(Cage: Copy, Eq, Hash, Serialize);
implements!(Puzzle: Default, Eq, Hash, FromStr<Err = Error>, Serialize, DeserializeOwned);
implements!(Solution: Copy, Eq, Hash, Display, Serialize, DeserializeOwned);
implements!(Error: Eq, std::error::Error, From<std::io::Error>);
implements!(ErrorKind: Copy, Eq);
implements!(Explanation: PartialEq, Serialize);
implements!(Step: PartialEq, Serialize);
implements!(Format: Copy, Eq, Display, FromStr<Err = Error>);
implements!(Options: Default);
implements!(Origin: Default, Eq, Hash, Serialize, DeserializeOwned);
implements!(Problem: Eq, Serialize, DeserializeOwned);
implements!(Repair: Eq, Serialize, DeserializeOwned);
implements!(Record: Serialize, DeserializeOwned);
implements!(Status: Copy, Ord, Hash, Display, Serialize, DeserializeOwned);
implements!(Verdict: Eq);

type Outcome<T> = Result<T, Error>;
const _: fn(&[u8], &Options) -> Outcome<Vec<Record>> = cagescan::scan;
const _: fn(&[u8], &[Record]) -> Outcome<Vec<u8>> = cagescan::overlay;
const _: fn(&Puzzle, &Options) -> Verdict = cagescan::solve;
const _: fn(&Puzzle, &Options) -> Option<Explanation> = cagescan::explain;
const _: fn(Format, &Puzzle, Option<&Solution>) -> Outcome<Vec<u8>> = Format::write;
const _: fn() -> ExitCode = cagescan::run_command_line;

fn cell(name: &str) -> Cell {
    name.parse().unwrap()
}

#[test]
fn cells_cages_and_puzzles() {
    let corner: Cell = Cell::new(1, 9).unwrap();
    assert_eq!((corner.row(), corner.column(), corner.to_string()), (1usize, 9usize, "r1c9".to_owned()));
    assert_eq!((Cell::new(0, 1), Cell::all().clone().nth(8)), (None, Some(corner)));
    let cage = Cage::new(Some(3u32), [cell("r1c2"), cell("r1c1")]);
    assert_eq!((cage.sum(), cage.cells().collect::<Vec<Cell>>()), (Some(3), vec![cell("r1c1"), cell("r1c2")]));
    let puzzle: Puzzle = Puzzle::new([cage]).unwrap().with_givens([(corner, 7u8)]).unwrap().with_diagonals(true);
    let cages: &[Cage] = puzzle.cages();
    assert_eq!((cages, puzzle.diagonals()), (&[cage][..], true));
    assert_eq!(puzzle.givens().clone().collect::<Vec<(Cell, u8)>>(), [(corner, 7)]);
}

#[test]
fn errors() {
    let cage = Cage::new(None, [cell("r1c1")]);
    assert_eq!(Puzzle::new([cage, cage]).unwrap_err().kind(), ErrorKind::Unsupported);
    assert_eq!("r0c0".parse::<Cell>().unwrap_err().kind(), ErrorKind::Parse);
    assert_eq!("doc".parse::<Format>().unwrap_err().kind(), ErrorKind::Usage);
    assert_eq!(Error::from(std::io::Error::other("full")).kind(), ErrorKind::Io);
    assert_eq!(cagescan::scan(&[1, 2, 3, 0], &Options::default()).unwrap_err().kind(), ErrorKind::Decode);
    assert_eq!(ErrorKind::TooLarge as u8, 4);
}

#[test]
fn options_and_verdicts() {
    let mut options = Options::default();
    let Options { diagonals, allow_repeats, strict, ref sums, time_limit, threads, .. } = options;
    assert_eq!((diagonals, allow_repeats, strict, threads), (false, false, false, 0usize));
    assert_eq!((sums, time_limit), (&Vec::<(Cell, u32)>::new(), Duration::from_secs(30)));
    let puzzle: Puzzle = puzzle_line(0).parse().unwrap();
    let Verdict::Unique(solution) = cagescan::solve(&puzzle, &options) else { panic!() };
    assert!(puzzle_line(0).contains(&solution.to_string()));
    assert_eq!(solution.digit(cell("r1c1")), solution.to_string().as_bytes()[0] - b'0');
    assert!(matches!(cagescan::solve(&Puzzle::default(), &options), Verdict::Multiple(a, b) if a != b));
    options.sums.push((cell("r1c1"), 46));
    assert_eq!(cagescan::solve(&puzzle, &options), Verdict::None);
    assert_ne!(Verdict::GaveUp, Verdict::None);
}

#[test]
fn explanations() {
    let explanation = cagescan::explain(&puzzle_line(0).parse().unwrap(), &Options::default()).unwrap();
    let Explanation { solved_by_logic, grade, difficulty, steps, .. } = explanation;
    let (grade, difficulty, steps): (f32, String, Vec<Step>) = (grade, difficulty, steps);
    assert!(solved_by_logic && grade < 10.0 && !difficulty.is_empty());
    let mut digits: BTreeMap<Cell, u8> = BTreeMap::new();
    for Step { technique, text, mut placed, removed, cells, .. } in steps {
        let (technique, text): (String, String) = (technique, text);
        let _: (BTreeMap<Cell, Vec<u8>>, Vec<Cell>) = (removed, cells);
        assert!(!technique.is_empty() && !text.is_empty());
        digits.append(&mut placed);
    }
    assert_eq!(digits.len(), 81);
}

#[test]
fn formats_and_statuses_keep_their_names() {
    use Format::{Fpuzzles, Iss, IssShort, Json, Jsudoku, Penpa, Png, Solo, Sudokupad, Sudokuwiki, Sumocue, Svg, Text};
    use Status::{Invalid, Multiple, NoPuzzle, Timeout, Uncertain, Unique};
    let formats = [Json, Text, Jsudoku, Sumocue, Sudokuwiki, Iss, IssShort, Solo, Fpuzzles, Sudokupad, Penpa, Svg, Png];
    assert_eq!(formats.map(|format| format.to_string()), FORMATS);
    assert_eq!(FORMATS.map(|name| name.parse::<Format>().unwrap()), formats);
    let statuses = [Unique, Multiple, Invalid, Uncertain, NoPuzzle, Timeout, Status::Error];
    let names = ["unique", "multiple", "invalid", "uncertain", "no_puzzle", "timeout", "error"];
    assert_eq!(statuses.map(|status| status.to_string()), names);
    assert!(statuses.is_sorted());
}

#[test]
fn records() {
    let photo = std::fs::read(fixture("photos/played.jpg")).unwrap();
    let records = cagescan::scan(&photo, &Options::default()).unwrap();
    assert!(cagescan::overlay(&photo, &records).unwrap().starts_with(b"\x89PNG"));
    let record = records[0].clone();
    let Origin { source, page, index, .. } = record.origin;
    assert_eq!((source, page, index, record.status), (String::new(), 1usize, 1usize, Status::Unique));
    let (puzzle, solution): (Option<Puzzle>, Option<Solution>) = (record.puzzle, record.solution);
    assert_eq!(puzzle, serde_json::from_value(truth("photos/played.jpg")).ok());
    assert_eq!(solution.unwrap().to_string(), truth("photos/played.jpg")["solution"]);
    let (entries, corners): (BTreeMap<Cell, u8>, Option<[[f32; 2]; 4]>) = (record.entries, record.corners);
    assert!(!entries.is_empty() && corners.is_some());
    let problems: Vec<Problem> = record.problems;
    let Problem { message, cells, .. } =
        problems.into_iter().find(|one| one.kind().to_string() == "wrong_entries").unwrap();
    let _: (String, Vec<Cell>) = (message, cells);
    assert_eq!((record.duplicate_of, record.grade), (None::<Origin>, None::<f32>));
    assert_eq!((record.difficulty, record.solved_by_logic), (None::<String>, None::<bool>));
}

#[test]
fn repairs() {
    let mut options = Options::default();
    options.sums.push((cell("r1c1"), 4));
    let repairs: Vec<Repair> = cagescan::scan(b".Cage~3~R1C1~R1C2", &options).unwrap().remove(0).repairs;
    let Repair { cells, from, to, reason, .. } = repairs[0].clone();
    assert_eq!((repairs[0].kind().to_string(), cells), ("sum".to_owned(), vec![cell("r1c1"), cell("r1c2")]));
    assert_eq!((from, to), (Some(3u32), Some(4u32)));
    let _: String = reason;
}
