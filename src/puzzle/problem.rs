//! What is wrong with a puzzle or with our reading of it.

use std::fmt;

use schemars::JsonSchema;
use serde::de::value::{Error as UnknownName, StrDeserializer};
use serde::{Deserialize, Serialize};

use super::repair::RepairKind;
use crate::base::error::{Error, ErrorKind};
use crate::puzzle::{Cell, Cells};

/// The kinds of [`Problem`]. Each displays as its stable code, such as `wrong_total`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ProblemKind {
    /// Some of the player's digits are wrong.
    WrongEntries,
    /// A full answer differs from the solution in these cells.
    WrongAnswer,
    /// These cells show, or may hide, a digit that we are not sure of.
    UnclearDigits,
    /// These unclear cells may hold givens.
    PossibleGivens,
    /// Two solutions differ in these cells.
    MultipleSolutions,
    /// The sums do not add to 405.
    WrongTotal,
    /// A cage cannot make its sum.
    ImpossibleSum,
    /// A cage has more than nine cells.
    CageTooLarge,
    /// A given repeats in a house or a cage.
    RepeatedGiven,
    /// The rule of 45 fails for these houses.
    ImpossibleRegion,
    /// The clues in these cells, if any are named, contradict each other.
    NoSolution,
    /// It solves only if digits may repeat in a cage.
    NeedsRepeats,
    /// One outline holds two sums.
    MissingWall,
    /// A picture shows a sum in every cage but this one.
    MissingSum,
    /// Another sum in this cage would mend it.
    SuggestedSum,
    /// Swapping two sums would mend it.
    SuggestedSwap,
    /// Any of several changes to these cages would mend it.
    SuggestedCages,
    /// One more given, or a divided cage, would leave one solution.
    SuggestedClue,
    /// Another digit for this given would mend it.
    SuggestedGiven,
    /// These clues are in doubt.
    HardToRead,
    /// No sum can be read for these cages.
    UnreadableSum,
    /// Something hides these cells.
    Covered,
    /// Another reading would solve, and differs here.
    TwoReadings,
    /// The diagonals may or may not be marked.
    UnclearDiagonals,
    /// The walls and sums do not make cages here.
    UnclearCages,
    /// A digit contradicts the cages, and may be a misprint or a player's.
    GivenOrEntry,
    /// Signs on the walls suggest a greater-than killer.
    WallSigns,
    /// Marks of another variant.
    UnknownMark,
    /// The puzzle's prose states a rule that we may not know.
    UnknownRule,
    /// It does not solve, and the picture does not show that the print is to blame.
    Unconfirmed,
    /// The grid has too few pixels.
    TooSmall,
    /// The picture is blurred or faint.
    Blurred,
    /// The grid runs off the picture.
    CutOff,
    /// Part of the page could not be drawn.
    NotDrawn,
    /// Part of a file, such as malformed pencil marks, could not be read.
    LeftOut,
    /// No grid was found.
    NoGrid,
    /// There is a grid of another size.
    OtherGrid,
    /// The grid has no cages and hardly any digits.
    BlankGrid,
    /// The cages carry operators.
    Kenken,
    /// A printed number does not follow the one before, or an answer stands under another number.
    WrongNumber,
    /// A puzzle has no answer, in a book that has answers.
    AnswerMissing,
    /// An answer belongs to no puzzle.
    AnswerUnmatched,
    /// An answer stands in another's place.
    AnswerOutOfOrder,
    /// A puzzle or an answer has no partner, but a part of the book that could hold it was not read.
    AnswerUnchecked,
    /// The search ran out of time.
    TimeLimit,
    /// The file system refused.
    IoError,
    /// The picture or document is damaged.
    DecodeError,
    /// The puzzle's text is malformed.
    ParseError,
    /// The input has rules, or is of a kind, that we don't know.
    Unsupported,
    /// The input is past a stated limit.
    TooLarge,
    /// The request does not fit the input.
    BadRequest,
    /// A bug in cagescan.
    InternalError,
    /// A code from a later release.
    Other,
}

impl ProblemKind {
    /// Whether its cells are among a record's `unclear`.
    pub(crate) fn is_of_unclear_cells(self) -> bool {
        matches!(self, ProblemKind::UnclearDigits | ProblemKind::PossibleGivens)
    }
}

impl fmt::Display for ProblemKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

