//! Annotations that a viewer draws from their data. hayro draws only those that bring their own appearance.

use hayro::hayro_syntax::object::dict::keys::{ANNOTS, AP, F, N, PARENT, SUBTYPE, V};
use hayro::hayro_syntax::object::{Array, Dict, Name, String as Text};
use hayro::hayro_syntax::page::Page;

use crate::base::prose;

/// The flags `Hidden` and `NoView`.
const UNSEEN: u32 = 0b10_0010;

/// Such as "24 filled form fields", for each kind that could hold a digit or a mark and is not drawn.
pub fn not_drawn(page: &Page) -> Vec<String> {
    let all = page.raw().get::<Array>(ANNOTS).map(|list| list.iter::<Dict>().collect::<Vec<_>>()).unwrap_or_default();
    let is_left_out = |annotation: &&Dict| {
        annotation.get::<u32>(F).unwrap_or(0) & UNSEEN == 0
            && !annotation.get::<Dict>(AP).is_some_and(|looks| looks.contains_key(N))
    };
    let mut kinds: Vec<&str> = all.iter().filter(is_left_out).filter_map(kind).collect();
    kinds.sort_unstable();
    kinds.chunk_by(|a, b| a == b).map(|same| prose::count(same.len(), same[0])).collect()
}

fn kind(annotation: &Dict) -> Option<&'static str> {
    match &*annotation.get::<Name>(SUBTYPE)? {
        b"Widget" => is_filled(annotation).then_some("filled form field"),
        b"Ink" => Some("pen annotation"),
        b"FreeText" => Some("typed annotation"),
        b"Line" | b"Square" | b"Circle" | b"Polygon" | b"PolyLine" | b"Stamp" => Some("drawn annotation"),
        _ => None,
    }
}

fn is_filled(field: &Dict) -> bool {
    let value = field.get::<Text>(V).or_else(|| field.get::<Dict>(PARENT)?.get::<Text>(V));
    value.is_some_and(|text| text.as_bytes().iter().any(u8::is_ascii_graphic))
}
