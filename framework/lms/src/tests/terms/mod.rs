//! Whole terms, with a stand-in for the compiler.

mod attempts;
mod groups;
mod identity;
mod laws;
mod live;
mod model;
mod sheets;

use crate::{Systems, find_submissions, read_roster};
use anyhow::Result;
use ludus_course::{
    Checker, Course, Grades, Import, Person, Record, Results, Rulings, StudentGrade,
};
use ludus_grader::internal::{CheckResult, Evaluation, Failure, Status, Work};
use ludus_grader::{Assignment, Entry};
use ludus_student::{Check, points};
use std::cell::{Cell, RefCell};
use std::fs;
use std::path::PathBuf;
use tempfile::TempDir;

const KNOWN: &[Entry] = &[
    Entry::new(&Assignment { name: "nim", ..Assignment::BLANK }),
    Entry::new(&Assignment { name: "go", ..Assignment::BLANK }),
];

const NOW: &str = "2027-03-14T00:00Z";
const ON_TIME: &str = "Friday, 12 March 2027, 4:00 PM";
const DAY_LATE: &str = "Saturday, 13 March 2027, 4:00 PM";
const SENT: &str = "Submitted for grading";

/// Gives a source the points that it says it `earns`, less some for a stricter release.
struct StandIn {
    strictness: f64,
}

impl Checker for StandIn {
    fn check(&self, work: &Work) -> Evaluation {
        let claim =
            work.sources["src/lib.rs"].split_once("earns ").map(|it| it.1.trim().parse::<f64>());
        let (score, failure) = match claim {
            Some(Ok(score)) => (score - self.strictness, None),
            Some(Err(_)) => return Evaluation::unchecked(Status::DoesNotBuild, "error"),
            None => (0.0, Some(Failure { started: false, ..Failure::listing(Vec::new(), "") })),
        };
        let checks =
            vec![CheckResult::new(&Check { points: 100, ..Check::default() }, score, failure)];
        Evaluation::graded(checks)
    }

    fn record(&self, student: &str, person: Person, evaluation: Evaluation) -> Record {
        let blank = r#"{"format": 1, "student": "", "person": {}, "assignment": "nim", "rules": [],
            "confinement": "", "max_score": 100, "notes": [], "status": "graded", "checks": []}"#;
        let mut record = Record::read(blank).unwrap();
        (record.student, record.person, record.evaluation) = (student.into(), person, evaluation);
        record
    }

    fn fingerprint(&self) -> String {
        self.strictness.to_string()
    }
}

/// A course that sets `nim`, due on 12 March 2027 at 17:00, at 10% a day.
struct Term {
    folder: TempDir,
    strictness: Cell<f64>,
    /// Whether the next run may lower a released mark.
    accept_lower: Cell<bool>,
    /// What the last run said: the notices, and what needs attention.
    said: RefCell<String>,
}

impl Term {
    fn new(settings: &str) -> Term {
        let folder = tempfile::Builder::new().prefix("term").tempdir().unwrap();
        let term = Term {
            folder,
            strictness: Cell::new(0.0),
            accept_lower: Cell::new(false),
            said: RefCell::default(),
        };
        term.configure("", settings);
        term
    }

    /// The same, with a roster.
    fn listing(rows: &str, settings: &str) -> Term {
        let term = Term::new(settings);
        term.configure("roster = \"roster.csv\"", settings);
        term.write("roster.csv", rows);
        term
    }

    fn configure(&self, top: &str, settings: &str) {
        let rest = "[late]\npercent_a_day = 10\n[assignments.nim]\ndeadline = \"2027-03-12 17:00\"";
        self.write("course.toml", format!("time_zone = \"UTC\"\n{top}\n{rest}\n{settings}"));
    }

    fn path(&self, path: &str) -> PathBuf {
        self.folder.path().join(path)
    }

