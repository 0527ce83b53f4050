//! The files in a course's `marks/ASSIGNMENT/`: `comments/MARKER.toml`, and `students/STUDENT/MARKER.toml`.
//!
//! A marker writes only the files that have their name, so git and shared drives have nothing to merge.
//! One student's files are all that must be read to show them, however large the class.

use crate::people::{Subject, Subjects};
use crate::{Course, Directory, Record, safe_id};
use anyhow::{Context, Result, anyhow, ensure};
use ludus_gradebook::{Decision, Opinion, Opinions, key};
use ludus_grader::internal::{names_in, write_whole};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::fs::{self, File};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

/// The version of these files' format that this release writes.
const FORMAT: u32 = 2;

#[derive(Default, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
struct MarkersFile {
    format: u32,
    /// Whose it is and whom it is about, whatever becomes of its name. Format 1 has neither, and no `end`.
    marker: Option<String>,
    about: Option<Subject>,
    #[serde(default)]
    entries: BTreeMap<String, Decision>,
    /// An empty table, which shows that the file is whole.
    end: Option<toml::Table>,
}

#[derive(Default)]
pub(crate) struct MarkersFiles {
    course: Course,
    /// From the course folder.
    root: PathBuf,
    pub(crate) directory: Directory,
    pub(crate) subjects: Subjects,
    /// For each student, the folders besides their own that have a file about them, as after a change of id.
    other_folders: HashMap<usize, BTreeSet<String>>,
}

impl MarkersFiles {
    /// A folder that is nobody's gets a notice.
    pub(crate) fn open(
        course: &Course,
        assignment: &str,
        records: &[Record],
        notices: &mut Vec<String>,
    ) -> Result<MarkersFiles> {
        let mut files = MarkersFiles {
            course: course.clone(),
            root: Path::new("marks").join(assignment),
            directory: Directory::of(records),
            subjects: Subjects::new(
                records.iter().map(|it| Subject::new(&it.student, &it.person)).collect(),
            ),
            other_folders: HashMap::new(),
        };
        let students = files.root.join("students");
        for name in files.names_in(&students)? {
            let by_name = files.directory.lookup(&name);
            let inside = files.files_in(&students.join(&name)).unwrap_or_default();
            let owners: Vec<usize> = inside
                .iter()
                .filter_map(|(_, file)| files.owner(&name, file))
                .chain(by_name.clone())
                .collect();
            if let (Err(reason), []) = (by_name, &owners[..]) {
                notices.push(format!("{} is not used: {reason}.", students.join(&name).display()));
            }
            for at in owners.into_iter().filter(|at| files.directory.id(*at) != name) {
                files.other_folders.entry(at).or_default().insert(name.clone());
            }
        }
        Ok(files)
    }

    fn owner(&self, folder: &str, file: &MarkersFile) -> Option<usize> {
        match &file.about {
            Some(subject) => self.subjects.find(subject, &self.directory),
            None => self.directory.lookup(folder).ok(),
        }
    }

    /// The files about the student at a place, or else those of the shared comments.
    fn files_about(&self, student: Option<usize>) -> Result<Vec<(PathBuf, MarkersFile)>> {
        let Some(at) = student else { return self.files_in(&self.root.join("comments")) };
        let mut found = Vec::new();
        for name in self
            .other_folders
            .get(&at)
            .into_iter()
            .flatten()
            .map(String::as_str)
            .chain([self.directory.id(at)])
        {
            let files = self.files_in(&self.root.join("students").join(name))?;
            found.extend(files.into_iter().filter(|(_, file)| self.owner(name, file) == student));
        }
        Ok(found)
    }

    /// Every marker's decisions about a student, or else their shared comments.
    pub(crate) fn read(&self, student: Option<usize>) -> Result<Opinions> {
        let mut all = Opinions::new();
        for (_, MarkersFile { format, marker, entries, .. }) in self.files_about(student)? {
            for (key, mut entry) in entries {
                // In format 1, the page gave each comment to the whole group.
                entry.is_shared |= format == 1 && key.starts_with(key::NOTE);
                all.entry(key)
                    .or_default()
                    .push(Opinion { marker: marker.clone().unwrap_or_default(), entry });
            }
        }
        Ok(all)
    }

