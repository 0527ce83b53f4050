//! The markers' files and the sheets, and what comes of them.

use super::{ADA, BO, COURSE, MARKUP, RUBRIC, change, graded, level, regrade, save, serve};
use crate::manual::root;
use crate::report::{desk_with, record};
use crate::support::{Desk, assert_says, part_five, reference_that_first, run};
use crate::web::server::Client;
use serde_json::{Value, json};
use std::fs;
use std::process::Command;

pub(super) fn comment(id: &str, text: &str, points: f64, replaces: &[&Value]) -> Value {
    change(json!("comments"), id, json!({"comment": {"text": text, "points": points}}), replaces)
}

/// Gives Ada a comment, on the first line of the work that the marker sees.
pub(super) fn note(client: &Client, id: &str) -> Value {
    let place = json!({"file": "src/lib.rs", "lines": [1, 1], "quote": "the first line"});
    let mut note = change(
        json!({"team": ADA}),
        &format!("note:{id}"),
        json!({"note": {"comment": id, "place": place}}),
        &[],
    );
    note["entry"]["work"] = save(client, "ann", ADA, &[])["view"]["work"].take();
    note
}

/// Copies one course's marks over another's, as git would merge them.
fn merge(from: &Desk, into: &Desk, marker: &str) {
    let copy = "find marks -name \"$0.toml\" -exec cp --parents {} \"$1\" ';'";
    run(
        Command::new("sh").args(["-c", copy, marker]).arg(into.path("")).current_dir(from.path("")),
        b"",
    )
    .exits(0);
}

#[test]
fn copies_of_a_course_merge_and_a_disagreement_is_pending_until_it_is_settled() {
    let (here, there) = (graded(), graded());
    let (ann, bob) = (serve(&here, "0"), serve(&there, "0"));
    let first = [
        comment("long", "Too long.", -1.0, &[]),
        note(&ann.client, "long"),
        level(ADA, "Clarity", "Full"),
    ];
    save(&ann.client, "ann", ADA, &first);
    let seen = &first[0]["entry"]["version"];
    merge(&here, &there, "ann");
    save(
        &ann.client,
        "ann",
        ADA,
        &[level(ADA, "Depth", "Full"), comment("long", "Too long.", -2.0, &[])],
    );
    save(
        &bob.client,
        "bob",
        ADA,
        &[level(ADA, "Depth", "None"), comment("long", "Long.", -3.0, &[seen])],
    );
    merge(&there, &here, "bob");

    regrade(&here);
    let row = &here.grades("score attention")[0];
    assert!(row.starts_with("pending|"), "{row}");
    assert_says(row, "`Depth`: ann says Full, and bob says None");
    assert_says(row, "ann says -2, and bob says -3");
    assert!(!here.read(&format!("results/feedback/{ADA}.html")).contains("bob"));

    let view = save(&ann.client, "cat", ADA, &[])["view"].take();
    let depth = &view["opinions"]["criterion:Depth"];
    let settled = change(
        json!({"team": ADA}),
        "criterion:Depth",
        json!({"level": "None"}),
        &[&depth[0]["version"]],
    );
    let edit = json!({"id": "long", "version": "cat's", "points": -2.5, "seenPoints": [-2, -3]});
    let request = json!({"marker": "cat", "student": ADA, "changes": [settled], "edit": edit});
    let mut reply = ann.client.post("api/student", request).1;
    assert_eq!(reply["view"]["summary"][0][1], "19.5 out of 120");
    let undone = save(&ann.client, "cat", ADA, reply["undo"].take().as_array().unwrap());
    assert_eq!(
        ["opinions", "comments"].map(|it| &undone["view"][it]),
        ["opinions", "comments"].map(|it| &view[it])
    );
}

#[test]
fn comments_outlast_a_resubmission_and_the_feedback_obeys_the_course() {
    let desk = graded();
    let server = serve(&desk, "0");
    let changes = [
        comment("a", MARKUP, -1.0, &[]),
        note(&server.client, "a"),
        level(ADA, "Clarity", "Full"),
        level(ADA, "Depth", "Full"),
    ];
    save(&server.client, "ann", ADA, &changes);
    assert_eq!(server.client.post("api/publish", json!({})).0, 200);
    let page = || desk.read(&format!("results/feedback/{ADA}.html"));
    for words in
        ["29 out of 120", "It is clear.", "row pinned", "class=\"storage\">fn<", "&lt;img src=x"]
    {
        assert_says(&page(), words);
    }
    assert!(["<img", "For markers only", "Bo Sample"].iter().all(|it| !page().contains(it)));
    assert_says(&desk.feedback(ADA), "Clarity (6/6): Full. It is clear.");

    desk.write("download/Ada Sample_1_assignsubmission_file/lib.rs", part_five(false));
    regrade(&desk);
    assert_eq!(desk.grades("score")[0], "pending");
    assert_says(&desk.grades("attention")[0], "Some of their marking is about another attempt");
    assert_says(&page(), "This is about an earlier attempt.</i> <code>the first line");
    assert_eq!(save(&server.client, "ann", ADA, &[])["view"]["isUnmarked"], true);

    desk.write("course.toml", format!("{COURSE}[feedback]\nafter_deadline = 'score'"));
    desk.ludus("grade flip download --out results --keep-marking").exits(0);
    for text in [page(), desk.feedback(ADA)] {
        assert!(
            text.contains("25 out of 120") && !text.contains("img") && !text.contains("Clarity"),
            "{text}"
        );
    }
}

