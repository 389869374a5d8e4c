//! The loop of the commands that answer record by record.

use std::ffi::OsString;
use std::path::Path;

use super::arguments::{ReadingFlags, sources};
use super::batch::{Job, for_each};
use super::failure::fail;
use super::outbox::Outbox;
use super::outputs::Overlays;
use super::{Exit, print};
use crate::{Annotations, Options, Record, Result};

/// What a command has to say about one record.
pub struct Answer {
    pub text: String,
    pub marks: Annotations,
}

/// What to read, and how to answer.
pub struct Request<'a> {
    pub inputs: &'a [OsString],
    pub reading: &'a ReadingFlags,
    pub reads_headings: bool,
    pub json: bool,
    /// Where to draw the answers over the picture.
    pub picture: Option<&'a Path>,
}

impl Request<'_> {
    /// Prints an answer for each record. A record with no puzzle is a message instead, unless the answers are JSON.
    pub fn answer_each(&self, answer: impl Fn(&mut Record, &Options) -> Answer + Sync) -> Result<Exit> {
        let Request { reading, json, .. } = *self;
        let (sources, options) = (sources(self.inputs), Options { headings: self.reads_headings, ..reading.options() });
        let overlays = self.picture.map(|path| Overlays::new(path, &sources)).transpose()?;
        let gives_way = overlays.as_ref().is_some_and(Overlays::take_standard_output);
        if gives_way && json {
            fail!(Usage, "--json and -o - both want standard output; name a file for the picture");
        }
        let work = |job: &Job| {
            let mut page = job.read(&options, reading.debug.as_deref());
            let mut answers: Vec<Answer> = page.records.iter_mut().map(|record| answer(record, &options)).collect();
            let grids = answers.len();
            if !json && (!job.is_alone || grids > 1) {
                for (record, answer) in page.records.iter().zip(&mut answers).filter(|pair| !pair.1.text.is_empty()) {
                    answer.text =
                        print::placed(&answer.text, &record.origin, &job.crowd().place(&record.origin, grids));
                }
            }
            let saved = match &overlays {
                Some(overlays) => overlays.save(job, &page, answers.iter().map(|answer| answer.marks.clone())),
                None => Ok(()),
            };
            (page.records, answers, saved)
        };
        let mut exit = Exit::Success;
        let has_files = overlays.is_some();
        let outbox = Outbox::new(move |text| print::result_or_go_on(text, has_files));
        let outcome = for_each(&sources, reading.selection(), options.threads, work, |(records, answers, saved)| {
            for (record, answer) in records.iter().zip(answers) {
                exit.note(record.status);
                if record.puzzle.is_none() {
                    // A message must not overtake the results before it.
                    outbox.flush()?;
                    print::complain(record);
                } else if gives_way {
                    print::aside(&answer.text);
                }
                if json || record.puzzle.is_some() && !gives_way {
                    outbox.send(answer.text)?;
                }
            }
            saved
        });
        outcome.and(outbox.flush())?;
        Ok(exit)
    }
}
