//! A course's changes to a built-in assignment.

use crate::support::{Desk, all_text, assert_says, model_cases, part_five, reference};
use serde_json::{Value, json};

fn course(settings: &str) -> Desk {
    let desk = Desk::new();
    desk.write("course.toml", format!("time_zone = \"UTC\"\n[assignments.flip]\n{settings}"));
    desk
}

fn graded(desk: &Desk, assignment: &str, folder: &str) -> Value {
    desk.ludus(&format!("grade {assignment} {folder} --out results --json")).json()[0].take()
}

#[test]
fn the_handout_and_the_grader_follow_what_is_left_out_and_reweighted() {
    let desk = course(
        "leave_out = [\"part-6\", \"moves_have_no_repeats\"]\n\
         points_for = { part-1 = 28, lost_without_dice = 16 }\npoints = 50",
    );
    desk.ludus("handout flip --out flip").exits(0);
    let brief = desk.read("flip/README.md");
    assert_says(&brief, "Part 1: Flip a die (28 points)");
    assert_says(&brief, "(left out) You don't write this part. ### Part 7");
    assert_says(&brief, "The 111 points below are scaled to 50.");
    let tests = all_text(&desk.path("flip/runner"));
    assert!(!tests.contains("won_by") && !tests.contains("moves_have_no_repeats"));
    let skeleton = desk.read("flip/src/lib.rs");
    assert!(!skeleton.contains("part 6") && !skeleton.contains("mod given"), "{skeleton}");

    // With no `won` among the cases, the bug in `is_won` would be missed if it counted.
    desk.write(
        "ada/src/lib.rs",
        reference().replace("Move::Flip(pips) => !", "Move::Flip(pips) => "),
    );
    let cases = model_cases();
    desk.write(
        "ada/cases.txt",
        Vec::from_iter(cases.lines().filter(|it| !it.starts_with("won"))).join("\n"),
    );
    assert_eq!(graded(&desk, "flip", "ada")["score"], 50.0);
    assert_says(&desk.feedback("ada"), "checks 50 out of 50, scaled from 111 out of 111");
}

#[test]
#[ignore = "slow: run .ci/slow"]
fn a_method_that_is_left_out_but_needed_is_given_and_no_other_is() {
    let desk = course("leave_out = [\"part-1\", \"part-7\"]\n");
    desk.ludus("handout flip --out flip").exits(0).says("gives students the reference for flip:");
    let skeleton = desk.read("flip/src/lib.rs");
    assert!(skeleton.contains("Die::locked(7 - pips)") && skeleton.contains("fn pass_the_turn"));
    assert!(!skeleton.contains("saturating_sub") && !skeleton.contains("fn unlock"), "{skeleton}");
    let verified = desk.ludus("verify flip").says("ok what is left out need not be written (76)");
    assert!(
        !verified.says("ok nothing secret is in the handout").out.contains("a flip doesn't lock")
    );
}

#[test]
fn a_part_whose_code_cannot_be_given_stays_while_another_needs_it() {
    let desk = course("[assignments.flip-prolog]\nleave_out = [\"part-2\"]");
    desk.ludus("handout flip-prolog --out a").exits(1).says("may use part 2");
    let desk = course("[assignments.flip-prolog]\nleave_out = [\"part-1\"]");
    desk.ludus("handout flip-prolog --out a").exits(0);
    assert!(!desk.read("a/src/solution.pl").contains("part 1"));
}

#[test]
fn texts_go_around_the_brief_or_in_place_of_a_section() {
    let desk = course("");
    let write =
        |name: &str, text: &str| desk.write(&format!("assignments/flip/brief/{name}"), text);
    write("before.md", "\u{feff}Welcome, {{ class }}.\r\n");
    write("after.md", "Good luck.");
    write("open.md", "## An open question\r\n\r\nAsk on Friday.");
    write("five.md", "### part 5\nSee the slides.");
    desk.ludus("handout flip --out flip").exits(0);
    let brief = desk.read("flip/README.md");
    assert!(brief.starts_with("Welcome, {{ class }}.\n\n# Flip\n"), "{brief}");
    assert!(brief.ends_with("## An open question\n\nAsk on Friday.\n\nGood luck.\n"), "{brief}");
    let five = brief.split("### Part 5").nth(1).unwrap().split("### Part 6").next().unwrap();
    assert_says(five, "(10 points) See the slides. ```text lost ");
    assert_says(five, "=> yes");
    assert_says(five, "``` | Check | Points | Seconds |");

    // Text that was copied from the brief, examples and all, has each block once.
    write("five.md", &format!("### Part 5{five}"));
    desk.ludus("handout flip --out copied").exits(0);
    assert_eq!(desk.read("copied/README.md"), brief);

    write("open.md", "\n## An opened question\n");
    desk.ludus("handout flip --out again").exits(1).says("open.md, line 2").says("# How to play");
}

#[test]
fn a_replaced_part_keeps_its_tables_and_the_notes_below_them() {
    for (name, part, note) in [
        ("flags", "### Part 1", "earns its points only if"),
        ("acey-deucey", "### Part 4", "You must win"),
        ("cache", "### Part 3", "Cost is counted"),
    ] {
        let desk = course("");
        desk.write(
            &format!("assignments/{name}/brief/part.md"),
            format!("{part}\nSee the slides."),
        );
        desk.ludus(&format!("handout {name} --out handout")).exits(0);
        let brief = desk.read("handout/README.md");
        let section = brief.split(part).nth(1).unwrap().split("\n#").next().unwrap();
        for words in ["See the slides.", "| Check |", note] {
            assert_says(section, words);
        }
    }
}

