//! The main job with each LMS: a download, a late arrival, and the upload.

use crate::support::{Desk, assert_says, part_five};
use std::fs::File;
use std::io::read_to_string;

/// Grades a download in which Ada earns 10, and then one in which Bo earns 6 too. Each of the two
/// has its own sheet, which is saved as `sheet.csv`.
fn grade(files: [&str; 2], sheets: [&[u8]; 2]) -> Desk {
    let desk = Desk::new();
    let late = "[late]\npercent_a_day = 1\n[assignments.flip]\ndeadline = \"2026-10-16 17:00\"";
    desk.write("course.toml", format!("time_zone = \"UTC\"\n{late}"));
    for (at, download) in ["first", "second"].into_iter().enumerate() {
        desk.write(&format!("{download}/{}", files[at]), part_five(at == 0));
        desk.write("sheet.csv", sheets[at]);
        desk.ludus(&format!("grade flip {download} --worksheet sheet.csv --out results")).exits(0);
    }
    desk
}

/// Exports twice, the second time from the first upload, which must change nothing.
#[track_caller]
fn upload(desk: &Desk, lms: &str) -> String {
    desk.ludus(&format!("export {lms} results --out up.csv")).exits(0);
    let again = desk.ludus(&format!("export {lms} results --from up.csv --out again.csv")).exits(0);
    assert!(!again.out.contains("changes marks"));
    // For Moodle, a mark that is not to change is left blank.
    assert_eq!(
        desk.read("again.csv"),
        desk.read(if lms == "moodle" { "sheet.csv" } else { "up.csv" })
    );
    desk.read("up.csv")
}

/// The name and the text of each file in the zip of feedback.
fn feedback(desk: &Desk) -> Vec<(String, String)> {
    let mut zip = zip::ZipArchive::new(File::open(desk.path("up-feedback.zip")).unwrap()).unwrap();
    let names = Vec::from_iter(zip.file_names().map(String::from));
    let read = |name: String| {
        let text = read_to_string(zip.by_name(&name).unwrap()).unwrap();
        (name, text)
    };
    names.into_iter().map(read).collect()
}

#[test]
fn moodle_with_groups() {
    let sheet = |marks: [&str; 3], bos_work: &str| {
        format!(
            "Identifier,Full name,Group,Grade,Maximum Grade,Last modified (submission)
Participant 1,Ada Sample,Red,{},100.00,2026-10-16 09:00
Participant 2,Bo Sample,Blue,{},100.00,{bos_work}
Participant 3,Cy Sample,Red,{},100.00,2026-10-16 09:00\n",
            marks[0], marks[1], marks[2]
        )
    };
    let folders = ["Red_2_assignsubmission_file/lib.rs", "Blue_3_assignsubmission_file/lib.rs"];
    let [before, after] = ["-", "2026-10-17 09:00"].map(|time| sheet([""; 3], time));
    let desk = grade(folders, [before.as_bytes(), after.as_bytes()]);
    assert_eq!(upload(&desk, "moodle"), sheet(["10", "5", "10"], "2026-10-17 09:00"));
    let [_, (blue, _), (_, page), (red, text)] = &feedback(&desk)[..] else {
        panic!("two files for each group")
    };
    assert_eq!(
        [blue, red],
        ["Blue_3_assignsubmission_file/feedback.txt", "Red_2_assignsubmission_file/feedback.txt"]
    );
    assert!(
        [text, page].iter().all(|it| it.contains("Part 5") && !it.contains("Sample")),
        "{text}"
    );
}

#[test]
fn canvas() {
    let sheet = b"LastName,FirstName,ID,SIS Login ID,Section,Essay (4),Flip (5)
    Points Possible,,,,,10,50
Sample,Ada,21,ada,A,4,
Sample,Bo,22,bo,A,5,
Sample,Cy,23,cy,A,6,";
    let files = ["sampleada_21_7001_lib.rs", "samplebo_22_7002_lib-1.rs"];
    let desk = grade(files, [sheet; 2]);
    let expected = "LastName,FirstName,ID,SIS Login ID,Section,Flip (5)
    Points Possible,,,,,50
Sample,Ada,21,ada,A,5
Sample,Bo,22,bo,A,3
Sample,Cy,23,cy,A,";
    assert_eq!(upload(&desk, "canvas"), format!("{expected}\n"));
    let (names, texts): (Vec<_>, Vec<_>) = feedback(&desk).into_iter().unzip();
    assert_eq!(names, files);
    assert_says(&texts[1], "feedback for Bo Sample mark 6 out of 100");
    desk.ludus("export canvas results --zeros --out zeros.csv").exits(0);
    assert_eq!(desk.read("zeros.csv"), format!("{expected}0\n"));
}

#[test]
fn blackboard() {
    let sheet = "\u{feff}Last Name,First Name,Username,Student ID,Last Access,Availability,\
        Total [Total Pts: up to 60 Score] |1,Flip [Total Pts: 50 Score] |12
Sample,Ada,a_sample,001,,Yes,,Needs Grading
Sample,Bo,b_sample,002,,Yes,,2.00
Sample,Cy,cy,003,,Yes,,
Sample,Di,di,004,,Yes,,41.00";
    let xls = Vec::from_iter(sheet.replace(',', "\t").encode_utf16().flat_map(u16::to_le_bytes));
    let files = [
        "Flip_a_sample_attempt_2026-10-16-09-00-00_lib.rs",
        "Flip_b_sample_attempt_2026-10-17-09-00-00_lib.rs",
    ];
    let expected = r#""Last Name","First Name","Username","Student ID","Flip [Total Pts: 50 Score] |12"
"Sample","Ada","a_sample","001","5"
"Sample","Bo","b_sample","002","2.5"
"Sample","Cy","cy","003","0"
"Sample","Di","di","004","41.00"
"#;
    assert_eq!(upload(&grade(files, [&xls; 2]), "blackboard"), expected);
}

#[test]
fn brightspace() {
    let item = "Flip Points Grade <Numeric MaxPoints:50 Weight:10>";
    let sheet = format!(
        "OrgDefinedId,Username,Last Name,First Name,Essay Points Grade <Numeric MaxPoints:9>,{item},End-of-Line Indicator
#001,#ada,Sample,Ada,4,,#
#002,#bo,Sample,Bo,5,,#"
    );
    let files = [
        "4021-77 - Ada Sample - Oct 16, 2026 500 PM/lib.rs",
        "4022-77 - Bo Sample - Oct 16, 2026 1105 PM - lib.rs",
    ];
    let expected = format!(
        "OrgDefinedId,Username,{item},End-of-Line Indicator\n#001,#ada,5,#\n#002,#bo,2.5,#\n"
    );
    assert_eq!(upload(&grade(files, [sheet.as_bytes(); 2]), "brightspace"), expected);
}

#[test]
fn git_clones() {
    let roster = b"username,first_name,last_name,email,section,github_id,role
ada-s,Ada,Sample,ada@example.edu,A,901,student
bos,Bo,Sample,bo@example.edu,A,902,student
tas,Tam,Sample,tam@example.edu,A,903,teacher";
    let desk =
        grade(["cs1-flip-ada-s/flip/src/lib.rs", "cs1-flip-bos/flip/src/lib.rs"], [roster; 2]);
    assert_eq!(desk.grades("score"), ["pending"; 2]);
    desk.ludus("grade flip first second --out results --on-time").exits(0);
    assert_eq!(desk.grades("student name score"), ["ada-s|Ada Sample|10", "bos|Bo Sample|6"]);
}
