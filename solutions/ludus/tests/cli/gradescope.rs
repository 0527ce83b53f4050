//! The Gradescope autograder: its zip, its results, and its scripts in a mock of the container.

mod container;

use crate::support::{Desk, assert_says, part_five, reference, reference_that_first, run};
use container::Container;
use serde_json::{Value, json};
use std::fs::File;
use std::process::Command;

const DUE: &str = "2027-03-12T17:00:00.000000-08:00";
const EARLY: &str = "2027-03-12T16:59:00.365935-08:00";
const LATE: &str = "2027-03-14T09:00:00.000000-07:00";

/// Exports an autograder for Flip and unpacks it into `source/`, as Gradescope would.
fn autograder(course: &str, options: &str) -> Desk {
    let desk = Desk::new();
    desk.write("course/course.toml", course);
    desk.write("course/roster.csv", "id,name\nada,Ada Lovelace\n");
    desk.ludus(&format!("export gradescope flip --course course --out a.zip {options}")).exits(0);
    let mut zip = zip::ZipArchive::new(File::open(desk.path("a.zip")).unwrap()).unwrap();
    zip.extract(desk.path("source")).unwrap();
    desk.write("results/stdout", "");
    desk
}

fn hand_in(desk: &Desk, source: &str, sent: &str, own_due_date: &str) {
    desk.submit("submission", source);
    let metadata = json!({
        "created_at": sent,
        "assignment": { "due_date": DUE, "late_due_date": null, "total_points": "100.0" },
        "users": [{ "id": 1, "name": "Ada", "assignment": { "due_date": own_due_date } }],
    });
    desk.write("submission_metadata.json", metadata.to_string());
}

fn results(desk: &Desk) -> Value {
    serde_json::from_str(&desk.read("results/results.json")).unwrap()
}

/// Marks some work without the scripts, which needs no privilege.
fn mark(desk: &Desk, source: &str, sent: &str, own_due_date: &str) -> Value {
    hand_in(desk, source, sent, own_due_date);
    desk.ludus("autograde .").exits(0);
    results(desk)
}

/// The output of all the tests that have some visibility.
fn shown(results: &Value, visibility: &str) -> String {
    let tests = results["tests"].as_array().unwrap().iter();
    let chosen = tests.filter(|test| test["visibility"] == visibility);
    chosen.map(|test| test["output"].as_str().unwrap()).collect()
}

/// Fails one check, which is worth 4 points.
fn buggy() -> String {
    reference_that_first("if position.dice() == 4 { return false; }")
}

#[test]
fn the_zip_has_the_sources_and_the_settings_but_no_students() {
    let desk = autograder("roster = 'roster.csv'", "--rule cap=2");
    assert_says(&desk.read("source/task.json"), "cap=2");
    assert_eq!(desk.read("source/course.toml"), desk.read("course/course.toml"));
    assert!(!desk.path("source/roster.csv").exists());
    let mut cargo = Command::new("cargo");
    cargo.args(["tree", "--locked", "--offline"]).current_dir(desk.path("source/ludus"));
    run(&mut cargo, b"").exits(0).says("ludus-flip");
}

#[test]
fn marks_are_scaled_and_lateness_is_shown_beside_the_raw_mark() {
    let course = "late.percent_a_day = 10\nassignments.flip = { points = 50, manual.report = 20 }";
    let desk = autograder(course, "");
    let late = mark(&desk, &buggy(), LATE, DUE);
    assert_eq!(late["score"], 38.0);
    assert_says(late["output"].as_str().unwrap(), "penalty -10: 2 days late raw mark 48 out of 50");
    let tests = late["tests"].as_array().unwrap();
    assert_eq!(tests.iter().filter_map(|test| test["max_score"].as_f64()).sum::<f64>(), 50.0);
    assert!(tests.iter().chain([&late]).all(|part| part["output_format"] == "text"));

    assert_eq!(mark(&desk, &buggy(), LATE, "2027-03-15T00:00:00Z")["score"], 48.0);
}

#[test]
fn hidden_questions_are_held_back_until_the_deadline() {
    let desk = autograder("", "");
    let early = mark(&desk, &buggy(), EARLY, DUE);
    assert_says(&shown(&early, "visible"), "hint");
    assert!(!shown(&early, "visible").contains("expected"));
    assert!(!early["output"].as_str().unwrap().contains("expected"));
    assert_says(&shown(&early, "after_due_date"), "expected");

    // One who is late can submit again. Another's extension outlasts Gradescope's `after_due_date`.
    for (own_due_date, held_until) in [(DUE, "after_due_date"), (LATE, "after_published")] {
        let late = mark(&desk, &buggy(), LATE, own_due_date);
        assert!(!shown(&late, "visible").contains("expected"));
        assert_says(&shown(&late, held_until), "expected");
    }
}

