//! Reading a JPEG scan's symbols, with one table look-up and no branch for most.

/// Codes up to this long are looked up directly; the table then still fits the fastest cache.
const DIRECT_BITS: u32 = 11;
/// More than a block has coefficients.
const TO_THE_END: u8 = 64;

#[derive(Clone, Copy, Default)]
#[repr(C, align(4))]
struct Code {
    /// With the value's bits. 0 where there is no such code.
    whole_length: u8,
    value_length: u8,
    /// The zeros before the value, plus one.
    step: u8,
}

pub struct Table {
    direct: Box<[Code; 1 << DIRECT_BITS]>,
    /// Each longer code, after the first 16 bits that follow it in order.
    longer: Vec<(u32, Code)>,
}

impl Table {
    /// From the number of codes of each length, and their symbols. `None` if they do not make a code.
    pub fn new(counts: &[u8], symbols: &[u8]) -> Option<Table> {
        let mut table = Table { direct: Box::new([Code::default(); 1 << DIRECT_BITS]), longer: Vec::new() };
        let lengths = (1..=16u8).zip(counts).flat_map(|(length, &count)| std::iter::repeat_n(length, count.into()));
        let mut start = 0u32;
        for (length, &symbol) in lengths.zip(symbols) {
            let (zeros, value_length) = (symbol >> 4, symbol & 15);
            let step = if value_length == 0 && zeros != 15 { TO_THE_END } else { zeros + 1 };
            let code = Code { whole_length: length + value_length, value_length, step };
            let end = start + (1 << (16 - length));
            if u32::from(length) <= DIRECT_BITS {
                let [first, last] = [start, end].map(|bits| (bits >> (16 - DIRECT_BITS)) as usize);
                table.direct.get_mut(first..last)?.fill(code);
            } else {
                table.longer.push((end, code));
            }
            start = end;
        }
        Some(table)
    }

    #[inline(never)]
    fn longer_code(&self, bits: u32) -> Option<Code> {
        self.longer.get(self.longer.partition_point(|&(end, _)| end <= bits)).map(|&(_, code)| code)
    }
}

/// Copies a scan's bytes up to its next marker, without the 0 that follows each 255. Returns what follows the marker.
pub fn unstuff<'a>(mut scan: &'a [u8], bytes: &mut Vec<u8>) -> &'a [u8] {
    bytes.clear();
    loop {
        let (plain, rest) = scan.split_at(memchr::memchr(0xff, scan).unwrap_or(scan.len()));
        bytes.extend_from_slice(plain);
        scan = match rest {
            [_, 0, rest @ ..] => {
                bytes.push(0xff);
                rest
            }
            [_, 0xff, ..] => &rest[1..],
            _ => return rest.get(2..).unwrap_or_default(),
        };
    }
}

/// A place in unstuffed bytes. Past their end it reads zeros, which [`Bits::is_at_end`] then shows.
pub struct Bits<'a> {
    bytes: &'a [u8],
    next_byte: usize,
    /// The next bits, from the top. At least 25 are there between symbols.
    buffer: u64,
    buffered: u32,
}

impl<'a> Bits<'a> {
    pub fn new(bytes: &'a [u8]) -> Bits<'a> {
        let mut bits = Bits { bytes, next_byte: 0, buffer: 0, buffered: 0 };
        bits.refill();
        bits
    }

    #[inline(always)]
    fn refill(&mut self) {
        let word = match self.bytes.get(self.next_byte..self.next_byte + 8) {
            Some(eight) => eight.try_into().unwrap_or_default(),
            None => padded(self.bytes.get(self.next_byte..).unwrap_or_default()),
        };
        self.buffer |= u64::from_be_bytes(word) >> self.buffered;
        self.next_byte += (63 - self.buffered as usize) / 8;
        self.buffered |= 56;
    }

    /// The next value, and how far it lies from the one before. `None` if the bits are no code.
    #[inline(always)]
    pub fn symbol(&mut self, table: &Table) -> Option<(i32, usize)> {
        // Looked up first, so that the next symbol does not wait for the refill.
        let mut code = table.direct[(self.buffer >> (64 - DIRECT_BITS)) as usize];
        self.refill();
        if code.whole_length == 0 {
            code = table.longer_code((self.buffer >> 48) as u32)?;
        }
        let largest = (1 << code.value_length) - 1;
        let bits = (self.buffer >> (64 - code.whole_length)) as i32 & largest;
        self.buffer <<= code.whole_length;
        self.buffered -= u32::from(code.whole_length);
        // The lower half of the bit patterns stands for the negative values.
        let is_negative = (bits - (largest >> 1) - 1) >> 31;
        Some((bits - (largest & is_negative), code.step.into()))
    }

    /// Whether all the bytes have been read, and no more.
    pub fn is_at_end(&self) -> bool {
        (self.next_byte * 8 - self.buffered as usize).div_ceil(8) == self.bytes.len()
    }
}

#[cold]
fn padded(last: &[u8]) -> [u8; 8] {
    std::array::from_fn(|at| last.get(at).copied().unwrap_or(0))
}
