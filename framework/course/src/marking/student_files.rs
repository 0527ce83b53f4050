//! What markers have decided about each student: `marks/ASSIGNMENT/students/STUDENT/MARKER.toml`.
//!
//! One student's files are all that must be read to show them, however large the class.

use super::markers_file::{MarkersFile, listed, paths_in};
use crate::people::{Subject, Subjects};
use crate::{Course, Directory, Record};
use anyhow::Result;
use ludus_gradebook::{Decision, Opinion, Opinions, key};
use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};

#[derive(Default)]
pub(crate) struct StudentFiles {
    course: Course,
    /// From the course folder.
    root: PathBuf,
    pub(crate) directory: Directory,
    pub(crate) subjects: Subjects,
    /// For each student, the folders besides their own that have a file about them, as after a change of id.
    other_folders: HashMap<usize, BTreeSet<String>>,
}

impl StudentFiles {
    /// A folder that is nobody's gets a notice.
    pub(crate) fn open(
        course: &Course,
        assignment: &str,
        records: &[Record],
        notices: &mut Vec<String>,
    ) -> Result<StudentFiles> {
        let mut files = StudentFiles {
            course: course.clone(),
            root: Path::new("marks").join(assignment).join("students"),
            directory: Directory::of(records),
            subjects: Subjects::new(
                records.iter().map(|it| Subject::new(&it.student, &it.person)).collect(),
            ),
            other_folders: HashMap::new(),
        };
        let students = files.root.clone();
        for name in listed(course, &students)? {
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

    /// The files about the student at a place.
    fn files_about(&self, at: usize) -> Result<Vec<(PathBuf, MarkersFile)>> {
        let (others, mut found) = (self.other_folders.get(&at).into_iter().flatten(), Vec::new());
        for name in others.map(String::as_str).chain([self.directory.id(at)]) {
            let files = self.files_in(&self.root.join(name))?;
            found.extend(files.into_iter().filter(|(_, file)| self.owner(name, file) == Some(at)));
        }
        Ok(found)
    }

    fn files_in(&self, folder: &Path) -> Result<Vec<(PathBuf, MarkersFile)>> {
        let read = |path: PathBuf| MarkersFile::read(&self.course, &path).map(|file| (path, file));
        paths_in(&self.course, folder)?.into_iter().map(read).collect()
    }

    /// Every marker's decisions about a student.
    pub(crate) fn read(&self, at: usize) -> Result<Opinions> {
        let mut all = Opinions::new();
        for (_, MarkersFile { format, marker, entries, .. }) in self.files_about(at)? {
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

    /// Changes one decision of a marker's, and returns what it was.
    pub(crate) fn change(
        &mut self,
        at: usize,
        (marker, key): (&str, &str),
        new: impl FnOnce(Option<&Decision>) -> Result<Option<Decision>>,
    ) -> Result<Option<Decision>> {
        let own = self
            .files_about(at)?
            .into_iter()
            .find(|(_, file)| file.marker.as_deref() == Some(marker));
        let (path, mut file) =
            own.unwrap_or_else(|| (self.free_path(at, marker), MarkersFile::default()));
        file.about = Some(self.subjects.all[at].clone());
        file.change(&self.course, &path, (marker, key), new)
    }

    /// The usual name may be taken by a file about whoever had the student's id before.
    fn free_path(&mut self, at: usize, marker: &str) -> PathBuf {
        let path = |folder: &str| self.root.join(format!("{folder}/{marker}.toml"));
        let (course, mut folder) =
            (self.course.folder.clone().unwrap_or_default(), self.directory.id(at).to_string());
        while course.join(path(&folder)).exists() {
            folder.push('+');
            self.other_folders.entry(at).or_default().insert(folder.clone());
        }
        path(&folder)
    }
}
