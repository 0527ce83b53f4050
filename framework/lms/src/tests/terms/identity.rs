//! Who is who.

use super::*;

#[test]
fn a_student_stays_one_row_through_a_change_of_name() {
    let term = Term::new("");
    term.put(&moodle("first", "Ada Sample", 11), 90);
    term.put(&moodle("second", "Ada Example", 11), 100);
    assert_eq!(term.grade("first"), "ada-sample-11=90");
    assert_eq!(term.grade("second"), "ada-sample-11=100");
    assert_eq!(term.read(|grades| grades.rows[0].name().to_string()).unwrap(), "Ada Example");
}

#[test]
fn the_roster_may_change_a_name_an_address_and_an_id() {
    let term =
        Term::listing("id,name,email\nada,Ada Sample,s11@example.edu", "manual = { essay = 9 }");
    term.put(&moodle("in", "Ada Sample", 11), 90);
    term.worksheet(&[(11, "Ada Sample", SENT, ON_TIME)]);
    term.write("marks/nim.csv", "student,essay\nada,5");
    assert_eq!(term.grade("in"), "ada=95");
    term.write("roster.csv", "id,name,email\nada,Ada Example,new@example.edu");
    assert_eq!(term.grade("in"), "ada=95");
    term.write("roster.csv", "id,name,email\ns1,Ada Example,new@example.edu");
    assert_eq!(term.grade("in"), "s1=95");
}

#[test]
fn a_corrected_roster_undoes_a_wrong_match() {
    let roster = |ada, bo| format!("id,email\nada,s{ada}@example.edu\nbo,s{bo}@example.edu");
    let term = Term::listing(&roster(12, 11), "");
    term.put(&moodle("in", "Ada Sample", 11), 90);
    term.worksheet(&[(11, "Ada Sample", SENT, ON_TIME), (12, "Bo Sample", "No submission", "-")]);
    assert_eq!(term.grade("in"), "ada=0 bo=90");
    term.write("roster.csv", roster(11, 12));
    assert_eq!(term.grade("in"), "ada=90 bo=0");
}

#[test]
fn a_student_who_has_left_is_set_aside_and_can_come_back() {
    let term = Term::listing("id\nada\nbo\ncy", "");
    term.put("first/cy", 70);
    term.put("second/ada", 90);
    assert_eq!(term.grade("first"), "ada=0 bo=0 cy=70");
    term.write("roster.csv", "id\nada");
    assert_eq!(term.grade("second"), "ada=90");
    term.says("Set aside, as they have left the roster: bo, cy.");
    term.write("roster.csv", "id\nada\ncy");
    assert_eq!(term.grade("second"), "ada=90 cy=70");
}

#[test]
fn a_worksheet_for_each_section_loses_nobodys_work() {
    let term = Term::new("");
    let extended = format!("{SENT} - Extension granted until: {DAY_LATE}");
    term.put(&moodle("a", "Ada Sample", 11), 90);
    term.worksheet(&[(11, "Ada Sample", &extended, DAY_LATE)]);
    term.grade("a");
    term.put(&moodle("b", "Bo Sample", 12), 80);
    term.worksheet(&[(12, "Bo Sample", SENT, ON_TIME)]);
    assert_eq!(term.grade("b"), "ada-sample-11=90 bo-sample-12=80");
}

#[test]
fn nothing_in_the_results_makes_a_second_row() {
    let term = Term::new("");
    term.put("in/Nim_ada_attempt_2027-03-13-09-00-00_lib.rs", 90);
    assert_eq!(term.grade("in"), "ada=80");
    let record = fs::read(term.path("results/records/ada.json")).unwrap();
    term.write("results/records/ada (conflicted copy).json", record);
    assert_eq!(term.grade("in"), "ada=80");
    term.says("records/ada (conflicted copy).json");
    assert_eq!(term.grade("results/sources"), "ada=80");
    term.refuses("results", "it is a folder of results");

    term.put("bo", 70);
    term.put("cy", 60);
    fs::remove_dir_all(term.path("in")).unwrap();
    assert_eq!(term.grade("."), "ada=80 bo=70 cy=60");
}

