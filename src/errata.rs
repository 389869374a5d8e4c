//! A proof-read book: its errata, its report, and a person's corrections to our reading. It opens no file.

mod book;
mod contents;
mod corrections;
mod csv;
mod finding;
mod findings;
mod form;
mod grid;
mod html;
mod template;
#[cfg(test)]
mod tests;

pub use book::{Book, Row};
pub use corrections::Corrections;
pub use csv::{COLUMNS as CSV_COLUMNS, write as write_csv};
pub use finding::Kind as FindingKind;
pub use form::{HEAD as FORM_HEAD, SIGNATURE as FORM_SIGNATURE};
pub use template::{SIGNATURE as HTML_SIGNATURE, Template};