#[test]
fn a_course_that_shows_only_the_score_shows_no_check() {
    let later = "time_zone = 'UTC'\nassignments.flip.deadline = '2027-04-01 12:00'";
    for (setting, visibility) in [
        ("", "after_due_date"),
        (later, "after_published"),
        ("feedback.after_deadline = 'score'", "hidden"),
    ] {
        let desk = autograder(&format!("feedback.before_deadline = 'score'\n{setting}"), "");
        let results = mark(&desk, &buggy(), EARLY, DUE);
        assert_says(results["output"].as_str().unwrap(), "96 out of 100");
        let tests = results["tests"].as_array().unwrap();
        assert!(!tests.is_empty() && tests.iter().all(|test| test["visibility"] == visibility));
    }
}

#[test]
fn work_that_needs_attention_is_not_a_plain_zero() {
    let desk = autograder("", "--rule cap=2");
    desk.ludus("handout flip --solved --out handout").exits(0);
    let results = mark(&desk, &desk.read("handout/src/lib.rs"), EARLY, DUE);
    assert_says(results["output"].as_str().unwrap(), "NOT MARKED");
    assert_says(&shown(&results, "visible"), "written for the rules");
}

#[test]
#[cfg_attr(not(privileged), ignore = "it needs root, with the right to make namespaces")]
fn the_scripts_grade_offline_in_768_mb_without_landlock() {
    let desk = autograder("feedback.before_deadline = 'full'", "");
    let container = Container::around(&desk);
    container.run("source/setup.sh").exits(0).says("The reference gets full marks");
    let grade = |source: &str| {
        hand_in(&desk, source, EARLY, DUE);
        container.run("run_autograder").exits(0).says("Confinement: other-user");
        results(&desk)
    };
    assert_eq!(grade(&reference())["score"], 100.0);
    assert_eq!(grade(&buggy())["score"], 96.0);

    let [solution, ludus, forged] =
        ["source/ludus/solutions/flip/src/lib.rs", "source/bin/ludus", "results/forged.json"]
            .map(|path| desk.path(path));
    for (source, complaint) in [
        ("fn broken( {".to_string(), "unclosed delimiter"),
        (format!("compile_error!(include_str!({solution:?}));"), "Permission denied"),
    ] {
        let refused = grade(&source);
        assert_eq!(refused["score"], 0.0);
        assert_says(refused["output"].as_str().unwrap(), complaint);
    }

    let prying = grade(&reference_that_first(&format!(
        "let tries = [std::fs::read({solution:?}).err(), std::fs::read({ludus:?}).err(), \
                      std::fs::write({forged:?}, \"\").err()];
         panic!(\"{{:?}}\", tries.map(|error| error.map(|error| error.kind())));"
    )));
    let denied = ["Some(PermissionDenied)"; 3].join(", ");
    assert_says(&shown(&prying, "visible"), &denied);
    assert!(!forged.exists());

    // A fault of the grader's own leaves no mark at all.
    container.break_the_libraries();
    hand_in(&desk, &reference(), EARLY, DUE);
    container.run("run_autograder").exits(1).says("no student is at fault");
    assert!(!desk.path("results/results.json").exists());
}

#[test]
fn feedback_is_rationed_but_every_submission_is_marked() {
    let desk = autograder("feedback.times_a_day = 2", "");
    let mut previous =
        vec![json!({ "submission_time": "2027-03-11T09:30:00-08:00", "results": null })];
    let mut submit = |source: &str, sent: &str| {
        let sent = format!("2027-03-{sent}:00-08:00");
        desk.submit("submission", source);
        let metadata = json!({ "created_at": sent, "assignment": { "due_date": DUE }, "previous_submissions": previous });
        desk.write("submission_metadata.json", metadata.to_string());
        desk.ludus("autograde .").exits(0);
        previous.push(json!({ "submission_time": sent, "results": results(&desk) }));
        (results(&desk), results(&desk)["output"].as_str().unwrap().to_string())
    };
    let work = part_five(false);
    assert_says(&submit(&work, "11T10:00").1, "you have 1 left");
    assert!(!submit("fn", "11T10:30").1.contains("24 hours"));
    assert_says(&submit(&work, "11T11:00").1, "the last for now");

    let (held, output) = submit(&work, "12T09:59");
    assert_says(&output, "The next is due on Fri 12 March 2027, 18:00 UTC");
    assert!(!output.contains("out of") && shown(&held, "visible").is_empty());
    assert_eq!(held["score"], submit(&work, "12T10:00").0["score"]);
    assert_says(&shown(&results(&desk), "visible"), "hint");
}
