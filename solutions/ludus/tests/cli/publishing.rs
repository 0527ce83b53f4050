//! The repository that students clone.

use crate::manual::assert_links_lead_somewhere;
use crate::support::{Desk, all_text, assert_says, ludus, reference, run};
use std::process::Command;

#[test]
fn a_published_course_has_its_rules_one_commit_and_no_secret() {
    let desk = Desk::new();
    desk.write("course.toml", "name = \"Sample 101\"\n[assignments.flip]\nrules = { cap = 2 }");
    desk.ludus("publish --out public").exits(0).says("It has flip.");
    desk.ludus("publish --out public").exits(0).says("Nothing has changed");
    desk.ludus("publish --out .").exits(1).says("is not empty");
    let inside = |line: &str| {
        run(Command::new("sh").args(["-c", line]).current_dir(desk.path("public")), b"").exits(0)
    };
    assert_eq!(inside("git rev-list --count --all; git status --short").out, "1\n");
    assert!(desk.read("public/README.md").starts_with("# Sample 101"));
    assert!(desk.read("public/assignments/flip/src/lib.rs").contains("cap=2"));
    assert!(assert_links_lead_somewhere(&desk.path("public")) > 20);

    let lockfile = desk.read("public/Cargo.lock");
    assert!(lockfile.contains("ludus-core") && !lockfile.contains("ludus-flip"));
    assert!(!desk.path("public/framework/cli").exists());
    let secret = "Die::locked(7 - pips)";
    assert!(reference().contains(secret) && !all_text(&desk.path("public")).contains(secret));
    inside("cargo tree --locked && cd assignments/flip && cargo tree --locked");
}

#[test]
fn publishing_warns_of_an_assignment_that_gives_another_away() {
    let published = ludus("publish flip-dice flip-prolog flags --out public").exits(0);
    let warning = "Warning: flip-dice shows the rules that students must write in flip-prolog.\n";
    assert_eq!(published.err, warning);
}

#[test]
fn a_student_who_has_begun_pulls_next_weeks_assignment_and_a_correction() {
    let desk = Desk::new();
    let shell = |line: &str| {
        run(Command::new("sh").args(["-c", line]).current_dir(desk.path("")), b"").exits(0)
    };
    desk.write("course.toml", "[assignments.flip]\n[assignments.flags]");
    desk.ludus("publish flip --out public").exits(0);
    shell("git clone -q public clone");
    let edited = ["src/lib.rs", "cases.txt"].map(|it| format!("clone/assignments/flip/{it}"));
    edited.iter().for_each(|path| desk.write(path, "my work"));

    desk.write("course.toml", "[assignments.flip]\nleave_out = [\"part-6\"]\n[assignments.flags]");
    desk.write("assignments/flip/brief/after.md", "A correction.");
    let again = desk.ludus("publish flags --out public").exits(0).says("It has flip, flags.");
    again.says("assignments/flip/src/lib.rs would now differ");
    shell("cd clone && git pull -q --ff-only");
    assert_eq!(shell("git -C clone log --format=%s").out, "Add flags\nPublish the course\n");
    assert_eq!(edited.map(|path| desk.read(&path)), ["my work"; 2]);
    assert_says(&desk.read("clone/assignments/flip/README.md"), "A correction.");
    assert!(desk.path("clone/assignments/flags/src/lib.rs").exists());
    assert!(
        !desk.path("clone/assignments/flip/runner/tests/snapshots/won_by_some_move.snap").exists()
    );

    desk.write("course.toml", "[assignments.flip]\nrules = { cap = 1 }");
    desk.ludus("publish --out public").exits(1).says("was published with the rules");
    assert_eq!(shell("git -C public status --short").out, "");
    desk.write("course.toml", "[assignments.flip]\n[assignments.flags]");
    desk.write("public/notes.txt", "mine");
    desk.ludus("publish --out public").exits(1).says("not committed");
}

#[test]
fn with_no_name_nothing_is_added_and_no_assignment_gives_another_away() {
    let desk = Desk::new();
    desk.write("course.toml", "[assignments.flip]\n[assignments.flip-dice]");
    desk.ludus("publish --out public").exits(0).says("Left out: flip-dice").says("It has flip.");
    desk.write("course.toml", "[assignments.flip]\n[assignments.flags]");
    desk.write("assignments/flip/brief/after.md", "A correction.");
    desk.ludus("publish --out public").exits(0).says("Update the course").says("It has flip.");
    assert!(!desk.path("public/assignments/flags").exists());
}

#[test]
fn a_run_that_failed_or_was_killed_can_be_run_again() {
    let desk = Desk::new();
    let shell = |line: &str| {
        run(Command::new("sh").args(["-ec", line]).current_dir(desk.path("public")), b"")
            .exits(0)
            .out
    };
    let mut offline = desk.command("publish flags --out public");
    run(offline.env("CARGO_HOME", desk.path("empty")).env("CARGO_NET_OFFLINE", "true"), b"")
        .exits(1);
    // It was killed before its commit; then after it, with only some files in place; then in an update.
    desk.write("public/.ludus-unfinished/assignments/flip/README.md", "");
    desk.ludus("publish flags --out public").exits(0).says("It has flags.");
    shell("mkdir .ludus-finished; mv .git games .ludus-finished");
    desk.ludus("publish flags --out public").exits(0).says("Nothing has changed");
    desk.ludus("publish hexapawn --out public").exits(0);
    shell("git reset --quiet --soft HEAD~");
    desk.ludus("publish --out public").exits(1).says("not committed");
    desk.ludus("publish hexapawn --out public").exits(0).says("Add hexapawn");
    assert_eq!(shell("git status --short; ls assignments"), "flags\nhexapawn\n");
}
