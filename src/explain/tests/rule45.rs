use super::*;
use crate::base::error::ErrorKind;
use crate::explain::rule45;

fn texts(position: &Position, splits: &[CellSum], houses: &str) -> Vec<String> {
    let workings = Workings { splits: splits.to_vec(), ..Workings::default() };
    let equations = rule45(position, &workings, &House::parse_list(houses).unwrap()).unwrap();
    equations.into_iter().map(|equation| equation.text).collect()
}

fn box_1() -> Position {
    let cages = [(12, "r1c1 r1c2 r2c1"), (17, "r2c2 r3c1 r3c2"), (15, "r1c3 r1c4"), (13, "r2c3 r3c3 r4c3")];
    Position::from(caged(&cages))
}

#[test]
fn a_box_gives_innies_outies_and_a_difference_from_either_side() {
    assert_eq!(
        texts(&box_1(), &[], "n1"),
        [
            "Innies of box 1: r1c3+r2c3+r3c3 = 45 - (12+17) = 16. No digit repeats.",
            "Outies of box 1: r1c4+r4c3 = (12+15+17+13) - 45 = 12. A digit may repeat.",
            "Outies minus innies of box 1: r4c3 - r1c3 = (12+17+13) - 45 = -3. No digit repeats.",
        ]
    );
}

#[test]
fn placed_digits_and_split_cages_are_used() {
    let mut position = box_1();
    let split = CellSum::new(cells("r2c3 r3c3").map(|cell| (cell, 1)), 9);
    assert_eq!(texts(&position, &[split], "b1")[0], "Innie of box 1: r1c3 = 45 - (12+17) - split 9 = 7.");
    position.entries.insert("r1c3".parse().unwrap(), 7);
    assert_eq!(
        texts(&position, &[], "b1"),
        [
            "Innies of box 1: r2c3+r3c3 = 45 - (12+17) - placed 7 = 9. No digit repeats: {18/27/36/45}.",
            "Outie of box 1: r4c3 = (12+17+13) - 45 + placed 7 = 4.",
        ]
    );
}

#[test]
fn houses_that_cross_count_their_shared_cells_twice() {
    let cages = [(17, "r1c1 r1c2 r1c3"), (23, "r1c7 r1c8 r1c9"), (27, "r1c4 r1c5 r1c6 r2c4 r2c5 r2c6 r3c4 r3c5")];
    assert_eq!(
        texts(&Position::from(caged(&cages)), &[], "r1 b2")[0],
        "Overlap of row 1 and box 2: r1c4+r1c5+r1c6+r3c6 = 2*45 - (17+27+23) = 23. No digit repeats."
    );
}

#[test]
fn every_equation_is_true_and_shows_true_arithmetic() {
    let mut kinds = std::collections::BTreeSet::new();
    for seed in 0..300 {
        let mut rng = Rng::with_seed(seed);
        let killer = random_killer(&mut rng, 2 + seed as usize % 5);
        let puzzle = if seed % 3 == 0 { loosened(&mut rng, &killer, 5) } else { killer.0 };
        let (solution, peers) = (killer.1, crate::puzzle::house::peers(&puzzle));
        let entered = rng.choose_multiple(Cell::all(), seed as usize % 4 * 12);
        let entries = entered.into_iter().map(|cell| (cell, solution.digit(cell))).collect();
        let (position, mut workings) = (Position::new(puzzle, entries, [].into()).unwrap(), Workings::default());
        for count in [1, 1, 1, 2, 2, 3, 5] {
            let house_count = if position.puzzle.diagonals() { 29 } else { 27 };
            let houses: Vec<House> = (0..count).map(|_| House(rng.usize(..house_count))).collect();
            for equation in rule45(&position, &workings, &houses).unwrap() {
                let cells: Vec<Cell> = equation.sum.terms.keys().copied().collect();
                assert!(holds_in(&equation.sum, &solution), "seed {seed}: {}", equation.text);
                assert_arithmetic(&equation.text, &solution);
                assert!(cells.iter().all(|cell| !position.entries.contains_key(cell)));
                let has_strangers =
                    cells.iter().any(|a| cells.iter().any(|b| a != b && !peers[a.index()].contains(*b)));
                assert_eq!(equation.may_repeat, has_strangers);
                kinds.insert(equation.kind);
                workings.splits.push(equation.sum);
            }
        }
    }
    assert_eq!(kinds.len(), 4);
}

#[test]
fn houses_are_read_as_people_write_them() {
    let names = |text: &str| format!("{:?}", House::parse_list(text).unwrap());
    assert_eq!([names("N3"), names("c89"), names("r1-3,d2")], ["[b3]", "[c8, c9]", "[r1, r2, r3, d2]"]);
    for text in ["", "r", "r0", "r10", "d3", "r3-1", "x1", "r1c1", "é1"] {
        assert_eq!(House::parse_list(text).unwrap_err().kind(), ErrorKind::Parse, "{text}");
    }
    for houses in [vec![], House::parse_list("d1").unwrap()] {
        assert_eq!(rule45(&box_1(), &Workings::default(), &houses).unwrap_err().kind(), ErrorKind::Usage);
    }
}

#[test]
fn combinations_with_repeats_are_all_the_ascending_lists() {
    for sum in 0..30 {
        let lists =
            (111..1000).map(|number: u32| [number / 100, number / 10 % 10, number % 10].map(|digit| digit as u8));
        let expected: Vec<Vec<u8>> =
            lists.filter(|list| list.is_sorted() && u32::from(list.iter().sum::<u8>()) == sum).map(Vec::from).collect();
        assert_eq!(combinations_with_repeats(sum, 3, &[], &[]), expected);
        let different: Vec<Vec<u8>> = expected.into_iter().filter(|list| list.is_sorted_by(|a, b| a < b)).collect();
        assert_eq!(combinations(sum, 3, &[], &[]), different);
    }
    assert_eq!(combinations_with_repeats(10, 3, &[2, 2], &[]), [[2, 2, 6]]);
    assert_eq!(combinations_with_repeats(10, 2, &[], &[1, 2, 3]), [[4, 6], [5, 5]]);
}
