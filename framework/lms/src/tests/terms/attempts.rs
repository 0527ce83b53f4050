//! Attempts, times and fixes.

use super::*;

/// Has Ada hand in to Moodle, and grades a new download of that.
fn hand_in(term: &Term, download: &str, earns: u32, status: &str, sent: &str) -> String {
    term.put(&moodle(download, "Ada", 11), earns);
    term.worksheet(&[(11, "Ada", status, sent)]);
    term.grade_with(download, |it| it.now = NOW.parse().unwrap()).replace("ada-11=", "")
}

#[test]
fn first_last_and_best_hold_across_downloads() {
    for (which, mark) in [("first", "70"), ("best", "100"), ("last", "80")] {
        let term = Term::new(&format!("attempt = \"{which}\""));
        hand_in(&term, "second", 100, SENT, ON_TIME);
        hand_in(&term, "third", 90, SENT, DAY_LATE);
        assert_eq!(hand_in(&term, "first", 70, SENT, "2027-03-01 09:00"), mark, "{which}");
        assert_eq!(hand_in(&term, "second", 100, SENT, ON_TIME), mark, "{which}");
    }
}

#[test]
fn an_old_download_changes_nothing_but_a_student_may_go_back() {
    let term = Term::new("");
    term.put("old/ada", 70);
    term.put("new/ada", 90);
    assert_eq!(
        ["old", "new", "old", "old new"].map(|it| term.grade(it)),
        ["ada=70", "ada=90", "ada=90", "ada=90"]
    );
    term.says("is older than what was received before");
    term.put("new/ada", 70);
    assert_eq!(term.grade("new"), "ada=70");
}

#[test]
fn canvas_numbers_its_files_in_order() {
    let term = Term::new("");
    term.put("new/ada_21_7002_lib.rs", 90);
    term.put("old/ada_21_7001_lib.rs", 70);
    assert_eq!([term.grade("new"), term.grade("old")], ["ada-21=90"; 2]);
}

#[test]
fn a_bad_copy_replaces_nothing() {
    let term = Term::new("");
    term.put("in/ada", 90);
    term.put("in/bo", 80);
    term.write("in/ada/cases.txt", "won 1 => yes");
    term.grade("in");
    for lost in ["in/ada/cases.txt", "in/ada/src/lib.rs"] {
        fs::remove_file(term.path(lost)).unwrap();
        assert_eq!(term.grade("in"), "ada=90 bo=80");
        term.says("for ada is only a part of what was received before");
        assert!(term.path("results/sources/ada/cases.txt").exists());
    }
    term.write("in/bo/work.zip", "PK and half a zip");
    assert_eq!(term.grade("in"), "ada=90 bo=-");
    fs::remove_file(term.path("in/bo/work.zip")).unwrap();
    assert_eq!(term.grade("in"), "ada=90 bo=80");
}

#[test]
fn a_damaged_copy_in_the_results_is_never_marked() {
    let term = Term::new("");
    term.put("first/ada", 90);
    term.put("second/bo", 80);
    term.grade("first");
    let kept = fs::read_dir(term.path("results/received")).unwrap().next().unwrap().unwrap();
    fs::write(kept.path().join("src/lib.rs"), "// earns 10").unwrap();
    term.strictness.set(1.0);
    assert_eq!(term.grade("second"), "ada=90 bo=79");
    term.says("is damaged");
    assert_eq!(term.grade("first"), "ada=89 bo=79");
}

#[test]
fn a_worksheet_and_a_download_of_different_days_give_no_mark() {
    let term = Term::new("");
    hand_in(&term, "first", 70, SENT, ON_TIME);
    assert_eq!(hand_in(&term, "first", 70, SENT, DAY_LATE), "-");
    term.says("after the work that was marked");
    assert_eq!(hand_in(&term, "second", 100, SENT, ON_TIME), "-");
    term.says("No time is known for their work");
    assert_eq!(hand_in(&term, "second", 100, SENT, DAY_LATE), "90");
}

