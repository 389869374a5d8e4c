//! What vision saw in one grid, as odds. "Logit" is the natural logarithm of the odds in favour.

use std::fmt;

use super::likeness::Shape;
use super::odds::log_sum;
use crate::base::Medium;
use crate::puzzle::{Cell, Cells};
use crate::report::Problem;

/// A logit that no search overrules: for what the user says, and for cells with no ink.
pub(crate) const CERTAIN: f32 = 30.0;
/// The logit of nine chances in ten.
const PLAIN: f32 = 2.2;

/// What a cell holds, in the order of the role model's outputs.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Role {
    Blank,
    Given,
    /// A player's digit on a screen, or a printed answer.
    Typed,
    Written,
    Notes,
    /// Rubbed out, or showing through the page.
    Ghost,
    /// Struck out or hidden.
    Other,
}

impl Role {
    pub const ALL: [Role; 7] =
        [Role::Blank, Role::Given, Role::Typed, Role::Written, Role::Notes, Role::Ghost, Role::Other];
    pub const DIGITS: [Role; 3] = [Role::Given, Role::Typed, Role::Written];
    pub const NOTHING: [Role; 3] = [Role::Blank, Role::Notes, Role::Ghost];
}

#[derive(Clone)]
#[cfg_attr(feature = "fitting", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct SumEvidence {
    /// The logit that something is printed where a sum would be.
    pub present: f32,
    /// The logit that it is not a plain number, such as "?" or KenKen's "12+".
    pub other_mark: f32,
    /// The log probability of each number.
    #[cfg_attr(feature = "fitting", serde(with = "serde_big_array::BigArray"))]
    pub values: [f32; 100],
}

#[derive(Clone)]
#[cfg_attr(feature = "fitting", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct DigitEvidence {
    /// The log probability of each role.
    pub roles: [f32; 7],
    /// The log probability of 1 to 9, if it is a digit.
    pub values: [f32; 9],
    pub shape: Shape,
    /// The logit of each pencil mark, if they were read.
    pub marks: Option<[f32; 9]>,
}

/// One logit for each cell.
#[derive(Clone, Copy)]
#[cfg_attr(feature = "fitting", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct CellLogits(#[cfg_attr(feature = "fitting", serde(with = "serde_big_array::BigArray"))] pub [f32; 81]);

impl CellLogits {
    pub fn at(&self, cell: Cell) -> f32 {
        self.0[cell.index()]
    }

    pub fn above(&self, logit: f32) -> Cells {
        Cell::all().filter(|&cell| self.at(cell) > logit).collect()
    }

    pub fn highest(&self) -> f32 {
        self.0.into_iter().fold(f32::MIN, f32::max)
    }

    pub fn mean(&self, cells: Cells) -> f32 {
        cells.iter().map(|cell| self.at(cell)).sum::<f32>() / cells.len() as f32
    }
}

/// A wall to the right of each cell, and one below it.
#[derive(Clone, Copy)]
#[cfg_attr(feature = "fitting", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Walls(pub [CellLogits; 2]);

impl Walls {
    /// The logit of a wall between two neighbours.
    pub fn between(&self, a: Cell, b: Cell) -> f32 {
        self.0[usize::from(a.x() == b.x())].at(a.min(b))
    }

    pub fn set(&mut self, a: Cell, b: Cell, is_wall: bool) {
        self.0[usize::from(a.x() == b.x())].0[a.min(b).index()] = if is_wall { CERTAIN } else { -CERTAIN };
    }

    /// The regions that the likeliest walls enclose.
    pub fn regions(&self) -> Vec<Cells> {
        Cells::ALL.regions(|a, b| self.between(a, b) < 0.0)
    }
}

#[derive(Clone)]
#[cfg_attr(feature = "fitting", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Evidence {
    pub walls: Walls,
    pub caged: CellLogits,
    pub sums: Vec<SumEvidence>,
    pub digits: Vec<DigitEvidence>,
    /// The logits that the diagonals from r1c1 and from r1c9 are marked.
    pub diagonals: [f32; 2],
    /// The logit that the grid as a whole is of another variant. The next three say where.
    pub variant: f32,
    /// Beside a sign on a wall, such as "<".
    pub signs: CellLogits,
    /// Under a mark of another variant, or beside its clue outside the frame.
    pub marks: CellLogits,
    /// In an extra region, or beside a thick line that is not the nine boxes'.
    pub other_regions: CellLogits,
    /// Under a thumb, a message or glare.
    pub covered: CellLogits,
    pub sum_height_px: Option<f32>,
    pub cell_px: f32,
    pub medium: Medium,
    /// Whether the picture has only black and white, and so has lost any pale shading.
    pub is_one_bit: bool,
    pub is_blurred: bool,
    /// Whether the frame runs off the picture. Cells that are out of it count as covered.
    pub is_cut_off: bool,
    /// That part of the page could not be drawn.
    #[cfg_attr(feature = "fitting", serde(skip))]
    pub not_drawn: Option<Problem>,
    /// What is known from outside the grid, and forbids any statement.
    #[cfg_attr(feature = "fitting", serde(skip))]
    pub doubts: Vec<Problem>,
}

fn likeliest(values: &[f32]) -> (usize, f32) {
    values.iter().copied().enumerate().max_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or_default()
}

/// How far the likeliest of some log probabilities is ahead of the next.
fn lead(values: &[f32]) -> f32 {
    let (best, odds) = likeliest(values);
    let others = values.iter().enumerate().filter(|&(index, _)| index != best);
    odds - others.map(|(_, &other)| other).fold(f32::MIN, f32::max)
}

