//! `combos`: the digit sets of a cage.

use clap::{Args, value_parser};

use crate::cli::print::count;
use crate::cli::{Exit, print};
use crate::explain::combinations_with_repeats;
use crate::{Result, combinations};

/// Under a name of its own, since clap takes a `Vec` for a flag that repeats.
type Digits = Vec<u8>;

#[derive(Clone, Copy)]
enum WantedSums {
    One(u16),
    All,
}

#[derive(Args)]
pub struct CombosArguments {
    /// The cage's sum, or "all" for a line on each sum
    #[arg(value_parser = sums)]
    sum: WantedSums,
    /// Its number of cells
    #[arg(value_parser = value_parser!(u8).range(1..=9))]
    cells: u8,
    /// Digits that it must hold, as in 13
    #[arg(long, value_name = "DIGITS", value_parser = digit_set)]
    with: Option<Digits>,
    /// Digits that it cannot hold
    #[arg(long, value_name = "DIGITS", value_parser = digit_set)]
    without: Option<Digits>,
    /// Let a digit repeat, as it may in innies and outies
    #[arg(long, alias = "allow-repeats")]
    repeats: bool,
}

fn sums(text: &str) -> Result<WantedSums, String> {
    if text.eq_ignore_ascii_case("all") {
        return Ok(WantedSums::All);
    }
    text.parse().map(WantedSums::One).map_err(|_| "expected a sum, or \"all\"".to_owned())
}

fn digit_set(text: &str) -> Result<Digits, String> {
    let digit = |c: u8| match c {
        b'1'..=b'9' => Ok(c - b'0'),
        _ => Err("expected digits from 1 to 9".to_owned()),
    };
    text.bytes().filter(|c| !b", ".contains(c)).map(digit).collect()
}

impl CombosArguments {
    fn sets(&self, sum: u16) -> Vec<String> {
        let find = if self.repeats { combinations_with_repeats } else { combinations };
        let (with, without) = (self.with.as_deref().unwrap_or_default(), self.without.as_deref().unwrap_or_default());
        let sets = find(sum.into(), self.cells.into(), with, without);
        sets.iter().map(|set| set.iter().map(u8::to_string).collect()).collect()
    }

    fn digits(&self) -> String {
        count(self.cells.into(), if self.repeats { "digit" } else { "different digit" })
    }
}

fn of_one_sum(arguments: &CombosArguments, sum: u16) -> Result<Exit> {
    let sets = arguments.sets(sum);
    if sets.is_empty() {
        print::message(format_args!("no such set of {} adds to {sum}", arguments.digits()));
        return Ok(Exit::NotUnique);
    }
    print::result(sets.join("\n") + "\n")?;
    let shared = ('1'..='9').filter(|&digit| sets.iter().all(|set| set.contains(digit)));
    match &shared.map(String::from).collect::<Vec<_>>()[..] {
        [] => print::message("no digit is in every set"),
        [only] => print::message(format_args!("every set holds {only}")),
        [most @ .., last] => print::message(format_args!("every set holds {} and {last}", most.join(", "))),
    }
    Ok(Exit::Success)
}

fn of_every_sum(arguments: &CombosArguments) -> Result<Exit> {
    let line = |sum: u16| {
        let sets = arguments.sets(sum);
        (!sets.is_empty()).then(|| format!("{sum}: {}\n", sets.join(" ")))
    };
    let table: String = (1..=9 * u16::from(arguments.cells)).filter_map(line).collect();
    if table.is_empty() {
        print::message(format_args!("there is no such set of {}", arguments.digits()));
        return Ok(Exit::NotUnique);
    }
    print::result(table)?;
    Ok(Exit::Success)
}

pub fn run(arguments: &CombosArguments) -> Result<Exit> {
    match arguments.sum {
        WantedSums::One(sum) => of_one_sum(arguments, sum),
        WantedSums::All => of_every_sum(arguments),
    }
}
