//! The reader's two halves, for `fit_decision.py`. Standard input has a path on each line.
//!
//! `replay store FOLDER` reads pictures, and writes their evidence there. `replay decide` prints the record of each
//! such file, by the weights in the variable `CAGESCAN_DECISION`.

use std::error::Error;
use std::path::Path;
use std::{env, fs, io};

use cagescan::{Document, fitting};
use rayon::prelude::*;

type Result<T> = std::result::Result<T, Box<dyn Error + Send + Sync>>;

fn store(picture: &Path, folder: &Path) -> Result<()> {
    if let Some(evidence) = fitting::stored_evidence(&Document::from_path(picture)?.picture(1)?) {
        fs::write(folder.join(picture.file_stem().ok_or("a picture needs a name")?), evidence?)?;
    }
    Ok(())
}

fn decide(evidence: &Path) -> Result<String> {
    Ok(serde_json::to_string(&fitting::decided(&fs::read(evidence)?)?)?)
}

fn main() -> Result<()> {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let paths = io::stdin().lines().collect::<io::Result<Vec<_>>>()?;
    let paths = paths.par_iter().map(Path::new);
    match &arguments[..] {
        [command, folder] if command == "store" => paths.try_for_each(|path| store(path, Path::new(folder)))?,
        [command] if command == "decide" => println!("{}", paths.map(decide).collect::<Result<Vec<_>>>()?.join("\n")),
        _ => return Err("usage: replay store FOLDER, or replay decide".into()),
    }
    Ok(())
}
