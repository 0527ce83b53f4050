//! The course's `assignments/` folder, which has a folder for each assignment that it changes or owns.

use super::Course;
use anyhow::{Context, Result, bail};
use ludus_grader::internal::{files_in, names_in};
use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

/// The folders that are read in an assignment's: its code, and then the changes that need none.
pub(super) const FOLDERS: [&str; 5] = ["api", "staff", "brief", "public", "hidden"];

/// The assignments whose code is in a course folder.
pub fn own_assignments(course: &Path) -> Vec<String> {
    let folder = course.join("assignments");
    let has_code = |name: &String| folder.join(name).join("staff/Cargo.toml").exists();
    names_in(&folder).into_iter().filter(has_code).collect()
}

/// Whether an assignment may have a name: lower-case words or numbers, with hyphens between them.
pub fn is_assignment_name(name: &str) -> bool {
    let is_plain = |byte: u8| byte.is_ascii_lowercase() || byte.is_ascii_digit();
    let is_word = |word: &str| !word.is_empty() && word.bytes().all(is_plain);
    name.starts_with(char::is_alphabetic) && name.split('-').all(is_word)
}

/// The files in some folders of some assignments, by their paths in the course folder.
fn files_of(
    course: &Path,
    names: &[String],
    folders: &[&str],
) -> Result<BTreeMap<String, Vec<u8>>> {
    let mut files = BTreeMap::new();
    for name in names {
        for folder in folders.iter().map(|inner| format!("assignments/{name}/{inner}")) {
            let found = files_in(&course.join(&folder))?.into_iter();
            files.extend(found.map(|(path, bytes)| (format!("{folder}/{path}"), bytes)));
        }
    }
    Ok(files)
}

impl Course {
    /// Whether an assignment's code is in the course folder. It then hides a built-in one of that name.
    pub fn owns(&self, assignment: &str) -> bool {
        self.own.iter().any(|name| name == assignment)
    }

    /// Where the course keeps its files for an assignment, whether it has any or not.
    pub fn assignment_folder(&self, assignment: &str) -> Option<PathBuf> {
        Some(self.folder.as_ref()?.join("assignments").join(assignment))
    }

    /// All that is read in `assignments/`, by its path in the course folder.
    pub fn assignment_files(&self) -> Result<BTreeMap<String, Vec<u8>>> {
        let files = self.folder.as_ref().map(|folder| files_of(folder, &self.known, &FOLDERS));
        Ok(files.transpose()?.unwrap_or_default())
    }

    /// Only the code, which is found without reading `course.toml`.
    pub fn own_code(folder: &Path) -> Result<BTreeMap<String, Vec<u8>>> {
        files_of(folder, &own_assignments(folder), &FOLDERS[..2])
    }

    /// The texts in an assignment's `brief/`, each with its path.
    pub fn brief_texts(&self, assignment: &str) -> Result<Vec<(PathBuf, String)>> {
        let folder = self.assignment_folder(assignment).map(|folder| folder.join("brief"));
        let paths = folder.iter().flat_map(|it| names_in(it).into_iter().map(|name| it.join(name)));
        paths.map(|path| self.read_text(&path).map(|text| (path, text))).collect()
    }

    pub(crate) fn read_text(&self, path: &Path) -> Result<String> {
        let bytes = fs::read(path).with_context(|| format!("can't read {}", path.display()))?;
        let decoded = self.encoding.decode(&bytes);
        if let Some(line) = decoded.bad_line {
            bail!("{}, line {line}: this is not text; save the file as UTF-8", path.display());
        }
        Ok(decoded.text)
    }
}
