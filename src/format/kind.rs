//! The formats that can be written, and what each can hold.

use std::fmt;
use std::str::FromStr;

use crate::base::error::{Error, ErrorKind, Result, fail};
use crate::base::prose;
use crate::puzzle::{Cage, Cells, Position, Problem, ProblemKind, Solution};

/// A way to write a puzzle. It parses from, and displays as, the name that `convert --to` takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// The puzzle file.
    Json,
    /// A grid of cage names and a list of sums, for people to type.
    Text,
    /// The `3x3::k:` string of Perfect Sudoku and JSudoku.
    Jsudoku,
    /// A `SumoCueV1` string.
    Sumocue,
    /// A SudokuWiki link, to a killer or a classic.
    Sudokuwiki,
    /// Interactive Sudoku Solver's constraint string.
    Iss,
    /// The 81-character arrow string.
    IssShort,
    /// A game ID of Simon Tatham's Solo.
    Solo,
    /// An f-puzzles link.
    Fpuzzles,
    /// A SudokuPad link.
    Sudokupad,
    /// A Penpa+ link.
    Penpa,
    /// A printable drawing.
    Svg,
    /// A printable picture.
    Png,
    /// A printable page. A [`Booklet`](crate::Booklet) holds several puzzles.
    Pdf,
    /// A classic sudoku's 81 characters.
    Sdm,
}

/// The parts of a puzzle that not every format can hold.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Feature {
    Cages,
    Givens,
    /// Formats with no place for a given write it as a one-cell cage, which a caged cell cannot be.
    CagedGivens,
    Diagonals,
    Repeats,
    Uncaged,
    Sumless,
    Split,
    OneCellCages,
    Progress,
    Solution,
}

impl Feature {
    pub(super) fn is_in(self, position: &Position, solution: Option<&Solution>) -> bool {
        let puzzle = &position.puzzle;
        let any_cage = |test: fn(&Cage) -> bool| puzzle.cages().iter().any(test);
        match self {
            Feature::Cages => !puzzle.cages().is_empty(),
            Feature::Givens => puzzle.givens().next().is_some(),
            Feature::CagedGivens => puzzle.givens().any(|(cell, _)| puzzle.cage_of(cell).is_some()),
            Feature::Diagonals => puzzle.diagonals(),
            Feature::Repeats => puzzle.allow_repeats(),
            Feature::Uncaged => puzzle.caged() != Cells::ALL,
            Feature::Sumless => any_cage(|cage| cage.sum().is_none()),
            Feature::Split => any_cage(|cage| !cage.set().is_connected()),
            Feature::OneCellCages => any_cage(|cage| cage.set().len() == 1),
            Feature::Progress => !position.entries.is_empty() || !position.marks.is_empty(),
            Feature::Solution => solution.is_some(),
        }
    }

    fn name(self) -> &'static str {
        match self {
            Feature::Cages => "cages",
            Feature::Givens => "givens",
            Feature::CagedGivens => "givens inside cages",
            Feature::Diagonals => "diagonals",
            Feature::Repeats => "the rule that digits may repeat in a cage",
            Feature::Uncaged => "cells in no cage",
            Feature::Sumless => "cages with no sum",
            Feature::Split => "cages in several pieces",
            Feature::OneCellCages => "one-cell cages",
            Feature::Progress => "a player's digits and marks",
            Feature::Solution => "a solution",
        }
    }
}

impl Format {
    /// Every format, with its name and its usual file extension.
    const ALL: [(Format, &str, &str); 15] = [
        (Format::Json, "json", "json"),
        (Format::Text, "text", "txt"),
        (Format::Jsudoku, "jsudoku", "txt"),
        (Format::Sumocue, "sumocue", "txt"),
        (Format::Sudokuwiki, "sudokuwiki", "txt"),
        (Format::Iss, "iss", "txt"),
        (Format::IssShort, "iss-short", "txt"),
        (Format::Solo, "solo", "txt"),
        (Format::Fpuzzles, "fpuzzles", "txt"),
        (Format::Sudokupad, "sudokupad", "txt"),
        (Format::Penpa, "penpa", "txt"),
        (Format::Svg, "svg", "svg"),
        (Format::Png, "png", "png"),
        (Format::Pdf, "pdf", "pdf"),
        (Format::Sdm, "sdm", "sdm"),
    ];

