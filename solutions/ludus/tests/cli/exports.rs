//! `ludus export`.

use crate::report::{desk_with, pending, record};
use crate::support::{Desk, assert_says, ludus, reference};
use ludus_course::sheet::Sheet;
use serde_json::{Value, json};
use std::fs::{self, File};
use std::io::read_to_string;

const WORKSHEET: &str = "\
Identifier,Full name,Status,Grade,Maximum Grade,Grade can be changed,Feedback comments
Participant 2,Sam Lee,Submitted,,20.00,Yes,Seen in the lab.
Participant 1,Sam Lee,Submitted,3.00,20.00,Yes,\"Good, so far\"
Participant 3,Cy Young,Submitted,7.00,20.00,Yes,Kept
Participant 9,=Zed,No submission,,20.00,Yes,
";

const GRADEBOOK: &str = "\
Student,ID,SIS Login ID,Section,Flipped class (70),Lab 2: Flip (71),Current Score
,,,,,Manual Posting,
    Points Possible,,,,5.00,10.00,(read only)
\"Lee, Sam\",1,sl1,A,4,,80
\"Lee, Sam\",2,sl2,A,5,EX,100
\"Young, Cy\",3,cy,B,3,,60
\"Ng, Di\",4,di,B,3,N/A,60
";

/// Two students with one name, one whose mark is pending, and one more. They are numbered from 1.
fn class() -> Desk {
    let records = [
        record("sam1", "Sam Lee", 87.5),
        record("sam2", "Sam Lee", 100.0),
        pending("cy", "Cy Young"),
        record("di", "Di Ng", 10.0),
    ];
    let number = |(mut record, number): (Value, u32)| {
        record["person"]["participant"] = json!(number.to_string());
        record["person"]["canvas_id"] = json!(number.to_string());
        // The second has the folder of the first, as a member of a group does.
        record["receipt"]["origin"] = json!("Lee Sam_1_assignsubmission_file_");
        record
    };
    desk_with(records.into_iter().zip(1..).map(number))
}

#[test]
fn a_worksheet_is_filled_in_and_has_no_other_mark() {
    let desk = class();
    desk.write("results/worksheet.csv", WORKSHEET);
    desk.write("course/marks/flip.csv", "student,comment\nsam2,=Use Vec<T>\n");
    desk.ludus("export moodle results --out up.csv --course course --rewrite-comments")
        .exits(0)
        .says("changes marks that the sheet has already: sam1: 3.00 -> 17.5 The upload fills the column `Grade`")
        .says("Wrote 2 students to up.csv. Left out 3:")
        .says("cy: pending")
        .says("di: graded, but not in the sheet")
        .says("=Zed (line 5): in the sheet, but not graded");
    let expected = WORKSHEET
        .replace(
            ",,20.00,Yes,Seen in the lab.",
            ",20,20.00,Yes,Seen in the lab.<p>=Use Vec&lt;T&gt;</p>",
        )
        .replace("3.00", "17.5")
        .replace("7.00", "")
        .replace("=Zed", "'=Zed");
    assert_eq!(desk.read("up.csv"), expected);

    desk.ludus(
        "export moodle results --from up.csv --out again.csv --course course --rewrite-comments",
    )
    .exits(0)
    .says("Marks that the sheet has already, and that stay: 2.");
    assert_eq!(desk.read("again.csv"), expected.replace(",20,", ",,").replace("17.5", ""));
}

#[test]
fn moodles_comments_stay_as_they_are_however_often_marks_are_exported() {
    let desk = class();
    let comments = |cells: [&str; 2], option: &str| {
        let sheet = WORKSHEET.replace("Seen in the lab.", cells[0]).replace("Kept", cells[1]);
        desk.write("sheet.csv", sheet.replace("Good, so far", ""));
        desk.ludus(&format!(
            "export moodle results --from sheet.csv --out up.csv --course course {option}"
        ))
        .exits(0);
        let sheet = Sheet::read(&desk.path("up.csv"), &["identifier"]).unwrap();
        [0, 2].map(|row| sheet.rows[row].cells.get(6).cloned().unwrap_or("no column".into()))
    };
    assert_eq!(comments(["", "Option<u8>"], ""), ["no column"; 2]);
    desk.write("course/marks/flip.csv", "student,comment\nsam2,Use Vec<T>");
    let expected = ["<p>Use Vec&lt;T&gt;</p>", "<p>Option&lt;u8&gt;</p>"];
    // Nothing yet; then our own upload; then what Moodle makes of that in the next download.
    for cells in [["", "Option<u8>"], expected, ["Use Vec<T>", "Option<u8>"]] {
        assert_eq!(comments(cells, "--rewrite-comments"), expected, "{cells:?}");
        assert_eq!(comments(cells, ""), ["no column"; 2], "Moodle's own would lose its formatting");
        assert_eq!(comments([cells[0], ""], ""), [expected[0], ""], "{cells:?}");
    }
}

