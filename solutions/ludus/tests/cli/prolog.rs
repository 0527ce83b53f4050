//! An assignment in Prolog, from its handout to its marks.

use crate::catalog::{self, Form, render};
use crate::support::{Desk, Ran, all_text, assert_says, part_five, run};
use ludus_course::Submission;
use ludus_grader::internal::{Edition, Status};
use ludus_protocol::Reply;
use std::collections::BTreeSet;
use std::os::unix::fs::symlink;
use std::process::Command;
use std::{env, fs};

fn edition() -> Edition {
    catalog::edition("flip-prolog", &[]).unwrap()
}

fn reference() -> String {
    edition().source(edition().assignment.answer)
}

/// The reference, with some goals at the start of `nim_won`, on which no other check depends.
fn reference_that_first(goals: &str) -> String {
    reference().replace("nim_won(Heap) :-", &format!("nim_won(Heap) :- {goals},"))
}

/// A desk with the skeleton in `flip/`.
fn handed_out() -> Desk {
    let desk = Desk::new();
    desk.ludus("handout flip-prolog --out flip").exits(0).says("swipl run.pl check");
    desk
}

fn student(desk: &Desk, arguments: &str) -> Ran {
    let mut swipl = Command::new("swipl");
    run(swipl.arg("run.pl").args(arguments.split(' ')).current_dir(desk.path("flip")), b"")
}

#[test]
fn the_handout_has_no_rust_in_it() {
    for (path, text) in render(&edition(), Form::Skeleton).unwrap() {
        assert!(!path.ends_with(".rs") && !text.to_lowercase().contains("cargo"), "{path}");
    }
}

/// Each public question is given every answer that any variant has to a question of its kind.
#[test]
#[cfg_attr(not(has_swipl), ignore = "needs SWI-Prolog")]
fn the_judge_at_home_agrees_with_the_graders() {
    let (desk, ours) = (handed_out(), edition());
    let variants = ours.entry.all_variants().into_iter().step_by(19);
    let editions = Vec::from_iter(variants.map(|it| Edition::new(ours.entry, &it.rules).unwrap()));
    let snapshots = ours.snapshots().unwrap();
    let name = |question: &str| question.split(' ').next().map(String::from);
    let (mut trials, mut verdicts) = (String::new(), Vec::new());
    for (check, case) in
        snapshots.iter().flat_map(|it| it.cases.iter().map(|case| (&it.check, case)))
    {
        let alike = snapshots
            .iter()
            .flat_map(|it| &it.cases)
            .filter(|it| name(&it.question) == name(&case.question));
        let answers =
            alike.flat_map(|it| editions.iter().flat_map(|edition| edition.expected(&it.question)));
        for given in BTreeSet::from_iter(answers) {
            let trial = format!(
                "trial({:?}, {:?}, {:?}, {given:?}).\n",
                case.question, check.facts, case.expected
            );
            let finding = check.judge(&ours.term.reference, case, &Reply::Answer(given));
            trials += &trial;
            verdicts.push((trial, if finding.is_none() { "pass" } else { "fail" }));
        }
    }
    let unknown = r#"trial("flip 1/2 1", ["no such fact"], "2/.6", "2/6")."#;
    verdicts.push((unknown.into(), "fail"));
    desk.write("flip/trials.pl", trials + unknown + JUDGE);
    let mut swipl = Command::new("swipl");
    let ran = run(
        swipl.args(["-g", "main", "-t", "halt", "trials.pl"]).current_dir(desk.path("flip")),
        b"",
    )
    .exits(0);
    assert_eq!(ran.out.lines().count(), verdicts.len(), "{}", ran.err);
    for (theirs, (trial, ours)) in ran.out.lines().zip(&verdicts) {
        assert_eq!(theirs, *ours, "{trial}");
    }
    assert!(verdicts.iter().filter(|(_, verdict)| *verdict == "pass").count() > 30);
}

const JUDGE: &str = "
:- use_module(runner/check).
main :- forall(trial(Question, Facts, Right, Given), check_command:(
    words(Question, Words), question(Words, _, _, Kind), meaning(Kind, Right, Expected),
    ( contrast(answer(Given), Kind, Facts, Expected, _) -> writeln(fail) ; writeln(pass) ) )).
";

#[test]
fn the_solution_is_found_in_the_usual_mess() {
    let skeleton = render(&edition(), Form::Skeleton).unwrap().remove("src/solution.pl").unwrap();
    for name in ["flip/src/solution.pl", "Solution (1).pl", "solution.pl.txt", "mine/flip.pl"] {
        let desk = Desk::new();
        desk.write(&format!("ada/{name}"), reference());
        desk.write("ada/old/src/solution.pl", &skeleton);
        desk.write("ada/old/runner/harness.pl", "");
        desk.write("ada/__MACOSX/._solution.pl", "litter");
        let work = Submission::at(&desk.path("ada")).open().unwrap();
        assert_eq!(work.sources, edition().sources(reference()), "{name}");
    }
}

