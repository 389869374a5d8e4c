//! The names of outputs. No two share one.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

/// The names that are in use, in lower case, since many file systems ignore case.
#[derive(Default)]
pub struct Names(HashSet<String>);

impl Names {
    /// The output of each input. All are settled before any is read, so that a bad input changes no other's.
    pub fn after_inputs(&mut self, inputs: &[PathBuf], out_dir: &Path, extension: &str) -> Vec<PathBuf> {
        let plain = |name: &Path| out_dir.join(name).with_extension(extension);
        let mut claimants: HashMap<String, usize> = HashMap::new();
        for name in inputs {
            *claimants.entry(folded(&plain(name))).or_default() += 1;
        }
        self.0.extend(claimants.iter().filter(|claim| *claim.1 == 1).map(|claim| claim.0.clone()));
        let output = |name: &PathBuf| match claimants[&folded(&plain(name))] {
            1 => plain(name),
            _ => self.claim(&out_dir.join(name).with_added_extension(extension)),
        };
        inputs.iter().map(output).collect()
    }

    /// The path itself if it is free, or else "a_2.json", "a_3.json" and so on.
    pub fn claim(&mut self, wanted: &Path) -> PathBuf {
        let (mut path, mut copy) = (wanted.to_owned(), 1);
        while !self.0.insert(folded(&path)) {
            copy += 1;
            let mut name = wanted.file_stem().unwrap_or_default().to_owned();
            name.push(format!("_{copy}."));
            name.push(wanted.extension().unwrap_or_default());
            path.set_file_name(name);
        }
        path
    }
}

pub fn folded(path: &Path) -> String {
    path.to_string_lossy().to_lowercase()
}
