//! Who works with whom.

use super::*;

const GROUPS: &str = "groups = true";

#[test]
fn a_group_is_matched_by_its_whole_name() {
    let term =
        Term::listing("id,group\nada,Lab 1 Team 2\nbo,Lab 2 Team 1\ncy,Lab 1 Team 21", GROUPS);
    term.put("in/lab 1  team 2", 90);
    assert_eq!(term.grade("in"), "ada=90 bo=0 cy=0");
}

#[test]
fn an_assignment_may_have_groups_of_its_own() {
    let term = Term::listing("id,group\nada,red\nbo,red\ncy,blue", GROUPS);
    term.write("groups/nim.csv", "name,login_id,group_name\nAda,ada,one\nCy,cy,one\nZed,zed,one");
    term.write("groups/go.csv", "student,group\nada,two\nbo,two");
    term.put("in/ada", 90);
    assert_eq!(term.grade("in"), "ada=90 bo=0 cy=90");
    term.says("groups/nim.csv, line 4: there is no student `zed`");
    term.write("groups/nim.csv", "student,group\nada,one\nada,two");
    term.refuses("in", "line 3: ada is in another group already");
}

#[test]
fn marked_work_follows_a_regrouping_only_when_staff_ask() {
    let term = Term::listing("id,group\nada,red\nbo,red\ncy,blue\ndi,", GROUPS);
    term.put("in/ada", 100);
    term.put("in/cy", 90);
    assert_eq!(term.grade("in"), "ada=100 bo=100 cy=90 di=0");
    term.write("roster.csv", "id,group\nada,red\nbo,blue\ncy,blue\ndi,red");
    term.put("in/cy", 80);
    assert_eq!(term.grade("in"), "ada=100 bo=100 cy=80 di=-");
    term.says("They have moved from red to blue since work was marked.");
    assert_eq!(term.grade_with("in", |it| it.regroup = true), "ada=100 bo=80 cy=80 di=100");
    term.says("Regrouped bo from red to blue.");
    assert_eq!(term.grade("in"), "ada=100 bo=80 cy=80 di=100");
}

#[test]
fn first_last_and_best_hold_across_the_members() {
    for (which, mark) in [("first", 70), ("best", 100), ("last", 80)] {
        let roster = "id,email,group\nada,s11@example.edu,red\nbo,s12@example.edu,red\ncy,s13@example.edu,red";
        let term = Term::listing(roster, &format!("{GROUPS}\nattempt = \"{which}\""));
        let class = [
            (11, "Ada", 100, "2027-03-11"),
            (12, "Bo", 90, DAY_LATE),
            (13, "Cy", 70, "2027-03-10"),
        ];
        class
            .iter()
            .for_each(|(number, name, earns, _)| term.put(&moodle("in", name, *number), *earns));
        term.worksheet(&class.map(|(number, name, _, sent)| (number, name, SENT, sent)));
        assert_eq!(term.grade("in"), format!("ada={mark} bo={mark} cy={mark}"), "{which}");
    }
}

#[test]
fn moodles_group_numbers_are_not_participants() {
    let term = Term::new("");
    let rows = [
        (1, "Ada", "R&D: one_two"),
        (2, "Bo", "R&D: one_two"),
        (3, "Cy", "Blue"),
        (4, "Di", "Default group"),
        (5, "Ed", "Default group"),
    ];
    let rows = rows.map(|(number, name, group)| {
        format!("Participant {number},{name},{SENT},{group},\"{DAY_LATE}\"")
    });
    term.write(
        "w.csv",
        format!(
            "Identifier,Full name,Status,Group,Last modified (submission)\n{}",
            rows.join("\n")
        ),
    );
    term.put(&moodle("in", "RD one two", 3), 90);
    term.put(&moodle("in", "Renamed", 1), 50);
    term.put("in/Default group_assignsubmission_file", 70);
    assert_eq!(
        term.grade("in"),
        "ada-1=80 bo-2=80 cy-3=- default-group=70 di-4=- ed-5=- renamed-1=50"
    );

    term.write(
        "groups/nim.csv",
        "student,group\nAda,R&D: one_two\nBo,R&D: one_two\nCy,Renamed\nDi,Default group",
    );
    assert_eq!(term.grade("in"), "ada-1=80 bo-2=80 cy-3=40 di-4=60 ed-5=-");
}

#[test]
fn a_canvas_group_is_checked_against_its_member() {
    let term = Term::new("");
    term.write("w.csv", "Student,ID,SIS Login ID\nAda,21,ada\nBo,22,bo\nCy,23,cy\nDi,24,di");
    term.write("groups/nim.csv", "student,group\nada,Team 1\nbo,Team 1\ndi,Team 2");
    term.put("in/team1_21_7001_lib.rs", 90);
    term.put("in/team2_23_7002_lib.rs", 80);
    assert_eq!(term.grade("in"), "ada=90 bo=90 cy=80 di=0");
    term.says("disagree about who is in these groups: team 2");
}

#[test]
fn a_row_says_whom_an_extension_covers() {
    let term = Term::listing("id,group\nada,red\nbo,red", GROUPS);
    term.put("in/Nim_ada_attempt_2027-03-13-09-00-00_lib.rs", 100);
    term.write("extensions.csv", "student,days\nada,2");
    assert_eq!(term.grade("in"), "ada=100 bo=90");
    term.says("ada: has an extension, which covers no teammate");
    term.says("bo: not covered by a teammate's extension");
    term.write("extensions.csv", "student,days\nred,2");
    assert_eq!(term.grade("in"), "ada=100 bo=100");
    term.says("bo: the whole group has an extension");
}
