//! The order of a collection, and its numbers.

use std::cmp::Ordering;

use clap::ValueEnum;

use super::item::Item;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum SortKey {
    /// The easiest first; a PDF has a section for each difficulty
    Grade,
    /// By the number printed with each, or given by validate --book
    Number,
    /// By title or caption, with "No. 9" before "No. 10"
    Title,
}

impl SortKey {
    /// Puzzles that lack the key come last, and equal ones keep their order. Returns how many lack it.
    pub fn sort(self, items: &mut [Item]) -> usize {
        match self {
            SortKey::Grade => sort_by(items, |item| item.record.grade, f32::total_cmp),
            SortKey::Number => sort_by(items, |item| item.number, usize::cmp),
            SortKey::Title => {
                sort_by(items, |item| item.title().map(str::to_lowercase), |a, b| alphanumeric_sort::compare_str(a, b))
            }
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            SortKey::Grade => "grade",
            SortKey::Number => "number",
            SortKey::Title => "title",
        }
    }
}

fn sort_by<K>(items: &mut [Item], key: impl Fn(&Item) -> Option<K>, compare: impl Fn(&K, &K) -> Ordering) -> usize {
    items.sort_by(|a, b| match (key(a), key(b)) {
        (Some(a), Some(b)) => compare(&a, &b),
        (a, b) => a.is_none().cmp(&b.is_none()),
    });
    items.iter().filter(|item| key(item).is_none()).count()
}

/// Numbers puzzles by their places, if the user asked or none has a number. A place among printed numbers would mislead.
pub fn number(items: &mut [Item], first_number: Option<usize>) {
    if first_number.is_some() || items.iter().all(|item| item.number.is_none()) {
        for (item, number) in items.iter_mut().zip(first_number.unwrap_or(1)..) {
            item.number = Some(number);
        }
    }
}
