//! What must hold for any input. The fuzzer also stops at every panic, even one that cagescan would contain.

use cagescan::{Document, Format, Puzzle};

/// Opens a text. Its first puzzle must survive being written as a puzzle file, and in one other format.
pub fn check_text(bytes: &[u8]) {
    let Ok(document) = Document::open(bytes) else { return };
    let Ok(position) = document.position(1) else { return };
    let puzzle = &position.puzzle;
    let file = String::from_utf8(Format::Json.write(puzzle, None).unwrap()).unwrap();
    assert_eq!(file.parse::<Puzzle>().as_ref(), Ok(puzzle));
    // A writer reads its own output back, and may refuse, but must not panic.
    let others: Vec<Format> = Format::all().filter(|format| format.extension() == "txt").collect();
    _ = others[bytes.len() % others.len()].write(puzzle, None);
}
