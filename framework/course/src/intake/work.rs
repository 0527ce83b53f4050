//! Picking out the work from among the files of a submission.

use super::error::IntakeError;
use super::limits::{MEGABYTE, MOST_REPORT_BYTES, Quota};
use super::search::Found;
use super::solution::Solution;
use super::{layout, names};
use ludus_grader::internal::{Files, Work};
use ludus_student::{CASES_FILE, MOST_SOURCE_BYTES, is_report};
use ludus_ui::Encoding;
use std::cmp::Reverse;
use std::collections::BTreeMap;

/// The work, and a few other files that might be work too.
pub(super) fn work_among(
    found: &[Found],
    encoding: Encoding,
) -> Result<(Work, Vec<String>), IntakeError> {
    let (links, mut files): (Vec<&Found>, Vec<&Found>) =
        found.iter().partition(|found| found.file.is_link());
    // Without a source that it links to, a solution would fail through no fault in its code.
    let matters = |name| layout::is_source(name) || layout::is_source_folder(name);
    if let Some(link) = links.iter().find(|link| files.is_empty() || matters(&link.file.name)) {
        return Err(format!("`{}` is a link, and links are not followed", link.path()).into());
    }
    if files.is_empty() {
        return Err(IntakeError::Empty);
    }
    let solution = Solution::among(&files, encoding)?;
    let others = files.iter().filter(|found| solution.has_beside_it(found));
    let others = others.take(3).map(|found| format!("`{}`", found.path())).collect();
    let Solution { main, sources, .. } = solution;
    // Where there are copies, those that came with the solution count.
    files.sort_by_cached_key(|found| distance(main, found));
    Ok((Work { sources, cases: cases(&files, encoding)?, reports: reports(&files)? }, others))
}

/// Whichever files of a solution there are.
pub(super) fn part_among(found: &[Found], encoding: Encoding) -> Result<Work, IntakeError> {
    if found.is_empty()
        || found.iter().any(|it| it.file.is_link() || layout::is_main(&it.file.name))
    {
        return Ok(work_among(found, encoding)?.0);
    }
    let (files, mut sources) = (found.iter().collect::<Vec<_>>(), Files::new());
    for Found { folders, file } in found {
        let inner = folders
            .iter()
            .position(|name| layout::is_source_folder(name))
            .map_or(&[][..], |at| &folders[at + 1..]);
        if let Some(path) = layout::module_path(inner, &file.name) {
            sources.insert(path, file.text(encoding)?);
        }
    }
    let part = Work { sources, cases: cases(&files, encoding)?, reports: reports(&files)? };
    if part == Work::default() { Ok(work_among(found, encoding)?.0) } else { Ok(part) }
}

/// Orders files by how much of their path they share with the main file, then by depth, and then
/// with an original before its numbered copies.
fn distance(main: &Found, found: &Found) -> (Reverse<usize>, usize, usize) {
    let shared = main.folders.iter().zip(&found.folders).take_while(|(a, b)| a == b).count();
    (Reverse(shared), found.folders.len(), found.file.name.len())
}

fn cases(files: &[&Found], encoding: Encoding) -> Result<Option<String>, IntakeError> {
    let is_cases =
        |found: &&&Found| names::tidied(&found.file.name).eq_ignore_ascii_case(CASES_FILE);
    let Some(Found { file, .. }) = files.iter().find(is_cases) else { return Ok(None) };
    Quota::new(MOST_SOURCE_BYTES, "cases").spend(file.size())?;
    file.text(encoding).map(Some)
}

/// A report that is too large must not hold up the marks for the code, so a note takes its place.
fn reports(files: &[&Found]) -> Result<BTreeMap<String, Vec<u8>>, IntakeError> {
    let (mut reports, mut room) = (BTreeMap::new(), MOST_REPORT_BYTES);
    for Found { file, .. } in files {
        let name = names::tidied(&file.name).to_lowercase();
        let is_safe = name.len() < 100 && name.split('.').all(names::is_plain);
        if !is_report(&name) || !is_safe || layout::is_source(&name) || reports.contains_key(&name)
        {
            continue;
        }
        if file.size() <= room {
            room -= file.size();
            reports.insert(name, file.read()?);
        } else {
            let limit = MOST_REPORT_BYTES / MEGABYTE;
            let note =
                format!("{name} is over the limit of {limit} MB. Read it in the download.\n");
            reports.insert("report.too-large.txt".into(), note.into_bytes());
        }
    }
    Ok(reports)
}
