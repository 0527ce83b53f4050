//! Whose each submission is: rosters, attempts, groups and fixes.

use crate::support::{Desk, assert_says, part_five, run};
use std::process::Command;

const ROSTER: &str = "ID,First name,Last name,Email,Group\r
s1,Zoë,Müller,zoe@example.edu,Red\r
s2,Sam,Sample,sam1@example.edu,Red\r
s3,Sam,Sample,sam2@example.edu,Blue\r
s4,Absent,Sample,absent@example.edu,\r
";

fn course(terms: &str) -> Desk {
    let desk = Desk::new();
    desk.write("roster.csv", format!("\u{feff}{ROSTER}"));
    let course =
        "time_zone = \"America/New_York\"\nroster = \"roster.csv\"\n[late]\npercent_a_day = 1\n";
    desk.write(
        "course.toml",
        format!("{course}[assignments.flip]\ndeadline = \"2026-10-16 17:00\"\n{terms}"),
    );
    desk
}

#[test]
fn namesakes_are_never_guessed_and_the_worksheet_settles_them() {
    let desk = course("");
    // macOS writes an accent as a second character.
    desk.write("class/Zoe\u{308} Mu\u{308}ller_11_assignsubmission_file/lib.rs", part_five(true));
    desk.write("class/Sam Sample_13_assignsubmission_file/lib.rs", part_five(false));
    desk.ludus("grade flip class --out results --on-time")
        .exits(0)
        .says("The work of sam-sample-13 may be theirs");
    let expected = [
        "s1|graded|10",
        "s2|needs-attention|",
        "s3|needs-attention|",
        "s4|no-submission|0",
        "sam-sample-13|graded|6",
    ];
    assert_eq!(desk.grades("student status score"), expected);
    assert!(!desk.feedback("s2").contains("sam-sample-13"));

    desk.write(
        "worksheet.csv",
        "Identifier,Full name,Email address,Last modified (submission)
Participant 11,Zoë Müller,zoe@example.edu,\"Friday, 16 October 2026, 4:59 PM\"
Participant 12,Sam Sample,sam1@example.edu,-
Participant 13,Sam Sample,sam2@example.edu,\"Saturday, 17 October 2026, 5:01 PM\"",
    );
    for options in ["--worksheet worksheet.csv", ""] {
        desk.ludus(&format!("grade flip class --out results {options}")).exits(0);
        let expected = [
            "s1|Zoë Müller|graded|10",
            "s2|Sam Sample|no-submission|0",
            "s3|Sam Sample|graded|4",
            "s4|Absent Sample|no-submission|0",
        ];
        assert_eq!(desk.grades("student name status score"), expected);
    }
}

#[test]
fn the_course_says_which_attempt_counts() {
    for (which, expected) in [("first", "6|0"), ("best", "10|0"), ("last", "0|1")] {
        let desk = course(&format!("attempt = \"{which}\""));
        let attempts = [
            ("15-09", part_five(false)),
            ("16-16", part_five(true)),
            ("16-18", part_five(true) + "oops"),
        ];
        for (time, source) in attempts {
            desk.write(&format!("class/Flip_s1_attempt_2026-10-{time}-00-00_lib.rs"), source);
        }
        desk.ludus("grade flip class --out results").exits(0).says("3 attempts");
        assert_eq!(desk.grades("raw_score days_late")[0], expected, "{which}");
    }
}

#[test]
fn canvas_says_late_without_a_time_so_the_mark_waits() {
    let desk = course("");
    desk.write("class/müllerzoë_LATE_4711_99_lib.rs", part_five(true));
    desk.ludus("grade flip class --out results").exits(0).says("s1: The download marks it late");
    assert_eq!(desk.grades("student raw_score score")[0], "s1|10|pending");
    desk.write("extensions.csv", "student,submitted\nzoe@example.edu,2026-10-19 09:00");
    desk.ludus("grade flip class --out results").exits(0).says("s1: pending -> 7");
}

#[test]
fn a_groups_mark_goes_to_each_member() {
    let desk = course("groups = true\nmanual = { report = 10 }");
    desk.write("class/s1/lib.rs", part_five(true));
    desk.write("class/Blue_77_assignsubmission_file/lib.rs", part_five(false));
    desk.write("marks/flip.csv", "student,report\ns2,1\nRed,5\nblue,2");
    desk.ludus("grade flip class --out results --on-time").exits(0);
    assert_eq!(desk.grades("student score"), ["s1|15", "s2|11", "s3|8", "s4|0"]);
}

#[test]
fn staff_choose_a_version_and_the_results_say_so() {
    let desk = course("");
    desk.write("class/s1/lib.rs", part_five(true));
    desk.write("class/zoe@example.edu/lib.rs", part_five(false));
    desk.write("class/s2.zip", "not a zip");
    desk.ludus("grade flip class --out results --on-time")
        .exits(0)
        .says("different submissions in no known order")
        .says("put it in fixes/s1/ in the results folder, and grade again with --student s1");

    desk.write("results/fixes/s1/lib.rs", part_five(true));
    desk.write("fixes/s2/src/lib.rs", part_five(false));
    assert_eq!(
        desk.ludus("grade flip class --out results --on-time --student s1 --json")
            .json()
            .as_array()
            .unwrap()
            .len(),
        1
    );
    assert_eq!(desk.grades("status")[..2], ["graded", "needs-attention"]);
    desk.ludus("grade flip class --out results --on-time")
        .exits(0)
        .says("s2: needs-attention -> 6");
    assert_says(&desk.grades("remark")[0], "mended by staff");
    assert_says(&desk.feedback("s2"), "Staff chose or fixed");
    desk.ludus("grade flip class --out results --on-time --student Sam")
        .exits(2)
        .says("there is no student `Sam`");
}

#[test]
fn two_folders_with_one_name_are_two_students() {
    let desk = Desk::new();
    desk.write("monday/sam/lib.rs", part_five(true));
    desk.write("friday/Sam/lib.rs", part_five(false));
    desk.ludus("grade flip monday/sam friday/Sam --out results").exits(0);
    assert_eq!(desk.grades("student score"), ["Sam-2|6", "sam|10"]);
}

#[test]
fn a_students_name_means_nothing_to_the_shell_that_staff_paste_it_into() {
    let desk = Desk::new();
    for id in ["a;pwd", "$(pwd)", "`pwd`", "o'hara", "-x"] {
        desk.write(&format!("class/{id}.zip"), "not a zip");
    }
    desk.ludus("grade flip class --out results").exits(0);
    let rows = desk.grades("attention");
    assert_eq!(rows.len(), 5);
    for advice in rows {
        let id = advice.split_once("fixes/").unwrap().1.split_once('/').unwrap().0;
        let option = advice.rsplit_once("again with ").unwrap().1.trim_end_matches('.');
        let line = format!("\"$0\" grade flip class --out results --json {option}");
        let mut shell = Command::new("sh");
        shell.args(["-c", &line, env!("CARGO_BIN_EXE_ludus")]).current_dir(desk.path(""));
        assert_eq!(run(&mut shell, b"").json()[0]["student"], id);
    }
}
