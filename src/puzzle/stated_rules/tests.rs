use super::*;

#[test]
fn the_usual_rules_are_known_in_many_words() {
    let usual = [
        "Normal sudoku rules apply. Digits in a cage do not repeat, and add to its sum.",
        "Classic killer sudoku rules. Have fun!",
        "Killer cages as usual.",
        "No digit repeats in the cages, which show their totals.",
        "1. Place 1-9 once in every row, column and 3x3 box.\n2) Cages show their sums.",
        "Fill the grid with the digits 1 to 9 so that no digit repeats in any row, column or box.",
        "- Every row, column and 3×3 box holds each digit exactly once\n- Digits can’t repeat within a cage",
        "Killer: the numbers inside a cage must add up to the small clue in its top-left corner (if given).",
        "The number in the corner of a cage is the sum of its digits, without repeats.",
        "A digit may appear only once in each cage; no number may be repeated in a row.",
        "The digits of a cage are all different and sum to the total shown.",
    ];
    for prose in usual {
        assert_eq!(unknown_sentences(prose, false, false), [""; 0], "{prose}");
    }
}

#[test]
fn another_rule_is_unknown_even_in_the_usual_words() {
    let others = [
        "Cells a king's move apart differ.",
        "Normal sudoku rules do not apply.",
        "Cage totals do not repeat.",
        "Cage sums are all different.",
        "The numbers in the corners of the cages do not repeat.",
        "Digits may repeat in a cage.",
        "Digits must repeat in a cage.",
        "Digits in a cage do not add to the clue.",
        "Digits in a cage sum to 10.",
        "Each cage contains the digits 1 to 9.",
        "Each row sums to the number shown.",
        "Digits in a cage sum to different numbers.",
        "Digits do not repeat on the diagonals.",
        "Each cage has a digit that repeats.",
        "Cages: sum < clue",
        "Les chiffres voisins ne se suivent pas.",
        "数字は隣接しない。",
    ];
    for rule in others {
        let prose = format!("Normal sudoku rules apply. {rule}");
        let unknown = unknown_sentences(&prose, false, false);
        assert!(unknown.len() == 1 && rule.ends_with(unknown[0]), "{rule}: {unknown:?}");
    }
}

#[test]
fn a_rule_that_the_puzzle_has_is_known() {
    assert!(unknown_sentences("Digits do not repeat along the marked diagonals.", true, false).is_empty());
    assert!(unknown_sentences("Digits may repeat within a cage.", false, true).is_empty());
}

#[test]
fn only_plain_words_make_a_killer_x() {
    for prose in ["Killer X rules apply.", "No digit repeats on either main diagonal.", "Both diagonals hold 1 to 9."] {
        assert!(states_both_diagonals(prose), "{prose}");
    }
    let others = [
        "Digits do not repeat on the main diagonal.",
        "Digits do not repeat on any diagonal.",
        "Digits may repeat on the two long diagonals.",
        "The two long diagonals have equal sums.",
    ];
    for prose in others {
        assert!(!states_both_diagonals(prose), "{prose}");
    }
}
