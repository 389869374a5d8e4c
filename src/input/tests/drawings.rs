//! SVG with text and pictures.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;

use super::*;

fn svg(content: &str) -> String {
    format!(r#"<svg xmlns="http://www.w3.org/2000/svg" width="132" height="66">{content}</svg>"#)
}

fn ink(drawing: &str) -> usize {
    decoded(drawing.as_bytes()).unwrap().upright().pixels().filter(|pixel| pixel[0] < 128).count()
}

#[test]
fn text_is_drawn_whatever_font_it_asks_for() {
    let text = |font: &str| ink(&svg(&format!(r#"<text x="9" y="40" font-size="30" font-family="{font}">17</text>"#)));
    assert!(text("serif") > 10_000);
    assert_eq!(text("serif"), text("Nonesuch"));
}

#[test]
fn a_long_prologue_is_passed_over_and_a_web_page_is_not_a_drawing() {
    let drawing = svg(r#"<rect width="9" height="9"/>"#);
    let prologue = format!("\u{feff}<?xml version=\"1.0\"?>\n<!-- <html> {} -->\n", "terms ".repeat(900));
    assert_eq!(ink(&format!("{prologue}{drawing}")), ink(&drawing));
    assert!(Document::open(format!("<!DOCTYPE html><html>{drawing}</html>")).unwrap().is_text());
}

#[test]
fn an_embedded_picture_is_drawn() {
    for (name, source) in
        [("grey-baseline.jpg", "grey.png"), ("colour-420.jpg", "colour.png"), ("colour.png", "colour.png")]
    {
        let drawing = svg(&format!(r#"<image href="data:image/png;base64,{}"/>"#, STANDARD.encode(form(name))));
        let (picture, source) = (decoded(drawing.as_bytes()).unwrap(), decoded(&form(source)).unwrap());
        let small = image::imageops::thumbnail(&*picture.upright(), source.width(), source.height());
        assert!(mean_difference(&small, &source.upright()) < 3.0 && picture.not_drawn().is_none(), "{name}");
    }
}

#[test]
fn a_linked_picture_is_never_opened_and_we_say_so() {
    let drawing = svg(&format!(r#"<image href="{FORMS}/one-bit.png"/>"#));
    assert_eq!(ink(&drawing), 0);
    assert!(decoded(drawing.as_bytes()).unwrap().not_drawn().unwrap().contains("a linked picture"));
}
