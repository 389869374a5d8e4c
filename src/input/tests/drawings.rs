//! SVG with text and pictures, and SVG that is too much to draw.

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

/// Definitions `n0` to `n{levels}`, where each is made by `wrap` from a reference to the one before.
fn nested(levels: usize, innermost: &str, wrap: impl Fn(&str, &str) -> String) -> String {
    let outer = (1..=levels).map(|level| wrap(&format!("n{level}"), &format!("#n{}", level - 1)));
    format!("<defs>{innermost}{}</defs>", outer.collect::<String>())
}

#[test]
fn a_drawing_that_is_too_much_to_draw_is_refused_by_its_limit() {
    let page = |more: &str| format!(r#"<rect width="132" height="66" {more}/>"#);
    let filtered = |steps: &str| format!(r#"<filter id="f">{steps}</filter>{}"#, page(r#"filter="url(#f)""#));
    let used = |levels: usize, innermost: &str| {
        let group = |name: &str, inner: &str| {
            format!(r#"<g id="{name}">{}</g>"#, format!(r#"<use href="{inner}"/>"#).repeat(10))
        };
        format!(r##"{}<use href="#n{levels}"/>"##, nested(levels, innermost, group))
    };
    let marker = |name: &str, inner: &str| {
        format!(r#"<marker id="{name}"><path d="M0 0{}" marker-mid="url({inner})"/></marker>"#, "h1".repeat(40))
    };
    let tiled = |name: &str, inner: &str| {
        let shapes = page(&format!(r#"fill="url({inner})""#)).repeat(9);
        format!(r#"<pattern id="{name}" width="132" height="66" patternUnits="userSpaceOnUse">{shapes}</pattern>"#)
    };
    let drawings = [
        (page("").repeat(1100), "coats of paint"),
        (used(3, &page(r#"id="n0" opacity=".5""#)), "coats of paint"),
        (filtered(&r#"<feGaussianBlur stdDeviation="9"/>"#.repeat(50)), "coats of paint"),
        (filtered(&format!(r#"<feConvolveMatrix order="30" kernelMatrix="{}"/>"#, "1 ".repeat(900))), "coats of paint"),
        (nested(3, "", tiled) + &page(r#"fill="url(#n3)""#), "coats of paint"),
        (r#"<path d="M0 0H132" stroke="red" stroke-dasharray=".0003"/>"#.repeat(9), "lines, curves and dashes"),
        (format!(r#"<path d="M0 0{}"/>"#, "l132 66-132-66".repeat(16_000)), "pixels of lines"),
        (used(4, &format!(r#"<path id="n0" d="M0 0{}"/>"#, "h0".repeat(9000))), "repeats written out"),
        (nested(6, "", marker) + r#"<path d="M0 0h1h1" marker-mid="url(#n6)"/>"#, "repeats written out"),
    ];
    for (drawing, limit) in drawings {
        let error = decoded(svg(&drawing).as_bytes()).err().expect(limit);
        assert!(error.kind() == ErrorKind::TooLarge && error.to_string().contains(limit), "{limit}: {error}");
    }
}

#[test]
fn a_drawing_with_a_shadow_and_dotted_cages_is_drawn() {
    let shadow =
        r#"<filter id="f"><feDropShadow/></filter><rect width="132" height="66" fill="white" filter="url(#f)"/>"#;
    let cage = |at: usize| {
        let (x, y) = (at % 33 * 4, at / 33 * 4);
        format!(
            r#"<rect x="{x}" y="{y}" width="3" height="3" fill="none" stroke="black" stroke-width=".2" stroke-dasharray=".2" opacity=".9"/>"#
        )
    };
    assert!(ink(&svg(&format!("{shadow}{}", (0..500).map(cage).collect::<String>()))) > 30_000);
}
