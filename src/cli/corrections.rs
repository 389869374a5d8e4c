//! The flags that correct a reading.

use clap::Args;

use crate::{Cell, Options};

/// The largest sum that 81 cells can make, where digits may repeat.
const LARGEST_SUM: u32 = 729;

#[derive(Args)]
pub struct Corrections {
    /// Correct the sum of the cage that holds a cell, as in r1c1=17
    #[arg(long, value_name = "CELL=SUM", value_delimiter = ',', value_parser = sum)]
    set: Vec<(Cell, u32)>,
    /// Correct a printed digit, as in r5c5=7; 0 erases one
    #[arg(long, value_name = "CELL=DIGIT", value_delimiter = ',', value_parser = digit)]
    given: Vec<(Cell, u8)>,
    /// Add a cage's wall between two cells, as in r4c1-r5c1=1; 0 removes one
    #[arg(long, value_name = "CELL-CELL=0|1", value_delimiter = ',', value_parser = wall)]
    wall: Vec<(Cell, Cell, bool)>,
    /// Add or correct a player's digit, as in r5c5=7; 0 erases one
    #[arg(long, value_name = "CELL=DIGIT", value_delimiter = ',', value_parser = digit)]
    entry: Vec<(Cell, u8)>,
}

impl Corrections {
    pub fn add_to(&self, options: &mut Options) {
        options.sums.clone_from(&self.set);
        options.givens.clone_from(&self.given);
        options.walls.clone_from(&self.wall);
        options.entries.clone_from(&self.entry);
    }

    pub fn is_empty(&self) -> bool {
        self.set.is_empty() && self.given.is_empty() && self.wall.is_empty() && self.entry.is_empty()
    }
}

fn cell(text: &str) -> Result<Cell, String> {
    text.parse().map_err(|error| format!("{error}"))
}

fn assignment(text: &str, least: u32, most: u32) -> Result<(&str, u32), String> {
    let (place, value) = text.split_once('=').ok_or("expected a cell, \"=\" and a number, as in r1c1=7")?;
    let value = value.trim().parse().ok().filter(|value| (least..=most).contains(value));
    Ok((place, value.ok_or(format!("expected a number from {least} to {most}"))?))
}

fn sum(text: &str) -> Result<(Cell, u32), String> {
    let (place, sum) = assignment(text, 1, LARGEST_SUM)?;
    Ok((cell(place)?, sum))
}

fn digit(text: &str) -> Result<(Cell, u8), String> {
    let (place, digit) = assignment(text, 0, 9)?;
    Ok((cell(place)?, digit as u8))
}

fn wall(text: &str) -> Result<(Cell, Cell, bool), String> {
    const EXPECTED: &str = "expected two cells and 1 or 0, as in r4c1-r5c1=1";
    let (place, value) = assignment(text, 0, 1).map_err(|_| EXPECTED)?;
    let (first, second) = place.split_once('-').ok_or(EXPECTED)?;
    Ok((cell(first)?, cell(second)?, value == 1))
}
