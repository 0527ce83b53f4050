//! `publish`.

use super::course::CourseChoice;
use super::ensure_vacant;
use crate::catalog::{self, ASSIGNMENTS};
use crate::handout::{Form, render_for};
use crate::sources::SOURCES;
use crate::tool;
use anstream::eprintln;
use anyhow::{Context, Result, ensure};
use clap::Args;
use ludus_grader::course::Course;
use ludus_grader::{Files, write_files};
use minijinja::value::Serde;
use minijinja::{Environment, context};
use std::path::{Path, PathBuf};
use toml::{Table, Value};

/// The start of every path that may be published. Nothing else leaves.
const PUBLIC: [&str; 9] = [
    ".rustfmt.toml",
    "Cargo.lock",
    "LICENSE",
    "docs/acey-deucey.md",
    "docs/critique.md",
    "docs/prolog.md",
    "docs/student.md",
    "framework/",
    "games/",
];

/// Write a git repository for students: the framework, the games and the assignments, but no solution
#[derive(Args)]
#[command(after_help = "Example:\n  ludus publish flags flip --out course-repository")]
pub(super) struct Publish {
    /// The assignments to put in it [default: the course's, or outside a course all of them]
    #[arg(value_name = "ASSIGNMENT")]
    assignments: Vec<String>,
    /// The folder to write, which must be new or empty
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    #[command(flatten)]
    course: CourseChoice,
}

impl Publish {
    pub(super) fn run(self) -> Result<()> {
        let course = self.course.open()?;
        let names = self.names(&course)?;
        ensure!(
            !names.is_empty(),
            "the course sets no assignment; name some, or add them to course.toml"
        );
        ensure_vacant(&self.out)?;
        write_files(&self.out, &repository(&course, &names)?)?;
        // Resolving the smaller workspace drops from the lockfile all that only the solutions used.
        tool::cargo(&self.out, &["update", "--workspace"])?;
        commit(&self.out)?;

        for name in &names {
            for spoiled in catalog::assignment(name)?.reveals.iter().filter(|it| names.contains(it))
            {
                eprintln!("Warning: {name} shows the rules that students must write in {spoiled}.");
            }
        }
        let (out, names) = (self.out.display(), names.join(", "));
        Ok(say!("Wrote a repository to {out}, with one commit and no solution. It has {names}.")?)
    }

    fn names(&self, course: &Course) -> Result<Vec<&'static str>> {
        if !self.assignments.is_empty() {
            return self
                .assignments
                .iter()
                .map(|name| Ok(catalog::assignment(name)?.name))
                .collect();
        }
        let all = ASSIGNMENTS.iter().map(|assignment| assignment.name);
        Ok(all.filter(|name| course.folder.is_none() || course.sets(name)).collect())
    }
}

fn repository(course: &Course, names: &[&str]) -> Result<Files> {
    let mut files = Files::from([(".gitignore".into(), "target/\nsubmission.zip\n".into())]);
    for &(path, bytes) in SOURCES {
        if path == "Cargo.toml" {
            files.insert(path.to_string(), without_solutions(str::from_utf8(bytes)?)?);
        } else if PUBLIC.iter().any(|start| path.starts_with(start)) {
            files.insert(path.to_string(), str::from_utf8(bytes)?.to_string());
        }
    }
    let mut listed = Vec::new();
    for name in names {
        let edition = catalog::edition(name, &course.policy(name).rules)?;
        let skeleton = render_for(course, &edition, Form::CheckedIn)?.into_iter();
        files.extend(skeleton.map(|(path, text)| (format!("assignments/{name}/{path}"), text)));
        listed.push((name, edition.assignment.summary));
    }
    let facts = context! { course => Serde(&course.name), assignments => Serde(listed) };
    let readme = Environment::new().render_str(include_str!("../../course/README.md.j2"), facts)?;
    files.insert("README.md".to_string(), readme + "\n");
    Ok(files)
}

fn without_solutions(manifest: &str) -> Result<String> {
    let is_secret = |path: &Value| path.as_str().is_some_and(|path| path.starts_with("solutions/"));
    let mut root: Table = manifest.parse()?;
    let workspace = root.get_mut("workspace").context("no [workspace]")?;
    if let Some(Value::Array(members)) = workspace.get_mut("members") {
        members.retain(|path| !is_secret(path));
    }
    if let Some(Value::Table(dependencies)) = workspace.get_mut("dependencies") {
        dependencies.retain(|_, dependency| !dependency.get("path").is_some_and(is_secret));
    }
    Ok(toml::to_string(&root)?)
}

/// Makes the first commit, in the instructor's name if git knows it.
fn commit(folder: &Path) -> Result<()> {
    let git = |arguments: &[&str]| tool::run(folder, "git", arguments);
    git(&["init", "--initial-branch=main"])?;
    git(&["add", "--all"])?;
    let is_known = git(&["var", "GIT_AUTHOR_IDENT"]).is_ok();
    let staff = ["-c", "user.name=Course staff", "-c", "user.email=staff@example.invalid"];
    git(&[if is_known { &[] } else { &staff[..] }, &["commit", "--message=Publish the course"]]
        .concat())?;
    Ok(())
}