    /// Changes one decision of a marker's, and returns what it was. It is on disk when this returns.
    pub(crate) fn change(
        &mut self,
        student: Option<usize>,
        (marker, key): (&str, &str),
        new: impl FnOnce(Option<&Decision>) -> Result<Option<Decision>>,
    ) -> Result<Option<Decision>> {
        let course = self.course.folder.clone().context("marks are kept in a course")?;
        let own = self
            .files_about(student)?
            .into_iter()
            .find(|(_, file)| file.marker.as_deref() == Some(marker));
        let (name, mut file) = own
            .unwrap_or_else(|| (self.free_name(&course, student, marker), MarkersFile::default()));
        let old = file.entries.remove(key);
        file.entries.extend(new(old.as_ref())?.map(|entry| (key.to_string(), entry)));
        let (marker, about) =
            (Some(marker.to_string()), student.map(|at| self.subjects.all[at].clone()));
        let text = toml::to_string(&MarkersFile {
            format: FORMAT,
            marker,
            about,
            end: Some(toml::Table::new()),
            ..file
        })?;
        let path = course.join(name);
        write_whole(&path, text.as_bytes())?;
        File::open(path.parent().unwrap_or(&path))?.sync_all()?;
        Ok(old)
    }

    /// The usual name may be taken by a file about whoever had the student's id before.
    fn free_name(&mut self, course: &Path, student: Option<usize>, marker: &str) -> PathBuf {
        let Some(at) = student else { return self.root.join(format!("comments/{marker}.toml")) };
        let name = |folder: &str| self.root.join(format!("students/{folder}/{marker}.toml"));
        let mut folder = self.directory.id(at).to_string();
        while course.join(name(&folder)).exists() {
            folder.push('+');
            self.other_folders.entry(at).or_default().insert(folder.clone());
        }
        name(&folder)
    }

    /// Law 5: a folder that can't be read is not taken for an empty one.
    fn names_in(&self, folder: &Path) -> Result<Vec<String>> {
        let Some(path) = self.course.folder.as_ref().map(|course| course.join(folder)) else {
            return Ok(Vec::new());
        };
        match fs::read_dir(&path) {
            Err(error)
                if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) =>
            {
                Ok(Vec::new())
            }
            listed => listed
                .map(|_| names_in(&path))
                .with_context(|| format!("can't read {}", folder.display())),
        }
    }

    fn files_in(&self, folder: &Path) -> Result<Vec<(PathBuf, MarkersFile)>> {
        let mut files = Vec::new();
        for name in self.names_in(folder)? {
            let (Some(stem), path) = (name.strip_suffix(".toml"), folder.join(&name)) else {
                continue;
            };
            let (shown, course) =
                (path.to_string_lossy(), self.course.folder.clone().unwrap_or_default());
            let file: MarkersFile =
                read_toml(&self.course.read_text(&course.join(&path))?, &shown, FORMAT)?;
            ensure!(
                file.format == 1 || file.end.is_some(),
                "{shown} is cut short; put back a whole copy"
            );
            ensure!(
                file.marker
                    .as_ref()
                    .map_or(!stem.to_lowercase().contains("conflict"), |marker| *marker
                        == marker_id(stem)),
                "{shown} looks like a copy that a conflict left; compare it with the marker's own file, and delete one"
            );
            files.push((path.clone(), MarkersFile { marker: Some(marker_id(stem)), ..file }));
        }
        Ok(files)
    }
}

/// Reads some TOML, unless its `format` is newer than this release's. A mistake is named with its line.
pub(super) fn read_toml<T: DeserializeOwned>(text: &str, file: &str, newest: u32) -> Result<T> {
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
    ensure!(format <= Some(newest), "{file} is from a newer Ludus; upgrade to read it");
    toml::from_str(text).map_err(explain)
}

/// The name that a marker's files have.
pub fn marker_id(name: &str) -> String {
    // Office programs begin the names of their locks with these, so such files are never read.
    safe_id(name.to_lowercase().trim_start_matches(['~', '$', '.', ' ']))
}
