//! The report's figures. Their pages are decoded again, since which are needed is known only at the end.

use std::collections::HashMap;
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

use rayon::iter::{IntoParallelIterator, ParallelIterator};

use crate::draw::Cutting;
use crate::{Document, Origin, Picture, Record};

#[derive(Default)]
pub struct PagePictures {
    streams: HashMap<String, Arc<Document>>,
    last_opened: Mutex<Option<(String, Arc<Document>)>>,
}

impl PagePictures {
    /// Holds on to a source that cannot be opened twice.
    pub fn keep(&mut self, source: &str, content: Arc<Document>) {
        self.streams.insert(source.to_owned(), content);
    }

    /// The cuttings of the records at these ascending places, with each page decoded once.
    pub fn cut(&self, records: &[Record], places: &[usize]) -> Vec<Option<Cutting>> {
        let page_of = |at: usize| (&records[at].origin.source, records[at].origin.page);
        let pages: Vec<&[usize]> = places.chunk_by(|&a, &b| page_of(a) == page_of(b)).collect();
        let cut_page = |places: &[usize]| -> Vec<Option<Cutting>> {
            let page = self.page(&records[places[0]].origin);
            places.iter().map(|&at| Cutting::of_page(page.as_ref()?, &records[at])).collect()
        };
        pages.into_par_iter().flat_map_iter(cut_page).collect()
    }

    fn page(&self, origin: &Origin) -> Option<Picture> {
        self.open(&origin.source)?.picture(origin.page).ok()
    }

    fn open(&self, source: &str) -> Option<Arc<Document>> {
        if let Some(stream) = self.streams.get(source) {
            return Some(Arc::clone(stream));
        }
        let mut last = self.last_opened.lock().unwrap_or_else(PoisonError::into_inner);
        if last.as_ref().is_none_or(|(name, _)| name != source) {
            let path = Some(Path::new(source)).filter(|path| path.is_file())?;
            *last = Some((source.to_owned(), Arc::new(Document::from_path(path).ok()?)));
        }
        last.as_ref().map(|(_, content)| Arc::clone(content))
    }
}
