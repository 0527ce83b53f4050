//! The grader, on classes of right solutions. Those cost the most, since no check stops early.

use crate::Benchmark;
use crate::measure::{self, Cost, compare};
use crate::workbench::Workbench;
use anyhow::{Context, Result, ensure};
use serde_json::Value;
use std::fs;
use std::process::Command;

pub const BENCHMARKS: &[Benchmark] = &[
    ("grade-class", class_of_300),
    ("grade-tenfold", class_of_3000),
    ("grade-groups", class_in_pairs),
    ("quiz", quiz),
];

const CHEAPEST_ASSIGNMENT: &str = "flip-dice";

/// The least that makes a program of a Flip submission.
const MAIN: &str = "
fn main() {
    let questions = ludus_games::flip::questions(std::sync::Arc::new(Solution::default()));
    let _ = ludus_protocol::serve(&questions, &mut std::io::stdin(), &mut std::io::stdout());
}";

/// A bench with a solved handout on it, and the grader's caches filled.
fn warmed_up(assignment: &str) -> Result<Workbench> {
    let bench = Workbench::new()?;
    bench.ludus(&format!("handout {assignment} --solved --out handout"))?;
    bench.ludus(&format!("grade {assignment} handout --out warm-up"))?;
    Ok(bench)
}

/// Grades the class whose folder is named for its size, all of whom must get full marks.
fn grade(bench: &Workbench, assignment: &str, students: usize) -> Result<Cost> {
    let cost =
        bench.ludus(&format!("grade {assignment} {students} --out results-{students} --json"))?;
    let rows: Vec<Value> = serde_json::from_str(&cost.output)?;
    let full_marks = rows.iter().filter(|row| row["score"] == row["max_score"]).count();
    ensure!(full_marks == students, "only {full_marks} of {students} got full marks");
    Ok(cost)
}

fn class_of_300() -> Result<()> {
    let bench = warmed_up("flip")?;
    bench.class("300", 300)?;
    let (first, again) = (grade(&bench, "flip", 300)?, grade(&bench, "flip", 300)?);
    compare(("300 Flip submissions", &first), ("the same again, unchanged", &again));

    let each =
        Cost { seconds: first.seconds / 300.0, cpu_seconds: first.cpu_seconds / 300.0, ..first };
    bench.cargo("fetch")?;
    compare(("a fresh `cargo test`", &bench.cargo("test")?), ("one of the 300", &each));
    compare(("one of the 300", &each), ("rustc alone", &rustc_alone(&bench)?));
    Ok(())
}

fn quiz() -> Result<()> {
    for assignment in ["flip", "hexapawn", "flags", "poker-flags", CHEAPEST_ASSIGNMENT, "critique"]
    {
        let bench = warmed_up(assignment)?;
        bench.class("12", 12)?;
        let (grading, pages) =
            (grade(&bench, assignment, 12)?, bench.ludus("quiz results-12 --out quiz")?);
        ensure!(pages.output.contains("Pages ready: 12."), "{}", pages.output);
        compare((&format!("12 pages for {assignment}"), &pages), ("grading those 12", &grading));
    }
    Ok(())
}

fn rustc_alone(bench: &Workbench) -> Result<Cost> {
    let said = bench.ludus("prepare")?.output;
    let (_, libraries) = said.split_once(" are in ").context("no libraries")?;
    let crates = format!("{}/crates", libraries.trim_end_matches('.'));
    fs::write(bench.path("main.rs"), fs::read_to_string(bench.path("handout/src/lib.rs"))? + MAIN)?;
    let mut rustc = Command::new("rustc");
    rustc.current_dir(bench.path("")).args([
        "main.rs",
        "--edition=2024",
        "-Copt-level=1",
        "-L",
        &crates,
    ]);
    rustc.args(
        ["ludus_core", "ludus_games", "ludus_protocol"].map(|name| format!("--extern={name}")),
    );
    measure::median(7, || measure::command(&mut rustc))
}

fn class_of_3000() -> Result<()> {
    let bench = warmed_up(CHEAPEST_ASSIGNMENT)?;
    bench.class("300", 300)?;
    bench.class("3000", 3000)?;
    let small = grade(&bench, CHEAPEST_ASSIGNMENT, 300)?;
    let large = grade(&bench, CHEAPEST_ASSIGNMENT, 3000)?;
    compare(("3,000 submissions", &large), ("300 submissions", &small));
    Ok(())
}

/// All but the marking: the work has been marked already, and the sheet of marks is by group.
fn class_in_pairs() -> Result<()> {
    let bench = warmed_up(CHEAPEST_ASSIGNMENT)?;
    let source = fs::read(bench.path("handout/src/lib.rs"))?;
    let regrade = |students: usize| {
        let course = bench.path(&students.to_string());
        ["in", "marks"].iter().try_for_each(|inner| fs::create_dir_all(course.join(inner)))?;
        let (mut roster, mut marks) =
            ("id,name,group\n".to_string(), "student,report\n".to_string());
        for student in 0..students {
            roster += &format!("s{student},Sample {student},Team {}\n", student / 2);
        }
        for team in 0..students / 2 {
            marks += &format!("Team {team},1\n");
            fs::write(course.join(format!("in/Team {team}.rs")), &source)?;
        }
        let table =
            format!("[assignments.{CHEAPEST_ASSIGNMENT}]\ngroups = true\nmanual.report = 1");
        fs::write(course.join("course.toml"), format!("roster = \"roster.csv\"\n{table}"))?;
        fs::write(course.join("roster.csv"), roster)?;
        fs::write(course.join(format!("marks/{CHEAPEST_ASSIGNMENT}.csv")), marks)?;
        let grade = format!(
            "grade {CHEAPEST_ASSIGNMENT} {students}/in --course {students} --out {students}/results --json"
        );
        let rows: Vec<Value> = serde_json::from_str(&bench.ludus(&grade)?.output)?;
        ensure!(
            rows.iter().filter(|row| row["score"].is_number()).count() == students,
            "some have no mark"
        );
        measure::median(3, || bench.ludus(&grade))
    };
    compare(
        ("8,000 students in pairs, unchanged", &regrade(8000)?),
        ("2,000 of them", &regrade(2000)?),
    );
    Ok(())
}
