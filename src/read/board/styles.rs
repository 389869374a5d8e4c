//! Whose a typeset digit is. An app draws its givens one way and its player's digits another, so the role model's odds
//! are pooled among digits of one ink, and weighed by the signs that it sees only roughly.

use std::ops::Range;

use image::RgbImage;

use crate::puzzle::house::FEWEST_GIVENS;
use crate::puzzle::{Cell, Cells};
use crate::read::evidence::{DigitEvidence, Role};
use crate::read::odds::{log_softmax, median};

/// Two inks this many levels apart are a little alike.
const LIKE_INK: f32 = 20.0;
/// Inks that are more alike than the first of these are one, and less alike than the second, two.
const SAME_INK: f32 = 0.5;
const OTHER_INK: f32 = 0.05;
/// An ink within so many levels of the print's hue is the print's, and each so many more count one against that.
const PRINT_HUE: (f32, f32) = (30.0, 5.0);
/// The palest shading that marks givens, in levels.
const SHADED: f32 = 15.0;
/// The thinnest bold stroke is this many times as wide as the widest plain one.
const BOLD: f32 = 1.2;
/// Below this logit a digit is no given even in the givens' ink: it is of another type, or neatly written.
const ANOTHER_TYPE: f32 = -2.5;
/// What a plain sign of a digit's owner counts for.
const PLAIN_SIGN: f32 = 7.0;
/// From this logit the role model is sure of a given, and its ink can at most put it in doubt.
const SURE: f32 = 4.6;
/// The givens of a published classic. More digits of one look may hide a player's.
const GIVENS: Range<usize> = FEWEST_GIVENS..37;

type Colour = [f32; 3];

#[derive(Clone, Copy)]
pub struct Style {
    ground: Colour,
    /// The ground to its left and right, which a bold or blurred glyph does not darken.
    beside: Colour,
    ink: Colour,
    /// The width of its strokes, in pixels of the tile.
    weight: f32,
}

fn distance<const N: usize>(a: [f32; N], b: [f32; N]) -> f32 {
    (0..N).map(|axis| (a[axis] - b[axis]).powi(2)).sum::<f32>().sqrt()
}

fn typical<const N: usize>(values: impl Iterator<Item = [f32; N]> + Clone) -> [f32; N] {
    std::array::from_fn(|axis| median(values.clone().map(|value| value[axis])).unwrap_or_default())
}

fn hue([red, green, blue]: Colour) -> [f32; 2] {
    [red - green, blue - green]
}

impl Style {
    /// Of the glyph that lies so far within a tile's edges, across and down.
    pub fn within(tile: &RgbImage, [across, down]: [u32; 2]) -> Style {
        let colour = |x: u32, y: u32| tile[(x, y)].0.map(f32::from);
        let ground = typical(tile.pixels().step_by(5).map(|pixel| pixel.0.map(f32::from)));
        let sides = (tile.height() / 4..tile.height() * 3 / 4).flat_map(|y| [(0, y), (tile.width() - 1, y)]);
        let beside = typical(sides.map(|(x, y)| colour(x, y)));
        let places = (down..tile.height() - down).flat_map(|y| (across..tile.width() - across).map(move |x| (x, y)));
        let depth = |x: u32, y: u32| distance(colour(x, y), ground);
        let mut deepest: Vec<(f32, Colour)> = places.clone().map(|(x, y)| (depth(x, y), colour(x, y))).collect();
        let count = deepest.len() / 16;
        let edge = deepest.select_nth_unstable_by(count, |a, b| b.0.total_cmp(&a.0)).1.0.max(1.0);
        let ink = typical(deepest[..count].iter().map(|&(_, colour)| colour));
        // A stroke's width is twice its area over the length of its outline.
        let cover = |x: u32, y: u32| (depth(x, y) / edge).min(1.0);
        let slope = |(x, y): (u32, u32)| (cover(x + 1, y) - cover(x, y)).hypot(cover(x, y + 1) - cover(x, y));
        let (area, outline) = (places.clone().map(|(x, y)| cover(x, y)).sum::<f32>(), places.map(slope).sum::<f32>());
        Style { ground, beside, ink, weight: 2.0 * area / outline.max(1.0) }
    }