#[test]
fn a_group_is_marked_once_but_an_adjustment_is_for_one_member() {
    let shared = |id: &str| {
        let mut record = record(id, id, 50.0);
        (record["receipt"]["origin"], record["receipt"]["is_shared"]) = (json!("red"), json!(true));
        record
    };
    let desk = desk_with([shared("a"), shared("b"), record("c", "c", 50.0)]);
    desk.write("course.toml", COURSE);
    desk.write("rubrics/flip.toml", RUBRIC);
    let server = serve(&desk, "0");
    let bonus = change(
        json!({"student": "a"}),
        "bonus",
        json!({"adjustment": {"points": 2, "reason": "Led."}}),
        &[],
    );
    save(
        &server.client,
        "ann",
        "a",
        &[level("a", "Clarity", "Half"), level("a", "Depth", "None"), bonus],
    );
    let class = server.client.post("api/class", json!({})).1;
    let column =
        |name: &str| Value::from_iter((0..3).map(|at| class["students"][at][name].clone()));
    assert_eq!(
        (column("score"), column("marker")),
        (json!([58.0, 56.0, null]), json!(["ann", "ann", "bob"]))
    );
    assert_eq!(
        class["markers"][0],
        json!({"name": "ann", "share": 2, "left": 0, "marked": 2, "mean": 6.0})
    );
}

#[test]
fn a_sheet_adjusts_a_mark_and_both_marks_are_shown() {
    let desk = graded();
    desk.write("marks/flip.csv", "student,report\nAda Sample,15\nBo Sample,15\nDi Sample,15\n");
    let rows = "Ada Sample;flip;-2,5;;Late demo\nBo Sample;flip;;90;Appeal\nCy Sample;flip;;40;Oral\nDi Sample;flip;3;;\n";
    desk.write("adjustments.csv", format!("student;assignment;points;mark;reason\n{rows}"));
    regrade(&desk);
    assert_eq!(
        desk.grades("score before_adjustment penalty"),
        ["22.5|25|0", "90|21|0", "40|pending|", "pending|pending|"]
    );
    assert_says(
        &desk.feedback(ADA),
        "mark 22.5 out of 120 checks 10 out of 100 report +15 out of 20 deduction -2.5: Late demo",
    );
    assert_says(&desk.grades("attention")[3], "adjustments.csv, line 5: it has no `reason`");

    let server = serve(&desk, "0");
    let reply = save(
        &server.client,
        "ann",
        ADA,
        &[level(ADA, "Clarity", "Full"), level(ADA, "Depth", "Full")],
    );
    assert_says(&reply["view"]["attention"].to_string(), "the rubric gives 20, and 15 was typed");
}

#[test]
fn a_bad_change_or_a_damaged_file_is_named_and_loses_nothing() {
    let desk = graded();
    let server = serve(&desk, "0");
    let post = |changes: &[Value]| {
        server
            .client
            .post("api/student", json!({"marker": "../Ann", "student": BO, "changes": changes}))
    };
    let bad = [
        level(BO, "Clarity", "Superb"),
        level("../../x", "Clarity", "Full"),
        change(json!({"team": BO}), "part:report", json!({"points": 21}), &[]),
        change(
            json!({"student": BO}),
            "override",
            json!({"adjustment": {"points": 5, "reason": " "}}),
            &[],
        ),
        comment("a", "", 0.0, &[]),
    ];
    bad.into_iter().for_each(|change| assert_eq!(post(&[change]).0, 400));
    assert!(!desk.path("marks/flip/students").exists());

    assert_eq!(post(&[level(BO, "Clarity", "Full")]).0, 200);
    let path = format!("marks/flip/students/{BO}/_ann.toml");
    let damaged = desk.read(&path) + "<<<<<<< HEAD\n";
    desk.write(&path, &damaged);
    let (status, reply) = post(&[level(BO, "Depth", "Full")]);
    assert_eq!((status, desk.read(&path)), (500, damaged));
    assert_says(&reply.to_string(), "_ann.toml, line");
    regrade(&desk);
    assert_says(&desk.grades("attention")[1], "_ann.toml, line");
}