#[test]
fn added_questions_are_asked_and_only_their_own_assignment_is_marked_again() {
    let desk = course("");
    let odd = "position.mover.is_empty() && position.middle != [1, 1, 2, 2, 3, 3, 6] && (";
    desk.write("ada/src/lib.rs", part_five(true).replace("position.mover.is_empty() && (", odd));
    let grade = |marked: &str| desk.ludus("grade flip ada --out results").exits(0).says(marked);
    grade("Graded 1").says("10/100");
    desk.write("assignments/flags/hidden/nonsense.txt", "nonsense");
    desk.write("assignments/flip/brief/after.md", "Good luck.");
    grade("Graded 0");

    desk.write("assignments/flip/hidden/lost_without_dice.txt", "# odd\r\nlost /5/1122336\r\n");
    grade("Graded 1").says("ada: 10 -> 0");
    desk.ludus("list flip").exits(0).says("has lost (+1 hidden)");
    desk.write("assignments/flip/public/lost_without_dice.txt", "lost /4/112233");
    desk.ludus("handout flip --out flip").exits(0);
    let handout = all_text(&desk.path("flip"));
    assert!(handout.contains("lost /4/112233 => yes") && !handout.contains("1122336"));

    desk.ludus("export gradescope flip --out a.zip").exits(0);
    let mut zip = zip::ZipArchive::new(std::fs::File::open(desk.path("a.zip")).unwrap()).unwrap();
    assert!(zip.by_name("assignments/flip/hidden/lost_without_dice.txt").is_ok());

    desk.write("assignments/flip/hidden/lost_without_dice.txt", "\nlose /5/1");
    desk.ludus("ask flip lost 1/2")
        .exits(1)
        .says("lost_without_dice.txt, line 2")
        .says("take-backs");
    desk.ludus("ask flags legal 5").exits(1).says("nonsense.txt is for no check that is set");
}

#[test]
fn a_returned_mark_is_rescaled_to_a_new_total() {
    let returned = "returned = \"2020-01-01 09:00\"\n";
    let desk = course(returned);
    desk.write("class/ada/lib.rs", part_five(true));
    desk.ludus("grade flip class --out results").exits(0).says("10/100");
    desk.write("course.toml", desk.read("course.toml") + "points_for = { part-1 = 114 }");
    desk.write("class/bo/lib.rs", part_five(true));
    desk.ludus("grade flip class --out results").says("gives 10, but 20 was released");
    assert_eq!(desk.grades("score max_score"), ["20|200", "10|200"]);
}

#[test]
fn only_the_first_cases_count_under_a_lower_limit() {
    let desk = course("max_cases = 2");
    desk.write("ada/src/lib.rs", part_five(true));
    desk.write("ada/cases.txt", model_cases());
    assert!(graded(&desk, "flip", "ada")["score"].as_f64().unwrap() < 14.0);
    assert_says(&desk.feedback("ada"), "the limit is 2 cases");
    desk.ludus("handout flip --out flip").exits(0);
    assert_says(&desk.read("flip/README.md"), "The limit is 2 cases.");
}

#[test]
fn a_resit_has_its_own_stamp_points_and_late_policy() {
    let desk = course(
        "deadline = \"2027-03-01 12:00\"\n[late]\npercent_a_day = 1\n[assignments.resit]\n\
         based_on = \"flip\"\ndeadline = \"2027-08-01 12:00\"\nlate = { percent_a_day = 5 }\n\
         leave_out = [\"part-7\"]\npoints_for = { part-5 = 20 }",
    );
    desk.ludus("handout resit --out resit").exits(0);
    assert_says(&desk.read("resit/README.md"), "Late work loses 5%");
    desk.write("ada/src/lib.rs", part_five(true));
    assert_eq!(graded(&desk, "resit", "ada")["status"], "needs-attention");
    desk.write("ada/src/lib.rs", part_five(true).replace("assignment: flip", "assignment: resit"));
    graded(&desk, "resit", "ada");
    desk.write("extensions.csv", "student,assignment,submitted\nada,resit,2027-08-02 09:00");
    let row = graded(&desk, "resit", "ada");
    assert_eq!([&row["raw_score"], &row["score"]], [&json!(20.0), &json!(15.0)]);
}

#[test]
fn a_mistake_is_reported_with_its_line_and_what_would_do() {
    for (setting, advice) in [
        ("leave_out = [\"part-9\"]", "part-6, won_by_some_move"),
        ("points_for = { lost = 3 }", "lost_without_dice"),
        ("points_for = { part-1 = 3 }", "needs at least 4 points"),
        ("points_for = { part-1 = 2.5 }", "a whole number"),
        ("points_for = { part-6 = 5 }\nleave_out = [\"part-6\"]", "`part-6` is left out"),
        (
            "leave_out = [\"part-1\", \"part-2\", \"part-3\", \"part-4\", \"part-5\", \"part-6\"]",
            "no check",
        ),
        ("max_cases = 0", "from 1 to 200"),
        ("late = { percent_a_day = 200 }", "from 0 to 100"),
        ("[assignments.resit]", "add `based_on`"),
        ("[assignments.flags]\nbased_on = \"flip\"", "is taken"),
        ("[assignments.\"../up\"]\nbased_on = \"flip\"", "lower-case letters"),
    ] {
        course(setting).ludus("list flip").exits(1).says("course.toml, line 3").says(advice);
    }
}
