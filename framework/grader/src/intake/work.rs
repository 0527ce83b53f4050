//! What is marked of a submission.

use super::error::IntakeError;
use super::limits::{Allowance, MEGABYTE, MOST_REPORT_BYTES};
use super::search::Found;
use super::solution::Solution;
use super::{language, names};
use crate::Files;
use crate::digest::digest;
use crate::text::Encoding;
use ludus_student::{CASES_FILE, MOST_SOURCE_BYTES, Stamp, is_report};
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
    /// The work, and a few other files that might be work too.
    pub(super) fn among(
        found: &[Found],
        encoding: Encoding,
    ) -> Result<(Work, Vec<String>), IntakeError> {
        let (links, mut files): (Vec<&Found>, Vec<&Found>) =
            found.iter().partition(|found| found.file.is_link());
        // Without a source that it links to, a solution would fail through no fault in its code.
        let matters = |name| language::is_source(name) || language::is_source_folder(name);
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

    /// The assignment that its stamp names, if it has one.
    pub(crate) fn assignment(&self) -> Option<String> {
        self.sources.values().find_map(|source| Stamp::find(source)).map(|stamp| stamp.assignment)
    }

    /// A name for its files, which changes whenever any of them does.
    pub(crate) fn digest(&self) -> String {
        let sources =
            self.sources.iter().flat_map(|(path, text)| [path.as_bytes(), text.as_bytes()]);
        let reports = self.reports.iter().flat_map(|(name, bytes)| [name.as_bytes(), bytes]);
        digest(sources.chain(self.cases.as_deref().map(str::as_bytes)).chain(reports))
    }

    /// Whether each of its files is one of the other's, or is empty where the other's is not.
    pub(crate) fn is_part_of(&self, whole: &Work) -> bool {
        let has = |ours: &[u8], theirs: Option<&[u8]>| {
            theirs.is_some_and(|it| ours.is_empty() || ours == it)
        };
        self.sources
            .iter()
            .all(|(path, text)| has(text.as_bytes(), whole.sources.get(path).map(String::as_bytes)))
            && self
                .reports
                .iter()
                .all(|(name, bytes)| has(bytes, whole.reports.get(name).map(Vec::as_slice)))
            && self
                .cases
                .iter()
                .all(|text| has(text.as_bytes(), whole.cases.as_deref().map(str::as_bytes)))
    }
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
    Allowance::new(MOST_SOURCE_BYTES, "cases").spend(file.size())?;
    file.text(encoding).map(Some)
}

/// A report that is too large must not hold up the marks for the code, so a note takes its place.
fn reports(files: &[&Found]) -> Result<BTreeMap<String, Vec<u8>>, IntakeError> {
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
