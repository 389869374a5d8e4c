//! `generate`.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, value_parser};

use super::arguments::LimitFlags;
use super::batch::in_order;
use super::outputs::InputFiles;
use super::writing::{Exporter, Item, Outlet, WritingFlags, format_for};
use super::{Exit, print, progress};
use crate::{Difficulty, ErrorKind, Generated, Recipe, Record, Result, Status, Symmetry, Technique};

/// What the puzzles' files are named after.
const NAME: &str = "killer";
const TITLE: &str = "Killer {number} ({difficulty})";

#[derive(Args)]
pub struct Generate {
    /// How many puzzles to make
    #[arg(short = 'n', long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u32).range(1..))]
    count: u32,
    /// How hard they are [default: any]
    #[arg(long, value_name = "WORD", ignore_case = true)]
    #[arg(value_parser = PossibleValuesParser::new(Recipe::DIFFICULTIES.map(Difficulty::code)).try_map(|word| word.parse::<Difficulty>()))]
    grade: Option<Difficulty>,
    /// A technique that each must need, such as innies or naked-subset
    #[arg(long, value_name = "NAME")]
    technique: Option<Technique>,
    /// Make them Killer X
    #[arg(long, visible_alias = "killer-x")]
    diagonals: bool,
    /// The symmetry of the cages
    #[arg(long, value_name = "KIND", default_value = "rotational")]
    #[arg(value_parser = PossibleValuesParser::new(Symmetry::ALL.iter().map(|kind| kind.code())).try_map(|code| code.parse::<Symmetry>()))]
    symmetry: Symmetry,
    /// The same seed and flags give the same puzzles [default: a new one, which is printed]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    writing: WritingFlags,
    #[command(flatten)]
    limits: LimitFlags,
}

impl Generate {
    fn recipe(&self) -> Result<Recipe> {
        let seed = match self.seed {
            Some(seed) => seed,
            None => self.new_seed()?,
        };
        let Generate { grade: difficulty, technique, diagonals, symmetry, .. } = *self;
        Ok(Recipe { difficulty, technique, diagonals, symmetry, seed })
    }

    fn new_seed(&self) -> Result<u64> {
        let seed = getrandom::u32().map_err(|error| ErrorKind::Io.because(format_args!("{error}; pass --seed")))?;
        if !self.writing.quiet {
            print::message(format_args!("--seed {seed} makes these again"));
        }
        Ok(seed.into())
    }
}

pub fn run(arguments: &Generate) -> Result<Exit> {
    let (mut flags, format) = (arguments.writing.clone(), format_for(&arguments.writing)?);
    if format.holds_title() {
        flags.title.get_or_insert_with(|| TITLE.to_owned());
    }
    let exporter = Exporter { flags: &flags, format };
    let mut outlet = Outlet::new(exporter, &[PathBuf::from(NAME)], InputFiles::of(&[]))?;
    let (recipe, mut options) = (arguments.recipe()?, arguments.limits.options());
    let has_ended = Arc::new(AtomicBool::new(false));
    options.cancel = Some(Arc::clone(&has_ended));

    let count = arguments.count as usize;
    let (bar, mut made, mut to_sort) = (progress::bar(count as u64, flags.quiet), 0, Vec::new());
    bar.tick();
    // The first puzzle that cannot be made ends the run, so that what is written is always the start of the seed's series.
    let indices = (0..count).take_while(|_| !has_ended.load(Ordering::Relaxed));
    let work = |index: usize| crate::generate(&recipe, index as u64, &options);
    let mut report = |generated: Result<Option<Generated>>| {
        let Some(generated) = generated?.filter(|_| !has_ended.load(Ordering::Relaxed)) else { return Ok(false) };
        made += 1;
        bar.inc(1);
        let mut item = item_of(generated, made);
        if flags.sort.is_some() {
            to_sort.push(item);
        } else {
            item.number = Some(flags.first_number.unwrap_or(1) + made - 1);
            bar.suspend(|| outlet.deliver(&item, exporter.export(&item)))?;
        }
        Ok(true)
    };
    in_order(indices, options.threads, work, |generated| {
        let goes_on: Result<bool> = report(generated);
        has_ended.fetch_or(goes_on != Ok(true), Ordering::Relaxed);
        goes_on.map(drop)
    })?;
    bar.finish_and_clear();

    outlet.deliver_all(to_sort, options.threads)?;
    let exit = outlet.finish(Vec::new())?;
    if made < count {
        print::message(out_of_time(&recipe, options.time_limit, made, count));
        return Ok(exit.max(Exit::NotUnique));
    }
    Ok(exit)
}

fn item_of(generated: Generated, index: usize) -> Item {
    let mut record = Record::new(Status::Unique, Some(generated.puzzle), Vec::new());
    (record.origin.source, record.origin.index) = (NAME.to_owned(), index);
    record.solution = Some(generated.solution);
    (record.grade, record.difficulty) = (Some(generated.grade), Some(generated.difficulty.code().to_owned()));
    Item::new(0, format!("puzzle {index}"), record)
}

fn out_of_time(recipe: &Recipe, limit: Duration, made: usize, count: usize) -> String {
    format!(
        "the time limit of {} s passed in the search for {recipe}, with {made} of {count} made; \
         raise --time-limit, or ask for less",
        limit.as_secs_f64()
    )
}
