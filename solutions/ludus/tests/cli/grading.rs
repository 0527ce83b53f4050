//! What `grade` and `demo` write.

use crate::support::{Desk, assert_says, model_cases, reference, reference_that_first, run};
use crate::web::server::Server;
use serde_json::json;
use std::process::Command;

#[test]
fn each_kind_of_submission_gets_its_status() {
    let desk = Desk::new();
    desk.submit("class/right", &reference());
    desk.submit("class/broken", &reference().replace("position.clone();", "position.clone()"));
    desk.submit("class/renamed", &reference().replace("Solution", "Mine"));
    desk.submit("class/other-rules", &reference().replace("fee=0", "fee=1"));
    desk.write("class/damaged.zip", "PK and nothing more");

    let row = |student, status, score| json!({"student": student, "status": status, "score": score, "max_score": 100.0});
    let expected = [
        row("broken", "does-not-build", Some(0.0)),
        row("damaged", "needs-attention", None),
        row("other-rules", "needs-attention", None),
        row("renamed", "does-not-build", Some(0.0)),
        row("right", "graded", Some(100.0)),
    ];
    assert_eq!(desk.ludus("grade flip class --out results --json").json(), json!(expected));
    assert_says(&desk.feedback("broken"), "error: expected `;`");
    assert_says(&desk.feedback("renamed"), "must keep `pub struct Solution`");
    assert_says(&desk.read("results/grades.csv"), "written for the rules `fee=1`");
    assert_eq!(desk.read("results/grades.csv").lines().count(), 1 + expected.len());
}

#[test]
fn feedback_shows_the_smallest_failure_even_when_it_is_a_crash_late_in_a_batch() {
    let desk = Desk::new();
    let crash = "if position.to_string() == \"5/.6\" { std::process::exit(3) }";
    desk.submit(
        "class/ada",
        &reference().replace("|die| !die.locked", "|die| die.pips < 6 && !die.locked"),
    );
    desk.submit("class/bo", &reference_that_first(crash));
    desk.ludus("grade flip class --out results").exits(0);
    assert_says(
        &desk.feedback("ada"),
        "FAIL  moves: each unlocked die of the mover's can be flipped  0/4
           position   mover [6]    opponent [1]    middle none
           expected   flip 6, play 1
           you gave   play 1
           missing    flip 6
           hint       The mover may flip any of their own dice that is not locked.
           repeat     cargo run -- ask moves 6/1",
    );
    assert_says(&desk.feedback("bo"), "the program exited, with code 3");
    assert_says(&desk.feedback("bo"), "cargo run -- ask won 1/5");
}

#[test]
fn a_bad_line_of_cases_costs_only_itself() {
    let desk = Desk::new();
    let bad = "flip 1/3 1 => 3/.1\nwhat is this\nwon 123/456 => no\nlost 1/2 => no\n";
    desk.submit("class/ada", &reference());
    let notepad = format!("\u{feff}{bad}{}", model_cases()).replace('\n', "\r\n");
    desk.write(
        "class/ada/cases.txt",
        notepad.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>(),
    );
    desk.submit("class/bo", &reference());
    desk.write("class/bo/cases.txt", "flip 33/5 3 => 5/3.4");
    desk.write("class/cy/src/lib.rs", reference());
    desk.ludus("grade flip class --out results").exits(0);

    // Eighteen right cases of twenty-one, for two points. The public one counts neither way.
    assert_eq!(desk.record("ada").evaluation.score(), Some(99.71));
    assert_says(
        &desk.feedback("ada"),
        "line 1 `3/.1` is not the answer to `flip 1/3 1` line 2 a case is written",
    );
    assert_says(&desk.feedback("ada"), "line 3 `won` is asked of at most 4 dice");
    assert_says(&desk.feedback("bo"), "Your cases caught 2 of 14 bugs");
    assert_says(
        &desk.feedback("bo"),
        "missed Try a take-back whose total is exactly at the limit.",
    );
    assert_eq!(desk.record("cy").evaluation.score(), Some(90.0));
}

#[test]
fn the_demo_runs_twice_and_spares_a_folder_that_is_not_its_own() {
    let (desk, mut said) = (Desk::new(), String::new());
    for _ in 0..2 {
        said = desk
            .ludus("demo")
            .exits(0)
            .says("ada-sample-101 graded 99/100")
            .says("björn-sample-102 graded 95.5/100")
            .says("gus-sample-107 does-not-build 10/100")
            .says("hugo-sample-108 needs-attention")
            .says("kai-sample-111 no-submission 0/100")
            .says("hugo-sample-108: needs-attention -> 89")
            .says("ines-sample-109: 76 -> 96")
            .out;
    }
    let things = Vec::from_iter(said.split("Five things to try\n").nth(1).unwrap().lines());
    assert_eq!(things.len(), 5);
    let [report, mark, status] = [0, 1, 2].map(|at| things[at].split_once("  ").unwrap().1.trim());
    assert_says(&desk.read(report), "Björn Sample");
    let in_a_shell = |line: &str| {
        let mut shell = Command::new("sh");
        shell.args(["-c", &format!("exec {line}")]).current_dir(desk.path(""));
        shell
    };
    run(&mut in_a_shell(status), b"").exits(0).says("3 to go");
    assert_eq!(Server::of(&mut in_a_shell(&format!("{mark} --port 0"))).client.get("").0, 200);
    assert_says(&desk.read("ludus-demo/results/sources/dev-sample-104/report.md"), "## Testing");
    assert_says(&desk.read("ludus-demo/handout/README.md"), "It only retells the code.");
    desk.write("mine/notes.txt", "");
    desk.ludus("demo --out mine").exits(1).says("not empty");
}
