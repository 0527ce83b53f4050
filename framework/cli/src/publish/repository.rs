//! Committing the files, so that a run which fails or is killed can be run again.

use super::contents::PUBLIC;
use crate::output::ensure_vacant;
use anyhow::{Result, ensure};
use ludus_grader::internal::{Files, write_files};
use ludus_grader::tool;
use ludus_student::{CASES_FILE, Stamp, is_report};
use std::fs;
use std::path::{self, Path};

/// The subject of the first commit, by which a repository is known again.
const FIRST_COMMIT: &str = "Publish the course";

/// A new repository is made in the first of these subfolders. When it is whole, it is given the second
/// name, and its files are then moved up.
const UNFINISHED: &str = ".ludus-unfinished";
const FINISHED: &str = ".ludus-finished";

/// The settings by which a repository could have git run a program, and that no option turns off.
const PROGRAM_SETTINGS: &str = r"^(filter\.|include|gpg\..*(program|command)$)";

/// A folder to publish in.
pub(crate) struct Repository<'a> {
    folder: &'a Path,
    /// The files that git has there already.
    tracked: Vec<String>,
}

impl<'a> Repository<'a> {
    /// An empty folder, or a repository that was published earlier.
    pub(crate) fn open(folder: &'a Path) -> Result<Repository<'a>> {
        tidy(folder)?;
        let first = || git(folder, &["log", "--max-parents=0", "--format=%s"]);
        if !first().is_ok_and(|subject| subject.contains(FIRST_COMMIT)) {
            return ensure_vacant(folder).map(|()| Repository { folder, tracked: Vec::new() });
        }
        let programs = git(folder, &["config", "--local", "--get-regexp", PROGRAM_SETTINGS]);
        ensure!(
            programs.is_err(),
            "{} has git settings that run programs, and it may be a student's copy. If it is yours, \
             move these to your global settings:\n{}",
            folder.display(),
            programs.unwrap_or_default()
        );
        let listing = git(folder, &["ls-tree", "-r", "--name-only", "-z", "HEAD"])?;
        Ok(Repository {
            folder,
            tracked: listing.split_terminator('\0').map(String::from).collect(),
        })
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
        for path in files.keys().filter(is_theirs).cloned().collect::<Vec<_>>() {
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

    /// Writes the files and commits them. It returns whether anything had changed.
    pub(crate) fn commit(&self, files: &Files, subject: &str) -> Result<bool> {
        if self.is_new() {
            let unfinished = self.folder.join(UNFINISHED);
            write_files(&unfinished, files)?;
            git(&unfinished, &["init", "--initial-branch=main"])?;
            commit_all(&unfinished, FIRST_COMMIT)?;
            fs::rename(unfinished, self.folder.join(FINISHED))?;
            return tidy(self.folder).map(|()| true);
        }
        let is_generated = |path: &str| match assignment_of(path) {
            Some((name, inner)) => {
                files.contains_key(&format!("assignments/{name}/README.md"))
                    && (inner.starts_with("runner/") || inner.starts_with("ludus/"))
            }
            None => PUBLIC.iter().any(|start| path.starts_with(start)),
        };
        // A change that this run would make anyway is from an earlier one that did not finish.
        let is_ours = |path: &str| {
            let present = fs::read_to_string(self.folder.join(path)).ok();
            present.as_ref() == files.get(path) && (present.is_some() || is_generated(path))
        };
        let status = ["status", "--porcelain", "-z", "--untracked-files=all", "--no-renames"];
        let changed = git(self.folder, &status)?;
        let changed = changed.split_terminator('\0').map(|line| &line[3..]);
        let others: Vec<&str> = changed.filter(|path| !is_ours(path)).take(20).collect();
        ensure!(
            others.is_empty(),
            "{} has changes that are not committed; commit or discard them first:\n  {}",
            self.folder.display(),
            others.join("\n  ")
        );

        let stale =
            self.tracked.iter().filter(|path| is_generated(path) && !files.contains_key(*path));
        let stale = stale.map(|path| self.folder.join(path));
        stale.filter(|path| path.exists()).try_for_each(fs::remove_file)?;
        write_files(self.folder, files)?;
        commit_all(self.folder, subject)
    }
}

/// Finishes a first publication that was stopped after its commit, and clears away one that was stopped before.
fn tidy(folder: &Path) -> Result<()> {
    let [unfinished, finished] = [UNFINISHED, FINISHED].map(|name| folder.join(name));
    if unfinished.exists() {
        fs::remove_dir_all(unfinished)?;
    }
    if finished.exists() {
        for entry in fs::read_dir(&finished)?.collect::<Result<Vec<_>, _>>()? {
            fs::rename(entry.path(), folder.join(entry.file_name()))?;
        }
        fs::remove_dir(finished)?;
    }
    Ok(())
}

/// Commits every change, in the instructor's name if git knows it. It returns whether there was any.
fn commit_all(folder: &Path, subject: &str) -> Result<bool> {
    git(folder, &["add", "--all"])?;
    if git(folder, &["status", "--porcelain"])?.is_empty() {
        return Ok(false);
    }
    let is_known = git(folder, &["var", "GIT_AUTHOR_IDENT"]).is_ok();
    let staff = ["-c", "user.name=Course staff", "-c", "user.email=staff@example.invalid"];
    git(
        folder,
        &[if is_known { &[] } else { &staff[..] }, &["commit", "--message", subject]].concat(),
    )?;
    Ok(true)
}

/// Runs git on the repository in a folder, and never on one around it.
fn git(folder: &Path, arguments: &[&str]) -> Result<String> {
    let (mut git, folder) = (tool::command("git"), path::absolute(folder)?);
    git.arg("-C").arg(&folder).arg("--git-dir=.git").env_remove("GIT_WORK_TREE");
    for setting in ["core.fsmonitor=", "core.hooksPath=/dev/null", "log.showSignature=false"] {
        git.args(["-c", setting]);
    }
    tool::output(git.args(arguments))
}

/// The assignment that a file is in, and its path there.
fn assignment_of(path: &str) -> Option<(&str, &str)> {
    path.strip_prefix("assignments/")?.split_once('/')
}

/// Whether a file of a handout is for students to edit.
fn is_students(path: &str) -> bool {
    path.starts_with("src/") || path == CASES_FILE || is_report(path)
}
