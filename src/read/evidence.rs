//! What vision saw in one grid, as odds. "Logit" is the natural logarithm of the odds in favour.

use std::fmt;

use crate::puzzle::{Cell, Cells};

/// Added to a paper's level before dividing by it, to keep ratios steady on black paper.
pub(crate) const DARKEST_PAPER: f32 = 8.0;

/// The colour of some writing and of what it is written on.
#[derive(Clone, Copy, Default)]
pub(crate) struct Ink {
    pub colour: [f32; 3],
    pub paper: [f32; 3],
}

impl Ink {
    /// How far it stands out from its paper, in levels over all channels.
    pub fn contrast(&self) -> f32 {
        (0..3).map(|channel| (self.colour[channel] - self.paper[channel]).abs()).sum()
    }
}

#[derive(Clone)]
pub(crate) struct SumEvidence {
    /// The logit that something is printed where a sum would be.
    pub present: f32,
    /// The logit that it is not a plain number, such as KenKen's "12+".
    pub other_mark: f32,
    /// The log probability of each number.
    pub values: [f32; 100],
    pub ink: Ink,
}

#[derive(Clone)]
pub(crate) struct DigitEvidence {
    /// The logit that the cell holds a large digit.
    pub present: f32,
    /// The log probability of 1 to 9.
    pub values: [f32; 9],
    pub handwritten: f32,
    pub ink: Ink,
}

#[derive(Clone)]
pub(crate) struct Evidence {
    /// For each cell, the logits of a wall to its right, and of one below it.
    pub walls: [[f32; 81]; 2],
    /// For each cell, the logit that it is in a cage.
    pub caged: [f32; 81],
    pub sums: Vec<SumEvidence>,
    pub digits: Vec<DigitEvidence>,
    /// The logits that the diagonals from r1c1 and from r1c9 are marked.
    pub diagonals: [f32; 2],
    /// Cells beside a sign on a wall, such as "<".
    pub signs: Cells,
    /// Cells under a thumb, a blot or glare.
    pub covered: Cells,
    pub sum_height_px: Option<f32>,
    pub cell_px: f32,
}

fn likeliest(values: &[f32]) -> (usize, f32) {
    values.iter().copied().enumerate().max_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or_default()
}

impl SumEvidence {
    pub fn unread(present: f32) -> SumEvidence {
        SumEvidence { present, other_mark: -10.0, values: [-(100f32.ln()); 100], ink: Ink::default() }
    }

    /// The likeliest number and its log probability.
    pub fn best(&self) -> (u32, f32) {
        let (value, odds) = likeliest(&self.values);
        (value as u32, odds)
    }
}

impl DigitEvidence {
    pub fn unread(present: f32) -> DigitEvidence {
        DigitEvidence { present, values: [-(9f32.ln()); 9], handwritten: 0.0, ink: Ink::default() }
    }

    /// The likeliest digit and its log probability.
    pub fn best(&self) -> (u8, f32) {
        let (index, odds) = likeliest(&self.values);
        (index as u8 + 1, odds)
    }
}

impl Evidence {
    /// The logit of a wall between two neighbours.
    pub fn wall(&self, a: Cell, b: Cell) -> f32 {
        self.walls[usize::from(a.x() == b.x())][a.min(b).index()]
    }

    /// The regions that the likeliest walls enclose.
    pub fn regions(&self) -> Vec<Cells> {
        Cells::ALL.regions(|a, b| self.wall(a, b) < 0.0)
    }

    pub fn sum_cells(&self) -> Cells {
        Cell::all().filter(|cell| self.sums[cell.index()].present > 0.0).collect()
    }

    pub fn digit_cells(&self) -> Cells {
        Cell::all().filter(|cell| self.digits[cell.index()].present > 0.0).collect()
    }

    /// The mean log probability of the sums and digits as read. It is near 0 for clear, upright print.
    pub fn legibility(&self) -> f32 {
        let sums = self.sum_cells().iter().map(|cell| self.sums[cell.index()].best().1);
        let odds: Vec<f32> =
            sums.chain(self.digit_cells().iter().map(|cell| self.digits[cell.index()].best().1)).collect();
        (odds.iter().sum::<f32>() - 0.5) / (odds.len() + 1) as f32
    }
}

/// A table with a line for each cell.
impl fmt::Display for Evidence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(
            f,
            "diagonals {:.1?}, signs {:?}, covered {:?}",
            self.diagonals,
            self.signs.to_vec(),
            self.covered.to_vec()
        )?;
        writeln!(f, "cell  right  below  caged |  sum?  value      p |digit?  value      p   hand  ink")?;
        for (index, (sum, digit)) in self.sums.iter().zip(&self.digits).enumerate() {
            let (cell, [right, below]) = (Cell::from_index(index), self.walls.map(|walls| walls[index]));
            write!(f, "{cell} {right:6.1} {below:6.1} {:6.1} |", self.caged[index])?;
            write!(f, "{:6.1} {:6} {:6.3} |", sum.present, sum.best().0, sum.best().1.exp())?;
            write!(f, "{:6.1} {:6} {:6.3} ", digit.present, digit.best().0, digit.best().1.exp())?;
            writeln!(f, "{:6.1}  {:.0?}", digit.handwritten, digit.ink.colour)?;
        }
        Ok(())
    }
}