    fn write(&self, path: &str, text: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(path).parent().unwrap()).unwrap();
        fs::write(self.path(path), text).unwrap();
    }

    /// Writes a solution as a file, or in a folder.
    fn put(&self, path: &str, earns: u32) {
        let file =
            if path.ends_with(".rs") { path.to_string() } else { format!("{path}/src/lib.rs") };
        self.write(&file, format!("// Ludus assignment: nim\n// earns {earns}"));
    }

    /// Writes a Moodle worksheet, from each student's number, name, status and time.
    fn worksheet(&self, rows: &[(u32, &str, &str, &str)]) {
        let row = |(number, name, status, sent): &(u32, &str, &str, &str)| {
            format!("Participant {number},{name},s{number}@example.edu,\"{status}\",\"{sent}\"\n")
        };
        let header = "Identifier,Full name,Email address,Status,Last modified (submission)\n";
        self.write("w.csv", header.to_string() + &rows.iter().map(row).collect::<String>());
    }

    /// Grades some downloads, with `w.csv` if there is one. Returns the rows, as `ada=90 bo=-`.
    #[track_caller]
    fn grade(&self, downloads: &str) -> String {
        self.grade_with(downloads, |_| {})
    }

    #[track_caller]
    fn grade_with(&self, downloads: &str, choose: impl FnOnce(&mut Import)) -> String {
        self.run(downloads, choose, usize::MAX).unwrap();
        self.marks().unwrap()
    }

    /// Runs the grader, which is killed when it has graded so many students.
    fn run(&self, downloads: &str, choose: impl FnOnce(&mut Import), most: usize) -> Result<()> {
        let course = Course::open(self.folder.path(), KNOWN)?;
        let results = Results::create(&self.path("results"), "nim")?;
        let worksheet = Some(self.path("w.csv")).filter(|path| path.exists());
        let roster = read_roster(&course, "nim", worksheet.as_deref())?;
        let paths: Vec<_> = downloads.split(' ').map(|path| self.path(path)).collect();
        let mut import = Import::new(
            &course,
            "nim",
            roster,
            find_submissions(&paths, Default::default())?,
            &Systems,
        );
        import.now = "2027-03-01T00:00Z".parse()?;
        choose(&mut import);
        Grades::before_run(&results, &course, NOW.parse()?)?;
        let mut class = import.receive(&results)?;
        let first: Vec<String> = class.chosen().take(most).map(String::from).collect();
        if first.len() == most {
            class.only(&first)?;
        }
        class.check(&StandIn { strictness: self.strictness.get() }, &results, 1, |_| {})?;
        let rulings = Rulings { accept_lower: self.accept_lower.take(), ..Rulings::default() };
        Grades::after_run(&results, &course, NOW.parse()?, &rulings)
    }

    fn marks(&self) -> Result<String> {
        self.read(|grades| {
            let said = |row: &StudentGrade| {
                format!("{}: {} {}\n", row.record.student, row.remark(), row.attention.join(" "))
            };
            *self.said.borrow_mut() =
                grades.rows.iter().map(said).collect::<String>() + &grades.notices.join("\n");
            let mark = |row: &StudentGrade| {
                format!("{}={}", row.record.student, row.grade.mark.map_or("-".into(), points))
            };
            grades.rows.iter().map(mark).collect::<Vec<_>>().join(" ")
        })
    }

    fn read<T>(&self, look: impl FnOnce(&Grades) -> T) -> Result<T> {
        let (course, results) =
            (Course::open(self.folder.path(), KNOWN)?, Results::open(&self.path("results"))?);
        Ok(look(&Grades::read(&results, &course, NOW.parse()?)?))
    }

    #[track_caller]
    fn says(&self, words: &str) {
        assert!(self.said.borrow().contains(words), "no `{words}` in:\n{}", self.said.borrow());
    }

    #[track_caller]
    fn refuses(&self, downloads: &str, words: &str) {
        let error =
            self.run(downloads, |_| {}, usize::MAX).and_then(|()| self.marks()).unwrap_err();
        assert!(format!("{error:#}").contains(words), "{error:#}");
    }
}

/// A student's folder in a Moodle download.
fn moodle(download: &str, name: &str, number: u32) -> String {
    format!("{download}/{name}_{number}_assignsubmission_file")
}