impl SumEvidence {
    pub fn unread(present: f32) -> SumEvidence {
        SumEvidence { present, other_mark: -CERTAIN, values: [-(100f32.ln()); 100] }
    }

    /// The likeliest number and its log probability.
    pub fn best(&self) -> (u32, f32) {
        let (value, odds) = likeliest(&self.values);
        (value as u32, odds)
    }

    pub fn lead(&self) -> f32 {
        lead(&self.values)
    }

    /// The log probability that it is the number that it looks most like.
    pub fn legibility(&self) -> f32 {
        self.best().1 - log_sum([0.0, self.other_mark])
    }
}

impl DigitEvidence {
    pub fn blank() -> DigitEvidence {
        DigitEvidence::certain(Role::Blank, 1)
    }

    pub fn certain(role: Role, digit: u8) -> DigitEvidence {
        let odds = |holds: bool| if holds { 0.0 } else { -CERTAIN };
        DigitEvidence {
            roles: Role::ALL.map(|other| odds(other == role)),
            values: std::array::from_fn(|index| odds(index + 1 == usize::from(digit))),
            shape: Shape::default(),
            marks: None,
        }
    }

    /// The likeliest digit and its log probability.
    pub fn best(&self) -> (u8, f32) {
        let (index, odds) = likeliest(&self.values);
        (index as u8 + 1, odds)
    }

    pub fn lead(&self) -> f32 {
        lead(&self.values)
    }

    /// Its likeliest role, if it is a digit.
    pub fn kind(&self) -> Role {
        Role::DIGITS[likeliest(&Role::DIGITS.map(|role| self.roles[role as usize])).0]
    }

    /// How far the likeliest role is ahead of the next.
    pub fn role_lead(&self) -> f32 {
        lead(&self.roles)
    }

    /// The log probability that it has one of these roles.
    pub fn odds(&self, roles: &[Role]) -> f32 {
        log_sum(roles.iter().map(|&role| self.roles[role as usize]))
    }

    /// The logit that it has one of these roles.
    pub fn logit(&self, roles: &[Role]) -> f32 {
        let others = Role::ALL.into_iter().filter(|role| !roles.contains(role));
        self.odds(roles) - log_sum(others.map(|role| self.roles[role as usize]))
    }
}

impl Evidence {
    pub fn sum(&self, cell: Cell) -> &SumEvidence {
        &self.sums[cell.index()]
    }

    pub fn digit(&self, cell: Cell) -> &DigitEvidence {
        &self.digits[cell.index()]
    }

    /// Notes can look like a sum, or a part of one.
    pub fn chance_of_no_notes(&self, cell: Cell) -> f64 {
        1.0 - f64::from(self.digit(cell).odds(&[Role::Notes])).exp()
    }

    pub fn sum_cells(&self) -> Cells {
        Cell::all().filter(|&cell| self.sum(cell).present > 0.0).collect()
    }

    pub fn digit_cells(&self) -> Cells {
        Cell::all().filter(|&cell| self.digit(cell).logit(&Role::DIGITS) > 0.0).collect()
    }

    /// The logit that both diagonals are marked.
    pub fn crossed(&self) -> f32 {
        (self.diagonals[0] + self.diagonals[1]) / 2.0
    }

    /// Heavy scribbles can look faintly like cages and sums, so in a grid that is mostly uncaged only plain ones count.
    pub fn plainly_caged(&self) -> Cells {
        self.caged.above(if self.caged.mean(Cells::ALL) > 0.0 { f32::MIN } else { PLAIN })
    }

    pub fn is_killer(&self) -> bool {
        (self.sum_cells() & self.plainly_caged()).len() >= 3
    }

    /// The mean log probability of the sums and digits as read. It is near 0 for clear, upright print.
    pub fn legibility(&self) -> f32 {
        let sums = self.sum_cells().iter().map(|cell| self.sum(cell).legibility());
        let digits = self.digit_cells().iter().map(|cell| self.digit(cell).best().1);
        mean_legibility(sums.chain(digits))
    }
}

/// A grid with few glyphs says little, so one doubtful glyph is added. A blot counts as one bad glyph at most.
pub(crate) fn mean_legibility(odds: impl Iterator<Item = f32>) -> f32 {
    let (total, count) = odds.fold((-0.5, 1.0), |(total, count), odds| (total + odds.max(-2.0), count + 1.0));
    total / count
}

/// Each pair of neighbours, once.
pub(crate) fn edges() -> impl Iterator<Item = (Cell, Cell)> {
    Cell::all().flat_map(|cell| cell.neighbours().filter(move |&next| next > cell).map(move |next| (cell, next)))
}

/// A table with a line for each cell.
impl fmt::Display for Evidence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "diagonals {:.1?}, another variant {:.1}", self.diagonals, self.variant)?;
        write!(f, "cell  right  below  caged   sign   mark region  cover |  sum?  other  value   lead |")?;
        writeln!(f, " digit   lead  blank  given  typed   hand  notes  ghost  other")?;
        for cell in Cell::all() {
            write!(f, "{cell}")?;
            let [right, below] = self.walls.0;
            for logits in [right, below, self.caged, self.signs, self.marks, self.other_regions, self.covered] {
                write!(f, " {:6.1}", logits.at(cell))?;
            }
            let (sum, digit) = (self.sum(cell), self.digit(cell));
            write!(f, " |{:6.1} {:6.1} {:6} {:6.1} |", sum.present, sum.other_mark, sum.best().0, sum.lead())?;
            write!(f, "{:6} {:6.1}", digit.best().0, digit.lead())?;
            for odds in digit.roles {
                write!(f, " {odds:6.1}")?;
            }
            writeln!(f)?;
        }
        Ok(())
    }
}
