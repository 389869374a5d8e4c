//! Spelling one line of print, with a model that was trained by CTC.

use std::ops::Range;

use super::band;
use super::finder::{MARGIN, Track};
use super::lines::Word;
use super::surround::Surround;
use crate::base::geometry::{Point, point};
use crate::read::model::Model;
use crate::read::scene::Scene;

pub static SPELLER: Model = Model::new(include_bytes!("../../../models/headings.onnx"));

/// Class 0 is the blank, and class n the nth of these. The last stands for any letter of another script.
const ALPHABET: &str = include_str!("alphabet.txt").trim_ascii_end();
const BLANK: usize = 0;
const SPACE: usize = 1;
const DIGITS: Range<usize> = 2..12;

/// The model's window, in pixels. It answers for each frame of a few columns, and poorly near its ends.
const WINDOW: [usize; 2] = [256, 24];
const FRAME: usize = 4;
const WINDOW_END: usize = 32;
/// A capital's height is so many pixels across, and down.
const CAPITAL: [f32; 2] = [18.0, 12.0];
/// A word's letters, and its digits, are sure from these probabilities on.
const SURE_WORD: f32 = 0.4;
const SURE_DIGITS: f32 = 0.9;
const LIKELY_SPACE: f32 = 0.3;
/// Digits must read the same in these views too, and letters may read better. Each is a scale, and a shift down in heights.
const OTHER_VIEWS: [(f32, f32); 2] = [(0.9, 0.04), (1.1, -0.04)];
/// The model has learnt no capitals of fewer pixels.
const LEAST_HEIGHT: f32 = 5.0;

/// The chance of each class.
type Frame = Vec<f32>;

pub fn words(scene: &Scene, surround: &Surround, track: &Track) -> Vec<Word> {
    let mut words = spell(scene, surround, track, (1.0, 0.0));
    for view in OTHER_VIEWS {
        let is_number = |word: &Word| word.is_sure && word.has_digits();
        if words.iter().any(|word| is_number(word) || is_blurred(word)) {
            let again = spell(scene, surround, track, view);
            for word in &mut words {
                if is_number(word) {
                    word.is_sure = again.iter().any(|other| agree(word, other));
                } else if let Some(other) = again.iter().find(|other| mends(word, other)) {
                    *word = other.clone();
                }
            }
        }
    }
    for word in &mut words {
        word.is_sure &= is_in_view(scene, surround, track, word);
    }
    words
}

fn is_blurred(word: &Word) -> bool {
    !word.is_sure && !word.has_digits()
}

/// Whether another view is sure of the letters in the same place. It never adds a digit.
fn mends(word: &Word, other: &Word) -> bool {
    let is_in_place = (word.left - other.left).abs().max((word.right - other.right).abs()) < word.height;
    is_blurred(word) && other.is_sure && !other.has_digits() && is_in_place
}

fn agree(word: &Word, other: &Word) -> bool {
    let [figures, others] = [word, other].map(|word| word.text.trim_matches(|letter: char| !letter.is_ascii_digit()));
    figures == others && other.left < word.right && word.left < other.right
}

/// A number at the edge of the picture or of the strip may have lost a digit, or part of each.
fn is_in_view(scene: &Scene, surround: &Surround, track: &Track, word: &Word) -> bool {
    let (room, rise) =
        if word.has_digits() { (0.5 * word.height, 0.4 * word.height) } else { (0.0, 0.2 * word.height) };
    [word.left - room, word.right + room].into_iter().all(|x| {
        let [top, bottom] = [-rise, rise].map(|rise| surround.grid_to_picture(point(x, track.near(x).0 + rise)));
        let is_legible = (bottom - top).length() * word.height / (2.0 * rise) >= LEAST_HEIGHT;
        (-MARGIN..9.0 + MARGIN).contains(&x) && is_legible && scene.depth(top).min(scene.depth(bottom)) >= 0.0
    })
}