#[test]
fn a_corrected_time_zone_corrects_the_times() {
    let term = Term::new("");
    assert_eq!(hand_in(&term, "in", 100, SENT, ON_TIME), "100");
    let course = fs::read_to_string(term.path("course.toml")).unwrap();
    term.write("course.toml", course.replace("UTC", "America/Los_Angeles"));
    assert_eq!(term.grade("in"), "ada-11=100");
}

#[test]
fn moodles_extensions_and_overrides_are_honoured() {
    for fact in [
        "Extension granted until: Monday, 15 March 2027, 5:00 PM",
        "Plazo ampliado hasta: lunes, 15 de marzo de 2027, 17:00",
    ] {
        assert_eq!(
            hand_in(&Term::new(""), "in", 100, &format!("{SENT} - {fact} - Graded"), DAY_LATE),
            "100"
        );
    }
    let term = Term::new("");
    assert_eq!(
        hand_in(
            &term,
            "in",
            100,
            &format!("{SENT} - Assignment is overdue by: 23 hours"),
            DAY_LATE
        ),
        "90"
    );
    let header = "Identifier,Full name,Status,Due date,Last modified (submission)";
    let rows = format!(
        "Participant 11,Ada,{SENT},\"{DAY_LATE}\",\"{DAY_LATE}\"\nParticipant 12,Bo,No submission,2027-03-20,-\nParticipant 13,Cy,No submission,2027-03-12 17:00,-"
    );
    term.write("w.csv", format!("{header}\n{rows}"));
    assert_eq!(term.grade("in"), "ada-11=100 bo-12=- cy-13=0");
    term.says("their extension has not ended");
}

#[test]
fn a_draft_is_not_handed_in() {
    const DRAFT: &str = "Draft (not submitted)";
    for (drafts, mark) in [("pending", "-"), ("count", "60"), ("ignore", "0")] {
        let term = Term::new(&format!("drafts = \"{drafts}\"\nattempt = \"first\""));
        assert_eq!(hand_in(&term, "first", 70, DRAFT, DAY_LATE), mark, "{drafts}");
        assert_eq!(hand_in(&term, "second", 100, SENT, "2027-03-14 09:00"), "80", "{drafts}");
    }
    let term = Term::new("");
    hand_in(&term, "first", 70, DRAFT, "2027-03-01 09:00");
    assert_eq!(hand_in(&term, "first", 70, SENT, ON_TIME), "70");
    assert_eq!(hand_in(&term, "second", 100, DRAFT, DAY_LATE), "70");
    term.says("They have a later draft");
}

#[test]
fn a_deadline_includes_its_minute() {
    let term = Term::new("");
    term.put("in/Nim_ada_attempt_2027-03-12-17-00-59_lib.rs", 100);
    term.put("in/Nim_bo_attempt_2027-03-12-17-01-00_lib.rs", 100);
    assert_eq!(term.grade("in"), "ada=100 bo=90");
}

#[test]
fn a_student_whom_the_lms_lists_as_submitted_gets_no_zero() {
    let term = Term::new("");
    term.put(&moodle("in", "Ada", 11), 90);
    fs::create_dir(term.path(&moodle("in", "Cy", 13))).unwrap();
    term.worksheet(&[
        (11, "Ada", SENT, ON_TIME),
        (12, "Bo", SENT, ON_TIME),
        (13, "Cy", "", "-"),
        (14, "Di", "No submission", "-"),
    ]);
    assert_eq!(term.grade("in"), "ada-11=90 bo-12=- cy-13=- di-14=0");

    let term = Term::new("");
    term.put("in/Nim_ada_attempt_2027-03-12-09-00-00_lib.rs", 90);
    term.write(
        "w.csv",
        "Username,Nim [Total Pts: 9 Score] |1\nada,Needs Grading\nbo,Needs Grading\ncy,",
    );
    assert_eq!(term.grade("in"), "ada=90 bo=- cy=0");
}

