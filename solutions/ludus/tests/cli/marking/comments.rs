//! Shared comments, and what the server does by itself.

use super::files::{comment, note};
use super::{ADA, BO, COURSE, change, graded, level, save, serve};
use crate::support::{Desk, assert_says};
use crate::web::server::Client;
use serde_json::{Value, json};
use std::thread::sleep;
use std::time::Duration;

/// Edits the comment `a` from a page that showed it with -1, and returns the reply about Ada.
fn edit(client: &Client, marker: &str, mut edit: Value) -> (u16, Value) {
    let version = format!("{marker} {edit}");
    edit.as_object_mut().unwrap().extend([
        ("id".into(), "a".into()),
        ("version".into(), version.into()),
        ("seenPoints".into(), json!([-1])),
    ]);
    client.post("api/student", json!({"marker": marker, "student": ADA, "edit": edit}))
}

fn found(client: &Client, words: &str) -> Vec<String> {
    let reply = client.post("api/comments", json!({"question": words})).1;
    let line = |it: &Value| {
        format!("{} {} for {}", it["text"].as_str().unwrap(), it["points"], it["students"])
    };
    reply["found"].as_array().unwrap().iter().map(line).collect()
}

#[test]
fn an_older_tab_puts_no_points_back_and_overrules_nobody_unseen() {
    let desk = graded();
    let server = serve(&desk, "0");
    let client = &server.client;
    save(client, "ann", ADA, &[comment("a", "Too long.", -1.0, &[]), note(client, "a")]);
    edit(client, "ann", json!({"points": -4}));
    for marker in ["ann", "bob"] {
        edit(client, marker, json!({"text": format!("Long, says {marker}.")}));
        assert_eq!(found(client, "LONG"), [format!("Long, says {marker}. -4.0 for 1")]);
    }
    let disputed = edit(client, "cat", json!({"points": -2})).1;
    assert_says(&disputed["view"]["attention"].to_string(), "bob says -4, and cat says -2");
    assert_eq!(edit(client, "ann", json!({"text": "Other words."})).0, 400);
}

#[test]
fn comments_are_merged_and_deleted_and_both_can_be_undone() {
    let desk = graded();
    let server = serve(&desk, "0");
    let client = &server.client;
    let for_bo = change(json!({"team": BO}), "note:b", json!({"note": {"comment": "b"}}), &[]);
    save(client, "ann", ADA, &[comment("a", "Too long.", -1.0, &[]), note(client, "a")]);
    save(client, "bob", BO, &[comment("b", "It is long.", -2.0, &[]), for_bo]);
    let apart = found(client, "long");
    assert_eq!(apart, ["It is long. -2.0 for 1", "Too long. -1.0 for 1"]);

    let merged = edit(client, "bob", json!({"text": "It is long.", "points": -2})).1;
    assert_eq!(found(client, ""), ["It is long. -2.0 for 2"]);
    let deleted = edit(client, "cat", json!({"deletes": true})).1;
    assert!(found(client, "").is_empty());
    assert_eq!(save(client, "ann", BO, &[])["view"]["opinions"], json!({}));

    for (marker, reply) in [("cat", deleted), ("bob", merged)] {
        save(client, marker, ADA, reply["undo"].as_array().unwrap());
    }
    assert_eq!(found(client, "long"), apart);
}

#[test]
fn a_reply_has_only_its_students_comments_and_no_file_has_them_all() {
    let desk = graded();
    let server = serve(&desk, "0");
    let many: Vec<_> =
        (0..260).map(|at| comment(&format!("c{at}"), &format!("Number {at}."), 0.0, &[])).collect();
    save(&server.client, "ann", ADA, &many);
    let reply = save(&server.client, "ann", ADA, &[note(&server.client, "c259")]);
    assert_eq!(reply["view"]["comments"].as_object().unwrap().len(), 1);
    assert_says(&desk.read("marks/flip/comments/2/ann.toml"), "Number 259.");
    super::regrade(&desk);
    assert_says(&desk.feedback(ADA), "Number 259.");
}

#[test]
fn a_student_is_not_done_until_each_part_has_a_mark() {
    let desk = graded();
    let server = serve(&desk, "0");
    let done = || {
        let changes = [change(json!({"team": ADA}), "done", json!({"done": true}), &[])];
        server
            .client
            .post("api/student", json!({"marker": "ann", "student": ADA, "changes": changes}))
    };
    save(&server.client, "ann", ADA, &[level(ADA, "Clarity", "Full")]);
    assert_says(&done().1.to_string(), "their report has no mark yet");
    save(&server.client, "ann", ADA, &[level(ADA, "Depth", "Full")]);
    assert_eq!(done().0, 200);
}

fn wait_for_the_files(desk: &Desk) {
    assert!((0..3_000).any(|_| {
        sleep(Duration::from_millis(20));
        !desk.path("results/OUT-OF-DATE.txt").exists()
    }));
}

#[test]
fn grades_csv_follows_the_marks_under_todays_settings_or_is_said_to_be_out_of_date() {
    let desk = graded();
    let server = serve(&desk, "0");
    desk.write("course.toml", format!("{COURSE}[feedback]\nafter_deadline = 'score'"));
    save(&server.client, "ann", ADA, &[level(ADA, "Clarity", "Full"), level(ADA, "Depth", "Full")]);
    wait_for_the_files(&desk);
    assert_eq!(desk.grades("score")[0], "30");
    assert!(!desk.feedback(ADA).contains("Clarity"));

    save(&server.client, "ann", ADA, &[level(ADA, "Depth", "None")]);
    drop(server);
    assert!(desk.path("results/OUT-OF-DATE.txt").exists() || desk.grades("score")[0] == "22");
    let server = serve(&desk, "0");
    wait_for_the_files(&desk);
    assert_eq!(desk.grades("score")[0], "22");

    save(&server.client, "ann", ADA, &[level(ADA, "Depth", "Full")]);
    server.interrupt();
    assert_eq!(desk.grades("score")[0], "30");
    assert!(!desk.path("results/OUT-OF-DATE.txt").exists());
}
