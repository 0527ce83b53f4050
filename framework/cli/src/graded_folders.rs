//! Finding a course's folders of results, which staff may put anywhere.

use anyhow::Result;
use ludus_course::{Course, Results};
use ludus_grader::internal::{cache_folder, digest, names_in, write_whole};
use ludus_lms::Connections;
use std::collections::HashSet;
use std::ffi::OsString;
use std::fs;
use std::os::unix::ffi::OsStringExt;
use std::path::{Path, PathBuf};

/// Notes in the cache that a course has results in a folder. A read-only cache doesn't stop grading.
pub(crate) fn remember(course: &Course, results: &Path) {
    if let (Some(Ok(notes)), Ok(results)) =
        (course.folder.as_deref().map(notes_about), results.canonicalize())
    {
        let path = results.as_os_str().as_encoded_bytes();
        let _ = write_whole(&notes.join(digest([path])), path);
    }
}

/// The results of its connections, those in its folder or in `results/`, and those that were remembered.
/// The search goes no deeper, since there it might find a likeness of results that a student sent.
pub(crate) fn of(course: &Course, connections: &Connections) -> Vec<Results> {
    let folder = course.folder.clone().unwrap_or_default();
    let connected = connections.assignments.values().map(|it| it.results_in(course));
    let nearby = [folder.clone(), folder.join("results")].into_iter().flat_map(paths_in);
    let notes = notes_about(&folder).into_iter().flat_map(paths_in).flat_map(fs::read);
    let remembered = notes.map(|path| PathBuf::from(OsString::from_vec(path)));

    let mut seen = HashSet::new();
    connected
        .chain(nearby)
        .chain(remembered)
        .filter(|path| !names_in(&path.join("records")).is_empty())
        .filter(|path| seen.insert(path.canonicalize().ok()))
        .flat_map(|path| Results::open(&path))
        .collect()
}

fn paths_in(folder: PathBuf) -> impl Iterator<Item = PathBuf> {
    names_in(&Path::new(".").join(&folder)).into_iter().map(move |name| folder.join(name))
}

fn notes_about(course: &Path) -> Result<PathBuf> {
    let course = Path::new(".").join(course).canonicalize()?;
    Ok(cache_folder()?.join("results").join(digest([course.as_os_str().as_encoded_bytes()])))
}
