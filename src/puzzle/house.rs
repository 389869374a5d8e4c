//! Houses, which hold each digit once, and the regions made of them that the rule of 45 works on.

use std::sync::LazyLock;

use super::cell::Cell;
use super::cells::Cells;
use super::clues::Puzzle;

/// Rows, then columns, then boxes, then the two diagonals.
static HOUSES: [Cells; 29] = {
    let mut houses = [Cells::NONE; 29];
    let mut index = 0;
    while index < 81 {
        let (x, y) = (index % 9, index / 9);
        houses[y].0 |= 1 << index;
        houses[9 + x].0 |= 1 << index;
        houses[18 + y / 3 * 3 + x / 3].0 |= 1 << index;
        houses[27].0 |= ((x == y) as u128) << index;
        houses[28].0 |= ((x + y == 8) as u128) << index;
        index += 1;
    }
    houses
};

pub(crate) const HOUSE_SUM: i32 = 45;
pub(crate) const GRID_SUM: u32 = 405;
/// No classic sudoku with fewer givens has one solution.
pub(crate) const FEWEST_GIVENS: usize = 17;

pub(crate) fn houses(diagonals: bool) -> &'static [Cells] {
    &HOUSES[..if diagonals { 29 } else { 27 }]
}

pub(crate) fn diagonals() -> &'static [Cells] {
    &HOUSES[27..]
}

pub(crate) fn house_name(house: usize) -> String {
    Region::of_houses(1 << house).name()
}

/// For each cell, the other cells that cannot hold its digit.
pub(crate) fn peers(puzzle: &Puzzle) -> [Cells; 81] {
    let mut peers = [Cells::NONE; 81];
    let cages = puzzle.cages().iter().filter(|_| !puzzle.allow_repeats()).map(|cage| cage.set());
    for group in houses(puzzle.diagonals()).iter().copied().chain(cages) {
        for cell in group.iter() {
            peers[cell.index()] |= group.without(cell);
        }
    }
    peers
}

/// Whether no two of the cells can hold the same digit.
#[inline(always)]
pub(crate) fn all_differ(cells: Cells, peers: &[Cells; 81]) -> bool {
    cells.iter().all(|cell| peers[cell.index()].covers(cells.without(cell)))
}

/// The cells that see every one of `cells`.
#[inline(always)]
pub(crate) fn common_peers(cells: Cells, peers: &[Cells; 81]) -> Cells {
    cells.iter().fold(Cells::ALL, |common, cell: Cell| common & peers[cell.index()])
}

/// Several houses taken together.
#[derive(Clone, Copy)]
pub(crate) struct Region {
    /// One bit for each house.
    houses: u32,
    pub cells: Cells,
    /// The cells that lie in two of the houses.
    pub twice: Cells,
}

impl Region {
    pub fn of_houses(houses: u32) -> Region {
        let (mut cells, mut twice) = (Cells::NONE, Cells::NONE);
        for house in (0..29).filter(|house| houses >> house & 1 == 1) {
            twice |= cells & HOUSES[house];
            cells |= HOUSES[house];
        }
        Region { houses, cells, twice }
    }

    /// A bit for each of its houses.
    pub fn houses(self) -> u32 {
        self.houses
    }

    /// The houses that hold the rest of the grid, if it is all rows, all columns or all boxes.
    pub fn other_houses(self) -> Option<u32> {
        let kind = [0x1ff, 0x1ff << 9, 0x1ff << 18].into_iter().find(|kind| self.houses & !kind == 0)?;
        Some(kind & !self.houses)
    }

    pub fn house_count(self) -> usize {
        self.houses.count_ones() as usize
    }

    pub fn is_of_boxes(self) -> bool {
        self.houses.trailing_zeros() / 9 == 2
    }

    pub fn sum(self) -> i32 {
        HOUSE_SUM * self.house_count() as i32
    }

    /// Such as "rows 1-3", "boxes 2 and 5" or "row 4 and column 6".
    pub fn name(self) -> String {
        let mut parts = Vec::new();
        for (kind, (one, many)) in [("row", "rows"), ("column", "columns"), ("box", "boxes")].iter().enumerate() {
            let numbers: Vec<usize> = (1..=9).filter(|n| self.houses >> (kind * 9 + n - 1) & 1 == 1).collect();
            match numbers[..] {
                [] => {}
                [only] => parts.push(format!("{one} {only}")),
                [first, .., last] if last - first + 1 == numbers.len() => {
                    parts.push(format!("{many} {first}-{last}"));
                }
                _ => parts.push(format!("{many} {}", crate::base::prose::list(&numbers, "and"))),
            }
        }
        for (house, name) in [(27, "the diagonal r1c1-r9c9"), (28, "the diagonal r1c9-r9c1")] {
            parts.extend((self.houses >> house & 1 == 1).then(|| name.to_owned()));
        }
        parts.join(" and ")
    }
}

/// Runs of rows, runs of columns and joined groups of boxes, those with fewest houses first.
pub(crate) fn regions() -> &'static [Region] {
    static REGIONS: LazyLock<Vec<Region>> = LazyLock::new(|| {
        let runs = (1..9).flat_map(|length| (0..=9 - length).map(move |start| ((1u32 << length) - 1) << start));
        let boxes = (1..511u32).filter(|&boxes| boxes.count_ones() <= 5 && boxes_are_joined(boxes));
        let houses = runs.flat_map(|run| [run, run << 9]).chain(boxes.map(|boxes| boxes << 18));
        let mut regions: Vec<Region> = Vec::new();
        for region in houses.map(Region::of_houses) {
            if regions.iter().all(|known| known.cells != region.cells) {
                regions.push(region);
            }
        }
        regions.sort_by_key(|region| region.house_count());
        regions
    });
    &REGIONS
}

fn boxes_are_joined(boxes: u32) -> bool {
    let as_cells = (0..9).filter(|index| boxes >> index & 1 == 1).map(|index| Cell::at(index % 3, index / 3));
    as_cells.collect::<Cells>().is_connected()
}