    fn is_light_on_dark(&self) -> bool {
        self.ink.iter().sum::<f32>() > self.ground.iter().sum()
    }

    fn likeness(&self, other: &Style) -> f32 {
        let lightness = |style: &Style| style.ink.iter().sum::<f32>() / 3.0;
        let apart = distance(hue(self.ink), hue(other.ink)).hypot((lightness(self) - lightness(other)) * 0.7);
        (-(apart / LIKE_INK).powi(2) / 2.0).exp()
    }

    /// How far its ink is from a hue. A thin stroke takes on some of its ground's.
    fn off_hue(&self, pure: [f32; 2]) -> f32 {
        let blend = |share: f32| [0, 1].map(|axis| pure[axis] + (hue(self.ground)[axis] - pure[axis]) * share);
        [0.0, 0.25, 0.5].map(|share| distance(hue(self.ink), blend(share))).into_iter().fold(f32::MAX, f32::min)
    }
}

/// The digits on a shade and those on bare ground, if enough stand on a shade that no empty cell has.
fn by_shading(typeset: Cells, empty: Cells, style: impl Fn(Cell) -> Style + Copy) -> Option<[Cells; 2]> {
    // Pencil marks stand at the sides of an empty cell.
    let ground_of = |cell: Cell| if empty.contains(cell) { style(cell).ground } else { style(cell).beside };
    let bare = typical(empty.iter().map(ground_of));
    let near = |ground: Colour, cells: Cells, within: f32| -> Cells {
        cells.iter().filter(|&cell| distance(ground_of(cell), ground) < within).collect()
    };
    typeset.iter().map(ground_of).find_map(|shade| {
        let gap = distance(shade, bare);
        let shaded = near(shade, typeset, gap / 4.0);
        let marks_givens = shaded.len() >= GIVENS.start && near(shade, empty, gap / 3.0).is_empty();
        (gap > SHADED && marks_givens && !empty.is_empty()).then(|| [shaded, near(bare, typeset, gap / 2.0)])
    })
}

/// The player's digits, if they are of two weights and only those of one are enough for a classic's givens.
fn by_weight(typeset: Cells, style: impl Fn(Cell) -> Style) -> Option<Cells> {
    let mut cells = typeset.to_vec();
    cells.sort_by(|&a, &b| style(a).weight.total_cmp(&style(b).weight));
    // A few that stand apart may only be all the 1s.
    let few = cells.len() / 5 + 1;
    let is_bolder = |&at: &usize| style(cells[at]).weight > style(cells[at - 1]).weight * BOLD;
    let (plain, bold) = cells.split_at((few..cells.len().saturating_sub(few)).find(is_bolder)?);
    let (fewer, more) = if plain.len() < bold.len() { (plain, bold) } else { (bold, plain) };
    (fewer.len() < GIVENS.start && GIVENS.contains(&more.len())).then(|| fewer.iter().copied().collect())
}

