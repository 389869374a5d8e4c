//! How Penpa+ packs a text into a link: abbreviated, deflated, and in Base64.

use std::io::{Read, Write};

use base64::Engine;
use base64::engine::general_purpose::{STANDARD, STANDARD_NO_PAD};
use flate2::Compression;
use flate2::read::DeflateDecoder;
use flate2::write::DeflateEncoder;

use crate::base::error::{ErrorKind, Result, fail};
use crate::base::limits::MAX_INFLATED_BYTES;

/// What follows a "z", and the quoted word that the pair stands for.
const ABBREVIATIONS: &str = "9qa Qpu_q Apu_a Ggrid Medit_mode Ssurface Lline ElineE Wwall Ccage Nnumber Ysymbol \
    Pspecial Bboard Rcommand_redo Ucommand_undo 8command_replay 1numberS Ffreeline 2freelineE Tthermo 3arrows \
    Ddirection 0squareframe 5polygon 4deletelineE 6killercages 7nobulbthermo ___a";
/// The header's texts are HTML, in a list that commas divide. "&" is escaped first and restored last.
const ESCAPES: [(&str, &str); 6] =
    [("&", "&amp;"), ("<", "&lt;"), (">", "&gt;"), ("%", "&#37;"), (",", "%2C"), ("\n", "%2D")];
/// Penpa+ writes these too.
const OTHER_ESCAPES: [(&str, &str); 3] = [("&", "%2E"), ("=", "%2F"), ("\n", "<br>")];
pub const TITLE_LABEL: &str = "Title: ";
pub const AUTHOR_LABEL: &str = "Author: ";

pub fn pack_field(label: &str, text: &str) -> String {
    label.to_owned() + &ESCAPES.iter().fold(text.to_owned(), |text, (plain, escape)| text.replace(plain, escape))
}

pub fn unpack_field(label: &str, field: &str) -> String {
    let escaped = field.strip_prefix(label).unwrap_or(field).to_owned();
    OTHER_ESCAPES.iter().chain(ESCAPES.iter().rev()).fold(escaped, |text, (plain, escape)| text.replace(escape, plain))
}

pub fn pack(text: &str) -> Result<String> {
    let mut deflater = DeflateEncoder::new(Vec::new(), Compression::best());
    deflater.write_all(text.replace('z', "zZ").as_bytes())?;
    Ok(STANDARD.encode(deflater.finish()?))
}

pub fn unpack(payload: &str) -> Result<String> {
    let damaged = || ErrorKind::Parse.because("the Penpa+ link is damaged or cut short; copy all of it");
    // Deflated data marks its own end, so what follows it does no harm.
    let mut symbols: String =
        payload.chars().take_while(|&c| c.is_ascii_alphanumeric() || c == '+' || c == '/').collect();
    // A last "+" that became a space has been trimmed.
    symbols += &"+".repeat(symbols.len().next_multiple_of(4) - symbols.len());
    let deflated = STANDARD_NO_PAD.decode(symbols).map_err(|_| damaged())?;
    let mut bytes = Vec::new();
    DeflateDecoder::new(&deflated[..])
        .take(MAX_INFLATED_BYTES as u64 + 1)
        .read_to_end(&mut bytes)
        .map_err(|_| damaged())?;
    if bytes.len() > MAX_INFLATED_BYTES {
        fail!(TooLarge, "the link expands to more than {MAX_INFLATED_BYTES} bytes, which no puzzle needs");
    }
    let short = String::from_utf8_lossy(&bytes);
    let (mut text, mut chars) = (String::new(), short.chars());
    while let Some(c) = chars.next() {
        match (c == 'z').then(|| chars.next()).flatten() {
            None | Some('Z') => text.push(c),
            Some('O') => text += "null",
            Some(code) => match ABBREVIATIONS.split(' ').find_map(|entry| entry.strip_prefix(code)) {
                Some(word) => text += &format!("\"{word}\""),
                None => text.extend([c, code]),
            },
        }
    }
    Ok(text)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_last_plus_may_be_lost() {
        let mut rng = fastrand::Rng::with_seed(0);
        let mut lost = 0;
        for _ in 0..1000 {
            let text: String = (0..300).map(|_| rng.lowercase()).collect();
            let packed = pack(&text).unwrap();
            lost += usize::from(packed.ends_with('+'));
            assert_eq!(unpack(packed.strip_suffix('+').unwrap_or(&packed)).unwrap(), text);
        }
        assert!(lost > 0);
    }
}