fn spell(scene: &Scene, surround: &Surround, track: &Track, (scale, shift): (f32, f32)) -> Vec<Word> {
    let height = track.height();
    // The finder may miss a narrow letter at either end.
    let (left, right) = (track.left() - height, track.right() + height);
    let step = height * scale / CAPITAL[0];
    let band_to_picture = |at: Point| {
        let x = left + (at.x - WINDOW_END as f32) * step;
        let (middle, height) = track.near(x);
        let down = (at.y - WINDOW[1] as f32 / 2.0) * scale / CAPITAL[1] + shift;
        surround.grid_to_picture(point(x, middle + down * height))
    };
    let (length, stride) = (((right - left) / step) as usize, WINDOW[0] - 2 * WINDOW_END);
    let windows = length.div_ceil(stride);
    let band = band::cut(scene.picture, [windows * stride + 2 * WINDOW_END, WINDOW[1]], band_to_picture);
    let seen = (0..windows).flat_map(|window| see(&band::normalised(&band, window * stride, WINDOW[0])));
    let frames: Vec<Frame> = seen.take(length / FRAME).collect();
    let x_of = |frame: usize| left + (frame as f32 + 0.5) * FRAME as f32 * step;
    let word = |spelt: Spelt| Word {
        left: x_of(spelt.frames.start) - 0.3 * height,
        right: x_of(spelt.frames.end - 1) + 0.3 * height,
        middle: track.middle(),
        height,
        text: spelt.text,
        is_sure: spelt.is_sure,
    };
    // What the band shows past the track's ends is another track's.
    let mut words: Vec<Word> = decode(&frames).into_iter().map(word).collect();
    words.retain(|word| word.right > track.left() && word.left < track.right());
    for word in words.iter_mut().filter(|word| word.left < left || word.right > right) {
        word.is_sure = false;
    }
    words
}

/// The frames of a window, but for those at its ends.
fn see(window: &[f32]) -> Vec<Frame> {
    let (logits, count) = (SPELLER.run(&[1, 1, WINDOW[1], WINDOW[0]], window), WINDOW[0] / FRAME);
    let frame = |at: usize| {
        let logits = || logits[at..].iter().step_by(count);
        let highest = logits().copied().fold(f32::MIN, f32::max);
        let total: f32 = logits().map(|logit| (logit - highest).exp()).sum();
        logits().map(|logit| (logit - highest).exp() / total).collect()
    };
    (WINDOW_END / FRAME..count - WINDOW_END / FRAME).map(frame).collect()
}

struct Spelt {
    text: String,
    /// From its first letter to its last.
    frames: Range<usize>,
    is_sure: bool,
}

/// The words along the likeliest path.
fn decode(frames: &[Frame]) -> Vec<Spelt> {
    let likeliest = |frame: &Frame| (0..frame.len()).max_by(|&a, &b| frame[a].total_cmp(&frame[b])).unwrap_or(BLANK);
    let path = with_narrow_spaces(frames.iter().map(likeliest).collect(), frames);
    let (mut words, mut start) = (Vec::new(), 0);
    for run in path.split(|&class| class == SPACE) {
        let (own, is_letter) = (&frames[start..start + run.len()], |class: &usize| *class != BLANK);
        if let (Some(first), Some(last)) = (run.iter().position(is_letter), run.iter().rposition(is_letter)) {
            let classes: Vec<usize> = run.chunk_by(|a, b| a == b).map(|same| same[0]).filter(is_letter).collect();
            let digits: Vec<usize> = classes.iter().copied().filter(|class| DIGITS.contains(class)).collect();
            let text: String = classes.iter().filter_map(|class| ALPHABET.chars().nth(class - 1)).collect();
            let is_sure = !text.contains(char::REPLACEMENT_CHARACTER)
                && chance_of(&classes, own, |frame| frame[BLANK] + frame[SPACE]) >= SURE_WORD
                && (digits.is_empty()
                    || chance_of(&digits, own, |frame| 1.0 - frame[DIGITS].iter().sum::<f32>()) >= SURE_DIGITS);
            words.push(Spelt { text: in_one_case(&text), frames: start + first..start + last + 1, is_sure });
        }
        start += run.len() + 1;
    }
    words
}

/// A narrow space's chance is spread over a few frames, so that it is the likeliest class of none.
fn with_narrow_spaces(mut path: Vec<usize>, frames: &[Frame]) -> Vec<usize> {
    let letters: Vec<usize> = (0..path.len()).filter(|&at| path[at] != BLANK).collect();
    for pair in letters.windows(2).filter(|pair| pair[1] > pair[0] + 1) {
        let chance: f32 = frames[pair[0]..=pair[1]].iter().map(|frame| frame[SPACE]).sum();
        let is_in_number = pair.iter().all(|&at| DIGITS.contains(&path[at]));
        if chance > LIKELY_SPACE && !is_in_number && pair.iter().all(|&at| path[at] != SPACE) {
            path[pair[0].midpoint(pair[1])] = SPACE;
        }
    }
    path
}