    fn lacks(self) -> &'static [Feature] {
        use Feature::{
            CagedGivens, Cages, Diagonals, Givens, OneCellCages, Progress, Repeats, Solution, Split, Sumless, Uncaged,
        };
        match self {
            Format::Json | Format::Text => &[],
            Format::Fpuzzles | Format::Sudokupad | Format::Penpa => &[Repeats],
            Format::Iss => &[Repeats, Progress, Solution],
            Format::Jsudoku => &[CagedGivens, Sumless, Repeats, Progress, Solution],
            Format::Sumocue => &[CagedGivens, Sumless, Split, Repeats, Progress, Solution],
            Format::Sudokuwiki => &[Givens, Diagonals, Uncaged, Sumless, Split, Repeats, Progress, Solution],
            Format::IssShort => &[Givens, Diagonals, Repeats, Progress, Solution],
            Format::Solo => &[Uncaged, Sumless, Split, OneCellCages, Repeats, Progress, Solution],
            Format::Svg | Format::Png | Format::Pdf => &[Split, Repeats],
            Format::Sdm => &[Cages, Diagonals, Repeats, Progress, Solution],
        }
    }

    /// The parts of a position that this format would lose.
    pub(super) fn loses(self, position: &Position, solution: Option<&Solution>) -> Vec<Feature> {
        let is_classic_link = self == Format::Sudokuwiki && position.puzzle.cages().is_empty();
        let lacks = if is_classic_link { Format::Sdm.lacks() } else { self.lacks() };
        lacks.iter().copied().filter(|feature| feature.is_in(position, solution)).collect()
    }

    pub(super) fn refusal(self, what: &str, others: &str) -> Error {
        ErrorKind::Unsupported.because(format_args!("the {self} format cannot hold {what}; use {others}, which can"))
    }

    /// Refuses a position of which this format would lose a part other than its title, author or prose.
    pub(crate) fn check_holds(self, position: &Position, solution: Option<&Solution>) -> Result<()> {
        position.check_digits()?;
        // The doubt about a puzzle's prose comes back wherever the prose goes.
        let goes_with_prose = |doubt: &Problem| {
            doubt.kind() == ProblemKind::UnknownRule && self.holds_rules() && position.puzzle.rules().is_some()
        };
        if !self.holds_doubts() && !position.puzzle.doubts().iter().all(goes_with_prose) {
            fail!(
                Unsure,
                "the puzzle is in doubt, and the {self} format cannot say so; check and confirm it, or use json or text"
            );
        }
        let lost = self.loses(position, solution);
        if lost.is_empty() {
            return Ok(());
        }
        let what = prose::list(lost.iter().map(|feature| feature.name()), "or");
        let others = if lost.contains(&Feature::Repeats) { "json or text" } else { "json, text or sudokupad" };
        Err(self.refusal(&what, others))
    }

    /// Whether it has a place for a title. The other formats are written without it.
    pub fn holds_title(self) -> bool {
        use Format::{Iss, IssShort, Jsudoku, Sdm, Solo, Sudokuwiki, Sumocue};
        !matches!(self, Jsudoku | Sumocue | Sudokuwiki | Iss | IssShort | Solo | Sdm)
    }

    /// Whether it has a place for an author, and for rules in prose. The other formats are written without them.
    pub fn holds_rules(self) -> bool {
        matches!(self, Format::Json | Format::Text | Format::Fpuzzles | Format::Sudokupad | Format::Penpa)
    }

    /// Whether it has a place for doubts. The other formats refuse a puzzle that has any.
    pub fn holds_doubts(self) -> bool {
        matches!(self, Format::Json | Format::Text)
    }

    /// Whether it is a link to an app that needs the solution to tell a wrong grid from a right one.
    pub fn needs_solution(self) -> bool {
        self.lost_without_solution().is_some()
    }

    /// Whether it has a place for a player's digits and marks.
    pub fn holds_progress(self) -> bool {
        !self.lacks().contains(&Feature::Progress)
    }

    /// Whether it has a place for the solution. A link keeps it hidden from the player.
    pub fn holds_solution(self) -> bool {
        !self.lacks().contains(&Feature::Solution)
    }

    /// For a link to play, a sentence on what the player loses if it holds no solution.
    pub(crate) fn lost_without_solution(self) -> Option<&'static str> {
        match self {
            Format::Sudokupad | Format::Fpuzzles => Some(
                "Without the solution, SudokuPad does not check the cages' sums, and may congratulate a wrong grid.",
            ),
            Format::Penpa => Some("Without the solution, Penpa+ cannot tell the player that the grid is right."),
            _ => None,
        }
    }

    /// Every format.
    pub fn all() -> impl Iterator<Item = Format> {
        Format::ALL.into_iter().map(|known| known.0)
    }

    /// The name that it parses from.
    pub fn name(self) -> &'static str {
        Format::ALL[self as usize].1
    }

    /// Its usual file extension, without the dot.
    pub fn extension(self) -> &'static str {
        Format::ALL[self as usize].2
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl FromStr for Format {
    type Err = Error;

    fn from_str(name: &str) -> Result<Format> {
        match Format::ALL.iter().find(|known| known.1.eq_ignore_ascii_case(name)) {
            Some(known) => Ok(known.0),
            None => fail!(Usage, "{name:?} is not a format; choose {}", prose::list(Format::ALL.map(|f| f.1), "or")),
        }
    }
}
