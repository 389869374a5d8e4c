//! Game IDs of Simon Tatham's Solo: `3x3k:GIVENS,WALLS,SUMS`, each in run lengths.

use std::iter::repeat_n;

use super::regions::{cages_of_regions, sum_at_head};
use super::rules::{JIGSAW, refuse_rules};
use super::tokens::number;
use crate::base::error::{Result, fail};
use crate::puzzle::Puzzle;
use crate::puzzle::{Cell, Cells};

/// The 144 pairs of neighbours: along each row, then down each column.
fn seams() -> impl Iterator<Item = (Cell, Cell)> {
    let across = (0..72).map(|n| (Cell::at(n % 8, n / 8), Cell::at(n % 8 + 1, n / 8)));
    across.chain((0..72).map(|n| (Cell::at(n / 8, n % 8), Cell::at(n / 8, n % 8 + 1))))
}

fn read_values(mut field: &str, what: &str) -> Result<Vec<u32>> {
    let mut values = Vec::new();
    while let Some(symbol) = field.chars().next().filter(|_| values.len() <= 81) {
        let digits = field.find(|c: char| !c.is_ascii_digit()).unwrap_or(field.len());
        match symbol {
            '0'..='9' => values.push(number(&field[..digits])?),
            'a'..='z' => values.extend(repeat_n(0, symbol as usize - 'a' as usize + 1)),
            '_' => {}
            _ => fail!(Parse, "{symbol:?} has no place among Solo's {what}"),
        }
        field = &field[digits.max(1)..];
    }
    if values.len() != 81 {
        fail!(Parse, "Solo's {what} do not cover exactly 81 cells");
    }
    Ok(values)
}

fn read_walls(field: &str) -> Result<Vec<bool>> {
    let mut walls = Vec::new();
    for symbol in field.chars().take(146) {
        match symbol {
            '_' => walls.push(true),
            'a'..='y' => walls.extend(repeat_n(false, symbol as usize - 'a' as usize + 1).chain([true])),
            'z' => walls.extend([false; 26]),
            _ => fail!(Parse, "{symbol:?} has no place among Solo's walls"),
        }
    }
    if walls.len() != 145 {
        fail!(Parse, "Solo's walls do not cover exactly 145 seams");
    }
    Ok(walls)
}

pub fn read(id: &str) -> Result<Puzzle> {
    let Some((flags, fields)) = id.split_once(':') else {
        fail!(Unsupported, "this Solo ID is a random seed and holds no puzzle; copy the one under Game > Specific");
    };
    refuse_rules(flags.contains('j').then(|| JIGSAW.to_owned()).into_iter().collect())?;
    let Some(flags) = flags.strip_prefix("3x3") else {
        fail!(Unsupported, "only Solo's 3x3 grids, of 9x9 cells, are supported");
    };
    let (givens, puzzle) = match fields.split(',').collect::<Vec<_>>()[..] {
        [givens] if !flags.contains('k') => (givens, Puzzle::default()),
        [givens, walls, sums] => {
            let open: Vec<_> =
                seams().zip(read_walls(walls)?).filter(|(_, wall)| !wall).map(|(seam, _)| seam).collect();
            let regions = Cells::ALL.regions(|a, b| open.contains(&(a.min(b), a.max(b))));
            (givens, cages_of_regions(regions, &read_values(sums, "sums")?)?)
        }
        _ => fail!(Parse, "a Solo killer needs givens, walls and sums, with commas between them"),
    };
    let givens = Cell::all().zip(read_values(givens, "givens")?).filter(|&(_, digit)| digit > 0);
    let givens = givens.map(|(cell, digit)| (cell, u8::try_from(digit).unwrap_or(u8::MAX)));
    Ok(puzzle.with_givens(givens)?.with_diagonals(flags.contains('x')))
}

fn run_letter(length: usize) -> char {
    char::from(b'a' + length as u8 - 1)
}

fn write_values(value_at: impl Fn(Cell) -> u32) -> String {
    let values: Vec<u32> = Cell::all().map(value_at).collect();
    let mut field = String::new();
    for run in values.chunk_by(|&a, &b| a == 0 && b == 0) {
        if run[0] == 0 {
            field.extend(run.chunks(26).map(|gap| run_letter(gap.len())));
        } else {
            field.extend(field.ends_with(|c: char| c.is_ascii_digit()).then_some('_'));
            field += &run[0].to_string();
        }
    }
    field
}

pub fn write(puzzle: &Puzzle) -> String {
    let walls: Vec<bool> = seams().map(|(a, b)| puzzle.cage_of(a) != puzzle.cage_of(b)).collect();
    let run = |open: &[bool]| {
        "z".repeat(open.len() / 26)
            + &if open.len().is_multiple_of(26) { '_' } else { run_letter(open.len() % 26) }.to_string()
    };
    format!(
        "3x3{}k:{},{},{}",
        if puzzle.diagonals() { "x" } else { "" },
        write_values(|cell| puzzle.given(cell).unwrap_or(0).into()),
        walls.split(|&wall| wall).map(run).collect::<String>(),
        write_values(|cell| sum_at_head(puzzle, cell)),
    )
}
