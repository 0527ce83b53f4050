//! One of the files in a course's `marks/ASSIGNMENT/`.
//!
//! A marker writes only the files that have their name, so git and shared drives have nothing to merge.

use crate::people::Subject;
use crate::{Course, safe_id};
use anyhow::{Context, Result, anyhow, ensure};
use ludus_gradebook::Decision;
use ludus_grader::internal::{names_in, write_whole};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

/// The version of these files' format that this release writes.
const FORMAT: u32 = 2;

#[derive(Clone, Default, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub(super) struct MarkersFile {
    pub(super) format: u32,
    /// Whose it is and whom it is about, whatever becomes of its name. Format 1 has neither, and no `end`.
    pub(super) marker: Option<String>,
    pub(super) about: Option<Subject>,
    #[serde(default)]
    pub(super) entries: BTreeMap<String, Decision>,
    /// An empty table, which shows that the file is whole.
    end: Option<toml::Table>,
}

impl MarkersFile {
    /// Reads the one at a path from the course folder.
    pub(super) fn read(course: &Course, path: &Path) -> Result<MarkersFile> {
        let (shown, stem) =
            (path.to_string_lossy(), path.file_stem().unwrap_or_default().to_string_lossy());
        let text = course.read_text(&course.folder.clone().unwrap_or_default().join(path))?;
        let file: MarkersFile = read_toml(&text, &shown, FORMAT)?;
        ensure!(
            file.format == 1 || file.end.is_some(),
            "{shown} is cut short; put back a whole copy"
        );
        let is_original = match &file.marker {
            Some(marker) => *marker == marker_id(&stem),
            None => !stem.to_lowercase().contains("conflict"),
        };
        ensure!(
            is_original,
            "{shown} looks like a copy that a conflict left; compare it with the marker's own file, and delete one"
        );
        Ok(MarkersFile { marker: Some(marker_id(&stem)), ..file })
    }

    /// Changes one decision, and returns what it was. The file is on disk when this returns.
    pub(super) fn change(
        mut self,
        course: &Course,
        path: &Path,
        (marker, key): (&str, &str),
        new: impl FnOnce(Option<&Decision>) -> Result<Option<Decision>>,
    ) -> Result<Option<Decision>> {
        let path = course.folder.as_ref().context("marks are kept in a course")?.join(path);
        let old = self.entries.remove(key);
        self.entries.extend(new(old.as_ref())?.map(|entry| (key.to_string(), entry)));
        (self.format, self.marker, self.end) =
            (FORMAT, Some(marker.into()), Some(toml::Table::new()));
        write_whole(&path, toml::to_string(&self)?.as_bytes())?;
        File::open(path.parent().unwrap_or(&path))?.sync_all()?;
        Ok(old)
    }
}

/// What is in a folder of a course. Law 5: a folder that can't be read is not taken for an empty one.
pub(super) fn listed(course: &Course, folder: &Path) -> Result<Vec<String>> {
    let Some(path) = course.folder.as_ref().map(|course| course.join(folder)) else {
        return Ok(Vec::new());
    };
    match fs::read_dir(&path) {
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
            Ok(Vec::new())
        }
        listed => listed
            .map(|_| names_in(&path))
            .with_context(|| format!("can't read {}", folder.display())),
    }
}

/// The paths of the markers' files in such a folder.
pub(super) fn paths_in(course: &Course, folder: &Path) -> Result<Vec<PathBuf>> {
    let names = listed(course, folder)?.into_iter().filter(|name| name.ends_with(".toml"));
    Ok(names.map(|name| folder.join(name)).collect())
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
