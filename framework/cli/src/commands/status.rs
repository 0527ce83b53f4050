//! `status`.

use super::options::CourseChoice;
use crate::handout::{Form, render};
use crate::output::quoted;
use crate::{Catalog, graded_folders, say};
use anyhow::Result;
use clap::Args;
use jiff::Timestamp;
use ludus_course::{Course, Grades, StudentGrade};
use ludus_grader::internal::Status;
use ludus_lms::Connections;
use ludus_student::clipped;
use ludus_ui::{BOLD, columns};
use serde::Serialize;
use std::fs;
use std::path::PathBuf;

/// Show how far each of the course's assignments has got, and what to do next
#[derive(Args)]
#[command(after_help = "Example:\n  ludus status")]
pub(super) struct ShowStatus {
    #[command(flatten)]
    course: CourseChoice,
    /// Print JSON: [{"assignment", "deadline", "results", "counts", "next"}]
    #[arg(long)]
    json: bool,
}

/// How far one assignment has got.
#[derive(Serialize)]
struct Progress {
    assignment: String,
    deadline: Option<Timestamp>,
    /// There are no results, and so no counts, until something has been graded.
    results: Option<PathBuf>,
    counts: Option<Counts>,
    next: Step,
}

/// Numbers of students.
#[derive(Clone, Copy, Serialize)]
struct Counts {
    students: usize,
    submitted: usize,
    /// Staff must settle something. Until then they have no mark, or keep the one that was released.
    held: usize,
    /// They wait only for a marker.
    unmarked: usize,
    /// They have a final mark.
    marked: usize,
    /// They have been given the mark that they now have.
    released: usize,
}

/// The next thing to do, and the commands that do it.
#[derive(Serialize)]
struct Step {
    advice: String,
    commands: Vec<String>,
}

impl ShowStatus {
    pub(super) fn run(self, catalog: &Catalog) -> Result<()> {
        let (course, now) = (catalog.course(&self.course.required()?)?, Timestamp::now());
        let connections = Connections::read(&course)?;
        let is_connected = |name: &str| connections.assignments.contains_key(name);

        let mut all = Vec::new();
        for results in graded_folders::of(&course, &connections) {
            match Grades::read(&results, &course, now) {
                Ok(grades) => {
                    all.push(Progress::of(&grades, is_connected(&grades.assignment), now))
                }
                Err(error) => anstream::eprintln!("Warning: {}", clipped(&format!("{error:#}"))),
            }
        }
        for name in course.assignments() {
            let is_set = course.sets(name) || course.owns(name) || is_connected(name);
            if is_set && all.iter().all(|it| it.assignment != *name) {
                all.push(Progress::before_grading(catalog, &course, name, is_connected(name), now));
            }
        }
        all.sort_by_key(|it| it.deadline.unwrap_or(Timestamp::MAX));
        if let Some(folder) = &self.course.course {
            let commands = all.iter_mut().flat_map(|it| &mut it.next.commands);
            commands.for_each(|command| *command += &format!(" --course {}", quoted(folder)));
        }
        if self.json { Ok(say!("{}", serde_json::to_string(&all)?)?) } else { show(&course, &all) }
    }
}

fn show(course: &Course, all: &[Progress]) -> Result<()> {
    if all.is_empty() {
        return Ok(say!(
            "The course sets no assignment yet. Choose one from `ludus list`, and give it a table in\n\
             course.toml, such as [assignments.flip]."
        )?);
    }
    let heading = ["Assignment", "Deadline", "Submitted", "Held", "Marked", "Released"];
    let row = |it: &Progress| {
        let deadline = it.deadline.map_or("none".into(), |due| course.clock.write(due));
        let count = |cell: fn(Counts) -> String| it.counts.map_or("-".into(), cell);
        [
            it.assignment.clone(),
            deadline,
            count(|it| format!("{} of {}", it.submitted, it.students)),
            count(|it| it.held.to_string()),
            count(|it| it.marked.to_string()),
            count(|it| it.released.to_string()),
        ]
    };
    let rows = [heading.map(String::from)].into_iter().chain(all.iter().map(row));
    say!("{}", columns(rows, &[2, 3, 4, 5]))?;
    for Progress { assignment, next, .. } in all {
        say!("\n{BOLD}{assignment}{BOLD:#}: {}", next.advice)?;
        next.commands.iter().try_for_each(|command| say!("  {command}"))?;
    }
    Ok(())
}

