//! Feedback that names the mistake, and marks that are earned.

mod mutants;
mod targets;

use crate::catalog;
use crate::support::{Desk, assert_says, reference};

/// An assignment's reference or other answer, with some text replaced.
fn edited(assignment: &str, is_reference: bool, edits: &[(&str, &str)]) -> String {
    let edition = catalog::edition(assignment, &[]).unwrap();
    let answers = edition.assignment;
    let source = edition.source(if is_reference { answers.answer } else { answers.another_answer });
    edits.iter().fold(source, |source, (right, wrong)| {
        assert!(source.contains(right), "{right}");
        source.replace(right, wrong)
    })
}

#[test]
fn three_slips_are_each_named_and_the_report_groups_the_class_by_them() {
    let desk = Desk::new();
    let limit = ("sum(&dice) < below", "sum(&dice) <= below");
    let others = [("[6, 5, 4, 3, 2, 1]", "[5, 4, 3, 2, 1, 0]"), (".filter(|d| !d.locked)", "")];
    desk.write("class/ada/lib.rs", edited("flip", false, &[limit, others[0], others[1]]));
    desk.write("class/bo/lib.rs", edited("flip", true, &[(") < limit", ") <= limit")]));
    desk.write(
        "class/cy/lib.rs",
        edited("flip", true, &[("!die.locked", "die.pips < 6 && !die.locked")]),
    );
    desk.write("class/di/lib.rs", reference());
    desk.ludus("grade flip class --out results").exits(0).says("a take-back may equal the limit");

    assert_says(
        &desk.feedback("ada"),
        "1. `flip` has a common mistake. In your code, a flip gives the wrong face.
         2. `take_backs` has a common mistake. In your code, a take-back may equal the limit.
         3. `moves` has a common mistake. In your code, locked dice can be flipped. Part 1",
    );
    let one = desk.feedback("bo");
    assert_says(&one, "Fix `take_backs` first; these 5 checks use it too: take-backs: equal dice");
    assert_eq!(one.matches("  repeat ").count(), 1, "{one}");
    let unknown = desk.feedback("cy");
    assert_says(&unknown, "1. `moves` fails \"moves: each unlocked die");
    assert!(!unknown.contains("In your code") && !desk.feedback("di").contains("What to fix"));
    assert_says(
        &desk.read("results/report.html"),
        "2 students</span> <code>take_backs</code>: a take-back may equal the limit",
    );
    desk.ludus("export junit results --out junit.xml").exits(0);
    assert_says(&desk.read("junit.xml"), "mistake In your code, locked dice can be flipped.");
    assert_says(&desk.read("junit.xml"), "hint The mover may flip any of their own dice");
}

#[test]
fn a_second_mistake_is_not_folded_under_a_slip_that_does_not_explain_it() {
    let desk = Desk::new();
    let edits = [("moves.dedup();", ""), ("Move::Play(die) => !self", "Move::Play(die) => self")];
    desk.write("ada/lib.rs", edited("flip", true, &edits));
    desk.ludus("grade flip ada --out results").exits(0);
    assert_says(&desk.feedback("ada"), "the same move twice. 2. `is_won` fails");
}

#[test]
#[ignore = "slow: run .ci/slow"]
fn a_front_end_that_writes_nothing_is_diagnosed_only_if_it_prints() {
    let desk = Desk::new();
    let start = "let (human, actions)";
    for (student, writer) in [("ada", "io::stdout()"), ("bo", "io::sink()")] {
        let code = format!("let output = &mut {writer}; {start}");
        desk.write(&format!("class/{student}/lib.rs"), edited("critique", true, &[(start, &code)]));
    }
    desk.write("class/cy/lib.rs", edited("critique", true, &[("line.trim()", "&*line")]));
    let wrapper = "// No Table here.\ntype Wrapper = ludus_core::History<Narrow>;";
    desk.write("class/di/lib.rs", edited("critique", true, &[]) + wrapper);
    desk.ludus("grade critique class --out results").exits(0);
    assert_says(&desk.feedback("ada"), "the lines go to the screen");
    assert!(!desk.feedback("bo").contains("In your code"));
    assert_says(&desk.feedback("cy"), "Trim the line first.");
    let told = &desk.grades("score attention")[3];
    assert!(
        told.starts_with("90|src/lib.rs:") && told.contains("`History`") && !told.contains("Table"),
        "{told}"
    );
}

