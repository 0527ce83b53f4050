//! Work that is alike.

use crate::catalog;
use crate::support::{Desk, all_text, assert_says, part_five, reference};

#[test]
fn the_report_shows_copies_side_by_side_and_no_student_is_told() {
    let (desk, edition) = (Desk::new(), catalog::edition("flip", &[]).unwrap());
    let another = edition.source(edition.assignment.another_answer);
    let renamed = reference()
        .replace("next", "result")
        .replace("pass_the_turn", "swap")
        .replace("    ", "  ");
    let class = [
        ("ada", reference()),
        ("bo", reference()),
        ("cy", renamed + "// <b>All my own work.</b>\n"),
        ("di", another.clone()),
        ("ed", part_five(true)),
        ("flo", part_five(true)),
    ];
    class.iter().for_each(|(id, source)| desk.write(&format!("class/{id}/lib.rs"), source));
    desk.ludus("grade flip class --out results")
        .exits(0)
        .says("ada, bo, cy: Their work is like another");
    assert_eq!(desk.grades("score attention")[..4], ["90|"; 4]);
    let report = desk.read("results/report.html");
    assert_eq!(report.matches("100% the same").count(), 2);
    assert_eq!(report.matches("side by side").count(), 2);
    for words in ["let mut next = position.clone();", "let mut result = position.clone();"] {
        assert_says(&desk.read("results/copies/cy.html"), words);
    }
    assert!(!all_text(&desk.path("results/feedback")).to_lowercase().contains("similar"));

    desk.write("class/bo/lib.rs", another);
    desk.ludus("grade flip class --out results").exits(0);
    assert_eq!(
        ["bo", "cy", "di"].map(|id| desk.path(&format!("results/copies/{id}.html")).exists()),
        [false, true, true]
    );
}
