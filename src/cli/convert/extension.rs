//! The format to write, from `--to` and from the output's name, which must agree.

use std::path::Path;

use super::arguments::Convert;
use crate::cli::failure::fail;
use crate::{Format, Picture, Result};

/// Other programs would take a file with one of these extensions for what it is not.
const FOREIGN: [&str; 15] =
    ["avif", "csv", "doc", "docx", "eps", "heic", "htm", "html", "jxl", "odt", "ps", "xls", "xlsx", "xml", "zip"];

pub fn format_for(arguments: &Convert) -> Result<Format> {
    let format = match &arguments.output {
        Some(path) => agreed(arguments.to, path)?,
        None => arguments.to.unwrap_or(Format::Json),
    };
    if format != Format::Pdf && (arguments.per_page.is_some() || arguments.paper.is_some()) {
        fail!(Usage, "--per-page and --paper are for a PDF; add --to pdf, or name the output FILE.pdf");
    }
    Ok(format)
}

pub fn is_drawing(format: Format) -> bool {
    matches!(format, Format::Svg | Format::Png | Format::Pdf)
}

pub fn of(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

fn agreed(chosen: Option<Format>, path: &Path) -> Result<Format> {
    let extension = of(path);
    let named = match &extension[..] {
        "jsonl" => Some(Format::Json),
        "txt" => chosen.filter(|&format| !is_drawing(format)).or(Some(Format::Json)),
        name => name.parse().ok(),
    };
    let path = path.display();
    match (chosen, named) {
        (Some(chosen), Some(named)) if chosen != named => {
            fail!(Usage, "{path} names the {named} format, not {chosen}; end it in .{}", chosen.extension())
        }
        (_, None) if FOREIGN.contains(&&extension[..]) || Picture::can_encode(&extension) => {
            fail!(Usage, "{path} names a format that convert does not write; use .json, .txt, .svg, .png or .pdf")
        }
        _ => Ok(chosen.or(named).unwrap_or(Format::Json)),
    }
}