#[test]
fn staff_alone_are_told_of_answers_that_are_right_for_another_variant() {
    let desk = Desk::new();
    let ours = catalog::edition("flip", &["cap=1".into(), "taken=locked".into()]).unwrap();
    let stamp = catalog::edition("flip", &[]).unwrap().stamp_line();
    let old = edited("flip", false, &[(&stamp, &ours.stamp_line())]);
    desk.write("class/ada/lib.rs", &old);
    desk.write("class/bo/lib.rs", ours.source(ours.assignment.answer).replace("7 - pips", "pips"));
    desk.ludus("grade flip class --rule cap=1 --rule taken=locked --out results").exits(0);
    let told = desk.grades("attention");
    assert_says(
        &told[0],
        "rules `taken=free cap=none`, where the assignment has `taken=locked cap=1`",
    );
    assert_eq!(told[1], "");
    assert!(!desk.feedback("ada").contains("variant"));
}

#[test]
#[ignore = "slow: run .ci/slow"]
fn a_check_that_hollow_code_passes_counts_only_with_its_sibling() {
    let desk = Desk::new();
    let edition = catalog::edition("hexapawn", &[]).unwrap();
    desk.write("ada/lib.rs", edition.source(ludus_hexapawn::entry().hollow_answer.unwrap()));
    desk.ludus("grade hexapawn ada --out results").exits(0);
    assert_eq!(desk.grades("score"), ["0"]);
    assert_says(
        &desk.feedback("ada"),
        "not earned learn: a win changes nothing 0/3 needs Your answers here are right",
    );
    desk.ludus("handout hexapawn --out handout").exits(0);
    assert_says(
        &desk.read("handout/README.md"),
        "\"learn: a win changes nothing\" earns its points only if",
    );
}

#[test]
fn a_time_out_says_whether_one_question_used_the_time_or_many_shared_it() {
    let desk = Desk::new();
    let spin = "let now = std::time::Instant::now(); while now.elapsed().as_millis() < 10 {}";
    let edits = [
        ("let (mut count, mut takes)", &*format!("{spin} let (mut count, mut takes)")),
        (
            "let options = allowed",
            "while count == 9 && game.floor == 2 { std::hint::spin_loop() } let options = allowed",
        ),
    ];
    let source = edited("flags", true, &edits);
    desk.write("ada/lib.rs", source);
    desk.write(
        "course.toml",
        "[assignments.flags]\nleave_out = [\"part-6\", \"take_is_legal_when_it_cannot\"]",
    );
    desk.ludus("grade flags ada --out results").exits(0);
    let feedback = desk.feedback("ada");
    assert_says(&feedback, "No one question used the check's 1 s of CPU time: they shared it");
    assert_says(&feedback, "strategy_for(game, 200), and then its strategy with 9");
    assert_says(&feedback, "this one question used most of the check's 3 s of CPU time");
}

#[test]
#[ignore = "slow: run .ci/slow"]
fn work_that_deadlocks_shows_its_other_checks_and_staff_can_accept_those() {
    let desk = Desk::new();
    let start = "let (human, actions)";
    let deadlock =
        format!("let (_to, from) = std::sync::mpsc::channel::<()>(); let _ = from.recv(); {start}");
    desk.write("ada/lib.rs", edited("critique", true, &[(start, &deadlock)]));
    desk.ludus("grade critique ada --out results").exits(0);
    assert_says(&desk.grades("status score attention")[0], "needs-attention||");
    assert_says(&desk.grades("attention")[0], "--accept-stalled");
    assert_says(&desk.feedback("ada"), "it waited for something that never came");
    assert_says(&desk.feedback("ada"), "pass narrow");

    desk.ludus("grade critique ada --out results --accept-stalled").exits(0);
    let accepted = desk.record("ada").evaluation.score().unwrap();
    assert!((60.0..90.0).contains(&accepted), "{accepted}");
    desk.ludus("grade critique ada --out results").exits(0);
    assert_eq!(desk.record("ada").evaluation.score(), Some(accepted));
}

/// Its first wrong answers are all about counts that its own rules never ask about.
#[test]
fn last_terms_answer_is_recognised_although_its_game_ends_sooner() {
    let desk = Desk::new();
    desk.ludus("handout flags --solved --out old").exits(0);
    desk.ludus("handout flags --variant spring-2027 --out new").exits(0);
    let [old, new] = ["old", "new"].map(|it| desk.read(&format!("{it}/src/lib.rs")));
    desk.write(
        "class/ada/lib.rs",
        old.replacen(old.lines().next().unwrap(), new.lines().next().unwrap(), 1),
    );
    desk.ludus("grade flags class --variant spring-2027 --out results").says("for another variant");
}

#[test]
fn a_slip_in_work_that_is_only_begun_is_not_taken_for_another_variant() {
    let desk = Desk::new();
    desk.write("class/ada/lib.rs", crate::support::part_five(false));
    let ran = desk.ludus("grade flip class --out results").exits(0).says("6/100");
    assert!(!ran.out.contains("Needs attention"), "{}", ran.out);
}
