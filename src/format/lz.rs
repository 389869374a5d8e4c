//! Decompression of lz-string's Base64 flavour. The lz-str crate, which writes it, has no cap on its output.

use std::ops::Range;

use crate::base::error::{ErrorKind, Result, fail};
use crate::base::limits::MAX_INFLATED_BYTES;

const ALPHABET: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
const RESERVED_CODES: usize = 3;

pub fn decompress(payload: &str) -> Result<String> {
    let damaged = || ErrorKind::Parse.because("the link is damaged or cut short; copy all of it");
    let sextets = payload.bytes().map_while(|c| ALPHABET.iter().position(|&known| known == c));
    let mut bits = sextets.flat_map(|sextet| (0..6).rev().map(move |bit| sextet >> bit & 1));
    let mut read =
        |width: u32| (0..width).try_fold(0, |value, place| Some(value | bits.next()? << place)).ok_or_else(damaged);
    // Every table entry has been output before, so it is kept as a range of the output.
    let (mut output, mut table) = (Vec::<u16>::new(), Vec::<Range<usize>>::new());
    let mut previous: Option<Range<usize>> = None;
    loop {
        let start = output.len();
        match read((table.len() + RESERVED_CODES).ilog2() + 1)? {
            2 => return Ok(String::from_utf16_lossy(&output)),
            code @ (0 | 1) => {
                output.push(read(8 << code)? as u16);
                table.push(start..start + 1);
            }
            code => match (table.get(code - RESERVED_CODES), &previous) {
                (Some(entry), _) => output.extend_from_within(entry.clone()),
                (None, Some(previous)) if code - RESERVED_CODES == table.len() => {
                    output.extend_from_within(previous.clone());
                    output.push(output[previous.start]);
                }
                _ => return Err(damaged()),
            },
        }
        if output.len() > MAX_INFLATED_BYTES {
            fail!(TooLarge, "the link expands to more than {MAX_INFLATED_BYTES} bytes, which no puzzle needs");
        }
        table.extend(previous.replace(start..output.len()).map(|previous| previous.start..start + 1));
    }
}
