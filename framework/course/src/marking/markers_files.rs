//! The files in a course's `marks/ASSIGNMENT/`: `comments/MARKER.toml`, and `students/STUDENT/MARKER.toml`.
//!
//! A marker writes only the files that have their name, so git and shared drives have nothing to merge.
//! One student's files are all that must be read to show them, however large the class.

use crate::{Course, Directory, safe_id};
use anyhow::{Context, Result, anyhow, ensure};
use ludus_gradebook::{Decision, Opinion, Opinions};
use ludus_grader::internal::{names_in, write_whole};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, HashMap};
use std::fs::File;
use std::path::{Path, PathBuf};

/// The version of these files' format, and of a rubric's, that this release writes.
const FORMAT: u32 = 1;

#[derive(Default, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
struct MarkersFile {
    format: u32,
    #[serde(default)]
    entries: BTreeMap<String, Decision>,
}

#[derive(Default)]
pub(crate) struct MarkersFiles {
    course: Course,
    /// From the course folder.
    root: PathBuf,
    /// By id, the students' folders that have another name, as after a change of id.
    other_names: HashMap<String, Vec<String>>,
}

impl MarkersFiles {
    /// A folder that is nobody's gets a notice.
    pub(crate) fn open(
        course: &Course,
        assignment: &str,
        directory: &Directory,
        notices: &mut Vec<String>,
    ) -> MarkersFiles {
        let mut store = MarkersFiles {
            course: course.clone(),
            root: Path::new("marks").join(assignment),
            other_names: HashMap::new(),
        };
        let students = store.root.join("students");
        for name in store.names_in(&students) {
            match directory.lookup(&name).map(|at| directory.id(at)) {
                Ok(id) if id == name => {}
                Ok(id) => store.other_names.entry(id.into()).or_default().push(name),
                Err(reason) => notices
                    .push(format!("{} is not used: {reason}.", students.join(name).display())),
            }
        }
        store
    }

    /// The folders about a student, or else that of the shared comments.
    fn folders(&self, student: Option<&str>) -> Vec<PathBuf> {
        let Some(id) = student else { return vec![self.root.join("comments")] };
        let others = self.other_names.get(id).into_iter().flatten().map(String::as_str);
        others.chain([id]).map(|name| self.root.join("students").join(name)).collect()
    }

    /// Every marker's entries about a student, or else their shared comments.
    pub(crate) fn read(&self, student: Option<&str>) -> Result<Opinions> {
        let mut all = Opinions::new();
        for folder in self.folders(student) {
            for name in self.names_in(&folder) {
                let Some(marker) = name.strip_suffix(".toml") else { continue };
                for (key, entry) in self.read_file(&folder.join(&name))?.entries {
                    all.entry(key).or_default().push(Opinion { marker: marker.into(), entry });
                }
            }
        }
        Ok(all)
    }

    /// Changes one entry of a marker's, and returns what it was. It is on disk when this returns.
    pub(crate) fn change(
        &self,
        student: Option<&str>,
        (marker, key): (&str, &str),
        new: impl FnOnce(Option<&Decision>) -> Option<Decision>,
    ) -> Result<Option<Decision>> {
        let name = self.folders(student).swap_remove(0).join(format!("{marker}.toml"));
        let path = self.course.folder.as_ref().context("marks are kept in a course")?.join(&name);
        let mut file = if path.exists() { self.read_file(&name)? } else { MarkersFile::default() };
        let old = file.entries.remove(key);
        file.entries.extend(new(old.as_ref()).map(|entry| (key.to_string(), entry)));
        let text = toml::to_string(&MarkersFile { format: FORMAT, ..file })?;
        write_whole(&path, text.as_bytes())?;
        File::open(path.parent().unwrap_or(&path))?.sync_all()?;
        Ok(old)
    }

    fn names_in(&self, folder: &Path) -> Vec<String> {
        self.course.folder.iter().flat_map(|course| names_in(&course.join(folder))).collect()
    }

    fn read_file(&self, name: &Path) -> Result<MarkersFile> {
        let path = self.course.folder.clone().unwrap_or_default().join(name);
        read_toml(&self.course.read_text(&path)?, &name.to_string_lossy())
    }
}

/// Reads some TOML, unless its `format` is newer than this release's. A mistake is named with its line.
pub(super) fn read_toml<T: DeserializeOwned>(text: &str, file: &str) -> Result<T> {
    #[derive(Deserialize)]
    struct Versioned {
        format: Option<u32>,
    }
    let explain = |error: toml::de::Error| {
        let line = 1 + text
            .bytes()
            .take(error.span().unwrap_or_default().start)
            .filter(|it| *it == b'\n')
            .count();
        anyhow!("{file}, line {line}: {}", error.message())
    };
    let Versioned { format } = toml::from_str(text).map_err(explain)?;
    ensure!(format <= Some(FORMAT), "{file} is from a newer Ludus; upgrade to read it");
    toml::from_str(text).map_err(explain)
}

/// The name that a marker's files have.
pub fn marker_id(name: &str) -> String {
    safe_id(&name.to_lowercase())
}
