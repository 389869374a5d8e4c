//! The words that tell a heading from an app's controls, and a puzzle's number from other numbers.
//!
//! They are English, French, German, Spanish, Portuguese, Italian, Dutch, Nordic and Polish, without their accents.

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    /// "No."
    Sign,
    /// "Puzzle"
    Puzzle,
    /// "Sudoku", which a year may follow too.
    Game,
    Answer,
    Grade,
    /// "Difficulty"
    Scale,
    Month,
    /// "Page", and whatever else has a number of its own.
    Other,
    /// What an app, a site or a publisher prints round every puzzle.
    Furniture,
    Unknown,
}

const WORDS: [(Kind, &str); 9] = [
    (Kind::Sign, "# no nº n.º n.° № nr nro num number numero nummer numer"),
    (
        Kind::Puzzle,
        "puzzle grid problem example grille probleme exemple ratsel aufgabe beispiel problema ejemplo schema puzzel \
         opgave oppgave zadanie",
    ),
    (Kind::Game, "sudoku sudoku-x doku killer sumdoku samunamupure daily weekly"),
    (Kind::Answer, "answer solution losung auflosung solucion solucao soluzione oplossing losning rozwiazanie"),
    (
        Kind::Grade,
        "beginner simple easy gentle mild moderate medium intermediate tricky tough hard difficult challenging advanced \
         expert fiendish deadly diabolical evil extreme insane facile moyen difficile diabolique leicht einfach mittel \
         schwer schwierig experte facil medio dificil experto makkelijk gemiddeld moeilijk latt medel svar latwe \
         srednie trudne",
    ),
    (Kind::Scale, "difficulty level difficulte niveau schwierigkeit stufe dificultad nivel difficolta livello"),
    (
        Kind::Month,
        "january february march april may june july august september october november december jan feb mar apr jun jul \
         aug sep sept oct nov dec janvier fevrier mars avril mai juin juillet aout septembre octobre novembre decembre \
         januar februar marz juni juli oktober dezember enero febrero marzo abril mayo junio julio agosto septiembre \
         octubre noviembre diciembre gennaio febbraio aprile maggio giugno luglio settembre ottobre dicembre januari \
         februari maart mei augustus",
    ),
    (
        Kind::Other,
        "page p pg volume vol book issue edition part chapter week day stars minutes min mins puzzles grilles tome seite \
         band heft ausgabe pagina pag tel",
    ),
    (
        Kind::Furniture,
        "time timer score mistakes errors hints notes undo redo erase pause restart settings menu help download print \
         copyright © temps erreurs zeit fehler punkte tiempo errores",
    ),
];

/// In small letters, without accents, and without the punctuation round it.
fn plain(word: &str) -> String {
    const ACCENTED: [(&str, char); 8] = [
        ("àáâãäåą", 'a'),
        ("çć", 'c'),
        ("èéêëę", 'e'),
        ("ìíîï", 'i'),
        ("òóôõöø", 'o'),
        ("ùúûü", 'u'),
        ("ł", 'l'),
        ("ś", 's'),
    ];
    let bare = |letter| ACCENTED.iter().find(|(forms, _)| forms.contains(letter)).map_or(letter, |&(_, bare)| bare);
    let trimmed = word.trim_matches(|letter: char| letter.is_ascii_punctuation() && letter != '#');
    trimmed.to_lowercase().chars().map(bare).collect()
}

pub fn kind_of(word: &str) -> Kind {
    let word = plain(word);
    let is_address = word.starts_with("www.") || word.starts_with("http") || word.ends_with(".com");
    if is_address || word.starts_with('©') || is_clock(&word) {
        return Kind::Furniture;
    }
    // In tight type the sign runs on from the word before it.
    if word.ends_with("n°") {
        return Kind::Sign;
    }
    WORDS.iter().find(|(_, words)| words.split(' ').any(|known| known == word)).map_or(Kind::Unknown, |&(kind, _)| kind)
}

fn is_clock(word: &str) -> bool {
    let is_digit = |letter: char| letter.is_ascii_digit();
    word.rsplit_once(':').is_some_and(|(before, after)| before.ends_with(is_digit) && after.starts_with(is_digit))
}
