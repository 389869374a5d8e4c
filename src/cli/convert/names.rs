//! The inputs of a conversion, and the names of their outputs in a folder. No two share one.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use super::arguments::Convert;
use crate::Format;
use crate::cli::arguments::sources;
use crate::cli::outputs::numbered;
use crate::cli::source::{Order, Source};

/// Stands for an input that is no file.
const NAMELESS: &str = "puzzle";

pub struct Inputs {
    pub sources: Vec<Source>,
    /// Each source's path below the folder that was named, or else its file name.
    names: Vec<PathBuf>,
}

impl Inputs {
    pub fn of(arguments: &Convert, format: Format) -> Inputs {
        let order = if format == Format::Pdf { Order::ByNumber } else { Order::ByName };
        let mut inputs = Inputs { sources: Vec::new(), names: Vec::new() };
        for named in sources(&arguments.inputs) {
            let folder = named.path().filter(|path| path.is_dir()).map(Path::to_owned);
            let outputs = folder.as_deref().zip(arguments.out_dir.as_deref());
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

/// Every input's name is settled before any is read, so that a bad input changes no other's.
pub struct Names {
    by_input: Vec<PathBuf>,
    /// In lower case, since many file systems ignore case.
    taken: HashSet<String>,
}

impl Names {
    pub fn new(inputs: &Inputs, out_dir: &Path, extension: &str) -> Names {
        let plain = |name: &Path| out_dir.join(name).with_extension(extension);
        let mut claimants: HashMap<String, usize> = HashMap::new();
        for name in &inputs.names {
            *claimants.entry(folded(&plain(name))).or_default() += 1;
        }
        let uncontested = claimants.iter().filter(|claim| *claim.1 == 1).map(|claim| claim.0.clone());
        let mut names = Names { by_input: Vec::new(), taken: uncontested.collect() };
        for name in &inputs.names {
            let path = match claimants[&folded(&plain(name))] {
                1 => plain(name),
                _ => names.claim(&out_dir.join(name).with_added_extension(extension)),
            };
            names.by_input.push(path);
        }
        names
    }

    /// The name of an input's only output, or of the one with this number.
    pub fn of(&mut self, input: usize, number: Option<usize>) -> PathBuf {
        let only = self.by_input[input].clone();
        number.map_or(only.clone(), |number| self.claim(&numbered(&only, number)))
    }

    /// The path itself if it is free, or else "a_2.json", "a_3.json" and so on.
    fn claim(&mut self, wanted: &Path) -> PathBuf {
        let (mut path, mut copy) = (wanted.to_owned(), 1);
        while !self.taken.insert(folded(&path)) {
            copy += 1;
            let mut name = wanted.file_stem().unwrap_or_default().to_owned();
            name.push(format!("_{copy}."));
            name.push(wanted.extension().unwrap_or_default());
            path.set_file_name(name);
        }
        path
    }
}

fn folded(path: &Path) -> String {
    path.to_string_lossy().to_lowercase()
}
