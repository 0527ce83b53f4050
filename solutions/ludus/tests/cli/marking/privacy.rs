//! What students and markers see, and what they don't.

use super::{ADA, BO, change, graded, level, save, serve};
use crate::support::{Desk, assert_says, part_five};
use serde_json::json;
use std::fs::File;
use std::io::read_to_string;

#[test]
fn a_groups_feedback_has_only_what_every_member_may_see() {
    let desk = Desk::new();
    let flip = "[assignments.flip]\nmanual = { report = 2, quiz = 2 }\ndeadline = '2020-03-12'";
    desk.write("course.toml", format!("time_zone = 'UTC'\n{flip}"));
    let criterion = |part: &str| {
        format!(
            "[[criterion]]\nname = 'The {part}'\npart = '{part}'\nlevels = [{{ name = 'Good', points = 2 }}]\n"
        )
    };
    desk.write("rubrics/flip.toml", criterion("report") + &criterion("quiz"));
    desk.write("extensions.csv", "student,deadline\nAda Sample,2099-01-01\n");
    desk.write("sheet.csv", "Identifier,Full name,Group,Grade,Maximum Grade\nParticipant 1,Ada Sample,Red,,104\nParticipant 2,Bo Sample,Red,,104\n");
    desk.write("download/Red_5_assignsubmission_file/lib.rs", part_five(false));
    desk.ludus("grade flip download --worksheet sheet.csv --out results").exits(0);
    let comment = json!({"comment": {"text": "Only for Bo.", "points": 0}});
    let changes = [
        level(ADA, "The report", "Good"),
        level(ADA, "The quiz", "Good"),
        change(json!("comments"), "c", comment, &[]),
        change(json!({"student": BO}), "note:1", json!({"note": {"comment": "c"}}), &[]),
    ];
    save(&serve(&desk, "0").client, "ann", ADA, &changes);

    desk.ludus("export moodle results --out up.csv").exits(0);
    let mut zip = zip::ZipArchive::new(File::open(desk.path("up-feedback.zip")).unwrap()).unwrap();
    assert_eq!(zip.len(), 2);
    for at in 0..2 {
        let feedback = read_to_string(zip.by_index(at).unwrap()).unwrap();
        assert!(feedback.contains("The report") && feedback.contains("hint"), "{feedback}");
        // Ada can still hand in, so the hidden question and its answer are held back from both.
        for secret in ["The quiz", "Only for Bo", "expected"] {
            assert!(!feedback.contains(secret), "{feedback}");
        }
    }
}

#[test]
fn no_control_character_of_the_staffs_reaches_the_feedback_or_a_sheet() {
    let (desk, text) = (graded(), "Well\u{1b}[2J\u{9b}\u{7} done.");
    desk.write("marks/flip.csv", format!("student,report,comment\n{ADA},9,{text}\n"));
    desk.write(
        "adjustments.csv",
        format!("student,assignment,points,reason\n{ADA},flip,1,{text}\n"),
    );
    let changes = [
        change(json!("comments"), "c", json!({"comment": {"text": text, "points": 0}}), &[]),
        change(json!({"student": ADA}), "note:1", json!({"note": {"comment": "c"}}), &[]),
    ];
    let server = serve(&desk, "0");
    save(&server.client, "ann", ADA, &changes);
    server.client.post("api/publish", json!({}));
    desk.write("sheet.csv", "Identifier,Full name,Grade,Maximum Grade,Feedback comments\nParticipant 1,Ada Sample,,120,\n");
    desk.ludus("export moodle results --from sheet.csv --out up.csv").exits(0);
    let feedback = ["txt", "html"].map(|ending| format!("results/feedback/{ADA}.{ending}"));
    for path in [&*feedback[0], &feedback[1], "results/grades.csv", "up.csv"] {
        let written = desk.read(path).replace(['\n', '\r'], "");
        assert_says(&written, "done.");
        assert!(!written.contains(char::is_control), "{path}");
    }
}

#[test]
fn a_long_file_is_shown_in_part_without_names_and_can_be_had_whole() {
    let (desk, report) = (graded(), format!("By SAMPLE, ada\n{}", "1\n".repeat(500_000)));
    desk.write("download/Ada Sample_1_assignsubmission_file/report.txt", &report);
    super::regrade(&desk);
    let server = serve(&desk, "0");
    let request = json!({"marker": "ann", "student": ADA, "hidesNames": true});
    let files = server.client.post("api/student", request).1["view"]["files"].take();
    let shown = files.as_array().unwrap().last().unwrap();
    assert_eq!((&shown["is_cut"], &shown["rows"][0][1][0]), (&json!(true), &json!("By [hidden]")));
    assert!(files.to_string().len() < report.len() / 5);
    assert_eq!(server.client.get(&format!("files/{ADA}/report.txt")).0, 200);
    assert_eq!(server.client.get(&format!("files/{ADA}/src/lib.rs")).0, 200);
}
