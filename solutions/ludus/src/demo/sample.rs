//! The demo's made-up course and class, written into the current folder.

use anyhow::{Context, Result};
use ludus_cli::NEW_COURSE;
use ludus_course::sheet;
use ludus_grader::internal::{Edition, Files, write_files};
use ludus_lms::zipped;
use std::fs;
use std::path::Path;

/// The id of the student whose feedback the demo shows.
pub(super) const OFF_BY_ONE: &str = "cleo-sample-103";
const UNDECIDED: &str = "hugo-sample-108";

const ON_TIME: &str = "Friday, 16 October 2026, 4:12 PM";
const LATE: &str = "Sunday, 18 October 2026, 9:30 AM";

/// Each student's name, and when they handed in. Their participant numbers count from 101.
const CLASS: [(&str, &str); 11] = [
    ("Ada Sample", ON_TIME),
    ("Björn Sample", ON_TIME),
    ("Cleo Sample", ON_TIME),
    ("Dev Sample", ON_TIME),
    ("Eli Sample", ON_TIME),
    ("Femi Sample", LATE),
    ("Gus Sample", ON_TIME),
    ("Hugo Sample", ON_TIME),
    ("Ines Sample", LATE),
    ("Ada Sample", ON_TIME),
    ("Kai Sample", "-"),
];

const TERMS: &str = "[assignments.flip]\ndeadline = \"2026-10-16 17:00\"\npoints = 80\nmanual = { report = 20 }\n\
     late = { percent_a_day = 10 }\n";

/// Saved by a spreadsheet that uses decimal commas. Hugo is still to be marked, and so are
/// three whom the demo leaves to its user.
const MARKS: &str = "Student;Report;Comment
ada-sample-101;19;A clear account of the take-back.
Björn Sample;15,5;
Cleo Sample;12;
Gus Sample;10;Come and see us about the compiler's message.
Ines Sample;16;
ada-sample-110;2;
";

/// What a report says of the take-back and of testing. The first is good, and the last is poor.
const REPORTS: [[&str; 2]; 3] = [
    [
        "I go through the dice in the middle, and for each one I try both taking it and leaving it.\n\
         I stop when the total reaches the played die. Equal dice would give one choice twice, so I\n\
         keep the choices in a set. Leaving every die is a choice too.",
        "| Case | Why I chose it |\n|---|---|\n\
         | A 1 is played | No total is below 1, so nothing can be taken. |\n\
         | A 3 is played on a 1 and a 2 | Their total equals the limit, so they can't both be taken. |",
    ],
    [
        "`take_backs` loops over the dice, adds them up and pushes them to a vector.",
        "I played a 6 on a 1 and a 2, and could take both.",
    ],
    ["I ran out of time to write this.", "I ran `cargo run -- check`."],
];

pub(super) fn write_course() -> Result<()> {
    let mut files =
        Files::from(NEW_COURSE.map(|[path, text, _]| (path.to_string(), text.to_string())));
    let course = files["course.toml"]
        .replace("\"UTC\"", "\"Europe/London\"")
        .replace("My course", "A sample course");
    files.insert("course.toml".to_string(), course + TERMS);
    files.insert("marks/flip.csv".to_string(), MARKS.to_string());
    files.insert("rubrics/flip.toml".to_string(), include_str!("rubric.toml").to_string());
    write_files(Path::new(""), &files)
}

/// Writes what Moodle gives a grader: `download.zip` and `worksheet.csv`.
pub(super) fn write_download(edition: &Edition, skeleton: Files) -> Result<()> {
    let in_folders = CLASS.iter().zip(101..).zip(work(edition, skeleton)?).flat_map(
        |(((name, _), number), mut files)| {
            files.push(("report.md", report(name).into()));
            files.into_iter().map(move |(file, bytes)| {
                (format!("{name}_{number}_assignsubmission_file/{file}"), bytes)
            })
        },
    );
    fs::write("download.zip", zipped(in_folders)?)?;

    let header = "Identifier,Full name,Email address,Status,Grade,Maximum Grade,Last modified (submission),Last modified (grade),Feedback comments";
    let rows = CLASS.iter().zip(101..).map(|((name, sent), number)| {
        let status = if *sent == "-" { "No submission" } else { "Submitted for grading" };
        let (identifier, email) =
            (format!("Participant {number}"), format!("s{number}@example.edu"));
        [&identifier, *name, &email, status, "", "100.00", sent, "-", ""].map(String::from).to_vec()
    });
    let header = header.split(',').map(String::from).collect();
    Ok(fs::write("worksheet.csv", sheet::write([header].into_iter().chain(rows), b',')?)?)
}