/// A killer may have any number of givens or none, so only its inks tell them apart. Where those leave it open, the
/// logit that a digit is a given becomes 0. Returns whether these cells have several inks.
fn doubt_a_killers_inks(logits: &mut [(Cell, f32)], cells: Cells, style: impl Fn(Cell) -> Style) -> bool {
    let inked = logits.iter().filter(|&&(cell, _)| cells.contains(cell));
    let Some(&(likeliest, _)) = inked.max_by(|a, b| a.1.total_cmp(&b.1)) else { return false };
    let like =
        |one: Cell| -> Cells { cells.iter().filter(|&cell| style(cell).likeness(&style(one)) > OTHER_INK).collect() };
    // Some apps give each digit a colour of its own.
    let is_motley = cells.iter().all(|cell| like(cell).len() * 3 < cells.len());
    let print = like(likeliest);
    let stands_apart = print.len() * 2 < cells.len() && style(likeliest).off_hue([0.0; 2]) < PRINT_HUE.0;
    for (cell, logit) in logits.iter_mut().filter(|(cell, _)| cells.contains(*cell)) {
        if is_motley {
            *logit = 0.0;
        } else if !print.contains(*cell) {
            *logit = logit.min(0.0);
        } else if stands_apart {
            *logit = logit.max(0.0);
        }
    }
    print != cells
}

/// The logit that each is a given and not typed, by the role model's odds and by its ink. An ink within `slack` levels
/// of the print's hue is the print's.
fn by_ink(own: &[(Cell, f32)], sums: &[Style], slack: f32, style: impl Fn(Cell) -> Style) -> Vec<(Cell, f32)> {
    let pooled = |&(cell, logit): &(Cell, f32)| {
        if logit < ANOTHER_TYPE {
            return (cell, logit);
        }
        let weights = own.iter().map(|&(other, logit)| (style(cell).likeness(&style(other)), logit));
        let (total, weight) = weights.fold((0.0, 0.0), |sum, (weight, logit)| (sum.0 + weight * logit, sum.1 + weight));
        (cell, total / weight)
    };
    let pooled: Vec<(Cell, f32)> = own.iter().map(pooled).collect();
    // Print is black, or of the sums' colour. A classic has no sums, and its likeliest givens show its colour.
    let mut likeliest = pooled.clone();
    likeliest.sort_by(|a, b| b.1.total_cmp(&a.1));
    let givens: Vec<Style> = likeliest.iter().take(GIVENS.start).map(|&(cell, _)| style(cell)).collect();
    let print = typical(if sums.is_empty() { &givens } else { sums }.iter().map(|style| hue(style.ink)));
    let weighed = |((cell, pooled), &(_, own)): ((Cell, f32), &(Cell, f32))| {
        let off_hue = style(cell).off_hue(print).min(style(cell).off_hue([0.0; 2]));
        let logit = pooled - ((off_hue - slack) / PRINT_HUE.1).clamp(0.0, PLAIN_SIGN);
        (cell, if own > SURE { logit.max(0.0) } else { logit })
    };
    pooled.into_iter().zip(own).map(weighed).collect()
}

