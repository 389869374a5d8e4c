//! Telling whether a setter's prose says only what we know.
//!
//! Rules are too many to list, so we recognise ours and doubt all else. Each word of a sentence becomes a letter for
//! its meaning, and each clause must then have the shape of a known rule: "Digits in a cage do not repeat" is `dc!r`,
//! but "Cage totals do not repeat", in words as ordinary, is `cs!r`.

#[cfg(test)]
mod tests;

/// Runs of words that mean what one word does.
const PHRASES: [(&str, &str); 14] = [
    (" 1 to 9 ", " range "),
    (" 1 through 9 ", " range "),
    (" 1 9 ", " range "),
    (" one to nine ", " range "),
    (" 3 x 3 ", " "),
    (" more than once ", " repeated "),
    (" at most once ", " once "),
    (" so that ", " and "),
    (" cages which show ", " cages and cages show "),
    (" cages which sum ", " cages and cages sum "),
    (" such that ", " and "),
    (" if allowed by other rules ", " "),
    (" where one is given ", " "),
    (" if there is one ", " "),
];
const MEANINGS: [(char, &str); 14] = [
    ('d', "digit digits cell cells square squares"),
    ('n', "number numbers value values"),
    ('c', "cage cages"),
    ('h', "row rows column columns box boxes region regions nonet nonets block blocks"),
    ('x', "diagonal diagonals"),
    ('X', "x"),
    ('s', "sum sums add adds total totals"),
    ('l', "clue clues label target corner top upper left hand"),
    ('!', "not no never cannot can't don't doesn't mustn't"),
    ('m', "may can"),
    ('r', "repeat repeats repeated repeating repetition duplicate duplicates duplicated twice"),
    ('u', "different distinct unique once"),
    ('9', "range"),
    ('&', "and or without"),
];
/// Words that change no rule's meaning.
const FILLERS: &str = "a all along also an any appear appears applies apply are as at basic be both classic contain \
    contains dashed displayed do does dotted each either enjoy every exactly fill from fun give given gives good grid \
    has have hold holds if in indicate indicated indicates inside into is it its killer long luck main major marked \
    must need normal of on only ordinary outlined place printed provided puzzle regular rule rules should show shown \
    shows small specified standard sudoku that the their them there this those to two up usual when where with within \
    written 3x3 9x9";

/// The shapes of a clause. Each part lists the letters that may stand there: once, or with `?` at most once, or with
/// `*` any number of times.
const KNOWN: [&str; 17] = [
    // "Normal sudoku rules apply", "Killer cages as usual", "Killer X".
    "cXx?",
    // "Digits in a cage do not repeat", "No digit repeats in a row", "No repeats".
    "c? dn? chx* ! r dn? chx*",
    "chx* ! dn chx* r chx*",
    "chx chx* ! r dn?",
    // "The digits of a cage are different", "Cages hold distinct digits".
    "dn chx chx* u",
    "chx chx* u dn",
    "dn u chx chx*",
    "u",
    // "Each row holds the digits 1 to 9 once", "Place 1 to 9 in each row".
    "hx hx* dn? 9 u?",
    "hx hx* dn u",
    "dn* 9 u? d? hx* u?",
    // "Digits in a cage add to the number in its corner", "Cages show their sums".
    "c? dn? c? s nls nls* c? l*",
    "dn? c s",
    "c s dn c?",
    // "The sum of a cage's digits is in its corner", "The clue in a cage is the sum of its digits".
    "s dn? c dn? nl* c?",
    "nl nl* c l* s dn? c?",
    "c nl nl* s dn? c?",
];
const REPEATS_ALLOWED: [&str; 2] = ["dn c? m r c?", "c m r dn?"];

/// The sentences that may state a rule which a puzzle with these two lacks.
pub fn unknown_sentences(prose: &str, diagonals: bool, allow_repeats: bool) -> Vec<&str> {
    sentences(prose).filter(|sentence| !is_known(sentence, diagonals, allow_repeats)).collect()
}

