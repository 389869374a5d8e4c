//! The records that an earlier run printed, one a line.

use std::io::Read;

use super::failure::fail;
use crate::{ErrorKind, Options, Record, Result};

const MAX_BYTES: u64 = 256 << 20;

/// Each line is parsed when it is asked for, so that a broken one costs only its own record.
pub struct StoredRecords(Vec<String>);

impl StoredRecords {
    /// In bytes. The record of a picture takes about 4,000.
    pub const LONGEST_LINE: u64 = 64 << 10;

    /// Whether the start of a file holds a record.
    pub fn start_with(head: &[u8]) -> bool {
        let (text, ..) = encoding_rs::UTF_8.decode(head);
        lines(&text).next().is_some_and(|line| serde_json::from_str::<Record>(line).is_ok())
    }

    pub fn read(stream: impl Read) -> Result<StoredRecords> {
        let mut bytes = Vec::new();
        if stream.take(MAX_BYTES + 1).read_to_end(&mut bytes)? as u64 > MAX_BYTES {
            fail!(TooLarge, "the records are past the limit of {} MiB; split them", MAX_BYTES >> 20);
        }
        let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
        Ok(StoredRecords(lines(&text).map(str::to_owned).collect()))
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// The record at a place from 0, judged again. A line that holds a bare puzzle is taken to be from `source`.
    pub fn record(&self, at: usize, source: &str, options: &Options) -> Record {
        let line = &self.0[at];
        let Ok(stored) = serde_json::from_str::<Record>(line) else {
            // Read as a bare puzzle, a damaged record would lose its page and its doubts.
            let is_bare = !line.contains("\"status\"");
            let puzzle = is_bare.then(|| crate::scan(line.as_bytes(), options).ok()?.into_iter().next()).flatten();
            let mut record = puzzle.unwrap_or_else(|| {
                Record::of_error(&ErrorKind::Parse.because("the line is neither a whole record nor a puzzle"))
            });
            (record.origin.source, record.origin.index) = (source.to_owned(), at + 1);
            return record;
        };
        let mut record = stored.corrected(options).unwrap_or_else(|error| Record::of_error(&error));
        (record.origin, record.number, record.answer_to) = (stored.origin, None, None);
        record
    }
}

/// Without the comments, fences, brackets and commas that are put round records.
fn lines(text: &str) -> impl Iterator<Item = &str> {
    let lines = text.split(['\n', '\r']).map(|line| line.trim().trim_end_matches(','));
    lines.filter(|line| !matches!(*line, "" | "[" | "]") && !line.starts_with(['#', '`']))
}
