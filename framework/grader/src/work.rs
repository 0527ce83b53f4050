use crate::Language;
use crate::digest::digest;
use crate::files::Files;
use ludus_student::Stamp;
use std::collections::BTreeMap;

/// The files of a submission that are checked.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Work {
    pub sources: Files,
    pub cases: Option<String>,
    /// `report.pdf` and the like, by names that are safe to write to.
    pub reports: BTreeMap<String, Vec<u8>>,
}

impl Work {
    /// The assignment that its stamp names, if it has one.
    pub fn assignment(&self) -> Option<String> {
        self.sources.values().find_map(|source| Stamp::find(source)).map(|stamp| stamp.assignment)
    }

    /// A name for its files, which changes whenever any of them does.
    pub fn digest(&self) -> String {
        let sources =
            self.sources.iter().flat_map(|(path, text)| [path.as_bytes(), text.as_bytes()]);
        let reports = self.reports.iter().flat_map(|(name, bytes)| [name.as_bytes(), bytes]);
        digest(sources.chain(self.cases.as_deref().map(str::as_bytes)).chain(reports))
    }

    /// The same work with the files of a fix in place of its own. A single source that it has no file for is
    /// taken for the main file.
    pub fn with_fix(mut self, mut fix: Work) -> Work {
        if fix.sources.len() == 1
            && let Some(entry) =
                fix.sources.first_entry().filter(|entry| !self.sources.contains_key(entry.key()))
            && let Some(language) = Language::of_file(entry.key())
        {
            self.sources.insert(language.conventions().main_file.into(), entry.remove());
        }
        self.sources.append(&mut fix.sources);
        self.reports.append(&mut fix.reports);
        Work { cases: fix.cases.or(self.cases), ..self }
    }

    /// Whether each of its files is one of the other's, or is empty where the other's is not.
    pub fn is_part_of(&self, whole: &Work) -> bool {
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
