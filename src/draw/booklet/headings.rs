//! The number and the heading of each of a booklet's puzzles, and of its answer.

use crate::draw::font;

pub struct Headings {
    first: usize,
    /// Whether every title holds its puzzle's number.
    are_numbered: bool,
    /// A puzzle that stands alone needs no number beside its title.
    is_alone: bool,
}

impl Headings {
    /// With no first number, titles that count up by one keep their numbers.
    pub fn of(titles: &[Option<&str>], first_number: Option<usize>) -> Headings {
        let count_from = |first: usize| {
            let holds = |(place, title): (usize, &Option<&str>)| {
                title.is_some_and(|title| numbers_in(title).any(|number| number == first.saturating_add(place)))
            };
            titles.iter().enumerate().all(holds)
        };
        let first_title = titles.first().copied().flatten().unwrap_or_default();
        let first = first_number.or_else(|| numbers_in(first_title).find(|&first| count_from(first))).unwrap_or(1);
        Headings { first, are_numbered: count_from(first), is_alone: titles.len() == 1 && first_number.is_none() }
    }

    fn number(&self, place: usize) -> usize {
        self.first.saturating_add(place)
    }

    /// In any script, as a bookmark can hold it.
    pub fn bookmark(&self, place: usize, title: Option<&str>) -> String {
        let number = self.number(place);
        match title {
            Some(title) if self.is_alone || self.are_numbered || numbers_in(title).eq([number]) => title.to_owned(),
            Some(title) => format!("{number}. {title}"),
            None => format!("Puzzle {number}"),
        }
    }

    pub fn puzzle(&self, place: usize, title: Option<&str>) -> String {
        self.bookmark(place, title.filter(|title| font::covers(title)))
    }

    pub fn answer(&self, place: usize, title: Option<&str>) -> String {
        match title.filter(|title| self.is_alone && font::covers(title)) {
            Some(title) => format!("Answer to {title}"),
            None => format!("Answer {}", self.number(place)),
        }
    }
}

fn numbers_in(title: &str) -> impl Iterator<Item = usize> {
    title.split(|character: char| !character.is_ascii_digit()).filter_map(|digits| digits.parse().ok())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_answer_has_its_puzzles_number() {
        type Case<'a> = (&'a [Option<&'a str>], Option<usize>, [&'a str; 2]);
        let cases: [Case; 7] = [
            (&[None, None], None, ["Puzzle 2", "Answer 2"]),
            (&[None, None], Some(41), ["Puzzle 42", "Answer 42"]),
            (&[Some("2026, No. 101"), Some("2026, No. 102")], None, ["2026, No. 102", "Answer 102"]),
            (&[Some("No. 101"), Some("No. 102")], Some(1), ["2. No. 102", "Answer 2"]),
            (&[Some("Book 2, #9"), Some("Book 2, #4")], None, ["2. Book 2, #4", "Answer 2"]),
            (&[Some("第7"), Some("第8")], None, ["Puzzle 8", "Answer 8"]),
            (&[Some("Killer 4512")], None, ["Killer 4512", "Answer to Killer 4512"]),
        ];
        for (titles, first_number, expected) in cases {
            let (headings, last) = (Headings::of(titles, first_number), titles.len() - 1);
            assert_eq!([headings.puzzle(last, titles[last]), headings.answer(last, titles[last])], expected);
        }
    }
}