/// Something wrong with a puzzle or with our reading of it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Problem {
    /// A stable name for the kind of problem.
    pub(crate) code: String,
    /// What is wrong, and what to do next. It names no flag or button.
    pub message: String,
    /// Where it is. Empty if it concerns the whole puzzle.
    pub cells: Vec<Cell>,
    /// Changes that would together mend it, if any are known.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub mend: Vec<Mend>,
    /// What each place in doubt could be.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub choices: Vec<Choice>,
}

impl Problem {
    /// The kind that its code names.
    pub fn kind(&self) -> ProblemKind {
        ProblemKind::deserialize(StrDeserializer::<UnknownName>::new(&self.code)).unwrap_or(ProblemKind::Other)
    }

    pub(crate) fn new(kind: ProblemKind, cells: Cells, message: impl fmt::Display) -> Problem {
        Problem {
            code: kind.to_string(),
            message: message.to_string(),
            cells: cells.to_vec(),
            mend: Vec::new(),
            choices: Vec::new(),
        }
    }

    pub(crate) fn with_mend(mut self, mend: impl IntoIterator<Item = Mend>) -> Problem {
        self.mend.extend(mend);
        self
    }

    pub(crate) fn with_choices(self, choices: Vec<Choice>) -> Problem {
        Problem { choices, ..self }
    }

    /// The doubt of a reading that is known to be unsure, when nothing says where.
    pub(crate) fn unconfirmed() -> Problem {
        Problem::new(ProblemKind::Unconfirmed, Cells::NONE, "The reading is not sure; compare it with the original.")
    }

    /// Whether, in an unsure reading, this is a reason to be unsure, and not a remark on the file or the book.
    pub(crate) fn is_doubt(&self) -> bool {
        use ProblemKind::{
            AnswerMissing, AnswerOutOfOrder, AnswerUnchecked, AnswerUnmatched, WrongAnswer, WrongNumber,
        };
        let of_book = [WrongNumber, WrongAnswer, AnswerMissing, AnswerUnmatched, AnswerOutOfOrder, AnswerUnchecked];
        let of_input = [ProblemKind::LeftOut, ProblemKind::OtherGrid, ProblemKind::Kenken];
        !of_book.contains(&self.kind()) && !of_input.contains(&self.kind())
    }

    /// Whether it says that part of the input was passed over. That gives nothing of the solution away.
    pub(crate) fn is_omission(&self) -> bool {
        use ProblemKind::{Kenken, LeftOut, NotDrawn, OtherGrid};
        matches!(self.kind(), NotDrawn | LeftOut | OtherGrid | Kenken)
    }

    /// The cells that any of these name.
    pub(crate) fn cells_of<'a>(problems: impl IntoIterator<Item = &'a Problem>) -> Cells {
        problems.into_iter().flat_map(|problem| problem.cells.iter().copied()).collect()
    }

    pub(crate) fn of_error(error: &Error) -> Problem {
        let kind = match error.kind() {
            ErrorKind::Io => ProblemKind::IoError,
            ErrorKind::Decode => ProblemKind::DecodeError,
            ErrorKind::Parse => ProblemKind::ParseError,
            ErrorKind::Unsupported => ProblemKind::Unsupported,
            ErrorKind::TooLarge => ProblemKind::TooLarge,
            ErrorKind::Usage | ErrorKind::Unsure => ProblemKind::BadRequest,
            ErrorKind::Internal => ProblemKind::InternalError,
        };
        Problem::new(kind, Cells::NONE, error)
    }
}

/// One change that is suggested, and has not been made.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Mend {
    /// What to change.
    pub kind: RepairKind,
    /// The cage, the two cells beside the wall, or the digit's cell.
    pub cells: Cells,
    /// The new number; for a wall, 1 to add it and 0 to remove it.
    pub to: u32,
}

impl Mend {
    pub(crate) fn new(kind: RepairKind, cells: Cells, to: u32) -> Mend {
        Mend { kind, cells, to }
    }
}

/// What a [`Choice`] is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ChoiceKind {
    /// A cage's sum.
    Sum,
    /// A large digit; 0 is none.
    Digit,
    /// A wall; 1 is there, and 0 is not.
    Wall,
}

/// The likely values of one place that is in doubt.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Choice {
    /// What is in doubt.
    pub kind: ChoiceKind,
    /// The sum's or the digit's cell, or the two cells beside the wall.
    pub cells: Cells,
    /// The likeliest first.
    pub values: Vec<u32>,
}
