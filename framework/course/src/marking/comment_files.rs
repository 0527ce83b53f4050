//! The shared comments: `marks/ASSIGNMENT/comments/MARKER.toml`, then `comments/2/MARKER.toml`, and so on.
//!
//! A file is written whole at each change, so none grows large, and only one that has changed is read again.

use super::markers_file::{MarkersFile, listed, paths_in};
use crate::Course;
use anyhow::{Context, Result};
use ludus_gradebook::{Comments, Decision, Opinion};
use std::collections::{BTreeMap, BTreeSet};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

const MOST_IN_A_FILE: usize = 250;

/// A file's inode, length and time. One of them changes whenever the file does.
type FileVersion = (u64, u64, SystemTime);

#[derive(Default)]
pub(crate) struct CommentFiles {
    course: Course,
    /// From the course folder.
    root: PathBuf,
    files: BTreeMap<PathBuf, (FileVersion, MarkersFile)>,
}

impl CommentFiles {
    /// It has read nothing yet.
    pub(crate) fn new(course: &Course, assignment: &str) -> CommentFiles {
        let root = Path::new("marks").join(assignment).join("comments");
        CommentFiles { course: course.clone(), root, files: BTreeMap::new() }
    }

    /// Brings some comments up to date with the files. If one can't be read, nothing changes.
    pub(crate) fn update(&mut self, comments: &mut Comments) -> Result<()> {
        let (versions, mut changed) = (self.versions()?, BTreeMap::new());
        for (path, version) in &versions {
            if self.files.get(path).is_none_or(|(known, _)| known != version) {
                changed.insert(path.clone(), (*version, MarkersFile::read(&self.course, path)?));
            }
        }
        let mut ids = BTreeSet::new();
        for (path, (_, file)) in &changed {
            ids.extend(differing(file, self.files.get(path).map(|(_, old)| old)));
        }
        for (path, (_, old)) in &self.files {
            if changed.contains_key(path) || !versions.contains_key(path) {
                ids.extend(differing(old, changed.get(path).map(|(_, file)| file)));
            }
        }
        self.files.retain(|path, _| versions.contains_key(path));
        self.files.extend(changed);
        ids.iter().for_each(|id| comments.set(id, self.decisions_about(id)));
        Ok(())
    }

    /// Changes one decision of a marker's, and returns what it was. The files must be up to date.
    pub(crate) fn change(
        &self,
        (marker, id): (&str, &str),
        new: impl FnOnce(Option<&Decision>) -> Result<Option<Decision>>,
    ) -> Result<Option<Decision>> {
        let own =
            || self.files.iter().filter(|(_, (_, file))| file.marker.as_deref() == Some(marker));
        let holder = own().find(|(_, (_, file))| file.entries.contains_key(id));
        let (path, file) = holder
            .or_else(|| own().find(|(_, (_, file))| file.entries.len() < MOST_IN_A_FILE))
            .map(|(path, (_, file))| (path.clone(), file.clone()))
            .unwrap_or_else(|| (self.free_path(marker), MarkersFile::default()));
        file.change(&self.course, &path, (marker, id), new)
    }

    fn free_path(&self, marker: &str) -> PathBuf {
        let (mut path, mut number) = (self.root.join(format!("{marker}.toml")), 1);
        while self.files.contains_key(&path) {
            number += 1;
            path = self.root.join(format!("{number}/{marker}.toml"));
        }
        path
    }

    fn versions(&self) -> Result<BTreeMap<PathBuf, FileVersion>> {
        let (course, mut paths) = (&self.course, paths_in(&self.course, &self.root)?);
        for name in listed(course, &self.root)?.iter().filter(|name| name.parse::<u32>().is_ok()) {
            paths.extend(paths_in(course, &self.root.join(name))?);
        }
        let with_version = |path: PathBuf| {
            let file = course.folder.clone().unwrap_or_default().join(&path).metadata();
            let file = file.with_context(|| format!("can't read {}", path.display()))?;
            Ok((path, (file.ino(), file.len(), file.modified()?)))
        };
        paths.into_iter().map(with_version).collect()
    }

    fn decisions_about(&self, id: &str) -> Vec<Opinion> {
        let opinion = |(_, file): &(_, MarkersFile)| {
            Some(Opinion { entry: file.entries.get(id)?.clone(), marker: file.marker.clone()? })
        };
        self.files.values().filter_map(opinion).collect()
    }
}

/// The ids of one file's decisions that another version of it does not have.
fn differing(file: &MarkersFile, other: Option<&MarkersFile>) -> Vec<String> {
    let is_there =
        |id, decision| other.is_some_and(|other| other.entries.get(id) == Some(decision));
    file.entries.iter().filter(|(id, it)| !is_there(*id, *it)).map(|(id, _)| id.clone()).collect()
}
