//! The report's figures. Their pages are decoded again, since which are needed is known only at the end.

use std::collections::HashMap;
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

use rayon::iter::{IntoParallelIterator, ParallelIterator};

use super::contents::Contents;
use super::findings::Illustration;
use crate::cli::source::Opened;
use crate::draw::excerpt;
use crate::{Document, Origin, Picture};

#[derive(Default)]
pub struct PagePictures {
    streams: HashMap<String, Arc<Opened>>,
    last_opened: Mutex<Option<(String, Arc<Opened>)>>,
}

pub struct Drawn {
    pub data_url: String,
    /// Whether it is cut from the page. If the page is not at hand, the reading is drawn instead.
    pub is_from_page: bool,
}

impl PagePictures {
    /// Holds on to a source that cannot be opened twice.
    pub fn keep(&mut self, source: &str, content: Arc<Opened>) {
        self.streams.insert(source.to_owned(), content);
    }

    /// Each figure's picture, with each page decoded once. `None` where there is neither a page nor a puzzle.
    pub fn draw(&self, book: &Contents, figures: &[&Illustration]) -> Vec<Option<Drawn>> {
        let mut by_page: HashMap<(&str, usize), Vec<usize>> = HashMap::new();
        for (place, figure) in figures.iter().enumerate() {
            let origin = &book.records[figure.at].origin;
            by_page.entry((&origin.source, origin.page)).or_default().push(place);
        }
        let draw_page = |(_, places): (_, Vec<usize>)| {
            let first = &book.records[figures[places[0]].at];
            let page = first.medium.and_then(|_| self.page(&first.origin));
            places.into_iter().map(move |place| (place, drawn(book, figures[place], page.as_ref())))
        };
        let mut all: Vec<(usize, Option<Drawn>)> = by_page.into_par_iter().flat_map_iter(draw_page).collect();
        all.sort_by_key(|(place, _)| *place);
        all.into_iter().map(|(_, drawn)| drawn).collect()
    }

    fn page(&self, origin: &Origin) -> Option<Picture> {
        self.open(&origin.source)?.document()?.picture(origin.page).ok()
    }

    fn open(&self, source: &str) -> Option<Arc<Opened>> {
        if let Some(stream) = self.streams.get(source) {
            return Some(Arc::clone(stream));
        }
        let mut last = self.last_opened.lock().unwrap_or_else(PoisonError::into_inner);
        if last.as_ref().is_none_or(|(name, _)| name != source) {
            let path = Some(Path::new(source)).filter(|path| path.is_file())?;
            *last = Some((source.to_owned(), Arc::new(Opened::Document(Document::from_path(path).ok()?))));
        }
        last.as_ref().map(|(_, content)| Arc::clone(content))
    }
}

fn drawn(book: &Contents, figure: &Illustration, page: Option<&Picture>) -> Option<Drawn> {
    let record = &book.records[figure.at];
    let page = page.filter(|_| !figure.is_reading && record.corners.is_some());
    let mut marks = figure.marks.clone();
    if page.is_none() && !figure.is_reading {
        marks.digits.extend(record.entries.clone());
    }
    let data_url = excerpt(page, record, &marks).ok()?.data_url().ok()?;
    Some(Drawn { data_url, is_from_page: page.is_some() })
}
