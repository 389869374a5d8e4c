//! PDF pages that are too much to draw, or cannot be drawn in full.

use super::*;

fn stream(entries: &str, content: &str) -> String {
    format!("<<{entries}/Length {}>>\nstream\n{content}\nendstream", content.len())
}

/// One page, 200 points square. Further objects are numbered from 5.
pub fn pdf(entries: &str, content: &str, others: &[String]) -> Vec<u8> {
    let page = format!("<</Type/Page/Parent 2 0 R/MediaBox[0 0 200 200]/Contents 4 0 R{entries}>>");
    let first = [
        "<</Type/Catalog/Pages 2 0 R>>".into(),
        "<</Type/Pages/Count 1/Kids[3 0 R]>>".into(),
        page,
        stream("", content),
    ];
    let objects =
        (1..).zip(first.iter().chain(others)).map(|(number, object)| format!("{number} 0 obj\n{object}\nendobj\n"));
    format!("%PDF-1.4\n{}trailer\n<</Root 1 0 R>>\n%%EOF\n", objects.collect::<String>()).into_bytes()
}

/// Forms within forms, each drawn so many times by the one above it.
fn nested(depth: usize, times: usize, innermost: &str) -> Vec<u8> {
    let holding = |number: usize| format!("/Resources<</XObject<</X {number} 0 R>>>>");
    let form = |level: usize| {
        let (resources, content) = if level == depth {
            (String::new(), innermost.into())
        } else {
            (holding(5 + level), "/X Do ".repeat(times))
        };
        stream(&format!("/Subtype/Form/BBox[0 0 200 200]{resources}"), &content)
    };
    pdf(&holding(5), "/X Do", &(1..=depth).map(form).collect::<Vec<_>>())
}

#[test]
fn forms_are_drawn_to_the_limit_and_refused_past_it() {
    const BLACK_PAGE: &str = "0 0 200 200 re f";
    assert_eq!(decoded(&nested(50, 1, BLACK_PAGE)).unwrap().upright()[(900, 900)][0], 0);
    assert!(message(&nested(51, 1, BLACK_PAGE)).contains("50 nested forms"));
}

#[test]
fn a_page_that_is_too_much_to_draw_is_refused_by_its_limit() {
    let pages = [
        (pdf("", &"0 0 m 200 190 l S ".repeat(21_000), &[]), "pixels of lines"),
        (pdf("", "[0.00001 0.00001] 0 d 0 9 m 200 9 l S", &[]), "lines, curves and dashes"),
        (pdf("", &"0 0 200 200 re f ".repeat(1100), &[]), "coats of paint"),
        (nested(40, 2, &format!("0 0 m {} S", "0 0 l ".repeat(500))), "lines, curves and dashes"),
    ];
    for (page, limit) in pages {
        assert!(message(&page).contains(limit), "{}", message(&page));
    }
}

#[test]
fn a_page_as_full_as_a_newspapers_is_drawn() {
    let lines = format!("({}) ' ", "lorem ipsum dolor ".repeat(14)).repeat(160);
    let font = "/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Times-Roman>>>>>>";
    let picture = decoded(&pdf(font, &format!("BT /F 1.8 Tf 1.2 TL 2 198 Td {lines} ET"), &[])).unwrap();
    assert!(picture.upright().pixels().filter(|pixel| pixel[0] < 128).count() > 100_000);
    assert_eq!((picture.not_drawn(), picture.is_one_bit()), (None, false));
}

#[test]
fn what_is_not_drawn_is_named() {
    let annotations = [
        "/Subtype/Ink/InkList[[1 1 9 9]]",
        "/Subtype/Ink/InkList[[1 1 9 9]]/F 2",
        "/Subtype/Widget/FT/Tx/V(7)",
        "/Subtype/Widget/Parent<</FT/Tx/V(8)>>",
        "/Subtype/Widget/FT/Tx/V()",
        "/Subtype/Link",
    ];
    let listed = annotations.map(|entries| format!("<</Rect[0 0 9 9]{entries}>>")).concat();
    let picture = decoded(&pdf(&format!("/Annots[{listed}]"), "", &[])).unwrap();
    assert!(picture.not_drawn().unwrap().contains(": 2 filled form fields and 1 pen annotation."));
    let broken =
        stream("/Subtype/Image/Width 9/Height 9/ColorSpace/DeviceGray/BitsPerComponent 8/Filter/DCTDecode", "?");
    let picture = decoded(&pdf("/Resources<</XObject<</X 5 0 R>>>>", "200 0 0 200 0 0 cm /X Do", &[broken])).unwrap();
    assert!(picture.not_drawn().unwrap().contains("a damaged picture"));
}

#[test]
fn a_scan_in_a_pdf_is_known_as_one_bit() {
    let is_one_bit = |entries: &str, side: u32| {
        let scan = stream(&format!("/Subtype/Image/Width 8/Height 8{entries}"), &"scan".repeat(16));
        let page = pdf("/Resources<</XObject<</X 5 0 R>>>>", &format!("{side} 0 0 {side} 0 0 cm /X Do"), &[scan]);
        decoded(&page).unwrap().is_one_bit()
    };
    assert!(is_one_bit("/ColorSpace/DeviceGray/BitsPerComponent 1", 200) && is_one_bit("/ImageMask true", 150));
    assert!(!is_one_bit("/ColorSpace/DeviceGray/BitsPerComponent 8", 200) && !is_one_bit("/ImageMask true", 20));
}
