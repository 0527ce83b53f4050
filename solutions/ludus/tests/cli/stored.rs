//! What users have stored keeps opening. Each fixture is a course folder with its results: `format-1`
//! from before results had a history, and `history-1` with the first format of that. Never rewrite
//! one: a new format gets a fixture of its own.

use crate::support::{Desk, part_five, reference, run};
use std::fs::File;
use std::io::Read;
use std::process::Command;
use zip::ZipArchive;

fn stored(fixture: &str) -> Desk {
    let desk = Desk::new();
    let fixture = format!("{}/tests/fixtures/{fixture}/.", env!("CARGO_MANIFEST_DIR"));
    run(Command::new("cp").args(["-R", &fixture]).arg(desk.path("")), b"").exits(0);
    desk
}

#[test]
fn format_1_opens_whole() {
    let desk = stored("format-1");
    let stored = desk.read("results/grades.csv");
    desk.ludus("export csv results --out again.csv").exits(0);
    assert_eq!(desk.read("again.csv"), stored);
    let late = desk.record("femi-sample-106");
    assert_eq!(late.provenance.unwrap().sent.unwrap().to_string(), "2026-10-18T08:30:00Z");
    assert!(
        late.evaluation
            .checks
            .iter()
            .any(|check| check.failure.as_ref().is_some_and(|failure| failure.question.is_some()))
    );
}

#[test]
fn a_newer_format_is_refused_and_left_alone() {
    let desk = stored("format-1");
    let path = "results/records/ada-sample-101.json";
    let newer = desk.read(path).replace("\"format\": 1", "\"format\": 99");
    desk.write(path, &newer);
    desk.write("ada/lib.rs", "");
    desk.ludus("grade flip ada --out results").exits(1).says("from a newer Ludus");
    assert_eq!(desk.read(path), newer);
}

#[test]
fn format_1_gains_a_history_and_keeps_its_marks() {
    let desk = stored("format-1");
    let mut marks = desk.grades("student status score");
    desk.write("late/Kai Sample_111_assignsubmission_file/lib.rs", part_five(true));
    desk.ludus("grade flip late --out results").exits(0);
    marks[10] = "kai-sample-111|graded|pending".to_string();
    assert_eq!(desk.grades("student status score"), marks);

    // Without its reports, the demo's download is the one that the fixture was graded from, with the
    // same fix but newer files.
    desk.ludus("demo --out demo").exits(0);
    let mut download =
        ZipArchive::new(File::open(desk.path("demo/download.zip")).unwrap()).unwrap();
    let files = (0..download.len()).map(|at| {
        let (mut file, mut bytes) = (download.by_index(at).unwrap(), Vec::new());
        file.read_to_end(&mut bytes).unwrap();
        (file.name().to_string(), bytes)
    });
    let files: Vec<_> = files.filter(|(name, _)| !name.ends_with("/report.md")).collect();
    desk.write("demo/download.zip", ludus_lms::zipped(files).unwrap());
    run(
        Command::new("cp").args(["-R", "demo/results/fixes", "results"]).current_dir(desk.path("")),
        b"",
    )
    .exits(0);
    let ran = desk
        .ludus("grade flip demo/download.zip --out results --keep-marking")
        .exits(0)
        .says("mended by staff");
    assert_eq!(desk.grades("student status score"), marks);
    assert!(!ran.out.contains("attempts") && !ran.out.contains("Newer work"), "{}", ran.out);
}

#[test]
fn a_record_that_a_broken_grader_made_is_marked_again_without_its_download() {
    let desk = stored("format-1");
    desk.write("results/sources/gus-sample-107/src/lib.rs", reference());
    desk.write("late/zed/lib.rs", part_five(true));
    desk.ludus("grade flip late --out results --keep-marking")
        .exits(0)
        .says("gus-sample-107: 10 -> 82");
}

#[test]
fn the_first_format_of_the_history_opens_whole() {
    let desk = stored("history-1");
    desk.ludus("export csv results --out again.csv").exits(0);
    assert_eq!(desk.read("again.csv"), desk.read("results/grades.csv"));

    // Only the history has the first attempt, and knows that Bo was in Ada's group.
    desk.write("course.toml", desk.read("course.toml") + "attempt = \"first\"\n");
    desk.write("late/cy/lib.rs", part_five(true));
    desk.ludus("grade flip late --out results").exits(0);
    assert_eq!(
        desk.grades("student status days_late"),
        ["ada|does-not-build|0", "bo|does-not-build|0", "cy|graded|0"]
    );

    let newer = desk.read("results/history.json").replace("\"format\": 1", "\"format\": 99");
    desk.write("results/history.json", &newer);
    desk.ludus("grade flip late --out results").exits(1).says("from a newer Ludus");
    assert_eq!(desk.read("results/history.json"), newer);
}
