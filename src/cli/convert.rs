//! `convert`.

mod arguments;
mod inputs;
mod reader;
mod sieve;

use super::arguments::sources;
use super::batch::{Job, for_each};
use super::outputs::InputFiles;
use super::writing::{Exporter, Outlet, format_for};
use super::{Exit, progress};
use crate::Result;
pub use arguments::Convert;
use inputs::Inputs;
use reader::Reader;
use sieve::Sieve;

pub fn run(arguments: &Convert) -> Result<Exit> {
    let flags = &arguments.writing;
    // Said before any fault of the extension, since it is the graver mistake.
    if let Some(output) = flags.file().filter(|_| flags.out_dir.is_none()) {
        InputFiles::of(&sources(&arguments.inputs)).refuse(output)?;
    }
    let exporter = Exporter { flags, format: format_for(flags)? };
    let inputs = Inputs::of(&arguments.inputs, flags.out_dir.as_deref(), exporter.format);
    let mut outlet = Outlet::new(exporter, &inputs.names, InputFiles::of(&inputs.sources))?;
    let reader = Reader::new(arguments, exporter, inputs.sources.len());
    let mut sieve = Sieve::new(arguments.dedupe);

    // A puzzle is written at once, unless its place or its number depends on the others.
    let (must_wait, mut waiting) = (flags.sort.is_some() || flags.needs_numbers(), Vec::new());
    let work = |job: &Job| {
        let found = reader.read(job).into_iter();
        let found = found.map(|found| ((!must_wait).then(|| exporter.export(&found.item)), found));
        (found.collect::<Vec<_>>(), job.siblings)
    };
    let (bar, threads) = (progress::over_files(inputs.sources.len(), flags.quiet), reader.options.threads);
    for_each(&inputs.sources, arguments.reading.selection(), threads, work, |(page, siblings)| {
        progress::add_page(&bar, siblings);
        bar.suspend(|| {
            for (exported, found) in page {
                match (sieve.pass(found, &mut outlet), exported) {
                    (Some(item), Some(exported)) => outlet.deliver(&item, exported)?,
                    (item, _) => waiting.extend(item),
                }
            }
            Ok(())
        })
    })?;
    bar.finish_and_clear();

    outlet.deliver_all(waiting, threads)?;
    let (exit, left_out) = sieve.finish();
    Ok(outlet.finish(left_out)?.max(exit))
}
