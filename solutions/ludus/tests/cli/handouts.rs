//! What `handout` writes.

use crate::catalog::{Form, assignments, render};
use crate::support::{Desk, all_text, assert_says, run};
use ludus_core::seeded;
use ludus_grader::Entry;
use ludus_grader::internal::Edition;

#[test]
fn a_variant_changes_the_brief_the_skeleton_and_the_snapshots() {
    let desk = Desk::new();
    desk.ludus("handout flip --out flip --rule taken=locked --rule cap=1 --zip").exits(0);
    assert_says(&desk.read("flip/README.md"), "One die may be taken");
    assert_says(&desk.read("flip/src/lib.rs"), "The dice arrive locked");
    assert_says(&all_text(&desk.path("flip/runner/tests")), "take 2/3/14/4 1 => 2.1/3/4");
    assert!(desk.path("flip/ludus/docs/student.md").exists() && desk.path("flip.zip").exists());
}

#[test]
fn a_solved_variant_earns_full_marks_under_its_own_rules_only() {
    let desk = Desk::new();
    let rules = "--rule taken=locked --rule unlock=both --rule last-die=loses --rule take=most --rule cap=2 --rule fee=1";
    desk.ludus(&format!("handout flip --out solved --solved {rules}")).exits(0);
    assert_eq!(
        desk.ludus(&format!("grade flip solved --out a --json {rules}")).json()[0]["score"],
        100.0
    );
    assert_eq!(
        desk.ludus("grade flip solved --out b --json").json()[0]["status"],
        "needs-attention"
    );
}

#[test]
fn every_single_change_of_rule_can_be_handed_out_and_asked() {
    let changes = [
        "dice=1",
        "taken=locked",
        "unlock=both",
        "last-die=loses",
        "take=most",
        "cap=1",
        "cap=2",
        "fee=1",
    ];
    for change in changes {
        let edition = crate::catalog::edition("flip", &[change.to_string()]).unwrap();
        assert!(render(&edition, Form::Solved).unwrap()["cases.txt"].contains(" => "), "{change}");
        for question in edition.checks().flat_map(|(_, rule)| rule.questions(seeded(0))) {
            assert!(edition.admit(&question).is_ok(), "{change}: {question}");
        }
    }
}

#[test]
fn a_handout_never_overwrites_work() {
    let desk = Desk::new();
    desk.write("flip/src/lib.rs", "mine");
    desk.ludus("handout flip --out flip").exits(1).says("not empty");
    assert_eq!(desk.read("flip/src/lib.rs"), "mine");
}

#[test]
fn no_handout_names_a_staff_crate() {
    for assignment in assignments() {
        for (path, text) in
            render(&Edition::new(Entry::new(assignment), &[""; 0]).unwrap(), Form::Skeleton)
                .unwrap()
        {
            assert!(!text.contains("ludus-grader") && !text.contains("solutions/"), "{path}");
        }
    }
}

#[test]
fn a_printed_question_can_be_pasted_into_a_shell() {
    for assignment in assignments() {
        let edition = Edition::new(Entry::new(assignment), &[""; 0]).unwrap();
        if edition.term.reference.calls().is_some() {
            assert_eq!(ludus_student::for_a_shell("f('a', \"$b\")"), r#"'f('\''a'\'', "$b")'"#);
            continue;
        }
        for question in edition.checks().flat_map(|(_, rule)| rule.questions(seeded(0)).take(2_000))
        {
            assert!(
                question
                    .chars()
                    .all(|letter| letter.is_ascii_alphanumeric() || " ./+-,:".contains(letter)),
                "{question}"
            );
            // PowerShell takes commas for its own.
            assert_eq!(
                edition.admit(&question.replace(',', " ")).unwrap(),
                edition.admit(&question).unwrap()
            );
        }
    }
}

#[test]
fn the_next_commands_can_be_pasted() {
    let desk = Desk::new();
    run(
        desk.command("handout flags --rule floor=2 --out").args(["my lab", "--rule", "takes=2 7"]),
        b"",
    )
    .exits(0)
    .says("cd 'my lab' && cargo run -- check")
    .says("--rule floor=2 --rule takes='2 7'");
}

#[test]
fn each_checked_in_skeleton_is_what_its_templates_write() {
    for assignment in assignments() {
        let (name, edition) =
            (assignment.name, Edition::new(Entry::new(assignment), &[""; 0]).unwrap());
        for (path, text) in
            crate::catalog::render(&edition, crate::catalog::Form::CheckedIn).unwrap()
        {
            let kept = std::fs::read_to_string(
                crate::manual::root().join("assignments").join(name).join(&path),
            );
            assert!(
                kept.is_ok_and(|it| it == text),
                "{path} differs: run `ludus verify {name} --update-skeleton`"
            );
        }
    }
}
