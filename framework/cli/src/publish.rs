//! The git repository that students clone.

use crate::handout::{Form, render};
use crate::output::ensure_vacant;
use crate::{Sources, tool};
use anyhow::{Context, Result, ensure};
use ludus_grader::course::Course;
use ludus_grader::{Files, Offering, write_files};
use ludus_student::{CASES_FILE, Stamp, is_report};
use minijinja::value::Serde;
use minijinja::{Environment, context};
use std::fs;
use std::path::Path;
use toml::Value;

/// The start of every path of Ludus that may be published. Nothing else leaves.
const PUBLIC: [&str; 13] = [
    ".rustfmt.toml",
    "Cargo.lock",
    "LICENSE",
    "docs/acey-deucey.md",
    "docs/critique.md",
    "docs/prolog.md",
    "docs/student.md",
    "framework/core/",
    "framework/grader/",
    "framework/protocol/",
    "framework/student/",
    "framework/ui/",
    "games/",
];

/// The subject of the first commit, by which a repository is known again.
const FIRST_COMMIT: &str = "Publish the course";

/// The files of Ludus itself that are published.
pub(crate) fn public_sources(sources: &Sources) -> Files {
    let mut files = sources.below("");
    files.retain(|path, _| PUBLIC.iter().any(|start| path.starts_with(start)));
    files
}

/// Every file of a repository that has these assignments.
pub(crate) fn files(sources: &Sources, course: &Course, offerings: &[&Offering]) -> Result<Files> {
    let mut files = public_sources(sources);
    files.insert(".gitignore".into(), "mutants.out*/\ntarget/\nsubmission.zip\n".into());
    files.insert("Cargo.toml".into(), without_staff_crates(sources)?);
    for offering in offerings {
        let (name, handout) =
            (offering.name(), render(sources, course, offering, Form::CheckedIn)?);
        files.extend(
            handout.into_iter().map(|(path, it)| (format!("assignments/{name}/{path}"), it)),
        );
    }
    let listed =
        Vec::from_iter(offerings.iter().map(|it| (it.name(), it.entry.assignment.summary)));
    let facts = context! { course => Serde(&course.name), assignments => Serde(listed) };
    let readme =
        Environment::new().render_str(include_str!("../templates/course/README.md.j2"), facts)?;
    files.insert("README.md".to_string(), readme + "\n");
    Ok(files)
}

fn without_staff_crates(sources: &Sources) -> Result<String> {
    let is_staffs = |path: &Value| {
        path.as_str().is_some_and(|path| path.starts_with("solutions/") || path == "framework/cli")
    };
    let mut root = sources.manifest("Cargo.toml")?;
    let workspace = root.get_mut("workspace").context("no [workspace]")?;
    if let Some(Value::Array(members)) = workspace.get_mut("members") {
        members.retain(|path| !is_staffs(path));
    }
    if let Some(Value::Table(dependencies)) = workspace.get_mut("dependencies") {
        dependencies.retain(|_, dependency| !dependency.get("path").is_some_and(is_staffs));
    }
    Ok(toml::to_string(&root)?)
}

/// A folder to publish in.
pub(crate) struct Repository<'a> {
    folder: &'a Path,
    /// The files that git has there already.
    tracked: Vec<String>,
}

impl<'a> Repository<'a> {
    /// An empty folder, or a repository that was published earlier and has no uncommitted change.
    pub(crate) fn open(folder: &'a Path) -> Result<Repository<'a>> {
        let mut repository = Repository { folder, tracked: Vec::new() };
        let first = || repository.git(&["log", "--max-parents=0", "--format=%s"]);
        if !folder.join(".git").exists() || !first().is_ok_and(|it| it.contains(FIRST_COMMIT)) {
            return ensure_vacant(folder).map(|()| repository);
        }
        let changed = repository.git(&["status", "--porcelain"])?;
        ensure!(
            changed.is_empty(),
            "{} has changes that are not committed; commit or discard them first:\n{changed}",
            folder.display()
        );
        let listing = repository.git(&["ls-files", "-z"])?;
        repository.tracked = listing.split_terminator('\0').map(String::from).collect();
        Ok(repository)
    }

    pub(crate) fn is_new(&self) -> bool {
        self.tracked.is_empty()
    }

    /// Whether an assignment has been published here.
    pub(crate) fn has(&self, name: &str) -> bool {
        self.tracked.iter().any(|path| assignment_of(path).is_some_and(|(it, _)| it == name))
    }

    /// Takes out of `files` those that students may have edited, and lists the ones that would have
    /// changed. New rules are refused, as they can't reach a student without a change to their stamp.
    pub(crate) fn spare_students_files(&self, files: &mut Files) -> Result<Vec<String>> {
        let is_theirs = |path: &&String| {
            assignment_of(path).is_some_and(|(name, inner)| self.has(name) && is_students(inner))
        };
        let mut spared = Vec::new();
        for path in Vec::from_iter(files.keys().filter(is_theirs).cloned()) {
            let new = files.remove(&path).unwrap_or_default();
            let old = fs::read_to_string(self.folder.join(&path)).unwrap_or_default();
            if let (Some(old), Some(new)) = (Stamp::find(&old), Stamp::find(&new)) {
                ensure!(
                    old == new,
                    "{path} was published with the rules `{}`, but the course now has `{}`. Put the \
                     rules back, or set the new ones under another name with `based_on`",
                    old.rules.join(" "),
                    new.rules.join(" ")
                );
            }
            if old.replace("\r\n", "\n") != new {
                spared.push(path);
            }
        }
        Ok(spared)
    }

    /// Writes the files and commits them, in the instructor's name if git knows it. It returns whether
    /// anything had changed.
    pub(crate) fn commit(&self, files: &Files, subject: &str) -> Result<bool> {
        let is_generated = |path: &str| match assignment_of(path) {
            Some((name, inner)) => {
                files.contains_key(&format!("assignments/{name}/README.md"))
                    && (inner.starts_with("runner/") || inner.starts_with("ludus/"))
            }
            None => PUBLIC.iter().any(|start| path.starts_with(start)),
        };
        for path in self.tracked.iter().filter(|it| is_generated(it) && !files.contains_key(*it)) {
            fs::remove_file(self.folder.join(path))?;
        }
        write_files(self.folder, files)?;
        // Resolving the smaller workspace drops from the lockfile all that only the staff's crates used.
        tool::cargo(self.folder, &["update", "--workspace"])?;
        if self.is_new() {
            self.git(&["init", "--initial-branch=main"])?;
        }
        self.git(&["add", "--all"])?;
        if self.git(&["status", "--porcelain"])?.is_empty() {
            return Ok(false);
        }
        let is_known = self.git(&["var", "GIT_AUTHOR_IDENT"]).is_ok();
        let staff = ["-c", "user.name=Course staff", "-c", "user.email=staff@example.invalid"];
        let commit = ["commit", "--message", if self.is_new() { FIRST_COMMIT } else { subject }];
        self.git(&[if is_known { &[] } else { &staff[..] }, &commit].concat())?;
        Ok(true)
    }

    fn git(&self, arguments: &[&str]) -> Result<String> {
        tool::run(self.folder, "git", arguments)
    }
}

/// The assignment that a file is in, and its path there.
fn assignment_of(path: &str) -> Option<(&str, &str)> {
    path.strip_prefix("assignments/")?.split_once('/')
}

/// Whether a file of a handout is for students to edit.
fn is_students(path: &str) -> bool {
    path.starts_with("src/") || path == CASES_FILE || is_report(path)
}
