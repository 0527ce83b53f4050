//! `course.toml`, manual marks and late work.

use crate::support::{Desk, assert_says, part_five};
use std::fs;

/// A new course, with its example scale and steps switched on, and some lines added to its table for Flip.
fn course(terms: &str) -> Desk {
    let desk = Desk::new();
    desk.ludus("init .").exits(0);
    for example in ["scale = [", "]\n", "steps = [3]"] {
        edit(&desk, &format!("\n# {example}"), &format!("\n{example}"));
    }
    desk.write("course.toml", desk.read("course.toml").replace("#     { grade", "{ grade"));
    edit(&desk, "\"UTC\"", "\"Europe/London\"");
    edit(&desk, "# [assignments.flip]", "[assignments.flip]");
    desk.write("course.toml", desk.read("course.toml") + terms);
    desk
}

fn edit(desk: &Desk, old: &str, new: &str) {
    assert!(desk.read("course.toml").contains(old));
    desk.write("course.toml", desk.read("course.toml").replacen(old, new, 1));
}

fn hand_in(desk: &Desk, students: &[&str]) {
    students
        .iter()
        .for_each(|student| desk.write(&format!("class/{student}/src/lib.rs"), part_five(true)));
}

#[test]
fn every_commented_line_of_a_new_course_works_and_reaches_the_brief() {
    let desk = course("");
    let is_setting = |line: &str| {
        line.split_once(" = ").is_some_and(|(key, _)| !key.contains(' ') && key != "percent_a_day")
    };
    let uncomment = |line: &'_ str| {
        line.strip_prefix("# ").filter(|line| is_setting(line)).unwrap_or(line).to_string() + "\n"
    };
    desk.write(
        "course.toml",
        desk.read("course.toml")
            .lines()
            .map(uncomment)
            .filter(|line| !line.starts_with("variant") && !line.starts_with("late ="))
            .collect::<String>(),
    );

    desk.ludus("handout flip --out flip").exits(0);
    let brief = desk.read("flip/README.md");
    for words in [
        "due on Fri 12 March 2027, 17:00 GMT",
        "The 96 points below are scaled to 80",
        "The limit is 25 cases",
        "One step changes A+ to B+, A to B,",
        "report out of a further 20",
        "One or two dice",
    ] {
        assert_says(&brief, words);
    }
    assert_eq!(desk.ludus("ask flip take 2/3/14/4 1").out, "2.1/3/4\n");
    assert_eq!(desk.ludus("ask flip take 2/3/14/4 1 --rule taken=free").out, "12/3/4\n");
    desk.ludus("init .").exits(1).says("is a course already");
}

#[test]
fn a_mistake_is_named_with_its_line() {
    let mistakes = [
        ("format = 2", 1, "from a newer Ludus"),
        ("\ntime_zone = \"Europe/Lndon\"", 2, "not a time zone"),
        ("[assignments.flip]\n\ndedline = 1", 3, "unknown field `dedline`"),
        ("\n[assignments.flop]", 2, "there is no assignment `flop`"),
        ("[assignments.flip.rules]\nfee = 1\ncap = 3", 3, "the rule `cap` must be"),
        ("[assignments.flip]\ndeadline = 2027-03-12T17:00:00", 2, "needs a `time_zone`"),
        ("time_zone = \"UTC\"\n[assignments.flip]\ndeadline = \"next week\"", 3, "is not a time"),
        ("[assignments.flip]\nmanual = { report = -5 }", 2, "more than 0"),
        ("\n\n[late]\nsteps = [3]", 3, "needs a `scale`"),
        (
            "\nscale = [{ grade = \"A\", from = 70, late = \"Z\" }, { grade = \"F\", from = 0 }]",
            2,
            "not a grade below it",
        ),
        ("[feedback]\nafter_deadline = \"all\"", 2, "expected one of `score`, `hints`, `full`"),
        ("name = \"unfinished\nformat = 1", 1, "string"),
    ];
    let desk = Desk::new();
    for (text, line, words) in mistakes {
        desk.write("c/course.toml", format!("\u{feff}{}", text.replace('\n', "\r\n")));
        desk.ludus("handout flip --out flip --course c")
            .exits(1)
            .says(&format!("course.toml, line {line}:"))
            .says(words);
    }
}

#[test]
fn manual_marks_are_pending_until_given_and_survive_a_regrade() {
    let desk = course("points = 50\nmanual = { report = 30, essay = 20 }\n");
    hand_in(&desk, &["ada", "bo", "cy", "di"]);
    let marks = "\u{feff}STUDENT;Report;Essay;Comment\r\nada;27,5;20;=Good\r\n\r\nbo;10;;\r\ncy;31;5;\r\nzed;1;1;\r\ndi;1;1;\r\ndi;2;1;\r\n";
    desk.write("marks/flip.csv", marks);
    desk.ludus("grade flip class --out results")
        .exits(0)
        .says("marks/flip.csv, line 5, 31 is not from 0 to 30")
        .says("line 6: there is no student `zed`")
        .says("line 7 says 1, and marks/flip.csv, line 8 says 2");
    let expected = [
        "52.5|C-|27.5|20|'=Good",
        "pending||10|pending|",
        "pending||pending|5|",
        "pending||pending|1|",
    ];
    assert_eq!(desk.grades("score grade report essay comment"), expected);
    assert_says(
        &desk.feedback("bo"),
        "mark pending checks 5 out of 50, scaled from 10 out of 100 report +10 out of 30 essay pending",
    );

    desk.write("class/ada/src/lib.rs", part_five(false));
    let rows = desk
        .ludus("grade flip class --out results --json --keep-marking")
        .says("ada: 52.5 -> 50.5")
        .json();
    assert_eq!((&rows[1]["score"], &rows[1]["pending"]), (&().into(), &["essay"].into()));
    assert_eq!(desk.read("marks/flip.csv"), marks);
}