fn report(name: &str) -> String {
    let [take_back, testing] = match name {
        "Eli Sample" => REPORTS[2],
        "Cleo Sample" | "Femi Sample" | "Gus Sample" => REPORTS[1],
        _ => REPORTS[0],
    };
    format!("# Flip, by {name}\n\n## The take-back\n\n{take_back}\n\n## Testing\n\n{testing}\n")
}

/// Does what staff would do after reading the first results, and returns whose work they chose.
pub(super) fn settle(edition: &Edition) -> Result<&'static str> {
    let fix = format!("results/fixes/{UNDECIDED}");
    let files = [
        (format!("{fix}/lib.rs"), as_a_students(&edition.source(edition.assignment.answer))),
        ("marks/flip.csv".to_string(), format!("{MARKS}Hugo Sample;17;\n")),
        (
            "extensions.csv".to_string(),
            fs::read_to_string("extensions.csv")? + "Ines Sample,flip,,7,,,illness\n",
        ),
    ];
    write_files(Path::new(""), &files.into())?;
    Ok(UNDECIDED)
}

/// One of the staff's solutions, without the doc comments that say so.
fn as_a_students(source: &str) -> String {
    let is_doc = |line: &str| ["///", "//!"].iter().any(|it| line.trim_start().starts_with(it));
    source.split_inclusive('\n').filter(|line| !is_doc(line)).collect()
}

type Upload = Vec<(&'static str, Vec<u8>)>;

/// What each student uploaded, in the order of [`CLASS`].
fn work(edition: &Edition, skeleton: Files) -> Result<Vec<Upload>> {
    let answers = [edition.assignment.answer, edition.assignment.another_answer];
    let [right, another] = answers.map(|answer| as_a_students(&edition.source(answer)));
    let cases = edition.model_cases()?;
    let with_bug = |name| {
        let bug = edition.term.bugs.iter().find(|bug| bug.name == name).context("no such bug")?;
        edition.source_with(bug).map(|source| as_a_students(&source))
    };
    let off_by_one = with_bug("a take-back may equal the limit")?;
    let few_cases: String = cases.split_inclusive('\n').take(5).collect();
    let submitted =
        |source: &str, cases: &str| zipped([("src/lib.rs", source), ("cases.txt", cases)]);

    let mut whole_folder = skeleton;
    let skeleton =
        whole_folder.insert("src/lib.rs".to_string(), another.clone()).unwrap_or_default();
    whole_folder.insert("cases.txt".to_string(), cases.clone());
    let litter = ["flip/target/debug/runner", "flip/.DS_Store", "__MACOSX/flip/src/._lib.rs"];
    let whole_folder = whole_folder.into_iter().map(|(path, text)| (format!("flip/{path}"), text));
    let whole_folder =
        zipped(whole_folder.chain(litter.map(|path| (path.to_string(), "litter".to_string()))))?;
    let from_notepad = format!("\u{feff}{}", off_by_one.replace('\n', "\r\n"));

    Ok(vec![
        vec![("submission.zip", submitted(&right, &cases)?)],
        vec![("Archive.zip", whole_folder)],
        vec![("submission (1).zip", submitted(&off_by_one, &few_cases)?)],
        vec![("lib.rs.txt", from_notepad.encode_utf16().flat_map(u16::to_le_bytes).collect())],
        vec![(
            "final.zip",
            zipped([("submission.zip", submitted(&with_bug("a flip doesn't lock")?, &cases)?)])?,
        )],
        vec![
            ("Lib.rs", with_bug("a play takes every equal die")?.into()),
            ("cases.txt", few_cases.into()),
        ],
        vec![(
            "submission.zip",
            submitted(&right.replace("position.clone();", "position.clone()"), &cases)?,
        )],
        vec![("work.zip", zipped([("one/src/lib.rs", &off_by_one), ("two/src/lib.rs", &right)])?)],
        vec![("submission.zip", submitted(&another, &cases)?)],
        vec![("lib.rs", skeleton.into())],
    ])
}
