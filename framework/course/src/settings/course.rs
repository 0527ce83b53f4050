use super::Policy;
use super::policy::FeedbackPolicy;
use crate::Clock;
use crate::sheet::{Sheet, sheet_stem};
use anyhow::{Context, Result, bail};
use ludus_gradebook::{LatePolicy, Scale};
use ludus_grader::Entry;
use ludus_grader::internal::names_in;
use ludus_ui::Encoding;
use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

/// All that an instructor has decided. Without a course folder, everything has its default.
#[derive(Clone, Debug, Default)]
pub struct Course {
    pub folder: Option<PathBuf>,
    pub name: Option<String>,
    /// The address at which staff run `ludus serve`.
    pub server: Option<String>,
    pub clock: Clock,
    pub roster: Option<PathBuf>,
    /// What late work loses, unless an assignment has its [own policy](Course::late_policy).
    pub late: LatePolicy,
    pub scale: Option<Scale>,
    pub feedback: FeedbackPolicy,
    pub encoding: Encoding,
    /// What staff should know about `course.toml` itself.
    pub(crate) notices: Vec<String>,
    pub(crate) policies: BTreeMap<String, Policy>,
    /// The assignments that it could set.
    pub(crate) known: Vec<String>,
    /// Those of them whose code is in its folder.
    pub(crate) own: Vec<String>,
    /// Those whose code this program has.
    pub(crate) entries: Vec<Entry>,
}

impl Course {
    /// What the course says of an assignment: the defaults, if it doesn't name it.
    pub fn policy(&self, assignment: &str) -> Policy {
        self.policies.get(assignment).cloned().unwrap_or_default()
    }

    pub fn late_policy(&self, assignment: &str) -> &LatePolicy {
        self.policies.get(assignment).and_then(|policy| policy.late.as_ref()).unwrap_or(&self.late)
    }

    /// Every assignment that it could set: the built-in ones, its own, and those that are `based_on` either.
    pub fn assignments(&self) -> &[String] {
        &self.known
    }

    pub fn sets(&self, assignment: &str) -> bool {
        self.policies.contains_key(assignment)
    }

    pub(crate) fn sets_several(&self) -> bool {
        self.policies.len() > 1
    }

    /// Whether there is an assignment of this name, set or not.
    pub(crate) fn knows(&self, assignment: &str) -> bool {
        self.known.iter().any(|name| name == assignment)
    }

    /// Reads a sheet in the course's encoding, and tells `notices` if that had to be assumed. One in
    /// the course folder is named by its place there, which is the same on every machine.
    pub fn read_sheet(
        &self,
        path: &Path,
        expected: &[&str],
        notices: &mut Vec<String>,
    ) -> Result<Sheet> {
        let bytes = fs::read(path).with_context(|| format!("can't read {}", path.display()))?;
        let inside = self.folder.as_ref().and_then(|folder| path.strip_prefix(folder).ok());
        let (sheet, notice) =
            Sheet::decode(inside.unwrap_or(path), &bytes, expected, self.encoding)?;
        notices.extend(notice);
        Ok(sheet)
    }

    /// The file that has a sheet such as `marks/flip`, in any letter case and any of the formats.
    pub fn sheet_file(&self, name: &str) -> Result<Option<PathBuf>> {
        let (inner, stem) = name.rsplit_once('/').unwrap_or(("", name));
        let Some(course) = &self.folder else { return Ok(None) };
        let folders = names_in(course).into_iter().filter(|it| it.eq_ignore_ascii_case(inner));
        let folders =
            folders.map(|it| course.join(it)).chain(inner.is_empty().then(|| course.clone()));
        let files = folders.flat_map(|folder| {
            let names = names_in(&folder)
                .into_iter()
                .filter(|file| sheet_stem(file).is_some_and(|it| it == stem));
            names.map(move |file| folder.join(file))
        });
        match &files.collect::<Vec<_>>()[..] {
            [one, other, ..] => bail!(
                "{} and {} are two files for one sheet; keep only one",
                one.display(),
                other.display()
            ),
            found => Ok(found.first().cloned()),
        }
    }

    /// A file in the course folder, if there is a folder and the file exists.
    pub fn file(&self, path: &str) -> Option<PathBuf> {
        Some(self.folder.as_ref()?.join(path)).filter(|path| path.exists())
    }
}
