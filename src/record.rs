//! The result for one puzzle, or for a page or file that has none.

use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Serialize};

use crate::cell::{Cell, Cells};
use crate::error::Error;
use crate::geometry::Mesh;
use crate::puzzle::{Puzzle, Solution};

/// The outcome for one puzzle. `Unique`, `Multiple` and `Invalid` are statements of fact.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Status {
    /// Sure of the reading; exactly one solution.
    Unique,
    /// Sure of the reading; several solutions.
    Multiple,
    /// Sure of the reading; as printed it breaks a rule or has no solution.
    Invalid,
    /// A grid is there, but the reading cannot be trusted.
    Uncertain,
    /// No 9x9 puzzle.
    NoPuzzle,
    /// The search hit its time limit.
    Timeout,
    /// The input could not be opened, decoded or parsed.
    Error,
}

impl Status {
    pub(crate) fn is_fact(self) -> bool {
        matches!(self, Status::Unique | Status::Multiple | Status::Invalid)
    }
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

/// Something wrong with a puzzle or with our reading of it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Problem {
    /// A stable name for the kind of problem; `docs/records.md` lists them.
    pub code: String,
    /// What is wrong, and what to do next.
    pub message: String,
    /// Where it is. Empty if it concerns the whole puzzle.
    pub cells: Vec<Cell>,
}

impl Problem {
    pub(crate) fn new(code: &str, cells: Cells, message: impl fmt::Display) -> Problem {
        Problem { code: code.to_owned(), message: message.to_string(), cells: cells.to_vec() }
    }
}

/// A place where the puzzle differs from the first reading of the picture.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Repair {
    /// What was changed: `sum`, `wall`, `given` or `diagonals`.
    pub kind: String,
    /// The cage, the two cells beside the wall, or the given's cell.
    pub cells: Vec<Cell>,
    /// The first reading: a number, 1 or 0 for a wall or diagonals that are there or not, `None` for nothing seen.
    pub from: Option<u32>,
    /// What it was changed to, in the same terms.
    pub to: Option<u32>,
    /// The change and its reason, in words.
    pub reason: String,
}

/// Where a puzzle was found.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Origin {
    /// The input's name.
    pub source: String,
    /// The page, from 1.
    pub page: usize,
    /// The puzzle's place on the page or in the file, from 1.
    pub index: usize,
}

/// The result for one puzzle, or for a page or file that has none. It serialises as a line of `--json`.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Record {
    /// Where it was found.
    #[serde(flatten)]
    pub origin: Origin,
    /// The outcome.
    pub status: Status,
    /// What is printed; the best guess where the status is `Uncertain`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub puzzle: Option<Puzzle>,
    /// Large digits that are not givens. They never constrain the solution.
    pub entries: BTreeMap<Cell, u8>,
    /// The solution, where the status is `Unique`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub solution: Option<Solution>,
    /// The grid's corners in the picture as displayed, clockwise from r1c1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub corners: Option<[[f32; 2]; 4]>,
    /// Each place where the puzzle differs from the first reading.
    pub repairs: Vec<Repair>,
    /// What is wrong or in doubt.
    pub problems: Vec<Problem>,
    /// From `validate`: an earlier, equivalent puzzle.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub duplicate_of: Option<Origin>,
    /// From `validate --grade`: how hard it is for a person.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub grade: Option<f32>,
    /// From `validate --grade`: the grade as a word.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub difficulty: Option<String>,
    /// From `validate --grade`: whether it needs no guessing.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub solved_by_logic: Option<bool>,
    #[serde(skip)]
    pub(crate) mesh: Option<Box<Mesh>>,
}

impl Record {
    pub(crate) fn new(status: Status, puzzle: Option<Puzzle>, problems: Vec<Problem>) -> Record {
        Record {
            origin: Origin { source: String::new(), page: 1, index: 1 },
            status,
            puzzle,
            entries: BTreeMap::new(),
            solution: None,
            corners: None,
            repairs: Vec::new(),
            problems,
            duplicate_of: None,
            grade: None,
            difficulty: None,
            solved_by_logic: None,
            mesh: None,
        }
    }

    pub(crate) fn of_error(error: &Error) -> Record {
        use crate::error::ErrorKind::{Decode, Io, Parse, TooLarge, Unsupported, Usage};
        let code = match error.kind() {
            Io => "io_error",
            Decode => "decode_error",
            Parse => "parse_error",
            Unsupported => "unsupported",
            TooLarge => "too_large",
            Usage => "bad_request",
        };
        Record::new(Status::Error, None, vec![Problem::new(code, Cells::NONE, error)])
    }

    /// The entries that differ from the solution.
    pub(crate) fn wrong_entries(&self) -> Cells {
        let is_wrong = |cell: Cell, digit: u8| self.solution.is_some_and(|solution| solution.digit(cell) != digit);
        self.entries.iter().filter(|&(&cell, &digit)| is_wrong(cell, digit)).map(|(&cell, _)| cell).collect()
    }

    /// Whether every cell is filled in, as on an answer page.
    pub(crate) fn is_filled(&self) -> bool {
        Cell::all().all(|cell| {
            self.entries.contains_key(&cell) || self.puzzle.as_ref().is_some_and(|puzzle| puzzle.given(cell).is_some())
        })
    }

    /// The cells that the problems name.
    pub(crate) fn cells_at_fault(&self) -> Cells {
        self.problems.iter().flat_map(|problem| problem.cells.iter().copied()).collect()
    }

    pub(crate) fn repaired_cells(&self) -> Cells {
        self.repairs.iter().flat_map(|repair| repair.cells.iter().copied()).collect()
    }

    /// The problems' messages as one line.
    pub(crate) fn cause(&self) -> String {
        self.problems.iter().map(|problem| &problem.message[..]).collect::<Vec<_>>().join(" ")
    }
}
