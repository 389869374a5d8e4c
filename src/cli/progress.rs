//! The progress bar, on a terminal's standard error.

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// A file's pages are not known until it is opened, so a bar counts files in fine steps.
const STEPS_A_FILE: u64 = 100_000;

pub fn bar(steps: u64, is_quiet: bool) -> ProgressBar {
    if is_quiet {
        return ProgressBar::hidden();
    }
    let style = ProgressStyle::with_template("{wide_bar} {percent}% {msg} {eta} left")
        .unwrap_or_else(|_| ProgressStyle::default_bar());
    ProgressBar::new(steps).with_style(style).with_finish(ProgressFinish::AndClear)
}

pub fn over_files(files: usize, is_quiet: bool) -> ProgressBar {
    bar(files as u64 * STEPS_A_FILE, is_quiet)
}

/// Moves a bar over files on by one page of a file that has this many.
pub fn add_page(bar: &ProgressBar, pages: usize) {
    bar.inc((STEPS_A_FILE / pages as u64).max(1));
}
