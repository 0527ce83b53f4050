//! What users have stored keeps opening. `fixtures/format-1` is a course folder with its results, in
//! the first version of each format. Never rewrite it: a new format gets a fixture of its own.

use crate::support::Desk;
use std::process::Command;

fn stored_course() -> Desk {
    let desk = Desk::new();
    let fixture = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/format-1/.");
    assert!(
        Command::new("cp").args(["-R", fixture]).arg(desk.path("")).status().unwrap().success()
    );
    desk
}

#[test]
fn format_1_opens_whole() {
    let desk = stored_course();
    let stored = desk.read("results/grades.csv");
    desk.ludus("export csv results --out again.csv").exits(0);
    assert_eq!(desk.read("again.csv"), stored);
    let late = desk.record("femi-sample-106");
    assert_eq!(late.receipt.unwrap().sent.unwrap().to_string(), "2026-10-18T08:30:00Z");
    assert!(
        late.marks
            .checks
            .iter()
            .any(|check| check.failure.as_ref().is_some_and(|failure| failure.question.is_some()))
    );
}

#[test]
fn a_newer_format_is_refused_and_left_alone() {
    let desk = stored_course();
    let path = "results/records/ada-sample-101.json";
    let newer = desk.read(path).replace("\"format\": 1", "\"format\": 99");
    desk.write(path, &newer);
    desk.write("ada/lib.rs", "");
    desk.ludus("grade flip ada --out results").exits(1).says("from a newer Ludus");
    assert_eq!(desk.read(path), newer);
}
