//! Sample submissions, and ways to pack them.

mod limits;
mod mess;
mod properties;
mod sources;

use crate::find_submissions;
use flate2::Compression;
use flate2::write::GzEncoder;
use ludus_course::Submission;
use ludus_grader::internal::{Files, Status, Work};
use std::fs;
use std::io::{Cursor, Write};
use tempfile::TempDir;
use zip::write::SimpleFileOptions;

const LIB: &[u8] = "// Ludus assignment: sample\n// café\nmod dice;\n".as_bytes();
const DICE: &[u8] = b"pub fn roll() {}\n";
const CASES: &[u8] = b"roll => 6\n";
const OTHER: &[u8] = b"pub fn other() {}\n";
const CLEAN: &Sample<'static> =
    &[("src/lib.rs", LIB), ("src/dice.rs", DICE), ("cases.txt", CASES), ("report.pdf", b"%PDF")];

type Sample<'a> = [(&'a str, &'a [u8])];

/// What [`CLEAN`] opens to.
fn clean() -> Work {
    let text = |bytes: &[u8]| String::from_utf8(bytes.to_vec()).unwrap();
    Work {
        sources: Files::from([
            ("src/lib.rs".into(), text(LIB)),
            ("src/dice.rs".into(), text(DICE)),
        ]),
        cases: Some(text(CASES)),
        reports: [("report.pdf".into(), b"%PDF".to_vec())].into(),
    }
}

fn zip(files: &Sample) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (path, bytes) in files {
        zip.start_file(*path, SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn tar_gz(files: &Sample) -> Vec<u8> {
    let mut tar = tar::Builder::new(GzEncoder::new(Vec::new(), Compression::fast()));
    for (path, bytes) in files {
        let mut header = tar::Header::new_gnu();
        header.set_size(bytes.len() as u64);
        tar.append_data(&mut header, path, *bytes).unwrap();
    }
    tar.into_inner().unwrap().finish().unwrap()
}

fn folder(files: &Sample) -> TempDir {
    let folder = tempfile::Builder::new().prefix("sample").tempdir().unwrap();
    for (path, bytes) in files {
        let path = folder.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }
    folder
}

fn found_in(folder: &TempDir) -> Vec<Submission> {
    find_submissions(&[folder.path().into()], Default::default()).unwrap()
}

/// Opens some files as one submission. An error is the cause for which it needs attention.
fn open(files: &Sample) -> Result<Work, String> {
    Submission::at(folder(files).path()).open().map_err(|evaluation| {
        assert_eq!(evaluation.status, Status::NeedsAttention, "{evaluation:?}");
        evaluation.problem.unwrap()
    })
}

#[track_caller]
fn assert_refused(files: &Sample, cause: &str) {
    let problem = open(files).unwrap_err();
    assert!(problem.contains(cause), "{problem}");
}

/// Overwrites each occurrence of some bytes, to make what no archiver would.
fn patch(bytes: &mut [u8], old: &[u8], new: &[u8]) {
    while let Some(at) = bytes.windows(old.len()).position(|window| window == old) {
        bytes[at..at + new.len()].copy_from_slice(new);
    }
}
