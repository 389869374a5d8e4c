use image::RgbImage;

use super::*;
use crate::read::board::style::Colour;

const BLACK: Colour = [10.0; 3];
const GREY: Colour = [130.0; 3];
const BLUE: Colour = [30.0, 60.0, 220.0];

fn on_paper(ink: Colour) -> Style {
    Style { ground: [250.0; 3], beside: [250.0; 3], ink, weight: 3.0 }
}

/// So many typeset digits, 1 to 9 in turn, of which the role model has these logits, and then empty cells.
fn typeset(count: usize, logit: impl Fn(usize) -> f32) -> Vec<DigitEvidence> {
    let mut digits = vec![DigitEvidence::blank(); 81];
    for (at, digit) in digits[..count].iter_mut().enumerate() {
        *digit = DigitEvidence::certain(Role::Given, at as u8 % 9 + 1);
        [digit.roles[Role::Given as usize], digit.roles[Role::Typed as usize]] = log_softmax(&[logit(at), 0.0]);
    }
    digits
}

fn are_all(role: Role, digits: &[DigitEvidence]) -> bool {
    digits.iter().all(|digit| digit.odds(&[role]).exp() > 0.99)
}

/// The chance of being a given, in a killer, of digits in these inks of which the role model has these logits.
fn in_a_killer(seen: &[(Colour, f32)], has_notes: bool) -> Vec<f32> {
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
    assert!(in_a_killer(&[(BLACK, 1.0); 5], false)[0] > 0.99);
    assert!(is_open(in_a_killer(&[(BLACK, 1.0); 5], true)[0]));
}

#[test]
fn digits_in_the_sums_own_ink_are_givens_though_the_model_leans_against_them() {
    assert!(in_a_killer(&[(BLACK, -2.0); 5], false)[0] > 0.99);
    assert!(is_open(in_a_killer(&[(GREY, -2.0); 5], false)[0]));
}

#[test]
fn two_inks_are_not_both_givens_nor_is_black_among_colour_surely_a_players() {
    let chances = in_a_killer(&[(BLACK, 6.0), (GREY, 4.0), (GREY, 4.0)], false);
    assert!(chances[0] > 0.99 && is_open(chances[1]));
    let chances = in_a_killer(&[(BLACK, -5.0), (BLUE, -8.0), (BLUE, -8.0)], false);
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
    assert!(is_open(in_a_killer(&seen, false)[0]));
}

#[test]
fn a_lone_entry_is_not_outvoted_by_any_number_of_givens_in_another_ink() {
    for givens in [17, 30, 45, 80] {
        let mut digits = typeset(givens + 1, |at| if at == 0 { -2.0 } else { 9.0 });
        weigh(&mut digits, &[], |cell| on_paper(if cell.index() == 0 { [75.0; 3] } else { [0.0; 3] }));
        assert!(digits[0].odds(&[Role::Typed]) > digits[0].odds(&[Role::Given]), "{givens}");
    }
}

/// Nine colours, as an app gives them to its nine digits.
fn colour_of(cell: Cell) -> Colour {
    [cell.x() % 3 * 110, cell.x() / 3 * 100, cell.x() % 2 * 150].map(|level| level as f32)
}

#[test]
fn a_colour_for_each_digit_says_nothing_of_whose_it_is() {
    for (count, logit) in [(5, -6.0), (13, 3.0), (40, -6.0)] {
        let seen: Vec<_> = Cell::all().take(count).map(|cell| (colour_of(cell), logit)).collect();
        assert!(in_a_killer(&seen, false).into_iter().all(is_open), "{count}");
    }
    let mut classic = typeset(30, |_| 3.0);
    weigh(&mut classic, &[], |cell| on_paper(colour_of(cell)));
    assert!(are_all(Role::Given, &classic[..30]));
}

#[test]
fn digits_whose_shape_makes_them_seem_heavy_are_of_no_other_weight() {
    let mut digits = typeset(30, |_| 3.0);
    weigh(&mut digits, &[], |cell| Style { weight: if cell.x() > 5 { 4.0 } else { 3.0 }, ..on_paper(BLACK) });
    assert!(are_all(Role::Given, &digits[..30]));
}

#[test]
fn a_highlight_over_the_last_empty_cells_does_not_make_plain_paper_the_givens_shade() {
    let mut digits = typeset(75, |at| if at % 3 == 0 { 5.0 } else { -15.0 });
    let style = |cell: Cell| {
        let ground = if cell.y() < 6 { [250.0; 3] } else { [200.0; 3] };
        Style { ground, beside: ground, ..on_paper(if cell.index().is_multiple_of(3) { BLACK } else { BLUE }) }
    };
    weigh(&mut digits, &[], style);
    assert!(digits[..75].chunks(3).all(|three| are_all(Role::Given, &three[..1]) && are_all(Role::Typed, &three[1..])));
}

#[test]
fn a_given_beyond_doubt_stays_one_where_the_light_hides_its_shading() {
    let mut digits = typeset(30, |_| 24.0);
    let shaded = Style { ground: [220.0; 3], beside: [220.0; 3], ..on_paper(BLACK) };
    weigh(&mut digits, &[], |cell| if cell.index() < 28 { shaded } else { on_paper(BLACK) });
    assert!(are_all(Role::Given, &digits[..30]));
}
