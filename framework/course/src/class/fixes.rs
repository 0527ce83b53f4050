//! Staff's replacements for students' work.

use super::Import;
use super::student::{Student, directory};
use super::team::{Fix, Team};
use crate::results::{Content, History};
use crate::{Results, Submission};
use anyhow::{Result, bail};
use ludus_grader::internal::{Status, names_in};
use std::collections::BTreeMap;

/// The name under which the history knows a fix.
pub(super) fn history_name(folder: &str, digest: &str) -> String {
    format!("{folder}/{digest}")
}

/// Opens this assignment's fixes. A folder is the assignment's own if it is in the results or has
/// the assignment's name. In any other, only a stamp shows what a fix is for.
pub(super) fn find(
    import: &Import,
    results: &Results,
    notices: &mut Vec<String>,
) -> Result<Vec<Fix>> {
    let (assignment, mut fixes) = (&import.assignment, Vec::new());
    for folder in [&results.folder().join("fixes")].into_iter().chain(&import.fixes) {
        let is_ours = folder.starts_with(results.folder()) || folder.ends_with(assignment);
        for name in
            names_in(folder).into_iter().filter(|name| is_ours || !import.course.knows(name))
        {
            let submission = Submission::at(&folder.join(&name)).in_course(&import.course);
            let path = folder.join(&name).display().to_string();
            let (content, stamp) = match submission.open_fix() {
                Ok(work) => (Content::Work(results.keep(&work)?), work.assignment()),
                Err(evaluation) if evaluation.status == Status::GraderError => {
                    bail!("{path}: {}", evaluation.remark())
                }
                Err(evaluation) if evaluation.status == Status::NoSubmission => {
                    notices.push(format!("{path} is not used, as it is empty."));
                    continue;
                }
                Err(evaluation) => {
                    (Content::Unreadable(format!("{path}: {}", evaluation.remark())), None)
                }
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
