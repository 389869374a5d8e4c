//! A classic sudoku in mid-solve, as solvers and forums write it with its candidates.

use super::tokens::digits;
use crate::base::error::{ErrorKind, Result, fail};
use crate::puzzle::house::{FEWEST_GIVENS, peers};
use crate::puzzle::{Cell, Entries, Marks, Position, Puzzle};

/// In the long string, each cell has a place for each digit.
const PLACES: usize = 81 * 9;
/// Fewer lines that look like a grid's rows may be something else.
const FEWEST_ROWS: usize = 3;

/// The puzzle that these lines open with, if it is in one of these notations, and the number of lines that it takes.
pub fn read(lines: &[&str]) -> Option<(Result<Position>, usize)> {
    let first = lines.first().filter(|line| line.len() >= 9 && !line.starts_with('#'))?;
    let packed = || first.split_whitespace().find(|word| is_packed(word)).map(read_packed);
    let in_one_line = hodoku(first).or_else(packed).map(|position| (position, 1));
    in_one_line.or_else(|| long_string(lines)).or_else(|| grid(lines))
}

/// A lone digit is placed, and several are pencil marks. Nothing tells the givens from the player's digits.
fn of_candidates(cells: Vec<Vec<u8>>) -> Result<Position> {
    let (placed, marks): (Marks, Marks) = Cell::all().zip(cells).partition(|(_, digits)| digits.len() == 1);
    if placed.len() < FEWEST_GIVENS {
        fail!(Unsupported, "the candidates are this puzzle's clues, as in a sukaku, which is not supported");
    }
    let givens = placed.into_iter().map(|(cell, digits)| (cell, digits[0]));
    Position::new(Puzzle::default().with_givens(givens)?, Entries::new(), marks)
}

/// The candidates of nine places, in which each digit has its own.
fn in_own_places(places: &[u8]) -> Option<Vec<u8>> {
    let filled = (1..).zip(places).filter(|(_, place)| !b".0".contains(place));
    let digits: Vec<u8> =
        filled.map(|(digit, &place)| (place == b'0' + digit).then_some(digit)).collect::<Option<_>>()?;
    (!digits.is_empty() || places.len() < 9).then_some(digits)
}

/// 729 characters: one word with anything beside it, or spread over lines.
fn long_string(lines: &[&str]) -> Option<(Result<Position>, usize)> {
    let is_place = |c: char| c.is_ascii_digit() || c == '.';
    let cells_of = |places: &[u8]| places.chunks(9).map(in_own_places).collect::<Option<Vec<_>>>();
    let mut words = lines[0].split(|c| !is_place(c)).filter(|word| word.len() == PLACES);
    if let Some(cells) = words.find_map(|word| cells_of(word.as_bytes())) {
        return Some((of_candidates(cells), 1));
    }
    let (mut places, mut taken) = (Vec::new(), 0);
    for line in lines.iter().take(PLACES) {
        let before = places.len();
        places.extend(line.bytes().filter(|&byte| !b" \t|+-".contains(&byte)));
        if cells_of(&places[before - before % 9..]).is_none() || taken == 0 && places.is_empty() {
            places.truncate(before);
            break;
        }
        taken += 1;
        if places.len() >= PLACES {
            break;
        }
    }
    match places.len() {
        // So many digits in their own places are no coincidence, but 81 are a classic's.
        0..=81 => None,
        PLACES => Some((of_candidates(cells_of(&places)?), taken)),
        length => {
            let cause = format_args!("the string of candidates has {length} characters; it needs {PLACES}");
            Some((Err(ErrorKind::Parse.because(cause)), taken))
        }
    }
}

/// The cells of a row, without the letters and signs with which forums mark them.
fn row(line: &str) -> Option<Vec<Vec<u8>>> {
    let is_mark = |c: char| !c.is_ascii_digit();
    let words = line.split([' ', '\t', '|', ',', ';']).filter(|word| word.contains(|c| !is_mark(c)));
    let cell = |word: &str| {
        let digits = digits(&word.replace(is_mark, "")).filter(|digits| word.len() <= digits.len() + 4)?;
        (1..digits.len()).all(|at| !digits[..at].contains(&digits[at])).then_some(digits)
    };
    words.map(cell).collect::<Option<Vec<_>>>().filter(|cells| (8..=10).contains(&cells.len()))
}

