//! `status`, from a new course to the last released mark.

use crate::support::{Desk, part_five, run};
use serde_json::{Value, json};

const COURSE: &str = "time_zone = \"UTC\"\n[assignments.flags]\ndeadline = \"2999-01-01 09:00\"\n\
    [assignments.flip]\ndeadline = \"2020-01-01 09:00\"\nmanual = { report = 20 }\n";

/// The counts of the assignment that is due first, and its next commands.
fn first(desk: &Desk) -> (Value, Value) {
    let status = desk.ludus("status --json").json();
    let counts =
        ["submitted", "held", "marked", "released"].map(|it| status[0]["counts"][it].clone());
    (json!(counts), status[0]["next"]["commands"].clone())
}

#[test]
fn it_follows_an_assignment_from_its_handout_to_its_release() {
    let desk = Desk::new();
    desk.ludus("status").exits(2).says("`ludus init` makes one");
    desk.write("course.toml", "");
    desk.ludus("status").exits(0).says("sets no assignment yet");
    desk.write("course.toml", COURSE);
    let ran = desk.ludus("status").exits(0).says("flip Wed 1 January 2020, 09:00 UTC - - - -");
    ran.says("flip: Download the submissions").says("ludus handout flags --out flags --zip");

    desk.ludus("handout flags --out flags --zip").exits(0);
    assert!(!desk.ludus("status").out.contains("ludus handout"));
    desk.write("course.toml", format!("{COURSE}[late]\npercent_a_day = 5"));
    desk.ludus("status").says("flags: The handout no longer agrees with the course");

    desk.write("roster.csv", "id\nada\nbo\ncy\n");
    desk.write("course.toml", format!("roster = \"roster.csv\"\n{COURSE}"));
    desk.write("class/ada/lib.rs", part_five(true));
    desk.write("class/bo.zip", "PK and nothing more");
    let grade = || desk.ludus("grade flip class --out results/flip --on-time").exits(0);
    grade();
    let again = json!(["ludus grade flip DOWNLOAD.zip --out results/flip"]);
    assert_eq!(first(&desk), (json!([2, 1, 1, 0]), again));
    desk.ludus("status").says("2 of 3").says("results/flip/report.html says why");

    desk.write("results/flip/fixes/bo/lib.rs", part_five(true));
    grade();
    assert_eq!(first(&desk), (json!([2, 0, 1, 0]), json!(["ludus mark results/flip"])));
    desk.write("marks/flip.csv", "student,report\nada,20\nbo,10\n");
    let export = json!(["ludus export moodle results/flip --out upload.csv"]);
    assert_eq!(first(&desk), (json!([2, 0, 3, 0]), export.clone()));
    desk.ludus("release results/flip").exits(0);
    assert_eq!(first(&desk), (json!([2, 0, 3, 3]), json!([])));

    // A mark that has risen since must go out again.
    desk.write("marks/flip.csv", "student,report\nada,20\nbo,15\n");
    assert_eq!(first(&desk), (json!([2, 0, 3, 2]), export));

    // A doubt about a released mark leaves it standing, but not unmentioned.
    desk.write("marks/flip.csv", "student,report\nada,20\nada,5\nbo,10\n");
    assert_eq!(first(&desk).0, json!([2, 1, 3, 3]));
    desk.ludus("export csv results/flip --out all.csv")
        .exits(0)
        .says("ada keeps the released mark");
}

#[test]
fn it_finds_results_outside_the_course_and_none_inside_a_submission() {
    let (desk, elsewhere) = (Desk::new(), Desk::new());
    desk.write("course.toml", "[assignments.flip]");
    desk.write("class/ada/lib.rs", part_five(true));
    run(desk.command("grade flip class --out").arg(elsewhere.path("my results")), b"").exits(0);
    desk.write("class/ada/records/ada.json", "{}");
    let ran = desk.ludus("status").exits(0).says("1 of 1").says("my results' --out upload.csv");
    assert_eq!(ran.err, "");
}