#[test]
fn late_work_follows_the_example_policy() {
    let desk = course(
        "points = 10\nmanual = { report = 90 }\ndeadline = \"2026-10-23 17:00\"\nreturned = \"2026-10-26 12:00\"\n",
    );
    let students = [
        "a-in-time",
        "b-late",
        "c-after-return",
        "d-very-late",
        "e-extended",
        "f-waived",
        "g-typo",
    ];
    hand_in(&desk, &students);
    desk.write(
        "marks/flip.csv",
        students.iter().fold("student,report\n".to_string(), |sheet, id| sheet + id + ",67\n"),
    );
    desk.write(
        "extensions.csv",
        "student,assignment,submitted,days,waived
        a-in-time,flip,2026-10-23T16:00:00Z
        b-late,flip,2026-10-26 11:00
        c-after-return,flip,2026-10-26 13:00
        d-very-late,,2026-10-26 17:01
        e-extended,flip,2026-10-30 17:00,7
        f-waived,flip,2026-11-20 09:00,,yes
        g-typo,flip,02/11/2026 09:00",
    );
    desk.ludus("grade flip class --out results")
        .exits(0)
        .says("line 8: `02/11/2026 09:00` could have the day or the month first");
    let expected = [
        "68|B+|0|0|68|B+",
        "68|B+|3|10|58|C+",
        "68|B+|3|68|0|F4",
        "68|B+|4|68|0|F4",
        "68|B+|0|0|68|B+",
        "68|B+|28|0|68|B+",
        "68|B+|0||pending|",
    ];
    assert_eq!(desk.grades("raw_score raw_grade days_late penalty score grade"), expected);
    assert_says(
        &desk.feedback("b-late"),
        "mark 58 out of 100 (C+) checks 1 out of 10, scaled from 10 out of 100 report +67 out of 90 penalty -10: 3 days late",
    );

    // The marks have been returned, so 58 does not fall to 53.
    edit(&desk, "steps = [3]", "percent_a_day = 5");
    desk.ludus("grade flip class --out results").exits(0).says("Graded 0; 7 had not changed");
    assert_eq!(desk.grades("score")[..6], ["68", "58", "53", "48", "68", "68"]);
}

#[test]
fn feedback_shows_as_much_as_the_course_allows_just_now() {
    let desk = course("deadline = \"2999-01-01\"\n");
    desk.write("class/ada/src/lib.rs", part_five(false));
    let shows = || {
        desk.ludus("grade flip class --out results").exits(0);
        ["6 out of 100", "hint", "cargo run -- ask lost"]
            .map(|words| desk.feedback("ada").contains(words))
    };
    assert_eq!(shows(), [true, true, false]);
    edit(&desk, "before_deadline = \"hints\"", "before_deadline = \"score\"");
    assert_eq!(shows(), [true, false, false]);
    edit(&desk, "2999", "2020");
    assert_eq!(shows(), [true, true, true]);

    // Staff's files are beside the results, not in them.
    fs::remove_dir_all(desk.path("results")).unwrap();
    desk.write("extensions.csv", "student,deadline\nada,2999-01-01\n");
    assert_eq!(shows(), [true, false, false]);
}

#[test]
fn results_that_were_graded_in_a_course_are_refused_outside_it() {
    let desk = Desk::new();
    desk.write(
        "course/course.toml",
        "roster = \"roster.csv\"\n[assignments.flip]\nmanual = { style = 5 }",
    );
    desk.write(
        "course/roster.csv",
        "id,name,email\ns1,Cléo Sample,s1@example.edu\ns2,Fay Sample,s2@example.edu",
    );
    desk.write(
        "sheet.csv",
        "Identifier,Full name,Email address\nParticipant 2,Fay Sample,s2@example.edu",
    );
    hand_in(&desk, &["s1"]);
    desk.ludus("grade flip class --worksheet sheet.csv --out results").exits(0);
    assert_eq!(desk.grades("student"), ["fay-sample-2", "s1"]);
    desk.ludus("grade flip class --out results --course course")
        .exits(0)
        .says("marks/flip.csv, under the heading `student,style`");
    assert_eq!(desk.grades("student"), ["s1", "s2"]);

    for command in ["grade flip class --out results", "export csv results --out marks.csv"] {
        desk.ludus(command).exits(1).says("was graded in a course").says("--course DIR");
    }
    desk.write("course/marks/flip.csv", "student,style\nCleo Sample,3");
    desk.ludus("export csv results --out marks.csv --course course")
        .says("but there is `Cléo Sample`");
}