#[test]
fn a_zero_for_no_submission_replaces_no_mark_and_no_newer_work() {
    let absent = |id| {
        let mut record = pending(id, id);
        (record["status"], record["receipt"]) = (json!("no-submission"), Value::Null);
        record
    };
    let mut early = record("di", "di", 50.0);
    early["receipt"]["latest"] = json!("2027-03-11T09:00:00Z");
    let desk = desk_with([absent("ada"), absent("bo"), absent("cy"), early]);
    let sheet = |bos_mark| {
        format!(
            "Identifier,Full name,Grade,Maximum Grade,Last modified (submission)
Participant 1,ada,72.00,100,-
Participant 2,bo,{bos_mark},100,-
Participant 3,cy,,100,2027-03-12 09:00
Participant 4,di,,100,2027-03-12 09:00\n"
        )
    };
    desk.write("sheet.csv", sheet(""));
    desk.ludus("export moodle results --from sheet.csv --out up.csv")
        .exits(0)
        .says("ada: left alone: the sheet says 72.00, though no submission was found")
        .says("di: pending: waiting for `ludus grade` with this sheet");
    assert_eq!(desk.read("up.csv"), sheet("0").replace("72.00", ""));
}

#[test]
fn an_anonymous_canvas_download_is_not_exported() {
    let mut anonymous = record("participant-1", "", 50.0);
    anonymous["person"] = json!({"canvas_id": "1"});
    let desk = desk_with([anonymous]);
    desk.write("sheet.csv", GRADEBOOK);
    desk.ludus("export canvas results --from sheet.csv --out up.csv")
        .exits(1)
        .says("was anonymous");
}

#[test]
fn the_feedback_zip_has_a_folder_for_each_participant_with_a_mark() {
    let desk = class();
    desk.write("sheet.csv", WORKSHEET);
    desk.ludus("export moodle results --from sheet.csv --out up.csv").exits(0);
    let mut zip = zip::ZipArchive::new(File::open(desk.path("up-feedback.zip")).unwrap()).unwrap();
    assert_eq!(zip.len(), 4);
    for (folder, mark) in
        [("Lee Sam_1_assignsubmission_file_", "87.5"), ("Sam Lee_2_assignsubmission_file", "100")]
    {
        let feedback = zip.by_name(&format!("{folder}/feedback.txt")).unwrap();
        assert_says(&read_to_string(feedback).unwrap(), &format!("mark {mark} out of 100"));
    }
}

#[test]
fn a_german_worksheet_keeps_its_separator_its_decimal_comma_and_its_locks() {
    let desk = class();
    let header =
        "\u{feff}ID;Vollständiger Name;Bewertung;Bestwertung;Bewertung kann geändert werden";
    let sheet = |mark| {
        format!(
            "{header}\nTeilnehmer/in1;Sam Lee;{mark};20,00;Ja\nTeilnehmer/in2;Sam Lee;1;20,00;Nein\n"
        )
    };
    desk.write("sheet.csv", sheet("").replace('\n', "\r\n"));
    desk.ludus("export moodle results --from sheet.csv --out up.csv").exits(0).says("is locked");
    assert_eq!(desk.read("up.csv"), sheet("17,5").replace(";1;", ";;"));
}

#[test]
fn an_unmarked_manual_part_keeps_a_mark_out_of_the_upload() {
    let desk = class();
    desk.write("results/worksheet.csv", WORKSHEET);
    desk.write("course/course.toml", "format = 1\n[assignments.flip]\nmanual = { report = 100 }");
    desk.write("course/marks/flip.csv", "student,report\nsam1,12.5\n");
    desk.ludus("export moodle results --out up.csv --course course")
        .exits(0)
        .says("sam2: pending: waiting for a mark for report");
    assert_says(&desk.read("up.csv"), "Participant 1,Sam Lee,Submitted,10,");
    assert_says(&desk.read("up.csv"), "Participant 2,Sam Lee,Submitted,,");
}

#[test]
fn a_name_that_two_rows_share_gets_neither_a_mark() {
    let desk = desk_with([record("sam", "Sam Lee", 50.0)]);
    desk.write("sheet.csv", WORKSHEET);
    desk.ludus("export moodle results --from sheet.csv --out up.csv")
        .says("sam: can't be told from another");
    assert_says(&desk.read("up.csv"), "Submitted,,20.00,Yes Participant 1,Sam Lee,Submitted,,");
}

#[test]
fn canvas_gets_one_column_scaled_and_excused_students_are_left_alone() {
    let desk = class();
    desk.write("sheet.csv", GRADEBOOK);
    desk.ludus("export canvas results --from sheet.csv --out up.csv")
        .exits(0)
        .says("sam2: left alone: the sheet says EX")
        .says("di: left alone: the sheet says N/A")
        .says("cy: pending");
    let expected = "\
Student,ID,SIS Login ID,Section,Lab 2: Flip (71)
,,,,Manual Posting
    Points Possible,,,,10.00
\"Lee, Sam\",1,sl1,A,8.75
\"Lee, Sam\",2,sl2,A,EX
\"Young, Cy\",3,cy,B,
\"Ng, Di\",4,di,B,N/A
";
    assert_eq!(desk.read("up.csv"), expected);
}

