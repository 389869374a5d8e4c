//! The symmetries of a layout.

use crate::explain::code::known_by_code;
use crate::puzzle::Cells;

/// How the outlines of a puzzle's cages repeat. With serde, it is its [code](Symmetry::code).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Symmetry {
    /// They look the same upside down.
    #[default]
    Rotational,
    /// The right half mirrors the left.
    Mirror,
    /// They are mirrored in the diagonal from r1c1 to r9c9.
    Diagonal,
    /// They need not repeat.
    None,
}

impl Symmetry {
    /// Every symmetry.
    pub const ALL: &[Symmetry] = &[Symmetry::Rotational, Symmetry::Mirror, Symmetry::Diagonal, Symmetry::None];

    /// The name that flags and JSON give it, such as `mirror`.
    pub fn code(self) -> &'static str {
        match self {
            Symmetry::Rotational => "rotational",
            Symmetry::Mirror => "mirror",
            Symmetry::Diagonal => "diagonal",
            Symmetry::None => "none",
        }
    }

    /// Where the cells go. Each symmetry undoes itself.
    pub(super) fn image(self, cells: Cells) -> Cells {
        let transformation = match self {
            Symmetry::Rotational => 3,
            Symmetry::Mirror => 1,
            Symmetry::Diagonal => 4,
            Symmetry::None => 0,
        };
        cells.iter().map(|cell| cell.transformed(transformation)).collect()
    }
}

known_by_code!(Symmetry, "symmetry");
