//! Staff's replacements for students' work.

use super::Delivery;
use super::delivery::directory;
use super::student::Student;
use super::team::Team;
use crate::course::names_in;
use crate::intake::Submission;
use crate::results::{Content, History};
use crate::{Results, Status};
use anyhow::{Result, bail};
use std::collections::BTreeMap;
use std::path::PathBuf;

/// What is marked in place of one attempt.
#[derive(Clone)]
pub(super) struct Fix {
    /// Where staff put it.
    pub(super) path: String,
    /// Whom it is for: at first by its folder's name, and then by their id.
    pub(super) student: String,
    pub(super) content: Content,
    /// The run that first saw it as it is. It fixes what had been received before.
    pub(super) run: u32,
    /// What staff must do before it can be used, if nothing shows which assignment it is for.
    doubt: Option<String>,
}

/// The name under which the history knows a fix.
pub(super) fn history_name(folder: &str, digest: &str) -> String {
    format!("{folder}/{digest}")
}

/// Opens this assignment's fixes. A folder is the assignment's own if it is in the results or has
/// the assignment's name. In any other, only a stamp shows what a fix is for.
pub(super) fn find(
    delivery: &Delivery,
    folders: &[PathBuf],
    results: &Results,
    notices: &mut Vec<String>,
) -> Result<Vec<Fix>> {
    let (assignment, mut fixes) = (&delivery.assignment, Vec::new());
    for folder in folders {
        let is_ours = folder.starts_with(results.folder()) || folder.ends_with(assignment);
        for name in
            names_in(folder).into_iter().filter(|name| is_ours || !delivery.course.knows(name))
        {
            let submission = Submission::at(&folder.join(&name)).in_course(&delivery.course);
            let path = folder.join(&name).display().to_string();
            let (content, stamp) = match submission.open() {
                Ok(work) => (Content::Work(results.keep(&work)?), work.assignment()),
                Err(marks) if marks.status == Status::GraderError => {
                    bail!("{path}: {}", marks.remark())
                }
                Err(marks) if marks.status == Status::NoSubmission => {
                    notices.push(format!("{path} is not used, as it is empty."));
                    continue;
                }
                Err(marks) => (Content::Unreadable(format!("{path}: {}", marks.remark())), None),
            };
            if let Some(other) = stamp.as_ref().filter(|stamp| *stamp != assignment) {
                notices.extend(
                    is_ours.then(|| format!("{path} is not used, as it is for `{other}`.")),
                );
                continue;
            }
            let doubt = (!is_ours && stamp.is_none()).then(|| {
                let inside = folder.join("ASSIGNMENT").join(&name);
                format!(
                    "Nothing shows which assignment {path} is for. Move it to {}.",
                    inside.display()
                )
            });
            fixes.push(Fix { path, student: submission.origin, content, run: 0, doubt });
        }
    }
    Ok(fixes)
}

/// Gives each fix to its team. The history remembers a fix for as long as it is there unchanged.
pub(super) fn bind(
    fixes: Vec<Fix>,
    run: u32,
    students: &[Student],
    teams: &mut [Team],
    history: &mut History,
) {
    let (directory, mut runs) = (directory(students), BTreeMap::new());
    for mut fix in fixes {
        let member = |reason| directory.members(&fix.student).first().copied().ok_or(reason);
        let student = match directory.lookup(&fix.student).or_else(member) {
            Ok(at) => &students[at],
            Err(reason) => {
                history.notices.push(format!("{} is not used: {reason}.", fix.path));
                continue;
            }
        };
        let team = &mut teams[student.team];
        if let Some(first) = team.fixes.iter().find(|other| other.student == student.id) {
            history.notices.push(format!("{} is not used, as {} is.", fix.path, first.path));
            continue;
        }
        let name = history_name(&fix.student, fix.content.digest().unwrap_or_default());
        let seen = history.fixes.get(&name).copied();
        fix.run = seen.unwrap_or(run);
        match fix.doubt.take().filter(|_| seen.is_none()) {
            Some(doubt) => fix.content = Content::Unreadable(doubt),
            None => {
                history.runs = history.runs.max(fix.run);
                runs.insert(name, fix.run);
            }
        }
        team.fixes.push(Fix { student: student.id.clone(), ..fix });
    }
    history.fixes = runs;
}