impl Progress {
    fn before_grading(
        catalog: &Catalog,
        course: &Course,
        name: &str,
        is_connected: bool,
        now: Timestamp,
    ) -> Progress {
        let deadline = course.policy(name).deadline.map(|due| due.timestamp());
        let grade = format!("ludus grade {name} DOWNLOAD.zip --out results/{name}");
        let hand_out = format!("ludus handout {name} --out {name} --zip");
        let brief = course.file(&format!("{name}/README.md")).and_then(|path| fs::read(path).ok());
        let is_due = deadline.is_some_and(|due| due < now);
        let next = if !is_due
            && brief.as_ref().is_some_and(|it| is_outdated(catalog, course, name, it))
        {
            let advice = format!(
                "The handout no longer agrees with the course. Delete {name}/, and make it again."
            );
            Step::new(advice, [hand_out])
        } else if is_connected {
            Step::new("Pull the work from the LMS, and grade it.", [format!("ludus sync {name}")])
        } else if is_due {
            Step::new("Download the submissions from the LMS, and grade them.", [grade])
        } else if brief.is_some() {
            Step::new("The handout is made. When work comes in, grade the LMS's download.", [grade])
        } else {
            Step::new(
                "Hand it out if you have not. Later, grade the LMS's download.",
                [hand_out, grade],
            )
        };
        Progress { assignment: name.into(), deadline, results: None, counts: None, next }
    }

    fn of(grades: &Grades, is_connected: bool, now: Timestamp) -> Progress {
        let (name, counts) = (&grades.assignment, Counts::of(grades, now));
        let deadline = grades.scheme.deadline.as_ref().map(|due| due.timestamp());
        let (folder, results) = (grades.results.folder(), quoted(grades.results.folder()));
        let grade_again = match is_connected {
            true => format!("ludus sync {name}"),
            false => format!("ludus grade {name} DOWNLOAD.zip --out {results}"),
        };
        let next = if counts.held > 0 {
            let report = folder.join("report.html");
            let advice = format!(
                "{} says why marks are held. Settle that, and grade again.",
                report.display()
            );
            Step::new(advice, [grade_again])
        } else if deadline.is_some_and(|due| now < due) {
            Step::new("Students can still hand in. Grade again after the deadline.", [grade_again])
        } else if counts.unmarked > 0 {
            let advice = format!("Mark the work that is left: {} to go.", counts.unmarked);
            Step::new(advice, [format!("ludus mark {results}")])
        } else if counts.released == counts.marked {
            Step::new("Every mark has been released. There is nothing to do.", [])
        } else if is_connected {
            Step::new(
                "Send the marks and the feedback to the LMS.",
                [format!("ludus release {name}")],
            )
        } else {
            let advice = "Export the marks for your LMS, such as Moodle, and upload them. If you have\n\
            uploaded before, download its sheet again, and pass that with --from.";
            Step::new(advice, [format!("ludus export moodle {results} --out upload.csv")])
        };
        let (results, counts) = (Some(folder.into()), Some(counts));
        Progress { assignment: name.clone(), deadline, results, counts, next }
    }
}

/// Whether `handout` would write another brief today. That isn't known of a course's own assignment,
/// whose code `status` doesn't build.
fn is_outdated(catalog: &Catalog, course: &Course, name: &str, brief: &[u8]) -> bool {
    let edition = catalog.edition(course, name, &course.policy(name).rules);
    let files = edition.and_then(|it| render(catalog.sources(), course, &it, Form::Skeleton));
    files.is_ok_and(|files| files.get("README.md").is_some_and(|today| today.as_bytes() != brief))
}

impl Counts {
    fn of(grades: &Grades, now: Timestamp) -> Counts {
        let count = |test: &dyn Fn(&StudentGrade) -> bool| {
            grades.rows.iter().filter(|row| test(row)).count()
        };
        let is_pending =
            |row: &StudentGrade| row.grade.mark.is_none() && row.grade.excuse.is_none();
        let is_returned = grades.scheme.returned.as_ref().is_some_and(|at| at.timestamp() <= now);
        let is_released = |row: &StudentGrade| match row.facts.releases.last() {
            Some(release) => row.grade.mark == Some(release.mark),
            None => row.grade.mark.is_some() && is_returned,
        };
        Counts {
            students: grades.rows.len(),
            submitted: count(&|row| row.record.evaluation.status != Status::NoSubmission),
            held: count(&|row| !row.grade.holds.is_empty()),
            unmarked: count(&|row| is_pending(row) && row.grade.holds.is_empty()),
            marked: count(&|row| row.grade.mark.is_some()),
            released: count(&is_released),
        }
    }
}

impl Step {
    fn new<const N: usize>(advice: impl Into<String>, commands: [String; N]) -> Step {
        Step { advice: advice.into(), commands: commands.into() }
    }
}
