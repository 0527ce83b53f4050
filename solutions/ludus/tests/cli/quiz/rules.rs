//! The rule in a spoken question's key belongs to its line.

use super::questions;
use crate::support::Desk;
use ludus_grader::internal::Edition;
use std::collections::BTreeSet;

/// The lines of a reference that a large group is asked about aloud, each with the check that its key names.
fn spoken_questions(edition: &Edition) -> String {
    let (desk, name) = (Desk::new(), &edition.name);
    desk.write(
        "course.toml",
        format!("roster = 'roster.csv'\n[assignments.{name}]\ngroups = true"),
    );
    desk.write(
        "roster.csv",
        (0..5).fold("id,group\n".to_string(), |rows, at| rows + &format!("s{at},All\n")),
    );
    // A player takes minutes to grade.
    let source = edition
        .source(edition.assignment.answer)
        .replace("Box<dyn Player<Board>> {", "Box<dyn Player<Board>> { todo!();");
    desk.write(&format!("class/s0/{}", edition.conventions().main_file), &source);
    desk.ludus(&format!("grade {name} class --out results")).exits(0);
    let pages = desk.ludus("quiz results --out quiz --json").json();
    let spoken = pages
        .as_array()
        .unwrap()
        .iter()
        .flat_map(questions)
        .filter(|it| it["notes"].to_string().contains("The rule, in"));
    let line = |evidence: &serde_json::Value| {
        let text =
            source.lines().nth(evidence["edit"]["line"].as_u64().unwrap() as usize - 1).unwrap();
        let (check, _) = edition.checks().find(|(check, _)| evidence["check"] == check.id).unwrap();
        format!("{}\n    {}\n", check.title, text.trim())
    };
    spoken.map(|it| line(&it["evidence"][0])).collect::<BTreeSet<_>>().into_iter().collect()
}

#[test]
fn in_flip() {
    insta::assert_snapshot!(
        "flip",
        spoken_questions(&crate::catalog::edition("flip", &[]).unwrap())
    );
}

#[test]
#[ignore = "slow: run .ci/slow"]
fn in_every_other_reference() {
    for assignment in crate::catalog::assignments().into_iter().filter(|it| it.name != "flip") {
        let edition = crate::catalog::edition(assignment.name, &[]).unwrap();
        insta::assert_snapshot!(assignment.name, spoken_questions(&edition));
    }
}