/// `sums` holds the styles of a killer's sums, and `style` gives that of any cell's middle.
pub fn weigh(digits: &mut [DigitEvidence], sums: &[Style], style: impl Fn(Cell) -> Style) {
    let those = |roles: &[Role]| Cell::all().filter(|cell| digits[cell.index()].logit(roles) > 0.0).collect::<Cells>();
    let (typeset, empty) = (those(&[Role::Given, Role::Typed]), those(&Role::NOTHING));
    let has_notes = !those(&[Role::Notes]).is_empty();
    if typeset.is_empty() {
        return;
    }
    let styles: Vec<Style> = Cell::all().map(style).collect();
    let style = |cell: Cell| styles[cell.index()];
    let own = |cell: Cell| digits[cell.index()].odds(&[Role::Given]) - digits[cell.index()].odds(&[Role::Typed]);
    // Pencil marks show a player, and most killers have no givens, so there a slight tint is enough.
    let slack = if has_notes && !sums.is_empty() { PRINT_HUE.1 } else { PRINT_HUE.0 };
    let own: Vec<(Cell, f32)> = typeset.iter().map(|cell| (cell, own(cell))).collect();
    let mut logits = by_ink(&own, sums, slack, style);
    // A digit that is lit up in reverse has lost the ink that told whose it is.
    let light = typeset.iter().filter(|&cell| style(cell).is_light_on_dark()).count();
    let lit: Cells =
        typeset.iter().filter(|&cell| style(cell).is_light_on_dark() != (light * 2 > typeset.len())).collect();
    for (_, logit) in logits.iter_mut().filter(|(cell, _)| lit.contains(*cell)) {
        *logit = 0.0;
    }
    let other_weight = by_weight(typeset, style).filter(|_| sums.is_empty());
    let [shaded, unshaded] = by_shading(typeset, empty, style).unwrap_or([Cells::NONE; 2]);
    let is_a_players = |cell: Cell| unshaded.contains(cell) || other_weight.is_some_and(|cells| cells.contains(cell));
    // The role model hardly sees the sums, so it may lean against givens that are as blue as those.
    let is_in_the_sums_ink = |cell: Cell| sums.iter().any(|sum| sum.likeness(&style(cell)) > SAME_INK);
    let looks_typed = |cell: Cell, logit: f32| logit < if is_in_the_sums_ink(cell) { ANOTHER_TYPE } else { 0.0 };
    let shows_a_player = logits.iter().any(|&(cell, logit)| looks_typed(cell, logit) || is_a_players(cell));
    let is_all_print = if sums.is_empty() {
        !shows_a_player && logits.len() < GIVENS.end
    } else {
        let has_several_inks = doubt_a_killers_inks(&mut logits, typeset - lit, style);
        !shows_a_player && !has_several_inks && !has_notes
    };
    for ((cell, mut logit), (_, own)) in logits.into_iter().zip(own) {
        if is_a_players(cell) {
            logit = logit.min(-PLAIN_SIGN);
        } else if is_all_print || shaded.contains(cell) && logit > 0.0 {
            logit = logit.max(0.0) + PLAIN_SIGN;
        } else if other_weight.is_some() {
            logit = own + PLAIN_SIGN;
        }
        let digit = &mut digits[cell.index()];
        let ([given, typed], is_typeset) = (log_softmax(&[logit, 0.0]), digit.odds(&[Role::Given, Role::Typed]));
        digit.roles[Role::Given as usize] = is_typeset + given;
        digit.roles[Role::Typed as usize] = is_typeset + typed;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const BLACK: Colour = [10.0; 3];
    const GREY: Colour = [130.0; 3];
    const BLUE: Colour = [30.0, 60.0, 220.0];

    fn on_paper(ink: Colour) -> Style {
        Style { ground: [250.0; 3], beside: [250.0; 3], ink, weight: 3.0 }
    }

    /// So many typeset digits, of which the role model has these logits, and then empty cells.
    fn typeset(count: usize, logit: impl Fn(usize) -> f32) -> Vec<DigitEvidence> {
        let mut digits = vec![DigitEvidence::blank(); 81];
        for (at, digit) in digits[..count].iter_mut().enumerate() {
            *digit = DigitEvidence::certain(Role::Given, 1);
            [digit.roles[Role::Given as usize], digit.roles[Role::Typed as usize]] = log_softmax(&[logit(at), 0.0]);
        }
        digits
    }

    fn are_all(role: Role, digits: &[DigitEvidence]) -> bool {
        digits.iter().all(|digit| digit.odds(&[role]).exp() > 0.99)
    }

    /// The chance of being a given, in a killer, of digits in these inks of which the role model has these logits.
    fn as_givens(seen: &[(Colour, f32)], has_notes: bool) -> Vec<f32> {
        let mut digits = typeset(seen.len(), |at| seen[at].1);
        if has_notes {
            digits[80] = DigitEvidence::certain(Role::Notes, 1);
        }
        let ink_of = |cell: Cell| seen.get(cell.index()).map_or(BLACK, |&(ink, _)| ink);
        weigh(&mut digits, &[on_paper(BLACK)], |cell| on_paper(ink_of(cell)));
        digits[..seen.len()].iter().map(|digit| digit.odds(&[Role::Given]).exp()).collect()
    }

    fn is_open(chance: f32) -> bool {
        (0.1..0.9).contains(&chance)
    }

    #[test]
    fn a_killers_digits_in_one_ink_are_givens_unless_someone_has_been_playing() {
        assert!(as_givens(&[(BLACK, 1.0); 5], false)[0] > 0.99);
        assert!(is_open(as_givens(&[(BLACK, 1.0); 5], true)[0]));
    }

    #[test]
    fn digits_in_the_sums_own_ink_are_givens_though_the_model_leans_against_them() {
        assert!(as_givens(&[(BLACK, -2.0); 5], false)[0] > 0.99);
        assert!(is_open(as_givens(&[(GREY, -2.0); 5], false)[0]));
    }

    #[test]
    fn two_inks_are_not_both_givens_nor_is_black_among_colour_surely_a_players() {
        let chances = as_givens(&[(BLACK, 6.0), (GREY, 4.0), (GREY, 4.0)], false);
        assert!(chances[0] > 0.99 && is_open(chances[1]));
        let chances = as_givens(&[(BLACK, -5.0), (BLUE, -8.0), (BLUE, -8.0)], false);
        assert!(is_open(chances[0]) && chances[1] < 0.01);
    }

    #[test]
    fn shading_tells_both_the_givens_and_the_players_digits_in_one_ink() {
        let mut digits = typeset(30, |_| 1.0);
        let shaded = Style { ground: [220.0; 3], beside: [220.0; 3], ..on_paper(BLACK) };
        weigh(&mut digits, &[], |cell| if cell.index() < 24 { shaded } else { on_paper(BLACK) });
        assert!(are_all(Role::Given, &digits[..24]) && are_all(Role::Typed, &digits[24..30]));
    }

    #[test]
    fn the_blur_round_heavy_digits_is_no_shading_that_the_narrow_ones_lack() {
        let blurred = |half_width: u32| {
            let level = |x: u32| 250 - (half_width.saturating_sub(x.abs_diff(16)) * 25).min(240) as u8;
            Style::within(&RgbImage::from_fn(32, 32, |x, _| image::Rgb([level(x); 3])), [5, 7])
        };
        let mut digits = typeset(30, |_| 6.0);
        let half_width = |cell: Cell| [(26, 13), (30, 6), (81, 0)].into_iter().find(|part| cell.index() < part.0);
        let style = |cell: Cell| Style { ink: BLACK, weight: 3.0, ..blurred(half_width(cell).unwrap().1) };
        weigh(&mut digits, &[], style);
        assert!(are_all(Role::Given, &digits[..30]));
    }

    #[test]
    fn weight_tells_a_players_digits_but_makes_no_given_of_one_that_is_surely_typed() {
        let mut digits = typeset(33, |at| if at == 32 { -20.0 } else { 3.0 });
        weigh(&mut digits, &[], |cell| Style { weight: if cell.index() < 8 { 2.0 } else { 3.0 }, ..on_paper(BLACK) });
        assert!(are_all(Role::Typed, &digits[..8]) && are_all(Role::Given, &digits[8..32]));
        assert!(are_all(Role::Typed, &digits[32..33]));
    }

    #[test]
    fn many_entries_in_a_like_ink_can_at_most_put_a_sure_given_in_doubt() {
        let seen = [[(BLACK, 8.0); 3].as_slice(), &[([25.0, 25.0, 45.0], -15.0); 40]].concat();
        assert!(is_open(as_givens(&seen, false)[0]));
    }

    #[test]
    fn a_colour_for_each_digit_says_nothing_of_whose_it_is() {
        let inks = [BLUE, [220.0, 30.0, 30.0], [30.0, 160.0, 30.0], [200.0, 160.0, 0.0], [170.0, 0.0, 170.0]];
        assert!(as_givens(&inks.map(|ink| (ink, -6.0)), false).into_iter().all(is_open));
    }
}