/// Nine rows of nine runs of digits, with any rules between them.
fn grid(lines: &[&str]) -> Option<(Result<Position>, usize)> {
    let (mut rows, mut taken) = (vec![row(lines[0])?], 1);
    for line in &lines[1..] {
        if rows.len() == 9 || line.contains(char::is_alphanumeric) && row(line).is_none() {
            break;
        }
        rows.extend(row(line));
        taken += 1;
    }
    let (is_whole, cells) = (rows.len() == 9 && rows.iter().all(|row| row.len() == 9), rows.concat());
    if rows.len() < FEWEST_ROWS || cells.iter().all(|digits| digits.len() == 1) {
        return None;
    }
    let cause = "a grid of candidates needs 9 rows of 9 cells";
    Some((if is_whole { of_candidates(cells) } else { Err(ErrorKind::Parse.because(cause)) }, taken))
}

/// SudokuWiki's two base-32 characters for each cell. Bit 0 marks a given, and bit d the digit d.
fn unpacked(board: &str) -> Option<Vec<u32>> {
    let bits = |at: usize| u32::from_str_radix(board.get(2 * at..2 * at + 2)?, 32).ok();
    let is_a_cell = |bits: &u32| bits & 1 == 0 || bits.count_ones() == 2;
    (board.len() == 162).then(|| (0..81).map(|at| bits(at).filter(is_a_cell)).collect()).flatten()
}

pub fn is_packed(board: &str) -> bool {
    unpacked(board).is_some() && board.contains(|c: char| c.is_ascii_alphabetic())
}

pub fn read_packed(board: &str) -> Result<Position> {
    let cells = unpacked(board).unwrap_or_default();
    let digits_of = |bits: &u32| (1..=9).filter(|digit| bits >> digit & 1 == 1).collect::<Vec<u8>>();
    if cells.iter().all(|bits| bits & 1 == 0) {
        return of_candidates(cells.iter().map(digits_of).collect());
    }
    let (mut givens, mut entries, mut marks) = (Entries::new(), Entries::new(), Marks::new());
    // An entry and a last candidate are written alike, but only an entry has left the candidates of its peers.
    let peers = peers(&Puzzle::default());
    let is_placed = |cell: Cell, digit: u8| {
        let mut around = peers[cell.index()].iter().map(|peer| digits_of(&cells[peer.index()]));
        !around.any(|digits| digits.len() > 1 && digits.contains(&digit))
    };
    for (cell, bits) in Cell::all().zip(&cells) {
        match digits_of(bits)[..] {
            [digit] if bits & 1 == 1 => _ = givens.insert(cell, digit),
            [digit] if is_placed(cell, digit) => _ = entries.insert(cell, digit),
            ref candidates => _ = marks.insert(cell, candidates.to_vec()),
        }
    }
    Position::new(Puzzle::default().with_givens(givens)?, entries, marks)
}

/// HoDoKu's `:TECHNIQUE:DIGITS:CELLS:DELETED:…`, or its cells alone. A "+" comes before each of the player's digits.
fn hodoku(line: &str) -> Option<Result<Position>> {
    let is_library = line.starts_with(':');
    let is_cells = |field: &&str| {
        let are_cells = field.bytes().all(|byte| b"+.0123456789".contains(&byte));
        are_cells && field.len() == 81 + field.matches('+').count() && (is_library || field.contains('+'))
    };
    let mut fields = line.split(':').map(str::trim);
    let cells = fields.find(is_cells)?;
    let (mut givens, mut entries, mut left) = (Entries::new(), Entries::new(), Cell::all());
    for (at, symbol) in cells.bytes().enumerate().filter(|&(_, symbol)| symbol != b'+') {
        let (cell, layer) = (left.next()?, if cells[..at].ends_with('+') { &mut entries } else { &mut givens });
        layer.extend(matches!(symbol, b'1'..=b'9').then(|| (cell, symbol - b'0')));
    }
    let deleted = fields.next().filter(|_| is_library).unwrap_or_default();
    Some(Puzzle::default().with_givens(givens).and_then(|puzzle| {
        let marks = marks_after(&puzzle, &entries, deleted);
        Position::new(puzzle, entries, marks)
    }))
}

/// What is left in each cell that has lost a candidate. Each is written as its digit, row and column.
fn marks_after(puzzle: &Puzzle, entries: &Entries, deleted: &str) -> Marks {
    let (peers, mut marks) = (peers(puzzle), Marks::new());
    let placed = |cell: Cell| puzzle.given(cell).or(entries.get(&cell).copied());
    for candidate in deleted.split_whitespace().filter_map(digits) {
        let [digit, row, column] = candidate[..] else { continue };
        let cell = Cell::at(usize::from(column - 1), usize::from(row - 1));
        let is_free = |&digit: &u8| peers[cell.index()].iter().all(|peer| placed(peer) != Some(digit));
        if placed(cell).is_none() {
            marks.entry(cell).or_insert_with(|| (1..=9).filter(is_free).collect()).retain(|&mark| mark != digit);
        }
    }
    marks
}
