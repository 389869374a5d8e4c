//! An input's bytes, in memory or mapped.

use std::io::Read;

use crate::base::error::{Result, fail};
use crate::base::limits::MAX_FILE_BYTES;

/// Larger files are mapped, so that a long book does not have to stay in memory.
#[cfg(not(target_family = "wasm"))]
const LARGEST_FILE_READ_WHOLE: u64 = 32 << 20;

pub(crate) enum Bytes {
    Owned(Vec<u8>),
    #[cfg(not(target_family = "wasm"))]
    Mapped(memmap2::Mmap),
}

impl Bytes {
    #[cfg(not(target_family = "wasm"))]
    pub fn of_file(path: &std::path::Path) -> Result<Bytes> {
        let file = std::fs::File::open(path)?;
        let metadata = file.metadata()?;
        if metadata.is_dir() {
            fail!(Io, "it is a folder, not a file");
        }
        check_size(metadata.len())?;
        let len = metadata.len();
        // With no room for a copy, the file is held in memory.
        let copy = if len > LARGEST_FILE_READ_WHOLE { mapped_copy(&file, len).ok() } else { None };
        let bytes = match copy {
            Some(map) => Bytes::Mapped(map),
            None if len > LARGEST_FILE_READ_WHOLE => Bytes::of_stream(std::fs::File::open(path)?, len as usize)?,
            None => return Bytes::of_stream(file, len as usize),
        };
        if (bytes.as_ref().len() as u64) < len {
            fail!(Io, "the file was shortened while it was read; try again when nothing is writing it");
        }
        Ok(bytes)
    }

    pub fn of_stream(stream: impl Read, expected_len: usize) -> Result<Bytes> {
        let mut bytes = Vec::with_capacity(expected_len + 1);
        stream.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)?;
        check_size(bytes.len() as u64)?;
        Ok(Bytes::Owned(bytes))
    }

    /// Lets the system forget the parts of a mapped file that were read so far.
    pub fn release(&self) {
        #[cfg(unix)]
        if let Bytes::Mapped(map) = self {
            // SAFETY: the map is shared and read-only, so dropped pages are read again unchanged.
            _ = unsafe { map.unchecked_advise(memmap2::UncheckedAdvice::DontNeed) };
        }
    }
}

impl AsRef<[u8]> for Bytes {
    fn as_ref(&self) -> &[u8] {
        match self {
            Bytes::Owned(bytes) => bytes,
            #[cfg(not(target_family = "wasm"))]
            Bytes::Mapped(map) => map,
        }
    }
}

/// Reading the map of a file that another program has shortened ends the process, so a nameless copy is mapped.
#[cfg(not(target_family = "wasm"))]
fn mapped_copy(file: &std::fs::File, len: u64) -> std::io::Result<memmap2::Mmap> {
    let mut copy = tempfile::tempfile()?;
    std::io::copy(&mut file.take(len), &mut copy)?;
    // SAFETY: no other program can open the copy, and this one only reads it.
    unsafe { memmap2::Mmap::map(&copy) }
}

fn check_size(len: u64) -> Result<()> {
    if len > MAX_FILE_BYTES {
        fail!(TooLarge, "the file is past the limit of {} GiB; split it", MAX_FILE_BYTES >> 30);
    }
    Ok(())
}
