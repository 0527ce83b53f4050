//! What is marked of a submission.

use super::limits::{Allowance, MEGABYTE, MOST_REPORT_BYTES};
use super::rummage::Found;
use super::solution::Solution;
use super::trouble::Trouble;
use super::{language, names};
use crate::Files;
use ludus_student::{CASES_FILE, MOST_SOURCE_BYTES, is_report};
use ludus_ui::decode;
use std::cmp::Reverse;
use std::collections::BTreeMap;

/// The files of a submission that are marked.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Work {
    /// The sources, by paths such as `src/lib.rs`.
    pub sources: Files,
    /// The text of `cases.txt`, if there is one.
    pub cases: Option<String>,
    /// `report.pdf` and the like, by names that are safe to write to.
    pub reports: BTreeMap<String, Vec<u8>>,
}

impl Work {
    pub(super) fn among(found: &[Found]) -> Result<Work, Trouble> {
        let (links, mut files): (Vec<&Found>, Vec<&Found>) =
            found.iter().partition(|found| found.file.is_link());
        // Without a source that it links to, a solution would fail through no fault in its code.
        let matters = |name| language::is_source(name) || language::is_source_folder(name);
        if let Some(link) = links.iter().find(|link| files.is_empty() || matters(&link.file.name)) {
            return Err(format!("`{}` is a link, and links are not followed", link.path()).into());
        }
        if files.is_empty() {
            return Err(Trouble::Empty);
        }
        let Solution { main, sources, .. } = Solution::among(&files)?;
        // Where there are copies, those that came with the solution count.
        files.sort_by_cached_key(|found| distance(main, found));
        Ok(Work { sources, cases: cases(&files)?, reports: reports(&files)? })
    }
}

/// Orders files by how much of their path they share with the main file, then by depth, and then
/// with an original before its numbered copies.
fn distance(main: &Found, found: &Found) -> (Reverse<usize>, usize, usize) {
    let shared = main.folders.iter().zip(&found.folders).take_while(|(a, b)| a == b).count();
    (Reverse(shared), found.folders.len(), found.file.name.len())
}

fn cases(files: &[&Found]) -> Result<Option<String>, Trouble> {
    let is_cases =
        |found: &&&Found| names::tidied(&found.file.name).eq_ignore_ascii_case(CASES_FILE);
    let Some(Found { file, .. }) = files.iter().find(is_cases) else { return Ok(None) };
    Allowance::new(MOST_SOURCE_BYTES, "cases").spend(file.size())?;
    Ok(Some(decode(&file.read()?)))
}

/// A report that is too large must not hold up the marks for the code, so a note takes its place.
fn reports(files: &[&Found]) -> Result<BTreeMap<String, Vec<u8>>, Trouble> {
    let (mut reports, mut room) = (BTreeMap::new(), MOST_REPORT_BYTES);
    for Found { file, .. } in files {
        let name = names::tidied(&file.name).to_lowercase();
        let is_safe = name.len() < 100 && name.split('.').all(names::is_plain);
        if !is_report(&name)
            || !is_safe
            || language::is_source(&name)
            || reports.contains_key(&name)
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
