//! Measuring what a page would unpack, since hayro unpacks anything.

use std::collections::HashSet;
use std::io::{self, Read};

use flate2::read::ZlibDecoder;
use hayro::hayro_syntax::object::dict::keys::{CONTENTS, HEIGHT, RESOURCES, SMASK, WIDTH, XOBJECT};
use hayro::hayro_syntax::object::{Array, Dict, ObjectIdentifier, Stream};
use hayro::hayro_syntax::page::Page;

use crate::base::error::{Result, fail};
use crate::base::limits::{MAX_FORM_DEPTH, MAX_PAGE_CONTENT_BYTES, check_pixels};

/// Deflate cannot pack more tightly.
const TIGHTEST_PACKING: u64 = 1032;

pub fn check(page: &Page) -> Result<()> {
    let several = page.raw().get::<Array>(CONTENTS).map(|list| list.iter::<Stream>().collect::<Vec<_>>());
    check_contents(&several.unwrap_or_else(|| page.raw().get::<Stream>(CONTENTS).into_iter().collect()))?;
    check_objects(&page.resources().x_objects, &mut HashSet::new(), 1)
}

fn check_contents(streams: &[Stream]) -> Result<()> {
    let packed: Vec<_> = streams.iter().map(Stream::raw_data).collect();
    if packed.iter().map(|bytes| bytes.len() as u64 * TIGHTEST_PACKING).sum::<u64>() <= MAX_PAGE_CONTENT_BYTES {
        return Ok(());
    }
    let mut room = MAX_PAGE_CONTENT_BYTES;
    for bytes in &packed {
        let unpacked = io::copy(&mut ZlibDecoder::new(&bytes[..]).take(room + 1), &mut io::sink());
        let Some(left) = room.checked_sub(unpacked.unwrap_or(bytes.len() as u64)) else {
            fail!(
                TooLarge,
                "the page is past the limit of {} MiB of drawing commands; save it as a picture",
                MAX_PAGE_CONTENT_BYTES >> 20
            );
        };
        room = left;
    }
    Ok(())
}

fn picture_size(stream: &Stream) -> Option<(u32, u32)> {
    stream.dict().get::<u32>(WIDTH).zip(stream.dict().get::<u32>(HEIGHT))
}

/// The pictures and forms that can be drawn at this depth.
fn check_objects(objects: &Dict, seen: &mut HashSet<ObjectIdentifier>, depth: usize) -> Result<()> {
    let streams = objects.keys().filter_map(|name| objects.get::<Stream>(name));
    // Forms often share the page's resources, so all of one depth are noted before any is entered.
    let unseen: Vec<Stream> = streams.filter(|stream| seen.insert(stream.obj_id())).collect();
    for stream in unseen {
        if let Some(size) = picture_size(&stream) {
            let mask = stream.dict().get::<Stream>(SMASK).as_ref().and_then(picture_size);
            for (width, height) in [size].into_iter().chain(mask) {
                check_pixels(width.max(1).into(), height.max(1).into())?;
            }
            continue;
        }
        if depth > MAX_FORM_DEPTH {
            fail!(TooLarge, "the page is past the limit of {MAX_FORM_DEPTH} nested forms; print it to a new PDF");
        }
        check_contents(std::slice::from_ref(&stream))?;
        if let Some(inner) = stream.dict().get::<Dict>(RESOURCES).and_then(|resources| resources.get::<Dict>(XOBJECT)) {
            check_objects(&inner, seen, depth + 1)?;
        }
    }
    Ok(())
}
