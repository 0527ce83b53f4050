//! `demo`: the whole job, on a made-up class. It runs the very commands that it shows.

mod players;
mod sample;

use anyhow::{Context, Result, ensure};
use clap::Parser;
use ludus_cli::handout::{Form, render};
use ludus_cli::output::quoted;
use ludus_cli::{Catalog, Trust, say};
use ludus_course::{COURSE_FILE, Course};
use ludus_ui::{BOLD, FAINT, columns};
use std::path::PathBuf;
use std::{env, fs};

/// Marks a folder as one that an earlier demo wrote.
const MARKER: &str = ".ludus-demo";

/// Hand out Flip, grade a messy sample download from Moodle, and write the report
#[derive(Parser)]
#[command(name = "demo")]
#[command(after_help = "Example:\n  ludus demo --out /tmp/ludus-demo")]
pub(super) struct Demo {
    /// The folder to write in
    #[arg(long, value_name = "DIR", default_value = "ludus-demo")]
    out: PathBuf,
    /// Instead, hold a tournament between sample players of acey-deucey
    #[arg(long)]
    tournament: bool,
    #[command(flatten)]
    trust: Trust,
}

impl Demo {
    pub(super) fn run(self, catalog: &Catalog) -> Result<()> {
        self.move_in()?;
        if self.tournament { self.hold_a_tournament(catalog) } else { self.grade_a_class(catalog) }
    }

    fn hold_a_tournament(&self, catalog: &Catalog) -> Result<()> {
        let edition = catalog.edition(&Course::default(), "acey-deucey", &[])?;
        let skeleton = render(catalog.sources(), &Course::default(), &edition, Form::Skeleton)?;
        players::write_download(&edition, &skeleton)?;
        heading("A sample class has written players, and they meet the staff's")?;
        let options = format!("--out tournament --games 90 --names{}", self.trust.flag());
        show_and_run(catalog, &format!("tournament acey-deucey players.zip {options}"))
    }

    fn grade_a_class(&self, catalog: &Catalog) -> Result<()> {
        // Inside another course, each command must be told which of the two is meant.
        let is_nested =
            env::current_dir()?.ancestors().skip(1).any(|above| above.join(COURSE_FILE).exists());
        let course = if is_nested { " --course ." } else { "" };
        let ludus = |arguments: &str| show_and_run(catalog, &format!("{arguments}{course}"));
        let edition = catalog.edition(&Course::default(), "flip", &[])?;
        let skeleton = render(catalog.sources(), &Course::default(), &edition, Form::Skeleton)?;
        let grade = format!("grade flip download.zip --out results{}", self.trust.flag());

        heading("1. The instructor sets up a course, and hands out Flip")?;
        sample::write_course()?;
        // After an earlier demo, somebody may have begun the assignment in there.
        if fs::exists("handout")? {
            say!("The handout is there already.")?;
        } else {
            ludus("handout flip --out handout")?;
        }

        heading("2. A sample class hands in, as classes do, and the grader runs one command")?;
        sample::write_download(&edition, skeleton)?;
        ludus(&format!("{grade} --worksheet worksheet.csv"))?;

        heading(
            "3. Staff choose between two solutions, mark one more report and grant an extension",
        )?;
        let chosen = sample::settle(&edition)?;
        ludus(&format!("{grade} --student {chosen}"))?;

        heading("4. Each student is told what went wrong")?;
        let feedback = format!("results/feedback/{}.txt", sample::OFF_BY_ONE);
        let text = fs::read_to_string(&feedback)?;
        let lesson = text.split("\nFAIL").nth(1).context("the sample with a bug failed nothing")?;
        say!("FAIL{}", lesson.trim_end())?;

        heading("5. The marks go back to Moodle")?;
        ludus("export moodle results --out upload.csv")?;

        self.suggest()
    }

    /// Each of these works from the folder in which the demo was started.
    fn suggest(&self) -> Result<()> {
        heading("Five things to try")?;
        // The command may not be on the path, so it is named as it was started.
        let ludus = quoted(env::args_os().next().unwrap_or("ludus".into()));
        let [course, results, handout] =
            [self.out.clone(), self.out.join("results"), self.out.join("handout")].map(quoted);
        let report = self.out.join("results/report.html");
        let things = [
            ("Open the report in a browser", report.display().to_string()),
            ("Mark the last three reports", format!("{ludus} mark {results} --course {course}")),
            ("See what is left to do", format!("{ludus} status --course {course}")),
            ("Be a student", format!("(cd {handout} && cargo run -- check)")),
            ("Play the games in a browser", format!("{ludus} serve")),
        ];
        Ok(say!("{}", columns(things.map(|(what, how)| [what.to_string(), how]), &[]))?)
    }

    /// Makes the folder the current one, and clears away an earlier demo's results.
    fn move_in(&self) -> Result<()> {
        let empty = fs::read_dir(&self.out).map_or(true, |mut entries| entries.next().is_none());
        ensure!(
            empty || self.out.join(MARKER).exists(),
            "{} is not empty; choose another folder with --out",
            self.out.display()
        );
        fs::create_dir_all(&self.out)
            .with_context(|| format!("can't make {}", self.out.display()))?;
        env::set_current_dir(&self.out)?;
        fs::write(MARKER, "")?;
        let results = if self.tournament { "tournament" } else { "results" };
        if fs::exists(results)? {
            fs::remove_dir_all(results)?;
        }
        Ok(say!("{FAINT}Working in {}{FAINT:#}", self.out.display())?)
    }
}

fn show_and_run(catalog: &Catalog, arguments: &str) -> Result<()> {
    say!("{FAINT}$ ludus {arguments}{FAINT:#}")?;
    catalog.run(["ludus"].into_iter().chain(arguments.split(' ')))
}

fn heading(text: &str) -> Result<()> {
    Ok(say!("\n{BOLD}{text}{BOLD:#}")?)
}
