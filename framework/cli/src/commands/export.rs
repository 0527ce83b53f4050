//! `export`.

use super::grade::WORKSHEET;
use super::grade_report;
use super::gradescope::Gradescope;
use super::options::CourseChoice;
use crate::handout::{Form, render};
use crate::{Catalog, say};
use anyhow::{Context, Result, ensure};
use clap::{Args, Subcommand};
use jiff::Timestamp;
use ludus_course::{COURSE_FILE, Grades};
use ludus_grader::internal::write_whole;
use ludus_lms::{Coverage, Upload, UploadOptions, fill_sheet, junit, sources};
use ludus_pages::grades_csv;
use ludus_student::{clipped, printable};
use ludus_ui::wrapped;
use std::fs;
use std::path::{self, Path, PathBuf};

const OLD_SHEET: &str = "This fills in the sheet that `ludus grade` was given. If anybody has typed \
    marks in the LMS since, download it again and pass it with --from.";

/// Write marks or sources in the form that another program reads
#[derive(Args)]
#[command(after_help = "Example:\n  ludus export moodle results --out upload.csv")]
pub(super) struct Export {
    #[command(subcommand)]
    format: Format,
}

#[derive(Subcommand)]
enum Format {
    /// A table of every mark, for a spreadsheet
    #[command(after_help = "Example:\n  ludus export csv results --out marks.csv")]
    Csv(Job),
    /// Moodle's grading worksheet, filled in, and beside it a zip of feedback files
    #[command(after_help = "Example:\n  ludus export moodle results --out upload.csv\n\n\
        That writes upload.csv and upload-feedback.zip.")]
    Moodle {
        #[command(flatten)]
        filling: Filling,
        /// Upload your comments although those that Moodle has already would lose their formatting
        #[arg(long)]
        rewrite_comments: bool,
    },
    /// Canvas's gradebook, with one column filled in, and beside it a zip of feedback files
    #[command(after_help = "Example:\n  \
        ludus export canvas results --from gradebook.csv --out upload.csv")]
    Canvas {
        #[command(flatten)]
        one: OneColumn,
        /// Give 0 to those who sent nothing; the gradebook can't show that they are in no group
        #[arg(long)]
        zeros: bool,
    },
    /// Blackboard's Grade Center download, with one column filled in
    #[command(after_help = "Example:\n  \
        ludus export blackboard results --from gradebook.xls --out upload.csv")]
    Blackboard(OneColumn),
    /// Brightspace's export of grades, with one item filled in
    #[command(after_help = "Example:\n  \
        ludus export brightspace results --from gradebook.csv --out upload.csv")]
    Brightspace(OneColumn),
    /// JUnit XML, with a suite for each student
    #[command(after_help = "Example:\n  ludus export junit results --out junit.xml")]
    Junit(Job),
    /// A folder of code for each student, and the skeleton, for a similarity checker
    #[command(after_help = "Example:\n  ludus export sources results --out similarity\n  \
        compare50 similarity/students/* --distro similarity/base")]
    Sources(Job),
    Gradescope(Gradescope),
}

impl Export {
    pub(super) fn run(self, catalog: &Catalog) -> Result<()> {
        match self.format {
            Format::Csv(job) => {
                job.run(catalog, |grades| job.write_whole_class(grades, &grades_csv(grades)?))
            }
            Format::Junit(job) => {
                job.run(catalog, |grades| job.write_whole_class(grades, junit(grades).as_bytes()))
            }
            Format::Moodle { filling, rewrite_comments } => filling.run(
                catalog,
                "moodle",
                &UploadOptions { rewrite_comments, ..UploadOptions::default() },
            ),
            Format::Canvas { one, zeros } => one.run(catalog, "canvas", zeros),
            Format::Blackboard(one) => one.run(catalog, "blackboard", false),
            Format::Brightspace(one) => one.run(catalog, "brightspace", false),
            Format::Sources(job) => job.run(catalog, |grades| job.sources(catalog, grades)),
            Format::Gradescope(command) => command.run(catalog),
        }
    }
}

/// What every export of results is told.
#[derive(Args)]
struct Job {
    /// The folder that `ludus grade` wrote
    results: PathBuf,
    /// Where to write
    #[arg(long, value_name = "PATH")]
    out: PathBuf,
    #[command(flatten)]
    course: CourseChoice,
    #[arg(skip)]
    is_trial: bool,
}

impl Job {
    fn run(
        &self,
        catalog: &Catalog,
        export: impl FnOnce(&Grades) -> Result<Coverage>,
    ) -> Result<()> {
        let (results, course) = self.course.open_with(catalog, &self.results)?;
        let grades = Grades::read(&results, &course, Timestamp::now())?;
        protect_inputs(&grades, &self.out)?;
        let Coverage { included, left_out } = export(&grades)?;

        let students = if included == 1 { "student" } else { "students" };
        say!(
            "{} {included} {students} to {}.",
            if self.is_trial { "This dry run would write" } else { "Wrote" },
            self.out.display()
        )?;
        if !left_out.is_empty() {
            say!("Left out {}:", left_out.len())?;
        }
        for (who, why) in left_out {
            say!("  {}", clipped(&format!("{who}: {why}")))?;
        }
        // A doubt can't hold a mark that has been released, so that mark goes out again.
        for row in grades.rows.iter().filter(|row| row.grade.mark.is_some()) {
            for hold in &row.grade.holds {
                let note = format!(
                    "{} keeps the released mark until you settle this: {hold}",
                    row.record.student
                );
                say!("{}", wrapped("Note: ", &printable(&note)))?;
            }
        }
        if course.folder.is_none() {
            say!("No course was used, so there are no manual marks or penalties; see --course.")?;
        }
        Ok(grades
            .notices
            .iter()
            .try_for_each(|notice| say!("{}", wrapped("Note: ", &clipped(notice))))?)
    }

    fn write_whole_class(&self, grades: &Grades, bytes: &[u8]) -> Result<Coverage> {
        write_whole(&self.out, bytes)?;
        Ok(Coverage { included: grades.rows.len(), left_out: Vec::new() })
    }

    fn sources(&self, catalog: &Catalog, grades: &Grades) -> Result<Coverage> {
        // The skeleton varies with the rules, and these are the ones that the work was graded by.
        let edition =
            catalog.variant(&grades.course, &grades.assignment, &grades.rows[0].record.rules)?;
        let skeleton = render(catalog.sources(), &grades.course, &edition, Form::Skeleton)?;
        sources(grades, &skeleton, &self.out)
    }
}

/// An export that fills in a sheet of the instructor's own.
#[derive(Args)]
struct Filling {
    #[command(flatten)]
    job: Job,
    /// Your download of the sheet [default: the one given to `ludus grade --worksheet`]
    #[arg(long, value_name = "SHEET")]
    from: Option<PathBuf>,
    /// Show what the upload would do, but write nothing and release no mark
    #[arg(long)]
    dry_run: bool,
}

/// The same, for a sheet that has a column for each assignment.
#[derive(Args)]
struct OneColumn {
    #[command(flatten)]
    filling: Filling,
    /// The title or id of the column [default: the one named after the assignment]
    #[arg(long, value_name = "TITLE")]
    column: Option<String>,
}

impl OneColumn {
    fn run(self, catalog: &Catalog, lms: &str, zeros: bool) -> Result<()> {
        self.filling.run(
            catalog,
            lms,
            &UploadOptions { column: self.column, zeros, ..UploadOptions::default() },
        )
    }
}

impl Filling {
    fn run(mut self, catalog: &Catalog, lms: &str, options: &UploadOptions) -> Result<()> {
        self.job.is_trial = self.dry_run;
        let mut advice = Vec::new();
        self.job.run(catalog, |grades| {
            let Upload { sheet, feedback, coverage, changes, unchanged, notes, students, column } =
                fill_sheet(grades, lms, &self.sheet()?, options)?;
            if !changes.is_empty() {
                say!("The upload changes marks that the sheet has already:")?;
                changes.iter().try_for_each(|change| say!("{}", grade_report::movement(change)))?;
            }
            say!("The upload fills the column `{}`.", clipped(&column))?;
            if unchanged > 0 {
                say!("Marks that the sheet has already, and that stay: {unchanged}.")?;
            }
            advice = notes;
            if self.dry_run {
                return Ok(coverage);
            }
            // Law 4: whoever has the file may upload it, so its marks count as released.
            grades.release(|id| students.contains(id))?;
            write_whole(&self.job.out, &sheet)?;
            if let Some(feedback) = feedback {
                let mut name = self.job.out.file_stem().unwrap_or_default().to_owned();
                name.push("-feedback.zip");
                let zip = self.job.out.with_file_name(name);
                write_whole(&zip, &feedback)?;
                say!("Wrote the feedback files to {}.", zip.display())?;
            }
            Ok(coverage)
        })?;
        advice.extend(self.from.is_none().then(|| OLD_SHEET.to_string()));
        Ok(advice.iter().try_for_each(|note| say!("{}", wrapped("Note: ", &clipped(note))))?)
    }

    fn sheet(&self) -> Result<PathBuf> {
        let remembered = Some(self.job.results.join(WORKSHEET)).filter(|path| path.exists());
        let sheet = self.from.clone().or(remembered);
        let sheet =
            sheet.context("there is no sheet to fill in; name your download with --from")?;
        // Comparing contents also protects the download of which the remembered sheet is a copy.
        let bytes = fs::read(&sheet).with_context(|| format!("can't read {}", sheet.display()))?;
        ensure!(
            !fs::read(&self.job.out).is_ok_and(|present| present == bytes),
            "{} is the sheet to fill in, or a copy of it; choose another name with --out",
            self.job.out.display()
        );
        Ok(sheet)
    }
}

/// Refuses to write over, or among, the files that the marks come from.
fn protect_inputs(grades: &Grades, out: &Path) -> Result<()> {
    let results = [
        "history.json",
        "notes.json",
        "inbox.json",
        "sent.json",
        "pulled",
        "received",
        "records",
        "sources",
        "fixes",
        WORKSHEET,
    ];
    let results = results.map(|name| grades.results.folder().join(name));
    let course =
        [COURSE_FILE, "connections.toml", "rubrics", "marks", "groups", "fixes", "Cargo.toml"];
    let course =
        grades.course.folder.iter().flat_map(|folder| course.map(|name| folder.join(name)));
    let inputs = results.into_iter().chain(course).chain(grades.course.roster.clone()).chain(
        ["extensions", "adjustments"]
            .into_iter()
            .flat_map(|name| grades.course.sheet_file(name).ok().flatten()),
    );
    let nearest = path::absolute(out)?.ancestors().find_map(|path| path.canonicalize().ok());
    for input in inputs.filter_map(|path| path.canonicalize().ok()) {
        ensure!(
            !nearest.as_ref().is_some_and(|path| path.starts_with(&input)),
            "{} is where the marks come from; choose another place with --out",
            out.display()
        );
    }
    Ok(())
}
