//! TIFFs that are small enough to write out by hand.

use super::*;

const BITS: u16 = 258;
const COMPRESSION: u16 = 259;
const PHOTOMETRIC: u16 = 262;
const RESOLUTIONS: [u16; 2] = [282, 283];

struct Page<'a> {
    size: [u32; 2],
    tags: &'a [(u16, u32)],
    strip: &'a [u8],
}

/// Every tag is one SHORT or LONG, but for the resolutions.
fn tiff(pages: &[Page]) -> Vec<u8> {
    let (mut file, mut link) = (b"II*\0\0\0\0\0".to_vec(), 4);
    for page in pages {
        let [width, height] = page.size;
        let mut tags = vec![(256, width), (257, height), (273, file.len() as u32), (279, page.strip.len() as u32)];
        file.extend(page.strip);
        for &(tag, value) in page.tags {
            tags.push((tag, if RESOLUTIONS.contains(&tag) { file.len() as u32 } else { value }));
            file.extend([value, 1].map(u32::to_le_bytes).as_flattened());
        }
        tags.sort_unstable();
        let directory = file.len() as u32;
        file[link..][..4].copy_from_slice(&directory.to_le_bytes());
        file.extend((tags.len() as u16).to_le_bytes());
        for (tag, value) in tags {
            let kind = if RESOLUTIONS.contains(&tag) { 5 } else { 3 + u16::from(value > 0xffff) };
            file.extend([tag, kind].map(u16::to_le_bytes).as_flattened());
            file.extend([1, value].map(u32::to_le_bytes).as_flattened());
        }
        link = file.len();
        file.extend([0; 4]);
    }
    file
}

fn greys(size: [u32; 2], tags: &[(u16, u32)], strip: &[u8]) -> Vec<u8> {
    decoded(&tiff(&[Page { size, tags, strip }])).unwrap().upright().pixels().map(|pixel| pixel[1]).collect()
}

#[test]
fn run_lengths_are_read_in_a_strip_of_any_height() {
    // Each row: 2 white (0111), 3 black (10), 2 white (0111).
    let tags = [(COMPRESSION, 2), (PHOTOMETRIC, 0), (278, u32::MAX)];
    assert_eq!(greys([7, 2], &tags, &[0x79, 0xc0, 0x79, 0xc0]), [255, 255, 0, 0, 0, 255, 255].repeat(2));
    assert!(message(&tiff(&[Page { size: [7, 9], tags: &tags, strip: &[0x79, 0xc0] }])).contains("cut short"));
}

#[test]
fn samples_of_any_depth_are_read() {
    assert_eq!(greys([3, 2], &[(BITS, 4), (PHOTOMETRIC, 1)], &[0x0f, 0x50, 0xa1, 0x20]), [0, 255, 85, 170, 17, 34]);
    assert_eq!(greys([3, 1], &[(BITS, 2), (PHOTOMETRIC, 0)], &[0b0001_1100]), [255, 170, 0]);
    assert_eq!(greys([2, 1], &[(BITS, 16), (PHOTOMETRIC, 1)], &[0, 0x40, 0xff, 0xff]), [64, 255]);
    assert_eq!(greys([2, 1], &[(BITS, 8), (PHOTOMETRIC, 1), (277, 2), (338, 2)], &[9, 255, 9, 0]), [9, 255]);
    assert_eq!(greys([2, 1], &[(BITS, 8), (PHOTOMETRIC, 5), (277, 4)], &[0, 55, 0, 0, 0, 0, 0, 255]), [200, 0]);
}

#[test]
fn a_palette_gives_the_colours() {
    let mut file = std::io::Cursor::new(Vec::new());
    let mut encoder = ::tiff::encoder::TiffEncoder::new(&mut file).unwrap();
    let mut page = encoder.new_image::<::tiff::encoder::colortype::Gray8>(2, 1).unwrap();
    let map: Vec<u16> = (0..=255).chain((0..=255).rev()).chain([7; 256]).map(|level| level * 257).collect();
    page.encoder().write_tag(::tiff::tags::Tag::PhotometricInterpretation, 3u16).unwrap();
    page.encoder().write_tag(::tiff::tags::Tag::ColorMap, &map[..]).unwrap();
    page.write_data(&[10, 200]).unwrap();
    assert_eq!(decoded(file.get_ref()).unwrap().upright().as_raw(), &[10, 245, 7, 200, 55, 7]);
}

#[test]
fn a_standard_fax_gets_square_pixels_and_stays_one_bit() {
    let page = Page { size: [8, 4], tags: &[(PHOTOMETRIC, 0), (282, 204), (283, 98)], strip: &[0, 255, 0, 0] };
    let picture = decoded(&tiff(&[page])).unwrap();
    assert_eq!((picture.width(), picture.height(), picture.is_one_bit()), (8, 8, true));
}

#[test]
fn thumbnails_are_not_pages() {
    let page = |width, tags| Page { size: [width, 1], tags, strip: &[0] };
    let (full, small) = (&[(PHOTOMETRIC, 0), (254, 2)][..], &[(PHOTOMETRIC, 0), (254, 1)][..]);
    let document = Document::open(tiff(&[page(2, small), page(8, full), page(2, small), page(7, full)])).unwrap();
    assert_eq!((1..=document.len()).map(|page| document.picture(page).unwrap().width()).collect::<Vec<_>>(), [8, 7]);
    assert_eq!(decoded(&tiff(&[page(2, small)])).unwrap().width(), 2);
}

#[test]
fn old_style_jpeg_is_read_and_an_unknown_compression_is_named() {
    let (jpeg, source) = (form("colour-420.jpg"), decoded(&form("colour.png")).unwrap());
    let wrapped = |compression| {
        let tags = [(BITS, 8), (COMPRESSION, compression), (PHOTOMETRIC, 2), (277, 3)];
        tiff(&[Page { size: [source.width(), source.height()], tags: &tags, strip: &jpeg }])
    };
    assert!(mean_difference(&decoded(&wrapped(6)).unwrap().upright(), &source.upright()) < 2.0);
    assert!(message(&wrapped(34712)).contains("compression number 34712"));
}
