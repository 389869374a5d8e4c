//! The format to write, from `--to` and from the output's name, which must agree.

use std::path::Path;

use super::flags::{PrintingFlags, WritingFlags};
use crate::cli::failure::fail;
use crate::{Format, Picture, Result};

/// Other programs would take a file with one of these extensions for what it is not.
const FOREIGN: [&str; 15] =
    ["avif", "csv", "doc", "docx", "eps", "heic", "htm", "html", "jxl", "odt", "ps", "xls", "xlsx", "xml", "zip"];

pub fn format_for(flags: &WritingFlags) -> Result<Format> {
    let format = match flags.file() {
        Some(path) => agreed(flags.to, path)?,
        None => flags.to.unwrap_or(Format::Json),
    };
    if format != Format::Pdf && flags.printing != PrintingFlags::default() {
        fail!(
            Usage,
            "--per-page, --paper, --gutter and --title-page are for a PDF; add --to pdf, or name the output FILE.pdf"
        );
    }
    Ok(format)
}

pub fn is_drawing(format: Format) -> bool {
    matches!(format, Format::Svg | Format::Png | Format::Pdf)
}

/// Whether a file of this name holds any number of puzzles, one a line.
pub fn is_list(path: &Path) -> bool {
    matches!(&of(path)[..], "jsonl" | "sdm")
}

fn of(path: &Path) -> String {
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
            fail!(Usage, "{path} names a format that cannot be written; use .json, .txt, .sdm, .svg, .png or .pdf")
        }
        _ => Ok(chosen.or(named).unwrap_or(Format::Json)),
    }
}