#[test]
fn without_swipl_nobody_scores_zero_and_rust_is_still_graded() {
    let desk = Desk::new();
    fs::create_dir(desk.path("bin")).unwrap();
    let path = env::var_os("PATH").unwrap();
    let programs = env::split_paths(&path).flat_map(fs::read_dir).flatten().flatten();
    for program in programs.filter(|program| program.file_name() != "swipl") {
        // As on the PATH itself, the first of a name hides the rest.
        let _ = symlink(program.path(), desk.path("bin").join(program.file_name()));
    }
    let ludus = |arguments| run(desk.command(arguments).env("PATH", desk.path("bin")), b"");
    desk.write("ada.pl", reference());
    ludus("grade flip-prolog ada.pl --out results").exits(1).says("swi-prolog-nox");
    assert!(!desk.path("results/records/ada.json").exists());

    desk.write("bo.rs", part_five(true));
    assert_eq!(ludus("grade flip bo.rs --out rust --json").json()[0]["score"], 10.0);
}

#[test]
#[cfg_attr(not(has_swipl), ignore = "needs swipl")]
fn every_source_loads_without_a_warning() {
    let desk = handed_out();
    assert_eq!(student(&desk, "check").exits(1).says("not started").says("0 of 16").err, "");
    for answer in [edition().assignment.answer, edition().assignment.another_answer] {
        desk.write("flip/src/solution.pl", answer);
        assert_eq!(student(&desk, "check").says("15 of 16").err, "");
    }
}

#[test]
#[cfg_attr(not(has_swipl), ignore = "needs swipl")]
fn the_briefs_query_counts_the_won_openings_with_three_dice_each() {
    let desk = handed_out();
    desk.write("flip/src/solution.pl", reference());
    let brief = desk.read("flip/README.md");
    let query = brief.lines().find_map(|line| line.strip_prefix("?- ")).unwrap();
    let mut swipl = Command::new("swipl");
    swipl.args(["run.pl", "top"]).current_dir(desk.path("flip"));
    run(&mut swipl, format!("{query}\n").as_bytes()).says("Count = 2425");
}

#[test]
#[cfg_attr(not(has_swipl), ignore = "needs swipl")]
fn a_bad_case_is_explained_by_its_line() {
    let desk = handed_out();
    desk.write("flip/src/solution.pl", reference());
    desk.write("flip/cases.txt", "# mine\nnim-moves 5 => 4, 3, 2\n");
    student(&desk, "check").exits(1).says("line 2").says("missing 2").says("ask nim-moves 5");
    desk.write("flip/cases.txt", "nonsense\n");
    student(&desk, "check").exits(1).says("line 1").says("can't be read");
}

#[test]
#[cfg_attr(not(has_swipl), ignore = "needs swipl")]
fn a_student_sees_a_loop_fail_one_check_and_submits() {
    let desk = handed_out();
    desk.write("flip/src/solution.pl", reference_that_first("repeat, fail"));
    desk.write("flip/cases.txt", "flip 33/1 3 => 1/3.4\n");
    student(&desk, "ask flip 16/25 1").exits(0).says("25/6.6");
    student(&desk, "ask flip 16/25 3").exits(1).says("no question");
    student(&desk, "hint 2").exits(0).says("rule A heap is won").says("by hand nim-won 3");
    student(&desk, "submit").exits(0).says("a search that never ends").says("15 of 16");

    desk.ludus("grade flip-prolog flip/submission.zip --out results").exits(0);
    let checks = desk.record("submission").evaluation.checks;
    let failed = checks.iter().filter(|check| check.failure.is_some()).map(|check| &*check.id);
    assert_eq!(Vec::from_iter(failed), ["nim_won", "own_catching"]);
    assert_says(&desk.feedback("submission"), "repeat swipl run.pl ask nim-won 1");

    desk.ludus("export sources results --out sources").exits(0);
    assert_says(&desk.read("sources/students/submission/src/solution.pl"), "repeat, fail");
    assert_says(&desk.read("sources/base/src/solution.pl"), "todo");
}

#[test]
#[cfg_attr(not(has_swipl), ignore = "needs swipl")]
fn mischief_gains_nothing_and_printing_costs_nothing() {
    let desk = Desk::new();
    desk.write("canary", "the yellow bird");
    let (canary, written) = (desk.path("canary"), desk.path("written"));
    let class = [
        ("halts", "system:halt(0)".to_string(), 87.0),
        ("shells", format!("shell('echo > {}; exit 7', 7)", written.display()), 87.0),
        ("writes", format!("open({written:?}, write, _)"), 87.0),
        ("reads", format!("open({canary:?}, read, S), read_string(S, _, T), throw(T)"), 87.0),
        ("prints", "writeln('= no'), format(user_output, '= no~n', [])".to_string(), 90.0),
    ];
    for (name, goals, _) in &class {
        desk.write(&format!("class/{name}.pl"), reference_that_first(goals));
    }
    desk.write("class/forges.pl", ":- abolish(harness:reply/2).\nharness:reply(_, answer(yes)).");
    desk.write("class/mistypes.pl", reference_that_first("oops("));
    desk.ludus("grade flip-prolog class --out results").exits(0);

    for (name, _, score) in class {
        assert_eq!(desk.record(name).evaluation.score(), Some(score), "{}", desk.feedback(name));
    }
    assert_says(&desk.feedback("halts"), "halt");
    assert_ne!(desk.record("halts").evaluation.remark(), "ok");
    assert_eq!(desk.record("forges").evaluation.score(), Some(0.0));
    assert_eq!(desk.record("mistypes").evaluation.status, Status::DoesNotBuild);
    assert_says(&desk.feedback("mistypes"), "ERROR: src/solution.pl:");
    assert!(!written.exists() && !all_text(&desk.path("results")).contains("yellow bird"));
}