/// Whether the prose plainly says that no digit repeats on either long diagonal.
pub fn states_both_diagonals(prose: &str) -> bool {
    sentences(prose).any(|sentence| {
        let words = words(sentence);
        let has = |choices: &[&str]| choices.iter().any(|word| words.contains(&format!(" {word} ")));
        let are_long = has(&["long", "main", "major", "two", "both"]);
        let are_both = has(&["diagonals", "either", "each", "both"]);
        let is_only_of_diagonals = is_known(sentence, true, false) && !is_known(sentence, false, false);
        is_only_of_diagonals && (are_long && are_both || has(&["killer x", "sudoku x"]))
    })
}

fn sentences(prose: &str) -> impl Iterator<Item = &str> {
    let pieces = prose.lines().flat_map(|line| without_numbering(line).split_inclusive(['.', '!', '?', ';', ':']));
    pieces.map(str::trim).filter(|sentence| !sentence.is_empty())
}

/// A line without the "1." or "2)" of a list.
fn without_numbering(line: &str) -> &str {
    let rest = line.trim_start().trim_start_matches(|c: char| c.is_ascii_digit());
    rest.strip_prefix(['.', ')']).unwrap_or(line)
}

/// The words in lower case, each between spaces. A sign, such as "<", is a word too.
fn words(sentence: &str) -> String {
    let lower = sentence.to_lowercase().replace('’', "'").replace("'s ", " ").replace('×', "x").replace('&', " and ");
    let words = lower.split(|c: char| c.is_whitespace() || ".,;:!?()\"“”*•-–—/".contains(c));
    let words = words.filter(|word| !word.is_empty()).enumerate().filter(|&(place, word)| place > 0 || word != "+");
    let spaced = words.fold(" ".to_owned(), |text, (_, word)| text + word + " ");
    PHRASES.iter().fold(spaced, |text, (phrase, word)| text.replace(phrase, word))
}

/// A letter for each word that has a meaning; `None` if a word is not known.
fn meaning(sentence: &str) -> Option<String> {
    let mut letters = String::new();
    for word in words(sentence).split_whitespace() {
        let is_among = |words: &str| words.split(' ').any(|known| known == word);
        if !is_among(FILLERS) {
            letters.push(MEANINGS.iter().find(|(_, words)| is_among(words))?.0);
        }
        if word == "without" {
            letters.push('!');
        }
    }
    // "May not", "may appear once" and "no digit may" forbid, and the "and" in "rows and columns" starts no clause.
    let joins = [
        ("m!", "!"),
        ("mu", "u"),
        ("!dm", "!d"),
        ("!nm", "!n"),
        ("h&h", "hh"),
        ("h&c", "hc"),
        ("h&x", "hx"),
        ("c&h", "ch"),
    ];
    Some(joins.iter().fold(letters, |letters, (long, short)| letters.replace(long, short)))
}

fn is_known(sentence: &str, diagonals: bool, allow_repeats: bool) -> bool {
    // No rule of ours takes this many bytes to state, and matching a longer sentence would be slow.
    const LONGEST: usize = 400;
    let Some(letters) = (sentence.len() <= LONGEST).then(|| meaning(sentence)).flatten() else { return false };
    let shapes = || KNOWN.iter().chain(REPEATS_ALLOWED.iter().filter(|_| allow_repeats));
    let is_ours = |clause: &str| shapes().any(|shape| has_shape(clause, &shape.split(' ').collect::<Vec<_>>()));
    (diagonals || !letters.contains(['x', 'X'])) && letters.split('&').all(is_ours)
}

fn has_shape(clause: &str, shape: &[&str]) -> bool {
    let Some((part, later)) = shape.split_first() else { return clause.is_empty() };
    let may_be_absent = part.ends_with(['?', '*']);
    let next_parts = if part.ends_with('*') { shape } else { later };
    let rest = clause.strip_prefix(|letter| part.contains(letter));
    rest.is_some_and(|rest| has_shape(rest, next_parts)) || may_be_absent && has_shape(clause, later)
}
