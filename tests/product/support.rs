//! Running the binary in a scratch folder.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::Value;
use tempfile::TempDir;

pub fn fixture(name: &str) -> String {
    format!("{}/fixtures/{name}", env!("CARGO_MANIFEST_DIR"))
}

/// The truth file beside a picture.
pub fn truth(picture: &str) -> Value {
    serde_json::from_slice(&fs::read(Path::new(&fixture(picture)).with_extension("json")).unwrap()).unwrap()
}

/// The lines of the puzzle fixture: six killers, a Killer X, one with givens, and a classic.
pub fn puzzle_line(index: usize) -> String {
    fs::read_to_string(fixture("puzzles/unique.jsonl")).unwrap().lines().nth(index).unwrap().to_owned()
}

pub fn solution_digit(truth: &Value, cell: &str) -> u64 {
    let [row, column] = [1, 3].map(|at| usize::from(cell.as_bytes()[at] - b'1'));
    u64::from(truth["solution"].as_str().unwrap().as_bytes()[row * 9 + column] - b'0')
}

/// The cells whose entries differ from the solution.
pub fn wrong_entries(truth: &Value) -> Vec<String> {
    let entries = truth["entries"].as_object().unwrap();
    entries
        .iter()
        .filter(|(cell, digit)| **digit != solution_digit(truth, cell))
        .map(|(cell, _)| cell.clone())
        .collect()
}

/// Whether a puzzle file has the truth's cages, givens and diagonals.
pub fn is_puzzle(truth: &Value, puzzle: &Value) -> bool {
    let parsed = |value: &Value| serde_json::from_value::<cagescan::Puzzle>(value.clone()).ok();
    parsed(puzzle).is_some() && parsed(puzzle) == parsed(truth)
}

pub struct Run {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Run {
    pub fn records(&self) -> Vec<Value> {
        self.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    pub fn record(&self) -> Value {
        let [only] = <[Value; 1]>::try_from(self.records()).unwrap();
        only
    }
}

pub fn codes(record: &Value) -> Vec<&str> {
    record["problems"].as_array().unwrap().iter().map(|problem| problem["code"].as_str().unwrap()).collect()
}

pub struct Scratch(TempDir);

impl Scratch {
    pub fn new() -> Scratch {
        Scratch(TempDir::new().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
    }

    pub fn copy(&self, from_fixture: &str, name: &str) {
        self.write(name, fs::read(fixture(from_fixture)).unwrap());
    }

    pub fn text(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_cagescan"));
        command.args(arguments).current_dir(self.0.path()).env("XDG_CACHE_HOME", self.path("cache"));
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub fn pipe(&self, input: impl AsRef<[u8]>, arguments: &[&str]) -> Run {
        let mut child = self.command(arguments).spawn().unwrap();
        // A command that refuses its arguments never reads.
        _ = child.stdin.take().unwrap().write_all(input.as_ref());
        let output = child.wait_with_output().unwrap();
        let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Run { status: output.status.code().unwrap(), stdout, stderr }
    }

    pub fn run(&self, arguments: &[&str]) -> Run {
        self.pipe("", arguments)
    }
}

pub fn run(arguments: &[&str]) -> Run {
    Scratch::new().run(arguments)
}

pub fn pipe(input: impl AsRef<[u8]>, arguments: &[&str]) -> Run {
    Scratch::new().pipe(input, arguments)
}

/// A PDF whose pages are these JPEG fixtures.
pub fn pdf_of(pictures: &[&str], trailer_entries: &str) -> Vec<u8> {
    let kids: String = (0..pictures.len()).map(|page| format!("{} 0 R ", 3 + page * 3)).collect();
    let mut objects = vec![
        b"<</Type/Catalog/Pages 2 0 R>>".to_vec(),
        format!("<</Type/Pages/Kids[{kids}]/Count {}>>", pictures.len()).into_bytes(),
    ];
    let stream = |entries: &str, data: &[u8]| {
        [format!("<<{entries}/Length {}>>\nstream\n", data.len()).as_bytes(), data, b"\nendstream"].concat()
    };
    for picture in pictures {
        let (next, (width, height)) = (objects.len() + 2, image::image_dimensions(fixture(picture)).unwrap());
        let resources = format!("<</XObject<</Photo {} 0 R>>>>", next + 1);
        objects.push(
            format!("<</Type/Page/Parent 2 0 R/MediaBox[0 0 400 400]/Contents {next} 0 R/Resources{resources}>>")
                .into_bytes(),
        );
        objects.push(stream("", b"400 0 0 400 0 0 cm /Photo Do"));
        let entries = format!(
            "/Subtype/Image/Width {width}/Height {height}/ColorSpace/DeviceRGB/BitsPerComponent 8/Filter/DCTDecode"
        );
        objects.push(stream(&entries, &fs::read(fixture(picture)).unwrap()));
    }
    let (mut pdf, mut table) =
        (b"%PDF-1.4\n".to_vec(), format!("xref\n0 {}\n0000000000 65535 f \n", objects.len() + 1));
    for (number, object) in (1..).zip(&objects) {
        table += &format!("{:010} 00000 n \n", pdf.len());
        pdf.extend([format!("{number} 0 obj\n").as_bytes(), object, b"\nendobj\n"].concat());
    }
    table += &format!(
        "trailer\n<</Size {}/Root 1 0 R{trailer_entries}>>\nstartxref\n{}\n%%EOF\n",
        objects.len() + 1,
        pdf.len()
    );
    [pdf, table.into_bytes()].concat()
}