#[test]
fn a_canvas_column_is_never_guessed() {
    let desk = class();
    desk.write("sheet.csv", GRADEBOOK.replace("Flipped class", "Flip quiz"));
    let export = "export canvas results --from sheet.csv --out up.csv";
    desk.ludus(export).exits(1).says("--column from `Flip quiz (70)`, `Lab 2: Flip (71)`");
    desk.ludus(&format!("{export} --column 70")).exits(0);
    assert_says(&desk.read("up.csv"), "sl1,A,4.38");
}

#[test]
fn a_sheet_that_cannot_be_filled_in_is_refused_with_the_cause() {
    let desk = class();
    desk.ludus("export moodle results --out up.csv").exits(1).says("--from");
    for (format, sheet, cause) in [
        ("moodle", GRADEBOOK.to_string(), "grading worksheet"),
        ("moodle", WORKSHEET.replace("Maximum Grade", "Scale"), "no column `Maximum Grade`"),
        ("moodle", WORKSHEET.replace("20.00", "0"), "line 3: the maximum is `0`"),
        ("moodle", WORKSHEET.replace("Kept", "Kept,too"), "line 4: it has more cells"),
        ("canvas", GRADEBOOK.replace("Points Possible", ""), "no row `Points Possible`"),
        ("canvas", GRADEBOOK.replace("10.00", "\"1,000\""), "could be read two ways"),
    ] {
        desk.write("sheet.csv", sheet);
        let export = format!("export {format} results --from sheet.csv --out up.csv");
        desk.ludus(&export).exits(1).says(cause);
        assert!(!desk.path("up.csv").exists());
    }
}

#[test]
fn no_input_is_overwritten() {
    let desk = class();
    let inputs = ["download.csv", "results/worksheet.csv", "course/marks/flip.csv"];
    let texts = [WORKSHEET, WORKSHEET, "student,comment\n"];
    inputs.iter().zip(texts).for_each(|(path, text)| desk.write(path, text));
    for export in [
        "moodle results --from download.csv --out ./download.csv",
        "moodle results --out download.csv",
        "csv results --out results/worksheet.csv",
        "csv results --out course/marks/flip.csv",
        "sources results --out results/records/new",
    ] {
        desk.ludus(&format!("export {export} --course course")).exits(1).says("choose another");
    }
    assert_eq!(inputs.map(|path| desk.read(path)), texts);
}

#[test]
fn a_name_in_the_csv_is_never_a_formula() {
    let desk = desk_with([record("a", "=1+1", 50.0), pending("b", "Bo")]);
    desk.ludus("export csv results --out new/marks.csv").exits(0).says("Wrote 2 students");
    assert_says(&desk.read("new/marks.csv"), "a,'=1+1,,graded,50,100");
    assert_says(&desk.read("new/marks.csv"), "b,Bo,,needs-attention,,100");
}

#[test]
fn junit_has_a_suite_for_each_student_and_nothing_that_xml_forbids() {
    let mut noisy = record("a&b", "Ada", 0.0);
    noisy["checks"][0]["failure"]["rows"] = json!([["you gave", "]]><é\0\u{1b}\u{ffff}"]]);
    let desk = desk_with([noisy, record("c", "Cy", 100.0), pending("d", "Di")]);
    desk.ludus("export junit results --out junit.xml").exits(0);
    for expected in [
        r#"<testsuites name="flip"> <testsuite name="a&amp;b" tests="1" failures="1""#,
        "you gave ]]&gt;&lt;é\u{fffd}\u{fffd}\u{fffd} hint Take any.</failure>",
        r#"<testcase classname="c" name="take-backs: every choice is offered"></testcase>"#,
        r#"<skipped message="needs attention">There are two solutions.</skipped>"#,
    ] {
        assert_says(&desk.read("junit.xml"), expected);
    }
}

#[test]
fn sources_are_only_code_with_the_skeleton_as_base() {
    let desk = Desk::new();
    desk.submit("class/ada", &reference());
    desk.ludus("grade flip class --out results").exits(0);
    let mut partner = desk.record("ada");
    partner.student = "bo".to_string();
    desk.write("results/records/bo.json", serde_json::to_string(&partner).unwrap());
    desk.write("results/sources/bo/src/lib.rs", reference());
    desk.write("results/records/cy.json", pending("cy", "Cy").to_string());

    desk.ludus("export sources results --out clean")
        .exits(0)
        .says("bo: shares one submission with ada")
        .says("cy: has no source files");
    assert_eq!(desk.read("clean/students/ada/src/lib.rs"), reference());
    assert_says(&desk.read("clean/base/src/lib.rs"), "todo!(");
    for folder in ["clean/students", "clean/students/ada", "clean/base"] {
        assert_eq!(fs::read_dir(desk.path(folder)).unwrap().count(), 1, "{folder}");
    }
    desk.ludus("export sources results --out clean").exits(1).says("not an empty folder");
}

#[test]
fn every_format_has_an_example() {
    for format in ["csv", "moodle", "canvas", "blackboard", "brightspace", "junit", "sources"] {
        let example = format!("Example: ludus export {format} results");
        ludus(&format!("export {format} --help")).exits(0).says(&example);
    }
}
