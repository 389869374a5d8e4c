//! The inputs of a conversion, and the names that their outputs take after.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use crate::Format;
use crate::cli::arguments::sources;
use crate::cli::source::{Order, Source};

/// Stands for an input that is no file.
const NAMELESS: &str = "puzzle";

pub struct Inputs {
    pub sources: Vec<Source>,
    /// Each source's path below the folder that was named, or else its file name.
    pub names: Vec<PathBuf>,
}

impl Inputs {
    pub fn of(arguments: &[OsString], out_dir: Option<&Path>, format: Format) -> Inputs {
        let order = if format == Format::Pdf { Order::ByNumber } else { Order::ByName };
        let mut inputs = Inputs { sources: Vec::new(), names: Vec::new() };
        for named in sources(arguments) {
            let folder = named.path().filter(|path| path.is_dir()).map(Path::to_owned);
            let outputs = folder.as_deref().zip(out_dir);
            let outputs = outputs.and_then(|(folder, out_dir)| strictly_below(folder, out_dir));
            for source in named.expanded(order) {
                let name = name_of(&source, folder.as_deref());
                // What an earlier run wrote there is not to be converted again.
                if !outputs.as_ref().is_some_and(|outputs| name.starts_with(outputs)) {
                    inputs.names.push(name);
                    inputs.sources.push(source);
                }
            }
        }
        inputs
    }
}

fn name_of(source: &Source, folder: Option<&Path>) -> PathBuf {
    let below = source.path().zip(folder).and_then(|(path, folder)| path.strip_prefix(folder).ok());
    below.or_else(|| source.path()?.file_name().map(Path::new)).unwrap_or(Path::new(NAMELESS)).to_owned()
}

/// The path from `folder` down to `inner`, if that lies within it.
fn strictly_below(folder: &Path, inner: &Path) -> Option<PathBuf> {
    let below = inner.canonicalize().ok()?.strip_prefix(folder.canonicalize().ok()?).ok()?.to_owned();
    (!below.as_os_str().is_empty()).then_some(below)
}
