//! What a JPEG says before its first scan.

use std::collections::HashSet;

use super::huffman::Table;

pub const END_OF_IMAGE: u8 = 0xd9;
pub const START_OF_SCAN: u8 = 0xda;

pub struct Segment<'a> {
    pub marker: u8,
    pub content: &'a [u8],
    /// Everything after it.
    pub rest: &'a [u8],
}

/// Each segment that has content. A thumbnail, which has markers of its own, stays inside its segment.
pub fn segments(data: &[u8]) -> impl Iterator<Item = Segment<'_>> {
    let mut unread = data;
    std::iter::from_fn(move || {
        let start = unread.windows(2).position(|pair| matches!(pair, [0xff, 0xc0..=0xcf | 0xda..=0xfe]))?;
        let [_, marker, high, low, ref after @ ..] = unread[start..] else { return None };
        let (content, rest) = after.split_at_checked(usize::from(u16::from_be_bytes([high, low])).saturating_sub(2))?;
        unread = rest;
        Some(Segment { marker, content, rest })
    })
}

/// Whether a scan has begun for the last bit of every coefficient. A progressive JPEG has several.
pub fn has_every_scan(data: &[u8]) -> bool {
    let (mut components, mut finished) = (0, HashSet::new());
    for Segment { marker, content, .. } in segments(data) {
        match (marker, content) {
            (0xc0..=0xc2, [_, _, _, _, _, count, ..]) => components = usize::from(*count),
            (START_OF_SCAN, [_, scanned @ .., first, last, bits]) if bits & 15 == 0 => {
                finished
                    .extend(scanned.iter().step_by(2).flat_map(|id| (*first..=*last).map(move |place| (id, place))));
            }
            _ => {}
        }
    }
    finished.len() == 64 * components
}

pub struct Component {
    /// Its blocks across and down in each unit of the scan.
    pub blocks: [usize; 2],
    /// In zigzag order.
    pub quantisers: [u16; 64],
    pub dc: Table,
    pub ac: Table,
}

/// A JPEG as cameras write it: grey or YCbCr, in one sequential scan.
pub struct Baseline<'a> {
    pub size: [usize; 2],
    pub components: Vec<Component>,
    /// The units between restart markers, or 0.
    pub restart_interval: usize,
    pub scan: &'a [u8],
}

/// The count of codes of each length, and their symbols.
type Codes<'a> = (&'a [u8], &'a [u8]);

/// The tables defined so far, by their numbers.
#[derive(Default)]
struct Tables<'a> {
    quantisers: [Option<[u16; 64]>; 4],
    /// For DC and for AC.
    codes: [[Option<Codes<'a>>; 4]; 2],
}

impl<'a> Tables<'a> {
    fn add_quantisers(&mut self, mut content: &[u8]) -> Option<()> {
        while let [kind, rest @ ..] = content {
            let width = usize::from(kind >> 4) + 1;
            let (values, rest) = rest.split_at_checked(64 * width)?;
            let value =
                |at: usize| values[at * width..][..width].iter().fold(0, |high: u16, &low| high << 8 | u16::from(low));
            *self.quantisers.get_mut(usize::from(kind & 15))? = Some(std::array::from_fn(value));
            content = rest;
        }
        Some(())
    }

    fn add_codes(&mut self, mut content: &'a [u8]) -> Option<()> {
        while let [kind, rest @ ..] = content {
            let (counts, rest) = rest.split_at_checked(16)?;
            let (symbols, rest) = rest.split_at_checked(counts.iter().copied().map(usize::from).sum())?;
            *self.codes.get_mut(usize::from(kind >> 4))?.get_mut(usize::from(kind & 15))? = Some((counts, symbols));
            content = rest;
        }
        Some(())
    }

    fn component(&self, [id, blocks, quantisers]: [u8; 3], [scanned_id, codes]: [u8; 2]) -> Option<Component> {
        let table = |class: usize, number: u8| {
            let (counts, symbols) = (*self.codes[class].get(usize::from(number))?)?;
            Table::new(counts, symbols)
        };
        let component = Component {
            blocks: [blocks >> 4, blocks & 15].map(usize::from),
            quantisers: (*self.quantisers.get(usize::from(quantisers))?)?,
            dc: table(0, codes >> 4)?,
            ac: table(1, codes & 15)?,
        };
        (id == scanned_id && id != b'R').then_some(component)
    }
}

impl Baseline<'_> {
    /// `None` for any other kind of JPEG, and for one that is damaged.
    pub fn read(data: &[u8]) -> Option<Baseline<'_>> {
        let (mut tables, mut frame, mut restart_interval) = (Tables::default(), None, 0);
        for Segment { marker, content, rest } in segments(data) {
            match (marker, content) {
                (0xdb, _) => tables.add_quantisers(content)?,
                (0xc4, _) => tables.add_codes(content)?,
                (0xdd, &[high, low]) => restart_interval = u16::from_be_bytes([high, low]).into(),
                (0xc0 | 0xc1, _) => frame = Some(content),
                // Adobe's way to say that the planes are RGB.
                (0xee, [b'A', b'd', b'o', b'b', b'e', .., 0]) => return None,
                (START_OF_SCAN, [_, scanned @ .., _, _, _]) => {
                    let [8, y_high, y_low, x_high, x_low, _, ref listed @ ..] = *frame? else { return None };
                    let (listed, scanned) = (listed.as_chunks().0, scanned.as_chunks().0);
                    let pairs = listed.iter().zip(scanned).map(|(&listed, &scanned)| tables.component(listed, scanned));
                    let mut components = pairs.collect::<Option<Vec<Component>>>()?;
                    match &mut components[..] {
                        [grey] if listed.len() == 1 => grey.blocks = [1, 1],
                        [Component { blocks: [1 | 2, 1 | 2], .. }, blue, red]
                            if listed.len() == 3 && [blue.blocks, red.blocks] == [[1, 1]; 2] => {}
                        _ => return None,
                    }
                    let size = [[x_high, x_low], [y_high, y_low]].map(|pair| u16::from_be_bytes(pair).into());
                    return Some(Baseline { size, components, restart_interval, scan: rest });
                }
                _ => {}
            }
        }
        None
    }
}