#[test]
fn a_name_only_suggests_a_match() {
    let term = Term::listing("id,name\nada,Ada Sample\nsam,Sam Sample\nzed,Zed Sample", "");
    term.put(&moodle("in", "Ada Sample", 11), 90);
    term.put(&moodle("in", "Sam Sample", 12), 80);
    term.put(&moodle("in", "Sam Sample", 13), 70);
    assert_eq!(term.grade("in"), "ada=90 sam=- sam-sample-12=80 sam-sample-13=70 zed=0");
    term.says("Only a name shows whose work is whose for ada.");
    term.says("The work of sam-sample-12 or sam-sample-13 may be theirs.");
}

#[test]
fn nobody_gets_a_zero_while_there_is_work_that_may_be_theirs() {
    let term = Term::listing("id\nada\nbo", "");
    term.put("in/adda", 90);
    assert_eq!(term.grade("in"), "ada=- adda=90 bo=-");
    term.says("--set-aside=adda");
    term.put("in/ada", 90);
    assert_eq!(term.grade_with("in", |it| it.set_aside.push("adda".into())), "ada=90 bo=0");
    assert_eq!(term.grade("in"), "ada=90 bo=0");
    assert!(term.run("in", |it| it.set_aside.push("bo".into()), 0).is_err());
}

#[test]
fn an_address_that_two_rows_share_joins_nobody() {
    let term = Term::listing("id,email\nada,none@example.edu\nbo,none@example.edu\n007,\n7,", "");
    term.put("in/bo", 90);
    term.put("in/7", 70);
    assert_eq!(term.grade("in"), "007=0 7=70 ada=0 bo=90");
}

#[test]
fn a_username_may_hold_the_letter_that_comes_before_it() {
    let term = Term::listing("id\nsample\na_sample\nb_sample", "");
    term.put("first/Lab_2_a_sample_attempt_2027-03-12-09-00-00_lib.rs", 90);
    assert_eq!(term.grade("first"), "a_sample=90 b_sample=0 sample=0");

    let roster =
        "username,github_id,role\nann,1,student\nmary-ann,2,student\nbo,3,student\nta,4,ta";
    let term = Term::listing(roster, "");
    for (clone, earns) in [("lab-2-mary-ann", 90), ("lab-2-bo", 80), ("lab-2-ta", 100)] {
        term.put(&format!("in/{clone}"), earns);
    }
    assert_eq!(term.grade("in"), "ann=0 bo=80 mary-ann=90");
    term.put("in/lab-2-jo-ann", 70);
    assert_eq!(term.grade("in"), "ann=- bo=80 lab-2-jo-ann=70 mary-ann=90");
}

#[test]
fn a_number_on_the_roster_tells_brightspaces_namesakes_apart() {
    let term = Term::listing("id,name\ns1,Sam Sample\ns2,Sam Sample", "");
    term.put("in/4021-77 - Sam Sample - Mar 13, 2027 905 AM", 90);
    assert_eq!(term.grade("in"), "s1=- s2=- sam-sample=80");
    term.write("roster.csv", "id,name,brightspace id\ns1,Sam Sample,\ns2,Sam Sample,4021");
    assert_eq!(term.grade("in"), "s1=0 s2=80");
}

#[test]
fn github_classrooms_roster_is_not_taken_for_moodles() {
    let roster = "identifier,github_username,github_id,name\ns1,adas,901,Ada\nBo Sample,bos,902,";
    let term = Term::listing(roster, "");
    term.put("in/nim-adas", 90);
    assert_eq!(term.grade("in"), "Bo Sample=0 s1=90");
}

#[test]
fn another_assignments_download_is_refused_whole() {
    let term = Term::new("");
    for student in ["ada", "bo", "cy"] {
        term.write(&format!("in/{student}/lib.rs"), "// Ludus assignment: go");
    }
    term.refuses("in", "most of this download is the assignment `go`");
}
