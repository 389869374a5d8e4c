"""What the generated lines say. Most words are made up, so that the model learns letters and not a vocabulary."""

import string
from pathlib import Path

from synth.chance import Chance

ROOT = Path(__file__).resolve().parents[2]
# Class 0 is CTC's blank, and class n the nth of these. The last stands for any letter of another script.
ALPHABET = (ROOT / "src/read/heading/alphabet.txt").read_text().rstrip("\n")
FOREIGN = ALPHABET[-1]
LABELLED_AS = {"º": "°", "–": "-", "—": "-", "’": "'", "·": "-", "•": "-", "№": "N°"}
ACCENTED = [letter for letter in ALPHABET if letter.islower() and not letter.isascii()] + list("éééèáüöäóíñç")
OTHER_SCRIPTS = ("бвгджзиклмнптфцчшщыьэюя", "βγδεζηθλμξπσφψω")

WORDS = """
    sudoku sudoku sudoku killer killer puzzle puzzle solution answer daily weekly level difficulty grid game page book
    easy medium hard expert gentle moderate tough tricky difficult deadly extreme simple beginner advanced classic
    example time score mistakes hints notes new undo erase check play print copyright number volume the of for by and
    each row column box cage must contain digits from to in with every sum fill so that no is
    grille niveau facile moyen difficile difficulté jeu jeux problème chiffres ligne colonne la le les de du et une
    rätsel lösung leicht mittel schwer schwierigkeit aufgabe nummer zahlen zeile spalte die der und für
    fácil medio difícil solución número nivel juego solução médio soluzione schema livello puzzel oplossing moeilijk
    lätt svår løsning łatwe średnie rozwiązanie těžké řešení könnyű nehéz çözüm
    monday tuesday wednesday thursday friday saturday sunday
""".split()  # noqa: SIM905
MONTHS = """
    january february march april may june july august september october november december jan feb aug sep oct nov dec
    janvier février mars avril mai juin juillet août décembre januar märz juli oktober enero mayo
""".split()  # noqa: SIM905
NUMBER_SIGNS = ("No. ", "No ", "No.", "no. ", "N° ", "n° ", "Nº ", "nº ", "N°", "Nr. ", "#", "#", "# ", "NO. ", "№ ")


def made_up_word(rng: Chance) -> str:
    if rng.flip(0.2):
        return "".join(rng.choices(string.ascii_lowercase, k=rng.randint(1, 7)))
    letters: list[str] = []
    for _ in range(rng.randint(1, 3)):
        letters += rng.choices("bbccdddffgghhjklllmmnnnpprrrrsssstttvwxyzq", k=rng.choice((0, 1, 1, 1, 1, 2)))
        letters += rng.choices("aaaeeeeiiioouuy", k=rng.choice((1, 1, 1, 2)))
        letters += rng.choices("cdfgklllmnnprrsstt", k=rng.choice((0, 0, 1))) * rng.choice((1, 1, 1, 2))
    if rng.flip(0.3):
        letters[rng.randrange(len(letters))] = rng.choice(ACCENTED)
    return "".join(letters)


def number(rng: Chance) -> str:
    digits = list(str(rng.randrange(1, 10 ** rng.choice((1, 2, 2, 3, 3, 3, 4, 4, 4, 5, 6)))))
    if len(digits) > 1 and rng.flip(0.15):
        # CTC is most apt to drop one of two like digits.
        at = rng.randrange(1, len(digits))
        digits[at] = digits[at - 1] = rng.choice("11" + string.digits)
    return "".join(digits)


def figures(rng: Chance) -> str:
    """Digits that are not a puzzle's number."""
    day, month, year = rng.randint(1, 31), rng.randint(1, 12), rng.randint(1980, 2049)
    mark = rng.choice("//.-")
    return rng.choice(
        (
            f"{rng.randrange(60):0{rng.randint(1, 2)}}:{rng.randrange(60):02}",
            f"{day}{mark}{month:0{rng.randint(1, 2)}}{mark}{year}",
            f"{day} {rng.choice(MONTHS).title()} {year}",
            f"{rng.randrange(10)}/{rng.randint(1, 10)}",
            f"{rng.randint(1, 99)}{rng.choice(',.')}{rng.randrange(1000):03}",
            rng.choice((f"© {year}", f"{day * 3}%", f"{month}x{day}", f"{month}-{day}")),
        )
    )


def term(rng: Chance, digit_share: float) -> str:
    if rng.flip(digit_share):
        return rng.choice((number(rng), rng.choice(NUMBER_SIGNS) + number(rng), figures(rng), number(rng)))
    word = rng.choice(WORDS) if rng.flip(0.45) else made_up_word(rng)
    return word.title() if rng.flip(0.3 + digit_share) else word


def punctuated(rng: Chance, text: str) -> str:
    if rng.flip(0.8):
        return text
    common = ("{},", "{},", "{}.", "{}:", "{}:", "{} -", "{} –", "({})")
    rare = ("{};", "{}!", "{}?", "{}'s", "l’{}", '"{}"', "{} |", "{} &", "{} *", "{} +", "{} ·", "{}.com", "{} •")
    return rng.choice(common if rng.flip(0.7) else rare).format(text)


def phrase(rng: Chance, terms: int, digit_share: float) -> str:
    if rng.flip(0.03):
        letters = rng.choice(OTHER_SCRIPTS)
        return " ".join("".join(rng.choices(letters, k=rng.randint(2, 8))) for _ in range(terms))
    text = " ".join(punctuated(rng, term(rng, digit_share)) for _ in range(terms))
    return text.upper() if rng.flip(0.17) else text


def label(character: str) -> str:
    return LABELLED_AS.get(character, character if character in ALPHABET else FOREIGN)
