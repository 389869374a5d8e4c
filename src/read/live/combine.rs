//! Reading the picture that several views make together, and deciding when to stop looking.

use super::detail::Spots;
use super::fuse::fused;
use super::view::LiveView;
use crate::base::Medium;
use crate::base::error::{Result, fail};
use crate::base::geometry::point;
use crate::input::Picture;
use crate::puzzle::{Cell, Cells};
use crate::read::grid::scan_grid;
use crate::read::outside::Outside;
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
        let (mut record, picture) = self.read_fused(views, Vec::new())?;
        if !record.status.is_fact() || views.len() < 2 {
            return Ok(LiveReading { record, picture, is_sure: false });
        }
        // A camera tries again and again, so it would find any rare misreading. Two that agree are far rarer.
        let (older, newer) = views.split_at(views.len() / 2);
        let halves = [self.read_fused(older, Vec::new())?.0, self.read_fused(newer, Vec::new())?.0];
        if halves.iter().any(|half| half.status.is_fact() && half.puzzle != record.puzzle) {
            let message = "The camera has read this grid in two ways. Keep it in view, or check it against the page.";
            record = self.read_fused(views, vec![Problem::new(ProblemKind::TwoReadings, Cells::NONE, message)])?.0;
        }
        let is_flawless = record.status == Status::Unique && record.repairs.is_empty();
        let is_confirmed = record.status.is_fact() && halves.iter().all(|half| states_the_same(half, &record));
        let is_sure = is_confirmed && (is_flawless || views.len() >= VIEWS_TO_ACCEPT_A_FLAW);
        Ok(LiveReading { record, picture, is_sure })
    }

    fn read_fused(&self, views: &[LiveView], doubts: Vec<Problem>) -> Result<(Record, Picture)> {
        let (view, mesh) = (fused(views), LiveView::mesh());
        let middle = |cell: Cell| mesh.grid_to_picture(point(cell.x() as f32 + 0.5, cell.y() as f32 + 0.5));
        let glare = Spots::of(&view).dazzled().iter().map(middle).collect();
        let outside = Outside { glare, doubts, ..Outside::default() };
        let picture = Picture::from(view.pixels).with_medium(Medium::Photo);
        let mut record = self.look_at(&picture, |scene| scan_grid(scene, &mesh, self.options(), &outside))?;
        record.medium = Some(Medium::Photo);
        record.conclude(self.options());
        Ok((record, picture))
    }
}