#[test]
fn a_skeleton_gets_no_zero_while_other_work_lies_beside_it() {
    let term = Term::new("");
    for (student, other) in [
        ("ada", "src/main.rs"),
        ("bo", "lib.rs.bak"),
        ("cy", "code.docx"),
        ("di", "README.md"),
        ("ed", "report.pdf"),
    ] {
        term.write(&format!("in/{student}/src/lib.rs"), "// as it was handed out");
        term.write(&format!("in/{student}/{other}"), "fn work() {}");
    }
    term.put("in/fay", 90);
    assert_eq!(term.grade("in"), "ada=- bo=- cy=- di=0 ed=0 fay=90");
    term.says("beside it lies `ada/src/main.rs`");
    term.write("in/fay/src/lib.rs", "// as it was handed out");
    assert!(term.grade("in").ends_with("fay=-"));
}

#[test]
fn a_fix_is_for_one_attempt() {
    for (which, mark) in [("last", "ada=70"), ("first", "ada=80"), ("best", "ada=80")] {
        let term = Term::new(&format!("attempt = \"{which}\""));
        term.write("first/ada/lib.rs", "// earns nothing");
        assert_eq!(term.grade("first"), "ada=0");
        // The fix and the newer work are first seen in one run.
        term.put("results/fixes/ada", 80);
        term.put("second/ada", 70);
        assert_eq!([term.grade("second"), term.grade("first")], [mark; 2], "{which}");
        term.says("Newer work has arrived since the fix");
        term.put("results/fixes/ada", 85);
        assert_eq!(term.grade("second"), "ada=85", "{which}");
    }
}

#[test]
fn a_fix_is_for_one_assignment() {
    let term = Term::new("");
    ["ada", "bo", "cy", "di"].iter().for_each(|student| term.put(&format!("in/{student}"), 50));
    term.write("fixes/ada/lib.rs", "// earns 60");
    term.write("fixes/bo/lib.rs", "// Ludus assignment: go\n// earns 70");
    term.write("fixes/nim/cy/lib.rs", "// earns 80");
    term.write("fixes/go/di/lib.rs", "// earns 90");
    term.put("fixes/nim/zed", 100);
    assert_eq!(term.grade("in"), "ada=- bo=50 cy=80 di=50");
    term.says("Nothing shows which assignment");
    term.says("zed is not used: there is no student `zed`");
}

#[test]
fn a_returned_mark_falls_only_when_staff_accept_it() {
    let term = Term::new("returned = \"2020-01-01\"");
    assert_eq!(hand_in(&term, "first", 80, SENT, ON_TIME), "80");
    for (strictness, mark) in [(-5.0, "ada-11=85"), (10.0, "ada-11=80")] {
        term.strictness.set(strictness);
        assert_eq!(term.grade("first"), mark);
    }
    term.says("Grading again gives 70, but 80 was released");
    term.accept_lower.set(true);
    assert_eq!(term.grade("first"), "ada-11=70");
    // Better work, but the penalty makes it worth less.
    assert_eq!(hand_in(&term, "second", 85, SENT, DAY_LATE), "70");
    term.accept_lower.set(true);
    assert_eq!(term.grade("second"), "ada-11=65");
}

#[test]
fn work_with_no_time_is_held_if_it_is_first_seen_after_the_deadline() {
    let term = Term::new("");
    let after = |import: &mut Import| import.now = NOW.parse().unwrap();
    term.put("early/ada", 90);
    term.write("early/ada/cases.txt", "won 1 => yes");
    term.put("late/bo", 80);
    term.grade("early");
    assert_eq!(term.grade_with("early late", after), "ada=90 bo=-");
    assert_eq!(term.grade_with("late", |import| import.on_time = true), "ada=90 bo=80");
    term.put("again/ada", 90);
    assert_eq!(term.grade_with("again", after), "ada=- bo=80");
}