#[test]
fn nothing_answers_without_the_secret_and_no_form_can_write() {
    let desk = graded();
    let server = serve(&desk, "0");
    let (host, secret) = server.client.address.trim_end_matches('/').rsplit_once('/').unwrap();
    assert!(host.starts_with("http://127.0.0.1:") && secret.len() == 32);
    let request = json!({"marker": "x", "changes": [level(ADA, "Depth", "Full")]});
    for path in ["/", "/0123/"].map(|it| Client::new(&format!("{host}{it}"))) {
        assert_eq!((path.get("").0, path.post("api/student", request.clone()).0), (404, 404));
    }
    let agent: ureq::Agent = ureq::Agent::config_builder().proxy(None).build().into();
    let form =
        agent.post(format!("{}api/student", server.client.address)).content_type("text/plain");
    assert!(matches!(form.send(request.to_string()), Err(ureq::Error::StatusCode(415))));
    assert_eq!(server.client.get(&format!("files/{ADA}/..%2F..%2Fhistory.json")).0, 404);
    assert!(!desk.path("marks/flip/students").exists());
}

#[test]
#[cfg_attr(not(has_rustfmt), ignore = "needs `rustfmt` and clippy")]
fn lints_cost_marks_only_if_the_rubric_says_so_and_a_question_is_asked_confined() {
    let desk = Desk::new();
    desk.write("course.toml", "");
    let code = "#[allow(clippy::all)] if position.mover.len() == 0 { println!(\"{}\", std::fs::read(\"SECRET\").is_ok()); }";
    desk.submit(
        "class/ada",
        &reference_that_first(&code.replace("SECRET", desk.path("course.toml").to_str().unwrap())),
    );
    desk.ludus("grade flip class --out results").exits(0);
    let found = serve(&desk, "0").client.post("api/lints", json!({"student": "ada"})).1;
    assert_says(&found.to_string(), "length comparison to zero");
    desk.ludus("grade flip class --out results").exits(0).says("100/100");

    desk.write(
        "rubrics/flip.toml",
        "[lints]\nclippy = { each = 3, most = 2 }\nrustfmt = { each = 0.5, most = 0.5 }",
    );
    fs::remove_dir_all(desk.path("results/lints")).unwrap();
    desk.ludus("export csv results --out marks.csv").exits(0);
    assert_says(&desk.read("marks.csv"), "which have not been run");
    desk.ludus("grade flip class --out results").exits(0).says("97.5/100");
    assert_says(&desk.read("results/feedback/ada.html"), "clippy: length comparison to zero");
    desk.ludus("handout flip --out handout").exits(0);
    assert_says(&desk.read("handout/README.md"), "takes 3 from your mark, and at most 2");

    desk.ludus("ask flip won /2 --student ada").exits(0).says("they agree printed false");
    desk.ludus("ask flip won 1/2 --student zed").exits(1).says("there is no student `zed`");
}

#[test]
fn a_built_in_rubric_is_in_the_brief_and_the_course_can_change_it() {
    let desk = Desk::new();
    desk.write("course.toml", "[assignments.poker-flags]\nmanual.report = 10");
    desk.ludus("rubric poker-flags").exits(0);
    desk.ludus("rubric poker-flags").exits(1).says("exists already");
    desk.write(
        "rubrics/poker-flags.toml",
        desk.read("rubrics/poker-flags.toml").replace("Flowchart", "Diagram"),
    );
    desk.ludus("handout poker-flags --out out").exits(0);
    assert_says(&desk.read("out/README.md"), "There are 20 points, which are scaled to 10.");
    assert_says(&desk.read("out/README.md"), "| Diagram | Full | 3 |");
    assert!(!desk.read("out/README.md").contains("two mistakes can cancel"));
    for entry in ludus::catalog().built_in() {
        let has_a_report = entry.assignment.templates.iter().any(|(path, _)| *path == "report.md");
        assert_eq!(entry.rubric.is_some(), has_a_report, "{}", entry.assignment.name);
    }
}

#[test]
fn the_first_format_of_markers_files_opens_whole() {
    let desk = desk_with([record("a", "Ada", 50.0), record("b", "Bo", 50.0)]);
    let stored = root().join("solutions/ludus/tests/fixtures/marking-1/.");
    run(Command::new("cp").arg("-R").arg(stored).arg(desk.path("")), b"").exits(0);
    desk.ludus("export csv results --out results/grades.csv").exits(0);
    assert_eq!(
        desk.grades("score before_adjustment report comments_and_lints"),
        ["65|62|14|-2", "80|61|11|0"]
    );
}