/// Letters whose capitals differ only in size take the case of the word's other letters.
fn in_one_case(word: &str) -> String {
    let (first, rest) = word.split_at(word.chars().next().map_or(0, char::len_utf8));
    let telling = || rest.chars().filter(|letter| letter.is_alphabetic() && !"cosuvwxzCOSUVWXZ".contains(*letter));
    match (telling().filter(|letter| letter.is_uppercase()).count(), telling().count()) {
        (0, 2..) if first.starts_with(char::is_alphabetic) && rest.chars().all(char::is_alphabetic) => {
            first.to_owned() + &rest.to_lowercase()
        }
        (capitals @ 2.., all) if capitals == all => word.to_uppercase(),
        _ => word.to_owned(),
    }
}

/// The chance that the frames spell these classes, over every path. `between` is that of a frame's being none of them.
fn chance_of(classes: &[usize], frames: &[Frame], between: impl Fn(&Frame) -> f32) -> f32 {
    // Odd states are the classes, and even ones the gaps round them.
    let mut states = vec![0.0; 2 * classes.len() + 1];
    states[0] = 1.0;
    for frame in frames {
        for at in (0..states.len()).rev() {
            let may_skip_gap = at % 2 == 1 && at > 1 && classes[at / 2] != classes[at / 2 - 1];
            let earliest = at.saturating_sub(if may_skip_gap { 2 } else { 1 });
            let seen = if at % 2 == 1 { frame[classes[at / 2]] } else { between(frame) };
            states[at] = states[earliest..=at].iter().sum::<f32>() * seen;
        }
    }
    states.iter().rev().take(2).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each frame is one letter, or `_` for the blank, with a rival that has this chance.
    fn frames(path: &str, rival: (usize, char, f32)) -> Vec<Frame> {
        let class = |letter| ALPHABET.chars().position(|known| known == letter).map_or(BLANK, |at| at + 1);
        let frame = |(at, letter)| {
            let mut frame = vec![0.0; ALPHABET.chars().count() + 1];
            let doubt = if at == rival.0 { rival.2 } else { 0.0 };
            frame[class(letter)] += 1.0 - doubt;
            frame[class(rival.1)] += doubt;
            frame
        };
        path.chars().enumerate().map(frame).collect()
    }

    fn spelt(path: &str, rival: (usize, char, f32)) -> Vec<(String, bool)> {
        decode(&frames(path, rival)).into_iter().map(|word| (word.text, word.is_sure)).collect()
    }

    #[test]
    fn a_number_is_unsure_if_a_digit_may_be_another_or_be_missing() {
        let read = |rival| spelt("_N°_ _11_1_7_", rival);
        assert_eq!(read((0, '_', 0.0)), [("N°".to_owned(), true), ("117".to_owned(), true)]);
        for (rival, is_sure) in
            [((11, '1', 0.2), false), ((12, '4', 0.2), false), ((8, '1', 0.2), false), ((7, '_', 0.4), true)]
        {
            assert_eq!(read(rival)[1], ("117".to_owned(), is_sure), "{rival:?}");
        }
    }

    #[test]
    fn a_narrow_space_parts_words_and_like_letters_take_their_words_case() {
        let words = spelt("sUDOKU_12", (6, ' ', 0.4));
        assert_eq!(words[0], ("SUDOKU".to_owned(), true));
        assert_eq!(in_one_case("GrilleS"), "Grilles");
    }

    #[test]
    fn a_second_view_may_mend_letters_but_never_adds_a_digit() {
        let word = |text: &str, left: f32, is_sure: bool| Word {
            text: text.to_owned(),
            left,
            right: left + 2.0,
            middle: 0.0,
            height: 0.3,
            is_sure,
        };
        let blurred = word("Soluton", 0.0, false);
        assert!(mends(&blurred, &word("Solution", 0.1, true)));
        assert!(!mends(&blurred, &word("Solution", 2.5, true)) && !mends(&blurred, &word("So1ution", 0.0, true)));
        assert!(!mends(&word("1O4", 0.0, false), &word("IOA", 0.0, true)));
    }

    #[test]
    fn the_model_has_a_class_for_each_letter() {
        assert_eq!(see(&[0.0; WINDOW[0] * WINDOW[1]])[0].len(), ALPHABET.chars().count() + 1);
    }
}
