//! Reading the picture that several views make together, and deciding when to stop looking.

use super::detail::Spots;
use super::fuse::fused;
use super::view::LiveView;
use crate::base::Medium;
use crate::base::error::{Result, fail};
use crate::input::Picture;
use crate::puzzle::Cells;
use crate::read::grid::scan_grid;
use crate::read::scanner::Scanner;
use crate::report::{Problem, ProblemKind, Record, Status};

/// A repair, a misprint or a second solution may all come of a bad view, so they wait for this many.
const VIEWS_TO_ACCEPT_A_FLAW: usize = 8;

/// What several views of one grid show together.
#[non_exhaustive]
pub struct LiveReading {
    /// The reading. Its mesh and corners refer to `picture`.
    pub record: Record,
    /// The views as one picture, laid out as each of them is.
    pub picture: Picture,
    /// Whether to stop looking: the record is a statement of fact, and the older and the newer half of the views
    /// each lead to it by themselves.
    pub is_sure: bool,
}

fn states_the_same(a: &Record, b: &Record) -> bool {
    a.status == b.status && a.puzzle == b.puzzle && a.wrong_entries() == b.wrong_entries()
}

impl Scanner {
    /// Reads views of one grid, oldest first, as one picture. Glare or blur that moves between them is seen through.
    ///
    /// # Errors
    /// If there is no view.
    pub fn combine(&self, views: &[LiveView]) -> Result<LiveReading> {
        if views.is_empty() {
            fail!(Usage, "there is no view to read");
        }
        let (mut record, picture) = self.read_fused(views)?;
        if !record.status.is_fact() || views.len() < 2 {
            return Ok(LiveReading { record, picture, is_sure: false });
        }
        // A camera tries again and again, so it would find any rare misreading. Two that agree are far rarer.
        let (older, newer) = views.split_at(views.len() / 2);
        let halves = [self.read_fused(older)?.0, self.read_fused(newer)?.0];
        if halves.iter().any(|half| half.status.is_fact() && half.puzzle != record.puzzle) {
            let message = "The camera has read this grid in two ways. Keep it in view, or check it against the page.";
            record.withdraw(Problem::new(ProblemKind::TwoReadings, Cells::NONE, message));
        }
        let is_flawless = record.status == Status::Unique && record.repairs.is_empty();
        let is_confirmed = record.status.is_fact() && halves.iter().all(|half| states_the_same(half, &record));
        let is_sure = is_confirmed && (is_flawless || views.len() >= VIEWS_TO_ACCEPT_A_FLAW);
        Ok(LiveReading { record, picture, is_sure })
    }

    fn read_fused(&self, views: &[LiveView]) -> Result<(Record, Picture)> {
        let view = fused(views);
        let dazzled = Spots::of(&view).dazzled();
        let picture = Picture::from(view.pixels).with_medium(Medium::Photo);
        let mut record = self.look_at(&picture, |scene| scan_grid(scene, &LiveView::mesh(), self.options()))?;
        record.medium = Some(Medium::Photo);
        // A burnt-out cell looks empty, and a puzzle may solve without the given that it hides.
        if !dazzled.is_empty() && record.status.is_fact() {
            let message = "Glare hides part of the grid. Tilt the page so that the glare moves.";
            record.withdraw(Problem::new(ProblemKind::Covered, Cells::NONE, message));
        }
        Ok((record, picture))
    }
}
